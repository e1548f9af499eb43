package codegen

import (
	"slices"
	"strings"
	"time"

	"drydock/codegen/ir"
)

// load adds the rows of query to the existing target.
func (b *builder) load(query string) {
	if slices.Contains(b.dialect.Statements.Inline, b.Load.Template) {
		b.prepareLoad(&name{b.dialect, b.Load.Stage, "(\n" + query + "\n)"})
		b.changeSchema()
		b.write(nil)
		return
	}
	stage := b.stage(b.Load.Stage, query)
	b.prepareLoad(stage)
	b.changeSchema()
	if b.Load.Template == "" {
		b.verbatim(b.Load.Custom)
	} else {
		b.rejectRepeats()
		b.atomically(b.dialect.Features.Transactions && b.writesInSteps(), func() { b.write(nil) })
	}
	b.unstage(stage)
}

// prepareLoad adds the variables that the templates of a load read.
func (b *builder) prepareLoad(stage *name) {
	dest, aliased := b.aliases(b.target, destAlias)
	b.vars.Update(variables{
		"load": b.Load, "stage": stage, "dest": dest, "aliased_target": aliased,
		"passes":       b.passes(stage, b.Load.Key, b.Load.Predicates),
		"key":          keyOn(b.Load.Key, sourceAlias),
		"update_only":  lowered(b.updateOnly()),
		"never_update": lowered(b.Load.NeverUpdate),
	})
	if window := b.Load.Window; window != nil {
		b.vars["in_window"] = func(alias string) string { return b.inWindow(window, alias) }
	}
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

// changeSchema brings the target's columns in line with the staged ones, as far as the policy says.
func (b *builder) changeSchema() {
	change := &b.Load.Schema
	vars := variables{"change": change, "readers": b.readers(b.Readers)}
	if change.Add != nil || change.Drop != nil || change.Retype != nil {
		b.emit("alter_columns", vars)
	}
	if change.AtRunTime {
		vars["typed"] = b.typedColumns()
		b.emit("sync_columns", vars)
	}
}

// typedColumns returns the columns that the target may lack, if all of them and their types are known.
func (b *builder) typedColumns() []ir.Column {
	var typed []ir.Column
	for _, column := range b.Load.Columns {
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
	return !b.inTransaction && strings.Count(b.renderLoad(b.gaps()), endMark) > 1
}

// assertNone fails the script with message if the query in a template gives any row.
func (b *builder) assertNone(template, message string) {
	b.emit("assert_none", variables{"rows": b.fragment(template, nil), "message": message})
}

// columnLists holds the columns of a load in the three ways that statements
// list them, each laid out to start one level in.
type columnLists struct {
	Names       string // "a"
	Values      string // DBT_INTERNAL_SOURCE."a"
	Assignments string // "a" = DBT_INTERNAL_SOURCE."a"; empty if a match changes nothing
}

const listSeparator = ",\n    "

// columnLists returns nil if the columns are unknown.
func (b *builder) columnLists() *columnLists {
	if b.Load.Columns == nil {
		return nil
	}
	names := b.quoted(columnNames(b.Load.Columns))
	updated := b.Load.UpdateOnly
	if updated == nil {
		updated = b.quoted(b.updated())
	}
	return &columnLists{
		Names:       strings.Join(names, listSeparator),
		Values:      sourceAlias + "." + strings.Join(names, listSeparator+sourceAlias+"."),
		Assignments: assign(updated),
	}
}

func assign(columns []string) string {
	assignments := make([]string, len(columns))
	for i, column := range columns {
		assignments[i] = column + " = " + sourceAlias + "." + column
	}
	return strings.Join(assignments, listSeparator)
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
