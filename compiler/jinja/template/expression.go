package template

import (
	"cmp"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

func (c *compiler) expression(e jinja.Expr) expression {
	// A long chain such as a + b + c is flat to the parser, but nested here.
	c.depth++
	defer func() { c.depth-- }()
	if c.depth > jinja.MaxNesting {
		c.fail(jinja.NestingError(e.Span()))
		return nil
	}
	switch e := e.(type) {
	case *jinja.Name:
		return c.name(e)
	case *jinja.List:
		return c.sequence(e.Span(), e.Items, asList)
	case *jinja.Tuple:
		return c.sequence(e.Span(), e.Items, asTuple)
	case *jinja.Dict:
		return c.dict(e)
	case *jinja.Attr:
		return c.attr(e)
	case *jinja.Item:
		return c.item(e)
	case *jinja.Slice:
		return c.slice(e)
	case *jinja.Call:
		return c.call(e, nil, source.Span{})
	case *jinja.Filter:
		return c.filter(e, c.expression(e.Operand))
	case *jinja.Unary:
		return c.unary(e)
	case *jinja.Binary:
		return c.binary(e)
	case *jinja.Concat:
		return c.concat(e)
	case *jinja.Compare:
		return c.compare(e)
	case *jinja.Conditional:
		return c.inlineIf(e)
	}
	return constant(c.scalar(e))
}

// optional compiles e, or fallback where e was left out.
func (c *compiler) optional(e jinja.Expr, fallback value.Value) expression {
	if e == nil {
		return constant(fallback)
	}
	return c.expression(e)
}

func (f *frame) evaluatePair(first, second expression) (x, y value.Value, err error) {
	if x, err = first(f); err == nil {
		y, err = second(f)
	}
	return x, y, err
}

func (f *frame) holds(condition expression) (bool, error) {
	v, err := condition(f)
	return err == nil && value.Truth(v), err
}

func (c *compiler) attr(e *jinja.Attr) expression {
	operand, name, span := c.expression(e.Operand), e.Name, e.Span()
	return func(f *frame) (value.Value, error) {
		v, err := operand(f)
		if err == nil {
			v, err = value.GetAttr(f.Thread, v, name)
		}
		return f.placed(span, v, err)
	}
}

func (c *compiler) item(e *jinja.Item) expression {
	operand, key, span := c.expression(e.Operand), c.expression(e.Key), e.Span()
	return func(f *frame) (value.Value, error) {
		v, k, err := f.evaluatePair(operand, key)
		if _, isText := v.(value.Str); isText && err == nil {
			err = f.spendOnOperand(v) // characters are found by counting
		}
		if err == nil {
			f.examine(v)
			f.examine(k)
			v, err = value.GetItem(f.Thread, v, k)
		}
		return f.placed(span, v, err)
	}
}

func (c *compiler) slice(e *jinja.Slice) expression {
	span := e.Span()
	parts := []expression{
		c.expression(e.Operand), c.optional(e.Start, value.None), c.optional(e.Stop, value.None), c.optional(e.Step, value.None),
	}
	return func(f *frame) (value.Value, error) {
		var v [4]value.Value
		if err := f.evaluateInto(v[:], parts); err != nil {
			return nil, err
		}
		if f.Lenient() && value.IsUndefined(v[0]) {
			return v[0], nil
		}
		f.examine(v[0])
		sliced, err := value.Slice(v[0], v[1], v[2], v[3])
		return f.built(span, sliced, cmp.Or(err, f.spendOnOperand(v[0])))
	}
}

func (c *compiler) unary(e *jinja.Unary) expression {
	operand := c.expression(e.Operand)
	if e.Op == "not" {
		return func(f *frame) (value.Value, error) {
			truth, err := f.holds(operand)
			return value.Bool(!truth), err
		}
	}
	op, span := value.OpOf(e.Op), e.Span()
	return func(f *frame) (value.Value, error) {
		v, err := operand(f)
		if err == nil {
			v, err = value.Unary(op, v)
		}
		return f.placed(span, v, err)
	}
}

func (c *compiler) binary(e *jinja.Binary) expression {
	left, right := c.expression(e.Left), c.expression(e.Right)
	if isOr := e.Op == "or"; isOr || e.Op == "and" {
		return func(f *frame) (value.Value, error) {
			if v, err := left(f); err != nil || value.Truth(v) == isOr {
				return v, err
			}
			return right(f)
		}
	}
	op, span := value.OpOf(e.Op), e.Span()
	return func(f *frame) (value.Value, error) {
		x, y, err := f.evaluatePair(left, right)
		if more, isText := y.(value.Str); isText && op == value.Add && err == nil && isLong(x) {
			x, err = f.extend(x.(value.Str), more)
			return x, f.fail(span, err)
		}
		if err == nil && op != value.Add {
			f.examine(x)
			f.examine(y)
		}
		if err == nil {
			x, err = value.Binary(op, x, y)
		}
		if _, isFloat := x.(value.Float); isFloat && op == value.Pow {
			f.steps += stepsPerFloatPower
		}
		return f.built(span, x, err)
	}
}

func (c *compiler) concat(e *jinja.Concat) expression {
	operands, span := c.expressions(e.Operands), e.Span()
	return func(f *frame) (value.Value, error) {
		values := append(make([]value.Value, 0, 8), make([]value.Value, len(operands))...)
		if err := f.evaluateInto(values, operands); err != nil {
			return nil, err
		}
		if isLong(values[0]) && !f.autoescape {
			joined, err := join(values[1:], false)
			if err == nil {
				joined, err = f.extend(values[0].(value.Str), joined.(value.Str))
			}
			return joined, f.fail(span, err)
		}
		joined, err := join(values, f.autoescape)
		return f.built(span, joined, err)
	}
}

// join is the operator ~. While escaping, one piece of markup makes the whole markup.
func join(values []value.Value, escaping bool) (value.Value, error) {
	isMarkup := false
	for i := 0; escaping && !isMarkup && i < len(values); i++ {
		_, isMarkup = values[i].(value.Markup)
	}
	parts, size := make([]string, 0, 8), 0
	for _, v := range values {
		if isMarkup {
			v = value.Escape(v)
		}
		part := value.ToString(v)
		parts, size = append(parts, part), size+len(part)
		if err := value.CheckStringSize(size); err != nil {
			return nil, err
		}
	}
	if isMarkup {
		return value.Markup(strings.Join(parts, "")), nil
	}
	return value.Str(strings.Join(parts, "")), nil
}

func (c *compiler) compare(e *jinja.Compare) expression {
	operands, ops, span := c.expressions(e.Operands), make([]value.Op, len(e.Ops)), e.Span()
	for i, symbol := range e.Ops {
		ops[i] = value.OpOf(symbol)
	}
	return func(f *frame) (value.Value, error) {
		left, err := operands[0](f)
		holds := true
		for i := 0; i < len(ops) && holds && err == nil; i++ {
			var right value.Value
			if right, err = operands[i+1](f); err == nil {
				f.examine(left)
				f.examine(right)
				holds, err = value.Holds(ops[i], left, right)
				left, err = right, cmp.Or(err, f.spendOnOperand(right))
			}
		}
		return f.placed(span, value.Bool(holds), err)
	}
}

// missingElse is the value of an inline if that is false and has no else.
var missingElse = &value.Undefined{Reason: "the inline if-expression evaluated to false and has no else"}

func (c *compiler) inlineIf(e *jinja.Conditional) (compiled expression) {
	c.conditionally(func() {
		then, test, otherwise := c.expression(e.Then), c.expression(e.Test), c.optional(e.Else, missingElse)
		compiled = func(f *frame) (value.Value, error) {
			switch truth, err := f.holds(test); {
			case err != nil:
				return nil, err
			case truth:
				return then(f)
			}
			return otherwise(f)
		}
	})
	return compiled
}
