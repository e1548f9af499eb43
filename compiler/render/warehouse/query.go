package warehouse

import (
	"slices"
	"strings"
	"sync"

	"drydock/codegen/analysis"
	"drydock/codegen/transpile"
	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/dbt/api"
	"drydock/compiler/sql/inline"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A Form picks one of a node's possible queries. The fields are those of [dbt.Request].
type Form struct{ Exists, ForScript bool }

func (f Form) index() int {
	i := 0
	if f.Exists {
		i = 1
	}
	if f.ForScript {
		i += 2
	}
	return i
}

// A Query is a node's body, rendered for the target's dialect. Forms that
// cannot differ share one, so comparing pointers tells whether they might.
type Query struct {
	dbt.Outcome // its Text does not have ephemeral models inlined
	Node        *graph.Node
	// Batches are those of a microbatch model, and Batch is the one that this query is for.
	Batches *Batches
	Batch   *dbt.Batch

	// Errors says why there is no text. A node that the graph marks as broken fails with none.
	Errors source.Diagnostics
	Failed bool
	// AskedColumns is true if its template asked for the columns of a relation or a query.
	AskedColumns bool

	offline           *Offline
	translated        []transpile.Column
	inferring, naming sync.Once
	inferred, named   *analysis.Result
}

// Query returns the query of n in the given form.
func (o *Offline) Query(n *graph.Node, form Form) *Query {
	n = o.graph.Current(n)
	return o.known(n).queries[form.index()].get(o, n, func(o *Offline) *Query {
		if o.link != nil && form.ForScript {
			return o.Render(n, form, nil)
		} else if o.link != nil {
			return o.Query(n, Form{Exists: form.Exists, ForScript: true})
		}
		if form.ForScript {
			if shown := o.Query(n, Form{Exists: form.Exists}); !shown.AskedCommand {
				return shown
			}
		}
		if form.Exists {
			if first := o.Query(n, Form{ForScript: form.ForScript}); !first.AskedForm && first.Batch == nil {
				return first
			}
		}
		return o.Render(n, form, nil)
	})
}

// Render renders the query of n anew, with a unit test's overrides if there are any.
func (o *Offline) Render(n *graph.Node, form Form, overrides *dbt.Overrides) *Query {
	return o.render(n, form, overrides, nil)
}

// render is for the given batch of a microbatch model, or else for its first.
func (o *Offline) render(n *graph.Node, form Form, overrides *dbt.Overrides, batch *dbt.Batch) *Query {
	q := &Query{Node: n, Batch: batch, offline: o, Failed: n.Broken}
	if q.Failed {
		return q
	}
	var err error
	if overrides == nil && batch == nil {
		q.Batches, err = o.batches(n, form.Exists)
	}
	if q.Batches != nil {
		q.Batch = q.Batches.At(0)
		o.note(reads.Input{Of: reads.Clock})
	}
	if err == nil {
		seen := &view{Offline: o, node: n, exists: form.Exists, builtBefore: o.builtBefore(n)}
		request := dbt.Request{
			Exists: form.Exists, ForScript: form.ForScript, Overrides: overrides, Warehouse: seen,
		}
		if form.ForScript { // `dbt compile` knows of no batch
			request.Batch = q.Batch
		}
		q.Outcome, err = o.renderer.Body(n, request)
		q.AskedCommand, q.AskedColumns = q.AskedCommand || q.Batch != nil, seen.askedColumns
		if request.Batch != nil {
			q.Reads.Clock = q.Reads.Clock || q.Batches != nil && q.Batches.byClock
		}
		for _, prefix := range [...]string{api.LimitAliasPrefix, api.WindowAliasPrefix} {
			if strings.Contains(q.Text.Value, prefix) {
				q.Text = sql.WithoutSpareAliases(q.Text, prefix, o.dialect.Syntax)
			}
		}
	}
	if err != nil {
		q.Errors = source.Diagnostics{source.AsDiagnostic(err, n.Span, value.CodeEvaluation)}
	} else if q.Foreign && !q.IsEmpty() {
		q.Errors = o.translate(q)
	}
	q.Failed = q.Errors.HasErrors()
	return q
}

// IsWaiting reports whether the query failed only for want of what the warehouse knows.
func (q *Query) IsWaiting() bool { return q.Errors.HasErrors() && !q.Errors.WithoutWaits().HasErrors() }

// WhyFailed says in a few words why a query that failed has no text.
func (q *Query) WhyFailed() string {
	if q.IsWaiting() {
		return "it waits for the warehouse"
	}
	return "it does not compile"
}

// IsEmpty reports whether the query has nothing but comments and space.
func (q *Query) IsEmpty() bool {
	for token := range sql.Code(q.Text.Value, q.offline.dialect.Syntax) {
		if token.Kind != sql.Semicolon {
			return false
		}
	}
	return true
}

// Columns infers the columns of the query itself, whatever a contract or the
// catalog says of its table. Offsets in the result refer to q.Text.
func (q *Query) Columns() *analysis.Result {
	q.inferring.Do(func() {
		o := q.offline.Noting(q.Node)
		q.inferred = o.infer(q.Text.Value, o.builtBefore(q.Node), o.functionsOf(q.Node)...)
		q.offline.trail.join(o.trail)
	})
	return q.inferred
}

// Names is a quicker [Query.Columns], whose columns may lack their types.
func (q *Query) Names() *analysis.Result {
	if named := q.skimmed(); named != nil {
		return named
	}
	return q.Columns()
}

// skimmed is [Query.Names], or nil if those may depend on types.
func (q *Query) skimmed() *analysis.Result {
	q.naming.Do(func() {
		o := q.offline.Noting(q.Node)
		resolve := o.resolver(func(n *graph.Node, name dialects.Relation) *Table {
			if o.skims(n, o.builtBefore(q.Node)) {
				return o.names(n)
			}
			return o.tableOf(n, name, o.builtBefore(q.Node))
		})
		q.named = analysis.Names(q.Text.Value, o.dialect, resolve)
		q.offline.trail.join(o.trail)
	})
	return q.named
}

// ColumnsWithout is [Query.Columns] as if nothing were known of the tables of some nodes.
func (q *Query) ColumnsWithout(unsure func(*graph.Node) bool) *analysis.Result {
	o := q.offline.plain()
	return o.inferWith(q.Text.Value, func(n *graph.Node, name dialects.Relation) *Table {
		if n != nil && n.Index < o.builtBefore(q.Node) && unsure(n) {
			return &Table{}
		}
		return o.tableOf(n, name, o.builtBefore(q.Node))
	}, o.functionsOf(q.Node)...)
}

// Ephemerals returns the queries of the ephemeral models that q reads, directly
// or not: each once, after those that it reads itself.
func (o *Offline) Ephemerals(q *Query, forScript bool) []*Query {
	if len(q.Inlined) == 0 {
		return nil
	}
	var order []*Query
	seen := map[*graph.Node]bool{q.Node: true}
	var visit func(*Query)
	visit = func(reader *Query) {
		for _, n := range reader.Inlined {
			if !seen[n] {
				seen[n] = true
				read := o.Query(n, Form{ForScript: forScript})
				visit(read)
				order = append(order, read)
			}
		}
	}
	visit(q)
	return order
}

// Inline returns the text of q with the given ephemeral models in it.
func (o *Offline) Inline(q *Query, ephemerals []*Query) (source.Text, error) {
	ctes := make([]inline.CTE, len(ephemerals))
	for i, read := range ephemerals {
		ctes[i] = inline.CTE{Name: o.renderer.CTEName(read.Node), Query: read.Text}
	}
	return inline.Into(q.Text, ctes, o.dialect)
}

// firstBuild returns the query that decides the columns of n's table.
func (o *Offline) firstBuild(n *graph.Node) *Query {
	script := o.Query(n, Form{ForScript: true})
	if !script.Failed {
		return script
	}
	if o.FirstBuildFaults(n) != nil {
		return o.Query(n, Form{Exists: true, ForScript: true})
	}
	// If only the script lacks an answer, and only for a filter, its readers need not fail with it.
	if shown := o.Query(n, Form{}); !shown.Failed && shown.choosesColumnsBefore(script.failedAt()) {
		return shown
	}
	return script
}

// failedAt returns the earliest place in the node's own file that q's errors point to.
func (q *Query) failedAt() source.Span {
	var places []source.Span
	for _, fault := range q.Errors {
		places = append(places, fault.Span)
		for _, note := range fault.Notes {
			places = append(places, note.Span)
		}
	}
	places = slices.DeleteFunc(places, func(at source.Span) bool { return at.File != q.Node.Body.File })
	if len(places) == 0 {
		return source.Span{}
	}
	return slices.MinFunc(places, func(a, b source.Span) int { return int(a.Start - b.Start) })
}

// choosesColumnsBefore reports whether q's last select list and its tables are written before a place.
func (q *Query) choosesColumnsBefore(place source.Span) bool {
	last, _ := sql.Parse(q.Text.Value, q.offline.dialect.Syntax).Body.(*sql.Select)
	if last == nil || len(last.From) == 0 || place.IsZero() {
		return false
	}
	from := last.From[len(last.From)-1]
	written, via := q.Text.Origin(from.Start, from.Start)
	for ; via != nil && written.File != place.File; via = via.Caller {
		written = via.At
	}
	return written.File == place.File && written.Start < place.Start
}
