package dbt

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/macros"
	"drydock/dialects"
	"drydock/parser/source"
)

// A Request says which of a node's possible texts is wanted.
type Request struct {
	// Exists is true for the form that runs when the node's relation is already there.
	Exists bool
	// ForScript is true for text that will run. Templates then take the command to be
	// `dbt build`; otherwise it is `dbt compile`, as for target/compiled.
	ForScript bool
	Batch     *Batch
	Overrides *Overrides
	Warehouse Warehouse

	// Query and Header are the node's own, for its hooks and materialization.
	Query, Header source.Text
}

// An Outcome is what one evaluation gave and did.
type Outcome struct {
	Text   source.Text
	Header source.Text // the sql_header, after a body

	// Foreign is true if Text is PostgreSQL that has to be transpiled.
	Foreign bool
	// Inlined lists the nodes that Text reads as CTEs, each once, in order of first use.
	Inlined []*graph.Node
	// Statements were run for their effect, and belong in the script.
	Statements []Statement

	// Main is the row of a materialization's main statement, as text, if that gave just one.
	Main []string

	// Reads is what it read.
	Reads reads.Record
	// These say that the outcome may depend on Exists, on ForScript, and on more of Batch than the filters of refs.
	AskedForm, AskedCommand, AskedBatch bool

	Warnings source.Diagnostics
	Log      []string // what was printed, or logged with info=true
}

// A Statement is SQL that a template ran for its effect.
type Statement struct {
	SQL source.Text
	// InTransaction is true if a transaction is open when it runs, and Commits if that ends right after it.
	InTransaction, Commits bool
}

// A Renderer renders the nodes of a graph, with `execute` true.
type Renderer struct {
	*Engine
	graph    *graph.Graph
	selected []*graph.Node
	live     *connection // nil without a real warehouse

	flatGraph   func() *value.Dict
	allowance   func() int // see [itemsPerAllowance]
	selectedIDs func() value.Value
	selection   func() reads.Digest
	cteNames    func() map[string]string
	byParts     func([3]string) *graph.Node
}

// Renderer returns the renderer for g, of which this run compiles the selected nodes.
func (e *Engine) Renderer(g *graph.Graph, selected []*graph.Node) *Renderer {
	return &Renderer{
		Engine: e, graph: g, selected: selected,
		flatGraph: sync.OnceValue(func() *value.Dict { return manifest.FlatGraph(g) }),
		allowance: sync.OnceValue(func() (size int) {
			for _, n := range g.Whole().Nodes {
				size += 1 + len(n.Columns)
			}
			return size / itemsPerAllowance
		}),
		selectedIDs: sync.OnceValue(func() value.Value {
			var ids []string
			for _, n := range selected {
				if n.Kind != project.Operation && n.Kind != project.UnitTest { // `dbt build` lists neither
					ids = append(ids, n.ID)
				}
			}
			return value.Freeze(value.StringList(ids))
		}),
		selection: sync.OnceValue(func() (digest reads.Digest) {
			for _, n := range selected {
				digest = digest.With(n.ID)
			}
			return digest
		}),
		byParts: graph.Finder(g.Nodes, func(n *graph.Node) (parts [3]string) {
			if n.HasRelation() {
				parts = partsOf(n.Relation)
			}
			return parts
		}, func(*graph.Node) bool { return true }),
		cteNames: sync.OnceValue(func() map[string]string {
			aliases := map[string]string{}
			for _, n := range g.Nodes {
				if n.IsEphemeral() {
					aliases[n.ID] = n.Relation.Identifier
				}
			}
			return e.native.dialect.CTENames(aliases)
		}),
	}
}

// IsSelected reports whether this run compiles n.
func (r *Renderer) IsSelected(n *graph.Node) bool {
	r.noted.Note(reads.Input{Of: reads.Selected, Name: n.ID})
	_, found := slices.BinarySearchFunc(r.selected, n, graph.ByIndex)
	return found
}

// CTEName returns the name under which n is inlined.
func (r *Renderer) CTEName(n *graph.Node) string {
	r.noted.Note(reads.Input{Of: reads.Ephemerals})
	if name, ok := r.cteNames()[n.ID]; ok {
		return name
	}
	return r.native.dialect.CTEName(n.Relation.Identifier)
}

// NativeName returns name with the quoting of the node or source that has the
// same parts, if there is one. Templates pass names around as bare text.
func (r *Renderer) NativeName(name dialects.Relation) dialects.Relation {
	r.noted.Note(reads.Input{Of: reads.Relations})
	if n := r.byParts(partsOf(name)); n != nil {
		return n.Relation
	}
	return name
}

func partsOf(name dialects.Relation) [3]string {
	return [3]string{name.Database, name.Schema, name.Identifier}
}

// Body renders the query of n, and its sql_header.
func (r *Renderer) Body(n *graph.Node, request Request) (Outcome, error) {
	written, err := r.dialectContextOf(n)
	if err != nil {
		return Outcome{}, err
	}
	return r.evaluate(n, written, request, func(c *context) (err error) {
		c.outcome.Foreign = written != r.native
		c.session.forEffect = n.Kind == project.Operation
		if c.outcome.Text, err = c.body(); err == nil && c.outcome.Header.Value == "" {
			c.outcome.Header, err = c.configuredHeader()
		}
		return err
	})
}

// Hook renders one pre-hook or post-hook of n.
func (r *Renderer) Hook(n *graph.Node, hook config.Hook, request Request) (Outcome, error) {
	return r.evaluate(n, r.native, request, func(c *context) (err error) {
		c.session.forEffect = true
		c.outcome.Text, err = c.renderSetting(hook.SQL, hook.Span.Or(n.Span))
		return err
	})
}

// Fixture renders the SQL that stands for a table in a unit test of n.
func (r *Renderer) Fixture(n *graph.Node, query source.Span, request Request) (Outcome, error) {
	return r.evaluate(n, r.native, request, func(c *context) (err error) {
		c.outcome.Text, err = c.render(query)
		return err
	})
}

// Materialize runs a project's own materialization of n, for its statements.
func (r *Renderer) Materialize(n *graph.Node, materialization *template.Macro, request Request) (Outcome, error) {
	return r.evaluate(n, r.native, request, func(c *context) error {
		c.session.forEffect = true
		_, err := c.thread.RenderMacro(materialization, value.Args{}, n.Config.Span("materialized").Or(n.Span))
		c.outcome.Main = c.session.mainRow()
		return err
	})
}

// SnapshotStrategy calls a project's own snapshot strategy for n, given the aliases of its table and
// of its query's rows. The name may start with a package's. The result is nil if there is no such macro.
func (r *Renderer) SnapshotStrategy(n *graph.Node, name, table, rows string, request Request) (value.Value, Outcome, error) {
	defined := r.native.macros.Visible(n.Package)
	if pkg, bare, qualified := strings.Cut(name, "."); qualified {
		defined, name = r.native.macros.Package(pkg).Only(), bare
	}
	macro := defined.Get("snapshot_" + name + "_strategy")
	if macro == nil || macro.Package == macros.Builtin {
		return nil, Outcome{}, nil
	}
	var result value.Value
	outcome, err := r.evaluate(n, r.native, request, func(c *context) error {
		model, err := c.Lookup("model", nil)
		if err != nil {
			return err
		}
		settings, err := value.Item(model, value.Str("config"))
		if err != nil {
			return err
		}
		result, err = macro.Call(c.thread, value.Positional(model, value.Str(table), value.Str(rows), settings, value.Bool(request.Exists)))
		return err
	})
	return result, outcome, err
}

// evaluate returns what work did. With an error, the outcome still has the warnings and the log.
func (r *Renderer) evaluate(n *graph.Node, written *dialectContext, request Request, work func(*context) error) (Outcome, error) {
	if r.live != nil {
		request.Warehouse = r.live
		r.live.turn.Lock()
		defer r.live.turn.Unlock()
	}
	c, err := context{Engine: r.Engine, dialectContext: written, Request: request, node: n, renderer: r}.evaluate(work)
	if pending, ok := errors.AsType[*pendingQuery](err); ok {
		if _, err = request.Warehouse.Ask(pending.query, true); pending.Wait.For == source.NeedRun {
			err = pending.Diagnostic
		}
		err = source.AsDiagnostic(err, pending.Span, pending.Code)
	}
	if err != nil {
		err = source.AsDiagnostic(err, n.Span, value.CodeEvaluation)
	}
	return c.outcome, err
}

// body renders the node's query, if it has one.
func (c *context) body() (source.Text, error) {
	switch {
	case c.node.Test != nil:
		return c.genericTest()
	case c.node.Language == project.SQL && !c.node.Body.IsZero():
		return c.render(c.node.Body)
	}
	return source.Text{}, nil
}

// configuredHeader renders the config sql_header, which like a hook may hold Jinja of its own.
func (c *context) configuredHeader() (source.Text, error) {
	settings := c.node.Config
	if !settings.IsSet(sqlHeaderKey) {
		return source.Text{}, nil
	}
	return c.renderSetting(value.ToString(settings.Get(sqlHeaderKey)), settings.Span(sqlHeaderKey).Or(c.node.Span))
}

// builtSchemas returns the schemas that the selected nodes are built in, alone or each after its database.
func (r *Renderer) builtSchemas(withDatabase bool) value.Value {
	var pairs [][2]string
	built := r.selected
	if r.live != nil && !r.live.OneStep {
		built = r.live.succeeded()
	}
	for _, n := range built {
		if n.BuildsRelation() && withDatabase {
			pairs = append(pairs, [2]string{n.Relation.Database, n.Relation.Schema})
		} else if n.BuildsRelation() {
			pairs = append(pairs, [2]string{"", n.Relation.Schema})
		}
	}
	slices.SortFunc(pairs, func(a, b [2]string) int { return cmp.Or(cmp.Compare(a[0], b[0]), cmp.Compare(a[1], b[1])) })
	var schemas []value.Value
	for _, pair := range slices.Compact(pairs) {
		var schema value.Value = value.Str(pair[1])
		if withDatabase {
			schema = value.Tuple{value.StrOrNone(pair[0]), schema}
		}
		schemas = append(schemas, schema)
	}
	return value.NewList(schemas...)
}
