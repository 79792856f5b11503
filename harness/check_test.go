package harness_test

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/harness"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// ending is a sound side that runs on other days, and then ends with err.
type ending struct {
	fake
	days func([]boatrace.Day) []boatrace.Day
	err  error
}

func (e ending) Run(ctx context.Context, job harness.Job, emit func(harness.Output) error) error {
	if e.days != nil {
		job.Days = e.days(job.Days)
	}
	_ = sound.Run(ctx, job, emit)
	return e.err
}

func TestVerdict(t *testing.T) {
	refusal := errors.New("refused")
	failsOn := func(day boatrace.Day) fake { return on(day, func(*harness.Output) error { return refusal }) }
	lacking := on(firstDay, func(o *harness.Output) error { delete(o.Tables, boatrace.StageHistory); return nil })
	only := func(text string, stages ...boatrace.Stage) fake {
		return fake{edit: func(_ harness.Job, o *harness.Output) error {
			for _, stage := range stages {
				o.Tables[stage] = []byte(text)
			}
			return nil
		}}
	}
	unreadable := failsOn(firstDay)
	unreadable.method = harness.ByLookUp

	for name, test := range map[string]struct {
		a, b    harness.Side
		verdict harness.Verdict
		summary string
	}{
		"the same bytes":               {sound, sound, harness.Equal, "equal"},
		"a cell on the last day":       {sound, wrongOn(window.Last, "features"), harness.Different, "stage features diverges first, on 2026-03-05"},
		"one fails":                    {sound, failsOn(firstDay + 1), harness.Different, "failed: refused"},
		"one fails after its last day": {sound, ending{err: refusal}, harness.Different, "failed: refused"},
		"both fail, on other days":     {failsOn(firstDay), failsOn(window.Last), harness.Unchecked, "both sides failed"},
		"one panics":                   {sound, on(firstDay, func(*harness.Output) error { panic("oops") }), harness.Different, "panic: oops"},
		"one leaves its goroutine":     {sound, on(firstDay, func(*harness.Output) error { runtime.Goexit(); return nil }), harness.Different, "never returned"},
		"one ends early":               {sound, ending{days: func(d []boatrace.Day) []boatrace.Day { return d[:4] }}, harness.Different, "without the tables of 2026-03-05"},
		"one skips a day":              {sound, ending{days: func(d []boatrace.Day) []boatrace.Day { return d[1:] }}, harness.Different, "out of turn"},
		"one gives a day too many":     {sound, ending{days: func(d []boatrace.Day) []boatrace.Day { return append(d[:5:5], d[4]+1) }}, harness.Different, "out of turn"},
		"a table is lacking":           {sound, lacking, harness.Unchecked, "lacks 1 of 15 tables, first current/history/2026-03-01.csv"},
		"both lack it":                 {lacking, lacking, harness.Unchecked, "lacks"},
		"a gap hides no difference":    {lacking, wrongOn(window.Last, "history"), harness.Different, "stage history"},
		"stored tables unreadable":     {sound, unreadable, harness.Unchecked, "refused"},
		"both give no bytes":           {only("", "history"), only("", "history"), harness.Unchecked, "empty on both sides"},
		"one gives no bytes":           {sound, only("", "history"), harness.Different, "stage history"},
		"neither gives a feature":      {only(header, "features"), only(header, "features"), harness.Unchecked, "neither side has a row"},
	} {
		t.Run(name, func(t *testing.T) {
			for _, r := range []*harness.Report{check(t, test.a, test.b, quick()), check(t, test.b, test.a, quick())} {
				assert.Equal(t, test.verdict, r.Verdict)
				assert.Contains(t, r.Summary, test.summary)
			}
		})
	}
}

func TestEachFormulaSetCounts(t *testing.T) {
	under := func(formulas boatrace.Formulas, side fake) fake {
		return fake{edit: func(job harness.Job, output *harness.Output) error {
			if job.Formulas != formulas {
				return nil
			}
			return side.edit(job, output)
		}}
	}
	failing := on(firstDay, func(*harness.Output) error { return errors.New("refused") })
	options := quick()
	options.Formulas = boatrace.AllFormulas()
	for _, formulas := range options.Formulas {
		r := check(t, sound, under(formulas, wrongOn(firstDay+1, "history")), options)
		require.Equal(t, harness.Different, r.Verdict)
		assert.Equal(t, formulas, r.First.Formulas)

		r = check(t, under(formulas, failing), under(formulas, failing), options)
		assert.Equal(t, harness.Unchecked, r.Verdict)

		r = check(t, under(formulas, failing), failing, options)
		assert.Equal(t, harness.Different, r.Verdict)
		assert.NoError(t, r.ReferenceErr, "the failure shown is the one that decided")
	}
}

func TestTheEarliestStageLeadsWhateverItsDay(t *testing.T) {
	options := quick()
	options.Formulas = []boatrace.Formulas{boatrace.Classic, boatrace.Current}
	candidate := fake{edit: func(job harness.Job, output *harness.Output) error {
		spoil(output, "features", "wrong")
		if job.Formulas == boatrace.Current && output.Day >= firstDay+3 {
			spoil(output, "history", "wrong")
		}
		return nil
	}}
	want := &harness.Difference{
		Formulas: boatrace.Current, Stage: "history", Day: firstDay + 3, Kind: "changed",
		Key: "day=2026-03-04 stadium=01", Column: "value", Reference: "right", Candidate: "wrong",
	}
	r := check(t, sound, candidate, options)
	assert.Equal(t, want, r.First)
	assert.Equal(t, report.Compared{Days: 5, Rows: 30, Cells: 90}, detail(t, r).Compared)
}

func TestASampleTakesBothEdgesAndKeepsTheWindow(t *testing.T) {
	for n, want := range map[int][]boatrace.Day{1: {4}, 2: {0, 4}, 3: {0, 2, 4}, 4: {0, 1, 2, 4}, 9: {0, 1, 2, 3, 4}} {
		var days []boatrace.Day
		watcher := fake{edit: func(job harness.Job, output *harness.Output) error {
			assert.Equal(t, window, job.Window)
			days = append(days, output.Day-firstDay)
			return nil
		}}
		options := quick()
		options.Sample = n
		assert.Equal(t, harness.Equal, check(t, sound, watcher, options).Verdict)
		assert.Equal(t, want, days)
	}
}

func TestAWindowWithoutARaceIsNotChecked(t *testing.T) {
	options := quick()
	options.Window.Last--
	assert.Equal(t, harness.Unchecked, check(t, sound, sound, options).Verdict)
}

func TestACancelledCheckHasNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	_, err := harness.Check(ctx, sound, on(window.Last, func(*harness.Output) error { cancel(); return nil }), quick())
	assert.ErrorIs(t, err, context.Canceled)
}

func TestBadOptions(t *testing.T) {
	for want, edit := range map[string]func(*harness.Options){
		"reversed":         func(o *harness.Options) { o.Window.First += 9 },
		"no repository":    func(o *harness.Options) { o.Repo.Files = nil },
		"sample":           func(o *harness.Options) { o.Sample = -1 },
		"unknown formulas": func(o *harness.Options) { o.Formulas = []boatrace.Formulas{"next"} },
		"has no stage":     func(o *harness.Options) { o.Stages = []boatrace.Stage{boatrace.StageTraining} },
	} {
		options := quick()
		edit(&options)
		_, err := harness.Check(t.Context(), sound, sound, options)
		assert.ErrorContains(t, err, want)
	}
}

func TestRunningAgainTellsWhatASideDependsOn(t *testing.T) {
	runs := 0
	for name, test := range map[string]struct {
		value func(harness.Job) string
		want  report.Rerun
	}{
		"plainly wrong": {func(harness.Job) string { return "wrong" }, report.Rerun{}},
		"the window":    {func(job harness.Job) string { return job.Window.String() }, report.Rerun{DependsOnWindow: true, WindowDay: new(calendar.Day(firstDay + 2))}},
		"days before":   {func(job harness.Job) string { return job.Days[0].String() }, report.Rerun{DependsOnWindow: true, WindowDay: new(calendar.Day(firstDay + 2))}},
		"chance": {func(harness.Job) string {
			runs++
			return string(rune('a' + runs))
		}, report.Rerun{DisagreesWithItself: true}},
	} {
		candidate := fake{edit: func(job harness.Job, output *harness.Output) error {
			if output.Day == firstDay+2 {
				spoil(output, "history", test.value(job))
			}
			return nil
		}}
		options := quick()
		options.Quick = false
		doc := detail(t, check(t, sound, candidate, options))
		assert.Equal(t, &report.Rerun{}, doc.Reference.Rerun, name)
		assert.Equal(t, &test.want, doc.Candidate.Rerun, name)
	}
}

func TestLuckOnTheFirstDayDoesNotHideTheWindow(t *testing.T) {
	unlucky := true
	candidate := fake{edit: func(job harness.Job, output *harness.Output) error {
		if output.Day > job.Window.First || unlucky {
			spoil(output, "history", "wrong")
		}
		unlucky = false
		return nil
	}}
	options := quick()
	options.Quick = false
	want := &report.Rerun{DisagreesWithItself: true, DependsOnWindow: true, WindowDay: new(calendar.Day(firstDay + 1))}
	assert.Equal(t, want, detail(t, check(t, sound, candidate, options)).Candidate.Rerun)
}

func TestThePythonProgramsAnswersOnTheRealYear(t *testing.T) {
	dir := os.Getenv("BOATPARITY_REAL")
	if dir == "" {
		t.Skip("BOATPARITY_REAL does not name the real year's folder")
	}
	answers, err := harness.Dir(filepath.Join(dir, "answers"))
	require.NoError(t, err)
	r := check(t, answers, harness.Optimized(), harness.Options{
		Repo:   boatrace.Repository{Files: os.DirFS(dir)},
		Window: boatrace.Window{First: boatrace.Date(2025, 7, 15), Last: boatrace.Date(2026, 4, 30)},
		Stages: []boatrace.Stage{boatrace.StageSessions, boatrace.StageFeatures},
		Quick:  true,
	})
	assert.Equal(t, harness.Equal, r.Verdict, r.Summary)
	assert.Equal(t, 290, detail(t, r).Compared.Days)
}
