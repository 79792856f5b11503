package search

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/vary"
)

// Smoke is a search among variations of the real input.
type Smoke struct {
	// Job has the input, and the window that variations pick their days from.
	Job Job
	// Without a number of Cases, each kind is tried twice on each kind of file.
	Settings
	Without []vary.Kind
}

// Run tries the variations, and writes the outcome to w.
func (s Smoke) Run(ctx context.Context, w io.Writer) (report.Verdict, error) {
	given, err := s.Job.learn()
	if err != nil {
		return report.Unchecked, err
	}
	g, err := vary.New(given, s.Without, func(in input.Input) bool { return s.Job.model.Check(in) == nil })
	if err != nil {
		return report.Unchecked, err
	}
	s.Cases = cmp.Or(s.Cases, g.Cycle())
	counts := map[vary.Kind]*[classes]int{}
	for _, kind := range g.Kinds() {
		counts[kind] = new([classes]int)
	}
	loop := Loop{Settings: s.Settings, Judge: judgeVariation, Report: s.ReportCase(w), Answers: s.Job.Answers}
	loop.Make = func(n int) (Attempt, error) {
		seed := s.SeedOf(n, g.Cycle())
		v, possible := g.Make(seed)
		if !possible {
			return Attempt{}, nil
		}
		job, err := s.Job.on(v.Input)
		job.Origin = fmt.Sprintf("smoke's seed %d (%s)", seed, v)
		return Attempt{Jobs: []Job{job}, Name: fmt.Sprint("smoke-", seed), Learn: func(class Class, _ *Trial) { counts[v.Kind][class]++ }}, err
	}
	loop.Announce = func(f *Finding) error {
		seed := s.SeedOf(f.N, g.Cycle())
		v, _ := g.Make(seed)
		diagnosed := f.Job
		diagnosed.Check.Quick = false
		if again := diagnosed.try(ctx); again.Err == nil && again.Verdict == f.Verdict {
			f.Trial = again
		}
		err := s.AnnounceSeed(w, f, seed, ": "+v.String())
		if err == nil && f.Verdict == report.Different {
			_, err = fmt.Fprintf(w, "If the sides are meant to differ on this kind, add --without %s.\n", v.Kind)
		}
		return err
	}
	tally, err := loop.Run(ctx)
	if err != nil || tally.Findings > 0 && !s.KeepGoing {
		return tally.Verdict, err
	}
	return s.summarize(w, g.Kinds(), counts, tally)
}

// judgeVariation excuses a failure only if both sides fail.
func judgeVariation(t *Trial) Class {
	failsByItself := func(err error) bool { return err != nil && !engine.IsInconclusive(err) }
	switch {
	case t.Err != nil:
		return Failed
	case t.Verdict == report.Equal, t.NothingToCompare && t.Compared.Rows > 0: // in so short a window, both sides may lack a table
		return Agreed
	case t.NothingToCompare:
		return NoRows
	case t.Verdict == report.Unchecked && failsByItself(t.ReferenceErr) && failsByItself(t.CandidateErr):
		return Refused
	}
	return Failed
}

func (s Smoke) summarize(w io.Writer, kinds []vary.Kind, counts map[vary.Kind]*[classes]int, tally Tally) (report.Verdict, error) {
	var text strings.Builder
	fmt.Fprintf(&text, "%-13s %6s %12s %8s\n", "variation", "equal", "both failed", "no rows")
	for _, kind := range kinds {
		fmt.Fprintf(&text, "%-13s %6d %12d %8d\n", kind, counts[kind][Agreed], counts[kind][Refused], counts[kind][NoRows])
	}
	if tally.Of[Agreed] == 0 {
		tally.Verdict = tally.Verdict.And(report.Unchecked)
	}
	opening := map[report.Verdict]string{
		report.Equal: "equal:", report.Unchecked: "could not check:", report.Different: "different: " + report.CountOf(tally.Findings, "distinct difference") + ";",
	}[tally.Verdict]
	fmt.Fprintf(&text, "\n%s%s the sides agree on %s from seed %d; both failed on %d, and neither gave a row on %d\n",
		tally.serialNote(), opening, report.CountOf(tally.Of[Agreed], "variation"), s.Seed, tally.Of[Refused], tally.Of[NoRows])
	_, err := io.WriteString(w, text.String())
	return tally.Verdict, err
}

func (t Tally) serialNote() string {
	if !t.Serial {
		return ""
	}
	return "Runs at the same time gave a difference that a run alone did not, so the rest ran one at a time. Do they share a file?\n"
}

// AnnounceSeed prints a smoke test's failure, and the command that repeats it.
func (s Settings) AnnounceSeed(w io.Writer, f *Finding, seed int64, detail string) error {
	if err := render.Write(w, render.Text, f.Report); err != nil {
		return err
	}
	command := shellword.Quote(append([]string{"parity", "smoke", "--seed", fmt.Sprint(seed), "--cases", "1"}, s.Flags...)...)
	_, err := fmt.Fprintf(w, "\nSeed %d failed%s. To repeat it:\n  %s\n", seed, terminal.Visible(detail), terminal.Visible(command))
	return err
}

// ReportCase returns a [Loop.Report] that says how to run a finding's case.
func (s Settings) ReportCase(w io.Writer) func(*Finding) error {
	return func(f *Finding) (err error) {
		switch {
		case f.WhyNoCase != nil:
			_, err = fmt.Fprintf(w, "It could not be shrunk: %s\n", terminal.Visible(f.WhyNoCase.Error()))
		case f.Shrunk != nil:
			for _, line := range f.Shrunk.Uncut {
				fmt.Fprintln(w, terminal.Visible(line))
			}
			command := shellword.Quote(append([]string{"parity", "verify", f.Out}, s.VerifyFlags...)...)
			_, err = fmt.Fprintf(w, "Shrunk to a case of %d bytes. To run it:\n  %s\n", f.Shrunk.Bytes, terminal.Visible(command))
		}
		if s.KeepGoing {
			fmt.Fprintln(w)
		}
		return err
	}
}
