package compiler_test

// The tests in this file hold the differences from dbt that public projects brought to light.

import (
	"strings"
	"testing"

	"drydock/compiler"
)

func TestPackagesCanReadTheSettingsOfTheRun(t *testing.T) {
	files{
		"dbt_project.yml": "name: p\nversion: 1.2.3\nvars: {a: 7}\nquoting: {schema: false}",
		"models/m.sql": "{% set run = builtins.ref.config %} select '{{ run.dependencies['p'].version }}' as v," +
			" {{ run.vars.to_dict().a }} as a, {{ adapter.config.quoting.schema }} as {{ adapter.config.project_name }}",
	}.compile(t, compiler.Options{}).wantQuery("m", "select '1.2.3' as v, 7 as a, false as p")
}

func TestOnlyTheScriptOfAMicrobatchModelHasItsWindow(t *testing.T) {
	result := files{
		"models/a.sql": "{{ config(event_time='at') }} select 1 as k, now() as at",
		"models/m.sql": "{{ config(materialized='incremental', incremental_strategy='microbatch', unique_key='k', event_time='at'," +
			" batch_size='day', begin='2024-01-01') }} select * from {{ ref('a') }}",
	}.compile(t, compiler.Options{})
	result.wantQuery("m", `select * from "analytics"."a"`)
	result.wantInScript("m.initial", "at >= '2024-01-01")
}

func TestAMicrobatchModelWhoseLaterBatchesAreEmpty(t *testing.T) {
	files{
		"models/m.sql": "{{ config(materialized='incremental', incremental_strategy='microbatch', unique_key='at', event_time='at'," +
			" batch_size='day', begin='2024-01-01') }}{% if not is_incremental() %}select now() as at{% endif %}",
	}.try(t, compiler.Options{}).wantError("renders to no SQL")
}

func TestTheSQLOfAFixtureIsATemplate(t *testing.T) {
	result := files{
		"models/a.sql":             "select 1 as k",
		"models/m.sql":             "select k from {{ ref('a') }}",
		"tests/fixtures/given.sql": "select {{ 6 * 7 }} as k",
		"models/u.yml": `unit_tests:
  - {name: u, model: m, given: [{input: "ref('a')", format: sql, fixture: given}], expect: {rows: [{k: 1}]}}`,
	}.compile(t, compiler.Options{})
	if query := result.Nodes[len(result.Nodes)-1].Query.Value; !strings.Contains(query, "select 42 as k") {
		t.Errorf("the fixture was not rendered:\n%s", query)
	}
}

func TestOfTestsWithOneNameTheLastKeepsThePath(t *testing.T) {
	result := files{
		"models/m.sql":        "select 1 as k",
		"tests/generic/g.sql": "{% test g(model, sign) %} select 1 from {{ model }} where k {{ sign }} 0 {% endtest %}",
		"models/s.yml":        "models: [{name: m, tests: [{g: {sign: '<'}}, {g: {sign: '>'}}]}]",
	}.compile(t, compiler.Options{})
	if first, last := result.Nodes[1], result.Nodes[2]; last.OutputPath != "p/models/s.yml/g_m__.sql" || first.OutputPath == last.OutputPath {
		t.Errorf("got %s, then %s", first.OutputPath, last.OutputPath)
	}
}

func TestTemplatesSeeTheTypesOfComputedColumns(t *testing.T) {
	files{
		"models/a.sql": "select 'x' || 1 as s, case when true then 1 else 2.5 end as n, current_date - interval '1 day' as t, null as z",
		"models/m.sql": "select '{{ adapter.get_columns_in_relation(ref('a')) | map(attribute='data_type') | join(', ') }}' as types",
	}.compile(t, compiler.Options{}).wantQuery("m", "select 'text, numeric, timestamp without time zone, text' as types")
}

func TestDuckDBRegistersTheFilesOfModelsThatAreNotSelected(t *testing.T) {
	project := files{
		"dbt_project.yml": "name: p\non-run-start: '{{ register_upstream_external_models() }}'",
		"profiles.yml":    "p: {target: t, outputs: {t: {type: duckdb, external_root: lake}}}",
		"models/a.sql":    "{{ config(materialized='external') }} select 1 as k",
		"models/m.sql":    "select * from {{ ref('a') }}",
	}
	const view = `"main"."a" as select * from 'lake/a.parquet'`
	for selected, want := range map[string]bool{"m": true, "+m": false} {
		result := project.compile(t, compiler.Options{Profile: "p", Select: []string{selected}})
		if hook := result.files["run/p/dbt_project.yml/hooks/p-on-run-start-0.sql"]; strings.Contains(hook, view) != want {
			t.Errorf("--select %s gives the hook:\n%s", selected, hook)
		}
	}
}

func TestMacrosCanKeepStateInTheContext(t *testing.T) {
	result := files{
		"macros/n.sql": "{% macro next() %}{% do context.update({'n': context.get('n', 0) + 1}) %}{{ n }}{% endmacro %}",
		"models/a.sql": "select {{ next() }}, {{ next() }}",
		"models/b.sql": "select {{ next() }}",
	}.compile(t, compiler.Options{})
	result.wantQuery("a", "select 1, 2")
	result.wantQuery("b", "select 1")
}

func TestAStatementNeedsNoProperName(t *testing.T) {
	files{
		"macros/h.sql": "{% macro h() %}{% call statement(never_set, fetch_result=true) %}analyze {{ this }}{% endcall %}{% endmacro %}",
		"models/m.sql": "{{ config(post_hook='{{ h() }}') }} select 1 as k",
	}.compile(t, compiler.Options{}).wantInScript("m", `analyze "analytics"."m"`)
}

func TestABlockOfYAMLLosesItsLastLineBreakAsATestsArgument(t *testing.T) {
	files{
		"models/m.sql":        "select 1 as k",
		"tests/generic/g.sql": "{% test g(model, pattern) %} select '{{ pattern }}' {% endtest %}",
		"models/s.yml":        "models:\n- name: m\n  tests:\n  - g:\n      name: n\n      pattern: |\n        a+\n",
	}.compile(t, compiler.Options{}).wantQuery("s.yml/n", "select 'a+'")
}

func TestASettingCanBeValidated(t *testing.T) {
	const query = " select '{{ config.require('size', validator=validation.any['s', 'm']) }}' as size"
	files{"models/m.sql": "{{ config(size='m') }}" + query}.compile(t, compiler.Options{}).wantQuery("m", "select 'm' as size")
	files{"models/m.sql": "{{ config(size='xl') }}" + query}.try(t, compiler.Options{}).wantError("'xl' is not one of ('s', 'm')")
}

func TestAProjectsOwnMaterializationNeedsNoQuery(t *testing.T) {
	files{
		"macros/m.sql": "{% materialization ping, default %}{% do run_query('notify ' ~ this.name) %}{% endmaterialization %}",
		"models/m.sql": "{{ config(materialized='ping') }}",
	}.compile(t, compiler.Options{}).wantInScript("m", "notify m")
}

func TestATestDependsOnItsOwnMacroFirst(t *testing.T) {
	result := files{
		"models/m.sql": "select 1 as k",
		"models/s.yml": "models: [{name: m, columns: [{name: k, tests: [{accepted_values: {values: [1]}}]}]}]",
	}.compile(t, compiler.Options{})
	if got := strings.Join(result.Nodes[1].Macros, " "); got != "macro.dbt.test_accepted_values macro.dbt.get_where_subquery" {
		t.Errorf("got %s", got)
	}
}

func TestColumnsThatDependOnAMissingAnswerAreUnknown(t *testing.T) {
	const asks = "{% if flags.WHICH == 'build' and execute %}{{ run_query('select x from t')[0][0] }}{% endif %}"
	for model, want := range map[string]string{
		"select k from (select 1 as k) s " + asks:      "select 'k' as names",
		"select k " + asks + " from (select 1 as k) s": "",
	} {
		result := files{
			"models/a.sql": model,
			"models/m.sql": "select '{{ adapter.get_columns_in_relation(ref('a')) | map(attribute='name') | join }}' as names",
		}.try(t, compiler.Options{})
		result.wantError("select x from t")
		result.wantQuery("m", want)
	}
}

func TestAModelKeptAsCSVLosesItsTypes(t *testing.T) {
	project := files{
		"models/a.sql": "{{ config(materialized='external', location=var('file')) }} select 1 as k",
		"models/m.sql": "select '{{ adapter.get_columns_in_relation(ref('a')) | map(attribute='dtype') | join }}' as types",
	}
	project.compile(t, compiler.Options{Dialect: "duckdb", Vars: "file: a.parquet"}).wantQuery("m", "select 'INTEGER' as types")
	project.try(t, compiler.Options{Dialect: "duckdb", Vars: "file: a.csv"}).wantError("the type of column k")
}

func TestAProjectsOwnMaterializationMayChangeTheColumns(t *testing.T) {
	files{
		"macros/m.sql": "{% materialization dated, default %}" +
			"{% do run_query('create table ' ~ this ~ ' as select *, now() as at from (' ~ sql ~ ') q') %}{% endmaterialization %}",
		"models/a.sql": "{{ config(materialized='dated') }} select 1 as k",
		"models/m.sql": "select {{ adapter.get_columns_in_relation(ref('a')) | length }} as n",
	}.try(t, compiler.Options{}).wantError("the columns of a, which are unknown", "--catalog")
}

func TestAPartitionThatDBTLeavesOutIsAWarning(t *testing.T) {
	const config = "{{ config(partition_by={'field': 'k', 'data_type': 'string'}, "
	options := compiler.Options{Dialect: "bigquery", Database: "db"}
	table := files{"models/m.sql": config + "materialized='table') }} select 'a' as k"}.compile(t, options)
	if script := table.files["run/p/models/m.sql"]; table.Err() != nil || len(table.Diagnostics) != 1 || script == "" || strings.Contains(script, "partition by") {
		t.Errorf("got %v and\n%s", table.Diagnostics, script)
	}
	load := files{"models/m.sql": config + "materialized='incremental', incremental_strategy='insert_overwrite') }} select 'a' as k"}.try(t, options)
	if load.Err() == nil {
		t.Error("partitions that do not exist are overwritten")
	}
}

func TestSelectedResourcesAreThoseOfABuild(t *testing.T) {
	files{
		"dbt_project.yml": "name: p\non-run-end: select 1",
		"models/m.sql":    "select '{{ selected_resources | join(' ') }}' as ids",
		"models/u.yml":    "unit_tests: [{name: u, model: m, given: [], expect: {rows: [{ids: x}]}}]",
	}.compile(t, compiler.Options{}).wantQuery("m", "select 'model.p.m' as ids")
}
