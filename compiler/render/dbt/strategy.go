package dbt

import (
	"strings"

	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/render/dbt/api"
	"drydock/compiler/render/macros"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A PlainLoad is a call of a built-in load with a key and predicates of the project's choosing.
// Our own statements can do that, and need no list of columns for it.
type PlainLoad struct {
	Strategy        string
	Key, Predicates value.Value
	// Before and After are the SQL around the load.
	Before, After source.Text
}

// builtinLoads gives the strategy of each macro that takes (target, source, unique_key, dest_columns, incremental_predicates).
var builtinLoads = map[string]string{"get_merge_sql": "merge", "get_delete_insert_merge_sql": "delete+insert"}

// A loadWatch notes what becomes of a strategy's arguments.
type loadWatch struct {
	target, stage, columns value.Value

	calls     int
	plain     PlainLoad
	sql       string // what the built-in load returned
	inside    bool   // it is running
	disturbed bool   // it had other relations or columns, or called a macro of the project
	guessed   bool   // it was given a stand-in for columns that are unknown
}

// callStrategy runs the macro of the strategy call.Words[0], and leaves its text in the outcome.
func (c *context) callStrategy(call Call) (*PlainLoad, error) {
	settings, watch := c.node.Config, &c.session.replacing.load
	setting := func(keys ...string) value.Value {
		for _, key := range keys {
			if settings.IsSet(key) {
				return value.DeepCopy(settings.Get(key))
			}
		}
		return value.None
	}
	name, at := dialects.StrategyMacro(call.Words[0]), settings.Span("incremental_strategy").Or(c.node.Span)
	unknown := source.Errorf(at, CodeNeedsWarehouse, "the project's macros for loading %s read dest_columns, and its columns are unknown", c.node.Name).
		Waiting(source.NeedCatalog, "the columns of "+c.native.dialect.Render(c.node.Relation)).
		WithHint("list the columns in the query, or pass --catalog")
	watch.target, watch.stage, watch.columns = c.relation(call.Relation, api.Table), c.relation(call.Stage, api.Table), c.session.unknown(unknown)
	var err error
	if call.Columns != nil {
		if watch.columns, err = c.columnList(c.node.Name, Listing{Columns: call.Columns, Typed: call.Typed}, nil); err != nil {
			return nil, err
		}
	}
	arguments := value.NewDict(5).
		Put("target_relation", watch.target).
		Put("temp_relation", watch.stage).
		Put("unique_key", setting("unique_key")).
		Put("dest_columns", watch.columns).
		Put("incremental_predicates", setting("predicates", "incremental_predicates"))
	macro := c.visible.Get(name)
	// An adapter whose materialization has a default of its own does not ask get_incremental_default_sql.
	if other := c.macros.Package(macros.Builtin)["_default_load"]; other != nil && call.Words[0] == "default" && macro.Package == macros.Builtin {
		macro = other
	}
	if c.outcome.Text, err = c.thread.RenderMacro(macro, value.Positional(arguments), at); err != nil {
		return nil, err
	}
	plain := c.plainLoad(watch)
	if plain == nil && watch.guessed {
		return nil, unknown
	}
	return plain, nil
}

// plainLoad returns nil unless the outcome has the built-in load as it was made, between whole statements.
func (c *context) plainLoad(watch *loadWatch) *PlainLoad {
	text, load := c.outcome.Text, strings.TrimRight(strings.TrimSpace(watch.sql), ";")
	before, after, found := strings.Cut(text.Value, load)
	if watch.calls != 1 || watch.disturbed || !found || strings.Contains(after, load) {
		return nil
	}
	if !watch.guessed && strings.Trim(before+after, "; \t\r\n") != "" {
		return nil // the text can be run as it is, comments and all
	}
	last := sql.Semicolon
	for token := range sql.Code(before, c.dialect.Syntax) {
		last = token.Kind
	}
	for token := range sql.Code(after, c.dialect.Syntax) {
		if token.Kind != sql.Semicolon {
			return nil
		}
		break
	}
	if last != sql.Semicolon || watch.guessed && c.editsText() {
		return nil
	}
	watch.plain.Before, watch.plain.After = text.Slice(0, len(before)), text.Slice(len(before)+len(load), len(text.Value))
	return &watch.plain
}

// editsText reports whether a macro that ran might have changed a load's text, had that held the real columns.
func (c *context) editsText() bool {
	for _, m := range c.session.replacing.entered {
		if text := m.Block.Span.Text(); strings.Contains(text, "replace(") || strings.Contains(text, ".sub(") {
			return true
		}
	}
	return false
}

// watched returns m as templates get it. While a strategy runs, a built-in load notes its arguments.
func (c *context) watched(m *template.Macro) value.Value {
	r := c.session.replacing
	if r == nil || r.Point != macros.Load || m.Package != macros.Builtin {
		return m
	}
	_, bare, _ := strings.Cut(m.Name, "__")
	strategy, watch := builtinLoads[bare], &r.load
	if c.dialect.Strategies[strategy] == nil {
		return m
	}
	return value.Builtin(func(t value.Thread, args value.Args) (value.Value, error) {
		var target, stage, key, columns value.Value
		predicates := value.Value(value.None)
		if watch.inside || args.Bind(bare, "target", &target, "source", &stage, "unique_key", &key,
			"dest_columns", &columns, "incremental_predicates?", &predicates) != nil {
			return m.Call(t, args)
		}
		watch.calls++
		listed, _ := columns.(*value.List)
		watch.disturbed = watch.disturbed || target != watch.target || stage != watch.stage || columns != watch.columns ||
			listed != nil && listed.Len() != len(r.Columns)
		if r.Columns == nil && columns == watch.columns {
			columns, watch.guessed = value.NewList(c.adapter.Column(c.node.Name, "column", "")), true
		}
		watch.inside, watch.plain = true, PlainLoad{Strategy: strategy, Key: key, Predicates: predicates}
		result, err := m.Call(t, value.Positional(target, stage, key, columns, predicates))
		if watch.inside = false; err == nil {
			watch.sql = value.ToString(result)
		}
		return result, err
	})
}

// readsStage returns the error of a query about the staged rows, which no answer can stand for, or nil.
func (c *context) readsStage(query source.Text) error {
	r := c.session.replacing
	if r == nil || r.Stage.Identifier == "" || !strings.Contains(query.Value, r.Stage.Identifier) {
		return nil
	}
	at, _ := query.Origin(0, 0)
	return source.Errorf(at, CodeReplaced, "a macro that loads %s reads the result of a query on the new rows, which exist only when the script runs", c.node.Name).
		Waiting(source.NeedRun, query.Value).WithHint("use `drydock run`, or put that query in the statement as a subquery; flags.DRYDOCK tells the macro when to")
}
