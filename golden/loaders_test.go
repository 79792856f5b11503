package golden

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

// Production takes more from package optimized than the stages: it calls the
// loaders of single files, asks for only some components, and logs warnings.
// This test compares those with a plain reading of the same files.
func TestLoadersAgreeWithAPlainReading(t *testing.T) {
	for _, options := range loaderRepositories() {
		t.Run(fmt.Sprint("seed ", options.Seed), func(t *testing.T) {
			t.Parallel()
			repository, err := synth.New(options)
			require.NoError(t, err)
			files, day := repository.FS(), repository.Days().Last

			want, err := loadPlainly(files, day)
			require.NoError(t, err)
			got, err := loadOptimized(files, day)
			require.NoError(t, err)

			require.Len(t, got, len(want))
			for name := range want {
				require.NoError(t, want[name].err, name)
				require.NoError(t, got[name].err, name)
				assert.Empty(t, cmp.Diff(want[name].rows, got[name].rows), name)
			}
		})
	}
}

// loaderRepositories returns two large repositories, and enough small ones to
// have every oddity and boundary.
func loaderRepositories() []synth.Options {
	all := []synth.Options{
		{Seed: 25, Days: 16, Scale: synth.Real, Oddities: []synth.Oddity{synth.FullField}},
		{Seed: 27, Days: 8, Oddities: []synth.Oddity{synth.LongFiles, synth.WideFiles}},
	}
	for seed := int64(1); seed <= 23; seed += 2 {
		days := 18
		if seed%3 == 1 {
			days = boatrace.LookBackDays + 7
		}
		oddities := slices.Concat(synth.OdditiesOf(seed), synth.BoundariesOf(seed), []synth.Oddity{synth.ThinPast})
		all = append(all, synth.Options{Seed: seed, Days: days, Oddities: oddities})
	}
	return all
}

// loaded is the rows of a table, or the error that came instead.
type loaded struct {
	rows []string
	err  error
}

// spell turns what a loader returns into a table. A float keeps all its digits.
func spell[T any](values []T, err error) loaded {
	table := loaded{err: err}
	for _, value := range values {
		table.rows = append(table.rows, fmt.Sprintf("%+v", value))
	}
	return table
}

func spellOne[T any](value T, err error) loaded { return spell([]T{value}, err) }

// countRows returns the number of rows in the file of each family.
func countRows(count func(boatrace.Family) (int, error)) loaded {
	var table loaded
	for _, family := range boatrace.Families() {
		rows, err := count(family)
		if err != nil {
			return loaded{err: err}
		}
		table.rows = append(table.rows, fmt.Sprintf("%s: %d", family, rows))
	}
	return table
}

// warningsOf returns the warnings about the day's own files. It leaves out the
// title, which the reference reads only for earlier days.
func warningsOf(found *problems.Collector, day boatrace.Day) loaded {
	return spell(slices.DeleteFunc(found.All(), func(p boatrace.Problem) bool {
		return !slices.ContainsFunc(boatrace.Families(), func(f boatrace.Family) bool {
			return f != boatrace.Titles && p.File == f.Path(day)
		})
	}), nil)
}

// tableWarningsOf returns the warnings about the static tables.
func tableWarningsOf(found *problems.Collector) loaded {
	return spell(slices.DeleteFunc(found.All(), func(p boatrace.Problem) bool { return !strings.HasPrefix(p.File, "data/estimate/") }), nil)
}

// damagedCards returns a repository that both paths must refuse: the day's race
// code ends in the character that comes after '9'.
func damagedCards(day boatrace.Day) boatrace.Repository {
	code := boatrace.NewRaceCode(day, 1, 1).String()
	text := schema.RaceCode + "\n" + code[:len(code)-1] + ":\n"
	return boatrace.Repository{Files: fstest.MapFS{boatrace.RaceCards.Path(day): {Data: []byte(text)}}}
}

// loadOptimized gives the loaders' tables from package optimized.
func loadOptimized(files fs.FS, day boatrace.Day) (map[string]loaded, error) {
	var found problems.Collector
	repo := boatrace.Repository{Files: files}
	fc, err := contextOf(boatrace.Repository{Files: files, Report: found.Report}, day)
	if err != nil {
		return nil, err
	}
	damaged, err := contextOf(damagedCards(day), day+1)
	if err != nil {
		return nil, err
	}
	_, refused := damaged.Sessions(day + 1)

	// The order matters: the warnings are those of Inspect alone, and the last
	// two tables say what computing the features has done.
	tables := map[string]loaded{}
	tables["row counts"] = countRows(func(family boatrace.Family) (int, error) { return fc.Inspect(family, day) })
	tables["warnings"] = warningsOf(&found, day)
	tables["refusal"] = spellOne(refused, nil)
	tables["race cards"] = spell(fc.RaceCards(day))
	tables["titles"] = spell(fc.Titles(day))
	tables["period starts"] = spell(fc.PeriodStarts(day))
	tables["placings"] = spell(fc.Placings(day))
	tables["static tables"] = spellOne(fc.Tables())
	tables["features of one day"] = spell(optimized.Features(repo, boatrace.Current, day))
	tables["features by component"] = spell(joinComponents(repo, day))
	_, err = fc.Features(day)
	tables["table warnings"] = tableWarningsOf(&found)
	tables["days loaded"] = spellOne(fc.Counts().RaceCards, err)
	return tables, nil
}

func contextOf(repo boatrace.Repository, day boatrace.Day, options ...optimized.Option) (*optimized.FeatureContext, error) {
	return optimized.NewFeatureContext(repo, boatrace.Current, boatrace.Window{First: day, Last: day}, options...)
}

// joinComponents computes each component alone, with its own number of workers,
// and puts the values together.
func joinComponents(repo boatrace.Repository, day boatrace.Day) (joined []boatrace.FeatureRow, err error) {
	for i, component := range boatrace.Current.Components() {
		fc, err := contextOf(repo, day, optimized.WithComponents(component), optimized.WithWorkers(i))
		if err != nil {
			return nil, err
		}
		rows, err := fc.Features(day)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			joined = rows
		}
		for row := range joined {
			joined[row].Values[component] = rows[row].Values[component]
		}
	}
	return joined, nil
}
