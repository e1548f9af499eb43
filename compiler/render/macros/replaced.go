package macros

import (
	"maps"
	"slices"
	"strings"

	"drydock/compiler/jinja/template"
	"drydock/compiler/load/project"
	"drydock/dialects"
)

// A Point is a part of a script that dbt's materializations leave to macros. Our templates write it,
// unless the project has replaced one of those. The built-in macro _at_<point> then calls them as dbt does.
type Point string

// The points.
const (
	Session          Point = "session"
	SessionEnd       Point = "session_end"
	Schema           Point = "schema"
	Hooks            Point = "hooks"
	Refresh          Point = "refresh"
	Table            Point = "table"
	View             Point = "view"
	MaterializedView Point = "materialized_view"
	Indexes          Point = "indexes"
	ScratchName      Point = "scratch_name"
	Swap             Point = "swap"
	StageName        Point = "stage_name"
	Stage            Point = "stage"
	Unstage          Point = "unstage"
	SchemaChange     Point = "schema_change"
	Load             Point = "load"
	SnapshotFirst    Point = "snapshot_first"
	Snapshot         Point = "snapshot"
	SnapshotTime     Point = "snapshot_time"
	SnapshotID       Point = "snapshot_id"
	SeedTable        Point = "seed_table"
	SeedRows         Point = "seed_rows"
	TestLimit        Point = "test_limit"
	TestStore        Point = "test_store"
	Test             Point = "test"
	Grants           Point = "grants"
	Revoke           Point = "revoke"
	Docs             Point = "docs"
	// Every is a point of all scripts. Each materialization is one too, under its own name.
	Every Point = "every"
)

// Macro returns the name of the built-in macro that serves p.
func (p Point) Macro() string { return "_at_" + string(p) }

// replaceable is the facts of a dialect's replaceable.yml, each folder's added to its parent's.
type replaceable []struct {
	At []Point `yaml:"at"`
	// Calls lists the macros that the built-in ones call where dbt's do, and Refuses those that only dbt's call.
	Calls   []string `yaml:"calls"`
	Refuses []string `yaml:"refuses"`
	// With is a config key, or key=value, that has to be set for dbt to call them.
	With string `yaml:"with"`
}

// A Replacement is a macro of the project that stands for one of dbt's at some point.
type Replacement struct {
	*template.Macro
	// Refused is true if dbt would call it there, for a node that sets the config With, and we cannot.
	Refused bool
	With    string

	at Point
}

// Replacements holds those that the nodes of one package see. It is nil for most projects.
type Replacements map[Point][]Replacement

// Replacements returns the macros that take the place of dbt's own for the nodes of pkg.
func (x *Index) Replacements(pkg *project.Package) Replacements { return x.replacements[pkg.Name] }

// IsReplacement reports whether m is among the [Index.Replacements] of any package.
func (x *Index) IsReplacement(m *template.Macro) bool { return x.replaces[m] }

// readReplaceable returns the uses of each macro, with no Macro filled in.
func readReplaceable(dialect *dialects.Dialect) (map[string][]Replacement, error) {
	uses := map[string][]Replacement{}
	return uses, dialect.ReadLayers("replaceable.yml", func(text []byte) error {
		var entries replaceable
		err := dialects.DecodeFacts(text, &entries)
		for _, entry := range entries {
			for _, point := range entry.At {
				for i, name := range slices.Concat(entry.Calls, entry.Refuses) {
					uses[name] = append(uses[name], Replacement{Refused: i >= len(entry.Calls), With: entry.With, at: point})
				}
			}
		}
		return err
	})
}

func (x *Index) findReplacements(uses map[string][]Replacement) {
	defined := map[string]bool{}
	for _, pkg := range x.project.Packages {
		for _, m := range pkg.Macros {
			_, bare, _ := strings.Cut(m.Name, "__")
			for _, name := range [...]string{m.Name, bare} {
				if uses[name] != nil {
					defined[name] = true
				}
			}
		}
	}
	names := slices.Sorted(maps.Keys(defined))
	x.replacements, x.replaces = map[string]Replacements{}, map[*template.Macro]bool{}
	for _, pkg := range x.project.Packages {
		for _, name := range names {
			for _, m := range x.replacing(x.Visible(pkg), name) {
				if x.replaces[m] = true; x.replacements[pkg.Name] == nil {
					x.replacements[pkg.Name] = Replacements{}
				}
				for _, use := range uses[name] {
					use.Macro = m
					x.replacements[pkg.Name][use.at] = append(x.replacements[pkg.Name][use.at], use)
				}
			}
		}
	}
}

// replacing returns the project's macros that a call of name leads to, directly or by dispatch.
func (x *Index) replacing(visible Scope, name string) []*template.Macro {
	dispatched, _ := x.Dispatch(visible, name, Builtin) // there may be none
	found := []*template.Macro{visible.Get(name), dispatched}
	for _, prefix := range x.prefixes { // one adapter's macro calls another's by its whole name
		if x.packages[Builtin][prefix+"__"+name] != nil {
			found = append(found, visible.Get(prefix+"__"+name))
		}
	}
	return slices.DeleteFunc(found, func(m *template.Macro) bool { return m == nil || m.Package == Builtin })
}
