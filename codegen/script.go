// Package codegen writes the script that carries out a step of the IR.
//
// Start with [Generate]. A planner decides which statements a step needs, in which order and with
// which [Role], from what the dialect can do. The dialect's templates spell each of them from a
// typed input, as a [fragment] whose pieces still know what they are. The text is laid out once, last.
package codegen

import (
	"iter"

	"drydock/codegen/ir"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A Script is SQL that is ready to run: whole, through the engine's own client, or by [Script.Batches].
type Script struct {
	Text       string
	Statements []Statement

	embedded []embedded // in order
}

// embedded is SQL that the project wrote, and where it lies in a script.
type embedded struct {
	sql.Range
	segments []source.Segment // without the text, of which the script has a copy
}

// A Statement is one step of a script.
type Statement struct {
	sql.Range // in the script's text, with the comments that introduce it
	Role      Role
	// Continues is true if it has to be sent together with the next one.
	Continues bool
	// Repeats is true if it belongs to the middle of a long run of batches.
	Repeats bool
	// Template names the dialect's template that wrote it, if one did.
	Template string
}

// A Role says why a script has a statement.
type Role uint8

// The roles.
const (
	Guard  Role = iota // fails the script unless something holds
	Hook               // is the project's own
	Stage              // sets the query's rows aside, or prepares them there
	Load               // gives the relation its rows, or a test its result
	Upkeep             // is anything else, such as a transaction, a grant or cleaning up
)

var roleNames = []string{Guard: "guard", Hook: "hook", Stage: "stage", Load: "load", Upkeep: "upkeep"}

func (r Role) String() string { return roleNames[r] }

// Batches yields the parts of the text to send one after another, on one connection.
func (s *Script) Batches() iter.Seq[sql.Range] {
	return func(yield func(sql.Range) bool) {
		first := 0
		for i, statement := range s.Statements {
			if statement.Continues {
				continue
			}
			if !yield(sql.Range{Start: s.Statements[first].Start, End: statement.End}) {
				return
			}
			first = i + 1
		}
	}
}

// Generate returns the script for step. It fails only if a template does.
func Generate(d *dialects.Dialect, step ir.Step) (script *Script, err error) {
	err = writing(d, func(w *writer) {
		switch step := step.(type) {
		case *ir.Setup:
			w.setup(step)
		case *ir.Verbatim:
			for i, text := range step.SQL {
				w.guards(step.Guards[i]...)
				w.verbatim(Hook, text)
			}
			w.guards(step.Guards[len(step.SQL)]...)
		case *ir.Test:
			w.test(step)
		case *ir.Build:
			w.build(step)
		}
		if w.err == nil {
			script = layOut(d, w.statements)
		}
	})
	return script, err
}

// Prepare parses the templates that most projects need, which [Generate] would otherwise do when it first wants each.
func Prepare(d *dialects.Dialect) {
	for _, name := range [...]string{"create_view", "create_table", "swap", "test", "stage", "lock", "exists"} {
		_, _ = libraryOf(d).parsed(name) // whoever needs it reports the error
	}
	some := []dialects.Relation{d.Relation("database", "schema", "")}
	_, _ = Generate(d, &ir.Setup{Relations: some, Loaded: some})
}

// Exists returns a query that gives a row exactly when table exists and is not a view.
func Exists(d *dialects.Dialect, table dialects.Relation) (query string, err error) {
	err = writing(d, func(w *writer) { query = w.render("exists", targetInput{w.name(table)}).String() })
	return query, err
}

// ExistsAfterView is [Exists] for a table whose name a view had when it was compiled.
func ExistsAfterView(d *dialects.Dialect, table dialects.Relation) (query string, err error) {
	err = writing(d, func(w *writer) { query = w.render("exists_after_view", targetInput{w.name(table)}).String() })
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

// Mapped returns the script's text with the origin of each part that the project wrote.
func (s *Script) Mapped() source.Text {
	var mapped source.Builder
	for _, part := range s.embedded {
		mapped.WriteString(s.Text[mapped.Len():part.Start])
		mapped.WriteText(source.Text{Value: s.Text[part.Start:part.End], Segments: part.segments})
	}
	mapped.WriteString(s.Text[mapped.Len():])
	return mapped.Text()
}
