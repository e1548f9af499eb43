package parallel

import (
	"iter"
	"runtime"
	"sync"

	"drydock/internal/heap"
)

// InOrder yields the result of job(i) for every i in [0, n), in order of i. Workers run a few jobs ahead of
// the loop, so memory does not grow with n. Each job gets a result that the loop is done with, or else
// the zero T, and may reuse its space.
func InOrder[T any](n int, job func(i int, spent T) T) iter.Seq[T] {
	const aheadPerWorker = 3
	return func(yield func(T) bool) {
		workers := min(runtime.GOMAXPROCS(0), n)
		q := queue[T]{job: job, slots: make([]slot[T], min(aheadPerWorker*workers, n))}
		q.allowed = make(chan int, len(q.slots))
		for i := range q.slots {
			q.slots[i].filled = make(chan struct{}, 1)
			q.allowed <- i
		}
		var running sync.WaitGroup
		defer running.Wait()
		defer close(q.allowed)
		for range workers - 1 {
			running.Go(func() {
				for i := range q.allowed {
					q.run(i)
				}
			})
		}
		for i := 0; i < n && yield(q.await(i)); i++ {
			if next := i + len(q.slots); next < n {
				q.allowed <- next
			}
		}
	}
}

// A queue is the state of one [InOrder] loop. Jobs take its slots in turn.
type queue[T any] struct {
	job     func(int, T) T
	slots   []slot[T]
	allowed chan int // the jobs whose slots are free
}

type slot[T any] struct {
	result T
	filled chan struct{}
}

func (q *queue[T]) run(i int) {
	s := &q.slots[i%len(q.slots)]
	heap.Yield()
	s.result = q.job(i, s.result)
	s.filled <- struct{}{}
}

// await returns the result of job i, and runs jobs itself until that is there.
func (q *queue[T]) await(i int) T {
	s := &q.slots[i%len(q.slots)]
	for len(s.filled) == 0 {
		select {
		case other := <-q.allowed:
			q.run(other)
		case <-s.filled:
			return s.result
		}
	}
	<-s.filled
	return s.result
}
