package warehouse

import (
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/load/config"
	"drydock/compiler/render/dbt"
	"drydock/compiler/sql/ddl"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A postHook is what one post-hook runs after the first build of its node.
type postHook struct {
	index      int // in the node's config
	at         source.Span
	statements []string
	failed     bool
	varies     bool // it may run something else another time
}

// postHooks returns those of n in the order that they run. Each is rendered for the table that the one before leaves.
func (o *Offline) postHooks(n *graph.Node) []postHook {
	configured := n.Config.Hooks(config.PostHook)
	if len(configured) == 0 || n.IsEphemeral() {
		return nil
	}
	return o.known(n).hooks.get(o, n, func(o *Offline) []postHook {
		request := dbt.Request{ForScript: true}
		if !n.Body.IsZero() {
			request.Query = o.firstBuild(n).Text
		}
		var hooks []postHook
		for _, i := range runOrder(n) {
			hook, earlier, own := configured[i], hooks, &ownTable{}
			own.find = func() { own.table = o.afterHooks(n, o.built(n), earlier...) }
			request.Warehouse = &view{Offline: o, node: n, built: true, builtBefore: n.Index, own: own}
			outcome, err := o.renderer.Hook(n, hook, request)
			run := postHook{index: i, at: hook.Span.Or(n.Span), failed: err != nil, varies: outcome.AskedForm || len(outcome.Reads.Facts) > 0}
			for _, statement := range outcome.Statements {
				run.statements = append(run.statements, statement.SQL.Value)
			}
			for _, statement := range sql.Split(outcome.Text.Value, o.dialect.Syntax) {
				run.statements = append(run.statements, statement.In(outcome.Text.Value))
			}
			hooks = append(hooks, run)
		}
		return hooks
	})
}

// runOrder returns the indexes of n's post-hooks, those inside its transaction first.
func runOrder(n *graph.Node) (order []int) {
	for _, inTransaction := range []bool{true, false} {
		for i, hook := range n.Config.Hooks(config.PostHook) {
			if hook.Transaction == inTransaction {
				order = append(order, i)
			}
		}
	}
	return order
}

// afterHooks returns what hooks make of the table of n.
func (o *Offline) afterHooks(n *graph.Node, table *Table, hooks ...postHook) *Table {
	if !table.Known || len(hooks) == 0 {
		return table
	}
	list, followed := table.Columns, ddl.Table{Dialect: o.dialect, Name: n.Relation}
	for _, hook := range hooks {
		known := !hook.failed
		for i := 0; known && i < len(hook.statements); i++ {
			list, known = followed.After(hook.statements[i], list)
		}
		if !known {
			return &Table{cause: &source.Note{Span: hook.at, Message: "this post-hook may alter the table of " + n.Name}}
		}
	}
	return &Table{Known: true, Columns: list}
}

// AtPostHook returns the warehouse as the post-hook of n with that index finds it.
func (o *Offline) AtPostHook(n *graph.Node, exists bool, index int) dbt.Warehouse {
	own := &ownTable{}
	own.find = func() {
		if exists && o.isKept(n) {
			own.table = o.Table(n) // as the hooks of earlier runs left it
			return
		}
		var hooks []postHook
		if runOrder(n)[0] != index { // the first finds the table as built, so it need not render the others
			hooks = o.postHooks(n)
			hooks = hooks[:max(slices.IndexFunc(hooks, func(h postHook) bool { return h.index == index }), 0)]
		}
		own.table = o.completed(n, o.afterHooks(n, o.built(n), hooks...), false)
		own.certain = o.certainAfter(n, hooks, o.certainResult)
	}
	return &view{Offline: o, node: n, exists: exists, built: true, builtBefore: len(o.graph.Nodes), own: own}
}

// An ownTable is a node's table as one of its post-hooks finds it.
type ownTable struct {
	table, certain *Table
	find           func() // sets table, and certain if it is known, since few hooks ask
}

func (t *ownTable) get() (table, certain *Table) {
	if t.table == nil {
		t.find()
	}
	return t.table, t.certain
}
