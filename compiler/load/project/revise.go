package project

import (
	"path/filepath"
	"slices"

	"drydock/internal/files"
	"drydock/internal/ospath"
	"drydock/parser/source"
)

// Revise returns p with the given files read again from system, and the positions in Resources of those that
// differ. It is for an edit to the SQL of a model, an analysis or a singular test, from which nothing else in a project
// follows. After any other change it returns nil, and the project has to be loaded again. p must have [Digests].
func (p *Project) Revise(system files.System, filenames []string) (*Project, []int) {
	revised, changed := *p, []int(nil)
	for _, filename := range filenames {
		i, ok := p.Digests.revisable()[filename]
		if !ok {
			return nil, nil
		}
		r := *p.Resources[i]
		text, err := source.ReadFrom(system, r.Filename(), r.Span.Path(), MaxFileBytes)
		if err != nil {
			return nil, nil
		}
		if text.Text == r.Span.File.Text || slices.Contains(changed, i) {
			continue
		}
		if changed == nil {
			revised.Resources, revised.files = slices.Clone(p.Resources), slices.Clone(p.files)
		}
		r.setFile(text)
		at := p.Digests.places.byPath[text.Path]
		f := *p.files[at]
		f.content, f.resources, revised.files[at] = &content{File: text}, []*Resource{&r}, &f
		revised.Resources[i], changed = &r, append(changed, i)
	}
	return &revised, changed
}

// revisable returns the positions of the resources that [Project.Revise] can replace, by absolute file name.
func (p *Project) revisable(faults source.Diagnostics) map[string]int {
	if p.hasLinks {
		return nil
	}
	mentioned := faults.Paths()
	positions, unfit := make(map[string]int, len(p.Resources)/2), []string(nil)
	for _, pkg := range p.Packages {
		dir, _ := filepath.Abs(pkg.Dir) // without a working folder, no name matches
		resolved := ospath.Real(dir)
		for i, r := range p.Resources {
			if r.Package != pkg || !r.isFile {
				continue
			}
			for _, home := range slices.Compact([]string{dir, resolved}) {
				filename := ospath.From(home, r.OriginalPath)
				if _, seen := positions[filename]; seen || !r.isQuery() || mentioned[r.Span.Path()] || p.Digests.shared[r.Span.Path()] {
					unfit = append(unfit, filename)
				}
				positions[filename] = i
			}
		}
	}
	for _, filename := range unfit {
		delete(positions, filename)
	}
	return positions
}
