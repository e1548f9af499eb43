// Package warehouse stands in for the database that dbt would ask while it compiles.
//
// A model's query can depend on the columns of its parents, and those follow
// from their queries. So an [Offline] does both jobs: it renders queries and works
// out tables, each at most once, when first asked, from any goroutine.
//
// That cannot deadlock, because the query or table of a node only ever waits for
// nodes that come before it in the graph's order. A later node is worked out
// by a second Offline, which never waits for the first.
//
// Whatever a template is told that does not follow from the project alone is noted as a fact for its script to check.
// What is unknown is never turned into empty: it is an error that names the remedy.
package warehouse

import (
	"sync"
	"sync/atomic"
	"time"

	"drydock/compiler/graph"
	"drydock/compiler/load/catalog"
	"drydock/compiler/render/answers"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/live"
	"drydock/dialects"
	"drydock/parser/source"
)

// The codes of this package's diagnostics.
const (
	CodeUnknownColumns  source.Code = "unknown-columns"
	CodeUnknownRelation source.Code = "unknown-relation"
)

// Facts are what the user has told us about the real warehouse and the run.
type Facts struct {
	Catalog *catalog.Catalog // may be nil
	Answers *answers.Store

	// Now and the event times, which may be zero, place the window of microbatch models.
	Now, EventTimeStart, EventTimeEnd time.Time
	// Unbatched renders such a model for all of time, as `show` does.
	Unbatched bool
}

// An Offline knows the queries and tables of one graph.
type Offline struct {
	Facts
	renderer *dbt.Renderer
	graph    *graph.Graph
	dialect  *dialects.Dialect
	survey   *Survey // usually nil
	nodes    pages
	memory   *memory // nil outside a workspace
	trail    *trail  // nil unless this handle notes what is read through it

	ahead func() *Offline // nil at the end of a chain
	// These are nil unless it is [Offline.Connected].
	link        *live.Link
	unconnected *Offline

	byCTEName func() map[string]*graph.Node
	bySchema  func() map[string][]dialects.Relation
}

// known is what has been worked out about one node.
type known struct {
	queries                             [4]lazy[*Query] // by [Form.index]
	built                               lazy[*Table]
	table, names, certain, certainNames keptTable
	hooks                               lazy[[]postHook]
	seed                                lazy[*Seed]
}

// pages holds what is known, by index in the graph. A page is made on first use, so asking about one node of many costs little.
type pages []atomic.Pointer[[pageSize]known]

const pageSize = 16

func newPages(g *graph.Graph) pages { return make(pages, len(g.Nodes)/pageSize+1) }

func (o *Offline) known(n *graph.Node) *known {
	page := &o.nodes[n.Index/pageSize]
	if page.Load() == nil {
		page.CompareAndSwap(nil, new([pageSize]known))
	}
	return &page.Load()[n.Index%pageSize]
}

// lazy is [sync.OnceValue] for something about a node, without an allocation for the many values that are never asked for.
type lazy[T any] struct {
	once  sync.Once
	value T
	trail *trail // what working it out read; nil outside a workspace
}

// get returns the value for n. compute has to use the handle that it is given, so that a workspace learns what it read.
func (l *lazy[T]) get(o *Offline, n *graph.Node, compute func(*Offline) T) T {
	l.once.Do(func() {
		noting := o.Noting(n)
		l.trail = noting.trail
		l.value = compute(noting)
	})
	o.trail.join(l.trail)
	return l.value
}

// New returns the stand-in for the warehouse that g would be built in.
func New(renderer *dbt.Renderer, g *graph.Graph, facts Facts) *Offline {
	o := &Offline{Facts: facts, renderer: renderer, graph: g, dialect: g.Project.Target.Dialect, nodes: newPages(g)}
	o.byCTEName = sync.OnceValue(o.indexCTEs)
	o.bySchema = sync.OnceValue(o.indexSchemas)
	o.ahead = o.newAhead(maxAhead)
	return o
}

// builtBefore returns how many nodes, in the graph's order, the query of n may depend on.
func (o *Offline) builtBefore(n *graph.Node) int {
	if n.Kind.IsRefable() {
		return n.Index
	}
	return len(o.graph.Nodes) // nothing ever waits for a test or an analysis
}
