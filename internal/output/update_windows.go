package output

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
)

// updateAll makes each of files, which all lie in dir, hold its text.
func updateAll(dir string, files []File) error {
	for _, file := range files {
		if err := update(filepath.Join(dir, path.Base(file.Path)), file.Text); err != nil {
			return err
		}
	}
	return nil
}

// update leaves a file untouched if it already holds text.
func update(filename, text string) error {
	err := create(filename, text)
	if !errors.Is(err, fs.ErrExist) {
		return err
	}
	if holds(filename, text) {
		return nil
	}
	// Writing in place would go through a link, to a file that is not ours.
	if err := os.Remove(filename); err != nil {
		return err
	}
	return create(filename, text)
}

func create(filename, text string) error {
	file, err := os.OpenFile(filename, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = io.WriteString(file, text)
	if err := errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(filename))
	}
	return nil
}

func holds(filename, text string) bool {
	if info, err := os.Lstat(filename); err != nil || !info.Mode().IsRegular() || info.Size() != int64(len(text)) {
		return false
	}
	data, err := os.ReadFile(filename)
	return err == nil && string(data) == text
}

func checksumOfFile(filename string, _ []byte) Checksum {
	data, err := os.ReadFile(filename)
	if err != nil {
		return unreadable
	}
	return Checksum(0).With(data)
}
