// Package sheet reads CSV as spreadsheets and database clients save it.
//
// Start with [Open]. On top of encoding/csv it gives every cell a position,
// drops the padding that spreadsheets add, and refuses what would otherwise be
// misread: the wrong delimiter, a stray quote, a row wider than the header.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"slices"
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

	file *source.File
	body int // offset of the first row after the header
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

// Open reads the header of file. Excel's opening "sep=;" line overrides the delimiter.
func Open(file *source.File, delimiter rune) (*Sheet, *source.Diagnostic) {
	s := &Sheet{file: file, Delimiter: delimiter}
	if declared, end, ok := declaredDelimiter(file.Text); ok {
		s.Delimiter, s.body = declared, end
	}
	for row, err := range s.records() {
		if err != nil {
			return nil, err
		}
		if IsBlank(row) {
			continue
		}
		for _, cell := range row {
			cell.Text = strings.TrimSpace(cell.Text)
			s.Header = append(s.Header, cell)
		}
		s.body = int(row[len(row)-1].Span.End)
		return s, nil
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
		width := len(s.Header)
		for row, err := range s.records() {
			if err == nil && len(row) > width && !IsBlank(row[width:]) {
				err = source.Errorf(row[width].Span, CodeMalformed, "this row has %d values, but the header names %d", len(row), width).
					WithHint("put double quotes around a value that contains %q, and remove any title above the header", s.Delimiter)
			}
			if err != nil {
				yield(nil, err)
				return
			}
			for len(row) < width {
				end := int(row[len(row)-1].Span.End)
				row = append(row, Cell{Span: s.file.Span(end, end)})
			}
			if !yield(row[:width], nil) {
				return
			}
		}
	}
}

func (s *Sheet) records() iter.Seq2[[]Cell, *source.Diagnostic] {
	return func(yield func([]Cell, *source.Diagnostic) bool) {
		base := s.body
		reader := csv.NewReader(strings.NewReader(s.file.Text[base:]))
		reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = s.Delimiter, -1, true
		reader.LazyQuotes = true // 5" is a fine value; locate refuses the harmful cases
		row := make([]Cell, 0, len(s.Header))
		for {
			start := base + int(reader.InputOffset())
			fields, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(nil, source.Errorf(s.file.Span(start, start), CodeMalformed, "%v", err).
					WithHint("the delimiter must be one character, and not a quote or a line break"))
				return
			}
			var fault *source.Diagnostic
			row, fault = s.locate(row[:0], fields, start)
			if !yield(row, fault) || fault != nil {
				return
			}
		}
	}
}

// locate fills the empty row with the fields of the record at offset. A quoted field that
// is not written as CSV would write it has swallowed its neighbors.
func (s *Sheet) locate(row []Cell, fields []string, offset int) ([]Cell, *source.Diagnostic) {
	text := s.file.Text
	for text[offset] == '\n' {
		offset++
	}
	row = slices.Grow(row, len(fields))[:len(fields)]
	gap := utf8.RuneLen(s.Delimiter)
	for i, field := range fields {
		end := offset + len(field)
		quoted := offset < len(text) && text[offset] == '"'
		if quoted {
			quotes := strings.Count(field, `"`)
			end += quotes + 2
			if end > len(text) || text[end-1] != '"' || quotes > 0 && strings.Count(text[offset+1:end-1], `""`) != quotes {
				return nil, source.Errorf(s.file.Span(offset, offset+1), CodeMalformed, "this quoted value is not closed where it ends").
					WithHint(`end it with " just before the next %q, and write a quote inside it as ""`, s.Delimiter)
			}
		}
		cell := &row[i]
		cell.Text, cell.Quoted, cell.Span = field, quoted, s.file.Span(offset, end)
		offset = end + gap
	}
	return row, nil
}
