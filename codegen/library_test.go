package codegen

import (
	"io/fs"
	"path"
	"strings"
	"testing"

	"drydock/dialects"
	"drydock/parser/sql"
)

func TestEveryTemplateParses(t *testing.T) {
	for _, name := range dialects.Names() {
		d, err := dialects.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, folder := range d.TemplateFolders() {
			files, _ := fs.Glob(folder, "templates/*.sql")
			for _, file := range files {
				if _, err := libraryOf(d).template(strings.TrimSuffix(path.Base(file), ".sql")); err != nil {
					t.Errorf("%s: %s/%s: %v", name, folder.Name, file, err)
				}
			}
		}
	}
}

func TestPrepare(t *testing.T) {
	got := prepare("{# why #}\n  {% if a %}{% if b %}\nselect 1;\n{% endif %}{% endif %}\n{% if c %}x{% endif %}\n")
	want := "{% sql %}{# why #}{% if a %}{% if b %}select 1" + endMark + "\n{% endif %}{% endif %}{% if c %}x{% endif %}\n{% endsql %}"
	if got != want {
		t.Errorf("got %q", got)
	}
}

func TestDollarQuoteAvoidsItsBody(t *testing.T) {
	for body, tag := range map[string]string{"a": "$$", "a $$ b": "$body1$", "a$": "$body1$", "$$ $body1$": "$body2$"} {
		if got := dollarQuote(body); got != tag+body+tag {
			t.Errorf("%q became %q", body, got)
		}
	}
}

func TestIndentLeavesLiteralsAlone(t *testing.T) {
	got := indent("select 'a\nb',\n\n\"c\nd\" -- e\nfrom t", 1, sql.Syntax{})
	if want := "    select 'a\nb',\n\n    \"c\nd\" -- e\n    from t"; got != want {
		t.Errorf("got %q", got)
	}
}
