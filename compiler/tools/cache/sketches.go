package cache

import (
	"os"
	"path/filepath"
	"time"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/graph/sketch"
	"drydock/internal/output"
)

// sketches is a graph, and what had been read when its project was loaded. The zero value has none.
type sketches struct {
	loaded    loadedFiles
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

// mayResume is false if every node is going to be parsed, or if there is plainly nothing to go on from.
func (c *Cache) mayResume() bool {
	return (len(c.options.Select) > 0 || c.options.Selector != "") && c.sketchesFile().stat() != nil
}

func (c *Cache) recallSketches() sketches {
	found, ok := c.sketchesFile().open()
	if !ok {
		return sketches{}
	}
	loaded := loadedFiles{digest(found.content.next()), found.content.next()}
	earlier := sketches{loaded, sketch.Read(found.content), found.variables}
	// This spares an attempt to go on from a manifest that something else has replaced. What is copied from it is checked in any case.
	info, err := os.Lstat(filepath.Join(c.dir(), manifest.FileName))
	if size := earlier.graph.Manifest.Size; !c.options.NoWriteJSON && (err != nil || size == 0 || info.Size() != size) {
		return sketches{}
	}
	return earlier
}

// changed is [compiler.LastCompile.Changed].
func (a *attempt) changed() (filenames []string, ok bool) {
	answers := a.reader.answers()
	a.loaded = loadedOf(answers)
	return a.earlier().loaded.changedIn(a.loaded, answers)
}

// keeps is [compiler.LastCompile.Keeps].
func (c *Cache) keeps(g *graph.Graph) bool { return len(g.All) >= c.FewestSketched }

// KeepLayout writes the sketches. Without them, the next compile is only slower.
func (a *attempt) KeepLayout(folder *output.Folder, layout manifest.Layout) {
	g := a.result.Sketches()
	if g == nil {
		_ = folder.Remove(SketchesName)
		return
	}
	g.Manifest = layout
	_ = a.sketchesFile().seal(folder, a.variables, g.Append(pack(a.loaded.questions[:], a.loaded.answers)))
}
