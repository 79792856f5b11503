package table

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestLikelyKindsLeavesOutNoneThatATextSpells(t *testing.T) {
	pieces := []string{
		"2026", "20260", "-01", "-31", "-", "+", " ", "T", "10:30", ":00", ".5", "Z", "e", "1", " days", "P", "1D", "[", "]", "{", "}",
		"t", "F", "true", "FALSE", "falſe", "NaN", "inf", "Infinity", "x",
	}
	random := rand.New(rand.NewPCG(1, 1))
	for range 100_000 {
		var text []byte
		if random.IntN(4) == 0 {
			text = append(text, "2026-01-31"...)
		}
		for range random.IntN(4) {
			text = append(text, pieces[random.IntN(len(pieces))]...)
		}
		for _, kind := range []Kind{KindNull, KindNumber, KindBoolean, KindDate, KindTimestamp, KindTime, KindDuration, KindList, KindStruct} {
			if _, spells := Spelled(text, kind); spells {
				require.True(t, likelyKinds(text).Has(kind), "%q as %v", text, kind)
			}
		}
	}
}
