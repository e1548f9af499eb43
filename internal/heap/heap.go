// Package heap suits Go's garbage collector to a command that keeps much of what it allocates.
//
// It changes no setting until a program calls [Tune], since these settings are the whole process's.
package heap

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"drydock/internal/process"
)

// A Habit says how a command trades memory for time.
type Habit int32

// The habits.
const (
	untuned Habit = iota
	// Brisk collects seldom, and with every core.
	Brisk
	// Frugal is the same, but lets a heap of hundreds of MB grow by only a quarter.
	Frugal
	// Responsive never holds up work, for a command that someone waits on while they type.
	Responsive
)

const (
	// startingHeap is how much a process may allocate before its first collection. Most compiles end before that.
	startingHeap = 80 << 20
	// This much gets huge pages at the start, and after the first collection. All at once would cost a small project a tenth.
	firstHuge, laterHuge = 128 << 20, 1 << 30
	// Past these, the time to get fresh pages from the system outweighs that of collecting more often.
	mostRoom, softLimit = 160 << 20, 310 << 20
	// runtimeMinimum is the heap that the runtime allows in any case. It scales that by the percentage too.
	runtimeMinimum = 4 << 20
	// interval is how often [Yield] reads how much has been allocated.
	interval = 2 * time.Millisecond
)

var (
	habit   atomic.Int32
	started = time.Now()
	// looked is when, since started, [Yield] last read how much has been allocated. It collects once that passes due.
	looked, due atomic.Int64
	collecting  sync.RWMutex
	// unused is what was allocated only to get huge pages, and grown whether that includes laterHuge.
	unused atomic.Int64
	grown  atomic.Bool
)

// Tune makes the process [Brisk], unless the user has set GOGC.
func Tune() {
	if os.Getenv("GOGC") != "" {
		return
	}
	if space, limited := process.AddressSpace(); limited {
		fitInto(space)
		return
	}
	reserve(firstHuge)
	habit.Store(int32(Brisk))
	keepPace()
}

// reserve readies more of the heap, and collects. The collector is then off until [pace].
func reserve(size int) {
	debug.SetGCPercent(-1)
	before := read("/gc/heap/allocs:bytes")
	useHugePages(size)
	unused.Add(read("/gc/heap/allocs:bytes") - before)
	runtime.GC()
}

// Adopt changes the habit of a process that [Tune] has given one.
func Adopt(h Habit) {
	if habit.CompareAndSwap(int32(Brisk), int32(h)) {
		pace()
	}
}

// room returns how far the heap may grow until the next collection.
func (h Habit) room(live, allocated int64) int64 {
	// What has been allocated so far is the best guess at what is to come.
	room := max(min(allocated, 3*live, mostRoom, softLimit-live), live/2)
	switch h {
	case Frugal:
		room = min(room, max(256<<20-live, live/4))
	case Responsive:
		room = min(live, max(128<<20, live/2))
	}
	return max(room, startingHeap-live)
}

// pace sets when the next collection is due.
func pace() {
	h, live, allocated := Habit(habit.Load()), read("/gc/heap/live:bytes"), read("/gc/heap/allocs:bytes")
	room := h.room(live, allocated-unused.Load())
	if due.Store(allocated + room); h != Responsive {
		room += room / 2 // the runtime starts well before its goal, and should do so only if nothing yields
	}
	debug.SetGCPercent(int(100 * room / max(live, runtimeMinimum)))
}

// keepPace calls [pace] now and after each collection.
func keepPace() {
	pace()
	// A cleanup waits until the whole heap is swept, which may then be far past its next goal.
	// A finalizer waits only for its own object, and large objects are swept first.
	type large [64 << 10]byte
	runtime.SetFinalizer(new(large), func(*large) {
		if !grown.Swap(true) {
			reserve(laterHuge)
		}
		keepPace()
	})
}

// Yield is for workers to call between jobs. If a collection is due, they all wait for it.
//
// Beside running work, a collection takes four times as long. All that time writing a
// pointer is slower, and whatever is allocated has to be kept until the next one.
func Yield() {
	if h := Habit(habit.Load()); h != Brisk && h != Frugal {
		return
	}
	now, last := int64(time.Since(started)), looked.Load()
	if now-last > int64(interval) && looked.CompareAndSwap(last, now) && read("/gc/heap/allocs:bytes") > due.Load() && collecting.TryLock() {
		if grown.Swap(true) {
			runtime.GC()
		} else {
			reserve(laterHuge)
		}
		pace()
		collecting.Unlock()
	}
	collecting.RLock() // waits out a collection that another worker began
	defer collecting.RUnlock()
}

func read(metric string) int64 {
	sample := []metrics.Sample{{Name: metric}}
	metrics.Read(sample)
	return int64(sample[0].Value.Uint64())
}

// fitInto keeps the process within a limit on its address space, such as `ulimit -v`. The runtime and
// the C library reserve most of that, and the rest has to hold a runaway template on every worker.
func fitInto(space int64) {
	const spacePerWorker = 1536 << 20
	debug.SetMemoryLimit(space / 8)
	runtime.GOMAXPROCS(min(runtime.GOMAXPROCS(0), max(int(space/spacePerWorker), 1)))
}
