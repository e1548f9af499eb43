package compiler

import (
	"sync"

	"drydock/codegen/analysis"
	"drydock/codegen/ir"
	"drydock/compiler/build/lower"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/macros"
	"drydock/dialects"
	"drydock/parser/source"
)

// strategy returns what the project's macros make of an incremental load, or nil if it leads to none of them.
func (f *formCompiler) strategy(load lower.StrategyCall, request dbt.Request) *lower.OwnLoad {
	own, replaced := f.ownStrategy(load.Strategy), f.replaces(macros.Load)
	f.replaces(macros.Point(f.Dialect.StrategyName(load.Strategy, f.node.Config.IsSet("unique_key"))))
	if !own && (!replaced || f.engine.Macros().Package(macros.Builtin)[dialects.StrategyMacro(load.Strategy)] == nil) {
		return nil
	}
	call := dbt.Call{Point: macros.Load, Relation: load.Target, Stage: load.Temp, Query: request.Query.Value, Words: []string{load.Strategy}}
	request.Warehouse = f.Warehouse.Around(f.node.Node, true, true)
	call.Columns, call.Typed = listed(load.Columns), sync.OnceValue(func() []analysis.Column { return listed(load.Typed()) })
	reply, err := f.renderer.Replace(f.node.Node, call, request)
	if !own && reply.By == nil {
		return nil
	}
	f.accept(reply, err)
	result := &lower.OwnLoad{Before: f.statementsOf(reply.Outcome), SQL: reply.Text}
	if plain := reply.Plain; plain != nil {
		result.Plain, result.Key, result.Predicates = plain.Strategy, plain.Key, plain.Predicates
		result.Before, result.After = append(result.Before, plain.Before), []source.Text{plain.After}
	}
	return result
}

func listed(columns []ir.Column) (list []analysis.Column) {
	for _, column := range columns {
		list = append(list, analysis.Column{Name: column.Name, Type: column.Type})
	}
	return list
}
