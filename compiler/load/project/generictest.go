package project

import (
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/interpolate"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A testTarget is what the tests of one YAML entry have in common.
type testTarget struct {
	Reference
	fileKey      string
	quoteColumns bool
	tags         []string
}

// modelArgument returns the template of a test's "model" argument.
func (t testTarget) modelArgument() string {
	switch {
	case t.Kind == Source:
		return "{{ get_where_subquery(source('" + t.SourceName + "', '" + t.Name + "')) }}"
	case !t.Version.IsZero():
		return "{{ get_where_subquery(ref('" + t.Name + "', version='" + t.Version.Text + "')) }}"
	}
	return "{{ get_where_subquery(ref('" + t.Name + "')) }}"
}

// readTests returns the generic tests of columns, and then those of owner itself.
func (f *file) readTests(target testTarget, columns []*Column, owner *yaml.Node) []*Resource {
	var tests []*Resource
	var model value.Value
	read := func(owner *yaml.Node, column *Column) {
		for _, n := range f.testList(owner) {
			if model == nil {
				model = value.Str(target.modelArgument())
			}
			use := testUse{file: f, target: target, column: column, model: model}
			if use.read(n) {
				tests = append(tests, use.resource())
			}
		}
	}
	for _, column := range columns {
		read(column.Entry, column)
	}
	read(owner, nil)
	return tests
}

func (f *file) testList(owner *yaml.Node) []*yaml.Node {
	old, current := f.List(owner, "tests"), f.List(owner, "data_tests")
	if len(old) > 0 && len(current) > 0 {
		f.Report(yaml.Invalidf(owner.Get("tests").Span, `"tests" and "data_tests" cannot both be given`).WithHint(`move these under "data_tests"`))
	}
	if len(old) > 0 {
		return old
	}
	return current
}

// A testUse is one item of a list of tests, while it is being read.
type testUse struct {
	*file
	target testTarget
	column *Column // nil for a test of the whole table
	model  value.Value

	test        GenericTest
	at          source.Span
	name        string // the one given, if any
	description string
	settings    []config.Setting
	proseFaults source.Diagnostics
}

// read takes n apart, and reports whether it is a test.
func (u *testUse) read(n *yaml.Node) bool {
	macro, written := u.split(n)
	if macro == nil || !u.readMacroName(macro) {
		return false
	}
	if u.column != nil {
		u.test.ColumnName = u.column.Name
		if u.column.IsQuoted() || u.column.Quote == nil && u.target.quoteColumns {
			u.test.ColumnName = u.pkg.project.Target.Dialect.Quote(u.column.Name)
		}
	}
	u.test.Arguments = make([]Argument, 0, 2)
	if written != nil {
		u.readOptions(written)
	} else if u.column != nil {
		u.test.Arguments = append(u.test.Arguments, Argument{"column_name", value.Str(u.test.ColumnName), u.column.Span})
	}
	u.test.Arguments = append(u.test.Arguments, Argument{"model", u.model, u.at})
	return true
}

// split returns the node that names the macro, and the mapping of options, if
// any. A test is a name, {name: options}, or options with a test_name.
func (u *testUse) split(n *yaml.Node) (macro, options *yaml.Node) {
	switch {
	case n.Kind == yaml.String:
		return n, nil
	case n.Get("test_name") != nil:
		return n.Get("test_name"), n
	case len(n.Pairs) == 1 && n.Pairs[0].Value.Kind == yaml.Mapping:
		return n.Pairs[0].Key, n.Pairs[0].Value
	case len(n.Pairs) == 1:
		u.Report(yaml.Invalidf(n.Span, "the options of test %q must be a mapping, not %s", n.Pairs[0].Key.Text, n.Pairs[0].Value.Kind).
			WithHint(`indent "key: value" lines below it, or drop the colon if it has none`))
	default:
		u.Report(yaml.Invalidf(n.Span, "a test is a name, or a mapping from one name to its options").
			WithHint("indent the options further than the test's name"))
	}
	return nil, nil
}

func (u *testUse) readMacroName(n *yaml.Node) bool {
	u.at, u.test.Name = n.Span, leadingName(n.Text)
	if rest, dotted := strings.CutPrefix(n.Text[len(u.test.Name):], "."); dotted && u.test.Name != "" && leadingName(rest) != "" {
		u.test.Namespace, u.test.Name = u.test.Name, leadingName(rest)
	}
	if u.test.Name == "" {
		u.Report(yaml.Invalidf(n.Span, "%q is not the name of a test", n.Text).WithHint("write a name such as not_null or dbt_utils.equality"))
	}
	return u.test.Name != ""
}

// leadingName returns the identifier that text starts with. dbt ignores what follows it.
func leadingName(text string) string {
	end := 0
	for end < len(text) && isWordByte(text[end]) && (end > 0 || text[0] > '9') {
		end++
	}
	return text[:end]
}

// flatConfigKeys may stand among a test's arguments instead of under "config".
var flatConfigKeys = []string{
	"severity", "tags", "enabled", "where", "limit", "warn_if", "error_if", "fail_calc",
	"store_failures", "store_failures_as", "meta", "database", "schema", "alias",
}

// readOptions sorts what is written under a test into arguments, config and the rest.
func (u *testUse) readOptions(written *yaml.Node) {
	var column, nested *yaml.Node
	if u.column != nil {
		column = yaml.NewMapping(u.column.Span, "column_name", yaml.NewString(u.test.ColumnName, u.column.Span))
	}
	flat := u.pkg.project.flatTestArguments
	if !flat {
		nested = u.Mapping(written, "arguments")
	}
	options := yaml.Overlay(written, column, nested)
	for key, v := range options.All() {
		switch name := key.Text; {
		case name == "model":
			u.Report(yaml.Invalidf(key.Span, `a test cannot have an argument named "model"`).
				WithHint("it is always the tested resource; give the argument another name"))
		case name == "name":
			u.name = u.Text(options, name)
		case name == "description":
			described, faults := u.pkg.renderer().Prose(yaml.NewMapping(v.Span, name, v), isDescription)
			u.description, u.proseFaults = u.Text(described, name), faults
		case name == "config", name == "test_name" && written.Get(name) == v, name == "arguments" && !flat && nested.Get(name) == nil,
			slices.Contains(flatConfigKeys, name):
		default:
			u.test.Arguments = append(u.test.Arguments, Argument{name, interpolate.Value(v), v.Span})
		}
	}
	u.readConfig(options)
}

func (u *testUse) readConfig(options *yaml.Node) {
	nested := u.Mapping(options, "config")
	flat := &yaml.Node{Span: options.Span}
	for key, v := range options.All() {
		if !slices.Contains(flatConfigKeys, key.Text) {
			continue
		}
		switch inner, truth := nested.Get(key.Text), value.Truth(interpolate.Value(v)); {
		case inner != nil && truth:
			u.Report(setTwice(key, inner))
		case nested != nil && !truth:
			u.Report(source.Warningf(key.Span, CodeUnusedPatch, "dbt ignores a false or empty %q beside \"config\"", key.Text).
				WithHint(`move it under "config"`))
		default:
			flat.Pairs = append(flat.Pairs, yaml.Pair{Key: key, Value: v})
		}
	}
	// dbt renders a setting that is text, but nothing inside a list or mapping.
	rendered, diagnostics := u.pkg.renderer().Tree(yaml.Overlay(flat, nested), func(keys []string) bool { return len(keys) > 1 })
	u.Report(diagnostics...)
	settings := slices.DeleteFunc(settingsOf(rendered), func(s config.Setting) bool { return value.IsNone(s.Value) })
	u.settings = u.pkg.project.withoutAliases(settings)
}

func (u *testUse) resource() *Resource {
	name, shortName := u.name, u.name
	if name == "" {
		name, shortName = u.synthesizeNames()
	}
	own := config.New(config.Test).With(u.settings...)
	if shortName != name && !own.IsSet("alias") {
		u.settings = append(u.settings, config.Setting{Key: "alias", Value: value.Str(shortName), Span: u.at})
	}
	_, belowTopFolder, _ := strings.Cut(u.originalPath, "/")
	r := u.pkg.newResource(Test, name, u.pkg.fqn(belowTopFolder, name), u.at)
	r.ID += "." + u.test.hash(name)
	r.Path, r.OriginalPath, r.Language = shortName+".sql", u.originalPath, SQL

	r.Test = new(u.test)
	r.Test.Target, r.Test.FileKey = u.target.Reference, u.target.fileKey
	if u.description != "" {
		r.Properties, r.ifEnabled = &Properties{Description: u.description}, u.proseFaults
	}
	var columnTags []string
	if u.column != nil {
		columnTags = u.column.Tags
	}
	r.ownTags, r.static = sortedSet(u.target.tags, columnTags, own.Tags()), u.settings
	r.configure(nil)
	return r
}

// AppendColumns adds the columns that t is for. Its column_name wins over a combination.
func (t *GenericTest) AppendColumns(columns []string) []string {
	others := len(columns)
	for _, argument := range t.Arguments {
		if name, ok := value.AsString(argument.Value); ok && argument.Name == "column_name" {
			return append(columns[:others], name)
		}
		if list, ok := argument.Value.(*value.List); ok && argument.Name == "combination_of_columns" {
			for _, item := range list.Items() {
				columns = append(columns, value.ToString(item))
			}
		}
	}
	return append(columns, t.columns...)
}
