package compiler

import (
	"slices"

	"drydock/codegen"
	"drydock/codegen/analysis"
	"drydock/codegen/ir"
	"drydock/compiler/build/lower"
	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/warehouse"
	"drydock/dialects"
	"drydock/parser/source"
)

// A Node is what was made of one selected node of the graph.
type Node struct {
	*graph.Node
	// Form is the node's only form, or the one for a table that already exists.
	Form
	// Initial is the form for the first build, or nil if there is just one.
	Initial *Form
	// Failed is true if a fault of the project kept the node from getting its scripts.
	Failed bool
	// Waits holds what the node needs from the warehouse, if that is all that stops it. It has not
	// Failed then, but one form or both have no script.
	Waits source.Diagnostics

	exists      string // the query that chooses between the forms
	diagnostics source.Diagnostics
	log         []string
}

// A Form is one query of a node and the script that runs it.
type Form struct {
	// Query is the text of target/compiled, with ephemeral models inlined. It is nil if
	// the node has none, or none could be rendered.
	Query *source.Text
	// Script is nil for a node that is not run, such as an ephemeral model or an analysis.
	Script *codegen.Script
	// Reads is what the script was made from.
	Reads reads.Record

	writes   []dialects.Relation // whose schemas have to exist
	controls []ir.ControlTable
}

// Forms returns the forms of n, the initial one last.
func (n *Node) Forms() []*Form {
	if n.Initial == nil {
		return []*Form{&n.Form}
	}
	return []*Form{&n.Form, n.Initial}
}

// Diagnostics returns what compiling n revealed. [Result.Diagnostics] has them too, but only once if several nodes share one.
func (n *Node) Diagnostics() source.Diagnostics { return n.diagnostics }

// isExternal reports whether running n takes more than SQL that we can write.
func (n *Node) isExternal() bool { return n.Language == project.Python || n.Kind == project.Function }

// isRun reports whether n is of a kind that has a script.
func (n *Node) isRun() bool { return n.Kind != project.Analysis && !n.IsEphemeral() }

func (n *Node) report(found ...*source.Diagnostic) bool {
	n.diagnostics = append(n.diagnostics, source.Diagnostics(found).Stopping(n.ID)...)
	ok := !source.Diagnostics(found).HasErrors()
	n.Failed = n.Failed || !ok
	return ok
}

func (n *Node) succeeded(err error) bool {
	return err == nil || n.report(source.AsDiagnostic(err, n.Span, source.CodeInternal))
}

// compileNode makes the forms of a node.
//
// dbt asks the warehouse whether a table exists, and we give both answers: always for
// incremental models and snapshots, and for any other node whose SQL turns out to depend on it.
func (p *pipeline) compileNode(of *graph.Node) (n *Node) {
	n = &Node{Node: of}
	defer source.Contain(n.Span, func(d *source.Diagnostic) { n.report(d) })
	if n.Failed = n.Broken; n.Failed || n.isExternal() {
		return n
	}
	refreshes, err := p.Warehouse.FullRefresh(of)
	if !n.succeeded(err) {
		p.settle(n)
		return n
	}
	first := &formCompiler{pipeline: p, node: n, refreshes: refreshes}
	if faults := p.Warehouse.FirstBuildFaults(of); faults != nil {
		first.assumeBuilt(faults)
	}
	n.Form = first.make()

	refreshed := n.HasTwoForms() && refreshes && first.materialization() == nil
	if n.BuildsRelation() && !n.IsTest() && !refreshed && !first.exists && (n.HasTwoForms() || first.askedForm) {
		initial, later := n.Form, (&formCompiler{pipeline: p, node: n, exists: true, empty: first.empty}).make()
		if n.HasTwoForms() || later.Script == nil || initial.Script == nil || later.Script.Text != initial.Script.Text {
			n.Form, n.Initial = later, &initial
			n.exists, err = p.existsQuery(n)
			n.succeeded(err)
		}
	}
	p.settle(n)
	n.log = withoutRepeats(n.log, len(first.logged))
	p.engine.Release(of)
	return n
}

// withoutRepeats drops the lines after the first form's that only repeat those.
func withoutRepeats(log []string, first int) []string {
	if slices.Equal(log[:first], log[first:]) {
		return log[:first]
	}
	return log
}

// A formCompiler makes one form of one node.
type formCompiler struct {
	*pipeline
	node *Node
	// exists says which form it is. refreshes is true if the node is being rebuilt from nothing.
	exists, refreshes bool

	batches *warehouse.Batches // of a microbatch model
	header  string             // the sql_header of its first batch
	// batchColumns serves all later batches, unless they differ in more than the times in their filters.
	batchColumns func() *analysis.Result
	replacing

	askedForm  bool // something that was rendered may differ in the other form
	askedBatch bool // a hook or a macro has asked for the batch of a microbatch model
	empty      bool // its query, or the first form's, renders to nothing
	logged     []string
	guarding
	running
}

// make returns the form, with a script unless something stopped this very form.
func (f *formCompiler) make() Form {
	n, stopped := f.node, f.node.Failed
	n.Failed = false
	form := f.makeForm()
	if n.Failed {
		form.Script = nil
	}
	n.Failed, n.log = n.Failed || stopped, append(n.log, f.logged...)
	return form
}

func (f *formCompiler) makeForm() Form {
	switch f.node.Kind {
	case project.Seed:
		return f.seedForm()
	case project.UnitTest:
		return f.unitTestForm()
	}
	var form Form
	shown, shownText := f.query(false)
	if form.Query = shownText; shownText == nil {
		return form
	}
	run, runText := shown, shownText
	if shown.askedCommand && f.node.isRun() {
		if run, runText = f.query(true); runText == nil {
			return form
		}
	}
	f.logged = slices.Concat(run.Log, f.logged)
	switch {
	case f.node.Kind == project.Operation:
		f.runHookScript(&form, run)
	case f.node.ID == inlineID:
		f.inlineQuery(&form, run)
	case run.IsEmpty() && f.materialization() == nil:
		f.reportEmpty()
	case !f.node.isRun():
		f.validateQuery(run.Text)
	default:
		f.buildScript(&form, run, *runText)
	}
	return form
}

// An assembly is a node's query with the ephemeral models that it reads.
type assembly struct {
	*warehouse.Query
	ephemerals   []*warehouse.Query
	askedCommand bool
}

// query returns the node's query, and its text with ephemeral models inlined, which is nil after an error.
func (f *formCompiler) query(forScript bool) (assembly, *source.Text) {
	return f.assemble(f.Warehouse.Query(f.node.Node, warehouse.Form{Exists: f.exists, ForScript: forScript}), forScript)
}

func (f *formCompiler) assemble(own *warehouse.Query, forScript bool) (assembly, *source.Text) {
	whole := assembly{Query: own, ephemerals: f.Warehouse.Ephemerals(own, forScript), askedCommand: own.AskedCommand}
	f.askedForm = f.askedForm || own.AskedForm
	f.node.report(own.Warnings...)
	failed := !f.node.report(own.Errors...)
	for _, read := range whole.ephemerals {
		// It may not be selected, and then nobody else would report its fault.
		f.node.report(read.Errors...)
		failed = failed || read.Failed
		whole.askedCommand = whole.askedCommand || read.AskedCommand
	}
	if failed {
		f.node.Failed = true
		return whole, nil
	}
	text, err := f.Warehouse.Inline(own, whole.ephemerals)
	if !f.node.succeeded(err) {
		return whole, nil
	}
	return whole, &text
}

// reportEmpty reports a query of nothing but comments. That is harmless unless something reads from it.
func (f *formCompiler) reportEmpty() {
	n := f.node
	problem := source.Warningf(n.Span, lower.CodeEmptyQuery, "%s renders to no SQL, so it gets no script", n.Name).
		WithHint("write a query, or turn it off with config(enabled=false)")
	if f.exists && !f.empty || len(n.Children) > 0 {
		problem.Severity = source.Error
	}
	f.empty = true
	n.report(problem)
}

// assumeBuilt makes f the form for an existing table, with a guard in place of a first build that does not compile.
func (f *formCompiler) assumeBuilt(faults source.Diagnostics) {
	n := f.node
	for _, fault := range faults {
		warning := *fault
		warning.Severity = source.Warning
		n.report(warning.WithNote(n.Config.Span("full_refresh"), "%s cannot be built from nothing, so its script fails unless the table exists", n.Name))
	}
	f.exists = true
	f.assumed.Facts = []*reads.Fact{{
		Kind: reads.RelationExists, Relation: n.Relation, Exists: true, At: n.Span,
		Remedy: "Correct the first build of the model, of which compile warns",
	}}
}
