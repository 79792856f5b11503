package rules

import "github.com/boatparity/boatparity/boatrace"

// The constants of the weighted motor rating.
const (
	// MinGroupSize is the fewest scores that make a baseline.
	MinGroupSize = 5
	// MinDeviation is the floor of a baseline's standard deviation.
	MinDeviation = 10
	// priorRuns pulls the rating of a motor with few runs toward zero.
	priorRuns = 10
)

// Scoring says how one motor component scores a history.
type Scoring struct {
	Component boatrace.Component
	Path      string // of the table
	Table     map[boatrace.ScoreKey]boatrace.TableRow
	Penalty   float64
	Sessions  int // how many of a history's newest sessions count
}

// Scorings returns the motor components that the formulas have.
func Scorings(formulas boatrace.Formulas, tables *boatrace.Tables) []Scoring {
	scorings := []Scoring{{boatrace.MotorRating, boatrace.ScoresPath, tables.Scores, -100, formulas.HistorySessions()}}
	if formulas.Has(boatrace.Motor4) {
		scorings = append(scorings, Scoring{boatrace.Motor4, boatrace.ScoresV4Path, tables.ScoresV4, -50, 5})
	}
	return scorings
}

// ScoreKey returns the row of a score table that a run looks up.
func ScoreKey(class boatrace.Class, bucket boatrace.Bucket) boatrace.ScoreKey {
	if !isClassA(class) {
		bucket = boatrace.BucketAll
	}
	return boatrace.ScoreKey{Class: class, Bucket: bucket}
}

// IsPenalised reports whether the finish is an accident that counts against
// the motor.
func IsPenalised(finish boatrace.Finish) bool {
	switch finish {
	case boatrace.Capsized, boatrace.FellOverboard, boatrace.Sank, boatrace.EngineStalled:
		return true
	default:
		return false
	}
}

// Score returns what a finish scores, and false if the run is unscored.
func (s Scoring) Score(key boatrace.ScoreKey, finish boatrace.Finish) (float64, bool) {
	row, ok := s.Table[key]
	switch {
	case ok && 1 <= finish && finish <= boatrace.NumBoats:
		return row.Numbers[finish-1], true
	case ok && IsPenalised(finish):
		return s.Penalty, true
	}
	return 0, false
}

// WeightedRating returns a motor's rating from Σw, Σ(w·z) and Σ(w·w).
func WeightedRating(sumW, sumWZ, sumWW float64) float64 {
	effectiveRuns := sumW * sumW / sumWW
	return effectiveRuns / (effectiveRuns + priorRuns) * (sumWZ / sumW)
}
