package yaml

import (
	"errors"
	"io"
	"strings"

	goyaml "go.yaml.in/yaml/v4"

	"drydock/parser/source"
)

// The limits of one file. Past them, [Parse] reports an error.
const (
	MaxDepth = 200 // levels of nesting, through aliases too

	// MaxAliasGrowth bounds what aliases may add to a file, in bytes of text
	// plus nodeWeight for each node. That is about a million short values.
	MaxAliasGrowth = 32 << 20
	nodeWeight     = 24
)

// The codes of this package's diagnostics.
const (
	CodeSyntax      source.Code = "yaml-syntax"
	CodeLimit       source.Code = "yaml-limit"
	CodeRepeatedKey source.Code = "repeated-key"
)

// Parse returns the tree of the one document in file. An empty file is a
// [Null] node. The tree is nil exactly when the diagnostics hold an error.
func Parse(file *source.File) (*Node, source.Diagnostics) {
	return ParseAt(file.Text, file.Span(0, len(file.Text)))
}

// ParseAt is [Parse] for text that stands at a span of the same length. The
// span may hide parts of the text, since no message quotes a value.
func ParseAt(text string, at source.Span) (*Node, source.Diagnostics) {
	b := builder{document: document{text, at}, cursor: newCursor(text)}
	decoded, fault := b.decode()
	if fault != nil {
		return nil, source.Diagnostics{fault}
	}
	if decoded == nil {
		return &Node{Span: b.span(0, 0)}, nil
	}
	b.spare = make([]Node, count(decoded))
	root := b.build(decoded, 0)
	if b.diagnostics.HasErrors() {
		return nil, b.diagnostics
	}
	return root.Node, b.diagnostics
}

// A document is YAML text and the place that messages show for it.
type document struct {
	text string
	at   source.Span
}

func (d document) span(start, end int) source.Span {
	return d.at.File.Span(int(d.at.Start)+start, int(d.at.Start)+end)
}

func (d document) point(line, column int) source.Span {
	c := newCursor(d.text)
	offset := c.seek(line, column)
	return d.span(offset, offset)
}

// decode returns the library's tree of the only document that has content.
func (d document) decode() (*goyaml.Node, *source.Diagnostic) {
	decoder := goyaml.NewDecoder(strings.NewReader(d.text))
	var root *goyaml.Node
	for {
		var next goyaml.Node
		if err := decoder.Decode(&next); errors.Is(err, io.EOF) {
			return root, nil
		} else if err != nil {
			return nil, d.syntaxError(err)
		}
		if len(next.Content) == 0 || isBlank(next.Content[0]) {
			continue
		}
		if root != nil {
			return nil, source.Errorf(d.point(next.Line, next.Column), CodeSyntax, "a second YAML document starts here").
				WithHint(`remove the "---", or move what follows to a file of its own`)
		}
		root = next.Content[0]
	}
}

func isBlank(n *goyaml.Node) bool {
	return n.Kind == goyaml.ScalarNode && n.Value == "" && n.Style == 0
}

func (d document) syntaxError(err error) *source.Diagnostic {
	fault, ok := errors.AsType[*goyaml.LoadError](err)
	if !ok {
		fault = &goyaml.LoadError{Message: "it cannot be read"}
	}
	message, at := fault.Message, d.point(fault.Mark.Line, fault.Mark.Column)
	opened := d.point(fault.ContextMark.Line, fault.ContextMark.Column)
	switch {
	case fault.Stage == goyaml.ReaderStage:
		offset := max(strings.IndexFunc(d.text, isControl), 0)
		at = d.span(offset, offset)
	case strings.Contains(message, "unknown anchor"):
		message = "unknown anchor" // its name may be a password that starts with "*"
	case strings.Contains(message, "end of stream"), strings.Contains(message, "expected ':'"):
		at = opened // the library only notices further on
	}
	diagnostic := source.Errorf(at, CodeSyntax, "invalid YAML: %s", message)
	line, _ := at.Position()
	if openedLine, _ := opened.Position(); fault.ContextMark.Line > 0 && openedLine != line {
		diagnostic = diagnostic.WithNote(opened, "%s that starts here", fault.ContextMsg)
	}
	return diagnostic.WithHint("%s", syntaxHint(message, at.File.LineSpan(line).Text()))
}

func isControl(r rune) bool {
	return r < ' ' && r != '\n' && r != '\t' || r >= 0x7f && r < 0xa0 && r != 0x85
}

const quoteJinjaHint = `put quotes around a value that starts with Jinja: key: "{{ ... }}"`

// syntaxHint gives the usual remedy for the library's message about line.
func syntaxHint(message, line string) string {
	says := func(words string) bool { return strings.Contains(message, words) }
	content := strings.TrimLeft(line, " ")
	switch {
	case says("depth"):
		return "nest lists and mappings less deeply"
	case strings.HasPrefix(content, "\t"):
		return "indent with spaces; YAML does not allow tabs there"
	case strings.HasPrefix(content, "{%"):
		return "a Jinja statement cannot shape a YAML file; use Jinja inside quoted values only"
	case strings.Contains(line, ": {{") || strings.Contains(line, ": {%") || strings.Contains(line, "- {{"):
		return quoteJinjaHint
	case says("control characters"):
		return "remove the invisible character"
	case says("unknown anchor"):
		return `define the anchor with "&name" above its first use, or put quotes around a value that starts with "*"`
	case says("mapping values are not allowed"):
		return `put quotes around a value that contains ": ", and check this line's indentation`
	case says("escape"):
		return "use single quotes, inside which a backslash is an ordinary character"
	case says("end of stream"):
		return "close the quote"
	case says("expected ':'"):
		return `write "key: value", with a space after the colon`
	case says("expected ','"):
		return "close the bracket, and separate its items with commas"
	case says("cannot start any token"):
		return "put quotes around the value"
	}
	return "check that this line is indented like its siblings, and that the quotes on it are balanced"
}
