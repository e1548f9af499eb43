package sheet

import (
	"strings"

	"drydock/parser/source"
)

// An Index knows where each cell of a sheet lies, at four bytes a cell. Any
// number of goroutines can then read cells, in any order, with no more parsing.
type Index struct {
	layout
	stride int // bounds in a row
}

// Index returns the index of [Sheet.Rows], or their error.
func (s *Sheet) Index() (*Index, *source.Diagnostic) {
	rows, stride, lines := s.scanner(), len(s.Header)+1, 1+strings.Count(s.file.Text[s.body:s.end], "\n")
	rows.bounds = make([]int32, 0, min(lines*stride, lines+s.end-s.body))
	for rows.add() {
	}
	if rows.fault != nil {
		return nil, rows.fault
	}
	return &Index{rows.layout, stride}, nil
}

// Len returns the number of rows.
func (x *Index) Len() int { return len(x.bounds) / x.stride }

// Span returns where a cell is written. Rows and columns count from zero.
func (x *Index) Span(row, column int) source.Span { return x.span(row*x.stride + column) }

// Text returns the [Cell.Text] of a cell.
func (x *Index) Text(row, column int) string { return x.content(row*x.stride + column) }

// IsBlank reports whether no cell of a row holds anything.
func (x *Index) IsBlank(row int) bool {
	for column := range x.stride - 1 {
		if strings.TrimSpace(x.Text(row, column)) != "" {
			return false
		}
	}
	return true
}
