package output

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Creating a file takes just long enough for Go's scheduler to think the thread blocked, and to hand
// its work to another. For thousands of files that costs a tenth of a compile, so these calls do not tell it.

// isQuick reports whether they may be used in a folder. Nothing can collect garbage until one
// returns, so they are not for a file system that may wait for a network or another program.
func isQuick(folder int) bool {
	var system unix.Statfs_t
	if unix.Fstatfs(folder, &system) != nil {
		return false
	}
	switch uint32(system.Type) {
	case unix.EXT4_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC:
		return true
	}
	return false
}

func quickCreateAt(folder int, name string) (fd int, err error) {
	path, err := unix.BytePtrFromString(name)
	if err != nil {
		return -1, err
	}
	opened, _, errno := unix.RawSyscall6(unix.SYS_OPENAT, uintptr(folder), uintptr(unsafe.Pointer(path)), createFlags|unix.O_LARGEFILE, createMode, 0, 0)
	return int(opened), failure(errno)
}

func quickWrite(fd int, data []byte) (written int, err error) {
	n, _, errno := unix.RawSyscall(unix.SYS_WRITE, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(min(len(data), chunk)))
	return int(n), failure(errno)
}

func failure(errno unix.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}
