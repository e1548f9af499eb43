package codegen_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"drydock/codegen"
	"drydock/codegen/ir"
	"drydock/dialects"
	"drydock/parser/source"
)

func lookup(t testing.TB, name string) *dialects.Dialect {
	t.Helper()
	d, err := dialects.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func generate(t testing.TB, d *dialects.Dialect, step ir.Step) *codegen.Script {
	t.Helper()
	script, err := codegen.Generate(d, step)
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func written(path, text string) source.Text {
	return source.Verbatim(source.NewFile(path, text).Span(0, len(text)))
}

func TestScriptMapsBackToWhatWasWritten(t *testing.T) {
	d := lookup(t, "postgres")
	script := generate(t, d, &ir.Build{
		Target: d.Relation("db", "dev", "m"), Materialization: "table",
		Query:     written("m.sql", "select 1 as a,\n'<&;\n>' as needle"),
		PostHooks: []ir.Hook{{SQL: written("hook.sql", "select 2;\nselect pin -- why")}},
	})
	for word, want := range map[string]string{"needle": "m.sql:3:7", "pin": "hook.sql:2:8", "commit": ""} {
		at := strings.Index(script.Text, word)
		if span, _ := script.Mapped().Origin(at, at+len(word)); span.String() != want {
			t.Errorf("%s comes from %q, want %q", word, span, want)
		}
	}
	if !strings.Contains(script.Text, "'<&;\n>'") || script.Mapped().Value != script.Text {
		t.Errorf("the query's text has changed:\n%s", script.Text)
	}
}

func TestMovedWithMapsBack(t *testing.T) {
	d := lookup(t, "sqlserver")
	query := written("m.sql", "with a as (select pin)\nselect needle from a")
	script := generate(t, d, &ir.Build{Target: d.Relation("db", "dev", "m"), Materialization: "table", Query: query})
	for word, want := range map[string]string{"pin": "m.sql:1:19", "needle": "m.sql:2:8"} {
		at := strings.Index(script.Text, word)
		if span, _ := script.Mapped().Origin(at, at+len(word)); span.String() != want {
			t.Errorf("%s comes from %q, want %q", word, span, want)
		}
	}
}

func TestStageFitsItsOwnLimit(t *testing.T) {
	d := lookup(t, "sqlserver")
	stage := d.Stage(d.Relation("db", "dev", strings.Repeat("n", 110)), "__dbt_tmp")
	if len(stage.Identifier) != d.Statements.StageMaxBytes || stage.Identifier[0] != '#' {
		t.Errorf("got %s", stage.Identifier)
	}
}

func TestSetupCreatesEachSchemaOnce(t *testing.T) {
	d := lookup(t, "duckdb")
	script := generate(t, d, &ir.Setup{Relations: []dialects.Relation{d.Relation("db", "b", "x"), d.Relation("db", "a", "y"), d.Relation("db", "b", "z")}})
	if want := "create schema if not exists \"db\".\"a\";\n\ncreate schema if not exists \"db\".\"b\";\n"; script.Text != want {
		t.Errorf("got:\n%s", script.Text)
	}
}

const usualText = "some text of a usual length"

// seedOf returns a seed of rows, rounded up to a multiple of three.
func seedOf(d *dialects.Dialect, rows int, text string) *ir.Build {
	row := ",\n    (12345, '" + text + "')"
	three := ir.Rows{SQL: []byte(row + row + row), Ends: []int{len(row), 2 * len(row), 3 * len(row)}}
	return &ir.Build{Target: d.Relation("db", "dev", "s"), Materialization: "table", Seed: &ir.Seed{
		Columns: []ir.Column{{Name: "a", Type: "integer"}, {Name: "b", Type: "text"}},
		Rows: func(yield func(ir.Rows) bool) {
			for n := 0; n < rows && yield(three); n += 3 {
			}
		},
	}}
}

func TestSeedsComeInBatches(t *testing.T) {
	d := lookup(t, "duckdb")
	batch := d.Statements.Seeds.BatchRows
	for _, c := range []struct {
		rows int
		text string
		want []int
	}{
		{3*batch + 3, usualText, []int{batch, batch, batch, 3}},
		{12, strings.Repeat("x", d.Statements.Seeds.BatchBytes/5), []int{5, 5, 2}},
	} {
		var got []int
		for _, insert := range strings.Split(generate(t, d, seedOf(d, c.rows, c.text)).Text, "insert into")[1:] {
			rows := strings.Count(insert, "\n    (12345")
			if got = append(got, rows); strings.Count(insert, ",\n    (12345") != rows-1 {
				t.Errorf("the commas do not lie between the rows of %.200s", insert)
			}
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("got inserts of %v rows, want %v", got, c.want)
		}
	}
}

func BenchmarkGenerate(b *testing.B) {
	for _, name := range []string{"postgres", "duckdb"} {
		d := lookup(b, name)
		target, query := d.Relation("db", "dev", "orders"), written("m.sql", strings.Repeat("select a, b from t union all\n", 20)+"select 1, 2")
		merge := &ir.Load{
			Template: "merge", Stage: d.Stage(target, "__dbt_tmp"), Key: ir.Key{Parts: []ir.Expression{{"", "a"}}},
			Columns: []ir.Column{{Name: "a"}, {Name: "b"}}, Live: true, Schema: ir.SchemaChange{Policy: ir.Ignore, AtRunTime: true},
		}
		for _, c := range []struct {
			kind string
			step ir.Step
		}{
			{"test", &ir.Test{Query: query, FailCalc: "count(*)", WarnIf: "!= 0", ErrorIf: "!= 0"}},
			{"view", &ir.Build{Target: target, Materialization: "view", Query: query, Readers: []ir.Reader{{Relation: target, Kind: "view"}}}},
			{"merge", &ir.Build{Target: target, Materialization: "table", Query: query, Load: merge}},
			{"seed", seedOf(d, 1_000_000, usualText)},
		} {
			b.Run(fmt.Sprint(name, "/", c.kind), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					generate(b, d, c.step)
				}
			})
		}
	}
}
