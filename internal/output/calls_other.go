//go:build unix && !linux

package output

import "golang.org/x/sys/unix"

func isQuick(int) bool { return false }

var quickCreateAt, quickWrite = createAt, unix.Write
