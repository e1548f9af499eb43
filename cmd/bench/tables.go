package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"drydock/cmd/bench/synthetic"
	"drydock/dialects"
)

func (b *bench) save(project synthetic.Project) string {
	dir := b.folder()
	check(project.Write(dir))
	return dir
}

// fileOf returns the name of a model's file in a generated project.
func fileOf(dir, model string) string {
	return must(filepath.Glob(filepath.Join(dir, "models/*/*", model+".sql")))[0]
}

func (b *bench) headline() {
	large, small := b.save(synthetic.Typical(b.models)), b.save(synthetic.Typical(5))
	dbtTarget, target := b.folder(), b.folder()
	against := func(work, goal, dir, dbtTarget string, args ...string) {
		ours, theirs := b.around(b.coldRun(dir, 0, args...), b.reference(dir, 0, dbtTarget, args...))
		row(work, ours.String(), theirs.String(), theirs.times(ours), goal)
	}
	heading("Work", "drydock", "dbt", "Times faster", "Goal")
	against(fmt.Sprintf("Cold `compile`, %d models and %d tests", b.models, 2*b.models), "150", large, dbtTarget, "compile")
	against("Cold `parse`", "200", large, b.folder(), "parse")
	one, warmTarget := []string{"compile", "--select", synthetic.LastModel(b.models)}, b.folder()
	warm := func(more ...string) func() cost {
		return func() cost {
			return measure(large, 0, slices.Concat([]string{b.drydock}, one, []string{"--target-path", warmTarget}, more)...)
		}
	}
	warm()()
	same, theirs := b.around(warm(), b.reference(large, 0, dbtTarget, one...))
	row("`compile --select` one model again, both caches warm", same.String(), theirs.String(), theirs.times(same), "200")
	query := fileOf(large, synthetic.LastModel(b.models))
	original, edits := must(os.ReadFile(query)), 0
	edited := b.median(func() cost {
		edits++
		check(os.WriteFile(query, fmt.Appendf(nil, "%s-- edit %d", original, edits), 0o666))
		return warm()()
	})
	check(os.WriteFile(query, original, 0o666))
	row("The same after an edit to its query", edited.String(), theirs.String(), theirs.times(edited), "200")
	whole := b.median(warm("--no-partial-parse"))
	row("The same without our cache, as after any other edit", whole.String(), theirs.String(), theirs.times(whole), "-")
	against(fmt.Sprintf("Cold `compile`, %d heavy models", b.models/4), "150", b.save(synthetic.Heavy(b.models/4)), b.folder(), "compile")
	against("Cold `compile`, 5 models", "200", small, b.folder(), "compile")

	heading("Work", "Cost", "A cold `compile`", "Ratio", "Goal")
	compile := b.coldRun(large, 0, "compile")
	again := func() cost { return measure(large, 0, b.drydock, "compile", "--target-path", target) }
	again()
	written := time.Now()
	copying := b.floorOf(large, target)
	floor, cold := b.inTurn(copying, compile)
	row("The floor: only reading the inputs and writing the outputs", floor.String(), cold.String(), "`compile` takes "+cold.times(floor)+" times that", "at most 2")
	second, cold := b.inTurn(again, compile)
	row("A second `compile`", second.String(), cold.String(),
		fmt.Sprintf("%s of the first; %d SQL files rewritten", second.times(cold), changedSince(target, written)), "0.25; none")
	// Not in turn: a compile is slower just after one of ten times the size, which would flatter the ratio.
	floor, cold = b.median(copying), b.median(compile)
	tenfold, tenfoldTarget := b.save(synthetic.Typical(10*b.models)), b.folder()
	huge := b.cold(tenfold, "compile")
	row(fmt.Sprintf("Cold `compile`, %d models", 10*b.models), huge.String(), cold.String(),
		fmt.Sprintf("%s times the time, %s the memory", huge.times(cold), ratio(float64(huge.peak), float64(cold.peak))), "at most 12")
	measure(tenfold, 0, b.drydock, "compile", "--target-path", tenfoldTarget)
	hugeFloor := b.median(b.floorOf(tenfold, tenfoldTarget))
	row(fmt.Sprintf("The floor, %d models", 10*b.models), hugeFloor.String(), huge.String(),
		fmt.Sprintf("%s times the floor of %d; `compile` takes %s times that", hugeFloor.times(floor), b.models, huge.times(hugeFloor)), "-")
}

func changedSince(dir string, since time.Time) (files int) {
	check(filepath.WalkDir(dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(path) == ".sql" && must(entry.Info()).ModTime().After(since) {
			files++
		}
		return err
	}))
	return files
}

// realProjects times projects that were named with -project. They may have nodes that need a catalog.
func (b *bench) realProjects() {
	if len(b.projects) == 0 {
		return
	}
	heading("Project", "drydock", "dbt", "Times faster")
	for _, project := range b.projects {
		words := strings.Split(project, ",")
		dir, args := words[0], append([]string{"compile"}, words[1:]...)
		ours, theirs := b.around(b.coldRun(dir, 1, args...), b.reference(dir, 2, b.folder(), args...))
		if theirs.status != 0 {
			theirs = cost{} // it stops at its first error, so there is nothing to compare
		}
		row(nameOf(dir), ours.String(), theirs.String(), theirs.times(ours))
	}
}

func nameOf(dir string) string { return filepath.Base(filepath.Dir(dir)) + "/" + filepath.Base(dir) }

// commands times each command on a small and a large project, in which one model has changed since the last commit.
func (b *bench) commands() {
	type timing struct {
		name string
		cost cost
	}
	all := func(models int) []timing {
		project := synthetic.Typical(models)
		dir, model := b.save(project), synthetic.LastModel(models)
		timings := []timing{{"`compile`", b.cold(dir, "compile")}}
		git := []string{"git", "-c", "user.name=bench", "-c", "user.email=bench@localhost", "-c", "gc.auto=0"}
		for _, command := range [][]string{{"init", "-q"}, {"add", "."}, {"commit", "-qm", "Start"}} {
			measure(dir, 0, slices.Concat(git, command)...)
		}
		state := b.folder()
		measure(dir, 0, b.drydock, "parse", "--target-path", state)
		edited := fileOf(dir, model)
		original := string(must(os.ReadFile(edited)))
		check(os.WriteFile(edited, []byte(original+"limit 1"), 0o666))
		timings = append(timings, timing{"`compile --select state:modified+`", b.cold(dir, "compile", "--select", "state:modified+", "--state", state)})
		for _, command := range []string{
			"ls", "check", "columns", "lineage " + model + ".total", "golden update", "golden check", "diff HEAD",
			"export psql", "export make", "export airflow", "report",
		} {
			timings = append(timings, timing{"`" + strings.Replace(command, model, "model", 1) + "`", b.warm(dir, 1, strings.Fields(command)...)})
		}
		timings = append(timings, timing{"`transpile` of a query for each model", b.transpile(models)})
		sync, run := b.connected(models)
		timings = append(timings, timing{"`deps`, for a package of as many", b.deps(models)}, timing{"`sync`, on DuckDB", sync}, timing{"`run`, on DuckDB", run})
		shown, finished := b.watch(dir, edited, original)
		return append(timings, timing{"`--watch`: a saved model is shown", shown}, timing{"`--watch`: the whole plan is back", finished})
	}
	small, large := all(5), all(b.models)
	heading("Command", "5 models", fmt.Sprintf("%d models", b.models), "Times a cold `compile`")
	for i, timing := range large {
		row(timing.name, small[i].cost.String(), timing.cost.String(), timing.cost.times(large[0].cost))
	}
}

func (b *bench) transpile(queries int) cost {
	dir := b.save(synthetic.Project{"queries.sql": synthetic.Queries(queries), "catalog.csv": synthetic.Catalog(queries)})
	return b.warm(dir, 0, "transpile", "queries.sql", "--dialect", "snowflake", "--catalog", "catalog.csv")
}

func (b *bench) dialects() {
	project := synthetic.Typical(b.models)
	// No strategy is on every engine, so each gets its default.
	for name, text := range project {
		for _, strategy := range []string{"merge", "delete+insert"} {
			text = strings.Replace(text, ", incremental_strategy='"+strategy+"'", "", 1)
		}
		project[name] = text
	}
	dir, catalog := b.save(project), b.folder()
	check(os.WriteFile(catalog, []byte(synthetic.Catalog(b.models)), 0o666))
	heading("Dialect", "Cold `compile`", "With `--from postgres --catalog`")
	for _, name := range dialects.Names() {
		args := []string{"compile", "--dialect", name}
		row(name, b.cold(dir, args...).String(), b.cold(dir, append(args, "--from", "postgres", "--catalog", catalog)...).String())
	}
}

func (b *bench) shapes() {
	heading("Project", "Cold `compile`", "Times a quarter of the size")
	for _, shape := range synthetic.Shapes() {
		whole := b.cold(b.save(shape.Make(shape.Size)), "compile")
		row(fmt.Sprintf(shape.Name, shape.Size), whole.String(), whole.times(b.cold(b.save(shape.Make(shape.Size/4)), "compile")))
	}
}
