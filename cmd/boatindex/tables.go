package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/jobs/tables"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

type tablesOptions struct {
	source        cli.SourceFlags
	only          tables.Set
	options       tables.Options
	out, outDir   string
	dryRun, force bool
}

func newTablesCommand() *cobra.Command {
	var o tablesOptions
	cmd := &cobra.Command{
		Use:   "tables --repo-root DIR [--only NAME,…]",
		Short: "Build the six monthly tables from the whole history of results",
		Long: `Build the monthly tables from one pass over the whole history of results, and
write them under data/estimate/:

  course_rate           each course's win rate, by stadium and race number
  suji_table            who comes second and third behind each winning course
  kimarite              two models of how, and from which course, a race is won
  kimarite_pairs        who comes second and third behind each such win
  kimarite_calibration  how often the predicted upsets happened
  kimarite_logloss      how well the predictions foretold the podium

An option applies to every chosen table that takes it. Each file is listed on
stdout as new, changed or unchanged. No file is replaced until every chosen
table has succeeded.`,
		Example: `  boatindex tables --repo-root . --dry-run
  boatindex tables --repo-root . --only suji_table --by-stadium --k 20
  boatindex tables --repo-root . --only kimarite --report --out-dir models`,
		Args:    cobra.NoArgs,
		PreRunE: func(*cobra.Command, []string) error { return o.check() },
		RunE:    o.source.RunE(o.run),
	}
	cli.RepoFlag(cmd, &o.source.Dir)
	cli.StrictFlag(cmd, &o.source.Strict)
	cli.ListVar(cmd, &o.only, "only", "NAME,…", "build only these tables", cli.CommaSeparated(tables.ParseName))
	cli.Var(cmd, &o.options.K, "k", "RACES",
		"the weight of the prior (default 50 for course_rate, 0 for suji_table, 150 for kimarite_pairs)", parseK)
	cli.Var(cmd, &o.options.Dates.From, "from-date", "YYYY-MM-DD",
		"count only races from this day on (default all, but 2026-08-13 for kimarite_logloss)", parseBound)
	cli.Var(cmd, &o.options.Dates.To, "to-date", "YYYY-MM-DD", "count only races before this day", parseBound)
	cmd.Flags().BoolVar(&o.options.ByStadium, "by-stadium", false, "add each stadium's rows to suji_table")
	cmd.Flags().BoolVar(&o.options.Report, "report", false, "also fit kimarite on the earliest 80% of races, and print its log loss on the rest")
	cli.NameFlag(cmd, &o.out, "out", "FILE", "write a table that has one file to FILE, not into the checkout")
	cli.NameFlag(cmd, &o.outDir, "out-dir", "DIR", "write the files into DIR, not into the checkout")
	cmd.MarkFlagsMutuallyExclusive("out", "out-dir")
	dryRunFlag(cmd, &o.dryRun)
	forceFlag(cmd, &o.force)
	return cmd
}

func parseK(text string) (*float64, error) {
	k, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return nil, errors.New("it is not a number")
	}
	return &k, nil
}

func parseBound(text string) (*boatrace.Day, error) {
	day, err := boatrace.ParseDay(text)
	return &day, err
}

func (o *tablesOptions) chosen() tables.Set {
	if o.only == nil {
		return tables.All()
	}
	return o.only
}

// check refuses flags that do not go together.
func (o *tablesOptions) check() error {
	if files := len(o.chosen().Paths()); o.out != "" && files > 1 {
		return cli.Usagef("--out takes one file, and the chosen tables have %d: use --out-dir, or choose with --only", files)
	}
	if err := o.options.Check(o.chosen()); err != nil {
		return cli.Usagef("%w", err)
	}
	return nil
}

func (o *tablesOptions) run(cmd *cobra.Command, source *cli.Source) error {
	if err := o.protectInputs(source.Checkout); err != nil {
		return err
	}
	built, err := tables.Build(cmd.Context(), source.Repository(), o.chosen(), o.options)
	if err != nil {
		return err
	}
	noCalibration := len(built.Files) < len(o.chosen().Paths())
	replacesPublished := slices.ContainsFunc(built.Files, func(file tables.File) bool {
		return filetree.SamePlace(o.target(source.Checkout, file.Path), source.Checkout.Path(file.Path))
	})
	if replacesPublished && !o.force {
		err = built.ProtectPublished(source.Repository(), o.options.Dates)
	}
	if err := cmp.Or(err, source.Err()); err != nil {
		return err
	}
	lines, err := o.write(cmd, source, built.Files)
	if err != nil {
		return err
	}
	for _, h := range built.Holdouts {
		lines = append(lines, fmt.Sprintf("%s model: log loss %.4f on the last %d races, against %.4f for the class shares of the first %d",
			h.Model, h.Loss, h.Tested, h.BaseLoss, h.Trained))
	}
	if noCalibration {
		cmd.PrintErrf("%s: no prediction has a result, so nothing is written\n", tables.Calibration)
	}
	if o.dryRun {
		defer cmd.PrintErrln(dryRunNote)
	}
	return cli.Print(cmd, func(w io.Writer) error {
		for _, line := range lines {
			fmt.Fprintln(w, line)
		}
		return nil
	})
}

// target returns where the file with that name in a checkout is to be written.
func (o *tablesOptions) target(repo *checkout.Checkout, name string) string {
	if o.outDir != "" {
		return filepath.Join(o.outDir, path.Base(name))
	}
	return cmp.Or(o.out, repo.Path(name))
}

// protectInputs refuses an --out or --out-dir that would replace an input or
// another table. Naming a file's usual place is fine.
func (o *tablesOptions) protectInputs(repo *checkout.Checkout) error {
	var protected []string
	for _, name := range slices.Concat(tables.All().InputDirs(), tables.All().Paths()) {
		protected = append(protected, repo.Path(name))
	}
	for _, name := range o.chosen().Paths() {
		if target := o.target(repo, name); !filetree.SamePlace(target, repo.Path(name)) {
			if err := repo.CheckOutput(target, protected...); err != nil {
				return err
			}
		}
	}
	return nil
}

// write replaces the files, unless this is a dry run, and returns a line for each.
func (o *tablesOptions) write(cmd *cobra.Command, source *cli.Source, files []tables.File) (lines []string, err error) {
	var batch atomicfile.Batch
	defer batch.Discard()
	for _, file := range files {
		target := o.target(source.Checkout, file.Path)
		status, err := atomicfile.Compare(target, file.Data)
		if err == nil && !o.dryRun {
			err = batch.Stage(target, file.Data)
		}
		if err != nil {
			return nil, err
		}
		lines = append(lines, outputLine(string(status), target, problems.Count(file.Races, "race")))
	}
	if err := cmd.Context().Err(); err != nil {
		return nil, err
	}
	return lines, batch.Commit()
}
