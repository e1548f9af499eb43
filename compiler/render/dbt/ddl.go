package dbt

import (
	"slices"
	"strings"

	"drydock/compiler/render/dbt/api"
	"drydock/compiler/sql/ddl"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// noteDDL remembers the table or view that a recorded statement creates, renames or
// drops, because a materialization often goes on to ask about it.
func (c *context) noteDDL(statement string) {
	var verb string
	var kind api.RelationType
	var parts []string
	dotted := true
	for token := range sql.Code(statement, c.dialect.Syntax) {
		word := strings.ToLower(token.In(statement))
		switch {
		case verb == "":
			if verb = word; verb == "alter" {
				c.noteRenamed(ddl.Renamed(c.dialect, statement))
			}
			if verb != "create" && verb != "drop" {
				return
			}
		case kind == api.Untyped:
			if word == "table" || word == "view" {
				kind = api.RelationType(word)
			} else if token.Kind != sql.Word || word == "function" || word == "procedure" {
				return
			}
		case parts == nil && (word == "if" || word == "not" || word == "exists"):
		case token.Kind == sql.Dot || dotted:
			if dotted = token.Kind == sql.Dot; !dotted {
				part, _ := c.dialect.ParseName(token.In(statement))
				parts = append(parts, part)
			}
		case word == "as" && verb == "create":
			c.noteMade(parts, made{kind: kind, query: statement[token.End:], queried: len(c.outcome.Statements) - 1})
			return
		}
	}
	if verb == "drop" {
		kind = api.Untyped
	}
	c.noteMade(parts, made{kind: kind})
}

// altered returns the columns of a relation after the ALTERs among the statements that were recorded from first on.
func (c *context) altered(name dialects.Relation, first int, before Listing) (Listing, error) {
	table, now := ddl.Table{Dialect: c.native.dialect, Name: name}, before
	for _, statement := range c.outcome.Statements[first:] {
		if !table.Alters(statement.SQL.Value) {
			continue
		}
		list, known := table.After(statement.SQL.Value, now.withTypes())
		if !known {
			return now, source.Errorf(source.Span{}, CodeNeedsWarehouse, "%s asks for the columns of %s after altering it in a way that cannot be followed",
				c.node.Name, c.native.dialect.Render(name)).Waiting(source.NeedRun, "the columns of "+c.native.dialect.Render(name)).
				WithHint("ask before the ALTER, or add, drop and rename columns one at a time")
		}
		now = Listing{Columns: list, TypeRead: func(int) { before.ReadTypes() }}
	}
	return now, nil
}

// firstAlter returns how many statements were recorded before the first, from start on, that alters a relation.
func (c *context) firstAlter(name dialects.Relation, start int) int {
	table := ddl.Table{Dialect: c.native.dialect, Name: name}
	if i := slices.IndexFunc(c.outcome.Statements[start:], func(s Statement) bool { return table.Alters(s.SQL.Value) }); i >= 0 {
		return start + i
	}
	return len(c.outcome.Statements)
}

func (c *context) noteRenamed(from, to []string) {
	name, ok := StoredName(c.dialect, c.project.Target.Database, from)
	if !ok {
		return
	}
	moved, known := c.session.made[c.dialect.RelationKey(name)]
	if !known {
		moved.kind = api.Table
	}
	if c.firstAlter(name, moved.named) < len(c.outcome.Statements)-1 {
		moved.query = "" // which no longer gives its columns
	}
	c.noteMade(from, made{})
	c.noteMade(to, moved)
}

func (c *context) noteMade(parts []string, what made) {
	name, ok := StoredName(c.dialect, c.project.Target.Database, parts)
	if !ok {
		return
	}
	if c.session.made == nil {
		c.session.made = map[string]made{}
	}
	what.name, what.named = name.Identifier, len(c.outcome.Statements)
	c.session.made[c.dialect.RelationKey(name)] = what
}

// StoredName returns the relation that a query names by one to three parts,
// each as the engine stores it. A schema alone lies in the given database.
func StoredName(dialect *dialects.Dialect, database string, parts []string) (dialects.Relation, bool) {
	if len(parts) == 0 || len(parts) > 3 {
		return dialects.Relation{}, false
	}
	var full [3]string
	copy(full[3-len(parts):], parts)
	name := dialect.Relation(full[0], full[1], full[2])
	name.Quote = dialects.Policy{Database: true, Schema: true, Identifier: true}
	if len(parts) == 2 {
		name.Database, name.Quote.Database = database, dialect.Names.Quote.Database
	}
	return name, true
}
