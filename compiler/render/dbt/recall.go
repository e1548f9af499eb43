package dbt

import (
	"strconv"
	"sync"
	"sync/atomic"

	"drydock/compiler/jinja/pylib"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/compiler/render/macros"
)

// Many macros, such as those that spell a type or a filter of recent days, give the same for every node.
// A call is remembered if its arguments and its result are scalars, and it used only what [isCommon] lists.

// isCommon reports whether a built-in name shows nothing of the node and changes nothing. Where
// only a part of one does, such as a method of `adapter`, the rest counts itself in [uses].
func isCommon(name string) bool {
	switch name {
	case "adapter", "api", "env_var", "execute", "log", "project_name", "target", "var":
		return true
	}
	return pylib.Global(name) != nil
}

// uses counts what an evaluation has done, so that the difference tells what one call in it did.
type uses struct {
	particular int // anything that another node might not see, or that has an effect
	clock      int
}

// remembered is the calls of one macro.
type remembered struct {
	// credit rises with each call that is spared and falls with each that is not. At zero it is not worth asking.
	credit  atomic.Int32
	mutex   sync.RWMutex
	results map[recallKey]recalled
}

const (
	startingCredit, mostCredit = 16, 1024
	maxArgumentBytes           = 256
	maxResultBytes             = 16 << 10
)

type recallKey struct {
	setting   recallSetting
	arguments string
}

type recallSetting struct {
	dialect          *dialectContext
	pkg              *project.Package // whose variables and macros it sees
	parsing, lenient bool
}

type recalled struct {
	result    value.Value
	steps     int
	readClock bool
}

// Recall implements [template.MacroMemo].
func (c *context) Recall(t *template.Thread, m *template.Macro, args value.Args) (value.Value, error) {
	var space [maxArgumentBytes]byte
	arguments, ok := appendArguments(space[:0], args)
	if !ok || !c.isOrdinary() {
		return nil, nil
	}
	calls := c.callsOf(m)
	if calls.credit.Load() <= 0 {
		return nil, nil
	}
	setting := recallSetting{c.dialectContext, c.node.Package, c.parsing(), c.lenient()}
	calls.mutex.RLock()
	known, ok := calls.results[recallKey{setting, string(arguments)}] // which, written so, copies nothing
	calls.mutex.RUnlock()
	if ok {
		if calls.credit.Load() < mostCredit {
			calls.credit.Add(1)
		}
		if known.readClock {
			c.Now()
		}
		return known.result, t.Spend(known.steps)
	}
	calls.credit.Add(-1)
	before := c.uses
	result, steps, err := t.Evaluate(m, args)
	if err == nil && c.uses.particular == before.particular && isSmallScalar(result) {
		calls.mutex.Lock()
		defer calls.mutex.Unlock()
		calls.results[recallKey{setting, string(arguments)}] = recalled{result, steps, c.uses.clock > before.clock}
	}
	return result, err
}

// isOrdinary reports whether the common names mean what they usually do, and nobody has to hear of what is read or
// looked into. An operation may lack names, such as `this`, and a name that is absent counts as no use.
func (c *context) isOrdinary() bool {
	isHeard := c.noted != nil || c.Batch != nil || c.session.replacing != nil && c.session.replacing.Point == macros.Load
	return !isHeard && !c.changes && c.Overrides == nil && c.added == nil && c.node.Kind != project.Operation
}

func (e *Engine) callsOf(m *template.Macro) *remembered {
	calls, ok := e.calls.Load(m)
	if !ok {
		first := &remembered{results: map[recallKey]recalled{}}
		first.credit.Store(startingCredit)
		calls, _ = e.calls.LoadOrStore(m, first)
	}
	return calls.(*remembered)
}

// appendArguments spells args so that no others are spelled alike. It reports false unless they are short scalars.
func appendArguments(text []byte, args value.Args) (_ []byte, ok bool) {
	for _, v := range args.Positional {
		if text, ok = appendScalar(text, v); !ok {
			return nil, false
		}
	}
	for _, keyword := range args.Keywords {
		if text, ok = appendScalar(appendText(text, '=', keyword.Name), keyword.Value); !ok {
			return nil, false
		}
	}
	return text, true
}

func appendScalar(text []byte, v value.Value) ([]byte, bool) {
	switch v := v.(type) {
	case value.NoneType:
		return append(text, 'n'), true
	case value.Bool:
		return strconv.AppendBool(text, bool(v)), true
	case value.Int:
		return strconv.AppendInt(append(text, 'i'), int64(v), 10), true
	case value.Str:
		if len(text)+len(v) < maxArgumentBytes {
			return appendText(text, 's', string(v)), true
		}
	}
	return nil, false
}

func appendText(text []byte, kind byte, s string) []byte {
	return append(append(strconv.AppendInt(append(text, kind), int64(len(s)), 10), ':'), s...)
}

func isSmallScalar(v value.Value) bool {
	switch v := v.(type) {
	case value.NoneType, value.Bool, value.Int:
		return true
	case value.Str:
		return len(v) <= maxResultBytes
	}
	return false
}
