package compiler

import (
	"errors"
	"io/fs"
	"path/filepath"

	"drydock/compiler/graph"
	"drydock/compiler/load/catalog"
	"drydock/compiler/load/project"
	"drydock/compiler/render/answers"
	"drydock/compiler/render/dbt"
	"drydock/dialects"
	"drydock/parser/source"
)

// The files, in the project's folder, that `drydock sync` writes and that every compile reads.
// [Options.Catalog] takes the place of the first, and [Options.Answers] is looked at before the second.
const (
	CatalogFile = "drydock.catalog.csv"
	AnswersFile = "drydock.answers.yml"
)

// Facts take the place of those files.
type Facts struct {
	Catalog *catalog.Catalog
	Answers []answers.Saved
}

// WithFacts returns o for a compile that is told facts, and reads neither a catalog nor [AnswersFile].
func (o Options) WithFacts(facts Facts) Options {
	o.Catalog, o.facts = "", &facts
	return o
}

// Retry compiles only the nodes of r that wait for an answer, now with these answers. r has to be from [Options.WithFacts].
// The result has no plan, and only the faults of those nodes.
func (r *Result) Retry(known []answers.Saved) *Result {
	var nodes []*graph.Node
	for _, n := range r.Nodes {
		if n.Waits.WaitsFor(source.NeedAnswer) {
			nodes = append(nodes, n.Node)
		}
	}
	p := r.linked.fork()
	p.options.facts = &Facts{p.options.facts.Catalog, known}
	p.openWarehouse()
	retried := p.resultOf(nodes)
	retried.linked = r.linked
	return retried
}

// FactFiles returns the files that a catalog and answers are read from. They need not exist.
func (o *Options) FactFiles() []string {
	return []string{o.Catalog, o.Answers, filepath.Join(o.ProjectDir, CatalogFile), filepath.Join(o.ProjectDir, AnswersFile)}
}

// Origin returns the target that r was compiled for.
func (r *Result) Origin() catalog.Origin { return originOf(r.Project) }

func originOf(p *project.Project) catalog.Origin {
	return catalog.Origin{Dialect: p.Target.Dialect.Name, Database: p.Target.Database, Schema: p.Target.Schema}
}

// readCatalog leaves p as it is, since later snapshots share the catalog.
func (p *pipeline) readCatalog() (*catalog.Catalog, source.Diagnostics) {
	if given := p.options.facts; given != nil {
		return given.Catalog, nil
	}
	own := &pipeline{Project: p.Project, options: p.options}
	file := own.read(p.options.Catalog, "--catalog")
	if p.options.Catalog == "" {
		file = own.readSaved(CatalogFile)
	}
	if file == nil {
		return nil, own.Diagnostics
	}
	return catalog.Read(file, p.Dialect)
}

// openCatalog returns the catalog as it holds for this target.
func (p *pipeline) openCatalog() *catalog.Catalog {
	found, faults := p.catalog()
	p.report(faults...)
	names := p.Graph.NamesOnly()
	return found.In(originOf(p.Project), func(id string) (dialects.Relation, bool) {
		if n := names.Node(id); n != nil && n.HasRelation() {
			return n.Relation, true
		}
		return dialects.Relation{}, false
	})
}

func (p *pipeline) openAnswers() *answers.Store {
	o, store := &p.options, answers.New(p.Dialect, p.run.StartedAt, p.Project.Env)
	store.System, store.Target = p.Project.Files, originOf(p.Project)
	store.NodeNamed = func(parts []string) string {
		if name, ok := dbt.StoredName(p.Dialect, p.Project.Target.Database, parts); ok {
			if n := p.Graph.NamesOnly().ByRelation(name); n != nil {
				return n.ID
			}
		}
		return ""
	}
	if file := p.read(o.Answers, "--answers"); file != nil {
		p.report(store.Load(file, filepath.Dir(o.Answers))...)
	}
	if o.facts != nil {
		for _, saved := range o.facts.Answers {
			store.Put(saved)
		}
	} else if file := p.readSaved(AnswersFile); file != nil {
		p.report(store.Load(file, o.ProjectDir)...)
	}
	return store
}

// read returns the file that an option names, or nil if it names none or the file is at fault.
func (p *pipeline) read(path, flag string) *source.File {
	if path == "" {
		return nil
	}
	file, err := p.Project.Read(path, path)
	if _, unopened := errors.AsType[*fs.PathError](err); unopened {
		err = source.Errorf(source.Span{}, project.CodeUnreadable, "%v", err).WithHint("check the path given to %s", flag)
	}
	p.succeeded(err, project.CodeUnreadable)
	return file
}

// readSaved returns a file that `drydock sync` writes, or nil if there is none or it is at fault.
func (p *pipeline) readSaved(name string) *source.File {
	file, err := p.Project.Read(filepath.Join(p.options.ProjectDir, name), name)
	if !errors.Is(err, fs.ErrNotExist) {
		p.succeeded(err, project.CodeUnreadable)
	}
	return file
}
