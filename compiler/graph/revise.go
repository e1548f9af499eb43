package graph

import (
	"slices"
	"sync"

	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
)

// Revise returns g with some nodes replaced, without linking or ordering any again. It takes over nodes, which
// are for the given positions in p.Resources, and returns nil if one of them differs in more than its query.
// A fault that [New] reported in the file of such a node is not found again.
//
// The other nodes are shared with g, so their Parents, Children and Attached may be earlier versions,
// with the same outline and another query. [Graph.Current] gives the latest.
func (g *Graph) Revise(p *project.Project, positions []int, nodes []*Node) *Graph {
	for i, n := range nodes {
		old := g.All[positions[i]]
		// One that linking left out, as a test of nothing, might now be let in.
		if old.Index < 0 && (old.Orphan || n.Config.Enabled()) || old.Kept.Outline != n.Kept.Outline || !slices.EqualFunc(old.Refs, n.Refs, sameTarget) {
			return nil
		}
	}
	revised := *g
	revised.Project, revised.isRevised = p, true
	revised.Nodes, revised.All = slices.Clone(g.Nodes), slices.Clone(g.All)
	for i, n := range nodes {
		old := g.All[positions[i]]
		n.Broken, n.Fault, n.Links = old.Broken, old.Fault, old.Links
		if revised.All[positions[i]] = n; n.Index >= 0 {
			revised.Nodes[n.Index] = n
		}
	}
	for _, n := range nodes {
		for _, child := range n.Children {
			if child.UnitTest != nil && n.Is(child.Attached) { // which runs its query
				test := *child
				test.Attached, revised.Nodes[child.Index], revised.All[slices.Index(g.All, child)] = n, &test, &test
			}
		}
	}
	revised.digests.all = sync.OnceValue(func() reads.Digest { return andDefinitions(g.digests.all(), nodes) })
	return &revised
}

func andDefinitions(digest reads.Digest, nodes []*Node) reads.Digest {
	for _, n := range nodes {
		digest = digest.And(n.Kept.Definition)
	}
	return digest
}

func sameTarget(a, b project.Reference) bool {
	a.Span = b.Span
	return a == b
}

// Current returns the version of n, which may be nil, that belongs to g. See [Graph.Revise].
// Look-ups pass their nodes through here, so this is also where a sketch is parsed: see [Graph.ParseOnDemand].
func (g *Graph) Current(n *Node) *Node {
	if g.deepener != nil && n != nil {
		return g.deepener.lookUp(n)
	}
	if !g.isRevised || n == nil || n.Index < 0 {
		return n
	}
	return g.Nodes[n.Index]
}

// Is reports whether n and other, which are enabled, are versions of one node.
func (n *Node) Is(other *Node) bool { return n.Index == other.Index }
