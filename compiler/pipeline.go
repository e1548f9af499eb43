package compiler

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"

	"drydock/codegen"
	"drydock/codegen/analysis/types"
	"drydock/compiler/emit/plan"
	"drydock/compiler/graph"
	"drydock/compiler/graph/selection"
	"drydock/compiler/load/catalog"
	"drydock/compiler/load/profile"
	"drydock/compiler/load/project"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/live"
	"drydock/compiler/render/macros"
	"drydock/compiler/render/warehouse"
	"drydock/dialects"
	"drydock/internal/files"
	"drydock/internal/heap"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// A pipeline is the state of one compile. Each stage fills in its fields, and [pipeline.result] publishes them.
type pipeline struct {
	options Options
	scope   scope
	run     dbt.Run
	memory  *memory          // may be nil
	history *project.History // may be nil
	stop    <-chan struct{}

	settingsRead *settingsReads

	Diagnostics source.Diagnostics
	Log         []string

	Project  *project.Project
	Dialect  *dialects.Dialect
	engine   *dbt.Engine // nil if the project does not load
	catalog  func() (*catalog.Catalog, source.Diagnostics)
	Graph    *graph.Graph
	Selected []*graph.Node

	renderer  *dbt.Renderer
	Warehouse *warehouse.Offline
	link      *live.Link // nil unless it compiles one node of a [Live]

	Nodes   []*Node
	byIndex []*Node
	Plan    *plan.Plan
	Setup   string
	// setupExpires is true if a macro that makes a schema read the clock.
	setupExpires bool
	draft        func() *plan.Plan
}

// result returns what the stages have made so far.
func (p *pipeline) result() *Result {
	r := &Result{
		Diagnostics: p.readable(p.Diagnostics), Log: slices.Clone(p.Log),
		Project: p.Project, Dialect: p.Dialect, Graph: p.Graph, Selected: p.Selected,
		Nodes: p.Nodes, Plan: p.Plan, Setup: p.Setup, Warehouse: p.Warehouse,
		options: p.options, scope: p.scope, run: p.run, byIndex: p.byIndex, draft: p.draft,
	}
	r.readClock = p.engine != nil && (p.engine.ReadClock() || p.settingsRead.Expires())
	if p.hasSecrets() {
		for i, line := range r.Log {
			r.Log[i] = p.Project.Env.Scrub(line)
		}
	}
	return r
}

// hasSecrets reports whether messages need scrubbing. A template cannot read a secret
// variable, but another one, such as a whole address, may hold the same text.
func (p *pipeline) hasSecrets() bool { return p.Project != nil && len(p.Project.Env.Secrets()) > 0 }

// readable returns found as it is printed: in order, and without secrets.
func (p *pipeline) readable(found source.Diagnostics) source.Diagnostics {
	if found = found.Sorted(); p.hasSecrets() {
		for i, d := range found {
			clean := *d // other snapshots may share it
			clean.Message, clean.Hint = p.Project.Env.Scrub(d.Message), p.Project.Env.Scrub(d.Hint)
			clean.Wait.Question = p.Project.Env.Scrub(d.Wait.Question)
			found[i] = &clean
		}
	}
	return found
}

// report adds diagnostics, and says whether they are free of errors.
func (p *pipeline) report(found ...*source.Diagnostic) bool {
	p.Diagnostics = append(p.Diagnostics, found...)
	return !source.Diagnostics(found).HasErrors()
}

// succeeded reports err, if there is one, and says whether there was none.
func (p *pipeline) succeeded(err error, code source.Code) bool {
	return err == nil || p.report(source.AsDiagnostic(err, source.Span{}, code))
}

// load reads the project, and readies the engine that renders it.
func (p *pipeline) load(now *clock, system files.System) {
	o := &p.options
	if p.run = now.run; !p.succeeded(now.err, CodeUsage) {
		return
	}
	p.settingsRead = &settingsReads{}
	wanted := project.Options{
		Dir: cmp.Or(o.ProjectDir, "."), Vars: o.Vars, Env: o.environment(), Files: system, Stop: p.stop, History: p.history,
		Profile: profile.Options{Dir: o.ProfilesDir, Name: o.Profile, Target: o.Target, Dialect: o.Dialect, Database: o.Database, Schema: o.Schema},
		Globals: p.settingsRead.globals(p.run), OnDialect: func(d *dialects.Dialect) { go p.scope.prepare(d) },
	}
	var parsed *dbt.ParseMemo
	if p.memory != nil {
		wanted.Cache, parsed = &p.memory.files, &p.memory.parsed
	}
	loaded, faults := project.Load(wanted)
	if p.report(faults...); loaded == nil {
		return
	}
	p.Project, p.Dialect = loaded, loaded.Target.Dialect
	if o.Inline != "" {
		loaded.Resources = append(loaded.Resources, inlineResource(loaded.Root, o.Inline))
	}
	if o.Operation != "" && !p.addOperation() {
		return
	}
	p.catalog = sync.OnceValues(p.readCatalog)
	var err error
	p.engine, err = dbt.New(loaded, p.run, parsed, p.stop)
	p.succeeded(err, CodeUsage)
}

// prepare does early what later stages would do on first use, since looking for files leaves a core idle.
func (s scope) prepare(d *dialects.Dialect) {
	heap.GrowStack()
	macros.Prepare(d)
	if s == allCompiled {
		types.For(d).Functions() // which reads the signatures
		codegen.Prepare(d)
	}
}

func (p *pipeline) selectNodes(listing bool) bool {
	if n := cmp.Or(p.Graph.Node(inlineID), p.Graph.Node(operationID)); n != nil {
		p.Selected = []*graph.Node{n}
		return true
	}
	wanted := p.options.Selection()
	wanted.Listing = listing
	selected, faults := selection.Select(p.Graph, wanted)
	p.Selected = selected
	if !listing && len(selected) > 0 {
		p.addRunHooks()
	}
	return p.report(faults...)
}

// addRunHooks selects the on-run-start and on-run-end hooks, which belong to every run unless they are excluded.
func (p *pipeline) addRunHooks() {
	o := &p.options
	isHook := func(n *graph.Node) bool { return n.Kind == project.Operation }
	if len(o.Select) == 0 && o.Selector == "" && len(o.ResourceTypes) == 0 || !slices.ContainsFunc(p.Graph.Nodes, isHook) {
		return
	}
	hooks, _ := selection.Select(p.Graph, selection.Options{Select: []string{"*"}, Exclude: o.Exclude, StateDir: o.State, TargetPath: o.TargetPath}) // faults were reported
	chosen := make([]bool, len(p.Graph.Nodes))
	for _, n := range p.Selected {
		chosen[n.Index] = true
	}
	for _, n := range hooks {
		chosen[n.Index] = chosen[n.Index] || isHook(n)
	}
	p.Selected = nil
	for _, n := range p.Graph.Nodes {
		if chosen[n.Index] {
			p.Selected = append(p.Selected, n)
		}
	}
}

// openWarehouse reads the catalog and the answers. If either is at fault, the
// nodes that do not need it still compile.
func (p *pipeline) openWarehouse() {
	o := &p.options
	facts := warehouse.Facts{Catalog: p.openCatalog(), Answers: p.openAnswers(), Now: p.run.StartedAt, Unbatched: o.Command == "show"}
	facts.EventTimeStart, facts.EventTimeEnd = o.eventTimes(p.run.Sample)
	p.Warehouse = warehouse.New(p.renderer, p.Graph, facts)
	if p.memory != nil {
		p.Warehouse.Remember(&p.memory.tables, append(o.FactFiles(), facts.Answers.Files...))
	}
}

func (p *pipeline) compileNodes(nodes []*graph.Node) {
	p.Nodes = make([]*Node, len(nodes))
	var done atomic.Int64
	parallel.Each(len(nodes), func(i int) {
		p.Nodes[i] = p.node(nodes[i])
		if p.options.Progress != nil {
			p.options.Progress(int(done.Add(1)), len(nodes))
		}
	})
	p.byIndex = make([]*Node, len(p.Graph.Nodes))
	for _, n := range p.Nodes {
		p.byIndex[n.Index] = n
		p.report(n.diagnostics...)
		p.Log = append(p.Log, n.log...)
	}
}

func (p *pipeline) isSelected(n *graph.Node) bool {
	_, found := slices.BinarySearchFunc(p.Selected, n, graph.ByIndex)
	return found
}
