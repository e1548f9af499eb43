package api

import (
	"cmp"
	"slices"

	"drydock/compiler/jinja/value"
	"drydock/compiler/render/dbt/class"
	"drydock/dialects"
)

// relationClass is api.Relation.
type relationClass struct{ adapter *Adapter }

func (relationClass) TypeName() string { return "RelationProxy" }

func (relationClass) AttrNames() []string { return relationClassMembers.Names() }

func (c relationClass) Attr(name string) (value.Value, error) {
	if member := relationClassMembers.Lookup(c.adapter, name); member != nil {
		return member, nil
	}
	return relationTypes{}.Attr(name)
}

var relationClassMembers = class.Members[*Adapter]{
	{Name: "create", Call: (*Adapter).createRelation},
	{Name: "from_dict", Call: (*Adapter).relationFromDict},
	{Name: "create_from", Call: (*Adapter).createRelationFrom},
	{Name: "create_ephemeral_from", Call: (*Adapter).createEphemeralFrom},
	{Name: "add_ephemeral_prefix", Call: (*Adapter).addEphemeralPrefix},
	{Name: "scd_args", Call: (*Adapter).scdArgs},
	{Name: "get_relation_type", Get: func(*Adapter) value.Value { return relationTypes{} }},
	{Name: "get_default_quote_policy", Get: func(a *Adapter) value.Value { return class.Returning(policyValue(a.dialect.Names.Quote)) }},
	{Name: "get_default_include_policy", Get: func(a *Adapter) value.Value { return class.Returning(policyValue(a.dialect.Names.Include)) }},
}

func (a *Adapter) createRelation(t value.Thread, args value.Args) (value.Value, error) {
	own, fields := value.Positional(args.Positional...), value.Args{}
	for _, keyword := range args.Keywords {
		if keyword.Name == "type" || slices.Contains(parts[:], keyword.Name) {
			own.Keywords = append(own.Keywords, keyword)
		} else {
			fields.Keywords = append(fields.Keywords, keyword)
		}
	}
	var database, schema, identifier, kind value.Value
	if err := own.Bind("create", "database?", &database, "schema?", &schema, "identifier?", &identifier, "type?", &kind); err != nil {
		return nil, err
	}
	return a.projectRelation(value.TextOf(database), value.TextOf(schema), value.TextOf(identifier), RelationType(value.TextOf(kind))).incorporate(t, fields)
}

// projectRelation returns a relation that is quoted as the project says.
func (a *Adapter) projectRelation(database, schema, identifier string, kind RelationType) *Relation {
	name := a.dialect.Relation(database, schema, identifier)
	name.Quote = a.options.Quoting
	return a.Relation(name, kind)
}

// createRelationFrom takes a node as graph or model shows it.
func (a *Adapter) createRelationFrom(t value.Thread, args value.Args) (value.Value, error) {
	var quoting, node value.Value
	if err := value.Positional(args.Positional...).Bind("create_from", "quoting", &quoting, "relation_config", &node); err != nil {
		return nil, err
	}
	relation := a.projectRelation(textAt(node, "database"), textAt(node, "schema"), nodeIdentifier(node), Untyped)
	if own := itemAt(node, "quoting"); own != nil {
		choose(&relation.name.Quote, partsOf(own))
	}
	return relation.incorporate(t, value.Args{Keywords: args.Keywords})
}

func nodeIdentifier(node value.Value) string {
	return cmp.Or(textAt(node, "identifier"), textAt(node, "alias"), textAt(node, "name"))
}

func (a *Adapter) createEphemeralFrom(_ value.Thread, args value.Args) (value.Value, error) {
	var node value.Value
	if err := args.Bind("create_ephemeral_from", "relation_config", &node); err != nil {
		return nil, err
	}
	return a.CTE(a.dialect.CTEName(nodeIdentifier(node))), nil
}

func (*Adapter) addEphemeralPrefix(_ value.Thread, args value.Args) (value.Value, error) {
	var name string
	err := args.Bind("add_ephemeral_prefix", "name", &name)
	return value.Str(dialects.CTEPrefix + name), err
}

func (*Adapter) scdArgs(_ value.Thread, args value.Args) (value.Value, error) {
	var key, updatedAt value.Value
	if err := args.Bind("scd_args", "primary_key", &key, "updated_at", &updatedAt); err != nil {
		return nil, err
	}
	if keys, ok := key.(*value.List); ok {
		return value.NewList(append(slices.Clone(keys.Items()), updatedAt)...), nil
	}
	return value.NewList(key, updatedAt), nil
}

// relationTypes is dbt's enumeration of them, whose members act as strings.
type relationTypes struct{}

var relationTypeNames = [...][2]string{
	{"Table", "table"}, {"View", "view"}, {"CTE", "cte"}, {"MaterializedView", "materialized_view"},
	{"External", "external"}, {"PointerTable", "pointer_table"}, {"Function", "function"},
	{"DynamicTable", "dynamic_table"}, {"StreamingTable", "streaming_table"},
}

func (relationTypes) TypeName() string { return "RelationType" }

func (relationTypes) Attr(name string) (value.Value, error) {
	for _, pair := range relationTypeNames {
		if pair[0] == name {
			return value.Str(pair[1]), nil
		}
	}
	return nil, nil
}

func (relationTypes) Call(_ value.Thread, args value.Args) (value.Value, error) {
	var kind string
	err := args.Bind("get_relation_type", "value", &kind)
	return value.Str(kind), err
}
