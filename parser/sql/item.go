package sql

import "strings"

// items reads a select list, which may be empty or end in a comma.
func (p *parser) items() []*Item {
	if p.done() || p.atClause() {
		p.uses(emptySelect, p.at-1)
		return nil
	}
	var items []*Item
	for more := true; more; more = p.more(trailingComma) {
		items = append(items, p.item())
	}
	return items
}

func (p *parser) item() *Item {
	if p.putOff != nil {
		if item := p.skimItem(); item != nil {
			return item
		}
	}
	start := p.at
	item := &Item{Aliases: p.leadingAlias()}
	first := p.at
	understood := true
	if item.Expr = p.expr(); item.Expr.Kind == ExprStar && item.Expr.Args == nil {
		item.Star, item.Expr = &Star{Qualifier: item.Expr.Path}, nil
		understood = p.starModifiers(item.Star)
		p.unsure = p.unsure || p.key() == "as" || p.key() == "not" || p.syntax.ColonAliases && p.kind() == Operator // some engines name a star, or match its names
	} else if item.Expr.Kind == ExprStar && (p.key() == "except" || p.key() == "replace") && !p.atClause() {
		p.unsure = true
	} else if item.Aliases == nil && !p.atListExclusion() {
		item.Aliases = p.trailingAliases()
	}
	if !understood || !p.atItemEnd() && !p.atListExclusion() {
		item = p.opaqueItem(start, first, item)
	}
	item.Range = p.since(start)
	return item
}

func (p *parser) atListExclusion() bool {
	next := p.ahead(1)
	return p.syntax.ListExclusions && p.key() == "exclude" && (next.key == "(" || next.isName() && !isReserved(next.key))
}

// listExclusion reads the EXCLUDE that ends a select list, with or without brackets.
func (p *parser) listExclusion() (except [][]Name) {
	read := func() {
		for more := true; more && p.peek().isName(); more = p.take(",") {
			except = append(except, p.path())
		}
	}
	if p.at++; p.key() == "(" {
		p.inside(read)
	} else {
		read()
	}
	return except
}

// opaqueItem reads the rest of an item that is not understood, whose expression
// starts at index first. An explicit alias still names it, unless it has a star.
func (p *parser) opaqueItem(start, first int, partial *Item) *Item {
	item := &Item{Expr: p.opaque(first, p.atItemEnd, "a comma or FROM")}
	if partial.Star != nil {
		return item
	}
	item.Expr.Args = append(item.Expr.Args, partial.Expr)
	if start < first {
		item.Aliases = partial.Aliases
	} else if last := p.at - 1; last > first+1 && p.tokens[last-1].key == "as" && p.tokens[last].isName() && p.tokens[last-2].key != "*" {
		p.at = last
		item.Aliases = []Name{p.name()}
	}
	return item
}

func (p *parser) leadingAlias() []Name {
	sign := p.ahead(1).key
	if named := sign == "=" && p.syntax.EqualsAliases || sign == ":" && p.syntax.ColonAliases; !named || !p.atAliasText() {
		return nil
	}
	alias := p.name()
	p.at++
	return []Name{alias}
}

func (p *parser) trailingAliases() []Name {
	switch {
	case p.sees("as", "("):
		p.at++
		return p.names()
	case p.syntax.KeywordNames && p.key() == "as" && (p.ahead(1).Kind == Comma || p.at+1 == p.limit || p.ahead(1).key == "from" && p.startsOperand(2)):
		return []Name{p.name()}
	case p.take("as"):
		if p.kind() == String && (p.text[p.peek().Start] == '\'' || p.syntax.TripleQuotes) { // elsewhere a setting may make a name of "x"
			p.uses(stringAlias, p.at)
		}
		if p.atAliasText() && (p.key() != "from" || p.ahead(1).Kind == Comma || p.ahead(1).key == "from" || p.at+1 == p.limit) {
			return []Name{p.alias()}
		}
		p.stuck("a name")
	case p.atBareAlias(), p.syntax.EqualsAliases && p.kind() == String && p.atAliasText():
		if p.syntax.NeedsAs[p.key()] && (p.ahead(1).Kind == Comma || p.ahead(1).key == "from" || p.at+1 == p.limit) {
			p.wrong(p.peek().Range, "this word is a keyword, so it is an alias only after AS", "write AS before it")
		}
		return []Name{p.name()}
	}
	return nil
}

// alias reads the name after AS.
func (p *parser) alias() Name {
	if isReserved(p.key()) || p.syntax.Reserved[p.key()] {
		p.uses(reservedAlias, p.at)
	}
	return p.name()
}

// atAliasText reports whether the next token is a name, or a plain string that stands for one.
func (p *parser) atAliasText() bool {
	token := p.peek()
	return token.isName() || token.Kind == String && strings.IndexByte(`'"`, p.text[token.Start]) >= 0
}

// starModifiers reads EXCEPT, EXCLUDE, REPLACE and RENAME. It reports false at one that it cannot follow.
func (p *parser) starModifiers(star *Star) bool {
	for !p.atClause() && !p.atListExclusion() {
		var entry func() bool
		switch {
		case p.ahead(1).Kind == String && p.takeAny("ilike", "like", "glob"):
			star.Pattern = p.primary()
			continue
		case p.take("except"):
			p.uses(starExcept, p.at-1)
			entry = func() bool { return p.exclusion(star) }
		case p.take("exclude"):
			p.uses(starExclude, p.at-1)
			entry = func() bool { return p.exclusion(star) }
		case p.take("replace"):
			entry = func() bool { return p.replacement(star) }
		case p.take("rename"):
			entry = func() bool { return p.renaming(star) }
		default:
			return true
		}
		if !p.oneOrBracketed(entry) {
			return false
		}
	}
	return true
}

// oneOrBracketed reads one entry, or a bracket of them, and reports whether all were understood.
func (p *parser) oneOrBracketed(entry func() bool) (understood bool) {
	if p.key() != "(" {
		return entry()
	}
	p.inside(func() {
		for understood = entry(); understood && p.take(",") && !p.done(); {
			understood = entry()
		}
		if understood = understood && p.done(); !understood {
			p.stuck("a column, or the closing bracket")
		}
	})
	p.unsure = p.unsure || !understood // the bracket has said what is wrong, if anything is
	return understood
}

func (p *parser) exclusion(star *Star) bool {
	if !p.peek().isName() {
		p.unsure = p.unsure || p.syntax.FileTables && p.kind() == String // which may stand for a name there
		return false
	}
	star.Except = append(star.Except, p.path())
	return true
}

func (p *parser) replacement(star *Star) bool {
	start := p.at
	item := &Item{Expr: p.expr(), Aliases: p.trailingAliases()}
	item.Range = p.since(start)
	if len(item.Aliases) != 1 {
		return false
	}
	star.Replace = append(star.Replace, item)
	return true
}

func (p *parser) renaming(star *Star) bool {
	if !p.peek().isName() {
		return false
	}
	from, to := p.name(), p.trailingAliases()
	if len(to) != 1 {
		p.unsure = p.unsure || p.kind() == Dot // a qualified name
		return false
	}
	star.Rename = append(star.Rename, Rename{from, to[0]})
	return true
}
