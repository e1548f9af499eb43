package template

import (
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
)

// A Watch notices when a template looks into a string that holds some text: by comparing, searching, cutting
// or filtering it, or giving it to a function. One that only prints it, joins it to others, stores it and
// hands it to macros would have done the same with any other text of that length.
type Watch struct {
	Text string
	// Passers names the functions, methods and filters that do nothing which depends on Text.
	Passers []string
	// Seen is true once a template may have looked.
	Seen bool

	visits int
}

// maxVisits bounds the values that a watch looks through. After that it assumes the worst.
const maxVisits = 100_000

// examine tells the thread's watch that what the template does next may depend on the content of v.
func (t *Thread) examine(v value.Value) {
	if t.options.Watch != nil {
		t.options.Watch.visit(v)
	}
}

func (w *Watch) visit(v value.Value) {
	if w.Seen {
		return
	}
	if text, isText := value.AsString(v); isText {
		w.Seen = strings.Contains(text, w.Text)
	}
	for member := range value.Members(v) {
		if w.visits++; w.visits > maxVisits {
			w.Seen = true
		}
		if w.visit(member); w.Seen {
			return
		}
	}
}

// call examines what is given to a function, method or filter that is written in Go.
func (w *Watch) call(site *callSite, receiver value.Value, args value.Args) {
	if slices.Contains(w.Passers, site.name) {
		return
	}
	switch receiver.(type) {
	case *Macro, *closure:
		return
	}
	if site.isFilter && !value.IsContainer(receiver) { // many take the text of an object
		receiver = value.Str(value.ToString(receiver))
	}
	w.visit(receiver)
	for _, v := range args.Positional {
		w.visit(v)
	}
	for _, keyword := range args.Keywords {
		w.visit(keyword.Value)
	}
}
