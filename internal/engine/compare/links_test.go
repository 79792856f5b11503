package compare

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// The lists have several pages here, and the set has three levels.
func TestTheRowsThatStayAreALongestIncreasingSubsequence(t *testing.T) {
	c := &comparison{sizes: sizes{chunk: 64}}
	defer func() { require.NoError(t, c.store.Close()) }()
	for seed := range uint64(60) {
		random := rand.New(rand.NewPCG(seed, 0))
		rows := 1 + random.IntN(1500)
		partners := random.Perm(rows)
		slices.Sort(partners[random.IntN(rows):])
		l := c.newLinks(rows, rows)
		for _, a := range random.Perm(rows)[random.IntN(rows):] {
			l.link(int32(a), int32(partners[a]))
		}

		var stayed []int32
		moved, longest := c.moved(l), make([]int, rows) // of the subsequences that end with each partner
		for a, b := range l.pairs() {
			require.Equal(t, partners[a], int(b))
			longest[b] = 1 + slices.Max(longest[:b+1])
			if !moved.has(a) {
				stayed = append(stayed, b)
			}
		}
		require.True(t, slices.IsSorted(stayed), "seed %d", seed)
		require.Len(t, stayed, slices.Max(longest), "seed %d", seed)
		require.Equal(t, l.count, len(stayed)+moved.count(), "seed %d", seed)
	}
}
