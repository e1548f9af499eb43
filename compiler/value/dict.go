package value

import (
	"iter"
	"slices"
	"sync"
)

// Dict is Python's dict, which keeps its keys in the order of insertion. The
// zero Dict is empty, and a nil *Dict reads as empty.
type Dict struct {
	table  // only for use after load
	later  *deferred
	frozen bool
}

type deferred struct {
	once sync.Once
	fill func() *Dict
	// original is what a dict from [Thaw] will copy. It is nil once it has.
	original *Dict
}

// NewDict returns an empty dict with room for size entries.
func NewDict(size int) *Dict { return &Dict{table: newTable(size)} }

// Deferred returns a dict that takes over the entries of fill's when it is first used.
func Deferred(fill func() *Dict) *Dict { return &Dict{later: &deferred{fill: fill}} }

var noEntries table

// load returns the entries of d.
func (d *Dict) load() *table {
	switch {
	case d == nil:
		return &noEntries
	case d.later != nil:
		d.fillOnce()
	}
	return &d.table
}

// peek returns entries like those of d, but whose containers may not be its own.
func (d *Dict) peek() *table {
	if d != nil && !d.frozen && d.later != nil && d.later.original != nil {
		return d.later.original.load()
	}
	return d.load()
}

// valueAt returns the value at a position in t, which is what peek returned. There is none at -1.
func (d *Dict) valueAt(t *table, i int) Value {
	if i < 0 {
		return nil
	}
	if t != &d.table {
		if _, isContainer := identify(t.values[i]); isContainer {
			key := t.keys[i].Value
			t = d.load()
			i, _ = t.find(key) // a key of a dict can be hashed
		}
	}
	return t.values[i]
}

func (d *Dict) fillOnce() {
	d.later.once.Do(func() {
		filled := d.later.fill()
		if d.frozen {
			Freeze(filled)
		}
		d.table = *filled.load()
		d.later.original = nil
	})
}

// TypeName implements [Value].
func (*Dict) TypeName() string { return "dict" }

// Len implements [Sized].
func (d *Dict) Len() int {
	return d.peek().len()
}

// Get returns the value of a string key, or nil.
func (d *Dict) Get(key string) Value {
	t := d.peek()
	return d.valueAt(t, t.findString(key))
}

// Put sets a string key, and returns d. It is for Go code that builds a dict of
// its own, so it does not ask whether d is frozen.
func (d *Dict) Put(key string, v Value) *Dict {
	if i := d.load().findString(key); i >= 0 {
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
	t := d.peek()
	i, err := t.find(key)
	return d.valueAt(t, i), err
}

// Set is Python's d[key] = v.
func (d *Dict) Set(key, v Value) error {
	if d.frozen {
		return ErrFrozen
	}
	i, err := d.load().find(key)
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
	i, err := d.load().find(key)
	if i < 0 {
		return nil, err
	}
	old := d.values[i]
	d.remove(i)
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
	return &Dict{table: d.load().clone(d != nil && d.frozen)}
}

// All yields the keys and values in order.
func (d *Dict) All() iter.Seq2[Value, Value] {
	return func(yield func(key, v Value) bool) {
		t := *d.load()
		for i, key := range t.keys {
			if key.Value != nil && !yield(key.Value, t.values[i]) {
				return
			}
		}
	}
}

// Keys returns the keys in order, in a new slice.
func (d *Dict) Keys() []Value { return DictView{d, KeysView}.elements() }

// A ViewKind says which part of a dict a [DictView] shows.
type ViewKind uint8

// The kinds of view.
const (
	KeysView ViewKind = iota
	ValuesView
	ItemsView
)

// DictView is what a dict's keys(), values() and items() return.
type DictView struct {
	Dict *Dict
	Kind ViewKind
}

// TypeName implements [Value].
func (v DictView) TypeName() string {
	return [...]string{"dict_keys", "dict_values", "dict_items"}[v.Kind]
}

// Len implements [Sized].
func (v DictView) Len() int { return v.Dict.Len() }

// Iterate implements [Iterable].
func (v DictView) Iterate() Iterator { return &sequenceIterator{sequence: Tuple(v.elements())} }

func (v DictView) elements() []Value {
	elements := make([]Value, 0, v.Len())
	var pairs Tuple
	if v.Kind == ItemsView {
		pairs = make(Tuple, 0, 2*v.Len())
	}
	for key, item := range v.Dict.All() {
		switch v.Kind {
		case KeysView:
			item = key
		case ItemsView:
			pairs = append(pairs, key, item)
			item = slices.Clip(pairs[len(pairs)-2:])
		}
		elements = append(elements, item)
	}
	return elements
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
		if err := d.updateFrom(args.Positional[0]); err != nil {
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
