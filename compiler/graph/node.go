package graph

import (
	"cmp"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/dialects"
	"drydock/parser/source"
)

// A Node is a resource with what rendering it for parsing revealed, and its
// place in the graph. After [New] it never changes, unless it is a sketch: see [Graph.Deepen].
type Node struct {
	*project.Resource

	// The caller of [New] fills these in.

	Config config.Config
	// Relation is the name that the node builds or would build; its identifier
	// is dbt's alias. [New] sets a source's.
	Relation dialects.Relation
	// Location is the file, or the call, that queries read in place of a source's relation, if it has one.
	Location string
	// Refs lists the calls of ref(), source(), metric() and function() that
	// rendering made, in order. Resource.References need not be repeated.
	Refs []project.Reference
	// Macros lists the unique IDs of the macros that rendering called, each once.
	Macros []string
	// Parsed is what its config and its name were made from. NameExpires is true if that name may hold the clock.
	Parsed      reads.Record
	NameExpires bool
	// Broken marks a node that cannot be compiled, for which an error has been
	// reported. Others can still refer to it. [New] marks more.
	Broken bool
	// Fault is the first of those errors. It may lie elsewhere, such as in a macro that breaks many nodes.
	Fault *source.Diagnostic
	// AlwaysParsed marks a node that no sketch can stand for, as when it has something to report, or parsing it read the clock.
	AlwaysParsed bool
	// Detail is how much of it is known.
	Detail Detail
	// Kept is nil outside a workspace.
	Kept *Kept

	Links
}

// Links is a node's place in the graph, which [New] fills in.
type Links struct {
	// Index is the position in [Graph.Nodes], or -1 if the node is not there.
	Index int
	// Position is that in [Graph.All].
	Position int
	// Parents is in dbt's order of depends_on, and Children in order of Index. Children may have less [Detail] than the node.
	Parents, Children []*Node
	// Cyclic holds the parents that were taken out of Parents because they close a cycle.
	Cyclic []*Node
	// Attached is the node that a generic test or a unit test tests, or nil.
	Attached *Node
	// OutputPath is Resource.CompiledPath, except that generic tests whose names
	// clash are kept apart. It is empty for a node that has no SQL.
	OutputPath string
	// Deferred is nil unless Relation is that of an earlier run. See [Graph.Defer].
	Deferred *Deferral
	// Orphan marks a test that is disabled because what it tests is disabled or missing.
	Orphan bool

	claims claims
}

// Break marks n as broken by an error.
func (n *Node) Break(fault *source.Diagnostic) { n.Broken, n.Fault = true, cmp.Or(n.Fault, fault) }

func (n *Node) disable() {
	n.Config = n.Config.With(config.Setting{Key: "enabled", Value: value.False})
}

// IsEphemeral reports whether n is inlined instead of built.
func (n *Node) IsEphemeral() bool {
	return n.Kind == project.Model && n.Config.Materialized() == "ephemeral"
}

// HasTwoForms reports whether n has a script for its first build beside the usual one.
func (n *Node) HasTwoForms() bool {
	return n.Kind == project.Snapshot || n.Kind == project.Model && n.Config.Materialized() == "incremental"
}

// BuildsRelation reports whether running n leaves a table or view named n.Relation.
func (n *Node) BuildsRelation() bool {
	if n.Kind == project.Test {
		return value.Truth(n.Config.Get("store_failures"))
	}
	return n.Kind.IsRefable() && !n.IsEphemeral()
}

// HasRelation reports whether n.Relation names a table or view, built here or declared as a source.
func (n *Node) HasRelation() bool { return n.Kind == project.Source || n.BuildsRelation() }

// ByIndex orders nodes as [Graph.Nodes] does.
func ByIndex(a, b *Node) int { return a.Index - b.Index }

// IsTest reports whether n is a data test or a unit test.
func (n *Node) IsTest() bool { return n.Kind == project.Test || n.Kind == project.UnitTest }

// IsExecutable reports whether n is of a kind that has SQL or rows, which
// manifest.json lists under "nodes".
func (n *Node) IsExecutable() bool {
	switch n.Kind {
	case project.Model, project.Seed, project.Snapshot, project.Analysis, project.Test, project.Operation:
		return true
	}
	return false
}

// Group returns the group of n, which a test takes from the node that it tests, or "".
func (n *Node) Group() string {
	if n.Attached != nil {
		if group := n.Attached.Group(); group != "" {
			return group
		}
	}
	return n.Config.Text("group")
}

// SearchName returns the name that `ls --output name` prints, such as "raw.orders" or "customers.v2".
func (n *Node) SearchName() string {
	switch {
	case n.Source != nil:
		return n.Source.SourceName + "." + n.Name
	case n.Kind == project.Model && !n.Version.IsZero():
		return n.Name + ".v" + n.Version.Text
	}
	return n.Name
}

// Files returns the paths of the files that declare and describe n.
func (n *Node) Files() []string {
	if own := n.Span.Path(); n.Entry != nil && n.Entry.Span.Path() != own {
		return []string{own, n.Entry.Span.Path()}
	}
	return []string{n.Span.Path()}
}
