package cache

import (
	"os"
	"path/filepath"
	"time"

	"drydock/compiler/graph/manifest"
	"drydock/compiler/graph/sketch"
	"drydock/internal/output"
)

// sketches is a graph, and what had been read when its project was loaded. The zero value has none.
type sketches struct {
	Loaded loaded
	// ManifestSize spares an attempt to go on from a manifest that something else has replaced. It is -1 if none was written.
	ManifestSize int64

	graph     *sketch.Graph
	variables []string
}

// sketchesFile opens whatever is selected, and however it is printed.
func (c *Cache) sketchesFile() sealed {
	o := c.options
	o.Select, o.Exclude, o.ResourceTypes, o.ExcludeResourceTypes, o.Selector, o.NoWriteJSON = nil, nil, nil, nil, "", false
	o.Now = time.Time{} // what reads the clock is parsed again
	return sealed{dir: c.dir(), name: SketchesName, options: o}
}

// maySketch is false if an earlier manifest decides the selection or the names of nodes, or if no manifest is made.
func (c *Cache) maySketch() bool {
	o := &c.options
	return o.State == "" && !o.Defer && o.Inline == "" && o.Operation == ""
}

// mayResume is false if every node is going to be parsed, or if there is plainly nothing to go on from.
func (c *Cache) mayResume() bool {
	return c.maySketch() && (len(c.options.Select) > 0 || c.options.Selector != "") && c.sketchesFile().stat() != nil
}

func (c *Cache) recallSketches() (earlier sketches) {
	found, ok := c.sketchesFile().open(&earlier)
	if !ok || !c.options.NoWriteJSON && earlier.ManifestSize != c.manifestSize() {
		return sketches{}
	}
	earlier.graph, earlier.variables = sketch.Read(found.tail), found.variables
	return earlier
}

func (c *Cache) manifestSize() int64 {
	if info, err := os.Lstat(filepath.Join(c.dir(), manifest.FileName)); err == nil {
		return info.Size()
	}
	return 0
}

// changed is [compiler.History.Changed].
func (a *attempt) changed() (filenames []string, ok bool) {
	answers := a.reader.answers()
	a.loaded = loadedOf(answers)
	return a.earlier().Loaded.changedIn(a.loaded, answers)
}

func (a *attempt) sketch() *sketch.Graph {
	if !a.maySketch() || a.result.Graph == nil || len(a.result.Graph.All) < a.FewestSketched {
		return nil
	}
	return a.result.Sketches()
}

func (a *attempt) keepSketches(folder *output.Folder, variables []string, g *sketch.Graph, places []manifest.Place) error {
	if g == nil {
		return folder.Remove(SketchesName)
	}
	next := sketches{Loaded: a.loaded, ManifestSize: -1}
	if g.Places = places; places != nil {
		next.ManifestSize = a.manifestSize()
	}
	return a.sketchesFile().seal(folder, variables, next, g.Append)
}
