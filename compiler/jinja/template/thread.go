package template

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"drydock/compiler/jinja/value"
	"drydock/parser/source"
)

// Options are the settings of a [Thread].
type Options struct {
	// Lenient makes attributes, items and calls of an undefined value undefined
	// too, instead of errors, as they are while dbt parses a project.
	Lenient bool
	// Trace also maps the text that macros produce to their source. Otherwise
	// it is mapped to the expression that called them.
	Trace bool
	// Unmapped leaves rendered text without its origins, for a caller that has no use for them.
	Unmapped bool
	// Runaways, if set, is shared by the threads of one run. See [MaxStepsAfterRunaways].
	Runaways *atomic.Int32
	// Stop, once closed, ends a long evaluation with [ErrStopped]. It may be nil.
	Stop <-chan struct{}
	// Watch may be nil.
	Watch *Watch
}

// A Thread is one evaluation, for use by one goroutine. All that it renders and
// calls shares one budget of steps. It implements [value.Thread].
type Thread struct {
	host    Host
	options Options
	output
	budget
	scratch
	borrowed *scratch // to give that back in; may be nil

	root       *frame    // of the outermost template
	site       *callSite // of the call being made
	autoescape bool
	marks      *nativeResult // nil outside a native render
	growing    *growingTexts // nil until a long text is added to

	returned   value.Value // what return() is carrying to its macro
	returnSite source.Span
}

// scratch is the space that a thread works in. Most threads are short, so each passes it on to another.
type scratch struct {
	stack []activation
	spare []value.Value // see allocate
	idle  *frame        // leads, through outer, to the frames that can be used again
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// An activation is a running macro, call block or recursive loop.
type activation struct {
	name  string // empty for a project's macro
	frame *frame
	at    source.Span
	via   *source.Call // kept only when tracing
}

// macro returns the project's macro that a runs, or nil.
func (a activation) macro() *Macro {
	if a.name != "" {
		return nil
	}
	return a.frame.macro
}

// NewThread returns a thread that takes its names from host.
func NewThread(host Host, options Options) *Thread {
	borrowed := scratches.Get().(*scratch)
	return &Thread{host: host, options: options, scratch: *borrowed, borrowed: borrowed}
}

// Release lets another thread have the space that t has worked in. Nothing may be running on t, but it stays usable.
func (t *Thread) Release() {
	if t.borrowed != nil {
		clear(t.stack[:cap(t.stack)]) // or the pool would keep whole projects alive
		for f := t.idle; f != nil && f.Thread != nil; f = f.outer {
			f.Thread, f.macro = nil, nil
		}
		*t.borrowed = t.scratch
		scratches.Put(t.borrowed)
		t.scratch, t.borrowed, t.root = scratch{}, nil, nil
	}
}

// Host implements [value.Thread].
func (t *Thread) Host() any { return t.host }

// Lenient implements [value.Thread].
func (t *Thread) Lenient() bool { return t.options.Lenient }

// Autoescape implements [value.Thread].
func (t *Thread) Autoescape() bool { return t.autoescape }

// CallSite implements [value.Thread]. It is the zero span for a call from Go alone.
func (t *Thread) CallSite() source.Span {
	if t.site == nil {
		return source.Span{}
	}
	return t.site.span
}

// ArgSpan implements [value.Thread].
func (t *Thread) ArgSpan(i int) source.Span {
	if t.site == nil || t.site.unpacks || i < 0 || i >= len(t.site.args) {
		return t.CallSite()
	}
	return t.site.args[i].span
}

// Macros returns the macros that are running, outermost first.
func (t *Thread) Macros() []*Macro {
	var macros []*Macro
	for _, a := range t.stack {
		if a.macro() != nil {
			macros = append(macros, a.macro())
		}
	}
	return macros
}

// InMacro reports whether any macro is running.
func (t *Thread) InMacro() bool {
	return slices.ContainsFunc(t.stack, func(a activation) bool { return a.macro() != nil })
}

// CallSites yields the places of the calls that led to the running code, innermost first.
func (t *Thread) CallSites() iter.Seq[source.Span] {
	return func(yield func(source.Span) bool) {
		for _, a := range slices.Backward(t.stack) {
			if !yield(a.at) {
				return
			}
		}
	}
}

// calls returns the chain of those calls, or nil.
func (t *Thread) calls() *source.Call {
	var via *source.Call
	for _, a := range t.stack {
		via = a.call(via)
	}
	return via
}

// call adds a to a chain. A call made from Go alone has no place in it.
func (a activation) call(caller *source.Call) *source.Call {
	if a.at.IsZero() {
		return caller
	}
	if a.macro() != nil {
		a.name = a.macro().title
	}
	return &source.Call{Name: a.name, At: a.at, Caller: caller}
}

// push records that the call being made enters a function.
func (t *Thread) push(a activation) error {
	if len(t.stack) >= MaxCallDepth {
		return value.LimitErrorf("macros call each other deeper than the limit of %d", MaxCallDepth)
	}
	if err := t.Spend(stepsPerMacroCall); err != nil {
		return err
	}
	a.at = t.CallSite()
	if t.options.Trace {
		a.via = a.call(t.via())
	}
	t.stack = append(t.stack, a)
	return nil
}

func (t *Thread) pop() { t.stack = t.stack[:len(t.stack)-1] }

func (t *Thread) via() *source.Call {
	if len(t.stack) == 0 {
		return nil
	}
	return t.stack[len(t.stack)-1].via
}

// allocate cuts n slots from a larger block. They are never handed out again,
// so called functions may keep them.
func (t *Thread) allocate(n int) []value.Value {
	const blockSize = 32
	if n > len(t.spare) {
		t.spare = make([]value.Value, max(n, blockSize))
	}
	slots := t.spare[:n:n]
	t.spare = t.spare[n:]
	return slots
}

// A frame holds the variables of one call of a function.
type frame struct {
	*Thread
	slots []value.Value // nil where nothing has been assigned yet
	outer *frame        // of the function that this one is written in
	macro *Macro        // in whose source the function is written, or nil
}

func (t *Thread) newFrame(fn *function, outer *frame, macro *Macro) *frame {
	f := t.idle
	if f == nil {
		f = new(frame)
	}
	t.idle, f.Thread, f.outer, f.macro = f.outer, t, outer, macro
	if cap(f.slots) < fn.slots {
		f.slots = make([]value.Value, fn.slots)
	}
	f.slots = f.slots[:fn.slots]
	return f
}

// leave ends a call of fn.
func (f *frame) leave(fn *function) {
	if !fn.keepsFrame {
		clear(f.slots)
		f.outer, f.idle = f.idle, f
	}
}
