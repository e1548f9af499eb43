// Package report writes a compiled project as one HTML page for people to read.
//
// Start with [Write]. The page holds its own style, script and data, and its
// content security policy forbids everything else, so it never uses a network.
// The same project gives the same bytes.
//
// The project's text reaches the page in two ways, and stays text in both:
// through the template, which escapes it, and as JSON, which the script puts
// only into text nodes. The script draws one node at a time, and unpacks its SQL
// only then, so a large project opens as quickly as its graph can be drawn.
package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/json"
	"io"
	"strings"
	"sync"

	"github.com/flosch/pongo2/v6"

	"drydock/compiler"
	"drydock/parser/source"
)

// FileName is the page's usual name in the target folder.
const FileName = "report.html"

//go:embed page
var assets embed.FS

// Write writes the page for the result of [compiler.Compile]. It shows as much
// as there is: if the project could not be loaded, only why.
func Write(w io.Writer, result *compiler.Result) error {
	page, err := readPage()
	if err != nil {
		return err
	}
	shown := shownNodes(result)
	columns := make(chan string, 1) // tracing takes one core
	go func() { columns <- packColumns(result, shown) }()
	found := findingsOf(result, shown)
	// It escapes "<", so the text is safe inside a script element.
	outline, err := json.Marshal(outlineOf(result, shown, found))
	if err != nil {
		return err
	}
	variables := pongo2.Context{
		"findings": found.list, "faults": found.faults(),
		"outline":  string(outline),
		"listings": packListings(result, shown, found), "perBlock": perBlock,
		"columns": <-columns,
	}
	if result.Project != nil {
		variables["project"], variables["target"], variables["dialect"] = result.Project.Root.Name, result.Project.Target.Name, result.Dialect.String()
	}
	return page.template.ExecuteWriter(variables.Update(page.assets), w)
}

// A page is the part of a report that is the same for every project.
type page struct {
	template *pongo2.Template
	assets   pongo2.Context
}

var readPage = sync.OnceValues(func() (page, error) {
	template, err := pongo2.FromString(asset("report.html"))
	style := asset("report.css")
	script := asset("dom.js", "project.js", "search.js", "layout.js", "camera.js", "diagram.js", "listing.js", "views.js", "columns.js", "visits.js", "main.js")
	return page{template, pongo2.Context{"style": style, "styleHash": policyHash(style), "script": script, "scriptHash": policyHash(script)}}, err
})

// Prepare does the part of [Write] that needs no result.
func Prepare() {
	_, _ = readPage() // Write reports the error
}

// asset returns the named files of the page, joined. Line endings become those
// that a browser hashes, whatever a checkout made of them.
func asset(names ...string) string {
	var joined strings.Builder
	for _, name := range names {
		data, _ := assets.ReadFile("page/" + name) // it is embedded
		file, _ := source.Decode(name, data)
		joined.WriteString(file.Text)
	}
	return joined.String()
}

// policyHash returns the name by which a content security policy allows an inline element.
func policyHash(content string) string {
	sum := sha256.Sum256([]byte(content))
	return "sha256-" + base64.StdEncoding.EncodeToString(sum[:])
}
