package analysis

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"drydock/codegen/analysis/types"
	"drydock/dialects"
	"drydock/parser/source"
	"drydock/parser/sql"
)

// Infer returns what follows from query, as [sql.Parse] read it with the dialect's syntax.
func Infer(query *sql.Query, dialect *dialects.Dialect, resolve Resolver, declared ...Declared) *Result {
	uses := spareUses.Get().(*[]use)
	*uses = slices.Grow((*uses)[:0], query.Exprs)[:query.Exprs]
	a := newAnalyser(query, dialect, resolve, *uses)
	a.declared = declared
	result := a.run(query)
	clear(*uses)
	spareUses.Put(uses)
	return result
}

var spareUses = sync.Pool{New: func() any { return new([]use) }}

// Analyse is [Infer] with the side tables.
func Analyse(query *sql.Query, dialect *dialects.Dialect, resolve Resolver, declared ...Declared) (*Result, *Info) {
	a := newAnalyser(query, dialect, resolve, make([]use, query.Exprs))
	a.declared = declared
	a.info = newInfo(a.uses)
	result := a.run(query)
	a.info.Influences = sortedInfluences(a.influences)
	return result, a.info
}

// An analyser is the state of one pass.
type analyser struct {
	text     string
	dialect  *dialects.Dialect
	rules    *dialects.ColumnRules
	types    *types.System
	resolve  Resolver
	declared []Declared

	ctes          map[string]*cte        // those in scope, by key
	tables        map[string]resolved    // by the parts of the name
	columnTypes   map[string]*types.Type // the types of tables' columns, by their spelling
	subqueryNames map[*sql.Query]string  // the first column of each scalar subquery
	uses          []use                  // by the ID of the expression
	reads         []Read
	strays        []TableName // the names without a schema that are neither a CTE nor a table that is known
	findings      []Finding
	quiet         int // above zero where what looks wrong may not be
	depth         int
	spent         int
	joins         bool

	outline  sql.Outline // zero unless only names are asked for
	needsAll bool        // they cannot be told that way

	info       *Info   // nil unless it is asked for
	places     *Places // the same
	influences []Influence
}

func newAnalyser(query *sql.Query, dialect *dialects.Dialect, resolve Resolver, uses []use) *analyser {
	return &analyser{text: query.Text, dialect: dialect, rules: &dialect.Columns, types: types.For(dialect), resolve: resolve, uses: uses}
}

func (a *analyser) run(query *sql.Query) *Result {
	// The first syntax error may be the cause of all else that looks wrong.
	if i := slices.IndexFunc(query.Problems, func(p sql.Problem) bool { return p.Wrong }); i >= 0 {
		a.report(query.Problems[i].Range, CodeSyntax, query.Problems[i].Message, query.Problems[i].Hint)
		a.quiet++
	}
	output := a.settled(a.query(query, &scope{}))
	if !a.skims() {
		a.requireStorable(output)
		a.requireQualified()
	}
	slices.SortStableFunc(a.findings, func(x, y Finding) int { return cmp.Compare(x.Start, y.Start) })
	result := &Result{Unknown: output.gap, Reads: a.reads, Findings: a.findings, Understood: query.Problems == nil, Joins: a.joins}
	if gap := a.pastLimit(query); a.isSpent() {
		return &Result{Unknown: gap, Reads: a.reads, Joins: a.joins}
	} else if gap != nil && result.Unknown != nil {
		gap.Range, result.Unknown = output.gap.Range, gap
	}
	result.Columns = make([]Column, 0, len(output.fields))
	for _, f := range a.numberUnnamed(output) {
		if f.Name != "" {
			result.Columns = append(result.Columns, a.kept(f.Column))
		} else if result.Unknown == nil {
			result.Unknown = &Gap{Range: f.at, Reason: "the name of this column is up to the engine", Remedy: "give it an alias with AS"}
		}
	}
	for _, s := range output.suppliers {
		if s.table != "" {
			result.PassThrough = append(result.PassThrough, PassThrough{s.table, s.except})
		} else {
			result.Untraced = true
		}
	}
	return result
}

// Stored returns a name as the engine keeps it.
func Stored(dialect *dialects.Dialect, name sql.Name) string {
	stored := dialect.Stored(name.Text, name.Quoted)
	if limit := dialect.Names.MaxBytes; dialect.Columns.TruncatesNames && len(stored) > limit {
		return strings.ToValidUTF8(stored[:limit], "")
	}
	return stored
}

func (a *analyser) stored(name sql.Name) string { return Stored(a.dialect, name) }

// key returns what all spellings of a name share.
func (a *analyser) key(name sql.Name) string { return a.dialect.ColumnKey(a.stored(name)) }

// typeOf returns the structure of a column's type.
func (a *analyser) typeOf(c *Column) *types.Type {
	if c.typ.String() == c.Type {
		return c.typ
	}
	t, ok := a.columnTypes[c.Type]
	if !ok {
		if a.columnTypes == nil {
			a.columnTypes = map[string]*types.Type{}
		}
		t = c.Structure(a.types)
		a.columnTypes[c.Type] = t
	}
	return t
}

// kept returns a column of the result as other queries see it.
func (a *analyser) kept(c Column) Column {
	if c.typ.Is(types.Nulls) {
		return c.withType(a.types.Kept(c.typ))
	}
	return c
}

// maxFindings bounds those of one query.
const maxFindings = 1000

func (a *analyser) report(at sql.Range, code source.Code, message, hint string) {
	a.add(Finding{Range: at, Code: code, Message: message, Hint: hint})
}

func (a *analyser) warn(at sql.Range, code source.Code, message, hint string) {
	a.add(Finding{Range: at, Code: code, Message: message, Hint: hint, Warning: true})
}

func (a *analyser) add(f Finding) {
	if a.quiet == 0 && len(a.findings) < maxFindings {
		a.findings = append(a.findings, f)
	}
}
