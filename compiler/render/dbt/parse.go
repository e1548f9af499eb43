package dbt

import (
	"cmp"
	"errors"
	"slices"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/template"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/compiler/load/project"
	"drydock/compiler/render/macros"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// findings are what rendering a resource reveals while parsing.
type findings struct {
	settings []config.Setting
	refs     []project.Reference
	macros   []*template.Macro
}

// Parse returns a node for each of some resources of the project, ready for [graph.New], and what is wrong with them.
func (e *Engine) Parse(resources []*project.Resource) ([]*graph.Node, source.Diagnostics) {
	nodes := make([]*graph.Node, len(resources))
	faults := make([]source.Diagnostics, len(resources))
	parallel.Runs(len(resources), func(i int) {
		if e.parsed == nil {
			nodes[i], faults[i] = e.parseResource(resources[i])
		} else {
			nodes[i] = e.ParseResource(resources[i])
			faults[i] = nodes[i].Kept.Faults
		}
	})
	return nodes, slices.Concat(faults...)
}

func (e *Engine) parseResource(r *project.Resource) (n *graph.Node, faults source.Diagnostics) {
	n = &graph.Node{Resource: r, Config: r.DeclaredConfig()}
	defer source.Contain(r.Span, func(d *source.Diagnostic) {
		n.Break(d)
		n.AlwaysParsed, faults = true, append(faults, d)
	})
	isNamed := n.IsExecutable() || n.Kind == project.Function
	if isNamed {
		n.Relation = e.defaultRelation(r)
	}
	settings, varies, err := e.discoverBody(n)
	n.Config, faults = r.ResolveConfig(settings)
	if err == nil && isNamed {
		err = e.name(n)
	}
	if r.Kind == project.Source {
		n.Location = e.location(n)
	}
	if err == nil && n.Config.Enabled() {
		err = e.discoverRest(n, varies)
	}
	if err != nil {
		faults = append(faults, source.AsDiagnostic(err, r.Span, value.CodeEvaluation))
	}
	for _, d := range faults {
		if d.Severity == source.Error {
			n.Break(d)
		}
	}
	n.AlwaysParsed = n.AlwaysParsed || len(faults) > 0 || n.Parsed.Expires()
	return n, faults.Stopping(r.ID)
}

// discover runs work with `execute` false, and adds the references and macros that it comes across to n.
func (e *Engine) discover(n *graph.Node, request Request, work func(*context) error) (*context, error) {
	written, err := e.dialectContextOf(n)
	// A wrong source_dialect is reported when the query is rendered, since config() may still replace it.
	if err != nil {
		written = e.native
	}
	c, err := context{Engine: e, dialectContext: written, Request: request, node: n}.evaluate(work)
	if d, ok := errors.AsType[*source.Diagnostic](err); ok && d.Code == value.CodeLimit {
		c.found = &findings{} // a runaway's are many, and would each get a message
	}
	n.Refs, n.AlwaysParsed = addNew(n.Refs, c.found.refs), n.AlwaysParsed || c.outcome.Reads.Expires()
	for _, m := range c.found.macros {
		if id := macros.ID(m); !slices.Contains(n.Macros, id) {
			n.Macros = append(n.Macros, id)
		}
	}
	return c, err
}

// addNew appends the references that were not made at the same place before.
func addNew(known, found []project.Reference) []project.Reference {
	if len(known) == 0 {
		return found
	}
	seen := make(map[project.Reference]bool, len(known))
	for _, reference := range known {
		seen[reference] = true
	}
	return append(known, slices.DeleteFunc(found, func(r project.Reference) bool { return seen[r] })...)
}

// discoverBody returns the settings that the body of n makes, and whether it may differ in a later run.
func (e *Engine) discoverBody(n *graph.Node) (settings []config.Setting, varies bool, err error) {
	switch test := n.Test; {
	case test == nil && n.Body.IsZero():
		return nil, false, nil
	case test != nil && (test.Name == "unique" || test.Name == "not_null") && e.isBuiltinTest(n):
		// Like dbt, we know that these two refer to nothing else, whatever ref() has been replaced with.
		n.Refs, n.Macros = []project.Reference{test.Target}, []string{macros.ID(testMacros(e.native.macros, n).Get(test.MacroName()))}
		n.Refs[0].Span = test.Target.Span.Or(n.Span)
		return nil, false, nil
	}
	c, err := e.discover(n, Request{}, renderBody)
	n.Parsed.Add(c.outcome.Reads)
	return c.found.settings, c.outcome.varies(), err
}

func renderBody(c *context) error {
	_, err := c.body()
	return err
}

func (o *Outcome) varies() bool { return o.AskedForm || o.AskedCommand }

// discoverRest finds the references that need n's final config: those of its
// hooks and header, and those that its body makes only in a later run.
func (e *Engine) discoverRest(n *graph.Node, varies bool) error {
	if varies {
		// A fault here is not one yet: dbt never takes these branches while `execute` is false.
		_, _ = e.discover(n, Request{Exists: true, ForScript: true}, renderBody)
	}
	hooks := slices.Concat(n.Config.Hooks(config.PreHook), n.Config.Hooks(config.PostHook))
	if len(hooks) == 0 && !n.Config.IsSet(sqlHeaderKey) {
		return nil
	}
	renderAll := func(c *context) error {
		_, err := c.configuredHeader()
		for _, hook := range hooks {
			_, hookErr := c.renderSetting(hook.SQL, hook.Span.Or(n.Span))
			err = cmp.Or(err, hookErr)
		}
		return err
	}
	inBody := len(n.Refs)
	c, err := e.discover(n, Request{}, renderAll)
	if err == nil && c.outcome.varies() {
		_, _ = e.discover(n, Request{Exists: true, ForScript: true}, renderAll)
	}
	// A hook may name its own model, which is no cycle.
	inHooks := slices.DeleteFunc(n.Refs[inBody:], func(r project.Reference) bool { return isSelf(n, r) })
	n.Refs = n.Refs[:inBody+len(inHooks)]
	return err
}

func isSelf(n *graph.Node, r project.Reference) bool {
	return r.Kind == project.Model && r.Name == n.Name && (r.Package == "" || r.Package == n.Package.Name) && r.Version.Text == n.Version.Text
}
