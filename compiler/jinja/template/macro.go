package template

import (
	"slices"
	"strconv"
	"sync"

	"drydock/compiler/jinja/value"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// A Macro is a macro, generic test or materialization of a project or package.
// It is parsed and compiled when first needed, and any number of threads may
// call it, with [value.Call].
type Macro struct {
	Name    string // as templates call it, such as "test_unique"
	Package string
	Block   jinja.Block

	once  sync.Once
	title string // in a chain of calls
	root  *function
	err   error
}

// NewMacro returns the macro that block defines in the named package.
func NewMacro(block jinja.Block, pkg string) *Macro {
	return &Macro{Name: block.MacroName(), Package: pkg, Block: block}
}

// TypeName implements [value.Value].
func (*Macro) TypeName() string { return "Macro" }

// Repr implements [value.Reprer].
func (m *Macro) Repr() string { return "<Macro '" + m.Name + "'>" }

// Check compiles the macro, and returns its syntax error if it has one.
func (m *Macro) Check() error {
	m.once.Do(func() {
		m.title = "macro " + strconv.Quote(m.Name)
		m.root, m.err = compileMacro(m.Block.Span)
	})
	return m.err
}

func compileMacro(span source.Span) (*function, error) {
	body, err := jinja.Parse(span)
	if err != nil {
		// Macros are parsed on first use, and whoever mends this one should hear of its neighbours too.
		fault := source.AsDiagnostic(err, span, jinja.CodeSyntax)
		others := slices.DeleteFunc(jinja.Faults(span.File, jinja.MacroBlocks), func(d *source.Diagnostic) bool { return d.Span == fault.Span })
		fault.More = slices.Concat(fault.More, others)
		return nil, fault
	}
	for _, s := range body {
		if def, ok := s.(*jinja.Macro); ok {
			return compileUnit(func(c *compiler) *function { return c.function(def) })
		}
	}
	return nil, source.Errorf(span, jinja.CodeSyntax, "this block cannot be called").WithHint("define it with {%% macro %%}")
}

// Call implements [value.Callable]. The thread must be a [*Thread].
func (m *Macro) Call(thread value.Thread, args value.Args) (value.Value, error) {
	return m.call(thread.(*Thread), args, false)
}

// printMacro is [Macro.Call] for a result that is about to be printed. What the macro writes stays in the output, and its result is then empty.
func printMacro(thread value.Thread, m value.Value, args value.Args) (value.Value, error) {
	return m.(*Macro).call(thread.(*Thread), args, true)
}

func (m *Macro) call(t *Thread, args value.Args, inPlace bool) (value.Value, error) {
	if err := m.Check(); err != nil {
		return nil, t.fail(t.CallSite(), err)
	}
	if observer, ok := t.host.(MacroObserver); ok {
		observer.EnterMacro(t, m)
	}
	if memo, ok := t.host.(MacroMemo); ok && !t.options.Trace && !t.autoescape {
		if result, err := memo.Recall(t, m, args); result != nil || err != nil {
			return t.placed(t.CallSite(), result, err)
		}
	}
	return m.run(t, args, inPlace)
}

func (m *Macro) run(t *Thread, args value.Args, inPlace bool) (value.Value, error) {
	body := closure{function: m.root, macro: m, isMacro: true, inPlace: inPlace}
	result, err := body.call(t, activation{}, args)
	return t.placed(t.CallSite().Or(m.Block.NameSpan), result, err)
}

// Evaluate runs the call that a [MacroMemo] was asked about, and also returns the steps that it took.
func (t *Thread) Evaluate(m *Macro, args value.Args) (result value.Value, steps int, err error) {
	before := t.steps
	result, err = m.run(t, args, false)
	return result, t.steps - before, err
}

// RenderMacro calls m and returns its result as text. With [Options.Trace] that
// is mapped to the macro's source; otherwise all of it is mapped to at.
func (t *Thread) RenderMacro(m *Macro, args value.Args, at source.Span) (source.Text, error) {
	outerSite := t.site
	t.site = &callSite{span: at}
	outer := t.beginCapture(sink{mapped: !t.options.Unmapped})
	err := printing(at, func(*frame) (value.Value, error) { return m.Call(t, args) })(&frame{Thread: t})
	t.site = outerSite
	return t.endCapture(outer, err), err
}
