package main

import (
	"io"
	"os"

	"github.com/spf13/cobra"

	"drydock/compiler"
	"drydock/compiler/tools/lsp"
	"drydock/internal/heap"
)

func newLSP() *cobra.Command {
	var options compiler.Options
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Serve an editor: faults as you type, navigation, completion, renames and the compiled SQL",
		Long: `Speak the Language Server Protocol on stdin and stdout. An editor starts this; it writes no file.
Without --project-dir, each file belongs to the nearest project above it.`,
		Example: `  drydock lsp
  drydock lsp --dialect snowflake --vars 'region: eu'`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			heap.Adopt(heap.Responsive)
			stdio := struct {
				io.Reader
				io.WriteCloser
			}{os.Stdin, os.Stdout}
			return lsp.Serve(cmd.Context(), stdio, options, version)
		},
	}
	addProjectFlags(cmd, &options)
	addWarehouseFlags(cmd, &options)
	cmd.PreRun = nil // which would settle on one project
	cmd.Flags().Bool("stdio", true, "what some editors add by themselves")
	cmd.Flags().Lookup("stdio").Hidden = true
	return cmd
}
