package compare_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

func TestAKeyThatComesBackAfterSortedRowsIsCounted(t *testing.T) {
	for seed := range uint64(200) {
		random := rand.New(rand.NewPCG(seed, 5))
		keys := make([]string, 1+random.IntN(150))
		for i := range keys {
			keys[i] = fmt.Sprint(i)
		}
		for range random.IntN(4) {
			at := random.IntN(len(keys))
			keys[at] = []string{"", keys[max(at-1, 0)], keys[random.IntN(len(keys))]}[random.IntN(3)]
		}
		var rows []string
		var repeated, empty report.KeyCount
		seen := map[string]bool{}
		for _, key := range keys {
			rows = append(rows, key+",x")
			if seen[key] {
				if repeated.Reference++; repeated.Reference == 1 {
					repeated.Example = "k=" + key
				}
			}
			if seen[key] = true; key == "" {
				empty.Reference++
			}
		}
		repeated.Candidate, empty.Candidate = repeated.Reference, empty.Reference
		options := compare.Options{Key: []string{"k"}}
		options.SetSizes(8+random.IntN(64), 0, 1000, math.MaxUint64)

		table := compareTexts(t, textOf("k,v", rows), textOf("k,v", rows), options)

		require.Equal(t, repeated, table.RepeatedKeys, "seed %d", seed)
		require.Equal(t, empty, table.EmptyKeys, "seed %d", seed)
	}
}
