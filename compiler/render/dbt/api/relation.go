package api

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"drydock/compiler/jinja/value"
	"drydock/dialects"
)

// A RelationType says what kind of object a relation is.
type RelationType string

// The types that every adapter has. That of a ref() or source() is Untyped, as in dbt.
const (
	Untyped          RelationType = ""
	Table            RelationType = "table"
	View             RelationType = "view"
	MaterializedView RelationType = "materialized_view"
	CTE              RelationType = "cte"
	Function         RelationType = "function"
)

// A Relation is the template's value for the name of a table or view.
type Relation struct {
	adapter *Adapter
	name    dialects.Relation
	kind    RelationType

	external string // SQL that stands for the name, such as a call that reads a file

	informationSchema bool
	view              string // of the information schema

	limit  *int
	window *Window
}

// A Window selects the rows whose Column lies in [Start, End). A zero time is no bound.
type Window struct {
	Column     string
	Start, End time.Time
	// Asked, unless it is nil, is set when a template reads those times.
	Asked *bool
}

// Relation returns the value for name.
func (a *Adapter) Relation(name dialects.Relation, kind RelationType) *Relation {
	return &Relation{adapter: a, name: name, kind: kind}
}

// CTE returns the relation for a common table expression, such as an inlined
// ephemeral model, whose name is legal without quotes.
func (a *Adapter) CTE(name string) *Relation {
	relation := a.dialect.Relation("", "", name)
	relation.Quote.Identifier = false
	return a.Relation(relation, CTE)
}

// Name returns the parts of r's name and their policies.
func (r *Relation) Name() dialects.Relation { return r.name }

// Type returns what kind of object r is.
func (r *Relation) Type() RelationType { return r.kind }

// Limited returns r printed as a subquery of at most that many rows.
func (r Relation) Limited(rows int) *Relation {
	r.limit = &rows
	return &r
}

// Within returns r printed as a subquery of the rows in window.
func (r Relation) Within(window Window) *Relation {
	r.window = &window
	return &r
}

// Render returns the name alone, without the subquery of a limit or window.
func (r *Relation) Render() string {
	if r.external != "" {
		return r.external
	}
	text := r.adapter.dialect.Render(r.name)
	if r.view != "" {
		return text + "." + r.view
	}
	if r.adapter.facts.Relation.Lowercase && r.kind != CTE && !r.informationSchema {
		return strings.ToLower(text)
	}
	return text
}

// renderIn is [Relation.Render] with another quotation mark, or none.
func (r *Relation) renderIn(mark string, withDatabase bool) string {
	name := r.name
	requote := func(part string, quoted bool) string {
		if part == "" || !quoted || mark == "" {
			return part
		}
		return mark + strings.ReplaceAll(part, mark, mark+mark) + mark
	}
	name.Database, name.Schema = requote(name.Database, name.Quote.Database), requote(name.Schema, name.Quote.Schema)
	name.Identifier = requote(name.Identifier, name.Quote.Identifier)
	name.Quote, name.Include.Database = dialects.Policy{}, withDatabase
	return r.adapter.dialect.Render(name)
}

// String returns what a template prints for r.
func (r *Relation) String() string { return r.renderWithin(r.renderLimited()) }

func (r *Relation) renderLimited() string {
	if r.limit == nil {
		return r.Render()
	}
	query := r.adapter.facts.Relation.Limited
	if *r.limit == 0 {
		query = r.adapter.facts.Relation.Empty
	}
	return r.subquery(query.fill("relation", r.Render(), "rows", strconv.Itoa(*r.limit)), LimitAliasPrefix)
}

func (r *Relation) renderWithin(source string) string {
	if r.window == nil {
		return source
	}
	facts := &r.adapter.facts.Relation
	var conditions []string
	bound := func(operator string, at time.Time) {
		if !at.IsZero() {
			conditions = append(conditions, facts.EventTime.fill("column", r.window.Column)+operator+
				facts.EventBound.fill("time", at.Format("2006-01-02 15:04:05.999999-07:00")))
		}
	}
	bound(" >= ", r.window.Start)
	bound(" < ", r.window.End)
	if conditions == nil {
		return source
	}
	return r.subquery("select * from "+source+" where "+strings.Join(conditions, " and "), WindowAliasPrefix)
}

// These start the alias of a relation that is narrowed to some rows, or to a window of time.
const (
	LimitAliasPrefix  = "_dbt_limit_subq_"
	WindowAliasPrefix = "_dbt_et_filter_subq_"
)

// subquery has an alias only where the engine demands one, since a model may give its own.
func (r *Relation) subquery(query, aliasPrefix string) string {
	if !r.adapter.facts.Relation.AliasesSubqueries {
		return "(" + query + ")"
	}
	alias := aliasPrefix + r.name.Identifier
	if _, bare := r.adapter.dialect.ParseName(alias); !bare {
		alias = r.adapter.dialect.Quote(alias)
	}
	return "(" + query + ") " + alias
}

// TypeName implements [value.Value].
func (r *Relation) TypeName() string {
	if r.informationSchema {
		return "InformationSchema"
	}
	return r.adapter.facts.ClassPrefix + "Relation"
}

// Repr implements [value.Reprer].
func (r *Relation) Repr() string { return "<" + r.TypeName() + " " + r.Render() + ">" }

// Truth implements [value.Truther].
func (*Relation) Truth() bool { return true }

// Equal implements [value.Equaler]. As in dbt, the type and the policies count too.
func (r *Relation) Equal(other value.Value) bool {
	o, ok := other.(*Relation)
	return ok && r.name == o.name && r.kind == o.kind && r.String() == o.String()
}

// Hash implements [value.Hasher].
func (r *Relation) Hash() uint64 { return value.HashString(r.Render()) }

// Attr implements [value.HasAttrs].
func (r *Relation) Attr(name string) (value.Value, error) {
	if member := relationMembers.Lookup(r, name); member != nil {
		return member, nil
	}
	if slices.Contains(r.adapter.facts.Relation.Extras, name) {
		return relationExtras.Lookup(r, name), nil
	}
	return relationClass{r.adapter}.Attr(name)
}

// AttrNames implements [value.HasAttrNames].
func (r *Relation) AttrNames() []string {
	return append(relationMembers.Names(), r.adapter.facts.Relation.Extras...)
}

// Index implements [value.Mapping]: packages recognize a relation by its being one.
func (r *Relation) Index(key value.Value) (value.Value, error) {
	return value.Attr(r, value.ToString(key))
}

// Keys implements [value.Mapping]. dbt's relations do not list theirs either.
func (*Relation) Keys() []value.Value { return nil }
