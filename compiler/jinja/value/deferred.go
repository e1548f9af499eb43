package value

import "sync"

// A deferred says how a dict gets its entries, when it first needs them.
type deferred struct {
	once sync.Once
	fill func() *Dict
	// original is what a dict from [Thaw] will copy. It is nil once it has.
	original *Dict
	shortcut Shortcut // nil once it is filled, unless it is frozen
}

// A Shortcut gives the value that a deferred dict will have under a key, or nil for none. It returns false if it cannot tell.
type Shortcut func(key string) (v Value, known bool)

// Deferred returns a dict that takes over the entries of fill's when it is first used.
func Deferred(fill func() *Dict) *Dict {
	both := &struct {
		Dict
		deferred
	}{deferred: deferred{fill: fill}}
	both.later = &both.deferred
	return &both.Dict
}

// WithShortcut lets a dict from [Deferred] stay unfilled while only keys that shortcut knows are read. It returns d.
// If d is frozen later, the values that shortcut gives have to be frozen too.
func (d *Dict) WithShortcut(shortcut Shortcut) *Dict {
	d.later.shortcut = shortcut
	return d
}

func (d *Dict) byShortcut(key string) (Value, bool) {
	if d == nil || d.later == nil || d.later.shortcut == nil {
		return nil, false
	}
	return d.later.shortcut(key)
}

var noEntries Dict

// load returns d with its entries.
func (d *Dict) load() *Dict {
	switch {
	case d == nil:
		return &noEntries
	case d.later != nil:
		d.fillOnce()
	}
	return d
}

func (d *Dict) fillOnce() {
	d.later.once.Do(func() {
		filled := d.later.fill().load()
		if d.frozen {
			Freeze(filled)
		}
		d.keys, d.values, d.borrowed, d.later.original = filled.keys, filled.values, filled.borrowed, nil
		if !d.frozen { // it may change from now on, while other goroutines read a frozen dict's
			d.later.shortcut = nil
		}
	})
}

// peek returns a dict with entries like those of d, but whose containers may not be d's own.
func (d *Dict) peek() *Dict {
	if d != nil && !d.frozen && d.later != nil && d.later.original != nil {
		d = d.later.original
	}
	return d.load()
}

// valueAt returns the value of d at a position in seen, which is what peek returned. There is none at -1.
func (d *Dict) valueAt(seen *Dict, i int) Value {
	if i < 0 {
		return nil
	}
	if seen != d {
		if _, isContainer := identify(seen.values[i]); isContainer {
			i, _ = d.find(seen.keys.keys[i].Value) // a key of a dict can be hashed
			seen = d
		}
	}
	return seen.values[i]
}
