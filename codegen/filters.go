package codegen

import (
	"strconv"
	"strings"

	"github.com/flosch/pongo2/v6"

	"drydock/dialects"
	"drydock/parser/sql"
)

// pongo2 keeps its tags and filters in unguarded maps, so they can be added safely only now.
// Those that depend on the dialect take it as their argument, as in text|literal:d.
func init() {
	_ = pongo2.RegisterTag(bodyTag, parseBody) // see register
	register("quote", func(name string, d *dialects.Dialect) string { return d.Quote(name) })
	register("literal", func(text string, d *dialects.Dialect) string { return d.Literal(oneStatement(text)) })
	register("indent", func(text string, d *dialects.Dialect) string { return indent(oneStatement(text), 1, d.Syntax) })
	register("one_statement", func(text string, _ *dialects.Dialect) string { return oneStatement(text) })
	register("dollar_quote", func(text string, d *dialects.Dialect) string {
		quoted := dollarQuote(oneStatement(text))
		if d != nil && !d.Syntax.DollarTags && !strings.HasPrefix(quoted, "$$") {
			return d.Literal(oneStatement(text))
		}
		return quoted
	})
	register("commas", func(lines string, _ *dialects.Dialect) string { return strings.ReplaceAll(lines, "\n", ",\n") })
	register("with_first", func(text string, d *dialects.Dialect) string { return withFirst(text, d.Syntax) })
	register("trim", func(text string, _ *dialects.Dialect) string { return strings.TrimSpace(text) })
}

// register adds a filter of text. Given a list, it converts each item and puts commas between them.
func register(name string, filter func(text string, d *dialects.Dialect) string) {
	// It fails only for a name that is taken, which the tests of the templates would show.
	_ = pongo2.RegisterFilter(name, func(in, argument *pongo2.Value) (*pongo2.Value, *pongo2.Error) {
		d, _ := argument.Interface().(*dialects.Dialect)
		items, isList := in.Interface().([]string)
		if !isList {
			return pongo2.AsValue(filter(in.String(), d)), nil
		}
		converted := make([]string, len(items))
		for i, item := range items {
			converted[i] = filter(item, d)
		}
		return pongo2.AsValue(strings.Join(converted, ", ")), nil
	})
}

// oneStatement makes the statements in text part of a larger one, such as a block.
func oneStatement(text string) string { return strings.ReplaceAll(text, endMark, ";") }

// dollarQuote encloses body in a tag that it does not contain.
func dollarQuote(body string) string {
	tag := "$$"
	for n := 1; strings.Contains(body, tag) || strings.HasSuffix(body, tag[:len(tag)-1]); n++ {
		tag = "$body" + strconv.Itoa(n) + "$"
	}
	return tag + body + tag
}

// indent moves every line of text some levels in, except those that continue a
// string or a quoted name, whose value that would change.
func indent(text string, levels int, syntax sql.Syntax) string {
	margin := strings.Repeat(" ", 4*levels)
	var out strings.Builder
	out.Grow(len(text) + (strings.Count(text, "\n")+1)*len(margin))
	out.WriteString(margin)
	copied, end := 0, 0
	for token := range sql.Lex(text, syntax) {
		if last := strings.LastIndexByte(text[end:token.Start], '\n'); last >= 0 {
			out.WriteString(text[copied : end+last+1])
			out.WriteString(margin)
			copied = end + last + 1
		}
		end = token.End
	}
	out.WriteString(text[copied:end])
	return out.String()
}
