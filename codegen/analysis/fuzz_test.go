package analysis_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"drydock/codegen/analysis"
	"drydock/dialects"
	"drydock/parser/sql"
)

// seeds returns the queries of the other tests.
func seeds(t testing.TB) (texts []string) {
	for _, c := range names {
		texts = append(texts, c.text)
	}
	for _, c := range readMistakes(t) {
		texts = append(texts, c.text)
	}
	return texts
}

func TestInferSurvivesSplicedQueries(t *testing.T) {
	random, texts, all := rand.New(rand.NewPCG(3, 4)), seeds(t), dialects.Names()
	for range 10_000 {
		var text strings.Builder
		for range 1 + random.IntN(3) {
			from := strings.SplitAfter(texts[random.IntN(len(texts))], " ")
			start := random.IntN(len(from)) * min(text.Len(), 1)
			text.WriteString(strings.Join(from[start:start+1+random.IntN(len(from)-start)], "") + " ")
		}
		analyseEveryWay(t, all[random.IntN(len(all))], text.String())
	}
}

func FuzzInfer(f *testing.F) {
	all := dialects.Names()
	for i, text := range seeds(f) {
		f.Add(text, uint8(i))
	}
	f.Fuzz(func(t *testing.T, text string, dialect uint8) { analyseEveryWay(t, all[int(dialect)%len(all)], text) })
}

// analyseEveryWay checks what holds for any text in any dialect.
func analyseEveryWay(t *testing.T, dialectName, text string) {
	defer func() {
		if t.Failed() {
			t.Fatalf("%s: in %q", dialectName, text)
		}
	}()
	dialect := lookup(t, dialectName)
	query := sql.Parse(text, dialect.Syntax)
	result, info := analysis.Analyse(query, dialect, resolver(dialect))
	if slices.ContainsFunc(result.Columns, func(column analysis.Column) bool { return column.Name == "" }) {
		t.Error("a column has no name")
	}
	for _, f := range result.Findings {
		if f.Start > f.End || f.End > len(text) || f.Message == "" {
			t.Errorf("got the finding %+v", f)
		}
	}
	sql.Inspect(query, func(node sql.Node) bool {
		if e, ok := node.(*sql.Expr); ok {
			info.BindingOf(e)
			info.ScopesAt(e.Start)
		}
		return true
	})
	quick := analysis.Names(text, dialect, resolver(dialect))
	if quick == nil {
		return
	}
	if result.Understood && ((quick.Unknown == nil) != (result.Unknown == nil) || result.Unknown == nil && namesIn(quick) != namesIn(result)) {
		t.Errorf("Names gives %q, but Infer gives %q", namesIn(quick), namesIn(result))
	}
	fromReads := analysis.Names(text, dialect, func(name analysis.TableName) analysis.Table {
		if slices.ContainsFunc(quick.Reads, func(read analysis.Read) bool { return read.Name.Range == name.Range }) {
			return resolver(dialect)(name)
		}
		return analysis.Table{}
	})
	if fromReads == nil || namesIn(fromReads) != namesIn(quick) {
		t.Error("the names follow from a table that is not among the reads")
	}
}

func namesIn(result *analysis.Result) string {
	return join(result, func(column analysis.Column) string { return column.Name })
}
