// Package rules reads the dialects' functions.yml files, and picks the
// translation of a call from the types of its arguments.
//
// The base folder lists the overloads that can be translated. Each dialect then has rules:
// a pattern, and either a [Template] in its own SQL or a definition in simpler
// PostgreSQL. A call is resolved once for every type that an argument might
// have, so "does the meaning depend on the type?" is answered by whether those
// resolutions agree. The head of dialects/base/functions.yml gives the notation.
package rules

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"

	"drydock/codegen/transpile/pgtype"
	"drydock/dialects"
)

// Features says which constructs a dialect has, with PostgreSQL's meaning.
type Features struct {
	// Native: it is PostgreSQL, so there is nothing to translate.
	Native     bool `yaml:"native"`
	DistinctOn bool `yaml:"distinct_on"`
	Qualify    bool `yaml:"qualify"`
	// QualifyNoAggregates: its QUALIFY cannot hold an aggregate.
	QualifyNoAggregates bool `yaml:"qualify_no_aggregates"`
	// Filter: an aggregate may have a FILTER clause. WindowFilter: over a window too.
	Filter          bool `yaml:"filter"`
	WindowFilter    bool `yaml:"window_filter"`
	GroupByPosition bool `yaml:"group_by_position"`
	// GroupByOutputFirst: in GROUP BY, an output column hides an input column of its name.
	GroupByOutputFirst bool `yaml:"group_by_output_first"`
	// GroupByAlias: a name there is an input column if there is one, and otherwise an output column.
	GroupByAlias bool `yaml:"group_by_alias"`
	// OneAggregateOrder: the aggregates of a SELECT that sort their rows have to sort them alike.
	OneAggregateOrder bool `yaml:"one_aggregate_order"`
	// ReadsDates: a cast reads text as PostgreSQL does. OtherDateForms: month-first
	// dates are rewritten for it, where otherwise they are an error.
	ReadsDates     bool `yaml:"reads_dates"`
	OtherDateForms bool `yaml:"other_date_forms"`
	// RealsBesideNumbers: the rule real.widened takes only numbers.
	RealsBesideNumbers bool `yaml:"reals_beside_numbers"`
	// Using: a join may have USING, after which either side's column can still be named.
	Using bool `yaml:"using"`
	// UsingFirst: * lists the columns of a USING first.
	UsingFirst bool `yaml:"using_first"`
	// Values: FROM may hold a VALUES list with column names.
	Values bool `yaml:"values"`
	// CTEColumns: a CTE may have a list of column names.
	CTEColumns bool `yaml:"cte_columns"`
	// SubqueryOrder: a subquery may have ORDER BY without a limit.
	SubqueryOrder bool `yaml:"subquery_order"`
	// Intervals: an interval is a value. Otherwise it is taken apart where it is used.
	Intervals bool `yaml:"intervals"`
	// NullsClause: a sort key may say NULLS FIRST or LAST. AggregateNullsClause: inside an aggregate too.
	NullsClause          bool `yaml:"nulls_clause"`
	AggregateNullsClause bool `yaml:"aggregate_nulls_clause"`
	// NoRangeNullsClause: but not in a window whose frame is a RANGE.
	NoRangeNullsClause bool `yaml:"no_range_nulls_clause"`
	// NullsFirstAscending and NullsFirstDescending give the order without that clause.
	NullsFirstAscending  bool `yaml:"nulls_first_ascending"`
	NullsFirstDescending bool `yaml:"nulls_first_descending"`
	// QuotedDates: a quoted constant is read as a date where it meets one.
	QuotedDates bool `yaml:"quoted_dates"`
	// PerlRegex: patterns may have (?flags), (?:groups) and \p{Classes}.
	PerlRegex bool `yaml:"perl_regex"`
	// GroupReference starts a reference to a group in a regex replacement.
	GroupReference string `yaml:"group_reference"`
	// NeverWindowed lists the aggregates whose translation cannot take OVER.
	NeverWindowed []string `yaml:"never_windowed"`
	// ImpliedFrame: a sorted window without a frame ends at the current row's last peer.
	ImpliedFrame bool `yaml:"implied_frame"`
}

// NullsFirst reports whether nulls come first in a sort that does not say.
func (f *Features) NullsFirst(descending bool) bool {
	if descending {
		return f.NullsFirstDescending
	}
	return f.NullsFirstAscending
}

// A Set is everything that translating for one dialect needs. It never
// changes, so any number of goroutines may share it.
type Set struct {
	Features Features `yaml:"features"`
	// Keywords spells the clauses that the dialect has. Formats spells the
	// fields of a date format, and the steps of a JSON path.
	Keywords map[string]string `yaml:"keywords"`
	Formats  map[string]string `yaml:"formats"`
	Types    map[string]string `yaml:"types"`

	reserved       map[string]bool
	signatures     map[string][]*signature
	rules, untyped map[string][]*Rule
	// missing stands in where there is no rule. Only a native dialect, which is never printed, has one.
	missing *Rule
}

// file is the layout of functions.yml. Its patterns are tried in order, so they stay nodes.
type file struct {
	*Set       `yaml:",inline"`
	Reserved   string    `yaml:"reserved"`
	Signatures yaml.Node `yaml:"signatures"`
	Functions  yaml.Node `yaml:"functions"`
	Untyped    yaml.Node `yaml:"untyped"`
}

var setOf = dialects.OnceValues(load)

// For returns the rules of a dialect, which it reads on first use.
func For(dialect *dialects.Dialect) (*Set, error) { return setOf(dialect) }

func load(dialect *dialects.Dialect) (*Set, error) {
	s := &Set{
		reserved:   map[string]bool{},
		signatures: map[string][]*signature{},
		rules:      map[string][]*Rule{},
		untyped:    map[string][]*Rule{},
	}
	if err := dialect.ReadLayers("functions.yml", s.read); err != nil {
		return nil, err
	}
	if s.Features.Native {
		s.missing = &Rule{Template: func() *Template { return Plain("") }}
	}
	return s, nil
}

// read lays one file over those of its ancestors.
func (s *Set) read(text []byte) error {
	f := file{Set: s}
	if err := dialects.DecodeFacts(text, &f); err != nil {
		return err
	}
	for word := range strings.FieldsSeq(f.Reserved) {
		s.reserved[word] = true
	}
	return errors.Join(
		readPatterns(&f.Signatures, s.signatures, newSignature),
		readPatterns(&f.Functions, s.rules, newRule),
		readPatterns(&f.Untyped, s.untyped, newRule),
	)
}

// readPatterns puts the entries of a section before those that the table has.
func readPatterns[T any](section *yaml.Node, table map[string][]T, build func(name string, accepted params, value string) (T, error)) error {
	for i := len(section.Content) - 2; i >= 0; i -= 2 {
		key, value := section.Content[i], section.Content[i+1]
		names, accepted, err := parsePattern(key.Value)
		if err != nil {
			return fmt.Errorf("line %d: %w", key.Line, err)
		}
		for _, name := range names {
			entry, err := build(name, accepted, value.Value)
			if err != nil {
				return fmt.Errorf("line %d: %w", key.Line, err)
			}
			table[name] = slices.Insert(table[name], 0, entry)
		}
	}
	return nil
}

// Reserved reports whether a lower-case name needs quotes.
func (s *Set) Reserved(name string) bool { return s.reserved[name] }

// Functions returns the names that have a signature.
func (s *Set) Functions() iter.Seq[string] { return maps.Keys(s.signatures) }

// TypeName returns the dialect's name for t, or "" if it has none.
func (s *Set) TypeName(t pgtype.Type) string {
	name := s.Types[t.Kind.String()]
	switch {
	case name == "":
		return ""
	case t.Kind == pgtype.Quotient:
		return s.TypeName(pgtype.Of(pgtype.Double))
	case t.Kind == pgtype.Array:
		if element := s.TypeName(t.Elem()); element != "" {
			return strings.Replace(name, "$element", element, 1)
		}
		return ""
	case t.Kind != pgtype.Numeric:
		return name
	case t.Scaling == pgtype.AnyScale:
		return s.Types["any numeric"]
	}
	return strings.Replace(name, "$digits", fmt.Sprintf("%d, %d", cmp.Or(t.Precision, pgtype.MaxDigits), t.Scale), 1)
}
