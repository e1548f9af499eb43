package compiler

import (
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/graph/sketch"
	"drydock/compiler/load/project"
	"drydock/internal/files"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// A History is what the command's cache knows of an earlier compile, whose options differed at most in what they select.
type History struct {
	// Sketches returns what [Result.Sketches] did then. It may be nil, or return nil.
	Sketches func() *sketch.Graph
	// Changed is [project.History.Changed].
	Changed func() ([]string, bool)

	earlier *sketch.Graph
	nodes   []*graph.Node // of earlier
}

// Resume is [Compile]. If only queries have been edited since an earlier compile, it parses those and what the selected nodes
// read, and other nodes in the result's graph are only sketches. It returns nil if it finds too late that they will not do.
func Resume(options Options, history History) *Result {
	p := &pipeline{options: options, scope: allCompiled, history: &history}
	if p.load(options.readClock(), files.OrDisk(options.Files)); p.engine == nil || !p.Project.IsPartial() {
		return link(p).compileAll()
	}
	return p.resume()
}

// forLoading returns what loading needs of h, which may be nil.
func (h *History) forLoading() *project.History {
	if h == nil {
		return nil
	}
	loading := &project.History{Changed: h.Changed}
	if h.Sketches != nil {
		loading.Declared = func(p *project.Project) map[string][]*project.Resource {
			if h.earlier = h.Sketches(); h.earlier == nil {
				return nil
			}
			h.nodes = h.earlier.Nodes(p)
			return h.earlier.Declared(h.nodes)
		}
	}
	return loading
}

func (p *pipeline) resume() *Result {
	l := p.linkSketches()
	if l == nil {
		return nil
	}
	// Templates may look up nodes that they have no ref to. That shows only by compiling, which a large selection had better do once.
	const attempts, smallShare = 3, 8
	wanted := l.Selected
	for attempt := 0; ; attempt++ {
		if attempt == attempts || len(l.Selected)*smallShare > len(l.Graph.Nodes) {
			wanted = l.Graph.Nodes
		}
		if !graph.Deepen(wanted, p.parseFaultless) {
			return nil
		}
		result := l.compileAll()
		if wanted = l.Graph.Missed(); l.Graph.WasReadWhole() || wanted != nil && attempt == attempts {
			return nil
		} else if wanted == nil {
			return result
		}
	}
}

// linkSketches is [link] for a partial project, or nil. It parses only the nodes that their sketches do not stand for.
func (p *pipeline) linkSketches() *linked {
	places, nodes, resources := p.history.earlier.Manifest.Places, p.history.nodes, p.Project.Resources
	if len(nodes) != len(resources) {
		return nil
	}
	stale := make([]*graph.Node, len(nodes))
	parallel.Runs(len(nodes), func(i int) {
		if n := nodes[i]; n.Volatile || p.Project.IsEdited(resources[i]) || len(places) > 0 && !places[i].Describes(n.Resource) {
			stale[i] = n
		}
	})
	stale = slices.DeleteFunc(stale, func(n *graph.Node) bool { return n == nil })
	parsed, faults := p.parseSketches(stale)
	for i, n := range parsed {
		n.Detail, nodes[stale[i].Position] = graph.Shallow, n
	}
	if len(parsed) != len(stale) {
		return nil
	}
	l := linkNodes(p, nodes, faults)
	misfits := func(old *graph.Node) bool {
		n := nodes[old.Position]
		return !sketch.Fits(n, old, p.Project.IsEdited(n.Resource))
	}
	isBroken := func(n *graph.Node) bool { return n.Broken && n.Detail == graph.Sketched }
	// A sketch has no position in a file for a message to show.
	if l.Graph.WasReadWhole() || l.wrongEdges.Paths()[""] || slices.ContainsFunc(stale, misfits) || slices.ContainsFunc(nodes, isBroken) {
		return nil
	}
	return l
}

// parseSketches returns the nodes that some sketches stand for, or nil.
func (p *pipeline) parseSketches(sketches []*graph.Node) ([]*graph.Node, source.Diagnostics) {
	properties, resources := make([]string, len(sketches)), make([]*project.Resource, len(sketches))
	for i, n := range sketches {
		properties[i] = n.PropertiesFile()
	}
	if !p.Project.Complete(properties) {
		return nil, nil
	}
	for i, n := range sketches {
		resources[i] = p.Project.Resources[n.Position]
	}
	return p.engine.Parse(resources)
}

// parseFaultless is [pipeline.parseSketches] for those that had nothing to report when they were made.
func (p *pipeline) parseFaultless(sketches []*graph.Node) []*graph.Node {
	parsed, faults := p.parseSketches(sketches)
	if len(faults) > 0 {
		return nil
	}
	// The manifest finds the primary key of a parsed model in the arguments of its tests.
	for i, n := range p.history.nodes {
		if n.Test != nil && n.Detail == graph.Sketched {
			n.Test = p.Project.Resources[i].Test
		}
	}
	return parsed
}

// Sketches returns what lets [Resume] go on from r, which it made, or nil. They hold while dbt's own
// environment variables stay the same, and those that [project.Project.VariablesRead] returns.
func (r *Result) Sketches() *sketch.Graph {
	if r.Graph == nil || r.linked.wrongEdges.HasErrors() {
		return nil
	}
	if r.linked.settingsRead.Expires() || r.run.Sample.Relative || slices.ContainsFunc(r.Diagnostics, isChance) {
		return nil
	}
	return sketch.Of(r.Graph, r.linked.history.earlier)
}
