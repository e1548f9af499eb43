package project

import (
	"slices"

	"drydock/parser/source"
)

// A Draft is what one file would declare if it had another text, and all other files stayed as they are.
type Draft struct {
	// Project still has the old resources, and serves only to render the new ones.
	Project *Project
	// Resources is what the file declares or describes. They stand in for those at the positions Replaced.
	Resources   []*Resource
	Replaced    []int
	Diagnostics source.Diagnostics
}

// Draft declares one file of p again, without reading any other. It returns nil for a file that p does not
// have, for its settings, and where two files would contend for a name. p must have [Digests].
func (p *Project) Draft(text *source.File) *Draft {
	at, known := p.Digests.places.byPath[text.Path]
	if !known || p.Digests.shared[text.Path] {
		return nil
	}
	old := p.files[at]
	f, d := old.again(parseContent(text, old.role)), &Draft{Project: new(*p)}
	d.Project.Digests = p.Digests.drafted(d.Project, f)
	var fits bool
	switch f.role {
	case schemaRole:
		fits = d.describe(f, at)
	case macroRole, genericTestRole, docsRole:
		fits = !f.redefines()
	default:
		fits = f.inherit(old)
	}
	if !fits {
		return nil
	}
	for i := range old.resources {
		d.Replaced = append(d.Replaced, old.first+i)
	}
	d.Resources, d.Diagnostics = append(d.Resources, f.resources...), f.pkg.relevant(f.Diagnostics)
	return d
}

// again returns f as it is when c has just been read.
func (f *file) again(c *content) *file {
	fresh := &file{pkg: f.pkg, role: f.role, path: f.path, originalPath: f.originalPath, content: c}
	fresh.declareContent()
	return fresh
}

// inherit gives the resources of f what YAML says of old's. It reports false unless they are the same ones, in SQL.
func (f *file) inherit(old *file) bool {
	if len(f.resources) != len(old.resources) {
		return false
	}
	for i, r := range f.resources {
		described := *old.resources[i]
		if r.Language != SQL || !r.isFile && r.Name != described.Name {
			return false
		}
		described.Span, described.Body, described.checksum = r.Span, r.Body, r.checksum
		*r = described
	}
	return true
}

// redefines reports whether a macro or docs block of f has the name of another.
func (f *file) redefines() bool {
	seen := map[string]bool{}
	for _, block := range f.content.blocks {
		name := block.MacroName()
		macro, doc := f.pkg.macros[name], f.pkg.docs[name]
		if seen[name] || f.role == docsRole && doc != nil && doc.OriginalPath != f.originalPath || f.role != docsRole && macro != nil && macro.Path != f.originalPath {
			return true
		}
		seen[name] = true
	}
	return false
}

// describe takes a file of properties, in place of the one at a position, through the steps of [loader.loadFiles].
func (d *Draft) describe(f *file, at int) bool {
	if f.schema == nil {
		f.schema = &schemaFile{} // so that it describes nothing any more
	} else {
		f.declareProperties()
	}
	files, schemas := slices.Clone(d.Project.files), []*file{f}
	if len(f.schema.sources) > 0 && (f.hasOverrides() || slices.ContainsFunc(files, (*file).hasOverrides)) || !d.undescribe(f, at, files) {
		return false
	}
	files[at] = f
	f.patchMacros(f.undescribedMacros())
	described, others := []*file(nil), make([]*file, 0, len(files))
	for i, other := range files {
		if other != d.Project.files[i] {
			described = append(described, other)
		} else {
			others = append(others, other)
		}
	}
	applyPatches(indexOf(described), others, schemas)
	declareSources(schemas)
	declareUnitTests(files, schemas)
	linkMetrics(files, schemas)
	return true
}

// undescribe puts new copies of what f describes, or did, into files, since a patch changes its resource.
// It reports false if other YAML declares or describes one of those.
func (d *Draft) undescribe(f *file, at int, files []*file) bool {
	named := map[string]bool{}
	for _, p := range f.schema.patches {
		named[p.name], named[p.definedIn] = true, true
	}
	own, places := f.patchPath(), d.Project.Digests.places
	for _, i := range places.patchableBy(own, named) {
		other := d.Project.files[i]
		for j, r := range other.resources {
			switch {
			case i == at || !r.takesPatches() || r.PatchPath != own && !named[r.Name]:
				continue
			case r.PatchPath != own && r.PatchPath != "", other.role == schemaRole:
				return false
			case files[i] == other:
				files[i] = other.again(other.content)
			}
			d.Replaced, d.Resources = append(d.Replaced, other.first+j), append(d.Resources, files[i].resources[j])
		}
	}
	return true
}

// undescribedMacros returns copies of the macros that f names, without what it said of them before.
func (f *file) undescribedMacros() map[string]*Macro {
	macros := map[string]*Macro{}
	for _, e := range f.schema.macros {
		if macro := f.pkg.macros[e.name]; macro != nil {
			if macros[e.name] = new(*macro); macro.PatchPath == f.patchPath() {
				macros[e.name].Entry = nil
			}
		}
	}
	return macros
}
