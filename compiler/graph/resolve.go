package graph

import (
	"slices"
	"strings"

	"drydock/compiler/load/project"
	"drydock/parser/source"
)

// A name is what a reference says, apart from package and version.
type name struct {
	kind         project.Kind // Model stands for all that ref() finds
	source, name string
}

func nameOf(n *Node) name {
	switch {
	case n.Source != nil:
		return name{n.Kind, n.Source.SourceName, n.Name}
	case n.Kind.IsRefable():
		return name{kind: project.Model, name: n.Name}
	}
	return name{kind: n.Kind, name: n.Name}
}

func nameIn(ref project.Reference) name { return name{ref.Kind, ref.SourceName, ref.Name} }

func (n name) String() string {
	if n.kind == project.Source {
		return n.source + "." + n.name
	}
	return n.name
}

func (b *builder) index(n *Node) {
	if !n.IsTest() {
		key := nameOf(n)
		b.named.set(key, append(slices.Clip(b.named.get(key)), n)) // a draft shares the list
	}
}

// Resolve returns the node that ref means when from makes it. From is nil for
// SQL that belongs to no node, which may read any model. The error is a
// [*source.Diagnostic] at ref.Span.
func (g *Graph) Resolve(from *Node, ref project.Reference) (*Node, error) {
	if g.noted != nil {
		g.noted.Note(referenceInput(nameIn(ref)))
	}
	target, d := g.resolve(from, ref)
	if d != nil {
		return nil, d
	}
	return g.Current(target), nil
}

func (g *Graph) resolve(from *Node, ref project.Reference) (*Node, *source.Diagnostic) {
	own := g.Project.Root
	if from != nil {
		own, ref.Span = from.Package, ref.Span.Or(from.Span)
	}
	var best, rival, disabled *Node
	for _, n := range g.named.get(nameIn(ref)) {
		switch {
		case !n.answersTo(ref):
		case !n.Config.Enabled():
			disabled = n
		case best == nil || g.rank(n, own) < g.rank(best, own):
			best, rival = n, nil
		case g.rank(n, own) == g.rank(best, own) && n.Kind.IsRefable():
			rival = n
		}
	}
	switch {
	case rival != nil:
		return nil, source.Errorf(ref.Span, CodeAmbiguousRef, "the packages %q and %q both have a model named %q", best.Package.Name, rival.Package.Name, ref.Name).
			WithHint("say which, as in ref('%s', '%s')", best.Package.Name, ref.Name)
	case best != nil:
		return best, checkAccess(from, best, ref.Span)
	case disabled != nil:
		disabled = g.Current(disabled) // since a sketch has no position
		return nil, source.Errorf(ref.Span, CodeDisabledRef, "%s %q is disabled", disabled.Kind, disabled.SearchName()).
			WithNote(disabled.Config.Span("enabled").Or(disabled.Span), "it is disabled here").
			WithHint("enable it, or disable what depends on it")
	}
	return nil, g.unknown(ref)
}

// answersTo reports whether n has the package and version that ref asks for.
func (n *Node) answersTo(ref project.Reference) bool {
	version := ref.Version
	if version.IsZero() {
		version = n.LatestVersion
	}
	return n.Version.Text == version.Text && (ref.Package == "" || ref.Package == n.Package.Name)
}

// rank orders the packages that a reference from own searches, first to last.
func (g *Graph) rank(n *Node, own *project.Package) int {
	switch {
	case n.Package == own && g.ownPackageWins && n.Kind.IsRefable():
		return 0
	case n.Package == g.Project.Root:
		return 1
	case n.Package == own:
		return 2
	}
	return 3
}

func checkAccess(from, target *Node, at source.Span) *source.Diagnostic {
	if from == nil || target.Kind != project.Model || from.Kind == project.UnitTest {
		return nil
	}
	access := target.Config.Text("access")
	switch {
	case access != "public" && target.Package.RestrictAccess && target.Package != from.Package:
		return source.Errorf(at, CodeAccess, "model %q is %s, and package %q restricts access", target.Name, access, target.Package.Name).
			WithHint("use one of the package's public models")
	case access == "private" && (from.Group() == "" || from.Group() != target.Group()):
		return source.Errorf(at, CodeAccess, "model %q is private to the group %q", target.Name, target.Group()).
			WithHint("put both in one group, or give %q the access protected", target.Name)
	}
	return nil
}

func (g *Graph) unknown(ref project.Reference) *source.Diagnostic {
	key := nameIn(ref)
	d := source.Errorf(ref.Span, CodeUnknownRef, "no %s named %q", strings.ReplaceAll(string(ref.Kind), "_", " "), key)
	if ref.Package != "" && g.Project.Package(ref.Package) == nil {
		var names []string
		for _, p := range g.Project.Packages {
			names = append(names, p.Name)
		}
		d.Message = "no package named \"" + ref.Package + "\""
		return d.WithHint("list it in packages.yml and install it").WithSuggestion(ref.Package, slices.Values(names))
	}
	if namesakes := g.named.get(key); len(namesakes) > 0 {
		return nearMiss(d, ref, namesakes)
	}
	if d.Hint = "declare it in a YAML file, or check the name"; key.kind == project.Model {
		d.Hint = "ref() takes the file name of a model, seed or snapshot, without its extension"
	}
	return d.WithLateHint(func() string { return g.guess(key) })
}

// nearMiss explains a reference whose name exists, in another package or version.
func nearMiss(d *source.Diagnostic, ref project.Reference, namesakes []*Node) *source.Diagnostic {
	var versions []string
	for _, n := range namesakes {
		if ref.Package == "" || ref.Package == n.Package.Name {
			versions = append(versions, n.Version.Text)
		}
	}
	if versions == nil {
		d.Message += " in package \"" + ref.Package + "\""
		return d.WithHint("package %q has one", namesakes[0].Package.Name)
	}
	d.Message += " with version " + ref.Version.Text
	if versions[0] == "" {
		return d.WithHint("it has no versions; leave the version out")
	}
	return d.WithHint("its versions are %s", strings.Join(versions, ", "))
}

// guess returns a hint that names the node which was probably meant, or "".
func (g *Graph) guess(missing name) string {
	var names, aliased []string
	for key, nodes := range g.named.all() {
		if key.kind != missing.kind || len(nodes) == 0 {
			continue
		}
		names = append(names, key.String())
		for _, n := range nodes {
			if key.source == missing.source && n.Relation.Identifier == missing.name {
				aliased = append(aliased, n.aliasHint())
			}
		}
	}
	if aliased != nil {
		return slices.Min(aliased)
	}
	return source.Suggestion(missing.String(), slices.Values(names))
}

// aliasHint is the hint for a reference that gave the name of n's relation.
func (n *Node) aliasHint() string {
	call, word := "ref('"+n.Name+"')", "alias"
	switch {
	case n.Source != nil:
		call, word = "source('"+n.Source.SourceName+"', '"+n.Name+"')", "identifier"
	case !n.Version.IsZero():
		call = "ref('" + n.Name + "', v=" + n.Version.Text + ")"
	}
	return "that is the " + word + " of " + string(n.Kind) + " \"" + n.Name + "\"; write " + call
}
