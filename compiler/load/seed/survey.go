package seed

import (
	"cmp"
	"strings"
	"time"

	"drydock/compiler/jinja/value/pystr"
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

	doubtful doubtful // the first
}

// A doubtful value has more than one reading.
type doubtful struct {
	text, why string
	span      source.Span
}

// join adds what was found in later rows.
func (s *survey) join(later *survey) {
	s.form = s.form.with(later.form)
	s.maxBytes, s.nulls = max(s.maxBytes, later.maxBytes), s.nulls+later.nulls
	s.nonASCII, s.spelledNull, s.respelled = s.nonASCII || later.nonASCII, s.spelledNull || later.spelledNull, s.respelled || later.respelled
	s.widen(later.extent)
	s.doubtful = cmp.Or(s.doubtful, later.doubtful)
}

// with returns the form of a column that has values of both forms.
func (f form) with(other form) form {
	if f == other || f == formNone || other == formNone {
		return max(f, other)
	}
	return formText
}

func (s *survey) addColumn(cells *sheet.Index, column int, delimiter rune) {
	for row := range cells.Len() {
		text := cells.Text(row, column)
		trimmed := strings.TrimSpace(text)
		if isNull(trimmed) {
			s.nulls, s.spelledNull = s.nulls+1, s.spelledNull || text != ""
			continue
		}
		s.maxBytes, s.nonASCII = max(s.maxBytes, len(text)), s.nonASCII || !pystr.IsASCII(text)
		if s.form == formText {
			continue
		}
		if doubt := s.addForm(text, trimmed, delimiter); doubt != "" && s.doubtful.why == "" {
			s.doubtful = doubtful{text, doubt, cells.Span(row, column)}
		}
	}
}

// addForm notes how a value is written, and says why it is doubtful, if it is.
func (s *survey) addForm(text, trimmed string, delimiter rune) (doubt string) {
	var n number
	found, spelled := formText, false
	if n.parse(trimmed) {
		found, doubt, spelled = formNumber, s.addNumber(&n, text, delimiter), true // as far as addNumber says
	} else if strings.EqualFold(trimmed, "true") || strings.EqualFold(trimmed, "false") {
		found, spelled = formBoolean, text == "true" || text == "false"
	} else if _, timeForm, ok := parseTime(trimmed); ok {
		found, spelled = timeForm, timeForm == formDate && len(text) == len(time.DateOnly) && text == trimmed
	} else if isLocalDate(trimmed) {
		found, doubt = formLocalDate, doubtDate
	}
	s.form, s.respelled = s.form.with(found), s.respelled || !spelled
	return doubt
}

func (s *survey) addNumber(n *number, text string, delimiter rune) (doubt string) {
	if s.doubtful.why != "" {
		return "" // the column stays text
	}
	if n.doubt == "" && n.grouped && delimiter == ';' && !strings.Contains(text, ".") {
		return doubtComma // spreadsheets use semicolons where the comma is the decimal mark
	}
	s.widen(extent{n.wholeDigits(), n.scale(), n.integerKind(), n.nonFinite != "", !n.fitsFloat()})
	s.respelled = s.respelled || !n.isSpelled(text)
	return n.doubt
}

// conclude sets the kind of column, with a warning if its values have another reading.
func (s *survey) conclude(column *Column) *source.Diagnostic {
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
		if s.doubtful.why != "" {
			return source.Warningf(s.doubtful.span, CodeAmbiguous, "column %q is loaded as text, because %q %s", column.Name, s.doubtful.text, s.doubtful.why).
				WithHint("say which type you mean in the seed's column_types, or write numbers as 1234.5 and dates as 2024-01-31")
		}
		if column.Kind = s.numberKind(); column.Kind == Decimal {
			column.Precision, column.Scale = s.wholeDigits+s.scale, s.scale
		}
	}
	return nil
}
