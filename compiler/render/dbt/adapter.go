package dbt

import (
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/render/macros"
	"drydock/dialects"
)

// adapterObject is `adapter`. The members that need neither a node nor a warehouse are in package api.
type adapterObject struct{ *context }

func (adapterObject) TypeName() string { return "adapter" }

func (c adapterObject) AttrNames() []string {
	var written []string
	for macro := range c.macros.Package(macros.Builtin) {
		if name, ok := strings.CutPrefix(macro, methodPrefix); ok {
			written = append(written, name)
		}
	}
	slices.Sort(written)
	return slices.Concat(c.adapter.MemberNames(), written, []string{
		"config", "dispatch", "execute", "add_query", "commit", "get_relation", "already_exists", "check_schema_exists",
		"list_relations_without_caching", "get_columns_in_relation", "get_columns_in_table", "get_missing_columns",
		"get_column_schema_from_query", "create_schema", "drop_schema", "drop_relation", "rename_relation",
		"truncate_relation", "expand_target_column_types", "get_incremental_strategy_macro",
	})
}

func (c adapterObject) Attr(name string) (value.Value, error) {
	switch {
	case name == "config":
		c.uses.particular++
		return c.runtimeConfig(), nil
	case c.Method(name) != nil:
		return nil, nil
	}
	if member := c.adapter.Member(name); member != nil {
		return member, nil
	}
	if method := c.macros.Package(macros.Builtin)[methodPrefix+name]; method != nil {
		return method, nil
	}
	return nil, nil
}

// methodPrefix starts the name of a built-in macro that is a method of the adapter.
const methodPrefix = "_adapter_"

func (c adapterObject) Method(name string) value.Method {
	switch name {
	case "dispatch":
		return dispatch
	case "get_incremental_strategy_macro":
		return strategyMacro
	}
	method, whileParsing := warehouseMethod(name)
	if method != nil {
		c.uses.particular++
	}
	if method != nil && c.parsing() {
		return func(value.Thread, value.Value, value.Args) (value.Value, error) { return whileParsing(), nil }
	}
	return method
}

// warehouseMethod returns a method that would use the database, and what it returns while parsing.
func warehouseMethod(name string) (value.Method, func() value.Value) {
	none := func() value.Value { return value.None }
	no := func() value.Value { return value.False }
	empty := func() value.Value { return value.NewList() }
	switch name {
	case "add_query":
		return addQuery, func() value.Value { return resultOf(nil) }
	case "execute":
		return execute, func() value.Value { return resultOf(nil) }
	case "commit":
		return commit, none
	case "get_relation":
		return getRelation, none
	case "already_exists":
		return alreadyExists, no
	case "check_schema_exists":
		return schemaExists, no
	case "list_relations_without_caching":
		return listRelations, empty
	case "get_columns_in_relation":
		return columnsInRelation, empty
	case "get_columns_in_table":
		return columnsInTable, empty
	case "get_missing_columns":
		return missingColumns, empty
	case "get_column_schema_from_query", "get_columns_in_select_sql":
		return columnsInQuery, empty
	case "create_schema", "drop_schema", "drop_relation", "rename_relation", "truncate_relation":
		return throughMacro(name), none
	case "expand_target_column_types":
		// Left out: a value that is too long then fails the load, and nothing is lost.
		return func(value.Thread, value.Value, value.Args) (value.Value, error) { return value.None, nil }, none
	}
	return nil, nil
}

func dispatch(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var name, namespace string
	if err := args.Bind("dispatch", "macro_name", &name, "macro_namespace?", &namespace); err != nil {
		return nil, err
	}
	c := contextOf(t)
	m, err := c.macros.Dispatch(c.visible, name, namespace)
	if err != nil {
		return nil, err
	}
	return c.watched(m), nil
}

func strategyMacro(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
	var ignored value.Value
	var strategy string
	if err := args.Bind("get_incremental_strategy_macro", "model_context", &ignored, "strategy", &strategy); err != nil {
		return nil, err
	}
	return contextOf(t).callee(dialects.StrategyMacro(strategy))
}

func throughMacro(name string) value.Method {
	return func(t value.Thread, _ value.Value, args value.Args) (value.Value, error) {
		_, err := contextOf(t).call(name, args)
		return value.None, err
	}
}
