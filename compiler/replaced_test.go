package compiler_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"drydock/codegen"
	"drydock/compiler"
)

var everyDialect = []string{"postgres", "duckdb", "redshift", "snowflake", "bigquery", "databricks", "spark", "trino", "sqlserver"}

func on(dialect string) compiler.Options {
	return compiler.Options{Dialect: dialect, Database: "db", Schema: "s"}
}

func TestReplacedMacrosTakeEffectOnEveryDialect(t *testing.T) {
	for _, dialect := range everyDialect {
		t.Run(dialect, func(t *testing.T) {
			merge, format := "get_merge_sql", ""
			switch dialect {
			case "duckdb":
				merge = "duckdb__get_merge_sql" // its adapter calls that by name
			case "spark":
				format = "file_format='delta', "
			}
			result := files{
				"macros/m.sql": `{% macro default__create_table_as(temporary, relation, sql, language='sql') %}
						/* own table */ {{ dbt['` + dialect + `__create_table_as'](temporary, relation, sql) }}{% endmacro %}
					{% macro create_view_as(relation, sql) %}/* own view */ {{ dbt.create_view_as(relation, sql) }}{% endmacro %}
					{% macro ` + merge + `(target, source, key, columns, predicates) %}
						{{ dbt.` + merge + `(target, source, key, columns, ['DBT_INTERNAL_DEST.id > 41']) }}{% endmacro %}
					{% macro default__snapshot_merge_sql(target, source, insert_cols) %}
						/* own snapshot */ {{ dbt.default__snapshot_merge_sql(target, source, insert_cols) }}{% endmacro %}
					{% macro default__get_batch_size() %}{{ return(1) }}{% endmacro %}
					{% macro default__apply_grants(relation, grants, should_revoke) %}{% do run_query('grant own on x to y') %}{% endmacro %}`,
				"models/t.sql":    "{{ config(materialized='table') }} select 1 as id",
				"models/v.sql":    "select 1 as id",
				"models/i.sql":    "{{ config(" + format + "materialized='incremental', incremental_strategy='merge', unique_key='id') }} select 1 as id, 2 as n",
				"snapshots/s.sql": "{% snapshot s %}{{ config(" + format + "unique_key='id', strategy='check', check_cols=['n']) }} select 1 as id, 2 as n{% endsnapshot %}",
				"seeds/d.csv":     "id\n1\n2\n",
			}.compile(t, on(dialect))
			result.wantInScript("t", "/* own table */", "grant own")
			result.wantInScript("v", "/* own view */")
			result.wantInScript("i.initial", "/* own table */")
			has := func(path, piece string, least int) {
				if script := result.files["run/p/"+path]; strings.Count(script, piece) < least {
					t.Errorf("want %q in %s:\n%s", piece, path, script)
				}
			}
			has("models/i.sql", "id > 41", 1)
			has("snapshots/s.sql", "/* own snapshot */", 1)
			has("seeds/d.csv", "insert into", 2)
			if script := result.files["run/p/models/i.initial.sql"]; strings.Contains(script, "or replace") {
				t.Errorf("the first build could replace a table:\n%s", script)
			}
		})
	}
}

func TestQueryTagMacros(t *testing.T) {
	result := files{
		"macros/m.sql": `{% macro set_query_tag() %}{% do run_query("alter session set query_tag = 'billing:" ~ model.name ~ "'") %}{{ return('old') }}{% endmacro %}
			{% macro snowflake__unset_query_tag(tag) %}{% do run_query("alter session set query_tag = '" ~ tag ~ "'") %}{% endmacro %}`,
		"models/t.sql": "{{ config(materialized='table', query_tag={'team': 'x'}, pre_hook='select 7', post_hook='select 8') }} select 1 as id",
	}.compile(t, on("snowflake"))
	result.wantInScript("t", "'billing:t'", "select 7", "select 1 as id", "select 8", "'old'")

	files{
		"macros/m.sql": `{% materialization stream, adapter='snowflake' %}{% set before = set_query_tag() %}
			{% call statement('main') %}create or replace stream {{ this }} on table {{ sql }}{% endcall %}
			{% do unset_query_tag(before) %}{{ return({'relations': [this]}) }}{% endmaterialization %}`,
		"models/t.sql": "{{ config(materialized='stream', query_tag='a') }} db.raw.sales",
	}.compile(t, on("snowflake")).wantInScript("t", "set query_tag = 'a'", "create or replace stream", "unset query_tag")
}

func TestReplacedClausesAndOverwrites(t *testing.T) {
	const partitioned = "partition_by={'field': 'day', 'data_type': 'date'}"
	result := files{
		"macros/m.sql": `{% macro cluster_by(columns) %}cluster by own{% endmacro %}
			{% macro get_insert_overwrite_merge_sql(target, source, columns, predicates, include_sql_header=false) %}
				{{ dbt.get_insert_overwrite_merge_sql(target, source, columns, predicates + ['id > 41']) }}{% endmacro %}`,
		"models/i.sql": "{{ config(materialized='incremental', incremental_strategy='insert_overwrite', " + partitioned + ") }} select 1 as id, current_date as day",
	}.compile(t, on("bigquery"))
	result.wantInScript("i.initial", "partition by day", "cluster by own")
	result.wantInScript("i", "declare dbt_partitions_for_replacement", "in unnest(dbt_partitions_for_replacement)", "id > 41")

	files{
		"macros/m.sql": "{% macro location_clause() %} location 's3://own'{% endmacro %}",
		"models/t.sql": "{{ config(materialized='table') }} select 1 as id",
	}.compile(t, on("databricks")).wantInScript("t", "location 's3://own'")
}

func TestAMacroThatCannotTakeEffectFailsOnlyItsNodes(t *testing.T) {
	for name, c := range map[string]struct{ macro, model, message string }{
		"reads the stage": {
			`{% macro get_merge_sql(target, source, key, columns, predicates) %}
				{{ dbt.get_merge_sql(target, source, key, columns, ['id > ' ~ run_query('select min(id) from ' ~ source)[0][0]]) }}{% endmacro %}`,
			"{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }} select 1 as id", "exist only when the script runs",
		},
		"edits unknown columns": {
			`{% macro get_merge_sql(target, source, key, columns, predicates) %}
				{{ dbt.get_merge_sql(target, source, key, columns, predicates) | replace('"a" = ', '"b" = ') }}{% endmacro %}`,
			"{{ config(materialized='incremental', incremental_strategy='merge', unique_key='id') }} select * from raw.t", "its columns are unknown",
		},
		"is never called": {
			"{% macro postgres__refresh_materialized_view(relation) %}refresh materialized view concurrently {{ relation }}{% endmacro %}",
			"{{ config(materialized='materialized_view') }} select 1 as id", "dbt would call the project's postgres__refresh_materialized_view",
		},
	} {
		t.Run(name, func(t *testing.T) {
			result := files{"macros/m.sql": c.macro, "models/m.sql": c.model, "models/other.sql": "{{ config(materialized='incremental') }} select 1 as id"}.try(t, on("postgres"))
			result.wantError(c.message)
			if result.files["run/p/models/m.sql"] != "" || result.files["run/p/models/other.sql"] == "" {
				t.Error("want a script for the other model alone")
			}
		})
	}
	drop := func(statement string) compiled {
		return files{
			"macros/m.sql": "{% macro postgres__drop_relation(relation) %}{% do run_query('" + statement + " ' ~ relation) %}{% endmacro %}",
			"models/m.sql": "{{ config(materialized='table') }} select 1 as id",
		}.try(t, on("postgres"))
	}
	drop("truncate").wantError("does more than that")
	if err := drop("drop table if exists").Err(); err != nil {
		t.Error(err)
	}
}

func TestOnlyTheColumnstoreMacroThatDbtCallsIsRefused(t *testing.T) {
	with := func(prefix string) compiled {
		return files{
			"macros/m.sql": "{% macro " + prefix + "create_clustered_columnstore_index(relation) %}{% endmacro %}",
			"models/m.sql": "{{ config(materialized='table') }} select 1 as id",
		}.try(t, on("sqlserver"))
	}
	with("sqlserver__").wantError("dbt would call")
	if err := errors.Join(with("").Err(), with("fabric__").Err()); err != nil {
		t.Error(err)
	}
}

func TestYearsOfBatches(t *testing.T) {
	for _, dialect := range everyDialect {
		t.Run(dialect, func(t *testing.T) {
			settings := map[string]string{
				"postgres": "unique_key='id', ", "spark": "partition_by='ts', ", "bigquery": "partition_by={'field': 'ts', 'data_type': 'timestamp'}, ",
			}[dialect]
			options := on(dialect)
			options.Now = time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)
			project := func(size, label string) files {
				return files{
					"models/s.yml": "sources: [{name: raw, tables: [{name: t, config: {event_time: ts}}]}]",
					"models/m.sql": "{{ config(" + settings + "materialized='incremental', incremental_strategy='microbatch', event_time='ts', begin='2021-01-01', batch_size='" + size + "') }}" +
						"select id, ts, '" + label + "' as label from {{ source('raw', 't') }}",
				}
			}
			script := project("day", "x").compile(t, options).Nodes[0].Initial.Script
			if folded := script.Folded(); len(folded) > 20_000 {
				t.Errorf("folded, the script has %d bytes", len(folded))
			}
			if dialect != "postgres" {
				got := 0
				for _, statement := range script.Statements {
					if statement.Role != codegen.Guard {
						got += strings.Count(statement.In(script.Text), "as label")
					}
				}
				if got != 3*365 || strings.Contains(script.Text, "7391") || !strings.Contains(script.Text, "2022-06-15") {
					t.Errorf("the script has %d batches, or lacks their times", got)
				}
				return
			}
			project("hour", "{{ model.batch.event_time_start.weekday() if model.batch }}").try(t, options).wantError("more than 5000 batches")
			options.Now = options.Now.AddDate(20, 0, 0)
			project("hour", "x").try(t, options).wantError("more than 100000 batches")
		})
	}
}

func TestYearsOfBatchesThroughTheProjectsMacros(t *testing.T) {
	// Asking for the batch, even in vain, has each planned by itself.
	const asks = "{% do model.batch %}"
	for _, dialect := range []string{"postgres", "trino"} {
		options := on(dialect)
		options.Now = time.Date(2022, 1, 1, 0, 0, 0, 0, time.UTC)
		script := func(comment string) *codegen.Script {
			return files{
				"models/s.yml": "sources: [{name: raw, tables: [{name: t, config: {event_time: ts}}]}]",
				"models/m.sql": "{{ config(unique_key='id', materialized='incremental', incremental_strategy='microbatch', event_time='ts', begin='2021-01-01', batch_size='day') }}" +
					"select id, ts from {{ source('raw', 't') }}",
				"macros/m.sql": "{% macro create_table_as(temporary, relation, sql) %}create table {{ relation }} /* ours " + comment + " */ as {{ sql }}{% endmacro %}",
			}.compile(t, options).Nodes[0].Initial.Script
		}
		for _, comment := range []string{
			"", "{{ local_md5(sql) }}", "{{ model.batch.event_time_start.weekday() if model.batch }}",
			"{{ '2021-11' in sql }}", "{{ sql.count('-11-') }}", "{{ modules.re.findall('2021-11', sql) }}",
			"{% set all %}({{ sql }}){% endset %}{{ (all ~ '').find('2021-11') }}", "{{ [sql] | map('replace', '2021-11', '') | join | length }}",
			"{% set find = sql.find %}{{ find('2021-11') }}", "{{ sql | replace('2021-11', '2021-12') }}", "{% set box = namespace() %}{% set box.sql = sql %}{{ '2021-11' in box.sql }}",
		} {
			got, want := script(comment), script(comment+asks)
			if got.Text != want.Text || got.Folded() != want.Folded() || strings.Count(got.Text, "/* ours") != 365 {
				t.Errorf("on %s, with %q, the script has %d bytes, want %d", dialect, comment, len(got.Text), len(want.Text))
			}
		}
		options.Now = options.Now.AddDate(14, 0, 0) // too many to plan each
		if got := strings.Count(script("{{ sql | trim | length }}").Text, "/* ours"); got != 5478 {
			t.Errorf("on %s, fifteen years have %d batches", dialect, got)
		}
	}
}

func TestABatchThatAModelTellsFromItsRef(t *testing.T) {
	options := on("trino")
	options.Now = time.Date(2022, 1, 1, 0, 0, 0, 0, time.UTC)
	for _, label := range []string{
		"1 if '2021-03-05' in raw | string else 0", "raw | replace('2021-03-05', '2021-03-05 ') | length % 2",
		"[raw] | map('replace', '2021-03-05', '2021-03-05 ') | first | length % 2",
		"1 if execute and raw.event_time_filter and raw.event_time_filter.start.timetuple().tm_yday in (63, 64) else 0",
	} {
		script := files{
			"models/s.yml": "sources: [{name: raw, tables: [{name: t, config: {event_time: ts}}]}]",
			"models/m.sql": "{{ config(materialized='incremental', incremental_strategy='microbatch', event_time='ts', begin='2021-01-01', batch_size='day') }}" +
				"{% set raw = source('raw', 't') %}select ts, {{ " + label + " }} as label from {{ raw }}",
		}.compile(t, options).Nodes[0].Initial.Script.Text
		if got := min(strings.Count(script, "0 as label"), strings.Count(script, "1 as label")); got != 2 {
			t.Errorf("with %s, %d batches stand out, want the two that name that day", label, got)
		}
	}
}

func TestAMacroThatFindsADateOfTheModelsOwnSpelling(t *testing.T) {
	options := on("trino")
	options.Now = time.Date(2022, 1, 1, 0, 0, 0, 0, time.UTC)
	script := files{
		"models/m.sql": "{{ config(unique_key='ts', materialized='incremental', incremental_strategy='microbatch', event_time='ts', begin='2021-01-01', batch_size='day') }}" +
			"select ts from raw.t where day = '{{ model.batch.event_time_start.strftime('%Y%m%d') if model.batch }}'",
		"macros/m.sql": "{% macro create_table_as(temporary, relation, sql) %}create table {{ relation }} /* {{ '202111' in sql }} */ as {{ sql }}{% endmacro %}",
	}.compile(t, options).Nodes[0].Initial.Script.Text
	if got := strings.Count(script, "/* True */"); got != 30 {
		t.Errorf("November has %d batches", got)
	}
}

func TestAFlagLetsAPackageReplaceAMaterialization(t *testing.T) {
	for flags, replaced := range map[string]bool{"": false, "flags: {require_explicit_package_overrides_for_builtin_materializations: false}": true} {
		script := files{
			"dbt_project.yml":       "name: p\n" + flags,
			"packages.yml":          "packages: [{local: other}]",
			"other/dbt_project.yml": "name: other",
			"other/macros/m.sql": `{% materialization view, default %}
				{% call statement('main') %}create view theirs as {{ sql }}{% endcall %}{{ return({'relations': [this]}) }}{% endmaterialization %}`,
			"models/v.sql": "select 1 as id",
		}.compile(t, on("postgres")).files["run/p/models/v.sql"]
		if script == "" || strings.Contains(script, "theirs") != replaced {
			t.Errorf("with %q:\n%s", flags, script)
		}
	}
}
