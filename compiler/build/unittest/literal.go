package unittest

import (
	"math"
	"slices"
	"strings"
	"time"

	"drydock/compiler/jinja/pylib"
	"drydock/compiler/jinja/value"
	"drydock/internal/lazyregexp"
)

// constant returns cell in SQL, for a column whose type may be unknown.
func (c *compiler) constant(cell value.Value, sqlType string) string {
	text := cellText(cell)
	switch cell.(type) {
	case *value.List, *value.Dict:
		if sqlType == "" || isNestedType(sqlType) {
			return value.ToString(cell) // as dbt writes it
		}
	}
	switch {
	case value.IsNone(cell), text == "" && sqlType != "" && !hasAny(sqlType, "char", "text", "string"):
		return "null"
	case isNumber(cell), isBool(cell):
		return text
	case isNestedType(sqlType) && !hasAny(sqlType, "[", "variant") && !c.rules.Tables.StringsConvert:
		return text // no string converts to these, so it is SQL already
	}
	return c.dialect.Literal(text)
}

func (c *compiler) cast(cell value.Value, sqlType string) string {
	return "cast(" + c.constant(cell, sqlType) + " as " + sqlType + ")"
}

// cellText returns cell as an engine reads it from a string.
func cellText(cell value.Value) string {
	switch cell.(type) {
	case value.Bool, *value.List, *value.Dict:
		if json, err := pylib.AppendJSON(nil, cell); err == nil {
			return string(json)
		}
	}
	return value.ToString(cell)
}

func isBool(cell value.Value) bool {
	_, ok := cell.(value.Bool)
	return ok
}

func isNumber(cell value.Value) bool {
	number, ok := value.AsFloat(cell)
	return ok && !isBool(cell) && !math.IsNaN(number) && !math.IsInf(number, 0)
}

func isNestedType(sqlType string) bool {
	name, _, _ := strings.Cut(strings.NewReplacer("<", "(").Replace(strings.ToLower(sqlType)), "(")
	return slices.Contains([]string{"struct", "array", "map", "row", "object", "variant"}, name) || hasAny(sqlType, "[")
}

func hasAny(sqlType string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(strings.ToLower(sqlType), part) })
}

// A form is what a value looks like.
type form uint8

const (
	noForm form = iota
	numberForm
	dateForm
	timestampForm
	booleanForm
	textForm
)

func (f form) widen(other form) form {
	low, high := min(f, other), max(f, other)
	if low == noForm || low == high || low == dateForm && high == timestampForm {
		return high
	}
	return textForm
}

// plainNumber takes a leading zero for the mark of a code, which is text.
var plainNumber = lazyregexp.New(`^-?(0|[1-9][0-9]*)(\.[0-9]+)?$`)

// formOf reads numbers and truth values out of strings only with inText, as for CSV, which has nothing else.
func formOf(cell value.Value, inText bool) form {
	text := cellText(cell)
	switch {
	case value.IsNone(cell), text == "" && inText:
		return noForm
	case isNumber(cell), inText && plainNumber().MatchString(text):
		return numberForm
	case isBool(cell), inText && (strings.EqualFold(text, "true") || strings.EqualFold(text, "false")):
		return booleanForm
	}
	if _, err := time.Parse(time.DateOnly, text); err == nil {
		return dateForm
	}
	if _, err := time.Parse(time.DateTime, strings.Replace(text, "T", " ", 1)); err == nil {
		return timestampForm
	}
	return textForm
}
