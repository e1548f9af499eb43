package project

import "slices"

// places finds the files of a project by their positions, so that an edit need not look at them all.
type places struct {
	byPath map[string]int
	// patchable has the files whose resources YAML can describe, by each one's name and by its PatchPath.
	patchable map[string][]int
}

func placesOf(files []*file) places {
	p := places{make(map[string]int, len(files)), make(map[string][]int, len(files))}
	for i, f := range files {
		if f.content != nil {
			p.byPath[f.content.Path] = i
		}
		for _, r := range f.resources {
			if r.takesPatches() {
				p.patchable[r.Name] = append(p.patchable[r.Name], i)
				p.patchable[r.PatchPath] = append(p.patchable[r.PatchPath], i)
			}
		}
	}
	delete(p.patchable, "")
	return p
}

// patchableBy returns, in order, the files with a resource that has one of some names, or the given PatchPath.
func (p places) patchableBy(patchPath string, names map[string]bool) []int {
	found := slices.Clone(p.patchable[patchPath])
	for name := range names {
		found = append(found, p.patchable[name]...)
	}
	slices.Sort(found)
	return slices.Compact(found)
}
