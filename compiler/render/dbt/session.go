package dbt

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/answers"
	"drydock/compiler/render/dbt/agate"
	"drydock/compiler/render/dbt/api"
	"drydock/compiler/sql/constant"
	"drydock/compiler/sql/ddl"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A session is what dbt's connection would remember during one evaluation.
type session struct {
	// forEffect is true in hooks and materializations, where even a SELECT may be run for what it does.
	forEffect     bool
	inTransaction bool

	results map[string]value.Value // by statement name
	made    map[string]made        // by relation key
	inlined map[*graph.Node]bool

	replacing *replacing // nil unless it serves a [Call]

	varDepth int
	// missed is the error of the first unknown value that was read.
	missed error
}

// made describes a relation that a recorded statement has created, or dropped.
type made struct {
	kind  api.RelationType
	name  string
	query string
	// The counts of statements before the one that ran the query, and up to the one that gave the relation its name.
	queried, named int
}

func (s *session) miss(err error) { s.missed = cmp.Or(s.missed, err) }

// firstError prefers an unknown value's error to whatever followed from reading that value.
func (s *session) firstError(err error) error {
	if s.missed != nil {
		return s.missed
	}
	return err
}

// An unknown stands for a value that only a warehouse has. A template may pass
// it around, but reading it in any way fails the evaluation.
type unknown struct {
	session *session
	err     error
}

func (s *session) unknown(err error) value.Value { return &unknown{s, err} }

func (u *unknown) read() error {
	u.session.miss(u.err)
	return u.err
}

func (*unknown) TypeName() string                         { return "unknown" }
func (u *unknown) Attr(string) (value.Value, error)       { return nil, u.read() }
func (u *unknown) Index(value.Value) (value.Value, error) { return nil, u.read() }
func (u *unknown) Iterate() value.Iterator                { return u }
func (u *unknown) Next() (value.Value, error)             { return nil, u.read() }
func (u *unknown) Repr() string                           { return u.read().Error() }
func (u *unknown) Len() int                               { return len(u.Repr()) }

func resultOf(table value.Value) value.Value {
	if table == nil {
		table = agate.NewTable(nil, nil)
	}
	return value.Tuple{&agate.Response{Message: "OK"}, table}
}

// execute is adapter.execute: it answers a query, and records any other statement.
func execute(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var text string
	var begin, fetch bool
	var limit value.Value
	if err := args.Bind("execute", "sql", &text, "auto_begin?", &begin, "fetch?", &fetch, "limit?", &limit); err != nil {
		return nil, err
	}
	if err := t.Spend(value.RecordSteps(len(text))); err != nil {
		return nil, err
	}
	c := contextOf(t)
	whole := source.Computed(text, c.blame(t.CallSite()))
	if c.runsAtOnce() {
		return c.executeAtOnce(text, begin, fetch, limit)
	}
	split := sql.Split
	if c.session.replacing != nil { // a comment may be what the macro was replaced for
		split = sql.SplitCommented
	}
	statements := split(text, c.dialect.Syntax)
	var table value.Value
	for i, statement := range statements {
		part := whole.Slice(statement.Start, statement.End)
		if !fetch || i < len(statements)-1 || !returnsRows(part.Value, c.dialect.Syntax) {
			c.record(part, begin)
			continue
		}
		if err := c.readsStage(part); err != nil {
			c.record(part, begin)
			table = c.session.unknown(err)
			continue
		}
		answer, err := c.Warehouse.Ask(part.Value, !c.session.forEffect)
		switch err = c.session.afterOwnStatements(c.onlyForThisRun(err)); {
		case err == nil:
			table = c.answered(part.Value, answer)
		case c.session.forEffect && c.connection() == nil:
			table = c.unanswered(part, begin, err)
		default:
			return nil, err
		}
	}
	return resultOf(table), nil
}

// onlyForThisRun makes a missing answer wait for a run, if its query holds the day or the id of this one.
func (c *context) onlyForThisRun(err error) error {
	missing, ok := errors.AsType[*source.Diagnostic](err)
	if !ok || missing.Wait.For != source.NeedAnswer {
		return err
	}
	query := missing.Wait.Question
	holds := c.outcome.Reads.Invocation && strings.Contains(query, c.run.InvocationID)
	for days := -1; days <= 1 && c.outcome.Reads.Clock; days++ { // in any zone
		day := c.run.StartedAt.AddDate(0, 0, days)
		holds = holds || strings.Contains(query, day.Format(time.DateOnly)) || strings.Contains(query, day.Format("20060102"))
	}
	if holds {
		return missing.Waiting(source.NeedRun, query).WithHint("the query changes with each run, so no file can hold its result; use `drydock run`")
	}
	return err
}

// afterOwnStatements makes a missing answer wait for a run, if its query reads what the template has just made.
func (s *session) afterOwnStatements(err error) error {
	missing, ok := errors.AsType[*source.Diagnostic](err)
	if !ok || missing.Wait.For != source.NeedAnswer {
		return err
	}
	for _, relation := range s.made {
		if relation.kind != api.Untyped && ddl.Mentions(missing.Wait.Question, relation.name) {
			return missing.Waiting(source.NeedRun, missing.Wait.Question).WithHint("it reads a table that the template itself makes; use `drydock run`")
		}
	}
	return err
}

// answered returns an answer for the template, and notes what it rests on.
func (c *context) answered(query string, answer *answers.Answer) value.Value {
	if !answer.Computed {
		c.assume()(&reads.Fact{Kind: reads.QueryGives, Query: query, Names: answer.Columns, Rows: answer.Rows})
	}
	if zone := answer.Zone; zone != nil {
		c.assume()(&reads.Fact{
			Kind: reads.QueryGives, Query: zone.Query, Names: []string{"reading"}, Rows: [][]constant.Value{{zone.Expected}},
			Assumed: zone.Assumed, Remedy: zone.Remedy,
		})
	}
	c.outcome.Reads.Clock = c.outcome.Reads.Clock || answer.Clock
	return agate.FromCells(answer.Columns, answer.Rows)
}

// unanswered records a query of a hook, which needs its answer only if the hook goes on to read it.
func (c *context) unanswered(query source.Text, begin bool, err error) value.Value {
	c.record(query, begin)
	at, _ := query.Origin(0, 0)
	return c.session.unknown(&pendingQuery{source.AsDiagnostic(err, at, answers.CodeMissing), query.Value})
}

// A pendingQuery is the error of reading the result of a query that has no answer.
type pendingQuery struct {
	*source.Diagnostic
	query string
}

func (p *pendingQuery) Unwrap() error { return p.Diagnostic }

// returnsRows reports whether a statement only reads.
func returnsRows(statement string, syntax sql.Syntax) bool {
	opened, inWith, depth := false, false, 0
	var previous sql.Token
	for token := range sql.Code(statement, syntax) {
		is := func(word string) bool { return token.IsWord(statement, word) }
		switch {
		case token.Kind == sql.Open:
			depth++
		case token.Kind == sql.Close:
			depth--
		case token.Kind != sql.Word:
		case !opened:
			if opened, inWith = true, is("with"); !slices.ContainsFunc(readingWords, is) {
				return false
			}
		case depth > 0:
		case is("into") || is("update") || is("delete") || is("overwrite") && previous.IsWord(statement, "insert"):
			return false // WITH ... INSERT INTO, SELECT ... INTO and their kin
		case inWith && previous.In(statement) == ")" && (is("insert") || is("merge")):
			return false // SQL Server needs no INTO; anywhere else these words may be names
		case is("select"):
			inWith = false
		}
		previous = token
	}
	return opened
}

var readingWords = []string{"select", "with", "from", "values", "table", "show", "describe", "desc", "explain", "list", "summarize", "pivot"}

// record adds a statement to the script.
func (c *context) record(statement source.Text, begin bool) {
	words := leadingWords(statement.Value, c.dialect.Syntax, 2)
	switch strings.Join(words, " ") {
	case "begin", "begin transaction", "start transaction":
		c.session.inTransaction = true
		return
	case "commit", "commit transaction":
		c.commit()
		return
	}
	c.session.inTransaction = c.session.inTransaction || begin
	c.outcome.Statements = append(c.outcome.Statements, Statement{SQL: statement, InTransaction: c.session.inTransaction})
	c.noteDDL(statement.Value)
}

// leadingWords returns a statement's first tokens in lower case, and one more if there is one.
func leadingWords(statement string, syntax sql.Syntax, count int) []string {
	var words []string
	for token := range sql.Code(statement, syntax) {
		if len(words) > count {
			break
		}
		words = append(words, strings.ToLower(token.In(statement)))
	}
	return words
}

func (c *context) commit() {
	if last := len(c.outcome.Statements) - 1; last >= 0 && c.outcome.Statements[last].InTransaction {
		c.outcome.Statements[last].Commits = true
	}
	c.session.inTransaction = false
}

func commit(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	c := contextOf(t)
	if c.commit(); c.runsAtOnce() {
		if _, err := waiting(c.connection(), func() (bool, error) { return true, c.connection().link.Commit() }); err != nil {
			return nil, err
		}
	}
	return value.None, args.Bind("commit")
}

func storeResult(t value.Thread, args value.Args) (value.Value, error) {
	var name, response, table value.Value
	if err := args.Bind("store_result", "name", &name, "response", &response, "agate_table?", &table); err != nil {
		return nil, err
	}
	contextOf(t).session.store(name, response, table)
	return nothing, nil
}

func storeRawResult(t value.Thread, args value.Args) (value.Value, error) {
	var name, message, table value.Value
	var response agate.Response
	err := args.Bind("store_raw_result", "name", &name, "message?", &message, "code?", &response.Code,
		"rows_affected?", &response.RowsAffected, "agate_table?", &table)
	response.Message = value.TextOf(message)
	contextOf(t).session.store(name, &response, table)
	return nothing, err
}

func (s *session) store(name, response, table value.Value) {
	if value.IsAbsent(table) {
		table = agate.NewTable(nil, nil)
	}
	data := table
	if known, ok := table.(*agate.Table); ok {
		data = known.Data()
	}
	if s.results == nil {
		s.results = map[string]value.Value{}
	}
	s.results[value.ToString(name)] = value.NewDict(3).Put("response", response).Put("data", data).Put("table", table)
}

func (s *session) mainRow() (row []string) {
	if main, ok := s.results["main"].(*value.Dict); ok {
		if table, ok := main.Get("table").(*agate.Table); ok && table.Len() == 1 {
			for i := range table.Width() {
				row = append(row, value.TextOf(table.Cells(i)[0]))
			}
		}
	}
	return row
}

func loadResult(t value.Thread, args value.Args) (value.Value, error) {
	var name value.Value
	err := args.Bind("load_result", "name", &name)
	return contextOf(t).session.results[value.ToString(name)], err
}
