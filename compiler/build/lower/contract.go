package lower

import (
	"cmp"
	"slices"
	"strings"

	"drydock/codegen/ir"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/dialects"
	"drydock/internal/lazyregexp"
	"drydock/parser/source"
)

// contract checks the query against an enforced contract. Only a table carries one in its definition.
func (l *lowerer) contract(materialized string) *ir.Contract {
	if !l.config.ContractEnforced() {
		return nil
	}
	if len(l.Node.Columns) == 0 {
		l.errorf("contract", CodeContract, "the contract of %s lists no columns", l.Node.Name).
			WithHint("list every column, with its data_type, in the model's YAML")
		return nil
	}
	l.checkContract()
	if materialized != "table" {
		return nil
	}
	contract := &ir.Contract{Constraints: l.constraints(l.Node.Constraints)}
	for _, column := range l.promised() {
		contract.Columns = append(contract.Columns, ir.ContractColumn{
			Name: l.storedName(column), Type: l.contractType(column), Constraints: l.constraints(column.Constraints),
		})
	}
	return contract
}

func (l *lowerer) contractColumns() []ir.Column {
	var promised []ir.Column
	for _, column := range l.promised() {
		promised = append(promised, ir.Column{Name: l.storedName(column), Type: l.contractType(column)})
	}
	return promised
}

// sizedType matches a number or a time that has a size, and captures any scale.
var sizedType = lazyregexp.New(`(?i)^\w*(?:dec|num|time)\w*\s*\(\s*\d+\s*(?:,\s*(\d+)\s*)?\)[\w ]*$`)

// rounded returns a select list that rounds as the first build did, or nil if nothing has a size.
// It is nil too if the query's columns are unknown, since the list would hide one that the contract lacks.
func (l *lowerer) rounded(promised []ir.Column) []string {
	pattern := l.Dialect.Statements.Rounded
	isSized := func(column ir.Column) bool { return sizedType().MatchString(column.Type) }
	if pattern == "" || !slices.ContainsFunc(promised, isSized) || l.inferNames().columns == nil {
		return nil
	}
	items := make([]string, len(promised))
	for i, column := range promised {
		items[i] = l.Dialect.Quote(column.Name)
		if size := sizedType().FindStringSubmatch(column.Type); size != nil {
			items[i] = pattern.Fill(items[i], column.Type, cmp.Or(size[1], "0")) + " as " + items[i]
		}
	}
	return items
}

// contractType gives dbt's portable names, such as "string", their meaning, unless alias_types is off.
func (l *lowerer) contractType(column *project.Column) string {
	contract, _ := l.config.Get("contract").(*value.Dict)
	switch {
	case contract.Get("alias_types") == value.Value(value.False):
		return column.DataType
	case strings.EqualFold(column.DataType, "string"):
		return l.Dialect.Types.String
	}
	return l.Dialect.Types.Unalias(column.DataType)
}

// promised returns the columns of the contract.
func (l *lowerer) promised() []*project.Column {
	if !l.Dialect.Features.NestedColumns {
		return l.Node.Columns
	}
	return l.nest(l.Node.Columns)
}

// nest makes the columns named a.b and a.c into one column a, whose type is a struct or an array of them.
func (l *lowerer) nest(declared []*project.Column) []*project.Column {
	var outer []*project.Column
	byName, fields := map[string]*project.Column{}, map[string][]*project.Column{}
	for _, column := range declared {
		name, field, isField := strings.Cut(column.Name, ".")
		if byName[name] == nil {
			byName[name] = &project.Column{Name: name, Span: column.Span}
			outer = append(outer, byName[name])
		}
		if inner := *column; isField {
			inner.Name = field
			fields[name] = append(fields[name], &inner)
		} else {
			*byName[name] = inner
		}
	}
	for name, inner := range fields {
		byName[name].DataType = l.structType(inner, byName[name].DataType)
	}
	return outer
}

func (l *lowerer) structType(fields []*project.Column, declared string) string {
	var definitions []string
	for _, field := range l.nest(fields) {
		definition := l.Dialect.Quote(l.storedName(field)) + " " + l.contractType(field)
		if slices.ContainsFunc(field.Constraints, func(c project.Constraint) bool { return c.Type == project.NotNull }) {
			definition += " not null"
		}
		definitions = append(definitions, definition)
	}
	structType := "struct<" + strings.Join(definitions, ", ") + ">"
	if strings.HasPrefix(strings.ToLower(declared), "array") {
		return "array<" + structType + ">"
	}
	return structType
}

// checkContract compares names. Types are compared when the script runs, where the engine can.
func (l *lowerer) checkContract() {
	given := l.inferNames().columns
	index := l.indexOf(given)
	for _, column := range l.promised() {
		if column.DataType == "" {
			l.add(source.Errorf(column.Span, CodeContract, "column %q of a contract has no data_type", column.Name)).
				WithHint("give its type, as in data_type: integer")
		}
		if _, ok := index.find(l.storedName(column)); !ok && given != nil {
			l.add(source.Errorf(column.Span, CodeContract, "the contract of %s has a column %q, but its query has not", l.Node.Name, column.Name)).
				WithHint("select it, or take it out of the contract").
				WithSuggestion(column.Name, index.names())
		}
	}
	for _, extra := range l.indexOf(l.contractColumns()).lacks(given) {
		l.errorf("contract", CodeContract, "the query of %s has a column %q, but its contract has not", l.Node.Name, extra.Name).
			WithHint("add it to the model's columns in YAML, or stop selecting it")
	}
}

// constraints returns those that the engine accepts.
func (l *lowerer) constraints(declared []project.Constraint) []ir.Constraint {
	var accepted []ir.Constraint
	for _, c := range declared {
		if !l.accepts(c) {
			continue
		}
		constraint := ir.Constraint{Kind: string(c.Type), Name: c.Name, Expression: c.Expression, Columns: c.Columns, ToColumns: c.ToColumns}
		if c.Target != nil && l.Resolve != nil {
			to, err := l.Resolve(*c.Target)
			l.report(err)
			constraint.To = l.Dialect.Render(to)
			to.Include.Database = false
			constraint.ToInDatabase = l.Dialect.Render(to)
		}
		accepted = append(accepted, constraint)
	}
	return accepted
}

func (l *lowerer) accepts(c project.Constraint) bool {
	warn := func(wanted bool, format string) {
		if wanted {
			l.add(source.Warningf(c.Span, CodeUnsupported, format, l.Dialect.Title, c.Type)).
				WithHint("cover it with a test; warn_unenforced: false and warn_unsupported: false silence this")
		}
	}
	needsExpression := c.Type == project.Check || c.Type == project.Custom || c.Type == project.ForeignKey && c.To == ""
	switch support := l.Dialect.Constraints[string(c.Type)]; {
	case needsExpression && c.Expression == "":
		return false // it says nothing, and dbt skips it too
	case c.Type == project.NotNull && c.Columns != nil:
		return false // SQL has this constraint only on a column
	case c.Type == project.Custom, support == dialects.Enforced:
	case support == dialects.Unenforced:
		warn(c.WarnUnenforced, "%s records a %s constraint, but does not enforce it")
	default:
		warn(c.WarnUnsupported, "%s has no %s constraint, so it is left out")
		return false
	}
	return true
}
