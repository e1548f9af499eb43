package lower

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"drydock/codegen/ir"
	"drydock/compiler/load/config"
	"drydock/dialects"
	"drydock/parser/source"
)

// incremental checks the config of both forms alike, so that a fault shows before the first build.
func (l *lowerer) incremental(b *ir.Build) {
	load := &ir.Load{Stage: cmp.Or(l.Stage, l.Dialect.Stage(b.Target, "__dbt_tmp")), Key: l.key()}
	load.Key.NullIsValue = load.Key.NullIsValue || l.Dialect.Statements.NullKeysMatch
	if l.Dialect.Statements.StageAsView {
		load.Stage.Database, load.Stage.Schema = "", ""
	}
	if load.Schema.Policy = l.schemaPolicy(); l.Form == Existing && l.tableColumns() != nil {
		l.Names = nil // which would be work done twice
	}
	load.UpdateOnly, load.NeverUpdate = l.updatedColumns(load.Key)
	predicates := l.texts("predicates") // the older name, which wins in dbt
	if predicates == nil {
		predicates = l.texts("incremental_predicates")
	}

	chosen := l.text("incremental_strategy")
	name := l.Dialect.StrategyName(chosen, load.Key.Parts != nil)
	if name == "watermark" {
		b.Watermark = l.watermark(load.Key)
	}
	if l.Form == Existing {
		for _, predicate := range predicates {
			load.Predicates = append(load.Predicates, l.bind(predicate))
		}
		b.Load, load.Rounded = load, l.rounded(b.Promised)
		if name = l.ownLoad(cmp.Or(chosen, "default"), name, load); name != "watermark" {
			b.Watermark = nil
		}
		if name == "" {
			l.planLoad(load)
			return
		}
	} else if l.Dialect.Strategies[name] == nil {
		return // the other form finds out whether the project defines it
	}

	strategy := l.strategy(name, b.Settings)
	if name == "microbatch" {
		if eventTime := l.text("event_time"); l.Form == Existing {
			load.Window = &ir.Window{EventTime: l.bind(eventTime), Start: l.EventTimeStart, End: l.EventTimeEnd}
		}
		l.require([]string{"event_time"}, "incremental_strategy", "the microbatch strategy")
	}
	if strategy == nil || l.Form != Existing {
		return
	}
	load.Template = strategy.TemplateFor(load.Key.Parts != nil)
	l.planLoad(load)
}

// strategy returns the dialect's strategy of that name, or nil after reporting that it has none.
func (l *lowerer) strategy(name string, settings ir.Settings) *dialects.Strategy {
	const key = "incremental_strategy"
	strategy := l.Dialect.Strategies[name]
	if strategy == nil {
		known := slices.Sorted(maps.Keys(l.Dialect.Strategies))
		d := l.errorf(key, CodeUnsupported, "%s has no incremental strategy %q; it has %s", l.Dialect.Title, name, list(known, "and"))
		d.WithHint("choose one of those, or define the macro %s", dialects.StrategyMacro(name)).WithSuggestion(name, slices.Values(known))
		return nil
	}
	l.require(strategy.Requires, key, "the "+name+" strategy")
	for _, refused := range strategy.Refuses {
		if l.has(refused) {
			fault := l.errorf(refused, CodeUnsupported, "on %s, the %s strategy cannot use %s", l.Dialect.Title, name, refused).
				WithHint("%s", cmp.Or(strategy.Because, "remove "+refused+", or choose another strategy"))
			if strategy.Because != "" {
				fault.Waiting(source.NeedDBT, name+" with "+refused)
			}
		}
	}
	for _, path := range slices.Sorted(maps.Keys(strategy.Equal)) {
		setting, field, _ := strings.Cut(path, ".")
		other := strategy.Equal[path]
		if record, _ := settings[setting].(ir.Settings); record != nil && record[field] != l.text(other) {
			l.errorf(setting, CodeUnsupported, "on %s, the %s strategy needs %s to equal %s", l.Dialect.Title, name, path, other).
				WithHint("set both to %q", l.text(other))
		}
	}
	if setting := settings.Unmet(strategy.When); setting != "" {
		l.errorf(key, CodeUnsupported, "on %s, the %s strategy needs %s to be %s", l.Dialect.Title, name, setting, list(strategy.When[setting], "or")).
			WithHint("set %s, or choose %s", setting, list(l.usableStrategies(settings), "or"))
	}
	return strategy
}

func (l *lowerer) usableStrategies(settings ir.Settings) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(l.Dialect.Strategies)), func(name string) bool {
		return settings.Unmet(l.Dialect.Strategies[name].When) != ""
	})
}

func (l *lowerer) schemaPolicy() string {
	const key = "on_schema_change"
	if l.JustBuilt {
		return ir.Ignore
	}
	policies := []string{ir.Ignore, ir.Fail, ir.AppendNewColumns, ir.SyncAllColumns}
	policy := cmp.Or(l.text(key), ir.Ignore)
	if slices.Contains(policies, policy) {
		return policy
	}
	// dbt goes on too, so projects have such values.
	l.warnf(key, config.CodeInvalid, "%q is no policy of on_schema_change, so ignore applies", policy).
		WithHint("write %s", list(policies, "or")).WithSuggestion(policy, slices.Values(policies))
	return ir.Ignore
}

// key reads unique_key.
func (l *lowerer) key() ir.Key {
	// dbt applies its flag to a key that is not a list.
	return ir.Key{Parts: l.keyParts(l.texts("unique_key")), NullIsValue: l.NullKeysMatch && l.config.Text("unique_key") != ""}
}

// keyParts binds the parts of a key. One text may list several between commas.
func (l *lowerer) keyParts(texts []string) []ir.Expression {
	var parts []ir.Expression
	for _, written := range texts {
		for _, part := range splitList(written, l.Dialect.Syntax) {
			parts = append(parts, l.operand(part))
		}
	}
	return parts
}

// updatedColumns reads merge_update_columns and merge_exclude_columns.
func (l *lowerer) updatedColumns(key ir.Key) (only, never []string) {
	only = l.texts("merge_update_columns")
	for _, written := range l.texts("merge_exclude_columns") {
		// A match leaves its key as it is anyway.
		if slices.ContainsFunc(key.Parts, func(part ir.Expression) bool { return strings.EqualFold(part.On(""), written) }) {
			continue
		}
		name, _ := l.Dialect.ParseName(written)
		never = append(never, cmp.Or(name, written))
	}
	if only != nil && l.has("merge_exclude_columns") {
		l.errorf("merge_exclude_columns", config.CodeInvalid, "merge_update_columns and merge_exclude_columns cannot both be set").
			WithHint("keep one of them").WithNote(l.span("merge_update_columns"), "merge_update_columns is set here")
	}
	return only, never
}
