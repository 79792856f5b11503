// Package impact says what a difference in the weights or the index means to
// their users: which races get another top pick, and which numbers move most.
package impact

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
)

const stadiumColumn, modeColumn = "stadium", "状態"

// OfIndex compares two texts of the index stage. A race counts once, however
// many predictors and modes it changed in, and a boat has only its largest move.
func OfIndex(reference, candidate []byte) *report.Impact {
	changed, reordered, newPick := set{}, set{}, set{}
	largest := map[string]report.Move{}
	for _, rows := range differingRows(reference, candidate, schema.RaceCode, modeColumn) {
		race := cmp.Or(rows[0][schema.RaceCode], rows[1][schema.RaceCode])
		changed[race] = true
		before, after := rows[0].ranking(), rows[1].ranking()
		if !slices.Equal(before, after) {
			reordered[race] = true
		}
		if !slices.Equal(before[:min(1, len(before))], after[:min(1, len(after))]) {
			newPick[race] = true
		}
		for boat := 1; boat <= boatrace.NumBoats; boat++ {
			who := fmt.Sprintf("race %s boat %d", race, boat)
			what := fmt.Sprintf("strength of %s (%s, %s)", who, rows[0][stagetext.PredictorColumn], rows[0][modeColumn])
			if move, ok := moveOf(what, rows, strengthColumn(boat)); ok && math.Abs(move.Change) > math.Abs(largest[who].Change) {
				largest[who] = move
			}
		}
	}
	return &report.Impact{
		Counts: []report.ImpactCount{
			{What: "races whose index changed", Count: len(changed)},
			{What: "races whose order of boats changed", Count: len(reordered)},
			{What: "races whose top pick changed", Count: len(newPick)},
		},
		Moves: slices.Collect(maps.Values(largest)),
	}
}

// OfWeights compares two texts of the weights stage.
func OfWeights(reference, candidate []byte) *report.Impact {
	changed, reweighted := set{}, set{}
	var moves []report.Move
	for _, rows := range differingRows(reference, candidate, stadiumColumn) {
		stadium := cmp.Or(rows[0][stadiumColumn], rows[1][stadiumColumn])
		changed[stadium] = true
		for column := range rows[0] {
			what := fmt.Sprintf("%s at %s (%s)", column, stadium, rows[0][stagetext.PredictorColumn])
			if move, ok := moveOf(what, rows, column); ok && strings.HasPrefix(column, "w_") {
				moves, reweighted[stadium] = append(moves, move), true
			}
		}
	}
	return &report.Impact{
		Counts: []report.ImpactCount{
			{What: "stadiums whose row changed", Count: len(changed)},
			{What: "stadiums where a weight moved", Count: len(reweighted)},
		},
		Moves: moves,
	}
}

type set map[string]bool

// row holds a row's cells that are not empty, by column. It is nil if a side
// lacks the row.
type row map[string]string

// differingRows pairs the rows of two tables by predictor and key, and returns
// the pairs that differ, in the order of their keys.
func differingRows(reference, candidate []byte, key ...string) (pairs [][2]row) {
	byKey := map[string][2]row{}
	for side, text := range [][]byte{reference, candidate} {
		for _, r := range readRows(text) {
			parts := []string{r[stagetext.PredictorColumn]}
			for _, column := range key {
				parts = append(parts, r[column])
			}
			id := strings.Join(parts, ",")
			pair := byKey[id]
			pair[side] = r
			byKey[id] = pair
		}
	}
	for _, id := range slices.Sorted(maps.Keys(byKey)) {
		if pair := byKey[id]; !maps.Equal(pair[0], pair[1]) {
			pairs = append(pairs, pair)
		}
	}
	return pairs
}

// readRows reads as far as it can. The report shows a malformed table anyway.
func readRows(text []byte) (rows []row) {
	reader := csv.NewReader(bytes.NewReader(text))
	reader.FieldsPerRecord, reader.LazyQuotes = -1, true
	header, err := reader.Read()
	for err == nil {
		var cells []string
		cells, err = reader.Read()
		if err == nil {
			r := row{}
			for i, cell := range cells[:min(len(cells), len(header))] {
				if cell != "" {
					r[header[i]] = cell
				}
			}
			rows = append(rows, r)
		}
	}
	return rows
}

func strengthColumn(boat int) string { return fmt.Sprintf("%d枠_強さpt", boat) }

// ranking returns the boats that have a strength, strongest first. Of two
// equally strong boats, the lower number comes first.
func (r row) ranking() (boats []int) {
	strengths := map[int]float64{}
	for boat := 1; boat <= boatrace.NumBoats; boat++ {
		if strength, ok := rules.Number(r[strengthColumn(boat)]); ok {
			boats, strengths[boat] = append(boats, boat), strength
		}
	}
	slices.SortStableFunc(boats, func(a, b int) int { return cmp.Compare(strengths[b], strengths[a]) })
	return boats
}

// moveOf returns false unless the column holds two different numbers.
func moveOf(what string, rows [2]row, column string) (report.Move, bool) {
	before, isBefore := rules.Number(rows[0][column])
	after, isAfter := rules.Number(rows[1][column])
	change := rules.Round(after-before, 6) // The files have no more decimals than that.
	move := report.Move{What: what, Reference: rows[0][column], Candidate: rows[1][column], Change: change}
	return move, isBefore && isAfter && change != 0 && !math.IsInf(change, 0)
}
