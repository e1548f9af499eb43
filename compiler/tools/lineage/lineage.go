// Package lineage tells where a model or one of its columns comes from, and what is made from it.
//
// Start with [New] and [Tracer.Trace], then print the [Lineage] in one of its
// formats. Nodes follow the graph's edges, tests aside. Columns follow the
// values in select lists. With [Indirect] they also follow what chooses a query's rows.
package lineage

import (
	"cmp"
	"slices"
	"strings"

	"drydock/compiler"
	"drydock/compiler/graph"
	"drydock/parser/source"
)

// A Direction is a way to follow edges. Directions combine with |.
type Direction uint8

// The directions.
const (
	Upstream Direction = 1 << iota
	Downstream
	// Indirect adds to either the columns that filter, join or group a query's rows.
	Indirect
)

func (d Direction) String() string {
	if d == Upstream {
		return "upstream"
	}
	return "downstream"
}

// A Lineage is the part of the flow of data that passes through one subject.
type Lineage struct {
	Vertices []*Vertex `json:"nodes"` // the subject first
	Edges    []Edge    `json:"edges"`
	// Errors are those of the queries on the way that could not be rendered.
	Errors source.Diagnostics `json:"-"`
	// Waiting has the IDs of the nodes on the way whose queries wait for the warehouse.
	Waiting []string `json:"waiting,omitempty"`

	directions Direction
}

// A Vertex is a node, or one column of a node or of a table outside the project.
type Vertex struct {
	ID     string `json:"id"`
	Label  string `json:"label"`
	Node   string `json:"node"` // a unique ID, or the outside table's name
	Kind   string `json:"kind"` // a resource type, or "table"
	Column string `json:"column,omitempty"`
	// UnknownUpstream and UnknownDownstream say why edges on that side may be missing.
	UnknownUpstream   string `json:"unknown_upstream,omitempty"`
	UnknownDownstream string `json:"unknown_downstream,omitempty"`

	node *graph.Node // nil for an outside table
}

// An Edge says that data flows from one vertex to another, by their IDs.
type Edge struct {
	From string `json:"from"`
	To   string `json:"to"`
	Kind Kind   `json:"kind"`
}

// A Kind is the way in which one vertex feeds another.
type Kind string

// The kinds of edge. All but the first decide only which rows there are.
const (
	Direct Kind = "direct"
	Filter Kind = "filter"
	Join   Kind = "join"
	Group  Kind = "group"
)

// A step leads to a neighbour.
type step struct {
	*Vertex
	kind Kind
}

func direct(vertices []*Vertex) []step {
	steps := make([]step, len(vertices))
	for i, v := range vertices {
		steps[i] = step{v, Direct}
	}
	return steps
}

// CodeUnknownSubject marks a name that [Tracer.Trace] cannot find.
const CodeUnknownSubject source.Code = "unknown-subject"

// A Tracer answers questions about one project. It is for one goroutine.
type Tracer struct {
	project *compiler.Result
	flows   map[*graph.Node]*flow
}

// New returns a tracer for the result of [compiler.Compile], which needs a
// Warehouse. What was selected does not matter.
func New(project *compiler.Result) *Tracer {
	return &Tracer{project: project, flows: map[*graph.Node]*flow{}}
}

// Trace returns the lineage of a subject such as "orders", "orders.total",
// "raw.payments.amount" or a unique ID. An error is a [*source.Diagnostic].
func (t *Tracer) Trace(subject string, directions Direction) (*Lineage, error) {
	start, err := t.find(subject)
	if err != nil {
		return nil, err
	}
	w := walk{Tracer: t, Lineage: &Lineage{Vertices: []*Vertex{start}, Edges: []Edge{}, directions: directions}}
	w.seen = map[string]bool{start.ID: true}
	for _, direction := range []Direction{Upstream, Downstream} {
		if directions&direction != 0 {
			w.follow(start, direction)
		}
	}
	for _, wait := range w.Errors.Waits() {
		w.Waiting = append(w.Waiting, wait.Nodes...)
	}
	w.Errors, w.Waiting = w.Errors.WithoutWaits().Sorted(), slices.Compact(slices.Sorted(slices.Values(w.Waiting)))
	return w.Lineage, nil
}

// A walk is a lineage under construction.
type walk struct {
	*Tracer
	*Lineage
	seen map[string]bool
}

// follow adds everything that can be reached from start, nearest first.
func (w *walk) follow(start *Vertex, direction Direction) {
	for queue := []*Vertex{start}; len(queue) > 0; queue = queue[1:] {
		v := queue[0]
		next := direct(w.neighbors(v, direction))
		if w.directions&Indirect != 0 && v.node != nil && v.Column != "" {
			next = append(next, w.indirect(v, direction)...)
		}
		slices.SortFunc(next, func(a, b step) int {
			return cmp.Or(cmp.Compare(a.kind, b.kind), cmp.Compare(a.Label, b.Label), cmp.Compare(a.ID, b.ID))
		})
		for _, other := range slices.CompactFunc(next, func(a, b step) bool { return a.ID == b.ID && a.kind == b.kind }) {
			edge := Edge{From: v.ID, To: other.ID, Kind: other.kind}
			if direction == Upstream {
				edge.From, edge.To = edge.To, edge.From
			}
			if w.Edges = append(w.Edges, edge); !w.seen[other.ID] {
				w.seen[other.ID] = true
				w.Vertices, queue = append(w.Vertices, other.Vertex), append(queue, other.Vertex)
			}
		}
	}
}

func (w *walk) neighbors(v *Vertex, direction Direction) []*Vertex {
	switch {
	case v.node == nil:
		return nil
	case v.Column != "" && direction == Upstream:
		return w.inputsOf(v)
	case v.Column != "":
		return w.usesOf(v)
	}
	nodes := v.node.Parents
	if direction == Downstream {
		nodes = v.node.Children
	}
	var vertices []*Vertex
	for _, n := range nodes {
		if !n.IsTest() {
			vertices = append(vertices, nodeVertex(n))
		}
	}
	return vertices
}

func nodeVertex(n *graph.Node) *Vertex {
	return &Vertex{ID: n.ID, Label: n.SearchName(), Node: n.ID, Kind: string(n.Kind), node: n}
}

// columnVertex returns a column of the node with the given ID, or else of the outside table with that name.
func (t *Tracer) columnVertex(table, column string) *Vertex {
	var v *Vertex
	if n := t.project.Graph.Node(table); n != nil {
		v = nodeVertex(n)
	} else {
		v = &Vertex{ID: table, Label: table, Node: table, Kind: "table"}
	}
	v.ID += "." + t.project.Dialect.ColumnKey(column)
	v.Label += "." + column
	v.Column = column
	return v
}

// find returns the vertex that subject names. The longest name of a node wins.
func (t *Tracer) find(subject string) (*Vertex, error) {
	subject = strings.TrimPrefix(subject, "source:")
	for end := len(subject); end > 0; end = strings.LastIndexByte(subject[:end], '.') {
		switch nodes := t.nodesNamed(subject[:end]); {
		case len(nodes) > 1:
			return nil, source.Errorf(source.Span{}, CodeUnknownSubject, "more than one node is named %q", subject[:end]).
				WithHint("write a unique ID, such as %s or %s", nodes[0].ID, nodes[1].ID)
		case len(nodes) == 1 && end == len(subject):
			return nodeVertex(nodes[0]), nil
		case len(nodes) == 1:
			return t.findColumn(nodes[0], subject[end+1:])
		}
	}
	var names []string
	for _, n := range t.project.Graph.Nodes {
		names = append(names, n.SearchName())
	}
	model, _, _ := strings.Cut(subject, ".")
	return nil, source.Errorf(source.Span{}, CodeUnknownSubject, "nothing in the project is named %q", subject).
		WithHint("write MODEL, MODEL.COLUMN or SOURCE.TABLE.COLUMN; 'drydock ls' lists the names").
		WithSuggestion(model, slices.Values(names)).WithSuggestion(subject, slices.Values(names))
}

// nodesNamed returns the nodes with a name, or only the ones that ref() finds if there are such.
func (t *Tracer) nodesNamed(name string) []*graph.Node {
	var refable, others []*graph.Node
	for _, n := range t.project.Graph.Nodes {
		isLatest := n.Name == name && n.Source == nil && n.Version == n.LatestVersion
		switch {
		case n.ID != name && n.SearchName() != name && !isLatest:
		case n.Kind.IsRefable():
			refable = append(refable, n)
		default:
			others = append(others, n)
		}
	}
	if refable != nil {
		return refable
	}
	return others
}
