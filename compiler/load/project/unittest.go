package project

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"drydock/compiler/jinja/value"
	"drydock/parser/sheet"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A unitTestReader reads the unit tests of one file.
type unitTestReader struct {
	*file
	byName   index
	fixtures map[string]*file // of its package, by name
}

func declareUnitTests(files, schemas []*file) {
	if !slices.ContainsFunc(schemas, func(f *file) bool { return len(f.schema.unitTests) > 0 }) {
		return
	}
	byName := indexOf(files) // versioned models have their real names by now
	fixtures := map[*Package]map[string]*file{}
	for _, f := range files {
		if f.role == fixtureRole && f.content != nil {
			if fixtures[f.pkg] == nil {
				fixtures[f.pkg] = map[string]*file{}
			}
			fixtures[f.pkg][f.stem()] = f
		}
	}
	for _, f := range schemas {
		for _, e := range f.schema.unitTests {
			unitTestReader{f, byName, fixtures[f.pkg]}.declareUnitTest(e)
		}
	}
}

func (u unitTestReader) declareUnitTest(e entry) {
	modelName := u.Required(e.Node, "model", "this unit test")
	test := u.readCase(e)
	if modelName == "" {
		return
	}
	_, belowTopFolder, _ := strings.Cut(u.originalPath, "/")
	for _, model := range u.testedModels(e) {
		r := u.declareEntry(UnitTest, e)
		r.ID = string(UnitTest) + "." + u.pkg.Name + "." + modelName + "." + e.name
		if r.Version = model.Version; !r.Version.IsZero() {
			r.ID += "_v" + r.Version.Text
		}
		r.FQN = u.pkg.fqn(belowTopFolder, modelName, e.name)
		r.UnitTest = new(test)
		r.UnitTest.Model = model
		r.References = []Reference{{Kind: Model, Package: model.Package.Name, Name: model.Name, Version: model.Version, Span: e.Get("model").Span}}
		r.configure(settingsOf(u.Mapping(e.Node, "config")))
	}
}

// testedModels returns the model that e names, or each version of it that e includes.
func (u unitTestReader) testedModels(e entry) []*Resource {
	named := e.Get("model")
	name, _, _ := strings.Cut(strings.TrimSpace(named.Text), " ")
	models := u.byName.find(name, func(r *Resource) bool { return r.Kind == Model && r.Package == u.pkg })
	if len(models) == 0 {
		u.Report(yaml.Invalidf(named.Span, "package %q has no model named %q", u.pkg.Name, name).
			WithHint("name the model as its file, without ref()").WithLateSuggestion(name, maps.Keys(u.byName)))
		return nil
	}
	filter := u.Mapping(e.Node, "versions")
	include, exclude := u.Texts(filter, "include"), u.Texts(filter, "exclude")
	if models[0].Version.IsZero() && len(include)+len(exclude) == 0 {
		return []*Resource{likeliest(models)}
	}
	models = slices.DeleteFunc(slices.Clone(models), func(r *Resource) bool {
		return r.Version.IsZero() || slices.Contains(exclude, r.Version.Text) || len(include) > 0 && !slices.Contains(include, r.Version.Text)
	})
	if len(models) == 0 {
		u.Report(yaml.Invalidf(filter.Span, "this leaves no version of model %q to test", name).WithHint("name versions that the model has"))
	}
	return models
}

func (u unitTestReader) readCase(e entry) UnitTestCase {
	overrides := u.Mapping(e.Node, "overrides")
	override := func(key string) *value.Dict {
		return cmp.Or(dictOf(u.Mapping(overrides, key)), value.Freeze(value.NewDict(0)))
	}
	test := UnitTestCase{Macros: override("macros"), Vars: override("vars"), EnvVars: override("env_vars")}
	for _, n := range u.Mappings(e.Node, "given") {
		given := Fixture{Span: n.Span, Input: u.Required(n, "input", "this fixture")}
		if given.Input != "" && given.Input != "this" {
			given.Target = u.reference(n.Get("input"))
		}
		test.Given = append(test.Given, u.readRows(given, n))
	}
	if n := u.Mapping(e.Node, "expect"); n != nil {
		test.Expect = u.readRows(Fixture{Span: n.Span}, n)
	} else if e.Get("expect").IsNull() {
		u.Required(e.Node, "expect", "this unit test")
	}
	return test
}

// readRows completes a fixture with its rows, wherever they are.
func (u unitTestReader) readRows(fixture Fixture, n *yaml.Node) Fixture {
	fixture.Format = cmp.Or(FixtureFormat(u.Choice(n, "format", "dict", "csv", "sql")), FixtureDict)
	fixture.File = u.Text(n, "fixture")
	switch {
	case fixture.Format == FixtureSQL:
		fixture.SQL = yaml.Locate(u.fixtureText(fixture, n))
	case fixture.Format == FixtureCSV:
		text, at := u.fixtureText(fixture, n)
		fixture.Rows = u.csvRows(text, at, ',', value.None)
	case fixture.File != "":
		u.Report(yaml.Invalidf(n.Get("fixture").Span, "a fixture file needs a format").WithHint(`add "format: csv" or "format: sql"`))
	case n.Get("rows").IsNull():
		fixture.Rows = u.seedRows(fixture)
	default:
		for _, row := range u.Mappings(n, "rows") {
			fixture.Rows = append(fixture.Rows, dictOf(row))
		}
	}
	// Engines take a union's types from its first row.
	if i := slices.IndexFunc(fixture.Rows, hasNoNulls); i > 0 {
		fixture.Rows[0], fixture.Rows[i] = fixture.Rows[i], fixture.Rows[0]
	}
	return fixture
}

func hasNoNulls(row *value.Dict) bool {
	for _, v := range row.All() {
		if value.IsNone(v) {
			return false
		}
	}
	return true
}

// fixtureText returns the CSV or SQL of a fixture, from its file or its "rows", and where that is.
func (u unitTestReader) fixtureText(fixture Fixture, n *yaml.Node) (string, source.Span) {
	if fixture.File == "" {
		if text := u.Required(n, "rows", "this fixture"); text != "" {
			return text, n.Get("rows").Span
		}
		return "", n.Span
	}
	if f := u.fixtures[fixture.File]; f != nil {
		whole := trimmed(f.content.File)
		return whole.Text(), whole
	}
	u.Report(yaml.Invalidf(n.Get("fixture").Span, "there is no fixture file named %q", fixture.File).
		WithHint("put it in tests/fixtures, and name it without its extension").WithSuggestion(fixture.File, maps.Keys(u.fixtures)))
	return "", n.Span
}

// seedRows returns the rows of a fixture that has none of its own, and so stands for a seed.
func (u unitTestReader) seedRows(fixture Fixture) []*value.Dict {
	var seeds []*Resource
	if target := fixture.Target; target != nil {
		seeds = u.byName.find(target.Name, func(r *Resource) bool { return r.Kind == Seed && r.Package.Name == cmp.Or(target.Package, u.pkg.Name) })
	}
	if len(seeds) == 0 {
		u.Report(yaml.Invalidf(fixture.Span, "this fixture has no rows").WithHint(`add "rows", which only the input of a seed may leave out; "rows: []" is none`))
		return nil
	}
	seed := seeds[0]
	seed.isFixture = true
	text, err := seed.Package.readText(seed.OriginalPath)
	if err != nil {
		u.Report(seed.Package.unreadable(seed.OriginalPath, err))
		return nil
	}
	u.pkg.project.Digests.addRows(text)
	delimiter, _ := utf8.DecodeRuneInString(cmp.Or(seed.DeclaredConfig().Text("delimiter"), ","))
	return u.csvRows(text.Text, text.Span(0, len(text.Text)), delimiter, value.Str(""))
}

// csvRows returns the rows of CSV text, with empty for each empty cell.
func (u unitTestReader) csvRows(text string, at source.Span, delimiter rune, empty value.Value) []*value.Dict {
	if strings.TrimSpace(text) == "" {
		return nil
	}
	report := func(d *source.Diagnostic) {
		written := yaml.Locate(text, at)
		d.Span = written.File.Span(int(written.Start+d.Span.Start), int(written.Start+d.Span.End))
		u.Report(d)
	}
	file, err := source.Decode(at.Path(), []byte(text)) // an escape in YAML can make any line ending
	if err != nil {
		report(source.AsDiagnostic(err, at, sheet.CodeMalformed))
		return nil
	}
	table, fault := sheet.Open(file, delimiter)
	if fault != nil {
		report(fault)
		return nil
	}
	var rows []*value.Dict
	for cells, fault := range table.Rows() {
		if fault != nil {
			report(fault)
			break
		}
		row := value.NewDict(len(cells))
		for i, cell := range cells {
			if row.Put(table.Header[i].Text, empty); cell.Text != "" {
				row.Put(table.Header[i].Text, value.Str(cell.Text))
			}
		}
		rows = append(rows, value.Freeze(row))
	}
	return rows
}
