// Package manifest describes a project as dbt's manifest does, in version 12
// of its schema.
//
// Each kind of node is described once, field by field, to a sink. One sink
// appends JSON, for [Write]; the other builds the dicts that templates see, for
// [Model], [Describe] and [FlatGraph]. [ReadState] compares a graph with a
// manifest that dbt or drydock wrote earlier.
package manifest

import (
	"crypto/md5"
	"encoding/hex"
	"io"
	"maps"
	"path"
	"slices"
	"time"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/pylib"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/dialects"
)

// FileName is the manifest's name in a target folder.
const FileName = "manifest.json"

const schemaURL = "https://schemas.getdbt.com/dbt/manifest/v12.json"

// A Run is what a manifest says about the compilation that wrote it.
type Run struct {
	InvocationID string
	StartedAt    time.Time
	TargetPath   string // the target folder, as compiled_path should show it

	// Compiled returns the SQL of a node, or false if it was not compiled. It is
	// called from several goroutines, and may be nil.
	Compiled func(*graph.Node) (string, bool)

	// EarlierFile is a manifest of the same nodes, and Earlier its layout. They are needed if some nodes are only sketches.
	EarlierFile io.ReaderAt
	Earlier     Layout
	// Layout, unless it is nil, is filled in.
	Layout *Layout
}

// A describer writes the parts of a manifest.
type describer struct {
	writer
	dialect        *dialects.Dialect
	run            Run
	createdAt      value.Value
	compiledFolder string

	lastConfig, lastUnrendered encodedConfig

	place    Place // of the node that is being written
	*placing       // nil unless it writes a manifest
}

func newDescriber(to sink, dialect *dialects.Dialect, run Run) *describer {
	return &describer{
		writer: writer{to}, dialect: dialect, run: run,
		createdAt: value.Int(max(run.StartedAt.Unix(), 0)), compiledFolder: path.Join(run.TargetPath, "compiled") + "/",
	}
}

// Describe returns a new dict of the fields of n, as templates see a node in
// `graph` or in generate_alias_name. It does not need n to be in a graph yet.
func Describe(dialect *dialects.Dialect, n *graph.Node) *value.Dict {
	return build(valueOptions{}, dialect, n, (*describer).nodeFields)
}

// nodeSections are the keys of a manifest that list enabled nodes, in dbt's order.
var nodeSections = []string{"nodes", "sources", "exposures", "metrics", "groups", "saved_queries", "semantic_models", "unit_tests", "functions"}

// sectionOf returns the key of the manifest that lists n when it is enabled.
func sectionOf(n *graph.Node) string {
	switch {
	case n.IsExecutable():
		return "nodes"
	case n.Kind == project.Source:
		return "sources"
	case n.Kind == project.SavedQuery:
		return "saved_queries"
	}
	return string(n.Kind) + "s"
}

// sectionsOf sorts the nodes of g into sections, each in the project's order, as in dbt.
func sectionsOf(g *graph.Graph) map[string][]*graph.Node {
	sections := map[string][]*graph.Node{}
	orphans := map[string]bool{}
	for _, n := range g.All {
		section := sectionOf(n)
		// dbt finds out too late to move a test of a disabled node.
		if n.Orphan && n.Kind == project.Test && g.Node(n.ID) == nil && !orphans[n.ID] {
			orphans[n.ID] = true
		} else if !n.Config.Enabled() {
			section = "disabled"
		} else if (n.Index < 0 || g.Nodes[n.Index] != n) && g.Node(n.ID) != n {
			continue
		}
		sections[section] = append(sections[section], n)
	}
	return sections
}

func (run *Run) compiled(n *graph.Node) (string, bool) {
	if run.Compiled == nil {
		return "", false
	}
	return run.Compiled(n)
}

// Write streams the manifest of g to w.
func Write(w io.Writer, g *graph.Graph, run Run) error {
	if run.Layout != nil {
		*run.Layout = Layout{Places: make([]Place, len(g.All))}
	}
	sections, macros := sectionsOf(g.NamesOnly()), indexMacros(g.Project) // a look-up would give a copy of a node in All
	linked := slices.Concat(g.Nodes, slices.DeleteFunc(slices.Clone(sections["nodes"]), func(n *graph.Node) bool { return !n.Orphan }))
	pieces := []piece{func(d *describer) {
		d.open("", false)
		d.metadata(g.Project)
	}}
	for _, name := range nodeSections {
		pieces = append(pieces, byID(name, sections[name], run.textSize, (*describer).write)...)
	}
	pieces = slices.Concat(pieces,
		section("macros", len(macros.all), short, func(d *describer, i int) { d.macro(macros.all[i], macros) }),
		[]piece{func(d *describer) {
			d.docs(g.Project)
			d.selectors(g.Project)
		}},
		disabled(sections["disabled"]),
		byID("parent_map", linked, short, func(d *describer, n *graph.Node) { d.ids(n.Parents) }),
		byID("child_map", linked, short, func(d *describer, n *graph.Node) { d.ids(n.Children) }),
		[]piece{func(d *describer) {
			d.groupMap(g)
			d.close(false)
		}},
	)
	return stream(w, pieces, g.Project.Target.Dialect, run)
}

func (d *describer) metadata(p *project.Project) {
	started := d.run.StartedAt.UTC().Format("2006-01-02T15:04:05.000000Z")
	id := md5.Sum([]byte(p.Root.Name))
	d.object("metadata", func() {
		d.text("dbt_schema_version", schemaURL)
		d.text("dbt_version", pylib.DbtVersion)
		d.text("generated_at", started)
		d.optional("invocation_id", d.run.InvocationID)
		d.text("invocation_started_at", started)
		d.object("env", func() {
			for name, text := range p.Env.Metadata() {
				d.name(name)
				d.text("", text)
			}
		})
		d.text("project_name", p.Root.Name)
		d.text("project_id", hex.EncodeToString(id[:]))
		d.null("user_id")
		d.flag("send_anonymous_usage_stats", false)
		d.text("adapter_type", d.dialect.Name)
		d.quoting(project.Quoting{Database: &p.Quoting.Database, Schema: &p.Quoting.Schema, Identifier: &p.Quoting.Identifier})
		d.text("run_started_at", started)
	})
}

func (d *describer) docs(p *project.Project) {
	d.object("docs", func() {
		for _, pkg := range p.Packages {
			for _, doc := range pkg.Docs {
				d.name(doc.ID())
				d.object("", func() {
					d.identity(doc.Name, "doc", pkg, doc.Path, doc.OriginalPath, doc.ID())
					d.text("block_contents", doc.Text)
				})
			}
		}
	})
}

func (d *describer) selectors(p *project.Project) {
	d.object("selectors", func() {
		for _, selector := range p.Selectors.Get("selectors").AsList() {
			if name := selector.Get("name"); name != nil {
				d.name(name.Text)
				d.document("", selector)
			}
		}
	})
}

func disabled(nodes []*graph.Node) []piece {
	namesakes := map[string][]*graph.Node{}
	for _, n := range nodes {
		namesakes[n.ID] = append(namesakes[n.ID], n)
	}
	ids := slices.Sorted(maps.Keys(namesakes))
	return section("disabled", len(ids), short, func(d *describer, i int) {
		d.name(ids[i])
		d.list("", func() {
			for _, n := range namesakes[ids[i]] {
				d.write(n)
			}
		})
	})
}

func (d *describer) groupMap(g *graph.Graph) {
	members := map[string][]string{}
	for _, group := range g.Groups {
		members[group.Name] = []string{}
	}
	for _, n := range g.Nodes {
		if len(members) == 0 {
			break // as in most projects, which spares a look at every node
		}
		if group := n.Group(); members[group] != nil && n.Kind != project.UnitTest {
			members[group] = append(members[group], n.ID)
		}
	}
	d.object("group_map", func() {
		for _, group := range slices.Sorted(maps.Keys(members)) {
			d.name(group)
			d.texts("", members[group])
		}
	})
}

func (d *describer) ids(nodes []*graph.Node) {
	var space [16]string
	d.texts("", sortedIDs(space[:0], nodes))
}

// sortedIDs returns the IDs of nodes, in the space of ids.
func sortedIDs(ids []string, nodes []*graph.Node) []string {
	for _, n := range nodes {
		ids = append(ids, n.ID)
	}
	slices.Sort(ids)
	return ids
}
