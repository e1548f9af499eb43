package editor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"drydock/codegen/analysis"
	"drydock/codegen/analysis/types"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A Choice is something that could be typed.
type Choice struct {
	Text, Detail string
	Kind         Kind
}

// Choices are those for one place, likeliest first.
type Choices struct {
	// Typed is the start of a word, which a choice replaces.
	Typed source.Span
	List  []Choice
	// Cut says that there are more, which a longer start may bring.
	Cut bool

	seen map[string]bool
}

const maxChoices = 300

func newChoices(file *source.File, offset int) *Choices {
	return &Choices{Typed: file.Span(wordStart(file.Text, offset), offset), seen: map[string]bool{}}
}

// wants reports whether a name has what was typed in it, and there is room for it.
func (c *Choices) wants(name string) bool {
	if c.Cut || !strings.Contains(strings.ToLower(name), strings.ToLower(c.Typed.Text())) || c.seen[name] {
		return false
	}
	c.Cut = len(c.List) == maxChoices
	return !c.Cut
}

func (c *Choices) add(kind Kind, name, detail string) {
	if c.wants(name) {
		c.seen[name], c.List = true, append(c.List, Choice{name, detail, kind})
	}
}

// CompleteName is [View.Complete] where that needs no columns, and otherwise nil. Any number of goroutines may call it,
// on the view of an earlier snapshot too: linking a new one for half a ref would be slow, and half-typed YAML declares nothing.
func (v *View) CompleteName(file *source.File, offset int) *Choices {
	c := v.completeJinja(file, offset)
	if keys, _ := keysAbove(file.Text, offset); c == nil && isYAML(file) && (keys == nil || keys[len(keys)-1] != "columns") {
		c = newChoices(file, offset)
		v.completeYAML(c, v.document(file))
	}
	return c
}

func (v *View) completeJinja(file *source.File, offset int) *Choices {
	text := file.Text[:offset]
	start := max(strings.LastIndex(text, "{{"), strings.LastIndex(text, "{%"))
	inTag := start >= 0 && !strings.Contains(text[start:], "}}") && !strings.Contains(text[start:], "%}")
	if !inTag && IsSQL(file.Path) {
		return nil
	} else if !inTag {
		start, _ = lineOf(text, offset)
	}
	c, d := newChoices(file, offset), v.document(file)
	for _, open := range slices.Backward(callsIn(file.Span(start, offset))) {
		if open.unclosed && v.completeArgument(c, d, open) {
			return c
		} else if open.unclosed {
			break
		}
	}
	if !inTag {
		return nil
	}
	if quoted := stringsIn(file.Span(start, offset)); quoted == nil || int(quoted[len(quoted)-1].End) < offset {
		v.completeMacros(c, d)
	}
	return c
}

func (v *View) completeArgument(c *Choices, d document, open call) bool {
	last, first := open.arguments[len(open.arguments)-1], open.arguments[0].literal.Text()
	isFirst, inString := len(open.arguments) == 1, !last.literal.IsZero() && last.literal.End == c.Typed.End
	switch {
	case open.is("config") && last.keyword == "" && last.span.Start == c.Typed.Start:
		kind := config.Model
		if len(d.nodes) > 0 {
			kind = d.nodes[0].Kind.ConfigKind()
		}
		v.completeConfig(c, kind)
	case open.is("config") && last.keyword == "materialized" && inString:
		for _, name := range append(v.Dialect.MaterializationNames(), "ephemeral") {
			c.add(Setting, name, "")
		}
	case !inString || last.keyword != "":
		return false
	case open.is("ref"):
		for _, n := range v.Graph.Nodes {
			if n.Kind.IsRefable() && (isFirst || n.Package.Name == first) && n.Span.Path() != d.Path {
				c.add(Table, n.Name, string(n.Kind))
			}
		}
	case open.is("source"):
		for _, n := range v.Graph.Nodes {
			if n.Source != nil && isFirst {
				c.add(Package, n.Source.SourceName, "source")
			} else if n.Source != nil && n.Source.SourceName == first {
				c.add(Table, n.Name, "source")
			}
		}
	case open.is("var") && isFirst:
		for name := range d.pkg.VarNames {
			if v.Project.Package(name) == nil && c.wants(name) {
				c.add(Variable, name, v.Project.Env.Scrub(value.Repr(d.pkg.Var(name))))
			}
		}
	case open.is("doc"):
		for _, pkg := range v.Project.Packages {
			for _, doc := range pkg.Docs {
				c.add(Variable, doc.Name, "docs block")
			}
		}
	default:
		return false
	}
	return true
}

func (v *View) completeConfig(c *Choices, kind config.Kind) {
	for _, key := range kind.Keys() {
		c.add(Setting, strings.ReplaceAll(key, "-", "_"), "")
	}
	for key, setting := range v.Dialect.Settings {
		if setting != nil && kind <= config.Function {
			c.add(Setting, key, "")
		}
	}
}

func (v *View) completeMacros(c *Choices, d document) {
	add := func(name string, m *template.Macro) {
		if !strings.Contains(name, "__") && !strings.HasPrefix(name, "_") && m.Block.Kind == "macro" && c.wants(name) {
			c.add(Function, name, signatureOf(m))
		}
	}
	if before := d.Text[:c.Typed.Start]; strings.HasSuffix(before, ".") {
		for name, m := range v.macros().Package(before[wordStart(before, len(before)-1) : len(before)-1]) {
			add(name, m)
		}
		slices.SortFunc(c.List, func(a, b Choice) int { return cmp.Compare(a.Text, b.Text) })
		return
	}
	for name := range strings.FieldsSeq("ref source config var env_var this target is_incremental run_query adapter log return") {
		c.add(Function, name, "")
	}
	for _, pkg := range v.Project.Packages {
		c.add(Package, pkg.Name, "package")
	}
	visible := v.macros().Visible(d.pkg)
	for _, pkg := range []*project.Package{d.pkg, v.Project.Root} {
		for _, m := range pkg.Macros {
			add(m.Name, visible.Get(m.Name))
		}
	}
	for _, name := range slices.Sorted(visible.Names()) {
		add(name, visible.Get(name))
	}
}

// Complete returns the choices at an offset.
func (v *View) Complete(file *source.File, offset int) *Choices {
	if c := v.completeJinja(file, offset); c != nil {
		return c
	}
	c := newChoices(file, offset)
	if isYAML(file) {
		v.completeYAML(c, v.document(file))
	} else {
		v.completeSQL(c, v.document(file))
	}
	return c
}

func (v *View) completeSQL(c *Choices, d document) {
	n := d.bodyAt(int(c.Typed.Start))
	if n == nil {
		return
	}
	for _, rendered := range v.renderings(n) {
		text := rendered.Text.Value
		at, ok := renderedOffset(rendered.Text, d.Path, int(c.Typed.Start))
		if !ok && c.Typed.Start < n.Body.End {
			continue
		} else if !ok { // the space after a template is no part of it
			text, at = text+" ", len(text)+1
		}
		// With a name in the gap, "select o. from" parses.
		q := &query{Query: rendered.AnalysedAs(text[:at] + "x" + text[wordEnd(text, at):])}
		v.completeNames(c, q, at)
		return
	}
}

func (v *View) completeNames(c *Choices, q *query, at int) {
	addColumns := func(columns []analysis.Column) {
		for _, column := range columns {
			if column.Name != "" {
				c.add(Column, v.spelling(column.Name), column.Type)
			}
		}
	}
	addSource := func(from *analysis.Source) {
		if addColumns(from.Columns); !from.Complete && v.Graph.Node(from.ID) != nil {
			addColumns(v.Warehouse.Documented(v.Graph.Node(from.ID)))
		}
	}
	var before [2]sql.Token
	for token := range sql.Lex(q.Tree.Text, v.Dialect.Syntax) {
		if token.End > at && (token.Kind == sql.String || token.IsComment()) {
			return
		} else if token.End > at {
			break
		}
		before = [2]sql.Token{before[1], token}
	}
	scopes := q.Info.ScopesAt(at)
	switch {
	case before[1].Kind == sql.Dot:
		qualifier := v.keyOfText(before[0].In(q.Tree.Text), false)
		for _, scope := range scopes {
			for _, from := range scope.Sources {
				if from != nil && from.Name == qualifier {
					addSource(from)
				}
			}
		}
	case before[1].IsAnyWord(q.Tree.Text, "from", "join"):
		v.tableNames(q, func(name sql.Name, from *analysis.Source, cte *sql.CTE) {
			if from == nil && cte.End < at {
				c.add(Table, name.In(q.Tree.Text), "CTE")
			}
		})
	default:
		for _, scope := range scopes {
			sources := slices.DeleteFunc(scope.Sources, func(from *analysis.Source) bool { return from == nil })
			for _, from := range sources {
				addSource(from)
			}
			if s := scope.Select; s == nil || s.Items != nil && at > s.Items[len(s.Items)-1].End {
				addColumns(scope.Names)
			}
			for _, from := range sources {
				if from.CTE != nil || !from.Table.Alias.IsZero() {
					c.add(Table, asTyped(from.Name), "table")
				}
			}
		}
		v.completeFunctions(c)
	}
}

func (v *View) completeFunctions(c *Choices) {
	typed, first := strings.ToLower(c.Typed.Text()), len(c.List)
	for f := range types.For(v.Dialect).Functions() {
		if strings.HasPrefix(f.Name, typed) && isWord(f.Name) && len(f.Signatures) > 0 {
			c.add(Function, f.Name, f.Signatures[0])
		}
	}
	slices.SortFunc(c.List[first:], func(a, b Choice) int { return cmp.Compare(a.Text, b.Text) })
}

func (v *View) completeYAML(c *Choices, d document) {
	keys, names := keysAbove(d.Text, int(c.Typed.End))
	if keys == nil {
		return
	}
	start, _ := lineOf(d.Text, int(c.Typed.Start))
	before, last := strings.Trim(d.Text[start:c.Typed.Start], ` -+"'`), keys[len(keys)-1]
	kind := project.Kind(strings.TrimSuffix(keys[0], "s")).ConfigKind()
	if slices.Contains(keys, "tests") || slices.Contains(keys, "data_tests") {
		kind = config.Test
	}
	switch isSettings := path.Base(d.Path) == "dbt_project.yml"; {
	case before == "" && (last == "config" || isSettings && keys[0] != "vars"):
		v.completeConfig(c, kind)
	case before == "" && kind == config.Test && strings.HasSuffix(last, "tests"):
		for _, name := range slices.Sorted(v.macros().Visible(d.pkg).Names()) {
			if test, ok := strings.CutPrefix(name, "test_"); ok {
				c.add(Function, test, "test")
			}
		}
	case before == "name:" && len(keys) == 1, before == "model:":
		for _, n := range v.Graph.Nodes {
			if n.Package == d.pkg && (string(n.Kind)+"s" == last && n.Entry == nil || before == "model:" && n.Kind == project.Model) {
				c.add(Table, n.Name, string(n.Kind))
			}
		}
	case before == "name:" && last == "columns" && names != nil:
		ref := project.Reference{Kind: project.Model, Name: names[0]}
		if keys[0] == "sources" && len(names) > 1 {
			ref = project.Reference{Kind: project.Source, SourceName: names[0], Name: names[1]}
		}
		if n, err := v.Graph.Resolve(nil, ref); err == nil {
			for _, column := range v.Warehouse.Table(n).Columns {
				c.add(Column, asTyped(column.Name), column.Type)
			}
		}
	}
}
