package graph

import "sync/atomic"

// A Detail says how much of a node is known. Only a compile that resumes from an earlier one has less than [Full].
type Detail uint8

// The details.
const (
	// Full is a node that has been parsed, as have all its ancestors.
	Full Detail = iota
	// Shallow is one that has been parsed, while its ancestors may not have been.
	Shallow
	// Sketched is one that has only what linking and selecting need: its names, its refs and a few settings.
	Sketched
)

// demand is what has been asked of a graph beyond the sketches of its nodes.
type demand struct {
	nodes []atomic.Bool // by Position
	whole atomic.Bool
}

// Whole returns g, to a reader of more than the sketch of nodes that it does not look up.
func (g *Graph) Whole() *Graph {
	g.demand.whole.Store(true)
	return g
}

// NamesOnly returns g, to a reader of nothing but the IDs, kinds and relations of the nodes that it looks up. A sketch has those.
func (g *Graph) NamesOnly() *Graph {
	names := *g
	names.namesOnly = true
	return &names
}

// WasReadWhole reports whether [Graph.Whole] has been called.
func (g *Graph) WasReadWhole() bool { return g.demand.whole.Load() }

// Missed returns the nodes that have been looked up, and are still not [Full]. What was made from them is worthless.
func (g *Graph) Missed() (missed []*Node) {
	for i, n := range g.All {
		if n.Detail != Full && g.demand.nodes[i].Load() {
			missed = append(missed, n)
		}
	}
	return missed
}

// Deepen makes nodes and their ancestors [Full], while nothing reads the graph. parse is given the
// sketches among them. It returns what each stands for, or nil if it cannot, and then Deepen reports false.
func Deepen(nodes []*Node, parse func(sketches []*Node) []*Node) bool {
	var sketches []*Node
	for queue := append([]*Node(nil), nodes...); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if n == nil || n.Detail == Full {
			continue
		}
		if n.Detail == Sketched {
			sketches = append(sketches, n)
		}
		n.Detail, queue = Full, append(append(queue, n.Attached), n.Parents...)
	}
	parsed := parse(sketches)
	for i, n := range parsed {
		n.Links, n.Relation = sketches[i].Links, sketches[i].Relation // which linking may have changed
		*sketches[i] = *n
	}
	return len(parsed) == len(sketches)
}
