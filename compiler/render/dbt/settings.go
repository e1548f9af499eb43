package dbt

import (
	"cmp"
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/reads"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

const sqlHeaderKey = "sql_header"

// configObject is `config`. Calling it sets the node's config while parsing; its methods read the result afterwards.
type configObject struct{ *context }

func (configObject) TypeName() string { return "config" }

func (c configObject) Call(t value.Thread, args value.Args) (value.Value, error) {
	if !c.parsing() {
		return nothing, nil
	}
	settings, err := config.FromCall(t, args)
	for i := range settings {
		settings[i].Span = c.blame(settings[i].Span)
	}
	c.found.settings = append(c.found.settings, settings...)
	return nothing, cmp.Or(err, t.Spend(len(settings)*value.RecordSteps(0)))
}

func (configObject) AttrNames() []string {
	return []string{"get", "require", "set", "meta_get", "meta_require", "persist_relation_docs", "persist_column_docs", "model"}
}

func (c configObject) Attr(name string) (value.Value, error) {
	if name == "model" {
		return c.builtin(name)
	}
	return nil, nil
}

func (configObject) Method(name string) value.Method {
	switch name {
	case "get":
		return configReader{name: name}.read
	case "require":
		return configReader{name: name, required: true}.read
	case "meta_get":
		return configReader{name: name, inMeta: true}.read
	case "meta_require":
		return configReader{name: name, inMeta: true, required: true}.read
	case "set":
		return setConfig
	case "persist_relation_docs":
		return persistsDocs("relation")
	case "persist_column_docs":
		return persistsDocs("columns")
	}
	return nil
}

// A configReader is one of the methods that return a setting.
type configReader struct {
	name             string
	inMeta, required bool
}

func (r configReader) read(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var key string
	var fallback, validator value.Value
	var err error
	if r.required {
		err = args.Bind(r.name, "name", &key, "validator?", &validator)
	} else {
		err = args.Bind(r.name, "name", &key, "default?", &fallback, "validator?", &validator)
	}
	c := contextOf(t)
	if err != nil || c.parsing() {
		return nothing, err
	}
	setting := c.setting(key, r.inMeta)
	switch {
	case setting == nil && r.required:
		return nil, source.Errorf(source.Span{}, config.CodeInvalid, "%s needs the config %q", c.node.Name, key).
			WithHint("set it with config(%s=...) or in YAML", key)
	case setting == nil:
		setting = fallback
	}
	if !value.IsAbsent(validator) && (r.required || !value.IsAbsent(fallback)) {
		_, err = value.Call(t, validator, value.Positional(setting))
	}
	return setting, err
}

// setting returns the node's setting of key, or nil.
func (c *context) setting(key string, inMeta bool) value.Value {
	var setting value.Value
	switch {
	case inMeta:
		meta, _ := c.node.Config.Get("meta").(*value.Dict)
		key, setting = "meta."+key, meta.Get(key)
	case key == sqlHeaderKey && c.session.replacing != nil:
		return nil // the script has run it already
	case c.Batch != nil && strings.HasPrefix(key, batchKeyPrefix):
		c.outcome.AskedBatch = true
		return c.Batch.describe().Get(strings.TrimPrefix(key, batchKeyPrefix))
	case key == sqlHeaderKey && c.Header.Value != "":
		return value.Str(c.Header.Value)
	default:
		setting = c.node.Config.Get(config.CanonicalKey(key))
	}
	if setting == nil {
		return nil
	}
	return c.shared("config."+key, setting)
}

// setConfig is config.set. After parsing it matters only for set_sql_header(),
// whose text can name other nodes only once the graph is known.
func setConfig(t value.Thread, receiver value.Value, args value.Args) (value.Value, error) {
	var key string
	var setting value.Value
	if err := args.Bind("set", "name", &key, "value", &setting); err != nil {
		return nil, err
	}
	c := contextOf(t)
	if key == sqlHeaderKey && !c.parsing() {
		c.outcome.Header = source.Computed(value.ToString(setting), c.blame(t.CallSite()))
	}
	return value.Call(t, receiver, value.Args{Keywords: []value.Keyword{{Name: key, Value: setting}}})
}

func persistsDocs(part string) value.Method {
	return func(t value.Thread, _ value.Value, _ value.Args) (value.Value, error) {
		c := contextOf(t)
		choices, err := c.node.Config.Mapping("persist_docs")
		choice := choices.Get(part)
		return value.Bool(!c.parsing() && choice != nil && value.Truth(choice)), err
	}
}

// varObject is `var`.
type varObject struct{ *context }

func (varObject) TypeName() string { return "Var" }

// maxVarDepth bounds variables whose text uses other variables, and so ends one that uses itself.
const maxVarDepth = 64

func (c varObject) Call(t value.Thread, args value.Args) (value.Value, error) {
	var name, fallback value.Value
	if err := args.Bind("var", "var_name", &name, "default?", &fallback); err != nil {
		return nil, err
	}
	key := value.ToString(name)
	switch v := c.variable(key).(type) {
	case nil:
		if fallback != nil || c.lenient() {
			return fallback, nil
		}
		return nil, c.node.Package.MissingVar(key)
	case value.Str:
		if c.session.varDepth++; c.session.varDepth > maxVarDepth {
			return nil, value.LimitErrorf("the variable %q is defined in terms of itself", key).WithHint("give it a plain value")
		}
		defer func() { c.session.varDepth-- }()
		if !jinja.HasSyntax(string(v)) {
			return v, nil
		}
		if c.project.CLIVars().Get(key) == v {
			if _, err := c.compileSetting(string(v), c.blame(t.CallSite())); err != nil { // which quotes what may be a secret
				return nil, value.Errorf("the text that --vars gives %q is not a valid template", key).
					WithHint("var() renders it; to keep it as it is, put {%% raw %%} and {%% endraw %%} around it")
			}
		}
		rendered, err := c.renderSetting(string(v), c.blame(t.CallSite()))
		return value.Str(rendered.Value), err
	default:
		return c.shared("var."+key, v), nil
	}
}

func (c *context) variable(name string) value.Value {
	if c.Overrides != nil {
		if stand := c.Overrides.Vars.Get(name); stand != nil {
			return stand
		}
	}
	c.noted.Note(reads.Input{Of: reads.Var, Name: name})
	return c.node.Package.Var(name)
}

func (c varObject) Method(name string) value.Method {
	if name != "has_var" {
		return nil
	}
	return func(_ value.Thread, _ value.Value, args value.Args) (value.Value, error) {
		var key string
		err := args.Bind(name, "var_name", &key)
		return value.Bool(c.variable(key) != nil), err
	}
}

// anyOf is validation.any: indexed by the values that a setting may have, it gives a validator for config.get.
type anyOf struct{}

func (anyOf) TypeName() string { return "validator" }

func (anyOf) Index(key value.Value) (value.Value, error) {
	allowed, several := key.(value.Tuple)
	if !several {
		allowed = value.Tuple{key}
	}
	return value.Builtin(func(_ value.Thread, args value.Args) (value.Value, error) {
		var setting value.Value
		if err := args.Bind("validator", "value", &setting); err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(allowed, func(v value.Value) bool { return value.Equal(v, setting) }) {
			return nil, value.Errorf("the setting %s is not one of %s", value.Repr(setting), value.Repr(allowed)).WithHint("choose one of those")
		}
		return value.None, nil
	}), nil
}
