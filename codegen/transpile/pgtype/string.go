package pgtype

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"drydock/internal/lazyregexp"
	"drydock/parser/sql"
)

// ReadString returns the value of a string constant, as it is written with its quotes
// and any lines that continue it. It reports false for one that is not valid text.
func ReadString(written string) (value string, ok bool) {
	if written[0] == '$' {
		tag := strings.IndexByte(written[1:], '$') + 2
		return written[tag : len(written)-tag], true
	}
	var inside strings.Builder
	for token := range sql.Code(written, Dialect().Syntax) {
		piece := token.In(written)
		inside.WriteString(piece[strings.IndexByte(piece, '\'')+1 : len(piece)-1])
	}
	switch written[0] {
	case '\'':
		return strings.ReplaceAll(inside.String(), "''", "'"), true
	case 'e', 'E':
		value = backslashEscapes().ReplaceAllStringFunc(inside.String(), unescape)
	case 'u', 'U':
		value = unicodeEscapes().ReplaceAllStringFunc(inside.String(), unescape)
	default:
		return "", false
	}
	return value, utf8.ValidString(value)
}

// A run of four-digit escapes is one match, since two of them may make one character.
var (
	backslashEscapes = lazyregexp.New(`(?s)''|(\\u[[:xdigit:]]{4})+|\\(U[[:xdigit:]]{8}|x[[:xdigit:]]{1,2}|[0-7]{1,3}|.|$)`)
	unicodeEscapes   = lazyregexp.New(`''|\\\\|(\\[[:xdigit:]]{4})+|\\\+[[:xdigit:]]{6}`)
)

const invalidText = "\xff"

func unescape(escape string) string {
	number := func(digits string, base int) int64 {
		n, _ := strconv.ParseInt(digits, base, 64)
		return n
	}
	switch body := escape[1:]; {
	case body == "": // a later line has \', at which the lexer ended it
		return invalidText
	case len(body) < 4 && strings.Trim(body, "01234567") == "":
		return string([]byte{byte(number(body, 8))})
	case len(body) == 1 && strings.Contains("bfnrt", body):
		return string("\b\f\n\r\t"[strings.Index("bfnrt", body)])
	case utf8.RuneCountInString(body) == 1:
		return body
	case body[0] == 'x':
		return string([]byte{byte(number(body[1:], 16))})
	case body[0] == 'U' || body[0] == '+':
		if r := rune(number(body[1:], 16)); utf8.ValidRune(r) {
			return string(r)
		}
		return invalidText
	}
	var units []uint16
	for digits := range strings.SplitSeq(escape[1:], `\`) {
		units = append(units, uint16(number(strings.TrimPrefix(digits, "u"), 16)))
	}
	return string(utf16.Decode(units))
}
