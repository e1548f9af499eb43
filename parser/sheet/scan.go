package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"drydock/parser/source"
)

// A layout says where cells are written in a file.
type layout struct {
	file *source.File
	text string // the file's, as far as the sheet goes
	gap  int32  // the delimiter's size
	// bounds has, for each row, one gap before its start, and then where each of its cells ends.
	bounds []int32
	// escapes is true if some cell holds a quote, written twice.
	escapes bool
}

// span returns where the cell is written that follows bounds[i].
func (l *layout) span(i int) source.Span {
	end := l.bounds[i+1]
	return source.Span{File: l.file, Start: min(l.bounds[i]+l.gap, end), End: end} // a short row lacks the delimiter too
}

// content returns the [Cell.Text] of the cell that follows bounds[i].
func (l *layout) content(i int) string {
	start, end := l.bounds[i]+l.gap, l.bounds[i+1]
	switch {
	case start >= end:
		return ""
	case l.text[start] != '"':
		return l.text[start:end]
	case l.escapes:
		return strings.ReplaceAll(l.text[start+1:end-1], `""`, `"`)
	}
	return l.text[start+1 : end-1]
}

// appendCells appends the cells from the one that follows bounds[first] to the last.
func (l *layout) appendCells(cells []Cell, first int) []Cell {
	for i := first; i < len(l.bounds)-1; i++ {
		at := l.span(i)
		cells = append(cells, Cell{Text: l.content(i), Quoted: at.Start < at.End && l.text[at.Start] == '"', Span: at})
	}
	return cells
}

// A scanner adds the records of a sheet to a layout, one at a time.
type scanner struct {
	layout
	reader *csv.Reader
	base   int // where the reader starts
	width  int // of every row, or zero to take rows as they are
	fault  *source.Diagnostic
}

func (s *Sheet) scanner() *scanner {
	reader := csv.NewReader(strings.NewReader(s.file.Text[s.body:s.end]))
	reader.Comma, reader.FieldsPerRecord, reader.ReuseRecord = s.Delimiter, -1, true
	reader.LazyQuotes = true // 5" is a fine value; locate refuses the harmful cases
	return &scanner{
		layout: layout{file: s.file, text: s.file.Text[:s.end], gap: int32(utf8.RuneLen(s.Delimiter))},
		reader: reader, base: s.body, width: len(s.Header),
	}
}

// add adds the next row. It returns false at the end, and at a fault.
func (s *scanner) add() bool {
	offset, first := s.base+int(s.reader.InputOffset()), len(s.bounds)
	fields, err := s.reader.Read()
	if err != nil {
		if !errors.Is(err, io.EOF) {
			s.fault = source.Errorf(s.file.Span(offset, offset), CodeMalformed, "%v", err).
				WithHint("the delimiter must be one character, and not a quote or a line break")
		}
		return false
	}
	return s.locate(fields, offset) && (s.width == 0 || len(fields) == s.width || s.fit(first))
}

// next is [scanner.add] for a caller that is done with the earlier rows.
func (s *scanner) next() bool {
	s.bounds, s.escapes = s.bounds[:0], false
	return s.add()
}

// locate adds the bounds of the record at offset. A quoted field that
// is not written as CSV would write it has swallowed its neighbors.
func (s *scanner) locate(fields []string, offset int) bool {
	text, gap := s.text, int(s.gap)
	for text[offset] == '\n' {
		offset++
	}
	bounds := append(slices.Grow(s.bounds, 1+len(fields)), int32(offset-gap))
	for _, field := range fields {
		end := offset + len(field)
		if offset < len(text) && text[offset] == '"' {
			quotes := strings.Count(field, `"`)
			end += quotes + 2
			if end > len(text) || text[end-1] != '"' || quotes > 0 && strings.Count(text[offset+1:end-1], `""`) != quotes {
				s.fault = source.Errorf(s.file.Span(offset, offset+1), CodeMalformed, "this quoted value is not closed where it ends").
					WithHint(`end it with " just before the next %q, and write a quote inside it as ""`, s.reader.Comma)
				return false
			}
			s.escapes = s.escapes || quotes > 0
		}
		bounds, offset = append(bounds, int32(end)), end+gap
	}
	s.bounds = bounds
	return true
}

// fit makes the last row, which starts at bounds[first], as wide as the header. Only blank cells are dropped.
func (s *scanner) fit(first int) bool {
	last := first + s.width
	if extra := s.appendCells(nil, last); !IsBlank(extra) {
		s.fault = source.Errorf(extra[0].Span, CodeMalformed, "this row has %d values, but the header names %d", s.width+len(extra), s.width).
			WithHint("put double quotes around a value that contains %q, and remove any title above the header", s.reader.Comma)
		return false
	}
	for len(s.bounds) <= last {
		s.bounds = append(s.bounds, s.bounds[len(s.bounds)-1])
	}
	s.bounds = s.bounds[:last+1]
	return true
}
