package yaml

import (
	"strings"
	"unicode/utf8"
)

// A cursor turns the YAML library's lines and columns into byte offsets. It
// only moves forward, so a whole file costs one pass, however long its lines.
type cursor struct {
	text                 string
	offset, line, column int
	plainBreaks          bool // every line ends in \n
}

func newCursor(text string) cursor {
	has := func(lineBreak string) bool { return strings.Contains(text, lineBreak) }
	return cursor{text: text, line: 1, column: 1, plainBreaks: !has("\u0085") && !has("\u2028") && !has("\u2029")}
}

func (c *cursor) seek(line, column int) int {
	for c.plainBreaks && c.line < line {
		length := strings.IndexByte(c.text[c.offset:], '\n')
		if length < 0 {
			break
		}
		c.offset, c.line, c.column = c.offset+length+1, c.line+1, 1
	}
	for c.offset < len(c.text) && (c.line < line || c.line == line && c.column < column) {
		r, size := rune(c.text[c.offset]), 1
		if r >= utf8.RuneSelf {
			r, size = utf8.DecodeRuneInString(c.text[c.offset:])
		}
		c.offset += size
		c.column++
		if r == '\n' || r == '\u0085' || r == '\u2028' || r == '\u2029' {
			c.line, c.column = c.line+1, 1
		}
	}
	return c.offset
}
