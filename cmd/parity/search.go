package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
)

// searchFlags are those that smoke and fuzz share.
type searchFlags struct {
	sides    sideFlags
	compared tableFlags
	search.Settings
}

// register comes after the subject's flags, because it rewords --jobs.
func (f *searchFlags) register(cmd *cobra.Command, casesDefault string) {
	f.sides.register(cmd)
	f.compared.registerOptions(cmd)
	cmd.Flags().Lookup("jobs").Usage = "try `N` inputs at once (default: the number of cores)"
	cmd.Flags().Int64Var(&f.Seed, "seed", 1, "the seed `N`: the same one gives the same inputs")
	cmd.Flags().IntVar(&f.Cases, "cases", 0, "try `N` inputs (default: "+casesDefault+")")
	cmd.Flags().StringVar(&f.OutDir, "out", "", "the folder `DIR` for the cases (default: a temporary one)")
	cmd.Flags().BoolVar(&f.KeepGoing, "keep-going", false, "go on after a difference, and write a case for each distinct one")
}

// settle completes the settings, and adds the table flags to the subject's pipeline.
func (f *searchFlags) settle(cmd *cobra.Command, s *subject) (err error) {
	if cmd.Flags().Changed("cases") && f.Cases < 1 {
		return cli.Usagef("--cases must be at least 1")
	}
	s.pipeline, err = f.compared.applyTo(s.pipeline)
	if err != nil {
		return err
	}
	// A finding comes with commands that repeat it and verify its case. They have the
	// flags that were given, except these.
	omitted := []string{"seed", "cases", "budget", "jobs", "out", "keep-going", "no-shrink", "format"}
	if s.pipeline.Masks() { // a rule may hold masked values
		omitted = append(omitted, "accept")
	}
	f.Workers, f.Flags, f.VerifyFlags = s.jobs, givenFlags(cmd, cmd, omitted...), givenFlags(cmd, newVerifyCommand(), omitted...)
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
func (f *sideFlags) searchJob(cmd *cobra.Command, s subject, out string) (job search.Job, err error) {
	job.Reference, job.Candidate, job.Check, err = f.open(s, out)
	if err != nil {
		return job, err
	}
	noteRealData(cmd, s)
	job.Workers = s.jobs
	s.guide(&job)
	return job, nil
}

// givenFlags returns, as arguments for the command next, the flags that the user gave
// cmd. It leaves out those that next does not have, and those named in except.
func givenFlags(cmd, next *cobra.Command, except ...string) (args []string) {
	cmd.Flags().Visit(func(flag *pflag.Flag) {
		if next.Flags().Lookup(flag.Name) == nil || slices.Contains(except, flag.Name) {
			return
		}
		values := []string{flag.Value.String()}
		if list, ok := flag.Value.(interface{ GetSlice() []string }); ok {
			values = list.GetSlice()
		}
		for _, value := range values {
			switch flag.NoOptDefVal {
			case "":
				args = append(args, "--"+flag.Name, value)
			case value:
				args = append(args, "--"+flag.Name)
			default:
				args = append(args, "--"+flag.Name+"="+value)
			}
		}
	})
	return args
}
