package lower

import (
	"cmp"
	"iter"
	"slices"
	"strconv"
	"strings"

	"drydock/codegen/analysis"
	"drydock/codegen/ir"
	"drydock/compiler/load/catalog"
	"drydock/dialects"
	"drydock/parser/source"
)

// An inference is the columns of the query, or else the reason why they are unknown.
type inference struct {
	columns []ir.Column
	gap     *analysis.Gap
}

func (l *lowerer) infer() *inference {
	if l.inferred == nil {
		l.inferred = inferenceBy(l.Columns)
	}
	return l.inferred
}

// inferNames is [lowerer.infer] for a caller that reads no types.
func (l *lowerer) inferNames() *inference {
	if l.Names == nil {
		return l.infer()
	}
	if l.named == nil {
		l.named = inferenceBy(l.Names)
	}
	return l.named
}

func inferenceBy(analyse func() *analysis.Result) *inference {
	if analyse == nil {
		return &inference{}
	}
	result := analyse()
	found := &inference{gap: result.Unknown}
	if result.Unknown == nil {
		found.columns = slices.Grow(found.columns, len(result.Columns))
		for _, column := range result.Columns {
			found.columns = append(found.columns, ir.Column{Name: column.Name, Type: column.Type})
		}
	}
	return found
}

// modelNames is [lowerer.modelColumns] for a caller that reads no types.
func (l *lowerer) modelNames() []ir.Column {
	if l.config.ContractEnforced() {
		return l.contractColumns()
	}
	return l.inferNames().columns
}

// loadedColumns returns the columns of the query. They have their types only if there is a table to compare those with.
func (l *lowerer) loadedColumns() []ir.Column {
	if l.tableColumns() != nil {
		return l.modelColumns()
	}
	return l.modelNames()
}

// loadedTypes is [lowerer.loadedColumns] with every type that is known. Few loads read those.
func (l *lowerer) loadedTypes() []ir.Column {
	names, typed := l.loadedColumns(), l.modelColumns()
	if !slices.EqualFunc(names, typed, func(a, b ir.Column) bool { return a.Name == b.Name }) {
		return names // the query has a fault in a part that skimming passed over
	}
	return typed
}

// modelColumns returns the columns that the node gives its relation, or nil if they are unknown.
func (l *lowerer) modelColumns() []ir.Column {
	if l.config.ContractEnforced() {
		return l.contractColumns()
	}
	return l.infer().columns
}

// tableColumns returns the columns that the catalog shows in the node's table, or nil.
func (l *lowerer) tableColumns() []ir.Column {
	if l.JustBuilt {
		return l.modelColumns()
	}
	entry := l.Catalog.Lookup(l.Node.Relation)
	if entry == nil || entry.Type == catalog.View {
		return nil
	}
	var existing []ir.Column
	for _, column := range entry.Columns {
		existing = append(existing, ir.Column{Name: column.Name, Type: column.Type})
	}
	return existing
}

const catalogRemedy = "fetch the catalog with `drydock sync --client COMMAND`, or pass one as --catalog"

// unknownColumns reports that purpose, such as "to load a table", cannot do without the query's columns.
func (l *lowerer) unknownColumns(purpose string) {
	gap := cmp.Or(l.inferNames().gap, &analysis.Gap{Reason: "they are unknown"})
	span, via := l.Query.Origin(gap.Start, gap.End)
	remedy := cmp.Or(gap.Remedy, "name the columns in the query")
	need := source.NeedCatalog
	if gap.Table != "" {
		remedy += ", or " + catalogRemedy
	} else if l.Catalog != nil {
		need = source.NeedRun
	}
	l.add(source.Errorf(span.Or(l.Node.Span), CodeUnknownColumns, "%s needs the columns of %s %s, but %s", l.Dialect.Title, l.Node.Name, purpose, gap.Reason).
		Waiting(need, "the columns of "+l.Node.Name).WithHint("%s", remedy).WithCalls(via))
}

// A columnIndex finds columns by the engine's rules for names.
type columnIndex struct {
	dialect *dialects.Dialect
	byKey   map[string]ir.Column
}

func (l *lowerer) indexOf(all []ir.Column) columnIndex {
	index := columnIndex{l.Dialect, make(map[string]ir.Column, len(all))}
	for _, column := range all {
		index.byKey[l.Dialect.ColumnKey(column.Name)] = column
	}
	return index
}

// find returns the column with the first of the stored names that there is.
func (x columnIndex) find(names ...string) (ir.Column, bool) {
	for _, name := range names {
		if column, ok := x.byKey[x.dialect.ColumnKey(name)]; ok {
			return column, true
		}
	}
	return ir.Column{}, false
}

// lacks returns those of others that the index does not have.
func (x columnIndex) lacks(others []ir.Column) []ir.Column {
	var lacking []ir.Column
	for _, column := range others {
		if _, ok := x.find(column.Name); !ok {
			lacking = append(lacking, column)
		}
	}
	return lacking
}

func (x columnIndex) names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, column := range x.byKey {
			if !yield(column.Name) {
				return
			}
		}
	}
}

// A columnType is a type's name in lower case, apart from its size, such as "10,2".
type columnType struct {
	name, size string
}

func (l *lowerer) parseType(written string) columnType {
	written = strings.ToLower(cmp.Or(analysis.CatalogType(l.Dialect, written), written))
	before, rest, _ := strings.Cut(written, "(")
	size, after, _ := strings.Cut(rest, ")")
	return columnType{strings.TrimSpace(before) + after, strings.ReplaceAll(size, " ", "")}
}

func (t columnType) isText() bool {
	return !strings.HasSuffix(t.name, "]") && (strings.Contains(t.name, "char") || t.name == "text" || t.name == "string")
}

// differs is false where it cannot tell, as for a catalog that leaves sizes out.
// Kinds of text do not differ: a longer one only widens.
func (t columnType) differs(other columnType) bool {
	if t.name == "" || other.name == "" || t.isText() && other.isText() {
		return false
	}
	return t.name != other.name || t.size != "" && other.size != "" && t.size != other.size
}

// isLongerThan reports whether both are text, and t holds more.
func (t columnType) isLongerThan(other columnType) bool {
	length, _ := strconv.Atoi(t.size)
	limit, err := strconv.Atoi(other.size)
	return t.isText() && other.isText() && err == nil && length > limit
}

// hasFewerDigitsThan reports whether both are one decimal type with one scale, and other holds more.
func (t columnType) hasFewerDigitsThan(other columnType) bool {
	precision, scale, _ := strings.Cut(t.size, ",")
	otherPrecision, otherScale, _ := strings.Cut(other.size, ",")
	digits, _ := strconv.Atoi(precision)
	limit, _ := strconv.Atoi(otherPrecision)
	return t.name == other.name && scale == otherScale && digits < limit
}
