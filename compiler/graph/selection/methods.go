package selection

import (
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/internal/parallel"
	"drydock/parser/selector"
	"drydock/parser/source"
)

type matcher func(*graph.Node) bool

func methodNames() []string {
	return strings.Fields(`fqn tag path file package config group access version resource_type test_type test_name
		source exposure metric semantic_model saved_query unit_test state result source_status`)
}

func (e *evaluator) matcher(c selector.Criterion, at source.Span) (matcher, *source.Diagnostic) {
	method, keys, _ := strings.Cut(c.Method, ".")
	like := glob(c.Value)
	switch method {
	case "fqn":
		return e.byFQN(c.Value), nil
	case "tag":
		return func(n *graph.Node) bool { return slices.ContainsFunc(n.Tags(n.Config), like) }, nil
	case "path":
		return byPath(e.graph.Project.Root, c.Value), nil
	case "file":
		return func(n *graph.Node) bool {
			file := path.Base(n.OriginalPath)
			return like(file) || like(strings.TrimSuffix(file, path.Ext(file)))
		}, nil
	case "package":
		return func(n *graph.Node) bool { return like(n.Package.Name) || c.Value == "this" && n.Package.IsRoot() }, nil
	case "config":
		whole, matches := e.graph.Whole(), byConfig(strings.Split(keys, "."), c.Value)
		return func(n *graph.Node) bool { return matches(whole.Nodes[n.Index]) }, nil
	case "group":
		return func(n *graph.Node) bool {
			group := n.Config.Text("group")
			return group != "" && like(group) && (n.IsExecutable() || n.Kind == project.Metric)
		}, nil
	case "access":
		return func(n *graph.Node) bool { return n.Kind == project.Model && n.Config.Text("access") == c.Value }, nil
	case "resource_type":
		return func(n *graph.Node) bool { return string(n.Kind) == c.Value }, notAmong(at, "resource type", c.Value, kindNames()...)
	case "test_name":
		return func(n *graph.Node) bool {
			return n.Test != nil && like(n.Test.Name) || n.Kind == project.UnitTest && like(n.Name)
		}, nil
	case "test_type":
		return choose(at, "test type", c.Value, testTypes())
	case "version":
		return choose(at, "kind of version", c.Value, versionKinds())
	case "source", "exposure", "metric", "semantic_model", "saved_query", "unit_test":
		return byQualifiedName(project.Kind(method), c.Value, at)
	case "state":
		return e.byState(c.Value, at)
	case "source_status":
		return e.bySourceStatus(c.Value, at)
	case "result":
		return e.byResult(c.Value, at)
	}
	return nil, notAmong(at, "selection method", method, methodNames()...)
}

func choose[T any](at source.Span, what, word string, choices map[string]T) (T, *source.Diagnostic) {
	return choices[word], notAmong(at, what, word, slices.Sorted(maps.Keys(choices))...)
}

func hasWildcard(pattern string) bool { return strings.ContainsAny(pattern, "*?[") }

// glob matches as Python's fnmatch does, where a slash is an ordinary character.
func glob(pattern string) func(string) bool {
	if !hasWildcard(pattern) {
		return func(text string) bool { return text == pattern }
	}
	converted := strings.NewReplacer("/", "\x00", `\`, `\\`, "[!", "[^").Replace(pattern)
	return func(text string) bool {
		matched, err := path.Match(converted, strings.ReplaceAll(text, "/", "\x00"))
		return matched || err != nil && text == pattern
	}
}

func dottedFQNs(nodes []*graph.Node) []string {
	dotted := make([]string, len(nodes))
	parallel.Runs(len(nodes), func(i int) { dotted[i] = strings.Join(nodes[i].FQN, ".") })
	return dotted
}

// byFQN matches a node's name, or the start of its dotted path with or without the package.
func (e *evaluator) byFQN(pattern string) matcher {
	parts := strings.Split(pattern, ".")
	versioned := strings.Join(parts[max(len(parts)-2, 0):], "_")
	like, wild, folder := glob(pattern), hasWildcard(pattern), pattern+"."
	begins := func(name string) bool { return strings.HasPrefix(name, parts[0]) }
	leads := func(dotted string) bool { return like(dotted) || !wild && strings.HasPrefix(dotted, folder) }
	return func(n *graph.Node) bool {
		last := n.FQN[len(n.FQN)-1]
		switch {
		case n.Kind == project.Source:
			return false
		case n.Kind == project.Model && !n.Version.IsZero():
			if n.Name == pattern || n.Name+"_"+last == versioned {
				return true
			}
		case last == pattern:
			return true
		}
		if !wild && !slices.ContainsFunc(n.FQN[:min(len(n.FQN), 2)], begins) {
			return false // as for most nodes, whose paths then need not be joined
		}
		dotted := e.dottedFQNs()[n.Index]
		_, withinPackage, _ := strings.Cut(dotted, ".")
		return leads(dotted) || leads(withinPackage)
	}
}

// byPath matches a node's file, any folder above it, or its YAML file. As in
// dbt, a package's paths count where the root project has the same ones.
func byPath(root *project.Package, pattern string) matcher {
	if dir, err := filepath.Abs(root.Dir); err == nil && filepath.IsAbs(pattern) {
		pattern = "." + strings.TrimPrefix(pattern, dir)
	}
	pattern = path.Clean(filepath.ToSlash(pattern))
	known := map[string]bool{}
	matches := func(file string) bool {
		matched, ok := known[file]
		if !ok {
			if matched, _ = doublestar.Match(pattern, file); matched || pattern == file {
				_, err := root.Files().Stat(filepath.Join(root.Dir, file))
				matched = err == nil
			}
			known[file] = matched
		}
		return matched
	}
	return func(n *graph.Node) bool {
		if _, patch, ok := strings.Cut(n.PatchPath, "://"); ok && matches(patch) {
			return true
		}
		file := path.Clean(n.OriginalPath)
		for !matches(file) {
			if file == path.Dir(file) {
				return false
			}
			file = path.Dir(file)
		}
		return true
	}
}

func byConfig(keys []string, wanted string) matcher {
	equals := func(v value.Value) bool {
		switch v := v.(type) {
		case value.Str:
			return string(v) == wanted || keys[0] == "severity" && strings.EqualFold(string(v), wanted)
		case value.Bool, value.Int:
			return strings.EqualFold(value.ToString(v), wanted)
		}
		return false
	}
	return func(n *graph.Node) bool {
		if !n.IsExecutable() && n.Kind != project.Source {
			return false
		}
		v := n.Config.Get(keys[0])
		for _, key := range keys[1:] {
			dict, _ := v.(*value.Dict)
			v = dict.Get(key)
		}
		if list, ok := v.(*value.List); ok {
			return slices.ContainsFunc(list.Items(), equals)
		}
		return equals(v)
	}
}

func testTypes() map[string]matcher {
	generic := func(n *graph.Node) bool { return n.Test != nil }
	return map[string]matcher{
		"generic": generic, "schema": generic,
		"singular": func(n *graph.Node) bool { return n.Kind == project.Test && n.Test == nil },
		"data":     func(n *graph.Node) bool { return n.Kind == project.Test },
		"unit":     func(n *graph.Node) bool { return n.Kind == project.UnitTest },
	}
}

func versionKinds() map[string]matcher {
	relativeToLatest := func(order int) matcher {
		return func(n *graph.Node) bool {
			return n.Kind == project.Model && !n.Version.IsZero() && n.Version.Compare(n.LatestVersion) == order
		}
	}
	return map[string]matcher{
		"old": relativeToLatest(-1), "latest": relativeToLatest(0), "prerelease": relativeToLatest(1),
		"none": func(n *graph.Node) bool { return n.Kind == project.Model && n.Version.IsZero() },
	}
}

// byQualifiedName matches [package.]name, or [package.]source.table, or a whole source.
func byQualifiedName(kind project.Kind, pattern string, at source.Span) (matcher, *source.Diagnostic) {
	parts := strings.Split(pattern, ".")
	form := "[package.]name"
	if kind == project.Source {
		if form = "source or [package.]source.table"; len(parts) == 1 {
			parts = append(parts, "*")
		}
	} else {
		parts = slices.Insert(parts, len(parts)-1, "*")
	}
	if len(parts) == 2 {
		parts = slices.Insert(parts, 0, "*")
	}
	if len(parts) != 3 {
		return nil, invalid(at, "%s:%s has too many parts", kind, pattern).WithHint("write %s", form)
	}
	inPackage, inSource, named := glob(parts[0]), glob(parts[1]), glob(parts[2])
	return func(n *graph.Node) bool {
		return n.Kind == kind && inPackage(n.Package.Name) && (n.Source == nil || inSource(n.Source.SourceName)) &&
			(named(n.Name) || named(n.VersionedName()))
	}, nil
}
