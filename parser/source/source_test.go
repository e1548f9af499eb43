package source

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDecode(t *testing.T) {
	file, err := Decode("m.sql", []byte("\uFEFFa\r\nb\rc"))
	if err != nil || file.Text != "a\nb\nc" {
		t.Errorf("got %q, %v", file.Text, err)
	}
	for name, data := range map[string]string{"latin-1": "a\ncaf\xe9", "utf-16": "a\ncaf\x00"} {
		_, err := Decode("m.sql", []byte(data))
		if err == nil || !strings.HasPrefix(err.Error(), "m.sql:2:4: this file is not UTF-8") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestPositionAndOffsetAreInverses(t *testing.T) {
	file := NewFile("m.sql", "é1\n\n日本 x\n")
	for offset := range file.Text {
		if line, column := file.Position(offset); file.Offset(line, column) != offset {
			t.Errorf("offset %d is at %d:%d, which is offset %d", offset, line, column, file.Offset(line, column))
		}
	}
}

func TestOriginsSurviveSlicingAndJoining(t *testing.T) {
	file := NewFile("m.sql", "select {{ x }} from t")
	var rendered Builder
	rendered.WriteText(Verbatim(file.Span(0, 7)))
	rendered.WriteText(Computed("a, b", file.Span(7, 14)))
	rendered.WriteText(Verbatim(file.Span(14, 21)))

	var wrapped Builder
	wrapped.WriteString("((")
	wrapped.WriteText(rendered.Text().Slice(3, 16))
	wrapped.WriteString("))")
	text := wrapped.Text()

	for word, want := range map[string]string{"((": "", "ct": "ct", "b": "{{ x }}", "from": "from", "))": ""} {
		at := strings.Index(text.Value, word)
		if got, _ := text.Origin(at, at+len(word)); got.Text() != want {
			t.Errorf("%q in %q comes from %q, want %q", word, text.Value, got.Text(), want)
		}
	}
}

func TestPrint(t *testing.T) {
	model := NewFile("models/a,b.sql", "select 1\nfrom {{ ref('custmers') }}\n")
	found := Diagnostics{Errorf(model.Span(21, 31), "unknown-ref", "no model named %q", "custmers").
		WithSuggestion("custmers", slices.Values([]string{"orders", "customers"}))}
	for format, want := range map[Format]string{
		FormatText: `models/a,b.sql:2:13: no model named "custmers" [unknown-ref]
  2 | from {{ ref('custmers') }}
    |             ^^^^^^^^^^
  hint: did you mean "customers"?
`,
		FormatGitHub: `::error file=models/a%2Cb.sql,line=2,col=13,title=unknown-ref::no model named "custmers"%0Ahint: did you mean "customers"?` + "\n",
		FormatJSON: `[
  {
    "severity": "error",
    "code": "unknown-ref",
    "file": "models/a,b.sql",
    "line": 2,
    "column": 13,
    "message": "no model named \"custmers\"",
    "hint": "did you mean \"customers\"?"
  }
]
`,
	} {
		var got strings.Builder
		if err := found.Print(&got, format, false); err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(want, got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", format, diff)
		}
	}
}

func TestAPartCountsLinesFromTheTopOfItsFile(t *testing.T) {
	near, far := NewPart("a.yml", 2, "x\ny z"), NewPart("a.yml", 90, "x\ny z")
	if line, column := far.Position(4); line != 92 || column != 3 || far.LineSpan(line).Text() != "y z" || far.LineSpan(90).Text() != "" {
		t.Errorf("z is at %d:%d, on the line %q", line, column, far.LineSpan(line).Text())
	}
	sorted := Diagnostics{Errorf(far.Span(4, 5), "c", "same"), Errorf(near.Span(4, 5), "c", "same")}.Sorted()
	if len(sorted) != 2 || sorted[0].Span.File != near {
		t.Errorf("got %v", sorted)
	}
}
