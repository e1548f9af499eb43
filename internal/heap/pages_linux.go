package heap

import (
	"runtime"
	"syscall"
)

// hugeHeap is how much of the heap gets huge pages. It is only addresses until it is used.
const hugeHeap = 1 << 30

// useHugePages asks for the heap in pages of 2 MB. Faulting it in 4 KB at a time takes a fifth of
// a compile. The advice sticks to the addresses, which the runtime reuses once they are free.
func useHugePages() {
	// The runtime would abort where the system does not promise that much.
	trial, err := syscall.Mmap(-1, 0, 2*hugeHeap, syscall.PROT_READ|syscall.PROT_WRITE, syscall.MAP_PRIVATE|syscall.MAP_ANON)
	size := hugeHeap
	if err != nil || syscall.Munmap(trial) != nil {
		size = startingHeap
	}
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
