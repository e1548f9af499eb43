package sketch

import (
	"encoding/binary"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/dialects"
)

// A sketch is texts, each after its length, which the decoder takes in the order that they were put.
// So the texts of a decoded node are parts of one string, where gob would make twenty.

// configKinds has the kinds of node that a sketch can stand for.
var configKinds = map[project.Kind]config.Kind{
	project.Model: config.Model, project.Seed: config.Seed, project.Test: config.Test, project.Source: config.Source,
}

// textSettings are those that a sketch has beside enabled, store_failures and tags.
var textSettings = [...]string{"materialized", "access", "group"}

func encode(n *graph.Node) Node {
	var space, inner [1024]byte
	w := writer(space[:0]).texts(string(n.Kind), n.Package.Name, n.ID, n.Name, n.Path, n.OriginalPath, n.PatchPath).list(n.FQN).relation(n.Relation)
	if w = w.flags(n.Test != nil, n.Source != nil); n.Test != nil {
		w = w.texts(n.Test.Name).reference(n.Test.Target)
	} else if n.Source != nil {
		w = w.texts(n.Source.SourceName)
	}
	// Linking disables a test of nothing, and will again.
	settings := writer(inner[:0]).texts(string(n.Kind)).flags(n.Config.Enabled() || n.Orphan, value.Truth(n.Config.Get("store_failures")))
	for _, key := range textSettings {
		settings = settings.texts(n.Config.Text(key))
	}
	w = append(w, settings.list(n.Tags(n.Config))...)
	names := len(w)
	w = w.flags(n.Broken).number(len(n.Refs))
	for _, ref := range n.Refs {
		w = w.reference(ref)
	}
	all := string(w)
	return Node{Names: all[:names], Refs: all[names:], Suffices: suffices(n)}
}

type decoder struct {
	project *project.Project
	configs *sync.Map // by their encoding, since most nodes have one of a few
}

func (d *decoder) decode(sketch Node) *graph.Node {
	made := new(struct {
		graph.Node
		resource project.Resource
	})
	n, r := &made.Node, reader(sketch.Names)
	n.Resource, n.Detail = &made.resource, graph.Sketched
	n.Kind, n.Package = project.Kind(r.text()), d.project.Package(r.text())
	n.ID, n.Name, n.Path, n.OriginalPath, n.Properties = r.text(), r.text(), r.text(), r.text(), project.PropertiesIn(r.text())
	n.FQN, n.Relation = r.list(), r.relation()
	var isTest, isSource bool
	if r.flags(&isTest, &isSource); isTest {
		n.Test = &project.GenericTest{Name: r.text(), Target: r.reference()}
	} else if isSource {
		n.Source = &project.SourceTable{SourceName: r.text(), Relation: n.Relation}
	}
	known, ok := d.configs.Load(r)
	if !ok {
		known, _ = d.configs.LoadOrStore(r, decodeConfig(r))
	}
	n.Config = known.(config.Config)

	r = reader(sketch.Refs)
	r.flags() // a broken node is parsed again
	n.Refs = make([]project.Reference, r.number())
	for i := range n.Refs {
		n.Refs[i] = r.reference()
	}
	return n
}

func decodeConfig(r reader) config.Config {
	kind := configKinds[project.Kind(r.text())]
	var enabled, stores bool
	r.flags(&enabled, &stores)
	settings := []config.Setting{{Key: "enabled", Value: value.Bool(enabled)}, {Key: "store_failures", Value: value.Bool(stores)}}
	for _, key := range textSettings {
		settings = append(settings, config.Setting{Key: key, Value: value.StrOrNone(r.text())})
	}
	return config.New(kind).With(append(settings, config.Setting{Key: "tags", Value: value.StringList(r.list())})...)
}

type (
	writer []byte
	reader string
)

func (w writer) number(n int) writer { return binary.AppendUvarint(w, uint64(n)) }

func (r *reader) number() int {
	n, size := binary.Uvarint([]byte((*r)[:min(len(*r), binary.MaxVarintLen32)]))
	*r = (*r)[size:]
	return int(n)
}

func (w writer) texts(texts ...string) writer {
	for _, text := range texts {
		w = append(w.number(len(text)), text...)
	}
	return w
}

func (r *reader) text() (text string) {
	length := r.number()
	text, *r = string((*r)[:length]), (*r)[length:]
	return text
}

func (w writer) list(texts []string) writer { return w.number(len(texts)).texts(texts...) }

func (r *reader) list() []string {
	texts := make([]string, r.number())
	for i := range texts {
		texts[i] = r.text()
	}
	return texts
}

func (w writer) flags(flags ...bool) writer {
	bits := 0
	for i, set := range flags {
		if set {
			bits |= 1 << i
		}
	}
	return w.number(bits)
}

func (r *reader) flags(flags ...*bool) {
	bits := r.number()
	for i, flag := range flags {
		*flag = bits&(1<<i) != 0
	}
}

func (w writer) relation(name dialects.Relation) writer {
	quote, include := name.Quote, name.Include
	return w.texts(name.Database, name.Schema, name.Identifier).
		flags(quote.Database, quote.Schema, quote.Identifier, include.Database, include.Schema, include.Identifier)
}

func (r *reader) relation() dialects.Relation {
	name := dialects.Relation{Database: r.text(), Schema: r.text(), Identifier: r.text()}
	quote, include := &name.Quote, &name.Include
	r.flags(&quote.Database, &quote.Schema, &quote.Identifier, &include.Database, &include.Schema, &include.Identifier)
	return name
}

func (w writer) reference(ref project.Reference) writer {
	return w.texts(string(ref.Kind), ref.Package, ref.SourceName, ref.Name, ref.Version.Text).flags(ref.Version.Number)
}

func (r *reader) reference() project.Reference {
	ref := project.Reference{Kind: project.Kind(r.text()), Package: r.text(), SourceName: r.text(), Name: r.text(), Version: project.Version{Text: r.text()}}
	r.flags(&ref.Version.Number)
	return ref
}
