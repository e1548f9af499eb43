package answers

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"drydock/compiler/sql/constant"
	"drydock/dialects"
	"drydock/parser/source"
)

const opening = "version: 1\nanswers:\n- query: select * from t where a=-1\n"

func load(t *testing.T, text, folder string) (*Store, source.Diagnostics) {
	t.Helper()
	d, err := dialects.Lookup("postgres")
	if err != nil {
		t.Fatal(err)
	}
	store := New(d, time.Date(2024, 3, 1, 0, 0, 0, 0, time.UTC), nil)
	return store, store.Load(source.NewFile("a.yml", text), folder)
}

func TestWaysToAnswer(t *testing.T) {
	folder := t.TempDir()
	const csv = "code,n,ok,day\nNO,1.50,t,2024-01-31\n010,NULL,f,\n"
	if err := os.WriteFile(filepath.Join(folder, "r.csv"), []byte("\uFEFF"+strings.ReplaceAll(csv, "\n", "\r\n")), 0o600); err != nil {
		t.Fatal(err)
	}
	want := &Answer{Columns: []string{"code", "n", "ok", "day"}, Rows: [][]constant.Value{
		{{Kind: constant.Text, Text: "NO"}, {Kind: constant.Number, Text: "1.50"}, {Kind: constant.Boolean, Text: "true"}, {Kind: constant.Date, Text: "2024-01-31"}},
		{{Kind: constant.Text, Text: "010"}, {}, {Kind: constant.Boolean, Text: "false"}, {}},
	}}
	for _, entry := range []string{
		"  columns: [code, n, ok, day]\n  rows: [[NO, 1.50, true, 2024-01-31], [010, null, false, ~]]",
		"  csv: |\n    " + strings.ReplaceAll(csv, "\n", "\n    "),
		fmt.Sprintf("  csv: %q", strings.ReplaceAll(csv, "\n", "\r\n")),
		"  csv_file: r.csv",
	} {
		store, diagnostics := load(t, opening+entry, folder)
		if named := strings.Contains(entry, "r.csv"); named != (len(store.Files) == 1) {
			t.Errorf("%s: the files read are %q", entry, store.Files)
		}
		got, err := store.Ask("\nselect *\n  from t -- all\n where a = -1;\n", "m.sql")
		if diff := cmp.Diff(want, got); diagnostics != nil || err != nil || diff != "" || store.Pending() != nil {
			t.Errorf("%s: %v, %v, difference %s", entry, diagnostics, err, diff)
		}
	}
}

func TestDateArithmeticNeedsNoAnswer(t *testing.T) {
	store, _ := load(t, "version: 1\nanswers:", "")
	got, err := store.Ask("select current_date - '2024-02-01'::date as Days", "m.sql")
	want := &Answer{Columns: []string{"days"}, Rows: [][]constant.Value{{{Kind: constant.Number, Text: "29"}}}, Computed: true, Clock: true}
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(Answer{}, "Zone")); err != nil || diff != "" {
		t.Errorf("error %v, difference %s", err, diff)
	}
}

func TestPendingFileCanBeFilledIn(t *testing.T) {
	const query = "\n\n  select 'a  \n\n b' -- why\n\n\t from u\n"
	store, _ := load(t, opening+"  csv: \"n,s,at\\n1e5,7,2024-01-31 10:00:00+02\\n\"\n  text_columns: [s]", "")
	filed, _ := store.Ask("select * from t where a=-1", "m.sql")
	if _, err := store.Ask(query, "m.sql"); err == nil || source.AsDiagnostic(err, source.Span{}, "").Code != CodeMissing {
		t.Fatalf("got %v, want a missing answer", err)
	}
	pending := string(store.Pending())

	unfilled, diagnostics := load(t, pending, "")
	if _, err := unfilled.Ask(query, "m.sql"); diagnostics != nil || err == nil {
		t.Errorf("an empty entry gave %v and %v, want only a missing answer", diagnostics, err)
	}
	filled, diagnostics := load(t, strings.Replace(pending, "    csv: |\n", "    csv: |\n      x\n", 1), "")
	if answer, err := filled.Ask(query, "m.sql"); diagnostics != nil || err != nil || answer.Rows != nil {
		t.Errorf("a header alone gave %v, %v and %v, want no rows", answer, diagnostics, err)
	}
	kept, _ := filled.Ask("select * from t where a=-1", "m.sql")
	if diff := cmp.Diff(filed, kept); diff != "" || filed == nil {
		t.Errorf("the earlier answer changed: %s\n%s", diff, pending)
	}
}

func TestMalformed(t *testing.T) {
	for text, want := range map[string]string{
		"answers: []":                                "a.yml:1:1: this answers file has no version",
		"version: 3\nanswers: []":                    `a.yml:1:10: this drydock reads answers files of version 1 or 2, not "3"`,
		"version: 1\nanswers: [{rows: []}]":          "this entry has no query",
		opening + "  row: []":                        `a.yml:4:3: an answer has no "row"`,
		opening + "  rows: [[1]]":                    "with a list of columns",
		opening + "  columns: [a]\n  rows: [[1, 2]]": "a.yml:5:10: this row must be a list of 1",
		opening + "  csv: a\n  csv_file: b":          "both csv and csv_file",
		opening + `  csv: "a\0"`:                     "a.yml:4:8: this CSV holds a zero byte",
		opening + "  csv_file: gone.csv":             "a.yml:4:13: open ",
		opening + "  csv: \"a\\nx\\n\\ny\"":          "line 3 of this CSV: in a result of one column",
		opening + "  csv: a\n- {query: select * from t where a = - 1, csv: b}": "answered twice",
	} {
		if _, diagnostics := load(t, text, t.TempDir()); !strings.Contains(fmt.Sprint(diagnostics), want) {
			t.Errorf("%q: got %v, want %s", text, diagnostics, want)
		}
	}
}
