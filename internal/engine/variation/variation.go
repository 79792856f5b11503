// Package variation checks two sides on seeded variations of the user's own
// input: other windows, and files that are absent, empty or slightly damaged.
// Those are the inputs on which a rewrite most often differs from the original.
package variation

import (
	"context"
	"fmt"
	"io"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/shellword"
	"github.com/boatparity/boatparity/internal/base/terminal"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/shrink"
)

// Test is a smoke test on variations.
type Test struct {
	Reference, Candidate engine.Side
	// Check has the input, and the window that variations pick their days from.
	Check engine.Options
	// Seed is the first variation's seed. The others count up from it.
	Seed int64
	// Cases is how many are tried. With 0, each kind is tried twice on each kind
	// of dated file: within the window, and just before it.
	Cases   int
	Without []Kind
	// OutDir is where a failure's case goes. Empty means a temporary folder.
	OutDir string
	// NoShrink only reports a failure, and writes no case.
	NoShrink bool
	// SmokeFlags and VerifyFlags are what those commands need to repeat a failure.
	SmokeFlags, VerifyFlags []string
	// Progress is called with the number of variations done. It is also called
	// with done equal to total after each one, so that a progress bar is cleared
	// before any output.
	Progress func(done, total int)
}

// variation is an input and a window to check.
type variation struct {
	kind   Kind
	file   string // that was changed, if one was
	files  []*shrink.File
	window *calendar.Window
}

func (v variation) String() string {
	text := strings.TrimSpace(string(v.kind) + " " + v.file)
	if v.window != nil {
		text += ", window " + v.window.String()
	}
	return text
}

// tally counts how the variations of one kind came out.
type tally struct{ equal, bothFailed, noRows int }

// Run tries the variations up to the first difference, and writes the outcome to w.
func (t Test) Run(ctx context.Context, w io.Writer) (report.Verdict, error) {
	g, err := t.newGenerator()
	if err != nil {
		return report.Unchecked, err
	}
	if t.Cases == 0 {
		t.Cases = 2 * len(g.kinds) * len(g.families)
	}
	tallies := map[Kind]tally{}
	for i := range t.Cases {
		seed := t.Seed + int64(i)
		v, possible := g.variation(seed)
		if !possible {
			continue
		}
		t.Progress(i, t.Cases)
		options := t.Check
		options.Input, options.Window, options.Days, options.Quick = engine.Input{Files: shrink.View(v.files)}, v.window, nil, true
		result, err := engine.Check(ctx, t.Reference, t.Candidate, options)
		if t.Progress(t.Cases, t.Cases); err != nil {
			return report.Unchecked, fmt.Errorf("seed %d (%s): %w", seed, v, err)
		}
		count := tallies[v.kind]
		switch {
		case result.Verdict == report.Equal, result.NothingToCompare && result.Compared.Rows > 0:
			count.equal++ // in so short a window, both sides may lack a table
		case result.NothingToCompare:
			count.noRows++
		case result.Verdict == report.Unchecked && failsByItself(result.ReferenceErr) && failsByItself(result.CandidateErr):
			count.bothFailed++
		default:
			return result.Verdict, t.reportFailure(ctx, w, seed, v, options, result)
		}
		tallies[v.kind] = count
	}
	return t.summarize(w, g.kinds, tallies)
}

func failsByItself(err error) bool { return err != nil && !engine.IsInconclusive(err) }

func (t Test) summarize(w io.Writer, tried []kind, tallies map[Kind]tally) (report.Verdict, error) {
	var text strings.Builder
	var all tally
	fmt.Fprintf(&text, "%-13s %6s %12s %8s\n", "variation", "equal", "both failed", "no rows")
	for _, k := range tried {
		count := tallies[k.name]
		fmt.Fprintf(&text, "%-13s %6d %12d %8d\n", k.name, count.equal, count.bothFailed, count.noRows)
		all = tally{all.equal + count.equal, all.bothFailed + count.bothFailed, all.noRows + count.noRows}
	}
	verdict, opening := report.Equal, "equal"
	if all.equal == 0 {
		verdict, opening = report.Unchecked, "could not check"
	}
	fmt.Fprintf(&text, "\n%s: the sides agree on %s from seed %d; both failed on %d, and neither gave a row on %d\n",
		opening, report.CountOf(all.equal, "variation"), t.Seed, all.bothFailed, all.noRows)
	_, err := io.WriteString(w, text.String())
	return verdict, err
}

// reportFailure prints the report and a command that repeats the failure. Only
// then does it shrink the failure, which is slow.
func (t Test) reportFailure(ctx context.Context, w io.Writer, seed int64, v variation, options engine.Options, result *engine.Result) error {
	diagnosed := options
	diagnosed.Quick = false
	if again, err := engine.Check(ctx, t.Reference, t.Candidate, diagnosed); err == nil && again.Verdict == result.Verdict {
		result = again
	}
	if err := render.Write(w, render.Text, result.Report); err != nil {
		return err
	}
	command := shellword.Quote(append([]string{"parity", "smoke", "--seed", fmt.Sprint(seed), "--cases", "1"}, t.SmokeFlags...)...)
	_, err := fmt.Fprintf(w, "\nSeed %d failed: %s. To repeat it:\n  %s\n", seed, terminal.Visible(v.String()), terminal.Visible(command))
	if err != nil || result.Verdict != report.Different {
		return err
	}
	if _, err := fmt.Fprintf(w, "If the sides are meant to differ on this kind, add --without %s.\n", v.kind); err != nil || t.NoShrink {
		return err
	}
	job := shrink.Job{Reference: t.Reference, Candidate: t.Candidate, Check: options, Origin: fmt.Sprintf("smoke's seed %d (%s)", seed, v.kind)}
	return shrink.SmokeFailure(ctx, w, job, seed, t.OutDir, t.VerifyFlags...)
}
