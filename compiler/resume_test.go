package compiler_test

import (
	"bytes"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"drydock/compiler"
	"drydock/compiler/tools/cache"
	disk "drydock/internal/files"
	"drydock/parser/source/sourcetest"
)

// resumable is a project in which a compile of a needs few of the other nodes.
func resumable() files {
	return files{
		"dbt_project.yml": "name: p\nsources: {p: {raw: {+tags: landed}}}\ndata_tests: {p: {deep: {+severity: warn}}}\n",
		"models/a.sql":    "select id from {{ ref('rates') }}",
		"models/b.sql":    "select 1 as id",
		"models/c.sql":    "select * from {{ ref('b') }}",
		"seeds/rates.csv": "id\n1\n",
		"seeds/other.csv": "id\n1\n",
		"models/a.yml":    "models: [{name: a, columns: [{name: id, data_tests: [unique, not_null]}]}]",
		"models/deep/b.yml": `models: [{name: b, description: "{{ env_var('ABOUT', '') }}", config: {materialized: table}, ` +
			"columns: [{name: id, tags: key, data_tests: [unique]}]}]",
		"models/raw.yml": "sources: [{name: raw, tables: [{name: t" + strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz0123456789", ""), "}, {name: t") + "}]}]",
	}
}

func TestResuming(t *testing.T) {
	const resumes, startsOver = true, false
	later := func(e *editor) { e.options.Now = e.options.Now.Add(time.Second) }
	selecting := func(words string) func(*editor) { return func(e *editor) { e.options.Select = strings.Fields(words) } }
	writing := func(path, text string) func(*editor) {
		return func(e *editor) { sourcetest.Write(e, e.options.ProjectDir, path, text) }
	}
	for name, c := range map[string]struct {
		with   files
		change func(*editor)
		want   bool
	}{
		"another query":          {nil, writing("models/a.sql", "select 2 as id"), resumes},
		"another's query":        {nil, writing("models/b.sql", "select 2 as id from {{ source('raw', 'tz') }}"), resumes},
		"a seed's rows":          {nil, writing("seeds/other.csv", "id\n2\n"), resumes},
		"a ref to nothing":       {nil, writing("models/a.sql", "select * from {{ ref('cc') }}"), resumes},
		"a column's tag":         {nil, selecting("tag:key"), resumes},
		"a path of properties":   {nil, selecting("path:models/deep/b.yml"), resumes},
		"a selection by setting": {nil, selecting("config.on_schema_change:ignore"), resumes},
		"the graph":              {nil, writing("models/a.sql", "select '{{ graph.nodes['model.p.c'].raw_code if execute }}' as id"), resumes},
		"all models":             {nil, selecting("*"), resumes},
		"a table without a ref":  {files{"models/a.sql": "select '{{ adapter.get_columns_in_relation(this.replace_path(identifier='c')) | map(attribute='name') | join }}' as id"}, later, resumes},
		"a hook on the clock":    {files{"models/c.sql": "{{ config(post_hook='select {{ one() if run_started_at.second % 2 }}') }}select 1", "macros/m.sql": "{% macro one() %}1{% endmacro %}"}, later, resumes},
		"a setting by the clock": {files{"models/c.sql": "{{ config(meta={'at': run_started_at.second}) }}select 1"}, later, resumes},
		"warnings":               {files{"models/c.yml": "models: [{name: c, colums: [], data_tests: [{relationships: {arguments: {to: ref('no'), field: id}}}]}]"}, later, resumes},
		"a test of nothing":      {files{"models/c.yml": "models: [{name: c, data_tests: [{relationships: {arguments: {to: ref('no'), field: id}}}]}]"}, later, resumes},
		"a key in YAML with a warning": {
			files{"models/c.yml": "models: [{name: gone}, {name: c, columns: [{name: id, data_tests: [unique]}]}]"}, writing("models/c.sql", "select 1 as id"), resumes,
		},
		"a broken model": {files{"models/c.sql": "{{ 1 + }}"}, later, resumes},
		"a seed as a fixture": {files{
			"seeds/other.csv": "id;n\n1;2\n", "seeds/other.yml": "seeds: [{name: other, config: {delimiter: ';'}}]", "models/c.sql": "select * from {{ ref('other') }}",
			"models/c.yml": "unit_tests: [{name: u, model: c, given: [{input: ref('other')}], expect: {rows: []}}]",
		}, later, resumes},
		"an override": {files{
			"dbt_packages/q/dbt_project.yml": "name: q", "dbt_packages/q/models/s.yml": "sources: [{name: far, tables: [{name: t}]}]",
			"models/far.yml": "sources: [{name: far, overrides: q, schema: near}]", "models/a.sql": "select id from {{ source('far', 't') }}",
		}, later, resumes},
		"a late ref to what is disabled": {files{"models/c.sql": "{{ config(enabled=false) }}"}, writing("models/a.sql", "select 1 {{ ref('c') if execute }}"), resumes},

		"the project is renamed": {nil, writing("dbt_project.yml", "name: q"), startsOver},
		"a model is disabled":    {nil, writing("models/b.sql", "{{ config(enabled=false) }}"), startsOver},
		"a group":                {files{"models/g.yml": "groups: [{name: g, owner: {name: o}}]"}, writing("models/b.sql", "{{ config(group='g') }}select 1 as id"), startsOver},
		"a cycle":                {nil, writing("models/b.sql", "select * from {{ ref('c') }}"), startsOver},
		"properties":             {nil, writing("models/deep/b.yml", "models: [{name: b}]"), startsOver},
		"a macro among models":   {files{"dbt_project.yml": "name: p\nmacro-paths: [models]"}, writing("models/b.sql", "{% macro m() %}{% endmacro %}select 1 as id"), startsOver},
		"a variable in YAML":     {nil, func(e *editor) { e.options.Env = map[string]string{"ABOUT": "now"} }, startsOver},
		"a damaged manifest":     {nil, func(e *editor) { damageManifest(e.options.ProjectDir) }, startsOver},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			project := resumable()
			maps.Copy(project, c.with)
			e := &editor{T: t, options: compiler.Options{ProjectDir: project.write(t), Dialect: "duckdb", Now: time.Unix(1e9, 0), Env: map[string]string{}}}
			e.compileWithCache()
			e.options.Select = []string{"a"}
			if e.compileWithCache() != resumed {
				t.Fatal("the first selection did not go on from the whole compile")
			}
			if c.change(e); (e.compileWithCache() == resumed) != c.want {
				t.Errorf("resuming is %v, want %v", !c.want, c.want)
			}
			e.options.Select = []string{"b+"} // from what that one left
			e.compileWithCache()
		})
	}
}

// damageManifest changes what it says of b, and leaves its size alone.
func damageManifest(dir string) {
	name := filepath.Join(dir, "target", "manifest.json")
	must(0, os.WriteFile(name, bytes.Replace(must(os.ReadFile(name)), []byte("select 1 as id"), []byte("select 3 as id"), 1), 0o666))
}

// piped gives a file's text only once, as a pipe does.
type piped struct {
	disk.Disk
	name string
	read atomic.Bool
}

func (p *piped) ReadFile(name string, limit int) (string, error) {
	if name == p.name && p.read.Swap(true) {
		return "", nil
	}
	return p.Disk.ReadFile(name, limit)
}

// compileAgain compiles the whole project, calls between, and then compiles a.
func compileAgain(t *testing.T, options compiler.Options, between func(*compiler.Options)) (result *compiler.Result) {
	compile := func() {
		var failure error
		kept := cache.New(options, "")
		kept.FewestSketched = 0
		kept.Compile(nil, func(r *compiler.Result, err error) cache.Printed {
			result, failure = r, err
			return cache.Printed{}
		})
		if failure != nil {
			t.Fatal(failure)
		}
	}
	compile()
	between(&options)
	options.Select = []string{"a"}
	compile()
	return result
}

func TestStartingOverDoesNotReadAPipeAgain(t *testing.T) {
	project := resumable()
	project["piped.csv"] = "table_schema,table_name,column_name,data_type\nraw,ta,id,integer\n"
	options := compiler.Options{ProjectDir: project.write(t), Dialect: "duckdb", Env: map[string]string{}}
	options.Catalog = filepath.Join(options.ProjectDir, "piped.csv")
	result := compileAgain(t, options, func(o *compiler.Options) {
		o.Files = &piped{name: o.Catalog}
		damageManifest(o.ProjectDir)
	})
	if result.Err() != nil || result.Project.IsPartial() {
		t.Errorf("it did not start over, or failed with %v", result.Err())
	}
}

func TestASavedCatalogNeedsOnlyTheNamesOfNodes(t *testing.T) {
	project := resumable()
	project[compiler.CatalogFile] = "table_catalog,table_schema,table_name,table_type,column_name,ordinal_position,data_type,node\n" +
		",analytics,,FETCHED FROM,,0,duckdb,\n,analytics,b,table,id,1,integer,model.p.b\n"
	result := compileAgain(t, compiler.Options{ProjectDir: project.write(t), Dialect: "duckdb", Env: map[string]string{}}, func(*compiler.Options) {})
	if b := result.Project.Resources[1]; result.Err() != nil || b.Name != "b" || b.PatchPath != "" {
		t.Errorf("the properties of b were parsed, or the compile failed with %v", result.Err())
	}
}

func TestTheNamesInGraphNeedNoParsing(t *testing.T) {
	for read, parses := range map[string]bool{
		"graph.nodes.get('model.p.b').alias": false,
		"graph.nodes.values() | selectattr('resource_type', 'eq', 'model') | map(attribute='name') | join": false,
		"graph.nodes.get('model.p.b').config.materialized":                                                 true,
	} {
		project := resumable()
		project["models/a.sql"] = "select '{{ " + read + " if execute }}' as id"
		result := compileAgain(t, compiler.Options{ProjectDir: project.write(t), Dialect: "duckdb", Env: map[string]string{}}, func(*compiler.Options) {})
		if b := result.Project.Resources[1]; result.Err() != nil || b.Name != "b" || (b.PatchPath != "") != parses {
			t.Errorf("%s: parsing the properties of b is not %v, or the compile failed with %v", read, parses, result.Err())
		}
	}
}
