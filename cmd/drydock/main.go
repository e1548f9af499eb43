// Command drydock compiles a dbt project to SQL that is ready to run, without a database.
//
// This package only reads flags and prints. Each command has a file of its own.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	_ "drydock/internal/heap/tuned" // as early as can be
)

// version is set by the Makefile.
var version = "devel"

// The exit statuses, beside zero.
const (
	exitFailed = 1 // the project has errors, or a check found differences
	exitUsage  = 2
)

// An exitStatus ends a command that has already printed what went wrong.
type exitStatus int

func (s exitStatus) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

// A usageError is a command line that makes no sense.
type usageError string

func (e usageError) Error() string { return string(e) }

func main() {
	os.Exit(run(os.Args[1:]))
}

func run(args []string) int {
	started := false
	args = commandFirst(args)
	root := newRoot(args...)
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		err := applyEnvironment(cmd.Flags())
		started = err == nil
		return err
	}
	root.SetArgs(gatherWords(args))
	cmd, err := root.ExecuteC()
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	if flag := splitYAML(args, err); flag != "" && !started { // the error would quote the rest of it
		err = fmt.Errorf("the command line is wrong; if the YAML of %s has spaces, put quotes around it", flag)
	}
	fmt.Fprintln(os.Stderr, "drydock:", err)
	if _, ok := errors.AsType[usageError](err); ok || !started {
		fmt.Fprintf(os.Stderr, "Run '%s --help' for usage.\n", cmd.CommandPath())
		return exitUsage
	}
	return exitFailed
}

// commands lists each by its name.
var commands = map[string]func() *cobra.Command{
	"init": newInit, "compile": newCompile, "parse": newParse, "show": newShow, "run-operation": newRunOperation,
	"source": newSource, "ls": newList, "deps": newDeps, "catalog": newCatalog, "locate": newLocate, "golden": newGolden,
	"diff": newDiff, "export": newExport, "run": newRun, "sync": newSync, "bridge": newBridge, "transpile": newTranspile,
	"check": newCheck, "columns": newColumns, "lineage": newLineage, "report": newReport, "lsp": newLSP,
}

// newRoot has only the command that args start with, if they do. Making all would be a tenth of a small compile.
func newRoot(args ...string) *cobra.Command {
	root := &cobra.Command{
		Use:   "drydock",
		Short: "Compile a dbt project to SQL that is ready to run, without a database",
		Example: `  drydock compile                          write target/run and plan.json
  drydock compile -s orders --print        read the SQL that will run for one model
  drydock compile --dialect snowflake      no profile needed`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetVersionTemplate("drydock {{.Version}}\n")
	if len(args) > 0 && commands[args[0]] != nil {
		root.AddCommand(commands[args[0]]())
		return root
	}
	for _, newCommand := range commands {
		root.AddCommand(newCommand())
	}
	root.CompletionOptions.SetDefaultShellCompDirective(cobra.ShellCompDirectiveNoFileComp)
	addCompletions(root)
	return root
}
