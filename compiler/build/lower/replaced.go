package lower

import (
	"drydock/codegen/ir"
	"drydock/compiler/jinja/value"
	"drydock/dialects"
	"drydock/parser/source"
)

// A StrategyCall holds the arguments of a strategy's macro that are not in the node's config.
type StrategyCall struct {
	Strategy     string
	Target, Temp dialects.Relation
	// Columns is dest_columns, or nil if they are unknown.
	// Few macros read their types, so those may be missing. Typed gives them with all that are known.
	Columns []ir.Column
	Typed   func() []ir.Column
}

// An OwnLoad is what the project's macros made of a [StrategyCall].
type OwnLoad struct {
	Before, After []source.Text
	// Plain, if set, is a strategy of the dialect that runs between those, with this key and these predicates.
	// Otherwise SQL is the load.
	Plain           string
	Key, Predicates value.Value
	SQL             source.Text
}

// ownLoad gives load what the project's macros do for a strategy. It returns
// the dialect's strategy that remains to be run, which is usual if they do nothing, or "".
func (l *lowerer) ownLoad(chosen, usual string, load *ir.Load) string {
	if l.Strategy == nil {
		return usual
	}
	call := StrategyCall{Strategy: chosen, Target: l.Node.Relation, Temp: load.Stage, Columns: l.loadedColumns(), Typed: l.loadedTypes}
	if table := l.tableColumns(); table != nil && load.Schema.Policy == ir.Ignore {
		call.Columns, call.Typed = table, l.tableColumns
	}
	own := l.Strategy(call)
	if own == nil {
		return usual
	}
	if load.Staged = true; own.Before != nil || own.After != nil {
		load.Before, load.After = &ir.Written{SQL: own.Before}, &ir.Written{SQL: own.After}
	}
	if own.Plain == "" {
		load.Custom = own.SQL
		return ""
	}
	load.Key.Parts, load.Predicates = l.keyParts(textsOf(own.Key)), nil
	for _, predicate := range textsOf(own.Predicates) {
		load.Predicates = append(load.Predicates, l.bind(predicate))
	}
	return own.Plain
}

func textsOf(v value.Value) []string {
	if value.IsAbsent(v) || !value.Truth(v) {
		return nil
	}
	return mapItems(v, value.ToString)
}
