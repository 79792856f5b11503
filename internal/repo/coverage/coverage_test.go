package coverage_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/synth"
)

// window has a look-back that begins on 2026-01-31.
var window = boatrace.Window{First: boatrace.Date(2026, 5, 1), Last: boatrace.Date(2026, 5, 9)}

func filesWithout(t *testing.T, patterns ...string) fstest.MapFS {
	t.Helper()
	repo, err := synth.New(synth.Options{Days: 105})
	require.NoError(t, err)
	return testkit.Without(repo.Files(), patterns...)
}

func warnings(t *testing.T, job coverage.Job, files fstest.MapFS) []string {
	t.Helper()
	var found problems.Collector
	require.NoError(t, job.WarnAbsent(boatrace.Repository{Files: files, Report: found.Report}))
	var lines []string
	for _, p := range found.All() {
		lines = append(lines, p.Error())
	}
	return lines
}

func TestAbsentMonthNamesTheValuesThatSuffer(t *testing.T) {
	all := coverage.Training(window, boatrace.Current.Components())
	only := func(c boatrace.Component) coverage.Job {
		return coverage.Job{Window: window, Components: []boatrace.Component{c}}
	}
	morning := all
	morning.Morning = true
	for name, test := range map[string]struct {
		job     coverage.Job
		without string
		want    string
	}{
		"nothing is absent":        {all, "", ""},
		"some days are no month":   {all, "programs/title/2026/03/1*", ""},
		"nor is the one day in it": {all, "programs/title/2026/01/31.csv", ""},
		"a month that is not read": {all, "previews/sui/2026/04/*", ""},
		"no motor, no look-back":   {only(boatrace.Waku), "programs/*/2026/04/*", ""},
		"an index has no results":  {only(boatrace.Waku), "results/*/*/*/*", ""},
		"a morning has no preview": {morning, "previews/*/*/*/*", ""},

		"titles": {all, "programs/title/2026/0[23]/*",
			"data/programs/title: no data for 2026-02, 2026-03; this affects motor, motor4: SG and G1"},
		"the look-back": {only(boatrace.Motor4), "programs/race_cards/2026/01/*",
			"data/programs/race_cards: no data for 2026-01; this affects motor4: the look-back"},
		"the window's cards": {only(boatrace.Waku), "programs/race_cards/2026/05/*",
			"data/programs/race_cards: no data for 2026-05; this affects every value"},
		"courses": {all, "previews/stt/*/*/*",
			"data/previews/stt: no data for 2026-05; this affects waku, course, weather, tenkai:"},
		"results": {all, "results/*/*/*/*",
			"data/results/realtime: no data for 2026-05; this affects all weights"},
		"course rates": {all, "estimate/stadium/course_win_rate.csv",
			"data/estimate/stadium/course_win_rate.csv: the table is absent; this affects course"},
	} {
		t.Run(name, func(t *testing.T) {
			got := warnings(t, test.job, filesWithout(t, test.without))
			if test.want == "" {
				assert.Empty(t, got)
				return
			}
			require.Len(t, got, 1)
			assert.Contains(t, got[0], test.want)
		})
	}
}

func TestMonthOfFilesWithoutRowsIsAbsent(t *testing.T) {
	job := coverage.Training(window, boatrace.Classic.Components())
	const header, row = "レースコード,グレード\n", "202603010101,G1\n"
	for texts, absent := range map[[2]string]bool{
		{"", ""}:         true,
		{header, header}: true,
		{"\n", header}:   true,
		{header, "\uFEFFレースコード,グレード\r\n\r\n"}: true,
		{header, header + row}:       false,
		{header + row, header + row}: false,
	} {
		files := filesWithout(t, "programs/title/2026/03/*")
		for i, name := range []string{"01.csv", "02.csv"} {
			files["data/programs/title/2026/03/"+name] = &fstest.MapFile{Data: []byte(texts[i])}
		}
		files["data/programs/title/2026/03/README.md"] = &fstest.MapFile{Data: []byte("no daily file")}
		assert.Equal(t, absent, len(warnings(t, job, files)) == 1, "%q", texts)
	}
}

func TestFoldersCoverEachFamilysReach(t *testing.T) {
	folders := strings.Join(coverage.Training(window, boatrace.Current.Components()).Folders(), "\n")
	goldie.New(t).Assert(t, "folders", []byte(folders+"\n"))
}
