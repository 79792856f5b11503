package harness

import (
	"errors"
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/racedays"
)

// Options says what to check or to record. Repo and Window are required.
type Options struct {
	Repo boatrace.Repository
	// Dir is the folder that Repo reads, or "" if it is in memory.
	Dir    string
	Window boatrace.Window
	// Formulas defaults to [boatrace.Current].
	Formulas []boatrace.Formulas
	// Stages defaults to all that the sides have in common.
	Stages []boatrace.Stage
	// Sample, if not 0, is how many days to take: both edges of the window,
	// and the rest spread between. The sides still get the whole window.
	Sample int
	// Quick makes [Check] only compare: it takes no fingerprints, runs nothing
	// again and surveys no edge conditions. It is for inputs that cannot change.
	Quick bool
	// Progress, if not nil, is told how many days are done, of how many over
	// all formula sets. It is never called twice at once.
	Progress func(done, total int)
}

// jobs returns a job for each formula set, on the stages that all sides have.
func (o *Options) jobs(sides ...Description) ([]Job, error) {
	if err := o.Window.Validate(); err != nil {
		return nil, err
	}
	if o.Repo.Files == nil {
		return nil, errors.New("no repository is given")
	}
	if o.Sample < 0 {
		return nil, fmt.Errorf("a sample of %d days is not possible", o.Sample)
	}
	stages, err := commonStages(o.Stages, sides)
	if err != nil {
		return nil, err
	}
	sets := o.Formulas
	if len(sets) == 0 {
		sets = []boatrace.Formulas{boatrace.Current}
	}
	var jobs []Job
	for _, formulas := range sets {
		if _, err := boatrace.ParseFormulas(string(formulas)); err != nil {
			return nil, err
		}
		jobs = append(jobs, Job{
			Repo: o.Repo, Dir: o.Dir, Formulas: formulas,
			Window: o.Window, Days: sampleDays(o.Window, o.Sample), Stages: stages,
		})
	}
	return jobs, nil
}

func (o *Options) progress(done, total int) {
	if o.Progress != nil {
		o.Progress(done, total)
	}
}

func commonStages(wanted []boatrace.Stage, sides []Description) ([]boatrace.Stage, error) {
	stages := allStages()
	for _, side := range sides {
		if len(wanted) > 0 {
			side.Stages = slices.Concat(side.Stages, side.OnRequest)
		}
		for _, stage := range wanted {
			if !slices.Contains(side.Stages, stage) {
				return nil, fmt.Errorf("%s has no stage %q", side.Name, stage)
			}
		}
		stages = slices.DeleteFunc(stages, func(stage boatrace.Stage) bool {
			return !slices.Contains(side.Stages, stage) || len(wanted) > 0 && !slices.Contains(wanted, stage)
		})
	}
	if len(stages) == 0 {
		return nil, errors.New("the sides have no stage in common")
	}
	return stages, nil
}

// sampleDays returns n days evenly spread. A sample of one is the last day.
func sampleDays(window boatrace.Window, n int) []boatrace.Day {
	if n == 0 || n >= window.Len() {
		return slices.Collect(window.Days())
	}
	days := []boatrace.Day{}
	for i := range n - 1 {
		days = append(days, window.First+boatrace.Day(i*(window.Len()-1)/(n-1)))
	}
	return append(days, window.Last)
}

func requireRace(job Job) error {
	if slices.ContainsFunc(job.Days, func(day boatrace.Day) bool { return racedays.HasRace(job.Repo.Files, day) }) {
		return nil
	}
	if len(job.Days) < job.Window.Len() {
		return fmt.Errorf("there is no race on any sampled day of the window %s", job.Window)
	}
	return fmt.Errorf("there is no race in the window %s", job.Window)
}
