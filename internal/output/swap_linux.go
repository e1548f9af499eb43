package output

import "golang.org/x/sys/unix"

// swap exchanges a draft with the file that it replaces, and reports whether it did.
//
// A rename over a file makes ext4 start writing the new one to the disk first, which is slow for a manifest.
// That guards against a power cut, so the ledger, which no later compile could make again, is left to it.
func (f *Folder) swap(draft, name string) bool {
	if info, err := f.root.Lstat(name); err != nil || !info.Mode().IsRegular() || name == LedgerName {
		return false
	}
	folder, err := f.root.Open(".")
	if err != nil {
		return false
	}
	defer func() { _ = folder.Close() }() // nothing was written
	return unix.Renameat2(int(folder.Fd()), draft, int(folder.Fd()), name, unix.RENAME_EXCHANGE) == nil
}
