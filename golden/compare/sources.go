package compare

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"hash/fnv"
	"path/filepath"
	"slices"
	"strings"

	"drydock/compiler/graph"
	"drydock/compiler/jinja/value"
	"drydock/compiler/load/project"
	"drydock/internal/parallel"
	"drydock/parser/source"
)

// A Role is the part that a source plays in making a script.
type Role string

// The roles. They are stored, so they keep their spelling.
const (
	NodeRole   Role = "node" // its query, config and properties; the name is its script's path, or its id
	MacroRole  Role = "macro"
	VarRole    Role = "var"
	TargetRole Role = "target"
	FactsRole  Role = "facts" // a catalog or an answers file
)

// A Source is what one file says of one node, macro or variable. It is finer
// than a file, so that an edit to one macro does not implicate those beside it.
type Source struct {
	Role Role
	Name string
	File string // from the project's folder
}

// Compare orders sources by role, name and file.
func (s Source) Compare(other Source) int {
	return cmp.Or(cmp.Compare(s.Role, other.Role), cmp.Compare(s.Name, other.Name), cmp.Compare(s.File, other.File))
}

// Digests maps each source of a project to a short hash of its content. Hashes
// explain a change. Only for a node that waits do they decide that there is one.
type Digests map[Source]string

func (d Digests) add(s Source, content string) {
	hash := fnv.New32a()
	_, _ = hash.Write([]byte(d[s] + content)) // a hash never fails
	d[s] = hex.EncodeToString(hash.Sum(nil))
}

// optionsFile stands for the file of what flags and golden cases set.
const optionsFile = "(options)"

// Digests returns those of r, which must have compiled as far as its graph.
func (r *Revision) Digests() Digests {
	nodes := r.Graph.Nodes
	contents := make([]map[string]string, len(nodes))
	parallel.Runs(len(nodes), func(i int) { contents[i] = r.contentByFile(nodes[i]) })
	digests := make(Digests, 2*len(nodes))
	for i, n := range nodes {
		for file, content := range contents[i] {
			digests.add(Source{NodeRole, nodeName(n), file}, content)
		}
	}
	for _, pkg := range r.Project.Packages {
		for _, m := range pkg.Macros {
			digests.add(Source{MacroRole, m.Name, m.Span.Path()}, m.Span.Text())
		}
		r.addVars(digests, pkg.DeclaredVars(), pkg.Span.Path(), "")
	}
	r.addVars(digests, r.Project.CLIVars(), optionsFile, "")

	target, file := r.Project.Target, optionsFile
	if target.Dir != "" && r.options.Dialect == "" {
		file = "profiles.yml"
	}
	digests.add(Source{TargetRole, "", file}, fmt.Sprintln(r.Dialect, target.Name, target.Database, target.Schema))
	for _, filename := range []string{r.options.Catalog, r.options.Answers} {
		if filename != "" {
			digests.add(Source{FactsRole, "", filepath.Base(filename)}, textOf(filename))
		}
	}
	return digests
}

func nodeName(n *graph.Node) string { return cmp.Or(n.OutputPath, n.ID) }

// contentByFile returns what each file says of n.
func (r *Revision) contentByFile(n *graph.Node) map[string]string {
	own := n.Span.Path()
	content := map[string]string{own: n.Body.Text()}
	switch {
	case n.Kind == project.Seed:
		content[own] = textOf(n.Filename())
	case n.Kind == project.Source:
		content[own] = r.Dialect.Render(n.Relation)
	case n.Test != nil:
		for _, argument := range n.Test.Arguments {
			content[own] += argument.Name + value.Repr(argument.Value)
		}
	case n.UnitTest != nil:
		for _, fixture := range append(slices.Clip(n.UnitTest.Given), n.UnitTest.Expect) {
			content[own] += fixture.SQL.Text()
			for _, row := range fixture.Rows {
				content[own] += value.Repr(row)
			}
		}
	}
	for key, setting := range n.Config.All() {
		// What config() sets is in the body already, and its value may come from a variable.
		if at := n.Config.Span(key); !at.IsZero() && (at.Path() != own || n.Body.IsZero()) {
			content[at.Path()] += key + value.Repr(setting)
		}
	}
	if file, text := properties(n); text != "" {
		content[file] += text
	}
	return content
}

// properties returns the YAML of n that reaches its script: a contract, and descriptions that are persisted.
func properties(n *graph.Node) (file, text string) {
	persisted, _ := n.Config.Mapping("persist_docs") // a wrong one has been reported
	if n.Entry == nil || !n.Config.ContractEnforced() && persisted.Len() == 0 {
		return "", ""
	}
	var out strings.Builder
	describe := func(constraints []project.Constraint) {
		for _, c := range constraints {
			fmt.Fprintln(&out, c.Type, c.Name, c.Expression, c.Columns, c.To, c.ToColumns)
		}
	}
	fmt.Fprintln(&out, n.Description)
	describe(n.Constraints)
	for _, column := range n.Columns {
		fmt.Fprintln(&out, column.Name, column.DataType, column.IsQuoted(), column.Description)
		describe(column.Constraints)
	}
	return n.Entry.Span.Path(), out.String()
}

// addVars adds variables, and those that are set for one package under its name.
func (r *Revision) addVars(digests Digests, vars *value.Dict, file, scope string) {
	for name, setting := range vars.All() {
		name := value.ToString(name)
		if scoped, ok := setting.(*value.Dict); ok && scope == "" && r.Project.Package(name) != nil {
			r.addVars(digests, scoped, file, name)
		} else {
			digests.add(Source{VarRole, name, file}, scope+value.Repr(setting))
		}
	}
}

// textOf returns the text of a file. If it is at fault, the compiler has said so.
func textOf(filename string) string {
	file, err := source.Read(filename, filename)
	if err != nil {
		return ""
	}
	return file.Text
}
