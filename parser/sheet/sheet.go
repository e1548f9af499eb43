// Package sheet reads CSV as spreadsheets and database clients save it.
//
// Start with [Open]. On top of encoding/csv it gives every cell a position,
// drops the padding that spreadsheets add, and refuses what would otherwise be
// misread: the wrong delimiter, a stray quote, a row wider than the header.
package sheet

import (
	"iter"
	"strings"
	"unicode/utf8"

	"drydock/parser/source"
)

// CodeMalformed marks a file that cannot be read as a table.
const CodeMalformed source.Code = "malformed-csv"

// A Sheet is a CSV file whose header has been read. It never changes.
type Sheet struct {
	Header    []Cell // without surrounding space
	Delimiter rune

	file      *source.File
	body, end int // where the rows after the header lie
}

// A Cell is one field of a row.
type Cell struct {
	Text   string
	Quoted bool
	Span   source.Span
}

// IsBlank reports whether c holds nothing but space.
func (c Cell) IsBlank() bool { return strings.TrimSpace(c.Text) == "" }

// IsBlank reports whether no cell of row holds anything.
func IsBlank(row []Cell) bool {
	for _, cell := range row {
		if !cell.IsBlank() {
			return false
		}
	}
	return true
}

// Open reads the header of file, whose lines end as [source.Decode] leaves them.
// Excel's opening "sep=;" line overrides the delimiter.
func Open(file *source.File, delimiter rune) (*Sheet, *source.Diagnostic) {
	s := &Sheet{file: file, Delimiter: delimiter, end: len(file.Text)}
	if declared, end, ok := declaredDelimiter(file.Text); ok {
		s.Delimiter, s.body = declared, end
	}
	rows := s.scanner()
	for rows.next() {
		if header := rows.appendCells(nil, 0); !IsBlank(header) {
			for i := range header {
				header[i].Text = strings.TrimSpace(header[i].Text)
			}
			s.Header, s.body = header, int(header[len(header)-1].Span.End)
			return s, nil
		}
	}
	if rows.fault != nil {
		return nil, rows.fault
	}
	return nil, source.Errorf(file.Span(0, 0), CodeMalformed, "this file is empty").
		WithHint("its first line must name the columns")
}

// Delimiter returns the delimiter that the header of file is written with,
// which is expected unless another one separates more of its names.
func Delimiter(file *source.File, expected rune) rune {
	if _, _, ok := declaredDelimiter(file.Text); ok {
		return expected
	}
	counts := map[rune]int{}
	quoted := false
	for _, r := range strings.TrimLeft(file.Text, " \n") {
		if r == '\n' && !quoted {
			break
		}
		if r == '"' {
			quoted = !quoted
		} else if !quoted {
			counts[r]++
		}
	}
	best := expected
	for _, candidate := range ",;\t|" {
		if counts[candidate] > counts[best] {
			best = candidate
		}
	}
	return best
}

func declaredDelimiter(text string) (delimiter rune, end int, ok bool) {
	rest, ok := strings.CutPrefix(text, "sep=")
	delimiter, size := utf8.DecodeRuneInString(rest)
	return delimiter, len("sep=") + size, ok && strings.HasPrefix(rest[size:], "\n")
}

// Rows yields each row after the header, as wide as the header, and stops after
// an error. Empty lines are skipped. The slice is reused between rows.
func (s *Sheet) Rows() iter.Seq2[[]Cell, *source.Diagnostic] {
	return func(yield func([]Cell, *source.Diagnostic) bool) {
		var row []Cell
		rows := s.scanner()
		for rows.next() {
			if row = rows.appendCells(row[:0], 0); !yield(row, nil) {
				return
			}
		}
		if rows.fault != nil {
			yield(nil, rows.fault)
		}
	}
}
