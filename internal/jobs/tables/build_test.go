package tables

import (
	"context"
	"maps"
	"math"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/repo/problems"
)

// allSix is a run of every table.
var allSix = strings.ReplaceAll(All().String(), " ", "")

func TestOnePassGivesWhatSixGive(t *testing.T) {
	files := testkit.TableCase(t, "odd-results")
	// A table from an earlier run must not be used in place of the new one.
	files[pairsPath] = testkit.TableCase(t, "odd-predictions")[pairsPath]
	counted := testkit.CountOpens(files)
	together, err := Build(t.Context(), boatrace.Repository{Files: counted}, All(), Options{})
	require.NoError(t, err)
	for name, opens := range counted.ByName() {
		assert.Equal(t, 1, opens, name)
	}

	apart := new(Output)
	for _, name := range All() {
		out, err := Build(t.Context(), boatrace.Repository{Files: apart.Over(files)}, Set{name}, Options{})
		require.NoError(t, err)
		apart.Files = append(apart.Files, out.Files...)
	}
	require.Len(t, together.Files, len(All().Paths()))
	assert.Equal(t, apart.Files, together.Files)
}

func TestSavedFormsGiveTheSameTables(t *testing.T) {
	clean := testkit.TableCase(t, "plain")
	want, found, err := build(t, clean, allSix)
	require.NoError(t, err)
	require.Empty(t, found)

	for name, save := range map[string]func(string) string{
		"decimal commas": strings.NewReplacer(",", ";", ".", ",").Replace,
		"a title, quotes, blank rows and slashes in dates": func(text string) string {
			text = regexp.MustCompile(`(\d{4})-(\d\d)-(\d\d)`).ReplaceAllString(text, `"$1/$2/$3"`)
			return "\uFEFFRaces\n\n" + strings.ReplaceAll(text, "\n", "\n,,\n")
		},
	} {
		saved := fstest.MapFS{}
		for path, file := range clean {
			saved[path] = &fstest.MapFile{Data: []byte(save(string(file.Data)))}
		}
		got, found, err := build(t, saved, allSix)
		require.NoError(t, err, name)
		assert.Empty(t, found, name)
		assert.Equal(t, want, got, name)
	}
}

func TestADamagedFileIsRefusedInEveryFamily(t *testing.T) {
	clean := testkit.TableCase(t, "plain")
	for _, daily := range dailyFiles {
		path := daily.family.Path(boatrace.Date(2026, 8, 13))
		header, _, _ := strings.Cut(string(clean[path].Data), "\n")
		for kind, text := range map[boatrace.ProblemKind]string{
			boatrace.BadRaceCode:   header + "\n2.02608E+11\n",
			boatrace.BadQuote:      header + "\n\"202608130201\n",
			boatrace.ExtraCells:    header + "\n202608130201" + strings.Repeat(",1", 60),
			boatrace.MergeConflict: header + "\n=======\n",
			boatrace.NotUTF8:       header + "\n\x82\xa0\n",
			boatrace.NoKeyColumn:   "<html>\n",
		} {
			files := maps.Clone(clean)
			files[path] = &fstest.MapFile{Data: []byte(text)}
			_, _, err := build(t, files, allSix)
			var problem *boatrace.Problem
			require.ErrorAs(t, err, &problem, "%s in %s", kind, path)
			assert.Equal(t, kind, problem.Kind)
			assert.Equal(t, path, problem.File)
			assert.Positive(t, problem.Line)
		}
	}
}

func TestInspectGoesOnPastARefusedFile(t *testing.T) {
	files := testkit.TableCase(t, "plain")
	damaged := []string{"data/estimate/kimarite/2026/08/11.csv", pairsPath, "data/estimate/v10_kimarite/2026/09/01.csv"}
	for _, path := range damaged {
		files[path] = &fstest.MapFile{Data: []byte("<html>")}
	}
	var found problems.Collector
	require.NoError(t, Inspect(t.Context(), boatrace.Repository{Files: files, Report: found.Report}))
	require.Len(t, found.All(), len(damaged))
	for i, problem := range found.All() {
		assert.Equal(t, damaged[i], problem.File)
	}
}

func TestPublishedRacesReadsBackTheCount(t *testing.T) {
	files := testkit.TableCase(t, "odd-results")
	out, _, err := build(t, files, allSix)
	require.NoError(t, err)
	counted := 0
	for _, file := range out.Files {
		_, known := PublishedRaces(files, file.Path)
		assert.False(t, known, "%s is absent", file.Path)
		if races, known := PublishedRaces(out.Over(files), file.Path); known {
			assert.Equal(t, file.Races, races, file.Path)
			counted++
		}
	}
	assert.Equal(t, 5, counted)
}

func TestAbsentMonthsAreWarnings(t *testing.T) {
	files := testkit.TableCase(t, "plain")
	delete(files, "data/previews/stt/2026/09/01.csv")
	files["data/results/realtime/2026/06/01.csv"] = &fstest.MapFile{Data: []byte(resultsHeader + strings.ReplaceAll(plainResult, "20260902", "20260601"))}
	_, found, err := build(t, files, "course_rate,kimarite_pairs")
	require.NoError(t, err)
	assert.Equal(t, []boatrace.Problem{
		{Kind: boatrace.AbsentMonth, File: "data/previews/stt", Message: "no data for 2026-06, 2026-09; this affects kimarite_pairs: every boat is taken to start from its own course"},
		{Kind: boatrace.AbsentMonth, File: "data/results/realtime", Message: "no data for 2026-07; this affects course_rate, kimarite_pairs: those races are not counted"},
	}, found)
}

func TestReportTestsAModelOfTheEarliestRaces(t *testing.T) {
	// The case has five days of 36 races, so the last day is the test.
	repo := boatrace.Repository{Files: testkit.TableCase(t, "plain")}
	out, err := Build(t.Context(), repo, Set{Kimarite}, Options{Report: true})
	require.NoError(t, err)
	plain, err := Build(t.Context(), repo, Set{Kimarite}, Options{})
	require.NoError(t, err)
	assert.Equal(t, plain.Files, out.Files)

	early, err := Build(t.Context(), repo, Set{Kimarite}, Options{Dates: Dates{To: new(boatrace.Date(2026, 9, 1))}})
	require.NoError(t, err)
	all := new(models)
	require.NoError(t, newHistory(repo, Set{Kimarite}).walk(t.Context(), all.add))
	counts := countClasses(all.samples[:144])
	require.Len(t, out.Holdouts, 2)
	for i, features := range [][]feature{dailyFeatures(), realtimeFeatures()} {
		file := parseModel(t, string(early.Files[i].Data))
		var loss, baseLoss float64
		for _, s := range all.samples[144:] {
			var values []float64
			for _, f := range features {
				values = append(values, f.value(&s))
			}
			loss -= math.Log(max(file.chances(values)[s.class], 1e-12)) / 36
			baseLoss -= math.Log(max(float64(counts[s.class])/144, 1e-12)) / 36
		}
		got := out.Holdouts[i]
		assert.Equal(t, [2]int{144, 36}, [2]int{got.Trained, got.Tested})
		assert.InDelta(t, loss, got.Loss, 1e-4)
		assert.InDelta(t, baseLoss, got.BaseLoss, 1e-9)
	}
}

func TestBuildStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Build(ctx, boatrace.Repository{Files: testkit.TableCase(t, "plain")}, All(), Options{})
	assert.ErrorIs(t, err, context.Canceled)
}
