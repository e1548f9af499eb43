package compiler

import (
	"errors"
	"slices"

	"drydock/compiler/emit/plan"
	"drydock/compiler/graph"
	"drydock/compiler/graph/sketch"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/warehouse"
	"drydock/dialects"
	"drydock/parser/source"
)

// A Result is what became of a project. It has as much as could be worked out:
// after a fault in dbt_project.yml, say, only the diagnostics. It never changes.
type Result struct {
	// Diagnostics holds the errors and warnings, ordered by position. What nodes wait for counts among the
	// errors, since it too leaves no plan. [source.Diagnostics.WithoutWaits] gives the project's own faults.
	Diagnostics source.Diagnostics
	// Log holds what templates printed, in the order of their nodes.
	Log []string

	Project  *project.Project
	Dialect  *dialects.Dialect
	Graph    *graph.Graph
	Selected []*graph.Node // in the graph's order

	// Nodes has what was made of each selected node. After [Parse] it is empty.
	Nodes []*Node
	// Plan is nil if there is an error or a node waits. Setup is the script of its first step, and is there in the second case too.
	Plan  *plan.Plan
	Setup string
	// Warehouse gives the query and the columns of any node, selected or not.
	Warehouse *warehouse.Offline

	options     Options
	scope       scope
	run         dbt.Run
	readClock   bool                 // some template did, or the Jinja in YAML
	linked      *linked              // nil unless all selected nodes were compiled
	sketches    func() *sketch.Graph // nil if there are none
	resumedFrom *sketch.Graph        // nil unless some nodes may be sketches
	byIndex     []*Node              // nil for a node that is not selected
	draft       func() *plan.Plan    // nil after a fault
}

// A scope says how much of the target folder a result speaks for.
type scope uint8

const (
	onlyParsed scope = iota
	someCompiled
	allCompiled
)

// Err returns the errors among the diagnostics as one, or nil.
func (r *Result) Err() error {
	var errs []error
	for _, d := range r.Diagnostics {
		if d.Severity == source.Error {
			errs = append(errs, d)
		}
	}
	return errors.Join(errs...)
}

// Repeatable reports whether the same options and files would give r again, as long as dbt's own
// environment variables stay the same, and those that [project.Project.VariablesRead] returns.
func (r *Result) Repeatable() bool {
	timed := r.readClock || r.run.Sample.Relative || slices.ContainsFunc(r.Nodes, (*Node).expires)
	return (!timed || r.run.InvocationID == fixedInvocationID) && !slices.ContainsFunc(r.Diagnostics, isChance)
}

// isChance reports whether another compile might find d elsewhere, or not at all.
func isChance(d *source.Diagnostic) bool {
	return d.Code == value.CodeLimit || d.Code == source.CodeInternal
}

// Draft returns the plan, or if nodes wait the one that there would be, in which their steps have only their
// ids and their places. It is nil if the project has a fault.
func (r *Result) Draft() *plan.Plan {
	if r.draft == nil {
		return nil
	}
	return r.draft()
}

// Readable returns further diagnostics as they are printed: in order, and without the project's secrets.
func (r *Result) Readable(found source.Diagnostics) source.Diagnostics {
	return (&pipeline{Project: r.Project}).readable(found)
}

// Node returns what was made of n, or nil if it is not selected.
func (r *Result) Node(n *graph.Node) *Node {
	if n.Index < 0 || n.Index >= len(r.byIndex) {
		return nil
	}
	return r.byIndex[n.Index]
}
