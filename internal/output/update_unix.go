//go:build unix

package output

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"

	"golang.org/x/sys/unix"

	"drydock/internal/borrow"
)

// An updater writes the files of one folder.
//
// It uses system calls directly: package os spends five more on each file to offer it to the
// network poller, and walks the whole path each time, and a compile writes thousands of small files.
type updater struct {
	folder  int // an open descriptor
	scratch []byte
}

// updateAll makes each of files, which all lie in dir, hold its text.
func updateAll(dir string, files []File) error {
	folder, err := unix.Open(dir, unix.O_RDONLY|unix.O_DIRECTORY|unix.O_CLOEXEC, 0)
	if err != nil {
		return os.NewSyscallError("open "+dir, err)
	}
	u := updater{folder: folder}
	for _, file := range files {
		name := path.Base(file.Path)
		if err = u.update(name, file.Text); err != nil {
			err = &fs.PathError{Op: "write", Path: filepath.Join(dir, name), Err: err}
			break
		}
	}
	return errors.Join(err, unix.Close(folder))
}

// update leaves a file untouched if it already holds text.
func (u *updater) update(name, text string) error {
	err := u.create(name, text)
	if !errors.Is(err, unix.EEXIST) {
		return err
	}
	if u.holds(name, text) {
		return nil
	}
	// Writing in place would go through a link, to a file that is not ours.
	if err := unix.Unlinkat(u.folder, name, 0); err != nil {
		return err
	}
	return u.create(name, text)
}

func (u *updater) create(name, text string) error {
	const flags = unix.O_WRONLY | unix.O_CREAT | unix.O_EXCL | unix.O_CLOEXEC
	fd, err := unix.Openat(u.folder, name, flags, 0o666)
	for errors.Is(err, unix.EINTR) { // as a network's file system may answer
		fd, err = unix.Openat(u.folder, name, flags, 0o666)
	}
	if err != nil {
		return err
	}
	for text != "" && (err == nil || errors.Is(err, unix.EINTR)) {
		var written int
		written, err = unix.Write(fd, borrow.Bytes(text))
		text = text[max(written, 0):]
	}
	if err := errors.Join(err, unix.Close(fd)); err != nil {
		return errors.Join(err, unix.Unlinkat(u.folder, name, 0))
	}
	return nil
}

// holds reports whether the named file can be read and holds exactly text.
func (u *updater) holds(name, text string) bool {
	fd, err := unix.Openat(u.folder, name, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return false
	}
	defer func() { _ = unix.Close(fd) }() // nothing was written, so nothing can be lost
	for {
		size := min(len(text)+1, chunk) // one byte more shows a file that is longer
		u.scratch = slices.Grow(u.scratch[:0], size)[:size]
		read, err := unix.Read(fd, u.scratch)
		if err != nil || read > len(text) || string(u.scratch[:read]) != text[:read] {
			return false
		}
		if text = text[read:]; read < size {
			return text == ""
		}
	}
}

func checksumOfFile(filename string, scratch []byte) (sum Checksum) {
	fd, err := unix.Open(filename, unix.O_RDONLY|unix.O_NOFOLLOW|unix.O_NONBLOCK|unix.O_CLOEXEC, 0)
	if err != nil {
		return unreadable
	}
	defer func() { _ = unix.Close(fd) }() // as above
	for {
		read, err := unix.Read(fd, scratch)
		if err != nil {
			return unreadable
		}
		if sum = sum.With(scratch[:read]); read < len(scratch) {
			return sum
		}
	}
}
