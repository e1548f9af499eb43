// Package output keeps a folder of generated files up to date.
//
// A [Folder] holds a ledger of the files that drydock wrote there, so that it
// can remove those that have gone stale, and never any other. It leaves alone
// a file that already holds the right bytes, follows no link out of the folder,
// and is locked while open, so two compiles take turns.
package output

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/gofrs/flock"

	"drydock/internal/files"
	"drydock/internal/parallel"
)

const (
	// LedgerName is the file that lists what was written, one path a line; see [Folder.Sync].
	LedgerName = ".drydock.files"
	lockName   = ".drydock.lock"
)

// A File is one generated file.
type File struct {
	Path string // slash-separated, relative to the folder
	Text string
}

// A Folder is an output folder that this process has locked.
type Folder struct {
	dir  string
	root *os.Root
	lock *flock.Flock
}

// Open creates dir if needed, and waits until no other process has it open.
func Open(dir string) (*Folder, error) {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	// Opening through the root refuses a link that leads out of the folder.
	file, err := root.OpenFile(lockName, os.O_CREATE|os.O_RDONLY, 0o666)
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	lock := flock.New(filepath.Join(dir, lockName))
	if err := errors.Join(file.Close(), lock.Lock()); err != nil {
		return nil, errors.Join(err, root.Close())
	}
	return &Folder{dir: dir, root: root, lock: lock}, nil
}

// IsClaimed reports whether dir has ever been opened as an output folder.
func IsClaimed(dir string) bool {
	_, err := os.Lstat(filepath.Join(dir, lockName))
	return err == nil
}

// Written returns the slash-separated paths that [Folder.Sync] has written in dir.
func Written(dir string) []string {
	recorded, _ := files.Read(filepath.Join(dir, LedgerName)) // without a ledger there are none
	return strings.Split(string(recorded), "\n")
}

// Close releases the folder.
func (f *Folder) Close() error {
	return errors.Join(f.root.Close(), f.lock.Unlock())
}

// Remove deletes one file, if it is there.
func (f *Folder) Remove(name string) error {
	if err := f.root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Replace sets a file's content in one step: readers see the old content or all of the new.
func (f *Folder) Replace(name string, write func(io.Writer) error) error {
	return f.Publish(name, f.Draft(name, write))
}

const draftSuffix = ".drydock-tmp"

// Draft is the first half of [Folder.Replace]. It writes the new content, which nobody sees yet.
func (f *Folder) Draft(name string, write func(io.Writer) error) error {
	if err := f.Remove(name + draftSuffix); err != nil {
		return err
	}
	file, err := f.root.OpenFile(name+draftSuffix, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	buffered := bufio.NewWriterSize(file, 64<<10)
	return errors.Join(write(buffered), buffered.Flush(), file.Close())
}

// Publish is the second half. If something has failed, it removes the draft instead, and returns that error.
func (f *Folder) Publish(name string, failed error) error {
	draft := name + draftSuffix
	if failed == nil && !f.swap(draft, name) {
		if failed = f.root.Rename(draft, name); failed == nil {
			return nil
		}
	}
	return errors.Join(failed, f.Remove(draft))
}

// Sync makes the folder hold files, and removes what an earlier Sync wrote,
// except where keep says that a path is still wanted.
//
// The ledger is written before the files that it lists, so a process that is
// killed midway leaves nothing that the next one does not know.
func (f *Folder) Sync(files []File, keep func(path string) bool) error {
	wanted := make(map[string]bool, len(files))
	paths := make([]string, len(files))
	for i, file := range files {
		if !filepath.IsLocal(file.Path) || strings.Contains(file.Path, "\n") {
			return fmt.Errorf("%q is not a usable file name inside %s", file.Path, f.dir)
		}
		wanted[file.Path], paths[i] = true, file.Path
	}
	unrecorded, removed := len(wanted), 0
	for _, name := range Written(f.dir) {
		switch {
		case name == "":
		case wanted[name]:
			unrecorded--
		case keep(name):
			paths = append(paths, name)
		default:
			f.removeStale(name)
			removed++
		}
	}
	if unrecorded != 0 || removed > 0 {
		err := f.Replace(LedgerName, func(w io.Writer) error {
			_, err := io.WriteString(w, strings.Join(paths, "\n"))
			return err
		})
		if err != nil {
			return err
		}
	}
	return f.writeAll(files)
}

// removeStale deletes a file and the folders that this leaves empty.
func (f *Folder) removeStale(name string) {
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return
	}
	for name != "." && f.root.Remove(name) == nil {
		name = path.Dir(name)
	}
}

// writeAll shares out the work by folder, because the kernel creates the files of one folder one at a time.
func (f *Folder) writeAll(files []File) error {
	byFolder := map[string][]File{}
	var folders []string
	for _, file := range files {
		folder := path.Dir(file.Path)
		if byFolder[folder] == nil {
			folders = append(folders, folder)
		}
		byFolder[folder] = append(byFolder[folder], file)
	}
	var jobs []writeJob
	made := map[string]func() error{".": func() error { return nil }}
	for _, folder := range folders {
		jobs = appendJobs(jobs, folder, byFolder[folder])
		f.planFolder(folder, made)
	}
	slices.SortStableFunc(jobs, func(a, b writeJob) int { return b.cost - a.cost })
	return parallel.Try(len(jobs), func(i int) error {
		if err := made[jobs[i].folder](); err != nil {
			return err
		}
		return updateAll(filepath.Join(f.dir, jobs[i].folder), jobs[i].files)
	})
}

type writeJob struct {
	folder string
	files  []File
	cost   int // in bytes, with an allowance for creating each file
}

// appendJobs splits a folder only if it has so many bytes that writing them is most of the work.
func appendJobs(jobs []writeJob, folder string, files []File) []writeJob {
	const fileCost, maxBytes = 16 << 10, 2 << 20
	first, size := 0, 0
	for i, file := range files {
		if size += len(file.Text); size >= maxBytes || i == len(files)-1 {
			jobs = append(jobs, writeJob{folder, files[first : i+1], size + (i+1-first)*fileCost})
			first, size = i+1, 0
		}
	}
	return jobs
}

// planFolder adds to made the functions that create a folder and its parents, each once.
func (f *Folder) planFolder(name string, made map[string]func() error) func() error {
	if made[name] == nil {
		makeParent := f.planFolder(path.Dir(name), made)
		made[name] = sync.OnceValue(func() error {
			if err := makeParent(); err != nil {
				return err
			}
			return makeFolder(filepath.Join(f.dir, name))
		})
	}
	return made[name]
}

// makeFolder accepts a folder that exists, but no link to one.
func makeFolder(full string) error {
	err := os.Mkdir(full, 0o777)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if info, err := os.Lstat(full); err != nil || info.IsDir() {
		return err
	}
	return fmt.Errorf("%s is a file or a link where a folder is needed; move it away", full)
}
