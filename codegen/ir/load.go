package ir

import (
	"iter"
	"strings"
	"time"

	"drydock/dialects"
	"drydock/parser/source"
)

// A Load brings a query's rows into an existing table.
type Load struct {
	// Template names the statements that do it, such as "merge". It is empty if Custom is set.
	Template string
	// Custom is what the project's own strategy macro returned.
	Custom source.Text
	// Stage is the scratch table that holds the query's rows meanwhile.
	Stage dialects.Relation
	// Before and After are what the project's own macros run around the load, if anything.
	// Staged is true if those need the stage, even where the load could do without.
	Before, After *Written
	Staged        bool

	Key        Key
	Predicates []Expression
	// Window bounds a microbatch load.
	Window *Window

	// Rounded, if it is set, is a select list that gives the query's values the sizes in its contract.
	Rounded []string
	// Columns lists what is written, or is nil if that is unknown. They may lack their types
	// if Typed is set, which then gives them with all that are known.
	Columns []Column
	Typed   func() []Column
	// Live is true if the script has to find the list when it runs. Columns is
	// then what it will usually find.
	Live bool
	// A matched row gets only the columns in UpdateOnly, if there are any, and
	// never those in NeverUpdate. The first are SQL, as the project wrote them.
	UpdateOnly, NeverUpdate []string

	Schema SchemaChange
}

// A Key identifies a row. With no parts, nothing does.
type Key struct {
	Parts []Expression
	// NullIsValue makes a wholly null key match itself, as a partly null one always does.
	NullIsValue bool
}

// Columns returns the parts as they were written, or nil unless each is just a column.
func (k Key) Columns() []string {
	var columns []string
	for _, part := range k.Parts {
		if part[0] != "" {
			return nil // an expression starts with its bracket
		}
		columns = append(columns, part.On(""))
	}
	return columns
}

// An Expression is SQL over the columns of one row, cut before each column so
// that it can be said of any table.
type Expression []string

// On returns the expression for the table with the given alias, or unqualified for "".
func (e Expression) On(alias string) string {
	if alias != "" {
		alias += "."
	}
	return strings.Join(e, alias)
}

// A Window is the rows whose event time lies in [Start, End). A zero time is no bound.
type Window struct {
	EventTime  Expression
	Start, End time.Time
}

// The policies of on_schema_change.
const (
	Ignore           = "ignore"
	Fail             = "fail"
	AppendNewColumns = "append_new_columns"
	SyncAllColumns   = "sync_all_columns"
)

// A SchemaChange says how the table follows the columns of its query.
type SchemaChange struct {
	Policy string
	// Planned is true if Add, Drop and Retype already give the table the right column names.
	Planned           bool
	Add, Drop, Retype []Column
	// AtRunTime is true if the script has to compare the two lists itself.
	AtRunTime bool
}

// The values of hard_deletes, beside [Ignore].
const (
	Invalidate = "invalidate"
	NewRecord  = "new_record"
)

// A Snapshot keeps every version of each row.
type Snapshot struct {
	Key Key
	// UpdatedAt is a row's time of change. Empty means the time of the run.
	UpdatedAt string
	// ByTime is true for the timestamp strategy. Otherwise a row has changed if
	// one of Check has, or any of the query's columns if Check is nil.
	ByTime bool
	Check  []Expression
	// Changed and ID come from a project's own strategy, if it has one: the condition that a row of
	// [SnapshotSource] differs from its version in [SnapshotTarget], and the id of a version.
	Changed, ID string
	// HardDeletes says what becomes of a row that has left the query.
	HardDeletes string
	// Current is the SQL for the end of a version that has not ended. Empty is null.
	Current string
	Meta    SnapshotColumns
}

// dbt's aliases for a snapshot's table and for the rows of its query.
const (
	SnapshotTarget = "snapshotted_data"
	SnapshotSource = "source_data"
)

// SnapshotColumns names the columns that a snapshot adds. IsDeleted is empty if it is not one of them.
type SnapshotColumns struct {
	ID, UpdatedAt, ValidFrom, ValidTo, IsDeleted string
}

// Names returns the columns in the table's order.
func (c SnapshotColumns) Names() []string {
	names := []string{c.ID, c.UpdatedAt, c.ValidFrom, c.ValidTo}
	if c.IsDeleted != "" {
		names = append(names, c.IsDeleted)
	}
	return names
}

// Typed returns the columns with the types that are known. Those of the times follow
// updated_at, and that of the id follows the engine's hash.
func (c SnapshotColumns) Typed(d *dialects.Dialect) []Column {
	var typed []Column
	for _, name := range c.Names() {
		column := Column{Name: name}
		if name == c.IsDeleted {
			column.Type = d.Types.String
		}
		typed = append(typed, column)
	}
	return typed
}

// A Seed is a table given by its rows.
type Seed struct {
	Columns []Column
	// Rows yields the rows, some at a time. Their space is reused.
	Rows iter.Seq[Rows]
	// Size is about how many bytes all the rows take in a script.
	Size int
}

// Rows is a stretch of a VALUES list. Each row starts with the comma that separates it from the one before.
type Rows struct {
	SQL  []byte
	Ends []int // of each row
}
