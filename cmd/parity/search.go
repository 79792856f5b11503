package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

// searchFlags are those that smoke and fuzz share.
type searchFlags struct {
	comparisonFlags
	search.Settings
}

func (f *searchFlags) register(cmd *cobra.Command, windowUsage, casesDefault string) {
	f.registerForCases(cmd)
	f.registerSides(cmd)
	f.registerWindow(cmd, windowUsage)
	cmd.Flags().Lookup("jobs").Usage = "try `N` inputs at once (default: the number of cores)"
	cmd.Flags().Int64Var(&f.Seed, "seed", 1, "the seed `N`: the same one gives the same inputs")
	cmd.Flags().IntVar(&f.Cases, "cases", 0, "try `N` inputs (default: "+casesDefault+")")
	cmd.Flags().StringVar(&f.OutDir, "out", "", "the folder `DIR` for the cases (default: a temporary one)")
	cmd.Flags().BoolVar(&f.KeepGoing, "keep-going", false, "go on after a difference, and write a case for each distinct one")
}

// settle completes the settings from the flags.
func (f *searchFlags) settle(cmd *cobra.Command) error {
	if cmd.Flags().Changed("cases") && f.Cases < 1 {
		return cli.Usagef("--cases must be at least 1")
	}
	f.Workers = f.jobs
	f.Flags, f.VerifyFlags = givenFlags(cmd, "config", "reference", "candidate", "window", "timeout"), givenFlags(cmd, "config", "candidate", "timeout")
	for _, table := range f.tables {
		f.Flags = append(f.Flags, "--table="+string(table))
	}
	bar := cli.NewProgress(cmd.ErrOrStderr())
	f.Progress = func(t *search.Tally) {
		if t == nil {
			bar.Clear()
			return
		}
		bar.UpdateSearch(t.Tried, t.Cases, f.Budget, fmt.Sprintf("%s, %s", report.CountOf(t.Tried, "input"), report.CountOf(t.Findings, "difference")))
	}
	return nil
}

// searchJob opens the sides of a search that writes to out.
func (f *comparisonFlags) searchJob(cmd *cobra.Command, s subject, out string) (job search.Job, err error) {
	job.Reference, job.Candidate, job.Check, err = f.resolve(s, out)
	job.Hints, job.Workers = s.hints, f.jobs
	if err == nil {
		noteRealData(cmd, s)
	}
	if s.project != nil {
		job.Rules = s.project.Rules
	}
	return job, err
}

// givenFlags returns the arguments that repeat those of the flags that were given.
func givenFlags(cmd *cobra.Command, names ...string) (args []string) {
	for _, name := range names {
		if flag := cmd.Flags().Lookup(name); flag.Changed {
			args = append(args, "--"+name, flag.Value.String())
		}
	}
	return args
}
