// Package cache spares a compile the work that the last one did.
//
// After a compile it leaves two files in the target folder. One notes what was read, written and printed. If the same command
// then finds the same bytes in every one of those files, it prints the same again and writes nothing. The other has
// a sketch of each node, from which a compile of a few nodes can go on while only queries have been edited: see [compiler.Resume].
//
// Times and sizes are never trusted, and any doubt about either file means a whole compile.
package cache

import (
	"cmp"
	"os"
	"slices"
	"sync"

	"drydock/compiler"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/graph/sketch"
	"drydock/compiler/load/environ"
	"drydock/compiler/load/project"
	"drydock/internal/files"
	"drydock/internal/ospath"
	"drydock/internal/output"
)

// The names of the cache's files in the target folder.
const (
	NoteName     = ".drydock.cache"
	SketchesName = ".drydock.nodes"
)

// Printed is what a command showed of a compile.
type Printed struct {
	Stdout, Stderr []byte
	Status         int
}

type note struct {
	Printed
	inputs  inputs
	outputs outputs
}

func (n note) pack() packed {
	return pack(n.Stdout, n.Stderr, []byte{byte(n.Status)}, n.inputs.questions, n.inputs.answers[:], n.outputs.paths, n.outputs.checksums[:])
}

func unpackNote(p packed) note {
	return note{Printed{p.next(), p.next(), int(p.next()[0])}, inputs{p.next(), digest(p.next())}, outputs{p.next(), digest(p.next())}}
}

// A Cache serves one compile.
type Cache struct {
	// FewestSketched is the number of nodes from which sketches are kept.
	FewestSketched int

	options compiler.Options
	style   string
}

// New returns the cache for a compile of options. style is whatever else decides what is printed.
func New(options compiler.Options, style string) *Cache {
	if options.Files = files.OrDisk(options.Files); options.Env == nil {
		options.Env = environ.Parse(os.Environ())
	}
	const aboutWhatSketchesCost = 200 // nodes to parse
	return &Cache{FewestSketched: aboutWhatSketchesCost, options: options, style: style}
}

// dir does not know of a target-path in dbt_project.yml, so a project that sets another gets no cache.
func (c *Cache) dir() string {
	return ospath.From(c.options.ProjectDir, cmp.Or(c.options.TargetPath, project.DefaultTargetPath))
}

func (c *Cache) noteFile() sealed { return sealed{c.dir(), NoteName, c.options, c.style} }

// Recall returns what the last compile printed, if this one would change nothing.
func (c *Cache) Recall() (Printed, bool) {
	found, ok := c.noteFile().open()
	if !ok {
		return Printed{}, false
	}
	last := unpackNote(found.content)
	return last.Printed, last.inputs.hold(c.options.Files, found.written) && last.outputs.hold(c.dir())
}

// A Describer says what to print of a result, and of the error in writing it, if there was one.
type Describer func(*compiler.Result, error) Printed

// Compile is [compiler.Compile] and then [compiler.Result.Write]. It returns the last answer of describe. progress may be nil.
func (c *Cache) Compile(progress func(done, total int), describe Describer) Printed {
	c.options.Progress = progress
	if c.mayResume() {
		c.options.Files = files.Pin(c.options.Files) // a pipe can be read only once
		if printed, ok := c.try(c.recallSketches, describe); ok {
			return printed
		}
	}
	printed, _ := c.try(nil, describe)
	return printed
}

// An attempt is one compile, and what there is to keep of it.
type attempt struct {
	*Cache
	earlier func() sketches
	reader  *notingSystem
	loaded  loadedFiles
	result  *compiler.Result
	printed Printed

	variables []string // that were read
}

// try compiles, going on from what recall finds, unless that is nil. It reports false if that turns out not to do.
func (c *Cache) try(recall func() sketches, describe Describer) (Printed, bool) {
	a := attempt{Cache: c, earlier: func() sketches { return sketches{} }, reader: &notingSystem{System: c.options.Files}}
	options, last := c.options, compiler.LastCompile{Changed: a.changed, Keeps: c.keeps}
	if options.Files = a.reader; recall != nil {
		a.earlier, last.Sketches = sync.OnceValue(recall), func() *sketch.Graph { return a.earlier().graph }
		go a.earlier()
	}
	if a.result = compiler.Resume(options, last); a.result == nil {
		return Printed{}, false
	}
	a.printed = describe(a.result, nil)
	if err := a.write(); err != nil {
		return describe(a.result, err), !a.result.Project.IsPartial() // which copies from a manifest that may have changed
	}
	return a.printed, true
}

func (a *attempt) write() error {
	if a.result.Project == nil || a.result.TargetDir() != a.dir() {
		return a.result.Write()
	}
	variables, known := a.result.Project.VariablesRead()
	if !known {
		return a.result.Write()
	}
	if a.result.Project.IsPartial() {
		variables = slices.Compact(slices.Sorted(slices.Values(append(variables, a.earlier().variables...))))
	}
	a.variables = variables
	return a.result.WriteFor(a)
}

// KeepFiles writes the note. Without one, the next compile is only slower.
func (a *attempt) KeepFiles(folder *output.Folder, layout manifest.Layout, written []output.File) {
	if a.result.Repeatable() {
		_ = a.noteFile().seal(folder, a.variables, note{a.printed, a.reader.inputs(), outputsOf(a.dir(), layout, written)}.pack())
	}
}
