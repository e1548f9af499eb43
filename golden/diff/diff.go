// Package diff shows how the SQL that will run differs between a git commit and the working tree.
//
// Start with [Run]. It compiles both, the commit from a temporary copy, so the
// working tree, the index and the stash stay as they are. What git does not
// have, such as installed packages and profiles.yml, is taken from the disk for both.
package diff

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"drydock/compiler"
	"drydock/compiler/load/deps"
	"drydock/compiler/load/project"
	"drydock/golden/compare"
	"drydock/internal/ospath"
	"drydock/parser/source"
)

// The codes of this package's diagnostics.
const (
	CodeGit          source.Code = "git"
	CodeOldRevision  source.Code = "old-revision"
	CodeSamePackages source.Code = "same-packages"
)

// Options says what to compare.
type Options struct {
	// Ref names the commit. "main..." is where HEAD branched from main.
	Ref string
	// Compile applies to both revisions. A selection in it picks the scripts to compare.
	Compile compiler.Options
	// IgnoreFormat leaves out scripts that differ only in space, comments and the case of keywords.
	IgnoreFormat bool
	// Fold shows a script without its guards and upkeep, unless only those differ.
	Fold bool
}

// A Report is what changed since a commit.
type Report struct {
	Ref, Commit string
	// Diagnostics holds the errors and warnings that the change introduced, and those about the comparison itself.
	Diagnostics source.Diagnostics
	// Compared is false if an error kept either revision from loading.
	Compared bool
	Packages []PackageChange
	Changes  []compare.Change
	// Waiting holds the nodes that wait for the warehouse. Their questions and sources were compared.
	Waiting compiler.Waiting
	Impact
}

// Run compares the working tree with the commit.
func Run(ctx context.Context, options Options) *Report {
	r := &Report{Ref: options.Ref}
	if err := r.run(ctx, options); err != nil {
		d, ok := errors.AsType[*source.Diagnostic](err)
		if !ok {
			d = source.Errorf(source.Span{}, CodeGit, "cannot copy the project at %s: %v", r.Ref, err).
				WithHint("check that git has the commit's files, and that the folder for temporary files has space")
		}
		r.Diagnostics = append(r.Diagnostics, d)
	}
	return r
}

func (r *Report) run(ctx context.Context, options Options) (err error) {
	settings := options.Compile
	settings.Trace = true // as for `check`
	only := compare.TakeSelection(&settings)
	home := ospath.Real(settings.ProjectDir)
	c, err := findCommit(ctx, home, options.Ref)
	if err != nil {
		return err
	}
	r.Commit = c.id
	m, err := newMirror(c)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, m.remove()) }()

	copied := make(chan error, 1)
	go func() { copied <- m.provide(home) }()
	now := compile(settings)
	now.Narrow(only)
	r.Waiting = now.Waiting
	if err := <-copied; err != nil || now.Warehouse == nil {
		r.Diagnostics = now.Diagnostics
		return err
	}
	old, err := r.compileOld(m, home, &settings, now)
	if err != nil {
		return err
	}
	var judging sync.WaitGroup
	defer judging.Wait()
	judging.Go(func() { r.judge(old, now, []string{settings.Catalog, settings.Answers}, m.root.Name()) })
	if r.compare(old.Revision, now.Revision, options.IgnoreFormat); options.Fold {
		r.fold(old.Revision, now.Revision)
	}
	return nil
}

// compileOld points settings at the mirror, and compiles the project as the commit has it. It has no Revision if there was no project yet.
func (r *Report) compileOld(m *mirror, home string, settings *compiler.Options, now revision) (revision, error) {
	if !deps.IsProject(m.path(home)) {
		return revision{}, nil
	}
	if err := m.provideInputs(home, settings, now.Project); err != nil {
		return revision{}, err
	}
	locked, err := r.providePackages(m, home, settings.Vars, now.Project)
	if err = errors.Join(err, m.finish()); err != nil {
		return revision{}, err
	}
	if !locked {
		r.warnOfPackages(m, home)
	}
	old := compile(*settings)
	if old.Warehouse == nil {
		for _, d := range errorsIn(old.Diagnostics) {
			r.Diagnostics = append(r.Diagnostics, r.atCommit(d, m.root.Name()))
		}
		return revision{}, source.Errorf(source.Span{}, CodeOldRevision, "the project at %s does not load, so there is nothing to compare with", r.Ref).
			WithHint("name another commit, or supply what the errors above ask for")
	}
	return old, nil
}

// provideInputs provides what a compile reads beside the project's own files, and points settings at the mirror.
func (m *mirror) provideInputs(home string, settings *compiler.Options, now *project.Project) error {
	var err error
	for _, pkg := range now.Packages[1:] {
		err = errors.Join(err, m.provide(filepath.Join(ospath.Real(filepath.Dir(pkg.Dir)), filepath.Base(pkg.Dir))))
	}
	mirrored := func(filename string) string {
		if filename == "" {
			return ""
		}
		filename = ospath.Real(filename)
		err = errors.Join(err, m.provide(filename))
		return m.path(filename)
	}
	for _, name := range []string{compiler.CatalogFile, compiler.AnswersFile} { // they may not be committed
		if _, absent := os.Stat(filepath.Join(home, name)); absent == nil {
			mirrored(filepath.Join(home, name))
		}
	}
	settings.ProjectDir, settings.Catalog = m.path(home), mirrored(settings.Catalog)
	if settings.Answers != "" {
		mirrored(filepath.Dir(settings.Answers)) // it may name files beside it
		settings.Answers = mirrored(settings.Answers)
	}
	if now.Target.Dir != "" {
		folder := ospath.Real(now.Target.Dir)
		settings.ProfilesDir = m.path(folder)
		err = errors.Join(err, m.provide(filepath.Join(folder, "profiles.yml")))
	}
	ignored, listErr := m.commit.ignored(home)
	for _, filename := range ignored {
		m.borrow(filename)
	}
	return errors.Join(err, listErr)
}

func (r *Report) compare(old, now *compare.Revision, ignoreFormat bool) {
	if r.Compared = true; old == nil {
		r.Changes = now.Changes(nil, false)
		now.Explain(r.Changes, nil)
		r.Selection = selectionOf(now.Graph, now.Graph.Nodes)
		return
	}
	before := old.ByPath()
	if old.Setup == "" {
		before[compare.SetupPath] = compare.Script{Text: now.Setup} // it has none, which is no change of the user's
	}
	// What has an error now is not removed, though it has no script.
	maps.DeleteFunc(before, func(path string, script compare.Script) bool {
		if script.Node == nil {
			return now.Setup == ""
		}
		n := now.Graph.Node(script.Node.ID)
		return n != nil && now.Node(n) != nil && now.Node(n).Failed
	})
	now.Scripts = slices.DeleteFunc(now.Scripts, func(script compare.Script) bool { return script.Node != nil && now.Node(script.Node).Failed })
	if r.Changes = now.Changes(before, ignoreFormat); len(r.Changes) > 0 {
		now.Explain(r.Changes, old.Digests())
		r.Impact = assess(old, now, r.Changes)
	}
}
