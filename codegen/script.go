// Package codegen writes the script that carries out a step of the IR.
//
// Start with [Generate]. A planner decides which statements a step needs, and
// in which order, from what the dialect can do. The dialect's templates spell
// each of them. Every statement of a script can run alone, in order, on one
// connection, and the whole text can go to the engine's own client.
package codegen

import (
	"strings"

	"drydock/codegen/ir"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A Script is SQL that is ready to run.
type Script struct {
	Text string
	// Statements holds the part of Text to send for each statement.
	Statements []sql.Range

	embedded []source.Text // the project's own SQL, in order
}

// Generate returns the script for step. It fails only if a template does.
func Generate(d *dialects.Dialect, step ir.Step) (*Script, error) {
	w := newWriter(d)
	switch step := step.(type) {
	case *ir.Setup:
		w.setup(step)
	case *ir.Verbatim:
		for _, text := range step.SQL {
			w.verbatim(text)
		}
	case *ir.Test:
		w.test(step)
	case *ir.Build:
		w.build(step)
	}
	return w.finish()
}

// Prepare parses the templates that most projects need, which [Generate] would otherwise do when it first wants each.
func Prepare(d *dialects.Dialect) {
	for _, name := range [...]string{"create_view", "create_table", "swap", "test", "create_schema", "stage", "live_columns", "exists"} {
		_, _ = libraryOf(d).template(name) // whoever needs it reports the error
	}
}

// Exists returns a query that gives a row exactly when table exists and is not a view.
func Exists(d *dialects.Dialect, table dialects.Relation) (string, error) {
	w := newWriter(d)
	query := w.fragment("exists", variables{"target": w.name(table)})
	_, err := w.finish()
	return query, err
}

// Schemas returns a relation in each schema that step writes to.
func Schemas(step ir.Step) []dialects.Relation {
	switch step := step.(type) {
	case *ir.Test:
		if step.Store != nil {
			return Schemas(step.Store)
		}
	case *ir.Build:
		if step.Watermark != nil {
			return []dialects.Relation{step.Target, step.Watermark.Control}
		}
		return []dialects.Relation{step.Target}
	}
	return nil
}

// Mapped returns the script's text with the origin of each part that the
// project wrote. It finds those parts by searching, so that a script that
// nobody asks about pays nothing.
func (s *Script) Mapped() source.Text {
	var mapped source.Builder
	rest := s.Text
	for _, text := range s.embedded {
		if at := strings.Index(rest, text.Value); at >= 0 {
			mapped.WriteString(rest[:at])
			mapped.WriteText(text)
			rest = rest[at+len(text.Value):]
		}
	}
	mapped.WriteString(rest)
	return mapped.Text()
}
