package graph

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
)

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

// A deepener makes [Full] versions of nodes when they are looked up. Others may be reading the graph by then, so those are copies.
type deepener struct {
	parse func(sketches []*Node) []*Node
	mutex sync.Mutex
	full  []atomic.Pointer[Node] // by Position
}

// ParseOnDemand has every look-up in g give a [Full] node. parse returns the nodes that some sketches stand for.
func (g *Graph) ParseOnDemand(parse func(sketches []*Node) []*Node) {
	g.deepener = &deepener{parse: parse, full: make([]atomic.Pointer[Node], len(g.All))}
}

// NamesOnly returns g, to a reader of nothing but the IDs, kinds and relations of the nodes that it looks up. A sketch has those.
func (g *Graph) NamesOnly() *Graph {
	names := *g
	names.deepener = nil
	return &names
}

// Whole returns g with every node [Full], to a reader of more than the sketches of nodes that it does not look up.
// Their Children may still be sketches.
func (g *Graph) Whole() *Graph {
	if g.deepener == nil {
		return g
	}
	g.deepener.deepen(g.All)
	whole := *g
	whole.All, whole.Nodes = g.deepener.versions(g.All), g.deepener.versions(g.Nodes)
	return &whole
}

// Deepen makes nodes and their ancestors [Full] in g itself, so that others' Parents and Children are too. Nothing else may be using g.
func (g *Graph) Deepen(nodes []*Node) {
	g.deepener.deepen(nodes)
	for i, n := range g.All {
		if full := g.deepener.full[i].Load(); full != nil {
			links := n.Links
			*n = *full
			n.Links = links
			g.deepener.full[i].Store(nil)
		}
	}
}

// version returns the [Full] version of n, which may be nil, or else nil.
func (d *deepener) version(n *Node) *Node {
	if n == nil || n.Detail == Full {
		return n
	}
	return d.full[n.Position].Load()
}

func (d *deepener) versions(nodes []*Node) []*Node {
	full := slices.Clone(nodes)
	for i, n := range nodes {
		full[i] = d.version(n)
	}
	return full
}

func (d *deepener) lookUp(n *Node) *Node {
	if d.version(n) == nil {
		d.deepen([]*Node{n})
	}
	return d.version(n)
}

// deepen gives nodes and their ancestors their versions.
func (d *deepener) deepen(nodes []*Node) {
	d.mutex.Lock()
	defer d.mutex.Unlock()
	seen, made := map[*Node]bool{nil: true}, map[*Node]*Node{}
	var sketches []*Node
	for queue := slices.Clone(nodes); len(queue) > 0; queue = queue[1:] {
		n := queue[0]
		if seen[n] || d.version(n) != nil {
			continue
		}
		seen[n], queue = true, append(append(queue, n.Attached), n.Parents...)
		if n.Detail == Sketched {
			sketches = append(sketches, n)
		} else {
			made[n] = new(*n)
		}
	}
	for i, n := range d.parse(sketches) {
		n.Links, n.Relation, made[sketches[i]] = sketches[i].Links, sketches[i].Relation, n // which linking may have changed
		if n.Orphan {
			n.disable()
		}
	}
	fullOf := func(n *Node) *Node { return cmp.Or(made[n], d.version(n)) }
	for _, n := range made {
		n.Detail, n.Attached, n.Parents = Full, fullOf(n.Attached), slices.Clone(n.Parents)
		for i, parent := range n.Parents {
			n.Parents[i] = fullOf(parent)
		}
	}
	for _, n := range made { // only now, since they are read without the lock
		d.full[n.Position].Store(n)
	}
}
