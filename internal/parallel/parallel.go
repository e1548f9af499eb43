// Package parallel spreads numbered, independent jobs over the processors.
//
// Jobs store their results by index, so the outcome does not depend on the
// number of cores or on which job ends first.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"

	"drydock/internal/heap"
)

// Each calls job(i) for every i in [0, n), and returns when all have ended.
// Jobs start in order of i.
func Each(n int, job func(i int)) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			heap.Yield()
			job(i)
		}
	}
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), n) - 1 {
		workers.Go(func() {
			heap.GrowStack()
			work()
		})
	}
	work()
	workers.Wait()
}

// Runs is [Each] for jobs that may take as little as a microsecond, which is less than it costs to
// hand out one. Each worker takes a run of them at a time, short enough that the workers end together.
func Runs(n int, job func(i int)) {
	const longest, perWorker = 64, 64
	length := min(longest, 1+n/(perWorker*runtime.GOMAXPROCS(0)))
	Each((n+length-1)/length, func(run int) {
		for i := run * length; i < min((run+1)*length, n); i++ {
			job(i)
		}
	})
}

// Try is [Each] for jobs that can fail. It returns the error of the first job, by index, that failed.
func Try(n int, job func(i int) error) error {
	errs := make([]error, n)
	Each(n, func(i int) { errs[i] = job(i) })
	for _, err := range errs {
		if err != nil {
			return err
		}
	}
	return nil
}
