package manifest

import (
	"strconv"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/internal/files"
)

func (d *describer) node(n *graph.Node) { d.part("", n, (*describer).nodeFields) }

// part writes an object that takes some work. Templates read few of them, so theirs wait until they do.
func (d *describer) part(key string, n *graph.Node, fields func(*describer, *graph.Node)) {
	if values, ok := d.sink.(*valueSink); ok {
		how, dialect := values.valueOptions, d.dialect
		values.add(key, value.Deferred(func() *value.Dict { return build(how, dialect, n, fields) }))
		return
	}
	d.open(key, false)
	fields(d, n)
	d.close(false)
}

// nodeFields writes the fields of n, in dbt's order.
func (d *describer) nodeFields(n *graph.Node) {
	switch n.Kind {
	case project.Source:
		d.source(n)
	case project.UnitTest:
		d.unitTest(n)
	case project.Exposure:
		d.exposure(n)
	case project.Group:
		d.group(n)
	case project.Metric:
		d.metric(n)
	case project.SemanticModel:
		d.semanticModel(n)
	case project.SavedQuery:
		d.savedQuery(n)
	default:
		d.executable(n)
	}
}

func (d *describer) identity(name string, kind project.Kind, pkg *project.Package, path, originalPath, id string) {
	d.text("name", name)
	d.text("resource_type", string(kind))
	d.text("package_name", pkg.Name)
	d.text("path", path)
	d.text("original_file_path", originalPath)
	d.text("unique_id", id)
}

func (d *describer) resource(n *graph.Node) {
	d.identity(n.Name, n.Kind, n.Package, n.Path, n.OriginalPath, n.ID)
	d.texts("fqn", n.FQN)
}

func (d *describer) config(n *graph.Node) {
	d.ofConfig(&d.lastConfig, n, func(d *describer, n *graph.Node) { d.part("config", n, (*describer).configFields) })
}

func (d *describer) configFields(n *graph.Node) {
	for key, v := range n.Config.All() {
		d.name(key)
		d.value("", v)
	}
}

func (d *describer) unrenderedConfig(n *graph.Node) {
	d.ofConfig(&d.lastUnrendered, n, func(d *describer, n *graph.Node) { d.value("unrendered_config", n.Config.Unrendered()) })
}

// An encodedConfig is the JSON of a field, and the config that it describes.
type encodedConfig struct {
	of   config.Config
	json []byte
}

// ofConfig writes a field that depends only on the config of n. Neighbors mostly share theirs, so JSON is copied.
func (d *describer) ofConfig(last *encodedConfig, n *graph.Node, field func(*describer, *graph.Node)) {
	switch to, isJSON := d.sink.(*jsonSink); {
	case !isJSON:
		field(d, n)
	case last.json != nil && last.of.Same(n.Config):
		to.buffer = append(to.buffer, last.json...)
	default:
		start := len(to.buffer)
		field(d, n)
		*last = encodedConfig{n.Config, append(last.json[:0], to.buffer[start:]...)}
	}
}

// executable describes the kinds that have a body or rows.
func (d *describer) executable(n *graph.Node) {
	own := n.OwnRelation()
	d.optional("database", own.Database)
	d.text("schema", own.Schema)
	d.resource(n)
	d.text("alias", own.Identifier)
	d.checksum(n)
	d.config(n)
	d.texts("tags", n.Tags(n.Config))
	d.text("description", n.Description)
	d.columns(n)
	d.mapping("meta", n.Config.Get("meta"))
	d.optional("group", n.Group())
	d.docsSetting(n.Config.Get("docs"))
	d.optional("patch_path", n.PatchPath)
	d.null("build_path")
	d.unrenderedConfig(n)
	d.created()
	if n.BuildsRelation() {
		d.text("relation_name", d.dialect.Render(own))
	} else {
		d.null("relation_name")
	}
	d.text("raw_code", rawCode(n))
	d.texts("doc_blocks", nil)
	if n.Kind == project.Seed {
		d.text("root_path", n.Package.Dir)
		d.object("depends_on", func() { d.texts("macros", n.Macros) })
		return
	}
	d.code(n)
	switch {
	case n.Kind == project.Model:
		d.model(n)
	case n.Kind == project.Function:
		d.function(n)
	case n.Test != nil:
		d.genericTest(n)
	case n.Hook != nil:
		d.value("index", value.Int(n.Hook.Index))
	}
}

func (d *describer) docsSetting(setting value.Value) {
	docs, _ := setting.(*value.Dict)
	color, _ := value.AsString(docs.Get("node_color"))
	d.object("docs", func() {
		d.flag("show", docs.Get("show") != value.Value(value.False))
		d.optional("node_color", color)
	})
}

func rawCode(n *graph.Node) string {
	if n.Test == nil {
		return n.Body.Text()
	}
	macro := n.Test.MacroName()
	if n.Test.Namespace != "" {
		macro = n.Test.Namespace + "." + macro
	}
	return "{{ " + macro + "(**_dbt_generic_test_kwargs) }}"
}

// maxHashedSeed is the size above which dbt knows a seed only by its path.
const maxHashedSeed = 1 << 20

func (d *describer) checksum(n *graph.Node) {
	d.part("checksum", n, func(d *describer, n *graph.Node) {
		method, sum := checksumOf(n.Resource)
		if n.Kind == project.Seed {
			d.place.Rows = sum
		}
		d.text("name", method)
		d.text("checksum", sum)
	})
}

func checksumOf(n *project.Resource) (method, sum string) {
	if n.Test != nil {
		return "none", ""
	}
	if n.Kind != project.Seed {
		return "sha256", n.Checksum()
	}
	system := n.Package.Files()
	if info, err := system.Stat(n.Filename()); err == nil && info.Size() <= maxHashedSeed {
		if content, err := system.ReadFile(n.Filename(), files.MaxFileBytes); err == nil { // compiling the seed reports the error
			return "sha256", project.Checksum(content)
		}
	}
	return "path", n.OriginalPath
}

func (d *describer) code(n *graph.Node) {
	if n.Language == project.Python {
		d.text("language", string(project.Python))
	} else {
		d.text("language", string(project.SQL))
	}
	d.refs(n)
	d.calls("sources", n, project.Source)
	d.calls("metrics", n, project.Metric)
	d.calls("functions", n, project.Function)
	d.dependsOn(n)
	d.compiled(n)
	contract, _ := n.Config.Get("contract").(*value.Dict)
	d.object("contract", func() {
		d.flag("enforced", n.Config.ContractEnforced())
		d.flag("alias_types", contract.Get("alias_types") != value.Value(value.False))
		d.optional("checksum", contractChecksum(n))
	})
}

func (d *describer) compiled(n *graph.Node) {
	d.place.Query.From = d.offset()
	defer func() { d.place.Query.To = d.offset() }()
	code, ok := d.run.compiled(n)
	if !ok {
		d.null("compiled_path")
		return
	}
	d.text("compiled_path", d.compiledFolder+n.OutputPath)
	d.flag("compiled", true)
	d.text("compiled_code", code)
	d.flag("extra_ctes_injected", true)
	d.texts("extra_ctes", nil)
}

func (d *describer) refs(n *graph.Node) {
	d.list("refs", func() {
		for _, ref := range n.AllRefs() {
			if ref.Kind == project.Model {
				d.object("", func() {
					d.text("name", ref.Name)
					d.optional("package", ref.Package)
					d.version("version", ref.Version)
				})
			}
		}
	})
}

// calls lists the arguments of each reference to the given kind.
func (d *describer) calls(key string, n *graph.Node, kind project.Kind) {
	d.list(key, func() {
		for _, ref := range n.AllRefs() {
			if ref.Kind != kind {
				continue
			}
			d.list("", func() {
				for _, argument := range [...]string{ref.Package, ref.SourceName, ref.Name} {
					if argument != "" {
						d.text("", argument)
					}
				}
			})
		}
	})
}

func (d *describer) dependsOn(n *graph.Node) {
	d.part("depends_on", n, func(d *describer, n *graph.Node) {
		d.texts("macros", n.Macros)
		d.list("nodes", func() {
			for _, parent := range n.Parents {
				d.text("", parent.ID)
			}
		})
	})
}

func (d *describer) version(key string, v project.Version) {
	if !v.Number {
		d.optional(key, v.Text)
	} else if whole, err := strconv.ParseInt(v.Text, 10, 64); err == nil {
		d.value(key, value.Int(whole))
	} else {
		fraction, _ := strconv.ParseFloat(v.Text, 64) // it was written as a number
		d.value(key, value.Float(fraction))
	}
}

func (d *describer) genericTest(n *graph.Node) {
	d.optional("column_name", n.Test.ColumnName)
	d.optional("file_key_name", n.Test.FileKey)
	if tested := n.Test.Tested; tested.Kind != project.Source {
		d.text("attached_node", tested.ID)
	} else {
		d.null("attached_node")
	}
	d.part("test_metadata", n, func(d *describer, n *graph.Node) {
		d.text("name", n.Test.Name)
		d.object("kwargs", func() {
			for _, argument := range n.Test.Arguments {
				d.name(argument.Name)
				d.value("", argument.Value)
			}
		})
		d.optional("namespace", n.Test.Namespace)
	})
}
