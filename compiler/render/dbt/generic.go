package dbt

import (
	"strings"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/compiler/render/macros"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// filterMacro applies a test's config "where" to the relation that it tests.
const filterMacro = "get_where_subquery"

// testMacros returns the macros among which a generic test's own is looked up.
func testMacros(index *macros.Index, n *graph.Node) macros.Scope {
	if n.Test.Namespace != "" {
		return index.Package(n.Test.Namespace).Only()
	}
	return index.Visible(n.Package)
}

func (e *Engine) isBuiltinTest(n *graph.Node) bool {
	m := testMacros(e.native.macros, n).Get(n.Test.MacroName())
	return m != nil && m.Package == macros.Builtin
}

// genericTest returns the query of a generic test: what its macro makes of its arguments.
func (c *context) genericTest() (source.Text, error) {
	test := c.node.Test
	candidates := testMacros(c.macros, c.node)
	m := candidates.Get(test.MacroName())
	if m != nil {
		c.EnterMacro(c.thread, m) // dbt lists it before the macros that the arguments call
	}
	args := value.Args{Keywords: make([]value.Keyword, len(test.Arguments))}
	for i, argument := range test.Arguments {
		rendered, err := c.testArgument(argument)
		if err != nil {
			return source.Text{}, err
		}
		args.Keywords[i] = value.Keyword{Name: argument.Name, Value: rendered}
	}
	switch {
	case m != nil:
		return c.thread.RenderMacro(m, args, c.node.Span)
	case c.parsing():
		return source.Text{}, nil // it may be disabled, or not selected
	case test.Namespace != "" && c.macros.Package(test.Namespace) == nil:
		return source.Text{}, source.Errorf(c.node.Span, macros.CodeUnknownMacro, "the test %s.%s is in no installed package", test.Namespace, test.Name).
			WithHint("add %s to packages.yml and install it", test.Namespace)
	}
	return source.Text{}, source.Errorf(c.node.Span, macros.CodeUnknownMacro, "no generic test named %q", test.Name).
		WithHint("define it with {%% test %s(model, column_name) %%}, or write its package before its name", test.Name).
		WithLateSuggestion(test.Name, func(yield func(string) bool) {
			for name := range candidates.Names() {
				if bare, isTest := strings.CutPrefix(name, "test_"); isTest && !yield(bare) {
					return
				}
			}
		})
}

func (c *context) testArgument(argument project.Argument) (value.Value, error) {
	switch argument.Name {
	case "column_name":
		return argument.Value, nil
	case "model":
		tested, err := c.testedRelation()
		// Parsing has to list the macro among those that the test calls.
		if err != nil || !c.parsing() && !c.node.Config.IsSet("where") && c.visible.Get(filterMacro) == c.plainFilter {
			return tested, err
		}
		return c.call(filterMacro, value.Positional(tested))
	}
	return c.renderNested(argument.Value, argument.Span)
}

// testedRelation calls ref() or source(), which the project may have replaced, for the node under test.
func (c *context) testedRelation() (value.Value, error) {
	target := c.node.Test.Target
	if target.Kind == project.Source {
		return c.call("source", value.Positional(value.Str(target.SourceName), value.Str(target.Name)))
	}
	args := value.Positional(value.Str(target.Name))
	if !target.Version.IsZero() {
		args.Keywords = []value.Keyword{{Name: "version", Value: value.Str(target.Version.Text)}}
	}
	return c.call("ref", args)
}

// renderNested returns a copy of v in which each string is rendered.
func (c *context) renderNested(v value.Value, at source.Span) (value.Value, error) {
	switch v := v.(type) {
	case value.Str:
		return c.renderArgument(string(v), at)
	case *value.List:
		items := make([]value.Value, v.Len())
		for i, item := range v.Items() {
			var err error
			if items[i], err = c.renderNested(item, at); err != nil {
				return nil, err
			}
		}
		return value.NewList(items...), nil
	case *value.Dict:
		entries := value.NewDict(v.Len())
		for key, item := range v.All() {
			rendered, err := c.renderNested(item, at)
			if err == nil {
				err = entries.Set(key, rendered)
			}
			if err != nil {
				return nil, err
			}
		}
		return entries, nil
	}
	return v, nil
}

func (c *context) renderArgument(text string, at source.Span) (value.Value, error) {
	if isBareCall(text) {
		text = "{{ " + text + " }}"
	} else if !jinja.HasSyntax(text) {
		return value.Str(strings.TrimSuffix(text, "\n")), nil // as rendering it would
	}
	t, err := template.Compile(locate(text, at))
	if err != nil {
		return nil, err
	}
	return c.thread.RenderNative(t)
}

// isBareCall reports whether text is one of the calls that a test's argument may make without braces.
func isBareCall(text string) bool {
	name, rest, _ := strings.Cut(strings.TrimSpace(text), "(")
	switch strings.TrimSpace(name) {
	case "ref", "source", "var", "env_var", "doc":
		return len(rest) > 1 && strings.HasSuffix(rest, ")") && !strings.Contains(rest, "\n")
	}
	return false
}
