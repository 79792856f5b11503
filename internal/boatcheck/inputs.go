package boatcheck

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/racedays"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// weightsPattern matches the published weights, which are inputs of the index.
const weightsPattern = weightsfile.Root + "/*/*.csv"

var (
	classicTables = []string{boatrace.WinRatePath, boatrace.WeatherPath, boatrace.ScoresPath}
	staticTables  = append([]string{boatrace.ScoresV4Path, boatrace.CourseRatesPath}, classicTables...)
)

// listInputs names the files that the window can depend on, or all inputs.
func listInputs(files fs.FS, window *calendar.Window) ([]string, error) {
	names, err := fs.Glob(files, weightsPattern)
	if err != nil {
		return nil, err
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		month, ok := monthOfWeights(name)
		return !ok || window != nil && month > Window(window).Last.Month()
	})
	names = append(names, staticTables...)
	for _, family := range boatrace.Families() {
		if window != nil {
			for day := range family.Reach(Window(window)).Days() {
				names = append(names, family.Path(day))
			}
			continue
		}
		found, err := fs.Glob(files, family.Dir()+"/*/*/*.csv")
		if err != nil {
			return nil, err
		}
		names = append(names, slices.DeleteFunc(found, func(name string) bool { _, dated := dayOfFile(name); return !dated })...)
	}
	return names, nil
}

// monthOfWeights returns the month of a published weights file.
func monthOfWeights(name string) (boatrace.Month, bool) {
	matches, _ := path.Match(weightsPattern, name) // the pattern is valid
	month, err := boatrace.ParseMonth(strings.TrimSuffix(path.Base(name), ".csv"))
	return month, matches && err == nil
}

// hasWeights reports whether each active built-in predictor has weights that apply to the month.
func hasWeights(files fs.FS, month boatrace.Month) bool {
	return !slices.ContainsFunc(predictor.Builtin(), func(p predictor.Predictor) bool {
		months, _ := weightsfile.Months(files, p.ID) // the sides have reported an error
		return p.Active && (len(months) == 0 || months[0] > month)
	})
}

// parseDailyName returns the family and day of a daily file.
func parseDailyName(name string) (boatrace.Family, boatrace.Day, bool) {
	for _, family := range boatrace.Families() {
		if day, ok := racedays.DayOf(family, name); ok {
			return family, day, true
		}
	}
	return "", 0, false
}

func dayOfFile(name string) (calendar.Day, bool) {
	_, day, dated := parseDailyName(name)
	return calendar.Day(day), dated
}

// affects reports whether a file can change a stage within the window. An
// empty stage stands for any but the index, which older recordings lack.
func affects(name string, formulas report.Variant, window calendar.Window, stage report.TableName) bool {
	if month, isWeights := monthOfWeights(name); isWeights {
		return stage == indexTable && month <= Window(&window).Last.Month()
	}
	family, day, daily := parseDailyName(name)
	if daily && !family.Reach(Window(&window)).Contains(day) {
		return false
	}
	if !daily && !slices.Contains(classicTables, name) && !boatrace.Formulas(formulas).Has(boatrace.Motor4) {
		return false
	}
	switch boatrace.Stage(stage) {
	case boatrace.StageSessions:
		return family == boatrace.RaceCards
	case boatrace.StageHistory:
		return family == boatrace.RaceCards || family == boatrace.Titles || family == boatrace.MotorStats
	case boatrace.StageFeatures, boatrace.StageIndex:
		return family != boatrace.Results
	default:
		return true
	}
}

// Needs says which kinds of files a job's stages need.
func Needs(job engine.Job) coverage.Job {
	needs := coverage.Job{
		Window:     Window(job.Window),
		Training:   wants(job, boatrace.StageTraining) || wants(job, boatrace.StageWeights),
		Components: []boatrace.Component{boatrace.MotorRating}, // all that sessions and history are for
	}
	if slices.ContainsFunc(Stages(job), func(s boatrace.Stage) bool { return s != boatrace.StageSessions && s != boatrace.StageHistory }) {
		needs.Components = boatrace.Formulas(job.Variant).Components()
	}
	return needs
}
