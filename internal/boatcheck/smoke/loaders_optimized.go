package smoke

import (
	"io/fs"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/optimized"
)

// loadOptimized gives the loaders' tables from package optimized.
func loadOptimized(files fs.FS, day boatrace.Day) (map[report.TableName]loaded, error) {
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
	tables := map[report.TableName]loaded{}
	tables[rowCounts] = countRows(func(family boatrace.Family) (int, error) { return fc.Inspect(family, day) })
	tables[warnings] = warningsOf(&found, day)
	tables[refusal] = spellOne(refused, nil)
	tables[raceCards] = spell(fc.RaceCards(day))
	tables[titles] = spell(fc.Titles(day))
	tables[periodStarts] = spell(fc.PeriodStarts(day))
	tables[placings] = spell(fc.Placings(day))
	tables[staticTables] = spellOne(fc.Tables())
	tables[featuresOfOneDay] = spell(optimized.Features(repo, boatrace.Current, day))
	tables[featuresByComponent] = spell(joinComponents(repo, day))
	_, err = fc.Features(day)
	tables[tableWarnings] = tableWarningsOf(&found)
	tables[daysLoaded] = spellOne(fc.Counts().RaceCards, err)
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
