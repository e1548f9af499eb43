package sql

import "slices"

// statement reads the whole text. One that is no query is some other statement, and not wrong.
func (p *parser) statement() *Query {
	p.unsure = p.unsure || p.done() || statementWords()[p.key()]
	return p.query()
}

// query reads all the tokens up to the limit.
func (p *parser) query() *Query {
	start := p.at
	query, expected := &Query{With: p.with()}, "SELECT"
	if query.Body = p.setOperation(false); query.Body != nil {
		p.queryClauses(query)
		if s, ok := query.Body.(*Select); ok && s.Top != nil && p.atSetOperator() { // some engines let such an arm be sorted
			p.unsure = true
		}
		expected = "the next clause or the end of the query"
	} else if query.With != nil {
		expected = "a comma and another CTE, or SELECT"
	}
	if !p.done() || query.Body == nil {
		query.Rest = p.opaque(p.at, p.done, expected)
	}
	query.Range = p.since(start)
	return query
}

// bracketedQuery reads the current bracket as a query.
func (p *parser) bracketedQuery() *Query {
	if p.putOff == nil {
		return p.readBracketedQuery()
	}
	start := p.at
	p.skip()
	query := &Query{Range: p.since(start)}
	p.putOff[query] = place{start, p.depth}
	return query
}

func (p *parser) readBracketedQuery() *Query {
	start := p.at
	var query *Query
	if !p.inside(func() { query = p.query() }) {
		return &Query{Range: p.since(start), Rest: p.node(start, Expr{})}
	}
	return query
}

func (p *parser) with() *With {
	start := p.at
	// A text may go on with a WITH that another has opened, as dbt's ephemeral models do.
	if !p.take("with") && (start > 0 || !p.take(",")) {
		return nil
	}
	with := &With{}
	if next := p.ahead(1); next.key != "as" && next.key != "(" {
		with.Recursive = p.take("recursive")
	}
	p.unsure = p.unsure || p.key() == "xmlnamespaces" || p.kind() == String && p.syntax.FileTables
	for cte := p.cte(); cte != nil; cte = p.cte() {
		with.CTEs = append(with.CTEs, cte)
		if !p.take(",") {
			break
		}
		if p.key() == "select" {
			p.uses(commaAfterCTEs, p.at-1)
		}
	}
	with.Range = p.since(start)
	return with
}

// cte reads one CTE, or nothing.
func (p *parser) cte() *CTE {
	start := p.at
	if p.key() == "recursive" && p.ahead(1).isName() && p.ahead(1).key != "as" {
		p.at++
	}
	if !p.peek().isName() || isReserved(p.key()) {
		return nil
	}
	cte := &CTE{Name: p.name(), Columns: p.names()}
	if !p.take("as") && p.peek().opensQuery {
		p.uses(bareCTE, p.at)
	}
	if p.take("not", "materialized") {
		cte.Materialized = "not materialized"
	} else if p.take("materialized") {
		cte.Materialized = "materialized"
	}
	if p.key() != "(" {
		p.unsure = p.unsure || p.tokens[start].key == "function" || p.key() == "using" || p.key() == "procedure"
		p.stuck("AS and a query in brackets")
		p.at = start
		return nil
	}
	cte.Query = p.bracketedQuery()
	for p.takeAny("search", "cycle") {
		cte.Added = p.addedColumns(cte.Added)
	}
	cte.Range = p.since(start)
	return cte
}

// addedColumns reads the rest of "SEARCH .. SET a" or "CYCLE .. SET a [TO x DEFAULT y] USING b".
func (p *parser) addedColumns(added []Name) []Name {
	p.passUntil(func() bool { return p.key() == "set" || p.atClause() }, nil)
	for p.takeAny("set", "using") && p.peek().isName() {
		added = append(added, p.name())
		for p.takeAny("to", "default") {
			p.operand()
		}
	}
	return added
}

// setOperation reads a run of INTERSECTs if tight is set, or else of the other operators.
func (p *parser) setOperation(tight bool) Body {
	operand := p.arm
	if !tight {
		operand = func() Body { return p.setOperation(true) }
	}
	start, first := p.at, operand()
	if p.putOff != nil && first != nil && p.atSetOperator() && p.skimArms() {
		return first
	}
	var arms []Arm
	for first != nil && p.atSetOperator() && tight == (p.key() == "intersect") {
		before, arm := p.at, p.setOperator()
		if arm.Body = operand(); arm.Body == nil {
			p.unsure = p.unsure || p.key() == "with" || p.key() == "on"
			p.stuck("SELECT")
			p.at = before
			break
		}
		arms = append(arms, arm)
	}
	if arms == nil {
		return first
	}
	return &SetOperation{Range: p.since(start), Arms: slices.Insert(arms, 0, Arm{Body: first})}
}

func (p *parser) setOperator() (arm Arm) {
	mode := p.key()
	hasMode := p.takeAny("inner", "left", "full")
	if hasMode {
		if p.take("outer"); mode != "full" {
			arm.Partial = mode
		}
	}
	switch p.operator() {
	case "intersect":
		arm.Operator = Intersect
	case "minus":
		p.uses(minusOperator, p.at-1)
		fallthrough
	case "except":
		arm.Operator = Except
	}
	if arm.All = p.take("all"); !arm.All && !p.take("distinct") {
		p.uses(bareUnion, p.at-1)
	}
	// CORRESPONDING keeps the shared columns, unless a mode before the operator says otherwise.
	if p.take("corresponding") {
		if arm.ByName = true; !hasMode {
			arm.Partial = "inner"
		}
		p.unsure = p.unsure || p.key() == "by"
	}
	arm.ByName = arm.ByName || p.take("by", "name") || p.take("strict", "corresponding")
	return arm
}

// arm reads an operand of a set operation, or nothing.
func (p *parser) arm() Body {
	switch p.key() {
	case "select", "from":
		return p.selection()
	case "table":
		return p.tableQuery()
	case "values":
		return p.namedValues()
	case "(":
		return p.bracketedQuery()
	}
	return nil
}

// tableQuery reads TABLE t, which is short for SELECT * FROM t.
func (p *parser) tableQuery() *Select {
	start := p.at
	p.at++
	star := &Item{Range: p.since(start), Star: &Star{}}
	table := p.table()
	return &Select{Range: p.since(start), Items: []*Item{star}, From: []*Table{table}}
}

// namedValues reads a VALUES list. With an alias, it is short for a SELECT * from it.
func (p *parser) namedValues() Body {
	start, values := p.at, p.values()
	table := &Table{Query: &Query{Range: values.Range, Body: values}}
	if !p.tableAlias(table) {
		return values
	}
	table.Range = p.since(start)
	return &Select{Range: table.Range, Items: []*Item{{Range: p.tokens[start].Range, Star: &Star{}}}, From: []*Table{table}}
}

func (p *parser) values() *Values {
	start := p.at
	p.at++
	values := &Values{}
	for {
		bracketed := p.key() == "(" || p.sees("row", "(")
		row := p.expr()
		if row.Kind == ExprRow || row.Kind == ExprGroup || row.Kind == ExprCall && row.Text == "row" {
			values.Rows = append(values.Rows, row.Args)
		} else {
			values.Rows = append(values.Rows, []*Expr{row})
		}
		if p.sees(",", "as") {
			p.uses(trailingCommas, p.at)
			p.at++
		}
		// Where VALUES is a FROM item, a name after the comma starts the next one.
		if next := p.ahead(1); p.key() != "," || next.key == "values" || bracketed && next.isName() && next.key != "row" && !isReserved(next.key) || !p.more(trailingCommas) {
			break
		}
	}
	values.Range = p.since(start)
	return values
}

// queryClauses reads those that follow a query's body.
func (p *parser) queryClauses(q *Query) {
	for {
		switch start := p.at; {
		case q.OrderBy == nil && q.Limit == nil && p.take("order", "by"):
			q.OrderBy = p.sortKeys(p.atItemEnd)
		case p.take("sort", "by"), p.take("cluster", "by"), p.take("distribute", "by"):
			q.Layout = append(q.Layout, p.sortKeys(p.atItemEnd)...)
		case q.Limit == nil && p.take("limit"):
			p.uses(limitClause, start)
			after := 1 // the first token or bracket
			if p.kind() == Open {
				after = max(int(p.peek().closer)-p.at+1, 1)
			}
			if p.ahead(after).key == "%" && (!p.startsOperand(after+1) || p.ahead(after+1).key == "offset") {
				q.Limit = p.primary()
			} else {
				q.Limit = p.expr()
			}
			if q.Percent = p.takeAny("%", "percent"); p.take(",") {
				q.Offset, q.Limit = q.Limit, p.expr()
			}
		case q.Offset == nil && p.take("offset"):
			q.Offset = p.expr()
			p.takeAny("row", "rows")
		case q.Limit == nil && p.take("fetch"):
			p.uses(fetchClause, start)
			p.fetch(q)
		case p.take("option"), p.take("using", "sample"),
			p.take("for", "update"), p.take("for", "share"), p.take("for", "no", "key"), p.take("for", "key", "share"):
			p.passUntil(p.atClause, nil)
			q.Options = append(q.Options, p.since(start))
		default:
			return
		}
	}
}

// fetch reads the rest of FETCH FIRST n ROWS ONLY.
func (p *parser) fetch(q *Query) {
	if p.takeAny("first", "next"); p.key() == "row" || p.key() == "rows" {
		q.Limit = p.node(p.at, Expr{Kind: ExprNumber, Text: "1"})
	} else {
		q.Limit = p.expr()
	}
	q.Percent = p.take("percent")
	p.takeAny("row", "rows")
	q.WithTies = !p.take("only") && p.take("with", "ties")
}
