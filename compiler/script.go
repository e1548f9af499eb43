package compiler

import (
	"slices"
	"strings"
	"sync"

	"drydock/codegen"
	"drydock/codegen/analysis"
	"drydock/codegen/ir"
	"drydock/compiler/build/lower"
	"drydock/compiler/graph"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/macros"
	"drydock/compiler/render/warehouse"
	"drydock/dialects"
	"drydock/parser/jinja"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// buildScript gives form the script that builds the node from its query, or tests it.
func (f *formCompiler) buildScript(form *Form, run assembly, text source.Text) {
	query := sql.Unterminated(text, f.Dialect.Syntax)
	effects := f.effectsOf(run)
	f.batches, f.header = run.Batches, run.Header.Value
	request := dbt.Request{Exists: f.exists, ForScript: true, Batch: run.Batch, Query: query, Header: run.Header}

	if materialization := f.materialization(); materialization != nil && f.node.IsTest() && f.link == nil {
		f.node.report(source.Errorf(materialization.Block.NameSpan, dbt.CodeNeedsWarehouse, "this materialization gives each test its verdict from rows, which no script can do").
			WithHint("use `drydock run`, or leave the tests out with --exclude-resource-type test").Waiting(source.NeedRun, "the rows that the test materialization reads"))
		return
	} else if materialization != nil {
		request.Warehouse = f.Warehouse.Around(f.node.Node, f.exists, true)
		if outcome, ok := f.took(f.renderer.Materialize(f.node.Node, materialization, request)); ok {
			statements := append(effects, f.withGuards(outcome, false)...)
			f.verdict = outcome.Main
			f.generate(form, f.verbatim(append(statements, f.materializeBatches(materialization)...)), &query)
			if !f.node.IsTest() {
				form.writes = []dialects.Relation{f.node.Relation}
			}
		}
		return
	}
	input := f.input(request, effects)
	created := sync.OnceValue(func() *warehouse.Query { return f.Warehouse.AsCreated(run.Query) })
	input.Query, input.Header = query, run.Header
	input.Columns = func() *analysis.Result { return created().Columns() }
	if f.link == nil && !f.options.FaultsOnly { // a check analyses every query anyway
		input.Names = func() *analysis.Result { return created().Names() }
	} else if f.link != nil && created() == run.Query {
		input.Columns = sync.OnceValue(f.describe(query, input.Columns)) // later batches ask again
	}
	if run.Batch != nil {
		if !run.AskedBatch && (f.exists || !run.AskedForm) {
			f.batchColumns = input.Columns
		}
		input.EventTimeStart, input.EventTimeEnd = run.Batch.Start, run.Batch.End
	}
	f.lowerInto(form, input, request)
}

// effectsOf returns what a query ran for its effect while it was rendered. That comes first, as in dbt.
func (f *formCompiler) effectsOf(run assembly) (effects []action) {
	for _, q := range append(slices.Clip(run.ephemerals), run.Query) {
		f.assumed.Add(q.Reads)
		effects = append(effects, f.withGuards(q.Outcome, false)...)
	}
	return effects
}

func (f *formCompiler) seedForm() Form {
	var form Form
	if file := f.Warehouse.Seed(f.node.Node); f.node.report(file.Diagnostics...) {
		request := dbt.Request{Exists: f.exists, ForScript: true}
		input := f.input(request, nil)
		input.Seed = file.Table
		f.lowerInto(&form, input, request)
	}
	return form
}

func (f *formCompiler) runHookScript(form *Form, run assembly) {
	f.assumed.Add(run.Reads)
	statements := f.withGuards(run.Outcome, false)
	if !run.IsEmpty() {
		statements = append(statements, action{Statement: dbt.Statement{SQL: run.Text}})
	}
	if len(statements)+len(f.assumed.Facts) > 0 {
		f.generate(form, f.verbatim(statements), nil)
	}
}

// materialization returns the project's own materialization of the node, or nil.
func (f *formCompiler) materialization() *template.Macro {
	n := f.node
	if n.Kind == project.Test {
		return f.engine.Macros().Materialization("test", true)
	}
	if n.Kind != project.Model && n.Kind != project.Snapshot {
		return nil
	}
	name := n.Config.Materialized()
	return f.engine.Macros().Materialization(name, f.Dialect.Builds(name))
}

// took notes what a hook or a macro did beside its result, and says whether it succeeded.
func (f *formCompiler) took(outcome dbt.Outcome, err error) (dbt.Outcome, bool) {
	f.node.report(outcome.Warnings...)
	f.logged = append(f.logged, outcome.Log...)
	f.askedForm, f.askedBatch = f.askedForm || outcome.AskedForm, f.askedBatch || outcome.AskedBatch
	f.assumed.Add(outcome.Reads)
	return outcome, f.node.succeeded(err)
}

// input returns what lowering needs beside the node's query or rows.
func (f *formCompiler) input(request dbt.Request, effects []action) lower.Input {
	n := f.node.Node
	input := lower.Input{Dialect: f.Dialect, Node: n, Form: lower.Initial, StoreFailures: f.options.StoreFailures}
	input.FailsOnWarning = n.Kind == project.Test && f.options.failsWarningTests(f.Project)
	for _, effect := range effects {
		input.PreHooks = append(input.PreHooks, ir.Hook{SQL: effect.SQL, Guard: effect.guard})
	}
	f.replaceBefore(&input, request)
	input.Render = func(template string, at source.Span) string {
		outcome, _ := f.took(f.renderer.Hook(n, config.Hook{SQL: template, Span: at}, request))
		return outcome.Text.Value
	}
	if n.IsTest() {
		return input
	}
	if f.exists {
		input.Form = lower.Existing
	} else if f.refreshes {
		input.Form = lower.FullRefresh
	}
	input.Catalog = f.Warehouse.Catalog
	if request.Batch.Runs(config.PreHook) {
		input.PreHooks = append(input.PreHooks, f.hooks(config.PreHook, request)...)
		f.built = true
		input.PostHooks = f.hooks(config.PostHook, f.atLastBatch(request))
	}
	input.Readers = f.viewsReading(n)
	if n.HasTwoForms() {
		input.ReadsSources, input.Upstream = func() bool { return f.Warehouse.ReadsSources(n) }, f.Warehouse.UpstreamQueries(n)
	}
	input.NullKeysMatch = f.Project.Flag("enable_truthy_nulls_equals_macro", false)
	request.Warehouse = f.Warehouse.Around(n, f.exists, false)
	input.Resolve = func(reference project.Reference) (dialects.Relation, error) {
		target, err := f.Graph.Resolve(n, reference)
		if err != nil {
			return dialects.Relation{}, err
		}
		return target.Relation, nil
	}
	input.Strategy = func(call lower.StrategyCall) *lower.OwnLoad { return f.strategy(call, request) }
	input.SnapshotStrategy = func(name string) (value.Value, error) {
		result, outcome, err := f.renderer.SnapshotStrategy(n, name, ir.SnapshotTarget, ir.SnapshotSource, request)
		f.took(outcome, nil)
		return result, err
	}
	return input
}

// hooks renders the node's pre-hooks or post-hooks, each after the statements that it ran itself.
func (f *formCompiler) hooks(key string, request dbt.Request) []ir.Hook {
	// No plan can have such a node, and its hooks may walk the whole graph, as elementary's do.
	if f.exists && len(f.node.Config.Hooks(key)) > 0 && f.node.diagnostics.WaitsFor(source.NeedRun) {
		f.node.Failed = true
		return nil
	}
	if f.replaces(macros.Hooks) {
		return f.hooksByMacro(key, request)
	}
	var rendered []ir.Hook
	for i, hook := range f.node.Config.Hooks(key) {
		if f.link != nil && jinja.HasSyntax(hook.SQL) {
			rendered = append(rendered, f.lateHook(hook, request))
			continue
		}
		if request.Warehouse = f.Warehouse.Around(f.node.Node, f.exists, false); key == config.PostHook {
			request.Warehouse = f.Warehouse.AtPostHook(f.node.Node, f.exists, i)
		}
		outcome, _ := f.took(f.renderer.Hook(f.node.Node, hook, request))
		for _, a := range f.withGuards(outcome, hook.Transaction && f.Dialect.Features.TransactionalDDL) {
			rendered = append(rendered, ir.Hook{SQL: a.SQL, Guard: a.guard, Transaction: hook.Transaction})
		}
		f.didRun(outcome.Text)
		rendered = append(rendered, ir.Hook{SQL: outcome.Text, Transaction: hook.Transaction})
	}
	return rendered
}

// viewsReading returns the selected views that read n, directly or through ephemeral models.
// If the dialect has to drop them, it returns those that are bound to n, each after its own.
func (f *formCompiler) viewsReading(n *graph.Node) []ir.Reader {
	var views []ir.Reader
	boundUnless := f.Dialect.Statements.BoundUnless
	seen := map[*graph.Node]bool{}
	var visit func(parent *graph.Node)
	visit = func(parent *graph.Node) {
		for _, child := range parent.Children {
			if child.Kind != project.Model || seen[child] {
				continue
			}
			seen[child] = true
			materialized := child.Config.Materialized()
			if materialized == "ephemeral" {
				visit(child)
			}
			if materialized != "view" && materialized != "materialized_view" || !f.isSelected(child) {
				continue
			}
			if boundUnless != "" {
				// The child's own script reports a value that is no boolean.
				if bound, _ := child.Config.Bool(boundUnless, true); !bound && materialized == "view" {
					continue
				}
				visit(child)
			}
			views = append(views, ir.Reader{Relation: child.Relation, Kind: strings.ReplaceAll(materialized, "_", " ")})
		}
	}
	visit(n)
	return views
}

// verbatim returns recorded statements as a step, inside the transactions that they asked for.
func (f *formCompiler) verbatim(statements []action) ir.Step {
	step, open := &ir.Verbatim{}, false
	for i, statement := range statements {
		inside := statement.InTransaction && f.Dialect.Features.TransactionalDDL
		if inside && !open {
			step.SQL = append(step.SQL, source.Text{Value: f.Dialect.Statements.Begin})
		}
		if statement.guard != nil {
			step.Guard(len(step.SQL), statement.guard)
		}
		step.SQL, open = append(step.SQL, statement.SQL), inside
		if open && (statement.Commits || i == len(statements)-1 || !statements[i+1].InTransaction) {
			step.SQL, open = append(step.SQL, source.Text{Value: f.Dialect.Statements.Commit}), false
		}
	}
	return step
}

// lowered is [lower.Node]. A catalog that `drydock sync` saved may show another target's table, or an old one,
// so a script relies on that only if it cannot look at the table when it runs.
func lowered(input lower.Input) (ir.Step, source.Diagnostics) {
	if input.Catalog.Origin() != nil {
		without := input
		without.Catalog = nil
		if step, faults := lower.Node(without); len(faults.Waits()) == 0 {
			return step, faults
		}
	}
	return lower.Node(input)
}

func (f *formCompiler) lowerInto(form *Form, input lower.Input, request dbt.Request) {
	step, faults := lowered(input)
	if f.node.report(faults...) {
		f.replaceIn(step, input.Seed, request)
		if b, isBuild := step.(*ir.Build); isBuild && f.batches != nil {
			b.Later = f.laterBatches(f.batches)
		}
		f.generate(form, step, &input.Query)
		f.refuseUnused()
	} else {
		f.validateQuery(input.Query)
	}
}

// generate gives form the script of step, if that is valid. The query that it holds may be nil.
func (f *formCompiler) generate(form *Form, step ir.Step, query *source.Text) {
	guarded := f.guarded(step)
	// Without two forms by nature, it takes the scripts to tell whether a node has them.
	if f.options.FaultsOnly && !f.validates() && f.node.Kind != project.UnitTest && (f.node.HasTwoForms() || !f.askedForm && !f.exists) {
		form.Script = &codegen.Script{}
		return
	}
	script, err := codegen.Generate(f.Dialect, guarded)
	if f.node.succeeded(err) && f.validateScript(script, query) {
		form.Script, form.writes, form.controls = script, codegen.Schemas(step), ir.ControlTables(step)
		form.Reads = f.assumed
	}
}
