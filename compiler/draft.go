package compiler

import (
	"context"
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// Draft tries another text for one file of s, in time that hardly grows with the project, however the text differs.
// It returns what [Snapshot.Diagnostics] and [Snapshot.ResultFor] would after that edit.
// The result is nil if only a new snapshot can tell, or if ctx has ended.
//
// No other file is read or linked again. So only a new snapshot finds names that clash apart from case, and
// is sure what a node waits for if it names another's table without a ref, since that depends on the order of all nodes.
func (s *Snapshot) Draft(ctx context.Context, text *source.File) (source.Diagnostics, *Result) {
	v := s.onDemand()
	if o := &v.options; v.Graph == nil || o.State != "" || o.Defer || slices.ContainsFunc(faultsIn(text.Path, v.from.wrongEdges), graph.IsClash) {
		return nil, nil
	}
	declared := v.Project.Draft(text)
	if declared == nil {
		return nil, nil
	}
	p := v.fork()
	p.Project, p.stop = declared.Project, ctx.Done()
	p.engine = p.engine.Revised(p.Project, p.run, p.stop)
	nodes := p.parse(declared.Resources)
	linked := v.Graph.Draft(p.Project, declared.Replaced, nodes)
	if linked == nil {
		return nil, nil
	}
	if p.Graph = linked.Graph; linked.SameNames {
		p.reopen(v.pipeline)
	} else {
		p.renderer = p.engine.Renderer(p.Graph, p.Selected)
		p.openWarehouse()
	}
	nodes = slices.DeleteFunc(slices.Clone(nodes), func(n *graph.Node) bool { return !slices.Contains(n.Files(), text.Path) })
	found := p.faultsOf(nodes, faultsIn(text.Path, declared.Diagnostics, linked.Faults))
	result := p.resultOf(slices.DeleteFunc(nodes, func(n *graph.Node) bool {
		earlier := v.Graph.Node(n.ID)
		return !declares(text.Path, n) || earlier != nil && !v.isSelected(earlier)
	}))
	if ctx.Err() != nil {
		return nil, nil
	}
	return found, result
}

// parse returns the node for each resource, from the workspace's memory if it can.
func (p *pipeline) parse(resources []*project.Resource) []*graph.Node {
	nodes := make([]*graph.Node, len(resources))
	parallel.Runs(len(nodes), func(i int) { nodes[i] = p.engine.ParseResource(resources[i]) })
	return nodes
}
