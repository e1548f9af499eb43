package heap

import (
	"runtime"
	"runtime/debug"
	"sync"
	"testing"
)

var sink [4][]byte

func TestYieldCollectsOnlyOnceTuned(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	defer habit.Store(int32(untuned))
	forced := func(h Habit) int64 {
		runtime.GC()
		if habit.Store(int32(h)); h != untuned {
			pace()
		}
		debug.SetGCPercent(-1)
		before, next := read("/gc/cycles/forced:gc-cycles"), due.Load()
		var workers sync.WaitGroup
		for i := range sink {
			workers.Go(func() {
				sink[i] = make([]byte, startingHeap/2)
				looked.Store(-int64(interval))
				Yield()
			})
		}
		workers.Wait()
		if clear(sink[:]); h == Brisk && due.Load() <= next {
			t.Error("the next collection is due no later than the last")
		}
		return read("/gc/cycles/forced:gc-cycles") - before
	}
	for h, collects := range map[Habit]bool{untuned: false, Responsive: false, Brisk: true, Frugal: true} {
		if got := forced(h); got > 0 != collects {
			t.Errorf("habit %d made %d collections", h, got)
		}
	}
}

func TestRoomKeepsCollectionsInProportion(t *testing.T) {
	for _, h := range []Habit{Brisk, Frugal, Responsive} {
		for live := int64(1); live < 64<<30; live *= 2 {
			for _, allocated := range []int64{live, 100 * live} {
				if room := h.room(live, allocated); room < live/4 || room > max(320<<20, live/2) {
					t.Errorf("habit %d gives %d live bytes %d more", h, live, room)
				}
			}
		}
	}
}
