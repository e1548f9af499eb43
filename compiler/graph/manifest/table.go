package manifest

import (
	"cmp"
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
)

func (d *describer) model(n *graph.Node) {
	d.text("access", n.Config.Text("access"))
	d.constraints(n.Constraints, true)
	d.version("version", n.Version)
	d.version("latest_version", n.LatestVersion)
	if n.DeprecationDate.IsZero() {
		d.null("deprecation_date")
	} else {
		d.text("deprecation_date", n.DeprecationDate.Format("2006-01-02T15:04:05-07:00"))
	}
	d.texts("primary_key", primaryKey(n))
	if spine := n.Entry.Get("time_spine"); spine != nil {
		timeSpineForm()(d.writer, "time_spine", spine)
	} else {
		d.null("time_spine")
	}
}

// primaryKey returns the declared key of a model, or else the columns that are
// tested to be unique, narrowed to those that are also tested for nulls if any are.
func primaryKey(n *graph.Node) []string {
	isKey := func(c project.Constraint) bool { return c.Type == project.PrimaryKey }
	if i := slices.IndexFunc(n.Constraints, isKey); i >= 0 {
		return n.Constraints[i].Columns
	}
	for _, column := range n.Columns {
		if slices.ContainsFunc(column.Constraints, isKey) {
			return []string{column.Name}
		}
	}
	unique := columnsTested(n, "unique", "unique_combination_of_columns")
	if len(unique) < 2 {
		return unique
	}
	notNull := columnsTested(n, "not_null")
	both := slices.DeleteFunc(slices.Clone(unique), func(column string) bool {
		_, found := slices.BinarySearch(notNull, column)
		return !found
	})
	if len(both) > 0 {
		return both
	}
	return unique
}

// columnsTested returns the columns of n that a test of one of the given names is for, sorted and each once.
func columnsTested(n *graph.Node, names ...string) (columns []string) {
	for _, child := range n.Children {
		if child.Test != nil && n.Is(child.Attached) && slices.Contains(names, child.Test.Name) {
			columns = child.Test.AppendColumns(columns)
		}
	}
	slices.Sort(columns)
	return slices.Compact(columns)
}

func (d *describer) columns(n *graph.Node) {
	d.part("columns", n, func(d *describer, n *graph.Node) {
		for _, column := range n.Columns {
			d.name(column.Name)
			d.object("", func() { d.column(column) })
		}
	})
}

func (d *describer) column(column *project.Column) {
	d.text("name", column.Name)
	d.text("description", column.Description)
	d.mapping("meta", column.Meta)
	d.optional("data_type", column.DataType)
	d.constraints(column.Constraints, false)
	d.choice("quote", column.Quote)
	d.object("config", func() {
		d.mapping("meta", column.Meta)
		d.texts("tags", column.Tags)
	})
	d.texts("tags", column.Tags)
	d.optional("granularity", column.Granularity)
	d.texts("doc_blocks", nil)
	d.pairs(column.Extra)
}

func (d *describer) constraints(constraints []project.Constraint, ofModel bool) {
	d.list("constraints", func() {
		for _, constraint := range constraints {
			d.object("", func() {
				d.text("type", string(constraint.Type))
				d.optional("name", constraint.Name)
				d.optional("expression", constraint.Expression)
				d.flag("warn_unenforced", constraint.WarnUnenforced)
				d.flag("warn_unsupported", constraint.WarnUnsupported)
				d.optional("to", constraint.To)
				d.texts("to_columns", constraint.ToColumns)
				if ofModel {
					d.texts("columns", constraint.Columns)
				}
			})
		}
	})
}

func (d *describer) source(n *graph.Node) {
	table := n.Source
	d.optional("database", table.Relation.Database)
	d.text("schema", table.Relation.Schema)
	d.resource(n)
	d.text("source_name", table.SourceName)
	d.text("source_description", table.SourceDescription)
	d.text("loader", table.Loader)
	d.text("identifier", table.Relation.Identifier)
	d.quoting(table.Quoting)
	d.optional("loaded_at_field", n.Config.Text("loaded_at_field"))
	d.optional("loaded_at_query", n.Config.Text("loaded_at_query"))
	d.value("freshness", n.Config.Get("freshness"))
	externalForm()(d.writer, "external", n.Entry.Get("external"))
	d.text("description", n.Description)
	d.columns(n)
	d.mapping("meta", n.Config.Get("meta"))
	d.mapping("source_meta", table.SourceMeta)
	d.texts("tags", n.Tags(n.Config))
	d.config(n)
	d.optional("patch_path", n.PatchPath)
	d.unrenderedConfig(n)
	d.text("relation_name", cmp.Or(n.Location, d.dialect.Render(table.Relation)))
	d.created()
	d.optional("unrendered_database", table.UnrenderedDatabase)
	d.optional("unrendered_schema", table.UnrenderedSchema)
	d.texts("doc_blocks", nil)
}

func (d *describer) quoting(q project.Quoting) {
	d.object("quoting", func() {
		d.choice("database", q.Database)
		d.choice("schema", q.Schema)
		d.choice("identifier", q.Identifier)
		d.choice("column", q.Column)
	})
}

func (d *describer) unitTest(n *graph.Node) {
	test := n.UnitTest
	d.text("model", test.Model.Name)
	d.list("given", func() {
		for _, given := range test.Given {
			d.object("", func() {
				d.text("input", given.Input)
				d.fixture(given)
			})
		}
	})
	d.object("expect", func() { d.fixture(test.Expect) })
	d.resource(n)
	d.text("description", n.Description)
	if n.Entry.Get("overrides").IsNull() {
		d.null("overrides")
	} else {
		d.object("overrides", func() {
			d.mapping("macros", test.Macros)
			d.mapping("vars", test.Vars)
			d.mapping("env_vars", test.EnvVars)
		})
	}
	d.dependsOn(n)
	d.config(n)
	d.null("checksum")
	if n.Attached != nil {
		d.text("schema", n.Attached.Relation.Schema)
	}
	d.created()
	record(field{"include", writer.document}, field{"exclude", writer.document})(d.writer, "versions", n.Entry.Get("versions"))
	d.version("version", test.Model.Version)
}

func (d *describer) fixture(fixture project.Fixture) {
	if fixture.Format == project.FixtureSQL {
		d.text("rows", fixture.SQL.Text())
	} else {
		d.list("rows", func() {
			for _, row := range fixture.Rows {
				d.mapping("", row)
			}
		})
	}
	d.text("format", string(fixture.Format))
	d.optional("fixture", fixture.File)
}
