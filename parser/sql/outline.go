package sql

// An Outline is the tree of a query whose parts in brackets are read only when they are asked for.
// Until then a subquery or the query of a CTE has nothing but its Range. What cannot bear on the names
// of columns is never read: an expression with an alias is opaque, and a set operation is its first arm.
type Outline struct {
	*Query
	parser *parser
}

// A place is where the parser was.
type place struct{ at, depth int }

// Skim passes the outline of the query in text to use, which must not keep it.
func Skim(text string, syntax Syntax, use func(Outline)) {
	p := &parser{text: text, syntax: syntax, lends: true, putOff: map[*Query]place{}}
	p.parse(func(q *Query) { use(Outline{q, p}) })
}

// Read fills in one of the outline's queries, and updates the facts of the outermost.
func (o Outline) Read(q *Query) {
	p := o.parser
	if bracket, ok := p.putOff[q]; ok {
		delete(p.putOff, q)
		p.at, p.depth, p.limit = bracket.at, bracket.depth, len(p.tokens)
		*q = *p.readBracketedQuery()
		o.TooDeep, o.Problems, o.Exprs = p.tooDeep, p.problems, p.exprs
	}
}

// skimItem reads "expression AS name" or "f(...) name" without the expression. It reads nothing at any other item.
func (p *parser) skimItem() *Item {
	start := p.at
	for ; !p.atItemEnd(); p.skip() {
		if p.key() == "*" && (p.at == start || p.tokens[p.at-1].Kind == Dot) {
			p.at = start
			return nil
		}
	}
	alias := p.at - 1
	switch p.at = alias; {
	case alias < start+2:
		p.at = start
	case p.tokens[alias-1].key == "as" && p.peek().isName():
		p.at--
	case !p.isCall(start, alias) || !p.atBareAlias() || p.infixLevel() != levelNone:
		p.at = start
	}
	if p.at == start {
		return nil
	}
	item := &Item{Expr: p.node(start, Expr{})}
	p.at = alias
	item.Aliases = []Name{p.alias()}
	item.Range = p.since(start)
	return item
}

// isCall reports whether the tokens from start up to end are a word and a bracket, which no unit can follow.
func (p *parser) isCall(start, end int) bool {
	name, bracket := &p.tokens[start], &p.tokens[start+1]
	return name.Kind == Word && name.key != "interval" && !isReserved(name.key) && bracket.key == "(" && int(bracket.closer) == end-1
}

// skimArms moves past the rest of a query, from a set operator on, unless something there may change its columns.
func (p *parser) skimArms() bool {
	start := p.at
	for ; !p.done(); p.skip() {
		if key := p.key(); key == "corresponding" || key == "for" || key == "|>" || p.kind() == Semicolon || key == "by" && p.ahead(1).key == "name" {
			p.at = start
			return false
		}
	}
	return true
}
