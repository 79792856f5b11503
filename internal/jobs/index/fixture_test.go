package index_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/index"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/synth"
)

const (
	first, second boatrace.RaceCode = 202604200101, 202604200102

	indexName     = "data/estimate/p/2026/04/20.csv"
	weightsDir    = "data/estimate/stadium/weights/p/"
	weightsHeader = "stadium,mu_motor2rate,sigma_motor2rate,mu_racer,sigma_racer,mu_motor,sigma_motor," +
		"mu_exhibit,sigma_exhibit,w_motor2rate,w_racer,w_motor,w_exhibit\n"

	// The first race up to boat 1's strength. The boat has a motor2rate 1.5 sigma
	// above the mean, no racer, no motor, and an exhibit 2 sigma above.
	firstDaily    = "202604200101,2026-04-20,01,1R,daily,65.0,32.5,30.0,3.0,50.0,15.0,50.0,5.0,55.5"
	firstRealtime = "202604200101,2026-04-20,01,1R,realtime,65.0,32.5,30.0,3.0,50.0,15.0,70.0,7.0,57.5"
)

var day = boatrace.Date(2026, 4, 20)

// fixture is a checkout with two races, few enough cells to score by hand, and
// a job on it.
type fixture struct {
	t *testing.T
	index.Job
	problems problems.Collector
}

func newFixture(t *testing.T) *fixture {
	t.Helper()
	repo, err := synth.New(synth.Options{Days: 1})
	require.NoError(t, err)
	tables, err := fs.Sub(repo.FS(), "data/estimate")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(filepath.Join(dir, "data", "estimate"), tables))
	files, err := checkout.Open(dir)
	require.NoError(t, err)

	f := &fixture{t: t}
	f.Job = index.Job{
		Repo: boatrace.Repository{Files: files, Report: f.problems.Report}, Formulas: boatrace.Current, Day: day,
		Predictors: predictor.Set{{
			ID: "p", Components: []boatrace.Component{boatrace.Motor2Rate, boatrace.Racer, boatrace.MotorRating, boatrace.Exhibit},
		}},
		Locate: files.Path, Veto: func() error { return nil },
	}
	f.writeCards("202604200102,02R,20", "202604200101,01R,45")
	f.write(boatrace.ExhibitionTimes.Path(day), "レースコード,艇1_展示タイム,艇2_展示タイム\n202604200101,6.5,7\n")
	f.write(weightsDir+"2026-04.csv", weightsHeader+"桐生,30,10,50,5,0,1,50,5,0.5,0.1,0.3,0.1\n")
	return f
}

func (f *fixture) write(name, text string) {
	f.t.Helper()
	require.NoError(f.t, os.MkdirAll(filepath.Dir(f.Locate(name)), 0o777))
	require.NoError(f.t, os.WriteFile(f.Locate(name), []byte(text), 0o666))
}

func (f *fixture) writeCards(rows ...string) {
	f.t.Helper()
	f.write(boatrace.RaceCards.Path(day), "レースコード,レース回,艇1_モーター2連対率\n"+strings.Join(rows, "\n"))
}

func (f *fixture) build(mode index.Mode) {
	f.t.Helper()
	_, err := f.Build(f.t.Context(), index.BuildOptions{Mode: mode})
	require.NoError(f.t, err)
}

func (f *fixture) update(codes ...boatrace.RaceCode) {
	f.t.Helper()
	_, err := f.Update(f.t.Context(), codes)
	require.NoError(f.t, err)
}

func (f *fixture) text() string {
	f.t.Helper()
	data, err := os.ReadFile(f.Locate(indexName))
	require.NoError(f.t, err)
	return string(data)
}

// rows returns the first cells of each line below the header.
func (f *fixture) rows(cells int) []string {
	f.t.Helper()
	var rows []string
	for line := range strings.Lines(f.text()) {
		rows = append(rows, strings.Join(strings.Split(line, ",")[:cells], ","))
	}
	return rows[1:]
}

// warnings returns the messages of one kind. The files lack most columns and
// months, so there are many others.
func (f *fixture) warnings(kind boatrace.ProblemKind) []string {
	var messages []string
	for _, p := range slices.DeleteFunc(f.problems.All(), func(p boatrace.Problem) bool { return p.Kind != kind }) {
		messages = append(messages, p.Message)
	}
	return messages
}
