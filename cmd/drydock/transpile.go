package main

import (
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"drydock/codegen/transpile"
	"drydock/compiler/load/catalog"
	"drydock/dialects"
	"drydock/parser/source"
)

func newTranspile() *cobra.Command {
	var dialect, catalogPath string
	var options transpile.Options
	var format source.Format
	cmd := &cobra.Command{
		Use:   "transpile [FILE | -]",
		Short: "Translate plain PostgreSQL queries for another dialect",
		Long: `Translate the PostgreSQL queries in a file, or on standard input, for another dialect.
What would not mean the same there is refused, and then nothing is printed.`,
		Example: `  drydock transpile report.sql --dialect snowflake --catalog catalog.csv
  echo 'select 7 / 2' | drydock transpile --dialect bigquery`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if dialect == "" {
				return usageError("say which dialect to translate for, as in --dialect duckdb")
			}
			go transpile.Prepare()
			var err error
			if options.Dialect, err = dialects.Lookup(dialect); err != nil {
				return reportUsage(cmd, format, err)
			}
			text, found := transpileFile(cmd, append(args, "-")[0], catalogPath, options)
			if _, err := io.WriteString(cmd.OutOrStdout(), text); err != nil {
				return err
			}
			return report(cmd, format, found)
		},
	}
	cmd.Flags().StringVar(&dialect, "dialect", "", "the dialect to translate for")
	cmd.Flags().StringVar(&catalogPath, "catalog", "", "a catalog.json or CSV `file` that gives the tables' column types")
	cmd.Flags().StringArrayVar(&options.PassThrough, "pass-through", nil, "a function that the target has too, as `name[:type]`; may be repeated")
	addFormatFlag(cmd, &format)
	return cmd
}

func reportUsage(cmd *cobra.Command, format source.Format, err error) error {
	if failure := withError(nil, err).Print(cmd.ErrOrStderr(), format, wantsColor(cmd.ErrOrStderr())); failure != nil {
		return failure
	}
	return exitStatus(exitUsage)
}

func transpileFile(cmd *cobra.Command, path, catalogPath string, options transpile.Options) (string, source.Diagnostics) {
	file, err := readInput(cmd, path)
	if err != nil {
		return "", withError(nil, err)
	}
	if catalogPath != "" {
		catalogFile, err := readInput(cmd, catalogPath)
		if err != nil {
			return "", withError(nil, err)
		}
		tables, found := catalog.Read(catalogFile, options.Dialect)
		if found.HasErrors() {
			return "", found
		}
		options.Resolve = catalogResolver(tables, options.Dialect)
	}
	text, found := transpile.Script(source.Verbatim(file.Span(0, len(file.Text))), options)
	return text.Value, found
}

// readInput reads a file, or standard input for "-".
func readInput(cmd *cobra.Command, path string) (*source.File, error) {
	if path != "-" {
		return source.Read(path, path)
	}
	data, err := io.ReadAll(cmd.InOrStdin())
	if err != nil {
		return nil, err
	}
	return source.Decode("<stdin>", data)
}

// catalogResolver finds the one table whose name ends as a query's does. Plain
// SQL has no profile to say which database and schema are meant.
func catalogResolver(tables *catalog.Catalog, dialect *dialects.Dialect) func([]string) transpile.Relation {
	byIdentifier := map[string][]dialects.Relation{}
	for _, r := range tables.Relations() {
		key := strings.ToLower(r.Identifier)
		byIdentifier[key] = append(byIdentifier[key], r)
	}
	return func(name []string) transpile.Relation {
		var matches []dialects.Relation
		for _, r := range byIdentifier[strings.ToLower(name[len(name)-1])] {
			stored := []string{r.Database, r.Schema, r.Identifier}[3-len(name):]
			if slices.EqualFunc(stored, name, func(a, b string) bool { return a == "" || strings.EqualFold(a, b) }) {
				matches = append(matches, r)
			}
		}
		var relation transpile.Relation
		if len(matches) == 1 {
			for _, column := range tables.Lookup(matches[0]).Columns {
				relation.Columns = append(relation.Columns, transpile.Column{Name: column.Name, Type: transpile.TypeIn(dialect, column.Type)})
			}
		}
		return relation
	}
}
