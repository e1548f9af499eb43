// Package interpolate renders the Jinja that dbt allows in YAML values.
//
// Start with a [Renderer]. It turns a tree into a tree, so whoever reads the
// result need not care which values were computed. Parts without Jinja are
// shared with the original, and cost only a glance.
package interpolate

import (
	"slices"
	"strings"

	"drydock/compiler/jinja/pylib/pyyaml"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/internal/bounded"
	"drydock/parser/jinja"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A Renderer renders templates that see a given set of names.
type Renderer struct {
	// Globals returns the value of a name, or nil.
	Globals func(name string) value.Value
	// Stop, once closed, ends a long evaluation. It may be nil.
	Stop <-chan struct{}
}

// Lookup implements [template.Host].
func (r Renderer) Lookup(name string, _ *template.Macro) (value.Value, error) {
	return r.Globals(name), nil
}

// Value returns a tree, which may be nil, as a frozen value.
func Value(n *yaml.Node) value.Value { return value.Freeze(pyyaml.Value(n)) }

// Text renders a template that was written at or inside a span.
func (r Renderer) Text(text string, at source.Span) (string, *source.Diagnostic) {
	if !jinja.HasSyntax(text) {
		return text, nil
	}
	return evaluate(r, text, at, func(t *template.Thread, compiled *template.Template) (string, error) {
		rendered, err := t.Render(compiled)
		return rendered.Value, err
	})
}

// Native is [Renderer.Text] for a template whose one expression keeps its type.
func (r Renderer) Native(text string, at source.Span) (value.Value, *source.Diagnostic) {
	return evaluate(r, text, at, func(t *template.Thread, compiled *template.Template) (value.Value, error) {
		v, err := t.RenderNative(compiled)
		if undefined, ok := v.(*value.Undefined); ok {
			err = undefined.Err()
		}
		return v, err
	})
}

// A compilation is the outcome of compiling one text.
type compilation struct {
	whole    source.Span
	template *template.Template
	err      error
}

// compilations is keyed by text. Projects repeat a few expressions thousands of times.
var compilations bounded.Cache[string, *compilation]

func compile(text string) *compilation {
	if known, ok := compilations.Get(text); ok {
		return known
	}
	text = strings.Clone(text) // it may be a small part of a large file
	c := &compilation{whole: source.NewFile("", text).Span(0, len(text))}
	c.template, c.err = template.Compile(c.whole)
	compilations.Put(text, c, len(text))
	return c
}

// evaluate runs text as a file of its own, and only if that fails works out
// where its parts lie in the real one.
func evaluate[T any](r Renderer, text string, at source.Span, run func(*template.Thread, *template.Template) (T, error)) (T, *source.Diagnostic) {
	var result T
	compiled := compile(text)
	whole, err := compiled.whole, compiled.err
	if err == nil {
		thread := template.NewThread(r, template.Options{Stop: r.Stop})
		result, err = run(thread, compiled.template)
		thread.Release()
	}
	if err == nil {
		return result, nil
	}
	place := func(s source.Span) source.Span {
		if s.File != whole.File {
			return s
		}
		return findPart(s, at)
	}
	return result, placed(source.AsDiagnostic(err, whole, value.CodeEvaluation), place)
}

// placed returns a copy of fault with each of its spans moved.
func placed(fault *source.Diagnostic, place func(source.Span) source.Span) *source.Diagnostic {
	moved := *fault
	moved.Span, moved.Notes, moved.More = place(fault.Span), slices.Clone(fault.Notes), nil
	for i := range moved.Notes {
		moved.Notes[i].Span = place(moved.Notes[i].Span)
	}
	for _, other := range fault.More {
		moved.More = append(moved.More, placed(other, place))
	}
	return &moved
}

// findPart returns where a part of a template stands in the scalar that starts
// at a span. Indentation, folding and escapes shift offsets, so it goes by the
// part's text, and settles for the scalar if that was altered too.
func findPart(part, scalar source.Span) source.Span {
	needle, _, _ := strings.Cut(part.Text(), "\n")
	if needle == "" || scalar.IsZero() {
		return scalar
	}
	text, start := scalar.File.Text, int(scalar.Start)
	text = text[:min(len(text), start+maxExpansion*(len(part.File.Text)+len(needle)))]
	for range strings.Count(part.File.Text[:part.Start], needle) + 1 {
		found := strings.Index(text[start:], needle)
		if found < 0 {
			return scalar
		}
		start += found + len(needle)
	}
	return scalar.File.Span(start-len(needle), start)
}

// maxExpansion is about how many times longer than its content a scalar can be written.
const maxExpansion = 4
