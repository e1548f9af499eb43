package compiler_test

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"drydock/cmd/bench/synthetic"
	"drydock/compiler"
	"drydock/compiler/jinja/template"
	"drydock/compiler/render/warehouse"
	"drydock/parser/source"
)

func (fs files) workspace(t testing.TB) *compiler.Workspace {
	return compiler.NewWorkspace(compiler.Options{ProjectDir: fs.write(t), Dialect: "duckdb", Env: map[string]string{}})
}

const listsColumns = "select {% for c in adapter.get_columns_in_relation(ref('a')) %}{{ c.name }}, {% endfor %}0 as z from {{ ref('a') }}"

func TestOnlyWhatReadAChangeIsCompiledAgain(t *testing.T) {
	w := files{
		"models/a.sql": "select 1 as x", "models/columns.sql": listsColumns, "models/child.sql": "select x from {{ ref('a') }}",
		"models/macro.sql": "select {{ one() }}", "models/clock.sql": "select '{{ invocation_id }}'", "models/described.sql": "select 1",
		"macros/one.sql": "{% macro one() %}1{% endmacro %}", "macros/unused.sql": "{% macro two() %}2{% endmacro %}",
		"models/s.yml": "models: [{name: described}]",
	}.workspace(t)
	before := must(w.Snapshot(t.Context()).Result())
	expect := func(want string) {
		t.Helper()
		after := must(w.Snapshot(t.Context()).Result())
		var redone []string
		for _, n := range after.Nodes {
			if !slices.ContainsFunc(before.Nodes, func(old *compiler.Node) bool { return old.Script == n.Script }) {
				redone = append(redone, n.Name)
			}
		}
		if got := strings.Join(slices.Sorted(slices.Values(redone)), " "); got != want || after.Err() != nil {
			t.Errorf("compiled %q again, want %q (%v)", got, want, after.Err())
		}
		before = after
	}
	w.Reload()
	expect("")
	w.SetOverlay("models/a.sql", "select 2 as x")
	expect("a")
	w.SetOverlay("models/a.sql", "select 2 as x, 3 as y")
	expect("a columns")
	w.SetOverlay("macros/unused.sql", "{% macro two() %}22{% endmacro %}")
	expect("")
	w.SetOverlay("macros/one.sql", "{% macro one() %}11{% endmacro %}")
	expect("macro")
	w.SetOverlay("models/s.yml", "models: [{name: described, description: now}]")
	expect("described")
	w.SetOverlay("models/new/folder.sql", "select 1")
	expect("folder")
	w.Tick()
	expect("clock")
}

func TestASnapshotStaysAsItWas(t *testing.T) {
	w := files{"models/a.sql": "select 1 as x", "models/b.sql": listsColumns}.workspace(t)
	first := w.Snapshot(t.Context())
	w.SetOverlay("models/a.sql", "select 1 as y")
	second := w.Snapshot(t.Context())
	for snapshot, want := range map[*compiler.Snapshot]string{second: "select y,", first: "select x,"} {
		if got := must(snapshot.Result()).Nodes[1].Query.Value; !strings.HasPrefix(got, want) {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAnEditToAQueryLeavesTheGraphAlone(t *testing.T) {
	w := files{"models/a.sql": "select 1", "models/b.sql": "select * from {{ ref('a') }}"}.workspace(t)
	a := must(w.Snapshot(t.Context()).Node("model.p.a"))
	w.SetOverlay("models/b.sql", "select 2 from {{ ref('a') }}")
	snapshot := w.Snapshot(t.Context())
	if b := must(snapshot.Node("model.p.b")); !strings.HasPrefix(b.Query.Value, "select 2") || must(snapshot.Graph()).Node(a.ID) != a.Node {
		t.Errorf("the graph was linked again, or the query is old: %s", b.Query.Value)
	}
}

func TestADraftFindsTheFaultsOfOneFile(t *testing.T) {
	snapshot := files{
		"models/a.sql": "select 1 as x", "models/b.sql": listsColumns, "models/c.sql": "select 1 as y", "models/s.yml": "models: [{name: b}]",
		"models/other.yml": "models: [{name: c}]", "macros/one.sql": "{% macro one() %}1{% endmacro %}", "macros/two.sql": "{% macro two() %}2{% endmacro %}",
	}.workspace(t).Snapshot(t.Context())
	const unsure = "needs a snapshot"
	for _, c := range [][3]string{
		{"models/b.sql", "select {{ 1 + }} from {{ ref('a' }}", "template-syntax template-syntax"},
		{"models/b.sql", "select * from {{ ref('aa') }}", "unknown-ref"},
		{"models/c.sql", "select {{ adapter.get_columns_in_relation(ref('b'))[1].name }}", "select z"}, // b comes after c
		{"models/c.sql", "{{ config(materialized='ephemeral') }}select 2", "select 2"},
		{"models/s.yml", "models: [{name: b, columns: [{name: x, data_tests: [uniqe]}]}, {name: d}]", "unknown-macro unused-properties"},
		{"models/s.yml", "models: [", "yaml-syntax"},
		{"models/s.yml", "sources: [{name: raw, tables: [{name: t, data_tests: [{not_null: {arguments: {column_name: id}}}]}]}]", `from "raw"."t"`},
		{"macros/two.sql", "{% macro two() %}", "template-syntax"},
		{"models/a.sql", "select * from {{ ref('b') }}", unsure},
		{"models/c.sql", "{{ config(alias='a') }}select 2", unsure},
		{"models/s.yml", "models: [{name: c}]", unsure},
		{"macros/two.sql", "{% macro one() %}2{% endmacro %}", unsure},
		{"models/new.sql", "select 1", unsure},
		{"dbt_project.yml", "name: q", unsure},
	} {
		found, result := snapshot.Draft(t.Context(), source.NewFile(c[0], c[1]))
		var got []string
		for _, d := range found {
			got = append(got, string(d.Code))
		}
		if result == nil {
			got = append(got, unsure)
		} else if got == nil {
			got = append(got, result.Nodes[len(result.Nodes)-1].Query.Value)
		}
		if !strings.Contains(strings.Join(got, " "), c[2]) {
			t.Errorf("%s as %s: got %q, want %s", c[0], c[1], got, c[2])
		}
	}
	if err := must(snapshot.Result()).Err(); err != nil {
		t.Errorf("a draft changed its snapshot: %v", err)
	}
}

func TestADraftOfWhatOtherYAMLDeclaresNeedsASnapshot(t *testing.T) {
	const described = "snapshots: [{name: s}]"
	snapshot := files{
		"models/m.sql": "select 1 as id", "models/a.yml": described, "models/b.yml": "snapshots: [{name: s, relation: ref('m')}]",
	}.workspace(t).Snapshot(t.Context())
	if found, result := snapshot.Draft(t.Context(), source.NewFile("models/a.yml", "\n"+described)); result != nil {
		t.Errorf("got an answer, with the faults %v", found)
	}
}

func TestACancelledDraftGivesNoAnswer(t *testing.T) {
	snapshot := files{"models/m.sql": "select 1"}.workspace(t).Snapshot(t.Context())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if found, result := snapshot.Draft(ctx, source.NewFile("models/m.sql", "select {{ nothing() }}")); result != nil {
		t.Errorf("got an answer, with the faults %v", found)
	}
}

func TestAWorkspaceFollowsWhatMakesAWarningTestFail(t *testing.T) {
	options := compiler.Options{Dialect: "duckdb", ProjectDir: files{
		"dbt_project.yml": "{name: p, flags: {warn_error: true}}", "tests/t.sql": "{{ config(severity='warn', warn_if='> 7') }} select 1",
	}.write(t)}
	workspace := compiler.NewWorkspace(options)
	for _, c := range []struct{ on, events, want string }{{"", "", "error"}, {"false", "", "warn"}, {"false", "{error: all}", "error"}, {"true", "", "error"}} {
		options.Env = map[string]string{"DBT_WARN_ERROR": c.on, "DBT_WARN_ERROR_OPTIONS": c.events}
		workspace.SetOptions(options)
		result := must(workspace.Snapshot(t.Context()).Result())
		test := result.Nodes[0]
		if got := result.Severity(test.Node); got != c.want || (strings.Count(test.Script.Text, "> 7") == 2) != (c.want == "error") {
			t.Errorf("%+v: the severity is %s, and the script:\n%s", c, got, test.Script.Text)
		}
	}
}

func TestCancellingReachesATemplate(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	snapshot := files{"models/a.sql": "{% if execute %}" + forever("") + "{% endif %}"}.workspace(t).Snapshot(ctx)
	a, offline := must(snapshot.Graph()).Node("model.p.a"), must(snapshot.Warehouse())
	cancel()
	if faults := offline.Query(a, warehouse.Form{}).Errors; len(faults) != 1 || faults[0].Message != template.ErrStopped.Error() {
		t.Errorf("got %v", faults)
	}
}

func TestACancelledSnapshotSpoilsNoOther(t *testing.T) {
	runaway := forever("")
	for path, text := range map[string]string{"models/a.sql": runaway, "models/s.yml": "models: [{name: a, description: \"" + runaway + "\"}]"} {
		w := files{"models/a.sql": "select 1"}.workspace(t)
		w.SetOverlay(path, text)
		ctx, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		if _, err := w.Snapshot(ctx).Result(); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("%s: got %v", path, err)
		}
		cancel()
		w.RemoveOverlay(path)
		if result := must(w.Snapshot(t.Context()).Result()); result.Plan == nil {
			t.Errorf("%s: afterwards, %v", path, result.Err())
		}
	}
}

func TestMemoryStaysFlat(t *testing.T) {
	w := files{"models/a.sql": "select 1 as x", "models/b.sql": listsColumns}.workspace(t)
	// Every text is new, and so is every name, type, key and pattern in it.
	edit := func(i int) {
		w.SetOverlay("models/a.sql", fmt.Sprintf("select cast({{ modules.re.sub('a%d', '', '1') }} as varchar(%[1]d)) as c%[1]d", i))
		if i%20 == 0 {
			w.RemoveOverlay(fmt.Sprintf("models/m%d.sql", i-20))
			w.SetOverlay(fmt.Sprintf("models/m%d.sql", i), fmt.Sprintf("{{ config(key_%d=1) }} select {{ m() }} from {{ ref('b') }}", i))
			w.SetOverlay("macros/m.sql", fmt.Sprintf("{%% macro m() %%}%d{%% endmacro %%}", i))
			w.SetOverlay("models/s.yml", fmt.Sprintf("models: [{name: b, description: '{{ %d }}'}]", i))
		}
		snapshot := w.Snapshot(t.Context())
		if i%10 == 0 {
			must(0, must(snapshot.Result()).Err())
		} else if b := must(snapshot.Node("model.p.b")); !strings.Contains(b.Query.Value, fmt.Sprint("c", i)) {
			t.Fatalf("edit %d gave %s", i, b.Query.Value)
		}
	}
	var live []int
	for i := range 10_000 {
		if edit(i); i%200 == 199 {
			var stats runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&stats)
			live = append(live, int(stats.HeapAlloc))
		}
	}
	// The process's bounded caches fill and empty, so it is the low points that have to stay level.
	const slack = 768 << 10
	if slices.Min(live[35:]) > slices.Min(live[:15])+slack {
		t.Errorf("the live heap, after each 200 edits: %v", live)
	}
	runtime.KeepAlive(w)
}

// BenchmarkEdit times the way from an edit to the diagnostics of that file, and to a whole result.
func BenchmarkEdit(b *testing.B) {
	for _, models := range []int{2000, 20000} {
		project := files(synthetic.Typical(models))
		project["catalog.csv"] = synthetic.Catalog(models)
		dir := project.write(b)
		w := compiler.NewWorkspace(compiler.Options{ProjectDir: dir, Catalog: dir + "/catalog.csv"})
		first := must(w.Snapshot(b.Context()).Result())
		path := first.Graph.Node("model.bench." + synthetic.LastModel(models)).OriginalPath
		edits := 0
		run := func(name, added string, ask func(*compiler.Snapshot) error) {
			b.Run(fmt.Sprintf("%s %d", name, models), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					edits++
					w.SetOverlay(path, project[path]+fmt.Sprintf(added, edits%100))
					must(0, ask(w.Snapshot(b.Context())))
				}
			})
		}
		diagnostics := func(s *compiler.Snapshot) error {
			if found := must(s.Diagnostics(path)); found.HasErrors() {
				return found[0]
			}
			return nil
		}
		run("query", "limit %d", diagnostics)
		run("ref", "-- {{ ref('staging_%d') }}", diagnostics)
		run("whole result", "limit %d", func(s *compiler.Snapshot) error { return must(s.Result()).Err() })
	}
}

func TestADeferredReaderFollowsTheSelectionAndTheManifest(t *testing.T) {
	dir := files{"models/a.sql": "select 1 as id", "models/b.sql": "select * from {{ ref('a') }}"}.write(t)
	options := compiler.Options{ProjectDir: dir, Dialect: "postgres", Env: map[string]string{}}
	builtIn := func(schema string) {
		earlier := options
		earlier.Schema, earlier.TargetPath, earlier.Defer, earlier.Select = schema, "earlier", false, nil
		if err := compiler.Compile(earlier).Write(); err != nil {
			t.Fatal(err)
		}
	}
	options.Defer, options.DeferState = true, filepath.Join(dir, "earlier")
	workspace := compiler.NewWorkspace(options)
	for _, step := range [][3]string{{"prod", "b", "prod"}, {"prod", "a b", "analytics"}, {"staging", "b", "staging"}} {
		builtIn(step[0])
		options.Select = []string{step[1]}
		workspace.SetOptions(options)
		result, err := workspace.Snapshot(t.Context()).Result()
		if err != nil {
			t.Fatal(err)
		}
		if query := result.Nodes[len(result.Nodes)-1].Query.Value; !strings.Contains(query, `"`+step[2]+`"."a"`) {
			t.Errorf("%v: b is %s", step, query)
		}
	}
}

func TestADeferredNodeHasItsOwnNamesInTheGraph(t *testing.T) {
	dir := files{
		"models/a.sql": "select 1 as id",
		"models/b.sql": "select '{{ graph.nodes['model.p.a'].schema if execute }}' as own from {{ ref('a') }}",
	}.write(t)
	options := compiler.Options{ProjectDir: dir, Dialect: "postgres", Env: map[string]string{}, Schema: "prod"}
	must(0, compiler.Compile(options).Write())
	options.Schema, options.Select, options.Defer, options.DeferState = "dev", []string{"b"}, true, filepath.Join(dir, "target")
	if got, want := compiler.Compile(options).Nodes[0].Query.Value, `select 'dev' as own from "prod"."a"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
