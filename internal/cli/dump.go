package cli

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

const dumpBufferBytes = 64 << 10

// Dump says which table is to be printed.
type Dump struct {
	Repo     boatrace.Repository
	Formulas boatrace.Formulas
	Window   boatrace.Window
	Stage    boatrace.Stage
	// Predictors are all that are known, active or not.
	Predictors predictor.Set
}

// Implementation is a version of the pipeline that dump can print: legacy or
// optimized.
type Implementation struct {
	Name string
	// Walk gives emit each day's table in order, or the one table of the weights.
	// Each has its header.
	Walk func(ctx context.Context, dump Dump, emit func(table []byte) error) error
}

// NewDump returns the named program's dump command. The first implementation is
// the default; if there are more, --impl chooses.
func NewDump(program string, implementations ...Implementation) *cobra.Command {
	var (
		flags          SourceFlags
		dump           Dump
		chosen         = implementations[0].Name
		names          []string
		list           bool
		predictorsFile string
	)
	cmd := &cobra.Command{
		Use:   "dump --repo DIR --window A..B --stage STAGE",
		Short: "Print a stage of the pipeline as CSV",
		Long: `Print one of the tables that a parity check compares: a header, then the rows of
each day in order. Memory does not grow with the window.

The stages weights and index hold every active predictor's files, as boatindex
would publish them. The weights are fitted on the whole window, and so keep its
training rows in memory.`,
		Example: fmt.Sprintf(`  %[1]s dump --repo ./data --window 2026-04-20 --stage features
  %[1]s dump --repo ./data --window 2026-04-01..2026-04-30 --stage history --formulas classic`, program),
		Args: cobra.NoArgs,
		PreRun: func(cmd *cobra.Command, _ []string) {
			if !list {
				Require(cmd, "window", "stage")
			}
		},
	}
	run := flags.RunE(func(cmd *cobra.Command, source *Source) (err error) {
		dump.Repo, dump.Formulas = source.Repository(), flags.Formulas
		dump.Predictors, err = predictor.Load(predictorsFile)
		if err != nil {
			return err
		}
		return dump.write(cmd.Context(), cmd.OutOrStdout(), implementations[slices.Index(names, chosen)], source.Err)
	})
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if list {
			return Print(cmd, listStages)
		}
		return run(cmd, args)
	}
	flags.Register(cmd)
	WindowFlag(cmd, &dump.Window, "the days to print, or a single day")
	ChoiceFlag(cmd, &dump.Stage, "stage", "the table to print", boatrace.AllStages()...)
	PredictorsFlag(cmd, &predictorsFile)
	cmd.Flags().BoolVar(&list, "list-stages", false, "print the names of the stages, and nothing else")
	for _, implementation := range implementations {
		names = append(names, implementation.Name)
	}
	if len(names) > 1 {
		ChoiceFlag(cmd, &chosen, "impl", "the path that computes it", names...)
	}
	return cmd
}

func listStages(w io.Writer) error {
	for _, stage := range boatrace.AllStages() {
		fmt.Fprintln(w, stage)
	}
	return nil
}

// write prints the table. It calls veto before each day, and stops if that
// returns an error. The header is printed with the first day, so that a dump
// that fails at once prints nothing.
func (d Dump) write(ctx context.Context, w io.Writer, implementation Implementation, veto func() error) error {
	out := bufio.NewWriterSize(w, dumpBufferBytes)
	hasHeader := false
	err := implementation.Walk(ctx, d, func(table []byte) error {
		if err := veto(); err != nil {
			return err
		}
		if hasHeader {
			_, table, _ = bytes.Cut(table, []byte("\n"))
		}
		hasHeader = true
		_, err := out.Write(table)
		return err
	})
	// Flush even after a failure, so that the output ends with a whole day and
	// not in the middle of a row.
	if flushErr := out.Flush(); err == nil {
		return flushErr
	}
	return err
}
