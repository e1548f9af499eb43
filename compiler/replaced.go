package compiler

import (
	"slices"
	"strings"

	"drydock/codegen/ir"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/macros"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// replacing is what the script of one form has met of the project's replacements for dbt's macros.
type replacing struct {
	reached []macros.Point
	entered []*template.Macro
}

// replacementsAt returns those of the project's macros that dbt might call at a point of the node's script.
func (f *formCompiler) replacementsAt(point macros.Point) []macros.Replacement {
	all := f.engine.Macros().Replacements(f.node.Package)[point]
	if !slices.ContainsFunc(all, func(r macros.Replacement) bool { return r.With != "" }) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(r macros.Replacement) bool {
		key, wanted, hasValue := strings.Cut(r.With, "=")
		switch settings := f.node.Config; {
		case key == "contract":
			return !settings.ContractEnforced()
		case hasValue:
			return settings.Text(key) != wanted
		default:
			return key != "" && (!settings.IsSet(key) || !value.Truth(settings.Get(key)))
		}
	})
}

// replaces notes that the script has a point, and reports whether macros of the project may write it.
func (f *formCompiler) replaces(point macros.Point) bool {
	found := f.replacementsAt(point)
	if len(found) > 0 && !slices.Contains(f.reached, point) {
		f.reached = append(f.reached, point)
	}
	return slices.ContainsFunc(found, func(r macros.Replacement) bool { return !r.Refused })
}

// run makes a call, whoever's macros it leads to.
func (f *formCompiler) run(call dbt.Call, request dbt.Request) dbt.Reply {
	reply, err := f.renderer.Replace(f.node.Node, call, request)
	f.accept(reply, err)
	return reply
}

func (f *formCompiler) accept(reply dbt.Reply, err error) {
	f.took(reply.Outcome, err)
	f.entered = append(f.entered, reply.Entered...)
}

// call returns the reply of the project's macros at a point, or nil if it has none there, none ran, or they failed.
func (f *formCompiler) call(call dbt.Call, request dbt.Request) *dbt.Reply {
	if !f.replaces(call.Point) {
		return nil
	}
	reply, err := f.renderer.Replace(f.node.Node, call, request)
	if reply.By == nil && (err == nil || call.Point == macros.Stage) {
		return nil
	}
	if f.accept(reply, err); err != nil {
		return nil
	}
	return &reply
}

// write is [formCompiler.call] for the statements alone.
func (f *formCompiler) write(call dbt.Call, request dbt.Request) *ir.Written {
	if reply := f.call(call, request); reply != nil {
		return &ir.Written{SQL: f.statementsOf(reply.Outcome)}
	}
	return nil
}

// statementsOf returns what a macro ran, with a guard for each fact that it assumed.
// None is left for the start of the script, which may be written by now.
func (f *formCompiler) statementsOf(outcome dbt.Outcome) (statements []source.Text) {
	actions := f.withGuards(outcome, f.Dialect.Features.TransactionalDDL)
	unplaced := slices.DeleteFunc(slices.Clone(outcome.Reads.Facts), func(fact *reads.Fact) bool {
		_, placed := f.inPlace[fact]
		return placed
	})
	for _, g := range f.guardsOf(unplaced) {
		statements = append(statements, f.textOf(action{guard: g}))
	}
	for _, a := range actions {
		statements = append(statements, f.textOf(a))
	}
	return statements
}

// requireOnly is for a point that our script does in its own way, such as dropping a scratch table.
// That will do as long as each of the project's statements has one of the given words.
func (f *formCompiler) requireOnly(call dbt.Call, request dbt.Request, words ...string) {
	reply := f.call(call, request)
	if reply == nil {
		return
	}
	for _, statement := range reply.SQL() {
		plain := false
		for token := range sql.Code(statement.Value, f.Dialect.Syntax) {
			plain = plain || slices.Contains(words, strings.ToLower(token.In(statement.Value)))
		}
		if !plain {
			f.refuse(reply.By, "the script has its own way to "+words[0]+", and this macro does more than that")
			return
		}
	}
}

// refuseUnused reports the macros that dbt would have called for this script, and that we could not.
func (f *formCompiler) refuseUnused() {
	for _, point := range f.reached {
		for _, r := range f.replacementsAt(point) {
			if r.Refused && !slices.Contains(f.entered, r.Macro) {
				f.refuse(r.Macro, "drydock writes that part of the script in another way")
			}
		}
	}
}

func (f *formCompiler) refuse(m *template.Macro, reason string) {
	f.node.report(source.Errorf(f.node.Span, dbt.CodeReplaced, "dbt would call the project's %s for %s, but %s", m.Name, f.node.Name, reason).
		WithNote(m.Block.NameSpan, "it is defined here").
		WithHint("move what it does into a hook or a materialization of your own, or rename it if dbt is not meant to call it"))
}

// ownSchemas returns the statements with which the project's create_schema makes each schema that nodes write to.
func (p *pipeline) ownSchemas() map[string]*ir.Written {
	if p.engine.Macros().Replacements(p.Project.Root)[macros.Schema] == nil {
		return nil
	}
	written := map[string]*ir.Written{}
	for _, n := range p.Nodes {
		for _, schema := range n.writes {
			schema.Identifier = ""
			key := p.Dialect.RelationKey(schema)
			if written[key] != nil {
				continue
			}
			request := dbt.Request{ForScript: true, Warehouse: p.Warehouse.Around(n.Node, false, false)}
			reply, err := p.renderer.Replace(n.Node, dbt.Call{Point: macros.Schema, Relation: schema}, request)
			p.succeeded(err, dbt.CodeReplaced)
			p.setupExpires = p.setupExpires || reply.Reads.Expires()
			written[key] = &ir.Written{SQL: reply.SQL()}
			for i, statement := range written[key].SQL {
				written[key].SQL[i] = ifAbsent(statement, p.Dialect.Syntax)
			}
		}
	}
	return written
}

// ifAbsent adds IF NOT EXISTS to a CREATE SCHEMA, since dbt runs that only for a schema that is missing.
func ifAbsent(statement source.Text, syntax sql.Syntax) source.Text {
	tokens := slices.Collect(sql.Code(statement.Value, syntax))
	is := func(i int, word string) bool {
		return i < len(tokens) && strings.EqualFold(tokens[i].In(statement.Value), word)
	}
	if !is(0, "create") || !is(1, "schema") || is(2, "if") {
		return statement
	}
	var text source.Builder
	text.WriteText(statement.Slice(0, tokens[1].End))
	text.WriteString(" if not exists")
	text.WriteText(statement.Slice(tokens[1].End, len(statement.Value)))
	return text.Text()
}
