package project

import (
	"cmp"
	"slices"
	"sync"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/interpolate"
	"drydock/internal/parallel"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

var (
	sourceKeys = []string{
		"name", "description", "database", "schema", "tables", "loader", "quoting", "freshness", "loaded_at_field",
		"loaded_at_query", "meta", "tags", "config", "overrides", "project", "dataset", "catalog",
	}
	tableKeys = []string{
		"name", "description", "identifier", "columns", "data_tests", "tests", "quoting", "freshness", "loaded_at_field",
		"loaded_at_query", "meta", "tags", "config", "external",
	}
)

// An override changes a source that another package declares.
type override struct {
	entry
	file   *file
	tables map[string]*yaml.Node
}

func (f *file) hasOverrides() bool {
	return f.schema != nil && slices.ContainsFunc(f.schema.sources, func(e entry) bool { return e.Get("overrides") != nil })
}

// overrideKey names the source that an override is for.
type overrideKey struct{ pkg, source string }

// declareSources declares the tables of every source, with overrides applied.
func declareSources(schemas []*file) {
	overrides := collectOverrides(schemas)
	parallel.Each(len(schemas), func(i int) {
		f := schemas[i]
		for _, e := range f.schema.sources {
			if e.Get("overrides") == nil {
				f.declareSource(e, overrides[overrideKey{f.pkg.Name, e.name}])
			}
		}
	})
}

func collectOverrides(schemas []*file) map[overrideKey]*override {
	declared := map[overrideKey]bool{}
	for _, f := range schemas {
		for _, e := range f.schema.sources {
			if e.Get("overrides") == nil {
				declared[overrideKey{f.pkg.Name, e.name}] = true
			}
		}
	}
	overrides := map[overrideKey]*override{}
	for _, f := range schemas {
		for _, e := range f.schema.sources {
			switch key := (overrideKey{f.Text(e.Node, "overrides"), e.name}); {
			case e.Get("overrides") == nil:
			case !declared[key]:
				f.Report(source.Warningf(e.at, CodeUnusedPatch, "package %q has no source %q, so this override is ignored", key.pkg, e.name).
					WithHint("correct the names, or remove it"))
			case overrides[key] != nil:
				f.Report(source.Errorf(e.at, CodeDuplicate, "source %q of package %q is overridden twice", e.name, key.pkg).
					WithNote(overrides[key].at, "it is also overridden here").WithHint("join the two into one"))
			default:
				overrides[key] = &override{e, f, map[string]*yaml.Node{}}
				for _, table := range f.Mappings(e.Node, "tables") {
					overrides[key].tables[f.Required(table, "name", "this table")] = table
				}
			}
		}
	}
	return overrides
}

func (f *file) declareSource(e entry, o *override) {
	f.CheckKeys(e.Node, sourceKeys)
	tables := f.Mappings(e.Node, "tables")
	e.Node, e.written = f.withoutAliases(e.Node), f.withoutAliases(e.written)
	if o != nil {
		e.Node = yaml.Overlay(e.Node, f.withoutAliases(o.Node))
	}
	// One source often has most of a project's tables, so each is declared in a file of its own, and gathered after.
	parts, s := make([]file, len(tables)), &sourceEntry{entry: e}
	parallel.Runs(len(tables), func(i int) {
		parts[i] = file{pkg: f.pkg, path: f.path, originalPath: f.originalPath}
		parts[i].readTable(s, tables[i], o)
	})
	for i := range parts {
		f.resources = append(f.resources, parts[i].resources...)
		f.Report(parts[i].Diagnostics...)
	}
}

// A sourceEntry is a source while its tables are declared.
type sourceEntry struct {
	entry
	// Most tables have no settings of their own, and share those of one that stands for them all.
	once  sync.Once
	plain Resource
}

func (f *file) readTable(s *sourceEntry, table *yaml.Node, o *override) {
	name := f.Required(table, "name", "this table")
	if name == "" {
		return
	}
	f.CheckKeys(table, tableKeys)
	at := table.Get("name").Span
	if o != nil {
		table = yaml.Overlay(table, o.tables[name])
	}
	table, faults := f.pkg.renderer().Prose(table, isDescription)
	r := f.declareTable(s, entry{Node: table, name: name, at: at, proseFaults: append(faults, s.proseFaults...)})
	if o != nil {
		r.PatchPath = o.file.originalPath
	}
}

// withoutAliases respells the keys of a mapping that the adapter has another word for.
func (f *file) withoutAliases(mapping *yaml.Node) *yaml.Node {
	respelled := &yaml.Node{Kind: yaml.Mapping, Span: mapping.Span, Pairs: slices.Clone(mapping.Pairs)}
	for i, pair := range respelled.Pairs {
		if key, ok := f.pkg.project.Target.Dialect.Profile.Aliases[pair.Key.Text]; ok {
			respelled.Pairs[i].Key = yaml.NewString(key, pair.Key.Span)
		}
	}
	return respelled
}

func (f *file) declareTable(s *sourceEntry, table entry) *Resource {
	target := f.pkg.project.Target
	r := f.declareEntry(Source, table)
	r.ID = string(Source) + "." + f.pkg.Name + "." + s.name + "." + table.name
	r.Path, r.FQN = f.originalPath, f.pkg.fqn(f.path, s.name, table.name)

	outer, inner := readQuoting(&f.Reader, s.Node), readQuoting(&f.Reader, table.Node)
	r.Source = &SourceTable{
		SourceName: s.name,
		Relation: target.Dialect.Relation(
			cmp.Or(f.Text(s.Node, "database"), target.Database),
			cmp.Or(f.Text(s.Node, "schema"), s.name),
			cmp.Or(f.Text(table.Node, "identifier"), table.name)),
		Quoting: Quoting{
			cmp.Or(inner.Database, outer.Database), cmp.Or(inner.Schema, outer.Schema),
			cmp.Or(inner.Identifier, outer.Identifier), cmp.Or(inner.Column, outer.Column),
		},
		SourceDescription:  f.Text(s.Node, "description"),
		SourceMeta:         dictOf(f.mergedMeta(s.Node, f.Mapping(s.Node, "config"))),
		Loader:             f.Text(s.Node, "loader"),
		UnrenderedDatabase: f.Text(s.written, "database"),
		UnrenderedSchema:   f.Text(s.written, "schema"),
	}
	r.Source.Relation.Quote = r.Source.Quoting.Over(r.Source.Relation.Quote)
	f.configureTable(r, s, table.Node)

	columns := f.readColumns(f.Mappings(table.Node, "columns"))
	r.Columns = distinctColumns(columns)
	tests := f.readTests(testTarget{
		Reference:    Reference{Kind: Source, SourceName: s.name, Name: table.name, Span: table.at},
		fileKey:      "sources." + s.name,
		quoteColumns: r.Source.Quoting.Column != nil && *r.Source.Quoting.Column,
		tags:         slices.Concat(f.Texts(s.Node, "tags"), f.Texts(table.Node, "tags")),
	}, columns, table.Node)
	for _, test := range tests {
		test.Test.Tested = r
	}
	f.resources = append(f.resources, tests...)
	return r
}

// plainKeys are those of a table that have no bearing on its config.
var plainKeys = []string{"name", "identifier", "description", "columns", "quoting", "tests", "data_tests"}

func (f *file) configureTable(r *Resource, s *sourceEntry, table *yaml.Node) {
	isSetting := func(pair yaml.Pair) bool { return !slices.Contains(plainKeys, pair.Key.Text) }
	isNamedIn := func(pkg *Package) bool {
		return pkg.levels[Source].find(r.FQN) != pkg.levels[Source].find(r.FQN[:len(r.FQN)-1])
	}
	if slices.ContainsFunc(table.Pairs, isSetting) || isNamedIn(f.pkg) || isNamedIn(f.pkg.project.Root) {
		r.configure(f.tableSettings(s.Node, table))
		return
	}
	s.once.Do(func() {
		s.plain = *r
		s.plain.configure(f.tableSettings(s.Node, &yaml.Node{Kind: yaml.Mapping, Span: s.Span}))
	})
	r.declared, r.overrides = s.plain.declared, s.plain.overrides
}

// tableSettings returns a table's config. Several keys may also stand beside
// "config", at either level, and each has its own way of combining.
func (f *file) tableSettings(s, table *yaml.Node) []config.Setting {
	owners := []*yaml.Node{s, f.Mapping(s, "config"), table, f.Mapping(table, "config")}
	settings := slices.DeleteFunc(settingsOf(yaml.Overlay(owners[1], owners[3])), func(s config.Setting) bool {
		return s.Key == "freshness" || s.Key == "meta"
	})
	settings = slices.Grow(settings, 5)
	set := func(key string, v value.Value) {
		settings = append(settings, config.Setting{Key: key, Value: v, Span: table.Span})
	}
	if freshness := f.freshness(owners); freshness != nil {
		set("freshness", freshness)
	}
	// A table's own loaded_at_field hides both keys of its source. A null one does so only beside "config".
	inherits := table.Get("loaded_at_field") == nil && owners[3].Get("loaded_at_field").IsNull()
	for _, key := range [...]string{"loaded_at_field", "loaded_at_query"} {
		text := cmp.Or(f.Text(owners[2], key), f.Text(owners[3], key))
		if inherits {
			text = cmp.Or(text, f.Text(owners[0], key), f.Text(owners[1], key))
		}
		set(key, value.StrOrNone(text))
	}
	set("meta", cmp.Or(dictOf(f.mergedMeta(owners...)), value.NewDict(0)))
	var tags []string
	for _, owner := range owners {
		tags = append(tags, f.Texts(owner, "tags")...)
	}
	set("tags", value.StringList(sortedSet(tags)))
	return settings
}

// freshness merges the owners' thresholds in order. Null switches them off,
// which gives none. If nothing is said, the result is nil.
func (f *file) freshness(owners []*yaml.Node) value.Value {
	var merged *yaml.Node
	off := false
	for _, owner := range owners {
		if n := owner.Get("freshness"); n != nil && n.IsNull() {
			merged, off = nil, true
		} else if f.Is(n, "freshness", yaml.Mapping) {
			merged, off = deepMerge(merged, n), false
		}
	}
	switch {
	case off:
		return value.None
	case merged == nil:
		return nil
	}
	field := func(owner *yaml.Node, key string) value.Value {
		if n := owner.Get(key); n != nil {
			return interpolate.Value(n)
		}
		return value.None
	}
	thresholds := value.NewDict(3)
	for _, key := range [...]string{"warn_after", "error_after"} {
		if after := f.Mapping(merged, key); after != nil || merged.Get(key) == nil {
			f.Choice(after, "period", "minute", "hour", "day")
			thresholds.Put(key, value.NewDict(2).Put("count", field(after, "count")).Put("period", field(after, "period")))
		} else {
			thresholds.Put(key, value.None)
		}
	}
	return thresholds.Put("filter", field(merged, "filter"))
}
