package compiler

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"drydock/compiler/emit/plan"
	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/load/project"
	"drydock/compiler/render/answers"
	"drydock/internal/output"
	"drydock/parser/source"
)

const (
	compiledFolder = "compiled/"
	runFolder      = "run/"
	setupPath      = runFolder + "setup.sql"
)

// A File is one SQL file of the target folder.
type File struct {
	Path string // slash-separated, from the target folder
	Text string
	// Node is nil for the scripts of setup and of junctions. IsScript tells run/ from compiled/.
	Node     *Node
	Form     *Form
	IsScript bool
}

// Mapped returns the file's text with the source of each part.
func (f File) Mapped() source.Text {
	switch {
	case f.Form == nil:
		return source.Text{Value: f.Text}
	case f.IsScript:
		return f.Form.Script.Mapped()
	}
	return *f.Form.Query
}

// Files returns the queries and scripts, in the order of their nodes.
func (r *Result) Files() []File {
	files := make([]File, 0, 2*len(r.Nodes)+1)
	if r.Plan != nil {
		files = append(files, File{Path: setupPath, Text: r.Setup, IsScript: true})
		if r.Plan.HasJunctions() {
			files = append(files, File{Path: plan.JunctionPath, Text: plan.JunctionScript, IsScript: true})
		}
	}
	for _, n := range r.Nodes {
		for _, form := range n.Forms() {
			path := n.OutputPath
			if form == n.Initial {
				path = graph.InitialPath(path)
			}
			if form.Query != nil {
				files = append(files, File{compiledFolder + path, form.Query.Value, n, form, false})
			}
			if form.Script != nil {
				files = append(files, File{runFolder + path, form.Script.Text, n, form, true})
			}
		}
	}
	return files
}

// Write brings the target folder up to date: with manifest.json after [Parse], and
// with the SQL files and plan.json too after [Compile]. The error is a [*source.Diagnostic].
//
// The old plan goes first and the new one comes last, so a plan.json that
// exists always describes whole files, whenever the process is stopped.
func (r *Result) Write() error { return r.WriteFor(nil) }

// A Keeper is told what a compile writes, while the target folder is locked.
type Keeper interface {
	// KeepLayout is called beside the writing of other files. The layout is empty if no manifest is written.
	KeepLayout(*output.Folder, manifest.Layout)
	// KeepFiles is given the queries and scripts too, once everything has been written. KeepLayout may not have ended.
	KeepFiles(*output.Folder, manifest.Layout, []output.File)
}

// WriteFor is [Result.Write]. If that writes the queries and scripts, it tells keeper, which may be nil.
func (r *Result) WriteFor(keeper Keeper) error {
	_, err := os.Stat(filepath.Join(r.TargetDir(), plan.FileName))
	if r.options.isAside() || r.Graph == nil && (err != nil || r.scope == onlyParsed) {
		return nil
	}
	return r.InTarget(func(folder *output.Folder) error { return r.writeTo(folder, keeper) })
}

func (r *Result) writeTo(folder *output.Folder, keeper Keeper) error {
	if r.scope == onlyParsed {
		return r.writeManifest(folder, nil, func() {})
	}
	if err := folder.Remove(plan.FileName); err != nil || r.Warehouse == nil {
		return err
	}
	if r.scope == someCompiled {
		return folder.Sync(r.outputFiles(), func(string) bool { return true })
	}
	// Encoding keeps one core busy while the others wait for the file system.
	var manifestErr, planErr error
	var encoding, keeping sync.WaitGroup
	defer keeping.Wait()
	var layout *manifest.Layout
	encoded := func() {}
	if keeper != nil {
		layout = new(manifest.Layout)
		encoded = func() { keeping.Go(func() { keeper.KeepLayout(folder, *layout) }) }
	}
	encoding.Go(func() { manifestErr = r.writeManifest(folder, layout, encoded) })
	if r.Plan != nil {
		encoding.Go(func() { planErr = folder.Draft(plan.FileName, r.Plan.Write) })
	}
	written := r.outputFiles()
	err := folder.Sync(written, r.staying())
	encoding.Wait()
	if err = cmp.Or(err, manifestErr, planErr); r.Plan != nil {
		err = folder.Publish(plan.FileName, err)
	}
	if err == nil && keeper != nil {
		keeper.KeepFiles(folder, *layout, written)
	}
	return err
}

func (r *Result) outputFiles() []output.File {
	all := r.Files()
	files := make([]output.File, len(all), len(all)+2)
	for i, file := range all {
		files[i] = output.File{Path: file.Path, Text: file.Text}
	}
	if pending := r.Warehouse.Answers.Pending(); pending != nil && !r.answersFromPending() {
		files = append(files, output.File{Path: answers.PendingFile, Text: string(pending)})
	}
	return append(files, r.options.remembered()...)
}

// answersFromPending reports whether the user has filled in the pending queries where they were written.
func (r *Result) answersFromPending() bool {
	given, err := os.Stat(r.options.Answers)
	if err != nil {
		return false
	}
	pending, err := os.Stat(filepath.Join(r.TargetDir(), answers.PendingFile))
	return err == nil && os.SameFile(given, pending)
}

// staying returns the test for earlier files that stay: those of sound nodes that this run did not select.
func (r *Result) staying() func(path string) bool {
	unselected := sync.OnceValue(func() map[string]*graph.Node {
		nodes := make(map[string]*graph.Node, len(r.Graph.Nodes))
		for _, n := range r.Graph.Nodes {
			if !n.Broken && n.OutputPath != "" && r.Node(n) == nil {
				if nodes[n.OutputPath] = n; n.Kind != project.Test {
					nodes[graph.InitialPath(n.OutputPath)] = n
				}
			}
		}
		return nodes
	})
	return func(path string) bool {
		if query, ok := strings.CutPrefix(path, compiledFolder); ok {
			return unselected()[query] != nil
		}
		if script, ok := strings.CutPrefix(path, runFolder); ok {
			return unselected()[script] != nil && !unselected()[script].IsEphemeral()
		}
		return path == answers.PendingFile && r.answersFromPending()
	}
}
