package client

import (
	"errors"
	"strconv"
	"strings"
	"unicode/utf8"

	"drydock/compiler/render/live"
	"drydock/internal/lazyregexp"
)

// shifted returns err, with any offset moved by so many bytes.
func shifted(err error, by int) error {
	if refusal, ok := errors.AsType[*live.EngineError](err); ok && refusal.Offset >= 0 {
		refusal.Offset = max(refusal.Offset+by, 0)
	}
	return err
}

var (
	// excerpt is how PostgreSQL and DuckDB point, and may be followed by the whole text of a nested query.
	excerpt = lazyregexp.New(`(?s)\n*(LINE (\d+): )([^\n]*)\n( *)\^|\nQUERY:  .*|\nCONTEXT:  PL/pgSQL function.*|\nCONTEXT:  SQL statement.*`)
	// place is how other engines do. The number after "pos" or "position" counts from zero.
	place = lazyregexp.New(`(?i)\bline (\d+)(:|,? pos | at position |, column )(\d+)|\bat \[(\d+):(\d+)\]`)
)

// engineError returns an engine's message about a statement, with the place that it points to taken out of the text.
func engineError(message, statement string) *live.EngineError {
	refusal := &live.EngineError{Message: strings.TrimSpace(excerpt().ReplaceAllString(message, "")), Offset: -1}
	if refusal.Message == "" {
		refusal.Message = "the statement failed, and the client's standard error does not say why"
	}
	if found := excerpt().FindStringSubmatch(message); found != nil && found[1] != "" {
		refusal.Offset = findExcerpt(statement, atoi(found[2]), found[3], len(found[4])-len(found[1]))
	} else if found := place().FindStringSubmatch(message); found != nil {
		line, column := atoi(found[1]+found[4]), atoi(found[3]+found[5])
		if !strings.Contains(found[2], "pos") {
			column--
		}
		if start, text := lineOf(statement, line); start >= 0 {
			refusal.Offset = start + bytesOf(text, column)
		}
	}
	return refusal
}

// findExcerpt returns the offset of the character at a column of an excerpt from a line, or -1.
func findExcerpt(statement string, line int, shown string, column int) int {
	at := bytesOf(shown, column)
	before, after := strings.TrimPrefix(shown[:at], "..."), strings.TrimSuffix(shown[at:], "...")
	// Comments were blanked on the way, and tabs on the way back.
	before, after = before[strings.LastIndex(before, "  ")+1:], strings.TrimSpace(after)
	after, _, _ = strings.Cut(after, "  ")
	statement = strings.ReplaceAll(statement, "\t", " ")
	start, text := lineOf(statement, line)
	if i := strings.Index(text, before+after); i >= 0 && start >= 0 {
		return start + i + len(before)
	}
	// The lines of a query inside a block count from its own start.
	if i := strings.Index(statement, before+after); i >= 0 && after != "" {
		return i + len(before)
	}
	if i := strings.Index(text, after); i >= 0 && start >= 0 {
		return start + i
	}
	return -1
}

// lineOf returns a line of text, counting from 1, and its offset, which is -1 if there is none.
func lineOf(text string, number int) (start int, line string) {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return start, strings.TrimSuffix(line, "\n")
		}
		start += len(line)
	}
	return -1, ""
}

// bytesOf returns the length of the first characters of text.
func bytesOf(text string, characters int) (size int) {
	for ; characters > 0 && size < len(text); characters-- {
		_, width := utf8.DecodeRuneInString(text[size:])
		size += width
	}
	return size
}

func atoi(digits string) int {
	number, _ := strconv.Atoi(digits) // one that is too large is no line
	return number
}
