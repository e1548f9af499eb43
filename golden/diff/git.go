package diff

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"drydock/compiler"
	"drydock/compiler/load/environ"
	"drydock/internal/git"
	"drydock/internal/ospath"
	"drydock/parser/source"
)

// A commit is one revision of a git repository. Only commands that read are run on it.
type commit struct {
	ctx context.Context
	top string // the top of the working tree, absolute and without links
	id  string
}

// findCommit returns what ref names in the repository around dir. As in
// `git diff`, "ref..." is the commit at which HEAD branched from ref.
func findCommit(ctx context.Context, dir, ref string) (commit, error) {
	c := commit{ctx: ctx, top: dir}
	name, branched := strings.CutSuffix(ref, "...")
	var top string
	var topErr error
	var asking sync.WaitGroup
	asking.Go(func() { top, topErr = c.git("rev-parse", "--show-toplevel") })
	id, err := c.git("rev-parse", "--quiet", "--verify", "--end-of-options", name+"^{commit}")
	if asking.Wait(); topErr != nil {
		return c, source.Errorf(source.Span{}, compiler.CodeUsage, "cannot read a git repository at %s: %v", dir, topErr).
			WithHint("install git, and run this in a checkout; or compare with a record, using `drydock golden check`")
	}
	if base, _, isRange := strings.Cut(name, ".."); isRange {
		return c, source.Errorf(source.Span{}, compiler.CodeUsage, "%q is a range, but the other side is always the working tree", ref).
			WithHint(`write %s, or %[1]s... for where this branch left it`, cmp.Or(base, "HEAD"))
	}
	if c.top, c.id = ospath.Real(top), id; err == nil && branched {
		c.id, err = c.git("merge-base", c.id, "HEAD")
	}
	if err != nil {
		return c, source.Errorf(source.Span{}, compiler.CodeUsage, "git knows no commit %q", ref).
			WithHint("name a branch, a tag or a commit; a shallow clone may have to fetch it first")
	}
	return c, nil
}

func (c commit) command(args ...string) *exec.Cmd {
	args = append([]string{"--literal-pathspecs", "--no-optional-locks"}, args...)
	return git.Command(c.ctx, c.top, environ.Parse(os.Environ()), args...)
}

func (c commit) git(args ...string) (string, error) { return git.Output(c.command(args...)) }

// The modes of the entries that are not plain files.
const (
	linkMode      = "120000"
	submoduleMode = "160000"
)

// An entry is a file, a link or a submodule of a commit.
type entry struct {
	mode, id string
	filename string // where the working tree would have it
}

// list returns the entries at or below a place in the working tree.
func (c commit) list(filename string) ([]entry, error) {
	inside, ok := ospath.Within(c.top, filename)
	if !ok {
		return nil, nil
	}
	listing, err := c.git("ls-tree", "-r", "-z", c.id, "--", filepath.ToSlash(inside))
	var entries []entry
	for line := range strings.SplitSeq(listing, "\x00") {
		about, path, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && filepath.IsLocal(path) {
			entries = append(entries, entry{fields[0], fields[2], filepath.Join(c.top, path)})
		}
	}
	return entries, err
}

// ignored returns the files and whole folders of the working tree, below dir, that git ignores.
func (c commit) ignored(dir string) ([]string, error) {
	listing, err := c.git("ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory", "--", dir)
	var filenames []string
	for path := range strings.FieldsFuncSeq(listing, func(r rune) bool { return r == 0 }) {
		filenames = append(filenames, filepath.Join(c.top, path))
	}
	return filenames, err
}

// read hands the content of each entry to use, from one process for them all.
func (c commit) read(entries []entry, use func(entry, []byte) error) error {
	if len(entries) == 0 {
		return nil
	}
	var ids bytes.Buffer
	for _, e := range entries {
		ids.WriteString(e.id + "\n")
	}
	command := c.command("cat-file", "--batch", "--buffer")
	command.Stdin = &ids
	pipe, err := command.StdoutPipe()
	if err = errors.Join(err, command.Start()); err != nil {
		return err
	}
	if err := readObjects(bufio.NewReaderSize(pipe, 64<<10), entries, use); err != nil {
		_, _ = command.Process.Kill(), command.Wait() // its own end says nothing more
		return err
	}
	return command.Wait()
}

func readObjects(objects *bufio.Reader, entries []entry, use func(entry, []byte) error) error {
	for _, e := range entries {
		var id string
		var size int
		if _, err := fmt.Fscanf(objects, "%s blob %d\n", &id, &size); err != nil {
			return fmt.Errorf("git lacks the content of %s: %w", e.filename, err)
		}
		content := make([]byte, size+len("\n"))
		if _, err := io.ReadFull(objects, content); err != nil {
			return err
		}
		if err := use(e, content[:size]); err != nil {
			return err
		}
	}
	return nil
}
