package manifest

import (
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// An entry is a JSON object of a manifest. Its values are still JSON, since most are only compared.
// Here JSON of another type than expected reads as empty, as a missing field does.
type entry map[string]string

func entryOf(raw string) entry {
	return make(entry, min(len(raw)/32, 48)).read(raw)
}

// read makes e hold the object raw, and returns it. It returns nil for any other JSON.
func (e entry) read(raw string) entry {
	if !strings.HasPrefix(raw, "{") {
		return nil
	}
	clear(e)
	for key, v := range gjson.Parse(raw).All() {
		e[key.Str] = v.Raw
	}
	return e
}

// itemsOf returns the JSON of each item of a list.
func itemsOf(raw string) (items []string) {
	if strings.HasPrefix(raw, "[") {
		for item := range gjson.Parse(raw).Values() {
			items = append(items, item.Raw)
		}
	}
	return items
}

func (e entry) object(key string) entry { return entryOf(e[key]) }
func (e entry) text(key string) string  { return gjson.Parse(e[key]).Str }

func (e entry) texts(key string) []string {
	items := itemsOf(e[key])
	for i, item := range items {
		items[i] = gjson.Parse(item).Str
	}
	return items
}

// keysWith returns each key that e or other has, once.
func (e entry) keysWith(other entry) []string {
	keys := slices.Collect(maps.Keys(e))
	for key := range other {
		if e[key] == "" {
			keys = append(keys, key)
		}
	}
	return keys
}

// differs reports whether e and other disagree on any of the keys.
func (e entry) differs(other entry, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return !sameJSON(e[key], other[key]) })
}

// sameJSON takes a missing field, null and an empty value for the same, since
// releases of dbt, and drydock, differ in which of them they write.
func sameJSON(a, b string) bool {
	starts := func(mark string) bool { return strings.HasPrefix(a, mark) || strings.HasPrefix(b, mark) }
	switch {
	case a == b:
		return true
	case !isVacant(a) && !isVacant(b) && a[0] != b[0] && (starts("{") || starts("[") || starts(`"`)):
		return false
	case starts("{"):
		x, y := entryOf(a), entryOf(b)
		return !x.differs(y, x.keysWith(y)...)
	case starts("["):
		return slices.EqualFunc(itemsOf(a), itemsOf(b), sameJSON)
	case starts(`"`):
		return gjson.Parse(a).Str == gjson.Parse(b).Str
	}
	return isVacant(a) && isVacant(b)
}

func isVacant(raw string) bool { return raw == "" || raw == "null" }
