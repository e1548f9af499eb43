package template

import (
	"slices"
	"strings"
	"sync"

	"drydock/compiler/jinja/value"
	"drydock/parser/source"
)

// output is the text being written. Whatever captures text, such as a macro,
// writes at the end of the same buffer and then takes its part away.
type output struct {
	*buffer // nil while nothing is being captured
	sink
	lastWritten string

	// A string does not know where it came from, so tracing recognizes it by its content.
	lastCapture source.Text
	assigned    map[string]source.Text // by set blocks
}

type buffer struct {
	text     []byte
	segments []source.Segment
	captures int // how many are under way
}

// maxPooledBytes is the largest buffer to keep for reuse, so that a runaway's does not outlive it.
const maxPooledBytes = 4 << 20

var buffers = sync.Pool{New: func() any { return new(buffer) }}

// A sink describes the innermost capture.
type sink struct {
	textStart, segmentStart int
	mapped, discards        bool
	native                  *nativeResult // nil unless this is a native render's own output
}

// beginCapture starts a capture, and returns the one to go back to.
func (o *output) beginCapture(into sink) (outer sink) {
	if o.buffer == nil {
		o.buffer = buffers.Get().(*buffer)
	}
	o.captures++
	into.textStart, into.segmentStart = len(o.text), len(o.segments)
	outer, o.sink = o.sink, into
	return outer
}

// endCapture returns the captured text, or drops it if what wrote it ended in err.
func (o *output) endCapture(outer sink, err error) (captured source.Text) {
	switch text := o.text[o.textStart:]; {
	case err != nil || o.discards:
	case string(text) == o.lastWritten:
		captured.Value = o.lastWritten // many macros only pass on a whole query
	default:
		captured.Value = string(text)
	}
	if err == nil && o.mapped {
		captured.Segments = slices.Clone(o.segments[o.segmentStart:])
	}
	o.text, o.segments, o.sink = o.text[:o.textStart], o.segments[:o.segmentStart], outer
	if o.captures--; o.captures == 0 {
		if cap(o.text) <= maxPooledBytes {
			buffers.Put(o.buffer)
		}
		o.buffer = nil
	}
	return captured
}

// capture returns what body writes, as a string.
func (f *frame) capture(body statement) (value.Value, error) {
	outer := f.beginCapture(sink{mapped: f.options.Trace})
	err := body(f)
	captured := f.endCapture(outer, err)
	if err != nil {
		return nil, err
	}
	f.lastCapture = captured
	if f.autoescape {
		return value.Markup(captured.Value), nil
	}
	return value.Str(captured.Value), nil
}

// printsPlainly reports whether printing a string would do no more than append it.
func (t *Thread) printsPlainly() bool { return !t.options.Trace && !t.autoescape && t.native == nil }

// writeThrough is like writing what [frame.capture] returns, without the two copies.
func (f *frame) writeThrough(body statement, from source.Span) error {
	outer := f.beginCapture(sink{})
	if err := body(f); err != nil {
		f.endCapture(outer, err)
		return err
	}
	start := f.textStart
	f.sink, f.captures = outer, f.captures-1
	if f.mapped && len(f.text) > start {
		f.segments = append(f.segments, source.Segment{At: int32(start - f.textStart), From: from})
	}
	return nil
}

// rememberCapture lets tracing follow the last capture through a variable.
func (t *Thread) rememberCapture() {
	if !t.options.Trace {
		return
	}
	if t.assigned == nil {
		t.assigned = map[string]source.Text{}
	}
	t.assigned[t.lastCapture.Value] = t.lastCapture
}

// write appends text that the source at from produced.
func (t *Thread) write(text string, from source.Span, verbatim bool) error {
	if t.native != nil {
		t.native.pieces++
	}
	if text == "" {
		return nil
	}
	if t.mapped {
		t.mapNext(text, source.Segment{From: from, Verbatim: verbatim, Via: t.via()})
	}
	if size := len(t.text) + len(text); size > value.MaxStringBytes || len(t.segments) > value.MaxItems {
		return t.fail(from, value.LimitErrorf("the output is larger than the limit of %d MB or %d pieces", value.MaxStringBytes>>20, value.MaxItems))
	}
	t.text, t.lastWritten = append(t.text, text...), text
	return t.fail(from, t.Spend(len(text)/bytesPerStep))
}

// mapNext records the origin of the text that is about to be written.
func (t *Thread) mapNext(text string, origin source.Segment) {
	at := int32(len(t.text) - t.textStart)
	if t.options.Trace && !origin.Verbatim {
		if traced, ok := t.trace(text); ok {
			for _, segment := range traced.Segments {
				segment.At += at
				t.segments = append(t.segments, segment)
			}
			return
		}
	}
	origin.At = at
	t.segments = append(t.segments, origin)
}

// trace finds the capture that text is, or was trimmed from.
func (o *output) trace(text string) (source.Text, bool) {
	if i := strings.Index(o.lastCapture.Value, text); i >= 0 {
		return o.lastCapture.Slice(i, i+len(text)), true
	}
	traced, ok := o.assigned[text]
	return traced, ok
}

// printing returns the statement that writes the value of an expression.
func printing(span source.Span, evaluate expression) statement {
	return func(f *frame) error {
		f.lastCapture = source.Text{}
		v, err := evaluate(f)
		if err != nil {
			return err
		}
		if f.native != nil {
			f.native.printed = v
		}
		if f.autoescape {
			v = value.Escape(v)
		}
		return f.write(value.ToString(v), span, false)
	}
}
