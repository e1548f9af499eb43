package diff

import (
	"path"
	"slices"
	"strings"

	"drydock/compiler"
	"drydock/compiler/tools/check"
	"drydock/parser/source"
)

// A findingKey is what stays the same about a finding when lines are added above it, or its file moves to another folder.
type findingKey struct {
	severity      source.Severity
	code          source.Code
	message, file string
}

func keyOf(d *source.Diagnostic, mirrorRoot string) findingKey {
	key := findingKey{d.Severity, d.Code, strings.ReplaceAll(d.Message, mirrorRoot, ""), path.Base(d.Span.Path())}
	for _, note := range d.Notes { // a macro's fault is another for each caller
		key.file += " " + path.Base(note.Span.Path())
	}
	return key
}

func lineOf(d *source.Diagnostic) string {
	if d.Span.IsZero() {
		return ""
	}
	line, _ := d.Span.Position()
	return strings.TrimSpace(d.Span.File.LineSpan(line).Text())
}

// subtract returns those of after that before does not have, and those of before that are gone.
func subtract(after, before source.Diagnostics, mirrorRoot string) (added, gone source.Diagnostics) {
	type exactKey struct {
		findingKey
		line string
	}
	added, gone = after, before
	// Of several alike, the new one is the one whose line reads differently.
	// The last pass knows a renamed file by its text.
	for _, by := range []struct{ file, line bool }{{true, true}, {true, false}, {false, true}} {
		key := func(d *source.Diagnostic) exactKey {
			k := exactKey{findingKey: keyOf(d, mirrorRoot)}
			if by.line {
				k.line = lineOf(d)
			}
			if !by.file && len(d.Notes) == 0 && !d.Span.IsZero() {
				k.file = d.Span.File.Text
			}
			return k
		}
		without := func(list, others source.Diagnostics) source.Diagnostics {
			counts := map[exactKey]int{}
			for _, d := range others {
				counts[key(d)]++
			}
			return slices.DeleteFunc(slices.Clone(list), func(d *source.Diagnostic) bool {
				k := key(d)
				counts[k]--
				return counts[k] >= 0
			})
		}
		added, gone = without(added, gone), without(gone, added)
	}
	return added, gone
}

// judge reports the errors and warnings that the change introduced, of the compile and of `check` alike. Old may have no Revision.
func (r *Report) judge(old, now revision, inputs []string, mirrorRoot string) {
	var before source.Diagnostics
	checked, checkedBefore := findingsOf(old, now)
	if old.Revision != nil {
		// A fault in what both revisions were given spoils the comparison, however old it is.
		before = slices.DeleteFunc(slices.Clone(old.Diagnostics), func(d *source.Diagnostic) bool {
			return d.Severity == source.Error && (d.Span.IsZero() || slices.Contains(inputs, d.Span.Path()))
		})
	}
	added, gone := subtract(now.Diagnostics, before, mirrorRoot)
	found, _ := subtract(checked, checkedBefore, mirrorRoot)
	if old.Revision != nil {
		found = append(found, brokenContracts(old.Graph, now.Graph)...)
	}
	r.Diagnostics = append(r.Diagnostics, slices.Concat(added, found).Sorted()...)
	for _, d := range gone {
		if d.Severity == source.Error {
			shown := r.atCommit(d, mirrorRoot)
			shown.Severity, shown.Code, shown.Hint = source.Warning, CodeOldRevision, "what did not compile there is shown as added"
			r.Diagnostics = append(r.Diagnostics, shown)
		}
	}
	if kept := len(errorsIn(now.Diagnostics)) - len(errorsIn(added)); kept > 0 {
		r.Diagnostics = append(r.Diagnostics, source.Warningf(source.Span{}, CodeOldRevision,
			"%s from before %s still kept some nodes from being compared", source.Count(kept, "error"), r.Ref).WithHint("`drydock compile` shows them"))
	}
}

// findingsOf returns what `check` finds in each revision, less some that are surely the same in both.
func findingsOf(old, now revision) (after, before source.Diagnostics) {
	if old.Revision == nil {
		return check.Findings(now.Result), nil
	}
	find := check.Findings
	if changed, ok := changedNodes(old, now); ok {
		find = func(result *compiler.Result) source.Diagnostics { return check.FindingsAfter(result, changed) }
	}
	if after = find(now.Result); len(after) > 0 {
		before = find(old.Result)
	}
	return after, before
}

func errorsIn(found source.Diagnostics) source.Diagnostics {
	return slices.DeleteFunc(slices.Clone(found), func(d *source.Diagnostic) bool { return d.Severity != source.Error })
}

// atCommit returns a copy of a fault of the old revision that says so.
func (r *Report) atCommit(d *source.Diagnostic, mirrorRoot string) *source.Diagnostic {
	shown := *d
	shown.Message = "at " + r.Ref + ": " + strings.ReplaceAll(d.Message, mirrorRoot, "")
	return &shown
}
