package dbt

import (
	"drydock/compiler/graph/manifest"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/macros"
	"drydock/parser/source"
)

// builtinNames lists what [context.builtin] knows beside the names of pylib.
var builtinNames = []string{
	"adapter", "api", "builtins", "column", "compiled_code", "config", "context", "context_macro_stack", "database",
	"dbt_metadata_envs", "defer_relation", "doc", "env", "env_var", "execute", "flags", "function", "graph",
	"invocation_args_dict", "invocation_id", "is_incremental", "load_result", "log", "metric", "model", "post_hooks",
	"pre_hooks", "print", "project_name", "ref", "render", "run_started_at", "schema", "selected_resources", "source",
	"sql", "sql_now", "store_raw_result", "store_result", "target", "this", "thread_id", "validation", "var", "write",
}

// builtin returns the value that dbt's context has under name, or nil.
func (c *context) builtin(name string) (value.Value, error) {
	v, err := c.builtinNamed(name)
	if (v != nil || err != nil) && !isCommon(name) {
		c.uses.particular++
	}
	return v, err
}

func (c *context) builtinNamed(name string) (value.Value, error) {
	if f := function(name); f != nil {
		return f, nil
	}
	switch name {
	case "ref":
		return refObject{c}, nil
	case "adapter":
		return adapterObject{c}, nil
	case "config":
		return configObject{c}, nil
	case "var":
		return varObject{c}, nil
	case "flags":
		return flagsObject{c.run, c.command}, nil
	case "context", "builtins":
		return nameTable{c, name == "context"}, nil
	case "execute":
		return value.Bool(!c.parsing()), nil
	case "target", "env":
		return c.target, nil
	case "api":
		return c.adapter.API(), nil
	case "column":
		return c.adapter.Member("Column"), nil
	case "doc":
		return value.Builtin(c.node.Package.DocFunction), nil
	case "validation":
		return value.NewDict(1).Put("any", anyOf{}), nil
	case "sql_now":
		return c.call("current_timestamp", value.Args{})
	case "results":
		return c.results()
	}
	if v := c.aboutNode(name); v != nil {
		return v, nil
	}
	if v := c.aboutRun(name); v != nil {
		return v, nil
	}
	return c.project.Global(name), nil
}

func function(name string) value.Builtin {
	switch name {
	case "source":
		return sourceRef
	case "metric":
		return metricRef
	case "function":
		return functionRef
	case "is_incremental":
		return isIncremental
	case "env_var":
		return envVar
	case "render":
		return render
	case "log":
		return log
	case "print":
		return printLine
	case "write":
		return write
	case "store_result":
		return storeResult
	case "store_raw_result":
		return storeRawResult
	case "load_result":
		return loadResult
	}
	return nil
}

// aboutNode returns the names that describe the node being rendered.
func (c *context) aboutNode(name string) value.Value {
	switch name {
	case "this":
		return c.this()
	case "model":
		return c.describeNode()
	case "database":
		return value.StrOrNone(c.node.Relation.Database)
	case "schema":
		return value.Str(c.node.Relation.Schema)
	case "sql", "compiled_code":
		return value.StrOrNone(c.Query.Value)
	case "pre_hooks":
		return c.hookList(config.PreHook)
	case "post_hooks":
		return c.hookList(config.PostHook)
	case "defer_relation":
		return value.None
	case "context_macro_stack":
		var ids []string
		for _, m := range c.thread.Macros() {
			ids = append(ids, macros.ID(m))
		}
		return value.NewDict(2).Put("call_stack", value.StringList(ids)).Put("depth", value.Int(len(ids)))
	}
	return nil
}

func (c *context) describeNode() value.Value {
	if c.model == nil {
		model := manifest.Model(c.native.dialect, c.node, c.Query.Value)
		if c.model = model; c.Batch != nil {
			c.outcome.AskedBatch = true
			c.Batch.addTo(model)
		}
	}
	return c.model
}

func (c *context) hookList(key string) value.Value {
	var hooks []value.Value
	if !c.Batch.Runs(key) {
		return value.NewList()
	}
	for _, hook := range c.node.Config.Hooks(key) {
		hooks = append(hooks, value.NewDict(2).Put("sql", value.Str(hook.SQL)).Put("transaction", value.Bool(hook.Transaction)))
	}
	return value.NewList(hooks...)
}

// itemsPerAllowance is how many nodes and columns of `graph` earn its reader the usual steps once more.
// Packages such as elementary write a row for each.
const itemsPerAllowance = 1000

// aboutRun returns the names that describe the invocation and the whole project.
func (c *context) aboutRun(name string) value.Value {
	switch name {
	case "graph":
		if c.parsing() {
			return value.NewDict(0)
		}
		c.thread.Allow(c.renderer.allowance)
		if connected := c.connection(); connected != nil {
			return connected.sharedGraph(c.renderer)
		}
		if !c.changes { // packages use its top level as a cache
			return c.keep(name, func() value.Value { return c.renderer.flatGraph().Copy() })
		}
		return c.shared(name, c.renderer.flatGraph())
	case "selected_resources":
		if c.parsing() {
			return value.NewList()
		}
		return c.shared(name, c.renderer.selectedIDs())
	case "schemas", "database_schemas":
		if !c.atRunEnd() {
			return nil
		}
		return c.renderer.builtSchemas(name == "database_schemas")
	case "invocation_args_dict":
		return c.invocationArgs()
	case "dbt_metadata_envs":
		return c.metadataVariables()
	}
	NoteGlobal(&c.outcome.Reads, name)
	return c.run.Global(name)
}

func (c *context) metadataVariables() value.Value {
	variables := value.NewDict(0)
	for name, text := range c.project.Env.Metadata() {
		variables.Put(name, value.Str(text))
	}
	return variables
}

func (c *context) atRunEnd() bool {
	return !c.parsing() && c.node.Kind == project.Operation && c.node.Hook.AtEnd
}

// results returns what an on-run-end hook knows under that name, which only a real run could tell.
func (c *context) results() (value.Value, error) {
	if !c.atRunEnd() {
		return nil, nil
	}
	if c.connection() != nil {
		return c.keep("results", c.outcomes), nil
	}
	return c.session.unknown(source.Errorf(c.node.Span, CodeNeedsWarehouse, "this hook reads `results`, which exist only after a real run").
		Waiting(source.NeedRun, "the results of the run").
		WithHint("use `drydock run`, leave it out with --exclude %s, or put it inside {%% if not flags.DRYDOCK %%}", c.node.Name)), nil
}

const nothing = value.Str("")

func isIncremental(t value.Thread, args value.Args) (value.Value, error) {
	c := contextOf(t)
	c.outcome.AskedForm = true
	incremental := c.Exists && c.node.Config.Materialized() == "incremental"
	if incremental {
		refreshes, err := c.refreshes()
		if incremental = !refreshes; err != nil {
			return nil, err
		}
	}
	return value.Bool(incremental), args.Bind("is_incremental")
}

func envVar(t value.Thread, args value.Args) (value.Value, error) {
	c := contextOf(t)
	if c.Overrides != nil && len(args.Positional) > 0 {
		if stand := c.Overrides.EnvVars.Get(value.ToString(args.Positional[0])); stand != nil {
			return stand, nil
		}
	}
	c.noted.Note(reads.Input{Of: reads.Env, Name: project.NameAskedFor(args)})
	return c.project.EnvVar(t, args)
}

func render(t value.Thread, args value.Args) (value.Value, error) {
	var text value.Value
	if err := args.Bind("render", "string", &text); err != nil {
		return nil, err
	}
	c := contextOf(t)
	return c.renderString(value.ToString(text), c.blame(t.CallSite()))
}

func log(t value.Thread, args value.Args) (value.Value, error) {
	var message value.Value
	var info bool
	if err := args.Bind("log", "msg", &message, "info?", &info); err != nil || !info || contextOf(t).run.Quiet {
		return nothing, err
	}
	return printLine(t, value.Positional(message))
}

func printLine(t value.Thread, args value.Args) (value.Value, error) {
	var message value.Value
	if err := args.Bind("print", "msg", &message); err != nil {
		return nil, err
	}
	return nothing, contextOf(t).Print(t, value.ToString(message))
}

// Print implements [agate.Printer].
func (c *context) Print(t value.Thread, text string) error {
	c.uses.particular++
	c.outcome.Log = append(c.outcome.Log, text)
	return t.Spend(value.RecordSteps(len(text)))
}

// write would save a copy of a statement under target/run, where the whole script goes anyway.
func write(_ value.Thread, args value.Args) (value.Value, error) {
	var payload value.Value
	return nothing, args.Bind("write", "payload", &payload)
}
