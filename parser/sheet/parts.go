package sheet

import "strings"

// Parts cuts the rows of s into sheets of about size bytes, which can be read at the same time.
//
// A cut is made where the quotes before it pair up. A stray quote can still put one inside a quoted
// value, and then the part before it has an error. So only the errors of s itself are to be believed.
func (s *Sheet) Parts(size int) (parts []Sheet) {
	text := s.file.Text[:s.end]
	for part := *s; part.body < s.end; part.body = part.end {
		part.end = nextLine(text, part.body+size)
		quotes := strings.Count(text[part.body:part.end], `"`)
		for quotes%2 == 1 && part.end < min(part.body+2*size, s.end) {
			next := nextLine(text, part.end)
			quotes, part.end = quotes+strings.Count(text[part.end:next], `"`), next
		}
		parts = append(parts, part)
	}
	return parts
}

// nextLine returns the start of the first line after offset, or else the end of text.
func nextLine(text string, offset int) int {
	_, rest, _ := strings.Cut(text[min(offset, len(text)):], "\n")
	return len(text) - len(rest)
}
