package output

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func syncFiles(t *testing.T, dir, kept string, files ...File) error {
	t.Helper()
	folder, err := Open(dir)
	must(t, err)
	defer func() { must(t, folder.Close()) }()
	return folder.Sync(files, func(path string) bool { return path == kept })
}

// contents lists the files under dir with their text, and the empty folders.
func contents(t *testing.T, dir string) map[string]string {
	t.Helper()
	found := map[string]string{}
	tree := os.DirFS(dir)
	must(t, fs.WalkDir(tree, ".", func(path string, entry fs.DirEntry, err error) error {
		if inside, _ := fs.ReadDir(tree, path); entry.IsDir() && len(inside) == 0 {
			found[path+"/"] = ""
		} else if !entry.IsDir() && !strings.HasPrefix(path, ".") {
			text, _ := fs.ReadFile(tree, path)
			found[path] = string(text)
		}
		return err
	}))
	return found
}

func TestSyncRemovesOnlyItsOwnStaleFiles(t *testing.T) {
	dir := t.TempDir()
	must(t, syncFiles(t, dir, "", File{"run/a/gone.sql", "1"}, File{"run/kept.sql", "2"}, File{"run/changed.sql", "three"}))
	must(t, os.WriteFile(filepath.Join(dir, "run/mine.sql"), []byte("mine"), 0o666))
	must(t, syncFiles(t, dir, "run/kept.sql", File{"run/changed.sql", "th"}))
	want := map[string]string{"run/kept.sql": "2", "run/changed.sql": "th", "run/mine.sql": "mine"}
	if diff := cmp.Diff(want, contents(t, dir)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	must(t, syncFiles(t, dir, ""))
	if diff := cmp.Diff(map[string]string{"run/mine.sql": "mine"}, contents(t, dir)); diff != "" {
		t.Errorf("a kept file must stay in the ledger (-want +got):\n%s", diff)
	}
}

func TestSyncLeavesUnchangedFilesAlone(t *testing.T) {
	for _, size := range []int{0, 10, chunk - 1, chunk, 2*chunk + 5} {
		dir, file := t.TempDir(), File{"a.sql", strings.Repeat("x", size)}
		path, past := filepath.Join(dir, file.Path), time.Unix(1e9, 0)
		must(t, syncFiles(t, dir, "", file))
		must(t, os.Chtimes(path, past, past))
		must(t, syncFiles(t, dir, "", file))
		if info, err := os.Stat(path); err != nil || !info.ModTime().Equal(past) || info.Size() != int64(size) {
			t.Errorf("a file of %d bytes was written again: %v", size, err)
		}
	}
}

func TestReplaceTouchesOnlyTheName(t *testing.T) {
	dir := t.TempDir()
	folder, err := Open(dir)
	must(t, err)
	defer func() { must(t, folder.Close()) }()
	replace := func(name, text string) error {
		return folder.Replace(name, func(w io.Writer) error {
			_, err := io.WriteString(w, text)
			return err
		})
	}
	must(t, replace("file", "old"))
	must(t, os.Link(filepath.Join(dir, "file"), filepath.Join(dir, "copy")))
	must(t, os.Symlink("copy", filepath.Join(dir, "link")))
	must(t, os.Mkdir(filepath.Join(dir, "folder"), 0o777))
	must(t, replace("file", "new"))
	must(t, replace("link", "new"))
	if replace("folder", "new") == nil {
		t.Error("a folder was replaced")
	}
	want := map[string]string{"file": "new", "copy": "old", "link": "new", "folder/": ""}
	if diff := cmp.Diff(want, contents(t, dir)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSyncStaysInsideTheFolder(t *testing.T) {
	dir, outside := t.TempDir(), t.TempDir()
	victim := filepath.Join(outside, "victim.sql")
	must(t, os.WriteFile(victim, []byte("safe"), 0o666))
	must(t, os.Symlink(outside, filepath.Join(dir, "linked")))
	must(t, os.Symlink(victim, filepath.Join(dir, "file.sql")))
	escape := "../" + filepath.Base(outside) + "/victim.sql"
	must(t, os.WriteFile(filepath.Join(dir, LedgerName), []byte(escape+"\nlinked/victim.sql\n"+victim), 0o666))

	must(t, syncFiles(t, dir, "", File{"file.sql", "ours"}))
	for _, path := range []string{escape, victim, "linked/victim.sql"} {
		if syncFiles(t, dir, "", File{path, "ours"}) == nil {
			t.Errorf("writing %s was not refused", path)
		}
	}
	if diff := cmp.Diff(map[string]string{"victim.sql": "safe"}, contents(t, outside)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
