package codegen

import (
	"slices"
	"strings"
	"time"

	"drydock/codegen/ir"
)

// load adds the rows of query to the existing target.
func (b *builder) load(query fragment) {
	if slices.Contains(b.dialect.Statements.Inline, b.Load.Template) && !b.Load.Staged {
		inline := &name{b.dialect, b.Load.Stage, query.between("(\n", "\n)")}
		b.prepareLoad(inline)
		b.changeSchema(inline)
		b.write(nil)
		return
	}
	stage := b.stage(b.Load.Stage, query)
	b.prepareLoad(stage)
	b.changeSchema(stage)
	b.written(Load, b.Load.Before)
	if b.Load.Template == "" {
		b.commented(Load, b.Load.Custom)
	} else {
		b.rejectRepeats()
		b.inTurn(b.dialect.Features.Transactions && b.writesInSteps(), nil)
	}
	b.written(Load, b.Load.After)
	b.unstage(stage)
}

// loadInput is shared by the templates of a load.
type loadInput struct {
	Load  *ir.Load
	Stage *name
	// AliasedTarget is the target as a statement declares it, and Dest is what conditions then call it.
	AliasedTarget, Dest string
	Passes              []pass
	Key                 []string // its parts, on the staged rows
	// StoredNames gives the names of Load.Columns as the engine stores them, and QuotedNames as SQL.
	// Filtering such a list is much quicker than a template's loop.
	StoredNames, QuotedNames func() []string
	// WithTypes gives Load.Columns with every type that is known. See [builder.typedColumns] for Typed.
	WithTypes, Typed func() []ir.Column
	// UpdateOnly and NeverUpdate are in lower case.
	UpdateOnly, NeverUpdate []string
	InWindow                func(alias string) string
}

func (b *builder) prepareLoad(stage *name) {
	dest, aliased := b.aliases(b.target, destAlias)
	never := b.Load.NeverUpdate
	if b.Snapshot != nil {
		never = b.Snapshot.Meta.Names()
	}
	b.matches = b.passes(stage, b.Load.Key, b.Load.Predicates)
	b.share(loadInput{
		Load: b.Load, Stage: stage, AliasedTarget: aliased, Dest: dest,
		Passes: b.matches, Key: keyOn(b.Load.Key, sourceAlias),
		StoredNames: func() []string { return columnNames(b.Load.Columns) },
		QuotedNames: func() []string { return b.quoted(columnNames(b.Load.Columns)) },
		WithTypes:   b.withTypes, Typed: b.typedColumns,
		UpdateOnly: lowered(b.updateOnly()), NeverUpdate: lowered(never),
		InWindow: func(alias string) string { return b.inWindow(b.Load.Window, alias) },
	})
}

// inWindow is the condition that a row of the table with the given alias lies in a window.
func (b *builder) inWindow(window *ir.Window, alias string) string {
	var conditions []string
	bound := func(operator string, moment time.Time) {
		if !moment.IsZero() {
			literal := b.dialect.Statements.Timestamp.Fill(moment.UTC().Format("2006-01-02 15:04:05.999999"))
			conditions = append(conditions, window.EventTime.On(alias)+operator+literal)
		}
	}
	bound(" >= ", window.Start)
	bound(" < ", window.End)
	if conditions == nil {
		return "1 = 1"
	}
	return strings.Join(conditions, and)
}

type schemaInput struct {
	Change  *ir.SchemaChange
	Readers []reader
}

// columnsInput has the stored names of the columns that a load was compiled with.
type columnsInput struct{ Listed []string }

// changeSchema brings the target's columns in line with the staged ones, as far as the policy says.
// It fails the script if they are not those that were assumed, or if a column would change a staged value.
func (b *builder) changeSchema(stage *name) {
	b.checkContract(stage)
	change := &b.Load.Schema
	if b.Load.Columns != nil && (!b.Load.Live || b.Load.Template == "") {
		b.emit(Guard, "check_columns", columnsInput{columnNames(b.Load.Columns)})
	}
	in := schemaInput{Change: change, Readers: b.readers(b.Readers)}
	if change.Add != nil || change.Drop != nil || change.Retype != nil {
		b.emit(Upkeep, "alter_columns", in)
	}
	if change.AtRunTime {
		b.emit(Upkeep, "sync_columns", in)
	}
	b.emit(Guard, "check_values", in)
}

func (b *builder) withTypes() []ir.Column {
	if b.Load.Typed != nil {
		return b.Load.Typed()
	}
	return b.Load.Columns
}

// typedColumns returns the columns that the target may lack, if all of them and their types are known.
func (b *builder) typedColumns() []ir.Column {
	var typed []ir.Column
	for _, column := range b.withTypes() {
		switch {
		case column.Type != "":
			typed = append(typed, column)
		case b.Snapshot == nil || !slices.Contains(b.Snapshot.Meta.Names(), column.Name):
			return nil
		}
	}
	return typed
}

// template names the statements that load the staged rows.
func (b *builder) template() string {
	if b.Load.Template == "merge" && !b.dialect.Features.Merge {
		return "update_insert"
	}
	return b.Load.Template
}

// rejectRepeats fails a merge in which two staged rows would update one row,
// on an engine that would otherwise pick one of them.
func (b *builder) rejectRepeats() {
	if features := b.dialect.Features; b.Load.Template == "merge" && (!features.Merge || !features.MergeRejectsRepeats) {
		b.assertNone("repeated_matches", "the query repeats a unique_key of "+b.target.String()+", so there is no one row to update it from")
	}
}

// writesInSteps reports whether a load that is in no transaction yet has several statements.
func (b *builder) writesInSteps() bool {
	count := 0
	if !b.inTransaction {
		b.renderLoad(b.gaps()).statements(Load, func(fragment, Role) { count++ })
	}
	return count > 1
}

type assertInput struct {
	Rows    fragment
	Message string
}

// assertNone fails the script with message if the query in a template gives any row.
func (b *builder) assertNone(template, message string) {
	b.emit(Guard, "assert_none", assertInput{b.render(template, nil), message})
}

// columnLists holds the columns of a load in the three ways that statements list them, one to a line.
type columnLists struct {
	Names       fragment // "a"
	Values      fragment // DBT_INTERNAL_SOURCE."a"
	Assignments fragment // "a" = DBT_INTERNAL_SOURCE."a"; empty if a match changes nothing
	// Row and ValueRow give the names and the values several to a line.
	Row, ValueRow func() fragment
	// Updated gives the stored names of the columns in Assignments.
	Updated func() []string
	// From gives the lists for staged rows that go by another alias.
	From func(source string) *columnLists
}

const listSeparator = ",\n"

// columnLists returns nil if the columns are unknown.
func (b *builder) columnLists(source string) *columnLists {
	if b.Load.Columns == nil {
		return nil
	}
	names := b.quoted(columnNames(b.Load.Columns))
	updated := b.Load.UpdateOnly
	if updated == nil {
		updated = b.quoted(b.updated())
	}
	values := make([]string, len(names))
	for i, name := range names {
		values[i] = source + "." + name
	}
	return &columnLists{
		Names:       b.sql(strings.Join(names, listSeparator)),
		Values:      b.sql(strings.Join(values, listSeparator)),
		Assignments: b.assign(updated, source),
		Row:         func() fragment { return b.sql(filled(names)) },
		ValueRow:    func() fragment { return b.sql(filled(values)) },
		Updated:     b.updated,
		From:        b.columnLists,
	}
}

// filled joins items with commas, on as few lines as are easy to read.
func filled(items []string) string {
	const width = 90
	var text strings.Builder
	used := 0
	for i, item := range items {
		switch {
		case i == 0:
		case used+len(item) > width:
			text.WriteString(",\n    ")
			used = 0
		default:
			text.WriteString(", ")
		}
		text.WriteString(item)
		used += len(item) + len(", ")
	}
	return text.String()
}

func (b *builder) assign(columns []string, source string) fragment {
	assignments := make([]string, len(columns))
	for i, column := range columns {
		assignments[i] = column + " = " + source + "." + column
	}
	return b.sql(strings.Join(assignments, listSeparator))
}

// updated returns the stored names of the columns that a matched row gets, as far as they are known.
func (b *builder) updated() []string {
	if b.Load.UpdateOnly != nil {
		return b.updateOnly()
	}
	return except(columnNames(b.Load.Columns), b.Load.NeverUpdate)
}

func (b *builder) updateOnly() []string {
	var names []string
	for _, written := range b.Load.UpdateOnly {
		if name, ok := b.dialect.ParseName(written); ok {
			names = append(names, name)
		}
	}
	return names
}

func columnNames(columns []ir.Column) []string {
	names := make([]string, len(columns))
	for i, column := range columns {
		names[i] = column.Name
	}
	return names
}

// except returns names without the unwanted ones, in any case.
func except(names, unwanted []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		return slices.ContainsFunc(unwanted, func(other string) bool { return strings.EqualFold(name, other) })
	})
}
