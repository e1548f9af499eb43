package api

import (
	"time"

	"drydock/compiler/jinja/pylib/datetime"
	"drydock/compiler/jinja/pylib/pytz"
	"drydock/compiler/jinja/value"
)

func typeList(kinds []RelationType) value.Value {
	items := make([]value.Value, len(kinds))
	for i, kind := range kinds {
		items[i] = value.Str(kind)
	}
	return value.NewList(items...)
}

func (r *Relation) rowLimit() value.Value {
	if r.limit == nil {
		return value.None
	}
	return value.Int(*r.limit)
}

func (r *Relation) filterFields() value.Value {
	if r.window == nil {
		return value.None
	}
	if r.window.Asked != nil {
		*r.window.Asked = true
	}
	bound := func(at time.Time) value.Value {
		if at.IsZero() {
			return value.None
		}
		return datetime.InZone(at, pytz.UTC())
	}
	return value.NewDict(3).Put("field_name", value.Str(r.window.Column)).Put("start", bound(r.window.Start)).Put("end", bound(r.window.End))
}

// toDict returns the fields of r, which [Adapter.relationFromDict] takes back.
func (r *Relation) toDict(_ value.Thread, args value.Args) (value.Value, error) {
	var omitNone bool
	if err := args.Bind("to_dict", "omit_none?", &omitNone); err != nil {
		return nil, err
	}
	fields := value.NewDict(13)
	for _, name := range []string{
		"path", "type", "quote_character", "include_policy", "quote_policy", "dbt_created", "limit", "event_time_filter",
		"require_alias", "catalog", "renameable_relations", "replaceable_relations", "external",
	} {
		field, err := value.Attr(r, name)
		if err != nil {
			return nil, err
		}
		if field != nil && (!omitNone || !value.IsNone(field)) {
			fields.Put(name, field)
		}
	}
	return fields, nil
}

func (a *Adapter) relationFromDict(t value.Thread, args value.Args) (value.Value, error) {
	var fields *value.Dict
	if err := args.Bind("from_dict", "d", &fields); err != nil {
		return nil, err
	}
	var named value.Args
	for name, field := range fields.All() {
		named.Keywords = append(named.Keywords, value.Keyword{Name: value.ToString(name), Value: field})
	}
	return a.Relation(a.dialect.Relation("", "", ""), Untyped).incorporate(t, named)
}
