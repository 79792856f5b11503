package boatrace

import "time"

// The names of the static tables in a checkout.
const (
	WinRatePath     = "data/estimate/stadium/win_rate.csv"
	WeatherPath     = "data/estimate/stadium/sui_params.csv"
	ScoresPath      = "data/estimate/motor_ability_score.csv"
	ScoresV4Path    = "data/estimate/motor_ability_score_v4.csv"
	CourseRatesPath = "data/estimate/stadium/course_win_rate.csv"
)

// Tables holds the static tables. Those that the formulas do not use are nil.
type Tables struct {
	WinRates    map[SeasonKey]TableRow
	Weather     map[Stadium]TableRow
	Scores      map[ScoreKey]TableRow
	ScoresV4    map[ScoreKey]TableRow
	CourseRates map[RaceKey]TableRow
}

// TableRow is the numbers of a static table's row, NaN where a cell is
// missing. It has six, by course or by place. A row of Weather has six for
// each term, and a row of CourseRates has its n after the six.
type TableRow struct {
	Line    int
	Numbers []float64
}

// SeasonKey is the key of the win rates.
type SeasonKey struct {
	Stadium Stadium
	Season  Season
}

// ScoreKey is the key of a score table.
type ScoreKey struct {
	Class  Class
	Bucket Bucket
}

// RaceKey is the key of the course rates.
type RaceKey struct {
	Stadium Stadium
	Number  int
}

// Season is a quarter of the year, as the win rates spell it.
type Season string

// The seasons.
const (
	Spring Season = "春"
	Summer Season = "夏"
	Autumn Season = "秋"
	Winter Season = "冬"
)

// Season returns the season of the day. Spring begins on the first of March.
func (d Day) Season() Season {
	seasons := [...]Season{Winter, Spring, Summer, Autumn}
	return seasons[d.Time().Month()%time.December/3]
}
