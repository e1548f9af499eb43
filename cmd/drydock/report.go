package main

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"drydock/compiler"
	"drydock/compiler/load/deps"
	htmlreport "drydock/compiler/tools/report"
	"drydock/internal/heap"
	"drydock/internal/output"
	"drydock/parser/source"
)

type reportCommand struct {
	options compiler.Options
	format  source.Format
	output  string
}

func newReport() *cobra.Command {
	c := reportCommand{options: compiler.Options{Trace: true}} // so that findings point into macros
	cmd := &cobra.Command{
		Use:   "report",
		Short: "Write one HTML file with the graph, the SQL, columns, lineage and findings",
		Long: `Write one HTML file that needs no server and no network: a searchable graph, and for each
model its source, compiled query, script, columns, their lineage, and findings.
A project with errors gets a report too, and exit status 1.`,
		Example: `  drydock report
  drydock report --select +orders --output orders.html`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.run(cmd) },
	}
	addCompileFlags(cmd, &c.options)
	cmd.Flags().StringVarP(&c.output, "output", "o", "", "the `file` to write, or - for stdout (default: report.html in the target folder)")
	addFormatFlag(cmd, &c.format)
	return cmd
}

func (c *reportCommand) run(cmd *cobra.Command) error {
	heap.Adopt(heap.Frugal) // a report holds on to a whole compile while it makes as much again
	go htmlreport.Prepare()
	stop := showProgress(cmd.ErrOrStderr(), &c.options)
	result := compiler.Compile(c.options)
	path, err := c.write(cmd.OutOrStdout(), result)
	stop()
	if err != nil {
		err = source.AsDiagnostic(err, source.Span{}, compiler.CodeUnwritable)
	}
	status := report(cmd, c.format, withError(result.Diagnostics.WithoutWaits(), err))
	if path != "" && err == nil && c.format == source.FormatText {
		cmd.PrintErrln("Wrote", path)
	}
	if c.format == source.FormatText {
		noteWaiting(cmd, result.Waiting())
	}
	return status
}

// write returns the name of the file that it wrote, if any.
func (c *reportCommand) write(stdout io.Writer, result *compiler.Result) (string, error) {
	write := func(w io.Writer) error { return htmlreport.Write(w, result) }
	switch {
	case slices.ContainsFunc(result.Diagnostics, isWrongUse):
		return "", nil
	case c.output == "-":
		return "", write(stdout)
	case c.output != "":
		return c.output, writeFile(c.output, write)
	}
	if !deps.IsProject(c.options.ProjectDir) {
		return "", nil // a folder that is no project gets no target folder
	}
	replace := func(folder *output.Folder) error { return folder.Replace(htmlreport.FileName, write) }
	return filepath.Join(result.TargetDir(), htmlreport.FileName), result.InTarget(replace)
}

func writeFile(path string, write func(io.Writer) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
