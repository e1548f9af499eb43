package warehouse

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"drydock/codegen/ir"
	"drydock/compiler/graph"
	"drydock/internal/lazyregexp"
)

// minRepeated is the least number of batches that is worth a [ir.Repeat].
const minRepeated = 60

// Batch renders the query of n for batch i. Any but the first finds the table there.
func (o *Offline) Batch(n *graph.Node, batches *Batches, i int) *Query {
	return o.render(n, Form{Exists: true, ForScript: true}, nil, batches.At(i))
}

// Repeated returns one query, with its times left open, that stands for the batches from first to last.
// It returns nil unless there are many, and each is seen to be that query with its own times filled in.
func (o *Offline) Repeated(n *graph.Node, batches *Batches, first, last int) (*Query, *ir.Repeat) {
	size := batches.size
	step := time.Duration(size.hours+24*size.days) * time.Hour
	if step == 0 || last-first+1 < minRepeated {
		return nil, nil
	}
	// The sample ends at midnight, so that its start and its end have dates of their own.
	middle := (first + last) / 2
	for batches.At(middle).End.Hour() != 0 {
		middle++
	}
	sample, other := o.Batch(n, batches, middle), o.Batch(n, batches, first)
	if sample.Failed || sample.Statements != nil || len(other.Text.Value) != len(sample.Text.Value) {
		return nil, nil
	}
	open := openTimes{step: step, start: sample.Batch.Start, open: ir.OpenStart.Add(24*time.Hour - step)}
	open.find(sample.Text.Value, other.Text.Value)

	// Unless a template can see the batch, the filters of its refs are all that differs.
	stride := last - first
	if sample.AskedBatch {
		stride = 1
	}
	for i := first; i <= last; i += stride {
		q := o.Batch(n, batches, i)
		if q.Failed || q.Statements != nil || q.Header.Value != sample.Header.Value || q.Reads.Facts != nil && !sameQueries(q, sample) ||
			q.Text.Value != open.fill(sample.Text.Value, q.Batch.Start) {
			return nil, nil
		}
	}
	sample.Text.Value = open.fill(sample.Text.Value, open.open) // as long as before, so its origins hold
	sample.Batch.Start, sample.Batch.End = open.open, open.open.Add(step)
	repeat := &ir.Repeat{Start: batches.At(first).Start, Step: step, Count: last - first + 1, Marks: open.marks()}
	for _, mark := range repeat.Marks {
		sample.Batch.Marks = append(sample.Batch.Marks, mark.Text)
	}
	return sample, repeat
}

// sameQueries reports whether two renders asked the warehouse the same queries, so that one's guards serve both.
func sameQueries(a, b *Query) bool {
	for i, fact := range a.Reads.Facts {
		if i >= len(b.Reads.Facts) || fact.Query != b.Reads.Facts[i].Query || fact.Relation != b.Reads.Facts[i].Relation {
			return false
		}
	}
	return true
}

// openTimes are the places in the query of one batch whose dates move with it.
type openTimes struct {
	step        time.Duration
	start, open time.Time // of that batch, and of the one that stands for all
	places      []place
}

type place struct {
	at int
	ir.Mark
}

var writtenTime = lazyregexp.New(`\d{4}([-/]?)\d\d[-/]?\d\d(?:([ T])\d\d)?`)

// find notes the times in text that another batch's text does not have.
func (t *openTimes) find(text, other string) {
	for _, found := range writtenTime().FindAllStringSubmatchIndex(text, -1) {
		dash := text[found[2]:found[3]]
		layout, from := "2006"+dash+"01"+dash+"02", t.start.Truncate(24*time.Hour)
		if found[4] >= 0 && t.step == time.Hour {
			layout, from = layout+text[found[4]:found[5]]+"15", t.start
		}
		at, end := found[0], min(found[0]+len(layout), len(text))
		moment, err := time.Parse(layout, text[at:end])
		if err != nil || text[at:end] == other[at:end] {
			continue
		}
		offset := moment.Sub(from)
		if moment.Equal(t.start.Add(t.step)) {
			offset = t.step
		}
		t.places = append(t.places, place{at, t.mark(layout, offset)})
	}
}

func (t *openTimes) mark(layout string, offset time.Duration) ir.Mark {
	mark := ir.Mark{Layout: layout, Offset: offset}
	mark.Text = mark.At(t.open)
	return mark
}

func (t *openTimes) fill(text string, start time.Time) string {
	filled := []byte(text)
	for _, p := range t.places {
		copy(filled[p.at:], p.At(start))
	}
	return string(filled)
}

// marks returns those of the query, and those of the window that a load replaces.
func (t *openTimes) marks() []ir.Mark {
	layout := time.DateOnly
	if t.step == time.Hour {
		layout += " 15"
	}
	marks := []ir.Mark{t.mark(layout, 0), t.mark(layout, t.step)}
	for _, p := range t.places {
		marks = append(marks, p.Mark)
	}
	slices.SortFunc(marks, func(a, b ir.Mark) int { return cmp.Or(len(b.Text)-len(a.Text), strings.Compare(a.Text, b.Text)) })
	return slices.Compact(marks)
}
