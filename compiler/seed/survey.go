package seed

import (
	"runtime"
	"slices"
	"strings"
	"unicode/utf8"

	"drydock/compiler/parallel"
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

// maxPrecision is the most digits that an exact number holds on every engine.
const maxPrecision = 38

// A survey gathers what one column's values have in common.
type survey struct {
	form            form
	maxBytes, nulls int
	nonASCII        bool

	wholeDigits, scale int
	integerKind        Kind // the narrowest kind that holds every whole value
	nonFinite          bool
	overflowsFloat     bool

	doubtful cell // the first value that has more than one reading
	doubt    string
}

// cellsPerJob is about a millisecond of work.
const cellsPerJob = 1 << 15

// surveyAll gives each job some neighboring columns, whose cells lie close together.
func surveyAll(cells *sheet.Index, surveys []survey, delimiter rune) {
	columns := len(surveys)
	jobs := min(columns, 3*runtime.GOMAXPROCS(0), 1+cells.Len()*columns/cellsPerJob)
	parallel.Each(jobs, func(job int) {
		first := job * columns / jobs
		own := slices.Clone(surveys[first : (job+1)*columns/jobs]) // in no cache line that another job writes
		for row := range cells.Len() {
			for i := range own {
				own[i].add(cell{cells.Text(row, first+i), row}, delimiter)
			}
		}
		copy(surveys[first:], own)
	})
}

type cell struct {
	text string
	row  int
}

func (s *survey) add(cell cell, delimiter rune) {
	trimmed := strings.TrimSpace(cell.text)
	if isNull(trimmed) {
		s.nulls++
		return
	}
	s.maxBytes = max(s.maxBytes, len(cell.text))
	s.nonASCII = s.nonASCII || utf8.RuneCountInString(cell.text) < len(cell.text)
	if s.form == formText {
		return
	}
	found := formText
	if n, ok := parseNumber(trimmed); ok {
		found = formNumber
		s.addNumber(n, cell, delimiter)
	} else if strings.EqualFold(trimmed, "true") || strings.EqualFold(trimmed, "false") {
		found = formBoolean
	} else if _, timeForm, ok := parseTime(trimmed); ok {
		found = timeForm
	} else if isLocalDate(trimmed) {
		found = formLocalDate
		s.suspect(cell, doubtDate)
	}
	if s.form != formNone && s.form != found {
		found = formText
	}
	s.form = found
}

func (s *survey) suspect(cell cell, doubt string) {
	if s.doubt == "" {
		s.doubtful, s.doubt = cell, doubt
	}
}

func (s *survey) addNumber(n number, cell cell, delimiter rune) {
	if n.doubt == "" && n.grouped && delimiter == ';' && !strings.Contains(cell.text, ".") {
		n.doubt = doubtComma // spreadsheets use semicolons where the comma is the decimal mark
	}
	s.suspect(cell, n.doubt)
	s.nonFinite = s.nonFinite || n.nonFinite != ""
	s.wholeDigits = max(s.wholeDigits, n.wholeDigits())
	s.scale = max(s.scale, n.scale())
	s.integerKind = max(s.integerKind, n.integerKind())
	s.overflowsFloat = s.overflowsFloat || !n.fitsFloat()
}

// conclude sets the kind of column, with a warning if its values have another reading.
func (s *survey) conclude(column *Column, cells *sheet.Index) *source.Diagnostic {
	column.MaxBytes, column.Nulls, column.NonASCII = s.maxBytes, s.nulls, s.nonASCII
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

func (s *survey) numberKind() Kind {
	exact := !s.nonFinite && s.wholeDigits+s.scale <= maxPrecision
	switch {
	case exact && s.scale == 0:
		return s.integerKind
	case exact && s.overflowsFloat:
		return Decimal
	case s.overflowsFloat && s.scale == 0:
		return Text // identifiers too long for any number
	default:
		return Float
	}
}
