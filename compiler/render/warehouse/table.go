package warehouse

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"drydock/codegen/analysis"
	"drydock/codegen/ir"
	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A Table is what is known of the columns of a relation or an ephemeral model.
type Table struct {
	Columns []analysis.Column
	Known   bool

	memo     analysis.Memo
	digested atomic.Pointer[reads.Digest]

	query  *Query             // whose inference stopped short, if that is why they are unknown
	errors source.Diagnostics // of the node, if that is why
	cause  *source.Note       // any other reason
	afresh func() *Table      // in place of those three, if an earlier snapshot found that they are unknown
}

// hasNamesOf reports whether two tables have columns of the same names, or none. other may be nil.
func (t *Table) hasNamesOf(other *Table) bool {
	return other != nil && t.Known == other.Known &&
		slices.EqualFunc(t.Columns, other.Columns, func(a, b analysis.Column) bool { return a.Name == b.Name })
}

// Table returns the columns that n has once it is built and its hooks have run.
func (o *Offline) Table(n *graph.Node) *Table {
	if n = o.graph.Current(n); o.link != nil && !n.IsEphemeral() {
		return o.fromCatalog(n.Relation)
	}
	return o.known(n).table.get(o, n, reads.Columns, func(o *Offline) *Table { return o.finished(n, o.built(n)) })
}

// names is a quicker [Offline.Table], whose columns may lack their types.
func (o *Offline) names(n *graph.Node) *Table {
	n = o.graph.Current(n)
	return o.known(n).names.get(o, n, reads.ColumnNames, func(o *Offline) *Table { return o.finished(n, o.fromProject(n, (*Query).Names)) })
}

// skims reports whether a reader of the first builtBefore nodes may ask for [Offline.names] of n, which may be nil.
func (o *Offline) skims(n *graph.Node, builtBefore int) bool {
	return n != nil && n.Kind == project.Model && n.Index < builtBefore && o.link == nil
}

// finished returns what its post-hooks and the catalog make of the table that n is built as.
func (o *Offline) finished(n *graph.Node, built *Table) *Table {
	if built.Known {
		built = o.afterHooks(n, built, o.postHooks(n)...)
	}
	return o.completed(n, built, o.isKept(n))
}

// built returns the columns that the first build gives n, before its post-hooks.
func (o *Offline) built(n *graph.Node) *Table {
	return o.known(n).built.get(o, n, func(o *Offline) *Table { return o.fromProject(n, (*Query).Columns) })
}

// completed returns the columns that the project gives n, with what the catalog adds. A kept table is not built anew.
func (o *Offline) completed(n *graph.Node, declared *Table, kept bool) *Table {
	if n.IsEphemeral() {
		return declared
	}
	switch seen := o.fromCatalog(n.Relation); {
	case !declared.Known && seen.Known && declared.errors == nil:
		return seen
	case seen.Known && !o.renderer.IsSelected(n): // this run leaves it as it is
		return seen
	case !declared.Known || !seen.Known:
		return declared
	case kept:
		return &Table{Known: true, Columns: o.afterLoad(n, declared.Columns, seen.Columns)}
	default:
		return &Table{Known: true, Columns: o.withTypes(declared.Columns, seen.Columns)}
	}
}

// tableOf is [Offline.tableWithin] for a relation whose node may be nil.
func (o *Offline) tableOf(n *graph.Node, name dialects.Relation, builtBefore int) *Table {
	if n == nil {
		return o.fromCatalog(name)
	}
	return o.tableWithin(n, builtBefore)
}

// tableWithin is [Offline.Table] for a reader that may wait only for the first builtBefore nodes.
func (o *Offline) tableWithin(n *graph.Node, builtBefore int) *Table {
	if o.link == nil && n.Index >= builtBefore && n.Kind != project.Source && n.Kind != project.Seed {
		return o.laterTable(n, builtBefore)
	}
	return o.Table(n)
}

func (o *Offline) fromCatalog(name dialects.Relation) *Table {
	entry := o.entry(name)
	if entry == nil {
		return &Table{}
	}
	table := &Table{Known: true, Columns: make([]analysis.Column, len(entry.Columns))}
	for i, column := range entry.Columns {
		table.Columns[i] = analysis.Column{Name: column.Name, Type: column.Type}
	}
	return table
}

// fromProject returns the columns that follow from the project's own files.
func (o *Offline) fromProject(n *graph.Node, infer func(*Query) *analysis.Result) *Table {
	switch {
	case n.Kind == project.Seed:
		file := o.Seed(n)
		if file.Table == nil {
			return &Table{errors: file.Diagnostics}
		}
		return &Table{Known: true, Columns: o.typed(file.Table.Built(o.dialect, n.Config))}
	case n.Kind == project.Model && n.Config.ContractEnforced():
		return &Table{Known: true, Columns: o.Documented(n)}
	case !n.Kind.IsRefable() || n.Language != project.SQL:
		return &Table{}
	case n.Kind == project.Model && !n.IsEphemeral() && !o.dialect.Builds(n.Config.Materialized()):
		return &Table{} // it may add columns, as those for slowly changing dimensions do
	}
	q := o.firstBuild(n)
	if q.Failed {
		return &Table{errors: q.Errors}
	}
	result := infer(o.AsCreated(q))
	switch {
	case result.Unknown != nil:
		return &Table{query: q}
	case n.Kind == project.Snapshot:
		return &Table{Known: true, Columns: slices.Concat(result.Columns, o.snapshotColumns(n, result.Columns))}
	case isReadBackFromText(n):
		return &Table{Known: true, Columns: withoutTypes(result.Columns)}
	}
	return &Table{Known: true, Columns: result.Columns}
}

func withoutTypes(list []analysis.Column) []analysis.Column {
	names := slices.Clone(list)
	for i := range names {
		names[i].Type = ""
	}
	return names
}

// isReadBackFromText reports whether n is a view of a file that has no types, so that the engine guesses them anew.
func isReadBackFromText(n *graph.Node) bool {
	format := cmp.Or(n.Config.Text("format"), strings.TrimPrefix(path.Ext(n.Config.Text("location")), "."))
	return n.Config.Materialized() == "external" && (format == "csv" || format == "json")
}

// Documented returns the columns that YAML lists for n. Without a contract they may be only some.
func (o *Offline) Documented(n *graph.Node) []analysis.Column {
	listed := make([]ir.Column, len(n.Columns))
	for i, column := range n.Columns {
		listed[i] = ir.Column{Name: o.dialect.Stored(column.Name, column.IsQuoted()), Type: column.DataType}
		if name, ok := o.dialect.ParseName(column.Name); ok && !column.IsQuoted() { // it may have quotes of its own
			listed[i].Name = name
		}
		if strings.EqualFold(column.DataType, "string") {
			listed[i].Type = o.dialect.Types.String
		}
	}
	return o.typed(listed)
}

// typed respells declared types as the engine's catalog would.
func (o *Offline) typed(declared []ir.Column) []analysis.Column {
	list := make([]analysis.Column, len(declared))
	for i, column := range declared {
		list[i] = analysis.Column{Name: column.Name, Type: cmp.Or(analysis.CatalogType(o.dialect, column.Type), column.Type)}
	}
	return list
}

// afterLoad returns the columns of a table that had those seen, once n has loaded the declared ones into it.
// It changes only as far as on_schema_change lets it, and the columns that stay keep their order.
func (o *Offline) afterLoad(n *graph.Node, declared, seen []analysis.Column) []analysis.Column {
	policy := n.Config.Text("on_schema_change")
	if n.Kind == project.Snapshot {
		policy = ir.AppendNewColumns
	}
	isAmong := func(list []analysis.Column, wanted bool) func(analysis.Column) bool {
		types := o.typesByName(list)
		return func(column analysis.Column) bool {
			_, ok := types[o.dialect.ColumnKey(column.Name)]
			return ok == wanted
		}
	}
	added := slices.DeleteFunc(slices.Clone(declared), isAmong(seen, true))
	switch policy {
	case ir.AppendNewColumns:
		return slices.Concat(seen, added)
	case ir.SyncAllColumns:
		staying, types := slices.DeleteFunc(slices.Clone(seen), isAmong(declared, false)), o.typesByName(declared)
		for i, column := range staying {
			staying[i].Type = cmp.Or(types[o.dialect.ColumnKey(column.Name)], column.Type)
		}
		return append(staying, added...)
	}
	return seen
}

// withTypes returns the declared columns, with the type that the catalog saw for each that has none.
func (o *Offline) withTypes(declared, seen []analysis.Column) []analysis.Column {
	types, merged := o.typesByName(seen), slices.Clone(declared)
	for i, column := range merged {
		merged[i].Type = cmp.Or(column.Type, types[o.dialect.ColumnKey(column.Name)])
	}
	return merged
}

func (o *Offline) typesByName(list []analysis.Column) map[string]string {
	types := make(map[string]string, len(list))
	for _, column := range list {
		types[o.dialect.ColumnKey(column.Name)] = column.Type
	}
	return types
}

// infer returns the columns of a query that may read the first builtBefore nodes.
func (o *Offline) infer(query string, builtBefore int, declared ...analysis.Declared) *analysis.Result {
	return o.inferWith(query, func(n *graph.Node, name dialects.Relation) *Table { return o.tableOf(n, name, builtBefore) }, declared...)
}

// inferWith returns the columns of a query. tableOf is given each relation that it reads, with its node or nil.
func (o *Offline) inferWith(query string, tableOf func(*graph.Node, dialects.Relation) *Table, declared ...analysis.Declared) (result *analysis.Result) {
	sql.Lend(query, o.dialect.Syntax, func(tree *sql.Query) { result = analysis.Infer(tree, o.dialect, o.resolver(tableOf), declared...) })
	return result
}

func (o *Offline) resolver(tableOf func(*graph.Node, dialects.Relation) *Table) func(analysis.TableName) analysis.Table {
	return func(name analysis.TableName) analysis.Table {
		relation, ok := o.relationNamed(name)
		if !ok {
			return analysis.Table{}
		}
		n := o.nodeNamed(relation)
		table := tableOf(n, relation)
		if n == nil {
			return analysis.Table{Columns: table.Columns, Known: table.Known}
		}
		return analysis.Table{ID: n.ID, Columns: table.Columns, Known: table.Known, Memo: &table.memo}
	}
}

func (o *Offline) relationNamed(name analysis.TableName) (dialects.Relation, bool) {
	return dbt.StoredName(o.dialect, o.graph.Project.Target.Database, name.Parts)
}

// nodeNamed returns the node that builds or declares a relation, or that is inlined under its name, or nil.
func (o *Offline) nodeNamed(name dialects.Relation) *graph.Node {
	if name.Schema == "" {
		return o.inlinedAs(name.Identifier)
	}
	return o.found(o.graph.ByRelation(name))
}

// inlinedAs returns the ephemeral model whose CTE has that name, or nil.
func (o *Offline) inlinedAs(name string) *graph.Node {
	o.note(reads.Input{Of: reads.Ephemerals})
	return o.found(o.graph.Current(o.byCTEName()[cteKey(name)]))
}

// cteKey folds a CTE's name, which is always written without quotes.
func cteKey(name string) string { return strings.ToLower(name) }

func (o *Offline) indexCTEs() map[string]*graph.Node {
	nodes := map[string]*graph.Node{}
	for _, n := range o.graph.Nodes {
		if n.IsEphemeral() {
			nodes[cteKey(o.renderer.CTEName(n))] = n
		}
	}
	return nodes
}
