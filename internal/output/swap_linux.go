package output

import (
	"path/filepath"

	"golang.org/x/sys/unix"
)

// swap exchanges a draft with the file that it replaces, and reports whether it could.
// A rename over a file makes ext4 start writing the new one to the disk first, which is slow for a manifest.
func (f *Folder) swap(draft, name string) bool {
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return false
	}
	return unix.Renameat2(unix.AT_FDCWD, filepath.Join(f.dir, draft), unix.AT_FDCWD, filepath.Join(f.dir, name), unix.RENAME_EXCHANGE) == nil
}
