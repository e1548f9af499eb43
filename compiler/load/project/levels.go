package project

import (
	"slices"
	"strings"
	"sync/atomic"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/interpolate"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A level is a package, folder or resource in one section of dbt_project.yml.
// Its config is merged once, and shared by all the resources below it.
type level struct {
	settings []config.Setting // its own, after those of the levels above
	config   config.Config
	children map[string]*level

	key        *yaml.Node
	configures bool // it has settings of its own
	reached    atomic.Bool
}

// A section is the part of dbt_project.yml that configures one kind of resource.
type section struct {
	kind   Kind
	config config.Kind
	keys   []string // its spellings
}

var sections = []section{
	{Model, config.Model, []string{"models"}},
	{Test, config.Test, []string{"data_tests", "tests"}},
	{Source, config.Source, []string{"sources"}},
	{Seed, config.Seed, []string{"seeds"}},
	{Snapshot, config.Snapshot, []string{"snapshots"}},
	{Analysis, config.Node, []string{"models"}},
	{Operation, config.Node, []string{"models"}},
	{Function, config.Function, []string{"functions"}},
	{UnitTest, config.UnitTest, []string{"unit_tests"}},
	{Exposure, config.Exposure, []string{"exposures"}},
	{Metric, config.Semantic, []string{"metrics"}},
	{SemanticModel, config.Semantic, []string{"semantic-models"}},
	{SavedQuery, config.SavedQuery, []string{"saved-queries"}},
	{Group, config.Group, []string{"groups"}},
}

// ConfigKind says which keys the config of such a resource has. An unknown kind has a model's.
func (k Kind) ConfigKind() config.Kind {
	return sections[max(slices.IndexFunc(sections, func(s section) bool { return s.kind == k }), 0)].config
}

func (l *loader) readLevels(settings, written *yaml.Node) map[Kind]*level {
	levels := make(map[Kind]*level, len(sections))
	for _, s := range sections {
		key := s.keys[max(slices.IndexFunc(s.keys, func(key string) bool { return settings.Get(key) != nil }), 0)]
		top := &level{config: config.New(s.config)}
		l.readLevel(top, l.Mapping(settings, key), written.Get(key))
		levels[s.kind] = top
	}
	return levels
}

// readLevel adds a mapping to lv, which starts with what it inherits. A key is
// a setting if it starts with "+" or its value is not a mapping.
func (l *loader) readLevel(lv *level, mapping, written *yaml.Node) {
	if mapping == nil {
		return
	}
	asWritten := func(i int) *yaml.Node {
		if len(written.Pairs) != len(mapping.Pairs) { // Jinja made the mapping
			return mapping.Pairs[i].Value
		}
		return written.Pairs[i].Value
	}
	isSetting := func(p yaml.Pair) bool { return strings.HasPrefix(p.Key.Text, "+") || p.Value.Kind != yaml.Mapping }

	var own []config.Setting
	for i, pair := range mapping.Pairs {
		if isSetting(pair) {
			setting := settingOf(pair)
			setting.Key = strings.TrimSpace(strings.TrimPrefix(setting.Key, "+"))
			if raw := asWritten(i); raw != pair.Value {
				setting.Unrendered = interpolate.Value(raw)
			}
			own = append(own, setting)
			lv.configures = lv.configures || !pair.Value.IsNull()
		}
	}
	own = l.project.withoutAliases(own)
	lv.settings, lv.config = append(slices.Clip(lv.settings), own...), lv.config.With(own...)

	lv.children = make(map[string]*level, len(mapping.Pairs)-len(own))
	for i, pair := range mapping.Pairs {
		if !isSetting(pair) {
			child := &level{settings: lv.settings, config: lv.config, key: pair.Key}
			l.readLevel(child, pair.Value, asWritten(i))
			lv.children[pair.Key.Text] = child
		}
	}
}

// settingOf returns a pair as a setting that spans its key and value.
func settingOf(pair yaml.Pair) config.Setting {
	span := pair.Value.Span
	if key := pair.Key.Span; key.File == span.File && key.Start <= span.Start {
		span.Start = key.Start
	}
	return config.Setting{Key: pair.Key.Text, Value: interpolate.Value(pair.Value), Span: span}
}

// settingsOf returns the settings of a "config" mapping, which may be nil.
func settingsOf(mapping *yaml.Node) []config.Setting {
	var settings []config.Setting
	for key, v := range mapping.All() {
		settings = append(settings, settingOf(yaml.Pair{Key: key, Value: v}))
	}
	return settings
}

// find returns the deepest level on the way to fqn.
func (lv *level) find(fqn []string) *level {
	for _, name := range fqn {
		child := lv.children[name]
		if child == nil {
			break
		}
		if lv = child; !lv.reached.Load() {
			lv.reached.Store(true)
		}
	}
	return lv
}

// configure works out r's layers, given the config in its YAML properties.
func (r *Resource) configure(properties []config.Setting) {
	project := r.Package.project
	hasKey := func(key string) bool {
		return slices.ContainsFunc(properties, func(s config.Setting) bool { return s.Key == key })
	}
	if r.Kind == Model && r.Language == Python && !hasKey("materialized") {
		properties = append(slices.Clip(properties), config.Setting{Key: "materialized", Value: value.Str("table"), Span: r.Span})
	}
	inherited := r.Package.levels[r.Kind].find(r.FQN).config
	r.declared = inherited.With(project.withoutAliases(properties)...)
	if hasKey("tags") && r.Kind != Source && r.Kind != Exposure {
		r.yamlTags = tagRange{len(inherited.Tags()), len(r.declared.Tags())}
	}
	if !r.Package.IsRoot() {
		r.overrides = project.Root.levels[r.Kind].find(r.FQN).settings
	}
}

// reportUnusedConfig warns of the root's settings that reach no resource,
// which is how a misspelled folder shows.
func (l *loader) reportUnusedConfig() {
	levels := l.project.Root.levels
	for _, s := range sections {
		if s.config != config.Node {
			l.reportUnreached(s, levels[s.kind], nil)
		}
	}
}

func (l *loader) reportUnreached(s section, lv *level, fqn []string) {
	for name, child := range lv.children {
		path := append(slices.Clip(fqn), name)
		if child.reached.Load() {
			l.reportUnreached(s, child, path)
		} else if child.hasSettings() && !l.project.reachedByOthers(s, path) {
			l.Report(source.Warningf(child.key.Span, CodeUnusedConfig, "the config for %s.%s applies to nothing", s.keys[0], strings.Join(path, ".")).
				WithHint(`after the package's name come folders and then a file's name; a setting whose value is a mapping needs a "+"`))
		}
	}
}

func (lv *level) hasSettings() bool {
	for _, child := range lv.children {
		if child.hasSettings() {
			return true
		}
	}
	return lv.configures
}

// reachedByOthers reports whether an analysis or operation uses a level of "models".
func (p *Project) reachedByOthers(s section, fqn []string) bool {
	return s.kind == Model && slices.ContainsFunc([]Kind{Analysis, Operation}, func(kind Kind) bool {
		lv := p.Root.levels[kind]
		for _, name := range fqn {
			lv = lv.children[name]
		}
		return lv.reached.Load()
	})
}
