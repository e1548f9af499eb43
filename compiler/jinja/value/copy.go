package value

import (
	"iter"
	"slices"
)

// An identity tells one container from another, so that walks over values end
// on cycles and visit shared parts once.
type identity struct {
	pointer any
	length  int
}

// identify returns the identity of a container that can hold other containers.
func identify(v Value) (identity, bool) {
	switch v := v.(type) {
	case *List, *Dict, *Set, *Namespace:
		return identity{pointer: v}, true
	case Tuple:
		if len(v) > 0 {
			return identity{&v[0], len(v)}, true
		}
	}
	return identity{}, false
}

// Members yields the keys and values that a template may have put into v, or the receiver of a method. A frozen container has none.
func Members(v Value) iter.Seq[Value] {
	var members []Value
	switch v := v.(type) {
	case Tuple:
		members = v
	case *List:
		if !v.frozen {
			members = v.items
		}
	case *Dict:
		if v != nil && !v.frozen {
			members = slices.Concat(v.Keys(), v.load().values)
		}
	case *Set:
		return Members(&v.members)
	case *Namespace:
		return Members(v.Attrs)
	case *boundMethod:
		members = []Value{v.receiver}
	}
	return slices.Values(members)
}

// Freeze makes every list, dict and set within v read-only, and returns v.
// Changing one is then [ErrFrozen]. Parts that are already frozen are only read.
func Freeze[V Value](v V) V {
	if !IsContainer(v) {
		return v
	}
	var seenTuples map[identity]bool
	for pending := append(make([]Value, 0, 64), v); len(pending) > 0; {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		switch next := next.(type) {
		case *List:
			if !next.frozen {
				next.frozen = true
				pending = append(pending, next.items...)
			}
		case *Dict:
			if next != nil && !next.frozen {
				next.frozen = true
				pending = append(pending, next.values...) // a deferred dict freezes its own when it gets them
			}
		case *Set:
			pending = append(pending, &next.members)
		case *Namespace:
			pending = append(pending, next.Attrs)
		case Tuple:
			if id, _ := identify(next); !seenTuples[id] {
				if seenTuples == nil {
					seenTuples = map[identity]bool{}
				}
				seenTuples[id] = true
				pending = append(pending, next...)
			}
		}
	}
	return v
}

// DeepCopy returns a copy of v in which no list, dict or set is frozen or shared
// with v. Values of other packages' types are shared.
func DeepCopy(v Value) Value {
	if !IsContainer(v) {
		return v
	}
	return (&copier{}).copy(v)
}

// IsContainer reports whether v can hold other containers, so that a copy of it is another value.
func IsContainer(v Value) bool {
	_, is := identify(v)
	return is
}

// Thaw is [DeepCopy] for a frozen value. It copies each dict only when that is first used, so
// its cost does not grow with what is never read. Parts that v shares only to save memory come apart.
func Thaw(v Value) Value { return (&copier{lazy: true}).copy(v) }

type copier struct {
	lazy   bool
	within *thawed
	// Most values hold few containers, and a map would cost more than copying them.
	firsts [4]struct {
		id   identity
		copy Value
	}
	copies  map[identity]Value
	pending []*Value // places in copies that still hold an original container
}

func (c *copier) copy(v Value) Value {
	if _, ok := identify(v); !ok {
		return v
	}
	root := v
	c.copyLater(&root)
	c.finish()
	return root
}

func (c *copier) finish() {
	for len(c.pending) > 0 {
		place := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		id, _ := identify(*place)
		made := c.copyOf(id)
		if made == nil {
			made = c.shallowCopy(*place)
			c.remember(id, made)
		}
		*place = made
	}
}

func (c *copier) copyOf(id identity) Value {
	for _, first := range c.firsts {
		if first.id == id {
			return first.copy
		}
	}
	return c.copies[id]
}

func (c *copier) remember(id identity, made Value) {
	for i := range c.firsts {
		if first := &c.firsts[i]; first.copy == nil {
			first.id, first.copy = id, made
			return
		}
	}
	if c.copies == nil {
		c.copies = map[identity]Value{}
	}
	c.copies[id] = made
}

func (c *copier) shallowCopy(v Value) Value {
	switch v := v.(type) {
	case *List:
		return NewList(c.copyItems(v.items)...)
	case Tuple:
		return Tuple(c.copyItems(v))
	case *Set:
		return &Set{members: *v.members.Copy()}
	case *Namespace:
		return &Namespace{c.copyDict(v.Attrs)}
	}
	return c.copyDict(v.(*Dict))
}

func (c *copier) copyItems(items []Value) []Value {
	items = slices.Clone(items)
	for i := range items {
		c.copyLater(&items[i])
	}
	return items
}

func (c *copier) copyDict(d *Dict) *Dict {
	d = d.Copy()
	for i := range d.values {
		c.copyLater(&d.values[i])
	}
	return d
}

func (c *copier) copyLater(place *Value) {
	if d, ok := (*place).(*Dict); ok && c.lazy {
		*place = c.within.thaw(d)
	} else if l, ok := (*place).(*List); ok && c.lazy && l.Len() == 0 {
		*place = NewList()
	} else if _, ok := identify(*place); ok {
		c.pending = append(c.pending, place)
	}
}

// A thawed is a dict and its copy, with those that it lies within.
type thawed struct {
	original, copy *Dict
	within         *thawed
}

// thaw returns the copy of a dict that lies within t.
func (t *thawed) thaw(d *Dict) *Dict {
	for outer := t; outer != nil; outer = outer.within {
		if outer.original == d { // it holds itself, and would otherwise unfold for ever
			return outer.copy
		}
	}
	own := &thawed{original: d, within: t}
	own.copy = Deferred(func() *Dict {
		c := copier{lazy: true, within: own}
		filled := c.copyDict(d)
		c.finish()
		return filled
	})
	own.copy.later.original = d
	return own.copy
}

// IsFrozen reports whether d, which may be nil, has been through [Freeze].
func (d *Dict) IsFrozen() bool { return d != nil && d.frozen }
