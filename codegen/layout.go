package codegen

import (
	"slices"
	"strings"

	"drydock/codegen/ir"
	"drydock/dialects"
	"drydock/internal/borrow"
	"drydock/parser/sql"
)

// A layout turns planned statements into a script's text, noting where each thing lands.
type layout struct {
	text    []byte
	script  Script
	pending uint8 // the margin of a line that has no text yet
}

func layOut(d *dialects.Dialect, statements []planned) *Script {
	l := layout{text: make([]byte, 0, sizeOf(statements)), script: Script{Statements: make([]Statement, 0, len(statements))}}
	for _, s := range statements {
		if s.rows != nil {
			l.insertRows(d, s)
			continue
		}
		if s.copies != nil {
			l.writeCopies(s.copies)
			continue
		}
		start := l.open()
		l.write(s.sql)
		l.close(d, s, start)
	}
	l.script.Text = borrow.String(l.text) // a seed's can be too large to copy
	return &l.script
}

// sizeOf returns at least the size of the script, apart from a seed's rows.
func sizeOf(statements []planned) (size int) {
	for _, s := range statements {
		size += s.sql.size() + len(";\n\n")
	}
	return size
}

// open returns where the next statement starts.
func (l *layout) open() int {
	if l.pending = 0; len(l.text) > 0 {
		l.text = append(l.text, '\n')
	}
	return len(l.text)
}

func (l *layout) close(d *dialects.Dialect, s planned, start int) {
	s.Range = sql.Range{Start: start, End: len(l.text)}
	if !s.opensBlock {
		if l.text = append(l.text, ';'); d.Statements.KeepTerminator {
			s.End++
		}
	}
	l.text, l.script.Statements = append(l.text, '\n'), append(l.script.Statements, s.Statement)
}

func (l *layout) write(f fragment) {
	for _, p := range f {
		switch {
		case p.origin != nil: // it starts at the margin that its author gave it
			l.script.embedded = append(l.script.embedded, embedded{sql.Range{Start: len(l.text), End: len(l.text) + len(p.text)}, p.origin.Segments})
			l.text, l.pending = append(l.text, p.text...), 0
		case p.kind != plain || p.margin == 0 && l.pending == 0:
			l.add(p.text)
		default:
			for line := range strings.Lines(p.text) {
				if l.add(line); line[len(line)-1] == '\n' {
					l.pending = p.margin
				}
			}
		}
	}
}

func (l *layout) add(text string) {
	if text == "" {
		return
	}
	for ; l.pending > 0 && text[0] != '\n'; l.pending-- {
		l.text = append(l.text, ' ')
	}
	l.text, l.pending = append(l.text, text...), 0
}

// insertRows writes a seed's rows in batches. Only the opening of a batch comes
// from a template, as a seed can have millions of values.
func (l *layout) insertRows(d *dialects.Dialect, s planned) {
	opening, rules := s.sql.String(), d.Statements.Seeds
	l.reserve(s.rows)
	start, rows := 0, 0
	for some := range s.rows.Rows {
		copied := 0
		for _, end := range some.Ends {
			if rows == 0 {
				start, copied = l.open(), copied+len(",")
				l.text = append(l.text, opening...)
			}
			if rows++; rows >= rules.BatchRows || len(l.text)-start-len(opening)+end-copied >= rules.BatchBytes {
				l.text = append(l.text, some.SQL[copied:end]...)
				l.close(d, s, start)
				copied, rows = end, 0
			}
		}
		l.text = append(l.text, some.SQL[copied:]...)
	}
	if rows > 0 {
		l.close(d, s, start)
	}
}

// reserve makes room for a seed's rows, on top of that for the statements which follow them.
func (l *layout) reserve(seed *ir.Seed) {
	const spare = 16 // for the openings, and for escapes
	l.text = slices.Grow(l.text, cap(l.text)-len(l.text)+seed.Size+seed.Size/spare)
}
