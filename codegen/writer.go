package codegen

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/flosch/pongo2/v6"

	"drydock/codegen/ir"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A writer collects the statements of one script. After a template has
// failed it renders nothing more, so only the end reports the error.
type writer struct {
	dialect   *dialects.Dialect
	templates *library
	context   pongo2.ExecutionContext // its public variables are those that every template can read

	statements    []planned
	pieces        fragment                   // the space that the statements' pieces lie in
	scopes        []*pongo2.ExecutionContext // spare, for templates to run in
	inTransaction bool
	err           error
}

// planned is a statement that has no place in a script's text yet.
type planned struct {
	Statement
	sql        fragment
	rows       *ir.Seed // if set, sql opens each of the INSERTs of these rows
	copies     *copies  // if set, it stands for these statements
	opensBlock bool     // it takes no terminator
}

var writers = sync.Pool{New: func() any { return new(writer) }}

// writing calls work with a new writer, which lasts only as long.
func writing(d *dialects.Dialect, work func(*writer)) error {
	w := writers.Get().(*writer)
	defer writers.Put(w)
	outermost, err := outermostContext()
	if err != nil {
		return err
	}
	public := w.context.Public
	if public == nil {
		public = pongo2.Context{}
	}
	defer clear(public)
	*w = writer{dialect: d, templates: libraryOf(d), context: outermost, statements: w.statements[:0], pieces: w.pieces[:0], scopes: w.scopes}
	w.context.Public, public["d"], public[writerKey] = public, d, w
	work(w)
	return w.err
}

// newScope returns a context with the public variables, and none of its own.
func (w *writer) newScope() *pongo2.ExecutionContext {
	last := len(w.scopes) - 1
	if last < 0 {
		scope := w.context
		scope.Private = pongo2.Context{}
		return &scope
	}
	scope := w.scopes[last]
	w.scopes = w.scopes[:last]
	return scope
}

func (w *writer) endScope(scope *pongo2.ExecutionContext) {
	clear(scope.Private)
	w.scopes = append(w.scopes, scope)
}

// share lets every later template read the fields of in.
func (w *writer) share(in input) { bind(w.context.Public, in) }

func (w *writer) execute(template string, in input, out *fragment) {
	nodes, err := w.templates.parsed(template)
	if w.err = cmp.Or(w.err, err); w.err != nil {
		return
	}
	ctx := w.newScope()
	defer w.endScope(ctx)
	bind(ctx.Private, in)
	if err := nodes.Execute(ctx, out); err != nil {
		w.err = fmt.Errorf("the template %s: %w", template, err)
	}
}

// sql returns text as a fragment.
func (w *writer) sql(text string) (f fragment) {
	f.writeSQL(text, w.dialect.Syntax)
	return f
}

// render returns the output of a template: whole statements, or part of one.
func (w *writer) render(template string, in input) fragment {
	var out fragment
	w.execute(template, in, &out)
	return out.trim()
}

// emit adds the statements of a template, which may have none.
func (w *writer) emit(role Role, template string, in input) {
	start := len(w.pieces)
	w.execute(template, in, &w.pieces)
	w.add(role, template, w.pieces[start:])
}

// add adds the statements in what a template rendered.
func (w *writer) add(role Role, template string, rendered fragment) {
	rendered.statements(role, func(statement fragment, role Role) {
		w.statements = append(w.statements, planned{Statement: Statement{Role: role, Template: template}, sql: statement})
	})
}

// word returns a statement that the dialect's facts spell.
func word(text string) planned {
	return planned{Statement: Statement{Role: Upkeep}, sql: fragment{{text: text}}}
}

// verbatim adds the statements of SQL that the project wrote.
func (w *writer) verbatim(role Role, text source.Text) {
	if text.Value == "" {
		return
	}
	for _, span := range sql.Split(text.Value, w.dialect.Syntax) {
		statement := text.Slice(span.Start, span.End)
		w.add(role, "", fragment{{text: statement.Value, origin: &statement, kind: fixed}})
	}
}

// atomically puts the statements that body adds in a transaction, if wanted and if none is open.
func (w *writer) atomically(wanted bool, body func()) {
	if !wanted || w.inTransaction {
		body()
		return
	}
	w.begin()
	body()
	w.commit()
}

func (w *writer) begin() {
	w.statements, w.inTransaction = append(w.statements, word(w.dialect.Statements.Begin)), true
}

func (w *writer) commit() {
	w.statements, w.inTransaction = append(w.statements, word(w.dialect.Statements.Commit)), false
}

// inBlock has the statements that body adds sent together, if the dialect wants that and there are several.
func (w *writer) inBlock(body func()) {
	first := len(w.statements)
	body()
	block := w.dialect.Statements.Block
	if block == nil || len(w.statements) < first+2 {
		return
	}
	if block.Open != "" {
		opening := word(block.Open)
		opening.opensBlock = true
		w.statements = append(slices.Insert(w.statements, first, opening), word(block.Close))
	}
	for i := first; i < len(w.statements)-1; i++ {
		w.statements[i].Continues = true
	}
}
