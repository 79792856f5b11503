package cli

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

const dumpBufferBytes = 64 << 10

// Dump says which table is to be printed.
type Dump struct {
	Repo     boatrace.Repository
	Formulas boatrace.Formulas
	Window   boatrace.Window
	Stage    boatrace.Stage
}

// Implementation is a path that dump can print.
type Implementation struct {
	Name string
	// Walk gives emit the text of each day's rows, in order.
	Walk func(ctx context.Context, dump Dump, emit func(rows []byte) error) error
}

// NewDump returns the named program's dump command. The first implementation is
// the default; if there are more, --impl chooses.
func NewDump(program string, implementations ...Implementation) *cobra.Command {
	var (
		flags  SourceFlags
		dump   Dump
		chosen = implementations[0].Name
		names  []string
	)
	cmd := &cobra.Command{
		Use:   "dump --repo DIR --window A..B --stage STAGE",
		Short: "Print a stage of the pipeline as CSV",
		Long: `Print one of the tables that a parity check compares: a header, then the rows of
each day in order. Memory does not grow with the window.`,
		Example: fmt.Sprintf(`  %[1]s dump --repo ./data --window 2026-04-20 --stage features
  %[1]s dump --repo ./data --window 2026-04-01..2026-04-30 --stage history --formulas classic`, program),
		Args: cobra.NoArgs,
		RunE: flags.RunE(func(cmd *cobra.Command, source *Source) error {
			dump.Repo, dump.Formulas = source.Repository(), flags.Formulas
			return dump.write(cmd.Context(), cmd.OutOrStdout(), implementations[slices.Index(names, chosen)], source.Err)
		}),
	}
	flags.Register(cmd)
	WindowFlag(cmd, &dump.Window, "the days to print, or a single day")
	ChoiceFlag(cmd, &dump.Stage, "stage", "the table to print", boatrace.AllStages()...)
	Require(cmd, "window", "stage")
	for _, implementation := range implementations {
		names = append(names, implementation.Name)
	}
	if len(names) > 1 {
		ChoiceFlag(cmd, &chosen, "impl", "the path that computes it", names...)
	}
	return cmd
}

// write prints the table. It calls veto before each day, and stops if that
// returns an error. The header is printed with the first day, so that a dump
// that fails at once prints nothing.
func (d Dump) write(ctx context.Context, w io.Writer, implementation Implementation, veto func() error) error {
	out := bufio.NewWriterSize(w, dumpBufferBytes)
	header := stagetext.Header(d.Formulas, d.Stage)
	err := implementation.Walk(ctx, d, func(rows []byte) error {
		if err := veto(); err != nil {
			return err
		}
		_, _ = out.WriteString(header) // bufio keeps the error, and Write returns it
		header = ""
		_, err := out.Write(rows)
		return err
	})
	// Flushing after a failure too leaves whole days, never half a row.
	if flushErr := out.Flush(); err == nil {
		return flushErr
	}
	return err
}
