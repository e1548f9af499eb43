package dbt

import (
	"slices"

	"drydock/codegen/analysis"
	"drydock/compiler/graph"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/seed"
	"drydock/compiler/render/dbt/api"
	"drydock/compiler/render/macros"
	"drydock/dialects"
	"drydock/parser/source"
)

// CodeReplaced marks a macro that stands for one of dbt's, and does what no script can.
const CodeReplaced source.Code = "replaced-macro"

// A Call is what the built-in macro of a point is told, as its argument `it`. Each point reads only some of it.
type Call struct {
	Point    macros.Point
	Relation dialects.Relation
	Kind     api.RelationType // of Relation; a table if empty
	Query    string
	// Stage holds the rows of Query, which has Columns. Those are nil if unknown, and Typed gives them with their types.
	Stage   dialects.Relation
	Columns []analysis.Column
	Typed   func() []analysis.Column
	// Words are short texts, such as the name of a strategy or the expressions to hash.
	Words []string
	Seed  *seed.Table
	// Earlier is the Result of another call.
	Earlier value.Value
}

// A Reply is what came of a [Call].
type Reply struct {
	Outcome
	Result value.Value
	// By is the first of the project's replacements that ran. If it is nil, the point is ours to write.
	By *template.Macro
	// Plain is set if all that they did about the rows was to call a built-in load.
	Plain *PlainLoad
	// Made is the query from which they created Relation, if they did.
	Made string
	// Entered lists every macro of the project that ran.
	Entered []*template.Macro
}

// SQL returns the statements that were run, without those that open or end a transaction.
func (r *Reply) SQL() []source.Text {
	texts := make([]source.Text, len(r.Statements))
	for i, statement := range r.Statements {
		texts[i] = statement.SQL
	}
	return texts
}

// replacing is the state of an evaluation that serves a [Call].
type replacing struct {
	Call
	entered []*template.Macro // the project's own, each once
	load    loadWatch
}

func (r *replacing) enter(m *template.Macro) {
	if r != nil && m.Package != macros.Builtin {
		r.load.disturbed = r.load.disturbed || r.load.inside
		if !slices.Contains(r.entered, m) {
			r.entered = append(r.entered, m)
		}
	}
}

// Replace runs the macros that dbt would at one point of n's script.
func (r *Renderer) Replace(n *graph.Node, call Call, request Request) (Reply, error) {
	var reply Reply
	var err error
	reply.Outcome, err = r.evaluate(n, r.native, request, func(c *context) (err error) {
		c.session.forEffect, c.session.replacing = true, &replacing{Call: call}
		defer func() {
			reply.Entered, reply.Made = c.session.replacing.entered, c.session.made[c.dialect.RelationKey(call.Relation)].query
		}()
		if call.Stage.Identifier != "" {
			c.session.made = map[string]made{c.dialect.RelationKey(call.Stage): {kind: api.Table, name: call.Stage.Identifier, query: call.Query}}
		}
		if call.Point == macros.Load {
			reply.Plain, err = c.callStrategy(call)
			return err
		}
		reply.Result, err = c.macros.Package(macros.Builtin)[call.Point.Macro()].Call(c.thread, value.Positional(c.describeCall(call)))
		return err
	})
	for _, replacement := range r.native.macros.Replacements(n.Package)[call.Point] {
		if reply.By == nil && slices.Contains(reply.Entered, replacement.Macro) {
			reply.By = replacement.Macro
		}
	}
	return reply, err
}

func (c *context) describeCall(call Call) value.Value {
	if call.Kind == api.Untyped {
		call.Kind = api.Table
	}
	it := value.NewDict(6).
		Put("relation", c.relation(call.Relation, call.Kind)).
		Put("stage", c.relation(call.Stage, api.Table)).
		Put("sql", value.Str(call.Query)).
		Put("words", value.StringList(call.Words))
	if call.Earlier != nil {
		it.Put("earlier", call.Earlier)
	}
	if call.Seed != nil {
		it.Put("rows", seedTable(call.Seed, c.node.Filename()))
	}
	return it
}

// Refreshes reports whether this run rebuilds n from nothing, by the project's should_full_refresh if it has one.
func (r *Renderer) Refreshes(n *graph.Node, request Request) (bool, error) {
	if !r.asksToRefresh(n) {
		return r.FullRefresh(n), nil
	}
	reply, err := r.Replace(n, Call{Point: macros.Refresh}, request)
	return err == nil && value.Truth(reply.Result), err
}

func (e *Engine) asksToRefresh(n *graph.Node) bool {
	return e.native.macros.Replacements(n.Package)[macros.Refresh] != nil && n.Config.Materialized() == "incremental"
}

// refreshes is [Renderer.Refreshes] for the node being rendered.
func (c *context) refreshes() (bool, error) {
	if c.parsing() || !c.asksToRefresh(c.node) {
		return c.FullRefresh(c.node), nil
	}
	result, err := c.call("should_full_refresh", value.Args{})
	return err == nil && value.Truth(result), err
}
