package codegen

import (
	"cmp"
	"fmt"
	"io"
	"io/fs"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"

	"drydock/dialects"
)

// A library is the templates of one dialect.
type library struct {
	dialect *dialects.Dialect
	// templates has the nearest one of each name under that name, and every one as "folder/name".
	templates map[string]*template
}

// A template is one named part of a file in a dialect's templates folder. It is parsed when first used.
type template struct {
	name, file, text string

	parsing sync.Once
	nodes   *pongo2.NodeWrapper
	err     error
}

var libraryOf = dialects.OnceValue(newLibrary)

func newLibrary(d *dialects.Dialect) *library {
	l := &library{d, map[string]*template{}}
	for _, folder := range d.TemplateFolders() {
		files, _ := fs.Glob(folder, "templates/*.sql") // they are embedded
		for _, file := range files {
			text, _ := fs.ReadFile(folder, file)
			for _, t := range templatesIn(folder.Name+"/"+file, string(text)) {
				l.templates[folder.Name+"/"+t.name] = t
				l.templates[t.name] = cmp.Or(l.templates[t.name], t)
			}
		}
	}
	return l
}

// templatesIn cuts a file at the lines that name its templates, such as {## merge ##}.
func templatesIn(file, text string) []*template {
	const opener = "{## "
	var found []*template
	for i, part := range strings.Split(text, "\n"+opener) {
		part, opens := strings.CutPrefix(part, opener)
		if name, body, _ := strings.Cut(part, " ##}"); opens || i > 0 {
			found = append(found, &template{name: name, file: file, text: strings.TrimRight(strings.TrimPrefix(body, "\n"), "\n")})
		}
	}
	return found
}

// parsed returns the nodes of the named template.
func (l *library) parsed(name string) (*pongo2.NodeWrapper, error) {
	t := l.templates[name]
	if t == nil {
		return nil, fmt.Errorf("%s has no template %q", l.dialect.Title, name)
	}
	t.parsing.Do(func() {
		var whole *pongo2.Template
		if whole, t.err = parse(translate(t.name, t.text+"\n")); t.err == nil {
			t.err = within(whole, func(nodes *pongo2.NodeWrapper, _ *pongo2.ExecutionContext) { t.nodes = nodes })
		}
		if t.err != nil {
			t.err = fmt.Errorf("the template %s in %s: %w", t.name, t.file, t.err)
		}
	})
	return t.nodes, t.err
}

// parse gives each text a set of its own, since a set cannot parse two at once.
func parse(text string) (*pongo2.Template, error) {
	return pongo2.NewSet("sql", pongo2.DefaultLoader).FromString("{% " + bodyTag + " %}" + text + "{% end" + bodyTag + " %}")
}

// A visitor is called with the nodes of a template, while that executes.
type visitor func(*pongo2.NodeWrapper, *pongo2.ExecutionContext)

func within(t *pongo2.Template, visit visitor) error {
	return t.ExecuteWriterUnbuffered(pongo2.Context{bodyTag: visit}, io.Discard)
}

// outermostContext is what every template runs in, with variables of its own. pongo2 makes
// one only to start an execution, which costs more than most templates do.
var outermostContext = sync.OnceValues(func() (context pongo2.ExecutionContext, err error) {
	empty, err := parse("")
	if err == nil {
		err = within(empty, func(_ *pongo2.NodeWrapper, ctx *pongo2.ExecutionContext) { context = *ctx })
	}
	return context, err
})
