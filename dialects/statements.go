package dialects

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"drydock/parser/sql"
)

// Statements holds the facts that shape a script. The statements themselves
// are in the folder's templates.
type Statements struct {
	// Folders lists where templates are looked for, if not along the chain of parents.
	Folders []string `yaml:"folders"`

	Begin  string `yaml:"begin"`
	Commit string `yaml:"commit"`
	// KeepTerminator is true if a statement that runs alone needs its semicolon.
	KeepTerminator bool `yaml:"keep_terminator"`
	// Block, if set, has sql_header and the statements that follow it sent
	// together, so that they may declare variables, and need no session.
	Block *Block `yaml:"block"`

	// Swap builds a replacement under a scratch name, then renames it.
	// Otherwise CREATE OR REPLACE does the work.
	Swap bool `yaml:"swap"`
	// BuildsFirst fills that replacement before the transaction opens, where nothing else has to come before it.
	BuildsFirst bool `yaml:"builds_first"`
	// BoundUnless is set if a view has to be dropped before what it reads is
	// replaced. It names the setting that frees a view of that when it is false.
	BoundUnless string `yaml:"bound_unless"`
	// TypedCreateAs is true if CREATE TABLE takes both column definitions and a query.
	TypedCreateAs bool `yaml:"typed_create_as"`
	// StageInSchema puts staged rows beside the target. Otherwise their name
	// has one part, which starts with StagePrefix.
	StageInSchema bool   `yaml:"stage_in_schema"`
	StagePrefix   string `yaml:"stage_prefix"`
	// StageAsView makes an incremental model's stage a temporary view, whose name has one part even so.
	StageAsView bool `yaml:"stage_as_view"`
	// StageMaxBytes limits a stage name of one part, if it has to be shorter than others.
	StageMaxBytes int `yaml:"stage_max_bytes"`
	// UnaliasedTarget is true if the table that a statement changes cannot have an alias.
	UnaliasedTarget bool `yaml:"unaliased_target"`
	// Inline lists the templates of a load that read its rows once. They get
	// the query itself in place of staged rows.
	Inline []string `yaml:"inline"`
	// LoopsOverBatches is true if the templates each_batch and restage can run many batches of a microbatch model.
	LoopsOverBatches bool `yaml:"loops_over_batches"`
	// ScopesBatches is true if each batch after the first needs the template own_scope, so as to declare the same names again.
	ScopesBatches bool `yaml:"scopes_batches"`
	// InnerOrder has to follow the ORDER BY of a view or a subquery that does not limit its rows.
	InnerOrder string `yaml:"inner_order"`
	// Delete opens a DELETE from the table declared as {1} and known as {2}.
	Delete Pattern `yaml:"delete"`

	// NullSafeEquals compares two values so that null equals null.
	NullSafeEquals Pattern `yaml:"null_safe_equals"`
	// NullSafeJoin is set if the engine cannot hash that comparison, and gives
	// one that it can. Rows with a partly null key then get a pass of their own.
	NullSafeJoin Pattern `yaml:"null_safe_join"`
	// SinglePass gives all rows that comparison instead, so that one statement loads them.
	SinglePass bool `yaml:"single_pass"`
	// NullKeysMatch is true if dbt's adapter lets an incremental model's wholly null key match itself.
	NullKeysMatch bool `yaml:"null_keys_match"`
	// Rounded gives {1} the sized type {2}, whose scale is {3}. It is empty if check_contract does that to the staged rows.
	Rounded Pattern `yaml:"rounded"`
	// Now is the time of a snapshot's run.
	Now string `yaml:"now"`
	// Timestamp writes a moment, given in UTC as 2024-01-31 23:59:59.5.
	Timestamp Pattern `yaml:"timestamp"`

	// Dynamic is set if column lists can be filled in when a script runs.
	Dynamic *DynamicSQL `yaml:"dynamic"`
	Seeds   SeedRules   `yaml:"seeds"`
}

// A Block is the words, if any, around statements that are sent together.
type Block struct {
	Open  string `yaml:"open"`
	Close string `yaml:"close"`
}

// A Pattern is SQL in which {1} and {2} stand for arguments.
type Pattern string

// Fill returns p with its arguments in place.
func (p Pattern) Fill(arguments ...string) string {
	var filled strings.Builder
	size := len(p)
	for _, argument := range arguments {
		size += len(argument)
	}
	filled.Grow(size)
	for rest := string(p); ; {
		before, after, found := strings.Cut(rest, "{")
		filled.WriteString(before)
		if !found {
			return filled.String()
		}
		filled.WriteString(arguments[after[0]-'1'])
		rest = after[len("1}"):]
	}
}

// DynamicSQL says how to write an expression that computes a statement.
type DynamicSQL struct {
	Quoting `yaml:",inline"`
	// ByStatement gives each statement that lists columns to the template live_statement, in place of live_columns.
	ByStatement bool `yaml:"by_statement"`
	// Columns, Values and Assignments stand, inside the quotes, for the lists
	// that the template live_columns computes.
	Columns     string `yaml:"columns"`
	Values      string `yaml:"values"`
	Assignments string `yaml:"assignments"`
	// Copied and Comparisons are set if the engine cannot take a row as one value.
	// They stand for the names, and the equalities, of the columns in Assignments.
	// Column stands for one quoted name while live_columns computes those.
	Copied      string `yaml:"copied"`
	Comparisons string `yaml:"comparisons"`
	Column      string `yaml:"column"`
}

// SeedRules says how a seed's rows are written.
type SeedRules struct {
	QuoteColumns bool `yaml:"quote_columns"` // unless the seed's config says
	// An INSERT ends once it has BatchRows rows or BatchBytes bytes.
	BatchRows  int    `yaml:"batch_rows"`
	BatchBytes int    `yaml:"batch_bytes"`
	True       string `yaml:"true"`
	False      string `yaml:"false"`
	// Typed makes a value of type {2} from the string literal {1}. {3} is the type without its size.
	Typed Pattern `yaml:"typed"`
	// Declared has, by lower-case name, the types in column_types whose text dbt's adapter reads otherwise than that would.
	Declared map[string]SeedType `yaml:"declared"`
}

// A SeedType says how the text of a seed becomes a value of one type.
type SeedType struct {
	// Words gives the SQL for some texts, in lower case. Typed, if it is set, stands in for [SeedRules.Typed].
	Words map[string]string `yaml:"words"`
	Typed Pattern           `yaml:"typed"`
}

// A Materialization is a kind of relation that a model can be. The template
// create_<name> makes it.
type Materialization struct {
	// Kind is the relation's kind as DROP names it, such as "materialized view".
	Kind string `yaml:"kind"`
	// ListedAs is its kind in the catalog, if that differs.
	ListedAs string `yaml:"listed_as"`
	// InPlace is true if the template replaces the relation even where others are swapped.
	InPlace bool `yaml:"in_place"`
	// InPlaceWhen makes that so for the given values of some settings.
	InPlaceWhen Condition `yaml:"in_place_when"`
	// Requires lists the settings that a model has to make.
	Requires []string `yaml:"requires"`
}

// everywhere lists the materializations of a model that no dialect has to declare.
var everywhere = []string{"incremental", "ephemeral"}

// Builds reports whether a materialization is built in for the dialect.
func (d *Dialect) Builds(materialized string) bool {
	return d.Materializations[materialized] != nil || slices.Contains(everywhere, materialized) || materialized == "snapshot"
}

// MaterializationNames returns the built-in materializations of a model, in order.
func (d *Dialect) MaterializationNames() []string {
	return slices.Sorted(slices.Values(slices.AppendSeq(slices.Clone(everywhere), maps.Keys(d.Materializations))))
}

// A Strategy is a value of incremental_strategy.
type Strategy struct {
	// Template names its statements, and Keyless those for a model with no unique_key, if they differ.
	Template string `yaml:"template"`
	Keyless  string `yaml:"keyless"`
	// Requires lists the config keys that a model has to set, and Refuses those that it must not.
	Requires []string `yaml:"requires"`
	Refuses  []string `yaml:"refuses"`
	// Because is set if dbt can build such a model. It says why no script can, and what to do.
	Because string `yaml:"because"`
	// When limits the strategy to the given values of some settings, such as file formats.
	When Condition `yaml:"when"`
	// Equal gives, for a field of a setting, the config key that has to have the same value.
	Equal map[string]string `yaml:"equal"`
}

// TemplateFor returns the name of the strategy's statements for a model with or without a unique_key.
func (s *Strategy) TemplateFor(keyed bool) string {
	if keyed {
		return s.Template
	}
	return cmp.Or(s.Keyless, s.Template)
}

// StrategyName returns the strategy of a model that chose the given one, which may be none.
func (d *Dialect) StrategyName(chosen string, keyed bool) string {
	switch {
	case chosen != "" && chosen != "default":
		return chosen
	case keyed:
		return d.DefaultStrategy.Keyed
	}
	return d.DefaultStrategy.Keyless
}

// StrategyMacro returns the name of the macro by which a project defines a strategy.
func StrategyMacro(strategy string) string {
	return "get_incremental_" + strings.ReplaceAll(strategy, "+", "_") + "_sql"
}

// A Condition lists, for some settings, the values that meet it.
type Condition map[string][]string

// DefaultStrategy names the strategy of a model that chooses none.
type DefaultStrategy struct {
	Keyed   string `yaml:"keyed"`
	Keyless string `yaml:"keyless"`
}

// A Setting declares a config key that the dialect's templates read.
type Setting struct {
	Type SettingType `yaml:"type"`
	// Default is the value of a text or a bool that is not set.
	Default string `yaml:"default"`
	// Because says why a key is refused, and what to do.
	Because string `yaml:"because"`
	// Only, if set, is the one materialization that reads the key. "table" takes in all that are stored as one.
	Only string `yaml:"only"`
	// When, if set, limits it to the given values of keys beside it, which have no When themselves.
	When Condition `yaml:"when"`
	// Rendered is true if a text, or its default, is Jinja to be rendered as a hook is.
	Rendered bool `yaml:"rendered"`
	// OneOf lists the values of a text, in lower case, if they are limited.
	OneOf []string `yaml:"one_of"`
	// ElseDropped is true for a field of a record that dbt leaves out whole where the field has another value.
	ElseDropped bool `yaml:"else_dropped"`
	// Columns is true if its texts name columns of the table, unless it is one of OrWords.
	Columns bool      `yaml:"columns"`
	OrWords sql.Words `yaml:"or_words"`
	// Fields are those of a record, and Required marks one that it must have.
	Fields   map[string]*Setting `yaml:"fields"`
	Required bool                `yaml:"required"`
}

// A SettingType is the shape of a setting's value.
type SettingType string

// The shapes.
const (
	BoolSetting    SettingType = "bool"
	TextSetting    SettingType = "text"    // or a number
	TextsSetting   SettingType = "texts"   // one text is a list of one
	PairsSetting   SettingType = "pairs"   // a mapping with any keys
	RecordSetting  SettingType = "record"  // a mapping with the declared fields
	RecordsSetting SettingType = "records" // a list of those
	// RefusedSetting is a key of dbt's adapter that would change the result, and that no template honors.
	RefusedSetting SettingType = "refused"
	// IgnoredSetting is one that SQL cannot carry out, and that changes no table. It gets a warning.
	IgnoredSetting SettingType = "ignored"
)

// Support is what an engine does with a kind of constraint.
type Support string

// The levels of support. A kind that a dialect does not list is left out of the table's definition.
const (
	Enforced   Support = "enforced"
	Unenforced Support = "unenforced"
)

// Scratch returns the name of a relation that stands beside target while a script runs.
func (d *Dialect) Scratch(target Relation, suffix string) Relation {
	if name, ok := d.ParseName(target.Identifier); ok && !target.Quote.Identifier && !d.isBare(target.Identifier) {
		target.Identifier, target.Quote.Identifier = name, true // the project wrote the quotes itself
	}
	target.Identifier = d.Shorten(target.Identifier + suffix)
	return target
}

// Stage returns the name of a temporary table for a script that builds target.
func (d *Dialect) Stage(target Relation, suffix string) Relation {
	if d.Statements.StageInSchema {
		return d.Scratch(target, suffix)
	}
	stage := d.Scratch(target, suffix)
	stage.Identifier = shorten(d.Statements.StagePrefix+stage.Identifier, cmp.Or(d.Statements.StageMaxBytes, d.Names.MaxBytes))
	stage.Database, stage.Schema = "", ""
	return stage
}
