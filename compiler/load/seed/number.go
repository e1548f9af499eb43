package seed

import (
	"cmp"
	"strconv"
	"strings"
)

// Why a value that dbt reads as a number may be something else.
const (
	doubtZero  = "would lose its leading zero as a number"
	doubtComma = "has a comma that may not separate thousands"
	doubtPhone = "would lose its plus sign as a number"
)

const (
	currencySymbols = "$£€¥¢؋ƒ៛₡₱﷼₪₩₭₮₦฿₤₫"
	floatDigits     = 15  // every decimal this short survives a float
	phoneDigits     = 8   // the shortest international number
	maxExponent     = 308 // of a float; "1e999" is a code, not a number
)

// A number is ±whole.fraction × 10^exponent.
type number struct {
	negative        bool
	whole, fraction string // without leading and trailing zeros
	exponent        int
	nonFinite       string
	grouped         bool // it was written with commas
	doubt           string
}

// The marks that a number may hold. One look for all costs less than a search for each.
const (
	percentMark = 1 << iota
	exponentMark
	pointMark
	commaMark
)

var marks = [256]uint8{'%': percentMark, 'e': exponentMark, 'E': exponentMark, '.': pointMark, ',': commaMark}

func marksIn(text string) (found uint8) {
	for i := range len(text) {
		found |= marks[text[i]]
	}
	return found
}

// parse reads into the zero n what dbt takes for a number: currency symbols, percent
// signs and thousands separators are dropped.
func (n *number) parse(text string) bool {
	if text != "" && text[0] != '0' && allDigits(text) {
		n.whole = text // as for most
		return true
	}
	holds := marksIn(text)
	if holds&percentMark != 0 {
		text = strings.Trim(text, "%")
	}
	text, n.negative = strings.CutPrefix(text, "-")
	if text != "" && (!isDigit(text[0]) || !isDigit(text[len(text)-1])) {
		text = strings.TrimSpace(strings.Trim(text, currencySymbols))
		if n.nonFinite = nonFiniteName(text, n.negative); n.nonFinite != "" {
			return true
		}
	}
	text, plus := strings.CutPrefix(text, "+")
	if !n.negative && !plus {
		text, n.negative = strings.CutPrefix(text, "-") // $-5
	}
	if text == "" || !isDigit(text[0]) && marks[text[0]]&(pointMark|commaMark) == 0 {
		return false // a word: its e is no exponent
	}
	if holds&exponentMark != 0 {
		at := max(strings.IndexByte(text, 'e'), strings.IndexByte(text, 'E'))
		exponent, err := strconv.Atoi(text[at+1:])
		if err != nil || max(exponent+at, -exponent) > maxExponent {
			return false
		}
		text, n.exponent = text[:at], exponent
	}
	whole, fraction := text, ""
	if holds&pointMark != 0 {
		whole, fraction, _ = strings.Cut(text, ".")
	}
	if n.grouped = holds&commaMark != 0; n.grouped {
		if !groupsThousands(whole) || strings.Contains(fraction, ",") {
			n.doubt = doubtComma
		}
		whole, fraction = strings.ReplaceAll(whole, ",", ""), strings.ReplaceAll(fraction, ",", "")
	}
	switch {
	case len(whole)+len(fraction) == 0 || !allDigits(whole) || !allDigits(fraction):
		return false
	case n.doubt == "" && len(whole) > 1 && whole[0] == '0':
		n.doubt = doubtZero
	case plus && len(text) >= phoneDigits && allDigits(text):
		n.doubt = doubtPhone
	}
	n.whole, n.fraction = strings.TrimLeft(whole, "0"), strings.TrimRight(fraction, "0")
	n.shiftPoint()
	return true
}

func nonFiniteName(text string, negative bool) string {
	switch {
	case strings.EqualFold(text, "nan"):
		return "NaN"
	case !strings.EqualFold(text, "inf") && !strings.EqualFold(text, "infinity"):
		return ""
	case negative:
		return "-Infinity"
	default:
		return "Infinity"
	}
}

// groupsThousands accepts 1,234,567 and the Indian 12,34,567.
func groupsThousands(whole string) bool {
	last := ""
	for group := range strings.SplitSeq(whole, ",") {
		if len(group) > 3 || group == "" || last != "" && len(group) < 2 {
			return false
		}
		last = group
	}
	return len(last) == 3
}

// shiftPoint writes out an exponent, unless the result would be unduly long.
func (n *number) shiftPoint() {
	if n.exponent == 0 || max(n.exponent, -n.exponent) > maxPrecision {
		return
	}
	padding := strings.Repeat("0", maxPrecision)
	digits := padding + n.whole + n.fraction + padding
	point := len(padding) + len(n.whole) + n.exponent
	n.whole, n.fraction, n.exponent = strings.TrimLeft(digits[:point], "0"), strings.TrimRight(digits[point:], "0"), 0
}

func (n *number) wholeDigits() int { return max(len(n.whole)+n.exponent, 0) }
func (n *number) scale() int       { return max(len(n.fraction)-n.exponent, 0) }

// integerKind returns the narrowest kind that holds the whole part of n.
func (n *number) integerKind() Kind {
	const alwaysFits32 = 9
	if len(n.whole) <= alwaysFits32 {
		return Integer
	}
	switch value, err := strconv.ParseInt(n.String(), 10, 64); {
	case err != nil:
		return Decimal
	case value != int64(int32(value)):
		return BigInt
	default:
		return Integer
	}
}

// fitsFloat reports whether every digit of n comes back from a float.
func (n *number) fitsFloat() bool {
	if len(n.whole)+len(n.fraction) <= floatDigits {
		return true
	}
	digits := strings.Trim(n.whole+n.fraction, "0")
	value, _ := strconv.ParseFloat(n.String(), 64) // out of range gives infinity, which differs below
	back := strconv.FormatFloat(max(value, -value), 'e', len(digits)-1, 64)
	return strings.HasPrefix(strings.Replace(back, ".", "", 1), digits)
}

func (n *number) String() string {
	var space [32]byte
	return string(n.appendTo(space[:0]))
}

// isSpelled reports whether text is [number.String].
func (n *number) isSpelled(text string) bool {
	var space [32]byte
	return n.whole == text || string(n.appendTo(space[:0])) == text
}

func (n *number) appendTo(text []byte) []byte {
	if n.nonFinite != "" {
		return append(text, n.nonFinite...)
	}
	if n.whole == "" && n.fraction == "" {
		return append(text, '0')
	}
	if n.negative {
		text = append(text, '-')
	}
	text = append(text, cmp.Or(n.whole, "0")...)
	if n.fraction != "" {
		text = append(append(text, '.'), n.fraction...)
	}
	if n.exponent != 0 {
		text = strconv.AppendInt(append(text, 'e'), int64(n.exponent), 10)
	}
	return text
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func allDigits(text string) bool {
	for i := range len(text) {
		if !isDigit(text[i]) {
			return false
		}
	}
	return true
}
