package project

import (
	"maps"
	"slices"
	"sync"

	"drydock/internal/parallel"
)

// A History is what is known of an earlier load. If only queries have been edited since, [Load] leaves
// files of properties unparsed, with stand-ins for what they declare, until [Project.Complete] asks for them.
//
// Those files go by [Resource.PropertiesFile].
type History struct {
	// Changed is called once every file has been read. It returns the names of those
	// whose content is not what it was, or false if there is no earlier load or anything else differs.
	Changed func() (filenames []string, ok bool)
	// Declared returns the stand-ins for each file in the earlier [Project.Postponable]. It is called as soon
	// as the packages are known, beside other work. It is nil, or returns nil, if there is no earlier load.
	Declared func(*Project) map[string][]*Resource
}

func (h *History) hasEarlier() bool { return h != nil && h.Declared != nil }

// postponed is what a project needs to finish loading.
type postponed struct {
	waiting map[string]*file
	edited  map[*Resource]bool
	byName  index
}

// PropertiesFile returns the file of properties that declares or describes r, in the form of dbt's patch_path, or "".
func (r *Resource) PropertiesFile() string {
	if r.Test != nil || r.Source != nil {
		return patchPath(r.Package, r.OriginalPath)
	}
	return r.PatchPath
}

// IsPartial reports whether the project's [History] held, so that resources may be stand-ins, or lack their properties. p may be nil.
func (p *Project) IsPartial() bool { return p != nil && p.postponed != nil }

// IsEdited reports whether the query of r, in a partial project, differs from that of the earlier load.
func (p *Project) IsEdited(r *Resource) bool { return p.postponed.edited[r] }

// standIns starts [History.Declared], since looking for files leaves a core idle. It returns a function that waits for that.
func (h *History) standIns(p *Project) func() map[string][]*Resource {
	if !h.hasEarlier() {
		return func() map[string][]*Resource { return nil }
	}
	declared := sync.OnceValue(func() map[string][]*Resource { return h.Declared(p) })
	go declared()
	return declared
}

// postpone lets those of files wait that can, and returns the others.
func (l *loader) postpone(files []*file, declared map[string][]*Resource) []*file {
	if l.options.History == nil {
		return files
	}
	changed, ok := l.options.History.Changed()
	edited, onlyQueries := queriesIn(files, changed)
	if !ok || !onlyQueries || declared == nil {
		return files
	}
	waiting := make(map[string]*file, len(declared))
	l.project.postponed = &postponed{waiting: waiting, edited: edited}
	lists := slices.Collect(maps.Values(declared))
	parallel.Runs(len(lists), func(i int) {
		for _, r := range lists[i] {
			r.configure(nil) // or its settings in dbt_project.yml would seem unused
		}
	})
	return slices.DeleteFunc(slices.Clone(files), func(f *file) bool {
		if f.unparsed == nil {
			return false
		}
		standIns, waits := declared[f.patchPath()]
		if waits {
			f.resources, waiting[f.patchPath()] = standIns, f
		}
		return waits
	})
}

// queriesIn returns the resources in the named files, or false unless each of those holds a query and nothing else.
func queriesIn(files []*file, filenames []string) (map[*Resource]bool, bool) {
	queries, found := map[*Resource]bool{}, map[string]bool{}
	for _, filename := range filenames {
		found[filename] = false
	}
	for i := 0; i < len(files) && len(found) > 0; i++ {
		f := files[i]
		filename := f.pkg.filename(f.originalPath)
		if _, named := found[filename]; !named {
			continue
		}
		if len(f.resources) != 1 || !f.resources[0].isQuery() {
			return nil, false
		}
		queries[f.resources[0]], found[filename] = true, true
	}
	return queries, !slices.ContainsFunc(filenames, func(filename string) bool { return !found[filename] })
}

// listPostponable fills in [Project.Postponable], given the files of properties that have been parsed.
func (l *loader) listPostponable(schemas []*file, byName index) {
	p, mentioned := l.project, l.Diagnostics.Paths()
	overridden := slices.ContainsFunc(schemas, (*file).hasOverrides)
	for _, f := range schemas {
		if f.standsAlone(byName) && !mentioned[f.content.Path] && (!overridden || len(f.schema.sources) == 0) {
			p.Postponable = append(p.Postponable, f.patchPath())
		}
	}
	if p.IsPartial() {
		p.Postponable = slices.AppendSeq(p.Postponable, maps.Keys(p.postponed.waiting))
	}
	slices.Sort(p.Postponable)
}

// standsAlone reports whether f has nothing to report, and only declares sources and tests and describes
// resources that nothing else could be taken for. Then it does not matter to any other file when f is parsed.
func (f *file) standsAlone(byName index) bool {
	isEntangled := func(p *patch) bool {
		named := byName[p.name]
		return !p.properties.Version.IsZero() || len(named) != 1 || named[0].Properties != p.properties || named[0].isFixture
	}
	isOther := func(r *Resource) bool { return r.Test == nil && r.Source == nil }
	return len(f.Diagnostics)+len(f.schema.macros)+len(f.schema.unitTests) == 0 &&
		!slices.ContainsFunc(f.schema.patches, isEntangled) && !slices.ContainsFunc(f.resources, isOther)
}

// Complete parses those of the given files of properties that still wait. What they declare takes the places of the stand-ins in Resources.
// It reports false if the files are not what the [History] said.
func (p *Project) Complete(files []string) bool {
	var due []*file
	places := map[*file][]*Resource{}
	for _, name := range files {
		if f := p.postponed.waiting[name]; f != nil {
			delete(p.postponed.waiting, name)
			places[f], f.resources, due = p.Resources[f.first:f.first+len(f.resources)], nil, append(due, f)
		}
	}
	schemas := declareProperties(due)
	applyPatches(p.postponed.byName, nil, schemas)
	declareSources(schemas)
	for _, f := range due {
		if len(f.Diagnostics) > 0 || len(f.resources) != len(places[f]) {
			return false
		}
		copy(places[f], f.resources)
	}
	return true
}

// StandIn finishes a stand-in with where the real resource's properties are, and with all its tags.
func (r *Resource) StandIn(patchPath string, tags []string) {
	if r.Properties, r.ownTags = noProperties, tags; patchPath != "" {
		r.Properties = &Properties{PatchPath: patchPath}
	}
}

// StandInTest returns the test of a stand-in. columns is what [GenericTest.AppendColumns] gives for the real one.
func StandInTest(name string, target Reference, columns []string) *GenericTest {
	return &GenericTest{Name: name, Target: target, columns: columns}
}
