package compiler

import (
	"slices"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/parser/source"
)

// A linked is a pipeline as far as the graph and the selection. It does not change: later stages work on copies.
type linked struct {
	*pipeline
	selects    bool // the selection is free of errors
	wrongEdges source.Diagnostics

	opened    func() *pipeline        // with a warehouse
	byFile    func() map[string][]int // positions in Graph.All
	mentioned func() map[string]bool  // the files that wrongEdges point into
}

// fork returns a copy of p for further stages.
func (p *pipeline) fork() *pipeline {
	next := *p
	next.Diagnostics = slices.Clip(p.Diagnostics)
	return &next
}

// link parses every resource of a loaded project, joins them in a graph, and selects from it.
func link(loaded *pipeline) *linked {
	if loaded.engine == nil {
		p := loaded.fork()
		return &linked{pipeline: p, opened: func() *pipeline { return p }}
	}
	nodes, faults := loaded.engine.Parse(loaded.Project.Resources)
	return join(loaded, nodes, faults).choose()
}

// join is the part of [link] that makes the graph.
func join(loaded *pipeline, nodes []*graph.Node, faults source.Diagnostics) *linked {
	l := &linked{pipeline: loaded.fork()}
	l.Graph, l.wrongEdges = graph.New(l.Project, nodes)
	l.report(append(faults, l.wrongEdges...)...)
	return l
}

// choose is the rest of [link].
func (l *linked) choose() *linked {
	p := l.pipeline
	p.memory.retain(p.Graph)
	if l.selects = p.selectNodes(p.scope == onlyParsed) && p.deferToState(); p.scope != onlyParsed {
		p.renderer = p.engine.Renderer(p.Graph, p.Selected)
	}
	l.opened = sync.OnceValue(func() *pipeline {
		next := p.fork()
		next.openWarehouse()
		return next
	})
	l.byFile = sync.OnceValue(l.indexFiles)
	l.mentioned = sync.OnceValue(l.wrongEdges.Paths)
	return l
}

func (l *linked) indexFiles() map[string][]int {
	byFile := map[string][]int{}
	for i, n := range l.Graph.All {
		for _, path := range n.Files() {
			byFile[path] = append(byFile[path], i)
		}
	}
	return byFile
}

// compileAll runs the remaining stages. It has a warehouse of its own, since a
// node that was compiled on demand may have left a query pending in the other.
func (l *linked) compileAll() *Result {
	p := l.fork()
	if l.selects && p.scope != onlyParsed {
		p.openWarehouse()
		p.compileNodes(p.Selected)
		if !p.Diagnostics.WithoutWaits().HasErrors() && !p.options.isAside() {
			p.makePlan()
		}
	}
	r := p.result()
	r.linked = l
	return r
}

// revise returns a pipeline with a warehouse for a project in which the SQL of some resources has changed, in
// time that hardly grows with the project. It is nil if l is, or if the graph could now differ.
func (l *linked) revise(loaded *pipeline, edited []int) *pipeline {
	if l == nil {
		return nil
	}
	resources := make([]*project.Resource, len(edited))
	for i, position := range edited {
		if resources[i] = loaded.Project.Resources[position]; l.mentioned()[resources[i].Span.Path()] {
			return nil
		}
	}
	p := loaded.fork()
	if p.Graph = l.Graph.Revise(p.Project, edited, p.parse(resources)); p.Graph == nil {
		return nil
	}
	p.reopen(l.opened())
	return p
}

// reopen gives p a renderer and a warehouse, with the indexes of an earlier pipeline whose graph has the same names.
func (p *pipeline) reopen(earlier *pipeline) {
	p.Selected, p.renderer = earlier.Selected, earlier.renderer.Revised(p.engine, p.Graph)
	p.openWarehouse()
	p.Warehouse.ShareIndexes(earlier.Warehouse)
}
