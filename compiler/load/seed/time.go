package seed

import (
	"strconv"
	"strings"
	"time"
)

// parseTime reads the dates and times that dbt recognizes in a seed.
func parseTime(text string) (time.Time, form, bool) {
	if len(text) < len("2006-1-2") || !isDigit(text[0]) {
		return time.Time{}, formText, false
	}
	if day, ok := plainDate(text); ok {
		return day, formDate, true
	}
	found, layouts := formDate, []string{"2006-1-2"}
	switch {
	case strings.Contains(text, "T"):
		found, layouts = formISOTime, isoLayouts[:]
	case strings.Contains(text, "."):
		return time.Time{}, formText, false // dbt takes a fraction only after a T
	case strings.Contains(text, " "):
		found, layouts = formSpacedTime, []string{"2006-1-2 15:4:5"}
	}
	for _, layout := range layouts {
		if t, err := time.Parse(layout, text); err == nil && t.Year() > 0 {
			return t, found, true
		}
	}
	return time.Time{}, formText, false
}

// plainDate reads a day such as 2024-01-31, as most are written, in a fraction of the time that [time.Parse] takes.
func plainDate(text string) (time.Time, bool) {
	if len(text) != len(time.DateOnly) || text[4] != '-' || text[7] != '-' || !isDigit(text[5]) {
		return time.Time{}, false
	}
	year, _ := strconv.Atoi(text[:4]) // zero if it is no number
	month, _ := strconv.Atoi(text[5:7])
	day, _ := strconv.Atoi(text[8:])
	const shortestMonth = 28 // later days are left to package time
	if year < 1 || month < 1 || month > 12 || !isDigit(text[8]) || day < 1 || day > shortestMonth {
		return time.Time{}, false
	}
	return time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC), true
}

var isoLayouts = [...]string{
	"2006-01-02T15:04:05", "2006-01-02T15:04:05Z07:00", "2006-01-02T15:04:05Z0700", "2006-01-02T15:04:05Z07",
	"2006-01-02T15:04", "2006-01-02T15:04Z07:00", "20060102T150405", "20060102T150405Z0700",
}

func canonicalTime(text string) string {
	if spaces := strings.Count(text, " "); len(text) == len(time.DateOnly) && spaces == 0 ||
		len(text) == len(time.DateTime) && spaces == 1 {
		return text // no part lacks its leading zero
	}
	t, found, _ := parseTime(text)
	if found == formDate {
		return t.Format(time.DateOnly)
	}
	return t.UTC().Format("2006-01-02 15:04:05.999999")
}

const doubtDate = "is a date in a regional form"

// isLocalDate reports whether text starts with a date as a spreadsheet saves one.
func isLocalDate(text string) bool {
	day, _, _ := strings.Cut(text, " ")
	day = strings.ReplaceAll(strings.ReplaceAll(day, ".", "/"), "-", "/")
	for _, layout := range [...]string{"1/2/2006", "2/1/2006", "2006/1/2", "2/Jan/2006"} {
		if _, err := time.Parse(layout, day); err == nil {
			return strings.IndexByte(text, '-') != len("2006") // that would be ISO
		}
	}
	return false
}
