package impact

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/report"
)

func counts(impact *report.Impact) (numbers []int) {
	for _, count := range impact.Counts {
		numbers = append(numbers, count.Count)
	}
	return numbers
}

func TestOfIndex(t *testing.T) {
	const header = "predictor,レースコード,状態,1枠_選手pt,1枠_強さpt,2枠_強さpt,3枠_強さpt\n"
	impact := OfIndex([]byte(header+`a,1,daily,30.0,50.0,52.0,40.0
a,1,realtime,30.0,50.0,53.0,40.0
a,2,daily,30.0,45.0,60.0,46.0
a,3,daily,30.0,45.0,60.0,46.0
a,4,daily,30.0,45.0,60.0,46.0
a,5,daily,30.0,45.0,60.0,46.0
`), []byte(header+`a,1,daily,50.0,55.0,52.0,40.0
a,1,realtime,50.0,56.1,53.0,40.0
a,2,daily,50.0,46.0,60.0,46.0
a,3,daily,50.0,45.0,60.0,46.0
a,4,daily,30.0,45.0,60.0,46.0
`)).Plus(nil)
	assert.Equal(t, []int{4, 3, 2}, counts(impact), "changed: 1, 2, 3, 5; order: 1, 2, 5; top pick: 1, 5")
	assert.Equal(t, []report.Move{
		{What: "strength of race 1 boat 1 (a, realtime)", Reference: "50.0", Candidate: "56.1", Change: 6.1},
		{What: "strength of race 2 boat 1 (a, daily)", Reference: "45.0", Candidate: "46.0", Change: 1},
	}, impact.Moves)
}

func TestOfWeights(t *testing.T) {
	const header = "predictor,stadium,mu_waku,w_waku,w_racer\n"
	impact := OfWeights([]byte(header+"a,桐生,5.0,0.4,0.6\na,戸田,5.0,0.4,0.6\n"), []byte(header+"a,桐生,5.0,0.45,0.3\na,戸田,9.0,0.4,0.6\n")).Plus(nil)
	assert.Equal(t, []int{2, 1}, counts(impact))
	assert.Equal(t, []report.Move{
		{What: "w_racer at 桐生 (a)", Reference: "0.6", Candidate: "0.3", Change: -0.3},
		{What: "w_waku at 桐生 (a)", Reference: "0.4", Candidate: "0.45", Change: 0.05},
	}, impact.Moves)
	assert.Equal(t, []int{1, 0}, counts(OfWeights([]byte(header+"a,桐生,5.0,0.4,0.6\n"), []byte("\"not\n a table"))))
}
