package diff

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"drydock/compiler/load/deps"
	"drydock/golden"
	"drydock/internal/ospath"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A mirror is a temporary folder that stands for the root of the file system
// as it was at a commit, so that every relative path of a project still leads
// to the same place. It holds only what the project can reach: the commit's files
// where there are any, and otherwise links to those on disk.
//
// Its methods take absolute names in the real file system.
type mirror struct {
	commit commit
	root   *os.Root // refuses to write through the links

	tracked map[string]bool   // by each place that was asked for: whether the commit has it
	links   map[string]string // to be made last
	folders map[string]bool   // that exist
}

func newMirror(c commit) (*mirror, error) {
	dir, err := os.MkdirTemp("", "drydock-diff")
	if err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, errors.Join(err, os.Remove(dir))
	}
	return &mirror{commit: c, root: root, tracked: map[string]bool{}, links: map[string]string{}, folders: map[string]bool{}}, nil
}

func (m *mirror) remove() error { return errors.Join(m.root.Close(), os.RemoveAll(m.root.Name())) }

// path returns the mirror's name for filename.
func (m *mirror) path(filename string) string { return filepath.Join(m.root.Name(), below(filename)) }

// below returns the way from the mirror's root to filename. A drive, such as C:, is a folder there.
func below(filename string) string {
	drive := filepath.VolumeName(filename)
	return filepath.Join(".", strings.TrimSuffix(drive, ":"), filename[len(drive):])
}

// provide puts a file or folder in the mirror.
func (m *mirror) provide(filename string) error {
	if m.covers(filename) {
		return nil
	}
	entries, err := m.commit.list(filename)
	if m.tracked[filename] = len(entries) > 0; err != nil || len(entries) > 0 {
		return errors.Join(err, m.extract(m.commit, filename, entries))
	}
	// An installed package may be a link to a folder that the commit has.
	if target := ospath.Real(filename); target != filename {
		m.links[filename] = m.path(target)
		return m.provide(target)
	}
	m.borrow(filename)
	return nil
}

// covers reports whether filename has been provided, alone or with a folder.
func (m *mirror) covers(filename string) bool {
	if _, asked := m.tracked[filename]; asked {
		return true
	}
	_, err := m.root.Lstat(below(filename))
	return err == nil && slices.ContainsFunc(slices.Collect(maps.Keys(m.tracked)), func(folder string) bool {
		return ospath.Contains(folder, filename) && m.tracked[folder]
	})
}

// borrow takes a file or folder from the disk, unless the mirror gets one of that name otherwise.
func (m *mirror) borrow(filename string) {
	if _, err := os.Lstat(filename); err == nil && m.links[filename] == "" {
		m.links[filename] = filename
	}
}

// extract writes the entries of a place, and then provides what they lead to.
func (m *mirror) extract(c commit, place string, entries []entry) error {
	var reached []string
	var in openFolder
	defer in.close()
	err := c.read(readable(place, entries), func(e entry, content []byte) error {
		folder := filepath.Dir(e.filename)
		if e.mode == linkMode {
			target := ospath.From(folder, string(content))
			m.links[e.filename], reached = m.path(target), append(reached, target)
			return nil
		}
		for _, path := range pathsIn(filepath.Base(e.filename), content) {
			reached = append(reached, ospath.From(folder, path))
		}
		if in.name != folder {
			if err := cmp.Or(m.makeFolder(folder), in.open(m.root, folder)); err != nil {
				return err
			}
		}
		return in.root.WriteFile(filepath.Base(e.filename), content, 0o600)
	})
	for _, e := range entries {
		if e.mode == submoduleMode {
			err = errors.Join(err, m.extractSubmodule(commit{c.ctx, e.filename, e.id}))
		}
	}
	for _, filename := range reached {
		if !ospath.Contains(place, filename) {
			err = errors.Join(err, m.provide(filename))
		}
	}
	return err
}

// An openFolder spares walking down from the mirror's root for each of its files.
type openFolder struct {
	name string
	root *os.Root
}

func (f *openFolder) open(top *os.Root, name string) (err error) {
	f.close()
	f.name = name
	f.root, err = top.OpenRoot(below(name))
	return err
}

func (f *openFolder) close() {
	if f.root != nil {
		_ = f.root.Close() // it holds nothing unwritten
	}
}

func (m *mirror) extractSubmodule(c commit) error {
	if _, err := os.Stat(filepath.Join(c.top, ".git")); err != nil {
		return nil // it is not checked out, so the working tree does without it too
	}
	entries, err := c.list(c.top)
	return errors.Join(err, m.extract(c, c.top, entries))
}

// readable returns the entries that a compile may read. Golden files look like them, but are no part of a project.
func readable(place string, entries []entry) []entry {
	var records []string
	for _, e := range entries {
		if filepath.Base(e.filename) == golden.IndexName && filepath.Dir(e.filename) != place {
			records = append(records, strings.TrimSuffix(e.filename, golden.IndexName))
		}
	}
	return slices.DeleteFunc(slices.Clone(entries), func(e entry) bool {
		switch strings.ToLower(filepath.Ext(e.filename)) {
		case ".sql", ".csv":
			return slices.ContainsFunc(records, func(folder string) bool { return strings.HasPrefix(e.filename, folder) })
		case ".yml", ".yaml", ".md", ".py", ".json", ".dbtignore":
			return e.mode == submoduleMode
		}
		return e.mode == submoduleMode || e.mode != linkMode && e.filename != place
	})
}

// pathsIn returns the folders that a project's settings name: its search paths and its local packages.
func pathsIn(name string, content []byte) []string {
	if name != deps.ProjectFile && name != "packages.yml" && name != "dependencies.yml" {
		return nil
	}
	file, err := source.Decode(name, content)
	if err != nil {
		return nil // the compiler reports the faults of these files
	}
	tree, _ := yaml.Parse(file)
	var paths []string
	for key, setting := range tree.All() {
		for _, item := range setting.AsList() {
			if local := item.Get("local"); key.Text == "packages" && local != nil {
				paths = append(paths, local.Text)
			} else if strings.HasSuffix(key.Text, "-paths") {
				paths = append(paths, item.Text)
			}
		}
	}
	return paths
}

func (m *mirror) makeFolder(folder string) error {
	if m.folders[folder] {
		return nil
	}
	m.folders[folder] = true
	return m.root.MkdirAll(below(folder), 0o700)
}

// finish makes the links. Inner ones come first, and a place that is taken by then needs none.
func (m *mirror) finish() error {
	for _, filename := range slices.Backward(slices.Sorted(maps.Keys(m.links))) {
		if err := m.makeFolder(filepath.Dir(filename)); err != nil {
			return err
		}
		if err := m.root.Symlink(m.links[filename], below(filename)); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	return nil
}
