package optimized

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
	"github.com/boatparity/boatparity/internal/statics"
)

// Row 0 is for the runs that have none.
const _ uint = numRows - 1 - statics.MaxScoreRows

// rating is a wanted motor component, with its table's rows numbered.
type rating struct {
	component  boatrace.Component
	sessions   int
	rows       map[boatrace.ScoreKey]uint8
	top, other usualRows // by the bucket of the session
	scores     []float64 // by outcome; NaN for an unscored one
}

// usualRows holds the row of each of the usualClasses in a session.
type usualRows [len(usualClasses)]uint8

func (fc *FeatureContext) newRatings(tables *boatrace.Tables) (ratings []*rating) {
	for _, scoring := range rules.Scorings(fc.formulas, tables) {
		if slices.Contains(fc.components, scoring.Component) {
			ratings = append(ratings, newRating(scoring))
		}
	}
	return ratings
}

func newRating(scoring rules.Scoring) *rating {
	r := &rating{
		component: scoring.Component,
		sessions:  scoring.Sessions,
		rows:      map[boatrace.ScoreKey]uint8{},
		scores:    slices.Repeat([]float64{math.NaN()}, (len(scoring.Table)+1)<<rowShift),
	}
	for key := range scoring.Table { // No sum runs across rows, so their order does not matter.
		row := uint8(len(r.rows) + 1)
		r.rows[key] = row
		for low := range 1 << rowShift {
			if score, ok := scoring.Score(key, results[low%len(results)]); ok {
				r.scores[int(row)<<rowShift|low] = score
			}
		}
	}
	for id, class := range usualClasses {
		r.top[id], r.other[id] = r.rowOf(class, boatrace.BucketTop), r.rowOf(class, boatrace.BucketOther)
	}
	return r
}

func (r *rating) rowOf(class boatrace.Class, session boatrace.Bucket) uint8 {
	return r.rows[rules.ScoreKey(class, rules.RunBucket(class, session))]
}

// classRows returns the row of each class of a session.
func (r *rating) classRows(session *sessionRuns) []uint8 {
	rows := r.other[:] // It is full, so appending copies it.
	if session.bucket == boatrace.BucketTop {
		rows = r.top[:]
	}
	for _, class := range session.classes[len(usualClasses):] {
		rows = append(rows, r.rowOf(class, session.bucket))
	}
	return rows
}
