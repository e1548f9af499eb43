package compiler

import (
	"slices"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/graph/sketch"
	"drydock/compiler/load/project"
	"drydock/internal/files"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// LastCompile is what the command's cache knows of a compile whose options differed at most in what they select.
type LastCompile struct {
	// Sketches returns what [Result.Sketches] did then. It may be nil, or return nil.
	Sketches func() *sketch.Graph
	// Changed is [project.History.Changed].
	Changed func() ([]string, bool)
	// Keeps reports whether a graph is to be sketched for the next compile.
	Keeps func(*graph.Graph) bool
}

// Resume is [Compile]. If only queries have been edited since the last compile, it parses those and what the selected nodes read.
// In the lists of the result's graph, other nodes are then only sketches. It returns nil if it finds too late that those will not do.
func Resume(options Options, last LastCompile) *Result {
	p := &pipeline{options: options, scope: allCompiled, history: &project.History{Changed: last.Changed}}
	r := resumption{pipeline: p, keeps: last.Keeps}
	if last.Sketches != nil {
		p.history.Declared = func(loading *project.Project) map[string][]*project.Resource {
			if r.earlier = last.Sketches(); r.earlier != nil {
				r.nodes = r.earlier.Nodes(loading)
			}
			if r.nodes == nil {
				return nil
			}
			return r.earlier.Declared(r.nodes)
		}
	}
	if p.load(options.readClock(), files.OrDisk(options.Files)); p.engine == nil || !p.Project.IsPartial() {
		return r.finish(link(p))
	}
	return r.compile()
}

// A resumption is a pipeline with a partial project, and the sketches that it goes on from.
type resumption struct {
	*pipeline
	keeps   func(*graph.Graph) bool
	earlier *sketch.Graph
	nodes   []*graph.Node // one for each resource
	// misled is true if a sketch has turned out not to stand for its node, which only a fault of ours would cause.
	misled bool
}

func (r *resumption) compile() *Result {
	l := r.join()
	if l == nil {
		return nil
	}
	l.Graph.ParseOnDemand(r.parseLater)
	l.Graph.Deepen(l.choose().Selected)
	result := r.finish(l)
	if r.misled {
		return nil
	}
	result.resumedFrom = r.earlier
	return result
}

// finish compiles, and meanwhile sketches the graph, since a small selection leaves a core idle.
func (r *resumption) finish(l *linked) *Result {
	if l.Graph == nil || l.wrongEdges.HasErrors() || !r.options.maySketch() || !r.keeps(l.Graph) {
		return l.compileAll()
	}
	sketches := sync.OnceValue(func() *sketch.Graph { return sketch.Of(l.Graph, r.earlier) })
	go sketches()
	result := l.compileAll()
	if !r.settingsRead.Expires() && !r.run.Sample.Relative && !slices.ContainsFunc(result.Diagnostics, isChance) {
		result.sketches = sketches
	}
	return result
}

// join is [join], or nil. It parses only the nodes that their sketches do not stand for.
func (r *resumption) join() *linked {
	places, nodes, resources := r.earlier.Manifest.Places, r.nodes, r.Project.Resources
	if len(nodes) != len(resources) {
		return nil
	}
	stale := make([]*graph.Node, len(nodes))
	parallel.Runs(len(nodes), func(i int) {
		if n := nodes[i]; n.AlwaysParsed || r.Project.IsEdited(resources[i]) || len(places) > 0 && places[i].HasOtherRows(n.Resource) {
			stale[i] = n
		}
	})
	stale = slices.DeleteFunc(stale, func(n *graph.Node) bool { return n == nil })
	parsed, faults := r.parse(stale)
	if len(parsed) != len(stale) {
		return nil
	}
	for i, n := range parsed {
		n.Detail, nodes[stale[i].Position] = graph.Shallow, n
	}
	l := join(r.pipeline, nodes, faults)
	differs := func(old *graph.Node) bool {
		n := nodes[old.Position]
		return !sketch.LooksTheSame(n, old, r.Project.IsEdited(n.Resource))
	}
	isBroken := func(n *graph.Node) bool { return n.Broken && n.Detail == graph.Sketched }
	pointsAtSketch := l.wrongEdges.Paths()[""] // which has no position in a file
	if pointsAtSketch || slices.ContainsFunc(stale, differs) || slices.ContainsFunc(nodes, isBroken) {
		return nil
	}
	return l
}

// parse returns the nodes that some sketches stand for, or nil.
func (r *resumption) parse(sketches []*graph.Node) ([]*graph.Node, source.Diagnostics) {
	properties, resources := make([]string, len(sketches)), make([]*project.Resource, len(sketches))
	for i, n := range sketches {
		properties[i] = n.PropertiesFile()
	}
	if !r.Project.Complete(properties) {
		return nil, nil
	}
	for i, n := range sketches {
		resources[i] = r.Project.Resources[n.Position]
	}
	return r.engine.Parse(resources)
}

// parseLater is [resumption.parse] for sketches that have been linked, whose nodes had nothing to report.
func (r *resumption) parseLater(sketches []*graph.Node) []*graph.Node {
	parsed, faults := r.parse(sketches)
	if len(parsed) == len(sketches) && len(faults) == 0 {
		return parsed
	}
	r.misled, parsed = true, make([]*graph.Node, len(sketches))
	for i, n := range sketches {
		parsed[i] = new(*n)
	}
	return parsed
}

// Sketches returns what lets [Resume] go on from r, which it made, or nil. They hold while dbt's own
// environment variables stay the same, and those that [project.Project.VariablesRead] returns.
func (r *Result) Sketches() *sketch.Graph {
	if r.sketches == nil {
		return nil
	}
	return r.sketches()
}
