package compiler_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"drydock/compiler"
)

const incremental = "{{ config(materialized='incremental') }}"

func TestIsIncrementalHoldsInOneFormOnly(t *testing.T) {
	const query = "select {{ is_incremental() }} as a, {{ dbt.is_incremental() }} as b"
	project := files{
		"models/m.sql":    incremental + query,
		"models/kept.sql": "{{ config(materialized='incremental', full_refresh=false) }}" + query,
		"models/v.sql":    query,
	}
	const yes, no = "select true as a, true as b", "select false as a, false as b"
	usual := project.compile(t, compiler.Options{})
	usual.wantQuery("m", yes)
	usual.wantQuery("m.initial", no)
	usual.wantQuery("v", no)
	usual.wantQuery("v.initial", "")

	refreshed := project.compile(t, compiler.Options{FullRefresh: true})
	refreshed.wantQuery("m", no)
	refreshed.wantQuery("m.initial", "")
	refreshed.wantQuery("kept", yes)
}

func dependencies(c compiled) map[string][]string {
	found := map[string][]string{}
	for _, step := range c.Plan.Steps {
		found[step.ID] = append(step.DependsOn, step.GatedBy...)
	}
	return found
}

func TestDependenciesComeFromBothForms(t *testing.T) {
	result := files{
		"models/parts.sql": "select 1 as k",
		"models/m.sql":     incremental + "select 1 as k {% if is_incremental() %} from {{ ref('parts') }} {% endif %}",
	}.compile(t, compiler.Options{})
	if diff := cmp.Diff([]string{"setup", "model.p.parts"}, dependencies(result)["model.p.m"]); diff != "" {
		t.Error(diff)
	}
}

func TestThePlanOrdersHooksTestsAndModels(t *testing.T) {
	result := files{
		"dbt_project.yml": "name: p\non-run-start: select 1\non-run-end: ['select {{ schemas | length }}', '{# nothing #}']",
		"models/a.sql":    "select 1 as k",
		"models/e.sql":    ephemeral + "select * from {{ ref('a') }}",
		"models/b.sql":    "select * from {{ ref('e') }}",
		"models/py.py":    "def model(dbt, session):\n    return dbt.ref('b')\n",
		"tests/on_a.sql":  "select * from {{ ref('a') }}",
		"tests/both.sql":  "select 1 from {{ ref('a') }}, {{ ref('b') }}",
	}.compile(t, compiler.Options{})
	const start = "operation.p.p-on-run-start-0"
	want := map[string][]string{
		"setup":                      {},
		start:                        {"setup"},
		"model.p.a":                  {"setup", start},
		"test.p.on_a":                {"setup", start, "model.p.a"},
		"model.p.b":                  {"setup", start, "model.p.a", "test.p.on_a"},
		"test.p.both":                {"setup", start, "model.p.a", "model.p.b"},
		"model.p.py":                 {"setup", start, "model.p.b", "test.p.both"},
		"operation.p.p-on-run-end-0": {"test.p.on_a", "test.p.both", "model.p.py"},
	}
	if diff := cmp.Diff(want, dependencies(result)); diff != "" {
		t.Error(diff)
	}
	if python := result.Plan.Steps[6]; !python.External || python.Script != "" {
		t.Errorf("a Python model is not ours to run: %+v", python)
	}
}

func TestHeadersAreRenderedOnceInBothScripts(t *testing.T) {
	result := files{
		"models/parts.sql": "select 1 as k",
		"models/set.sql":   incremental + "{% call set_sql_header(config) %}analyze {{ ref('parts') }};{% endcall %} select 2 as k",
		"models/key.sql":   `{{ config(materialized='incremental', sql_header="analyze {{ ref('parts') }};") }} select 2 as k`,
	}.compile(t, compiler.Options{})
	for _, name := range []string{"set", "set.initial", "key", "key.initial"} {
		result.wantInScript(name, `analyze "analytics"."parts"`, "select 2 as k")
	}
}

func TestAFaultInAMacroShowsBothPositions(t *testing.T) {
	files{
		"macros/walk.sql": "{% macro walk(xs) %}\n\n{% for x in xs %}{% endfor %}\n{% endmacro %}",
		"models/m.sql":    "select 1\n\n\n\n{{ walk(none) }}",
	}.try(t, compiler.Options{}).wantError("macros/walk.sql:3:", "models/m.sql:5:")
}

func TestValuesBehaveAsInPython(t *testing.T) {
	files{
		"dbt_project.yml": "name: p\nvars: {sizes: {a: 1}}",
		"macros/w.sql":    "{% macro w() %}{{ kwargs.pop('w', 0) }}{% endmacro %}",
		"models/m.sql": "{% set q = [] %}{% for i in [1, 2] %}{% set q = q.append(i) %}{% endfor %}" +
			"{% set mine = var('sizes').copy() %}{% do mine.update(b=2) %}" +
			"select '{{ q }}', {{ w(w=3) }}, {{ w() }}, {{ mine | length }}, {{ var('sizes') | length }}",
	}.compile(t, compiler.Options{}).wantQuery("m", "select '[1, 2]', 3, 0, 2, 1")
}

func TestAChangeToASharedValueStaysInItsNode(t *testing.T) {
	const query = "{% do var('xs').append(this.name) %}{% if execute %}{% do graph.nodes.pop('model.p.' ~ this.name) %}{% endif %}" +
		"select '{{ var('xs') | join }}', {{ graph.nodes | length }}"
	result := files{"dbt_project.yml": "name: p\nvars: {xs: [x]}", "models/a.sql": query, "models/b.sql": query}.compile(t, compiler.Options{})
	result.wantQuery("a", "select 'xa', 1")
	result.wantQuery("b", "select 'xb', 1")
}

func TestWhitespaceControlJoinsAComment(t *testing.T) {
	result := files{"models/m.sql": "-- note\n{%- set z = 1 -%}\nselect 1"}.try(t, compiler.Options{})
	if got := result.files["compiled/p/models/m.sql"]; got != "-- noteselect 1" {
		t.Errorf("got %q", got)
	}
}

func TestYAMLIsReadAsInDbt(t *testing.T) {
	result := files{
		"dbt_project.yml": "name: p\nquoting: {identifier: \"{{ 1 > 2 }}\"}\n" +
			"vars:\n  base: &x {a: 1, b: 2}\n  all: [yes, off, 010, 1:30, {<<: *x, b: 3}]\n  twice: 1\n  twice: 2\n",
		"models/m.sql": "select $${{ var('all')[:4] }} {{ var('all')[4].b }} {{ var('twice') }}$$ from {{ this }}",
	}.compile(t, compiler.Options{})
	result.wantQuery("m", `select $$[True, False, 8, 90] 3 2$$ from "analytics".m`)
	if len(result.Diagnostics) != 1 || !strings.Contains(result.Diagnostics[0].Message, "twice") {
		t.Errorf("want one warning of the repeated key, got %v", result.Diagnostics)
	}
}

func TestByteOrderMarksAndCRLFChangeNothing(t *testing.T) {
	clean := files{
		"dbt_project.yml":   "name: p\nmodels:\n  +materialized: table\n",
		"macros/one.sql":    "{% macro one() %}\n1\n{% endmacro %}\n",
		"models/m.sql":      "select {{ one() }} as k\nfrom {{ ref('s') }}\n",
		"models/schema.yml": "models:\n  - name: m\n    columns: [{name: k, tests: [unique]}]\n",
		"seeds/s.csv":       "id,name\n1,a\n",
	}
	saved := files{}
	for name, text := range clean {
		saved[name] = "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n")
	}
	if diff := cmp.Diff(clean.compile(t, compiler.Options{}).files, saved.compile(t, compiler.Options{}).files); diff != "" {
		t.Error(diff)
	}
}

func TestScriptsSeeTheCommandThatBuilds(t *testing.T) {
	result := files{"models/m.sql": "select '{{ flags.WHICH }}' as command"}.compile(t, compiler.Options{})
	result.wantQuery("m", "select 'compile' as command")
	result.wantInScript("m", "select 'build' as command")
}

func TestAFixedClockFixesEveryWayToReadIt(t *testing.T) {
	files{"models/m.sql": "select '{{ run_started_at }}', '{{ modules.datetime.datetime.now() }}', '{{ invocation_id }}'"}.
		compile(t, compiler.Options{Now: time.Date(2024, 2, 3, 4, 5, 6, 0, time.UTC)}).
		wantQuery("m", "select '2024-02-03 04:05:06+00:00', '2024-02-03 04:05:06', '00000000-0000-4000-8000-000000000000'")
}

func TestARefThatParsingCannotSeeIsAnError(t *testing.T) {
	files{"models/a.sql": "select 1", "models/m.sql": "select 1 {% if execute %} from {{ ref('a') }} {% endif %}"}.
		try(t, compiler.Options{}).wantError("models/m.sql:1:39", "-- depends_on: {{ ref('a') }}")
}

func TestInvalidSQLIsBlamedOnItsSourceLine(t *testing.T) {
	project := files{
		"models/e.sql":    ephemeral + "\nselect 1 as k\nfrom from",
		"models/m.sql":    "select * from {{ ref('e') }}",
		"models/fine.sql": "select 1",
	}
	result := project.try(t, compiler.Options{})
	result.wantError("models/e.sql:3:6: PostgreSQL cannot parse this")
	if len(result.Diagnostics) != 1 || result.files["compiled/p/models/m.sql"] == "" ||
		result.files["run/p/models/m.sql"] != "" || result.files["run/p/models/fine.sql"] == "" {
		t.Errorf("want one error, the query without a script, and the other model: %v\n%v", result.Diagnostics, result.files)
	}
	project.compile(t, compiler.Options{NoValidate: true}).wantInScript("m", "from from")
	project.compile(t, compiler.Options{Dialect: "postgres:17"}).wantInScript("m", "from from")
}

func TestAProjectsOwnMaterializationIsRecorded(t *testing.T) {
	result := files{
		"macros/log.sql": `{% materialization log, default %}
			{{ run_hooks(pre_hooks) }}
			{% if load_relation(this) is none %}
				{% call statement('main') %}create table {{ this }} as {{ sql }}{% endcall %}
			{% else %}
				{% set stage = make_temp_relation(this) %}
				{% do run_query('create temporary table ' ~ stage ~ ' as ' ~ sql) %}
				{% set names = adapter.get_columns_in_relation(stage) | map(attribute='name') | join(', ') %}
				{% call statement('main') %}insert into {{ this }} ({{ names }}) select * from {{ stage }}{% endcall %}
			{% endif %}
			{% do adapter.commit() %}
			{{ return({'relations': [this]}) }}
		{% endmaterialization %}`,
		"models/m.sql": "{{ config(materialized='log', pre_hook='analyze') }} select 1 as a, 2 as b",
	}.compile(t, compiler.Options{})
	result.wantInScript("m.initial", "begin", "analyze", `create table "analytics"."m" as`, "commit")
	result.wantInScript("m", "begin", "analyze", "create temporary table", `insert into "analytics"."m" (a, b)`, "commit")
}

func TestChangingTheGraphChangesOneThingForOneNode(t *testing.T) {
	const show = "select '{% if execute %}{% for n in graph.nodes.values() %}{{ n.tags | length }}{{ n.meta | length }}{% endfor %}{% endif %}'"
	result := files{
		"models/a.sql": "{% if execute %}{% set b = graph.nodes['model.p.b'] %}{% do b.tags.append('x') %}{% do b.meta.update(k=1) %}{% endif %}" + show,
		"models/b.sql": show,
	}.compile(t, compiler.Options{})
	result.wantQuery("a", "select '0011'")
	result.wantQuery("b", "select '0000'")
}

// More nodes are tested than one pass over the graph can mark.
func TestATestGatesOnlyWhatIsBelowAllThatItReads(t *testing.T) {
	const models = 600
	project := files{"models/m0.sql": "select 1", "models/aside.sql": "select 1"}
	for i := 1; i < models; i++ {
		project[fmt.Sprintf("models/m%d.sql", i)] = fmt.Sprintf("select * from {{ ref('m%d') }}", i-1)
		project[fmt.Sprintf("tests/above%d.sql", i)] = fmt.Sprintf("select 1 from {{ ref('m%d') }}, {{ ref('m%d') }}", i, max(i-7, 0))
		project[fmt.Sprintf("tests/aside%d.sql", i)] = fmt.Sprintf("select 1 from {{ ref('m%d') }}, {{ ref('m0') }}, {{ ref('aside') }}", i)
	}
	found := dependencies(project.compile(t, compiler.Options{}))
	for i := 2; i < models; i++ {
		want := []string{"setup", fmt.Sprintf("model.p.m%d", i-1), fmt.Sprintf("test.p.above%d", i-1)}
		if got := found[fmt.Sprintf("model.p.m%d", i)]; !slices.Equal(got, want) {
			t.Fatalf("m%d waits for %v, want %v", i, got, want)
		}
	}
}

func TestChangesStayApartWhenManyNodesMakeThem(t *testing.T) {
	project := files{"dbt_project.yml": "name: p\nvars: {xs: [0]}"}
	for i := range 30 {
		project[fmt.Sprintf("models/m%d.sql", i)] = "{% do try_or_compiler_error('no', var('xs').append, this.name) %}select '{{ var('xs') | join }}'"
	}
	result := project.compile(t, compiler.Options{})
	for i := range 30 {
		result.wantQuery(fmt.Sprint("m", i), fmt.Sprintf("select '0m%d'", i))
	}
}

func TestGraphReadsAlikeBeforeAndAfterANodeIsBuilt(t *testing.T) {
	const read = "{{ [n.name, n.alias, n.resource_type, n.config.materialized, n.config.tags, n.config.get('pre_hook'), n.config['pre-hook'], n.config.none_such is defined] }}"
	query := files{
		"models/a.sql": "{{ config(alias='first', tags=['x'], pre_hook='select 1') }}select 1",
		"models/b.sql": "select 1 /*{% if execute %}{% set n = graph.nodes['model.p.a'] %}|" + read + "|{% do tojson(n) %}" + read + "|{% endif %}*/",
	}.compile(t, compiler.Options{}).files["compiled/p/models/b.sql"]
	if parts := strings.Split(query, "|"); parts[1] != parts[2] || !strings.Contains(parts[1], "'first', 'model', 'view', ['x'], None") {
		t.Errorf("got %q", parts)
	}
}

func TestTablesOfOneSourceKeepTheirOwnConfig(t *testing.T) {
	result := files{
		"dbt_project.yml": "name: p\nsources: {p: {raw: {+event_time: usual, named: {+event_time: named}}}}",
		"models/s.yml":    "sources: [{name: raw, tags: [raw], tables: [{name: a}, {name: named}, {name: own, tags: [own]}, {name: z}]}]",
	}.compile(t, compiler.Options{})
	for table, want := range map[string]string{"a": "usual [raw]", "named": "named [raw]", "own": "usual [own raw]", "z": "usual [raw]"} {
		settings := result.Graph.Node("source.p.raw." + table).Config
		if got := fmt.Sprint(settings.Text("event_time"), " ", settings.Tags()); got != want {
			t.Errorf("%s has %s", table, got)
		}
	}
}
