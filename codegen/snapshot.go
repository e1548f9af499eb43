package codegen

import (
	"cmp"
	"strings"

	"drydock/codegen/ir"
)

// snapshot stages the query's rows as new versions. It then ends the current
// versions that have changed or gone, and inserts a version for each key that
// is left without one.
func (b *builder) snapshot(query string) {
	s := b.Snapshot
	quote := b.dialect.Quote
	b.vars.Update(variables{
		"snapshot": s,
		"meta": ir.SnapshotColumns{
			ID: quote(s.Meta.ID), UpdatedAt: quote(s.Meta.UpdatedAt), IsDeleted: quote(s.Meta.IsDeleted),
			ValidFrom: quote(s.Meta.ValidFrom), ValidTo: quote(s.Meta.ValidTo),
		},
		"hash": b.hash,
	})
	updatedAt := cmp.Or(s.UpdatedAt, b.dialect.Statements.Now)
	id := cmp.Or(s.ID, b.hash(append(keyOn(s.Key, ""), updatedAt)...))
	versions := b.fragment("snapshot_versions", variables{"query": query, "id": id, "updated_at": updatedAt})
	if b.Load == nil {
		b.replace(versions)
		return
	}

	stage := b.stage(b.Load.Stage, versions)
	b.prepareLoad(stage)
	b.changeSchema()
	b.vars.Update(variables{
		"is_current":   b.isCurrent,
		"never_update": lowered(s.Meta.Names()),
		"now":          b.dialect.Statements.Now,
	})
	dest, _ := b.aliases(b.target, destAlias)
	b.atomically(b.dialect.Features.Transactions, func() {
		b.write(&rowSteps{render: b.endVersions, source: sourceAlias, dest: dest})
	})
	b.unstage(stage)
}

// endVersions returns the statements that end the versions which have changed or gone.
func (b *builder) endVersions(gaps bool) string {
	copied := b.quoted(b.snapshotted())
	if gaps {
		copied = []string{copiedGap}
	}
	vars := variables{"copied": copied, "has_changed": func(dest string) string { return b.hasChanged(dest, gaps) }}
	statements := b.render("snapshot_end_changed", vars)
	if b.Snapshot.HardDeletes != ir.Ignore {
		statements += b.render("snapshot_end_deleted", vars)
	}
	return statements
}

// hash returns the SQL for the id of a version.
func (b *builder) hash(parts ...string) string {
	return b.fragment("snapshot_id", variables{"parts": parts})
}

// snapshotted returns the query's own columns, as far as they are known.
func (b *builder) snapshotted() []string {
	return except(columnNames(b.Load.Columns), b.Snapshot.Meta.Names())
}

// isCurrent is the condition that the version known as dest has not ended.
func (b *builder) isCurrent(dest string) string {
	validTo := dest + "." + b.dialect.Quote(b.Snapshot.Meta.ValidTo)
	if b.Snapshot.Current == "" {
		return validTo + " is null"
	}
	return "(" + validTo + " is null or " + validTo + " = " + b.Snapshot.Current + ")"
}

// hasChanged is the condition that a staged row differs from the version known as dest.
func (b *builder) hasChanged(dest string, gaps bool) string {
	s := b.Snapshot
	var changed string
	switch {
	case s.Changed != "":
		aliases := strings.NewReplacer(ir.SnapshotTarget+".", dest+".", ir.SnapshotSource+".", sourceAlias+".")
		changed = "(" + aliases.Replace(s.Changed) + "\n)" // it may end in a comment
	case s.ByTime:
		validFrom := b.dialect.Quote(s.Meta.ValidFrom)
		changed = dest + "." + validFrom + " < " + sourceAlias + "." + validFrom
	case gaps && s.Check == nil:
		changed = "not (" + comparisonsGap + ")"
	default:
		checked := s.Check
		if checked == nil {
			checked = b.expressions(b.snapshotted())
		}
		changed = "not (" + b.sameRow(checked, nil, s.Meta.Names(), sourceAlias, dest) + ")"
	}
	if s.Meta.IsDeleted == "" {
		return changed
	}
	return "(" + changed + " or " + dest + "." + b.dialect.Quote(s.Meta.IsDeleted) + " = 'True')"
}
