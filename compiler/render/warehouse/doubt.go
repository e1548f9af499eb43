package warehouse

import (
	"sync"

	"drydock/codegen/analysis"
	"drydock/compiler/graph"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt"
	"drydock/dialects"
)

// A doubt notes what has to be true of the warehouse for a list of columns to be right: at once
// for their names, and for a type when that is read. It is given -1 for the names.
type doubt func(column int, typ string)

// listing returns the columns of a known table for a template. What is not certain of them goes to raise. certain may be nil.
func listing(table, certain *Table, raise doubt) dbt.Listing {
	return namesFirst(table, certain, raise, func() (*Table, *Table) { return table, certain })
}

// namesFirst is [listing] for tables that may lack types. typed gives the same two with theirs, and is called only if one is needed.
func namesFirst(names, certainNames *Table, raise doubt, typed func() (table, certain *Table)) dbt.Listing {
	if !names.hasNamesOf(certainNames) {
		raise(-1, "")
	}
	tables := sync.OnceValues(func() (table, certain *Table) {
		if table, certain = typed(); !table.hasNamesOf(names) { // its query has a fault in a part that skimming passed over
			table = &Table{Known: true, Columns: withoutTypes(names.Columns)}
		}
		if !names.hasNamesOf(certain) {
			certain = nil
		}
		return table, certain
	})
	return dbt.Listing{
		Columns: names.Columns,
		Typed: func() []analysis.Column {
			table, _ := tables()
			return table.Columns
		},
		TypeRead: func(i int) {
			if table, certain := tables(); certain == nil || certain.Columns[i].Type != table.Columns[i].Type {
				raise(i, table.Columns[i].Type)
			}
		},
	}
}

// doubtRelation assumes that a relation has the columns in list.
func doubtRelation(name dialects.Relation, list []analysis.Column, assume dbt.Assume) doubt {
	var fact *reads.Fact
	return func(column int, typ string) {
		if fact == nil {
			fact = &reads.Fact{Kind: reads.HasColumns, Relation: name, Columns: make([]reads.Column, len(list))}
			for i := range list {
				fact.Columns[i].Name = list[i].Name
			}
			assume(fact)
		}
		if column >= 0 {
			fact.Columns[column].Type = typ
		}
	}
}

// doubtQuery assumes what inference knew of the tables that a query reads. A query is no relation that a guard could look at.
func (o *Offline) doubtQuery(result *analysis.Result, builtBefore int, assume dbt.Assume) doubt {
	var tables []dbt.Listing
	named, typed := false, false
	return func(column int, _ string) {
		if !named {
			named, tables = true, o.tablesRead(result, builtBefore, assume, map[string]bool{})
		}
		if column >= 0 && !typed {
			typed = true
			for _, table := range tables {
				table.ReadTypes()
			}
		}
	}
}

func (o *Offline) tablesRead(result *analysis.Result, builtBefore int, assume dbt.Assume, seen map[string]bool) (tables []dbt.Listing) {
	for _, read := range result.Reads {
		name, ok := o.relationNamed(read.Name)
		if !ok || seen[read.ID] {
			continue
		}
		seen[read.ID] = true
		if n := o.nodeNamed(name); n != nil && n.IsEphemeral() && n.Index < builtBefore {
			tables = append(tables, o.tablesRead(o.firstBuild(n).Columns(), n.Index, assume, seen)...)
		} else {
			tables = append(tables, o.trust(n, name, builtBefore, assume))
		}
	}
	return tables
}

// trust assumes whatever is known, and not certain, of the columns of a relation. Its node may be nil.
func (o *Offline) trust(n *graph.Node, name dialects.Relation, builtBefore int, assume dbt.Assume) dbt.Listing {
	table := o.tableOf(n, name, builtBefore)
	if !table.Known {
		return dbt.Listing{}
	}
	var certain *Table
	if n != nil && n.Index < builtBefore {
		certain = o.certain(n)
	}
	return listing(table, certain, doubtRelation(name, table.Columns, assume))
}
