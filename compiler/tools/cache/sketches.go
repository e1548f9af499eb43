package cache

import (
	"os"
	"path/filepath"
	"time"

	"drydock/compiler/graph/manifest"
	"drydock/compiler/graph/sketch"
	"drydock/internal/output"
)

// sketches is a graph, and what had been read when its project was loaded.
type sketches struct {
	Graph  *sketch.Graph
	Loaded loaded
	// ManifestSize spares an attempt to go on from a manifest that something else has replaced.
	ManifestSize int64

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

// recallSketches does not even look if every node is going to be parsed.
func (c *Cache) recallSketches() (earlier sketches, ok bool) {
	if !c.maySketch() || len(c.options.Select) == 0 && c.options.Selector == "" {
		return earlier, false
	}
	found, ok := c.sketchesFile().open(&earlier)
	earlier.variables = found.variables
	return earlier, ok && (c.options.NoWriteJSON || earlier.Graph.Places != nil && earlier.ManifestSize == c.manifestSize())
}

func (c *Cache) manifestSize() int64 {
	if info, err := os.Lstat(filepath.Join(c.dir(), manifest.FileName)); err == nil {
		return info.Size()
	}
	return 0
}

// changed is [compiler.History.Changed].
func (a *attempt) changed() (filenames []string, ok bool) {
	a.loaded = loadedOf(a.reader.answers())
	return a.earlier.Loaded.changedIn(a.loaded)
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
	g.Places = places
	return a.sketchesFile().seal(folder, variables, sketches{Graph: g, Loaded: a.loaded, ManifestSize: a.manifestSize()})
}
