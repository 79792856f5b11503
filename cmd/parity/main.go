// Parity proves that a rewrite of a batch job gives the same tables as the
// original, and explains where it does not. docs/pipelines.md describes it for
// any job, and docs/boats/check.md for the boat pipeline.
//
// Each verb has a file, with a struct that holds its flags. A verb that runs a
// pipeline embeds [subjectFlags], whose runE opens the pipeline as a [subject]: a
// parity.toml (config.go) or the boat pipeline (boats.go). Other flags that verbs
// share are fields:
//
//	sideFlags    which two sides (side_flags.go)
//	tableFlags   how tables are compared (table_flags.go)
//	searchFlags  both of those, with the seed and the number of inputs (search.go)
//	reportFlags  where the report goes (output.go)
package main

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"
	_ "time/tzdata" // for --time-zone on a machine without zone files

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

func main() {
	workspace.RemoveAbandoned()
	if len(os.Args) > 1 && slices.Contains([]string{"shrink", "smoke", "fuzz"}, os.Args[1]) {
		// After a signal, these still write the best case so far.
		cli.MainWithGrace(search.Grace+time.Second, run)
	}
	cli.Main(run)
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	program := cli.Program{Root: newRoot(), Failure: cli.ExitCouldNotCheck}
	return program.Run(ctx, withoutBareWindow(args), stdin, stdout, stderr)
}

func init() { cobra.EnableCommandSorting = false } // help lists them in the order in which they are needed

func newRoot() *cobra.Command {
	root := newCheckCommand()
	boatCommands := []*cobra.Command{newDumpCommand(), newExplainCommand(), newSynthCommand()}
	root.AddCommand(
		newDiffCommand(),
		newInitCommand(),
		newRecordCommand(),
		newFuzzCommand(),
		newShrinkCommand(),
		newVerifyCommand(),
		newSmokeCommand(),
		newMergeCommand(),
	)
	root.AddCommand(boatCommands...)
	helpWithBoatsApart(root, boatCommands)
	return root
}

// withoutBareWindow drops a --window that has no value, which means the same
// as none. A flag whose value is optional could not also take it after a space.
func withoutBareWindow(args []string) []string {
	var kept []string
	for i, arg := range args {
		if arg != "--window" || i+1 < len(args) && !strings.HasPrefix(args[i+1], "-") {
			kept = append(kept, arg)
		}
	}
	return kept
}
