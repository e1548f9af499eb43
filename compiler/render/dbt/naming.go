package dbt

import (
	"strings"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/macros"
	"drydock/dialects"
	"drydock/parser/source"
)

// defaultRelation returns what `this` is until a resource's config is known.
func (e *Engine) defaultRelation(r *project.Resource) dialects.Relation {
	target := e.project.Target
	relation := target.Dialect.Relation(target.Database, target.Schema, r.DefaultAlias())
	if r.Kind != project.Function { // as for a source, dbt leaves the project's quoting out
		relation.Quote = e.project.Quoting
	}
	return relation
}

// name gives n its database, schema and alias, through the macros that a project may replace.
func (e *Engine) name(n *graph.Node) error {
	parts := [...]struct {
		key, macro, snapshotKey, quotingKey string
		name                                *string
		quoted                              *bool
	}{
		{"database", "generate_database_name", "target_database", "database", &n.Relation.Database, &n.Relation.Quote.Database},
		{"schema", "generate_schema_name", "target_schema", "schema", &n.Relation.Schema, &n.Relation.Quote.Schema},
		{"alias", "generate_alias_name", "", "identifier", &n.Relation.Identifier, &n.Relation.Quote.Identifier},
	}
	quoting, _ := n.Config.Get("quoting").(*value.Dict)
	for _, part := range parts {
		name, err := e.generateName(n, part.macro, part.key)
		if err != nil {
			return err
		}
		if *part.name = name; n.Kind == project.Snapshot && n.Config.IsSet(part.snapshotKey) {
			*part.name = n.Config.Text(part.snapshotKey)
		}
		if choice := quoting.Get(part.quotingKey); !value.IsAbsent(choice) {
			*part.quoted = value.Truth(choice)
		}
	}
	if e.project.Target.Database == "" && n.Relation.Database == value.ToString(value.None) {
		n.Relation.Database = "" // the macro printed target.database, and the target has none
	}
	storedByFlag := n.Kind == project.Test && e.run.StoreFailures && !n.Config.IsSet("store_failures")
	if n.Relation.Identifier == "" && (n.BuildsRelation() || storedByFlag) {
		return source.Errorf(n.Span, CodeInvalidName, "generate_alias_name gave %s an empty name", n.Name).
			WithHint("return node.name when there is no custom alias")
	}
	return nil
}

// namersOf returns the node that a naming macro runs as, by the macro's package.
// It sees the variables and macros of that package, whichever node it names.
func namersOf(p *project.Project) map[string]*graph.Node {
	namers := map[string]*graph.Node{}
	for _, pkg := range p.Packages {
		namers[pkg.Name] = &graph.Node{Resource: &project.Resource{Package: pkg, Span: pkg.Span, Properties: &project.Properties{}}}
	}
	namers[macros.Builtin] = namers[p.Root.Name]
	return namers
}

// A nameKey is all that a generated name depends on, unless its macro looks at the node.
type nameKey struct {
	macro  *template.Macro
	custom value.Value // None or a Str
}

type generatedName struct {
	name string
	read *reads.Record // nil outside a workspace
}

func (e *Engine) generateName(n *graph.Node, macro, key string) (string, error) {
	call := nameKey{e.native.macros.Visible(n.Package).Get(macro), value.None}
	if custom := n.Config.Get(key); !value.IsAbsent(custom) {
		call.custom = value.Str(value.ToString(custom))
		n.NameExpires = n.NameExpires || n.Parsed.Expires()
	}
	if key == "alias" && value.IsNone(call.custom) && call.macro == e.plainAliases {
		return n.DefaultAlias(), nil
	}
	if known, ok := e.names.Load(call); ok {
		e.noteAll(known.(generatedName).read)
		return known.(generatedName).name, nil
	}
	var read *reads.Record
	if e.noted != nil {
		read = new(reads.Record)
		defer e.noteAll(read)
		e = e.noting(read)
	}
	subject := &namedNode{dialect: e.native.dialect, node: n}
	var name string
	c, err := context{Engine: e, dialectContext: e.native, node: e.namers[call.macro.Package], naming: true}.evaluate(func(c *context) error {
		result, err := value.Call(c.thread, call.macro, value.Positional(call.custom, subject))
		if !value.IsAbsent(result) {
			name = strings.TrimSpace(value.ToString(result))
		}
		return err
	})
	n.Parsed.Add(c.outcome.Reads)
	n.NameExpires = n.NameExpires || c.outcome.Reads.Expires()
	if err == nil && !subject.read && !c.outcome.Reads.Expires() {
		e.names.Store(call, generatedName{name, read})
	}
	return name, err
}

// A namedNode is the argument `node` of a macro that generates a name. Describing a
// whole node costs more than the rest of parsing it, so that waits until it is needed.
type namedNode struct {
	dialect *dialects.Dialect
	node    *graph.Node
	read    bool
	fields  *value.Dict
}

func (*namedNode) TypeName() string { return "Node" }

func (n *namedNode) Attr(name string) (value.Value, error) {
	n.read = true
	switch {
	case name == "name":
		return value.Str(n.node.Name), nil
	case name == "resource_type":
		return value.Str(n.node.Kind), nil
	case name == "version" && n.node.Version.IsZero():
		return value.None, nil
	case n.fields == nil:
		n.fields = manifest.Describe(n.dialect, n.node)
	}
	if field := n.fields.Get(name); field != nil {
		return field, nil
	}
	return value.Attr(n.fields, name)
}

func (n *namedNode) Index(key value.Value) (value.Value, error) { return n.Attr(value.ToString(key)) }
