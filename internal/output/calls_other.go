//go:build unix && !linux

package output

import "golang.org/x/sys/unix"

func createAt(folder int, name string) (fd int, err error) {
	return unix.Openat(folder, name, createFlags, createMode)
}

func write(fd int, data []byte) (written int, err error) { return unix.Write(fd, data) }
