package compiler_test

import (
	"bytes"
	"flag"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"drydock/compiler"
	"drydock/compiler/graph/manifest"
	disk "drydock/internal/files"
	"drydock/parser/source"
)

var editSeeds = flag.Int("edit-seeds", 8, "how many projects TestRandomEdits makes")

func TestRandomEdits(t *testing.T) {
	targets := []compiler.Options{{Dialect: "postgres"}, {Dialect: "duckdb", Trace: true}, {Dialect: "snowflake"}, {Dialect: "duckdb", From: "postgres"}}
	var drafts atomic.Int64
	t.Cleanup(func() {
		if t.Log(drafts.Load(), "drafts"); drafts.Load() < int64(*editSeeds) {
			t.Error("hardly an edit was answered by a draft")
		}
	})
	for seed := range *editSeeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, uint64(seed), targets[seed%len(targets)])
			for range 60 {
				e.compare()
				for range 1 + e.random.IntN(4)/3 {
					e.edit()
				}
			}
			drafts.Add(int64(e.drafts))
		})
	}
}

// compare asks a snapshot for some nodes, for the whole result or for both, since each leaves the workspace in another state.
func (e *editor) compare() {
	options := e.options
	options.Files = disk.Overlay{Below: disk.Disk{}, Texts: e.unsaved}
	fresh, snapshot := compiler.Compile(options), e.workspace.Snapshot(e.Context())
	e.compareDraft(snapshot)
	asks := e.random.IntN(3)
	if asks > 0 {
		found := must(snapshot.Diagnostics(e.last))
		for _, d := range found {
			if len(e.options.Select) == 0 && !slices.ContainsFunc(fresh.Diagnostics, func(other *source.Diagnostic) bool { return other.Error() == d.Error() }) {
				e.same("a fault of "+e.last, d.Error(), "")
			}
		}
		if strings.HasPrefix(e.last, "models/m") && strings.HasSuffix(e.last, ".sql") && !found.HasErrors() {
			for _, n := range fresh.Nodes {
				if n.Span.Path() == e.last && n.Failed {
					e.same("the faults of "+e.last, describeFaults(fresh.Diagnostics, n), "")
				}
			}
		}
		for _, i := range e.random.Perm(len(fresh.Nodes))[:len(fresh.Nodes)/asks] {
			e.same("on demand", describeNode(must(snapshot.Node(fresh.Nodes[i].ID))), describeNode(fresh.Nodes[i]))
		}
	}
	if asks != 1 {
		e.same("the result", describeResult(must(snapshot.Result())), describeResult(fresh))
	}
}

// compareDraft tries the only edit since the last snapshot, if there was just one, as a draft of that snapshot.
func (e *editor) compareDraft(snapshot *compiler.Snapshot) {
	earlier, edits := e.earlier, e.log[e.seen:]
	e.earlier, e.seen = snapshot, len(e.log)
	if earlier == nil || len(edits) != 1 || !strings.HasPrefix(edits[0], "-- "+e.last+" --") || e.random.IntN(4) == 0 {
		return
	}
	found, result := earlier.Draft(e.Context(), source.NewFile(e.last, e.texts[e.last]))
	if result == nil {
		return
	}
	e.drafts++
	describe := func(found source.Diagnostics) string { // waits may depend on the order of all nodes
		return fmt.Sprint(slices.DeleteFunc(found, (*source.Diagnostic).IsWait))
	}
	e.same("a draft", describe(found), describe(must(snapshot.Diagnostics(e.last))))
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func (e *editor) same(what, got, want string) {
	if got == want {
		return
	}
	at := 0
	for at < min(len(got), len(want)) && got[at] == want[at] {
		at++
	}
	around := func(text string) string { return text[max(at-300, 0):min(at+300, len(text))] }
	e.Fatalf("after\n%s\n%s differs. The workspace has\n%s\nand a fresh compile\n%s", strings.Join(e.log[max(len(e.log)-4, 0):], "\n"), what, around(got), around(want))
}

// describeFaults returns the errors in the file of n.
func describeFaults(found source.Diagnostics, n *compiler.Node) (text string) {
	for _, d := range found {
		if d.Severity == source.Error && d.Span.Path() == n.Span.Path() {
			text += d.Error() + "\n"
		}
	}
	return text
}

// describeNode returns the texts of n, with where each part came from.
func describeNode(n *compiler.Node) string {
	var text strings.Builder
	fmt.Fprintln(&text, n.ID, n.Failed, n.Span, n.Body.Text())
	write := func(mapped source.Text) {
		fmt.Fprintln(&text, mapped.Value)
		for _, segment := range mapped.Segments {
			fmt.Fprintln(&text, segment.At, segment.From)
		}
	}
	for _, form := range n.Forms() {
		if form.Query != nil {
			write(*form.Query)
		}
		if form.Script != nil {
			write(form.Script.Mapped())
		}
	}
	return text.String()
}

func describeResult(r *compiler.Result) string {
	text := bytes.NewBufferString(describeNodes(r))
	if r.Warehouse != nil {
		must(0, manifest.Write(text, r.Graph, manifest.Run{}))
	}
	return text.String()
}

// describeNodes is [describeResult] without the manifest.
func describeNodes(r *compiler.Result) string {
	var text strings.Builder
	for _, d := range r.Diagnostics {
		fmt.Fprintln(&text, d, d.Code, d.Hint, d.Notes, d.Span.Text())
	}
	fmt.Fprintln(&text, r.Log, r.Setup)
	for _, n := range r.Nodes {
		text.WriteString(describeNode(n))
	}
	if r.Plan != nil {
		must(0, r.Plan.Write(&text))
	}
	if r.Warehouse != nil {
		text.Write(r.Warehouse.Answers.Pending())
	}
	return text.String()
}
