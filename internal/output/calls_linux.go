package output

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// Creating a file takes just long enough for Go's scheduler to think the thread blocked, and to hand
// its work to another. For thousands of files that costs a tenth of a compile, so these calls do not tell it.

func createAt(folder int, name string) (fd int, err error) {
	path, err := unix.BytePtrFromString(name)
	if err != nil {
		return -1, err
	}
	for {
		fd, _, errno := unix.RawSyscall6(unix.SYS_OPENAT, uintptr(folder), uintptr(unsafe.Pointer(path)), createFlags|unix.O_LARGEFILE, createMode, 0, 0)
		if errno != unix.EINTR {
			return int(fd), failure(errno)
		}
	}
}

func write(fd int, data []byte) (written int, err error) {
	n, _, errno := unix.RawSyscall(unix.SYS_WRITE, uintptr(fd), uintptr(unsafe.Pointer(unsafe.SliceData(data))), uintptr(min(len(data), chunk)))
	if errno == unix.EINTR {
		return 0, nil
	}
	return int(n), failure(errno)
}

func failure(errno unix.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}
