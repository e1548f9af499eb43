package jinja

import (
	"slices"
	"strings"
)

// tuple parses items with commas between them. A single one is just itself.
func (p *parser) tuple(item func() Expr) Expr {
	start := p.token.start
	first := item()
	if p.word != "," {
		return first
	}
	items := []Expr{first}
	for p.accept(",") && !p.atTupleEnd() {
		items = append(items, item())
	}
	return &Tuple{expr{p.from(start)}, items}
}

func (p *parser) atTupleEnd() bool {
	kind := p.token.kind
	return kind == tokenOutputEnd || kind == tokenTagEnd || kind == tokenEOF || p.word == ")" || p.word == "in"
}

func (p *parser) expression() Expr {
	p.descend()
	defer p.ascend()
	start := p.token.start
	e := p.condition()
	for p.accept("if") {
		conditional := &Conditional{Then: e, Test: p.condition()}
		if p.accept("else") {
			conditional.Else = p.expression()
		}
		conditional.at, e = p.from(start), conditional
	}
	return e
}

// condition parses an expression that has no "if" of its own.
func (p *parser) condition() Expr { return p.operation(levelOr) }

// The levels of precedence, loosest first. Unlike in Python, ** groups from the
// left and binds less tightly than a sign.
const (
	levelOr = iota + 1
	levelAnd
	levelNot
	levelCompare
	levelSum
	levelConcat
	levelProduct
	levelPower
)

// level returns the precedence of the current token as an infix operator, or 0.
func (p *parser) level() int {
	switch p.word {
	case "or":
		return levelOr
	case "and":
		return levelAnd
	case "==", "!=", "<", "<=", ">", ">=", "in":
		return levelCompare
	case "not":
		if p.nextIs("in") {
			return levelCompare
		}
	case "+", "-":
		return levelSum
	case "~":
		return levelConcat
	case "*", "/", "//", "%":
		return levelProduct
	case "**":
		return levelPower
	}
	return 0
}

// operation parses operands joined by operators of the level loosest or tighter.
func (p *parser) operation(loosest int) Expr {
	start := p.token.start
	var left Expr
	if loosest <= levelNot && p.accept("not") {
		p.descend()
		operand := p.operation(levelNot)
		p.ascend()
		left = &Unary{expr{p.from(start)}, "not", operand}
	} else {
		left = p.filters(start, p.signed())
	}
	for level := p.level(); level >= loosest; level = p.level() {
		switch op := p.word; level {
		case levelCompare:
			left = p.comparison(start, left)
		case levelConcat:
			operands := append(make([]Expr, 0, 4), left)
			for p.accept("~") {
				operands = append(operands, p.operation(level+1))
			}
			left = &Concat{expr{p.from(start)}, operands}
		default:
			p.advance()
			right := p.operation(level + 1)
			left = &Binary{expr{p.from(start)}, op, left, right}
		}
	}
	return left
}

func (p *parser) comparison(start int, first Expr) Expr {
	chain := &Compare{Operands: append(make([]Expr, 0, 2), first)}
	for p.level() == levelCompare {
		op := p.word
		if p.accept("not") {
			op = "not in"
		}
		p.advance()
		chain.Ops = append(chain.Ops, op)
		chain.Operands = append(chain.Operands, p.operation(levelCompare+1))
	}
	chain.at = p.from(start)
	return chain
}

func (p *parser) signed() Expr {
	start, op := p.token.start, p.word
	if !p.accept("-") && !p.accept("+") {
		return p.suffixes(start, p.primary())
	}
	p.descend()
	defer p.ascend()
	operand := p.signed()
	return &Unary{expr{p.from(start)}, op, operand}
}

func (p *parser) primary() Expr {
	at, kind, word := expr{p.tokenSpan()}, p.token.kind, p.word
	switch {
	case kind == tokenName:
		p.advance()
		switch word {
		case "true", "True", "false", "False", "none", "None":
			return &Constant{at, word[1] == 'o', word[1] == 'r'}
		}
		return &Name{at, word}
	case kind == tokenString:
		return p.strings()
	case kind == tokenInteger || kind == tokenFloat:
		p.advance()
		return &Number{at, kind == tokenFloat}
	case word == "(":
		return p.parenthesized(p.expression)
	case word == "[":
		return p.list()
	case word == "{" && !p.nextIs("{"):
		return p.dict()
	}
	p.expected("an expression")
	return &Name{expr: at}
}

func (p *parser) strings() Expr {
	start := p.token.start
	parts := make([]string, 0, 1)
	for ; p.token.kind == tokenString; p.advance() {
		part, err := unescape(p.text[p.token.start+1 : p.token.end-1])
		if err != nil {
			p.failAt(p.tokenSpan(), err.Error(), `write \\ for a backslash`)
		}
		parts = append(parts, part)
	}
	return &String{expr{p.from(start)}, strings.Join(parts, "")}
}

func (p *parser) parenthesized(item func() Expr) Expr {
	start := p.token.start
	p.expect("(")
	if p.accept(")") {
		return &Tuple{expr: expr{p.from(start)}}
	}
	inner := p.tuple(item)
	p.expect(")")
	return inner
}

func (p *parser) list() Expr {
	start, list := p.token.start, &List{}
	for p.advance(); p.more("]", len(list.Items)); {
		list.Items = append(list.Items, p.expression())
	}
	list.at = p.from(start)
	return list
}

func (p *parser) dict() Expr {
	start, dict := p.token.start, &Dict{}
	for p.advance(); p.more("}", len(dict.Keys)); {
		dict.Keys = append(dict.Keys, p.expression())
		p.expect(":")
		dict.Values = append(dict.Values, p.expression())
	}
	dict.at = p.from(start)
	return dict
}

// suffixes parses the attributes, subscripts and calls that follow e.
func (p *parser) suffixes(start int, e Expr) Expr {
	for {
		switch {
		case p.word == "(":
			e = p.call(start, e)
		case p.accept("["):
			e = p.subscript(start, e)
		case !p.accept("."):
			return e
		case p.token.kind == tokenInteger:
			index := p.primary()
			e = &Item{expr{p.from(start)}, e, index}
		default:
			name := p.name()
			e = &Attr{expr{p.from(start)}, e, name}
		}
	}
}

func (p *parser) subscript(start int, operand Expr) Expr {
	var parts [3]Expr
	colons := 0
	for ; ; colons++ {
		if p.word != ":" && (p.word != "]" || colons == 0) {
			parts[colons] = p.tuple(p.expression)
		}
		if colons == len(parts)-1 || !p.accept(":") {
			break
		}
	}
	p.expect("]")
	if colons == 0 {
		return &Item{expr{p.from(start)}, operand, parts[0]}
	}
	return &Slice{expr{p.from(start)}, operand, parts[0], parts[1], parts[2]}
}

func (p *parser) call(start int, callee Expr) Expr {
	args := p.arguments()
	return &Call{expr{p.from(start)}, callee, args}
}

// MaxArguments is how many arguments a call, or parameters a macro, may be written with.
const MaxArguments = 2000

func (p *parser) arguments() []Arg {
	args := make([]Arg, 0, 4) // on the stack
	for p.expect("("); p.more(")", len(args)); {
		at, arg := p.tokenSpan(), p.argument()
		switch {
		case len(args) == MaxArguments:
			p.failAt(at, "this call has too many arguments", "pass them as one list or dict")
		case canFollow(arg, args):
		case arg.Kind == Keyword:
			p.failAt(at, "the keyword argument '"+arg.Name+"' is repeated, or follows **", "pass each keyword once, before any **")
		default:
			p.failAt(at, "this argument is out of order", "pass positional arguments first, then keywords and one *, then one **")
		}
		args = append(args, arg)
	}
	return append([]Arg(nil), args...)
}

func canFollow(arg Arg, earlier []Arg) bool {
	if arg.Kind == Positional {
		return len(earlier) == 0 || earlier[len(earlier)-1].Kind == Positional
	}
	return !slices.ContainsFunc(earlier, func(e Arg) bool {
		return e.Kind == DoubleStar || e.Kind == arg.Kind && e.Name == arg.Name
	})
}

func (p *parser) argument() Arg {
	var arg Arg
	switch {
	case p.accept("*"):
		arg.Kind = Star
	case p.accept("**"):
		arg.Kind = DoubleStar
	case p.token.kind == tokenName && p.nextIs("="):
		arg.Kind, arg.Name = Keyword, p.name()
		p.advance()
	}
	arg.Value = p.expression()
	return arg
}

// filters parses the filters and tests that follow e, and calls of their results.
func (p *parser) filters(start int, e Expr) Expr {
	for {
		switch {
		case p.accept("|"):
			e = p.filter(start, e)
		case p.accept("is"):
			e = p.test(start, e)
		case p.word == "(":
			e = p.call(start, e)
		default:
			return e
		}
	}
}

func (p *parser) filter(start int, operand Expr) *Filter {
	nameStart := p.token.start
	for p.name(); p.accept("."); {
		p.name()
	}
	name := p.from(nameStart)
	filter := &Filter{Operand: operand, Name: name.Text(), NameSpan: name}
	if p.word == "(" {
		filter.Args = p.arguments()
	}
	filter.at = p.from(start)
	return filter
}

func (p *parser) test(start int, operand Expr) Expr {
	negated := p.accept("not")
	test := p.filter(start, operand)
	test.IsTest = true
	if hasParentheses := test.at.End != test.NameSpan.End; !hasParentheses && p.atBareArgument() {
		test.Args = []Arg{{Value: p.suffixes(p.token.start, p.primary())}}
		test.at = p.from(start)
	}
	if negated {
		return &Unary{test.expr, "not", test}
	}
	return test
}

// atBareArgument reports whether a test's argument follows without parentheses, as in "is eq 1".
func (p *parser) atBareArgument() bool {
	switch p.token.kind {
	case tokenName:
		return p.word != "else" && p.word != "or" && p.word != "and"
	case tokenString, tokenInteger, tokenFloat:
		return true
	}
	return p.word == "[" || p.word == "{"
}

// target parses what a value can be assigned to.
func (p *parser) target() Expr { return p.targetOf(false) }

// setTarget also takes the attribute of a namespace.
func (p *parser) setTarget() Expr { return p.targetOf(true) }

func (p *parser) targetOf(allowAttr bool) Expr {
	if p.word == "(" {
		p.descend()
		defer p.ascend()
		return p.parenthesized(p.target)
	}
	start := p.token.start
	target := p.primary()
	if _, isName := target.(*Name); !isName {
		p.failAt(target.Span(), "cannot assign to this", "assign to a name, or to several with commas between them")
	}
	if allowAttr && p.accept(".") {
		name := p.name()
		target = &Attr{expr{p.from(start)}, target, name}
	}
	if p.word == "[" || p.word == "." {
		p.failAt(p.tokenSpan(), "cannot assign to an item or a nested attribute", "change a dict with {% do d.update({key: value}) %}")
	}
	return target
}
