package analysis_test

import (
	"strings"
	"testing"

	"drydock/codegen/analysis"
)

func TestNamesReadsOnlyWhatAStarLeadsTo(t *testing.T) {
	for text, want := range map[string]string{
		"with x as (select * from t), y as (select 1 + as) select a, (select c from u) as z from x, y":  "a; z from ",
		"with x as (select * from t), y as (select * from u), z as (select * from x) select * from z":   "id; a; b from t",
		"with t as (select * from t), x as (with t as (select 1 k) select * from t) select * from t, x": "id; a; b; k from t",
		"with x as (select * from u), u as (select 1 k) select * from x":                                "c; id from u",
		"select a is distinct from b as differs, t.*, 2 * a as twice, b from t union select 1 +":        "differs; id; a; b; twice; b from t",
		"select * from t where id in (select id from u) union all select * from other":                  "id; a; b from t",
	} {
		dialect, asked := lookup(t, "postgres"), []string{}
		result := analysis.Names(text, dialect, func(name analysis.TableName) analysis.Table {
			asked = append(asked, name.Parts[0])
			return resolver(dialect)(name)
		})
		if got := namesIn(result) + " from " + strings.Join(asked, ", "); got != want {
			t.Errorf("%s\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestNamesNeedsNoTypesForAQueryThatCannotBeSkimmed(t *testing.T) {
	dialect := lookup(t, "trino")
	for text, want := range map[string]string{
		"with recursive r(n) as (select 1 union all select n + 1 from r) select * from r, t":           "n; id; a; b",
		"select a, 1 + 1 as two from t match_recognize (order by id pattern (x+) define x as a > 0) m": "a; two",
	} {
		analyseEveryWay(t, "trino", text)
		if result := analysis.Names(text, dialect, resolver(dialect)); result == nil || namesIn(result) != want {
			t.Errorf("%s\n got %+v\nwant %s", text, result, want)
		}
	}
}

func TestNamesAgreesWithInfer(t *testing.T) {
	for _, c := range names {
		analyseEveryWay(t, c.dialect, c.text)
	}
}

func TestNamesTellsAnAliasFromTheRestOfAnExpression(t *testing.T) {
	for _, dialect := range []string{"postgres", "bigquery", "snowflake", "spark", "sqlserver", "trino"} {
		for _, item := range []string{
			"cast(a as int) n", `abs(id) "N"`, "abs(id) isnull", "abs(id) notnull", "interval (id) day", "not (id) n", "sum(id) over () n", "(id) n",
			"abs(id) + id", "exists (select 1) n", "case (id) when 1 then abs(id) end", "abs(id) limit",
		} {
			analyseEveryWay(t, dialect, "select "+item+" from t")
		}
	}
}

func TestNamesReadsTheArmsThatMayAddColumns(t *testing.T) {
	dialect := lookup(t, "snowflake")
	result := analysis.Names("select 1 as a union all select 2 union all by name select 3 as b", dialect, resolver(dialect))
	if got := namesIn(result); got != "A; B" {
		t.Errorf("got %s", got)
	}
}
