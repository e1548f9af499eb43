package api

import (
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/render/dbt/class"
	"drydock/dialects"
)

var relationMembers = class.Members[*Relation]{
	{Name: "database", Get: (*Relation).database},
	{Name: "schema", Get: (*Relation).schema},
	{Name: "identifier", Get: (*Relation).identifier},
	{Name: "name", Get: (*Relation).identifier},
	{Name: "table", Get: (*Relation).identifier},
	{Name: "type", Get: func(r *Relation) value.Value { return value.StrOrNone(string(r.kind)) }},
	{Name: "render", Get: func(r *Relation) value.Value { return class.Returning(value.Str(r.Render())) }},
	{Name: "include", Call: (*Relation).include},
	{Name: "quote", Call: (*Relation).quote},
	{Name: "incorporate", Call: (*Relation).incorporate},
	{Name: "replace", Call: (*Relation).incorporate},
	{Name: "replace_path", Call: (*Relation).replacePath},
	{Name: "without_identifier", Get: func(r *Relation) value.Value { return class.Returning(r.withoutIdentifier()) }},
	{Name: "get", Call: (*Relation).get},
	{Name: "is_table", Get: func(r *Relation) value.Value { return r.is(Table) }},
	{Name: "is_view", Get: func(r *Relation) value.Value { return r.is(View) }},
	{Name: "is_cte", Get: func(r *Relation) value.Value { return r.is(CTE) }},
	{Name: "is_materialized_view", Get: func(r *Relation) value.Value { return r.is(MaterializedView, "dynamic_table") }},
	{Name: "is_pointer", Get: func(r *Relation) value.Value { return r.is("pointer_table") }},
	{Name: "is_function", Get: func(r *Relation) value.Value { return r.is(Function) }},
	{Name: "can_be_renamed", Get: func(r *Relation) value.Value { return r.is(r.adapter.facts.Relation.Renameable...) }},
	{Name: "can_be_replaced", Get: func(r *Relation) value.Value { return r.is(r.adapter.facts.Relation.Replaceable...) }},
	{Name: "path", Get: func(r *Relation) value.Value {
		return &partSet{partsDict(r.database(), r.schema(), r.identifier()), "Path"}
	}},
	{Name: "quote_policy", Get: func(r *Relation) value.Value { return policyValue(r.name.Quote) }},
	{Name: "include_policy", Get: func(r *Relation) value.Value { return policyValue(r.name.Include) }},
	{Name: "quote_character", Get: func(r *Relation) value.Value { return value.Str(r.adapter.dialect.Names.Quotes.Open) }},
	{Name: "quoted", Call: func(r *Relation, t value.Thread, args value.Args) (value.Value, error) {
		return r.adapter.quote(t, args)
	}},
	{Name: "catalog", Get: func(*Relation) value.Value { return value.None }},
	{Name: "matches", Call: (*Relation).matches},
	{Name: "information_schema", Call: (*Relation).informationSchemaView},
	{Name: "information_schema_only", Call: (*Relation).informationSchemaView},
	{Name: "render_limited", Get: func(r *Relation) value.Value { return class.Returning(value.Str(r.renderLimited())) }},
	{Name: "render_event_time_filtered", Call: (*Relation).renderEventTimeFiltered},
	{Name: "limit", Get: (*Relation).rowLimit},
	{Name: "event_time_filter", Get: (*Relation).filterFields},
	{Name: "dbt_created", Get: func(*Relation) value.Value { return value.False }},
	{Name: "require_alias", Get: func(r *Relation) value.Value { return value.Bool(r.adapter.facts.Relation.AliasesSubqueries) }},
	{Name: "renameable_relations", Get: func(r *Relation) value.Value { return typeList(r.adapter.facts.Relation.Renameable) }},
	{Name: "replaceable_relations", Get: func(r *Relation) value.Value { return typeList(r.adapter.facts.Relation.Replaceable) }},
	{Name: "to_dict", Call: (*Relation).toDict},
}

var relationExtras = class.Members[*Relation]{
	{Name: "project", Get: (*Relation).database},
	{Name: "dataset", Get: (*Relation).schema},
	{Name: "external", Get: func(r *Relation) value.Value { return value.StrOrNone(r.external) }},
	{Name: "is_dynamic_table", Get: func(r *Relation) value.Value { return r.is("dynamic_table") }},
	{Name: "is_iceberg_format", Get: func(*Relation) value.Value { return value.False }},
	{Name: "get_ddl_prefix_for_alter", Get: func(*Relation) value.Value { return class.Returning(value.Str("")) }},
	{Name: "get_ddl_prefix_for_create", Call: (*Relation).prefixForCreate},
	{Name: "needs_to_drop", Call: (*Relation).needsToDrop},
	{Name: "is_streaming_table", Get: func(r *Relation) value.Value { return r.is("streaming_table") }},
	{Name: "is_metric_view", Get: func(r *Relation) value.Value { return r.is("metric_view") }},
	{Name: "is_hive_metastore", Get: func(r *Relation) value.Value {
		return class.Returning(value.Bool(r.name.Database == "" || strings.EqualFold(r.name.Database, "hive_metastore")))
	}},
	{Name: "render_hive", Get: func(r *Relation) value.Value { return class.Returning(value.Str(r.renderIn("`", false))) }},
	{Name: "render_pure", Get: func(r *Relation) value.Value {
		return class.Returning(value.Str(r.renderIn("", r.name.Include.Database)))
	}},
	{Name: "relation_max_name_length", Get: func(r *Relation) value.Value {
		return class.Returning(value.Int(r.adapter.dialect.Names.MaxBytes))
	}},
}

func (r *Relation) database() value.Value   { return value.StrOrNone(r.name.Database) }
func (r *Relation) schema() value.Value     { return value.StrOrNone(r.name.Schema) }
func (r *Relation) identifier() value.Value { return value.StrOrNone(r.name.Identifier) }

func (r *Relation) is(kinds ...RelationType) value.Value {
	return value.Bool(slices.Contains(kinds, r.kind))
}

// parts are the keys of a path or a policy.
var parts = [...]string{"database", "schema", "identifier"}

func partsDict(values ...value.Value) *value.Dict {
	dict := value.NewDict(len(parts))
	for i, v := range values {
		if v != nil {
			dict.Put(parts[i], v)
		}
	}
	return dict
}

// partValues holds what is given for each of the parts, or nil.
type partValues [len(parts)]value.Value

func partsOf(mapping value.Value) (given partValues) {
	for i, part := range parts {
		given[i] = itemAt(mapping, part)
	}
	return given
}

// bindParts returns the arguments of a method whose parameters are the parts.
func bindParts(method string, args value.Args) (given partValues, err error) {
	err = args.Bind(method, "database?", &given[0], "schema?", &given[1], "identifier?", &given[2])
	return given, err
}

func policyValue(policy dialects.Policy) value.Value {
	return &partSet{partsDict(value.Bool(policy.Database), value.Bool(policy.Schema), value.Bool(policy.Identifier)), "Policy"}
}

// policyPart returns the choice for the named part, or nil.
func policyPart(policy *dialects.Policy, part string) *bool {
	if i := slices.Index(parts[:], part); i >= 0 {
		return [...]*bool{&policy.Database, &policy.Schema, &policy.Identifier}[i]
	}
	return nil
}

// choose applies the choices that are not None.
func choose(policy *dialects.Policy, choices partValues) {
	for i, choice := range choices {
		if !value.IsAbsent(choice) {
			*policyPart(policy, parts[i]) = value.Truth(choice)
		}
	}
}

// move applies the parts that path holds. None removes one.
func (r *Relation) move(path partValues) {
	for i, name := range [...]*string{&r.name.Database, &r.name.Schema, &r.name.Identifier} {
		if given := path[i]; given != nil {
			*name = value.TextOf(given)
		}
	}
}

func (r Relation) include(_ value.Thread, args value.Args) (value.Value, error) {
	choices, err := bindParts("include", args)
	choose(&r.name.Include, choices)
	return &r, err
}

func (r Relation) quote(_ value.Thread, args value.Args) (value.Value, error) {
	choices, err := bindParts("quote", args)
	choose(&r.name.Quote, choices)
	return &r, err
}

func (r Relation) replacePath(_ value.Thread, args value.Args) (value.Value, error) {
	path, err := bindParts("replace_path", args)
	r.move(path)
	return &r, err
}

func (r Relation) withoutIdentifier() *Relation {
	r.name.Identifier, r.name.Include.Identifier = "", false
	return &r
}

// incorporate passes over the fields that it does not know, as dbt does.
func (r Relation) incorporate(_ value.Thread, args value.Args) (value.Value, error) {
	if len(args.Positional) > 0 {
		return nil, value.Errorf("a relation's fields are passed by name").
			WithHint("write incorporate(path={'identifier': 'x'}); to replace text, use (relation | string).replace(...)")
	}
	for _, field := range args.Keywords {
		switch field.Name {
		case "path":
			r.move(partsOf(field.Value))
		case "type":
			r.kind = RelationType(value.TextOf(field.Value))
		case "quote_policy":
			choose(&r.name.Quote, partsOf(field.Value))
		case "include_policy":
			choose(&r.name.Include, partsOf(field.Value))
		case "information_schema_view":
			r.showView(value.TextOf(field.Value))
		case "limit":
			r.limit = nil
			if rows, ok := value.AsInt(field.Value); ok {
				r.limit = &rows
			}
		case "event_time_filter":
			if value.IsAbsent(field.Value) {
				r.window = nil
			}
		}
	}
	return &r, nil
}

func (r *Relation) get(_ value.Thread, args value.Args) (value.Value, error) {
	var key string
	var fallback value.Value = value.None
	if err := args.Bind("get", "key", &key, "default?", &fallback); err != nil {
		return nil, err
	}
	if key == "metadata" {
		return value.NewDict(1).Put("type", value.Str(r.TypeName())), nil
	}
	if found, err := value.Attr(r, key); found != nil || err != nil {
		return found, err
	}
	return fallback, nil
}

// matches reports whether the given parts, quoted as r's are, name the same object.
func (r *Relation) matches(_ value.Thread, args value.Args) (value.Value, error) {
	given, err := bindParts("matches", args)
	if err != nil {
		return nil, err
	}
	for i, name := range given {
		if value.IsAbsent(name) {
			given[i] = nil
		}
	}
	if !slices.ContainsFunc(given[:], func(name value.Value) bool { return name != nil }) {
		return nil, value.Errorf("matches() needs a database, schema or identifier")
	}
	other := *r
	other.move(given)
	return value.Bool(r.adapter.dialect.RelationKey(r.name) == r.adapter.dialect.RelationKey(other.name)), nil
}

func (r *Relation) informationSchemaView(_ value.Thread, args value.Args) (value.Value, error) {
	var view value.Value
	if err := args.Bind("information_schema", "view_name?", &view); err != nil {
		return nil, err
	}
	info := &Relation{adapter: r.adapter, name: r.name, kind: View, informationSchema: true}
	info.name.Identifier, info.name.Quote.Identifier = "INFORMATION_SCHEMA", false
	info.name.Include = dialects.Policy{Database: true, Identifier: true}
	if !r.adapter.facts.Relation.InformationSchemaPerSchema {
		info.name.Schema = ""
	}
	info.showView(value.TextOf(view))
	return info, nil
}

func (r *Relation) showView(view string) {
	r.view = view
	if r.adapter.facts.Relation.InformationSchemaPerSchema {
		r.name.Include.Schema = view != "" && !strings.HasPrefix(view, "SCHEMATA")
		r.name.Include.Identifier = view != "__TABLES__"
	}
}

func (r *Relation) renderEventTimeFiltered(_ value.Thread, args value.Args) (value.Value, error) {
	source := r.Render()
	err := args.Bind("render_event_time_filtered", "rendered?", &source)
	return value.Str(r.renderWithin(source)), err
}
