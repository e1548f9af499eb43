package check

import (
	"context"
	"slices"
	"strings"

	"drydock/compiler"
	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// FindingsAfter is [Findings] for the nodes whose findings a change to others can alter.
// Those that changed may be of another revision of the project, and need not be in this one.
func FindingsAfter(result *compiler.Result, changed []*graph.Node) source.Diagnostics {
	if result.Warehouse == nil {
		return nil
	}
	return slices.Concat(findingsOf(context.Background(), result, reachedBy(result, changed))...).Sorted()
}

// reachedBy returns the selected nodes that are among changed, read one of them however indirectly, or are ephemeral:
// the findings of those count their readers. A query may read a table without a ref, so naming one is enough.
func reachedBy(result *compiler.Result, changed []*graph.Node) []*compiler.Node {
	const mostRounds = 4 // each reads every query
	reached, names := make([]bool, len(result.Graph.Nodes)), map[string]bool{}
	var reach func(*graph.Node)
	reach = func(n *graph.Node) {
		if n.HasRelation() {
			names[longestWord(n.Relation.Identifier)] = true
		}
		if n = result.Graph.Node(n.ID); n != nil && !reached[n.Index] {
			reached[n.Index] = true
			for _, child := range n.Children {
				reach(child)
			}
		}
	}
	for round := 0; len(changed) > 0; round++ {
		clear(names)
		for _, n := range changed {
			reach(n)
		}
		if round == mostRounds || names[""] {
			return result.Nodes
		}
		changed = naming(result, names, reached)
	}
	return slices.DeleteFunc(slices.Clone(result.Nodes), func(n *compiler.Node) bool { return !reached[n.Index] && !n.IsEphemeral() })
}

// naming returns the nodes, other than those that are known, whose queries hold any of the words.
func naming(result *compiler.Result, words map[string]bool, known []bool) []*graph.Node {
	found := make([]*graph.Node, len(result.Nodes))
	parallel.Runs(len(found), func(i int) {
		n := result.Nodes[i]
		if !known[n.Index] && slices.ContainsFunc(n.Forms(), func(form *compiler.Form) bool {
			return form.Query == nil && n.Kind != project.Seed || form.Query != nil && holdsAny(form.Query.Value, words)
		}) {
			found[i] = n.Node
		}
	})
	return slices.DeleteFunc(found, func(n *graph.Node) bool { return n == nil })
}

func holdsAny(text string, words map[string]bool) bool {
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), separatesWords) {
		if words[word] {
			return true
		}
	}
	return false
}

// longestWord returns a part of a name that is there however the name is quoted, or "".
func longestWord(name string) (longest string) {
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), separatesWords) {
		if len(word) > len(longest) {
			longest = word
		}
	}
	return longest
}

func separatesWords(r rune) bool { return r != '_' && (r < 'a' || r > 'z') && (r < '0' || r > '9') }
