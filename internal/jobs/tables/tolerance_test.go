package tables

import (
	"cmp"
	"math"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The rows of a model's file.
const (
	medianRow = 1 + iota
	centerRow
	scaleRow
	firstClassRow
)

// modelFile is a model as a reader of its file sees it.
type modelFile struct {
	cells   [][]string
	numbers [][]float64 // of each row, from the intercept on
}

func parseModel(t *testing.T, text string) (m modelFile) {
	t.Helper()
	for i, line := range strings.Split(strings.TrimSuffix(text, "\r\n"), "\r\n") {
		cells := strings.Split(line, ",")
		var numbers []float64
		for _, cell := range cells[2:] {
			x, err := strconv.ParseFloat(cmp.Or(cell, "0"), 64)
			require.True(t, i == 0 || err == nil, "%q is no number", cell)
			numbers = append(numbers, x)
		}
		m.cells, m.numbers = append(m.cells, cells), append(m.numbers, numbers)
	}
	return m
}

func (m modelFile) chances(values []float64) (chances [numClasses]float64) {
	z := []float64{1}
	for j, x := range values {
		if math.IsNaN(x) {
			x = m.numbers[medianRow][j+1]
		}
		z = append(z, (x-m.numbers[centerRow][j+1])/m.numbers[scaleRow][j+1])
	}
	var sum float64
	for c, row := range m.numbers[firstClassRow:] {
		var score float64
		for j, weight := range row {
			score += weight * z[j]
		}
		chances[c] = math.Exp(score)
		sum += chances[c]
	}
	for c := range chances {
		chances[c] /= sum
	}
	return chances
}

func (m modelFile) penalty() (sum float64) {
	for _, row := range m.numbers[firstClassRow:] {
		for _, weight := range row[1:] {
			sum += weight * weight / (2 * 0.006)
		}
	}
	return sum
}

// assertModelsAgree holds a model to the tolerance in docs/boats/tables.md.
func assertModelsAgree(t *testing.T, wantText, gotText string, features []feature, samples []sample) {
	t.Helper()
	want, got := parseModel(t, wantText), parseModel(t, gotText)
	require.Len(t, got.cells, len(want.cells))
	require.Equal(t, want.cells[0], got.cells[0])
	for i, row := range want.cells {
		require.Equal(t, row[:2], got.cells[i][:2])
		if row[2] == "-30" {
			assert.Equal(t, row, got.cells[i])
		}
	}
	for i := medianRow; i <= scaleRow; i++ {
		for j, x := range want.numbers[i] {
			assert.InDelta(t, x, got.numbers[i][j], 2e-5*math.Abs(x)+1e-9, "%s of %s", want.cells[i][0], want.cells[0][j+2])
		}
	}

	excess, farthest := got.penalty()-want.penalty(), 0.0
	values := make([]float64, len(features))
	for i := range samples {
		for j, f := range features {
			values[j] = f.value(&samples[i])
		}
		theirs, ours := want.chances(values), got.chances(values)
		excess += math.Log(theirs[samples[i].class] / ours[samples[i].class])
		for c := range ours {
			farthest = max(farthest, math.Abs(ours[c]-theirs[c]))
		}
	}
	excess /= float64(len(samples))
	t.Logf("%d columns: probabilities differ by up to %.2g, and our objective by %+.2g a race", len(features), farthest, excess)
	assert.LessOrEqual(t, farthest, 0.02)
	assert.LessOrEqual(t, excess, 1e-6)
}
