package api

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/render/dbt/class"
	"drydock/parser/source"
)

// CodeUnknownType marks a template's reading of a type that could not be worked out.
const CodeUnknownType source.Code = "unknown-type"

// AnyQuery is the owner of a query's columns. Unlike a relation's name, it does not tell which.
const AnyQuery = "the query"

// A Column is the template's value for one column of a relation or query.
type Column struct {
	adapter *Adapter
	name    string
	// unknownIn names what the column belongs to, if its type is unknown.
	unknownIn string

	dtype                      string
	charSize, precision, scale value.Value // numbers or None, as a template may pass them
	// nested is the whole type of a struct or an array.
	nested   string
	readType func() string // nil once it has its type
	miss     func(error)   // fails the template from where no error can be returned; may be nil
}

// Column returns the column of owner, a name for messages, whose type is
// spelled as in the engine's catalog. With an empty type, a template that reads
// the type fails with [CodeUnknownType].
func (a *Adapter) Column(owner, name, catalogType string) *Column {
	c := a.newColumn(name, catalogType)
	switch facts := &a.facts.Column; {
	case catalogType == "":
		c.unknownIn = owner
	case isNested(catalogType):
		c.describeNested(catalogType)
	default:
		bare := c.readSizes(catalogType)
		if kind, _, _ := strings.Cut(bare, " "); facts.SplitsSizes && !slices.Contains(facts.KeepsSize, strings.ToLower(kind)) {
			c.dtype = bare
		}
		for i, digits := range facts.Precisions[strings.ToLower(catalogType)] {
			*[...]*value.Value{&c.precision, &c.scale}[i] = value.Int(digits)
		}
	}
	return c
}

// LateColumn is [Adapter.Column] for a type that is asked for only when a template first reads it.
// miss is told if the template compares a type that is unknown.
func (a *Adapter) LateColumn(owner, name string, readType func() string, miss func(error)) *Column {
	return &Column{adapter: a, name: name, unknownIn: owner, readType: readType, miss: miss}
}

// typed returns c with its type, if that is known.
func (c *Column) typed() *Column {
	if c.readType != nil {
		whole := c.adapter.Column(c.unknownIn, c.name, c.readType())
		whole.miss = c.miss
		*c = *whole
	}
	return c
}

func (a *Adapter) newColumn(name, dtype string) *Column {
	return &Column{adapter: a, name: name, dtype: dtype, charSize: value.None, precision: value.None, scale: value.None}
}

// unlimited is the size of a string type such as varchar(max).
const unlimited = value.Int(-1)

// readSizes stores the numbers in the parentheses of a type, and returns the type without them.
func (c *Column) readSizes(sized string) string {
	before, rest, _ := strings.Cut(sized, "(")
	inside, after, closed := strings.Cut(rest, ")")
	if !closed {
		return sized
	}
	bare := strings.TrimSpace(before) + after
	first, second, paired := strings.Cut(strings.ReplaceAll(inside, " ", ""), ",")
	size, sizeErr := strconv.Atoi(first)
	scale, scaleErr := strconv.Atoi(second)
	switch {
	case strings.EqualFold(inside, "max"):
		c.charSize = unlimited
	case sizeErr != nil || paired && scaleErr != nil:
		return sized
	case paired || slices.Contains(c.adapter.facts.Column.Numerics, strings.ToLower(bare)):
		c.precision, c.scale = value.Int(size), value.Int(scale)
	default:
		c.charSize = value.Int(size)
	}
	return bare
}

// TypeName implements [value.Value].
func (c *Column) TypeName() string { return c.adapter.facts.ClassPrefix + "Column" }

// Repr implements [value.Reprer].
func (c *Column) Repr() string {
	c.typed()
	return fmt.Sprintf("%s(column=%s, dtype=%s, char_size=%s, numeric_precision=%s, numeric_scale=%s)", c.TypeName(),
		value.Repr(value.Str(c.name)), value.Repr(value.StrOrNone(c.dtype)), value.Repr(c.charSize), value.Repr(c.precision), value.Repr(c.scale))
}

// Equal implements [value.Equaler].
func (c *Column) Equal(other value.Value) bool {
	o, ok := other.(*Column)
	if !ok || c.name != o.name {
		return false
	}
	if owner := c.typed().unknownIn; c == o || owner == o.typed().unknownIn && owner != AnyQuery { // both are known, or they are the same column
		return c.Repr() == o.Repr()
	}
	for _, side := range [...]*Column{c, o} {
		if err := side.checkKnown(); err != nil && side.miss != nil {
			side.miss(err)
		}
	}
	return false
}

// Attr implements [value.HasAttrs].
func (c *Column) Attr(name string) (value.Value, error) {
	switch name {
	case "name", "column":
		return value.Str(c.name), nil
	case "quoted":
		return value.Str(c.adapter.dialect.Quote(c.name)), nil
	}
	switch {
	case slices.Contains(c.facts().Extras, name):
		return columnExtras.Lookup(c.typed(), name), c.checkKnown()
	case typedMembers.Has(name):
		return typedMembers.Lookup(c.typed(), name), c.checkKnown()
	}
	return columnClass{c.adapter}.Attr(name)
}

// AttrNames implements [value.HasAttrNames].
func (c *Column) AttrNames() []string {
	return slices.Concat([]string{"name", "column", "quoted"}, typedMembers.Names(), c.adapter.facts.Column.Extras)
}

func (c *Column) checkKnown() error {
	if c.unknownIn == "" {
		return nil
	}
	return source.Errorf(source.Span{}, CodeUnknownType, "the type of column %s in %s is unknown", c.name, c.unknownIn).
		Waiting(source.NeedCatalog, "the type of "+c.name+" in "+c.unknownIn).
		WithHint("cast the column where it is selected, give it a data_type under an enforced contract, " +
			"or fetch the catalog with `drydock sync --client COMMAND`")
}

// typedMembers are those that depend on the column's type.
var typedMembers = class.Members[*Column]{
	{Name: "data_type", Get: func(c *Column) value.Value { return value.Str(c.dataType()) }},
	{Name: "expanded_data_type", Get: func(c *Column) value.Value { return value.Str(c.dataType()) }},
	{Name: "dtype", Get: func(c *Column) value.Value { return value.Str(c.dtype) }},
	{Name: "char_size", Get: func(c *Column) value.Value { return c.charSize }},
	{Name: "numeric_precision", Get: func(c *Column) value.Value { return c.precision }},
	{Name: "numeric_scale", Get: func(c *Column) value.Value { return c.scale }},
	{Name: "is_string", Get: func(c *Column) value.Value { return c.predicate(c.facts().Strings) }},
	{Name: "is_integer", Get: func(c *Column) value.Value { return c.predicate(c.facts().Integers) }},
	{Name: "is_float", Get: func(c *Column) value.Value { return c.predicate(c.facts().Floats) }},
	{Name: "is_numeric", Get: func(c *Column) value.Value { return c.predicate(c.facts().Numerics) }},
	{Name: "is_number", Get: func(c *Column) value.Value {
		return c.predicate(c.facts().Integers, c.facts().Floats, c.facts().Numerics)
	}},
	{Name: "string_size", Call: (*Column).callStringSize},
	{Name: "can_expand_to", Call: (*Column).canExpandTo},
	{Name: "literal", Call: (*Column).literal},
}

func (c *Column) facts() *columnFacts { return &c.adapter.facts.Column }

func (c *Column) isAmong(types []string) bool {
	return slices.ContainsFunc(types, func(name string) bool { return strings.EqualFold(name, c.dtype) })
}

func (c *Column) predicate(families ...[]string) value.Value {
	return class.Returning(value.Bool(slices.ContainsFunc(families, c.isAmong)))
}

func (c *Column) dataType() string {
	facts := c.facts()
	switch {
	case c.nested != "":
		return c.nested
	case facts.PlainDataType:
		return c.adapter.caseOfLabels(c.dtype)
	case c.isAmong(facts.Numerics):
		return c.adapter.numericType(c.dtype, c.precision, c.scale)
	case !c.isAmong(facts.Strings), c.isAmong(facts.Unsized) && value.IsAbsent(c.charSize):
		return c.dtype
	case c.charSize == unlimited:
		return strings.ToLower(c.dtype) + "(max)"
	case facts.KeepsStringType:
		return fmt.Sprintf("%s(%d)", strings.ToLower(c.dtype), c.stringSize())
	}
	return facts.StringType.fill("size", strconv.Itoa(c.stringSize()))
}

func (c *Column) stringSize() int {
	size, err := strconv.Atoi(value.TextOf(c.charSize))
	if err != nil || c.dtype == "text" {
		return c.facts().DefaultStringSize
	}
	return size
}

func (c *Column) callStringSize(_ value.Thread, args value.Args) (value.Value, error) {
	if !c.isAmong(c.facts().Strings) {
		return nil, value.Errorf("column %s is of type %s, so it has no string_size()", c.name, c.dtype).
			WithHint("ask is_string() first")
	}
	return value.Int(c.stringSize()), args.Bind("string_size")
}

func (c *Column) canExpandTo(_ value.Thread, args value.Args) (value.Value, error) {
	var argument value.Value
	if err := args.Bind("can_expand_to", "other_column", &argument); err != nil {
		return nil, err
	}
	other, ok := argument.(*Column)
	if !ok {
		return nil, value.Errorf("can_expand_to() takes a column, not %s", argument.TypeName())
	}
	facts, other := c.facts(), other.typed()
	// As unsigned numbers, an unlimited size is the largest.
	wider := facts.PlainDataType || uint(other.stringSize()) > uint(c.stringSize())
	return value.Bool(c.isAmong(facts.Strings) && other.isAmong(facts.Strings) && wider), other.checkKnown()
}

func (c *Column) literal(_ value.Thread, args value.Args) (value.Value, error) {
	var v value.Value
	if err := args.Bind("literal", "value", &v); err != nil {
		return nil, err
	}
	return value.Str(c.facts().Literal.fill("value", value.ToString(v), "type", c.dataType())), nil
}
