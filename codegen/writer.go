package codegen

import (
	"slices"
	"strings"
	"sync"
	"unsafe"

	"github.com/flosch/pongo2/v6"

	"drydock/codegen/ir"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// variables is what a template can read.
type variables = pongo2.Context

// A writer collects the statements of one script. After a template has
// failed it writes nothing more, so only finish reports the error.
type writer struct {
	dialect   *dialects.Dialect
	templates *library

	vars variables // what every template can read

	text          []byte
	script        Script
	inTransaction bool
	err           error
}

var writers = sync.Pool{New: func() any { return new(writer) }}

func newWriter(d *dialects.Dialect) *writer {
	w := writers.Get().(*writer)
	*w = writer{dialect: d, templates: libraryOf(d), text: w.text[:0]}
	return w
}

// maxCopiedBytes is the size up to which a script is copied out of its writer, which is then used again.
const maxCopiedBytes = 1 << 20

// finish returns the script. It is the last use of w.
func (w *writer) finish() (*Script, error) {
	if w.err != nil {
		return nil, w.err
	}
	script := w.script
	if len(w.text) > maxCopiedBytes {
		script.Text = unsafe.String(&w.text[0], len(w.text))
	} else {
		script.Text = string(w.text)
		writers.Put(w)
	}
	return &script, nil
}

// render returns a template's output, with endMark after each statement.
func (w *writer) render(template string, vars variables) string {
	if w.err != nil {
		return ""
	}
	var text string
	text, w.err = w.templates.render(template, w.vars, vars)
	return text
}

// fragment returns the output of a template that holds part of a statement.
func (w *writer) fragment(template string, vars variables) string {
	return strings.TrimSpace(w.render(template, vars))
}

// emit adds the statements of a template, which may have none.
func (w *writer) emit(template string, vars variables) {
	w.statements(w.render(template, vars))
}

// statements adds what render returned.
func (w *writer) statements(rendered string) {
	for statement := range statementsOf(rendered) {
		w.statement(statement)
	}
}

// statement adds one statement, given without its terminator.
func (w *writer) statement(text string) {
	start := w.openStatement()
	w.text = append(w.text, text...)
	w.closeStatement(start)
}

// openStatement returns where the next statement starts.
func (w *writer) openStatement() int {
	if len(w.text) > 0 {
		w.text = append(w.text, '\n')
	}
	return len(w.text)
}

func (w *writer) closeStatement(start int) {
	span := sql.Range{Start: start, End: len(w.text)}
	if w.dialect.Statements.KeepTerminator {
		span.End++
	}
	w.text, w.script.Statements = append(w.text, ";\n"...), append(w.script.Statements, span)
}

// verbatim adds the statements of SQL that the project wrote.
func (w *writer) verbatim(text source.Text) {
	if text.Value == "" {
		return
	}
	for _, span := range sql.Split(text.Value, w.dialect.Syntax) {
		w.statement(w.embed(text.Slice(span.Start, span.End)))
	}
}

// embed returns text for use in the next statement, and remembers its origin.
func (w *writer) embed(text source.Text) string {
	pieces := []source.Text{text}
	if !w.dialect.Features.NestedWith {
		if clause, found := findWith(text.Value, w.dialect.Syntax); found { // a template may move it
			ctes := strings.TrimSpace(clause.In(text.Value))
			pieces = []source.Text{text.Slice(clause.Start, clause.Start+len(ctes)), text.Slice(clause.End, len(text.Value))}
		}
	}
	w.script.embedded = append(w.script.embedded, pieces...)
	return text.Value
}

// atomically puts the statements that body adds in a transaction, if wanted and if none is open.
func (w *writer) atomically(wanted bool, body func()) {
	if !wanted || w.inTransaction {
		body()
		return
	}
	w.statement(w.dialect.Statements.Begin)
	w.inTransaction = true
	body()
	w.inTransaction = false
	w.statement(w.dialect.Statements.Commit)
}

// inBlock makes one statement of those that body adds, if the dialect wants that and there are several.
func (w *writer) inBlock(body func()) {
	block := w.dialect.Statements.Block
	if block == "" {
		body()
		return
	}
	before, count := len(w.text), len(w.script.Statements)
	body()
	inner := strings.TrimSpace(string(w.text[before:]))
	if len(w.script.Statements) > count+1 {
		inner = block.Fill(inner)
	}
	w.text, w.script.Statements = w.text[:before], w.script.Statements[:count]
	if inner != "" {
		w.statement(strings.TrimSuffix(inner, ";"))
	}
}

// A name is a relation as templates see it. It prints as its full name.
type name struct {
	dialect  *dialects.Dialect
	relation dialects.Relation
	rendered string
}

func (w *writer) name(r dialects.Relation) *name {
	return &name{w.dialect, r, w.dialect.Render(r)}
}

// A reader is an [ir.Reader] as templates see it.
type reader struct {
	*name
	Kind string
}

func (w *writer) readers(views []ir.Reader) []reader {
	readers := make([]reader, len(views))
	for i, view := range views {
		readers[i] = reader{w.name(view.Relation), view.Kind}
	}
	return readers
}

func (n *name) String() string { return n.rendered }

// Stored gives each part as the engine's catalog spells it.
func (n *name) Stored() dialects.Relation { return n.dialect.StoredRelation(n.relation) }

// Database is the first part alone, as SQL. Schema and Identifier are the others.
func (n *name) Database() string   { return n.only(dialects.Policy{Database: true}) }
func (n *name) Schema() string     { return n.only(dialects.Policy{Schema: true}) }
func (n *name) Identifier() string { return n.only(dialects.Policy{Identifier: true}) }

// Namespace is the name without its identifier.
func (n *name) Namespace() string { return n.only(dialects.Policy{Database: true, Schema: true}) }

// InDatabase is the name without its database.
func (n *name) InDatabase() string { return n.only(dialects.Policy{Schema: true, Identifier: true}) }

// Sibling is the identifier, with a suffix, of another object in the same schema.
func (n *name) Sibling(suffix string) *name {
	sibling := n.dialect.Scratch(n.relation, suffix)
	return &name{n.dialect, sibling, n.dialect.Render(sibling)}
}

func (n *name) only(parts dialects.Policy) string {
	r := n.relation
	parts.Database = parts.Database && r.Include.Database
	r.Include = parts
	return n.dialect.Render(r)
}

// quoted returns each of the stored column names in quotes.
func (w *writer) quoted(columns []string) []string {
	names := slices.Clone(columns)
	for i, column := range names {
		names[i] = w.dialect.Quote(column)
	}
	return names
}
