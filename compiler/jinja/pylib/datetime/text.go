package datetime

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"drydock/compiler/jinja/value"
	"drydock/internal/lazyregexp"
)

// String is Python's str(m).
func (m Moment) String() string { return m.iso(" ", m.autoLayout()) }

// ISOFormat is Python's m.isoformat().
func (m Moment) ISOFormat() string { return m.iso("T", m.autoLayout()) }

const microsecondLayout = "15:04:05.000000"

func (m Moment) autoLayout() string {
	if m.wall.Nanosecond() == 0 {
		return time.TimeOnly
	}
	return microsecondLayout
}

func (m Moment) iso(separator, clockLayout string) string {
	if !m.HasTime() {
		return m.wall.Format(time.DateOnly)
	}
	clock := m.wall.Format(clockLayout) + m.offsetText()
	if !m.HasDate() {
		return clock
	}
	return m.wall.Format(time.DateOnly) + separator + clock
}

func isoformat(_ value.Thread, m Moment, args value.Args) (value.Value, error) {
	separator, precision := "T", "auto"
	parameters := [...][]any{
		timeKind:     {"timespec?", &precision},
		dateTimeKind: {"sep?", &separator, "timespec?", &precision},
	}
	if err := args.Bind("isoformat", parameters[m.kind]...); err != nil {
		return nil, err
	}
	layout, known := map[string]string{
		"auto": m.autoLayout(), "hours": "15", "minutes": "15:04", "seconds": time.TimeOnly,
		"milliseconds": "15:04:05.000", "microseconds": microsecondLayout,
	}[precision]
	if !known {
		return nil, value.Errorf("unknown timespec value '%s'", precision)
	}
	return value.Str(m.iso(separator, layout)), nil
}

func (m Moment) offsetText() string {
	if m.zone == nil {
		return ""
	}
	return formatOffset(m.zone.Rule().Offset)
}

// formatOffset gives +HH:MM, and seconds only if there are any.
func formatOffset(offset time.Duration) string {
	sign, size := "+", Moment{wall: time.Time{}.Add(offset.Abs())}
	if offset < 0 {
		sign = "-"
	}
	return sign + strings.TrimSuffix(size.wall.Format(size.autoLayout()), ":00")
}

// Format implements [value.Formatter].
func (m Moment) Format(spec string) (string, error) {
	if spec == "" {
		return m.String(), nil
	}
	return m.strftime(spec)
}

func (m Moment) strftime(format string) (string, error) {
	r := reading{wall: m.wall, offset: strings.ReplaceAll(m.offsetText(), ":", "")}
	if m.zone != nil {
		r.zone = m.zone.Rule().Name
	}
	text := r.strftime(format)
	return text, value.CheckStringSize(len(text))
}

// Repr implements [value.Reprer].
func (m Moment) Repr() string {
	const firstOptional = 5 // the second
	f := m.fields()
	start, end := m.kind.fieldRange()
	for end > firstOptional && f[end-1] == 0 {
		end--
	}
	var args []string
	for _, n := range f[start:end] {
		args = append(args, strconv.Itoa(n))
	}
	if m.fold != 0 {
		args = append(args, "fold=1")
	}
	if m.zone != nil {
		args = append(args, "tzinfo="+value.Repr(m.zone))
	}
	return m.TypeName() + "(" + strings.Join(args, ", ") + ")"
}

// isoPattern has a group for each of fieldNames, and one for the offset.
var isoPattern = lazyregexp.New(`^(\d{4})-(\d\d)-(\d\d)` +
	`(?:.(\d\d)(?::(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)?(Z|[+-]\d\d(?::?\d\d(?::?\d\d(?:\.\d+)?)?)?)?)?$`)

// parseISO also takes the "Z" and the odd fractions that Python 3.11 added.
func parseISO(k kind, text string) (value.Value, error) {
	whole := text
	if k == timeKind {
		whole = fmt.Sprintf("%d-01-01T%s", timeOnlyYear, text)
	}
	groups := isoPattern().FindStringSubmatch(whole)
	if groups == nil || k == dateKind && len(text) != len(time.DateOnly) {
		return nil, value.Errorf("invalid isoformat string: '%s'", text)
	}
	var f fields
	for i := range f {
		f[i], _ = strconv.Atoi(groups[i+1]) // a part left out is zero
	}
	f[len(f)-1] = microseconds(groups[len(f)])
	wall, wallErr := f.wall()
	zone, zoneErr := parseOffset(groups[len(f)+1])
	return Moment{kind: k, wall: wall, zone: zone}, cmp.Or(wallErr, zoneErr)
}

// parseOffset reads Z, +HH:MM or a variant that a pattern has vetted. For no
// text it returns no zone.
func parseOffset(text string) (Zone, error) {
	if text == "" {
		return nil, nil
	}
	digits, fraction, _ := strings.Cut(strings.ReplaceAll(text[1:], ":", ""), ".")
	n, _ := strconv.Atoi((digits + "000000")[:6])
	offset, err := clockTime(n/10000, n/100%100, n%100, microseconds(fraction))
	if text[0] == '-' {
		offset = -offset
	}
	return fixedZone{offset: offset}, err
}

func strptime(_ value.Thread, _ kind, args value.Args) (value.Value, error) {
	var text, format string
	if err := args.Bind("strptime", "date_string", &text, "format", &format); err != nil {
		return nil, err
	}
	parsed, err := matchFormat(text, format)
	if err != nil {
		return nil, err
	}
	midnight, dayErr := parsed.day()
	elapsed, clockErr := parsed.clock()
	zone, zoneErr := parseOffset(parsed['z'])
	if err := cmp.Or(dayErr, clockErr, zoneErr); err != nil {
		return nil, err
	}
	return NewNaive(midnight.Add(elapsed)).WithZone(zone).checked()
}
