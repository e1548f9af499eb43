package project

import (
	"path"
	"strings"

	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A file is one input of a package, and what it declares. Only one goroutine
// works on it at a time, and its diagnostics are gathered at the end.
type file struct {
	yaml.Reader
	pkg                *Package
	role               role
	path, originalPath string // from its search folder, and from the package's

	unparsed  *source.File // in place of content, while a file of properties waits
	content   *content
	resources []*Resource
	first     int // the position of those in the project's
	docs      []*Doc
	schema    *schemaFile
}

// noProperties is shared by the resources that no YAML file describes.
var noProperties = &Properties{}

func (p *Package) newResource(kind Kind, name string, fqn []string, at source.Span) *Resource {
	return &Resource{
		Kind: kind, ID: string(kind) + "." + p.Name + "." + name, Name: name,
		Package: p, FQN: fqn, Span: at, Properties: noProperties,
	}
}

// fqn returns the package's name, the folders of a file's path, and then names.
func (p *Package) fqn(path string, names ...string) []string {
	fqn := append(make([]string, 0, 1+strings.Count(path, "/")+len(names)), p.Name)
	for folder, rest, ok := strings.Cut(path, "/"); ok; folder, rest, ok = strings.Cut(rest, "/") {
		fqn = append(fqn, folder)
	}
	return append(fqn, names...)
}

// stem returns the file's name without folders and extension.
func (f *file) stem() string { return strings.TrimSuffix(path.Base(f.path), path.Ext(f.path)) }

// declare adds a resource that f declares under name.
func (f *file) declare(kind Kind, name string, at source.Span) *Resource {
	r := f.pkg.newResource(kind, name, f.pkg.fqn(f.path, name), at)
	r.Path, r.OriginalPath = f.path, f.originalPath
	f.resources = append(f.resources, r)
	return r
}

// read reads and parses f, and declares what needs no other file. If it holds properties and they may wait, it is only read.
func (f *file) read(cache *Cache, mayWait bool) {
	if f.role != seedRole {
		text, err := f.pkg.readText(f.originalPath)
		if err != nil {
			f.Report(f.pkg.unreadable(f.originalPath, err))
			return
		}
		if mayWait && f.role == schemaRole {
			f.unparsed = text
			return
		}
		f.content = cache.parse(text, f.role)
	}
	f.declareContent()
}

func (f *file) declareContent() {
	if f.role == seedRole {
		f.declare(Seed, f.stem(), f.pkg.nowhereIn(f.originalPath)).configure(nil)
		return
	}
	f.Report(f.content.diagnostics...)
	switch f.role {
	case modelRole:
		f.declareWhole(Model)
	case analysisRole:
		f.declareWhole(Analysis)
	case testRole:
		f.declareWhole(Test)
	case functionRole:
		f.declareWhole(Function)
	case snapshotRole:
		f.declareSnapshotBlocks()
	case docsRole:
		f.declareDocs()
	case schemaRole:
		if !f.content.tree.IsNull() {
			f.schema = &schemaFile{}
		}
	}
}

// declareWhole declares the resource whose body is all of f.
func (f *file) declareWhole(kind Kind) {
	r := f.declare(kind, f.stem(), source.Span{})
	r.Language = SQL
	r.setFile(f.content.File)
	if strings.EqualFold(path.Ext(f.path), ".py") {
		r.Language = Python
		if kind == Model {
			f.scanPython(r)
		}
	}
	r.configure(nil)
}

// setFile makes all of text the body of r.
func (r *Resource) setFile(text *source.File) {
	r.Body, r.isFile = trimmed(text), true
	r.Span = text.Span(int(r.Body.Start), int(r.Body.Start))
}
