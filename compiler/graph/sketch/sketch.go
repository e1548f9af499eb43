// Package sketch keeps a graph between processes, so that compiling a few nodes need not parse them all.
//
// A sketch of a node is what linking and selecting read of it: its names, its refs and a few settings.
// [Of] sketches a graph. While the files are the same, a sketch can be linked in place of its node, until
// something asks for more: see [graph.Detail].
package sketch

import (
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/load/project"
	"drydock/internal/parallel"
)

// A Graph is the sketches of all nodes. It can be stored with encoding/gob, and read by the same program.
type Graph struct {
	Nodes []Node // by [graph.Links.Position]
	// Postponable is [project.Project.Postponable].
	Postponable []string

	// Places is where the manifest describes each node. It is nil if none was written.
	Places []manifest.Place
}

// A Node is the sketch of one node, encoded.
type Node struct {
	Names, Refs string
	// Suffices is false if the node has to be parsed in every compile.
	Suffices bool
}

// Of returns the sketches of g, which has to be linked without an error. earlier is where its own sketches came from, if it has any.
func Of(g *graph.Graph, earlier *Graph) *Graph {
	sketches := &Graph{Nodes: make([]Node, len(g.All)), Postponable: g.Project.Postponable}
	parallel.Runs(len(g.All), func(i int) {
		if n := g.All[i]; n.Detail == graph.Sketched {
			sketches.Nodes[i] = earlier.Nodes[i]
		} else {
			sketches.Nodes[i] = encode(n)
		}
	})
	return sketches
}

// suffices reports whether linking and selecting read no more of n than its sketch has. The rarer kinds are not worth one.
func suffices(n *graph.Node) bool {
	_, known := configKinds[n.Kind]
	return known && !n.Volatile && !n.IsEmpty() && n.Version.IsZero() && len(n.References) == 0
}

// Decode returns a [graph.Sketched] node of p for each sketch.
func (g *Graph) Decode(p *project.Project) []*graph.Node {
	nodes, d := make([]*graph.Node, len(g.Nodes)), &decoder{project: p, configs: new(sync.Map)}
	parallel.Runs(len(nodes), func(i int) { nodes[i] = d.decode(g.Nodes[i]) })
	return nodes
}

// Declared returns what [project.History.Declared] asks for, given the result of [Graph.Decode].
func (g *Graph) Declared(nodes []*graph.Node) map[string][]*project.Resource {
	declared := make(map[string][]*project.Resource, len(g.Postponable))
	for _, file := range g.Postponable {
		declared[file] = nil
	}
	for len(nodes) > 0 {
		first, count := nodes[0], 1
		for count < len(nodes) && nodes[count].OriginalPath == first.OriginalPath && nodes[count].Package == first.Package {
			count++
		}
		file := first.PropertiesFile()
		if _, waits := declared[file]; waits && (first.Test != nil || first.Source != nil) {
			for _, n := range nodes[:count] {
				declared[file] = append(declared[file], n.Resource)
			}
		}
		nodes = nodes[count:]
	}
	return declared
}

// Fits reports whether n, which has been parsed again and linked, leaves what the manifest says of all other
// nodes as it was. An edited query may refer to other nodes than before, since that shows only in the maps of the graph.
func (g *Graph) Fits(n *graph.Node, edited bool) bool {
	now, before := encode(n), g.Nodes[n.Position]
	return now.Names == before.Names && (edited || now.Refs == before.Refs)
}
