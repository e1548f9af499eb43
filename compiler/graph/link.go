package graph

import (
	"slices"

	"drydock/compiler/load/project"
	"drydock/parser/source"
)

// AllRefs returns the references of n: those that rendering made, then the declared ones.
func (n *Node) AllRefs() []project.Reference {
	if len(n.References) == 0 {
		return n.Refs
	}
	return slices.Concat(n.Refs, n.References)
}

// link finds the parents of n, sources first as in dbt. It changes no other node.
func (g *Graph) link(n *Node) (faults source.Diagnostics) {
	if n.Test != nil || n.UnitTest != nil {
		if n.Attached = g.tested(n); n.Attached == nil {
			n.Orphan = true
			return nil
		}
	}
	refs, seen := n.AllRefs(), map[*Node]bool{}
	for _, sources := range [...]bool{true, false} {
		for _, ref := range refs {
			if (ref.Kind == project.Source) != sources {
				continue
			}
			parent, d := g.resolve(n, ref)
			if d != nil {
				faults = append(faults, n.refuse(d)...)
			}
			// A foreign key may point at its own table.
			if parent != nil && !seen[parent] && (parent != n || slices.Contains(n.Refs, ref)) {
				seen[parent], n.Parents = true, append(n.Parents, parent)
			}
		}
	}
	return faults
}

// tested returns the enabled node that a test is for, or nil. As in dbt, that
// may be a namesake of the one whose properties hold the test.
func (g *Graph) tested(test *Node) *Node {
	if test.UnitTest != nil {
		return g.byID.get(test.UnitTest.Model.ID)
	}
	target, _ := g.resolve(test, test.Test.Target) // access is checked once the test has its group
	return target
}

// refuse marks n for a wrong reference, and returns what to report of it.
func (n *Node) refuse(d *source.Diagnostic) source.Diagnostics {
	switch {
	case n.Kind == project.Test && d.Code == CodeDisabledRef:
		n.Orphan = true
		return nil
	case n.Kind == project.Test && d.Code == CodeUnknownRef:
		n.Orphan, n.AlwaysParsed = true, true
		d.Severity, d.Message = source.Warning, d.Message+", so test \""+n.Name+"\" is disabled"
	default:
		n.Break(d)
	}
	return source.Diagnostics{d}
}

func (b *builder) checkGroups() {
	names := make([]string, len(b.Groups))
	for i, group := range b.Groups {
		names[i] = group.Name
	}
	for _, n := range b.Nodes {
		if group := n.Config.Text("group"); group != "" && len(b.named.get(name{kind: project.Group, name: group})) == 0 {
			b.fail(source.Errorf(n.Config.Span("group").Or(n.Span), CodeUnknownGroup, "no group named %q", group).
				WithHint("declare it under `groups` in a YAML file").WithSuggestion(group, slices.Values(names)), n)
		}
		if n.IsEphemeral() && n.Config.Text("access") == "public" {
			b.fail(source.Errorf(n.Config.Span("access").Or(n.Span), CodeAccess, "model %q is ephemeral, so it cannot be public", n.Name).
				WithHint("materialize it as a view, or give it the access protected"), n)
		}
	}
}
