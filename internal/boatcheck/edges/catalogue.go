package edges

import (
	"math"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// condition is an edge condition. Its id is part of the JSON report, so it
// must not change.
type condition struct {
	id, description string
	met             func(*facts) bool
}

// catalogue holds the conditions of each stage, in the order of the stages.
var catalogue = []struct {
	stage            boatrace.Stage
	always, weighted []condition
}{
	{
		stage: boatrace.StageSessions,
		always: []condition{
			{"no-races", "a day has no race", func(f *facts) bool { return len(f.cards) == 0 }},
			{"absent-file", "a daily file is absent", anyFile(absent)},
			{"zero-byte-file", "a daily file has no bytes", anyFile(noBytes)},
			{"header-only-file", "a daily file has only a header", anyFile(headerOnly)},
			{"running-session", "a session is still running on the day", hasRunningSession},
			{"look-back-edge", "a session reaches the far end of the 90-day look-back", hasSessionAtEdge},
			{"ten-sessions", "a stadium has ten sessions, the most that are kept", hasFullSessions},
			{"first-session", "a stadium races with no session behind it", hasFirstSession},
			{"new-year", "the look-back crosses a new year", crossesNewYear},
			{"leap-day", "the look-back holds a 29 February", holdsLeapDay},
		},
	},
	{
		stage: boatrace.StageHistory,
		always: []condition{
			{"motor-replaced", "a session ends before a motor's period start", anyPeriodStart(func(end, start boatrace.Day) bool { return end < start })},
			{"period-start-edge", "a session ends on a motor's period start", anyPeriodStart(func(end, start boatrace.Day) bool { return end == start })},
			{"older-snapshot", "period starts come from an earlier day's motor_stats", func(f *facts) bool { return f.files[boatrace.MotorStats] != hasRows && len(f.starts) > 0 }},
			{"no-period-start", "a motor with runs has no period start", hasMotorWithoutStart},
			{"full-history", "a motor's history has the most sessions that are kept", hasFullHistory},
			{"no-title", "a session ends on a day without titles", func(f *facts) bool { return f.untitled }},
			{"top-grade", "a run is in the SG_G1 bucket", anyRun(func(r boatrace.Run) bool { return r.Bucket == boatrace.BucketTop })},
			{"odd-class", "a run's class is empty or unknown", anyRun(func(r boatrace.Run) bool { return !rules.IsKnownClass(r.Class) })},
			{"penalised-finish", "a run ends in 転, 落, 沈 or エ", anyRun(func(r boatrace.Run) bool { return rules.IsPenalised(r.Finish) })},
			{"unscored-finish", "a run ends in F, L, 失, 妨, 欠 or 不", anyRun(func(r boatrace.Run) bool { return r.Finish > boatrace.NumBoats && !rules.IsPenalised(r.Finish) })},
		},
		weighted: []condition{
			{"no-lane", "a run has no lane", anyRun(func(r boatrace.Run) bool { return r.Lane == 0 })},
			{"moving-run-dates", "a run is dated from the far end of the look-back", func(f *facts) bool {
				return anyRun(func(r boatrace.Run) bool { return r.Date == f.Day-boatrace.LookBackDays })(f)
			}},
		},
	},
	{
		stage: boatrace.StageFeatures,
		always: []condition{
			{"repeated-race", "the race cards list a race twice", hasRepeatedRace},
			{"unknown-stadium", "a race's stadium is outside 01–24", anyRow(func(r *boatrace.FeatureRow) bool { return !r.Race.Stadium().Known() })},
			{"misfiled-race", "a race is filed under another day", anyRow(isMisfiled)},
			{"no-motor-number", "a boat has no motor number", hasBoatWithoutMotor},
			{"missing-waku", "a boat has no win rate", anyMissing(boatrace.Waku)},
			{"missing-racer", "a racer has no recent race", anyMissing(boatrace.Racer)},
			{"missing-motor", "a boat's motor has no rating", anyMissing(boatrace.MotorRating)},
			{"missing-exhibit", "a boat has no exhibition score", anyMissing(boatrace.Exhibit)},
			{"missing-weather", "a race has no weather value", anyMissing(boatrace.Weather)},
			{"negative-zero", "a value is written -0.0", anyValue(func(x float64) bool { return x == 0 && math.Signbit(x) })},
			{"exponent", "a value is small enough to take an exponent", anyValue(func(x float64) bool { return x != 0 && math.Abs(x) < 1e-4 })},
		},
		weighted: []condition{
			{"small-baseline", "a lane has too few scores for a baseline of its own", hasSmallBaseline},
			{"course-change", "a boat starts from another course than its number", anyRow(func(r *boatrace.FeatureRow) bool { return math.Abs(r.Values[boatrace.Tenkai]) > 0 })},
			{"pooled-course-rate", "a race has no course rates of its own", lacksCourseRates},
			{"missing-motor2rate", "a boat has no motor2rate", anyMissing(boatrace.Motor2Rate)},
		},
	},
	{
		stage: boatrace.StageTraining,
		always: []condition{
			{"no-result", "a race has no result", anyResult(func(placed int) bool { return placed == 0 })},
			{"partial-result", "a result places fewer than six boats", anyResult(func(placed int) bool { return 0 < placed && placed < boatrace.NumBoats })},
			{"repeated-result", "a race has more than six placings", anyResult(func(placed int) bool { return placed > boatrace.NumBoats })},
		},
	},
}
