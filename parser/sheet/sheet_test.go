package sheet

import (
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"drydock/parser/source"
)

func readAll(text string) (rows [][]string, err *source.Diagnostic) {
	file := source.NewFile("x.csv", text)
	s, err := Open(file, Delimiter(file, ','))
	if err != nil {
		return nil, err
	}
	add := func(row []Cell) {
		var texts []string
		for _, cell := range row {
			texts = append(texts, cell.Text)
		}
		rows = append(rows, texts)
	}
	add(s.Header)
	for row, err := range s.Rows() {
		if err != nil {
			return nil, err
		}
		add(row)
	}
	index, err := s.Index()
	for row := range index.Len() {
		for column, want := range rows[row+1] {
			if got := index.Text(row, column); got != want {
				return nil, source.Errorf(index.Span(row, column), "test", "the index has %q for %q", got, want)
			}
		}
	}
	return rows, err
}

func TestSameTableHoweverSaved(t *testing.T) {
	want := [][]string{{"a", "b"}, {`5"`, ""}}
	for _, text := range []string{
		"a,b\n5\",\n", "a,b\n5\",", "a,b\n5\"", "\n,\na, b \n\n\"5\"\"\",\"\"\n\n", "a;b\n5\";;;\n", "sep=|\na|b\n5\"|\n", "\"a\"\t\"b\"\n5\"\t\n",
	} {
		got, err := readAll(text)
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Errorf("%q: error %v, difference %s", text, err, diff)
		}
	}
}

func TestFaults(t *testing.T) {
	for text, want := range map[string]string{
		"\n \n":                       "x.csv:1:1: this file is empty",
		"a,b\n\"x\ny\",2,3\n":         "x.csv:3:6: this row has 3 values, but the header names 2",
		"a,b\n1,\"open\n2,x\n":        "x.csv:2:3: this quoted value is not closed where it ends",
		"a,b\n\"big\" one,1\n\"x\",2": "x.csv:2:1: this quoted value is not closed where it ends",
	} {
		if _, err := readAll(text); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", text, err, want)
		}
	}
}

func TestReadsWhatIsWritten(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		cell := rapid.StringOf(rapid.RuneFrom([]rune("aé\",; \n")))
		want := append([][]string{{"a", "b"}}, rapid.SliceOf(rapid.SliceOfN(cell, 2, 2)).Draw(t, "rows")...)
		var text strings.Builder
		if err := csv.NewWriter(&text).WriteAll(want); err != nil {
			t.Fatal(err)
		}
		got, err := readAll(text.String())
		if diff := cmp.Diff(want, got); err != nil || diff != "" {
			t.Fatalf("error %v, difference %s", err, diff)
		}
	})
}

func TestPartsWithoutErrorsHoldTheSameRows(t *testing.T) {
	spansOf := func(parts ...Sheet) (spans [][2]int32, ok bool) {
		for _, part := range parts {
			for row, err := range part.Rows() {
				if err != nil {
					return nil, false
				}
				for _, cell := range row {
					spans = append(spans, [2]int32{cell.Span.Start, cell.Span.End})
				}
			}
		}
		return spans, true
	}
	rapid.Check(t, func(t *rapid.T) {
		pieces := rapid.SliceOf(rapid.SampledFrom([]string{"x", ",", "\n", "\n", `"`, `""`, "\"x\ny\"\n"})).Draw(t, "pieces")
		s, _ := Open(source.NewFile("x.csv", "a,b,c\n"+strings.Join(pieces, "")), ',')
		want, sound := spansOf(*s)
		if got, ok := spansOf(s.Parts(rapid.IntRange(0, 9).Draw(t, "size"))...); ok && (!sound || !slices.Equal(got, want)) {
			t.Fatalf("got the cells %v, want %v", got, want)
		}
	})
}

func TestPartsEndBetweenValues(t *testing.T) {
	s, _ := Open(source.NewFile("x.csv", "a\n"+strings.Repeat("\"x\ny\"\n", 100)), ',')
	for size := 6; size < 30; size++ {
		parts := s.Parts(size)
		for _, part := range parts {
			if _, err := part.Index(); err != nil || len(parts) < 600/(2*size) {
				t.Fatalf("%d parts of %d bytes, with the error %v", len(parts), size, err)
			}
		}
	}
}

func FuzzRows(f *testing.F) {
	for _, seed := range []string{"a,b\n1,\"2\"\"\"\n", "sep=;\na;b\n\"", "a\n\"\"x", ",\n\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		file, err := source.Decode("x.csv", data)
		if err != nil {
			return
		}
		rows, fault := readAll(file.Text)
		if fault != nil && fault.Code != CodeMalformed {
			t.Error(fault)
		}
		for _, row := range rows {
			if len(row) != len(rows[0]) {
				t.Errorf("row %q is not as wide as the header %q", row, rows[0])
			}
		}
	})
}
