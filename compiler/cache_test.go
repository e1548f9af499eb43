package compiler_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"drydock/compiler"
	"drydock/compiler/tools/cache"
	disk "drydock/internal/files"
)

// An effort is how much of a compile the cache did.
type effort int

const (
	whole effort = iota
	resumed
	recalled
)

func TestRandomEditsWithTheCache(t *testing.T) {
	var count [recalled + 1]atomic.Int64
	t.Cleanup(func() { // in all, since a project that reads the clock is never spared one
		if count[recalled].Load() < int64(5**editSeeds/2) {
			t.Errorf("only %d compiles were spared", count[recalled].Load())
		}
	})
	for seed := range *editSeeds / 2 {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, uint64(seed), compiler.Options{Dialect: "duckdb"})
			for range 60 {
				count[e.compileWithCache()].Add(1)
				switch choice := e.random.IntN(8); {
				case choice < 4:
					e.edit()
				case choice < 6:
					e.damageTarget()
				}
			}
		})
	}
}

func TestRandomEditsAndSelections(t *testing.T) {
	var count [recalled + 1]atomic.Int64
	t.Cleanup(func() {
		if t.Log(count[resumed].Load(), "resumed"); count[resumed].Load() < int64(5**editSeeds) {
			t.Error("hardly a compile went on from the last")
		}
	})
	for seed := range *editSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, uint64(seed), compiler.Options{Dialect: []string{"duckdb", "postgres", "snowflake"}[seed%3]})
			e.addBystanders()
			for range 80 {
				count[e.compileWithCache()].Add(1)
				switch choice, i := e.random.IntN(20), e.random.IntN(modelCount); {
				case choice < 4:
					e.rewriteQuery(i)
				case choice < 6:
					e.rewriteModel(i)
				case choice < 7:
					e.editSeed()
				case choice < 10:
					e.edit()
				case choice < 11:
					e.damageTarget()
				case choice < 13:
					e.options.Now = e.options.Now.Add(time.Second)
				}
				e.editSelection()
			}
		})
	}
}

// addBystanders adds enough nodes that a selection of a few is a small one, with YAML that no edit touches.
func (e *editor) addBystanders() {
	var tables strings.Builder
	for i := range 80 {
		fmt.Fprintf(&tables, "      - {name: t%d}\n", i)
	}
	e.set("models/far.yml", "sources:\n  - name: far\n    schema: analytics\n    tables:\n      - {name: "+e.anyModel()+", tags: picked}\n"+tables.String())
	e.set("models/near.sql", "select * from {{ source('far', 't1') }}, {{ ref('rates') }}")
	e.set("models/off.sql", "{{ config(enabled=false) }}")
	e.set("models/near.yml", "seeds: [{name: rates, columns: [{name: id, tags: picked, data_tests: [unique]}]}]\nmodels:\n"+
		"  - {name: near, config: {materialized: table}, columns: [{name: id, data_tests: [unique, not_null]}]}\n"+
		"  - {name: off, columns: [{name: id, data_tests: [unique]}]}\n")
}

func (e *editor) editSelection() {
	e.options.Select = strings.Fields(e.pick(
		e.anyModel(), e.anyModel(), e.anyModel(), e.anyModel()+"+1", "+"+e.anyModel(), "near", "rates", "s", "t", "test_name:unique",
		"tag:picked", "path:models/models.yml", "source:raw+1", e.pick("", "config.materialized:table", "nothing"),
	))
	e.options.NoWriteJSON = e.random.IntN(15) == 0
	e.log = append(e.log, fmt.Sprint("-- select ", e.options.Select, " --"))
}

// compileWithCache requires the messages and files of a fresh compile.
func (e *editor) compileWithCache() effort {
	options := e.options
	options.Files = disk.Overlay{Below: disk.Disk{}, Texts: e.unsaved}
	fresh, kept := compiler.Compile(options), cache.New(options, "")
	kept.FewestSketched = 0
	// Then no file is newer than the note, and only its content can give a change away.
	_ = os.Chtimes(filepath.Join(fresh.TargetDir(), cache.NoteName), time.Time{}, time.Now().Add(time.Hour))
	printed, same := kept.Recall()
	took := recalled
	if !same {
		printed = kept.Compile(nil, func(result *compiler.Result, err error) cache.Printed {
			if took = whole; result.Project.IsPartial() {
				took = resumed
			}
			return cache.Printed{Stdout: fmt.Append(nil, describeNodes(result), err)}
		})
	}
	e.same("what is printed", string(printed.Stdout), describeNodes(fresh)+fmt.Sprint(nil))

	written := readFolder(e.T, fresh.TargetDir())
	for _, file := range fresh.Files() {
		e.same(file.Path, written[file.Path], file.Text)
	}
	// A fresh compile has nothing to add to the folder, or to take from it.
	if err := fresh.Write(); err != nil {
		e.Fatal(err)
	}
	for path, text := range readFolder(e.T, fresh.TargetDir()) {
		e.same(path, written[path], text)
		delete(written, path)
	}
	e.same("what is left over", fmt.Sprint(slices.Sorted(maps.Keys(written))), "[]")
	return took
}

// readFolder returns the text of each file below dir, which need not exist.
func readFolder(t testing.TB, dir string) map[string]string {
	texts, below := map[string]string{}, os.DirFS(dir)
	err := fs.WalkDir(below, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			texts[path] = string(must(fs.ReadFile(below, path)))
		}
		return err
	})
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		t.Fatal(err)
	}
	return texts
}

// damageTarget removes, cuts or changes one file of the target folder, often the cache itself.
func (e *editor) damageTarget() {
	target := filepath.Join(e.options.ProjectDir, "target")
	names := must(filepath.Glob(filepath.Join(target, "*", "*", "models", "*.sql")))
	name := filepath.Join(target, e.pick(cache.NoteName, cache.SketchesName, "plan.json", "manifest.json"))
	if len(names) > 0 && e.random.IntN(2) == 0 {
		name = e.pick(names...)
	}
	text, err := os.ReadFile(name)
	if err != nil || len(text) == 0 {
		return
	}
	e.log = append(e.log, "-- "+name+" is damaged --")
	switch at := e.random.IntN(len(text)); e.random.IntN(3) {
	case 0:
		err = os.Remove(name)
	case 1:
		err = os.WriteFile(name, text[:at], 0o666)
	default:
		err = os.WriteFile(name, bytes.Join([][]byte{text[:at], text[at+1:]}, []byte{^text[at]}), 0o666)
	}
	if err != nil {
		e.Fatal(err)
	}
}
