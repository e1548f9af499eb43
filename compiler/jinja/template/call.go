package template

import (
	"slices"

	"drydock/compiler/jinja/template/filters"
	"drydock/compiler/jinja/value"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// A callSite is a compiled call, filter or test, less what it calls.
type callSite struct {
	span                 source.Span
	name                 string // of the function, method or filter, if it is written with one
	isFilter             bool
	args                 []argument
	positional, keywords int         // how many are written out
	unpacks              bool        // whether there is a * or **
	printedBy            source.Span // the {{ }} whose whole expression this is, if there is one
}

type argument struct {
	kind     jinja.ArgKind
	name     string
	span     source.Span
	literal  value.Value // nil unless the argument is a scalar
	evaluate expression  // nil if it is one
}

func (c *compiler) callSite(span source.Span, args []jinja.Arg) *callSite {
	site := &callSite{span: span, args: make([]argument, len(args))}
	for i, arg := range args {
		site.args[i] = argument{kind: arg.Kind, name: arg.Name, span: arg.Value.Span(), literal: c.scalar(arg.Value)}
		if site.args[i].literal == nil {
			site.args[i].evaluate = c.expression(arg.Value)
		}
		switch arg.Kind {
		case jinja.Positional:
			site.positional++
		case jinja.Keyword:
			site.keywords++
		default:
			site.unpacks = true
		}
	}
	return site
}

// call compiles e. caller is the body of the call tag that e belongs to, or nil.
func (c *compiler) call(e *jinja.Call, caller expression, printedBy source.Span) expression {
	operand, methodName := e.Callee, ""
	if attr, ok := e.Callee.(*jinja.Attr); ok {
		operand, methodName = attr.Operand, attr.Name
	}
	evaluate, calleeSpan := c.expression(operand), e.Callee.Span()
	site := c.callSite(e.Span(), e.Args)
	site.name, site.printedBy = methodName, printedBy
	if name, ok := e.Callee.(*jinja.Name); ok {
		site.name = name.Name
	}
	if caller != nil {
		site.args = append(site.args, argument{kind: jinja.Keyword, name: "caller", span: site.span, evaluate: caller})
		site.keywords++
	}
	return func(f *frame) (value.Value, error) {
		callee, err := evaluate(f)
		if err == nil && methodName != "" {
			if method := value.MethodOf(callee, methodName); method != nil {
				return f.invoke(site, method, callee)
			}
			callee, err = value.GetAttr(f.Thread, callee, methodName)
		}
		if u, ok := callee.(*value.Undefined); ok && err == nil && !f.Lenient() {
			err = u.Err()
		}
		if err != nil {
			return nil, f.fail(calleeSpan, err)
		}
		if _, isMacro := callee.(*Macro); isMacro && !printedBy.IsZero() && f.printsPlainly() {
			return f.invoke(site, printMacro, callee)
		}
		return f.invoke(site, value.Call, callee)
	}
}

// invoke evaluates the arguments at site, and passes them to method.
func (f *frame) invoke(site *callSite, method value.Method, receiver value.Value) (value.Value, error) {
	args, err := f.arguments(site)
	if err != nil {
		return nil, err
	}
	if watch := f.options.Watch; watch != nil {
		watch.call(site, receiver, args)
	}
	outer := f.site
	f.site = site
	result, err := method(f.Thread, receiver, args)
	f.site = outer
	switch g := result.(type) {
	case nil:
		result = value.None
	case *value.Generator:
		result = f.metered(g)
	}
	if _, isText := receiver.(value.Str); isText && err == nil {
		err = f.spendOnOperand(receiver)
	}
	return f.built(site.span, result, err)
}

func (f *frame) arguments(site *callSite) (args value.Args, err error) {
	args.Positional = f.allocate(site.positional)[:0]
	if site.keywords > 0 {
		args.Keywords = make([]value.Keyword, 0, site.keywords)
	}
	for i := range site.args {
		arg := &site.args[i]
		v := arg.literal
		if v == nil {
			if v, err = arg.evaluate(f); err != nil {
				return args, err
			}
		}
		switch arg.kind {
		case jinja.Positional:
			args.Positional = append(args.Positional, v)
		case jinja.Keyword:
			args.Keywords = append(args.Keywords, value.Keyword{Name: arg.name, Value: v})
		case jinja.Star:
			var items []value.Value
			f.examine(v)
			items, err = value.Elements(v)
			args.Positional = append(args.Positional, items...)
		case jinja.DoubleStar:
			args.Keywords, err = appendKeywords(args.Keywords, v)
		}
		if err != nil {
			return args, f.fail(arg.span, err)
		}
	}
	if site.unpacks {
		err = f.fail(site.span, f.Spend(len(args.Positional)+len(args.Keywords)))
	}
	return args, err
}

func appendKeywords(written []value.Keyword, from value.Value) ([]value.Keyword, error) {
	if u, ok := from.(*value.Undefined); ok {
		return nil, u.Err()
	}
	mapping, ok := from.(value.Mapping)
	if !ok {
		return nil, value.Errorf("argument after ** must be a mapping, not %s", from.TypeName())
	}
	all := slices.Clip(written)
	for _, key := range mapping.Keys() {
		name, ok := value.AsString(key)
		if !ok {
			return nil, value.Errorf("keywords must be strings, not %s", key.TypeName())
		}
		if (value.Args{Keywords: written}).Keyword(name) != nil {
			return nil, value.Errorf("got multiple values for keyword argument '%s'", name)
		}
		v, err := mapping.Index(key)
		if err != nil {
			return nil, err
		}
		all = append(all, value.Keyword{Name: name, Value: v})
	}
	return all, nil
}

// filter compiles a filter or test of operand.
func (c *compiler) filter(e *jinja.Filter, operand expression) expression {
	method, site := c.lookupFilter(e), c.callSite(e.Span(), e.Args)
	site.name, site.isFilter = e.Name, true
	marker, isTest := markerNamed(e.Name), e.IsTest
	isLength := !isTest && len(e.Args) == 0 && (e.Name == "length" || e.Name == "count")
	return func(f *frame) (value.Value, error) {
		v, err := operand(f)
		if isLength && err == nil {
			if length, known := f.grownLength(v); known {
				return length, nil
			}
		}
		if err == nil && !isTest {
			err = f.spendOnOperand(v)
		}
		if err != nil {
			return nil, f.fail(site.span, err)
		}
		if marker != unmarked && f.marks != nil && f.macro == nil {
			return f.marks.mark(marker, v, site.span), nil
		}
		return f.invoke(site, method, v)
	}
}

// lookupFilter finds e's filter or test. As in Jinja, an unknown one within an
// if is an error only when it is reached.
func (c *compiler) lookupFilter(e *jinja.Filter) value.Method {
	kind, lookup, names := "filter", filters.Filter, filters.FilterNames
	if e.IsTest {
		kind, lookup, names = "test", filters.Test, filters.TestNames
	}
	if method := lookup(e.Name); method != nil {
		return method
	}
	unknown := source.Errorf(e.NameSpan, jinja.CodeSyntax, "no %s named '%s'", kind, e.Name).
		WithHint("only Jinja's own %ss exist; call a macro as %s(x)", kind, e.Name).
		WithSuggestion(e.Name, slices.Values(names()))
	if !c.conditional {
		c.fail(unknown)
	}
	return func(value.Thread, value.Value, value.Args) (value.Value, error) { return nil, unknown }
}
