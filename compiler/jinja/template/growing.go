package template

import (
	"slices"
	"unicode/utf8"
	"unsafe"

	"drydock/compiler/jinja/value"
	"drydock/internal/borrow"
)

// Macros build a long statement by adding to it in a loop, and ask for its length each time. So that this takes linear
// time, a thread adds in place to the long texts that it made last. Their earlier versions end before what is added.

// minGrowing is the length below which copying costs less than keeping track.
const minGrowing = 4 << 10

type growing struct {
	text           []byte
	counted, runes int // how many bytes have been counted, and the characters in them
}

// growingTexts has the one that was used last first.
type growingTexts [4]growing

// find moves the entry that is exactly text to the front, and reports whether there is one.
func (g *growingTexts) find(text value.Str) bool {
	if g == nil {
		return false
	}
	i := slices.IndexFunc(g[:], func(e growing) bool {
		return len(e.text) == len(text) && unsafe.SliceData(e.text) == unsafe.StringData(string(text))
	})
	if i > 0 {
		g.pushFront(g[i], i)
	}
	return i >= 0
}

// pushFront puts e first, and drops the entry at i.
func (g *growingTexts) pushFront(e growing, i int) {
	copy(g[1:i+1], g[:i])
	g[0] = e
}

func isLong(v value.Value) bool {
	text, _ := v.(value.Str)
	return len(text) >= minGrowing
}

// extend returns a long text with more after it, and charges only for what it copies.
func (t *Thread) extend(text, more value.Str) (value.Value, error) {
	if err := value.CheckStringSize(len(text) + len(more)); err != nil {
		return nil, err
	}
	if !t.growing.find(text) {
		if t.growing == nil {
			t.growing = new(growingTexts)
		}
		t.growing.pushFront(growing{text: append(make([]byte, 0, len(text)+len(more)), text...)}, len(t.growing)-1)
		if err := t.spendOnResult(text); err != nil {
			return nil, err
		}
	}
	e := &t.growing[0]
	e.text = append(e.text, more...)
	return value.Str(borrow.String(e.text)), t.spendOnResult(more)
}

// grownLength returns the number of characters in v, if that is a text from [Thread.extend].
func (t *Thread) grownLength(v value.Value) (value.Value, bool) {
	if !isLong(v) || !t.growing.find(v.(value.Str)) {
		return nil, false
	}
	e := &t.growing[0]
	e.runes, e.counted = e.runes+utf8.RuneCount(e.text[e.counted:]), len(e.text)
	return value.Int(e.runes), true
}
