package dbt

import (
	"slices"
	"strings"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt/api"
	"drydock/dialects"
	"drydock/parser/source"
)

func sourceRef(t value.Thread, args value.Args) (value.Value, error) {
	return refer(t, project.Source, "source", args)
}

func metricRef(t value.Thread, args value.Args) (value.Value, error) {
	return refer(t, project.Metric, "metric", args)
}

func functionRef(t value.Thread, args value.Args) (value.Value, error) {
	return refer(t, project.Function, "function", args)
}

// refer notes a reference while parsing, and afterwards returns what it means.
func refer(t value.Thread, kind project.Kind, function string, args value.Args) (value.Value, error) {
	c := contextOf(t)
	reference, err := referenceOf(kind, function, args)
	if err != nil {
		return nil, err
	}
	reference.Span = c.blame(t.ArgSpan(len(args.Positional) - 1))
	if c.parsing() {
		c.found.refs = append(c.found.refs, reference)
		return c.ownRelation(), t.Spend(value.RecordSteps(0)) // what it means is not known yet
	}
	target, err := c.renderer.resolve(c.node, reference)
	if err != nil {
		return nil, err
	}
	switch kind {
	case project.Metric:
		return manifest.Describe(c.native.dialect, target), nil
	case project.Function:
		return c.relation(target.Relation, api.Function), nil
	}
	relation, err := c.relationOf(t, target)
	if err != nil {
		return nil, err
	}
	if d := target.Deferred; d != nil && d.IfAbsent && c.Overrides == nil {
		c.assume()(&reads.Fact{Kind: reads.RelationExists, Relation: d.Own, Remedy: deferRemedy})
	}
	return c.narrowed(relation, target), nil
}

const deferRemedy = "Pass --favor-state to defer it all the same, or a new catalog (drydock catalog) as --catalog to read that relation"

func referenceOf(kind project.Kind, function string, args value.Args) (project.Reference, error) {
	reference, count := project.Reference{Kind: kind}, len(args.Positional)
	if count != 2 && (count != 1 || kind == project.Source) {
		hint := "write %[1]s('name') or %[1]s('package', 'name')"
		if kind == project.Source {
			hint = "write %[1]s('source', 'table')"
		}
		return reference, value.Errorf("%s() cannot take %d names", function, count).WithHint(hint, function)
	}
	var names [2]string
	for i, arg := range args.Positional {
		name, isText := value.AsString(arg)
		if undefined, ok := arg.(*value.Undefined); ok {
			return reference, undefined.Err()
		} else if !isText {
			return reference, value.Errorf("%s() takes names, not a %s", function, arg.TypeName()).WithHint("put the name in quotes")
		}
		names[2-count+i] = name
	}
	if reference.Name = names[1]; kind == project.Source {
		reference.SourceName = names[0]
	} else {
		reference.Package = names[0]
	}
	for _, key := range []string{"v", "version"} {
		if version := args.Keyword(key); version != nil && value.Truth(version) {
			reference.Version = project.VersionOf(version)
		}
	}
	return reference, nil
}

// resolve returns the node that a reference means, which parsing must have seen.
func (r *Renderer) resolve(from *graph.Node, reference project.Reference) (*graph.Node, error) {
	target, err := r.graph.Resolve(from, reference)
	if err != nil || reference.Kind == project.Source || from.Kind == project.Operation || from == target || dependsOn(from, target) {
		return target, err
	}
	return nil, source.Errorf(reference.Span, CodeHiddenRef,
		"%s refers to %q only while `execute` is true, too late to order the two", from.Name, reference.Name).
		WithHint("add this line to the file: -- depends_on: {{ ref('%s') }}", reference.Name)
}

func dependsOn(n, parent *graph.Node) bool {
	_, found := slices.BinarySearchFunc(parent.Children, n, graph.ByIndex)
	return found
}

// relationOf returns the value that stands for target in a query.
func (c *context) relationOf(t value.Thread, target *graph.Node) (*api.Relation, error) {
	if stand, ok := c.Overrides.input(target); ok {
		return c.adapter.CTE(stand), nil
	}
	if c.Overrides != nil || target.IsEphemeral() {
		if !c.session.inlined[target] {
			if c.session.inlined == nil {
				c.session.inlined = map[*graph.Node]bool{}
			}
			c.session.inlined[target] = true
			c.outcome.Inlined = append(c.outcome.Inlined, target)
		}
		return c.adapter.CTE(c.renderer.CTEName(target)), nil
	}
	if target.Kind == project.Source && c.dialectContext == c.native {
		return c.adapter.Source(t, target.Relation, target.Name, sourceSettings(target)...)
	}
	c.outcome.Reads.Clock = c.outcome.Reads.Clock || target.NameExpires
	return c.relation(target.Relation, api.Untyped), nil
}

// relation returns the value for a name. In a query that will be transpiled,
// every part is quoted, so that the name comes back from the parser unchanged.
func (c *context) relation(name dialects.Relation, kind api.RelationType) *api.Relation {
	if c.dialectContext != c.native {
		name.Quote = c.dialect.Names.Quote
	}
	return c.adapter.Relation(name, kind)
}

func (c *context) this() value.Value {
	if stand, ok := c.Overrides.input(c.node); ok {
		return c.adapter.CTE(stand)
	}
	if c.node.Kind == project.Operation {
		if c.run.Macro != "" {
			return nil // run-operation has no such name
		}
		return value.None
	}
	return c.ownRelation()
}

func (c *context) ownRelation() value.Value {
	if c.own == nil {
		c.own = c.relation(c.node.Relation, api.Untyped)
	}
	return c.own
}

// eventTime returns the event_time column of target as a query has to write it.
func (c *context) eventTime(target *graph.Node) string {
	name := value.ToString(target.Config.Get("event_time"))
	quoted := target.Source != nil && target.Source.Quoting.Column != nil && *target.Source.Quoting.Column
	for _, column := range target.Columns {
		if column.Name == name && column.Quote != nil {
			quoted = *column.Quote
		}
	}
	if quoted {
		return c.dialect.Quote(name)
	}
	return name
}

// Overrides are what a unit test puts in place of a model's surroundings.
// With them, every reference is the name of a CTE.
type Overrides struct {
	// Inputs names the CTE that stands for each node that has a fixture.
	Inputs map[*graph.Node]string
	// Macros gives what a macro returns, by "name" or "package.name".
	Macros, Vars, EnvVars *value.Dict
}

func (o *Overrides) input(n *graph.Node) (string, bool) {
	if o == nil {
		return "", false
	}
	name, ok := o.Inputs[n]
	return name, ok
}

// macro returns what stands in for a name in a package, which may be "", or nil.
func (o *Overrides) macro(pkg, name string) value.Value {
	if o == nil {
		return nil
	}
	result := o.Macros.Get(strings.TrimPrefix(pkg+"."+name, "."))
	if result == nil && (pkg == "" || pkg == "dbt") { // a built-in macro goes by both names
		if result = o.Macros.Get(name); result == nil {
			result = o.Macros.Get("dbt." + name)
		}
	}
	if result == nil || pkg == "" && name != "ref" && function(name) == nil && slices.Contains(builtinNames, name) {
		return result // a value such as invocation_id, which is not called
	}
	return value.Builtin(func(value.Thread, value.Args) (value.Value, error) { return value.DeepCopy(result), nil })
}
