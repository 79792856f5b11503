package optimized

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

// This fails to compile unless a run has room for every row of a score table,
// and for row 0, which stands for "no row".
const _ uint = numRows - 1 - statics.MaxScoreRows

// scoreTable is how a wanted motor component scores, with its rows numbered.
type scoreTable struct {
	component  boatrace.Component
	sessions   int
	rows       map[boatrace.ScoreKey]uint8
	top, other usualRows // by the bucket of the session
	scores     []float64 // by outcome; NaN for an unscored one
}

// usualRows holds the row of each of the usualClasses in a session.
type usualRows [len(usualClasses)]uint8

func (fc *FeatureContext) newScoreTables(tables *boatrace.Tables) (scoreTables []*scoreTable) {
	for _, scoring := range rules.Scorings(fc.formulas, tables) {
		if slices.Contains(fc.components, scoring.Component) {
			scoreTables = append(scoreTables, newScoreTable(scoring))
		}
	}
	return scoreTables
}

func newScoreTable(scoring rules.Scoring) *scoreTable {
	t := &scoreTable{
		component: scoring.Component,
		sessions:  scoring.Sessions,
		rows:      map[boatrace.ScoreKey]uint8{},
		scores:    slices.Repeat([]float64{math.NaN()}, (len(scoring.Table)+1)<<rowShift),
	}
	for key := range scoring.Table { // No sum runs across rows, so their order does not matter.
		row := uint8(len(t.rows) + 1)
		t.rows[key] = row
		for low := range 1 << rowShift {
			if score, ok := scoring.Score(key, results[low%len(results)]); ok {
				t.scores[int(row)<<rowShift|low] = score
			}
		}
	}
	for id, class := range usualClasses {
		t.top[id], t.other[id] = t.rowOf(class, boatrace.BucketTop), t.rowOf(class, boatrace.BucketOther)
	}
	return t
}

func (t *scoreTable) rowOf(class boatrace.Class, session boatrace.Bucket) uint8 {
	return t.rows[rules.ScoreKey(class, rules.RunBucket(class, session))]
}

// classRows returns the row of each class of a session.
func (t *scoreTable) classRows(session *sessionRuns) []uint8 {
	rows := t.other[:] // It has no spare capacity, so append copies it.
	if session.bucket == boatrace.BucketTop {
		rows = t.top[:]
	}
	for _, class := range session.classes[len(usualClasses):] {
		rows = append(rows, t.rowOf(class, session.bucket))
	}
	return rows
}
