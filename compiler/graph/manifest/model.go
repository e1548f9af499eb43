package manifest

import (
	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/dialects"
)

// Model is like [Describe], but without the fields that are none, as templates see `model`. query may be empty.
//
// Most hooks and macros read only a name or a setting, and each evaluation has a dict of its own, so those are answered without building it.
func Model(dialect *dialects.Dialect, n *graph.Node, query string) *value.Dict {
	how := valueOptions{omitNone: true}
	var settings *value.Dict
	ownSettings := func() *value.Dict {
		if settings == nil {
			settings = value.Deferred(func() *value.Dict { return build(how, dialect, n, (*describer).configFields) }).
				WithShortcut(func(key string) (value.Value, bool) { return plainSetting(n.Config, key) })
		}
		return settings
	}
	model := value.Deferred(func() *value.Dict {
		fields := build(how, dialect, n, (*describer).nodeFields)
		if n.IsExecutable() {
			fields.Put("config", ownSettings())
		}
		if query != "" {
			fields.Put("compiled", value.True).Put("compiled_code", value.Str(query)).Put("compiled_sql", value.Str(query))
		}
		return fields
	})
	if !n.IsExecutable() {
		return model
	}
	return model.WithShortcut(func(key string) (value.Value, bool) { return byName(n, key, ownSettings) })
}

// byName is a [value.Shortcut] for the names and the config of an executable node.
func byName(n *graph.Node, key string, settings func() *value.Dict) (value.Value, bool) {
	if key == "config" {
		return settings(), true
	}
	text := nameOf(n, key)
	return value.Str(text), text != ""
}

// plainSetting is a [value.Shortcut] for the settings that need no copy.
func plainSetting(settings config.Config, key string) (value.Value, bool) {
	if config.CanonicalKey(key) != key {
		return nil, false
	}
	v := settings.Get(key)
	return v, !value.IsContainer(v)
}

// nameOf returns the field of an executable node under key if it is one of its names, or else "".
func nameOf(n *graph.Node, key string) string {
	switch key {
	case "name":
		return n.Name
	case "unique_id":
		return n.ID
	case "resource_type":
		return string(n.Kind)
	case "package_name":
		return n.Package.Name
	case "database":
		return n.OwnRelation().Database
	case "schema":
		return n.OwnRelation().Schema
	case "alias":
		return n.OwnRelation().Identifier
	}
	return ""
}
