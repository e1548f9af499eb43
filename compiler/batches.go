package compiler

import (
	"slices"

	"drydock/codegen"
	"drydock/codegen/ir"
	"drydock/compiler/build/lower"
	"drydock/compiler/jinja/template"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/macros"
	"drydock/compiler/render/warehouse"
	"drydock/dialects"
	"drydock/parser/sql"
)

const (
	// maxPlannedBatches bounds the batches of a script if each has to be planned by itself.
	maxPlannedBatches = 5_000
	// maxCopiedBytes bounds the queries of a script that has a copy of one for each batch.
	maxCopiedBytes = 64 << 20
)

// laterBatches returns the loads that follow the first batch of a microbatch model.
func (f *formCompiler) laterBatches(batches *warehouse.Batches) (later []ir.Batch) {
	n, last := f.node.Node, batches.Count-1
	first, open, repeat := f.repeated(batches)
	if repeat == nil && !f.canPlanEach(batches) {
		return nil
	}
	for i := 1; i <= last && !f.node.Failed; i++ {
		if i == first && repeat != nil {
			later, i = append(later, ir.Batch{Build: f.lowerBatch(open), Repeat: repeat}), last-1
		} else {
			later = append(later, ir.Batch{Build: f.lowerBatch(f.Warehouse.Batch(n, batches, i))})
		}
	}
	if f.node.Failed {
		return nil
	}
	return later
}

// repeated returns the query that stands for the batches from first until the last but one. The repeat is nil if there is none.
func (f *formCompiler) repeated(batches *warehouse.Batches) (first int, open *warehouse.Query, repeat *ir.Repeat) {
	byMacro, last := f.loadsByMacro(), batches.Count-2
	if byMacro && f.link != nil { // their statements run at once
		return 0, nil, nil
	}
	if first = 2; byMacro {
		first = codegen.ShownBatches // so that it folds as it would with each batch planned
	}
	if open, repeat = f.Warehouse.Repeated(f.node.Node, batches, first, last); repeat == nil {
		return 0, nil, nil
	}
	repeat.Loops = f.Dialect.Statements.LoopsOverBatches && !byMacro
	most := maxCopiedBytes / max(len(open.Text.Value), 1)
	switch {
	case byMacro && (repeat.Count > most || !f.macrosRepeat(open, repeat, batches, first, last)):
		return 0, nil, nil
	case !repeat.Loops && repeat.Count > most:
		f.node.succeeded(warehouse.TooManyBatches(f.node.Node, most, ", each with a copy of its query"))
	}
	return first, open, repeat
}

// macrosRepeat reports whether the project's macros write the same for each batch, but for its times. They do
// if none asks for the batch or looks into its query, and the two at the ends differ only as their queries do.
func (f *formCompiler) macrosRepeat(open *warehouse.Query, repeat *ir.Repeat, batches *warehouse.Batches, first, last int) bool {
	var scripts [2]string
	for i, end := range [...]int{first, last} { // before the open one, which must put no question to the user
		if scripts[i] = f.tryBatch(f.Warehouse.Batch(f.node.Node, batches, end)); scripts[i] == "" {
			return false
		}
	}
	pattern := f.tryBatch(open)
	return scripts == [...]string{repeat.Fill(pattern, batches.At(first).Start), repeat.Fill(pattern, batches.At(last).Start)}
}

// tryBatch returns a script for one batch and leaves f as it is. That is "" if a macro learns of the batch, asks for rows, or has anything to say.
func (f *formCompiler) tryBatch(q *warehouse.Query) string {
	trial := &formCompiler{
		pipeline: f.pipeline, node: &Node{Node: f.node.Node}, exists: f.exists, refreshes: f.refreshes,
		batches: f.batches, header: f.header, batchColumns: f.batchColumns, guarding: guarding{ran: slices.Clip(f.ran), built: f.built},
	}
	b := trial.lowerBatch(q)
	if b == nil {
		return ""
	}
	script, err := codegen.Generate(f.Dialect, b)
	askedRows := slices.ContainsFunc(trial.assumed.Facts, func(fact *reads.Fact) bool { return fact.Kind == reads.QueryGives })
	if err != nil || trial.askedBatch || askedRows || trial.logged != nil || trial.node.diagnostics != nil {
		return ""
	}
	return script.Text
}

func (f *formCompiler) canPlanEach(batches *warehouse.Batches) bool {
	return batches.Count <= maxPlannedBatches ||
		f.node.succeeded(warehouse.TooManyBatches(f.node.Node, maxPlannedBatches, ", and they may differ in more than their times"))
}

// loadsByMacro reports whether the project's own macros may write a part of each batch.
func (f *formCompiler) loadsByMacro() bool {
	return f.replaces(macros.Load) || f.replaces(macros.Stage) || f.replaces(macros.StageName) || f.ownStrategy("microbatch")
}

func (f *formCompiler) ownStrategy(name string) bool {
	m := f.engine.Macros().Visible(f.node.Package).Get(dialects.StrategyMacro(name))
	return m != nil && m.Package != macros.Builtin
}

// batchRequest returns the query of a later batch, ready for its script. It reports false after an error.
func (f *formCompiler) batchRequest(q *warehouse.Query) (assembly, dbt.Request, bool) {
	run, text := f.assemble(q, true)
	if text == nil {
		return run, dbt.Request{}, false
	}
	query := sql.Unterminated(*text, f.Dialect.Syntax)
	return run, dbt.Request{Exists: true, ForScript: true, Batch: q.Batch, Query: query, Header: q.Header}, true
}

// lowerBatch returns nil after an error.
func (f *formCompiler) lowerBatch(q *warehouse.Query) *ir.Build {
	run, request, ok := f.batchRequest(q)
	if !ok {
		return nil
	}
	input := f.input(request, f.effectsOf(run))
	if f.batchColumns == nil || q.AskedBatch {
		f.batchColumns = f.Warehouse.AsCreated(q).Columns
	}
	input.Query, input.Columns = request.Query, f.batchColumns
	input.Form, input.JustBuilt = lower.Existing, !f.exists
	input.EventTimeStart, input.EventTimeEnd = q.Batch.Start, q.Batch.End
	// The batches share a session, in which a header may not bear repeating.
	if f.Dialect.Statements.Block != nil || q.Header.Value != f.header {
		input.Header = q.Header
	}
	step, faults := lowered(input)
	if faults.HasErrors() { // the first batch has given the warnings
		f.node.report(faults...)
		return nil
	}
	b := step.(*ir.Build)
	b.Load.Schema.Add, b.Load.Schema.Drop, b.Load.Schema.Retype = nil, nil, nil // the first batch has made them
	f.replaceStage(b, request)
	return b
}

// materializeBatches returns the statements of the project's own materialization for each later batch.
func (f *formCompiler) materializeBatches(materialization *template.Macro) (statements []action) {
	batches := f.batches
	for i := 1; batches != nil && i < batches.Count && !f.node.Failed && f.canPlanEach(batches); i++ {
		run, request, ok := f.batchRequest(f.Warehouse.Batch(f.node.Node, batches, i))
		if !ok {
			break
		}
		request.Warehouse = f.Warehouse.Around(f.node.Node, true, true)
		outcome, _ := f.took(f.renderer.Materialize(f.node.Node, materialization, request))
		statements = append(append(statements, f.effectsOf(run)...), f.withGuards(outcome, false)...)
	}
	return statements
}

// atLastBatch returns the request for post-hooks, which dbt runs with the last batch.
func (f *formCompiler) atLastBatch(request dbt.Request) dbt.Request {
	if f.batches != nil {
		request.Batch = f.batches.At(f.batches.Count - 1)
	}
	return request
}
