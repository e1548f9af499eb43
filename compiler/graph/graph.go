// Package graph joins a project's resources by what they refer to.
//
// Start with [New]. It resolves every reference as dbt does, reports those
// that are wrong, and orders the nodes. A node at fault is marked Broken and
// stays, so that the others still compile; the edges of a cycle are removed, so
// every walk ends. Once it is shared, a [Graph] never changes, so any number of
// goroutines may use it.
package graph

import (
	"slices"
	"sync"

	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/dialects"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// The codes of this package's diagnostics, beside [project.CodeDuplicate].
const (
	CodeUnknownRef   source.Code = "unknown-ref"
	CodeDisabledRef  source.Code = "disabled-ref"
	CodeAmbiguousRef source.Code = "ambiguous-ref"
	CodeAccess       source.Code = "access"
	CodeUnknownGroup source.Code = "unknown-group"
	CodeSameRelation source.Code = "same-relation"
	CodeFileName     source.Code = "invalid-file-name"
	CodeSamePath     source.Code = "same-output-path"
	CodeCycle        source.Code = "cycle"
)

// A Graph is the enabled nodes of a project and the edges between them.
type Graph struct {
	Project *project.Project

	// Nodes has parents before children: by distance from a root, then by ID.
	Nodes []*Node
	// Groups holds the enabled groups, which have no edges.
	Groups []*Node
	// All has every node in the project's order, the disabled ones too.
	All []*Node

	byID           layered[string, *Node]
	named          layered[name, []*Node] // disabled ones too
	byRelation     func(key string) *Node
	ownPackageWins bool

	isRevised bool
	digests   wholeDigests
	noted     *reads.Record // may be nil
	deepener  *deepener     // nil unless some nodes may be sketches
}

// New returns the graph of nodes, which has one for each resource of p, and
// takes them over.
func New(p *project.Project, nodes []*Node) (*Graph, source.Diagnostics) {
	g := &Graph{
		Project: p, All: nodes, Nodes: make([]*Node, 0, len(nodes)),
		byID: newLayered[string, *Node](len(nodes)), named: newLayered[name, []*Node](len(nodes) / 2),
	}
	if p.Digests != nil {
		g.digests = g.newWholeDigests()
	}
	g.ownPackageWins = p.Flag("require_ref_searches_node_package_before_root", false)
	for i, n := range nodes {
		n.Position = i
	}
	b := builder{Graph: g}
	b.linkAll(nodes)
	b.order()
	b.assignPaths()
	g.indexRelations()
	return g, b.diagnostics
}

// linkAll adds nodes, finds their parents, and leaves the enabled ones in Nodes.
func (b *builder) linkAll(nodes []*Node) {
	g := b.Graph
	for _, n := range nodes {
		if n.Source != nil {
			n.Relation = n.Source.Relation
		}
	}
	// Adding keeps only one core busy.
	var claiming sync.WaitGroup
	claiming.Go(func() {
		parallel.Runs(len(nodes), func(i int) { nodes[i].findClaims(g.Project.Target.Dialect) })
	})
	for _, n := range nodes {
		b.add(n)
	}
	claiming.Wait()
	wrongEdges := make([]source.Diagnostics, len(g.Nodes))
	parallel.Runs(len(g.Nodes), func(i int) { wrongEdges[i] = g.link(g.Nodes[i]) })
	b.diagnostics = append(b.diagnostics, slices.Concat(wrongEdges...)...)
	enabled := g.Nodes[:0]
	for _, n := range g.Nodes {
		if n.Orphan {
			g.byID.set(n.ID, nil)
			n.Parents = nil
			n.disable()
		} else {
			enabled = append(enabled, n)
		}
	}
	g.Nodes = enabled
	b.checkGroups()
	b.checkRelations()
}

// Node returns the enabled node with the given unique ID, or nil.
func (g *Graph) Node(id string) *Node {
	g.noted.Note(reads.Input{Of: reads.Outline, Name: id})
	return g.Current(g.byID.get(id))
}

// ByRelation returns the node that builds the relation, or else a source that
// declares it, or nil.
func (g *Graph) ByRelation(relation dialects.Relation) *Node {
	key := g.Project.Target.Dialect.RelationKey(relation)
	g.noted.Note(reads.Input{Of: reads.Relation, Name: key})
	return g.Current(g.byRelation(key))
}

func (g *Graph) indexRelations() {
	g.byRelation = Finder(g.Nodes, func(n *Node) string { return n.claims.relation }, func(n *Node) bool { return n.Kind != project.Source })
}

// Relations returns the name of every source, and of everything that the project builds.
func (g *Graph) Relations() []dialects.Relation {
	var relations []dialects.Relation
	for _, n := range g.Nodes {
		if n.HasRelation() {
			relations = append(relations, n.Relation)
		}
		if n.Deferred != nil {
			relations = append(relations, n.Deferred.Own)
		}
	}
	return relations
}

// A builder is a graph under construction.
type builder struct {
	*Graph
	diagnostics source.Diagnostics
}

// fail reports d, which breaks the given nodes.
func (b *builder) fail(d *source.Diagnostic, nodes ...*Node) {
	b.diagnostics = append(b.diagnostics, d)
	for _, n := range nodes {
		n.Break(d)
	}
}

func (b *builder) add(n *Node) {
	n.Index = -1
	if !n.Config.Enabled() {
		b.index(n)
		return
	}
	if first := b.namesake(n); first != nil {
		b.fail(duplicate(first, n), first, n)
		return
	}
	b.byID.set(n.ID, n)
	b.index(n)
	if n.Kind == project.Group {
		b.Groups = append(b.Groups, n)
	} else {
		b.Nodes = append(b.Nodes, n)
	}
}

// namesake returns an enabled node that n could not be told from, or nil.
func (b *builder) namesake(n *Node) *Node {
	if first := b.byID.get(n.ID); first != nil || !n.Kind.IsRefable() {
		return first
	}
	for _, other := range b.named.get(nameOf(n)) {
		if other.Package == n.Package && other.Config.Enabled() && (other.Version.IsZero() || n.Version.IsZero()) {
			return other
		}
	}
	return nil
}

func duplicate(first, second *Node) *source.Diagnostic {
	hint := "rename one of them, or disable it"
	if second.Test != nil {
		hint = "delete one of them, or give it a name of its own"
	}
	return source.Errorf(second.Span, project.CodeDuplicate, "%s %q has the same name as the %s in %s",
		second.Kind, second.SearchName(), first.Kind, first.Span.Path()).
		WithNote(first.Span, "the other is here").WithHint("%s", hint)
}
