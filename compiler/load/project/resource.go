package project

import (
	"crypto/sha256"
	"encoding/hex"
	"path"
	"strings"
	"time"

	"drydock/compiler/jinja/value"
	"drydock/compiler/load/config"
	"drydock/dialects"
	"drydock/internal/borrow"
	"drydock/parser/source"
	"drydock/parser/yaml"
)

// A Kind is dbt's resource_type.
type Kind string

// The kinds of resource.
const (
	Model         Kind = "model"
	Seed          Kind = "seed"
	Snapshot      Kind = "snapshot"
	Analysis      Kind = "analysis"
	Test          Kind = "test" // generic if [Resource.Test] is set, otherwise singular
	Operation     Kind = "operation"
	Function      Kind = "function"
	Source        Kind = "source"
	UnitTest      Kind = "unit_test"
	Exposure      Kind = "exposure"
	Group         Kind = "group"
	Metric        Kind = "metric"
	SemanticModel Kind = "semantic_model"
	SavedQuery    Kind = "saved_query"
)

// IsRefable reports whether ref() finds resources of kind k.
func (k Kind) IsRefable() bool { return k == Model || k == Seed || k == Snapshot }

// A Language is what a resource's body is written in.
type Language string

// The languages. A resource with no body has none.
const (
	SQL    Language = "sql"
	Python Language = "python"
)

// A Resource is one thing that a project declares, as far as it is known
// before its body is rendered. Disabled ones are included, since config() may
// still enable them, so two resources can share an ID. It never changes, and
// neither may the values in it: hand a template a copy.
type Resource struct {
	Kind    Kind
	ID      string // dbt's unique_id, such as "model.shop.orders"
	Name    string // for a source, the table's name
	Package *Package
	FQN     []string

	// Path and OriginalPath are dbt's path and original_file_path. The second
	// is the declaring file, from the package's folder.
	Path, OriginalPath string

	// Span is where to point a message about the resource as a whole.
	Span source.Span

	// Body is dbt's raw_code, without surrounding space. It is a Jinja template
	// if Language is [SQL]. A generic test has none: see [GenericTest].
	Body     source.Span
	Language Language

	// References holds the dependencies that rendering Body does not reveal:
	// those of Python models, foreign keys, unit tests, exposures and the
	// semantic layer.
	References []Reference

	// Properties is never nil.
	*Properties

	// What only some kinds have.
	Test     *GenericTest
	Source   *SourceTable
	UnitTest *UnitTestCase
	Hook     *RunHook

	declared  config.Config    // the package's settings, then those in YAML properties
	overrides []config.Setting // the root project's, for a resource of another package
	ownTags   []string         // tags that are not config, such as those of a tested column
	static    []config.Setting // what a generic test or a Python model says of itself
	yamlTags  tagRange
	checksum  func() string      // nil unless it covers more than Body
	isFile    bool               // its body is all of a file
	inBlock   bool               // its file declares several resources with one Path
	isFixture bool               // a seed whose rows stand in a unit test, read by the delimiter in its properties
	ifEnabled source.Diagnostics // faults that dbt overlooks in a disabled resource
}

// Properties is what a YAML file says about a resource, apart from its config.
// Access, group, meta, docs and contract are config wherever they are written.
type Properties struct {
	// PatchPath is dbt's patch_path, such as "shop://models/schema.yml", or empty.
	PatchPath string
	// Entry is the resource's mapping in that file, with its Jinja rendered, or
	// nil. It has the properties that only describe: an exposure's owner, a
	// metric's type_params, a function's arguments, a model's time_spine.
	Entry *yaml.Node

	Description string
	Columns     []*Column
	Constraints []Constraint

	// Version and LatestVersion are zero unless the model has versions.
	Version, LatestVersion Version
	DeprecationDate        time.Time // zero if there is none
}

// A Column is a column as YAML documents it.
type Column struct {
	Name        string
	Span        source.Span // of the name
	Description string
	DataType    string // empty if not given
	Quote       *bool  // nil if not given
	Constraints []Constraint
	Tags        []string
	Meta        *value.Dict // nil if there is none
	Granularity string
	Entry       *yaml.Node  // the whole mapping
	Extra       []yaml.Pair // the part of it that dbt passes through unread
}

// IsQuoted reports whether the column says "quote: true".
func (c *Column) IsQuoted() bool { return c.Quote != nil && *c.Quote }

// A ConstraintType is the type of a [Constraint].
type ConstraintType string

// The types of constraint.
const (
	NotNull    ConstraintType = "not_null"
	Unique     ConstraintType = "unique"
	PrimaryKey ConstraintType = "primary_key"
	ForeignKey ConstraintType = "foreign_key"
	Check      ConstraintType = "check"
	Custom     ConstraintType = "custom"
)

// A Constraint belongs to a column or to a model.
type Constraint struct {
	Type       ConstraintType
	Span       source.Span
	Name       string
	Expression string
	Columns    []string // only on a model's constraint

	// To is a foreign key's target as written, such as "ref('orders')", and
	// Target is what that means, or nil if there is no To.
	To        string
	Target    *Reference
	ToColumns []string

	WarnUnenforced, WarnUnsupported bool
}

// A Reference names another resource, as ref(), source() or metric() would.
type Reference struct {
	// Kind is Model for ref(), which also finds seeds and snapshots, or else
	// Source, Metric, SemanticModel or Function.
	Kind       Kind
	Package    string // empty if not given
	SourceName string // the first argument of source()
	Name       string
	Version    Version
	Span       source.Span
}

// A GenericTest is one use of a test macro in a YAML file. Its query is what
// the macro returns for the arguments.
type GenericTest struct {
	Name      string // such as "unique"; the macro is test_unique
	Namespace string // the macro's package, if it was written

	// Tested is the resource whose properties hold the test, and Target is the
	// ref() or source() that its "model" argument makes.
	Tested *Resource
	Target Reference

	ColumnName string // quoted if the column asks for it; empty for a whole table
	FileKey    string // dbt's file_key_name, such as "models.orders"

	// Arguments is dbt's test_metadata.kwargs, in its order and not rendered.
	// It includes column_name and model.
	Arguments []Argument

	columns []string // only in a stand-in, which has no arguments
}

// An Argument is a keyword argument of a generic test. [yaml.Locate] finds the
// text of a string in Value within Span.
type Argument struct {
	Name  string
	Value value.Value
	Span  source.Span
}

// A SourceTable is what only a source has. Freshness, loaded_at_field, meta and
// tags are in its config.
type SourceTable struct {
	SourceName string
	// Relation is the table's full name, with defaults and quoting applied.
	Relation dialects.Relation
	// Quoting holds only the choices that were written.
	Quoting Quoting

	SourceDescription string
	SourceMeta        *value.Dict // nil if there is none
	Loader            string

	// UnrenderedDatabase and UnrenderedSchema are as written, or empty.
	UnrenderedDatabase, UnrenderedSchema string
}

// Quoting says which parts of a name are quoted. Nil leaves the default.
type Quoting struct {
	Database, Schema, Identifier, Column *bool
}

// Over returns policy with the choices of q in place of its own.
func (q Quoting) Over(policy dialects.Policy) dialects.Policy {
	choose := func(choice *bool, fallback bool) bool {
		if choice == nil {
			return fallback
		}
		return *choice
	}
	return dialects.Policy{
		Database:   choose(q.Database, policy.Database),
		Schema:     choose(q.Schema, policy.Schema),
		Identifier: choose(q.Identifier, policy.Identifier),
	}
}

// A RunHook is an entry of on-run-start or on-run-end.
type RunHook struct {
	AtEnd bool // on-run-end
	Index int  // within its package's list
}

// A UnitTestCase runs a model on given rows. A test of a versioned model
// becomes one resource for each version.
type UnitTestCase struct {
	Model  *Resource
	Given  []Fixture
	Expect Fixture

	// Macros, Vars and EnvVars are the overrides. None is nil.
	Macros, Vars, EnvVars *value.Dict
}

// A FixtureFormat is how a [Fixture] was written.
type FixtureFormat string

// The formats of a fixture.
const (
	FixtureDict FixtureFormat = "dict"
	FixtureCSV  FixtureFormat = "csv"
	FixtureSQL  FixtureFormat = "sql"
)

// A Fixture is the rows of one input of a unit test, or the expected ones.
type Fixture struct {
	Span source.Span

	// Input is as written: "this", or a call, whose meaning is in Target.
	// Both are empty for the expected rows.
	Input  string
	Target *Reference

	Format FixtureFormat
	File   string // the name of the fixture file, if one was named

	// Rows maps column names to values, whether they came from YAML, CSV or a
	// seed. As in dbt, the first row without nulls comes first. SQL is set
	// instead for [FixtureSQL].
	Rows []*value.Dict
	SQL  source.Span
}

// CompiledPath returns where dbt writes the resource below target/compiled and
// target/run, such as "shop/models/schema.yml/unique_orders_id.sql".
// It never leads out of the package's folder there.
func (r *Resource) CompiledPath() string {
	inside := r.OriginalPath
	switch {
	case r.Kind == UnitTest:
		inside += "/" + path.Dir(inside) + "/" + r.VersionedName() + ".sql"
	case r.inBlock:
		inside = path.Join(inside, r.Name+".sql")
	case path.Base(r.Path) != path.Base(inside):
		inside += "/" + r.Path
	}
	if strings.Contains(inside, "..") {
		inside = strings.ReplaceAll(inside, "../", "__/")
	}
	return path.Clean(r.Package.Name + "/" + inside) // one allocation fewer than path.Join, for every node
}

// Checksum returns dbt's checksum of the text that defines r. For a snapshot block, that is its whole file.
func (r *Resource) Checksum() string {
	if r.checksum != nil {
		return r.checksum()
	}
	return Checksum(r.Body.Text())
}

// Checksum returns the SHA-256 of text without its surrounding space, in hexadecimal.
func Checksum(text string) string {
	text = strings.TrimSpace(text)
	hash := sha256.Sum256(borrow.Bytes(text))
	return hex.EncodeToString(hash[:])
}

// IsEmpty reports whether r is a file with nothing in it. dbt never selects one.
func (r *Resource) IsEmpty() bool { return !r.Body.IsZero() && r.Body.Start == r.Body.End }

// VersionedName tells apart the copies of a unit test that run on each version
// of a model. For any other resource it is the name.
func (r *Resource) VersionedName() string {
	if r.UnitTest == nil || r.UnitTest.Model.Version.IsZero() {
		return r.Name
	}
	return r.Name + "_v" + r.UnitTest.Model.Version.Text
}

// DefaultAlias returns the alias of a resource whose config names none.
func (r *Resource) DefaultAlias() string {
	if r.Version.IsZero() {
		return r.Name
	}
	return r.Name + "_v" + strings.ReplaceAll(r.Version.Text, ".", "_")
}

// Filename returns the declaring file's name for the operating system. Seeds
// are not read while loading, so this is how to open one.
func (r *Resource) Filename() string {
	return r.Package.filename(r.OriginalPath)
}

// MacroName returns the name of the macro that makes the test's query, without its namespace.
func (t *GenericTest) MacroName() string { return "test_" + t.Name }

// isQuery reports whether r is all of a file of SQL, as a model is. Loading makes nothing else of its text.
func (r *Resource) isQuery() bool { return r.isFile && r.Language == SQL }
