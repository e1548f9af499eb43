package main

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"drydock/compiler"
	"drydock/compiler/tools/cache"
	"drydock/internal/heap"
	"drydock/parser/highlight"
	"drydock/parser/source"
)

type compileCommand struct {
	options                   compiler.Options
	format                    source.Format
	print, fold, watch, quiet bool
}

func newCompile() *cobra.Command {
	var c compileCommand
	cmd := &cobra.Command{
		Use:   "compile",
		Short: "Write each node's query, its script and plan.json",
		Long: `Write each node's query to target/compiled, the script that builds it to target/run,
and the order to run them in to target/plan.json. No database is contacted.`,
		Example: `  drydock compile
  drydock compile --select +orders --print
  drydock compile --select orders --print --watch
  drydock compile --dialect postgres:12 --full-refresh
  drydock compile --vars '{region: eu}' --catalog catalog.csv
  drydock compile --inline "select * from {{ ref('orders') }}"`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return c.run(cmd) },
	}
	addCompileFlags(cmd, &c.options)
	flags := cmd.Flags()
	flags.StringVar(&c.options.Inline, "inline", "", "print this `SQL` compiled, and write nothing")
	flags.BoolVar(&c.print, "print", false, "also print the selected nodes' scripts")
	flags.BoolVar(&c.fold, "fold", false, "like --print, with guards and upkeep folded away")
	flags.BoolVar(&c.watch, "watch", false, "compile again whenever a file changes, until Ctrl-C")
	flags.BoolVarP(&c.quiet, "quiet", "q", false, "print neither the summary nor what templates log")
	addWarnErrorFlag(cmd, &c.options.WarnError)
	acceptFlags(cmd, "threads")
	flags.Lookup("no-partial-parse").Hidden, flags.Lookup("no-write-json").Hidden = false, false
	addFormatFlag(cmd, &c.format)
	return cmd
}

func (c *compileCommand) run(cmd *cobra.Command) error {
	if start, end := c.options.EventTimeStart, c.options.EventTimeEnd; !end.IsZero() && !start.Before(end) {
		return usageError("--event-time-start must come before --event-time-end")
	}
	if c.watch {
		heap.Adopt(heap.Responsive)
		return c.watchProject(cmd)
	}
	kept := cache.New(c.options, fmt.Sprint(c.format, c.print, c.fold, c.quiet, wantsColor(cmd.OutOrStdout()), wantsColor(cmd.ErrOrStderr())))
	if printed, same := kept.Recall(); same {
		return emit(cmd, printed)
	}
	stop := c.startProgress(cmd)
	printed := kept.Compile(c.options.Progress, func(result *compiler.Result, writeErr error) cache.Printed {
		return c.describe(cmd, result, result.Diagnostics, writeErr)
	})
	stop()
	return emit(cmd, printed)
}

// emit prints, and returns the exit status.
func emit(cmd *cobra.Command, printed cache.Printed) error {
	_, outErr := cmd.OutOrStdout().Write(printed.Stdout)
	_, errErr := cmd.ErrOrStderr().Write(printed.Stderr)
	if err := cmp.Or(outErr, errErr); err != nil || printed.Status == 0 {
		return err
	}
	return exitStatus(printed.Status)
}

func (c *compileCommand) startProgress(cmd *cobra.Command) (stop func()) {
	if c.quiet {
		return func() {}
	}
	return showProgress(cmd.ErrOrStderr(), &c.options)
}

// describe returns what there is to print about one compile, and the exit status that it calls for.
func (c *compileCommand) describe(cmd *cobra.Command, result *compiler.Result, found source.Diagnostics, writeErr error) cache.Printed {
	var stderr bytes.Buffer
	found = withError(found, writeErr)
	chatty := !c.quiet && c.format == source.FormatText
	if chatty && len(result.Log) > 0 {
		stderr.WriteString(strings.Join(result.Log, "\n") + "\n")
	}
	_ = found.Print(&stderr, c.format, wantsColor(cmd.ErrOrStderr())) // to memory
	status := statusOf(found)
	if status == 0 && c.options.WarnError && len(found) > 0 {
		status = exitFailed
	} else if chatty && c.options.Inline == "" && result.Warehouse != nil && writeErr == nil {
		stderr.WriteString(summary(result) + "\n")
	}
	return cache.Printed{Stdout: c.listSQL(result, wantsColor(cmd.OutOrStdout())), Stderr: stderr.Bytes(), Status: status}
}

// listSQL returns an inline query, or with --print each node's scripts, or its query if it has none.
func (c *compileCommand) listSQL(result *compiler.Result, color bool) []byte {
	if !c.print && !c.fold && c.options.Inline == "" {
		return nil
	}
	paint := func(text string) string { return text }
	if color {
		paint = func(text string) string { return highlight.ANSI(highlight.SQL(text, result.Dialect.Syntax)) }
	}
	var out bytes.Buffer
	for _, file := range result.Files() {
		if file.Node == nil || !file.IsScript && file.Form.Script != nil {
			continue
		}
		if out.Len() > 0 {
			out.WriteByte('\n')
		}
		if c.options.Inline == "" {
			out.WriteString(paint("-- "+file.Path) + "\n")
		}
		if c.fold && file.IsScript {
			file.Text = file.Form.Script.Brief()
		}
		out.WriteString(paint(strings.TrimSpace(file.Text)) + "\n")
	}
	return out.Bytes()
}
