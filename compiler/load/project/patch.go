package project

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"drydock/compiler/load/config"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A patch is the YAML properties of a resource that another file declares, or
// of one version of a model.
type patch struct {
	entry
	file       *file
	list       string // such as "models"
	properties *Properties
	settings   []config.Setting
	references []Reference
	tests      []*Resource

	definedIn string // the file's name, for a version
}

var patchKeys = []string{
	"name", "description", "columns", "config", "data_tests", "tests", "meta", "docs", "group", "contract", "access", "tags",
	"constraints", "versions", "latest_version", "deprecation_date", "time_spine", "quote_columns", "relation", "arguments", "returns",
}

func (p *patch) kind() Kind {
	switch p.list {
	case "models":
		return Model
	case "seeds":
		return Seed
	case "snapshots":
		return Snapshot
	case "analyses":
		return Analysis
	case "functions":
		return Function
	}
	return Test
}

func (f *file) readPatch(list string, e entry) {
	f.CheckKeys(e.Node, patchKeys)
	if list == "snapshots" && f.Text(e.Node, "relation") != "" {
		f.declareSnapshotOf(e)
	}
	settings, columns := f.configOf(e.Node), f.readColumns(f.Mappings(e.Node, "columns"))
	if versions := f.Mappings(e.Node, "versions"); list == "models" && len(versions) > 0 {
		f.readVersions(e, versions, settings, columns)
		return
	}
	f.addPatch(&patch{entry: e, list: list, settings: settingsOf(settings), properties: &Properties{
		Description:     f.Text(e.Node, "description"),
		Columns:         columns,
		Constraints:     f.readConstraints(e.Node),
		DeprecationDate: f.readDate(e.Node, "deprecation_date"),
	}}, e.Node)
}

// addPatch completes p with its tests: those of its columns and those of testOwner.
func (f *file) addPatch(p *patch, testOwner *yaml.Node) {
	p.file, p.properties.PatchPath, p.properties.Entry = f, f.patchPath(), p.Node
	if p.kind().IsRefable() {
		target := testTarget{
			Reference:    Reference{Kind: Model, Name: p.name, Version: p.properties.Version, Span: p.at},
			fileKey:      p.list + "." + p.name,
			quoteColumns: f.Bool(p.Node, "quote_columns", false),
		}
		p.tests = f.readTests(target, p.properties.Columns, testOwner)
	}
	p.properties.Columns = distinctColumns(p.properties.Columns)
	if p.kind() == Model {
		p.references = f.checkConstraints(p.properties)
	}
	f.schema.patches = append(f.schema.patches, p)
}

// configOf returns an entry's "config", with the settings that may also stand beside it.
func (f *file) configOf(owner *yaml.Node) *yaml.Node {
	settings := f.Mapping(owner, "config")
	for key, v := range owner.All() {
		switch key.Text {
		case "meta", "docs", "group", "contract", "access":
			if inner := settings.Get(key.Text); inner != nil {
				f.Report(setTwice(key, inner))
			} else if !v.IsNull() {
				settings = yaml.Overlay(settings, &yaml.Node{Span: owner.Span, Pairs: []yaml.Pair{{Key: key, Value: v}}})
			}
		}
	}
	return settings
}

func setTwice(key, inner *yaml.Node) *source.Diagnostic {
	return yaml.Invalidf(key.Span, `%q is set both here and under "config"`, key.Text).
		WithNote(inner.Span, "this is the other").WithHint(`keep only the one under "config"`)
}

func (f *file) readDate(owner *yaml.Node, key string) time.Time {
	text := f.Text(owner, key)
	if text == "" {
		return time.Time{}
	}
	moment, _, ok := yaml.ParseTime(text)
	if !ok {
		f.Report(yaml.Invalidf(owner.Get(key).Span, "%q is not a date", text).WithHint("write it as 2030-01-31, or 2030-01-31 12:00:00+00:00"))
	}
	return moment
}

// declareSnapshotOf declares a snapshot that has a "relation" instead of a file.
func (f *file) declareSnapshotOf(e entry) {
	relation := e.Get("relation")
	if f.reference(relation) == nil {
		return
	}
	r := f.declare(Snapshot, e.name, e.at)
	r.Path = f.path + "/" + e.name + ".sql"
	r.Body, r.Language = yaml.Locate("select * from {{ "+relation.Text+" }}", relation.Span), SQL
	r.configure(nil)
}

// An index finds resources by name.
type index map[string][]*Resource

func indexOf(files []*file) index {
	byName := make(index, len(files))
	for _, f := range files {
		for _, r := range f.resources {
			if r.takesPatches() {
				byName[r.Name] = append(byName[r.Name], r)
			}
		}
	}
	return byName
}

func (r *Resource) takesPatches() bool {
	return r.Kind.IsRefable() || r.Kind == Analysis || r.Kind == Function || r.Kind == Test && r.Test == nil
}

// find returns the resources with a name that pass a test.
func (x index) find(name string, wanted func(*Resource) bool) []*Resource {
	unwanted := func(r *Resource) bool { return !wanted(r) }
	if all := x[name]; !slices.ContainsFunc(all, unwanted) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(x[name]), unwanted)
}

func isDeclaredEnabled(r *Resource) bool { return r.DeclaredConfig().Enabled() }

// likeliest returns the one of several namesakes that is most likely enabled.
func likeliest(resources []*Resource) *Resource {
	return resources[max(slices.IndexFunc(resources, isDeclaredEnabled), 0)]
}

// applyPatches gives resources their YAML properties. Each package's
// own come first, so that a second description is blamed on the outsider.
// No patch names a resource of onlyForHints.
func applyPatches(byName index, onlyForHints, schemas []*file) {
	var foreign, replaced []*patch
	for _, f := range schemas {
		for _, p := range f.schema.patches {
			switch own := p.findOwn(byName); {
			case len(own) == 0:
				foreign = append(foreign, p)
			case len(byName[p.name]) > len(own) && p.definedIn == "" && !slices.ContainsFunc(own, isDeclaredEnabled):
				replaced = append(replaced, p)
			default:
				p.apply(own)
			}
		}
	}
	// A project may disable a package's resource and supply its own, which inherits the properties.
	for _, p := range replaced {
		heirs := byName.find(p.name, func(r *Resource) bool { return r.Kind == p.kind() && r.PatchPath == "" && isDeclaredEnabled(r) })
		if len(heirs) == 0 {
			heirs = p.findOwn(byName)
		}
		p.apply(heirs)
	}
	for _, p := range foreign {
		if unused := p.applyElsewhere(byName); unused != nil {
			p.file.Report(unused.WithLateHint(func() string {
				names := slices.AppendSeq(slices.Collect(maps.Keys(byName)), maps.Keys(indexOf(onlyForHints)))
				return source.Suggestion(cmp.Or(p.definedIn, p.name), slices.Values(names))
			}))
		}
	}
}

// findOwn returns the resources of p's package that it describes. Several files
// may share a name if only one is enabled, which config() has yet to say.
func (p *patch) findOwn(byName index) []*Resource {
	isOwn := func(r *Resource) bool { return r.Package == p.file.pkg && r.Kind == p.kind() }
	name := cmp.Or(p.definedIn, p.name)
	if p.properties.Version == p.properties.LatestVersion && len(byName.find(name, isOwn)) == 0 {
		name = p.name
	}
	own := byName.find(name, isOwn)
	if len(own) > 1 && slices.ContainsFunc(own, isDeclaredEnabled) {
		return byName.find(name, func(r *Resource) bool { return isOwn(r) && isDeclaredEnabled(r) })
	}
	return own
}

func (p *patch) apply(resources []*Resource) {
	for _, r := range resources {
		if r.PatchPath != "" {
			p.file.Report(source.Errorf(p.at, CodeDuplicate, "%s %q is described twice", r.Kind, r.Name).
				WithNote(r.Entry.Span, "it is also described here").WithHint("join the two into one"))
			return
		}
		r.Properties, r.ifEnabled = p.properties, p.proseFaults
		r.References = append(r.References, p.references...)
		if !r.Version.IsZero() {
			suffix := "v" + r.Version.Text
			r.Name, r.ID = p.name, string(Model)+"."+r.Package.Name+"."+p.name+"."+suffix
			r.FQN = r.Package.fqn(r.Path, p.name, suffix)
		}
		r.configure(p.settings)
	}
	p.attachTests(resources[0])
}

func (p *patch) attachTests(tested *Resource) {
	for _, test := range p.tests {
		test.Test.Tested = tested
	}
	p.file.resources = append(p.file.resources, p.tests...)
}

// applyElsewhere handles a patch for which its own package has nothing of that kind
// and name. It returns a warning if no other package has either.
func (p *patch) applyElsewhere(byName index) *source.Diagnostic {
	var others []*Resource
	if p.definedIn == "" {
		others = byName.find(p.name, func(r *Resource) bool { return r.Kind == p.kind() || r.Kind.IsRefable() && p.kind().IsRefable() })
	}
	if len(others) == 0 {
		return source.Warningf(p.at, CodeUnusedPatch, "there is no %s named %q, so these properties and their tests are ignored", p.kind(), cmp.Or(p.definedIn, p.name)).
			WithHint("name it as its file, without the extension, or remove this item")
	}
	if other := likeliest(others); other.Kind == p.kind() {
		p.apply([]*Resource{other})
	} else {
		p.file.Report(source.Warningf(p.at, CodeUnusedPatch, "%q is a %s, so only the tests of these properties count", p.name, other.Kind).
			WithHint("move this item from %q to %q", p.list, other.Kind+"s"))
		p.attachTests(other)
	}
	return nil
}

// patchMacros describes those of macros, which are by name, that f has properties for.
func (f *file) patchMacros(macros map[string]*Macro) {
	for _, e := range f.schema.macros {
		f.patchMacro(e, macros[e.name])
	}
}

func (f *file) patchMacro(e entry, macro *Macro) {
	switch {
	case macro == nil:
		f.Report(source.Warningf(e.at, CodeUnusedPatch, "there is no macro named %q, so these properties are ignored", e.name).
			WithHint(`name it as its block does, with "test_" before a test's name`).WithSuggestion(e.name, maps.Keys(f.pkg.macros)))
	case macro.Entry != nil:
		f.Report(source.Errorf(e.at, CodeDuplicate, "macro %q is described twice", e.name).
			WithNote(macro.Entry.Span, "it is also described here").WithHint("join the two into one"))
	default:
		macro.PatchPath, macro.Description, macro.Entry = f.patchPath(), f.Text(e.Node, "description"), e.Node
		f.Report(e.proseFaults...)
	}
}
