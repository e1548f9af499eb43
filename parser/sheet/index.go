package sheet

import (
	"strings"
	"unicode/utf8"

	"drydock/parser/source"
)

// An Index knows where each cell of a sheet lies, at four bytes a cell. Any
// number of goroutines can then read cells, in any order, with no more parsing.
type Index struct {
	file   *source.File
	bounds []int32 // for each row, where it starts and where each of its cells ends
	stride int
	gap    int32 // the delimiter's size
	// escapes is true if some cell holds a quote, written twice.
	escapes bool
}

// Index returns the index of [Sheet.Rows], or their error.
func (s *Sheet) Index() (*Index, *source.Diagnostic) {
	x := &Index{file: s.file, stride: len(s.Header) + 1, gap: int32(utf8.RuneLen(s.Delimiter))}
	lines := strings.Count(s.file.Text, "\n")
	x.bounds = make([]int32, 0, min(lines*x.stride, lines+len(s.file.Text)))
	for row, err := range s.Rows() {
		if err != nil {
			return nil, err
		}
		x.bounds = append(x.bounds, row[0].Span.Start)
		for i := range row {
			cell := &row[i]
			x.bounds = append(x.bounds, cell.Span.End)
			x.escapes = x.escapes || cell.Quoted && int(cell.Span.End-cell.Span.Start) > len(cell.Text)+len(`""`)
		}
	}
	return x, nil
}

// Len returns the number of rows.
func (x *Index) Len() int { return len(x.bounds) / x.stride }

// Span returns where a cell is written. Rows and columns count from zero.
func (x *Index) Span(row, column int) source.Span {
	at := row*x.stride + column
	start, end := x.bounds[at], x.bounds[at+1]
	if column > 0 {
		start = min(start+x.gap, end) // a short row lacks the delimiter too
	}
	return source.Span{File: x.file, Start: start, End: end}
}

// Text returns the [Cell.Text] of a cell.
func (x *Index) Text(row, column int) string {
	at := x.Span(row, column)
	text := x.file.Text[at.Start:at.End]
	if text == "" || text[0] != '"' {
		return text
	}
	if text = text[1 : len(text)-1]; !x.escapes {
		return text
	}
	return strings.ReplaceAll(text, `""`, `"`)
}

// IsBlank reports whether no cell of a row holds anything.
func (x *Index) IsBlank(row int) bool {
	for column := range x.stride - 1 {
		if strings.TrimSpace(x.Text(row, column)) != "" {
			return false
		}
	}
	return true
}
