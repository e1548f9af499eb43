package manifest

import (
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/internal/borrow"
	"drydock/parser/source"
)

// CodeState marks an earlier manifest that cannot be compared with.
const CodeState source.Code = "state"

// A Change is a set of ways in which a node differs from its earlier self.
type Change uint8

// The changes, as dbt's state:modified selectors tell them apart.
const (
	Added Change = 1 << iota
	Body
	Configs
	PersistedDescriptions
	Relation
	Macros
	Contract
	Other // such as its place in the project, or its access
)

// A State is an earlier manifest, to compare a graph with.
type State struct {
	graph   *graph.Graph
	earlier entry           // by unique ID
	macros  map[string]bool // the IDs of those that changed, or call one that did
}

// ReadState reads the manifest in folder. The error is a [*source.Diagnostic].
func ReadState(folder string, g *graph.Graph) (*State, error) {
	s := &State{graph: g, earlier: entry{}}
	return s, readEarlier(folder, g.Project, func(sections entry) {
		s.macros = changedMacros(g.Project, sections.object("macros"))
		for _, name := range nodeSections {
			maps.Copy(s.earlier, sections.object(name))
		}
	})
}

// readEarlier hands the manifest in folder to use, while it checks that it is one.
func readEarlier(folder string, p *project.Project, use func(sections entry)) error {
	const hint = "--state and --defer-state take the folder of a manifest.json that dbt or drydock wrote"
	path := filepath.Join(folder, FileName)
	file, err := p.Read(path, path)
	if _, unopened := errors.AsType[*fs.PathError](err); unopened {
		return source.Errorf(source.Span{}, CodeState, "%v", err).WithHint(hint)
	} else if err != nil {
		return err
	}
	// gjson finds values quickly, but checks nothing. The check also bounds the depth, and takes as long as the rest.
	checked := make(chan error, 1)
	go func() { checked <- checkJSON(borrow.Bytes(file.Text)) }()
	sections := entryOf(strings.TrimSpace(file.Text))
	use(sections)
	if err = <-checked; err == nil && !strings.Contains(sections.object("metadata").text("dbt_schema_version"), "/manifest/") {
		err = errors.New("its metadata names no manifest schema")
	}
	if err != nil {
		// The file is one long line, so an excerpt would not help.
		return source.Errorf(source.Span{}, CodeState, "%s is not a manifest: %v", file.Path, err).WithHint(hint)
	}
	return nil
}

func checkJSON(text []byte) error {
	if json.Valid(text) {
		return nil
	}
	return json.Unmarshal(text, new(json.RawMessage)) // which says what is wrong
}

// changedMacros leaves out built-in macros, since dbt's are not ours.
func changedMacros(p *project.Project, earlier entry) map[string]bool {
	index := indexMacros(p)
	callers := map[string][]string{}
	var queue []string
	for _, macro := range index.all {
		for _, callee := range index.calledBy(macro) {
			callers[callee] = append(callers[callee], macro.ID())
		}
		if !sameCode(earlier.object(macro.ID()).text("macro_sql"), macro.Span.Text()) {
			queue = append(queue, macro.ID())
		}
		delete(earlier, macro.ID())
	}
	for id := range earlier {
		if p.Package(earlier.object(id).text("package_name")) != nil {
			queue = append(queue, id)
		}
	}
	changed := map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if id := queue[0]; !changed[id] {
			changed[id] = true
			queue = append(queue, callers[id]...)
		}
	}
	return changed
}

func sameCode(earlier, current string) bool {
	earlier = strings.ReplaceAll(strings.TrimPrefix(earlier, "\uFEFF"), "\r\n", "\n")
	return strings.TrimSpace(earlier) == strings.TrimSpace(current)
}

// Changes returns how n differs from the node with its ID in the earlier
// manifest. It may be called from several goroutines.
func (s *State) Changes(n *graph.Node) Change {
	space := comparisons.Get().(*comparison)
	defer comparisons.Put(space)
	old := space.old.read(s.earlier[n.ID])
	var changes Change
	changedMacro := func(id string) bool { return s.macros[id] }
	if slices.ContainsFunc(n.Macros, changedMacro) || slices.ContainsFunc(old.object("depends_on").texts("macros"), changedMacro) {
		changes = Macros
	}
	if old == nil {
		return changes | Added | comparableParts(n)
	}
	encoded := jsonSink{space.encoded[:0]}
	newDescriber(&encoded, s.graph.Project.Target.Dialect, Run{}).node(n)
	space.encoded = encoded.complete()
	return changes | compare(n, old, space.now.read(string(space.encoded)))&(comparableParts(n)|Other)
}

// A comparison is the space in which one node is compared.
type comparison struct {
	old, now entry
	encoded  []byte
}

var comparisons = sync.Pool{New: func() any { return &comparison{old: entry{}, now: entry{}} }}

// IsOpaque reports whether n is a seed too large for a manifest to hold its checksum.
func (s *State) IsOpaque(n *graph.Node) bool {
	return n.Kind == project.Seed && s.earlier.object(n.ID).object("checksum").text("name") == "path"
}

// comparableParts returns the changes that dbt looks for in a node of n's kind.
func comparableParts(n *graph.Node) Change {
	switch {
	case n.IsExecutable() || n.Kind == project.Function:
		return Body | Configs | PersistedDescriptions | Relation | Contract
	case n.Kind == project.Source:
		return Configs | Relation
	case n.Kind == project.UnitTest:
		return 0
	}
	return Configs
}
