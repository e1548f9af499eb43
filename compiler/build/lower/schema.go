package lower

import (
	"fmt"
	"slices"
	"strconv"

	"drydock/codegen/ir"
	"drydock/parser/source"
)

// A schemaPlanner decides which columns a load writes, and how the table comes to have them.
type schemaPlanner struct {
	*lowerer
	load *ir.Load
	// The query's columns and the catalog's for the table. Either is nil if unknown.
	model, table []ir.Column
}

// planLoad is [lowerer.planColumns] for the rows of an incremental model.
func (l *lowerer) planLoad(load *ir.Load) {
	if l.planColumns(load, l.loadedColumns()); l.tableColumns() == nil {
		load.Typed = l.loadedTypes
	}
}

// planColumns fills in the columns and the schema change of load, whose policy is set.
func (l *lowerer) planColumns(load *ir.Load, model []ir.Column) {
	p := schemaPlanner{l, load, model, l.tableColumns()}
	load.Columns = model
	if load.Schema.Policy == ir.Ignore {
		p.keepTable()
	} else {
		p.followModel()
	}
	if l.Dialect.Features.AlwaysLive {
		load.Live, load.Schema.AtRunTime = true, true
	}
	if load.Columns == nil {
		load.Live = true
		switch features := l.Dialect.Features; {
		case !features.BindsByName && load.Template != "":
			l.unknownColumns("to load them by name")
		case !features.LiveColumns && load.Template == "merge" && load.NeverUpdate != nil:
			l.unknownColumns("to update all but merge_exclude_columns")
		}
	}
}

// keepTable loads the columns that the table has.
func (p schemaPlanner) keepTable() {
	features, change := p.Dialect.Features, &p.load.Schema
	if p.table == nil {
		p.load.Live, change.AtRunTime = features.LiveColumns, features.LiveSchema
		return
	}
	p.load.Columns = p.table
	if p.model != nil {
		for _, gone := range p.indexOf(p.model).lacks(p.table) {
			p.errorf("on_schema_change", CodeSchemaChange, "the table of %s has a column %q that its query no longer gives", p.Node.Name, gone.Name).
				WithHint("select it again, set on_schema_change to append_new_columns or sync_all_columns, or compile with --full-refresh")
		}
	}
	p.retype()
	change.AtRunTime = features.LiveSchema && p.mayLengthen()
}

// unboundedText is the length that a catalog shows for text which was declared with none.
const unboundedText = 1 << 24

// mayLengthen reports whether the table has a text column that could be shorter than the query makes it.
func (p schemaPlanner) mayLengthen() bool {
	model := p.indexOf(p.model)
	return slices.ContainsFunc(p.table, func(c ir.Column) bool {
		t := p.parseType(c.Type)
		length, err := strconv.Atoi(t.size)
		_, loaded := model.find(c.Name)
		return (loaded || p.model == nil) && t.isText() && err == nil && length < unboundedText
	})
}

// followModel alters the table, or fails, if it differs from the query.
func (p schemaPlanner) followModel() {
	change := &p.load.Schema
	if p.model != nil && p.table != nil {
		p.compare()
	}
	switch {
	case p.Dialect.Features.LiveSchema:
		typesMatter := change.Policy == ir.SyncAllColumns && slices.ContainsFunc(p.model, isUntyped)
		change.AtRunTime = !change.Planned || typesMatter || change.Policy == ir.Fail || p.mayLengthen()
	case change.Planned:
	case p.model != nil && p.table != nil:
		for _, added := range p.indexOf(p.table).lacks(p.model) {
			if isUntyped(added) {
				p.errorf("on_schema_change", CodeUnknownColumns, "the new column %q of %s cannot be added, as its type is unknown", added.Name, p.Node.Name).
					Waiting(source.NeedRun, "the type of "+added.Name).
					WithHint("cast it in the query, or give the model a contract")
			}
		}
	case p.table != nil:
		p.unknownColumns("to compare them with its table's")
	case p.waitsForTable():
		p.errorf("on_schema_change", CodeUnknownColumns, "on %s, on_schema_change=%q needs to know the columns of the existing table", p.Dialect.Title, change.Policy).
			Waiting(source.NeedCatalog, "the columns of "+p.Dialect.Render(p.Node.Relation)).
			WithHint(catalogRemedy)
	}
	// What is left is a table that the first build will make from this same query,
	// or a snapshot, on which a column that is new fails the script and loses nothing.
}

// waitsForTable reports whether a table can follow its query only once a catalog has shown it.
func (l *lowerer) waitsForTable() bool {
	return !l.Dialect.Features.LiveSchema && l.Catalog == nil && l.config.Materialized() == "incremental"
}

func isUntyped(column ir.Column) bool { return column.Type == "" }

// compare plans the change from the catalog, if it knows enough.
func (p schemaPlanner) compare() {
	change := &p.load.Schema
	added, dropped := p.indexOf(p.table).lacks(p.model), p.indexOf(p.model).lacks(p.table)
	if change.Policy == ir.Fail {
		p.failOn(added, dropped)
		added = nil
	}
	if slices.ContainsFunc(added, isUntyped) {
		return
	}
	change.Planned, change.Add = true, added
	if change.Policy == ir.SyncAllColumns {
		change.Drop = dropped
	}
	p.retype()
}

// retype widens text under any policy, as dbt does, and changes other types under sync_all_columns.
func (p schemaPlanner) retype() {
	change, table := &p.load.Schema, p.indexOf(p.table)
	for _, column := range p.model {
		existing, ok := table.find(column.Name)
		now, before := p.parseType(column.Type), p.parseType(existing.Type)
		if ok && (now.isLongerThan(before) || change.Policy == ir.SyncAllColumns && p.changed(now, before)) {
			change.Retype = append(change.Retype, ir.Column{Name: existing.Name, Type: column.Type})
		}
	}
}

func (p schemaPlanner) changed(now, before columnType) bool {
	return now.differs(before) && (!p.Dialect.Features.OnlyWidens || !now.hasFewerDigitsThan(before))
}

func (p schemaPlanner) failOn(added, dropped []ir.Column) {
	var changes []string
	for _, column := range added {
		changes = append(changes, fmt.Sprintf("%q is new", column.Name))
	}
	for _, column := range dropped {
		changes = append(changes, fmt.Sprintf("%q is gone", column.Name))
	}
	table := p.indexOf(p.table)
	for _, column := range p.model {
		if existing, _ := table.find(column.Name); p.changed(p.parseType(column.Type), p.parseType(existing.Type)) {
			changes = append(changes, fmt.Sprintf("%q went from %s to %s", column.Name, existing.Type, column.Type))
		}
	}
	if changes != nil {
		p.errorf("on_schema_change", CodeSchemaChange, "on_schema_change is fail, and the columns of %s have changed: %s", p.Node.Name, list(changes, "and")).
			WithHint("alter the table and renew the catalog, choose another policy, or compile with --full-refresh")
	}
}
