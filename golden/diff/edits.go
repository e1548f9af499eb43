package diff

import (
	"hash/maphash"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"drydock/compiler"
	"drydock/compiler/graph"
	"drydock/compiler/load/project"
	"drydock/golden/compare"
	"drydock/internal/files"
	"drydock/internal/ospath"
)

// A revision is a compile with a hash of each file that it read.
type revision struct {
	*compare.Revision
	read *hashingSystem
}

func compile(options compiler.Options) revision {
	here, _ := os.Getwd() // without it, files only seem to differ
	read := &hashingSystem{System: files.OrDisk(options.Files), here: here, home: ospath.From(here, options.ProjectDir), hashes: map[string]uint64{}}
	options.Files = read
	return revision{compare.Compile(options), read}
}

type hashingSystem struct {
	files.System
	here, home string
	mutex      sync.Mutex
	hashes     map[string]uint64 // by the path that messages give
}

var hashSeed = maphash.MakeSeed()

func (s *hashingSystem) ReadFile(name string, limit int) (string, error) {
	text, err := s.System.ReadFile(name, limit)
	if err == nil {
		path, farAway := filepath.Rel(s.home, ospath.From(s.here, name))
		if farAway != nil {
			path = name
		}
		hash := maphash.String(hashSeed, text)
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.hashes[filepath.ToSlash(path)] = hash
	}
	return text, err
}

// all returns the hashes so far. A seed is read only when it is needed, which may be at any time.
func (s *hashingSystem) all() map[string]uint64 {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return maps.Clone(s.hashes)
}

// changedNodes returns the nodes of both revisions that are not the same in the other.
// It reports false if a file differs that is no node's, such as a macro's or the catalog, which may bear on any.
func changedNodes(old, now revision) (changed []*graph.Node, ok bool) {
	owned := map[string]bool{}
	before, after := old.read.all(), now.read.all()
	differs := func(path string) bool { return before[path] != after[path] }
	for _, pair := range [...][2]revision{{old, now}, {now, old}} {
		for _, n := range pair[0].Graph.Nodes {
			paths := n.Files()
			if !slices.ContainsFunc(paths, differs) && isAlike(n, pair[0], pair[1]) {
				continue
			}
			if changed = append(changed, n); n.Attached != nil { // its tests say what a model's keys are
				changed = append(changed, n.Attached)
			}
			for _, path := range paths {
				owned[path] = n.Kind != project.Operation // whose file is dbt_project.yml, which bears on all
			}
		}
	}
	for _, hashes := range [...]map[string]uint64{before, after} {
		for path := range hashes {
			if differs(path) && !owned[path] {
				return nil, false
			}
		}
	}
	return changed, true
}

// isAlike reports whether n, of one revision, is known to have the same name, queries and scripts in the other.
// Its own files do not settle that, since a query or a hook may read `graph`.
func isAlike(n *graph.Node, one, other revision) bool {
	twin := other.Graph.Node(n.ID)
	if twin == nil || twin.Relation != n.Relation || twin.Broken != n.Broken {
		return false
	}
	a, b := one.Node(n), other.Node(twin)
	if a == nil || b == nil { // not selected, or of a kind that is not compiled
		return a == b && n.Kind != project.Model && n.Kind != project.Snapshot
	}
	return !a.Failed && a.Waits == nil && slices.EqualFunc(a.Forms(), b.Forms(), func(x, y *compiler.Form) bool {
		sameQuery := x.Query == y.Query || x.Query != nil && y.Query != nil && x.Query.Value == y.Query.Value
		return sameQuery && (x.Script == y.Script || x.Script != nil && y.Script != nil && x.Script.Text == y.Script.Text)
	})
}
