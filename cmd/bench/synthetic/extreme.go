package synthetic

import (
	"fmt"
	"strings"
)

// A Shape is a kind of project that is large in one way.
type Shape struct {
	Name string // with a %d for the size
	Size int    // at which it is larger than most real projects
	Make func(size int) Project
}

// Shapes lists the extreme projects.
func Shapes() []Shape {
	return []Shape{
		{"a package of %d macros", 5000, manyMacros},
		{"%d models, of which 20 walk graph", 2000, graphWalkers},
		{"a chain of %d ephemeral models", 200, ephemeralChain},
		{"a chain of %d tables, each tested against the first", 4000, testedChain},
		{"models of %d columns", 2000, wideModels},
		{"one YAML file of %d KB", 5000, largeYAML},
		{"a seed of %d MB", 100, largeSeed},
		{"%d tests", 20000, manyTests},
	}
}

func manyMacros(macros int) Project {
	p := empty()
	p["packages.yml"] = "packages: [{local: kit}]\n"
	p["kit/dbt_project.yml"] = "name: kit\n"
	for i := range macros / 2 {
		p[fmt.Sprintf("kit/macros/m%d.sql", i)] = fmt.Sprintf(`{%% macro m%[1]d(xs) %%}{{ return(adapter.dispatch('m%[1]d', 'kit')(xs)) }}{%% endmacro %%}
{%% macro default__m%[1]d(xs) -%%}
  {%% for x in xs | map('trim') | select %%}{{ dbt.hash(x) }} as {{ x | lower }}_%[1]d{{ ', ' if not loop.last }}{%% endfor %%}
{%%- endmacro %%}
`, i)
	}
	for i := range macros / 10 {
		p[fmt.Sprintf("models/uses_%d.sql", i)] = fmt.Sprintf(
			"select 1 as id {%% for n in range(%d, %d) %%}, {{ kit['m' ~ n](['a', 'b', 'c', 'd']) }}{%% endfor %%} from raw.t", i, i+20)
	}
	return p
}

func graphWalkers(models int) Project {
	p := Typical(models)
	for i := range 20 {
		p[fmt.Sprintf("models/walker_%d.sql", i)] = `select 'start' as name {% if execute %}
{% for node in graph.nodes.values() if node.resource_type == 'model' and 'report' in node.tags %}
union all select '{{ node.schema }}.{{ node.alias }}: {{ node.depends_on.nodes | length }}'
{% endfor %}{% endif %}`
	}
	return p
}

func ephemeralChain(length int) Project {
	p := empty()
	p["models/link_0.sql"] = "select 1 as id, 0 as depth"
	for i := range length {
		p[fmt.Sprintf("models/link_%d.sql", i+1)] = fmt.Sprintf(
			"{{ config(materialized='ephemeral') }}\nwith above as (select * from {{ ref('link_%d') }})\nselect id, depth + 1 as depth from above", i)
	}
	p["models/last.sql"] = fmt.Sprintf("{{ config(materialized='incremental', unique_key='id') }}\nselect * from {{ ref('link_%d') }}", length)
	return p
}

func testedChain(length int) Project {
	p := empty()
	p["dbt_project.yml"] += "models: {+materialized: table}\n"
	p["models/link_0.sql"] = "select 1 as id"
	var properties strings.Builder
	for i := 1; i <= length; i++ {
		p[fmt.Sprintf("models/part_%d/link_%d.sql", i/modelsPerFolder, i)] = fmt.Sprintf("select * from {{ ref('link_%d') }}", i-1)
		fmt.Fprintf(&properties, `  - name: link_%d
    columns:
      - name: id
        data_tests:
          - relationships: {arguments: {to: "ref('link_0')", field: id}}
`, i)
	}
	p["models/links.yml"] = "models:\n" + properties.String()
	return p
}

func wideModels(columns int) Project {
	p := empty()
	p["models/wide.sql"] = "select\n" + lines(columns, "    cast(%[1]d as integer) as c%[1]d,\n") + "    1 as id"
	p["models/merged.sql"] = "{{ config(materialized='incremental', unique_key='id', incremental_strategy='merge') }}\n" +
		"select a.* from {{ ref('wide') }} as a join {{ ref('wide') }} as b using (id)"
	p["models/listed.sql"] = "select {% for c in adapter.get_columns_in_relation(ref('merged')) %}{{ c.quoted }}, {% endfor %} 1 as last from {{ ref('merged') }}"
	return p
}

func largeYAML(kilobytes int) Project {
	p := empty()
	table := "      - name: t%d\n        columns:\n" + lines(10, "          - name: c%d\n            description: What this column holds, in a sentence of usual length.\n")
	p["models/sources.yml"] = "sources:\n  - name: raw\n    tables:\n" + lines(kilobytes*1000/len(table), table)
	p["models/first.sql"] = "select * from {{ source('raw', 't0') }}"
	return p
}

func largeSeed(megabytes int) Project {
	var csv strings.Builder
	csv.WriteString("id,name,price,sold_on,in_stock\n")
	for i := 0; csv.Len() < megabytes<<20; i++ {
		fmt.Fprintf(&csv, "%d,\"Item %d, the buyer's choice\",%d.%02d,2024-%02d-%02d,%t\n", i, i*7, i%1000, i%100, i%12+1, i%28+1, i%3 == 0)
	}
	p := empty()
	p["seeds/items.csv"] = csv.String()
	return p
}

func manyTests(tests int) Project {
	const columns = 25
	p := empty()
	for i := range tests / (4 * columns) {
		p[fmt.Sprintf("models/m%d.sql", i)] = "select " + lines(columns, "%[1]d as c%[1]d, ") + "1 as id"
		p[fmt.Sprintf("models/m%d.yml", i)] = fmt.Sprintf("models:\n  - name: m%d\n    columns:\n", i) + lines(columns, `      - name: c%d
        data_tests:
          - unique
          - not_null
          - accepted_values: {arguments: {values: [a, b, c]}}
          - relationships: {arguments: {to: "ref('m0')", field: id}}
`)
	}
	return p
}
