package compiler_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"drydock/compiler"
)

// A call with plain arguments is remembered, unless it can differ from one node to the next.
func TestTheSameCallOfAMacroInTwoNodes(t *testing.T) {
	for body, want := range map[string]string{
		"{{ x }}":                                    "1 1",
		"{{ this.name }}":                            "a b",
		"{{ model.alias }}":                          "a b",
		"{{ inner() }}":                              "a b",
		"{{ context['this'].name }}":                 "a b",
		"{{ config.get('tags')[0] }}":                "first second",
		"{{ var('own') }}":                           "a b",
		"{{ render('{{ this.name }}') }}":            "a b",
		"{{ dbt.is_incremental() }}":                 "False True",
		"{{ adapter.dispatch('named')() }}":          "a b",
		"{{ 'late' if execute else 'early' }}":       "late late",
		"{{ var('seen').append(1) or var('seen') }}": "[1] [1]",
	} {
		result := files{
			"dbt_project.yml": "name: p\nvars: {own: '{{ this.name }}', seen: []}",
			"macros/m.sql": "{% macro m(x) %}" + body + "{% endmacro %}{% macro inner() %}{{ this.name }}{% endmacro %}" +
				"{% macro default__named() %}{{ this.name }}{% endmacro %}",
			"models/a.sql": "{{ config(tags=['first']) }}select '{{ m(1) }}' as x",
			"models/b.sql": "{{ config(tags=['second'], materialized='incremental') }}select '{{ m(1) }}' as x from {{ ref('a') }}",
		}.compile(t, compiler.Options{})
		var got []string
		for _, n := range result.Nodes {
			got = append(got, strings.Split(n.Query.Value, "'")[1])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%s gives %q, want %s", body, got, want)
		}
	}
}

func TestCallsThatOnlyLookAlike(t *testing.T) {
	files{
		"macros/m.sql": "{% macro m(x=0, y=0) %}{{ [x, y] | tojson }}{% endmacro %}",
		"models/a.sql": "select $${{ m(1) }}{{ m('1') }}{{ m(true) }}{{ m(y=1) }}{{ m(1.0) }}{{ m('a', 'b') }}{{ m('as1:b') }}{{ m(none) }}{{ m('n') }}$$",
	}.compile(t, compiler.Options{}).wantQuery("a", `select $$[1, 0]["1", 0][true, 0][0, 1][1.0, 0]["a", "b"]["as1:b", 0][null, 0]["n", 0]$$`)
}

func TestEachCallOfAMacroHasItsEffects(t *testing.T) {
	const models = 4
	project := files{
		"macros/m.sql": `{% macro says() %}{% if execute %}{{ log('said', info=true) }}{% endif %}{% endmacro %}
			{% macro warns() %}{{ exceptions.warn('warned') }}{% endmacro %}
			{% macro runs() %}{% do adapter.execute('analyze') %}{% endmacro %}
			{% macro today() %}{{ modules.datetime.date.today() }}{% endmacro %}`,
	}
	for i := range models {
		project[fmt.Sprintf("models/m%d.sql", i)] = "{{ says() }}{{ warns() }}{{ runs() }}select '{{ today() }}' as day"
	}
	result := project.compile(t, compiler.Options{Now: time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC)})
	if len(result.Log) != models {
		t.Errorf("the log is %q", result.Log)
	}
	for _, n := range result.Nodes {
		if !n.Reads.Clock || len(n.Diagnostics()) != 1 || !strings.Contains(n.Script.Text, "analyze") {
			t.Errorf("%s read the clock: %t, has the warnings %v, and the script\n%s", n.Name, n.Reads.Clock, n.Diagnostics(), n.Script.Text)
		}
	}
}

func TestAMacroSeesTheVariablesOfItsCallersPackage(t *testing.T) {
	result := files{
		"dbt_project.yml":       "name: p\nvars: {p: {whose: ours}, other: {whose: theirs}}",
		"packages.yml":          "packages: [{local: other}]",
		"other/dbt_project.yml": "name: other",
		"other/models/b.sql":    "select {{ whose() }}",
		"macros/m.sql":          "{% macro whose() %}{{ var('whose') }}{% endmacro %}",
		"models/a.sql":          "select {{ whose() }}",
	}.compile(t, compiler.Options{})
	result.wantQuery("a", "select ours")
	result.wantTokens("compiled/other/models/b.sql", "select theirs")
}

func TestARememberedCallIsNotMadeAgain(t *testing.T) {
	const calls, size = 100, 1 << 20
	project := files{
		"macros/m.sql": "{% macro m(size) %}{{ ('x' * size) | length }}{% endmacro %}",
		"models/a.sql": fmt.Sprintf("select 0{%% for _ in range(%d) %%} + {{ m(%d) }}{%% endfor %%} as x", calls, size),
	}
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	project.compile(t, compiler.Options{})
	if runtime.ReadMemStats(&after); after.TotalAlloc-before.TotalAlloc > calls*size/2 {
		t.Errorf("it allocated %d bytes", after.TotalAlloc-before.TotalAlloc)
	}
}
