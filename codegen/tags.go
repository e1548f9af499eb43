package codegen

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/flosch/pongo2/v6"

	"drydock/dialects"
)

const (
	bodyTag = "sql" // encloses every template
	endTag  = "end_statement"
	// writerKey is where tags find the [writer] that runs them.
	writerKey = "writer"
)

// pongo2 keeps its tags and filters in unguarded maps, so they can be added safely only now.
// That fails only for a name that is taken, which the tests of the templates would show.
// docs/dialects-adding.md describes each.
func init() {
	for name, parser := range map[string]pongo2.TagParser{
		bodyTag: parseBody, endTag: parseEnd, "role": parseRole,
		"put": parsePut, "use": parseUse, "slot": parseSlot, "capture": parseCapture,
		"compound":      enclosing("compound", func(_ *dialects.Dialect, f fragment) fragment { return f.compound() }),
		"with_first":    enclosing("with_first", func(_ *dialects.Dialect, f fragment) fragment { f.hoist(); return f }),
		"trimmed":       enclosing("trimmed", func(_ *dialects.Dialect, f fragment) fragment { return f.trim() }),
		"string":        enclosing("string", asString),
		"dollar_quoted": enclosing("dollar_quoted", dollarQuoted),
	} {
		_ = pongo2.RegisterTag(name, parser)
	}
	register("quote", func(name string, d *dialects.Dialect) string { return d.Quote(name) })
	register("literal", func(text string, d *dialects.Dialect) string { return d.Literal(text) })
	register("commas", func(lines string, _ *dialects.Dialect) string { return strings.ReplaceAll(lines, "\n", ",\n") })
	register("oneline", func(text string, _ *dialects.Dialect) string { return strings.Join(strings.Fields(text), " ") })
	register("trim", func(text string, _ *dialects.Dialect) string { return strings.TrimSpace(text) })
}

// register adds a filter of text, which may take the dialect, as in text|literal:d.
// Given a list, it converts each item and puts commas between them.
func register(name string, filter func(text string, d *dialects.Dialect) string) {
	_ = pongo2.RegisterFilter(name, func(in, argument *pongo2.Value) (*pongo2.Value, *pongo2.Error) {
		d, _ := argument.Interface().(*dialects.Dialect)
		switch given := in.Interface().(type) {
		case string:
			return pongo2.AsValue(filter(given, d)), nil
		case []string:
			converted := make([]string, len(given))
			for i, item := range given {
				converted[i] = filter(item, d)
			}
			return pongo2.AsValue(strings.Join(converted, ", ")), nil
		}
		return pongo2.AsValue(filter(in.String(), d)), nil
	})
}

func asString(d *dialects.Dialect, f fragment) fragment {
	return f.escape(&d.Strings).between(d.Strings.Open, d.Strings.Close)
}

func dollarQuoted(d *dialects.Dialect, f fragment) fragment {
	tag := f.dollarTag()
	if tag != "$$" && !d.Syntax.DollarTags {
		return asString(d, f)
	}
	return f.compound().between(tag, tag)
}

// A tag adds to a fragment.
type tag func(*pongo2.ExecutionContext, *fragment) *pongo2.Error

// Execute implements [pongo2.INodeTag]. Inside pongo2's own macros and filters, the output is mere text.
func (t tag) Execute(ctx *pongo2.ExecutionContext, out pongo2.TemplateWriter) *pongo2.Error {
	if f, ok := out.(*fragment); ok {
		return t(ctx, f)
	}
	var f fragment
	err := t(ctx, &f)
	_, _ = out.WriteString(f.String()) // to memory
	return err
}

func writerOf(ctx *pongo2.ExecutionContext) *writer { return ctx.Public[writerKey].(*writer) }

func parseBody(doc *pongo2.Parser, _ *pongo2.Token, _ *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	nodes, _, err := doc.WrapUntilTag("end" + bodyTag)
	return tag(func(ctx *pongo2.ExecutionContext, _ *fragment) *pongo2.Error {
		ctx.Public[bodyTag].(visitor)(nodes, ctx)
		return nil
	}), err
}

func adding(p piece) tag {
	return func(_ *pongo2.ExecutionContext, out *fragment) *pongo2.Error {
		*out = append(*out, p)
		return nil
	}
}

func parseEnd(*pongo2.Parser, *pongo2.Token, *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	return adding(piece{text: ";", kind: terminator}), nil
}

func parseRole(_ *pongo2.Parser, _ *pongo2.Token, arguments *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	if name := arguments.MatchType(pongo2.TokenIdentifier); name != nil && slices.Contains(roleNames, name.Val) {
		return adding(piece{kind: roleChange, role: Role(slices.Index(roleNames, name.Val))}), nil
	}
	return nil, arguments.Error("a role is one of "+strings.Join(roleNames, ", "), nil)
}

// enclosing returns the parser of a tag that changes what stands between it and its end.
func enclosing(name string, change func(*dialects.Dialect, fragment) fragment) pongo2.TagParser {
	return func(doc *pongo2.Parser, _ *pongo2.Token, _ *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
		nodes, _, err := doc.WrapUntilTag("end" + name)
		return tag(func(ctx *pongo2.ExecutionContext, out *fragment) *pongo2.Error {
			start := len(*out)
			err := nodes.Execute(ctx, out)
			*out = append((*out)[:start], change(writerOf(ctx).dialect, (*out)[start:])...)
			return err
		}), err
	}
}

func parseCapture(doc *pongo2.Parser, _ *pongo2.Token, arguments *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	name := arguments.MatchType(pongo2.TokenIdentifier)
	if name == nil {
		return nil, arguments.Error("capture needs the name of a variable", nil)
	}
	nodes, _, err := doc.WrapUntilTag("endcapture")
	return tag(func(ctx *pongo2.ExecutionContext, _ *fragment) *pongo2.Error {
		var captured fragment
		err := nodes.Execute(ctx, &captured)
		ctx.Private[name.Val] = captured.trim()
		return err
	}), err
}

// placeOf reads the arguments that [place.into] added.
func placeOf(arguments *pongo2.Parser) place {
	margin, _ := strconv.Atoi(arguments.Get(0).Val)
	at := place{uint8(margin), arguments.Get(1).Val == "true"}
	arguments.ConsumeN(2)
	return at
}

// hold returns a tag that keeps the lines which write adds at the margin of p.
func (p place) hold(write tag) tag {
	margin := strings.Repeat(" ", int(p.margin))
	return func(ctx *pongo2.ExecutionContext, out *fragment) *pongo2.Error {
		before := len(*out)
		if p.alone {
			_, _ = out.WriteString(margin)
		}
		start := len(*out)
		err := write(ctx, out)
		written := (*out)[start:].trimEnd("\n")
		written.indent(p.margin)
		if *out = (*out)[:start+len(written)]; len(written) == 0 {
			*out = (*out)[:before]
		} else if p.alone {
			_, _ = out.WriteString("\n")
		}
		return err
	}
}

func parsePut(_ *pongo2.Parser, _ *pongo2.Token, arguments *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	at, variable := placeOf(arguments), ""
	if arguments.Remaining() == 1 && arguments.PeekType(pongo2.TokenIdentifier) != nil {
		variable = arguments.Current().Val
	}
	expression, err := arguments.ParseExpression()
	if err == nil && arguments.Remaining() > 0 {
		err = arguments.Error("this follows a whole expression", nil)
	}
	return at.hold(func(ctx *pongo2.ExecutionContext, out *fragment) *pongo2.Error {
		w := writerOf(ctx)
		if variable != "" { // as most are, and evaluating one takes reflection
			held, isPrivate := ctx.Private[variable]
			if !isPrivate {
				held = ctx.Public[variable]
			}
			if w.put(held, out) {
				return nil
			}
		}
		value, err := expression.Evaluate(ctx)
		if err == nil && !w.put(value.Interface(), out) {
			out.writeSQL(value.String(), w.dialect.Syntax)
		}
		return err
	}), err
}

// put adds a template's value to out, and reports false if it is not SQL or text.
func (w *writer) put(value any, out *fragment) bool {
	switch v := value.(type) {
	case fragment:
		*out = append(*out, v...)
	case *name:
		*out = append(*out, v.sql...)
	case string:
		out.writeSQL(v, w.dialect.Syntax)
	default:
		return false
	}
	return true
}

func parseUse(_ *pongo2.Parser, start *pongo2.Token, arguments *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	at, name := placeOf(arguments), arguments.MatchType(pongo2.TokenString)
	if name == nil {
		return nil, arguments.Error("use needs the name of a template", nil)
	}
	given := map[string]pongo2.IEvaluator{}
	for arguments.Match(pongo2.TokenIdentifier, "with"); arguments.Remaining() > 0; {
		key := arguments.MatchType(pongo2.TokenIdentifier)
		if key == nil || arguments.Match(pongo2.TokenSymbol, "=") == nil {
			return nil, arguments.Error("write name=value", nil)
		}
		var err *pongo2.Error
		if given[key.Val], err = arguments.ParseExpression(); err != nil {
			return nil, err
		}
	}
	return at.hold(func(ctx *pongo2.ExecutionContext, out *fragment) *pongo2.Error {
		w := writerOf(ctx)
		inner := w.newScope()
		defer w.endScope(inner)
		maps.Copy(inner.Private, ctx.Private)
		for key, expression := range given {
			value, err := expression.Evaluate(ctx)
			if err != nil {
				return err
			}
			inner.Private[key] = value
		}
		return executeTemplate(inner, name.Val, start, out)
	}), nil
}

func executeTemplate(ctx *pongo2.ExecutionContext, name string, from *pongo2.Token, out *fragment) *pongo2.Error {
	nodes, err := writerOf(ctx).templates.parsed(name)
	if err != nil {
		return ctx.OrigError(err, from)
	}
	return nodes.Execute(ctx, out)
}

// parseSlot reads a part of the template T that a dialect may replace, by a template named T.slot.
func parseSlot(doc *pongo2.Parser, start *pongo2.Token, arguments *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	at := placeOf(arguments)
	if arguments.Remaining() != 2 {
		return nil, arguments.Error("slot needs a name", nil)
	}
	name := arguments.Get(2).Val + "." + arguments.Get(3).Val
	usual, _, err := doc.WrapUntilTag("endslot")
	replacement := at.hold(func(ctx *pongo2.ExecutionContext, out *fragment) *pongo2.Error {
		return executeTemplate(ctx, name, start, out)
	})
	return tag(func(ctx *pongo2.ExecutionContext, out *fragment) *pongo2.Error {
		if writerOf(ctx).templates.templates[name] != nil {
			return replacement(ctx, out)
		}
		return usual.Execute(ctx, out)
	}), err
}
