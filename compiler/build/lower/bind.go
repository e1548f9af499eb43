package lower

import (
	"slices"
	"strings"

	"drydock/codegen/ir"
	"drydock/parser/sql"
)

// operand returns a column or an expression from the config, ready to stand beside an operator.
func (l *lowerer) operand(written string) ir.Expression {
	if _, isName := l.Dialect.ParseName(written); isName {
		return ir.Expression{"", written}
	}
	expression := l.bind(written)
	if len(expression) == 1 && l.isPath(written) { // a field of a struct, which bind takes for another table's column
		expression = ir.Expression{"", written}
	}
	expression[0] = "(" + expression[0]
	expression[len(expression)-1] += ")"
	return expression
}

// isPath reports whether written is nothing but names between dots.
func (l *lowerer) isPath(written string) bool {
	parts := splitName(written, l.Dialect.Syntax)
	return len(parts) > 1 && !slices.ContainsFunc(parts, func(part string) bool {
		_, isName := l.Dialect.ParseName(part)
		return !isName
	})
}

// bind cuts SQL from the config before each mention of a column of the target.
// A bare name would otherwise be ambiguous in a statement that also reads the
// staged rows. Subqueries have scopes of their own, so bare names in them stay.
func (l *lowerer) bind(written string) ir.Expression {
	b := binder{lowerer: l, text: written, target: l.Dialect.Render(l.Node.Relation) + "."}
	b.tokens = slices.Collect(sql.Code(written, l.Dialect.Syntax))
	if len(b.tokens) == 0 {
		return ir.Expression{written}
	}
	return b.cut()
}

type binder struct {
	*lowerer
	text   string
	tokens []sql.Token
	target string       // the target's name as a qualifier
	known  *columnIndex // nil until a bare name calls for it
	// calls has, for each open bracket, the lower-case word before it, or "select" if it holds a subquery.
	calls []string
}

func (b *binder) cut() ir.Expression {
	var expression ir.Expression
	start, afterOperand := 0, false
	for i, token := range b.tokens {
		b.track(i)
		if token.Start < start {
			continue // part of a qualifier
		}
		if skip, ok := b.columnAt(i, afterOperand); ok {
			expression = append(expression, b.text[start:token.Start])
			start = token.Start + skip
		}
		afterOperand = b.endsOperand(i)
	}
	// A comment at the end would swallow whatever follows.
	return append(expression, b.text[start:b.tokens[len(b.tokens)-1].End])
}

func (b *binder) track(i int) {
	switch kind := b.tokens[i].Kind; {
	case kind == sql.Open && (b.word(i+1) == "select" || b.word(i+1) == "with"):
		b.calls = append(b.calls, "select")
	case kind == sql.Open:
		b.calls = append(b.calls, b.word(i-1))
	case kind == sql.Close && len(b.calls) > 0:
		b.calls = b.calls[:len(b.calls)-1]
	}
}

// columnAt reports whether a column of the target starts at token i, and the length of its qualifier.
func (b *binder) columnAt(i int, afterOperand bool) (qualifier int, ok bool) {
	token, inSubquery := b.tokens[i], slices.Contains(b.calls, "select")
	switch {
	case token.Kind != sql.Word && token.Kind != sql.QuotedName, b.kind(i-1) == sql.Dot:
		return 0, false
	case b.kind(i+1) == sql.Dot && isOneOf(b.word(i), targetAliases):
		return b.tokens[i+1].End - token.Start, true
	case inSubquery:
		return 0, false
	case strings.HasPrefix(b.text[token.Start:], b.target):
		return len(b.target), true
	}
	return 0, !afterOperand && b.isBareColumn(i)
}

func (b *binder) isBareColumn(i int) bool {
	next, previous := b.kind(i+1), strings.ToLower(b.source(i-1))
	switch {
	case next == sql.Dot, next == sql.String, b.source(i+1) == "(", b.source(i+1) == "=>":
		return false // a qualifier, the type of a literal, a function or a named argument
	case previous == "as", previous == "collate", strings.HasSuffix(previous, ":"), isOneOf(b.word(i), keywords):
		return false
	}
	if b.isDatePart(i) {
		return false
	}
	model := b.modelNames()
	if model == nil {
		return true
	}
	if b.known == nil {
		b.known = new(b.indexOf(model))
	}
	name, _ := b.Dialect.ParseName(b.source(i))
	_, isColumn := b.known.find(name)
	return isColumn
}

// isDatePart reports whether token i is a word such as day, in the place where a function takes one.
func (b *binder) isDatePart(i int) bool {
	if len(b.calls) == 0 || !isOneOf(strings.TrimSuffix(b.word(i), "s"), dateParts) {
		return false
	}
	function := b.calls[len(b.calls)-1]
	if b.kind(i-1) == sql.Open {
		return isOneOf(function, partFirstFunctions) || function == "date_trunc" && b.kind(i+1) == sql.Comma && !b.endsWithPart(i+2)
	}
	// A quoted part, as in date_trunc('month', day), comes first.
	return isOneOf(function, partLastFunctions) && b.endsWithPart(i) && (b.kind(i-2) != sql.String || b.kind(i-3) != sql.Open)
}

// endsWithPart reports whether token i could be a date part that is a call's last argument.
func (b *binder) endsWithPart(i int) bool {
	return isOneOf(b.word(i), dateParts) && b.kind(i-1) == sql.Comma && b.kind(i+1) == sql.Close
}

// endsOperand reports whether a name after token i would have to be a keyword, as in "interval 3 day".
func (b *binder) endsOperand(i int) bool {
	switch b.tokens[i].Kind {
	case sql.Word:
		return !isOneOf(b.word(i), operatorWords)
	case sql.QuotedName, sql.String, sql.Number, sql.Parameter, sql.Close:
		return true
	}
	return false
}

func (b *binder) kind(i int) sql.Kind {
	if i < 0 || i >= len(b.tokens) {
		return sql.EOF
	}
	return b.tokens[i].Kind
}

func (b *binder) source(i int) string {
	if b.kind(i) == sql.EOF {
		return ""
	}
	return b.tokens[i].In(b.text)
}

// word returns token i in lower case, or "" if it is not a bare word.
func (b *binder) word(i int) string {
	if b.kind(i) != sql.Word {
		return ""
	}
	return strings.ToLower(b.source(i))
}

// Lists of words, each between spaces.
const (
	targetAliases = " dbt_internal_dest dbt_internal_target dbt_incremental_target "
	// An operand can follow each of operatorWords.
	operatorWords = " and or not xor case when then else between symmetric in like ilike rlike regexp to escape from for" +
		" zone div mod interval both leading trailing distinct "
	keywords = operatorWords + "null true false unknown is end exists any all some array default current_date current_time" +
		" current_timestamp current_datetime current_user session_user localtime localtimestamp sysdate "
	dateParts = " year quarter month week day hour minute second millisecond microsecond nanosecond epoch dow doy" +
		" dayofweek dayofyear isoweek isoyear date yy yyyy qq mm wk dd d hh mi n "
	partFirstFunctions = " extract dateadd datediff datediff_big datepart datename datetrunc date_part timeadd timediff" +
		" timestampadd timestampdiff convert "
	partLastFunctions = " date_trunc datetime_trunc timestamp_trunc date_diff datetime_diff timestamp_diff last_day "
)

func isOneOf(word, words string) bool { return word != "" && strings.Contains(words, " "+word+" ") }

// splitList returns the parts of text between commas that are outside brackets.
func splitList(text string, syntax sql.Syntax) []string { return splitAt(sql.Comma, text, syntax) }

// splitName returns the parts of a qualified name.
func splitName(text string, syntax sql.Syntax) []string { return splitAt(sql.Dot, text, syntax) }

func splitAt(separator sql.Kind, text string, syntax sql.Syntax) []string {
	var parts []string
	start := 0
	add := func(end int) {
		if part := strings.TrimSpace(text[start:end]); part != "" {
			parts = append(parts, part)
		}
	}
	for token := range sql.Outermost(text, syntax) {
		if token.Kind == separator {
			add(token.Start)
			start = token.End
		}
	}
	add(len(text))
	return parts
}
