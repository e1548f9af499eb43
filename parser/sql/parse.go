package sql

import (
	"slices"
	"strings"
	"sync"
)

// MaxDepth limits how deeply the tree follows brackets, CASE, prefixes and suffixes.
const MaxDepth = 1000

// MaxTokens limits the length of a text. Of a longer one nothing is understood.
const MaxTokens = 2_000_000

// Parse returns the tree of the query in text. It never fails: text that is
// unfamiliar, broken or nested too deeply is opaque, and among its Problems.
func Parse(text string, syntax Syntax) *Query {
	var query *Query
	p := &parser{text: text, syntax: syntax}
	p.parse(func(q *Query) { query = q })
	return query
}

// Lend is a quicker [Parse] for a caller that keeps no part of the tree.
func Lend(text string, syntax Syntax, use func(*Query)) {
	(&parser{text: text, syntax: syntax, lends: true}).parse(use)
}

// parse passes the tree to use, after which the tokens are gone.
func (p *parser) parse(use func(*Query)) {
	b := buffers.Get().(*buffer)
	defer buffers.Put(b)
	const bytesPerToken = 6 // in most queries; growing step by step would copy a long one five times over
	p.tokens = slices.Grow(b.tokens[:0], min(len(p.text)/bytesPerToken, MaxTokens))
	p.readTokens()
	if b.tokens = p.tokens; p.lends {
		const most = 4 << 10
		if wanted := min(len(p.tokens), most); len(b.exprs) < wanted {
			b.exprs = make([]Expr, min(2*wanted, most))
		}
		p.spare = b.exprs
		defer func() { clear(b.exprs[:min(p.exprs, len(b.exprs))]) }()
	}
	for p.kind() == Semicolon {
		p.at++
	}
	for p.limit > p.at && p.tokens[p.limit-1].Kind == Semicolon {
		p.limit--
	}
	query := p.statement()
	query.Text, query.TooDeep, query.Problems, query.Exprs = p.text, p.tooDeep, p.problems, p.exprs
	query.TooLong = p.tooLong
	use(query)
	clear(p.tokens) // or the pool would keep the text alive
}

// A buffer is most of a parse's memory. No tree points into it, unless it is lent.
type buffer struct {
	tokens []lexeme
	exprs  []Expr
}

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// A parser descends through tokens whose brackets are already paired. It never
// goes back over a bracket, so its cost is linear. A rule stops at the first
// token that it cannot use, and the list or bracket around it takes the tokens
// up to its next delimiter as opaque.
type parser struct {
	text    string
	syntax  Syntax
	tokens  []lexeme
	at      int
	limit   int // the index at which the current bracket closes
	depth   int
	tooDeep bool
	tooLong bool
	end     lexeme // what lies at the limit

	exprs int    // how many have been made
	spare []Expr // room for the next ones
	lends bool

	// putOff, if it is not nil, gets the place of each query in brackets, which is then left unread.
	putOff map[*Query]place

	problems []Problem
	unsure   bool // within the current bracket, a problem may only follow from an earlier one
}

// A lexeme is a token with what the parser asks of it most.
type lexeme struct {
	Token
	key        string // a word in lower case, or a sign; empty for literals and quoted names
	closer     int32  // the index of the bracket that closes this one
	opensQuery bool
}

// blanked turns the invisible characters that editors leave behind into as many spaces as they have bytes.
func blanked(text string) string {
	for _, blank := range [...]string{"\u00a0", "\ufeff", "\u200b", "\u2003", "\u3000"} {
		text = strings.ReplaceAll(text, blank, "   "[:len(blank)])
	}
	return text
}

// readTokens lexes the text and pairs its brackets. One that is never closed becomes a stray closing one.
func (p *parser) readTokens() {
	s := scanner{text: blanked(p.text), syntax: p.syntax}
	var folded strings.Builder
	open := make([]int, 0, 16)
	for token := s.next(); token.Kind != EOF; token = s.next() {
		key := ""
		if last := len(p.tokens) - 1; token.Kind == Number && last >= 0 && p.tokens[last].Kind == Dot && p.syntax.QuotedPaths {
			token.Kind = Word // a field's name may start with a digit
		}
		switch token.Kind {
		case LineComment, BlockComment:
			if token.Unclosed {
				p.wrong(Range{token.Start, token.Start + 2}, "this comment is never closed", "end it with */")
			}
			continue
		case Word, Operator, Comma, Dot:
			key = foldASCII(token.In(p.text), &folded)
			p.unsure = p.unsure || key == "|>" // a pipe changes the grammar before it too
		case Open:
			key, open = token.In(p.text), append(open, len(p.tokens))
		case Close:
			if last := len(open) - 1; last >= 0 {
				p.pair(open[last])
				open = open[:last]
			} else {
				p.wrong(token.Range, "this bracket closes nothing", "remove it, or add the one that opens it")
			}
		}
		if token.Unclosed {
			p.wrong(Range{token.Start, token.Start + 1}, "this quote is never closed", "")
			token.Kind = BlockComment // which no rule takes
		}
		if p.tokens = append(p.tokens, lexeme{Token: token, key: key}); len(p.tokens) > MaxTokens {
			clear(p.tokens)
			p.tokens, p.problems, p.tooLong, open = p.tokens[:0], nil, true, nil
			p.passed(Range{End: len(p.text)})
			break
		}
	}
	for _, unclosed := range slices.Backward(open) {
		p.wrong(p.tokens[unclosed].Range, "this bracket is never closed", "")
		p.tokens[unclosed] = lexeme{Token: Token{Range: p.tokens[unclosed].Range, Kind: Close}}
	}
	p.limit = len(p.tokens)
}

// foldASCII returns word with its ASCII letters in lower case. If that differs, it lies in space.
func foldASCII(word string, space *strings.Builder) string {
	same := 0
	for same < len(word) && word[same]-'A' > 'Z'-'A' {
		same++
	}
	if same == len(word) {
		return word
	}
	if space.Cap()-space.Len() < len(word) {
		space.Reset() // earlier words keep the old bytes
		space.Grow(max(len(word), 512))
	}
	start := space.Len()
	for i := range len(word) {
		space.WriteByte(lower(word[i]))
	}
	return space.String()[start:]
}

// pair closes the bracket at index open with the token about to be added.
func (p *parser) pair(open int) {
	p.at, p.limit = open+1, len(p.tokens)
	bracket := &p.tokens[open]
	bracket.closer, bracket.opensQuery = int32(p.limit), bracket.key == "(" && p.holdsQuery()
	p.at = 0
}

// node returns e as a part of the tree, covering the tokens since index start.
func (p *parser) node(start int, e Expr) *Expr {
	if len(p.spare) == 0 {
		p.spare = make([]Expr, min(4+(p.limit-p.at)/2, 64))
	}
	e.Range, e.ID = p.since(start), int32(p.exprs)
	made := &p.spare[0]
	*made, p.spare, p.exprs = e, p.spare[1:], p.exprs+1
	return made
}

// holdsQuery reports whether the tokens up to the limit are a query.
func (p *parser) holdsQuery() bool {
	next := p.ahead(1)
	switch p.key() {
	case "select":
		return true
	case "with", "from", "table", "pivot", "unpivot":
		return next.isName() || p.key() == "from" || next.opensQuery && p.key() != "with" && p.key() != "table"
	case "values":
		return next.Kind == Open || next.Kind == Number || next.Kind == String || p.sees("values", "row", "(")
	case "(":
		inner := p.peek()
		p.at = int(inner.closer) + 1
		return inner.opensQuery && (p.done() || p.atClause())
	}
	return false
}

func (t *lexeme) isName() bool { return t.Kind == Word || t.Kind == QuotedName }

func (p *parser) ahead(n int) *lexeme {
	if p.at+n < p.limit {
		return &p.tokens[p.at+n]
	}
	return &p.end
}

func (p *parser) peek() *lexeme { return p.ahead(0) }
func (p *parser) key() string   { return p.peek().key }
func (p *parser) kind() Kind    { return p.peek().Kind }
func (p *parser) done() bool    { return p.at >= p.limit }

// afterBracket returns the token that follows the current bracket.
func (p *parser) afterBracket() *lexeme { return p.ahead(int(p.peek().closer) - p.at + 1) }

// sees reports whether the next tokens have the given keys.
func (p *parser) sees(keys ...string) bool {
	for i, key := range keys {
		if p.ahead(i).key != key {
			return false
		}
	}
	return true
}

// take moves past the next tokens if they have the given keys.
func (p *parser) take(keys ...string) bool {
	found := p.sees(keys...)
	if found {
		p.at += len(keys)
	}
	return found
}

// takeAny moves past the next token if it has one of the given keys.
func (p *parser) takeAny(keys ...string) bool {
	found := slices.Contains(keys, p.key())
	if found {
		p.at++
	}
	return found
}

// skip moves past one token, or a whole bracket.
func (p *parser) skip() {
	if p.kind() == Open {
		p.at = int(p.peek().closer)
	}
	p.at = min(p.at+1, p.limit)
}

// since returns the text from the token at index start to the last one read.
func (p *parser) since(start int) Range {
	if start < p.at {
		return Range{p.tokens[start].Start, p.tokens[p.at-1].End}
	}
	if start < len(p.tokens) {
		return Range{p.tokens[start].Start, p.tokens[start].Start}
	}
	return Range{len(p.text), len(p.text)}
}

// descend counts one more level of nesting, if there is room for it. The caller restores the depth.
func (p *parser) descend() bool {
	if p.depth++; p.depth > MaxDepth && !p.tooDeep {
		p.tooDeep = true
		p.passed(p.since(p.at))
	}
	return p.depth <= MaxDepth
}

// inside runs read on the contents of the current bracket and moves past it.
// It reports false, without running read, if that would be too deep.
func (p *parser) inside(read func()) bool {
	limit, depth, unsure, closer := p.limit, p.depth, p.unsure, int(p.peek().closer)
	fits := p.descend()
	if fits {
		p.at, p.limit = p.at+1, closer
		read()
	}
	p.at, p.limit, p.depth, p.unsure = closer+1, limit, depth, unsure
	return fits
}

// more moves past a comma, and reports whether another entry of the list follows.
func (p *parser) more(trailing Constructs) bool {
	if !p.take(",") {
		return false
	}
	if p.done() || p.atClause() {
		p.uses(trailing, p.at-1)
		return false
	}
	return true
}

// name reads the current token as a name.
func (p *parser) name() Name {
	token := p.tokens[p.at].Token
	if p.at++; token.Kind == QuotedName && lower(p.text[token.Start]) == 'u' && strings.Contains(token.In(p.text), `\`) {
		p.passed(token.Range) // the escapes of U&".." are not read
	}
	return nameOf(p.text, token)
}

// nameOf returns the name that a word, or a closed token in quotes, spells.
func nameOf(text string, token Token) Name {
	written := token.In(text)
	if token.Kind == Word {
		return Name{Range: token.Range, Text: written}
	}
	closer := written[len(written)-1:]
	inner := written[strings.IndexAny(written, "\"`['")+1 : len(written)-1]
	return Name{Range: token.Range, Text: strings.ReplaceAll(inner, closer+closer, closer), Quoted: true}
}

// path reads names joined by dots.
func (p *parser) path() []Name {
	size := 1
	for p.ahead(2*size-1).Kind == Dot {
		size++
	}
	path := append(make([]Name, 0, size), p.name())
	for p.kind() == Dot && p.ahead(1).isName() {
		p.at++
		path = append(path, p.name())
	}
	return path
}

// names reads a bracket of plain names. It reads nothing if there is anything else.
func (p *parser) names() []Name {
	if p.key() != "(" {
		return nil
	}
	start := p.at
	var names []Name
	p.inside(func() {
		for more := true; more && p.peek().isName(); more = p.take(",") {
			names = append(names, p.name())
		}
		if !p.done() {
			names = nil
		}
	})
	if names == nil {
		p.at = start
	}
	return names
}
