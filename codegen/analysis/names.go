package analysis

import (
	"slices"

	"drydock/dialects"
	"drydock/parser/sql"
)

// Names is a quick [Infer] for a caller that needs only the names of a query's columns. The tables' types are ignored.
// If the query can be skimmed, it reads a CTE or subquery, and asks for a table, only where a star leads.
//
// The result has only Unknown, the columns' names, and in Reads every table that those follow from. It is nil if they may depend on types.
func Names(text string, dialect *dialects.Dialect, resolve Resolver) (result *Result) {
	if rules := &dialect.Columns; rules.StoredCaseWins || rules.StructUnnest != "" || rules.ColumnsFunction != "" {
		return nil // any name may depend on a table or a type
	}
	resolve = resolve.withoutTypes
	sql.Skim(text, dialect.Syntax, func(outline sql.Outline) {
		uses := spareUses.Get().(*[]use)
		a := newAnalyser(outline.Query, dialect, resolve, (*uses)[:0])
		a.outline, a.quiet = outline, 1
		if result = a.run(outline.Query); a.needsAll || outline.Problems != nil {
			result = nil
		}
		clear(a.uses)
		*uses = a.uses
		spareUses.Put(uses)
	})
	if result == nil { // reading all of one query still spares typing every query upstream
		sql.Lend(text, dialect.Syntax, func(tree *sql.Query) { result = Infer(tree, dialect, resolve) })
	}
	if result.Unknown != nil && result.Unknown.Table == "" {
		return nil
	}
	return result.onlyNames()
}

// withoutTypes keeps a struct's fields from becoming names. A caller that has not inferred a table's types may hold outdated ones.
func (resolve Resolver) withoutTypes(name TableName) Table {
	table := resolve(name)
	if slices.ContainsFunc(table.Columns, func(column Column) bool { return column.Type != "" }) {
		table.Columns, table.Memo = keepNames(slices.Clone(table.Columns)), nil
	}
	return table
}

func keepNames(columns []Column) []Column {
	for i, column := range columns {
		columns[i] = Column{Name: column.Name}
	}
	return columns
}

// onlyNames drops what skimming may have got wrong, such as a type from the first arm of a union.
func (r *Result) onlyNames() *Result {
	return &Result{Columns: keepNames(r.Columns), Unknown: r.Unknown, Reads: r.Reads}
}

// skims reports whether only names are asked for.
func (a *analyser) skims() bool { return a.outline.Query != nil }

func (a *analyser) read(q *sql.Query) {
	a.outline.Read(q)
	a.uses = slices.Grow(a.uses, a.outline.Exprs-len(a.uses))[:a.outline.Exprs]
}

// skimSelection is [analyser.selection] for names alone.
func (a *analyser) skimSelection(selection *sql.Select, outer *scope) *relation {
	s := &scope{outer: outer, selection: selection}
	for _, item := range selection.Items {
		if !a.namesItself(item) {
			s.all = a.joinAll(selection.From, s)
			break
		}
	}
	a.selectList(s)
	return a.shaped(s)
}

// namesItself reports whether the names that an item gives are written in it.
func (a *analyser) namesItself(item *sql.Item) bool {
	if item.Star != nil {
		return false
	}
	kind := item.Expr.Ungrouped().Kind
	return kind == sql.ExprColumn || item.Aliases != nil && kind != sql.ExprStar
}

// skimCTEs is [analyser.bindCTEs] for names alone. Each CTE waits until it is read.
func (a *analyser) skimCTEs(q *sql.Query, outer *scope) (unbind func()) {
	if a.needsAll = a.needsAll || q.With.Recursive; a.ctes == nil {
		a.ctes = make(map[string]*cte, len(q.With.CTEs))
	}
	for _, node := range q.With.CTEs {
		key := a.key(node.Name)
		a.ctes[key] = &cte{node: node, waiting: &waitingCTE{sight: sql.Range{Start: node.End, End: q.End}, outer: outer, hidden: a.ctes[key]}}
	}
	return func() {
		for _, node := range q.With.CTEs {
			a.ctes[a.key(node.Name)] = a.ctes[a.key(node.Name)].waiting.hidden
		}
	}
}

// A waitingCTE is what it takes to read a CTE from a later place in the query.
type waitingCTE struct {
	sight  sql.Range // where it is in scope
	outer  *scope
	hidden *cte // an earlier one of the same name
}

// cteNamed returns the CTE that a name means, or nil.
func (a *analyser) cteNamed(name sql.Name) *cte {
	found := a.ctes[a.key(name)]
	for found != nil && found.waiting != nil && (name.Start < found.waiting.sight.Start || name.Start >= found.waiting.sight.End) {
		found = found.waiting.hidden
	}
	if found != nil && found.relation == nil {
		found.relation = a.columnsOf(found.node, a.query(found.node.Query, found.waiting.outer))
	}
	return found
}
