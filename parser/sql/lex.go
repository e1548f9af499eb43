package sql

import (
	"iter"
	"strings"
)

// Lex returns the tokens of text in order, comments included. It accepts any
// bytes: all but white space end up in some token.
func Lex(text string, syntax Syntax) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{text: text, syntax: syntax}
		for token := s.next(); token.Kind != EOF && yield(token); token = s.next() {
		}
	}
}

// Code is [Lex] without the comments.
func Code(text string, syntax Syntax) iter.Seq[Token] {
	return func(yield func(Token) bool) {
		s := scanner{text: text, syntax: syntax}
		for token := s.nextCode(); token.Kind != EOF && yield(token); token = s.nextCode() {
		}
	}
}

// A scanner cuts text into tokens. Copying it saves its place.
type scanner struct {
	text     string
	at       int
	syntax   Syntax
	unclosed bool // the text ended inside the token being read
}

// next returns the next token, or one of kind EOF.
func (s *scanner) next() Token {
	s.skipSpace()
	start := s.at
	kind := s.scan()
	return Token{Range: Range{start, s.at}, Kind: kind, Unclosed: s.unclosed}
}

// nextCode returns the next token that is not a comment.
func (s *scanner) nextCode() Token {
	for {
		if token := s.next(); !token.IsComment() {
			return token
		}
	}
}

// peekCode is nextCode without moving on.
func (s *scanner) peekCode() Token {
	ahead := *s
	return ahead.nextCode()
}

func (s *scanner) scan() Kind {
	if s.at == len(s.text) {
		return EOF
	}
	c := s.text[s.at]
	if isLetter(c) {
		return s.word()
	}
	switch c {
	case ',':
		return s.single(Comma)
	case ';':
		return s.single(Semicolon)
	case '(', '{':
		return s.single(Open)
	case ')', ']', '}':
		return s.single(Close)
	case '\'', '"', '`', '[':
		return s.quoted(c)
	case '.':
		return s.dot()
	case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
		return s.number()
	case '$':
		return s.dollar()
	}
	return s.symbol(c)
}

func (s *scanner) single(kind Kind) Kind {
	s.at++
	return kind
}

// peek returns the byte that lies ahead of the current one, or 0.
func (s *scanner) peek(ahead int) byte {
	if i := s.at + ahead; i < len(s.text) {
		return s.text[i]
	}
	return 0
}

func (s *scanner) skip(in func(byte) bool) {
	text, at := s.text, s.at
	for at < len(text) && in(text[at]) {
		at++
	}
	s.at = at
}

// skipSpace takes indentation eight bytes at a time, since that is much of what templates write.
func (s *scanner) skipSpace() {
	const indent = "        "
	rest := s.text[s.at:]
	for rest != "" && isSpace(rest[0]) {
		for rest = rest[1:]; len(rest) >= len(indent) && rest[:len(indent)] == indent; {
			rest = rest[len(indent):]
		}
	}
	s.at = len(s.text) - len(rest)
}

// skipPast moves past the next closer, or to the end of the text.
func (s *scanner) skipPast(closer string) {
	if i := strings.Index(s.text[s.at:], closer); i >= 0 {
		s.at += i + len(closer)
		return
	}
	s.runOut()
}

func (s *scanner) runOut() {
	s.at, s.unclosed = len(s.text), true
}

// word reads a word, or a string or name with a prefix such as E or U&.
func (s *scanner) word() Kind {
	start := s.at
	s.skip(isWordPart)
	if s.at-start > 2 {
		return Word
	}
	if s.at-start == 1 && lower(s.text[start]) == 'u' && s.peek(0) == '&' && (s.peek(1) == '\'' || s.peek(1) == '"') {
		s.at++
		return s.quoted(s.peek(0))
	}
	if !s.opensString(s.peek(0)) {
		return Word
	}
	switch prefix := strings.ToLower(s.text[start:s.at]); {
	case prefix == "e" && s.syntax.EscapeStrings:
		return s.stringLiteral(true)
	case (prefix == "r" || prefix == "rb" || prefix == "br") && s.syntax.RawStrings:
		return s.stringLiteral(s.syntax.TripleQuotes)
	case prefix == "n" || prefix == "x" || prefix == "b":
		return s.stringLiteral(s.syntax.BackslashEscapes)
	}
	return Word
}

func (s *scanner) opensString(c byte) bool {
	return c == '\'' || c == '"' && s.syntax.DoubleQuotedStrings
}

// quoted reads what starts with a character that is a quote in some dialect.
func (s *scanner) quoted(c byte) Kind {
	switch {
	case s.opensString(c):
		return s.stringLiteral(s.syntax.BackslashEscapes)
	case c == '"' || c == '`' && s.syntax.BacktickNames:
		s.at++
		s.closeQuote(c, s.syntax.TripleQuotes)
		return QuotedName
	case c == '[' && s.syntax.BracketNames:
		s.at++
		s.closeQuote(']', false)
		return QuotedName
	case c == '[':
		return s.single(Open)
	}
	return s.single(Operator)
}

func (s *scanner) stringLiteral(backslashes bool) Kind {
	quote := s.text[s.at]
	if s.syntax.TripleQuotes && s.peek(1) == quote && s.peek(2) == quote {
		s.at += 3
		s.closeTripleQuote(quote)
		return String
	}
	s.at++
	s.closeQuote(quote, backslashes)
	return String
}

// closeQuote moves past the first quote that is neither doubled nor escaped.
func (s *scanner) closeQuote(quote byte, backslashes bool) {
	for ; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case c == '\\' && backslashes, c == quote && s.peek(1) == quote:
			s.at++
		case c == quote:
			s.at++
			return
		}
	}
	s.runOut()
}

func (s *scanner) closeTripleQuote(quote byte) {
	for ; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case c == '\\':
			s.at++
		case c == quote && s.peek(1) == quote && s.peek(2) == quote:
			s.at += 3
			return
		}
	}
	s.runOut()
}

// dot reads the dot of a.b, or a number such as .5.
func (s *scanner) dot() Kind {
	afterName := s.at > 0 && (isWordPart(s.text[s.at-1]) || strings.IndexByte("\"`])", s.text[s.at-1]) >= 0)
	if isDigit(s.peek(1)) && !afterName {
		return s.number()
	}
	return s.single(Dot)
}

func (s *scanner) number() Kind {
	s.skip(isDigit)
	for s.peek(0) == '_' && isDigit(s.peek(1)) {
		s.at++
		s.skip(isDigit)
	}
	// In my-project-1.sales.orders the dot is no decimal point.
	if s.peek(0) == '.' && (!isLetter(s.peek(1)) || s.exponentAt(1)) {
		s.at++
		s.skip(isDigit)
	}
	if s.exponentAt(0) {
		s.at += 2
	}
	s.skip(isAlphanumeric)
	return Number
}

func (s *scanner) exponentAt(ahead int) bool {
	next := s.peek(ahead + 1)
	return lower(s.peek(ahead)) == 'e' && (isDigit(next) || (next == '+' || next == '-') && isDigit(s.peek(ahead+2)))
}

// dollar reads a dollar-quoted string or a parameter.
func (s *scanner) dollar() Kind {
	start := s.at
	s.at++
	tagged := s.syntax.DollarTags && isLetter(s.peek(0))
	bare := s.syntax.DollarQuotes && s.peek(0) == '$'
	s.skip(isAlphanumeric)
	if (tagged || bare) && s.peek(0) == '$' {
		s.at++
		s.skipPast(s.text[start:s.at])
		return String
	}
	return Parameter
}

// symbol reads a comment, an operator, or a name that starts with a sign.
func (s *scanner) symbol(c byte) Kind {
	next := s.peek(1)
	switch {
	case s.atLineComment():
		s.skip(func(c byte) bool { return c != '\n' && c != '\r' })
		return LineComment
	case c == '/' && next == '*':
		return s.blockComment()
	case c == '#' && s.syntax.HashNames && (isAlphanumeric(next) || next == '#'):
		s.at += 2
		s.skip(isWordPart)
		return Word
	case c == '@' && !s.syntax.PrefixOperators && (isLetter(next) || next == '@' && isLetter(s.peek(2))):
		s.at += 2
		s.skip(isWordPart)
		return Parameter
	case s.syntax.OpenOperators && s.openOperator():
		return Operator
	case c == '?' && next != '|' && next != '&':
		return s.single(Parameter)
	}
	return s.operator(c)
}

func (s *scanner) atLineComment() bool {
	switch s.peek(0) {
	case '-':
		return s.peek(1) == '-'
	case '/':
		return s.peek(1) == '/' && s.syntax.SlashComments
	case '#':
		return s.syntax.HashComments
	}
	return false
}

func (s *scanner) blockComment() Kind {
	s.at += 2
	for depth := 1; s.at < len(s.text); s.at++ {
		switch c := s.text[s.at]; {
		case c == '/' && s.peek(1) == '*' && s.syntax.NestedComments:
			s.at++
			depth++
		case c == '*' && s.peek(1) == '/':
			s.at++
			if depth--; depth == 0 {
				return s.single(BlockComment)
			}
		}
	}
	s.runOut()
	return BlockComment
}

// operator reads a run of signs. A sign that may be unary ends the run, so
// that a=-1 and a= -1 give the same tokens.
func (s *scanner) operator(first byte) Kind {
	s.at++
	if first == ':' {
		if c := s.peek(0); c == ':' || c == '=' {
			s.at++
		}
		return Operator
	}
	if first == '#' && s.peek(0) == '-' && s.peek(1) != '-' { // #- takes a path out of JSON
		s.at++
	}
	for strings.IndexByte("<>=!~|&^#@*/", s.peek(0)) >= 0 && s.continuesOperator() {
		s.at++
	}
	if s.peek(0) == '-' && s.peek(1) == '>' && first == '<' { // the distance operator <->
		s.at += 2
	}
	return Operator
}

// openOperator reads a run of several signs as PostgreSQL does: it ends in + or - only if it has a sign
// that standard SQL lacks. It reports false, and reads nothing, at any other text.
func (s *scanner) openOperator() bool {
	const standard, others, longest = "+-*/<>=", "~!@#%^&|?", 63
	start := s.at
	for s.at-start < longest && strings.IndexByte(standard+others, s.peek(0)) >= 0 && s.continuesOperator() {
		s.at++
	}
	run := s.text[start:s.at]
	if !strings.ContainsAny(run, others) {
		run = strings.TrimRight(run, "+-")
	}
	if len(run) < 2 {
		run = ""
	}
	s.at = start + len(run)
	return run != ""
}

// continuesOperator reports whether the current sign starts nothing of its own.
func (s *scanner) continuesOperator() bool {
	c, next := s.peek(0), s.peek(1)
	startsName := c == '@' && !s.syntax.PrefixOperators && (isLetter(next) || next == '@') || c == '#' && s.syntax.HashNames
	return !startsName && !s.atLineComment() && (c != '/' || next != '*')
}

func isSpace(c byte) bool        { return c == ' ' || c-'\t' <= '\r'-'\t' }
func isDigit(c byte) bool        { return c-'0' <= 9 }
func isLetter(c byte) bool       { return (c|0x20)-'a' <= 'z'-'a' || c == '_' || c >= 0x80 }
func isAlphanumeric(c byte) bool { return isLetter(c) || isDigit(c) }
func isWordPart(c byte) bool     { return wordParts[c] }

var wordParts = func() (table [256]bool) {
	for c := range table {
		table[c] = isAlphanumeric(byte(c)) || c == '$'
	}
	return table
}()
