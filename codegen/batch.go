package codegen

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"drydock/codegen/ir"
)

// ShownBatches is how many batches a folded script shows at its start. It shows the last too.
const ShownBatches = 3

// laterBatches adds the loads that follow the first batch of a microbatch model.
func (b *builder) laterBatches() {
	if b.Later == nil {
		return
	}
	for i, batch := range b.Later {
		first, later := len(b.statements), b.builder(batch.Build)
		if batch.Repeat != nil {
			later.repeat(batch.Repeat)
			continue
		}
		later.batch()
		for j := first; j < len(b.statements); j++ {
			b.statements[j].Repeats = i+1 >= ShownBatches && i < len(b.Later)-1
		}
	}
	b.builder(b.Build) // templates read the first build again
}

func (b *builder) batch() {
	first := len(b.statements)
	b.hooks(b.PreHooks, false)
	b.rows()
	if b.dialect.Statements.ScopesBatches {
		text := layOut(b.dialect, b.statements[first:]).Text
		b.statements = b.statements[:first]
		b.emit(Load, "own_scope", scopeInput{fragment{{text: text, kind: fixed}}})
	}
}

type scopeInput struct{ Batch fragment }

// loopInput is for the template each_batch.
type loopInput struct {
	Repeat      *ir.Repeat
	First, Last string
	Statements  []fragment
}

// repeat adds many batches: as a loop, or as copies.
func (b *builder) repeat(r *ir.Repeat) {
	loops := r.Loops
	if loops { // one stage serves them all, since each new table takes locks until the transaction ends
		b.stage(b.Load.Stage, b.embed(b.Query).between("select * from (\n", "\n) as batch where false"))
	}
	first := len(b.statements)
	b.restages = loops
	b.batch()
	b.restages = false
	one := layOut(b.dialect, b.statements[first:])
	b.statements = b.statements[:first]
	if !loops {
		b.statements = append(b.statements, planned{copies: &copies{one, r}})
		return
	}
	loop := loopInput{Repeat: r, First: r.Start.Format(time.DateTime), Last: r.Last().Format(time.DateTime)}
	for _, statement := range one.Statements {
		loop.Statements = append(loop.Statements, fragment{{text: statement.In(one.Text), kind: fixed}})
	}
	b.emit(Load, "each_batch", loop)
	b.unstage(b.name(b.Load.Stage))
}

// copies is the script of one batch, to be written once for each of many.
type copies struct {
	script *Script
	*ir.Repeat
}

func (l *layout) writeCopies(c *copies) {
	text, fill := c.script.Text, c.Filler(c.script.Text)
	l.text = slices.Grow(l.text, cap(l.text)-len(l.text)+c.Count*(len(text)+1))
	l.script.Statements = slices.Grow(l.script.Statements, c.Count*len(c.script.Statements))
	for n := range c.Count {
		start := l.open()
		l.text = fill(l.text, c.Start.Add(time.Duration(n)*c.Step))
		for _, s := range c.script.Statements {
			s.Start, s.End, s.Repeats = s.Start+start, s.End+start, true
			l.script.Statements = append(l.script.Statements, s)
		}
	}
}

// Folded returns the script for reading: a long run of batches gives way to a comment that changes whenever they do.
func (s *Script) Folded() string {
	repeats := func(statement Statement) bool { return statement.Repeats }
	first := slices.IndexFunc(s.Statements, repeats)
	if first < 0 {
		return s.Text
	}
	last := len(s.Statements) - 1
	for !repeats(s.Statements[last]) {
		last--
	}
	start, end := s.Statements[first].Start, s.Statements[last].End
	digest := sha256.Sum256([]byte(s.Text[start:end]))
	return fmt.Sprintf("%s-- The batches in between take %d statements, with the digest %x.%s",
		s.Text[:start], last-first+1, digest[:6], strings.TrimPrefix(s.Text[end:], ";"))
}
