package answers

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"drydock/compiler/sql/constant"
	"drydock/internal/parallel"
	"drydock/parser/sql"
)

const instructions = `# Templates need the results of the queries below that have an empty "csv".
#
# 1. Copy this file out of the target folder, say to answers.yml.
# 2. Run each of those queries, printing CSV with a header. For example:
#      psql --csv -P null=NULL -c '...'       duckdb -csv my.duckdb '...'
# 3. Paste the result under "csv: |", indented. Or save it beside answers.yml
#    and replace that line with "csv_file: result.csv".
# 4. Compile with --answers answers.yml, and commit the file.
#
# A column that holds only numbers, dates, or true and false (t and f) gets that
# type. To keep it as text, add "text_columns: [name]" to the entry.
`

// Pending returns an answers file that holds an empty entry for each query that
// could not be answered, then the answers on file. It is nil if none is missing.
func (b *Store) Pending() []byte {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	var pending []*entry
	for _, e := range b.entries {
		if e.askers != nil {
			slices.Sort(e.askers)
			e.askers = slices.Compact(e.askers)
			pending = append(pending, e)
		}
	}
	if pending == nil {
		return nil
	}
	slices.SortFunc(pending, func(a, b *entry) int {
		return cmp.Or(cmp.Compare(a.askers[0], b.askers[0]), cmp.Compare(a.query, b.query))
	})
	parts := make([][]byte, 1+len(pending)+len(b.filed))
	parts[0] = fmt.Appendf(nil, "%sversion: %s\nanswers:\n", instructions, version)
	parallel.Runs(len(pending), func(i int) {
		e, others := pending[i], ""
		if len(e.askers) > 1 {
			others = fmt.Sprintf(" and %d more", len(e.askers)-1)
		}
		parts[1+i] = fmt.Appendf(nil, "\n  # Asked by %q%s\n  - query: %s\n    csv: |\n", e.askers[0], others, b.queryScalar(e.query))
	})
	for i, e := range b.filed {
		parts[1+len(pending)+i] = appendAnswer(fmt.Appendf(nil, "\n  - query: %s\n", b.queryScalar(e.query)), e.answer)
	}
	return slices.Concat(parts...)
}

// queryScalar returns query as YAML, without the empty lines that templates leave.
func (b *Store) queryScalar(query string) string {
	var tidy strings.Builder
	tidy.Grow(len(query))
	end := -1
	for token := range sql.Lex(query, b.dialect.Syntax) {
		if end >= 0 {
			gap := query[end:token.Start]
			tidy.WriteString(gap[max(strings.LastIndexByte(gap, '\n'), 0):])
		}
		tidy.WriteString(token.In(query))
		end = token.End
	}
	text := strings.TrimSpace(tidy.String())
	if text == "" || strings.ContainsFunc(text, func(r rune) bool { return (r < ' ' || r > '~') && r != '\n' && r != '\t' && !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	const indent = "\n      "
	return "|" + indent + strings.ReplaceAll(text, "\n", indent)
}

func appendAnswer(file []byte, answer *Answer) []byte {
	names := make([]string, len(answer.Columns))
	for i, name := range answer.Columns {
		names[i] = strconv.Quote(name)
	}
	file = fmt.Appendf(file, "    columns: [%s]\n    rows:", strings.Join(names, ", "))
	if len(answer.Rows) == 0 {
		file = append(file, " []"...)
	}
	cells := make([]string, len(answer.Columns))
	for _, row := range answer.Rows {
		for i, value := range row {
			cells[i] = valueScalar(value)
		}
		file = fmt.Appendf(file, "\n      - [%s]", strings.Join(cells, ", "))
	}
	return append(file, '\n')
}

func valueScalar(value constant.Value) string {
	switch value.Kind {
	case constant.Null:
		return "null"
	case constant.Text:
		return strconv.Quote(value.Text)
	}
	return value.Text
}
