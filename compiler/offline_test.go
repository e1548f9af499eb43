package compiler_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"drydock/compiler"
)

const (
	sources  = "sources: [{name: raw, tables: [{name: events, columns: [{name: id}]}, {name: absent}]}]"
	catalog  = "table_schema,table_name,column_name,data_type\nraw,events,id,integer\nraw,events,note,text\n"
	describe = "{% macro describe(r) %}'{% for c in adapter.get_columns_in_relation(r) %}{{ c.name }};{% endfor %}'{% endmacro %}"
)

func TestColumnsFollowThroughTheGraph(t *testing.T) {
	project := files{
		"macros/describe.sql": describe,
		"models/sources.yml":  sources,
		"catalog.csv":         catalog,
		"seeds/kinds.csv":     "kind,weight\na,1\n",
		"models/e.sql":        ephemeral + "select * from {{ source('raw', 'events') }}",
		"models/joined.sql":   "select e.*, k.* from {{ ref('e') }} e, {{ ref('kinds') }} k",
		"models/m.sql":        "select {{ describe(ref('joined')) }}",
	}
	project.compile(t, compiler.Options{Catalog: "catalog.csv", Select: []string{"m"}}).wantQuery("m", "select 'id;note;kind;weight;'")

	// The columns in YAML may be only some, so they do not stand in for the catalog.
	result := project.try(t, compiler.Options{})
	result.wantError("macros/describe.sql:1:", "models/m.sql:1:", "models/e.sql:1:", "--catalog")
	result.wantInScript("joined", "select e.*")
}

func TestAnUnknownTypeIsAnError(t *testing.T) {
	files{
		"models/a.sql": "select mystery() as k",
		"models/m.sql": "select '{% for c in adapter.get_columns_in_relation(ref('a')) %}{{ c.data_type }}{% endfor %}'",
	}.try(t, compiler.Options{}).wantError("models/m.sql:1:", "[unknown-type]")
}

func TestAStructsFieldsComeFromItsModelAndNotFromAnOlderCatalog(t *testing.T) {
	for _, query := range []string{"select s.* from", "with recursive r(n) as (select 1) select s.* from r,"} {
		files{
			"catalog.csv":  "table_schema,table_name,column_name,data_type\nanalytics,a,s,row(old integer)\n",
			"models/a.sql": "select cast(row(1) as row(new integer)) as s",
			"models/b.sql": query + " {{ ref('a') }}",
			"models/m.sql": "select '{{ adapter.get_columns_in_relation(ref('b')) | join(attribute='name') }}'",
		}.compile(t, compiler.Options{Dialect: "trino", Schema: "analytics", Catalog: "catalog.csv"}).wantQuery("m", "select 'new'")
	}
}

func TestComparingAnUnknownTypeIsAnError(t *testing.T) {
	compared := func(other string) files {
		return files{
			"models/a.sql": "select mystery() as k",
			"models/b.sql": "select 1 as k",
			"models/m.sql": "select '{{ adapter.get_columns_in_relation(ref('a')) == adapter.get_columns_in_relation(ref('" + other + "')) }}'",
		}
	}
	compared("b").try(t, compiler.Options{}).wantError("models/m.sql:1:", "[unknown-type]")
	compared("a").compile(t, compiler.Options{}).wantQuery("m", "select 'True'")
	files{
		"models/m.sql": "{% set of = adapter.get_column_schema_from_query %}select '{{ of('select mystery() as k') == of('select other() as k') }}'",
	}.try(t, compiler.Options{}).wantError("models/m.sql:1:", "[unknown-type]")
}

func TestAScriptChecksOnlyWhatItsTemplateReadOfTheCatalog(t *testing.T) {
	const named, starred = "select id, 1 as one", "select *, 1 as one"
	for _, c := range []struct{ parent, read, query, assumed string }{
		{named, "name", "id,one", ""},
		{named, "dtype", "integer,integer", "[{id integer} {one }]"},
		{starred, "name", "id,note,one", "[{id } {note } {one }]"},
		{starred, "dtype", "integer,text,integer", "[{id integer} {note text} {one integer}]"},
		{"select 1 as id union all select cast(2 as bigint)", "dtype", "bigint", ""},
	} {
		result := files{
			"models/sources.yml": sources,
			"catalog.csv":        catalog,
			"models/a.sql":       c.parent + " from {{ source('raw', 'events') }}",
			"models/b.sql":       "select * from {{ ref('a') }}",
			"models/m.sql":       "select '{{ adapter.get_columns_in_relation(ref('b')) | map(attribute='" + c.read + "') | join(',') }}'",
		}.compile(t, compiler.Options{Catalog: "catalog.csv"})
		result.wantQuery("m", "select '"+c.query+"'")
		assumed := ""
		for _, fact := range result.Node(result.Graph.Nodes[len(result.Graph.Nodes)-1]).Reads.Facts {
			assumed += fmt.Sprint(fact.Columns)
		}
		if assumed != c.assumed {
			t.Errorf("reading the %s of %q assumes %s, want %s", c.read, c.parent, assumed, c.assumed)
		}
	}
}

func TestAnExistingTableIsKnownFromTheCatalogAlone(t *testing.T) {
	project := files{
		"macros/describe.sql": describe,
		"catalog.csv":         "table_schema,table_name,column_name,data_type\nanalytics,m,k,text\nanalytics,m,old,text\n",
		"models/m.sql":        incremental + "select {{ describe(this) }} as k, 1 as old",
	}
	result := project.compile(t, compiler.Options{Catalog: "catalog.csv"})
	result.wantQuery("m.initial", "select '' as k, 1 as old")
	result.wantQuery("m", "select 'k;old;' as k, 1 as old")
	project.try(t, compiler.Options{}).wantError("columns of m", "--catalog")
}

func TestExistence(t *testing.T) {
	project := files{
		"models/sources.yml": sources,
		"catalog.csv":        catalog,
		"models/a.sql":       "select 1",
		"models/m.sql": "select {% for r in [ref('a'), source('raw', 'events'), source('raw', 'absent'), this] %}" +
			"{{ load_relation(r) is not none }}, {% endfor %} 1",
	}
	project.compile(t, compiler.Options{}).wantQuery("m", "select true, true, true, true, 1")
	seen := project.compile(t, compiler.Options{Catalog: "catalog.csv"})
	seen.wantQuery("m", "select true, true, false, true, 1")
	seen.wantQuery("m.initial", "select true, true, false, false, 1")

	project["models/m.sql"] = "select {{ adapter.get_relation(none, 'other', 'thing') is none }}"
	project.try(t, compiler.Options{}).wantError("models/m.sql:1:", `"other"."thing"`, "--catalog")
	project.try(t, compiler.Options{Catalog: "catalog.csv"}).wantError("models/m.sql:1:", "does not cover the schema other")
	project["catalog.csv"] = "schema,table,table_type,column\nother,,SCHEMA,\n"
	project.compile(t, compiler.Options{Catalog: "catalog.csv"}).wantQuery("m", "select true")
}

func TestQueriesAreAnsweredFromAFile(t *testing.T) {
	project := files{
		"answers.yml": "version: 1\nanswers: [{query: select  method from pay, columns: [method], rows: [[card], [cash]]}]",
		"models/m.sql": "{% set found = run_query('select method from pay') %}" +
			"select '{{ found.columns[0].values() | join(',') if execute }}'",
	}
	project.compile(t, compiler.Options{Answers: "answers.yml"}).wantQuery("m", "select 'card,cash'")
	missing := project.try(t, compiler.Options{})
	missing.wantError("models/m.sql:1:", "--answers")
	if pending := string(missing.Warehouse.Answers.Pending()); !strings.Contains(pending, "select method from pay") {
		t.Errorf("the query is not pending:\n%s", pending)
	}
}

func TestDateSpinesNeedNoHelp(t *testing.T) {
	result := files{"models/m.sql": `{{ dbt.date_spine('day', "cast('2024-02-01' as date)", "cast('2024-03-01' as date)") }}`}.
		compile(t, compiler.Options{})
	if query := result.files["compiled/p/models/m.sql"]; !strings.Contains(query, "<= 29") {
		t.Errorf("want 29 days:\n%s", query)
	}
}

func TestAHooksStatementsJoinTheScript(t *testing.T) {
	project := files{
		"macros/tidy.sql": "{% macro tidy() %}{% do run_query('delete from audit') %}{% do run_query(\"select nextval('s')\") %}analyze{% endmacro %}" +
			"{% macro peek() %}{% if execute %}select {{ run_query('select n from audit')[0][0] }}{% endif %}{% endmacro %}",
		"models/m.sql": "{{ config(post_hook='{{ tidy() }}') }} select 1 as k",
	}
	project.compile(t, compiler.Options{}).wantInScript("m", "select 1 as k", "delete from audit", "select nextval('s')", "analyze")

	project["models/m.sql"] = "{{ config(post_hook='{{ peek() }}') }} select 1 as k"
	project.try(t, compiler.Options{}).wantError("macros/tidy.sql:1:", "--answers")
}

func TestRunResultsAreUnknown(t *testing.T) {
	files{"dbt_project.yml": "name: p\non-run-end: 'select {{ results | length }}'"}.
		try(t, compiler.Options{}).wantError("dbt_project.yml:2:", "`results`", "--exclude p-on-run-end-0")
}

func TestMicrobatchFiltersItsInputs(t *testing.T) {
	project := files{
		"models/a.sql": "{{ config(event_time='at') }} select 1 as k, now() as at",
		"models/m.sql": "{{ config(materialized='incremental', incremental_strategy='microbatch', unique_key='k', event_time='at'," +
			" batch_size='day', begin='2024-01-01') }} select * from {{ ref('a') }}",
	}
	day := func(n int) time.Time { return time.Date(2024, 3, n, 12, 0, 0, 0, time.UTC) }
	recent := project.compile(t, compiler.Options{Now: day(10)})
	batch := func(day int) string {
		return fmt.Sprintf("at >= '2024-03-%02d 00:00:00+00:00' and at < '2024-03-%02d 00:00:00+00:00'", day, day+1)
	}
	recent.wantInScript("m.initial", "at >= '2024-01-01 00:00:00+00:00'", batch(10))
	recent.wantInScript("m", batch(9), batch(10))
	project.compile(t, compiler.Options{EventTimeStart: day(2), EventTimeEnd: day(4)}).wantInScript("m", batch(2), batch(3), batch(4))
}

func TestUnitTestsReplaceTheModelsSurroundings(t *testing.T) {
	project := files{
		"models/a.sql": "select 1 as k",
		"models/m.sql": incremental + "select k + {{ var('step', 1) }} as k from {{ ref('a') }}" +
			" {% if is_incremental() %} where k > (select max(k) from {{ this }}) {% endif %}",
		"models/unit.yml": `unit_tests:
  - name: adds
    model: m
    overrides: {macros: {is_incremental: true}, vars: {step: 7}}
    given: [{input: "ref('a')", rows: [{k: 5}]}, {input: this, rows: [{k: 4}]}]
    expect: {rows: [{k: 12}]}`,
	}
	const script = "unit.yml/models/adds"
	project.compile(t, compiler.Options{Dialect: "trino"}).wantInScript(script, "should_error", "select k + 7 as k from __dbt__CTE__a", "from __dbt__CTE__m)")

	project["models/unit.yml"] = "unit_tests: [{name: adds, model: m, given: [], expect: {rows: []}}]"
	project.try(t, compiler.Options{}).wantError("models/unit.yml:1:", "gives no rows for it")
}

func TestARenderedSettingCanAskTheWarehouse(t *testing.T) {
	files{
		"models/a.sql": "select 1 as k",
		"models/m.sql": `{{ config(materialized='external', location="{{ load_relation(ref('a')).identifier }}.parquet") }}` +
			" select * from {{ ref('a') }}",
	}.compile(t, compiler.Options{Dialect: "duckdb"}).wantInScript("m", "to 'a.parquet'")
}

func TestAStrategyGetsTheTypesOfTheWholeQuery(t *testing.T) {
	for _, policy := range []string{"ignore", "append_new_columns"} {
		files{
			"macros/m.sql": "{% macro get_incremental_mine_sql(a) %}select '{{ a.dest_columns[0].data_type }} {{ 'numeric' in a.dest_columns | string }}'{% endmacro %}",
			"models/a.yml": "models: [{name: a, config: {materialized: table, contract: {enforced: true}}, columns: [{name: id, data_type: integer}]}]",
			"models/a.sql": "select 1 as id",
			"models/m.sql": "{{ config(materialized='incremental', incremental_strategy='mine', on_schema_change='" + policy + "') }}" +
				"select * from {{ ref('a') }} union all select cast(2.5 as numeric(10,2))",
		}.compile(t, compiler.Options{Dialect: "postgres"}).wantInScript("m", "select 'numeric True'")
	}
}
