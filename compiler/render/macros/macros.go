// Package macros finds the macro that a name means, by dbt's rules for
// packages, overrides and dispatch.
//
// Start with [New]. Files are only scanned for names here; a macro is parsed
// when it is first called. An [Index] never changes, so any number of
// goroutines may share it.
package macros

import (
	"cmp"
	"io/fs"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/dialects"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// Builtin is the package that holds the macros which ship with drydock.
const Builtin = "dbt"

// CodeUnknownMacro marks a macro that is asked for by name and does not exist.
const CodeUnknownMacro source.Code = "unknown-macro"

// A Set holds macros by name.
type Set map[string]*template.Macro

// A Scope is the macros that some code can call by name. The zero Scope has none.
type Scope struct{ own, outer Set }

// Only returns the scope of nothing but s.
func (s Set) Only() Scope { return Scope{outer: s} }

// Get returns the named macro, or nil.
func (s Scope) Get(name string) *template.Macro {
	if m := s.own[name]; m != nil {
		return m
	}
	return s.outer[name]
}

// Names yields each name at least once, in no order.
func (s Scope) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for _, set := range [...]Set{s.own, s.outer} {
			for name := range set {
				if !yield(name) {
					return
				}
			}
		}
	}
}

// An Index holds the macros of a project, its packages and one dialect.
type Index struct {
	project  *project.Project
	prefixes []string // those that a project's macros may have
	searched []string // those, and the parents', which only built-in ones may
	packages map[string]Set
	shared   Set // the root's macros over the built-in ones

	variants     func() map[string][]variant
	replacements map[string]Replacements // by package
	replaces     map[*template.Macro]bool
}

// New returns the index of p's macros over the built-in ones of dialect.
func New(p *project.Project, dialect *dialects.Dialect) (*Index, error) {
	replaceable, readErr := replaceableOf(dialect) // first, since [Prepare] may be busy with the other
	builtins, err := builtinsOf(dialect)
	if err = cmp.Or(err, readErr); err != nil {
		return nil, err
	}
	index := &Index{
		project:  p,
		prefixes: dialect.DispatchPrefixes(),
		searched: dialect.SearchedPrefixes(),
		packages: map[string]Set{Builtin: builtins},
	}
	for _, pkg := range p.Packages {
		own := make(Set, len(pkg.Macros))
		for _, m := range pkg.Macros {
			own[m.Name] = template.NewMacro(m.Block, pkg.Name)
		}
		index.packages[pkg.Name] = own
	}
	index.shared = maps.Clone(builtins)
	maps.Copy(index.shared, index.packages[p.Root.Name])
	index.variants = sync.OnceValue(index.findVariants)
	index.findReplacements(replaceable)
	return index, nil
}

// Prepare scans the built-in macros of dialect, which the first [New] would otherwise do.
func Prepare(dialect *dialects.Dialect) {
	_, _ = builtinsOf(dialect) // New reports the error
}

var builtinsOf, replaceableOf = dialects.OnceValues(scanBuiltins), dialects.OnceValues(readReplaceable)

// scanBuiltins reads the dialect's folders from base down, so that the nearest definition wins.
func scanBuiltins(dialect *dialects.Dialect) (Set, error) {
	found := make(Set, 512)
	for _, folder := range slices.Backward(dialect.Folders()) {
		names, err := fs.Glob(folder, "macros/*.sql")
		if err != nil {
			return nil, err
		}
		for _, name := range names {
			text, err := fs.ReadFile(folder, name)
			if err != nil {
				return nil, err
			}
			file := source.NewFile("<built-in>/"+folder.Name+"/"+name, string(text))
			file.Builtin = true
			blocks, err := jinja.ScanBlocks(file, jinja.MacroBlocks)
			if err != nil {
				return nil, err
			}
			for _, block := range blocks {
				found[block.MacroName()] = template.NewMacro(block, Builtin)
			}
		}
	}
	return found, nil
}

// ID returns dbt's unique_id of m.
func ID(m *template.Macro) string { return "macro." + m.Package + "." + m.Name }

// Package returns the macros of the named package, or nil if there is no such package.
func (x *Index) Package(name string) Set { return x.packages[name] }

// Visible returns the macros that a node of pkg calls without a package's name:
// its own package's, then the root's, then the built-in ones. As in dbt, that
// holds even inside a macro of another package.
func (x *Index) Visible(pkg *project.Package) Scope {
	if pkg.IsRoot() {
		return x.shared.Only()
	}
	return Scope{x.packages[pkg.Name], x.shared}
}

// Dispatch is adapter.dispatch for a node that sees the given macros. The namespace may be empty.
func (x *Index) Dispatch(visible Scope, name, namespace string) (*template.Macro, error) {
	if pkg, bare, dotted := strings.Cut(name, "."); dotted {
		return nil, value.Errorf("adapter.dispatch takes a macro's name without its package, not %q", name).
			WithHint("write adapter.dispatch(%q, %q)", bare, pkg)
	}
	sets := append(make([]Scope, 0, 4), visible)
	if order := x.project.Dispatch[namespace]; len(order) > 0 {
		sets = sets[:0]
		for _, pkg := range order {
			sets = append(sets, x.packages[pkg].Only())
		}
	} else if own := x.packages[namespace]; own != nil {
		sets = append(sets[:0], x.packages[x.project.Root.Name].Only(), own.Only())
	}
	variants := x.variants()[name]
	for _, set := range sets {
		for _, v := range variants {
			if m := set.Get(v.name); m != nil && (m.Package == Builtin || !v.builtinOnly) {
				return m, nil
			}
		}
	}
	return nil, source.Errorf(source.Span{}, CodeUnknownMacro, "adapter.dispatch found no macro for %q", name).
		WithHint("define %s__%s, and check the package's name and any search_order in dbt_project.yml",
			strings.Join(x.prefixes, "__"+name+" or "), name)
}

// A variant is a name that dispatch may choose, such as postgres__hash.
type variant struct {
	name        string
	builtinOnly bool
}

// findVariants returns the variants that some package has, by their name without a prefix, the preferred one first.
func (x *Index) findVariants() map[string][]variant {
	found := map[string][]variant{}
	for _, prefix := range x.searched {
		start := prefix + "__"
		for _, set := range x.packages {
			for name := range set {
				if bare, ok := strings.CutPrefix(name, start); ok {
					found[bare] = slices.Compact(append(found[bare], variant{name, !slices.Contains(x.prefixes, prefix)}))
				}
			}
		}
	}
	return found
}

// Materialization returns the project's own definition of the named materialization, or nil.
// The nearest adapter wins, and then the root project. Only the root can replace one of ours, unless a flag lets packages.
func (x *Index) Materialization(name string, isOurs bool) *template.Macro {
	packages := x.project.Packages
	if isOurs && x.project.Flag("require_explicit_package_overrides_for_builtin_materializations", true) {
		packages = packages[:1]
	}
	for _, prefix := range x.prefixes {
		for _, pkg := range packages {
			if m := x.packages[pkg.Name]["materialization_"+name+"_"+prefix]; m != nil {
				return m
			}
		}
	}
	return nil
}
