package codegen

import "drydock/dialects"

// commentInput is for the template comment.
type commentInput struct {
	Kind     string
	Relation *name
	// Documented lists the columns in Docs, one to a line, each as a pattern of its quoted name and its description as a literal.
	// That is much quicker than a template's loop, and a table may have thousands.
	Documented func(pattern string) fragment
}

// describe adds the target's grants and comments.
func (b *builder) describe() {
	if b.Grants != nil {
		b.emit(Upkeep, "grant", relationInput{b.kind(), b.target})
	}
	b.written(Upkeep, b.Macros.Grants)
	if !b.written(Upkeep, b.Macros.Docs) && (b.Docs.Relation != "" || b.Docs.Columns != nil) {
		b.emit(Upkeep, "comment", commentInput{b.kind(), b.target, b.documented})
	}
}

func (b *builder) documented(pattern string) fragment {
	list := make(fragment, 0, 2*len(b.Docs.Columns))
	for i, column := range b.Docs.Columns {
		if i > 0 {
			list = append(list, piece{text: listSeparator})
		}
		list.writeSQL(dialects.Pattern(pattern).Fill(b.dialect.Quote(column.Name), b.dialect.Literal(column.Text)), b.dialect.Syntax)
	}
	return list
}
