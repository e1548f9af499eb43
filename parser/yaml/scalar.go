package yaml

import (
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"time"

	"drydock/internal/lazyregexp"
)

// maxNumberLength is Python's own bound on the digits of an integer. Longer
// runs of digits are text here, because converting them takes quadratic time.
const maxNumberLength = 4300

func lazyPattern(pattern string) func() *regexp.Regexp {
	return lazyregexp.New(`^(?:` + pattern + `)$`)
}

// These follow the YAML 1.1 type repository, as narrowed by PyYAML.
var (
	intPattern = lazyPattern(
		`[-+]?(?:0b_*[01][01_]*|0x_*[[:xdigit:]][[:xdigit:]_]*|0[0-7_]*|[1-9][\d_]*(?::[0-5]?\d)*)`)
	floatPattern = lazyPattern(
		`(?:[-+]?\d[\d_]*\.[\d_]*|\.\d[\d_]*)(?:[eE][-+]\d+)?|[-+]?\d[\d_]*(?::[0-5]?\d)+\.[\d_]*` +
			`|[-+]?\.(?:inf|Inf|INF)|\.(?:nan|NaN|NAN)`)
	timePattern = lazyPattern(
		`(\d{4})-(\d\d?)-(\d\d?)` +
			`(?:(?:[Tt]|[ \t]+)(\d\d?):(\d\d):(\d\d)(?:\.(\d*))?(?:[ \t]*(Z|([-+]\d\d?)(?::(\d\d))?))?)?`)
)

// resolve returns the kind of a scalar that has neither quotes nor a tag.
func resolve(text string) Kind {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null
	case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON",
		"no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return Bool
	}
	switch first := text[0]; {
	case (first < '+' || first > '9') || len(text) > maxNumberLength:
		return String
	case first != '0' && strings.Trim(text, "0123456789") == "", intPattern().MatchString(text):
		return Int
	case floatPattern().MatchString(text):
		return Float
	}
	switch parts := timePattern().FindStringSubmatch(text); {
	case parts == nil:
		return String
	case parts[4] != "":
		return Timestamp
	case len(text) == len(time.DateOnly):
		return Date
	}
	return String
}

// Bool returns the value of a [Bool] node.
func (n *Node) Bool() bool {
	return strings.EqualFold(n.Text, "true") || strings.EqualFold(n.Text, "yes") || strings.EqualFold(n.Text, "on")
}

// Int returns the value of an [Int] node.
func (n *Node) Int() *big.Int {
	digits, negative := unsigned(n.Text)
	total, place, sixty := new(big.Int), new(big.Int), big.NewInt(60)
	base := 0 // the prefix decides
	if strings.Contains(digits, ":") {
		base = 10
	}
	for part := range strings.SplitSeq(digits, ":") {
		place.SetString(part, base)
		total.Add(total.Mul(total, sixty), place)
	}
	if negative {
		total.Neg(total)
	}
	return total
}

// Float returns the value of a [Float] node.
func (n *Node) Float() float64 {
	digits, negative := unsigned(n.Text)
	var total float64
	switch strings.ToLower(digits) {
	case ".nan":
		return math.NaN()
	case ".inf":
		total = math.Inf(1)
	default:
		for part := range strings.SplitSeq(digits, ":") {
			place, _ := strconv.ParseFloat(part, 64) // out of range is infinite, as in Python
			total = total*60 + place
		}
	}
	if negative {
		return -total
	}
	return total
}

func unsigned(number string) (digits string, negative bool) {
	return strings.ReplaceAll(strings.TrimLeft(number, "+-"), "_", ""), strings.HasPrefix(number, "-")
}

// Time returns the value of a [Date] or [Timestamp] node, and whether it names
// a time zone. One that does not is given in UTC.
func (n *Node) Time() (moment time.Time, zoned bool) {
	moment, zoned, _ = ParseTime(n.Text)
	return moment, zoned
}

// ParseTime reads a date or timestamp in YAML's notation, to the microsecond.
func ParseTime(text string) (moment time.Time, zoned, ok bool) {
	parts := timePattern().FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, false, false
	}
	parts[7] = (parts[7] + "000000")[:6]
	number := func(i int) int {
		n, _ := strconv.Atoi(parts[i]) // a part left out is zero
		return n
	}
	zone := time.UTC
	if parts[9] != "" {
		minutes := number(10)
		if parts[9][0] == '-' {
			minutes = -minutes
		}
		zone = time.FixedZone("", number(9)*3600+minutes*60)
	}
	month, day := time.Month(number(2)), number(3)
	moment = time.Date(number(1), month, day, number(4), number(5), number(6), number(7)*1000, zone)
	exists := moment.Month() == month && moment.Day() == day && number(5) < 60 && number(6) < 60
	return moment, parts[8] != "", exists
}

// Plain returns the scalar that text is when it is written without quotes.
func Plain(text string) *Node { return &Node{Kind: resolve(text), Text: text} }
