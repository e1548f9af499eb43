package yaml

import "unicode/utf8"

// A cursor turns the YAML library's lines and columns into byte offsets. It
// only moves forward, so a whole file costs one pass, however long its lines.
type cursor struct {
	text                 string
	offset, line, column int
}

func newCursor(text string) cursor { return cursor{text: text, line: 1, column: 1} }

func (c *cursor) seek(line, column int) int {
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
