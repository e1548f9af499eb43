// Package dbt renders a project's templates with the names that dbt gives them:
// ref, source, config, var, this, adapter, the macros of every package, and the rest.
//
// It works in two stages, as dbt does. [Engine.Parse] renders every resource
// with `execute` false, to learn its config and what it refers to, from which
// the graph is made. A [Renderer] then renders nodes of that graph for real. Whatever a
// template would ask a database goes to a [Warehouse], and whatever it would
// have one do is returned in an [Outcome].
//
// Engines and renderers never change, so any number of goroutines may share them.
package dbt

import (
	"sync"
	"sync/atomic"
	"time"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/environ"
	"drydock/compiler/load/interpolate"
	"drydock/compiler/load/project"
	"drydock/compiler/load/reads"
	"drydock/compiler/render/dbt/api"
	"drydock/compiler/render/macros"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// The codes of this package's diagnostics.
const (
	CodeHiddenRef      source.Code = "hidden-ref"
	CodeSourceDialect  source.Code = "source-dialect"
	CodeNeedsWarehouse source.Code = "needs-warehouse"
	CodeInvalidName    source.Code = "invalid-name"
)

// A Run is what templates can learn about one invocation.
type Run struct {
	StartedAt    time.Time // also what the clock reads, for the whole run
	InvocationID string

	FullRefresh, StoreFailures, Empty, Defer, FavorState bool
	Sample                                               Sample
	IndirectSelection                                    string
	// Command, if set, is flags.WHICH. For run-operation, Macro and Args are its own.
	Command, Macro string
	Args           *value.Dict
	// Quiet drops what templates log, and keeps what they print.
	Quiet bool
	// Env gives the rest of `flags`.
	Env environ.Env

	// SourceDialect is the dialect that queries are written in unless their
	// config says otherwise. Empty means the target's.
	SourceDialect string

	// Trace maps text that macros produce to the macros' own lines.
	Trace bool
}

// An Engine renders the templates of one project.
type Engine struct {
	project *project.Project
	run     Run

	native   *dialectContext
	postgres func() (*dialectContext, error) // for queries that are transpiled

	namers map[string]*graph.Node
	// These change nothing for a node with no alias, or no where, and so are not worth a call for each. See [undirected].
	plainAliases, plainFilter *template.Macro

	parsed *ParseMemo // may be nil
	stop   <-chan struct{}
	noted  *reads.Record            // where templates note what they read; may be nil
	called map[*template.Macro]bool // the macros that are in noted
	*perRun
}

// perRun is what the evaluations of one run share.
type perRun struct {
	templates        sync.Map // of source.Span to compiled
	settings         sync.Map // of setting to compiled
	names            sync.Map // of nameKey to generatedName
	calls            sync.Map // of *template.Macro to *remembered
	runaways         atomic.Int32
	reruns           atomic.Int32
	parsingReadClock atomic.Bool
	readClock        atomic.Bool
}

// A dialectContext is the part of the context that depends on the dialect which a template is rendered for.
type dialectContext struct {
	dialect *dialects.Dialect
	macros  *macros.Index
	adapter *api.Adapter
	target  value.Value
}

// New returns the engine for p. With a memo, p must have digests. Closing stop ends the templates that run long. Either may be nil.
func New(p *project.Project, run Run, parsed *ParseMemo, stop <-chan struct{}) (*Engine, error) {
	e := &Engine{project: p, run: run, namers: namersOf(p), parsed: parsed, stop: stop, perRun: new(perRun)}
	e.postgres = sync.OnceValues(func() (*dialectContext, error) {
		dialect, err := dialects.Lookup(dialects.TranspiledFrom)
		if err != nil {
			return nil, err
		}
		return e.newDialectContext(dialect, dialect.Names.Quote, retyped{p.Target.Value, dialect.Name})
	})
	var err error
	if e.native, err = e.newDialectContext(p.Target.Dialect, p.Quoting, p.Target.Value); err != nil {
		return nil, err
	}
	e.plainAliases, e.plainFilter = undirected(e.native.macros, "generate_alias_name"), undirected(e.native.macros, filterMacro)
	return e, nil
}

func (e *Engine) newDialectContext(dialect *dialects.Dialect, quoting dialects.Policy, target value.Value) (*dialectContext, error) {
	flags, _ := interpolate.Value(e.project.Flags).(*value.Dict)
	adapter, err := api.New(dialect, api.Options{Database: e.project.Target.Database, Quoting: quoting, Flags: flags})
	if err != nil {
		return nil, err
	}
	index, err := macros.New(e.project, dialect)
	return &dialectContext{dialect, index, adapter, target}, err
}

// undirected returns a built-in macro that dispatches, or nil if the project has redirected it.
func undirected(index *macros.Index, name string) *template.Macro {
	builtins := index.Package(macros.Builtin)
	if chosen, _ := index.Dispatch(builtins.Only(), name, macros.Builtin); chosen != builtins["default__"+name] {
		return nil
	}
	return builtins[name]
}

// Macros returns the macros of the project for its target's dialect.
func (e *Engine) Macros() *macros.Index { return e.native.macros }

// dialectContextOf returns the dialectContext that n's query is written for.
func (e *Engine) dialectContextOf(n *graph.Node) (*dialectContext, error) {
	const key = "source_dialect"
	from := e.run.SourceDialect
	if n.Config.IsSet(key) {
		from = value.ToString(n.Config.Get(key))
	}
	switch {
	case from == "" || from == e.native.dialect.Name || n.Kind == project.Operation:
		return e.native, nil
	case from != dialects.TranspiledFrom:
		return nil, source.Errorf(n.Config.Span(key), CodeSourceDialect, "queries cannot be translated from %q", from).
			WithHint("the source dialect can be %s, or %s to leave queries as they are", dialects.TranspiledFrom, e.native.dialect.Name)
	case n.Test != nil && !n.Config.IsSet("where") && e.isBuiltinTest(n):
		return e.native, nil // none of its SQL is the user's
	}
	return e.postgres()
}

type compiled struct {
	template *template.Template
	err      error
}

// compile returns the template at span, which is compiled once for all its uses.
func (e *Engine) compile(span source.Span) (*template.Template, error) {
	return compileOnce(&e.templates, span, func() source.Span { return span })
}

type setting struct {
	text string
	at   source.Span
}

// compileSetting is [Engine.compile] for a text that was written at or inside at.
func (e *Engine) compileSetting(text string, at source.Span) (*template.Template, error) {
	return compileOnce(&e.settings, setting{text, at}, func() source.Span { return locate(text, at) })
}

func compileOnce[K comparable](cache *sync.Map, key K, span func() source.Span) (*template.Template, error) {
	entry, ok := cache.Load(key)
	if !ok {
		t, err := template.Compile(span())
		entry, _ = cache.LoadOrStore(key, compiled{t, err})
	}
	result := entry.(compiled)
	return result.template, result.err
}

// Release frees the compiled body of n, which few will need once n is compiled. They compile it again.
func (e *Engine) Release(n *graph.Node) {
	if !n.Body.IsZero() {
		e.templates.Delete(n.Body)
	}
}

// locate returns a span that reads text, which was written at or inside at.
func locate(text string, at source.Span) source.Span {
	if at.IsZero() {
		return source.NewFile("<template>", text).Span(0, len(text))
	}
	return yaml.Locate(text, at)
}

// retyped is `target` with another type, so that macros which branch on it write the source dialect.
type retyped struct {
	value.Value
	adapterType string
}

func (r retyped) Attr(name string) (value.Value, error) {
	if name == "type" {
		return value.Str(r.adapterType), nil
	}
	if item, err := value.Item(r.Value, value.Str(name)); item != nil || err != nil {
		return item, err
	}
	return value.Attr(r.Value, name)
}

func (r retyped) Index(key value.Value) (value.Value, error) { return r.Attr(value.ToString(key)) }
