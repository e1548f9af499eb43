// Package template evaluates Jinja as Python does inside dbt's sandbox.
//
// [Compile] turns a template into a tree of Go closures, with every variable
// resolved to a slot; [NewMacro] does the same for a macro, the first time that
// it is called. Neither result changes afterwards, so goroutines share them. A
// [Thread] holds all that one evaluation changes, and is cheap to make. It
// asks its [Host] for each name that the template does not set.
//
// Every error wraps a [*source.Diagnostic] with a position and the macro call
// stack, along with the error that caused it: use [source.AsDiagnostic] and
// [errors.Is]. Templates can reach only what the host hands them.
package template

import (
	"maps"
	"slices"

	"drydock/compiler/jinja/value"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// A Host supplies the names that templates use without setting them. It is also
// what [Thread.Host] hands to functions written in Go.
type Host interface {
	// Lookup returns nil for an unknown name. from is the macro in whose source
	// the name is written, or nil. It is called at each use of the name.
	Lookup(name string, from *Macro) (value.Value, error)
}

// A NameLister is a [Host] that lists its names, for spelling hints.
type NameLister interface {
	Names() []string
}

// A MacroObserver is a [Host] that is told of each call of a [Macro].
type MacroObserver interface {
	// EnterMacro runs just before m does, so [Thread.Macros] lists only m's callers.
	EnterMacro(t *Thread, m *Macro)
}

// A MacroMemo is a [Host] that may know what a call of a macro gives without running it.
type MacroMemo interface {
	// Recall returns the result of a call, from [Thread.Evaluate] or from an earlier one. With nil and no error, the macro runs as usual.
	Recall(t *Thread, m *Macro, args value.Args) (value.Value, error)
}

// A Holder is a [Host] in which templates can keep values.
type Holder interface {
	// Measure adds them, since they count towards [MaxHeldBytes].
	Measure(*value.Footprint)
}

// Variables is a [Host] with a fixed set of names.
type Variables map[string]value.Value

// Lookup implements [Host].
func (v Variables) Lookup(name string, _ *Macro) (value.Value, error) { return v[name], nil }

// Names implements [NameLister].
func (v Variables) Names() []string { return slices.Collect(maps.Keys(v)) }

// A Template is compiled Jinja, ready for [Thread.Render].
type Template struct {
	span source.Span
	root *function
}

// Compile compiles the template at span, which may be any part of a file.
func Compile(span source.Span) (*Template, error) {
	body, err := jinja.Parse(span)
	if err != nil {
		return nil, err
	}
	u, err := compileUnit(func(c *compiler) *function { return c.template(body) })
	if err != nil {
		return nil, err
	}
	return &Template{span, u}, nil
}

// Span returns the template's source.
func (t *Template) Span() source.Span { return t.span }

// Render returns the template's output, mapped to the text and the expressions
// that produced it. A function that a template calls may render another.
func (t *Thread) Render(template *Template) (source.Text, error) {
	if !jinja.HasSyntax(template.span.Text()) {
		return source.Verbatim(template.span), nil
	}
	return t.run(template, sink{mapped: !t.options.Unmapped})
}

// Run is [Thread.Render] for a caller that has no use for the output.
func (t *Thread) Run(template *Template) error {
	_, err := t.run(template, sink{discards: true})
	return err
}

// run evaluates a template as the outermost code, or within a function's call.
func (t *Thread) run(template *Template, into sink) (source.Text, error) {
	root := template.root
	f := t.newFrame(root, nil, nil)
	if t.site == nil {
		t.root = f
	} else {
		if err := t.push(activation{name: "a rendered string", frame: f}); err != nil {
			return source.Text{}, err
		}
		defer t.pop()
	}
	outer := t.beginCapture(into)
	err := root.body(f)
	text := t.endCapture(outer, err)
	f.leave(root)
	if isReturn(err) && !t.InMacro() {
		return source.Text{}, t.fail(t.returnSite, value.Errorf("return() is used outside a macro").
			WithHint("print the value with {{ ... }} instead"))
	}
	return text, err
}
