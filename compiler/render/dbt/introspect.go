package dbt

import (
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/render/dbt/api"
	"drydock/dialects"
)

// named returns the relation whose parts a template passed as text, quoted as the project's own are.
func (c *context) named(database, schema, identifier string) dialects.Relation {
	if database == "" {
		database = c.project.Target.Database
	}
	relation := c.native.dialect.Relation(database, schema, identifier)
	relation.Quote = c.project.Quoting
	return relation
}

// nameOf returns the name of a relation that a template passed.
func (c *context) nameOf(function string, v value.Value) (dialects.Relation, error) {
	relation, ok := v.(*api.Relation)
	if undefined, isUndefined := v.(*value.Undefined); isUndefined {
		return dialects.Relation{}, undefined.Err()
	} else if !ok {
		return dialects.Relation{}, value.Errorf("%s() takes a relation, not a %s", function, v.TypeName()).
			WithHint("pass ref(...), source(...), this or api.Relation.create(...)")
	}
	name := relation.Name()
	switch {
	case relation.Type() == api.CTE:
		return dialects.Relation{Identifier: name.Identifier}, nil
	case c.dialectContext != c.native:
		return c.renderer.NativeName(c.named(name.Database, name.Schema, name.Identifier)), nil
	case name.Database == "" && name.Schema != "":
		name.Database = c.project.Target.Database
	}
	name.Include = c.dialect.Names.Include // what is left out in print still says which relation it is
	return name, nil
}

// find returns the relation of that name with its type, or None.
func (c *context) find(name dialects.Relation, assume Assume) (value.Value, error) {
	kind, err := c.typeOf(name, assume)
	if err != nil || kind == api.Untyped {
		return value.None, err
	}
	if c.dialectContext == c.native {
		name = c.dialect.StoredRelation(name)
	}
	return c.relation(name, kind), nil
}

func (c *context) typeOf(name dialects.Relation, assume Assume) (api.RelationType, error) {
	d := c.native.dialect
	key := d.RelationKey(name)
	if made, ok := c.session.made[key]; ok {
		return made.kind, nil
	}
	c.outcome.AskedForm = c.outcome.AskedForm || key == d.RelationKey(c.node.Relation)
	// A materialization's scratch relations, such as orders__dbt_tmp, exist only once it has made them.
	if !c.runsAtOnce() && (strings.HasSuffix(name.Identifier, "__dbt_tmp") || strings.HasSuffix(name.Identifier, "__dbt_backup")) {
		return api.Untyped, nil
	}
	return c.Warehouse.Find(name, assume)
}

func getRelation(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var database, schema, identifier value.Value
	if err := args.Bind("get_relation", "database", &database, "schema", &schema, "identifier", &identifier); err != nil {
		return nil, err
	}
	c := contextOf(t)
	return c.find(c.renderer.NativeName(c.named(value.TextOf(database), value.TextOf(schema), value.TextOf(identifier))), c.assume())
}

func alreadyExists(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var schema, name string
	if err := args.Bind("already_exists", "schema", &schema, "name", &name); err != nil {
		return nil, err
	}
	c := contextOf(t)
	kind, err := c.typeOf(c.named("", schema, name), c.assume())
	return value.Bool(kind != api.Untyped), err
}

func schemaExists(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var database, schema value.Value
	if err := args.Bind("check_schema_exists", "database", &database, "schema", &schema); err != nil {
		return nil, err
	}
	c := contextOf(t)
	kind, err := c.Warehouse.Find(c.named(value.TextOf(database), value.TextOf(schema), ""), c.assume())
	return value.Bool(kind != api.Untyped), err
}

func listRelations(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	const function = "list_relations_without_caching"
	var schema value.Value
	if err := args.Bind(function, "schema_relation", &schema); err != nil {
		return nil, err
	}
	c := contextOf(t)
	name, err := c.nameOf(function, schema)
	if err != nil {
		return nil, err
	}
	names, err := c.Warehouse.List(name, c.assume())
	if err != nil {
		return nil, err
	}
	var relations []value.Value
	for _, name := range names {
		if relation, err := c.find(name, Ignore); err != nil {
			return nil, err
		} else if !value.IsNone(relation) {
			relations = append(relations, relation)
		}
	}
	return value.NewList(relations...), nil
}

func (c *context) columnsOf(name dialects.Relation) (found Listing, err error) {
	key := c.native.dialect.RelationKey(name)
	made := c.session.made[key]
	since := made.named
	if made.query != "" {
		found, err = c.Warehouse.QueryColumns(made.query, c.assumeAfter(made.queried))
	} else {
		c.outcome.AskedForm = c.outcome.AskedForm || key == c.native.dialect.RelationKey(c.node.Relation)
		since = c.firstAlter(name, since)
		found, err = c.Warehouse.Columns(name, c.assumeAfter(since))
	}
	if err != nil {
		return found, err
	}
	return c.altered(name, since, found)
}

func (c *context) columnsOfValue(function string, relation value.Value) (Listing, error) {
	name, err := c.nameOf(function, relation)
	if err != nil {
		return Listing{}, err
	}
	return c.columnsOf(name)
}

func (c *context) columnList(owner string, found Listing, err error) (value.Value, error) {
	if err != nil {
		return nil, err
	}
	items := make([]value.Value, len(found.Columns))
	for i := range items {
		items[i] = c.column(owner, found, i)
	}
	return value.NewList(items...), nil
}

func (c *context) column(owner string, found Listing, i int) value.Value {
	name := found.Columns[i].Name
	if stored := c.native.dialect.Stored; c.dialectContext != c.native && stored(strings.ToLower(name), false) == name {
		name = strings.ToLower(name) // a name that the target folds is one that PostgreSQL would fold too
	}
	return c.adapter.LateColumn(owner, name, func() string { return found.readType(i) }, c.session.miss)
}

func columnsInRelation(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	const function = "get_columns_in_relation"
	var relation value.Value
	if err := args.Bind(function, "relation", &relation); err != nil {
		return nil, err
	}
	c := contextOf(t)
	found, err := c.columnsOfValue(function, relation)
	return c.columnList(value.ToString(relation), found, err)
}

func columnsInTable(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var schema, identifier string
	if err := args.Bind("get_columns_in_table", "schema", &schema, "identifier", &identifier); err != nil {
		return nil, err
	}
	c := contextOf(t)
	found, err := c.columnsOf(c.named("", schema, identifier))
	return c.columnList(schema+"."+identifier, found, err)
}

func missingColumns(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	const function = "get_missing_columns"
	var from, to value.Value
	if err := args.Bind(function, "from_relation", &from, "to_relation", &to); err != nil {
		return nil, err
	}
	c := contextOf(t)
	present, err := c.columnsOfValue(function, to)
	if err != nil {
		return nil, err
	}
	names := map[string]bool{}
	for _, column := range present.Columns {
		names[column.Name] = true
	}
	wanted, err := c.columnsOfValue(function, from)
	var missing []value.Value
	for i, column := range wanted.Columns {
		if !names[column.Name] {
			missing = append(missing, c.column(value.ToString(from), wanted, i))
		}
	}
	return value.NewList(missing...), err
}

func columnsInQuery(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var query string
	if err := args.Bind("get_column_schema_from_query", "sql", &query); err != nil {
		return nil, err
	}
	c := contextOf(t)
	found, err := c.Warehouse.QueryColumns(query, c.assume())
	return c.columnList(api.AnyQuery, found, err)
}
