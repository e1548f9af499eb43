package template

import (
	"fmt"
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
)

// A Watch notices when a template looks into a string that holds one of some texts: by comparing, searching or
// cutting it, or giving it to a filter or a function. One that only prints it, joins it with ~ or +, assigns it
// and hands it to macros would have done the same with any other text in that place.
type Watch struct {
	Texts []string
	// Passers names the functions, methods and filters that do nothing which depends on those.
	Passers []string
	// Seen is true once a template may have looked.
	Seen bool

	visits int
}

// maxVisits bounds the members of containers that a watch looks through. After that it assumes the worst.
const maxVisits = 100_000

// examine tells the thread's watch that what the template does next may depend on the characters of v, if it has any.
func (t *Thread) examine(v value.Value) {
	if t.options.Watch != nil {
		t.options.Watch.text(v)
	}
}

func (w *Watch) text(v value.Value) {
	if text, isText := value.AsString(v); isText && !w.Seen {
		w.Seen = slices.ContainsFunc(w.Texts, func(watched string) bool { return strings.Contains(text, watched) })
	}
}

// printed examines v as a filter may take it: by its text, or by that of each member.
func (w *Watch) printed(v value.Value) {
	if object, ok := v.(fmt.Stringer); ok && !value.IsContainer(v) {
		v = value.Str(object.String())
	}
	w.given(v)
}

// given examines v as a function may take it.
func (w *Watch) given(v value.Value) {
	w.text(v)
	for member := range value.Members(v) {
		if w.visits++; w.Seen || w.visits > maxVisits {
			w.Seen = true
			return
		}
		w.printed(member)
	}
}

// call examines what is given to a function, method or filter that is written in Go.
func (w *Watch) call(site *callSite, receiver value.Value, args value.Args) {
	switch receiver.(type) {
	case *Macro, *closure:
		return
	}
	switch {
	case w.Seen || slices.Contains(w.Passers, site.name):
		return
	case site.isFilter:
		w.printed(receiver)
	case !value.IsContainer(receiver): // whose methods only move and match whole members
		w.given(receiver)
	}
	for _, v := range args.Positional {
		w.given(v)
	}
	for _, keyword := range args.Keywords {
		w.given(keyword.Value)
	}
}
