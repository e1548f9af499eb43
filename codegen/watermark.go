package codegen

import (
	"slices"
	"strconv"
	"strings"
)

// createControlTable also adds the variables that every watermark template reads.
func (b *builder) createControlTable() {
	mark := b.Watermark
	target, control := b.target.Stored(), b.dialect.StoredRelation(mark.Control)
	// A table's row survives a move of the whole database.
	entry := []string{target.Database, target.Schema, target.Identifier}
	if target.Database == control.Database {
		entry = entry[1:]
	}
	b.vars.Update(variables{
		"watermark": mark,
		"control":   b.name(mark.Control),
		"entry":     b.dialect.Literal(strings.Join(entry, ".")),
		"column":    b.dialect.Quote(mark.Column.Name),
	})
	b.emit("watermark_control", nil)
}

// sinceWatermark stages the rows of query that are past the last watermark,
// or all of them for a new table, and notes their highest value. It then cuts
// them down to the changes, writes those, and stores the new watermark.
func (b *builder) sinceWatermark(query string) {
	stage := b.name(b.dialect.Stage(b.Target, "__dbt_new"))
	high := b.name(b.dialect.Stage(b.Target, "__dbt_max"))
	source, aliased := b.aliases(stage, sourceAlias)
	b.vars.Update(variables{"stage": stage, "high": high, "source": source, "aliased_stage": aliased})
	if b.Watermark.Deleted != nil {
		b.vars["deleted"] = func(alias string) string {
			return b.fragment("watermark_deleted", variables{"flag": b.Watermark.Deleted.On(alias)})
		}
	}

	b.emit("watermark_lock", nil)
	b.emit("watermark_read", variables{"query": query})
	b.emit("watermark_high", nil)
	b.keepNewest(source)
	if b.Load == nil {
		b.dropDeleted()
		b.replace("select * from " + stage.String())
		b.emit("watermark_store", nil)
	} else {
		b.loadChanges(stage, source)
	}
	b.emit("watermark_unstage", nil)
}

// keepNewest leaves one staged row for each key, or fails if it cannot tell which.
func (b *builder) keepNewest(source string) {
	key := b.Watermark.Key
	if key.Parts == nil {
		return
	}
	b.vars["key"] = keyOn(key, sourceAlias)
	// Each key's newest time comes from a grouped subquery, so a key with many versions costs no more than others.
	sameKey := make([]string, len(key.Parts))
	for i, part := range key.Parts {
		sameKey[i] = b.nullSafeJoin().Fill("newest.key_"+strconv.Itoa(i+1), part.On(source))
	}
	b.emit("watermark_newest", variables{"same_key": strings.Join(sameKey, and)})
	b.assertNone("repeated_keys", "the query has two rows with the same unique_key and watermark_column for "+b.target.String())
}

func (b *builder) dropDeleted() {
	if b.Watermark.Deleted != nil {
		b.emit("watermark_delete", variables{"superseded": b.superseded})
	}
}

func (b *builder) loadChanges(stage *name, source string) {
	b.prepareLoad(stage)
	b.changeSchema()
	b.atomically(b.dialect.Features.Transactions, func() {
		b.dropDeleted()
		var first *rowSteps
		if b.Watermark.Key.Parts != nil {
			first = &rowSteps{render: func(gaps bool) string { return b.skipUnchanged(source, gaps) }, source: source, dest: destAlias}
		} else if !b.dialect.Features.TransactionalDDL {
			b.emit("watermark_repeat", nil)
		}
		b.write(first)
		b.emit("watermark_store", nil)
	})
}

// skipUnchanged returns the statement that unstages the rows which the target already has.
func (b *builder) skipUnchanged(source string, gaps bool) string {
	sameRow := comparisonsGap
	if !gaps || b.Load.UpdateOnly != nil {
		stamps := b.Watermark.Stamps
		compared, only := b.expressions(except(b.updated(), stamps)), except(b.updateOnly(), stamps)
		sameRow = b.sameRow(compared, only, slices.Concat(b.Load.NeverUpdate, stamps), source, destAlias)
	}
	if b.Watermark.Lookback != "" {
		sameRow = "(" + b.superseded(source, destAlias) + " or " + sameRow + ")"
	}
	return b.render("watermark_unchanged", variables{
		"same_key": b.sameKey(b.Watermark.Key, source, destAlias), "same_row": sameRow,
	})
}

// superseded is the condition that a late row, which a lookback let in, is older than the version that is loaded.
func (b *builder) superseded(source, dest string) string {
	column := "." + b.dialect.Quote(b.Watermark.Column.Name)
	return dest + column + " > " + source + column
}
