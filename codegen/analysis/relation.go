package analysis

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"drydock/codegen/analysis/types"
	"drydock/dialects"
	"drydock/parser/sql"
)

// A field is a column on its way through a query. Its Name is empty if only its place is known.
type field struct {
	Column
	key     string
	at      sql.Range     // where it is computed
	literal types.Literal // until the field is a column of a subquery
	owner   *fromItem     // in a join, the item that it belongs to
	picked  *relation     // the columns of the row that it holds, if that is one of a FROM item
	unnamed bool          // it is an expression without an alias
	shared  bool          // it stands for a column of both sides of a join
}

// A relation is the columns of a table, subquery or join. Once others can see it, it only grows.
type relation struct {
	fields []field
	// gap is set if there may be more columns than fields, in any order.
	// Those come from the suppliers.
	gap       *Gap
	suppliers []supplier
	// row is the type of a whole row, if that is one value which the fields are the members of.
	row *types.Type

	index          map[string]match // of fields[:inIndex]
	inIndex, scans int
}

// A supplier is where columns that we cannot list come from.
type supplier struct {
	table  string   // each is the column of that name in this table,
	from   []Origin // or else is computed from these
	except []string // the keys of those that no longer come through
	opaque bool     // or, if both are unset, from a part of the query that cannot be followed
}

// A match is the first field with some key, and how many have it.
type match struct {
	first, count int
}

// unknown returns a relation of which nothing is known.
func unknown(at sql.Range, reason, remedy string) *relation {
	return &relation{gap: &Gap{Range: at, Reason: reason, Remedy: remedy}, suppliers: []supplier{{opaque: true}}}
}

// listColumns is the remedy for most gaps.
const listColumns = "select the columns by name instead of with *"

// smallRelation is the most fields that are quicker to scan than to index.
const smallRelation = 24

// fewScans is how many scans of a wider one cost as much as its index.
const fewScans = 20

func (r *relation) find(key string) match {
	if r.index == nil && len(r.fields) > smallRelation {
		r.scans++
	}
	if r.index == nil && r.scans <= fewScans {
		var m match
		for i := range slices.Backward(r.fields) {
			if r.fields[i].key == key {
				m = match{i, m.count + 1}
			}
		}
		return m
	}
	return r.indexed()[key]
}

// indexed brings the index up to date. After that, find changes nothing in r.
func (r *relation) indexed() map[string]match {
	if r.index == nil {
		r.index = make(map[string]match, len(r.fields))
	}
	for ; r.inIndex < len(r.fields); r.inIndex++ {
		key := r.fields[r.inIndex].key
		m := r.index[key]
		if m.count++; m.count == 1 {
			m.first = r.inIndex
		}
		r.index[key] = m
	}
	return r.index
}

// size is the work that it takes to copy r.
func (r *relation) size() int { return len(r.fields) + len(r.suppliers) }

// listsEveryName reports whether a name that find misses is certainly no column.
func (r *relation) listsEveryName() bool { return r.gap == nil && r.find("").count == 0 }

// unlisted returns what can be said of a column that find missed.
func (r *relation) unlisted(name string) Column {
	switch {
	case len(r.suppliers) != 1:
		return Column{From: []Origin{{Column: name}}}
	case r.suppliers[0].from != nil:
		return Column{From: r.suppliers[0].from}
	case r.suppliers[0].opaque:
		return Column{From: []Origin{Untraced}}
	}
	return Column{From: []Origin{{r.suppliers[0].table, name}}}
}

// inheritGap notes that the unlisted columns of other are also r's.
func (r *relation) inheritGap(other *relation) {
	r.gap = cmp.Or(r.gap, other.gap)
	if len(r.suppliers) == 0 {
		r.suppliers = slices.Clone(other.suppliers)
		return
	}
	for _, s := range other.suppliers {
		// Without this, a chain of self-joins would double the list at each step.
		if !slices.ContainsFunc(r.suppliers, s.same) {
			r.suppliers = append(r.suppliers, s)
		}
	}
}

func (s supplier) same(other supplier) bool {
	return s.table == other.table && s.opaque == other.opaque && slices.Equal(s.from, other.from)
}

// withFields returns a relation that has the gap of r and other fields.
func (r *relation) withFields(fields []field) *relation {
	return &relation{fields: fields, gap: r.gap, suppliers: slices.Clip(r.suppliers)}
}

// named returns f under another name.
func (a *analyser) named(f field, stored string) field {
	f.Name, f.key, f.unnamed = stored, a.dialect.ColumnKey(stored), f.unnamed && stored == ""
	return f
}

// extended returns r with more columns, which the engine fills in.
func (a *analyser) extended(r *relation, names ...sql.Name) *relation {
	for _, name := range names {
		r = r.withFields(append(slices.Clip(r.fields), a.named(field{}, a.stored(name))))
	}
	return r
}

// renamed applies the list of t(a, b) to the first columns of r.
func (a *analyser) renamed(r *relation, names []sql.Name, complete bool) *relation {
	if len(names) == 0 {
		return r
	}
	result := &relation{fields: slices.Clone(r.fields)}
	if r.gap != nil || len(names) > len(r.fields) {
		result.fields = make([]field, len(names))
		from := r.origins()
		if len(r.suppliers) != 1 || r.suppliers[0].from == nil { // which is which is unknown
			from = []Origin{Untraced}
		}
		for i := range result.fields {
			result.fields[i].From = from
		}
		if !complete && r.gap != nil {
			result.gap, result.suppliers = r.gap, []supplier{{}}
		}
	}
	for i, name := range names {
		result.fields[i] = a.named(result.fields[i], a.stored(name))
		result.fields[i].at = name.Range
	}
	return a.deduplicated(result)
}

// deduplicated numbers repeated names, where the engine does.
func (a *analyser) deduplicated(r *relation) *relation {
	if !a.rules.NumbersDuplicates || !slices.ContainsFunc(r.fields, func(f field) bool { return r.find(f.key).count > 1 }) {
		return r
	}
	fields := slices.Clone(r.fields)
	repeats := make(map[string]int, len(fields))
	for i, f := range fields {
		for f.key != "" && repeats[fields[i].key] > 0 {
			fields[i] = a.named(f, f.Name+"_"+strconv.Itoa(repeats[f.key]))
			repeats[f.key]++
		}
		repeats[fields[i].key] = 1
	}
	return r.withFields(fields)
}

// numberUnnamed returns the fields of a final result, with the names that the engine makes up there.
func (a *analyser) numberUnnamed(output *relation) []field {
	fields := output.fields
	style := a.rules.Unaliased
	if style != dialects.NamedByPosition && style != dialects.NamedByCount || output.gap != nil || output.find("").count == 0 {
		return fields
	}
	fields, unnamed := slices.Clone(fields), 0
	for i, f := range fields {
		if f.Name != "" {
			continue
		}
		number := unnamed
		if unnamed++; style == dialects.NamedByPosition {
			number = i
		}
		fields[i].Name = numbered(a.rules.Numbered, number)
	}
	return fields
}

func numbered(numbering dialects.Numbering, index int) string {
	if numbering.Format == "" {
		return ""
	}
	return fmt.Sprintf(numbering.Format, numbering.From+index)
}

// sortedOrigins sorts origins in place and drops repeats.
func sortedOrigins(origins []Origin) []Origin {
	if len(origins) < 2 {
		return slices.Clip(origins)
	}
	slices.SortFunc(origins, func(a, b Origin) int {
		return cmp.Or(cmp.Compare(a.Table, b.Table), cmp.Compare(a.Column, b.Column))
	})
	return slices.Clip(slices.Compact(origins))
}

// origins returns what a whole row of r is computed from.
func (r *relation) origins() []Origin {
	var origins []Origin
	for _, f := range r.fields {
		origins = append(origins, f.From...)
	}
	for _, s := range r.suppliers {
		if origins = append(origins, s.from...); s.from == nil {
			origins = append(origins, Untraced)
		}
	}
	return sortedOrigins(origins)
}

// membersOf returns a column for each member of a struct or of a function's rows, all computed from the same.
func (a *analyser) membersOf(t *types.Type, at sql.Range, from []Origin) *relation {
	r := &relation{fields: make([]field, len(t.Fields))}
	for i, member := range t.Fields {
		r.fields[i] = a.named(field{Column: Column{From: from}.withType(member.Type), at: at}, a.dialect.Stored(member.Name, false))
	}
	return r
}

// settled returns r as others see it, where a literal has become a value like any other.
func (a *analyser) settled(r *relation) *relation {
	for i := range r.fields {
		if f := &r.fields[i]; f.literal != types.NoLiteral {
			f.Column, f.literal = f.withType(a.types.Stored(a.valueOf(f))), types.NoLiteral
		}
	}
	return a.deduplicated(r)
}

func (a *analyser) valueOf(f *field) types.Value {
	return types.Value{Type: a.typeOf(&f.Column), Literal: f.literal}
}
