package editor

import (
	"strings"

	"drydock/compiler/load/project"
	"drydock/internal/lazyregexp"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// A call is one that Jinja makes, found without parsing, since the text may be unfinished, or lie inside a string or YAML.
type call struct {
	qualifier string // the name before a dot
	name      source.Span
	arguments []argument
	span      source.Span
	unclosed  bool
}

type argument struct {
	keyword string
	span    source.Span
	// literal is what stands between the quotes, if the value is one string.
	literal source.Span
}

var callHead = lazyregexp.New(`(?:(\w+)\.)?([A-Za-z_]\w*)\s*\(`)

// maxCallBytes bounds the search for the end of a call, which may have none.
const maxCallBytes = 16 << 10

// code returns the parts of a file that can make calls: the tags of SQL, and all of anything else.
func code(file *source.File) (parts []source.Span) {
	if !IsSQL(file.Path) {
		return []source.Span{whole(file)}
	}
	for start, end := range jinja.Tags(file.Text) {
		if !strings.HasPrefix(file.Text[start:], "{#") {
			parts = append(parts, file.Span(start, end))
		}
	}
	return parts
}

// callsIn returns the calls that start in some spans, outer ones first.
func callsIn(parts ...source.Span) (calls []call) {
	for _, part := range parts {
		file, base := part.File, int(part.Start)
		for _, m := range callHead().FindAllStringSubmatchIndex(part.Text(), -1) {
			c := call{name: file.Span(base+m[4], base+m[5])}
			if m[2] >= 0 {
				c.qualifier = part.Text()[m[2]:m[3]]
			}
			end := c.readArguments(file, base+m[1], min(int(part.End), base+m[1]+maxCallBytes))
			c.span = file.Span(base+m[0], end)
			calls = append(calls, c)
		}
	}
	return calls
}

// readArguments reads from after the opening bracket, and returns where the call ends.
func (c *call) readArguments(file *source.File, start, limit int) int {
	text, depth := file.Text[:limit], 0
	for at := start; at < limit; at++ {
		switch text[at] {
		case '\'', '"':
			at = stringEnd(text, at)
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			if depth--; depth < 0 {
				c.addArgument(file, start, at)
				return at + 1
			}
		case ',':
			if depth == 0 {
				c.addArgument(file, start, at)
				start = at + 1
			}
		}
	}
	c.addArgument(file, start, limit)
	c.unclosed = true
	return limit
}

// stringEnd returns the offset of the quote that closes the one at start, or else the text's length.
func stringEnd(text string, start int) int {
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '\\':
			at++
		case text[start]:
			return at
		}
	}
	return len(text)
}

func (c *call) addArgument(file *source.File, start, end int) {
	text := file.Text[:end]
	skipSpace := func(at int) int { return end - len(strings.TrimLeft(text[at:], " \t\n")) }
	start = skipSpace(start)
	var a argument
	if after := skipSpace(wordEnd(text, start)); strings.HasPrefix(text[after:], "=") && !strings.HasPrefix(text[after:], "==") {
		a.keyword, start = text[start:wordEnd(text, start)], skipSpace(after+1)
	}
	if a.span = file.Span(start, end); start < end && (text[start] == '\'' || text[start] == '"') {
		if closing := stringEnd(text, start); closing == end || skipSpace(closing+1) == end {
			a.literal = file.Span(start+1, closing)
		}
	}
	c.arguments = append(c.arguments, a)
}

// is reports whether c calls one of dbt's functions.
func (c *call) is(name string) bool {
	return c.name.Text() == name && (c.qualifier == "" || c.qualifier == "dbt" || c.qualifier == "builtins")
}

// settings returns what a config() sets, by keywords or in a dict.
func (c *call) settings() []argument {
	if !c.is("config") {
		return nil
	}
	first := c.arguments[0]
	if first.keyword != "" || !strings.HasPrefix(first.span.Text(), "{") {
		return c.arguments
	}
	var dict call
	dict.readArguments(first.span.File, int(first.span.Start)+1, int(first.span.End))
	for i, pair := range dict.arguments {
		if texts := stringsIn(pair.span); texts != nil && texts[0].End < pair.span.End {
			dict.arguments[i] = argument{keyword: texts[0].Text(), span: pair.span.File.Span(int(texts[0].End)+1, int(pair.span.End))}
		}
	}
	return dict.arguments
}

// literals returns the arguments before the first that has a keyword, or nil if one of them is computed.
func (c *call) literals() (found []source.Span) {
	for _, a := range c.arguments {
		if a.keyword != "" || a.span.Start == a.span.End {
			break
		} else if a.literal.IsZero() {
			return nil
		}
		found = append(found, a.literal)
	}
	return found
}

// reference returns what a ref() or source() names in so many words. Its Span is that of the last name.
func (c *call) reference() (ref project.Reference, ok bool) {
	names := c.literals()
	switch {
	case c.is("source") && len(names) == 2:
		ref = project.Reference{Kind: project.Source, SourceName: names[0].Text()}
	case c.is("ref") && len(names) == 2:
		ref = project.Reference{Kind: project.Model, Package: names[0].Text()}
	case c.is("ref") && len(names) == 1:
		ref = project.Reference{Kind: project.Model}
	default:
		return ref, false
	}
	ref.Span = names[len(names)-1]
	ref.Name = ref.Span.Text()
	for _, a := range c.arguments {
		if a.keyword == "v" || a.keyword == "version" {
			ref.Version.Text = strings.TrimSpace(a.literal.Or(a.span).Text())
		}
	}
	return ref, true
}

// stringsIn returns what stands between the quotes of each string in a span.
func stringsIn(part source.Span) (found []source.Span) {
	text := part.File.Text[:part.End]
	for at := int(part.Start); at < len(text); at++ {
		if text[at] == '\'' || text[at] == '"' {
			end := stringEnd(text, at)
			found, at = append(found, part.File.Span(at+1, end)), end
		}
	}
	return found
}
