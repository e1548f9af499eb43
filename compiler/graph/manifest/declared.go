package manifest

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/parser/yaml"
)

func ownerField() field {
	return field{"owner", openRecord(field{"email", writer.document}, field{"name", asText})}
}

func timeSpineForm() form {
	return record(field{"standard_granularity_column", asText}, field{"custom_granularities", listOf(record(plain("name", "column_name")...))})
}

var externalForm = sync.OnceValue(func() form {
	return openRecord(append(plain("location", "file_format", "row_format", "tbl_properties"), field{"partitions", writer.document})...)
})

func (d *describer) function(n *graph.Node) {
	d.fields(n.Entry, field{"arguments", listOf(record(append(plain("name", "data_type", "description"), field{"default_value", writer.document})...))})
	d.object("returns", func() {
		d.fields(n.Entry.Get("returns"), field{"data_type", or(value.Str(""))}, field{"description", asText})
	})
}

func (d *describer) exposure(n *graph.Node) {
	d.resource(n)
	d.fields(n.Entry, field{"type", asText}, ownerField())
	d.text("description", n.Description)
	d.fields(n.Entry, plain("label", "maturity")...)
	d.labels(n)
	d.fields(n.Entry, plain("url")...)
	d.dependencies(n)
	d.calls("sources", n, project.Source)
	d.calls("metrics", n, project.Metric)
}

func (d *describer) labels(n *graph.Node) {
	d.mapping("meta", n.Config.Get("meta"))
	d.texts("tags", n.Tags(n.Config))
}

func (d *describer) dependencies(n *graph.Node) {
	d.config(n)
	d.unrenderedConfig(n)
	d.dependsOn(n)
	d.refs(n)
	d.created()
}

func (d *describer) group(n *graph.Node) {
	d.identity(n.Name, n.Kind, n.Package, n.Path, n.OriginalPath, n.ID)
	d.fields(n.Entry, ownerField())
	d.optional("description", n.Description)
	d.config(n)
}

// semantic writes what all of the semantic layer's kinds have.
func (d *describer) semantic(n *graph.Node) {
	d.resource(n)
	d.null("metadata")
	d.optional("group", n.Group())
	d.dependencies(n)
}

func (d *describer) metric(n *graph.Node) {
	d.semantic(n)
	d.text("description", n.Description)
	d.fields(n.Entry, field{"label", or(value.Str(n.Name))}, field{"type", asKeyword}, field{"filter", asFilter}, field{"time_granularity", asText})
	measure := record(field{"name", asText}, field{"filter", asFilter}, field{"alias", asText},
		field{"join_to_timespine", or(value.False)}, field{"fill_nulls_with", writer.document})
	input := record(field{"name", asText}, field{"filter", asFilter}, field{"alias", asText},
		field{"offset_window", asWindow}, field{"offset_to_grain", asText})
	window := field{"window", asWindow}
	d.object("type_params", func() {
		d.fields(n.Entry.Get("type_params"),
			field{"measure", measure}, field{"numerator", input}, field{"denominator", input}, field{"expr", asText},
			window, field{"grain_to_date", asKeyword}, field{"metrics", listOf(input)},
			field{"conversion_type_params", record(field{"base_measure", measure}, field{"conversion_measure", measure},
				field{"entity", asText}, field{"calculation", or(value.Str("conversion_rate"))}, window, field{"constant_properties", writer.document})})
		record(window, field{"grain_to_date", asText}, field{"period_agg", or(value.Str("first"))})(d.writer, "cumulative_type_params", cumulativeParams(n.Entry))
		d.null("metric_aggregation_params")
		listOf(measure)(d.writer, "input_measures", &yaml.Node{Kind: yaml.Sequence, Items: inputMeasures(n, map[*graph.Node]bool{})})
	})
	d.labels(n)
	d.texts("sources", nil)
	d.texts("metrics", nil)
}

// cumulativeParams also finds the window where older projects write it, in type_params itself.
func cumulativeParams(metric *yaml.Node) *yaml.Node {
	if !strings.EqualFold(textOf(metric.Get("type")), "cumulative") {
		return nil
	}
	params := metric.Get("type_params")
	return yaml.Overlay(params, params.Get("cumulative_type_params"))
}

// inputMeasures returns the measures that a metric reads, through other metrics too.
func inputMeasures(n *graph.Node, seen map[*graph.Node]bool) []*yaml.Node {
	if n.Kind != project.Metric || seen[n] {
		return nil
	}
	seen[n] = true
	params := n.Entry.Get("type_params")
	conversion := params.Get("conversion_type_params")
	measures := slices.DeleteFunc([]*yaml.Node{params.Get("measure"), conversion.Get("base_measure"), conversion.Get("conversion_measure")}, (*yaml.Node).IsNull)
	for _, parent := range n.Parents {
		measures = append(measures, inputMeasures(parent, seen)...)
	}
	return measures
}

func (d *describer) semanticModel(n *graph.Node) {
	d.semantic(n)
	d.optional("description", n.Description)
	d.fields(n.Entry, plain("model", "label", "primary_entity")...)
	if len(n.Parents) == 0 {
		d.null("node_relation")
	} else {
		d.object("node_relation", func() {
			relation := n.Parents[0].Relation
			d.text("alias", relation.Identifier)
			d.text("schema_name", relation.Schema)
			d.optional("database", relation.Database)
			d.text("relation_name", d.dialect.Render(relation))
		})
	}
	element := func(own ...field) form {
		config := func(w writer, key string, n *yaml.Node) {
			w.object(key, func() { w.fields(n, field{"meta", or(value.NewDict(0))}) })
		}
		return listOf(record(slices.Concat(plain("name", "description", "label", "expr"), own, []field{{"config", config}})...))
	}
	off := or(value.False)
	d.fields(n.Entry,
		field{"defaults", record(plain("agg_time_dimension")...)},
		field{"entities", element(field{"type", asKeyword}, field{"role", asText})},
		field{"measures", element(field{"agg", asKeyword}, field{"create_metric", off}, field{"agg_time_dimension", asText},
			field{"agg_params", record(field{"percentile", writer.document}, field{"use_discrete_percentile", off}, field{"use_approximate_percentile", off})},
			field{"non_additive_dimension", record(field{"name", asText}, field{"window_choice", asKeyword}, field{"window_groupings", listOf(asText)})})},
		field{"dimensions", element(field{"type", asKeyword}, field{"is_partition", off},
			field{"type_params", record(field{"time_granularity", asKeyword}, field{"validity_params", record(field{"is_start", off}, field{"is_end", off})})})})
}

func (d *describer) savedQuery(n *graph.Node) {
	d.semantic(n)
	d.optional("description", n.Description)
	d.texts("tags", n.Tags(n.Config))
	names := listOf(asText)
	d.fields(n.Entry, field{"label", asText},
		field{"query_params", record(field{"metrics", names}, field{"group_by", names}, field{"where", asFilter}, field{"order_by", names}, field{"limit", writer.document})},
		field{"exports", listOf(func(_ writer, key string, export *yaml.Node) { d.object(key, func() { d.export(n, export) }) })})
}

func (d *describer) export(query *graph.Node, export *yaml.Node) {
	name, config := textOf(export.Get("name")), export.Get("config")
	d.text("name", name)
	d.object("config", func() {
		d.text("export_as", cmp.Or(textOf(config.Get("export_as")), query.Config.Text("export_as"), "table"))
		d.optional("schema_name", cmp.Or(textOf(config.Get("schema")), query.Config.Text("schema")))
		d.text("alias", cmp.Or(textOf(config.Get("alias")), name))
		d.null("database")
	})
	or(value.NewDict(0))(d.writer, "unrendered_config", config)
}
