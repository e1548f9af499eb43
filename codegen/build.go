package codegen

import (
	"maps"
	"slices"

	"drydock/codegen/ir"
	"drydock/dialects"
)

func (w *writer) setup(s *ir.Setup) {
	schemas := map[string]dialects.Relation{}
	for _, relation := range s.Relations {
		relation.Identifier = ""
		schemas[w.dialect.RelationKey(relation)] = relation
	}
	for _, key := range slices.Sorted(maps.Keys(schemas)) {
		w.emit("create_schema", variables{"target": w.name(schemas[key])})
	}
}

func (w *writer) test(t *ir.Test) {
	w.verbatim(t.Header)
	rows := w.embed(t.Query)
	if t.Limit != "" {
		rows = w.fragment("limit", variables{"query": rows, "limit": t.Limit})
	}
	if t.Store != nil {
		store := w.builder(t.Store)
		store.applySettings("prologue", nil)
		w.atomically(w.dialect.Features.TransactionalDDL, func() { store.replace(rows) })
		store.applySettings("epilogue", nil)
		rows = "select * from " + store.target.String()
	}
	w.emit("test", variables{"query": rows, "test": t})
}

// A builder plans the statements of one [ir.Build].
type builder struct {
	*writer
	*ir.Build
	target *name
}

func (w *writer) builder(b *ir.Build) *builder {
	target := w.name(b.Target)
	w.vars = variables{"build": b, "target": target}
	if names := definedColumns(b); names != nil {
		w.vars["names"] = w.quoted(names)
	}
	return &builder{w, b, target}
}

// definedColumns returns the columns of a seed or a contract.
func definedColumns(b *ir.Build) []string {
	if b.Seed != nil {
		return columnNames(b.Seed.Columns)
	}
	var names []string
	if b.Contract != nil {
		for _, column := range b.Contract.Columns {
			names = append(names, column.Name)
		}
	}
	return names
}

func (w *writer) build(build *ir.Build) {
	b := w.builder(build)
	b.applySettings("prologue", nil)
	b.hooks(b.PreHooks, false)
	if b.Watermark != nil {
		b.createControlTable()
	}
	b.atomically(b.dialect.Features.TransactionalDDL, func() {
		b.hooks(b.PreHooks, true)
		b.rows()
		b.describe()
		b.hooks(b.PostHooks, true)
	})
	b.hooks(b.PostHooks, false)
	b.applySettings("epilogue", nil)
}

func (b *builder) hooks(hooks []ir.Hook, inTransaction bool) {
	for _, hook := range hooks {
		if hook.Transaction == inTransaction {
			b.inBlock(func() { b.verbatim(hook.SQL) })
		}
	}
}

// rows gives the target its rows.
func (b *builder) rows() {
	if b.Seed != nil { // in no block, which could pass the engine's limit on a statement's size
		b.verbatim(b.Header)
		b.replaceByFilling(b.Seed.Columns, b.insertSeed)
		return
	}
	b.inBlock(func() {
		b.applySettings("declare", nil)
		b.verbatim(b.Header)
		b.rowsOf(b.embed(b.Query))
	})
}

func (b *builder) rowsOf(query string) {
	switch {
	case b.Watermark != nil:
		b.sinceWatermark(query)
	case b.Snapshot != nil:
		b.snapshot(query)
	case b.Load != nil:
		b.load(query)
	default:
		b.replace(query)
	}
}

// describe adds the target's grants and comments.
func (b *builder) describe() {
	if b.Grants != nil {
		b.emit("grant", variables{"kind": b.kind()})
	}
	if b.Docs.Relation != "" || b.Docs.Columns != nil {
		b.emit("comment", variables{"kind": b.kind()})
	}
}

func (b *builder) kind() string { return b.dialect.Materializations[b.Materialization].Kind }

// replace makes the target anew from query.
func (b *builder) replace(query string) {
	if b.Contract == nil || b.dialect.Statements.TypedCreateAs {
		b.replaceWith(func(into *name) { b.createAs(into, query) })
		return
	}
	// The rows are staged first, since the query may read the table that it replaces.
	stage := b.stage(b.dialect.Stage(b.Target, "__dbt_rows"), query)
	b.replaceByFilling(nil, func(into *name) {
		b.emit("insert_contract", variables{"into": into, "stage": stage})
	})
	b.unstage(stage)
}

func (b *builder) createAs(into *name, query string) {
	b.emit("create_"+b.Materialization, variables{"into": into, "query": query, "create": b.create(into)})
}

// create returns the words that open the statement which makes into.
func (b *builder) create(into *name) string {
	if b.Initial && into == b.target || b.swaps() {
		return "create"
	}
	return "create or replace"
}

func (b *builder) swaps() bool {
	m := b.dialect.Materializations[b.Materialization]
	inPlace := m.InPlace || m.InPlaceWhen != nil && b.Settings.Unmet(m.InPlaceWhen) == ""
	return b.dialect.Statements.Swap && !inPlace
}

// replaceByFilling makes the target anew as an empty table that fill inserts
// into. With no columns, it has the contract's.
func (b *builder) replaceByFilling(columns []ir.Column, fill func(into *name)) {
	createAndFill := func(into *name) {
		b.emit("create_empty", variables{"into": into, "columns": columns, "create": b.create(into)})
		fill(into)
	}
	if b.swaps() || b.dialect.Features.TransactionalDDL {
		b.replaceWith(createAndFill)
		return
	}
	// An insert that fails must not find the old rows gone already.
	scratch := b.name(b.dialect.Scratch(b.Target, "__dbt_tmp"))
	createAndFill(scratch)
	b.replaceWith(func(into *name) { b.createAs(into, "select * from "+scratch.String()) })
	b.emit("drop", variables{"kind": "table", "relation": scratch})
}

// replaceWith puts what create makes in the place of whatever has the target's name.
func (b *builder) replaceWith(create func(into *name)) {
	if !b.swaps() {
		b.emit("make_room", variables{"kind": b.kind(), "readers": b.readers(b.Readers)})
		create(b.target)
		b.finishRelation(b.target)
		return
	}
	scratch := b.name(b.dialect.Scratch(b.Target, "__dbt_tmp"))
	if !b.dialect.Features.TransactionalDDL {
		b.emit("drop", variables{"kind": b.kind(), "relation": scratch}) // left by a run that failed
	}
	create(scratch)
	b.finishRelation(scratch)
	b.emit("swap", variables{"scratch": scratch, "kind": b.kind(), "readers": b.readers(b.Readers)})
}

// finishRelation adds what the settings ask of a new relation, such as indexes.
func (b *builder) finishRelation(into *name) {
	b.applySettings("after_create", variables{"into": into, "kind": b.kind()})
}

// applySettings runs a template that has nothing to do without settings.
func (b *builder) applySettings(template string, more variables) {
	if len(b.Settings) > 0 {
		b.emit(template, more)
	}
}

// stage keeps the rows of query under a temporary name.
func (b *builder) stage(relation dialects.Relation, query string) *name {
	stage := b.name(relation)
	b.emit("stage", variables{"stage": stage, "query": query})
	return stage
}

func (b *builder) unstage(stage *name) { b.emit("unstage", variables{"stage": stage}) }

// insertSeed adds a seed's rows in batches. Only the opening of a batch comes
// from a template, as a seed can have millions of values.
func (b *builder) insertSeed(into *name) {
	opening := b.fragment("insert_values", variables{"into": into})
	rules := b.dialect.Statements.Seeds
	const spare = 16 // for the openings, and for escapes
	b.text = slices.Grow(b.text, b.Seed.Size+b.Seed.Size/spare)
	start, rows := 0, 0
	for some := range b.Seed.Rows {
		copied := 0
		for _, end := range some.Ends {
			if rows == 0 {
				start, copied = b.openStatement(), copied+len(",")
				b.text = append(b.text, opening...)
			}
			if rows++; rows >= rules.BatchRows || len(b.text)-start-len(opening)+end-copied >= rules.BatchBytes {
				b.text = append(b.text, some.SQL[copied:end]...)
				b.closeStatement(start)
				copied, rows = end, 0
			}
		}
		b.text = append(b.text, some.SQL[copied:]...)
	}
	if rows > 0 {
		b.closeStatement(start)
	}
}
