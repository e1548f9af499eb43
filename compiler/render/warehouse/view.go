package warehouse

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"drydock/codegen/analysis"
	"drydock/compiler/graph"
	"drydock/compiler/load/catalog"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/answers"
	"drydock/compiler/render/dbt"
	"drydock/dialects"
	"drydock/parser/source"
)

// A view is the warehouse as one node finds it at one point of its script. It implements [dbt.Warehouse].
type view struct {
	*Offline
	node         *graph.Node
	exists       bool // the node's relation was there when its script began
	built        bool // the script has since built it
	builtBefore  int
	askedColumns bool
	own          *ownTable // nil except in a post-hook
}

// Around returns the warehouse as the hooks and the materialization of n find it,
// before or after n is built. Nothing waits for those, so they may ask about any node.
func (o *Offline) Around(n *graph.Node, exists, built bool) dbt.Warehouse {
	return &view{Offline: o, node: n, exists: exists, built: built, builtBefore: len(o.graph.Nodes)}
}

const catalogRemedy = "fetch the catalog with `drydock sync --client COMMAND`, or pass one as --catalog"

func (v *view) Columns(name dialects.Relation, assume dbt.Assume) (dbt.Listing, error) {
	v.askedColumns = true
	var table, certain *Table
	n := v.nodeNamed(name)
	switch {
	case n == v.node && v.own != nil:
		table, certain = v.own.get()
	case n == v.node && !v.built && !v.exists:
		return dbt.Listing{}, nil
	case n == v.node && !v.built:
		table = v.fromCatalog(name)
	case n != nil && n != v.node && n.BuildsRelation() && !v.isPlannedEarlier(n) && v.Catalog.Schema(name) != catalog.Uncovered && v.survey == nil:
		// It is still as the catalog saw it. Only a hook at the start of a run expects it to be missing.
		if table = v.fromCatalog(name); !table.Known && v.node.Kind == project.Operation {
			assume(&reads.Fact{Kind: reads.RelationExists, Relation: name})
			return dbt.Listing{}, nil
		} else if !table.Known {
			table = v.tableWithin(n, v.builtBefore)
		}
	case n != v.node && v.skims(n, v.builtBefore) && !n.IsEphemeral() && v.names(n).Known:
		v.survey.note(name)
		return v.modelColumns(n, name, assume), nil
	default:
		table = v.tableOf(n, name, v.builtBefore)
		if table.Known && v.findsAsBuilt(n) {
			certain = v.certain(n)
		}
	}
	v.survey.note(name)
	switch {
	case table.Known && n != nil && n.IsEphemeral():
		return listing(table, certain, v.doubtQuery(v.firstBuild(n).Columns(), n.Index, assume)), nil
	case table.Known:
		return listing(table, certain, doubtRelation(name, table.Columns, assume)), nil
	}
	return v.unknown(v.whyUnknown(n, name, table))
}

// modelColumns lists the columns of a model by their names, which are all that most templates read.
func (v *view) modelColumns(n *graph.Node, name dialects.Relation, assume dbt.Assume) dbt.Listing {
	names := v.names(n)
	raise := doubtRelation(name, names.Columns, assume)
	if !v.findsAsBuilt(n) {
		return namesFirst(names, nil, raise, func() (*Table, *Table) { return v.Table(n), nil })
	}
	return namesFirst(names, v.certainNames(n), raise, func() (*Table, *Table) { return v.Table(n), v.certain(n) })
}

// findsAsBuilt reports whether the view's node is sure to find n, which may be nil, as this run makes it.
func (v *view) findsAsBuilt(n *graph.Node) bool {
	return n != nil && n != v.node && n.Index < v.builtBefore && (n.IsEphemeral() || v.follows(n))
}

// unknown returns the error for columns that are unknown, except in a survey, which goes on without them.
func (v *view) unknown(problem *source.Diagnostic) (dbt.Listing, error) {
	if v.survey != nil {
		return dbt.Listing{}, nil
	}
	return dbt.Listing{}, problem
}

func (v *view) whyUnknown(n *graph.Node, name dialects.Relation, table *Table) *source.Diagnostic {
	subject := v.dialect.Render(name)
	if n != nil && n.Kind != project.Source {
		subject = n.Name
	}
	problem := source.Errorf(source.Span{}, CodeUnknownColumns, "%s asks for the columns of %s, which are unknown", v.node.Name, subject).
		Waiting(source.NeedCatalog, "the columns of "+v.dialect.Render(name))
	if n != nil && n != v.node && n.Kind.IsRefable() && n.Index >= v.builtBefore && descends(n, v.node.Index) {
		return problem.WithHint("%s is built from %s, so it cannot come first; once it exists, %s", n.Name, v.node.Name, catalogRemedy)
	}
	return v.explain(problem, table, v.builtBefore)
}

func (v *view) QueryColumns(query string, assume dbt.Assume) (dbt.Listing, error) {
	v.askedColumns = true
	result := v.infer(query, v.builtBefore)
	gap := result.Unknown
	if gap == nil {
		sure := v.inferCertain(query, v.builtBefore)
		certain := &Table{Columns: sure.Columns, Known: sure.Unknown == nil}
		return listing(&Table{Columns: result.Columns, Known: true}, certain, v.doubtQuery(result, v.builtBefore, assume)), nil
	}
	problem := source.Errorf(source.Span{}, CodeUnknownColumns, "%s asks for the columns of a query, but %s", v.node.Name, gap.Reason).
		Waiting(source.NeedCatalog, "the columns of "+query)
	if gap.Table == "" {
		problem.Wait.For = source.NeedRun // a query is in no catalog
		return v.unknown(problem.WithHint("%s", gap.Remedy))
	}
	return v.unknown(v.explain(problem, v.behind(result, v.builtBefore), v.builtBefore))
}

// behind returns the table that the gap in a result blames.
func (o *Offline) behind(result *analysis.Result, builtBefore int) *Table {
	if n := o.graph.Node(result.Unknown.Table); n != nil {
		if n.Index >= builtBefore && n.Kind != project.Seed { // to follow it might lead in a circle
			return &Table{}
		}
		return o.tableWithin(n, builtBefore)
	}
	for _, read := range result.Reads {
		if name, ok := o.relationNamed(read.Name); ok && read.ID == result.Unknown.Table {
			o.survey.note(name)
		}
	}
	return &Table{}
}

// explain completes problem with the first cause of a table's being unknown, and the remedy for that.
func (o *Offline) explain(problem *source.Diagnostic, table *Table, builtBefore int) *source.Diagnostic {
	hint := catalogRemedy
	if o.Catalog != nil {
		hint = "the catalog lacks that table; once it exists, fetch the catalog again with `drydock sync`"
	}
	var cause *source.Note
	for table = table.withCause(); table.query != nil; table = table.withCause() {
		gap := table.query.Columns().Unknown
		at, _ := table.query.Text.Origin(gap.Start, gap.End)
		cause = &source.Note{Span: at.Or(table.query.Node.Span), Message: gap.Reason}
		if gap.Table == "" {
			hint = gap.Remedy + ", or give the model a contract"
			if o.Catalog.Schema(table.query.Node.Relation) != catalog.Uncovered { // so it is not built yet
				problem.Wait.For = source.NeedRun
			}
			break
		}
		builtBefore = min(builtBefore, table.query.Node.Index)
		table = o.behind(table.query.Columns(), builtBefore)
	}
	cause = cmp.Or(table.cause, cause)
	if i := slices.IndexFunc(table.errors, func(d *source.Diagnostic) bool { return d.Severity == source.Error }); i >= 0 {
		return table.errors[i] // one fault, however many nodes it stops
	}
	if cause != nil {
		problem.Notes = append(problem.Notes, *cause)
	}
	return problem.WithHint("%s", hint)
}

func (v *view) Ask(query string, needed bool) (*answers.Answer, error) {
	if !needed {
		return v.Answers.Ask(query, "")
	}
	answer, err := v.Answers.Ask(query, cmp.Or(v.node.Span.Path(), v.node.ID))
	if missing, ok := errors.AsType[*source.Diagnostic](err); ok && missing.IsWait() && v.readsOwnTable(query) {
		err = missing.Waiting(source.NeedRun, query).
			WithHint("each run of %s changes that result; use `drydock run`, or make the query a subquery of the model", v.node.Name)
	}
	return answer, err
}

func (v *view) readsOwnTable(query string) (own bool) {
	if !strings.Contains(strings.ToLower(query), strings.ToLower(v.node.Relation.Identifier)) {
		return false // which spares analysing it
	}
	v.inferWith(query, func(n *graph.Node, _ dialects.Relation) *Table {
		own = own || n == v.node
		return &Table{}
	})
	return own
}
