package compiler

import (
	"cmp"
	"context"
	"io"
	"slices"
	"sync"
	"time"

	"drydock/codegen"
	"drydock/codegen/ir"
	"drydock/compiler/emit/plan"
	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/graph/selection"
	"drydock/compiler/load/project"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/live"
	"drydock/dialects"
	"drydock/internal/output"
	"drydock/parser/source"
)

// A Live is a project whose nodes are each compiled just before they run, with the real warehouse behind their templates.
// It ignores any saved catalog and answers. Package run does the scheduling:
//
//	l := compiler.OpenLive(ctx, options)   // see l.Err()
//	l.Connect(link)
//	l.SetUp(link, false)
//	outcome := l.Run(link, node)           // for each of l.Steps(), from any goroutine with its own link
type Live struct {
	// Result has the project, the graph and the selection, and no compiled nodes.
	*Result
	// Invocation is shared by all the run's templates.
	Invocation dbt.Invocation

	ctx      context.Context
	pipeline *pipeline

	settingUp sync.Mutex
	schemas   map[string]bool // those that have been set up, and the control tables
}

// OpenLive reads a project and selects from it. Ending ctx stops its templates.
func OpenLive(ctx context.Context, options Options) *Live {
	options = options.WithFacts(Facts{})
	options.Answers, options.NoValidate = "", true
	l := &Live{ctx: ctx, schemas: map[string]bool{}}
	l.open(options)
	if l.Invocation.Now = time.Now; l.run.InvocationID == fixedInvocationID {
		l.Invocation.Now = func() time.Time { return l.run.StartedAt }
	}
	return l
}

func (l *Live) open(options Options) {
	l.pipeline = (&Workspace{options: options, scope: allCompiled}).Snapshot(l.ctx).link().opened()
	l.Result = l.pipeline.result()
}

// Connect looks at the warehouse for what has to be known before any node is rendered.
func (l *Live) Connect(link *live.Link) error {
	if err := link.Reaches(l.Project.Target.Database); err != nil {
		return err
	}
	options := l.options
	if !options.Defer || options.FavorState {
		return nil
	}
	var own []dialects.Relation
	for _, n := range l.Graph.Nodes {
		if n.Deferred != nil {
			own = append(own, n.OwnRelation())
		}
	}
	seen, err := link.Catalog(own)
	if err != nil {
		return err
	}
	l.open(options.WithFacts(Facts{Catalog: seen}))
	return l.Err()
}

// Renderer returns one whose templates reach the warehouse through link.
func (l *Live) Renderer(link *live.Link) *dbt.Renderer {
	return l.pipeline.renderer.Connected(link, &l.Invocation)
}

// connected returns the pipeline for one node.
func (l *Live) connected(link *live.Link) *pipeline {
	p := l.pipeline.fork()
	p.renderer = l.Renderer(link)
	p.Warehouse, p.link = p.Warehouse.Connected(p.renderer, link), link
	return p
}

// InvocationID returns the run's invocation_id.
func (l *Live) InvocationID() string { return l.run.InvocationID }

// Steps returns the run's order, as in a plan. They have no scripts.
func (l *Live) Steps() []plan.Step {
	steps := make([]*plan.Step, len(l.Graph.Nodes))
	for _, of := range l.Selected {
		if n := (Node{Node: of}); n.isRun() && (n.IsExecutable() || n.Kind == project.UnitTest || n.Kind == project.Operation) {
			steps[n.Index] = &plan.Step{ID: n.ID}
		}
	}
	return plan.Arrange(l.Graph, plan.Step{ID: plan.SetupID, Kind: plan.Setup}, steps)
}

// Idle returns the selected nodes that dbt reports on although they have nothing to run, such as exposures.
func (l *Live) Idle() []*graph.Node {
	isRun := func(n *graph.Node) bool { return n.Kind != project.Exposure && n.Kind != project.SavedQuery }
	if !slices.ContainsFunc(l.Graph.Nodes, func(n *graph.Node) bool { return !isRun(n) }) {
		return nil
	}
	wanted := l.options.Selection()
	wanted.Listing = true
	listed, _ := selection.Select(l.Graph, wanted) // its faults were reported
	return slices.DeleteFunc(listed, isRun)
}

// SetUp notes what the schemas of the selected nodes hold, and makes them unless an earlier process has.
func (l *Live) SetUp(link *live.Link, made bool) error {
	p := l.connected(link)
	var setup ir.Setup
	for _, n := range p.Selected {
		stores, _ := n.Config.Bool("store_failures", p.options.StoreFailures) // the test reports a wrong value
		if n.BuildsRelation() && !n.IsTest() || n.Kind == project.Test && stores {
			p.Nodes = append(p.Nodes, &Node{Node: n, Form: Form{writes: []dialects.Relation{n.Relation}}})
			setup.Relations = append(setup.Relations, n.Relation)
		}
		if n.HasTwoForms() || n.Kind == project.Seed {
			setup.Loaded = append(setup.Loaded, n.Relation)
		}
	}
	seen, err := link.Catalog(setup.Relations)
	if err != nil {
		return err
	}
	l.pipeline.Warehouse.Catalog, p.Warehouse.Catalog = seen, seen
	if made {
		for _, schema := range setup.Relations {
			schema.Identifier = ""
			l.schemas[p.Dialect.RelationKey(schema)] = true
		}
		return nil
	}
	if setup.Macros = p.ownSchemas(); p.Diagnostics.HasErrors() {
		return p.result().Err()
	}
	return cmp.Or(l.setUp(p, setup), link.Release())
}

// setUp makes those of the schemas and control tables that this run has not made yet.
func (l *Live) setUp(p *pipeline, setup ir.Setup) error {
	l.settingUp.Lock()
	defer l.settingUp.Unlock()
	made := map[string]bool{}
	isMade := func(name dialects.Relation) bool {
		key := p.Dialect.RelationKey(name)
		made[key] = true
		return l.schemas[key]
	}
	setup.Relations = slices.DeleteFunc(slices.Clone(setup.Relations), func(name dialects.Relation) bool {
		name.Identifier = ""
		return isMade(name)
	})
	setup.Controls = slices.DeleteFunc(slices.Clone(setup.Controls), func(control ir.ControlTable) bool { return isMade(control.Relation) })
	if len(setup.Relations)+len(setup.Controls) == 0 {
		return nil
	}
	setup.Listed = p.listedSchema
	setup.Location, setup.LocationUnknown = p.Project.Target.Location()
	script, err := codegen.Generate(p.Dialect, &setup)
	if err != nil {
		return err
	}
	for statement := range script.Batches() {
		if _, err := p.link.Send(source.Text{Value: statement.In(script.Text)}, false); err != nil {
			return err
		}
	}
	for key := range made {
		l.schemas[key] = true
	}
	return nil
}

// Write puts manifest.json in the target folder, with the queries of the given outcomes, and then one more file.
// It leaves the scripts and the plan of an earlier compile alone: a run's own scripts hold for that run only.
func (l *Live) Write(outcomes []*live.Outcome, name string, write func(io.Writer) error) error {
	if l.options.NoWriteJSON {
		return nil
	}
	queries := map[*graph.Node]string{}
	for _, o := range outcomes {
		if o.Query != nil && o.Node.Kind != project.UnitTest {
			queries[o.Node] = *o.Query
		}
	}
	return l.InTarget(func(folder *output.Folder) error {
		run := l.manifestRun(func(n *graph.Node) (string, bool) {
			query, ok := queries[n]
			return query, ok
		})
		err := folder.Replace(manifest.FileName, func(w io.Writer) error { return manifest.Write(w, l.Graph, run) })
		return cmp.Or(err, folder.Replace(name, write))
	})
}
