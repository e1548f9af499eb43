package dbt

import (
	"time"

	"drydock/compiler/jinja/pylib/datetime"
	"drydock/compiler/jinja/pylib/pytz"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
)

// A Batch is a span of event time, [Start, End), that a microbatch model loads with one run of its query.
type Batch struct {
	ID          string
	Start, End  time.Time
	First, Last bool
	// Marks are the dates, as its query spells them, of a batch that stands for many.
	Marks []string
}

// passers are the built-ins that treat a query the same whatever dates it holds.
var passers = []string{
	"return", "execute", "add_query", "write", "log", "get_column_schema_from_query", "get_columns_in_select_sql",
	"trim", "indent", "string", "length", "defined", "none",
}

// watch returns what tells if a template learns of b from the filters in a query or a ref. It is nil without a batch.
func (b *Batch) watch() *template.Watch {
	if b == nil {
		return nil
	}
	return &template.Watch{Texts: append([]string{b.Start.Format(time.DateOnly)}, b.Marks...), Passers: passers}
}

// Runs reports whether the pre-hooks, or the post-hooks, go with b. Without a batch both do.
func (b *Batch) Runs(hooks string) bool {
	return b == nil || hooks == config.PreHook && b.First || hooks == config.PostHook && b.Last
}

func (b *Batch) describe() *value.Dict {
	return value.NewDict(3).Put("id", value.Str(b.ID)).
		Put("event_time_start", datetime.InZone(b.Start, pytz.UTC())).
		Put("event_time_end", datetime.InZone(b.End, pytz.UTC()))
}

// batchKeyPrefix starts the config keys under which dbt also gives the times of a batch.
const batchKeyPrefix = "__dbt_internal_microbatch_"

func (b *Batch) addTo(model *value.Dict) {
	batch := b.describe()
	model.Put("batch", batch)
	if settings, ok := model.Get("config").(*value.Dict); ok {
		settings = settings.Copy()
		for _, key := range []string{"event_time_start", "event_time_end"} {
			settings.Put(batchKeyPrefix+key, batch.Get(key))
		}
		model.Put("config", settings)
	}
}
