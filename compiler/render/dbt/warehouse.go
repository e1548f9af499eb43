package dbt

import (
	"time"

	"drydock/codegen/analysis"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/answers"
	"drydock/compiler/render/dbt/api"
	"drydock/dialects"
)

// A Warehouse answers what templates would ask a database. Each error is a
// [*source.Diagnostic] that says what is missing and how to supply it.
type Warehouse interface {
	// Find returns the type of a relation, or [api.Untyped] if it does not exist.
	// For a name without an identifier, it says whether the schema exists.
	Find(dialects.Relation, Assume) (api.RelationType, error)
	// List returns the relations of a schema.
	List(schema dialects.Relation, assume Assume) ([]dialects.Relation, error)
	Columns(dialects.Relation, Assume) (Listing, error)
	QueryColumns(query string, assume Assume) (Listing, error)
	// Ask returns a query's result. One that is needed and missing becomes a pending query.
	Ask(query string, needed bool) (*answers.Answer, error)
}

// Assume is told each fact that an answer rests on, beyond the project's own files.
type Assume func(*reads.Fact)

// Ignore is the [Assume] for an answer that other facts already cover.
func Ignore(*reads.Fact) {}

// A Listing is the columns of a relation or a query.
type Listing struct {
	// Columns may lack their types if Typed is set, which then gives them with all that are known.
	Columns []analysis.Column
	Typed   func() []analysis.Column
	// TypeRead, if set, has to be told the index of each column whose type is used, which may assume more.
	TypeRead func(column int)
}

// ReadTypes notes that every type is used.
func (l Listing) ReadTypes() {
	for i := range l.Columns {
		l.readType(i)
	}
}

func (l Listing) readType(column int) string {
	if l.TypeRead != nil {
		l.TypeRead(column)
	}
	return l.withTypes()[column].Type
}

func (l Listing) withTypes() []analysis.Column {
	if l.Typed != nil {
		return l.Typed()
	}
	return l.Columns
}

// assumeAfter returns what records facts for the running call, as true once the first statements of the evaluation have run.
func (c *context) assumeAfter(statements int) Assume {
	at := c.blame(c.thread.CallSite())
	return func(fact *reads.Fact) {
		fact.At, fact.After = at, statements
		c.outcome.Reads.Facts = append(c.outcome.Reads.Facts, fact)
	}
}

// assume returns what records facts as true now.
func (c *context) assume() Assume { return c.assumeAfter(len(c.outcome.Statements)) }

// Now implements [pylib.Host].
func (c *context) Now() time.Time {
	if connected := c.connection(); connected != nil {
		return connected.Now()
	}
	c.uses.clock++
	c.outcome.Reads.Clock = true
	return c.run.StartedAt
}

// LocalZone implements [datetime.Zoner].
func (c *context) LocalZone() *time.Location { return c.run.StartedAt.Location() }
