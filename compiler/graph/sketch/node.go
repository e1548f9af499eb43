package sketch

import (
	"slices"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/dialects"
	"drydock/internal/borrow"
)

// sketchedKinds are those that a sketch can stand for. The others are too rare to be worth it.
var sketchedKinds = []project.Kind{project.Model, project.Seed, project.Test, project.Source}

// textSettings are those that a sketch has beside enabled, store_failures and tags.
var textSettings = [...]string{"materialized", "access", "group"}

// isAlwaysParsed reports whether linking or selecting may read more of n than its sketch has.
func isAlwaysParsed(n *graph.Node) bool {
	return !slices.Contains(sketchedKinds, n.Kind) || n.AlwaysParsed || n.IsEmpty() || !n.Version.IsZero() || len(n.References) > 0
}

func encodePage(nodes []*graph.Node) string {
	const usual = 256 // bytes for a node
	w := writer{data: make([]byte, 0, usual*len(nodes))}
	for _, n := range nodes {
		w.flags(isAlwaysParsed(n))
		w.names(n)
		w.links(n)
	}
	return borrow.String(w.data)
}

func (w *writer) names(n *graph.Node) {
	w.texts(string(n.Kind), n.Package.Name, n.ID, n.Name, n.Path, n.OriginalPath)
	w.list(n.FQN)
	w.relation(n.Relation)
	if w.flags(n.Test != nil, n.Source != nil); n.Test != nil {
		w.texts(n.Test.Name)
		w.reference(n.Test.Target)
		w.list(n.Test.AppendColumns(make([]string, 0, 4))) // which tell a model's primary key
	} else if n.Source != nil {
		w.texts(n.Source.SourceName)
	}
	w.flags(n.Config.Enabled() || n.Orphan, value.Truth(n.Config.Get("store_failures"))) // linking disables an orphan
	for _, key := range textSettings {
		w.texts(n.Config.Text(key))
	}
	w.texts(n.PatchPath)
	w.list(n.Tags(n.Config))
}

func (w *writer) links(n *graph.Node) {
	w.flags(n.Broken)
	w.number(len(n.Refs))
	for _, ref := range n.Refs {
		w.reference(ref)
	}
}

func (w *writer) relation(name dialects.Relation) {
	quote, include := name.Quote, name.Include
	w.texts(name.Database, name.Schema, name.Identifier)
	w.flags(quote.Database, quote.Schema, quote.Identifier, include.Database, include.Schema, include.Identifier)
}

func (w *writer) reference(ref project.Reference) {
	w.texts(string(ref.Kind), ref.Package, ref.SourceName, ref.Name, ref.Version.Text)
	w.flags(ref.Version.Number)
}

type decoder struct {
	project *project.Project
	configs sync.Map // of settings to config.Config, since most nodes have one of a few
}

// settings is the config in a sketch, apart from its tags.
type settings struct {
	kind            project.Kind
	enabled, stores bool
	texts           [len(textSettings)]string
}

// decodePage fills in nodes, of which the first is at the given position.
func (d *decoder) decodePage(text string, nodes []*graph.Node, position int) {
	r, space := reader{data: text}, make([]struct {
		graph.Node
		resource project.Resource
	}, len(nodes))
	for i := range space {
		n := &space[i].Node
		nodes[i], n.Resource, n.Detail, n.Position = n, &space[i].resource, graph.Sketched, position+i
		r.flags(&n.AlwaysParsed)
		d.names(&r, n)
		r.flags(&n.Broken)
		n.Refs = make([]project.Reference, r.number())
		for i := range n.Refs {
			n.Refs[i] = r.reference()
		}
	}
}

func (d *decoder) names(r *reader, n *graph.Node) {
	n.Kind, n.Package = project.Kind(r.text()), d.project.Package(r.text())
	n.ID, n.Name, n.Path, n.OriginalPath = r.text(), r.text(), r.text(), r.text()
	n.FQN, n.Relation = r.list(), r.relation()
	var isTest, isSource bool
	if r.flags(&isTest, &isSource); isTest {
		n.Test = project.StandInTest(r.text(), r.reference(), r.list())
	} else if isSource {
		n.Source = &project.SourceTable{SourceName: r.text(), Relation: n.Relation}
	}
	s := settings{kind: n.Kind}
	r.flags(&s.enabled, &s.stores)
	for i := range s.texts {
		s.texts[i] = r.text()
	}
	known, ok := d.configs.Load(s)
	if !ok {
		known, _ = d.configs.LoadOrStore(s, s.config())
	}
	n.Config = known.(config.Config)
	n.StandIn(r.text(), r.list())
}

func (s settings) config() config.Config {
	all := []config.Setting{{Key: "enabled", Value: value.Bool(s.enabled)}, {Key: "store_failures", Value: value.Bool(s.stores)}}
	for i, key := range textSettings {
		all = append(all, config.Setting{Key: key, Value: value.StrOrNone(s.texts[i])})
	}
	return config.New(s.kind.ConfigKind()).With(all...)
}

func (r *reader) relation() dialects.Relation {
	name := dialects.Relation{Database: r.text(), Schema: r.text(), Identifier: r.text()}
	quote, include := &name.Quote, &name.Include
	r.flags(&quote.Database, &quote.Schema, &quote.Identifier, &include.Database, &include.Schema, &include.Identifier)
	return name
}

func (r *reader) reference() project.Reference {
	ref := project.Reference{Kind: project.Kind(r.text()), Package: r.text(), SourceName: r.text(), Name: r.text(), Version: project.Version{Text: r.text()}}
	r.flags(&ref.Version.Number)
	return ref
}
