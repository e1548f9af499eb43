// Package answers gives templates the results of their queries, with no database.
//
// Start with [New] and [Store.Ask]. A query that only does date arithmetic is
// worked out. Any other is looked up in the answers file, by its tokens, so
// layout and comments do not count:
//
//	version: 1
//	answers:
//	  - query: select distinct method from raw.payments
//	    columns: [method]
//	    rows: [[card], [cash]]
//
// In place of columns and rows, an entry may hold what a client printed, under
// csv, or name a file that does, under csv_file. What is still missing after a
// run is in [Store.Pending], which is itself an answers file to fill in. Version 2 is what `drydock sync` writes.
package answers

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"time"

	"drydock/compiler/load/catalog"
	"drydock/compiler/sql/constant"
	"drydock/dialects"
	"drydock/internal/files"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// The codes of this package's diagnostics.
const (
	CodeMalformed source.Code = "malformed-answers"
	CodeMissing   source.Code = "missing-answer"
)

// PendingFile is the name, in the target folder, under which [Store.Pending] is saved.
const PendingFile = "pending-queries.yml"

// An Answer is the result of a query. It never changes.
type Answer struct {
	Columns []string
	Rows    [][]constant.Value // each as long as Columns
	// Computed is true if the query reads no table and was worked out here, and Clock if it read the time for that.
	Computed, Clock bool
	// Zone is set if such a result rests on the session's time zone.
	Zone *constant.ZoneCheck
}

type entry struct {
	query  string
	at     source.Span // in the answers file
	answer *Answer     // nil until someone fills it in
	askers []string

	saved    bool   // it belongs in [Store.File]
	notBuilt string // as in [Saved]
}

// A Store holds the answers of one run, and notes the queries that it could not
// answer. Once loaded, any number of goroutines may share it.
type Store struct {
	// Files lists the CSV files that loading opened or tried to, for a watcher.
	Files []string
	// System is where they are read from. Nil means the disk.
	System files.System
	// Target is the one being compiled for, and NodeNamed gives the id of the node that the parts of a name mean there, or "".
	Target    catalog.Origin
	NodeNamed func(parts []string) string

	dialect *dialects.Dialect
	engine  func() (*constant.Engine, error)

	mutex    sync.Mutex
	entries  map[string]*entry // by key
	filed    []*entry          // those with an answer, in the file's order
	hasSaved bool
}

// New returns a store with no answers on file. Queries that read the clock see now, in the time zone that env may name.
func New(dialect *dialects.Dialect, now time.Time, env map[string]string) *Store {
	return &Store{
		dialect: dialect,
		engine:  sync.OnceValues(func() (*constant.Engine, error) { return constant.New(dialect, now, env) }),
		entries: map[string]*entry{},
	}
}

// Ask returns the result of query. If that is unknown and there is an asker, the query becomes
// pending under the name of asker, such as a model's path, and the error is a
// [*source.Diagnostic] without a position.
func (b *Store) Ask(query, asker string) (*Answer, error) {
	engine, err := b.engine()
	if err != nil {
		return nil, err
	}
	if columns, row, known := engine.Select(query); known {
		answer := &Answer{Columns: columns, Rows: [][]constant.Value{row}, Computed: true, Clock: engine.ReadsClock(query)}
		if answer.Clock {
			answer.Zone = engine.ZoneCheck(query)
		}
		return answer, nil
	}
	key := b.key(query)
	b.mutex.Lock()
	defer b.mutex.Unlock()
	e := b.find(key, query)
	switch {
	case e == nil:
		e = &entry{query: query}
	case e.answer != nil:
		return e.answer, nil
	case e.notBuilt != "":
		return nil, NotBuilt(query, e.notBuilt)
	}
	if asker != "" {
		b.entries[key] = e
		e.query = min(e.query, query) // whichever goroutine came first
		e.askers = append(e.askers, asker)
	}
	return nil, missing(query, e.at)
}

func missing(query string, unfilled source.Span) *source.Diagnostic {
	const head, tail = 100, 60 // the end has the table, which is often all that tells two queries apart
	summary := strings.Join(strings.Fields(query), " ")
	if len(summary) > head+tail {
		summary = strings.ToValidUTF8(summary[:head]+" ... "+summary[len(summary)-tail:], "")
	}
	d := source.Errorf(source.Span{}, CodeMissing, "this needs the result of a query: %s", summary).Waiting(source.NeedAnswer, query).
		WithHint("fetch it with `drydock sync --client COMMAND`, or fill in %s from the target folder and pass it as --answers", PendingFile)
	if !unfilled.IsZero() {
		return d.WithNote(unfilled, "its entry here has no result yet")
	}
	return d
}

// NotBuilt returns the wait of a query that reads a node, given by its id, which was not there to be read.
func NotBuilt(query, id string) *source.Diagnostic {
	return source.Errorf(source.Span{}, CodeMissing, "this runs a query on %s, which was not built yet when `drydock sync` asked", id).Waiting(source.NeedRun, query).
		WithHint("use `drydock run`, which builds it first. After that, or with a target that has it, `drydock sync` can fetch the result")
}

// IsOrdered reports whether a query has an ORDER BY anywhere.
func IsOrdered(query string, dialect *dialects.Dialect) bool {
	return slices.ContainsFunc(slices.Collect(sql.Code(query, dialect.Syntax)), func(t sql.Token) bool { return t.IsWord(query, "order") })
}

// key returns a text that two queries share if only their layout differs.
func (b *Store) key(query string) string {
	key := make([]byte, 0, len(query))
	for token := range sql.Code(query, b.dialect.Syntax) {
		written := token.In(query)
		for ; token.Kind == sql.Operator && len(written) > 1; written = written[1:] {
			key = append(key, written[0], 0)
		}
		key = append(append(key, written...), 0)
	}
	return string(bytes.TrimRight(key, ";\x00"))
}
