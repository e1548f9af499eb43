package codegen

import (
	"maps"
	"slices"
	"strings"

	"drydock/codegen/ir"
	"drydock/dialects"
	"drydock/parser/sql"
)

// The inputs of this file's templates.
type (
	targetInput struct{ Target *name }
	// newSchemaInput has what the catalog, if there is one, says of the schema of Target.
	newSchemaInput struct {
		Setup           *ir.Setup
		Target          *name
		Present, Absent bool
	}
	setupInput struct{ Schemas, Loaded []*name }
	// buildInput is shared by all the templates of a build. Names are the quoted columns of a seed or a contract.
	buildInput struct {
		Build  *ir.Build
		Target *name
		Names  []string
	}
	testInput struct {
		Query                     fragment
		FailCalc, WarnIf, ErrorIf string
	}
	limitInput struct {
		Query fragment
		Limit string
	}
	// intoInput is for making the relation Into, which is the target or will replace it.
	intoInput struct {
		Into    *name
		Create  string // the opening words
		Query   fragment
		Columns []ir.Column
	}
	stageInput struct {
		Stage *name
		Query fragment
	}
	contractInput struct{ Into, Stage *name }
	givenInput    struct{ Given *name }
	// relationInput names a relation of the given kind, such as "view".
	relationInput struct {
		Kind     string
		Relation *name
	}
	finishInput struct {
		Kind string
		Into *name
	}
	// replaceInput is for putting a new relation in the target's place.
	replaceInput struct {
		Kind    string
		Scratch *name
		Readers []reader
	}
)

func (w *writer) setup(s *ir.Setup) {
	w.guards(s.Guards...)
	all := setupInput{w.schemasOf(s.Relations), w.schemasOf(s.Loaded)}
	for _, schema := range all.Schemas {
		in := newSchemaInput{Setup: s, Target: schema}
		if s.Listed != nil {
			in.Present, in.Absent = s.Listed(schema.relation)
		}
		if !w.written(Upkeep, s.Macros[w.dialect.RelationKey(schema.relation)]) {
			w.emit(Upkeep, "create_schema", in)
		}
	}
	if all.Schemas != nil {
		w.emit(Upkeep, "routines", all)
	}
	w.createControlTables(s.Controls)
}

// schemasOf returns the schema of each relation, once, in order.
func (w *writer) schemasOf(relations []dialects.Relation) (names []*name) {
	schemas := map[string]dialects.Relation{}
	for _, relation := range relations {
		relation.Identifier = ""
		schemas[w.dialect.RelationKey(relation)] = relation
	}
	for _, key := range slices.Sorted(maps.Keys(schemas)) {
		names = append(names, w.name(schemas[key]))
	}
	return names
}

func (w *writer) test(t *ir.Test) {
	w.guards(t.Guards...)
	w.verbatim(Hook, t.Header)
	rows := w.embed(t.Query)
	if t.Limit != "" {
		rows = w.render("limit", limitInput{rows, t.Limit})
	}
	if t.Store != nil {
		store := w.builder(t.Store)
		store.applySettings("prologue", nil)
		w.atomically(w.dialect.Features.TransactionalDDL, func() { store.replace(rows) })
		store.applySettings("epilogue", nil)
		rows = store.target.all()
	}
	if t.Result == nil || !w.written(Load, t.Result(rows.String())) {
		w.emit(Load, "test", testInput{rows, t.FailCalc, t.WarnIf, t.ErrorIf})
	}
}

// A builder plans the statements of one [ir.Build].
type builder struct {
	*writer
	*ir.Build
	target *name

	beginsLate bool            // the transaction opens just before the swap
	matches    []pass          // of a load
	restages   bool            // the stage is there already, and stays
	afterLoad  []relationInput // to drop along with it
}

func (w *writer) builder(b *ir.Build) *builder {
	target := w.name(b.Target)
	w.share(buildInput{b, target, w.quoted(definedColumns(b))})
	return &builder{writer: w, Build: b, target: target}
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
	b.guards(b.Guards...)
	b.hooks(b.PreHooks, false)
	b.beginsLate = b.buildsFirst()
	b.atomically(b.dialect.Features.TransactionalDDL && !b.beginsLate, func() {
		b.lockedHooks()
		b.rows()
		b.laterBatches()
		b.describe()
		b.hooks(b.PostHooks, true)
		b.afterHooks(b.Grants != nil || len(b.PostHooks) > 0)
		if b.Load != nil {
			b.emit(Guard, "after_load", schemaInput{Change: &b.Load.Schema})
		}
	})
	if b.beginsLate {
		b.commit()
	}
	b.hooks(b.PostHooks, false)
	b.afterHooks(slices.ContainsFunc(b.PostHooks, func(hook ir.Hook) bool { return !hook.Transaction }))
	b.applySettings("epilogue", nil)
}

// buildsFirst reports whether the script's first work is to fill a scratch table from a query, and needs no transaction.
func (b *builder) buildsFirst() bool {
	return b.dialect.Statements.BuildsFirst && b.swaps() &&
		b.Load == nil && b.Watermark == nil && b.Seed == nil && b.Contract == nil && b.Macros.Create == nil &&
		!slices.ContainsFunc(b.PreHooks, func(hook ir.Hook) bool { return hook.Transaction })
}

func (b *builder) hooks(hooks []ir.Hook, inTransaction bool) {
	for _, hook := range hooks {
		switch {
		case hook.Transaction != inTransaction:
		case hook.Guard != nil:
			b.guards(hook.Guard)
		default:
			b.inBlock(func() { b.verbatim(Hook, hook.SQL) })
		}
	}
}

// afterHooks lets a relation that was made anew take over from the old one whatever its grants and hooks have not given it.
func (b *builder) afterHooks(some bool) {
	if some && b.Load == nil {
		b.emit(Upkeep, "after_hooks", nil)
	}
}

// lockedHooks keeps other runs of the node out, and runs the pre-hooks of the transaction.
// Only their opening SET statements come before the lock, as SET TRANSACTION has to precede every query.
func (b *builder) lockedHooks() {
	at := len(b.statements)
	b.hooks(b.PreHooks, true)
	for at < len(b.statements) && !b.statements[at].Continues && opensWithSet(b.statements[at].sql.String(), b.dialect.Syntax) {
		at++
	}
	later := slices.Clone(b.statements[at:])
	b.statements = b.statements[:at]
	b.emit(Guard, "lock", nil)
	b.statements = append(b.statements, later...)
}

func opensWithSet(text string, syntax sql.Syntax) bool {
	for token := range sql.Code(text, syntax) {
		return strings.EqualFold(token.In(text), "set")
	}
	return false
}

// rows gives the target its rows.
func (b *builder) rows() {
	if b.Seed != nil { // in no block, which could pass the engine's limit on a statement's size
		b.verbatim(Hook, b.Header)
		if !b.seedByMacro() {
			b.replaceByFilling(b.Seed.Columns, b.insertSeed)
		}
		return
	}
	b.inBlock(func() {
		if b.Load != nil || len(b.Settings) > 0 {
			b.emit(Upkeep, "declare", nil)
		}
		b.verbatim(Hook, b.Header)
		b.rowsOf(b.embed(b.Query))
	})
}

func (b *builder) rowsOf(query fragment) {
	if b.Load != nil && b.Load.Rounded != nil {
		query = query.between("select "+filled(b.Load.Rounded)+"\nfrom (\n", "\n) as model_subq")
	}
	switch {
	case b.Watermark != nil:
		b.sinceWatermark(query)
	case b.Snapshot != nil:
		b.snapshot(query)
	case b.Load != nil:
		b.load(query)
	default:
		b.replace(query)
		if b.Materialization == "view" {
			b.checkContract(b.target)
		}
	}
}

// checkContract fails the script unless given has the columns that the model promises.
func (b *builder) checkContract(given *name) {
	if b.Promised != nil {
		b.emit(Guard, "check_contract", givenInput{given})
	}
}

func (b *builder) kind() string { return b.dialect.Materializations[b.Materialization].Kind }

// replace makes the target anew from query.
func (b *builder) replace(query fragment) {
	if b.replaceByMacro(query) {
		return
	}
	if b.Contract == nil || b.dialect.Statements.TypedCreateAs {
		b.replaceWith(func(into *name) { b.createAs(into, query) })
		return
	}
	// The rows are staged first, since the query may read the table that it replaces.
	stage := b.stage(b.dialect.Stage(b.Target, "__dbt_rows"), query)
	b.replaceByFilling(nil, func(into *name) {
		b.checkContract(stage)
		b.emit(Load, "insert_contract", contractInput{into, stage})
	})
	b.unstage(stage)
}

func (b *builder) createAs(into *name, query fragment) {
	b.emit(Load, "create_"+b.Materialization, intoInput{Into: into, Create: b.create(into), Query: query})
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
		b.emit(Load, "create_empty", intoInput{Into: into, Create: b.create(into), Columns: columns})
		fill(into)
	}
	if b.swaps() || b.dialect.Features.TransactionalDDL {
		b.replaceWith(createAndFill)
		return
	}
	// An insert that fails must not find the old rows gone already.
	scratch := b.name(b.dialect.Scratch(b.Target, "__dbt_tmp"))
	createAndFill(scratch)
	b.replaceWith(func(into *name) { b.createAs(into, scratch.all()) })
	b.emit(Upkeep, "drop", relationInput{"table", scratch})
}

// replaceWith puts what create makes in the place of whatever has the target's name.
func (b *builder) replaceWith(create func(into *name)) {
	if !b.swaps() {
		b.emit(Upkeep, "make_room", replaceInput{Kind: b.kind(), Readers: b.readers(b.Readers)})
		create(b.target)
		b.finishRelation(b.target)
		return
	}
	scratch := b.name(b.dialect.Scratch(b.Target, "__dbt_tmp"))
	if !b.dialect.Features.TransactionalDDL || b.dialect.Statements.BuildsFirst {
		b.emit(Upkeep, "drop_leftover", relationInput{b.kind(), scratch})
	}
	create(scratch)
	b.finishRelation(scratch)
	if b.beginsLate {
		b.begin()
	}
	b.emit(Upkeep, "swap", replaceInput{b.kind(), scratch, b.readers(b.Readers)})
}

// finishRelation adds what the settings ask of a new relation, such as indexes.
func (b *builder) finishRelation(into *name) {
	b.applySettings("after_create", finishInput{b.kind(), into})
	b.indexByMacro(into)
}

// applySettings runs a template that has nothing to do without settings.
func (b *builder) applySettings(template string, in input) {
	if len(b.Settings) > 0 {
		b.emit(Upkeep, template, in)
	}
}

// stage keeps the rows of query under a temporary name.
func (b *builder) stage(relation dialects.Relation, query fragment) *name {
	stage := b.name(relation)
	if b.restages {
		b.emit(Stage, "restage", stageInput{stage, query})
	} else if !b.stageByMacro(stage, query) {
		b.emit(Stage, "stage", stageInput{stage, query})
	}
	return stage
}

func (b *builder) unstage(stage *name) {
	if !b.restages {
		b.emit(Upkeep, "unstage", stageInput{Stage: stage})
	}
	b.dropAfterLoad()
}

func (b *builder) insertSeed(into *name) {
	const template = "insert_values"
	opening := b.render(template, intoInput{Into: into})
	b.statements = append(b.statements, planned{Statement: Statement{Role: Load, Template: template}, sql: opening, rows: b.Seed})
}
