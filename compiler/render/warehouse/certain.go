package warehouse

import (
	"cmp"
	"slices"

	"drydock/codegen/analysis"
	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/dialects"
)

// certain returns what is known of the columns of n without trusting anything outside the project:
// the same inference as [Offline.Table], with no catalog, and with no table that an earlier run made.
func (o *Offline) certain(n *graph.Node) *Table {
	return o.known(n).certain.get(o, n, reads.CertainColumns, func(o *Offline) *Table { return o.certainBy(n, o.certainResult) })
}

// certainNames is a quicker [Offline.certain], whose columns may lack their types.
func (o *Offline) certainNames(n *graph.Node) *Table {
	return o.known(n).certainNames.get(o, n, reads.CertainNames, func(o *Offline) *Table {
		skimmed := true
		table := o.certainBy(n, func(q *Query) *analysis.Result {
			result := o.certainSkim(q)
			skimmed = result != nil
			return cmp.Or(result, unknownResult)
		})
		if !skimmed {
			return o.certain(n)
		}
		return table
	})
}

var unknownResult = &analysis.Result{Unknown: &analysis.Gap{}}

func (o *Offline) certainBy(n *graph.Node, infer func(*Query) *analysis.Result) *Table {
	if o.link != nil || n.Kind == project.Source || o.isKept(n) || !n.IsEphemeral() && !o.renderer.IsSelected(n) {
		return &Table{}
	}
	return o.certainAfter(n, o.postHooks(n), infer)
}

// certainAfter is [Offline.certain] for a table that has just been built anew, once hooks have run.
func (o *Offline) certainAfter(n *graph.Node, hooks []postHook, infer func(*Query) *analysis.Result) *Table {
	if slices.ContainsFunc(hooks, func(h postHook) bool { return h.varies }) {
		return &Table{}
	}
	return o.afterHooks(n, o.fromProject(n, func(q *Query) *analysis.Result {
		if !n.IsEphemeral() && (len(q.Reads.Facts) > 0 || q.AskedForm) {
			return unknownResult
		}
		return infer(q)
	}), hooks...)
}

// certainResult is [Query.Columns] from what is certain.
func (o *Offline) certainResult(q *Query) *analysis.Result {
	return o.inferCertain(q.Text.Value, o.builtBefore(q.Node))
}

// certainSkim returns [Query.Names] if the names of every table that it read are certain, and else nil.
func (o *Offline) certainSkim(q *Query) *analysis.Result {
	before, usual := o.builtBefore(q.Node), q.skimmed()
	isUncertain := func(read analysis.Read) bool {
		name, ok := o.relationNamed(read.Name)
		if !ok {
			return false
		}
		n := o.nodeNamed(name)
		if o.skims(n, before) {
			return !o.names(n).hasNamesOf(o.certainNames(n))
		}
		return !o.tableOf(n, name, before).hasNamesOf(o.certainWithin(n, before))
	}
	if usual == nil || slices.ContainsFunc(usual.Reads, isUncertain) {
		return nil
	}
	return usual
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
