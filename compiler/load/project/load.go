package project

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/interpolate"
	"drydock/compiler/load/profile"
	"drydock/compiler/load/reads"
	"drydock/internal/files"
	"drydock/internal/parallel"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// Load reads the project in options.Dir and reports everything wrong with it.
//
// A fault in one file leaves the rest of the project usable. The project is nil
// only when dbt_project.yml, the profile, --vars or a package is at fault, since
// nothing that follows from those could be trusted.
func Load(options Options) (*Project, source.Diagnostics) {
	system := files.OrDisk(options.Files)
	l := &loader{options: options, project: &Project{Env: options.Env, Files: system, system: system, stop: options.Stop, globals: options.Globals, variables: new(sync.Map)}}
	if options.Cache != nil {
		l.project.Files, l.project.Digests = files.Pin(system), &Digests{project: l.project, files: map[string]reads.Digest{}, shared: map[string]bool{}}
	}
	l.loadRoot()
	if !l.Diagnostics.HasErrors() {
		l.loadPackages()
	}
	if l.Diagnostics.HasErrors() {
		return nil, l.Diagnostics.Sorted()
	}
	l.loadFiles()
	l.project.stop = nil // a draft is made long after it has closed
	options.Cache.dropUnused()
	l.project.Digests.finish(l.Diagnostics)
	return l.project, l.Diagnostics.Sorted()
}

// A loader is the state of one [Load].
type loader struct {
	yaml.Reader
	options Options
	project *Project
}

func (l *loader) loadRoot() {
	p := l.project
	cliVars, diagnostics := interpolate.ParseVars(l.options.Vars)
	p.cliVars = cliVars
	l.Report(diagnostics...)

	p.Root = &Package{Dir: cmp.Or(l.options.Dir, "."), project: p}
	p.Packages = []*Package{p.Root}
	written := l.readProjectFile(p.Root)
	if written == nil {
		return
	}
	p.Target, diagnostics = profile.Load(l.options.Profile, profile.Project{
		Dir:      p.Root.Dir,
		Profile:  written.Get("profile"),
		Span:     written.Span,
		Env:      p.Env,
		Files:    p.system,
		Renderer: l.settingsRenderer(),
	})
	l.Report(diagnostics...)
	if p.Target == nil {
		return
	}
	if l.options.OnDialect != nil {
		l.options.OnDialect(p.Target.Dialect)
	}
	if p.Target.Dir != "" {
		p.Inputs = append(p.Inputs, p.Target.Dir)
	}
	l.readRootSettings(l.readSettings(p.Root, written))
	if selectors := l.readOptionalYAML(p.Root, "selectors.yml"); !selectors.IsNull() {
		p.Selectors, diagnostics = l.settingsRenderer().Tree(selectors, nil)
		l.Report(diagnostics...)
	}
}

// settingsRenderer renders the files that configure a project. As in dbt, their
// var() sees only --vars.
func (l *loader) settingsRenderer() interpolate.Renderer {
	return interpolate.Renderer{Stop: l.project.stop, Globals: func(name string) value.Value {
		if name == "var" {
			return l.project.noting(reads.Var, interpolate.CLIVarFunction(l.project.cliVars))
		}
		return l.project.yamlGlobal(name)
	}}
}

// loadFiles declares everything in the packages' folders. Each step needs the
// whole of the one before: descriptions use docs blocks, properties patch
// models, and unit tests follow a model's versions.
func (l *loader) loadFiles() {
	history := l.options.History
	standIns, files := history.standIns(l.project), l.findFiles()
	// YAML is last in the list and slowest to parse, so starting from the end keeps every core busy.
	parallel.Each(len(files), func(i int) { files[len(files)-1-i].read(l.options.Cache, history.hasEarlier()) })
	l.collectDefinitions(files)

	schemas := declareProperties(l.postpone(files, standIns()))
	for _, f := range schemas {
		f.patchMacros(f.pkg.macros)
	}
	byName := indexOf(files)
	if l.project.IsPartial() {
		l.project.postponed.byName = byName
	}
	applyPatches(byName, nil, schemas)
	declareSources(schemas)
	declareUnitTests(files, schemas)
	linkMetrics(schemas, schemas)
	if l.project.Digests != nil {
		l.project.files = files
		l.project.Digests.addFiles(files)
	}

	for _, f := range files {
		f.first, l.project.Resources = len(l.project.Resources), append(l.project.Resources, f.resources...)
		l.Report(f.pkg.relevant(f.Diagnostics)...)
	}
	for _, pkg := range l.project.Packages {
		l.project.Resources = append(l.project.Resources, pkg.operations...)
	}
	if !l.Diagnostics.HasErrors() {
		l.reportUnusedConfig()
	}
	if history != nil {
		l.listPostponable(schemas, byName)
	}
}

// declareProperties reads those of files that hold properties, and returns them.
func declareProperties(files []*file) []*file {
	files = slices.DeleteFunc(slices.Clone(files), func(f *file) bool { return f.role != schemaRole })
	parallel.Each(len(files), func(i int) {
		f := files[i]
		if f.unparsed != nil {
			f.content, f.unparsed = parseContent(f.unparsed, f.role), nil
			f.declareContent()
		}
		if f.schema != nil {
			f.declareProperties()
		}
	})
	return slices.DeleteFunc(files, func(f *file) bool { return f.schema == nil })
}

// relevant drops the warnings about another package's files, which the user cannot mend.
func (p *Package) relevant(diagnostics source.Diagnostics) source.Diagnostics {
	if p.IsRoot() {
		return diagnostics
	}
	return slices.DeleteFunc(diagnostics, func(d *source.Diagnostic) bool {
		return d.Severity == source.Warning && strings.HasPrefix(d.Span.Path(), p.shownDir+"/")
	})
}
