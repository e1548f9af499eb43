// Package class lists the attributes and methods of a Go type that templates
// see as a Python object, so that lookup and spelling hints share one table.
package class

import (
	"slices"

	"drydock/compiler/jinja/value"
)

// A Member is an attribute, if it has Get, or else a method.
type Member[T any] struct {
	Name string
	Get  func(T) value.Value
	Call func(T, value.Thread, value.Args) (value.Value, error)
}

// Members is the table of one type. Written as a literal, it costs nothing at start-up.
type Members[T any] []Member[T]

// Lookup returns the attribute of receiver, or the method bound to it, or nil.
func (members Members[T]) Lookup(receiver T, name string) value.Value {
	for i := range members {
		member := &members[i]
		switch {
		case member.Name != name:
		case member.Get != nil:
			return member.Get(receiver)
		default:
			return value.Builtin(func(t value.Thread, args value.Args) (value.Value, error) {
				return member.Call(receiver, t, args)
			})
		}
	}
	return nil
}

// Has reports whether there is a member of that name.
func (members Members[T]) Has(name string) bool {
	return slices.ContainsFunc(members, func(member Member[T]) bool { return member.Name == name })
}

// Names returns the name of each member.
func (members Members[T]) Names() []string {
	names := make([]string, len(members))
	for i, member := range members {
		names[i] = member.Name
	}
	return names
}

// Returning makes a method without parameters that returns v.
func Returning(v value.Value) value.Value {
	return value.Builtin(func(_ value.Thread, args value.Args) (value.Value, error) {
		return v, args.Bind("method")
	})
}
