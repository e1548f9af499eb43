package api

import (
	"slices"
	"strings"

	"drydock/compiler/jinja/value"
	"drydock/compiler/render/dbt/class"
)

// A partSet is a relation's path or one of its policies: a mapping of the parts, with a few methods.
type partSet struct {
	value.Mapping
	class string
}

func (p *partSet) TypeName() string { return p.class }

func (p *partSet) Repr() string {
	var fields []string
	for _, part := range parts {
		fields = append(fields, part+"="+value.Repr(itemAt(p.Mapping, part)))
	}
	return p.class + "(" + strings.Join(fields, ", ") + ")"
}

func (p *partSet) Equal(other value.Value) bool {
	set, ok := other.(*partSet)
	return ok && value.Equal(p.Mapping, set.Mapping)
}

func (p *partSet) Attr(name string) (value.Value, error) {
	if member := partSetMembers.Lookup(p, name); member != nil {
		return member, nil
	}
	return value.Attr(p.Mapping, name)
}

var partSetMembers = class.Members[*partSet]{
	{Name: "get_part", Call: (*partSet).part},
	{Name: "get_lowered_part", Call: func(p *partSet, t value.Thread, args value.Args) (value.Value, error) {
		part, err := p.part(t, args)
		if text, ok := part.(value.Str); ok {
			part = value.Str(strings.ToLower(string(text)))
		}
		return part, err
	}},
	{Name: "to_dict", Get: func(p *partSet) value.Value { return class.Returning(p.Mapping) }},
	{Name: "replace_dict", Call: func(p *partSet, _ value.Thread, args value.Args) (value.Value, error) {
		var changes value.Value
		err := args.Bind("replace_dict", "dct", &changes)
		return p.with(partsOf(changes)), err
	}},
	{Name: "replace", Call: func(p *partSet, _ value.Thread, args value.Args) (value.Value, error) {
		changes, err := bindParts("replace", args)
		return p.with(changes), err
	}},
}

func (p *partSet) part(_ value.Thread, args value.Args) (value.Value, error) {
	var key string
	if err := args.Bind("get_part", "key", &key); err != nil {
		return nil, err
	}
	if !slices.Contains(parts[:], key) {
		return nil, value.Errorf("a relation has no part %q", key).WithHint("its parts are database, schema and identifier")
	}
	return itemAt(p.Mapping, key), nil
}

func (p *partSet) with(changes partValues) *partSet {
	for i, part := range parts {
		if changes[i] == nil {
			changes[i] = itemAt(p.Mapping, part)
		}
	}
	return &partSet{partsDict(changes[:]...), p.class}
}
