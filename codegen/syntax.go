package codegen

import (
	"strconv"
	"strings"
)

// translate turns a template as it is written into one for pongo2, whose own
// options for space and for escaping change shared state:
//
//   - A line that holds only tags, a comment or a definition leaves nothing behind.
//   - A semicolon that ends a line becomes the tag that ends a statement.
//   - {{ x }} becomes the tag put. That, use and slot are told their place in the line.
func translate(name, text string) string {
	var out strings.Builder
	out.Grow(2 * len(text))
	joined := false // to the line before, by a tag that strips space
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		code := strings.TrimLeft(line, " ")
		margin := line[:len(line)-len(code)]
		at := place{margin: uint8(len(margin)), alone: !joined && !strings.HasPrefix(code, "{%-")}
		switch joined = strings.HasSuffix(code, "-%}"); {
		case defines(code, "macro") || defines(code, "capture"):
			out.WriteString(place{}.into(name, code))
		case isOneTag(code, "{{", "}}"), isOneTag(code, "{% use ", "%}"), isOneTag(code, "{#", "#}"),
			onlyTags(code) && !strings.Contains(code, "{% use "):
			out.WriteString(at.into(name, code))
		default:
			at.alone = false
			code, ends := strings.CutSuffix(code, ";")
			if out.WriteString(margin + at.into(name, code)); ends {
				out.WriteString("{% " + endTag + " %}")
			}
			out.WriteByte('\n')
		}
	}
	return out.String()
}

func defines(line, tag string) bool {
	return strings.HasPrefix(line, "{% "+tag+" ") && strings.HasSuffix(line, "{% end"+tag+" %}")
}

func isOneTag(line, opener, closer string) bool {
	return strings.HasPrefix(line, opener) && strings.Index(line, closer) == len(line)-len(closer)
}

// onlyTags reports whether line is one or more tags, with no text.
func onlyTags(line string) bool {
	for strings.HasPrefix(line, "{%") {
		if _, line, _ = strings.Cut(line, "%}"); line == "" {
			return true
		}
	}
	return false
}

// A place is where a tag stands in its line. One that is alone writes the margin and the line break, if it writes anything.
type place struct {
	margin uint8
	alone  bool
}

// into returns code with p as the first arguments of each tag that writes.
func (p place) into(template, code string) string {
	if !strings.Contains(code, "{") {
		return code
	}
	arguments := " " + strconv.Itoa(int(p.margin)) + " " + strconv.FormatBool(p.alone) + " "
	for _, change := range [...][2]string{
		{"{% use ", "{% use" + arguments},
		{"{% slot ", "{% slot" + arguments + strconv.Quote(template) + " "},
		{"{{ ", "{% put" + arguments}, {"{{- ", "{%- put" + arguments},
		{" }}", " %}"}, {" -}}", " -%}"},
	} {
		code = strings.ReplaceAll(code, change[0], change[1])
	}
	return code
}
