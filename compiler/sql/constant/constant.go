// Package constant works out queries that read no table and only do arithmetic
// on dates and numbers, such as the one that counts the rows of a date spine.
//
// Start with [New] and [Engine.Select]. A query's tree
// is evaluated by the rules in the dialect's arithmetic.yml, with the
// session in UTC unless those say otherwise. Whatever is outside the subset, or differs between releases
// of an engine, makes the whole query unknown. Nothing is ever guessed.
package constant

import (
	"time"

	"drydock/dialects"
	"drydock/parser/sql"
)

// A Kind is the type of a [Value].
type Kind uint8

// The kinds, each with the form of its [Value.Text].
const (
	Null     Kind = iota
	Text          // any
	Number        // -12 or 12.0
	Boolean       // true or false
	Date          // 2024-01-31
	DateTime      // 2024-01-31 23:59:59.5, and +01:00 if it has a zone
)

// A Value is one cell of a query's result.
type Value struct {
	Kind Kind
	Text string
}

// DateValue returns the day of t.
func DateValue(t time.Time) Value { return Value{Date, t.Format(time.DateOnly)} }

// TimeValue returns t, with its offset if it has a zone.
func TimeValue(t time.Time, hasZone bool) Value {
	layout := "2006-01-02 15:04:05.999999"
	if hasZone {
		layout += "-07:00"
	}
	return Value{DateTime, t.Format(layout)}
}

// Rules holds the facts of a dialect's arithmetic.yml.
type Rules struct {
	// IntegerDivision: 7 / 2 is 3.
	IntegerDivision bool `yaml:"integer_division"`
	// FloatDatePart: date_part gives 12.0 where others give 12.
	FloatDatePart bool `yaml:"float_date_part"`
	// DateMinusDateIsDays: the difference is a number, not an interval.
	DateMinusDateIsDays bool `yaml:"date_minus_date_is_days"`
	// NumbersAreDates: a number stands for that many days after 1900-01-01.
	NumbersAreDates bool `yaml:"numbers_are_dates"`
	// DatediffCountsWholeUnits: datediff counts time elapsed, not boundaries crossed.
	DatediffCountsWholeUnits bool `yaml:"datediff_counts_whole_units"`
	// AddMonthsKeepsMonthEnd: add_months takes 28 February to 31 March.
	AddMonthsKeepsMonthEnd bool `yaml:"add_months_keeps_month_end"`
	// AtTimeZoneToggles: AT TIME ZONE gives a zone to a time without one, and removes it otherwise.
	AtTimeZoneToggles bool `yaml:"at_time_zone_toggles"`
	// ZoneVariable is the environment variable that names the time zone of the engine's sessions.
	// ZoneIsLocal: without it, they have the machine's.
	ZoneVariable string `yaml:"zone_variable"`
	ZoneIsLocal  bool   `yaml:"zone_is_local"`
	// KeepsZones is true if a moment keeps the zone that it was given, and is not shown in the session's.
	KeepsZones bool `yaml:"keeps_zones"`
	// SysdateIsUTC: that function reads the clock in UTC, and not in the session's zone.
	SysdateIsUTC bool `yaml:"sysdate_is_utc"`
	// SessionTime gives what the session's clocks read at {1}, which is in UTC as 2024-01-31 23:59:59.
	SessionTime dialects.Pattern `yaml:"session_time"`
	// WeekStart and DatediffWeekStart are "sunday" or "monday", for truncating
	// and for counting weeks. Empty is unknown.
	WeekStart         string `yaml:"week_start"`
	DatediffWeekStart string `yaml:"datediff_week_start"`
	// DowSunday and DayofweekSunday are the numbers that those two fields give to Sunday, if known.
	DowSunday       *int64 `yaml:"dow_sunday"`
	DayofweekSunday *int64 `yaml:"dayofweek_sunday"`
}

// An Engine evaluates queries as one dialect does at one moment.
type Engine struct {
	dialect   *dialects.Dialect
	rules     Rules
	now       time.Time
	zone      *time.Location // of the session
	clockRead *bool          // may be nil
}

// New returns an engine for which current_timestamp is now. Env, which may be nil, can name the session's time zone.
func New(dialect *dialects.Dialect, now time.Time, env map[string]string) (*Engine, error) {
	e := &Engine{dialect: dialect, now: now.UTC().Truncate(time.Microsecond)}
	err := dialect.ReadFacts("arithmetic.yml", &e.rules)
	e.zone = e.rules.sessionZone(now, env)
	return e, err
}

// Select returns the column names and the one row that query gives, or false
// if they are unknown. A column without an alias is named "?column?".
func (e *Engine) Select(query string) (columns []string, row []Value, known bool) {
	for first := range sql.Code(query, e.dialect.Syntax) {
		if first.IsWord(query, "with") { // such a query is long, and not worth parsing
			return nil, nil, false
		}
		break
	}
	sql.Lend(query, e.dialect.Syntax, func(q *sql.Query) { columns, row = e.rowOf(itemsOf(q)) })
	return columns, row, row != nil
}

// rowOf returns nothing unless the value of every item is known.
func (e *Engine) rowOf(items []*sql.Item) (columns []string, row []Value) {
	for _, item := range items {
		cell, ok := result(e.evaluate(item.Expr))
		if !ok {
			return nil, nil
		}
		name := "?column?"
		if item.Aliases != nil {
			name = e.dialect.Stored(item.Aliases[0].Text, item.Aliases[0].Quoted)
		}
		columns, row = append(columns, name), append(row, cell)
	}
	return columns, row
}

// ReadsClock reports whether the result of a query that [Engine.Select] knows depends on the time.
func (e *Engine) ReadsClock(query string) bool {
	read, watched := false, *e
	watched.clockRead = &read
	watched.Select(query)
	return read
}
