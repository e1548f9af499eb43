package manifest

import (
	"slices"
	"strings"
	"sync"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
)

// A macroIndex finds a project's macros by the names that call them.
type macroIndex struct {
	all    []*project.Macro
	byName map[string][]*project.Macro

	dispatchPrefixes []string
	searchOrders     map[string][]string
}

func indexMacros(p *project.Project) *macroIndex {
	index := &macroIndex{byName: map[string][]*project.Macro{}, dispatchPrefixes: p.Target.Dialect.DispatchPrefixes(), searchOrders: p.Dispatch}
	for _, pkg := range p.Packages {
		for _, macro := range pkg.Macros {
			index.all = append(index.all, macro)
			index.byName[macro.Name] = append(index.byName[macro.Name], macro)
		}
	}
	return index
}

// calledBy returns the IDs of the macros that the text of caller may call, in
// any branch. It reads names before brackets, since parsing every macro of
// every package would cost more than the rest of the manifest.
func (index *macroIndex) calledBy(caller *project.Macro) []string {
	var ids []string
	inTag := false
	for rest := caller.Span.Text(); ; {
		before, after, found := strings.Cut(rest, "(")
		if !found {
			slices.Sort(ids)
			return slices.Compact(ids)
		}
		if inTag = endsInTag(before, inTag); inTag {
			ids = append(ids, index.callees(caller, before, after)...)
		}
		rest = after
	}
}

// endsInTag reports whether the end of text is inside a Jinja tag, given whether its start is.
func endsInTag(text string, startsInTag bool) bool {
	for i := len(text) - 2; i >= 0; i-- {
		switch text[i : i+2] {
		case "{{", "{%":
			return true
		case "%}":
			return false
		case "}}": // it also closes nested dicts, but then more of the expression follows
			if strings.HasPrefix(text[i+2:], "\n") {
				return false
			}
		}
	}
	return startsInTag
}

// callees returns the IDs that a call may mean, given the text on both sides of its bracket.
func (index *macroIndex) callees(caller *project.Macro, before, after string) []string {
	before, name := cutLastName(strings.TrimRight(before, " "))
	namespace := ""
	if qualifier, ok := strings.CutSuffix(before, "."); ok {
		_, namespace = cutLastName(qualifier)
	}
	if namespace == "adapter" && name == "dispatch" {
		return index.dispatched(caller, firstString(after))
	}
	var ids []string
	for _, macro := range index.byName[name] {
		visible := macro.Package == caller.Package || macro.Package.IsRoot()
		if macro != caller && (macro.Package.Name == namespace || namespace == "" && visible) {
			ids = append(ids, macro.ID())
		}
	}
	return ids
}

// dispatched returns the best implementation in each package that a search order may reach.
func (index *macroIndex) dispatched(caller *project.Macro, name string) (ids []string) {
	var served []*project.Package
	for _, prefix := range index.dispatchPrefixes {
		for _, macro := range index.byName[prefix+"__"+name] {
			searched := macro.Package == caller.Package || macro.Package.IsRoot() || slices.Contains(index.searchOrders[caller.Package.Name], macro.Package.Name)
			if searched && !slices.Contains(served, macro.Package) {
				ids, served = append(ids, macro.ID()), append(served, macro.Package)
			}
		}
	}
	return ids
}

func cutLastName(text string) (before, name string) {
	before = strings.TrimRightFunc(text, func(r rune) bool {
		return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
	})
	return before, text[len(before):]
}

func firstString(text string) string {
	text = text[strings.IndexAny(text, `'"`)+1:]
	return text[:max(strings.IndexAny(text, `'"`), 0)]
}

var macroArgumentsForm = sync.OnceValue(func() form {
	return listOf(record(append(plain("name", "type"), field{"description", or(value.Str(""))})...))
})

func (d *describer) macro(macro *project.Macro, index *macroIndex) {
	d.name(macro.ID())
	d.object("", func() {
		d.identity(macro.Name, "macro", macro.Package, macro.Path, macro.Path, macro.ID())
		d.text("macro_sql", macro.Span.Text())
		d.object("depends_on", func() { d.texts("macros", index.calledBy(macro)) })
		d.text("description", macro.Description)
		d.fields(macro.Entry, field{"meta", or(value.NewDict(0))})
		d.object("docs", func() {
			d.fields(macro.Entry.Get("docs"), field{"show", or(value.True)}, field{"node_color", asText})
		})
		d.optional("patch_path", macro.PatchPath)
		d.fields(macro.Entry, field{"arguments", macroArgumentsForm()})
		d.created()
		d.null("supported_languages")
	})
}
