package sketch

import (
	"encoding/binary"
	"slices"

	"drydock/compiler/graph/manifest"
	"drydock/internal/borrow"
	"drydock/internal/output"
)

// Append adds g to data, in a form that only the same program reads.
func (g *Graph) Append(data []byte) []byte {
	const perPlace, perText = 32, 128 // ample, so that nothing is copied twice
	size := perPlace*len(g.Manifest.Places) + perText*(len(g.postponable)+len(g.pages))
	for _, page := range g.pages {
		size += len(page)
	}
	w := writer{data: slices.Grow(data, size)}
	w.number(g.count)
	w.list(g.postponable)
	w.list(g.pages)
	w.number(int(g.Manifest.Size), len(g.Manifest.Places))
	for _, p := range g.Manifest.Places {
		w.number(int(p.Start), p.Length, p.Time.From, p.Time.To, p.Query.From, p.Query.To, int(p.Sum))
		w.texts(p.Rows)
	}
	return w.data
}

// Read takes over data, which has to be exactly what [Graph.Append] added.
func Read(data []byte) *Graph {
	r := reader{data: borrow.String(data)}
	g := &Graph{count: r.number(), postponable: r.list(), pages: r.list()}
	g.Manifest = manifest.Layout{Size: int64(r.number()), Places: make([]manifest.Place, r.number())}
	stretch := func() manifest.Stretch { return manifest.Stretch{From: r.number(), To: r.number()} }
	for i := range g.Manifest.Places {
		g.Manifest.Places[i] = manifest.Place{Start: int64(r.number()), Length: r.number(), Time: stretch(), Query: stretch(), Sum: output.Checksum(r.number()), Rows: r.text()}
	}
	return g
}

// A writer appends numbers and texts, which a reader takes in the same order. Unlike with encoding/gob,
// a text that is read is a part of the data and no copy, and one that came up lately takes a byte or two.
type (
	writer struct {
		data   []byte
		recent recent
	}
	reader struct {
		data   string
		recent recent
	}
)

// recent has the last text for each slot. A text is written as its slot if it is there, and else after its length plus the number of slots.
type recent [96]string

func slotOf(text string) int {
	if text == "" {
		return 0
	}
	return 1 + (len(text)*31+int(text[len(text)/2])*7+int(text[len(text)-1]))%(len(recent{})-1)
}

func (w *writer) texts(texts ...string) {
	for _, text := range texts {
		if slot := slotOf(text); w.recent[slot] == text {
			w.number(slot)
		} else {
			w.number(len(recent{}) + len(text))
			w.data, w.recent[slot] = append(w.data, text...), text
		}
	}
}

func (r *reader) text() (text string) {
	n := r.number()
	if n < len(recent{}) {
		return r.recent[n]
	}
	text, r.data = r.data[:n-len(recent{})], r.data[n-len(recent{}):]
	r.recent[slotOf(text)] = text
	return text
}

func (w *writer) number(numbers ...int) {
	for _, n := range numbers {
		w.data = binary.AppendUvarint(w.data, uint64(n))
	}
}

func (r *reader) number() int {
	n, size := binary.Uvarint([]byte(r.data[:min(len(r.data), binary.MaxVarintLen64)]))
	r.data = r.data[size:]
	return int(n)
}

func (w *writer) list(texts []string) {
	w.number(len(texts))
	w.texts(texts...)
}

func (r *reader) list() []string {
	texts := make([]string, r.number())
	for i := range texts {
		texts[i] = r.text()
	}
	return texts
}

func (w *writer) flags(flags ...bool) {
	bits := 0
	for i, set := range flags {
		if set {
			bits |= 1 << i
		}
	}
	w.number(bits)
}

func (r *reader) flags(flags ...*bool) {
	bits := r.number()
	for i, flag := range flags {
		*flag = bits&(1<<i) != 0
	}
}
