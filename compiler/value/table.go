package value

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// A table holds the entries of a dict, in the order of insertion. Keys lie apart from
// values, so that copies of one dict, such as those of a literal, can share them.
type table struct {
	keys   []tableKey
	values []Value
	// buckets leads from a hash to the position, from 1, of its latest key. A
	// small table has none and is searched from end to end.
	buckets  []int32
	deleted  int32
	borrowed bool // keys and buckets are another table's, and must not change
}

type tableKey struct {
	Value           // nil once deleted
	hash     uint32 // set if there are buckets
	previous int32  // the position, from 1, of the last key in the same bucket
}

// maxUnindexed is the size up to which comparing keys is cheaper than hashing them.
const maxUnindexed = 8

func newTable(size int) table {
	return table{keys: make([]tableKey, 0, size), values: make([]Value, 0, size)}
}

func (t *table) len() int { return len(t.keys) - int(t.deleted) }

// clone returns a copy without the deleted entries. If t is fixed, the two may share its keys.
func (t *table) clone(fixed bool) table {
	if t.deleted == 0 {
		c := table{keys: t.keys, values: slices.Clone(t.values), buckets: t.buckets, borrowed: true}
		if !fixed && !t.borrowed {
			c.own()
		}
		return c
	}
	c := newTable(t.len())
	for i, key := range t.keys {
		if key.Value != nil {
			c.add(key.Value, t.values[i])
		}
	}
	return c
}

func (t *table) own() {
	if t.borrowed {
		t.keys, t.buckets, t.borrowed = slices.Clone(t.keys), slices.Clone(t.buckets), false
	}
}

// add appends an entry whose key is new, and can be hashed.
func (t *table) add(key, v Value) {
	t.own()
	t.keys, t.values = append(t.keys, tableKey{Value: key}), append(t.values, v)
	if len(t.keys) <= maxUnindexed {
		return
	}
	unhashed := len(t.keys) - 1
	unlinked := unhashed
	if t.buckets == nil {
		unhashed = 0
	}
	if len(t.keys) > len(t.buckets) {
		t.buckets, unlinked = make([]int32, 1<<bits.Len(uint(cap(t.keys)))), 0
	}
	for i := unlinked; i < len(t.keys); i++ {
		key := &t.keys[i]
		if i >= unhashed && key.Value != nil {
			key.hash, _ = shortHash(key.Value)
		}
		bucket := t.bucket(key.hash)
		key.previous, *bucket = *bucket, int32(i+1)
	}
}

func (t *table) remove(i int) {
	t.own()
	t.keys[i].Value, t.values[i] = nil, nil
	if t.deleted++; int(t.deleted) > t.len() {
		*t = t.clone(false)
	}
}

func (t *table) bucket(hash uint32) *int32 { return &t.buckets[int(hash)&(len(t.buckets)-1)] }

// shortHash is [Hash], spread evenly over 32 bits.
func shortHash(key Value) (uint32, error) {
	if text, ok := AsString(key); ok {
		return uint32(HashString(text)), nil
	}
	hash, err := Hash(key)
	return uint32(maphash.Comparable(hashSeed, hash)), err
}

// search returns the position of the key that matches, or -1. Without buckets, the hash plays no part.
func (t *table) search(hash uint32, matches func(key Value) bool) int {
	if t.buckets == nil {
		return slices.IndexFunc(t.keys, func(key tableKey) bool { return matches(key.Value) })
	}
	at := *t.bucket(hash)
	for at > 0 && (t.keys[at-1].hash != hash || !matches(t.keys[at-1].Value)) {
		at = t.keys[at-1].previous
	}
	return int(at) - 1
}

func (t *table) findString(key string) int {
	var hash uint32
	if t.buckets != nil {
		hash = uint32(HashString(key))
	}
	return t.search(hash, func(k Value) bool {
		text, ok := AsString(k)
		return ok && text == key
	})
}

func (t *table) find(key Value) (int, error) {
	if text, ok := AsString(key); ok {
		return t.findString(text), nil
	}
	hash, err := shortHash(key)
	if err != nil {
		return -1, err
	}
	return t.search(hash, func(k Value) bool { return k != nil && Equal(k, key) }), nil
}
