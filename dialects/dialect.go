// Package dialects describes each SQL engine as data.
//
// An engine is one folder beside this file: dialect.yml holds its facts,
// templates/ its statements, macros/ its built-in macros and functions.yml its
// spelling of functions. A folder states only how it differs from its parent,
// and base is the root of every chain.
//
// Start with [Lookup]. A [Dialect] never changes, so any number of goroutines
// may share it. Callers ask what a dialect can do, never what it is called.
package dialects

import (
	"slices"
	"strings"

	"drydock/parser/source"
	"drydock/parser/sql"
)

// A Dialect is the facts about one engine, at one version.
type Dialect struct {
	// Name is the folder's name, which is also dbt's adapter type.
	Name string `yaml:"-"`
	// Version is the text after the colon in "postgres:12", or empty.
	Version string `yaml:"-"`

	// Title is the engine's name in prose.
	Title string `yaml:"title"`
	// Dispatch lists the prefixes that dbt's adapter tries on a project's macros, if they are not the chain of parents.
	Dispatch []string `yaml:"dispatch"`
	// Relatives are the types of dbt adapters that have no dialect, and are most like this one. They are not inherited.
	Relatives []string `yaml:"relatives"`

	Profile    Profile     `yaml:"profile"`
	Syntax     sql.Syntax  `yaml:"syntax"`
	Names      Naming      `yaml:"names"`
	Strings    Quoting     `yaml:"strings"`
	Types      Types       `yaml:"types"`
	SeedTypes  SeedTypes   `yaml:"seed_types"`
	Columns    ColumnRules `yaml:"columns"`
	Features   Features    `yaml:"features"`
	Validation Validation  `yaml:"validation"`

	Statements Statements `yaml:"statements"`
	// In these maps, an entry written as null takes back a parent's.
	Materializations map[string]*Materialization `yaml:"materializations"`
	Strategies       map[string]*Strategy        `yaml:"strategies"`
	Settings         map[string]*Setting         `yaml:"settings"`
	// ColumnSettings lists the keys of a column's YAML that are refused or ignored.
	ColumnSettings  map[string]SettingType `yaml:"column_settings"`
	DefaultStrategy DefaultStrategy        `yaml:"default_strategy"`
	// Constraints is keyed by dbt's names, such as not_null.
	Constraints map[string]Support `yaml:"constraints"`

	chain []string
}

// Profile describes an output of profiles.yml.
type Profile struct {
	// Aliases gives the standard key for each of the adapter's own, such as
	// database for dbname. They apply to config keys too.
	Aliases map[string]string `yaml:"aliases"`
	// Keys lists the fields that templates may read from target.
	Keys []string `yaml:"keys"`
	// Defaults holds the YAML scalar for each field that a profile may leave out.
	Defaults map[string]string `yaml:"defaults"`
	// DatabaseFromPath names the field that holds a file whose stem is the database.
	DatabaseFromPath string `yaml:"database_from_path"`
}

// Types holds the engine's names for the types of dbt's type_* macros.
type Types struct {
	String    string `yaml:"string"`
	Timestamp string `yaml:"timestamp"`
	Date      string `yaml:"date"`
	Numeric   string `yaml:"numeric"`
	Int       string `yaml:"int"`
	BigInt    string `yaml:"bigint"`
	Float     string `yaml:"float"`
	Boolean   string `yaml:"boolean"`
	// Aliases gives the SQL for each lower-case name that only dbt's adapter takes in a contract or a seed.
	Aliases map[string]string `yaml:"aliases"`
}

// Unalias returns the SQL for a type that a project declared.
func (t *Types) Unalias(declared string) string {
	if name, ok := t.Aliases[strings.ToLower(declared)]; ok {
		return name
	}
	return declared
}

// SeedTypes holds the column type for each kind of value found in a seed.
type SeedTypes struct {
	// Text may contain {length}, which stands for the bytes of the longest
	// value, and is at least MinTextLength.
	Text          string `yaml:"text"`
	MinTextLength int    `yaml:"min_text_length"`
	// VerbatimText: dbt has the engine read the file itself, so the word null stays text.
	VerbatimText bool `yaml:"verbatim_text"`
	// Past MaxTextLength, if that is set, the length is written as max.
	MaxTextLength int `yaml:"max_text_length"`
	// Unicode replaces Text, if it is set, for values that are not all ASCII.
	Unicode string `yaml:"unicode"`
	Integer string `yaml:"integer"`
	// BigInteger is for whole numbers past 32 bits.
	BigInteger string `yaml:"big_integer"`
	// Exact is for numbers that no other type holds, given their precision {1} and scale {2}.
	Exact    Pattern `yaml:"exact"`
	Float    string  `yaml:"float"`
	Boolean  string  `yaml:"boolean"`
	Date     string  `yaml:"date"`
	DateTime string  `yaml:"datetime"`
	Time     string  `yaml:"time"`
}

// Features says what the engine can do.
type Features struct {
	// Merge: it has a MERGE statement.
	Merge bool `yaml:"merge"`
	// MergeRejectsRepeats: that statement fails if two source rows would update one row.
	MergeRejectsRepeats bool `yaml:"merge_rejects_repeats"`
	// BindsByName: a script can load a query whose columns were unknown when it was written.
	BindsByName bool `yaml:"binds_by_name"`
	// RowAsValue is true if the template watermark_row can make one value of a row whose columns are unknown.
	RowAsValue bool `yaml:"row_as_value"`
	// LiveColumns: it can load just the columns that a table has when it runs.
	LiveColumns bool `yaml:"live_columns"`
	// LiveSchema: it can compare two tables' columns, and alter one to match.
	LiveSchema bool `yaml:"live_schema"`
	// AlwaysLive: it does both on every load, whatever was known of the columns when it was compiled.
	AlwaysLive bool `yaml:"always_live"`
	// MutableWhen limits the tables whose rows can be updated, and whose columns dropped or retyped.
	MutableWhen Condition `yaml:"mutable_when"`
	// UnlistedDatabase names one that has no information schema, and is asked about as the parent dialect would.
	UnlistedDatabase string `yaml:"unlisted_database"`
	// OnlyWidens: a column keeps its type when its query comes to give numbers with fewer digits.
	OnlyWidens bool `yaml:"only_widens"`
	// Grants and Comments: the engine has them.
	Grants   bool `yaml:"grants"`
	Comments bool `yaml:"comments"`
	// Transactions: several data changes commit or roll back together.
	Transactions bool `yaml:"transactions"`
	// TransactionalDDL: so do CREATE, ALTER and DROP.
	TransactionalDDL bool `yaml:"transactional_ddl"`
	// NestedColumns: a contract describes the fields of a struct under names such as address.city.
	NestedColumns bool `yaml:"nested_columns"`
	// NestedWith: a WITH clause may open a CTE's body or a subquery.
	NestedWith bool `yaml:"nested_with"`
	// NestedRecursive: so may WITH RECURSIVE.
	NestedRecursive bool `yaml:"nested_recursive"`
}

// Validation says what a verdict of PostgreSQL's own parser means for a dialect's SQL.
type Validation string

// The kinds of validation.
const (
	NotValidated    Validation = ""        // the grammar is another engine's
	RejectInvalid   Validation = "error"   // what the parser refuses is an error
	WarnWhenInvalid Validation = "warning" // the engine is newer than the parser
)

// String returns the dialect as [Lookup] takes it, such as "postgres:12".
func (d *Dialect) String() string {
	if d.Version == "" {
		return d.Name
	}
	return d.Name + ":" + d.Version
}

// DispatchPrefixes returns the macro prefixes that adapter.dispatch tries, in
// order, such as redshift, postgres, default.
func (d *Dialect) DispatchPrefixes() []string {
	if d.Dispatch != nil {
		return append(slices.Clone(d.Dispatch), "default")
	}
	return d.SearchedPrefixes()
}

// SearchedPrefixes returns those and the parents' names, since a dialect inherits built-in macros whatever its adapter does.
func (d *Dialect) SearchedPrefixes() []string {
	prefixes := slices.Clone(d.Dispatch)
	for _, folder := range d.chain[:len(d.chain)-1] {
		if !slices.Contains(prefixes, folder) {
			prefixes = append(prefixes, folder)
		}
	}
	return append(prefixes, "default")
}

// IsUnlisted reports whether the relation is in [Features.UnlistedDatabase].
func (d *Dialect) IsUnlisted(relation Relation) bool {
	return d.Features.UnlistedDatabase != "" && strings.EqualFold(relation.Database, d.Features.UnlistedDatabase)
}

// Literal returns text as a string literal.
func (d *Dialect) Literal(text string) string { return d.Strings.wrap(text) }

// AppendLiteral adds [Dialect.Literal] of text to sql.
func (d *Dialect) AppendLiteral(sql []byte, text string) []byte {
	return d.Strings.appendWrapped(sql, text)
}

// PlaceCTEs returns query with its WITH clauses where the engine allows them:
// as they are, or all moved to the top. An error is a [*source.Diagnostic].
func (d *Dialect) PlaceCTEs(query source.Text) (source.Text, error) {
	if d.Features.NestedWith {
		return query, nil
	}
	return sql.HoistCTEs(query, d.Syntax)
}

// Quoting says how text is enclosed so that it stays text.
type Quoting struct {
	Open  string `yaml:"open"`
	Close string `yaml:"close"`
	// Escapes lists pairs: a piece of text, then how it is written inside the quotes.
	Escapes [][2]string `yaml:"escapes"`

	opensEscape [256]bool // by first byte
}

func (q *Quoting) prepare() {
	for _, escape := range q.Escapes {
		q.opensEscape[escape[0][0]] = true
	}
}

// Escape returns text as it stands between Open and Close.
func (q *Quoting) Escape(text string) string {
	for i := range len(text) {
		if q.opensEscape[text[i]] {
			wrapped := q.wrap(text)
			return wrapped[len(q.Open) : len(wrapped)-len(q.Close)]
		}
	}
	return text
}

func (q *Quoting) wrap(text string) string {
	var space [128]byte
	return string(q.appendWrapped(space[:0], text))
}

func (q *Quoting) appendWrapped(sql []byte, text string) []byte {
	sql = append(sql, q.Open...)
	copied := 0
	for i := range len(text) {
		if !q.opensEscape[text[i]] || i < copied {
			continue
		}
		for _, escape := range q.Escapes {
			if strings.HasPrefix(text[i:], escape[0]) {
				sql, copied = append(append(sql, text[copied:i]...), escape[1]...), i+len(escape[0])
				break
			}
		}
	}
	return append(append(sql, text[copied:]...), q.Close...)
}
