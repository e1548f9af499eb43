package check

import (
	"context"

	"drydock/compiler"
	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/parser/source"
)

// A Series checks the whole results of one [compiler.Workspace] in turn. After an edit
// to a query it checks only that node and those that it bears on. The zero Series is ready.
type Series struct {
	// last has every node of the last graph. A workspace keeps the resources that an edit to a query leaves alone.
	last map[*project.Resource]checked
}

type checked struct {
	query string // empty if the node is not selected
	found source.Diagnostics
}

// Findings is [Findings] for the next result. If ctx ends first, it returns nothing and stays as it was.
func (s *Series) Findings(ctx context.Context, result *compiler.Result) source.Diagnostics {
	if result.Warehouse == nil {
		return nil
	}
	now := make(map[*project.Resource]checked, len(result.Graph.Nodes))
	for _, n := range result.Nodes {
		if n.Query != nil {
			now[n.Resource] = checked{query: n.Query.Value}
		}
	}
	var changed []*graph.Node
	for _, n := range result.Graph.Nodes {
		current := now[n.Resource]
		if before, ok := s.last[n.Resource]; ok && before.query == current.query {
			current = before
		} else {
			changed = append(changed, n)
		}
		now[n.Resource] = current
	}
	stale := reachedBy(result, changed)
	fresh := findingsOf(ctx, result, stale)
	if ctx.Err() != nil {
		return nil
	}
	for i, found := range fresh {
		now[stale[i].Resource] = checked{now[stale[i].Resource].query, found}
	}
	var all source.Diagnostics
	for _, n := range result.Nodes {
		all = append(all, now[n.Resource].found...)
	}
	s.last = now
	return all.Sorted()
}
