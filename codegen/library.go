package codegen

import (
	"fmt"
	"io"
	"io/fs"
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"

	"drydock/dialects"
)

// endMark follows each statement in a template's output. It takes the place of
// a semicolon that ends a line of the template itself, so one in the project's
// SQL never splits anything.
const endMark = "\x00end\x00"

// statementsOf yields the statements in a template's output.
func statementsOf(rendered string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for statement := range strings.SplitSeq(rendered, endMark) {
			if statement = strings.TrimSpace(statement); statement != "" && !yield(statement) {
				return
			}
		}
	}
}

// A library is the templates of one dialect, each parsed when first used.
type library struct {
	dialect *dialects.Dialect
	folders []dialects.Folder
	gaps    *strings.Replacer // see [builder.expression]

	parsing sync.Mutex // a pongo2 set cannot parse two templates at once
	set     *pongo2.TemplateSet
	parsed  sync.Map // by name
}

var libraries sync.Map // by *dialects.Dialect

func libraryOf(d *dialects.Dialect) *library {
	if l, ok := libraries.Load(d); ok {
		return l.(*library)
	}
	l := &library{dialect: d, folders: d.TemplateFolders(), gaps: gapFiller(d.Statements.Dynamic)}
	l.set = pongo2.NewSet(d.Name, l)
	shared, _ := libraries.LoadOrStore(d, l)
	return shared.(*library)
}

func (l *library) render(name string, vars, more variables) (string, error) {
	template, err := l.template(name)
	if err != nil {
		return "", fmt.Errorf("the template %s.sql: %w", name, err)
	}
	return template.render(l.dialect, vars, more)
}

func (l *library) template(name string) (*body, error) {
	if parsed, ok := l.parsed.Load(name); ok {
		return parsed.(*body), nil
	}
	l.parsing.Lock()
	defer l.parsing.Unlock()
	template, err := l.set.FromCache(name + ".sql")
	if err != nil {
		return nil, err
	}
	parsed, err := bodyOf(template)
	if err == nil {
		l.parsed.Store(name, parsed)
	}
	return parsed, err
}

// Abs implements [pongo2.TemplateLoader]. No name is relative.
func (l *library) Abs(_, name string) string { return name }

// Get implements [pongo2.TemplateLoader]. "merge.sql" is the nearest template
// of that name, and "base/merge.sql" is the one in that folder.
func (l *library) Get(path string) (io.Reader, error) {
	text, err := l.read(path)
	return strings.NewReader(text), err
}

func (l *library) read(path string) (string, error) {
	for _, folder := range l.folders {
		if text, err := fs.ReadFile(folder, "templates/"+strings.TrimPrefix(path, folder.Name+"/")); err == nil {
			return l.pasteIncludes(prepare(string(text))), nil
		}
	}
	return "", fs.ErrNotExist
}

// pasteIncludes puts included templates in place, since pongo2 copies and checks every variable
// each time that it includes one. Those that define names or blocks keep a scope of their own.
func (l *library) pasteIncludes(text string) string {
	const opener, closer = `{% include "`, `" %}`
	before, rest, found := strings.Cut(text, opener)
	name, after, plain := strings.Cut(rest, closer)
	if !found || !plain {
		return text
	}
	included, err := l.read(name)
	defines := func(tag string) bool { return strings.Contains(included, "{% "+tag+" ") }
	if err != nil || slices.ContainsFunc([]string{"extends", "block", "macro", "import", "set"}, defines) {
		return before + opener + name + closer + l.pasteIncludes(after)
	}
	return before + included + l.pasteIncludes(after)
}

// prepare turns a template as it is written into one for pongo2. A line that
// holds only tags leaves nothing behind, statements get their marks, and
// nothing is escaped as HTML. pongo2's own options for the first and the last
// change shared state.
func prepare(text string) string {
	var out strings.Builder
	for line := range strings.Lines(text) {
		line, newline := strings.CutSuffix(line, "\n")
		if trimmed := strings.TrimSpace(line); onlyTags(trimmed) {
			out.WriteString(trimmed)
			continue
		}
		if statement, ends := strings.CutSuffix(line, ";"); ends {
			line = statement + endMark
		}
		out.WriteString(line)
		if newline {
			out.WriteByte('\n')
		}
	}
	if strings.Contains(text, "{% extends ") {
		return out.String() // its blocks run inside the parent
	}
	return "{% " + bodyTag + " %}" + out.String() + "{% end" + bodyTag + " %}"
}

// onlyTags reports whether line is one or more tags or comments, with no text.
func onlyTags(line string) bool {
	for {
		var closer string
		switch {
		case strings.HasPrefix(line, "{%"):
			closer = "%}"
		case strings.HasPrefix(line, "{#"):
			closer = "#}"
		default:
			return false
		}
		if _, line, _ = strings.Cut(line, closer); line == "" {
			return true
		}
	}
}
