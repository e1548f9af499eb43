// Package sketch keeps a graph between processes, so that compiling a few nodes need not parse them all.
//
// A sketch of a node is what linking and selecting read of it: its names, its refs and a few settings.
// [Of] sketches a graph. While the files are the same, a sketch can be linked in place of its node, until
// something asks for more: see [graph.Detail].
package sketch

import (
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/compiler/load/project"
	"drydock/internal/parallel"
)

// A Graph is the sketches of all nodes.
type Graph struct {
	// Manifest is empty if none was written.
	Manifest manifest.Layout

	count       int
	pages       []string // each of pageSize nodes, encoded
	postponable []string // see [project.Project.Postponable]
}

// pageSize is how many sketches one worker encodes together.
const pageSize = 128

func page[T any](all []T, i int) []T { return all[i*pageSize : min((i+1)*pageSize, len(all))] }

// Of returns the sketches of g, which has to be linked without an error. earlier is where its own sketches came from, if it has any.
func Of(g *graph.Graph, earlier *Graph) *Graph {
	sketches := &Graph{count: len(g.All), pages: make([]string, (len(g.All)+pageSize-1)/pageSize), postponable: g.Project.Postponable}
	parallel.Each(len(sketches.pages), func(i int) {
		if nodes := page(g.All, i); slices.ContainsFunc(nodes, isParsed) {
			sketches.pages[i] = encodePage(nodes)
		} else {
			sketches.pages[i] = earlier.pages[i]
		}
	})
	return sketches
}

func isParsed(n *graph.Node) bool { return n.Detail != graph.Sketched }

// Nodes returns a [graph.Sketched] node of p for each sketch. It returns nil if p no longer has the package of one.
func (g *Graph) Nodes(p *project.Project) []*graph.Node {
	nodes, d := make([]*graph.Node, g.count), &decoder{project: p}
	parallel.Each(len(g.pages), func(i int) { d.decodePage(g.pages[i], page(nodes, i), i*pageSize) })
	if slices.ContainsFunc(nodes, func(n *graph.Node) bool { return n.Package == nil }) {
		return nil
	}
	return nodes
}

// Declared returns what [project.History.Declared] asks for, given the result of [Graph.Nodes].
func (g *Graph) Declared(nodes []*graph.Node) map[string][]*project.Resource {
	declared, resources := make(map[string][]*project.Resource, len(g.postponable)), make([]*project.Resource, len(nodes))
	for _, file := range g.postponable {
		declared[file] = nil
	}
	for start, end := 0, 0; start < len(nodes); start = end {
		first := nodes[start]
		for ; end < len(nodes) && nodes[end].OriginalPath == first.OriginalPath && nodes[end].Package == first.Package; end++ {
			resources[end] = nodes[end].Resource
		}
		if first.Test == nil && first.Source == nil {
			continue
		}
		if _, waits := declared[first.PropertiesFile()]; waits {
			declared[first.PropertiesFile()] = resources[start:end]
		}
	}
	return declared
}

// LooksTheSame reports whether n, which has been parsed and linked in place of a sketch, leaves what the manifest says of all other
// nodes as it was. An edited query may refer to other nodes than before, since that shows only in the maps of the graph.
func LooksTheSame(n, sketch *graph.Node, edited bool) bool {
	var now, before writer
	now.names(n)
	if before.names(sketch); !edited {
		now.links(n)
		before.links(sketch)
	}
	return slices.Equal(now.data, before.data)
}
