package sql

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"drydock/parser/source"
)

// CodeNestedWith marks a nested WITH that [HoistCTEs] cannot move.
const CodeNestedWith source.Code = "nested-with"

// HoistCTEs returns query with every nested WITH moved into one that opens it,
// for engines on which WITH cannot nest. A CTE whose name would then clash is
// renamed, with its uses. A query without a nested WITH comes back as it is.
// An error is a [*source.Diagnostic].
func HoistCTEs(query source.Text, syntax Syntax) (source.Text, error) {
	if !mayNestWith(query.Value, syntax) {
		return query, nil
	}
	root := Parse(query.Value, syntax)
	h := &hoister{text: query, syntax: syntax, root: root, visible: map[string]*binding{}, tables: map[string]bool{}}
	h.visit(root)
	if len(h.edits) == 0 {
		return query, nil
	}
	if root.TooDeep {
		return query, h.errorAt(root.Range, "this query nests more than %d deep, so its CTEs cannot be moved to the top", MaxDepth).
			WithHint("split it into several models")
	}
	h.renameClashes()
	for _, b := range h.hoisted {
		if b.renamed && !b.unsureUse.IsZero() {
			return query, h.errorAt(b.unsureUse.Range, "the CTE %s needs another name here, but this SQL may use it", b.cte.Name.Text).
				WithHint("WITH cannot nest on this engine; give the CTE a name that the rest of the query does not use")
		}
	}
	return h.write(), nil
}

// mayNestWith reports whether the letters of WITH come anywhere after the first token. That spares most queries a parse.
func mayNestWith(query string, syntax Syntax) bool {
	for first := range Code(query, syntax) {
		query = query[first.End:]
		break
	}
	for i := range len(query) - len("wit") {
		if query[i]|' ' == 'w' && strings.EqualFold(query[i:i+len("with")], "with") {
			return true
		}
	}
	return false
}

// A hoister binds each table name to its CTE, then rebuilds the text.
type hoister struct {
	text    source.Text
	syntax  Syntax
	root    *Query
	visible map[string]*binding // by folded name
	tables  map[string]bool     // the unqualified tables, which no CTE may start to hide
	hoisted []*binding          // each after those that it reads
	edits   []edit
}

// A binding is a CTE and its uses.
type binding struct {
	cte       *CTE
	uses      []*Table
	unsureUse Name // the name, inside a FROM clause that is not understood
	nested    bool
	renamed   bool
}

// An edit replaces a range of the text.
type edit struct {
	Range
	text string
}

// fold errs towards a clash, since a needless rename does no harm.
func fold(name Name) string { return strings.ToLower(name.Text) }

func (h *hoister) visit(node Node) {
	switch node := node.(type) {
	case *Query:
		h.visitQuery(node)
		return
	case *Table:
		h.noteUse(node)
	}
	node.eachChild(h.visit)
}

func (h *hoister) visitQuery(query *Query) {
	if with := query.With; with != nil && len(with.CTEs) > 0 {
		if query != h.root {
			h.edits = append(h.edits, edit{Range: Range{with.Start, with.CTEs[len(with.CTEs)-1].End}})
		}
		for _, cte := range with.CTEs {
			name, b := fold(cte.Name), &binding{cte: cte, nested: query != h.root}
			outer := h.visible[name]
			defer func() { h.visible[name] = outer }()
			// Where WITH cannot nest, a CTE that names itself is recursive.
			if _, recursive := cte.Query.Body.(*SetOperation); recursive {
				h.visible[name] = b
			}
			h.visitQuery(cte.Query)
			h.visible[name] = b
			h.hoisted = append(h.hoisted, b)
		}
	}
	query.eachAfterWith(h.visit)
	if query.Rest != nil {
		h.noteUnsureUses(query.Rest.Range)
	}
}

func (h *hoister) noteUse(table *Table) {
	if table.Opaque != nil && table.Input == nil {
		h.noteUnsureUses(table.Range)
	}
	if len(table.Path) != 1 {
		return
	}
	if b := h.visible[fold(table.Path[0])]; b != nil {
		b.uses = append(b.uses, table)
	} else {
		h.tables[fold(table.Path[0])] = true
	}
}

// noteUnsureUses looks for the names of CTEs in opaque text, outside its queries.
func (h *hoister) noteUnsureUses(opaque Range) {
	s := scanner{text: h.text.Value[:opaque.End], at: opaque.Start, syntax: h.syntax}
	depth := 0
	for token := s.nextCode(); token.Kind != EOF; token = s.nextCode() {
		if depth += token.nesting(); depth > 0 || token.Kind != Word && token.Kind != QuotedName || token.Unclosed {
			continue
		}
		name := nameOf(s.text, token)
		if b := h.visible[fold(name)]; b != nil {
			b.unsureUse = name
		}
	}
}

// renameClashes gives every CTE a name of its own. The outermost keep theirs if they can.
func (h *hoister) renameClashes() {
	taken, written := h.tables, map[string]bool{}
	for token := range Lex(h.text.Value, h.syntax) {
		if (token.Kind == Word || token.Kind == QuotedName) && !token.Unclosed {
			written[fold(nameOf(h.text.Value, token))] = true
		}
	}
	suffixes := map[string]int{}
	for _, nested := range []bool{false, true} {
		for _, b := range h.hoisted {
			name := fold(b.cte.Name)
			if b.nested != nested {
				continue
			}
			if !taken[name] {
				taken[name] = true
				continue
			}
			suffixes[name] = max(suffixes[name], 1) + 1
			for written[name+"_"+strconv.Itoa(suffixes[name])] {
				suffixes[name]++
			}
			h.rename(b, "_"+strconv.Itoa(suffixes[name]))
		}
	}
}

// rename adds a suffix to a CTE's name. A use without an alias gets the old
// name as one, so that the columns qualified by it stay as they are.
func (h *hoister) rename(b *binding, suffix string) {
	b.renamed = true
	withSuffix := func(name Name) string {
		written := name.In(h.text.Value)
		if last := len(written) - 1; name.Quoted {
			return written[:last] + suffix + written[last:]
		}
		return written + suffix
	}
	h.edits = append(h.edits, edit{b.cte.Name.Range, withSuffix(b.cte.Name)})
	for _, use := range b.uses {
		name := use.Path[0]
		text := withSuffix(name)
		if use.Alias.IsZero() {
			text += " as " + name.In(h.text.Value)
		}
		h.edits = append(h.edits, edit{name.Range, text})
	}
}

func (h *hoister) write() source.Text {
	slices.SortFunc(h.edits, func(a, b edit) int { return cmp.Compare(a.Start, b.Start) })
	var out source.Builder
	out.WriteText(h.text.Slice(0, h.root.Start))
	separator := "with "
	for _, b := range h.hoisted {
		out.WriteString(separator)
		h.copy(&out, b.cte.Range)
		separator = ",\n"
	}
	body := h.root.Start
	if with := h.root.With; with != nil && len(with.CTEs) > 0 {
		body = with.CTEs[len(with.CTEs)-1].End
	} else {
		out.WriteString("\n")
	}
	h.copy(&out, Range{body, len(h.text.Value)})
	return out.Text()
}

// copy writes a part of the text with the edits that lie in it.
func (h *hoister) copy(out *source.Builder, part Range) {
	for at := part.Start; at < part.End; {
		i, _ := slices.BinarySearchFunc(h.edits, at, func(e edit, at int) int { return cmp.Compare(e.Start, at) })
		if i == len(h.edits) || h.edits[i].Start >= part.End {
			out.WriteText(h.text.Slice(at, part.End))
			return
		}
		next := h.edits[i]
		out.WriteText(h.text.Slice(at, next.Start))
		origin, via := h.text.Origin(next.Start, next.End)
		out.WriteSegment(next.text, source.Segment{From: origin, Via: via})
		at = next.End
	}
}

func (h *hoister) errorAt(where Range, format string, args ...any) *source.Diagnostic {
	span, via := h.text.Origin(where.Start, where.End)
	return source.Errorf(span, CodeNestedWith, format, args...).WithCalls(via)
}
