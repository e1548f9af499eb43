// Package project reads a dbt project: its settings, packages,
// macros, documentation and resources.
//
// Start with [Load]. It renders the Jinja in YAML, but never a resource's body;
// what a body says through config() is added by [Resource.ResolveConfig].
// A [Project] never changes, except through [Project.Complete], so any number of goroutines may share it.
package project

import (
	"sync"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/environ"
	"drydock/compiler/load/profile"
	"drydock/dialects"
	"drydock/internal/files"
	"drydock/parser/jinja"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// Options says which project to load, and for what.
type Options struct {
	Dir     string // the folder of dbt_project.yml
	Profile profile.Options
	Vars    string // the YAML of --vars
	Env     environ.Env
	Files   files.System // nil means the disk
	// Stop, once closed, ends any long evaluation of the Jinja in YAML. It may be nil.
	Stop <-chan struct{}

	// Globals gives Jinja in YAML the names that only the caller knows, such as
	// invocation_id, run_started_at and flags. It returns nil for any other, and may be nil.
	Globals func(name string) value.Value

	// OnDialect, if set, is told the target's dialect as soon as that is known, before any folder is searched.
	OnDialect func(*dialects.Dialect)

	// Cache, if set, spares later loads the parsing of unchanged files, and gives the project its [Digests].
	Cache *Cache
	// History, if set, lets files of properties wait until they are needed. It does not go with a Cache.
	History *History
}

// A Project is a root package, the packages that it uses, and all they declare.
type Project struct {
	Root     *Package
	Packages []*Package // the root first, then by name
	Target   *profile.Target
	Env      environ.Env
	// Files is where to read what loading does not, such as seeds.
	Files files.System
	// Digests is nil unless the project was loaded with a [Cache].
	Digests *Digests

	// Resources is in a fixed order: by package, then by file, and operations last.
	Resources []*Resource

	// Quoting is the dialect's policy with the root's "quoting" over it.
	// It does not apply to sources.
	Quoting dialects.Policy
	// Dispatch maps a macro namespace to its search_order.
	Dispatch map[string][]string
	// Flags is the root's "flags", and Selectors the tree of selectors.yml.
	// Either may be nil.
	Flags, Selectors *yaml.Node
	// TargetPath is the root's target-path as written, or [DefaultTargetPath].
	TargetPath string
	TargetSpan source.Span // zero if it is not written

	// Inputs lists the folders in which a change can alter the project, for a
	// watcher. Subfolders are listed too, and so are folders that do not exist yet.
	Inputs []string

	// Postponable lists the files of properties that a later [History] may let wait. It is nil without a History.
	Postponable []string

	system      files.System
	files       []*file    // in the order of Resources; nil without Digests
	postponed   *postponed // nil unless its History held
	stop        <-chan struct{}
	hasLinks    bool // so that one file may go by several names
	installPath string
	// flatTestArguments makes "arguments" an ordinary argument of generic tests.
	flatTestArguments bool

	variables *sync.Map // the names that env_var() was asked for
	cliVars   *value.Dict
	globals   func(name string) value.Value
}

// A Package is the root project or one that it uses.
type Package struct {
	Name    string
	Version string
	Dir     string      // its folder, for the operating system
	Span    source.Span // of its name in dbt_project.yml

	// RestrictAccess keeps other packages from its models that are not public.
	RestrictAccess bool

	Macros []*Macro // by file, then in order
	Docs   []*Doc

	project    *Project
	shownDir   string // its folder in messages, from the root's
	folders    map[role][]string
	vars       *value.Dict
	levels     map[Kind]*level
	operations []*Resource
	docs       map[string]*Doc
	macros     map[string]*Macro
}

// A Macro is a macro, test or materialization block, found but not parsed.
type Macro struct {
	// Name is dbt's: "test_x" for a test block, and
	// "materialization_x_default" or the like for a materialization.
	Name    string
	Package *Package
	Path    string      // its file, from the package's folder
	Span    source.Span // the whole block, with its tags
	Block   jinja.Block

	// PatchPath, Description and Entry come from YAML, as in [Properties].
	PatchPath   string
	Description string
	Entry       *yaml.Node
}

// ID returns dbt's unique_id.
func (m *Macro) ID() string { return "macro." + m.Package.Name + "." + m.Name }

// A Doc is a docs block.
type Doc struct {
	Name               string
	Package            *Package
	Path, OriginalPath string // as in [Resource]
	Span               source.Span
	Text               string
}

// ID returns dbt's unique_id.
func (d *Doc) ID() string { return "doc." + d.Package.Name + "." + d.Name }

// IsRoot reports whether p is the project being compiled.
func (p *Package) IsRoot() bool { return p == p.project.Root }

// Files returns [Project.Files].
func (p *Package) Files() files.System { return p.project.Files }

// Package returns the package with the given name, or nil.
func (p *Project) Package(name string) *Package {
	for _, pkg := range p.Packages {
		if pkg.Name == name {
			return pkg
		}
	}
	return nil
}
