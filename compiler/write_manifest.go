package compiler

import (
	"io"
	"os"
	"path/filepath"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/load/project"
	"drydock/internal/output"
)

// writeManifest fills in layout, unless that is nil, and then calls encoded. That is before the earlier
// manifest is replaced, which takes a while if it is large.
func (r *Result) writeManifest(folder *output.Folder, layout *manifest.Layout, encoded func()) error {
	if r.options.NoWriteJSON {
		encoded()
		return nil
	}
	run := r.manifestRun(func(of *graph.Node) (string, bool) {
		if n := r.Node(of); n != nil && n.Query != nil && n.Kind != project.UnitTest {
			return n.Query.Value, true
		}
		return "", false
	})
	run.Layout = layout
	err := folder.Draft(manifest.FileName, func(w io.Writer) error { return r.encodeManifest(w, run) })
	if err == nil {
		encoded()
	}
	return folder.Publish(manifest.FileName, err)
}

func (r *Result) manifestRun(compiled func(*graph.Node) (string, bool)) manifest.Run {
	return manifest.Run{InvocationID: r.run.InvocationID, StartedAt: r.run.StartedAt, TargetPath: r.targetPath(), Compiled: compiled}
}

// encodeManifest copies what the target folder's manifest has for the nodes that are only sketches.
func (r *Result) encodeManifest(w io.Writer, run manifest.Run) error {
	if r.resumedFrom != nil {
		earlier, err := os.Open(filepath.Join(r.TargetDir(), manifest.FileName))
		if err != nil {
			return err
		}
		defer func() { _ = earlier.Close() }() // nothing was written
		run.EarlierFile, run.Earlier = earlier, r.resumedFrom.Manifest
	}
	return manifest.Write(w, r.Graph, run)
}
