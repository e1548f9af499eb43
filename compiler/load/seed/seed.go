// Package seed turns a seed's CSV file into typed columns and rows.
//
// Start with [Read], which finds each column's kind. [Part.Value] converts
// a cell when it is asked for, so memory holds only the file's text and where its cells lie.
//
// Kinds and values are those that dbt gives, except where dbt's would be wrong: "007"
// and "1,5" stay text, an integer gets a kind that is wide enough, and the empty
// lines and rows that a spreadsheet leaves at the end are not loaded.
package seed

import (
	"slices"
	"strings"
	"unicode/utf8"

	"drydock/parser/sheet"
	"drydock/parser/source"
)

// The codes of this package's diagnostics, beside [sheet.CodeMalformed].
const (
	CodeDelimiter source.Code = "seed-delimiter"
	CodeHeader    source.Code = "seed-header"
	CodeAmbiguous source.Code = "seed-ambiguous-value"
	CodeEmptyRow  source.Code = "seed-empty-row"
)

// A Kind is the type of a column, apart from any dialect.
type Kind uint8

// The kinds, each with the form of its [Value.Text].
const (
	Text     Kind = iota // as written
	Integer              // -12; fits 32 bits
	BigInt               // -12; fits 64 bits
	Decimal              // -12.5; needs Column.Precision and Scale to stay exact
	Float                // -12.5 or 1.5e-70; or NaN, Infinity or -Infinity, which SQL has to quote
	Boolean              // true or false
	Date                 // 2024-01-31
	DateTime             // 2024-01-31 23:59:59.5, in UTC if the file gave an offset
)

func (k Kind) String() string {
	return [...]string{"text", "integer", "bigint", "decimal", "float", "boolean", "date", "datetime"}[k]
}

// Options are the settings of a seed that change how its file is read.
type Options struct {
	Delimiter   string            // "" is a comma
	ColumnTypes map[string]string // the column_types config
	// VerbatimText makes only an empty cell null in a column of text, and not the word null or spaces.
	VerbatimText bool
}

// A Column is one column of a seed.
type Column struct {
	Name string
	Span source.Span // its name in the header
	Kind Kind

	// DeclaredType is the column's entry in column_types, if any. Its kind is
	// then Text: the engine converts the values.
	DeclaredType string

	MaxBytes         int  // the length of the longest value as written
	Nulls            int  // in how many of the table's rows it is blank or the word null
	NonASCII         bool // some value has a character outside ASCII
	Precision, Scale int  // of a Decimal, within what every engine holds

	field int // index in the file's rows
	// What spares most cells a second look.
	nullsEmpty bool // every null is an empty cell
	canonical  bool // every other value is written as its [Value.Text]
}

// A Value is one cell, in the form that its column's [Kind] describes.
type Value struct {
	Text string
	Null bool
}

// A Table is a seed whose columns are known. It never changes.
type Table struct {
	Columns  []Column
	Parts    []Part
	RowCount int // of all the parts
	Bytes    int // of the file

	verbatimText bool
}

// A Part is some rows of a table, enough to be worth handing to a worker.
type Part struct {
	RowCount int

	table *Table
	cells *sheet.Index
}

// Read checks the whole of file and finds its columns. The table is nil if
// there is an error among the diagnostics.
func Read(file *source.File, options Options) (*Table, source.Diagnostics) {
	csv, err := open(file, options.Delimiter)
	if err != nil {
		return nil, source.Diagnostics{err}
	}
	surveys := make([]survey, len(csv.Header))
	asWritten := keepsNames(csv.Header)
	for i, name := range csv.Header {
		if asWritten && options.ColumnTypes[name.Text] != "" {
			surveys[i].form = formText // what its values look like plays no part
		}
	}
	parts, surveys, err := scan(csv, surveys)
	if err != nil {
		return nil, source.Diagnostics{err}
	}
	var blank blankRows
	if !slices.ContainsFunc(surveys, func(s survey) bool { return s.nulls == 0 }) {
		for _, cells := range parts {
			blank.add(cells)
		}
	}
	table := &Table{Bytes: len(file.Text), verbatimText: options.VerbatimText}
	table.setRows(parts, blank.leftOver())
	diagnostics := blank.warning()
	diagnostics = append(diagnostics, table.nameColumns(csv.Header, surveys)...)
	diagnostics = append(diagnostics, table.declareTypes(options.ColumnTypes)...)
	for i := range table.Columns {
		column := &table.Columns[i]
		if warning := surveys[column.field].conclude(column); warning != nil {
			diagnostics = append(diagnostics, warning)
		}
		column.Nulls -= blank.leftOver()
	}
	if diagnostics.HasErrors() {
		return nil, diagnostics
	}
	return table, diagnostics
}

// setRows gives t the rows of parts, except the last few.
func (t *Table) setRows(parts []*sheet.Index, dropped int) {
	t.Parts = make([]Part, len(parts))
	for i, cells := range slices.Backward(parts) {
		t.Parts[i] = Part{RowCount: max(cells.Len()-dropped, 0), table: t, cells: cells}
		t.RowCount, dropped = t.RowCount+t.Parts[i].RowCount, max(dropped-cells.Len(), 0)
	}
}

func open(file *source.File, configured string) (*sheet.Sheet, *source.Diagnostic) {
	delimiter := ','
	if configured != "" {
		delimiter, _ = utf8.DecodeRuneInString(configured)
	}
	if utf8.RuneCountInString(configured) > 1 {
		return nil, source.Errorf(file.Span(0, 0), CodeDelimiter, "the delimiter %q is not one character", configured).
			WithHint(`for a tab, write delimiter: "\t" in double quotes`)
	}
	if found := sheet.Delimiter(file, delimiter); found != delimiter {
		return nil, source.Errorf(file.LineSpan(1), CodeDelimiter, "the columns are separated by %q, but this seed's delimiter is %q", found, delimiter).
			WithHint("set delimiter: %q in the seed's config, or put double quotes around a name that contains it", string(found))
	}
	return sheet.Open(file, delimiter)
}

func isNull(trimmed string) bool {
	return trimmed == "" || len(trimmed) == len("null") && strings.EqualFold(trimmed, "null")
}

// Value returns the cell of a row, below p.RowCount, in one of the table's columns.
func (p *Part) Value(row, column int) Value {
	c := &p.table.Columns[column]
	written := p.cells.Text(row, c.field)
	if written == "" || c.nullsEmpty && (c.Kind == Text || c.canonical) {
		return Value{Text: written, Null: written == ""}
	}
	trimmed := strings.TrimSpace(written)
	if isNull(trimmed) && (c.Kind != Text || !p.table.verbatimText) {
		return Value{Null: true}
	}
	switch c.Kind {
	case Integer, BigInt, Decimal, Float:
		var n number
		n.parse(trimmed)
		return Value{Text: n.String()}
	case Boolean:
		return Value{Text: strings.ToLower(trimmed)}
	case Date, DateTime:
		return Value{Text: canonicalTime(trimmed)}
	default:
		return Value{Text: written}
	}
}
