package lower

import (
	"slices"
	"strings"

	"drydock/codegen/ir"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/interpolate"
	"drydock/compiler/load/project"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

func (l *lowerer) grants() []ir.Grant {
	granted, err := l.config.Mapping("grants")
	if l.report(err); granted.Len() == 0 {
		return nil
	}
	if !l.Dialect.Features.Grants {
		l.warnf("grants", CodeUnsupported, "%s has no grants, so they are left out", l.Dialect.Title).
			WithHint("set grants only for targets that have them")
		return nil
	}
	var grants []ir.Grant
	for privilege, grantees := range granted.All() {
		grant := ir.Grant{Privilege: value.ToString(privilege)}
		if !value.IsAbsent(grantees) {
			grant.Grantees = mapItems(grantees, value.ToString)
		}
		grants = append(grants, grant)
	}
	return grants
}

// docs returns the descriptions that persist_docs asks for.
func (l *lowerer) docs(b *ir.Build) ir.Docs {
	var docs ir.Docs
	wanted, err := l.config.Mapping("persist_docs")
	if l.report(err); wanted.Len() == 0 || !l.Dialect.Features.Comments {
		return docs
	}
	isOn := func(key string) bool { return wanted.Get(key) != nil && value.Truth(wanted.Get(key)) }
	if isOn("relation") {
		docs.Relation = l.Node.Description
	}
	if isOn("columns") && slices.ContainsFunc(l.Node.Columns, func(c *project.Column) bool { return c.Description != "" }) {
		docs.Columns = l.columnDocs(b)
	}
	return docs
}

// columnDocs leaves out the columns that the relation is known not to have, as dbt does.
func (l *lowerer) columnDocs(b *ir.Build) []ir.ColumnDoc {
	actual, certain := l.builtColumns(b)
	index := l.indexOf(actual)
	var docs []ir.ColumnDoc
	for _, column := range l.Node.Columns {
		name := l.storedName(column)
		if actual != nil {
			found, ok := index.find(name, column.Name)
			if !ok {
				continue
			}
			name = found.Name
		}
		// No statement can describe the field of a struct.
		isField := l.Dialect.Features.NestedColumns && strings.Contains(name, ".")
		if column.Description != "" && !isField {
			docs = append(slices.Grow(docs, len(l.Node.Columns)-len(docs)), ir.ColumnDoc{Name: name, Text: column.Description, Certain: certain})
		}
	}
	return docs
}

// builtColumns returns the columns that b gives its relation, or nil, and whether it is sure to have them all.
func (l *lowerer) builtColumns(b *ir.Build) (built []ir.Column, certain bool) {
	switch {
	case b.Seed != nil:
		built = b.Seed.Columns
	case b.Load != nil:
		return b.Load.Columns, b.Load.Columns != nil && !b.Load.Live
	case b.Snapshot != nil:
		built = l.snapshotColumns(b.Snapshot)
	default:
		built = l.modelNames()
	}
	return built, built != nil
}

// storedName returns the name under which the engine keeps a documented column.
func (l *lowerer) storedName(column *project.Column) string {
	if name, ok := l.Dialect.ParseName(column.Name); ok && !column.IsQuoted() {
		return name
	}
	return l.Dialect.Stored(column.Name, true)
}

// columnSettings reports what the model's YAML asks of a column, and a script cannot do.
func (l *lowerer) columnSettings() {
	for key, treatment := range l.Dialect.ColumnSettings {
		for _, column := range l.Node.Columns {
			asked := settingOf(column, key)
			if asked == nil {
				continue
			}
			problem := source.Warningf(column.Span, CodeUnsupported, "on %s, a script cannot apply the %s of column %q", l.Dialect.Title, key, column.Name)
			if treatment == dialects.RefusedSetting {
				problem.Severity = source.Error
				problem = problem.Waiting(source.NeedDBT, column.Name+": "+key+" = "+value.Repr(interpolate.Value(asked)))
			}
			l.add(problem).
				WithHint("remove %s, and apply it in a hook or with the warehouse's own tools", key)
		}
	}
}

// settingOf returns what a column's YAML, or the config in it, gives key, or nil if that is empty.
func settingOf(column *project.Column, key string) *yaml.Node {
	for _, asked := range []*yaml.Node{column.Entry.Get(key), column.Entry.Get("config").Get(key)} {
		if !asked.IsNull() && (asked.IsScalar() || len(asked.Items)+len(asked.Pairs) > 0) {
			return asked
		}
	}
	return nil
}
