package dbt

import (
	"errors"
	"maps"
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/pylib"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/render/macros"
	"drydock/parser/jinja"
	"drydock/parser/source"
)

// A context is the host of one evaluation for one node.
type context struct {
	*Engine
	*dialectContext
	Request
	node    *graph.Node
	visible macros.Scope
	thread  *template.Thread

	// Exactly one of these is set: the first while parsing, the second afterwards.
	found    *findings
	renderer *Renderer

	// naming is true in a macro that generates a name, which will not run again to report what parsing lets pass.
	naming bool

	// changes is true once the evaluation has tried to change a value that all nodes share,
	// and from its start if that has happened often.
	changes bool
	// kept holds the values that must be the same object each time a template names them.
	kept       map[string]value.Value
	model, own value.Value // `model` and the node's relation, once they are named
	// added holds the names that templates have put into `context`.
	added *value.Dict

	recent  recentNames
	uses    uses
	session session
	outcome Outcome
}

// evaluate calls work with a thread whose host is a copy of c.
//
// Values such as `graph` and vars are shared between goroutines, and frozen.
// Copying them for every node would be quadratic, so the few templates that
// change one are stopped and run again with copies of their own. In a project
// where that keeps happening, all start with copies. The result is the same either way.
func (c context) evaluate(work func(*context) error) (*context, error) {
	const often = 8
	c.changes = c.reruns.Load() >= often || c.connection() != nil // what has run cannot be run again
	for {
		attempt := c
		attempt.visible = c.macros.Visible(c.node.Package)
		watch := c.Batch.watch()
		attempt.thread = template.NewThread(&attempt, template.Options{
			Lenient: c.lenient(), Trace: c.run.Trace && !c.parsing(), Unmapped: c.parsing(), Runaways: &c.runaways, Stop: c.stop,
			Watch: watch,
		})
		if c.parsing() {
			attempt.found = &findings{}
		}
		err := work(&attempt)
		attempt.thread.Release()
		if c.changes || !errors.Is(err, value.ErrFrozen) {
			attempt.outcome.AskedBatch = attempt.outcome.AskedBatch || watch != nil && watch.Seen
			err = attempt.session.firstError(err)
			attempt.noteEnd(err)
			return &attempt, err
		}
		c.changes = true
		c.reruns.Add(1)
	}
}

func contextOf(t value.Thread) *context { return t.Host().(*context) }

func (c *context) parsing() bool { return c.renderer == nil }
func (c *context) lenient() bool { return c.parsing() && !c.naming }

// Lookup implements [template.Host]. Macros come first, so that a project can replace even ref().
func (c *context) Lookup(name string, _ *template.Macro) (value.Value, error) {
	if stand := c.Overrides.macro("", name); stand != nil {
		return stand, nil
	}
	if v := c.added.Get(name); v != nil {
		return v, nil
	}
	recent := c.recent.slot(name)
	if recent != nil && recent.name == name {
		return recent.meaning, nil
	}
	if m := c.visible.Get(name); m != nil {
		return recent.keep(name, c.watched(m)), nil
	}
	if v, err := c.builtin(name); v != nil || err != nil {
		c.noteBuiltin(name)
		return v, err // many are made anew each time
	}
	if set := c.macros.Package(name); set != nil {
		return recent.keep(name, &macroPackage{c, name, set}), nil
	}
	return recent.keep(name, nil), nil
}

// Names implements [template.NameLister].
func (c *context) Names() []string {
	names := slices.AppendSeq(slices.Concat(builtinNames, pylib.GlobalNames()), c.visible.Names())
	for _, pkg := range c.project.Packages {
		names = append(names, pkg.Name)
	}
	return append(names, macros.Builtin)
}

// EnterMacro implements [template.MacroObserver].
func (c *context) EnterMacro(t *template.Thread, m *template.Macro) {
	c.noteMacro(m)
	c.session.replacing.enter(m)
	if c.macros.IsReplacement(m) { // a [Reply] has to tell of it
		c.uses.particular++
	}
	if c.parsing() && !t.InMacro() && !slices.Contains(c.found.macros, m) {
		c.found.macros = append(c.found.macros, m)
	}
}

// Measure implements [template.Holder].
func (c *context) Measure(held *value.Footprint) {
	held.Add(c.added)
	held.Add(c.model)
	for _, v := range c.kept {
		held.Add(v)
	}
}

// Warn implements [pylib.Host]. What parsing would warn of comes up again when the node is rendered.
func (c *context) Warn(d *source.Diagnostic) {
	if c.uses.particular++; !c.parsing() {
		c.outcome.Warnings = append(c.outcome.Warnings, d)
	}
}

// keep returns what build returned the first time that it was asked for under key.
func (c *context) keep(key string, build func() value.Value) value.Value {
	v := c.kept[key]
	if v == nil {
		if c.kept == nil {
			c.kept = map[string]value.Value{}
		}
		v = build()
		c.kept[key] = v
	}
	return v
}

// shared returns a frozen value that all nodes see, or this evaluation's own copy of it.
func (c *context) shared(key string, v value.Value) value.Value {
	if !c.changes {
		return v
	}
	return c.keep(key, func() value.Value { return value.Thaw(v) })
}

// render renders the template at span. Parsing has no use for the text, and may get none.
func (c *context) render(span source.Span) (source.Text, error) {
	if !jinja.HasSyntax(span.Text()) {
		return source.Verbatim(span), nil
	}
	t, err := c.compile(span)
	if err != nil {
		return source.Text{}, err
	}
	if c.parsing() {
		return source.Text{}, c.thread.Run(t)
	}
	return c.thread.Render(t)
}

// renderSetting renders the text of a setting, such as a hook, which was written at or inside at.
func (c *context) renderSetting(text string, at source.Span) (source.Text, error) {
	if !jinja.HasSyntax(text) {
		return source.Verbatim(locate(text, at)), nil
	}
	t, err := c.compileSetting(text, at)
	if err != nil {
		return source.Text{}, err
	}
	return c.thread.Render(t)
}

// renderString renders text that a template computed, on behalf of the call at span.
func (c *context) renderString(text string, at source.Span) (value.Value, error) {
	if !jinja.HasSyntax(text) {
		return value.Str(text), nil
	}
	if err := c.thread.Spend(value.ParseSteps(len(text))); err != nil {
		return nil, err
	}
	t, err := template.Compile(locate(text, at))
	if err != nil {
		return nil, err
	}
	rendered, err := c.thread.Render(t)
	return value.Str(rendered.Value), err
}

// callee returns the macro or function that name means here.
func (c *context) callee(name string) (value.Value, error) {
	callee, err := c.Lookup(name, nil)
	if callee != nil || err != nil {
		return callee, err
	}
	return nil, source.Errorf(source.Span{}, macros.CodeUnknownMacro, "no macro named %q", name).
		WithHint("define it in the project's macros").WithLateSuggestion(name, c.visible.Names())
}

func (c *context) call(name string, args value.Args) (value.Value, error) {
	callee, err := c.callee(name)
	if err != nil {
		return nil, err
	}
	return value.Call(c.thread, callee, args)
}

// blame returns the place in the user's files that the running call is made for.
func (c *context) blame(at source.Span) source.Span {
	isOurs := func(at source.Span) bool { return at.IsZero() || at.IsBuiltin() }
	if !isOurs(at) {
		return at
	}
	for site := range c.thread.CallSites() {
		if !isOurs(site) {
			return site
		}
	}
	return c.node.Span
}

// A macroPackage is a package as templates see it: a dict of its macros.
type macroPackage struct {
	context *context
	name    string
	set     macros.Set
}

func (*macroPackage) TypeName() string { return "dict" }

func (p *macroPackage) Attr(name string) (value.Value, error) {
	if stand := p.context.Overrides.macro(p.name, name); stand != nil {
		return stand, nil
	}
	if m := p.set[name]; m != nil {
		return p.context.watched(m), nil
	}
	if p.name == macros.Builtin && name == "is_incremental" {
		return p.context.builtin(name)
	}
	return lookupMethod(p, name), nil
}

func (p *macroPackage) Index(key value.Value) (value.Value, error) {
	return p.Attr(value.ToString(key))
}
func (p *macroPackage) AttrNames() []string { return slices.Sorted(maps.Keys(p.set)) }
func (p *macroPackage) Keys() []value.Value { return value.StringList(p.AttrNames()).Items() }

// A nameTable is `context` or `builtins`: the names that a template sees, as a dict.
type nameTable struct {
	context    *context
	withMacros bool
}

func (nameTable) TypeName() string { return "dict" }

func (t nameTable) Index(key value.Value) (value.Value, error) {
	if t.withMacros {
		return t.context.Lookup(value.ToString(key), nil)
	}
	t.context.noteBuiltin(value.ToString(key))
	return t.context.builtin(value.ToString(key))
}

func (t nameTable) Attr(name string) (value.Value, error) {
	if !t.withMacros || name != "update" && name != "setdefault" && name != "pop" {
		return lookupMethod(t, name), nil
	}
	// Packages keep state here, which lasts while one node is rendered.
	if t.context.added == nil {
		t.context.added = value.NewDict(1)
	}
	return value.Attr(t.context.added, name)
}

func (t nameTable) Keys() []value.Value {
	names := slices.Concat(builtinNames, pylib.GlobalNames())
	if t.withMacros {
		names = t.context.Names()
	}
	slices.Sort(names)
	return value.StringList(slices.Compact(names)).Items()
}

// lookupMethod returns the reading methods of dict for a mapping that finds its items on demand.
func lookupMethod(m value.Mapping, name string) value.Value {
	switch name {
	case "get":
		return value.Builtin(func(_ value.Thread, args value.Args) (value.Value, error) {
			var key, fallback value.Value
			if err := args.Bind(name, "key", &key, "default?", &fallback); err != nil {
				return nil, err
			}
			if item, err := m.Index(key); item != nil || err != nil {
				return item, err
			}
			return fallback, nil
		})
	case "keys", "values", "items":
		return value.Builtin(func(t value.Thread, args value.Args) (value.Value, error) {
			var whole value.Dict
			if err := whole.Update(m); err != nil {
				return nil, err
			}
			return value.MethodOf(&whole, name)(t, &whole, args)
		})
	}
	return nil
}
