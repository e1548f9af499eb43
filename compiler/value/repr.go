package value

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"
)

// ToString is Python's str(v). See [Repr] for values that are too large.
func ToString(v Value) string {
	switch v := v.(type) {
	case Str:
		return string(v)
	case Markup:
		return string(v)
	case *Undefined:
		return ""
	case fmt.Stringer:
		return v.String()
	}
	return Repr(v)
}

// Repr is Python's repr(v). It stops once the text is past [MaxStringBytes],
// which the evaluator then refuses, and shows what lies below [MaxDepth] as "...".
func Repr(v Value) string {
	switch v := v.(type) {
	case NoneType, nil:
		return "None"
	case Bool:
		if v {
			return "True"
		}
		return "False"
	case Int:
		return strconv.FormatInt(int64(v), 10)
	case BigInt:
		return v.n.String()
	case Float:
		return reprFloat(float64(v))
	case Str:
		return quote(string(v), false)
	case Markup:
		return "Markup(" + quote(string(v), false) + ")"
	case Bytes:
		return "b" + quote(string(v), true)
	case *Undefined:
		return "Undefined"
	case *List, Tuple, *NamedTuple, *Dict, *Set, DictView, *Namespace:
		p := containerPrinter{open: map[identity]bool{}}
		p.print(v)
		return p.text.String()
	case Reprer:
		return v.Repr()
	}
	return "<" + v.TypeName() + " object>"
}

func reprFloat(f float64) string {
	size := math.Abs(f)
	switch {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// quote writes text as a Python literal, of bytes or of characters.
func quote(text string, asBytes bool) string {
	if needsNoEscape(text) {
		return "'" + text + "'"
	}
	mark := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = '"'
	}
	var out strings.Builder
	out.Grow(len(text) + 2)
	out.WriteRune(mark)
	if asBytes {
		for _, b := range []byte(text) {
			writeEscaped(&out, rune(b), mark, b >= ' ' && b <= '~')
		}
	} else {
		for _, r := range text {
			writeEscaped(&out, r, mark, unicode.IsPrint(r))
		}
	}
	out.WriteRune(mark)
	return out.String()
}

func writeEscaped(out *strings.Builder, r, mark rune, printable bool) {
	switch {
	case r == mark || r == '\\':
		out.WriteByte('\\')
		out.WriteRune(r)
	case printable:
		out.WriteRune(r)
	case r == '\n':
		out.WriteString(`\n`)
	case r == '\r':
		out.WriteString(`\r`)
	case r == '\t':
		out.WriteString(`\t`)
	case r <= 0xff:
		fmt.Fprintf(out, `\x%02x`, r)
	case r <= 0xffff:
		fmt.Fprintf(out, `\u%04x`, r)
	default:
		fmt.Fprintf(out, `\U%08x`, r)
	}
}

// containerPrinter remembers which containers it is inside, to print one that
// holds itself as Python does.
type containerPrinter struct {
	text  strings.Builder
	open  map[identity]bool
	depth int
}

func (p *containerPrinter) print(v Value) {
	switch v := v.(type) {
	case *List:
		p.printItems(v, "[", v.items, "]")
	case Tuple:
		if len(v) == 1 {
			p.printItems(v, "(", v, ",)")
		} else {
			p.printItems(v, "(", v, ")")
		}
	case *NamedTuple:
		p.printFields(v)
	case *Set:
		if v.Len() == 0 {
			p.text.WriteString("set()")
		} else {
			p.printItems(v, "{", v.Items(), "}")
		}
	case DictView:
		p.printItems(v, v.TypeName()+"([", v.elements(), "])")
	case *Namespace:
		p.printItems(v, "<Namespace ", []Value{v.Attrs}, ">")
	case *Dict:
		p.enclose(v, "{", "}", func() {
			separator := ""
			for key, item := range v.All() {
				p.printAfter(separator, key)
				p.printAfter(": ", item)
				separator = ", "
			}
		})
	default:
		p.text.WriteString(Repr(v))
	}
}

func (p *containerPrinter) printItems(container Value, opening string, items []Value, closing string) {
	p.enclose(container, opening, closing, func() {
		separator := ""
		for _, item := range items {
			p.printAfter(separator, item)
			separator = ", "
		}
	})
}

func (p *containerPrinter) printFields(t *NamedTuple) {
	if t.Type == "" {
		p.print(t.Tuple)
		return
	}
	p.enclose(t.Tuple, t.Type+"(", ")", func() {
		separator := ""
		for i, name := range t.Fields {
			p.printAfter(separator+name+"=", t.Tuple[i])
			separator = ", "
		}
	})
}

func (p *containerPrinter) printAfter(separator string, v Value) {
	if p.text.Len() <= MaxStringBytes {
		p.text.WriteString(separator)
		p.print(v)
	}
}

func (p *containerPrinter) enclose(container Value, opening, closing string, printContents func()) {
	p.text.WriteString(opening)
	id, known := identify(container)
	if p.depth >= MaxDepth || known && p.open[id] {
		p.text.WriteString("...")
	} else {
		p.open[id] = true
		p.depth++
		printContents()
		p.depth--
		delete(p.open, id)
	}
	p.text.WriteString(closing)
}

func needsNoEscape(text string) bool {
	for i := range len(text) {
		if c := text[i]; c < ' ' || c > '~' || c == '\\' || c == '\'' {
			return false
		}
	}
	return true
}
