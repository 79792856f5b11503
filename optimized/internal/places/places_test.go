package places

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

type result struct {
	sum, count int
	others     uint64
}

func byRunes(text string, points *Points) (r result) {
	for at, c := range text {
		switch {
		case '１' <= c && c <= '６':
			r.sum += int(points[c-'０'])
			r.count++
		case c != '\u3000':
			r.others |= (1<<len(string(c)) - 1) << at
		}
	}
	return r
}

func TestBothWaysAgreeWithReadingRunes(t *testing.T) {
	// The later ones share two of their three bytes with a digit or the space.
	characters := []rune("１２３４５６\u3000０７！Ｑ】、\u3f11\uf011\uff00\u4000[1é😀")
	points := &Points{1: 255, 254, 77, 5, 0, 1}
	random := rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		var text string
		for kinds, length := 1+random.IntN(len(characters)), random.IntN(MaxLength+1); ; {
			next := text + string(characters[random.IntN(kinds)])
			if len(next) > length {
				break
			}
			text = next
		}
		padded := []byte(text + strings.Repeat(string(characters[random.IntN(7)]), 30))[:len(text)]
		var portable, native result
		portable.sum, portable.count, portable.others = addPortable(padded, points)
		native.sum, native.count, native.others = Add(padded, points)
		if want := byRunes(text, points); want != portable || want != native {
			require.Equal(t, [...]result{want, want}, [...]result{portable, native}, "%q", text)
		}
	}
}
