package selection

import (
	"cmp"
	"encoding/json"
	"path/filepath"

	"drydock/compiler/graph"
	"drydock/compiler/graph/manifest"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// A stateTest selects the nodes that have one of some changes, or those that have none.
type stateTest struct {
	changes manifest.Change
	present bool
}

func stateTests() map[string]stateTest {
	const anyChange = ^manifest.Change(0)
	return map[string]stateTest{
		"new": {manifest.Added, true}, "old": {manifest.Added, false},
		"modified": {anyChange, true}, "unmodified": {anyChange, false},
		"modified.body":                   {manifest.Body, true},
		"modified.configs":                {manifest.Configs, true},
		"modified.persisted_descriptions": {manifest.PersistedDescriptions, true},
		"modified.relation":               {manifest.Relation, true},
		"modified.macros":                 {manifest.Macros, true},
		"modified.contract":               {manifest.Contract, true},
	}
}

func (e *evaluator) needState(method string, at source.Span) *source.Diagnostic {
	if e.stateDir != "" {
		return nil
	}
	return invalid(at, "%s: needs an earlier run to compare with", method).WithHint("pass its target folder as --state")
}

func (e *evaluator) byState(word string, at source.Span) (matcher, *source.Diagnostic) {
	test, fault := choose(at, "state", word, stateTests())
	if fault = cmp.Or(fault, e.needState("state", at)); fault != nil {
		return nil, fault
	}
	if e.changes == nil {
		state, err := manifest.ReadState(e.stateDir, e.graph)
		if err != nil {
			return nil, source.AsDiagnostic(err, at, manifest.CodeState)
		}
		e.compareWith(state)
	}
	return func(n *graph.Node) bool { return (e.changes[n.Index]&test.changes != 0) == test.present }, nil
}

func (e *evaluator) compareWith(state *manifest.State) {
	nodes := e.graph.Whole().Nodes
	e.changes = make([]manifest.Change, len(nodes))
	parallel.Each(len(nodes), func(i int) { e.changes[i] = state.Changes(nodes[i]) })
	for i, n := range nodes {
		if e.changes[i] == 0 && state.IsOpaque(n) {
			e.diagnostics = append(e.diagnostics,
				source.Warningf(n.Span, manifest.CodeState, "seed %q is over 1 MB, so a manifest cannot show whether its rows changed", n.Name).
					WithHint("select it by name when they have"))
		}
	}
}

// byResult matches the nodes that had the given status in the last run.
func (e *evaluator) byResult(status string, at source.Span) (matcher, *source.Diagnostic) {
	if fault := e.needState("result", at); fault != nil {
		return nil, fault
	}
	var run struct {
		Results []struct {
			ID     string `json:"unique_id"`
			Status string
		}
	}
	file := filepath.Join(e.stateDir, "run_results.json")
	text, err := e.graph.Project.Read(file, file)
	if err == nil {
		err = json.Unmarshal([]byte(text.Text), &run)
	}
	if err != nil {
		return nil, source.Errorf(at, manifest.CodeState, "cannot read the results in %s: %v", file, err).
			WithHint("`drydock run` and dbt write that file in the target folder")
	}
	statuses := make(map[string]string, len(run.Results))
	for _, result := range run.Results {
		statuses[result.ID] = result.Status
	}
	return func(n *graph.Node) bool { return statuses[n.ID] == status }, nil
}
