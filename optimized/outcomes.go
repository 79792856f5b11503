package optimized

import (
	"math"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/rules"
	"github.com/boatparity/boatparity/internal/schema"
	"github.com/boatparity/boatparity/internal/statics"
)

// outcome is all of a run that bears on its score and its baseline: from the
// top, its row of the score tables, its lane and its result. Runs with one
// outcome are alike, so a day works out a few hundred outcomes and then only
// looks them up for its 50,000 runs.
type outcome uint16

const (
	laneShift = 3 // outcome>>laneShift is its lane group
	rowShift  = 6 // outcome>>rowShift is its class group

	resultsPerLane = 1 << laneShift
	outcomesPerRow = 1 << rowShift

	// Row 0 is for runs that have no row; the rest must fit both tables.
	_ outcome = (1+2*statics.MaxScoreRows)<<rowShift - 1
)

// results holds a finish of each kind that scores differently.
var results = [resultsPerLane]boatrace.Finish{1, 2, 3, 4, 5, 6, boatrace.Capsized, boatrace.Flying}

// resultOf gives each finish its index in results.
var resultOf = func() (table [32]outcome) {
	for finish := boatrace.Finish(1); finish <= boatrace.EngineStalled; finish++ {
		kind := finish
		if rules.IsPenalised(finish) {
			kind = boatrace.Capsized
		} else if finish > boatrace.NumBoats {
			kind = boatrace.Flying
		}
		table[finish] = outcome(slices.Index(results[:], kind))
	}
	return table
}()

// scoreTable numbers the rows of the score tables, and scores each outcome.
type scoreTable struct {
	rows    map[boatrace.ScoreKey]outcome
	ratings []rating
}

// rating is a wanted motor component.
type rating struct {
	component boatrace.Component
	sessions  int
	scores    []float64 // by outcome; NaN for an unscored one
}

func (fc *FeatureContext) newScoreTable(tables *boatrace.Tables) *scoreTable {
	t := &scoreTable{rows: map[boatrace.ScoreKey]outcome{}}
	scorings := slices.DeleteFunc(rules.Scorings(fc.formulas, tables), func(s rules.Scoring) bool { return !fc.wants(s.Component) })
	for _, scoring := range scorings {
		for key := range scoring.Table { // No sum runs across rows, so their order does not matter.
			if t.rows[key] == 0 {
				t.rows[key] = outcome(len(t.rows)+1) << rowShift
			}
		}
	}
	for _, scoring := range scorings {
		scores := slices.Repeat([]float64{math.NaN()}, (len(t.rows)+1)*outcomesPerRow)
		for key, row := range t.rows {
			for i := range outcome(outcomesPerRow) {
				if score, ok := scoring.Score(key, results[i%resultsPerLane]); ok {
					scores[row|i] = score
				}
			}
		}
		t.ratings = append(t.ratings, rating{scoring.Component, scoring.Sessions, scores})
	}
	return t
}

// scoredClaim is the outcomes of a claim's runs. Its fixed size lets it be
// copied without a loop.
type scoredClaim struct {
	outcomes [schema.NumSlots]outcome
	count    uint32
}

// score works out the outcomes of a session's runs, once for all days.
func (s *sessionRuns) score(table *scoreTable) {
	s.scoreOnce.Do(func() {
		rows := make([]outcome, len(s.classes))
		for id, class := range s.classes {
			rows[id] = table.rows[rules.ScoreKey(class, rules.RunBucket(class, s.bucket))]
		}
		s.scored = make([]scoredClaim, len(s.claims))
		for i := range s.claims {
			c, scored := &s.claims[i], &s.scored[i]
			scored.count = uint32(c.count)
			row := rows[c.class]
			for j, r := range c.runs[:c.count] {
				scored.outcomes[j] = row | outcome(r.lane())<<laneShift | resultOf[r.finish()]
			}
		}
	})
}

func (h *histories) score(table *scoreTable) {
	for i := range h.stadiums {
		s := &h.stadiums[i]
		for _, session := range s.runs[:len(s.sessions)] {
			session.score(table)
		}
	}
}

func (s *stadiumHistory) scored(p part) *scoredClaim { return &s.runs[p.session].scored[p.claim] }
