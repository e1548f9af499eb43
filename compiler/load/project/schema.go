package project

import (
	"slices"

	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A schemaFile is what a YAML file of properties says that must wait for other files.
type schemaFile struct {
	patches   []*patch
	macros    []entry
	sources   []entry
	unitTests []entry
}

// An entry is one item of a list such as "models", with its Jinja rendered.
type entry struct {
	*yaml.Node
	name    string
	at      source.Span // of the name
	written *yaml.Node

	// proseFaults are the errors in its descriptions. dbt renders those only
	// for enabled resources, so projects carry stale ones unawares.
	proseFaults source.Diagnostics
}

var schemaKeys = []string{
	"version", "models", "seeds", "snapshots", "sources", "macros", "data_tests", "analyses", "exposures",
	"functions", "metrics", "groups", "semantic_models", "unit_tests", "saved_queries", "anchors",
}

// declareProperties reads a YAML file of properties.
func (f *file) declareProperties() {
	root := f.content.tree
	if root.Kind != yaml.Mapping {
		f.Report(yaml.Invalidf(root.Span, "a file of properties must be a mapping, not %s", root.Kind).
			WithHint(`start it with a key such as "models:" or "sources:", or list it in .dbtignore`))
		return
	}
	f.CheckKeys(root, schemaKeys)
	for _, list := range schemaKeys {
		declare := f.declarerOf(list)
		if declare == nil {
			continue
		}
		for _, written := range f.Mappings(root, list) {
			if e := f.renderEntry(list, written); e.name != "" {
				declare(e)
			}
		}
	}
}

func (f *file) declarerOf(list string) func(entry) {
	switch list {
	case "models", "seeds", "snapshots", "analyses", "data_tests", "functions":
		return func(e entry) { f.readPatch(list, e) }
	case "sources":
		return func(e entry) { f.schema.sources = append(f.schema.sources, e) }
	case "macros":
		return func(e entry) { f.schema.macros = append(f.schema.macros, e) }
	case "unit_tests":
		return func(e entry) { f.schema.unitTests = append(f.schema.unitTests, e) }
	case "exposures":
		return f.declareExposure
	case "groups":
		return f.declareGroup
	case "metrics":
		return f.declareMetric
	case "semantic_models":
		return f.declareSemanticModel
	case "saved_queries":
		return f.declareSavedQuery
	}
	return nil
}

func (f *file) renderEntry(list string, written *yaml.Node) entry {
	renderer := f.pkg.renderer()
	rendered, diagnostics := renderer.Tree(written, func(keys []string) bool { return isDescription(keys) || isLeftAlone(list, keys) })
	f.Report(diagnostics...)
	e := entry{written: written}
	// A source's tables are enabled one by one, so each renders its own descriptions.
	e.Node, e.proseFaults = renderer.Prose(rendered, func(keys []string) bool { return keys[0] != "tables" && isDescription(keys) })
	if e.Get("name").IsNull() && !written.Get("name").IsNull() {
		return e // its Jinja failed, which has been reported
	}
	if e.name = f.Required(e.Node, "name", "this item"); e.name != "" {
		e.at = e.Get("name").Span
	}
	return e
}

// isDescription reports whether keys, in which "" stands for an item of a list,
// lead to the description of an entry or of one of its parts.
func isDescription(keys []string) bool {
	last := len(keys) - 1
	return keys[last] == "description" && (last == 0 || keys[last-1] == "") && !slices.ContainsFunc(keys, isUserData)
}

func isUserData(key string) bool {
	return key == "meta" || key == "config" || key == "rows" || isTestsKey(key)
}

func isTestsKey(key string) bool { return key == "tests" || key == "data_tests" }

// isLeftAlone reports whether keys lead to Jinja that dbt renders later, or never.
func isLeftAlone(list string, keys []string) bool {
	switch {
	case list == "sources" && keys[0] == "tables" && len(keys) > 2:
		keys = keys[2:]
	case list == "metrics" && slices.Contains(keys[max(len(keys)-2, 0):], "filter"):
		return true
	case list == "saved_queries" && len(keys) > 1 && keys[0] == "query_params" && keys[1] == "where":
		return true
	case keys[0] == "versions" && len(keys) > 2:
		keys = keys[2:]
	}
	switch first := keys[0]; {
	case isTestsKey(first), first == "loaded_at_query":
		return true
	case first == "config" && len(keys) > 1:
		return isHookKey(keys[1]) || keys[1] == "loaded_at_query"
	}
	return len(keys) > 2 && keys[0] == "columns" && isTestsKey(keys[2])
}

// patchPath returns f in the form of dbt's patch_path.
func (f *file) patchPath() string { return patchPath(f.pkg, f.originalPath) }

func patchPath(pkg *Package, originalPath string) string { return pkg.Name + "://" + originalPath }

// declareEntry adds a resource that exists only in YAML.
func (f *file) declareEntry(kind Kind, e entry) *Resource {
	r := f.declare(kind, e.name, e.at)
	r.Properties = &Properties{Entry: e.Node, Description: f.Text(e.Node, "description")}
	r.ifEnabled = e.proseFaults
	return r
}
