package graph

import (
	"sync"
	"sync/atomic"
)

// Finder returns a function that finds one of nodes by its key, or nil. The zero key stands for none.
// Of two nodes with one key it finds the earlier, unless replaces is true of the later.
//
// A compile of a few nodes asks only a few times, so the first answers come from a search, which costs much less than an index.
func Finder[K comparable](nodes []*Node, keyOf func(*Node) K, replaces func(*Node) bool) func(K) *Node {
	const searches = 3
	var none K
	var asked atomic.Int32
	index := sync.OnceValue(func() map[K]*Node {
		byKey := make(map[K]*Node, len(nodes)/2)
		for _, n := range nodes {
			if key := keyOf(n); key != none && (replaces(n) || byKey[key] == nil) {
				byKey[key] = n
			}
		}
		return byKey
	})
	return func(key K) (found *Node) {
		if key == none {
			return nil
		} else if asked.Load() >= searches {
			return index()[key]
		}
		asked.Add(1)
		for _, n := range nodes {
			if keyOf(n) == key && (replaces(n) || found == nil) {
				found = n
			}
		}
		return found
	}
}
