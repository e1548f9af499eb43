package lower

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"drydock/codegen/ir"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/dialects"
	"drydock/internal/lazyregexp"
	"drydock/parser/sql"
)

const defaultControlTable = "etl_control"

func (l *lowerer) watermark(key ir.Key) *ir.Watermark {
	mark := &ir.Watermark{Key: key, Column: l.watermarkColumn(), Control: l.controlTable()}
	mark.ReadsSources = l.ReadsSources == nil || l.ReadsSources()
	mark.Stamps = slices.DeleteFunc(l.stamps(key), func(name string) bool { return strings.EqualFold(name, mark.Column.Name) })
	l.lookback(mark)
	if key.Parts == nil && !l.Dialect.Features.RowAsValue && l.Dialect.Features.BindsByName && l.modelColumns() == nil {
		l.unknownColumns("to tell rows apart without a unique_key")
	}
	if flag := l.text("soft_delete_column"); flag != "" {
		mark.Deleted = l.operand(flag)
		name, _ := l.Dialect.ParseName(flag)
		column, _ := l.indexOf(l.modelColumns()).find(name)
		mark.DeletedIsBoolean = l.parseType(column.Type) == l.parseType(l.Dialect.Types.Boolean)
	}
	for _, keyed := range []string{"watermark_lookback", "soft_delete_column"} {
		if key.Parts == nil && l.has(keyed) {
			l.errorf(keyed, config.CodeInvalid, "%s needs a unique_key, to find the rows that are loaded already", keyed).
				WithHint("set unique_key, or remove %s", keyed)
		}
	}
	return mark
}

func (l *lowerer) watermarkColumn() ir.Column {
	const key = "watermark_column"
	written := l.text(key)
	name, ok := l.Dialect.ParseName(written)
	switch {
	case written == "":
		l.errorf("incremental_strategy", config.CodeInvalid, "the watermark strategy needs the config %q", key).
			WithHint("name a column that grows with every change, as in watermark_column='modified_at'")
	case !ok:
		l.errorf(key, config.CodeInvalid, "%s must be the name of a column, not %s", key, written).
			WithHint("select the expression under a name, and give that name")
	case l.modelColumns() != nil:
		index := l.indexOf(l.modelColumns())
		if column, ok := index.find(name); ok {
			return column
		}
		l.errorf(key, config.CodeInvalid, "%s has no column %s to use as its watermark", l.Node.Name, written).
			WithHint("select that column in the query").WithSuggestion(name, index.names())
	}
	return ir.Column{Name: name}
}

// stamps returns the names of the columns whose values are new on every run, whatever the row.
// With no key a row is known by its values, so then those that earlier models add count too.
func (l *lowerer) stamps(key ir.Key) []string {
	names := l.stampsIn(l.Query.Value, true)
	if key.Parts != nil || l.Upstream == nil {
		return names
	}
	given := l.indexOf(l.modelColumns())
	for query, readClock := range l.Upstream {
		for _, name := range l.stampsIn(query, readClock) {
			if _, ok := given.find(name); (ok || l.modelColumns() == nil) && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// stampsIn returns the names that a query gives to such values. A literal may be one only if literals is set.
func (l *lowerer) stampsIn(query string, literals bool) []string {
	var names []string
	sql.Inspect(sql.Parse(query, l.Dialect.Syntax), func(node sql.Node) bool {
		if selection, ok := node.(*sql.Select); ok {
			for _, item := range selection.Items {
				if item.Expr != nil && len(item.Aliases) == 1 && isStamp(item.Expr, literals) {
					if stored, ok := l.Dialect.ParseName(item.Aliases[0].In(query)); ok {
						names = append(names, stored)
					}
				}
			}
		}
		return true
	})
	return names
}

const volatileFunctions = " now current_timestamp localtimestamp current_date current_datetime clock_timestamp" +
	" statement_timestamp transaction_timestamp get_current_timestamp getdate getutcdate sysdate sysdatetime" +
	" sysutcdatetime random rand uuid gen_random_uuid generate_uuid uuid_string newid nextval "

// runLiteral matches what run_started_at and invocation_id leave in a string.
var runLiteral = lazyregexp.New(`\d{4}-\d\d-\d\d|[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)

func isStamp(expression *sql.Expr, literals bool) bool {
	volatile, readsRows := false, false
	sql.Inspect(expression, func(node sql.Node) bool {
		if e, ok := node.(*sql.Expr); !ok || e.Kind == sql.ExprColumn {
			readsRows = true
		} else if e.Kind == sql.ExprCall || e.Kind == sql.ExprKeyword {
			volatile = volatile || isOneOf(e.Text, volatileFunctions)
		} else if e.Kind == sql.ExprString && literals {
			volatile = volatile || runLiteral().MatchString(e.Text)
		}
		return !readsRows
	})
	return volatile && !readsRows
}

// controlTable reads watermark_table, whose missing parts are the model's.
func (l *lowerer) controlTable() dialects.Relation {
	const key = "watermark_table"
	control := l.Node.Relation
	parts := splitName(cmp.Or(l.text(key), defaultControlTable), l.Dialect.Syntax)
	names := []*string{&control.Identifier, &control.Schema, &control.Database}
	quoted := []*bool{&control.Quote.Identifier, &control.Quote.Schema, &control.Quote.Database}
	if len(parts) == 0 || len(parts) > len(names) {
		l.errorf(key, config.CodeInvalid, "%s must be the name of a table", key).
			WithHint("write table, schema.table or database.schema.table")
		return control
	}
	slices.Reverse(parts)
	for i, part := range parts {
		*names[i] = part
		if stored, ok := l.Dialect.ParseName(part); ok && !strings.EqualFold(stored, part) {
			*names[i], *quoted[i] = stored, true // it was written in quotes
		}
	}
	return control
}

// lookback reads watermark_lookback: a number, or a span of time such as "3 days".
func (l *lowerer) lookback(mark *ir.Watermark) {
	const key = "watermark_lookback"
	if !l.has(key) {
		return
	}
	written := value.ToString(l.config.Get(key))
	words := strings.Fields(strings.ReplaceAll(strings.TrimPrefix(strings.ToLower(written), "interval"), "'", " "))
	words = append(words, "", "")
	amount, err := strconv.ParseUint(words[0], 10, 48)
	unit := strings.TrimSuffix(words[1], "s")
	if unit == "week" {
		amount, unit = 7*amount, "day"
	}
	units := []string{"", "second", "minute", "hour", "day", "month", "year"}
	typeName := l.parseType(mark.Column.Type).name
	isTime := strings.Contains(typeName, "time") || typeName == "date"
	switch {
	case err != nil || words[2] != "" || !slices.Contains(units, unit):
		l.errorf(key, config.CodeInvalid, "%s must be a whole number or a span of time, not %s", key, written).
			WithHint("write 1000 for ids, or '3 hours' for times; the units are week, %s", list(units[1:], "and"))
	case typeName != "" && isTime != (unit != ""):
		l.errorf(key, config.CodeInvalid, "a %s of %s does not suit the column %q, whose type is %s", key, written, mark.Column.Name, mark.Column.Type).
			WithHint("write a plain number for ids, and a number with a unit, such as '3 hours', for times")
	}
	mark.Lookback, mark.LookbackUnit = strconv.FormatUint(amount, 10), unit
}
