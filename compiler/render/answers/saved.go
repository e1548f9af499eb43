package answers

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"drydock/compiler/load/catalog"
	"drydock/compiler/sql/constant"
	"drydock/parser/sql"
)

// This file is about what `drydock sync` saves: answers that hold for any target, as their queries name nodes by id.

const savedHeading = `# Written by "drydock sync", and read by every command. Commit it if you may:
# it holds DATA from your warehouse, the rows that your templates' queries gave.
`

// A Saved is one entry of that file.
type Saved struct {
	Query  string
	Answer *Answer
	// NotBuilt is the id of a node that the query reads, if it has no answer because of that.
	NotBuilt string
}

// Put gives the store an entry. It replaces any for the same query.
func (b *Store) Put(saved Saved) {
	query := b.portable(saved.Query)
	b.entries[b.key(query)] = &entry{query: query, answer: saved.Answer, notBuilt: saved.NotBuilt, saved: true}
	b.hasSaved = true
}

// Earlier returns the answer that a file has for a query, or nil.
func (b *Store) Earlier(query string) *Answer {
	if e := b.find(b.key(query), query); e != nil {
		return e.answer
	}
	return nil
}

// File returns the text of an answers file with the entries that were saved or put, in a fixed order.
func (b *Store) File() string {
	file := fmt.Appendf(nil, "%sversion: 2\ndialect: %s\ndatabase: %q\nschema: %q\nanswers:", savedHeading, b.Target.Dialect, b.Target.Database, b.Target.Schema)
	keys := slices.DeleteFunc(slices.Sorted(maps.Keys(b.entries)), func(key string) bool { return !b.entries[key].saved })
	if len(keys) == 0 {
		file = append(file, " []\n"...)
	}
	for _, key := range keys {
		e := b.entries[key]
		if file = fmt.Appendf(file, "\n  - query: %s\n", b.queryScalar(e.query)); e.answer != nil {
			file = appendAnswer(file, e.answer)
		} else {
			file = fmt.Appendf(file, "    not_built: %s\n", strconv.Quote(e.notBuilt))
		}
	}
	return string(file)
}

// find returns the entry of a query, which has that key, or nil. One that a user wrote wins.
func (b *Store) find(key, query string) *entry {
	e := b.entries[key]
	if (e == nil || e.answer == nil) && b.hasSaved {
		if saved := b.entries[b.key(b.portable(query))]; saved != nil {
			return saved
		}
	}
	return e
}

// A mention is a place where a query names a node.
type mention struct {
	sql.Range
	id string
}

func (b *Store) mentions(query string) (found []mention) {
	tokens := slices.Collect(sql.Code(query, b.dialect.Syntax))
	isName := func(i int) bool {
		return i < len(tokens) && (tokens[i].Kind == sql.Word || tokens[i].Kind == sql.QuotedName)
	}
	for i := 0; i < len(tokens) && b.NodeNamed != nil; i++ {
		var parts []string
		for first := i; isName(i); i += 2 {
			part, _ := b.dialect.ParseName(tokens[i].In(query))
			if parts = append(parts, part); len(parts) > 1 {
				if id := b.NodeNamed(parts); id != "" {
					found = append(found, mention{sql.Range{Start: tokens[first].Start, End: tokens[i].End}, id})
					break
				}
			}
			if !isName(i+2) || tokens[i+1].Kind != sql.Dot {
				break
			}
		}
	}
	return found
}

// Reads returns the id of each node that a query names.
func (b *Store) Reads(query string) (ids []string) {
	for _, m := range b.mentions(query) {
		ids = append(ids, m.id)
	}
	return ids
}

// portable returns a query with the id of each node in place of its relation.
func (b *Store) portable(query string) string {
	var out strings.Builder
	copied := 0
	for _, m := range b.mentions(query) {
		out.WriteString(query[copied:m.Start] + "{{" + b.dialect.Literal(m.id) + "}}")
		copied = m.End
	}
	return out.String() + query[copied:]
}

// moved returns e as it would be in the store's target, or nil if that is the same. It is for
// a query that names the schema or the database of another, as one on information_schema does.
func (b *Store) moved(e *entry, from catalog.Origin) *entry {
	move := func(name string) (string, bool) {
		if moved, ok := from.Move(name, b.Target, true); ok {
			return moved, true
		}
		return from.Move(name, b.Target, false)
	}
	lower := strings.ToLower(e.query)
	aboutSchemas, textMoved := strings.Contains(lower, "schema") || strings.Contains(lower, "nspname"), false
	var out strings.Builder
	copied := 0
	for token := range sql.Code(e.query, b.dialect.Syntax) {
		start, end := token.Start, token.End
		if token.Kind == sql.QuotedName || token.Kind == sql.String {
			start, end = start+1, max(end-1, start+1)
		}
		isQualifier := token.Kind != sql.String && strings.HasPrefix(e.query[token.End:], ".")
		if name, ok := move(e.query[start:end]); ok && (isQualifier || token.Kind == sql.String && aboutSchemas) {
			out.WriteString(e.query[copied:start] + name)
			copied, textMoved = end, textMoved || !isQualifier
		}
	}
	if copied == 0 {
		return nil
	}
	there := &entry{query: out.String() + e.query[copied:], at: e.at, answer: e.answer, notBuilt: e.notBuilt}
	if textMoved && e.answer != nil {
		there.answer = &Answer{Columns: e.answer.Columns}
		for _, row := range e.answer.Rows {
			row = slices.Clone(row)
			for i := range row {
				if row[i].Kind == constant.Text {
					row[i].Text, _ = move(row[i].Text)
				}
			}
			there.answer.Rows = append(there.answer.Rows, row)
		}
	}
	return there
}
