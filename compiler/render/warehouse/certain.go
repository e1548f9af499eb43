package warehouse

import (
	"slices"

	"drydock/codegen/analysis"
	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt"
	"drydock/dialects"
)

// certain returns what is known of the columns of n without trusting anything outside the project:
// the same inference as [Offline.Table], with no catalog, and with no table that an earlier run made.
func (o *Offline) certain(n *graph.Node) *Table {
	return o.known(n).certain.get(o, n, reads.CertainColumns, func(o *Offline) *Table {
		if o.link != nil || n.Kind == project.Source || o.isKept(n) || !n.IsEphemeral() && !o.renderer.IsSelected(n) {
			return &Table{}
		}
		return o.certainAfter(n, o.postHooks(n))
	})
}

// certainAfter is [Offline.certain] for a table that has just been built anew, once hooks have run.
func (o *Offline) certainAfter(n *graph.Node, hooks []postHook) *Table {
	if slices.ContainsFunc(hooks, func(h postHook) bool { return h.varies }) {
		return &Table{}
	}
	return o.afterHooks(n, o.fromProject(n, func(q *Query) *analysis.Result {
		if !n.IsEphemeral() && (len(q.Reads.Facts) > 0 || q.AskedForm) {
			return &analysis.Result{Unknown: &analysis.Gap{}}
		}
		if result := q.Columns(); o.functionsOf(n) == nil && o.readsOnlyCertain(result, o.builtBefore(n)) {
			return result
		}
		return o.inferCertain(q.Text.Value, o.builtBefore(n))
	}), hooks...)
}

func (o *Offline) inferCertain(query string, builtBefore int) *analysis.Result {
	return o.inferWith(query, func(n *graph.Node, _ dialects.Relation) *Table { return o.certainWithin(n, builtBefore) })
}

// certainWithin is [Offline.certain] for a reader that may wait only for the first builtBefore nodes. n may be nil.
func (o *Offline) certainWithin(n *graph.Node, builtBefore int) *Table {
	if n == nil || n.Index >= builtBefore && n.Kind != project.Seed {
		return &Table{}
	}
	return o.certain(n)
}

// readsOnlyCertain reports whether an inference was told no more of its tables than is certain, so that a second would give the same.
func (o *Offline) readsOnlyCertain(result *analysis.Result, builtBefore int) bool {
	return !slices.ContainsFunc(result.Reads, func(read analysis.Read) bool {
		name, ok := o.relationNamed(read.Name)
		if !ok {
			return false
		}
		n := o.nodeNamed(name)
		return !o.tableOf(n, name, builtBefore).isSame(o.certainWithin(n, builtBefore))
	})
}

// isSame reports whether two tables have the very same list of columns, or none.
func (t *Table) isSame(other *Table) bool {
	return t.Known == other.Known && len(t.Columns) == len(other.Columns) && (len(t.Columns) == 0 || &t.Columns[0] == &other.Columns[0])
}

// isKept reports whether a run adds to the table of n that it finds.
func (o *Offline) isKept(n *graph.Node) bool { return n.HasTwoForms() && !o.refreshes(n) }

// follows reports whether n is sure to have been built, in the same run, before the view's node starts.
func (v *view) follows(n *graph.Node) bool {
	if !v.renderer.IsSelected(n) {
		return false
	}
	if v.node.Kind == project.Operation {
		return v.node.Hook.AtEnd
	}
	return isParent(n, v.node)
}

// isParent reports whether child reads n, directly or through an ephemeral model.
func isParent(n, child *graph.Node) bool {
	return slices.ContainsFunc(child.Parents, func(parent *graph.Node) bool {
		return n.Is(parent) || parent.IsEphemeral() && slices.ContainsFunc(parent.Parents, n.Is)
	})
}

// A doubt notes what has to be true of the warehouse for a list of columns to be right: at once
// for their names, and for a type when that is read. It is given -1 for the names.
type doubt func(column int)

// listing returns list for a template. What is not certain of it goes to raise.
func listing(list []analysis.Column, certain *Table, raise doubt) dbt.Listing {
	sameNames := certain != nil && certain.Known &&
		slices.EqualFunc(list, certain.Columns, func(a, b analysis.Column) bool { return a.Name == b.Name })
	if !sameNames {
		raise(-1)
	}
	return dbt.Listing{Columns: list, TypeRead: func(i int) {
		if !sameNames || certain.Columns[i].Type != list[i].Type {
			raise(i)
		}
	}}
}

// doubtRelation assumes that a relation has the columns in list.
func doubtRelation(name dialects.Relation, list []analysis.Column, assume dbt.Assume) doubt {
	var fact *reads.Fact
	return func(column int) {
		if fact == nil {
			fact = &reads.Fact{Kind: reads.HasColumns, Relation: name, Columns: make([]reads.Column, len(list))}
			for i := range list {
				fact.Columns[i].Name = list[i].Name
			}
			assume(fact)
		}
		if column >= 0 {
			fact.Columns[column].Type = list[column].Type
		}
	}
}

// doubtQuery assumes what inference knew of the tables that a query reads. A query is no relation that a guard could look at.
func (o *Offline) doubtQuery(result *analysis.Result, builtBefore int, assume dbt.Assume) doubt {
	var tables []dbt.Listing
	named, typed := false, false
	return func(column int) {
		if !named {
			named, tables = true, o.tablesRead(result, builtBefore, assume, map[string]bool{})
		}
		if column >= 0 && !typed {
			typed = true
			for _, table := range tables {
				table.ReadTypes()
			}
		}
	}
}

func (o *Offline) tablesRead(result *analysis.Result, builtBefore int, assume dbt.Assume, seen map[string]bool) (tables []dbt.Listing) {
	for _, read := range result.Reads {
		name, ok := o.relationNamed(read.Name)
		if !ok || seen[read.ID] {
			continue
		}
		seen[read.ID] = true
		if n := o.nodeNamed(name); n != nil && n.IsEphemeral() && n.Index < builtBefore {
			tables = append(tables, o.tablesRead(o.firstBuild(n).Columns(), n.Index, assume, seen)...)
		} else {
			tables = append(tables, o.trust(n, name, builtBefore, assume))
		}
	}
	return tables
}

// trust assumes whatever is known, and not certain, of the columns of a relation. Its node may be nil.
func (o *Offline) trust(n *graph.Node, name dialects.Relation, builtBefore int, assume dbt.Assume) dbt.Listing {
	table := o.tableOf(n, name, builtBefore)
	if !table.Known {
		return dbt.Listing{}
	}
	var certain *Table
	if n != nil && n.Index < builtBefore {
		certain = o.certain(n)
	}
	return listing(table.Columns, certain, doubtRelation(name, table.Columns, assume))
}
