package codegen

import (
	"bytes"
	"maps"
	"sync"

	"github.com/flosch/pongo2/v6"

	"drydock/dialects"
)

// bodyTag encloses every statement template, and turns off escaping for HTML in that template alone.
const bodyTag = "sql"

type bodyNode struct{ *pongo2.NodeWrapper }

func parseBody(doc *pongo2.Parser, _ *pongo2.Token, _ *pongo2.Parser) (pongo2.INodeTag, *pongo2.Error) {
	nodes, _, err := doc.WrapUntilTag("end" + bodyTag)
	return bodyNode{nodes}, err
}

func (n bodyNode) Execute(ctx *pongo2.ExecutionContext, out pongo2.TemplateWriter) *pongo2.Error {
	ctx.Autoescape = false
	if wanted, ok := ctx.Public[bodyTag].(*body); ok {
		*wanted = body{n.NodeWrapper, *ctx}
		return nil
	}
	return n.NodeWrapper.Execute(ctx, out)
}

// A body is the inside of a template's [bodyTag], with the context that knows its blocks.
//
// Executing a whole template makes a buffer and three maps, and checks each variable's name with a
// regular expression, which costs more than most templates do. So that is done once, to get the body.
type body struct {
	nodes   *pongo2.NodeWrapper
	context pongo2.ExecutionContext
}

func bodyOf(template *pongo2.Template) (*body, error) {
	b := &body{}
	_, err := template.Execute(variables{bodyTag: b})
	return b, err
}

// An execution is what running a body needs, kept for the next one.
type execution struct {
	context pongo2.ExecutionContext
	own     variables
	out     bytes.Buffer
}

var executions = sync.Pool{New: func() any { return &execution{own: variables{}} }}

// render returns the output of b, which can read the dialect as d, more, and any of vars that more lacks.
func (b *body) render(d *dialects.Dialect, vars, more variables) (string, error) {
	e := executions.Get().(*execution)
	defer executions.Put(e)
	e.out.Reset()
	clear(e.own)
	maps.Copy(e.own, more)
	e.context, e.own["d"] = b.context, d
	e.context.Public, e.context.Private = vars, e.own
	if err := b.nodes.Execute(&e.context, &e.out); err != nil {
		return "", err
	}
	return e.out.String(), nil
}
