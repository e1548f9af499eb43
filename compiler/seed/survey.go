package seed

import (
	"slices"
	"strings"
	"sync/atomic"

	"drydock/compiler/parallel"
	"drydock/compiler/value/pystr"
	"drydock/parser/sheet"
	"drydock/parser/source"
)

// A form is a way to write a value. A column has a kind other than text only
// if all its values share one form; dbt does not mix the two datetime forms.
type form uint8

const (
	formNone form = iota
	formNumber
	formBoolean
	formDate
	formSpacedTime
	formISOTime
	formLocalDate // such as 01/02/2024, which stays text
	formText
)

// A survey gathers what one column's values have in common.
type survey struct {
	form            form
	maxBytes, nulls int
	nonASCII        bool
	spelledNull     bool // a null is more than an empty cell
	respelled       bool // a value is not written as its form's [Value.Text]

	extent

	doubtful cell // the first value that has more than one reading
	doubt    string
}

// cellsPerJob keeps the rows of one job in the processor's cache while it goes down each column.
const cellsPerJob = 1 << 14

// surveyAll adds every cell to the survey of its column.
func surveyAll(cells *sheet.Index, surveys []survey, delimiter rune) {
	const fewestRows = 64 // for which it pays to start a survey
	initial, rows := slices.Clone(surveys), max(cellsPerJob/len(surveys), fewestRows)
	isText := make([]atomic.Bool, len(surveys)) // which spares later jobs the parsing, and changes no result
	surveyRows := func(job int, spent []survey) []survey {
		own, end := append(spent[:0], initial...), min((job+1)*rows, cells.Len())
		for column := range own {
			if isText[column].Load() {
				own[column].form = formText
			}
			for row := job * rows; row < end; row++ {
				own[column].add(cell{cells.Text(row, column), row}, delimiter)
			}
		}
		return own
	}
	for part := range parallel.InOrder((cells.Len()+rows-1)/rows, surveyRows) {
		for column := range part {
			if surveys[column].join(&part[column]); surveys[column].form == formText {
				isText[column].Store(true)
			}
		}
	}
}

// join adds what was found in later rows.
func (s *survey) join(later *survey) {
	s.form = s.form.with(later.form)
	s.maxBytes, s.nulls = max(s.maxBytes, later.maxBytes), s.nulls+later.nulls
	s.nonASCII, s.spelledNull, s.respelled = s.nonASCII || later.nonASCII, s.spelledNull || later.spelledNull, s.respelled || later.respelled
	s.widen(later.extent)
	s.suspect(later.doubtful, later.doubt)
}

// with returns the form of a column that has values of both forms.
func (f form) with(other form) form {
	if f == other || f == formNone || other == formNone {
		return max(f, other)
	}
	return formText
}

type cell struct {
	text string
	row  int
}

func (s *survey) add(cell cell, delimiter rune) {
	if cell.text == "" {
		s.nulls++
		return
	}
	trimmed := strings.TrimSpace(cell.text)
	if isNull(trimmed) {
		s.nulls, s.spelledNull = s.nulls+1, true
		return
	}
	s.maxBytes = max(s.maxBytes, len(cell.text))
	s.nonASCII = s.nonASCII || !pystr.IsASCII(cell.text)
	if s.form == formText {
		return
	}
	var n number
	found := formText
	if n.parse(trimmed) {
		found = formNumber
		s.addNumber(&n, cell, delimiter)
	} else if strings.EqualFold(trimmed, "true") || strings.EqualFold(trimmed, "false") {
		found = formBoolean
	} else if _, timeForm, ok := parseTime(trimmed); ok {
		found = timeForm
	} else if isLocalDate(trimmed) {
		found = formLocalDate
		s.suspect(cell, doubtDate)
	}
	s.form, s.respelled = s.form.with(found), s.respelled || found != formNumber
}

func (s *survey) suspect(cell cell, doubt string) {
	if s.doubt == "" {
		s.doubtful, s.doubt = cell, doubt
	}
}

func (s *survey) addNumber(n *number, cell cell, delimiter rune) {
	if n.doubt == "" && n.grouped && delimiter == ';' && !strings.Contains(cell.text, ".") {
		n.doubt = doubtComma // spreadsheets use semicolons where the comma is the decimal mark
	}
	s.suspect(cell, n.doubt)
	s.widen(extent{n.wholeDigits(), n.scale(), n.integerKind(), n.nonFinite != "", !n.fitsFloat()})
	s.respelled = s.respelled || !n.isSpelled(cell.text)
}

// conclude sets the kind of column, with a warning if its values have another reading.
func (s *survey) conclude(column *Column, cells *sheet.Index) *source.Diagnostic {
	column.MaxBytes, column.Nulls, column.NonASCII = s.maxBytes, s.nulls, s.nonASCII
	column.nullsEmpty, column.canonical = !s.spelledNull, !s.respelled
	if column.DeclaredType != "" {
		return nil
	}
	switch s.form {
	case formNone:
		column.Kind = Integer // as in dbt
	case formBoolean:
		column.Kind = Boolean
	case formDate:
		column.Kind = Date
	case formSpacedTime, formISOTime:
		column.Kind = DateTime
	case formNumber, formLocalDate:
		if s.doubt != "" {
			return source.Warningf(cells.Span(s.doubtful.row, column.field), CodeAmbiguous, "column %q is loaded as text, because %q %s", column.Name, s.doubtful.text, s.doubt).
				WithHint("say which type you mean in the seed's column_types, or write numbers as 1234.5 and dates as 2024-01-31")
		}
		if column.Kind = s.numberKind(); column.Kind == Decimal {
			column.Precision, column.Scale = s.wholeDigits+s.scale, s.scale
		}
	}
	return nil
}
