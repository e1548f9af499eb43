package codegen

import (
	"slices"
	"strconv"
	"strings"

	"drydock/dialects"
	"drydock/internal/borrow"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// A fragment is SQL that has not been laid out yet, in pieces that still know what they are.
type fragment []piece

type piece struct {
	text   string
	origin *source.Text // of SQL that the project wrote
	margin uint8        // spaces that follow each line break in text
	kind   pieceKind
	list   columnList // of a gap
	role   Role       // of a roleChange
}

type pieceKind uint8

const (
	plain      pieceKind = iota // its lines may be indented
	fixed                       // its lines may not: the project's SQL, or a literal
	ctes                        // fixed, and the WITH clause of a query on an engine where that cannot nest
	terminator                  // the semicolon that ends a statement
	gap                         // a list that the script computes, in the text of a computed statement
	roleChange                  // no text; gives the statement around it another role
)

func (p *piece) isTemplateText() bool { return p.kind == plain || p.kind == roleChange }

// A columnList is one of the lists that a script can compute when it runs.
type columnList uint8

const (
	nameList columnList = iota + 1
	valueList
	assignmentList
	copiedList
	comparisonList
)

// Write and WriteString take a template's own text.
func (f *fragment) Write(text []byte) (int, error) { return f.WriteString(string(text)) }

func (f *fragment) WriteString(text string) (int, error) {
	if text != "" {
		*f = append(*f, piece{text: text})
	}
	return len(text), nil
}

// writeSQL adds text that may hold a literal or a quoted name of several lines, whose value a margin would change.
func (f *fragment) writeSQL(text string, syntax sql.Syntax) {
	copied := 0
	if strings.Contains(text, "\n") {
		for token := range sql.Lex(text, syntax) {
			if strings.Contains(token.In(text), "\n") {
				*f = append(*f, piece{text: text[copied:token.Start]}, piece{text: token.In(text), kind: fixed})
				copied = token.End
			}
		}
	}
	_, _ = f.WriteString(text[copied:])
}

func (f fragment) String() string {
	if len(f) == 1 && f[0].margin == 0 {
		return f[0].text
	}
	l := layout{text: make([]byte, 0, f.size())}
	l.write(f)
	return borrow.String(l.text) // nothing else holds it
}

// size returns at least the length of [fragment.String].
func (f fragment) size() (size int) {
	for _, p := range f {
		if size += len(p.text); p.margin > 0 {
			size += int(p.margin) * strings.Count(p.text, "\n")
		}
	}
	return size
}

// between returns f with plain text on either side.
func (f fragment) between(before, after string) fragment {
	return slices.Concat(fragment{{text: before}}, f, fragment{{text: after}})
}

func (f fragment) indent(margin uint8) {
	for i := range f {
		f[i].margin += margin
	}
}

// trimEnd returns f without the characters of cutset that templates left at its end. It changes f.
func (f fragment) trimEnd(cutset string) fragment {
	for len(f) > 0 && f[len(f)-1].isTemplateText() {
		last := &f[len(f)-1]
		if last.text = strings.TrimRight(last.text, cutset); last.text != "" {
			break
		}
		f = f[:len(f)-1]
	}
	return f
}

// trim returns f without the space that templates left around it. It changes f.
func (f fragment) trim() fragment {
	const space = " \n"
	for i := 0; i < len(f) && f[i].isTemplateText(); i++ {
		if f[i].text = strings.TrimLeft(f[i].text, space); f[i].text != "" {
			break
		}
	}
	return f.trimEnd(space)
}

// statements yields each statement of f without its terminator, and its role, which is usual unless it says otherwise.
func (f fragment) statements(usual Role, yield func(fragment, Role)) {
	start, role := 0, usual
	for i := 0; i <= len(f); i++ {
		switch {
		case i == len(f) || f[i].kind == terminator:
			if statement := f[start:i].trim(); len(statement) > 0 {
				yield(statement, role)
			}
			start, role = i+1, usual
		case f[i].kind == roleChange:
			role = f[i].role
		}
	}
}

// compound makes the statements of f part of a larger one, such as a block.
func (f fragment) compound() fragment {
	for i := range f {
		if f[i].kind == terminator || f[i].kind == roleChange {
			f[i].kind = plain
		}
	}
	return f
}

func (f fragment) has(list columnList) bool {
	return slices.ContainsFunc(f, func(p piece) bool { return p.list == list })
}

// escape changes f into the inside of a string, apart from its gaps.
func (f fragment) escape(quoting *dialects.Quoting) fragment {
	for i := range f.compound() {
		if p := &f[i]; p.kind == gap {
			p.kind = fixed // it breaks out of this literal only, not of one around it
		} else if escaped := quoting.Escape(p.text); escaped != p.text {
			p.text, p.origin = escaped, nil
		}
	}
	return f
}

// dollarTag returns a tag that can enclose f.
func (f fragment) dollarTag() string {
	tag := "$$"
	if !slices.ContainsFunc(f, func(p piece) bool { return strings.Contains(p.text, "$") }) {
		return tag
	}
	body := f.String()
	for n := 1; strings.Contains(body, tag) || strings.HasSuffix(body, tag[:len(tag)-1]); n++ {
		tag = "$body" + strconv.Itoa(n) + "$"
	}
	return tag
}

// hoist moves the WITH clause of the query in f to its start.
func (f fragment) hoist() {
	if i := slices.IndexFunc(f, func(p piece) bool { return p.kind == ctes }); i >= 0 {
		clause, lineBreak := f[i], f[i+1]
		copy(f[2:], f[:i])
		f[0], f[1] = clause, lineBreak
	}
}
