package warehouse

import (
	"cmp"
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/load/catalog"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/dbt/api"
	"drydock/dialects"
	"drydock/parser/source"
)

func (v *view) Find(name dialects.Relation, assume dbt.Assume) (api.RelationType, error) {
	if name.Identifier == "" {
		return v.findSchema(name, assume)
	}
	n := v.nodeNamed(name)
	switch {
	case n == v.node && !v.exists && v.own == nil:
		return api.Untyped, nil
	case n == v.node || n != nil && (n.IsEphemeral() || n.Kind != project.Source && v.follows(n)):
		return typeOf(n), nil
	case name.Schema == "": // a unit test's fixture
		return api.Untyped, nil
	}
	v.survey.note(name)
	kind, known := v.expected(n, name)
	if !known {
		return kind, source.Errorf(source.Span{}, CodeUnknownRelation,
			"%s asks whether %s exists, which is neither built here nor declared as a source%s",
			v.node.Name, v.dialect.Render(name), v.uncovered(name)).
			Waiting(source.NeedCatalog, "whether "+v.dialect.Render(name)+" exists").
			WithHint("declare it as a source if it does, or %s", v.coverageRemedy())
	}
	assume(&reads.Fact{Kind: reads.RelationExists, Relation: name, Exists: kind != api.Untyped})
	return kind, nil
}

// expected returns the type that a relation should have when the view's node runs. Its own node may be nil.
func (v *view) expected(n *graph.Node, name dialects.Relation) (kind api.RelationType, known bool) {
	switch entry := v.Catalog.Lookup(name); {
	case n != nil && n.Kind != project.Source && v.isPlannedEarlier(n):
		return typeOf(n), true
	case entry != nil:
		return api.RelationType(entry.Type), true
	case v.survey != nil && v.survey.present:
		return api.Table, true
	case v.Catalog.Schema(name) != catalog.Uncovered || v.survey != nil:
		return api.Untyped, true
	case n != nil:
		return typeOf(n), true
	}
	return api.Untyped, false
}

// isPlannedEarlier reports whether a runner that takes the steps in order builds n before the view's node.
func (v *view) isPlannedEarlier(n *graph.Node) bool {
	return v.follows(n) || v.node.Kind != project.Operation && n.Index < v.node.Index && v.renderer.IsSelected(n)
}

func typeOf(n *graph.Node) api.RelationType {
	switch kind := api.RelationType(n.Config.Materialized()); kind {
	case api.View, api.MaterializedView, "dynamic_table":
		return kind
	case "ephemeral":
		return api.Untyped
	}
	return api.Table
}

func (v *view) findSchema(schema dialects.Relation, assume dbt.Assume) (api.RelationType, error) {
	declared, names := false, v.graph.NamesOnly()
	for _, name := range v.inSchema(schema) {
		n := names.ByRelation(name)
		if n != nil && n.Kind != project.Source && v.renderer.IsSelected(n) {
			return api.Table, nil // the plan's first step creates it
		}
		declared = declared || n != nil
	}
	v.survey.note(schema)
	fact := &reads.Fact{Kind: reads.SchemaExists, Relation: schema}
	switch coverage := v.Catalog.Schema(schema); {
	case coverage != catalog.Uncovered:
		fact.Exists = coverage == catalog.Present
	case v.survey != nil:
		fact.Exists = v.survey.present
	case declared:
		fact.Exists = true
	default:
		return api.Untyped, source.Errorf(source.Span{}, CodeUnknownRelation, "%s asks whether the schema %s exists%s", v.node.Name, schema.Schema, v.uncovered(schema)).
			Waiting(source.NeedCatalog, "whether the schema "+schema.Schema+" exists").
			WithHint("%s", v.coverageRemedy())
	}
	if assume(fact); fact.Exists {
		return api.Table, nil
	}
	return api.Untyped, nil
}

func (v *view) List(schema dialects.Relation, assume dbt.Assume) ([]dialects.Relation, error) {
	schema.Identifier = ""
	if v.survey.note(schema); v.Catalog.Schema(schema) == catalog.Uncovered && v.survey == nil {
		return nil, source.Errorf(source.Span{}, CodeUnknownRelation, "%s asks what the schema %s holds%s", v.node.Name, schema.Schema, v.uncovered(schema)).
			Waiting(source.NeedCatalog, "what the schema "+schema.Schema+" holds").
			WithHint("%s", v.coverageRemedy())
	}
	var names []dialects.Relation
	fact := &reads.Fact{Kind: reads.SchemaHolds, Relation: schema}
	for _, name := range v.inSchema(schema) {
		if kind, _ := v.Find(name, dbt.Ignore); kind != api.Untyped { // nothing in a covered schema is unknown
			names, fact.Names = append(names, name), append(fact.Names, v.dialect.StoredRelation(name).Identifier)
		}
	}
	assume(fact)
	return names, nil
}

// uncovered ends a message with why the catalog, if there is one, says nothing of a relation.
func (o *Offline) uncovered(name dialects.Relation) string {
	if o.Catalog == nil {
		return ""
	}
	return ", and the catalog does not cover the schema " + name.Schema
}

func (o *Offline) coverageRemedy() string {
	if o.Catalog == nil {
		return catalogRemedy
	}
	return "fetch the catalog again with `drydock sync`"
}

func (o *Offline) schemaKey(name dialects.Relation) string {
	name.Identifier = ""
	return o.dialect.RelationKey(name)
}

func (o *Offline) indexSchemas() map[string][]dialects.Relation {
	names := o.graph.Relations()
	if o.Catalog != nil {
		for _, name := range o.Catalog.Relations() {
			if name.Database == "" { // it is in every database
				name.Database, name.Quote.Database = o.graph.Project.Target.Database, o.graph.Project.Quoting.Database
			}
			names = append(names, name)
		}
	}
	key := o.dialect.RelationKey
	slices.SortStableFunc(names, func(a, b dialects.Relation) int { return cmp.Compare(key(a), key(b)) })
	schemas := map[string][]dialects.Relation{}
	for _, name := range slices.CompactFunc(names, func(a, b dialects.Relation) bool { return key(a) == key(b) }) {
		schemas[o.schemaKey(name)] = append(schemas[o.schemaKey(name)], name)
	}
	return schemas
}

func (o *Offline) inSchema(schema dialects.Relation) []dialects.Relation {
	o.note(reads.Input{Of: reads.Relations})
	return o.bySchema()[o.schemaKey(schema)]
}
