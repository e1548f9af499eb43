package diff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"drydock/compiler"
	"drydock/compiler/load/deps"
	"drydock/compiler/load/deps/depstest"
	"drydock/compiler/load/environ"
	"drydock/parser/source/sourcetest"
)

func (r repository) writeModels(models map[string]string) {
	for name, text := range models {
		r.write("p/models/"+name, text)
	}
}

func (r *Report) text(t *testing.T) string {
	var out strings.Builder
	if err := r.WriteText(&out, false); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func wantLines(t *testing.T, text string, lines ...string) {
	t.Helper()
	for _, line := range lines {
		if !strings.Contains(text, line) {
			t.Errorf("there is no %q in:\n%s", line, text)
		}
	}
}

const incremental = "{{ config(materialized='incremental', unique_key='id') }} "

func TestOnlyReadersOfAColumnAreAffected(t *testing.T) {
	r := newRepository(t)
	r.writeModels(map[string]string{
		"stg.sql":          "select id, name, cents / 100 as amount from raw",
		"thru.sql":         "{{ config(materialized='ephemeral') }} select * from {{ ref('stg') }}",
		"facts.sql":        incremental + "with t as (select * from {{ ref('thru') }}) select id, name, amount * 2 as twice from t",
		"names.sql":        incremental + "select id, name from {{ ref('thru') }}",
		"big.sql":          "select id from {{ ref('facts') }} where twice > 5",
		"big/aside.sql":    "select name from {{ ref('facts') }}",
		"exposures.yml":    "exposures: [{name: money, type: dashboard, owner: {name: x}, depends_on: [ref('big')]}, {name: people, type: dashboard, owner: {name: x}, depends_on: [ref('names')]}]",
		"tests.yml":        "models: [{name: thru, columns: [{name: amount, data_tests: [not_null]}]}, {name: facts, columns: [{name: id, data_tests: [unique]}]}]",
		"from_a_seed.sql":  "select code from {{ ref('codes') }}",
		"from_a_label.sql": "select label from {{ ref('codes') }}",
	})
	r.write("p/seeds/codes.csv", "code,label\n1,a\n")
	r.commit()
	r.write("p/models/stg.sql", "select id, name, cents / 100.0 as amount from raw")
	r.write("p/seeds/codes.csv", "code,label\n1,b\n")
	report := r.diff()
	wantLines(t, report.text(t),
		"refresh:\n  facts: what it reads is computed differently, and the rows already loaded came from the old logic of thru\n\n",
		"  stg: amount\n", "  facts: twice\n", "  big: which rows it has", "  from_a_label: label\n")
	if got := fmt.Sprint(report.Downstream, report.Unaffected); got != "[from_a_label facts big money] [from_a_seed names people aside]" {
		t.Errorf("affected and not: %s", got)
	}

	options := r.options()
	options.Select = report.Selection
	var built []string
	for _, n := range compiler.Compile(options).Selected {
		built = append(built, n.Name)
	}
	if slices.Sort(built); fmt.Sprint(built) != "[big codes facts from_a_label not_null_thru_amount stg unique_facts_id]" {
		t.Errorf("%v selects %v", report.Selection, built)
	}
}

func TestOnlyNewErrorsAreListed(t *testing.T) {
	r := newRepository(t)
	r.writeModels(map[string]string{
		"stg.sql": "select 1 as id, 2 as amount",
		"mid.sql": "select * from {{ ref('stg') }}",
		"end.sql": "select\n  id,\n  amount\nfrom {{ ref('mid') }}",
		"old.sql": "select nonesuch from {{ ref('stg') }}",
	})
	r.commit()
	r.write("p/models/old.sql", "-- The fault moves down a line.\nselect nonesuch from {{ ref('stg') }}")
	r.diff()

	r.write("p/models/stg.sql", "select 1 as id, 2 as total")
	report := Run(t.Context(), Options{Ref: "HEAD", Compile: r.options()})
	if found := report.Diagnostics; len(found) != 1 || !found.HasErrors() || found[0].Span.String() != "models/end.sql:3:3" {
		t.Errorf("got %v", found)
	}
	wantLines(t, report.text(t), "New errors:\n  models/end.sql:3:3: ", "  mid: added total; removed amount\n")
}

func TestNewFindingsFarFromTheEdit(t *testing.T) {
	const tested = "models: [{name: stg, columns: [{name: %s, data_tests: [not_null]}]}]"
	const project = "name: p\non-run-start: ['select 1']\nvars: {key: %s}"
	for name, c := range map[string]struct{ path, text, want string }{
		"a reader without a ref":  {"models/stg.sql", "select 1 as id, 3 as kept", "models/then.sql:1:8"},
		"a test in YAML":          {"models/s.yml", fmt.Sprintf(tested, "gone"), "models/s.yml"},
		"a comment in a macro":    {"macros/m.sql", "{% macro picked() %}nonesuch{% endmacro %}", "macros/m.sql"},
		"a new model":             {"models/new.sql", "select nonesuch from {{ ref('stg') }}", "models/new.sql:1:8"},
		"a var beside a run hook": {"dbt_project.yml", fmt.Sprintf(project, "nonesuch"), "models/keyed.sql"},
		"a hook that reads graph": {"models/note.sql", "{{ config(meta={'drop': 'z'}) }}select 1 as id", "models/last.sql:1:8"},
		"the columns of a seed":   {"seeds/rates.csv", "other\n1\n", "models/priced.sql:1:8"},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRepository(t)
			r.writeModels(map[string]string{
				"stg.sql":    "select 1 as id, 2 as amount, 3 as kept",
				"then.sql":   "select amount from analytics.x_all",
				"x_all.sql":  "select * from analytics.stg",
				"quiet.sql":  "select {{ picked() }} from {{ ref('rates') }}",
				"priced.sql": "select rate from {{ ref('rates') }}",
				"s.yml":      fmt.Sprintf(tested, "id"),
				"keyed.sql":  "{{ config(materialized='incremental', unique_key=var('key')) }}select 1 as id",
				"note.sql":   "{{ config(meta={'drop': 'q'}) }}select 1 as id",
				"cut.sql":    "{{ config(materialized='table', post_hook='{{ cut() }}') }}select 1 as id, 2 as q, 3 as z",
				"last.sql":   "select z from {{ ref('cut') }}",
			})
			r.write("p/dbt_project.yml", fmt.Sprintf(project, "id"))
			r.write("p/macros/cut.sql", "{% macro cut() %}{% if execute %}alter table {{ this }} drop column {{ graph.nodes['model.p.note'].config.meta.drop }}{% endif %}{% endmacro %}")
			r.write("p/seeds/rates.csv", "rate\n1\n")
			r.write("p/macros/m.sql", "{# drydock: ignore unknown-column #}\n{% macro picked() %}nonesuch{% endmacro %}")
			r.commit()
			r.write("p/"+c.path, c.text)
			found := errorsIn(Run(t.Context(), Options{Ref: "HEAD", Compile: r.options()}).Diagnostics)
			if len(found) != 1 || !strings.HasPrefix(found[0].Span.String(), c.want) {
				t.Errorf("got %v, want one at %s", found, c.want)
			}
		})
	}
}

func TestUpgradeOfAPackageShows(t *testing.T) {
	r, hub := newRepository(t), depstest.NewHub(t)
	for address, versions := range map[string][]string{"acme/kit": {"1.0.0", "2.0.0"}, "acme/gone": {"1.0.0"}, "acme/fresh": {"1.0.0"}} {
		for _, version := range versions {
			hub.Publish(depstest.Release{Address: address, Version: version, Files: map[string]string{
				"macros/m.sql": "{% macro version() %}'" + version + "'{% endmacro %}", "models/of_" + address[len("acme/"):] + ".sql": "select 1 as id",
			}})
		}
	}
	options := r.options()
	options.Env["DBT_PACKAGE_HUB_URL"] = hub.URL
	install := func(packages string, lockOnly bool) {
		sourcetest.Write(t, options.ProjectDir, "packages.yml", "packages: "+packages)
		if _, faults := deps.Install(t.Context(), deps.Options{Dir: options.ProjectDir, Env: environ.Env(options.Env), LockOnly: lockOnly}); len(faults) > 0 {
			t.Fatal(faults)
		}
	}
	r.write(".gitignore", "dbt_packages/")
	r.write("p/models/m.sql", "select {{ kit.version() }} as v")
	install("[{package: acme/kit, version: 1.0.0}, {package: acme/gone, version: 1.0.0}]", false)
	r.commit()

	install("[{package: acme/kit, version: 2.0.0}, {package: acme/gone, version: 1.0.0}]", true)
	wantLines(t, fmt.Sprint(Run(t.Context(), Options{Ref: "HEAD", Compile: options}).Diagnostics), "the installed kit is still that of HEAD")

	install("[{package: acme/kit, version: 2.0.0}, {package: acme/fresh, version: 1.0.0}]", false)
	report := Run(t.Context(), Options{Ref: "HEAD", Compile: options})
	wantLines(t, report.text(t), "acme/kit: 1.0.0 -> 2.0.0", "acme/fresh: added at 1.0.0", "acme/gone: removed", "select '1.0.0' as v", "select '2.0.0' as v",
		"dbt_packages/kit/macros/m.sql", "added fresh/models/of_fresh.sql", "removed gone/models/of_gone.sql")
	if len(report.Diagnostics) > 0 {
		t.Error(report.Diagnostics)
	}

	hub.Serve("/acme/kit/1.0.0.tar.gz", depstest.Archive(depstest.Entry{Name: "../x"}))
	if found := Run(t.Context(), Options{Ref: "HEAD", Compile: options}).Diagnostics; len(found) != 1 || found.HasErrors() {
		t.Errorf("without the old version: %v", found)
	}
}

func TestBrokenContracts(t *testing.T) {
	r := newRepository(t)
	write := func(query, columns string) {
		const contracted = "config: {materialized: table, contract: {enforced: true}}, columns: "
		r.writeModels(map[string]string{
			"plain.sql": query, "public_v1.sql": query,
			"all.yml": "models: [{name: plain, " + contracted + columns + "}, {name: public, versions: [{v: 1}], " + contracted + columns + "}]",
		})
	}
	write("select 1 as id, 'a'::varchar(5) as code", "[{name: id, data_type: int, constraints: [{type: not_null}]}, {name: code, data_type: varchar(5)}]")
	r.commit()
	write("select 1 as id, 'a'::varchar(9) as code, 2 as more", "[{name: id, data_type: INT, constraints: [{type: not_null}]}, {name: code, data_type: varchar(9)}, {name: more, data_type: int}]")
	if found := r.diff().Diagnostics; len(found) > 0 {
		t.Error(found)
	}
	write("select 1::bigint as id", "[{name: id, data_type: bigint}]")
	found := Run(t.Context(), Options{Ref: "HEAD", Compile: r.options()}).Diagnostics
	const broken = " is broken: id was int and is now bigint; the not_null constraint of id is gone; code is removed"
	wantLines(t, fmt.Sprint(found), "warning: the contract of plain"+broken, "1:1: the contract of public.v1"+broken)
}
