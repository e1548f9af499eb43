package codegen

import (
	"strings"

	"drydock/dialects"
)

// Gaps stand for lists of columns until the statement around them has been escaped.
const (
	gapMark        = "\x00gap "
	columnsGap     = gapMark + "columns\x00"
	valuesGap      = gapMark + "values\x00"
	assignmentsGap = gapMark + "assignments\x00"
	copiedGap      = gapMark + "copied\x00"
	comparisonsGap = gapMark + "comparisons\x00"
	columnGap      = gapMark + "column\x00"
)

// rowSteps are statements that come just before a load's own, and may compare or copy whole rows.
type rowSteps struct {
	// render leaves gaps for the columns if it is asked to.
	render func(gaps bool) string
	// source and dest are what the statements call the rows that they compare.
	source, dest string
}

// write runs first, if it is set, and then the load's template with its lists of columns.
// If those are known only when the script runs, the dialect's live_columns.sql has to supply them.
func (b *builder) write(first *rowSteps) {
	dynamic := b.dialect.Statements.Dynamic
	var plain, computed string
	live := variables{"by_name": func() string { return b.renderLoad(nil) }}
	if first != nil {
		plain = first.render(false)
		if b.Load.Live && dynamic != nil && dynamic.Comparisons != "" {
			computed = first.render(true)
		}
		if !strings.Contains(computed, gapMark) {
			b.statements(plain)
			plain, computed = "", ""
		}
	}
	expected := b.columnLists()
	if !b.Load.Live {
		b.statements(b.renderLoad(expected))
		return
	}
	live["expected"] = expected
	if dynamic != nil {
		live.Update(b.filling(computed+b.renderLoad(b.gaps()), first))
		if expected != nil {
			live["plain"] = plain + b.renderLoad(expected)
		}
	}
	b.emit("live_columns", live)
}

// renderLoad returns the load's own statements. With no columns, they bind by name.
func (b *builder) renderLoad(columns *columnLists) string {
	vars := variables{"columns": columns}
	if b.Snapshot != nil {
		gaps := columns != nil && columns.Names == columnsGap
		vars["has_changed"] = func(dest string) string { return b.hasChanged(dest, gaps) }
	}
	return b.render(b.template(), vars)
}

// filling returns what live_columns.sql needs to fill the gaps in the rendered statements.
func (b *builder) filling(rendered string, first *rowSteps) variables {
	vars := variables{
		"computed": b.computed(rendered),
		"inserts":  strings.Contains(rendered, valuesGap),
		"updates":  strings.Contains(rendered, assignmentsGap),
		"copies":   strings.Contains(rendered, copiedGap),
	}
	if strings.Contains(rendered, comparisonsGap) {
		equal := b.dialect.Statements.NullSafeEquals.Fill(first.source+"."+columnGap, first.dest+"."+columnGap)
		vars["comparison"] = b.expression(equal)
	}
	return vars
}

// gaps returns the lists of a load whose columns are found when it runs.
func (b *builder) gaps() *columnLists {
	gaps := &columnLists{Names: columnsGap, Values: valuesGap, Assignments: assignmentsGap}
	if b.Load.UpdateOnly != nil {
		gaps.Assignments = assign(b.Load.UpdateOnly)
	}
	return gaps
}

// computed returns, for each of the rendered statements, an expression that computes its text.
func (b *builder) computed(rendered string) []string {
	var expressions []string
	for statement := range statementsOf(rendered) {
		const levels = 3 // it stands in a block, and cannot be indented once it is a literal
		expressions = append(expressions, b.expression(strings.TrimSpace(indent(statement, levels, b.dialect.Syntax))))
	}
	return expressions
}

// expression returns the SQL whose value is text with its gaps filled.
func (b *builder) expression(text string) string {
	return b.templates.gaps.Replace(b.dialect.Statements.Dynamic.Expression(text))
}

// gapFiller returns nil for a dialect that cannot compute statements.
func gapFiller(dynamic *dialects.DynamicSQL) *strings.Replacer {
	if dynamic == nil {
		return nil
	}
	return strings.NewReplacer(
		columnsGap, dynamic.Columns, valuesGap, dynamic.Values, assignmentsGap, dynamic.Assignments,
		copiedGap, dynamic.Copied, comparisonsGap, dynamic.Comparisons, columnGap, dynamic.Column,
	)
}
