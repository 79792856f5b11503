// Bench measures boatindex against its targets, each a ratio within one run.
// Run it in the project's checkout, on a quiet machine:
//
//	go run ./internal/dev/bench [--repo DIR] [--flat] [--tables]
//
// It builds boatindex, and writes only to a temporary folder.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/synth"
)

func main() { cli.Main(run) }

type options struct {
	repo       string
	month      boatrace.Month
	runs       int
	legacyDays int
	flat       bool
	tables     bool
}

func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	o := options{month: boatrace.Date(2026, time.May, 1).Month()}
	root := &cobra.Command{
		Use:     "bench",
		Short:   "Measure boatindex against its targets",
		Example: "  go run ./internal/dev/bench --repo ../boatracecsv.github.io --flat",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if o.runs < 1 || o.legacyDays < 0 {
				return cli.Usagef("--runs must be at least 1, and --legacy-days at least 0")
			}
			return o.benchmark(cmd)
		},
	}
	root.Flags().StringVar(&o.repo, "repo", "", "a real checkout `DIR`, which is only read (default: a real-size synthetic one)")
	cli.MonthFlag(root, &o.month, "the month of the weights (default "+o.month.String()+")")
	root.Flags().IntVar(&o.runs, "runs", 11, "runs of each command, after one to warm up")
	root.Flags().IntVar(&o.legacyDays, "legacy-days", 3, "days on which legacy is sampled")
	root.Flags().BoolVar(&o.flat, "flat", false, "also dump 1,800 against 180 synthetic days, which takes 2 GB of disk")
	root.Flags().BoolVar(&o.tables, "tables", false, "measure the six monthly tables against the weights, instead of the usual commands")
	root.AddCommand(newStopwatchCommand())
	return cli.Program{Root: root, Failure: cli.ExitFailed}.Run(ctx, args, stdin, stdout, stderr)
}

// bench is the state of one benchmark.
type bench struct {
	options
	scratch   string
	boatindex string
	progress  io.Writer
}

func (o options) benchmark(cmd *cobra.Command) (err error) {
	ctx := cmd.Context()
	scratch, err := os.MkdirTemp("", "boatparity-bench-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	// Windows needs the suffix, and no other system minds it.
	b := &bench{options: o, scratch: scratch, boatindex: filepath.Join(scratch, "boatindex.exe"), progress: cmd.ErrOrStderr()}
	if err := b.build(ctx); err != nil {
		return err
	}
	if b.repo == "" {
		b.repo = filepath.Join(scratch, "repo")
		if _, err := b.synthesize(ctx, b.repo, synth.DefaultDays); err != nil {
			return err
		}
	}
	source, err := checkout.Open(b.repo)
	if err != nil {
		return err
	}
	r := &report{hardware: describeHardware(), repo: o.repo, month: o.month}
	measure := b.measureJob
	if o.tables {
		measure = b.measureTables
	}
	if err := measure(ctx, source, r); err != nil {
		return err
	}
	if o.flat {
		if err := b.measureFlatness(ctx, r); err != nil {
			return err
		}
	}
	return cli.Print(cmd, r.write)
}

// build makes boatindex as a release does: static.
func (b *bench) build(ctx context.Context) error {
	fmt.Fprintln(b.progress, "building boatindex")
	build := exec.CommandContext(ctx, "go", "build", "-o", b.boatindex, "github.com/boatparity/boatparity/cmd/boatindex")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err := output(build)
	return err
}

func (b *bench) synthesize(ctx context.Context, dir string, days int) (boatrace.Window, error) {
	fmt.Fprintf(b.progress, "making %d real-size synthetic days\n", days)
	repo, err := synth.New(synth.Options{Days: days, Scale: synth.Real})
	if err != nil {
		return boatrace.Window{}, err
	}
	return repo.Days(), repo.Write(ctx, dir)
}
