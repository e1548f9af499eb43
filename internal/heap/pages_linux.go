package heap

import (
	"strings"
	"syscall"
	"unsafe"
)

// useHugePages asks for the next size bytes of the heap in pages of 2 MB, and leaves that much garbage, which is only addresses.
// Faulting the heap in 4 KB at a time takes a fifth of a compile. The advice sticks to the addresses, which the runtime reuses.
func useHugePages(size int) {
	// The runtime would abort where the system does not promise that much.
	trial, err := syscall.Mmap(-1, 0, 2*size, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	if err != nil || syscall.Munmap(trial) != nil {
		return
	}
	var space strings.Builder // which, unlike make, never clears what it gets
	space.Grow(size)
	space.WriteByte(0)
	_ = syscall.Madvise(unsafe.Slice(unsafe.StringData(space.String()), size), syscall.MADV_HUGEPAGE) // it is only advice
}
