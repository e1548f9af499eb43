package manifest

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"drydock/compiler/graph"
	"drydock/compiler/project"
)

// An entry is a JSON object of a manifest, whose values are decoded on demand.
type entry map[string]json.RawMessage

// decode returns the zero T for JSON of another type, as for a missing field.
func decode[T any](raw json.RawMessage) (decoded T) {
	_ = json.Unmarshal(raw, &decoded)
	return decoded
}

func (e entry) object(key string) entry   { return decode[entry](e[key]) }
func (e entry) text(key string) string    { return decode[string](e[key]) }
func (e entry) texts(key string) []string { return decode[[]string](e[key]) }
func (e entry) keysWith(o entry) []string {
	return slices.AppendSeq(slices.Collect(maps.Keys(e)), maps.Keys(o))
}

// differs reports whether e and other disagree on any of the keys.
func (e entry) differs(other entry, keys ...string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return !sameJSON(e[key], other[key]) })
}

// sameJSON takes a missing field, null and an empty value for the same, since
// releases of dbt, and drydock, differ in which of them they write.
func sameJSON(a, b json.RawMessage) bool {
	starts := func(c byte) bool { return bytes.HasPrefix(a, []byte{c}) || bytes.HasPrefix(b, []byte{c}) }
	switch {
	case bytes.Equal(a, b):
		return true
	case !isVacant(a) && !isVacant(b) && a[0] != b[0] && (starts('{') || starts('[') || starts('"')):
		return false
	case starts('{'):
		x, y := decode[entry](a), decode[entry](b)
		return !x.differs(y, x.keysWith(y)...)
	case starts('['):
		return slices.EqualFunc(decode[[]json.RawMessage](a), decode[[]json.RawMessage](b), sameJSON)
	case starts('"'):
		return decode[string](a) == decode[string](b)
	}
	return isVacant(a) && isVacant(b)
}

func isVacant(raw json.RawMessage) bool { return len(raw) == 0 || string(raw) == "null" }

// compare returns the changes from old to current, which both describe n.
func compare(n *graph.Node, old, current entry) (changes Change) {
	note := func(change Change, happened bool) {
		if happened {
			changes |= change
		}
	}
	// As in dbt, what counts is the config as written, so that one that depends on the
	// target is no change. Nor is another way to write the same value.
	oldWritten, written := old.object("unrendered_config"), current.object("unrendered_config")
	for _, key := range written.keysWith(oldWritten) {
		changed := written.differs(oldWritten, key) && current.object("config").differs(old.object("config"), key)
		switch key {
		case "database", "schema", "alias":
			note(Relation, changed && n.Test == nil)
		case "tags", "group", "config_keys_used", "config_keys_defaults", "meta_keys_used", "meta_keys_defaults":
			// The last four are dbt's notes on the body of a Python model.
		default:
			note(Configs, changed)
		}
	}
	note(Other, current.differs(old, "fqn") || current.differs(old, definingFields(n.Kind)...))
	switch {
	case n.Kind == project.Seed:
		note(Body, current.differs(old, "checksum"))
	case n.Kind == project.Source:
		note(Relation, current.differs(old, "database", "schema", "identifier"))
	case n.Kind == project.Exposure:
		note(Other, !slices.Equal(slices.Sorted(slices.Values(old.object("depends_on").texts("nodes"))), sortedIDs(nil, n.Parents)))
	case n.Test == nil:
		note(Body, !sameCode(old.text("raw_code"), current.text("raw_code")))
	}
	persisted := current.object("config").object("persist_docs")
	note(PersistedDescriptions, decode[bool](persisted["relation"]) && descriptionsDiffer(old, current) ||
		decode[bool](persisted["columns"]) && columnsDiffer(old, current, descriptionsDiffer))
	note(Contract, current.object("contract").differs(old.object("contract"), "enforced") || n.Config.ContractEnforced() &&
		(promisesDiffer(old, current) || columnsDiffer(old, current, promisesDiffer)))
	return changes
}

func definingFields(kind project.Kind) []string {
	switch kind {
	case project.Model:
		return []string{"latest_version", "access", "deprecation_date"}
	case project.Function:
		return []string{"arguments", "returns"}
	case project.Source:
		return []string{"quoting", "freshness", "loaded_at_field", "external"}
	case project.UnitTest:
		return []string{"model", "versions", "given", "expect", "overrides"}
	case project.Exposure:
		return []string{"type", "owner", "maturity", "url", "description", "label"}
	case project.Metric:
		return []string{"filter", "type", "type_params", "description", "label"}
	case project.SemanticModel:
		return []string{"model", "description", "defaults", "entities", "dimensions", "measures", "primary_entity", "group"}
	case project.SavedQuery:
		return []string{"query_params", "description", "label", "group", "tags"}
	}
	return nil
}

func descriptionsDiffer(old, current entry) bool { return current.differs(old, "description") }

// promisesDiffer compares what a contract says of a model, or of one column.
func promisesDiffer(old, current entry) bool {
	same := func(before, after entry) bool {
		// Once it has compiled a model, dbt shows a foreign key's relation in place of its ref().
		isCall := strings.HasSuffix(before.text("to"), ")")
		return !after.differs(before, "type", "name", "expression", "columns", "to_columns") && (!isCall || !after.differs(before, "to"))
	}
	return current.differs(old, "data_type") || !slices.EqualFunc(decode[[]entry](old["constraints"]), decode[[]entry](current["constraints"]), same)
}

func columnsDiffer(old, current entry, differ func(old, current entry) bool) bool {
	before, after := old.object("columns"), current.object("columns")
	return slices.ContainsFunc(after.keysWith(before), func(name string) bool {
		return before[name] == nil || after[name] == nil || differ(before.object(name), after.object(name))
	})
}
