package main

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"syscall"
)

// startingHeap is how much a process may allocate before its first garbage collection.
// Most compiles end before that, and most of what they allocate stays in use.
const startingHeap = 80 << 20

// runtimeMinimum is the heap that the runtime allows in any case. It scales that by the percentage too.
const runtimeMinimum = 4 << 20

// tuneMemory suits the runtime to a short process, unless the user has set GOGC.
func tuneMemory() {
	if os.Getenv("GOGC") != "" {
		return
	}
	var space syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_AS, &space) == nil && space.Cur < math.MaxInt64 {
		fitInto(int64(space.Cur))
		return
	}
	debug.SetGCPercent(-1)
	useHugePages()
	debug.SetGCPercent(100 * startingHeap / runtimeMinimum)
	paceAfter(1)
}

// paceAfter sets how far the heap may grow after the given collection, and after each later one.
// That is the usual doubling, or more in a run whose many collections show that it makes mostly garbage.
func paceAfter(collection int) {
	const usualCollections, step, most = 4, 64 << 20, 256 << 20
	runtime.AddCleanup(new([32]byte), func(collection int) {
		live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
		metrics.Read(live)
		room := min((collection-usualCollections)*step, most)
		debug.SetGCPercent(max(100, 100*room/max(int(live[0].Value.Uint64()), runtimeMinimum)))
		paceAfter(collection + 1)
	}, collection)
}

// fitInto keeps the process within a limit on its address space, such as `ulimit -v`. The runtime and
// the C library reserve most of that, and the rest has to hold a runaway template on every worker.
func fitInto(space int64) {
	const spacePerWorker = 1536 << 20
	debug.SetMemoryLimit(space / 8)
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), max(int(space/spacePerWorker), 1)))
}
