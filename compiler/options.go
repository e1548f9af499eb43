package compiler

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"os"
	"strconv"
	"time"

	"drydock/compiler/graph/selection"
	"drydock/compiler/load/environ"
	"drydock/compiler/render/dbt"
	"drydock/compiler/render/warehouse"
	"drydock/parser/source"
)

// Options says what to compile, and for what. Each field is the flag of the same
// name of `drydock compile`. The zero Options compiles the project in the
// working folder for its profile's default target. The tags say which ones [Options.AsCompiled] recalls.
type Options struct {
	ProjectDir string `json:"-"`
	// TargetPath is where [Result.Write] writes, from the project's folder.
	TargetPath string `json:"-"`

	ProfilesDir, Profile, Target string `json:",omitzero"`
	// Dialect, Database and Schema override the profile. With a Dialect, no profile is needed.
	Dialect, Database, Schema string `json:",omitzero"`
	// From is the dialect that the project's queries are written in, if they are to be transpiled.
	From string `json:",omitzero"`

	Select, Exclude                     []string `json:",omitzero"`
	Selector, State, IndirectSelection  string   `json:",omitzero"`
	ResourceTypes, ExcludeResourceTypes []string `json:",omitzero"`
	// Defer reads nodes that are not selected where the manifest in DeferState, or else in State, has them.
	Defer, FavorState bool   `json:",omitzero"`
	DeferState        string `json:",omitzero"`
	// Inline is a query to compile in place of the selection.
	Inline string `json:"-"`
	// Operation names a macro to call in place of the selection, with the YAML of Args.
	Operation, Args string `json:"-"`
	// Command, if set, is what templates take dbt's command to be.
	Command string `json:"-"`
	// Quiet leaves in the log only what templates print.
	Quiet bool `json:"-"`

	Vars                         string    `json:"-"` // YAML
	FullRefresh, StoreFailures   bool      `json:",omitzero"`
	Empty                        bool      `json:",omitzero"`
	Sample                       string    `json:",omitzero"`
	EventTimeStart, EventTimeEnd time.Time `json:",omitzero"`
	// ValidFor is how long a plan that holds the clock or the invocation id may be started. Zero is [DefaultValidFor].
	ValidFor time.Duration `json:",omitzero"`
	// Catalog and Answers are the paths of files that describe the warehouse.
	Catalog, Answers string `json:",omitzero"`
	NoValidate       bool   `json:",omitzero"`
	// WarnError has a test fail where it would warn. It leaves the severity of diagnostics alone.
	WarnError bool `json:",omitzero"`
	// NoWriteJSON has [Result.Write] leave manifest.json as it is.
	NoWriteJSON bool `json:"-"`
	// NoPartialParse is for the command's cache. [Compile] never has one.
	NoPartialParse bool `json:"-"`

	// Env holds the environment variables. Nil means those of this process.
	Env map[string]string `json:"-"`
	// Now, if set, is what the clock reads, and fixes invocation_id too. It wins over SOURCE_DATE_EPOCH.
	Now time.Time `json:"-"`

	// FaultsOnly leaves scripts empty where writing them can reveal no fault. Such a result is not to be written or run.
	FaultsOnly bool `json:"-"`
	// InvocationID, if set, is what templates see under that name.
	InvocationID string `json:"-"`

	// Trace maps the text that macros produce to the macros' own lines, at some cost in speed.
	Trace bool `json:"-"`
	// Files is where the project is read from. Nil means the disk, where [Result.Write] writes in any case.
	Files FileSystem `json:"-"`
	// Progress, if set, is told after each node how many are done. Several goroutines call it.
	Progress func(done, total int) `json:"-"`

	facts *Facts // if set, no file is read for them
}

// CodeUsage marks an option that makes no sense, whatever the project holds.
const CodeUsage source.Code = "usage"

// Selection returns the options that choose nodes.
func (o *Options) Selection() selection.Options {
	return selection.Options{
		Select: o.Select, Exclude: o.Exclude, Selector: o.Selector, Indirect: o.IndirectSelection, StateDir: o.State, TargetPath: o.TargetPath,
		ResourceTypes: o.ResourceTypes, ExcludeResourceTypes: o.ExcludeResourceTypes,
	}
}

// maySketch is false if an earlier manifest decides the selection or the names of nodes, or if no manifest is made.
// Sketches serve only the options that they were made with, so such a compile finds none either.
func (o *Options) maySketch() bool { return o.State == "" && !o.Defer && !o.isAside() }

// isAside reports whether a query or a macro takes the place of the selection, so that nothing is planned or written.
func (o *Options) isAside() bool { return o.Inline != "" || o.Operation != "" }

func (o *Options) environment() environ.Env {
	if o.Env == nil {
		return environ.Parse(os.Environ())
	}
	return o.Env
}

const fixedInvocationID = "00000000-0000-4000-8000-000000000000"

// A clock is the time and identity of one invocation, or the reason why there is none.
type clock struct {
	run dbt.Run
	err error
}

func (o *Options) readClock() *clock {
	run, err := o.run(o.environment())
	return &clock{run, err}
}

// run returns what templates can learn about this invocation.
func (o *Options) run(env environ.Env) (dbt.Run, error) {
	run := dbt.Run{
		StartedAt: o.Now.UTC(), InvocationID: fixedInvocationID,
		FullRefresh: o.FullRefresh, StoreFailures: o.StoreFailures, Empty: o.Empty, SourceDialect: o.From, Trace: o.Trace,
		IndirectSelection: o.IndirectSelection, Defer: o.Defer, FavorState: o.FavorState, Env: env, Command: o.Command, Quiet: o.Quiet,
	}
	switch epoch := env["SOURCE_DATE_EPOCH"]; {
	case !o.Now.IsZero():
	case epoch != "":
		seconds, err := strconv.ParseInt(epoch, 10, 64)
		if err != nil {
			return run, source.Errorf(source.Span{}, CodeUsage, "SOURCE_DATE_EPOCH is %q", epoch).
				WithHint("set it to a number of seconds since 1970, or unset it")
		}
		run.StartedAt = time.Unix(seconds, 0).UTC()
	default:
		run.StartedAt, run.InvocationID = time.Now(), newUUID()
	}
	run.InvocationID = cmp.Or(o.InvocationID, run.InvocationID)
	if o.Sample != "" {
		var err error
		if run.Sample, err = warehouse.ParseSample(o.Sample, run.StartedAt); err != nil {
			return run, source.Errorf(source.Span{}, CodeUsage, "--sample is %q: %v", o.Sample, err).
				WithHint("write '3 days', or '{start: 2024-07-01, end: 2024-07-08}'")
		}
	}
	return run, nil
}

// eventTimes returns the window that microbatch models load. An end that is zero follows from the clock.
func (o *Options) eventTimes(sample dbt.Sample) (start, end time.Time) {
	switch {
	case sample.Relative:
		return sample.Start, time.Time{}
	case o.Sample != "":
		return sample.Start, sample.End
	}
	return o.EventTimeStart, o.EventTimeEnd
}

func newUUID() string {
	var b [16]byte
	_, _ = rand.Read(b[:]) // documented never to fail
	b[6], b[8] = b[6]&0x0f|0x40, b[8]&0x3f|0x80
	return fmt.Sprintf("%x-%x-%x-%x-%x", b[:4], b[4:6], b[6:8], b[8:10], b[10:])
}
