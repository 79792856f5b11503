package boatcheck

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/report"
)

var (
	classicTables = []string{boatrace.WinRatePath, boatrace.WeatherPath, boatrace.ScoresPath}
	staticTables  = append([]string{boatrace.ScoresV4Path, boatrace.CourseRatesPath}, classicTables...)
)

// listInputs names the files that the window can depend on, or all inputs.
func listInputs(files fs.FS, window *calendar.Window) ([]string, error) {
	names := slices.Clone(staticTables)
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

// parseDailyName returns the family and day of a daily file.
func parseDailyName(name string) (boatrace.Family, boatrace.Day, bool) {
	for _, family := range boatrace.Families() {
		if date, ok := strings.CutPrefix(name, family.Dir()+"/"); ok {
			day, err := boatrace.ParseDay(strings.ReplaceAll(strings.TrimSuffix(date, ".csv"), "/", "-"))
			return family, day, err == nil
		}
	}
	return "", 0, false
}

func dayOfFile(name string) (calendar.Day, bool) {
	_, day, dated := parseDailyName(name)
	return calendar.Day(day), dated
}

// affects reports whether a file can change a stage within the window. An
// empty stage stands for any.
func affects(name string, formulas report.Variant, window calendar.Window, stage report.TableName) bool {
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
	case boatrace.StageFeatures:
		return family != boatrace.Results
	default:
		return true
	}
}
