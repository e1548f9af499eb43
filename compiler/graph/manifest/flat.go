package manifest

import (
	"strings"
	"sync"
	"sync/atomic"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
)

// FlatGraph returns what templates see as `graph`, frozen. Each part is made when it is first read.
func FlatGraph(g *graph.Graph) *value.Dict {
	flat, f := value.NewDict(0), &flattener{graph: g, whole: sync.OnceValue(g.Whole)}
	sections := sectionsOf(g.NamesOnly())
	for _, name := range []string{"exposures", "functions", "groups", "metrics", "nodes", "sources", "semantic_models", "saved_queries"} {
		nodes := sections[name]
		flat.Put(name, value.Deferred(func() *value.Dict { return f.section(nodes) }))
	}
	return value.Freeze(flat)
}

// A flattener makes the parts of `graph`.
type flattener struct {
	graph  *graph.Graph
	whole  func() *graph.Graph
	parsed atomic.Int32 // how often it has had a sketch parsed
}

func (f *flattener) section(nodes []*graph.Node) *value.Dict {
	byID := value.NewDict(len(nodes))
	for _, n := range nodes {
		if !strings.HasPrefix(n.OriginalPath, "<") { // which is made for the command line, such as the call of run-operation
			byID.Put(n.ID, f.node(n))
		}
	}
	return byID
}

// node returns n as it stands in `graph`. Those who walk that pass over most nodes after a look at a name or a setting.
func (f *flattener) node(n *graph.Node) *value.Dict {
	deferred := func(fields func(*describer, *graph.Node)) *value.Dict {
		return value.Deferred(func() *value.Dict {
			return build(valueOptions{readOnly: true}, f.graph.Project.Target.Dialect, f.full(n), fields)
		})
	}
	node := deferred((*describer).nodeFields)
	if !n.IsExecutable() {
		return node
	}
	settings := sync.OnceValue(func() *value.Dict {
		return value.Freeze(deferred((*describer).configFields)).WithShortcut(func(key string) (value.Value, bool) {
			return f.full(n).Config.Get(key), config.CanonicalKey(key) == key
		})
	})
	return node.WithShortcut(func(key string) (value.Value, bool) { return byName(n, key, settings) })
}

// full returns n with more than its sketch has. A template that reads many is walking the graph, so then all are parsed side by side.
func (f *flattener) full(n *graph.Node) *graph.Node {
	const many = 64
	if n.Detail == graph.Full {
		return n
	}
	if f.parsed.Load() > many || f.parsed.Add(1) > many {
		return f.whole().All[n.Position]
	}
	return f.graph.Current(n)
}
