// Package transpile translates PostgreSQL queries for another dialect.
//
// Start with [Query]. A translation returns the same rows as the original, or
// there is none: a construct whose meaning the target cannot keep is refused,
// at its place in the source.
//
//	text -> sql.Parse -> bind (names, types, rules) -> query tree -> printer -> text
package transpile

import (
	"fmt"
	"slices"
	"strings"

	"drydock/codegen/transpile/bind"
	"drydock/codegen/transpile/pgtype"
	"drydock/codegen/transpile/printer"
	"drydock/codegen/transpile/query"
	"drydock/codegen/transpile/rules"
	"drydock/dialects"
	"drydock/parser/postgres"
	"drydock/parser/source"
	"drydock/parser/sql"
)

type (
	// A Column has a name and a PostgreSQL type, which [TypeIn] makes from text.
	Column = query.Column
	// A Relation is what is known of a table or view that a query reads.
	Relation = query.Relation
)

// TypeIn returns the type of a column that a dialect's catalog spells as written.
func TypeIn(dialect *dialects.Dialect, written string) pgtype.Type {
	return pgtype.InCatalog(written, dialect)
}

// Options say what to translate for.
type Options struct {
	Dialect *dialects.Dialect
	// Resolve describes the relation with the given name: one to three parts,
	// without quotes, as PostgreSQL stores them. It may be nil, and it returns
	// the zero Relation for one that it does not know.
	Resolve func(name []string) Relation
	// PassThrough lists the functions that exist in the target under the same
	// name, as "name" or "schema.name". A suffix such as ":numeric(10,2)" gives
	// the type of the result.
	PassThrough []string
}

// A Result is a translated query.
type Result struct {
	// Text has no final semicolon, and maps back to the source.
	Text source.Text
	// Columns is nil if a * stands for columns that are unknown. The types say
	// more than their names do, so a reader of this query's table should get
	// them unchanged from [Options.Resolve].
	Columns []Column
}

// Query translates the one query in text. If there are diagnostics, the result is empty.
// For PostgreSQL itself, the text stays as it is.
func Query(text source.Text, options Options) (Result, source.Diagnostics) {
	t, statements := begin(text, options)
	if len(t.List) == 0 && len(statements) != 1 {
		t.Add(0, query.CodeInvalid, fmt.Sprintf("expected one query, but found %d statements", len(statements)), "")
	}
	if len(t.List) > 0 {
		return Result{}, t.List
	}
	result := t.translate(statements[0])
	if len(t.List) > 0 {
		return Result{}, t.List.Sorted()
	}
	return result, nil
}

// Script translates any number of queries, and ends each with a semicolon.
func Script(text source.Text, options Options) (source.Text, source.Diagnostics) {
	t, statements := begin(text, options)
	if len(t.List) == 0 && t.Rules.Features.Native {
		return text, nil
	}
	var out source.Builder
	for i, statement := range statements {
		if i > 0 {
			out.WriteString("\n")
		}
		out.WriteText(t.translate(statement).Text)
		out.WriteString(";\n")
	}
	if len(t.List) > 0 {
		return source.Text{}, t.List.Sorted()
	}
	return out.Text(), nil
}

// A translation is the work on one text.
type translation struct{ bind.Context }

// Prepare reads what is known of PostgreSQL, which the first translation would otherwise do.
func Prepare() { pgtype.System().Functions() }

func begin(text source.Text, options Options) (translation, []sql.Range) {
	t := translation{bind.Context{
		Dialect:     options.Dialect,
		Resolve:     options.Resolve,
		PassThrough: resultTypes(options.PassThrough, options.Dialect),
		Refusals:    &query.Refusals{Source: text, Target: options.Dialect.Title},
	}}
	var err error
	if t.Rules, err = rules.For(options.Dialect); err != nil {
		t.Add(0, query.CodeUntranslatable, err.Error(), "")
		return t, nil
	}
	// The shared grammar is the union of all engines', so it cannot tell what PostgreSQL refuses.
	if syntaxError := postgres.Require(text.Value); syntaxError != nil {
		t.Add(syntaxError.Start, query.CodeInvalid, syntaxError.Message, "SQL that is to be translated has to be PostgreSQL's")
	}
	return t, sql.Split(text.Value, pgtype.Dialect().Syntax)
}

func resultTypes(declarations []string, target *dialects.Dialect) map[string]pgtype.Type {
	types := make(map[string]pgtype.Type, len(declarations))
	for _, declaration := range declarations {
		name, result, _ := strings.Cut(declaration, ":")
		types[strings.ToLower(strings.TrimSpace(name))] = pgtype.From(pgtype.Written(result, target))
	}
	return types
}

// translate returns the translation of one statement of the text.
func (t translation) translate(statement sql.Range) Result {
	whole := t.Refusals
	t.Refusals = &query.Refusals{Source: whole.Source.Slice(statement.Start, statement.End), Target: whole.Target}
	q := bind.Statement(t.Context)
	result := Result{Columns: bind.Columns(q)}
	if slices.ContainsFunc(result.Columns, func(c Column) bool { return c.Name == "" }) {
		result.Columns = nil
	}
	if t.Rules.Features.Native { // the server is the judge of its own SQL
		result.Text = sql.Unterminated(whole.Source, t.Dialect.Syntax)
		return result
	}
	result.Text = printer.Print(q, t.Dialect, t.Rules, t.Refusals)
	if whole.List = append(whole.List, t.List...); len(t.List) > 0 {
		return result
	}
	var err error
	if result.Text, err = t.Dialect.PlaceCTEs(result.Text); err != nil {
		whole.List = append(whole.List, source.AsDiagnostic(err, source.Span{}, query.CodeUntranslatable))
	}
	return result
}
