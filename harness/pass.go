package harness

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

// detailPerTable bounds the rows that a report lists for one day of a stage.
const detailPerTable = 20

// pass is the comparison of one formula set.
type pass struct {
	job          Job
	runs         pair[*sideRun]
	groups       []report.Group // one for each of job.Stages
	comparedDays int
	first        *divergence
}

// sideRun is a side at work. Its results may be read once outputs is closed.
type sideRun struct {
	Description
	outputs chan Output
	err     error
	elapsed time.Duration
	opens   int64
	lacks   []string // the tables that it left out
}

// divergence is the earliest stage that differs, and its first differing days.
type divergence struct {
	stage  int // in job.Stages
	days   []boatrace.Day
	hashes []pair[digest] // of what the sides gave on those days
}

type digest [sha256.Size]byte

// runPass runs both sides at once and compares each day as it arrives. When
// one fails the other runs on, since the verdict depends on whether it fails
// too.
func runPass(ctx context.Context, sides pair[Side], job Job, dayDone func()) *pass {
	p := &pass{job: job, runs: pair[*sideRun]{start(ctx, sides[0], job), start(ctx, sides[1], job)}}
	for _, stage := range job.Stages {
		p.groups = append(p.groups, report.Group{Name: string(job.Formulas) + "/" + string(stage), Formulas: job.Formulas, Stage: stage})
	}
	for _, day := range job.Days {
		p.compareDay(day, pair[Output]{<-p.runs[0].outputs, <-p.runs[1].outputs})
		dayDone()
	}
	for _, run := range p.runs {
		<-run.outputs // closed, once the side has had its last chance to fail
	}
	return p
}

func start(ctx context.Context, side Side, job Job) *sideRun {
	run := &sideRun{Description: side.Describe(), outputs: make(chan Output)}
	files := &watchedFiles{ctx: ctx, files: job.Repo.Files}
	job.Repo.Files = files
	go func() {
		defer close(run.outputs)
		run.err = errors.New("it never returned") // stays after runtime.Goexit
		run.err = runSide(ctx, side, job, func(output Output) error {
			run.elapsed += output.Elapsed
			for _, stage := range job.Stages {
				if _, ok := output.Tables[stage]; !ok {
					run.lacks = append(run.lacks, fmt.Sprintf("%s/%s/%s.csv", job.Formulas, stage, output.Day))
				}
			}
			run.outputs <- output
			return nil
		})
		run.opens = files.opens.Load()
	}()
	return run
}

func (p *pass) compareDay(day boatrace.Day, outputs pair[Output]) {
	compared := false
	for i, stage := range p.job.Stages {
		a, hasA := outputs[0].Tables[stage]
		b, hasB := outputs[1].Tables[stage]
		table := report.Table{Name: day.String(), Verdict: Unchecked}
		if hasA && hasB && len(a)+len(b) > 0 {
			compared = true
			table, _ = tablediff.Compare(table.Name, a, b, tablediff.Options{MaxDetail: detailPerTable}) // only a given key can fail
		}
		if table.Verdict == Different {
			p.remember(i, day, a, b)
		}
		p.groups[i].Add(table)
	}
	if compared {
		p.comparedDays++
	}
}

func (p *pass) remember(stage int, day boatrace.Day, a, b []byte) {
	if p.first == nil || stage < p.first.stage {
		p.first = &divergence{stage: stage}
	}
	if stage == p.first.stage && len(p.first.days) < maxRerunDays {
		p.first.days = append(p.first.days, day)
		p.first.hashes = append(p.first.hashes, pair[digest]{sha256.Sum256(a), sha256.Sum256(b)})
	}
}

// judge returns the verdict, and the sentence that gives its reason.
func (p *pass) judge() (Verdict, string) {
	if p.first != nil {
		return Different, fmt.Sprintf("different: stage %s diverges first, on %s (%s formulas)",
			p.job.Stages[p.first.stage], p.first.days[0], p.job.Formulas)
	}
	if p.runs[0].err != nil && p.runs[1].err != nil {
		return Unchecked, fmt.Sprintf("could not check: both sides failed: %v", p.runs[0].err)
	}
	for i, run := range p.runs {
		if run.err == nil {
			continue
		}
		if _, blameless := errors.AsType[*harnessError](run.err); blameless || run.Method == ByLookUp {
			return Unchecked, fmt.Sprintf("could not check: %s: %v", run.Name, run.err)
		}
		return Different, fmt.Sprintf("different: only the %s failed: %v", roles[i], run.err)
	}
	if err := p.requireComplete(); err != nil {
		return Unchecked, "could not check: " + err.Error()
	}
	return Equal, "equal: both sides give the same bytes"
}

// requireComplete returns an error unless every table was compared and they
// held something.
func (p *pass) requireComplete() error {
	for _, run := range p.runs {
		if len(run.lacks) > 0 {
			return fmt.Errorf("%s lacks %d of %d tables, first %s",
				run.Name, len(run.lacks), len(p.job.Days)*len(p.job.Stages), run.lacks[0])
		}
	}
	for _, group := range p.groups {
		if group.Verdict != Equal {
			return fmt.Errorf("a table of %s is empty on both sides", group.Name)
		}
		if group.Stage == boatrace.StageFeatures && group.Rows == 0 {
			return fmt.Errorf("neither side has a row of %s, though the window has races", group.Name)
		}
	}
	if !slices.ContainsFunc(p.groups, func(group report.Group) bool { return group.Rows > 0 }) {
		return errors.New("neither side has a row in the chosen stages")
	}
	return nil
}
