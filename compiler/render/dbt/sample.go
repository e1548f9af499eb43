package dbt

import (
	"time"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/compiler/render/dbt/api"
)

// A Sample is the span of event time, [Start, End), that --sample reads. The zero Sample reads everything.
type Sample struct {
	Start, End time.Time
	// Relative is true if it ends at the time of the run.
	Relative bool
}

// narrowed returns the relation of target with only the rows that --empty, --sample and the batch leave.
func (c *context) narrowed(relation *api.Relation, target *graph.Node) *api.Relation {
	isRun := c.Overrides == nil // a unit test reads its fixtures whole
	if c.run.Empty && isRun {
		relation = relation.Limited(0)
	}
	sample := c.run.Sample
	sampled := !sample.End.IsZero() && isRun && (c.node.Kind == project.Model || c.node.Kind == project.Snapshot)
	if c.Batch == nil && !sampled || !target.Config.IsSet("event_time") {
		return relation
	}
	window := api.Window{Column: c.eventTime(target)}
	if c.Batch != nil {
		window.Start, window.End, window.Asked = c.Batch.Start, c.Batch.End, &c.outcome.AskedBatch
	}
	if sampled {
		c.outcome.Reads.Clock = c.outcome.Reads.Clock || sample.Relative
		c.outcome.AskedBatch = c.outcome.AskedBatch || c.Batch != nil // the first and the last may be cut short
		if sample.Start.After(window.Start) {
			window.Start = sample.Start
		}
		if c.Batch == nil || sample.End.Before(window.End) {
			window.End = sample.End
		}
	}
	return relation.Within(window)
}
