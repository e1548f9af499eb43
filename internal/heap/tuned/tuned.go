// Package tuned calls [heap.Tune] and [heap.GrowStack] for a command that imports it.
//
// Tuning takes a collection, which is quicker before most other packages have filled the heap than at the start of main.
package tuned

import "drydock/internal/heap"

func init() {
	heap.Tune()
	heap.GrowStack()
}
