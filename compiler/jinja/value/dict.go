package value

import (
	"iter"
	"slices"
)

// Dict is Python's dict, which keeps its keys in the order of insertion. The
// zero Dict is empty, and a nil *Dict reads as empty.
type Dict struct {
	// These two are for use only after load.
	keys   *keyTable
	values []Value

	later    *deferred
	borrowed bool // the keys are another dict's too, and must not change
	frozen   bool
}

// NewDict returns an empty dict with room for size entries.
func NewDict(size int) *Dict {
	if size == 0 {
		return &Dict{}
	}
	both := &struct {
		Dict
		keyTable
	}{Dict{values: make([]Value, 0, size)}, keyTable{keys: make([]tableKey, 0, size)}}
	both.Dict.keys = &both.keyTable
	return &both.Dict
}

// TypeName implements [Value].
func (*Dict) TypeName() string { return "dict" }

// Len implements [Sized].
func (d *Dict) Len() int { return d.peek().keys.len() }

// Get returns the value of a string key, or nil.
func (d *Dict) Get(key string) Value {
	if v, known := d.byShortcut(key); known {
		return v
	}
	seen := d.peek()
	return d.valueAt(seen, seen.keys.findString(key))
}

// Put sets a string key, and returns d. It is for Go code that builds a dict of
// its own, so it does not ask whether d is frozen.
func (d *Dict) Put(key string, v Value) *Dict {
	if i := d.load().keys.findString(key); i >= 0 {
		d.values[i] = v
	} else {
		d.add(Str(key), v)
	}
	return d
}

// PutAt is [Dict.Put] for the key at position i, in a dict that has lost none.
func (d *Dict) PutAt(i int, v Value) { d.load().values[i] = v }

// Index returns the value of key, or nil. A key that cannot be hashed is an error.
func (d *Dict) Index(key Value) (Value, error) {
	if text, isText := key.(Str); isText {
		return d.Get(string(text)), nil
	}
	seen := d.peek()
	i, err := seen.keys.find(key)
	return d.valueAt(seen, i), err
}

// Set is Python's d[key] = v.
func (d *Dict) Set(key, v Value) error {
	if d.frozen {
		return ErrFrozen
	}
	i, err := d.find(key)
	if err != nil {
		return err
	}
	if i >= 0 {
		d.values[i] = v
		return nil
	}
	d.add(key, v)
	return CheckItemCount(d.Len())
}

// Delete removes key and returns the value that it had, or nil.
func (d *Dict) Delete(key Value) (Value, error) {
	if d.frozen {
		return nil, ErrFrozen
	}
	i, err := d.find(key)
	if i < 0 {
		return nil, err
	}
	old, own := d.values[i], d.ownKeys()
	own.keys[i].Value, d.values[i] = nil, nil
	if own.deleted++; own.deleted > own.len() {
		*d = *d.Copy()
	}
	return old, nil
}

// Clear removes every entry.
func (d *Dict) Clear() error {
	if d.frozen {
		return ErrFrozen
	}
	*d = Dict{}
	return nil
}

// Update sets every entry of other in d.
func (d *Dict) Update(other Mapping) error {
	if other, ok := other.(*Dict); ok {
		for key, v := range other.All() {
			if err := d.Set(key, v); err != nil {
				return err
			}
		}
		return nil
	}
	for _, key := range other.Keys() {
		v, err := other.Index(key)
		if err != nil {
			return err
		}
		if err := d.Set(key, v); err != nil {
			return err
		}
	}
	return nil
}

// Copy returns a shallow copy that is not frozen.
func (d *Dict) Copy() *Dict {
	switch d = d.load(); {
	case d.Len() == 0:
		return &Dict{}
	case d.Len() == len(d.values) && (d.frozen || d.borrowed):
		return &Dict{keys: d.keys, values: slices.Clone(d.values), borrowed: true}
	case d.Len() == len(d.values):
		return &Dict{keys: d.keys.clone(), values: slices.Clone(d.values)}
	}
	compact := NewDict(d.Len())
	for key, v := range d.All() {
		compact.add(key, v)
	}
	return compact
}

// All yields the keys and values in order.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		values := d.load().values
		for i, key := range d.load().keys.all() {
			if key.Value != nil && !yield(key.Value, values[i]) {
				return
			}
		}
	}
}

// Keys returns the keys in order, in a new slice.
func (d *Dict) Keys() []Value { return DictView{d, KeysView}.elements() }

func (d *Dict) find(key Value) (int, error) { return d.load().keys.find(key) }

// add appends an entry whose key was not found.
func (d *Dict) add(key, v Value) {
	d.ownKeys().add(key)
	d.values = append(d.values, v)
}

func (d *Dict) ownKeys() *keyTable {
	if d.keys == nil || d.borrowed {
		d.keys, d.borrowed = d.keys.clone(), false
	}
	return d.keys
}

// Namespace is what Jinja's namespace() returns: the one value whose attributes
// a template can assign.
type Namespace struct{ Attrs *Dict }

// TypeName implements [Value].
func (*Namespace) TypeName() string { return "Namespace" }

// Attr implements [HasAttrs].
func (n *Namespace) Attr(name string) (Value, error) { return n.Attrs.Get(name), nil }

// AttrNames implements [HasAttrNames].
func (n *Namespace) AttrNames() []string { return memberNames(n.Attrs) }

// MakeDict is Python's dict(...): a mapping or an iterable of pairs, then keywords.
func MakeDict(args Args) (*Dict, error) {
	if len(args.Positional) > 1 {
		return nil, Errorf("dict expected at most 1 argument, got %d", len(args.Positional))
	}
	d := NewDict(len(args.Keywords))
	if len(args.Positional) == 1 {
		if from, isDict := args.Positional[0].(*Dict); isDict {
			d = from.Copy()
		} else if err := d.updateFrom(args.Positional[0]); err != nil {
			return nil, err
		}
	}
	for _, keyword := range args.Keywords {
		d.Put(keyword.Name, keyword.Value)
	}
	return d, nil
}

func (d *Dict) updateFrom(from Value) error {
	if err := undefinedOperand(from); err != nil {
		return err
	}
	if mapping, ok := from.(Mapping); ok {
		return d.Update(mapping)
	}
	pairs, err := Elements(from)
	if err != nil {
		return err
	}
	for i, element := range pairs {
		pair, err := Elements(element)
		if err != nil {
			return err
		}
		if len(pair) != 2 {
			return Errorf("dictionary update sequence element #%d has length %d; 2 is required", i, len(pair))
		}
		if err := d.Set(pair[0], pair[1]); err != nil {
			return err
		}
	}
	return nil
}
