package tables

import (
	"context"
	"maps"
	"math"
	"slices"
	"time"

	"github.com/boatparity/boatparity/boatrace"
)

const (
	// The Plackett–Luce model's beta when it stands alone, and in the blend.
	baselineBeta = 1.4
	blendBeta    = 2.4
	// The blend's shares of the class model and of the Plackett–Luce model.
	classModelShare   = 0.7
	plackettLuceShare = 0.3

	// Strength points have this mean and standard deviation.
	pointsMean, pointsDeviation = 50, 10
	// confidence95 is the half-width of a 95% interval, in standard errors.
	confidence95 = 1.96

	monthColumn = "集計月"
	// allMonths names the row of all races.
	allMonths = "累計"
)

// logLoss builds [LogLoss]: whether blending in the class model predicts the
// podium better than the strength points alone.
type logLoss struct {
	dates Dates
	races []forecast // kept until finish, when the pair table is available
}

// forecast is what was known before a race, and how it ended.
type forecast struct {
	month   boatrace.Month
	z       perBoat[float64] // the standardized points, by course
	chances *[numClasses]float64
	order   order
}

// losses is a race's log loss under each model.
type losses struct {
	baseline, blend float64
}

func newLogLoss(o Options) builder {
	if o.Dates.From == nil {
		o.Dates.From = new(boatrace.Date(2026, time.August, 13))
	}
	return &logLoss{dates: o.Dates}
}

func (t *logLoss) add(d *day) {
	for _, r := range d.results {
		chances, points := d.chances[r.race], d.points[r.race]
		if chances == nil || points == nil || !r.podium.isComplete() || !t.dates.contain(r.date) {
			continue
		}
		courses := d.lineupOf(r.race)
		f := forecast{month: r.date.Month(), chances: chances, order: courses.orderOf(r.podium)}
		for b, course := range courses {
			f.z[course-1] = (points[b] - pointsMean) / pointsDeviation
		}
		t.races = append(t.races, f)
	}
}

func (f *forecast) losses(pairs *pairTable) losses {
	blend := float64(classModelShare*classModelChance(&f.z, f.chances, pairs, f.order)) +
		float64(plackettLuceShare*plackettLuce(&f.z, blendBeta, f.order))
	return losses{baseline: -logChance(plackettLuce(&f.z, baselineBeta, f.order)), blend: -logChance(blend)}
}

func (t *logLoss) finish(_ context.Context, repo boatrace.Repository, out *Output) error {
	repo.Files = out.Over(repo.Files) // prefer a pair table that this build has just made
	pairs, err := readPairTable(repo)
	if err != nil {
		return err
	}
	all, byMonth := make([]losses, len(t.races)), map[boatrace.Month][]losses{}
	for i := range t.races {
		race := &t.races[i]
		all[i] = race.losses(pairs)
		byMonth[race.month] = append(byMonth[race.month], all[i])
	}
	var s sheet
	s.addRow(monthColumn, countColumn, "PL_logloss", "ブレンド_logloss", "改善nat", "95%CI下限", "95%CI上限")
	for _, month := range slices.Sorted(maps.Keys(byMonth)) {
		s.addRow(summarise(month.String(), byMonth[month])...)
	}
	if len(all) > 0 {
		s.addRow(summarise(allMonths, all)...)
	}
	out.Files = append(out.Files, File{logLossPath, s, len(all)})
	return nil
}

// summarise returns a row: the mean losses, and the blend's mean gain with its
// confidence interval. One race has no variance, so its bounds are NaN.
func summarise(name string, races []losses) []string {
	n := float64(len(races))
	var baseline, blend, gain, squares float64
	for _, race := range races {
		baseline += race.baseline
		blend += race.blend
		gain += race.baseline - race.blend
	}
	gain /= n
	for _, race := range races {
		deviation := race.baseline - race.blend - gain
		squares += float64(deviation * deviation)
	}
	margin := float64(confidence95 * math.Sqrt(squares/(n-1)/n))
	return []string{
		name, integer(len(races)), printf("%.4f", baseline/n), printf("%.4f", blend/n),
		printf("%+.4f", gain), printf("%+.4f", gain-margin), printf("%+.4f", gain+margin),
	}
}
