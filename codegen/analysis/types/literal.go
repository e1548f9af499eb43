package types

import (
	"cmp"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode/utf8"

	"drydock/internal/lazyregexp"
)

// Null returns the value of NULL.
func (s *System) Null() Value { return Value{Type: s.null, Literal: NullLiteral} }

// Stored returns the type that v has as a column of a subquery.
func (s *System) Stored(v Value) *Type {
	if v.Literal == NullLiteral {
		return s.nulls
	}
	return v.Type
}

// Kept returns the type that a query's column has for the queries that read it.
func (s *System) Kept(t *Type) *Type {
	switch {
	case t.Is(Nulls) && t.spelling != "":
		// It is spelled so in a table, but goes with anything if the query is pasted in as a CTE.
		return &Type{Name: t.spelling, Family: Other, spelling: t.spelling}
	case t.Is(Nulls):
		return nil
	}
	return t
}

// StringValue returns the value of a string, as it is written with its quotes.
func (s *System) StringValue(written string) Value {
	start := strings.IndexAny(written, `'"$`)
	v := Value{Type: s.text, Literal: StringLiteral, Text: strings.Trim(written[start:], written[start:start+1])}
	v.Text = cmp.Or(v.Text, written) // an empty one would be unknown
	pattern := s.Literals.String
	if prefix := strings.ToLower(written[:start]); prefix != "" && prefix != "r" && prefix != "e" {
		pattern, v.Type = s.Literals.Prefixed[prefix], s.roles[s.Literals.Prefixed[prefix]]
	}
	if name, isSized := strings.CutSuffix(pattern, "({length})"); isSized {
		length, ok := s.stringLength(written[start:])
		if v.Type = s.sized(name, []int{max(length, 1)}); !ok {
			v.Type = s.vague(v.Type)
		} else if length == 0 {
			v.Type = s.sized(name, []int{0})
		}
	}
	if !v.Type.Is(Text) {
		return Value{Type: v.Type}
	}
	return v
}

// TypedLiteral returns the type of a string that follows the name of type t, as in TIMESTAMP '2024-01-02 03:04:05'.
func (s *System) TypedLiteral(t *Type, text string) *Type {
	if !s.Literals.SizedByText {
		return t
	}
	switch {
	case t.Is(Decimal):
		digits := strings.TrimLeft(strings.TrimSpace(text), "+-")
		if !strings.Contains(digits, ".") {
			digits += "."
		}
		if v := s.NumberValue(digits); v.Type.Is(Decimal) {
			return v.Type
		}
		return s.vague(t)
	case t.Is(Text) && t.Sizes != nil:
		return s.vague(t)
	case !t.Is(Time | Timestamp):
		return t
	}
	switch parts := clockText().FindStringSubmatch(text); {
	case parts == nil:
		return nil
	case parts[2] != "":
		return s.Parse(fmt.Sprintf("%s(%d) with time zone", t.Name, len(parts[1])))
	default:
		return s.sized(t.Name, []int{len(parts[1])})
	}
}

// clockText matches a date, a time or both, and gives the fraction of a second and the zone.
var clockText = lazyregexp.New(`^(?:\d+-\d+-\d+)? ?(?:\d+:\d+(?::\d+(?:\.(\d+))?)?)?\s*([-+A-Za-z].*)?$`)

// maxStringLength is the longest that has a type with a size on every engine that gives it one.
const maxStringLength = 4000

// stringLength returns the size of a string's type, if that is the same under any setting.
func (s *System) stringLength(quoted string) (length int, ok bool) {
	if quoted[0] != '\'' || len(quoted) < 2 {
		return 0, false
	}
	inner := quoted[1 : len(quoted)-1]
	quotes := strings.Count(inner, "''")
	if length = utf8.RuneCountInString(inner); s.Literals.Bytes {
		length = len(inner)
	}
	if inner == "" {
		return s.Literals.Shortest, true
	}
	isPlain := strings.Count(inner, "'") == 2*quotes && (!s.dialect.Syntax.BackslashEscapes || !strings.Contains(inner, `\`))
	return length - quotes, isPlain && length <= maxStringLength
}

// NumberValue returns the value of a number, as it is written.
func (s *System) NumberValue(written string) Value {
	whole, fraction, isDecimal := strings.Cut(written, ".")
	if strings.Trim(whole+fraction, "0123456789") != "" {
		return s.markedNumber(strings.ToLower(written))
	}
	if s.Literals.TrimsZeros {
		fraction = strings.TrimRight(fraction, "0")
	}
	number, err := strconv.ParseInt(whole, 10, 64)
	v, pattern := Value{Type: s.integer, Literal: IntegerLiteral, Integer: int32(number)}, s.Literals.Integer
	switch {
	case s.MaxDigits > 0 && len(whole)+len(fraction) > s.MaxDigits:
		return Value{Type: s.roles[s.Literals.LongDecimal]}
	case isDecimal:
		v, pattern = Value{Type: s.roles[s.Literals.Decimal], Literal: DecimalLiteral}, s.Literals.Decimal
	case err != nil:
		v, pattern = Value{Type: s.roles[s.Literals.HugeInteger]}, s.Literals.HugeInteger
	case number != int64(v.Integer):
		v, pattern = Value{Type: s.bigInteger}, s.Literals.BigInteger
		if s.Literals.OwnDigits && v.Type.Is(Int) {
			v.digits = uint8(len(strings.TrimLeft(whole, "0")))
		}
	}
	// {digits} counts all that are written, {significant} leaves out leading zeros, and {padded} keeps one of them.
	if name, sizes, isSized := strings.Cut(pattern, "({"); isSized {
		before := len(strings.TrimLeft(whole, "0"))
		if strings.HasPrefix(sizes, "digits") {
			before = len(whole)
		} else if strings.HasPrefix(sizes, "padded") {
			before = max(before, 1)
		}
		v.Type = s.sized(name, []int{max(before+len(fraction), 1), len(fraction)})
	}
	return v
}

// markedNumber returns the value of a number with an exponent, or with letters before or after it.
func (s *System) markedNumber(written string) Value {
	switch marks := strings.Trim(written, "0123456789.+-"); {
	case strings.HasPrefix(written, "0x"):
		return Value{Type: s.roles[s.Literals.Prefixed["0x"]]}
	case marks == "e" && s.Literals.Exponent == "written_out":
		_, exponent, _ := strings.Cut(written, "e")
		if shift, err := strconv.Atoi(exponent); err == nil && max(shift, -shift, len(written)) < s.MaxDigits {
			if number, ok := new(big.Rat).SetString(written); ok {
				decimals, _ := number.FloatPrec()
				return s.NumberValue(number.FloatString(decimals))
			}
		}
	case marks == "e":
		if t := s.roles[s.Literals.Exponent]; t != nil {
			return Value{Type: t, Literal: DecimalLiteral}
		}
	case strings.HasSuffix(written, marks):
		return Value{Type: s.roles[s.Literals.Prefixed["1"+marks]]}
	}
	return Value{}
}

// IntervalValue returns the value of INTERVAL amount unit, where the unit may be in the amount.
func (s *System) IntervalValue(amount Value, unit string) Value {
	if t, ok := s.rule("interval_with_unit"); ok && unit != "" {
		return Value{Type: t, Text: unit}
	} else if words := strings.Fields(amount.Text); unit == "" && len(words) == 2 {
		unit = words[1]
	}
	unit = strings.ReplaceAll(unit, " ", "_")
	t, ok := s.rule("interval", Value{Literal: Word, Text: unit})
	if !ok {
		t = s.roles["interval"]
	}
	if t == nil {
		t = someInterval
	}
	return Value{Type: t, Text: unit}
}

var someInterval = &Type{Name: "interval", Family: Interval, Vague: true}
