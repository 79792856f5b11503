package boatcheck_test

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/verify"
	"github.com/boatparity/boatparity/synth"
)

// faulty is the optimized path with a fault, which may change the job or fail.
type faulty struct {
	engine.Side
	fault func(*engine.Job) error
}

func (f faulty) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	if err := f.fault(&job); err != nil {
		return err
	}
	return f.Side.Run(ctx, job, emit)
}

// blind is a repository in which some files cannot be seen.
type blind struct {
	fs.FS
	hidden func(name string) bool
}

func (b blind) Open(name string) (fs.File, error) {
	if b.hidden(name) {
		return nil, fs.ErrNotExist
	}
	return b.FS.Open(name)
}

func ignoresCourses(job *engine.Job) error {
	job.Input.Files = blind{job.Input.Files, func(name string) bool { return strings.HasPrefix(name, boatrace.StartCourses.Dir()) }}
	return nil
}

func newJob(t *testing.T, fault func(*engine.Job) error, oddities ...synth.Oddity) search.Job {
	t.Helper()
	repository, err := synth.New(synth.Options{Seed: 5, Days: 12, Oddities: oddities})
	require.NoError(t, err)
	return search.Job{
		Reference: boatcheck.Optimized{}, Candidate: faulty{boatcheck.Optimized{}, fault},
		Check: engine.Options{
			Pipeline: boatcheck.Pipeline(), Input: engine.Input{Files: repository.Files()},
			Window: boatcheck.EngineWindow(repository.Window()), Variants: []report.Variant{"current"},
		},
		Hints:  boatcheck.Hints(),
		Origin: "a test", Out: filepath.Join(t.TempDir(), "case.txtar"),
	}
}

// requireSeparates checks that the job's case fails its candidate and passes
// both real paths, and returns the case's daily files.
func requireSeparates(t *testing.T, job search.Job) (*casefile.Case, map[string]string) {
	t.Helper()
	verdictOf := func(side engine.Side) report.Verdict {
		doc, err := verify.Verifier{Pipeline: job.Check.Pipeline, Candidate: side, Out: new(bytes.Buffer)}.Run(t.Context(), []string{job.Out})
		require.NoError(t, err)
		return doc.Verdict
	}
	require.Equal(t, report.Different, verdictOf(job.Candidate))
	require.Equal(t, report.Equal, verdictOf(boatcheck.Optimized{}))
	require.Equal(t, report.Equal, verdictOf(boatcheck.Legacy{}))

	c, err := casefile.Read(job.Out)
	require.NoError(t, err)
	require.True(t, c.Own)
	daily := map[string]string{}
	for name, file := range c.Files {
		if !strings.HasPrefix(name, "data/estimate/") {
			daily[name] = string(file.Data)
		}
	}
	return c, daily
}

func TestAChangedValueShrinksToOneCell(t *testing.T) {
	job := newJob(t, ignoresCourses, "crlf", "all-quoted", "utf-16", "title-rows", "tabs")

	result, err := search.Shrink(t.Context(), job)

	require.NoError(t, err)
	assert.Equal(t, `current/features differs in column "waku"`, result.Difference)
	assert.False(t, result.Interrupted || result.Unsteady)
	c, daily := requireSeparates(t, job)
	assert.Len(t, c.Answers, 3*len(boatrace.AllFormulas()))
	require.Equal(t, 1, c.Window.Len())
	assert.Len(t, daily, 2)
	assert.Regexp(t, `^レースコード\n\d{12}\n$`, daily[boatrace.RaceCards.Path(boatrace.Day(c.Window.First))])
	assert.Regexp(t, `^レースコード,艇\d_コース\n\d{12},\d\n$`, daily[boatrace.StartCourses.Path(boatrace.Day(c.Window.First))])
}

func TestTheWindowStaysAsLongAsTheDifferenceNeeds(t *testing.T) {
	job := newJob(t, func(job *engine.Job) error {
		if job.Window.Len() < 3 {
			return nil
		}
		return ignoresCourses(job)
	})

	result, err := search.Shrink(t.Context(), job)

	require.NoError(t, err)
	assert.Equal(t, 3, result.Window.Len())
	requireSeparates(t, job)
}

func TestAFailureKeepsTheFormThatCausesIt(t *testing.T) {
	job := newJob(t, func(job *engine.Job) error {
		for day := range boatcheck.Window(job.Window).Days() {
			if text, _ := fs.ReadFile(job.Input.Files, boatrace.RaceCards.Path(day)); bytes.HasPrefix(text, []byte("\xff\xfe")) {
				panic("UTF-16")
			}
		}
		return nil
	})
	cards := boatrace.RaceCards.Path(boatrace.Day(job.Check.Window.Last) - 1)
	files := job.Check.Input.Files.(fstest.MapFS)
	wide, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(files[cards].Data)
	require.NoError(t, err)
	files[cards].Data = wide
	before := slices.Clone(wide)

	result, err := search.Shrink(t.Context(), job)

	require.NoError(t, err)
	assert.Contains(t, result.Difference, "the candidate fails")
	_, daily := requireSeparates(t, job)
	assert.Len(t, daily, 1)
	assert.Len(t, daily[cards], 2*len([]rune("\ufeffレースコード\n202605080101\n")))
	assert.Equal(t, before, files[cards].Data, "the repository is only read")
}

func TestADifferenceInTrainingRowsKeepsThatStage(t *testing.T) {
	job := newJob(t, func(job *engine.Job) error {
		job.Input.Files = blind{job.Input.Files, func(name string) bool { return strings.HasPrefix(name, boatrace.Results.Dir()) }}
		return nil
	})

	_, err := search.Shrink(t.Context(), job)

	require.NoError(t, err)
	c, _ := requireSeparates(t, job)
	assert.Len(t, c.Answers, 1+3*len(boatrace.AllFormulas()))
}

func TestAnInterruptKeepsTheBestSoFar(t *testing.T) {
	for _, lastRun := range []int{2, 12} {
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		runs := 0
		job := newJob(t, ignoresCourses)
		job.Reference = faulty{job.Reference, func(*engine.Job) error {
			if runs++; runs == lastRun {
				cancel()
			}
			return nil
		}}

		result, err := search.Shrink(ctx, job)

		require.NoError(t, err)
		assert.True(t, result.Interrupted)
		assert.Less(t, result.Trials, lastRun)
		requireSeparates(t, job)
	}
}

func TestNoCaseIsWritten(t *testing.T) {
	fails := faulty{boatcheck.Optimized{}, func(*engine.Job) error { return errors.New("broken") }}
	recorded, err := boatcheck.ParseSide(t.Context(), "dir:"+t.TempDir(), boatcheck.SideOptions{})
	require.NoError(t, err)
	once := 0
	for want, change := range map[string]func(*search.Job){
		"the sides are equal":      func(job *search.Job) { job.Candidate = job.Reference },
		"the reference fails":      func(job *search.Job) { job.Reference = fails },
		"both sides failed":        func(job *search.Job) { job.Reference, job.Candidate = fails, fails },
		"needs sides that compute": func(job *search.Job) { job.Reference = recorded },
		"there is no race":         func(job *search.Job) { job.Check.Window = boatcheck.EngineWindow(boatrace.Window{First: 1, Last: 2}) },
		"does not come back": func(job *search.Job) {
			job.Candidate = faulty{boatcheck.Optimized{}, func(job *engine.Job) error {
				if once++; once > 1 {
					return nil
				}
				return ignoresCourses(job)
			}}
		},
	} {
		t.Run(want, func(t *testing.T) {
			job := newJob(t, ignoresCourses)
			change(&job)

			_, err := search.Shrink(t.Context(), job)

			require.ErrorContains(t, err, want)
			assert.NoFileExists(t, job.Out)
		})
	}
}

func TestAnotherProgramsCaseIsNotReplaced(t *testing.T) {
	const foreign = "window: 2026-05-09\n-- want/classic/sessions.csv --\nday,stadium,session_end\n"
	job := newJob(t, ignoresCourses)
	require.NoError(t, os.WriteFile(job.Out, []byte(foreign), 0o666))

	_, err := search.Shrink(t.Context(), job)

	require.ErrorContains(t, err, "a case that parity did not write")
	text, err := os.ReadFile(job.Out)
	require.NoError(t, err)
	assert.Equal(t, foreign, string(text))
}
