package graph

import (
	"slices"
	"sync"

	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/parser/source"
)

// A Draft is a graph in which the nodes of one file were linked again, and no others. It serves only to compile
// those: what reads them is as it was, and a name that differs from another node's only in case goes unseen.
type Draft struct {
	*Graph
	Faults source.Diagnostics
	// SameNames is true if its tables and ephemeral models are those of the earlier graph.
	SameNames bool
}

// Draft returns g with nodes, which it takes over, in place of those at some positions of All. It returns nil if they
// have the name or the table of another node, or could be ordered only by moving others, as in a cycle.
//
// As after [Graph.Revise], the other nodes may point to earlier versions.
func (g *Graph) Draft(p *project.Project, replaced []int, nodes []*Node) *Draft {
	if slices.ContainsFunc(replaced, func(i int) bool { return g.All[i].Cyclic != nil }) {
		return nil
	}
	d := drafter{builder: builder{Graph: new(*g)}, old: map[string]*Node{}, placed: map[*Node]bool{}}
	d.Project, d.isRevised, d.Nodes, d.All = p, false, nil, withRoom(g.All, len(nodes))
	d.byID, d.named, d.Groups = g.byID.above(), g.named.above(), slices.Clone(g.Groups)
	for _, i := range replaced {
		d.remove(i)
	}
	d.All = append(slices.DeleteFunc(d.All, func(n *Node) bool { return n == nil }), nodes...)
	if slices.ContainsFunc(nodes, func(n *Node) bool { return n.Config.Enabled() && d.namesake(n) != nil }) {
		return nil
	}
	d.linkAll(nodes)
	linked := d.Nodes
	d.assignPaths()
	d.Nodes, d.isRevised = withRoom(g.Nodes, len(nodes)), true
	takesTable := func(n *Node) bool {
		other := g.byRelation(n.claims.relation)
		return other != nil && n.BuildsRelation() && other.BuildsRelation() && d.old[other.ID] == nil
	}
	if slices.ContainsFunc(linked, takesTable) || !all(linked, d.place) || d.readsMoved(linked) {
		return nil
	}
	d.adopt(linked)
	draft := &Draft{Graph: d.Graph, Faults: d.diagnostics, SameNames: d.sameNames(linked)}
	if !draft.SameNames {
		d.indexRelations()
		d.digests = d.newWholeDigests()
	}
	d.digests.all = sync.OnceValue(func() reads.Digest { return andDefinitions(g.digests.all().With("draft"), nodes) })
	return draft
}

// IsClash reports whether d is a fault of the kind that a draft may miss.
func IsClash(d *source.Diagnostic) bool { return d.Code == CodeSameRelation || d.Code == CodeSamePath }

// A drafter is a [Draft] under construction.
type drafter struct {
	builder
	old     map[string]*Node // the enabled nodes that are replaced, by ID
	placed  map[*Node]bool   // the nodes that the draft may change; false while one's parents are being placed
	vacated []int            // the old places of the nodes that moved to the end
}

func withRoom(nodes []*Node, more int) []*Node {
	return append(make([]*Node, 0, len(nodes)+more), nodes...)
}

func all(nodes []*Node, test func(*Node) bool) bool {
	return !slices.ContainsFunc(nodes, func(n *Node) bool { return !test(n) })
}

func (d *drafter) remove(position int) {
	n := d.All[position]
	d.All[position] = nil
	isIt := func(other *Node) bool { return other.ID == n.ID && other.Span.Path() == n.Span.Path() }
	if other := d.byID.get(n.ID); other != nil && isIt(other) {
		d.byID.set(n.ID, nil)
	}
	if key := nameOf(n); !n.IsTest() {
		d.named.set(key, slices.DeleteFunc(slices.Clone(d.named.get(key)), isIt))
	}
	if d.Groups = slices.DeleteFunc(d.Groups, isIt); n.Index >= 0 {
		d.old[n.ID] = n
	}
}

// place gives n its old place if its parents come before that, and otherwise the last. It reports false in a cycle.
func (d *drafter) place(n *Node) bool {
	if done, seen := d.placed[n]; seen || n.Index >= 0 {
		return done || !seen
	}
	if d.placed[n] = false; !all(n.Parents, d.place) {
		return false
	}
	d.placed[n] = true
	old := d.old[n.ID]
	if old != nil {
		n.Index, d.Nodes[old.Index] = old.Index, n // also if it moves, so that its readers find it
		if all(n.Parents, func(parent *Node) bool { return parent.Index < old.Index }) {
			return true
		}
		d.vacated = append(d.vacated, old.Index)
	}
	n.Index, d.Nodes = len(d.Nodes), append(d.Nodes, n)
	return true
}

// readsMoved reports whether one of nodes depends on one that has moved, by way of one that has not.
func (d *drafter) readsMoved(nodes []*Node) bool {
	if d.vacated == nil {
		return false
	}
	first, seen := slices.Min(d.vacated), make([]bool, len(d.Nodes))
	var reaches func(*Node) bool
	reaches = func(n *Node) bool {
		if n.Index < first || seen[n.Index] {
			return false
		}
		seen[n.Index] = true
		current := d.Current(n)
		return !current.Is(n) || slices.ContainsFunc(current.Parents, reaches)
	}
	return slices.ContainsFunc(nodes, reaches)
}

// adopt gives nodes their children, and gives their parents, or copies of those, the nodes.
func (d *drafter) adopt(nodes []*Node) {
	isReplaced := func(n *Node) bool { return d.old[n.ID] != nil }
	for _, n := range nodes {
		if old := d.old[n.ID]; old != nil {
			n.Children = slices.DeleteFunc(slices.Clone(old.Children), isReplaced)
		}
	}
	for _, n := range nodes {
		for i, parent := range n.Parents {
			if parent = d.Current(parent); !d.placed[parent] {
				parent = new(*parent)
				parent.Children = slices.DeleteFunc(slices.Clone(parent.Children), isReplaced)
				d.Nodes[parent.Index], d.placed[parent] = parent, true
			}
			at, _ := slices.BinarySearchFunc(parent.Children, n, ByIndex)
			n.Parents[i], parent.Children = parent, slices.Insert(parent.Children, at, n)
		}
		n.Attached = d.Current(n.Attached)
	}
}

func (d *drafter) sameNames(nodes []*Node) bool {
	isNamed := func(n *Node) bool { return n.HasRelation() || n.IsEphemeral() }
	for _, old := range d.old {
		if isNamed(old) && d.byID.get(old.ID) == nil {
			return false
		}
	}
	return all(nodes, func(n *Node) bool {
		old := d.old[n.ID]
		return old == nil && !isNamed(n) || old != nil && old.Relation == n.Relation && old.HasRelation() == n.HasRelation() && old.IsEphemeral() == n.IsEphemeral()
	})
}
