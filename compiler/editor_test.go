package compiler_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"drydock/compiler"
	"drydock/parser/source/sourcetest"
)

// An editor makes random changes to a small project, in which every kind of thing reads every other.
type editor struct {
	*testing.T
	random    *rand.Rand
	options   compiler.Options
	workspace *compiler.Workspace

	texts   map[string]string // by path, as the workspace should see them
	unsaved map[string]string // by file name
	paths   [modelCount]string
	heads   [modelCount]string // the config and refs of each model
	log     []string
	last    string // the path of the latest change

	earlier      *compiler.Snapshot
	seen, drafts int // how much of log that one has, and how many drafts were compared
}

const modelCount = 7

func newEditor(t *testing.T, seed uint64, options compiler.Options) *editor {
	options.ProjectDir, options.Now, options.Env = t.TempDir(), time.Unix(1e9, 0), map[string]string{}
	options.Catalog, options.Answers = filepath.Join(options.ProjectDir, "catalog.csv"), filepath.Join(options.ProjectDir, "answers.yml")
	e := &editor{
		T: t, random: rand.New(rand.NewPCG(seed, 0)), options: options, workspace: compiler.NewWorkspace(options),
		texts: map[string]string{}, unsaved: map[string]string{},
	}
	for i := range modelCount {
		e.paths[i] = fmt.Sprintf("models/m%d.sql", i)
		e.rewriteModel(i)
	}
	for _, edit := range e.fileEdits() {
		edit()
	}
	return e
}

func (e *editor) pick(choices ...string) string { return choices[e.random.IntN(len(choices))] }

// rarely returns text once in so many calls.
func (e *editor) rarely(once int, text string) string {
	if e.random.IntN(once) > 0 {
		return ""
	}
	return text
}

func (e *editor) fileEdits() []func() {
	return []func(){
		e.editSettings, e.editMacros, e.editNaming, e.editProperties, e.editSources, e.editDocs,
		e.editSeed, e.editCatalog, e.editAnswers, e.editUnitTest, e.editOthers,
	}
}

func (e *editor) edit() {
	i := e.random.IntN(modelCount)
	switch kind, others := e.random.IntN(20), e.fileEdits(); {
	case kind < 6:
		e.rewriteQuery(i)
	case kind < 10:
		e.rewriteModel(i)
	case kind < 11:
		text := e.texts[e.paths[i]]
		e.remove(e.paths[i])
		e.paths[i] = fmt.Sprintf(e.pick("models/m%d.sql", "models/marts/m%d.sql", "models/m%d.sql", "models/n%d.sql"), i)
		e.set(e.paths[i], text)
	case kind < 12:
		e.remove(e.pick(e.paths[i], "macros/naming.sql", "models/models.yml", "models/unit.yml", "models/docs.md", "tests/t.sql", "seeds/rates.csv"))
	case kind < 13:
		e.editOptions()
	default:
		others[e.random.IntN(len(others))]()
	}
}

// set saves a file, or leaves it unsaved in an overlay.
func (e *editor) set(path, text string) {
	e.texts[path], e.last, e.log = text, path, append(e.log, "-- "+path+" --\n"+text)
	filename := filepath.Join(e.options.ProjectDir, path)
	if _, open := e.unsaved[filename]; e.random.IntN(2) == 0 {
		e.unsaved[filename] = text
		e.workspace.SetOverlay(path, text)
		return
	} else if open {
		delete(e.unsaved, filename)
		e.workspace.RemoveOverlay(path)
	}
	sourcetest.Write(e, e.options.ProjectDir, path, text)
	e.workspace.Changed(filename)
}

func (e *editor) remove(path string) {
	e.log = append(e.log, "-- "+path+" is removed --")
	filename := filepath.Join(e.options.ProjectDir, path)
	delete(e.unsaved, filename)
	e.workspace.RemoveOverlay(path)
	if err := os.RemoveAll(filename); err != nil {
		e.Fatal(err)
	}
}

func (e *editor) anyModel() string { return fmt.Sprintf("m%d", e.random.IntN(modelCount)) }

func (e *editor) rewriteModel(i int) {
	parent := e.pick("source('raw', 'events')", "ref('rates')", "source('raw', 'people')")
	if i > 0 && e.random.IntN(5) > 0 {
		parent = fmt.Sprintf("ref('m%d')", e.random.IntN(i))
	} else if e.random.IntN(6) == 0 {
		parent = "ref('" + e.anyModel() + "')" // which may make a cycle
	}
	e.heads[i] = "{% set parent = " + parent + " %}" + e.pick(
		"", "", "{{ config(materialized='table') }}", "{{ config(materialized='ephemeral') }}", "{{ config(materialized=kind()) }}",
		"{{ config(materialized='incremental', unique_key='id', on_schema_change='append_new_columns') }}",
		"{{ config(materialized='table', post_hook='alter table {{ this }} add column {{ extra() }} int') }}",
		"{{ config(alias=var('alias', 'plain') ~ '"+fmt.Sprint(i)+"', tags='picked') }}", "{{ config(enabled=var('on', true), schema='other') }}",
	) + e.rarely(25, "{{ config(alias='at' ~ run_started_at.second) }}")
	e.rewriteQuery(i)
}

func (e *editor) rewriteQuery(i int) {
	column := func() string {
		return e.pick(
			"2 as two", "'x' as text", "{{ amount('id') }} as amount", "{{ var('limit') }} as lim", "'{{ env_var('REGION', 'none') }}' as region",
			"{% for c in adapter.get_columns_in_relation(parent) %}1 as had_{{ c.name }}, {% endfor %}0 as rest",
			"{% for c in adapter.get_columns_in_relation(parent) %}1 as had_{{ c.name }}, {% endfor %}0 as rest",
			"{% if execute %}{{ graph.nodes.values() | map(attribute='raw_code') | join | length }}{% else %}0{% endif %} as size",
			"{% if execute %}{{ run_query('select max(id) from raw.events').rows[0][0] }}{% else %}0{% endif %} as top",
			"{{ 1 if adapter.get_relation(this.database, this.schema, '"+e.anyModel()+"') else 0 }} as there",
			"{% for c in adapter.get_columns_in_relation(this.replace_path(identifier='"+e.anyModel()+"')) %}1 as saw_{{ loop.index }}, {% endfor %}0 as seen",
			"'{{ (adapter.get_columns_in_relation(parent) | last).dtype if execute }}' as typed",
			"'{{ graph.nodes.get('model.shop."+e.anyModel()+"', model).config.materialized if execute }}' as made",
			"'{{ run_started_at }}' as began", "'{{ model.description }}' as about", "{{ selected_resources | length }} as chosen",
			"{{ log('hello ' ~ this.name, true) }}3 as three",
		)
	}
	from := e.pick("{{ parent }}", "{{ parent }}", "{{ parent }}", "analytics."+e.anyModel())
	e.set(e.paths[i], e.pick("", "\n\n")+e.heads[i]+"select "+e.pick("id", "id", "*", "1 as id")+", "+column()+e.rarely(3, ", "+column())+" from "+from+
		e.rarely(4, " {% if is_incremental() %}where id > 0{% endif %}")+e.rarely(12, e.pick(" {{ 1 + }} {% if %}", " where where", " {{ amout() }}")))
}

func (e *editor) editSettings() {
	e.set("dbt_project.yml", "name: shop\nvars: {limit: "+e.pick("1", "2")+", on: "+e.pick("true", "true", "false")+"}\n"+
		e.pick("", "models: {shop: {marts: {+materialized: table}}}\n", "models: {+schema: \"{{ env_var('REGION', var('alias', 'here')) }}\"}\n")+
		e.rarely(3, "on-run-end: ['select {{ schemas | length }}']\n")+e.rarely(20, "name: ["))
}

func (e *editor) editMacros() {
	e.set("macros/m.sql", e.pick("", "\n")+"{% macro amount(x) %}{{ adapter.dispatch('scaled')(x) }}{% endmacro %}\n"+
		"{% macro kind() %}{{ return('"+e.pick("view", "table", "ephemeral")+"') }}{% endmacro %}\n"+
		"{% macro extra() %}"+e.pick("added", "more")+"{% endmacro %}\n")
	if e.texts["macros/scaled.sql"] == "" || e.random.IntN(2) == 0 {
		e.set("macros/scaled.sql", "{% macro default__scaled(x) %}{{ x }} * "+e.pick("10", "1.5", "{{ var('limit') }}")+e.rarely(10, "{{ + }}")+"{% endmacro %}\n"+
			e.rarely(4, "{% macro "+e.options.Dialect+"__scaled(x) %}{{ x }} + 1{% endmacro %}"))
	}
}

func (e *editor) editNaming() {
	e.set("macros/naming.sql", "{% macro generate_schema_name(custom, node) %}"+
		e.pick("analytics", "{{ custom or 'analytics' }}", "{{ env_var('REGION', 'analytics') }}", "{{ 'marts' if 'marts' in node.fqn else 'analytics' }}")+"{% endmacro %}")
}

func (e *editor) editProperties() {
	var text strings.Builder
	text.WriteString("models:\n")
	for _, i := range e.random.Perm(modelCount)[:3] {
		fmt.Fprintf(&text, "  - name: m%d\n    description: %s\n    config: {%s}\n    columns:\n      - {name: id, data_type: %s, data_tests: [%s]}\n", i,
			e.pick("plain", `"{{ doc('about') }}"`, `"{{ var('limit') }}"`, `"{{ env_var('REGION', '') }}"`),
			e.pick("", "", "materialized: table, persist_docs: {relation: true}", "materialized: table, contract: {enforced: true}", "tags: picked"),
			e.pick("int", "bigint"), e.pick("unique", "not_null", "{relationships: {arguments: {to: \"ref('"+e.anyModel()+"')\", field: id}}}"))
	}
	e.set("models/models.yml", text.String())
}

func (e *editor) editSources() {
	e.set("models/sources.yml", "sources:\n  - name: raw\n    tables:\n      - {name: events, identifier: "+e.pick("events", "events", "people")+"}\n"+
		"      - {name: people, columns: [{name: id, data_tests: ["+e.pick("unique", "not_null")+"]}]}\n")
}

func (e *editor) editDocs() {
	e.set("models/docs.md", "{% docs about %}"+e.pick("this", "that")+"{% enddocs %}")
}

func (e *editor) editSeed() {
	e.set("seeds/rates.csv", e.pick("id,rate\n1,2\n", "id,rate\n1,2.5\n", "id,rate,name\n1,2,a\n", "id,rate\n3,4\n")+e.rarely(8, "1,2,3,4\n"))
}

func (e *editor) editCatalog() {
	e.set("catalog.csv", "table_schema,table_name,column_name,data_type\nraw,events,id,"+e.pick("integer", "bigint")+"\n"+
		e.pick("", "raw,events,kind,text\n")+e.pick("", "raw,people,id,integer\n", "raw,people,id,integer\n")+e.pick("", "analytics,"+e.anyModel()+",id,integer\n"))
}

func (e *editor) editAnswers() {
	if e.texts["top.csv"] == "" || e.random.IntN(2) == 0 {
		e.set("top.csv", "max\n"+e.pick("5", "6")+"\n")
		if e.texts["answers.yml"] != "" {
			return
		}
	}
	const query = "  - query: select max(id) from raw.events\n"
	e.set("answers.yml", "version: 1\nanswers:\n"+e.pick("", query+"    csv_file: top.csv\n", query+"    csv_file: top.csv\n", query+"    columns: [max]\n    rows: [[7]]\n"))
}

func (e *editor) editUnitTest() {
	i := e.random.IntN(modelCount)
	parent, _, _ := strings.Cut(strings.TrimPrefix(e.heads[i], "{% set parent = "), " %}")
	e.set("models/unit.yml", fmt.Sprintf("unit_tests:\n  - name: u\n    model: m%d\n    given: [{input: \"%s\", rows: [{id: %s}]}]\n    expect: {rows: [{id: 1}]}\n",
		i, parent, e.pick("1", "2")))
}

func (e *editor) editOthers() {
	e.set(e.pick("tests/t.sql", "analyses/a.sql"), "select * from {{ ref('"+e.anyModel()+"') }} where id < "+e.pick("0", "1"))
	e.set("snapshots/s.sql", "{% snapshot s %}{{ config(strategy='check', check_cols='all', unique_key='id') }}select * from {{ ref('"+e.anyModel()+"') }}{% endsnapshot %}")
}

func (e *editor) editOptions() {
	switch o := &e.options; e.random.IntN(5) {
	case 0:
		o.Vars = e.pick("", "limit: 9", "alias: given", "{on: false, limit: 9}")
	case 1:
		o.Env = map[string]string{e.pick("REGION", "OTHER"): e.pick("eu", "us")}
	case 2:
		o.Now = o.Now.Add(time.Second)
	case 3:
		o.Select = strings.Fields(e.pick("", "", "tag:picked+", "+"+e.anyModel(), e.anyModel()+" "+e.anyModel()))
	default:
		o.FullRefresh = !o.FullRefresh
	}
	e.log = append(e.log, fmt.Sprintf("-- options: %+v --", e.options))
	e.workspace.SetOptions(e.options)
}
