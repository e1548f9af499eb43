package graph

import (
	"strconv"
	"strings"
	"sync"

	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/parser/source"
)

// Kept is what a workspace keeps of the parsing of a node.
type Kept struct {
	// Definition stands for all that parsing read. Outline stands for the part
	// of the result that other nodes can see: it is the same after an edit to the query alone.
	Definition, Outline reads.Digest
	Faults              source.Diagnostics
}

// wholeDigests each take a walk over all nodes, so they are worked out on first use.
type wholeDigests struct {
	ephemerals, relations, all func() reads.Digest
}

func (g *Graph) newWholeDigests() wholeDigests {
	over := func(of func(*Node) reads.Digest, wanted func(*Node) bool) func() reads.Digest {
		return sync.OnceValue(func() (digest reads.Digest) {
			for _, n := range g.All {
				if wanted(n) {
					digest = digest.And(of(n))
				}
			}
			return digest
		})
	}
	name := func(n *Node) reads.Digest {
		return reads.DigestOf(n.ID, n.Relation.Database, n.Relation.Schema, n.Relation.Identifier, n.claims.relation)
	}
	return wholeDigests{
		ephemerals: over(name, func(n *Node) bool { return n.Index >= 0 && n.IsEphemeral() }),
		relations:  over(name, func(n *Node) bool { return n.Index >= 0 && n.HasRelation() }),
		all:        over(g.definition, func(n *Node) bool { return n.Config.Enabled() || n.Orphan }),
	}
}

// Noting returns g, such that looking up a node notes that in record.
func (g *Graph) Noting(record *reads.Record) *Graph {
	noting := *g
	noting.noted = record
	return &noting
}

func referenceInput(key name) reads.Input {
	return reads.Input{Of: reads.Reference, Name: key.name, Within: string(key.kind) + " " + key.source}
}

// Digest returns the digest of a part of g or of its project. Its nodes must have [Kept].
func (g *Graph) Digest(input reads.Input) (digest reads.Digest) {
	switch input.Of {
	case reads.Node:
		return g.definition(g.Current(g.byID.get(input.Name)))
	case reads.Outline:
		return g.byID.get(input.Name).Outline()
	case reads.Relation:
		return g.Current(g.byRelation(input.Name)).Outline()
	case reads.Reference:
		kind, sourceName, _ := strings.Cut(input.Within, " ")
		for _, n := range g.named.get(name{project.Kind(kind), sourceName, input.Name}) {
			digest = digest.And(n.Outline())
		}
		return digest
	case reads.Ephemerals:
		return g.digests.ephemerals()
	case reads.Relations:
		return g.digests.relations()
	case reads.Graph:
		return g.digests.all()
	}
	return g.Project.Digests.Of(input)
}

// Outline returns the digest of what other nodes see of n, which may be nil.
func (n *Node) Outline() reads.Digest {
	switch {
	case n == nil:
		return reads.Digest{}
	case n.Broken:
		return n.Kept.Outline.With("broken")
	}
	return n.Kept.Outline
}

func (g *Graph) definition(n *Node) reads.Digest {
	if n == nil {
		return reads.Digest{}
	}
	digest := n.Kept.Definition.With(n.OutputPath, n.Relation.Identifier, strconv.FormatBool(n.Broken), strconv.FormatBool(n.Orphan))
	if n.Attached != nil {
		digest = digest.And(n.Attached.Outline())
	}
	for _, parent := range n.Parents {
		digest = digest.And(parent.Outline())
	}
	if n.Kind == project.Seed {
		digest = digest.And(g.Project.Digests.Of(reads.Input{Of: reads.File, Name: n.Filename()}))
	}
	return digest
}
