package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/compare"
)

func TestARowsMaskedValuesAreGatheredOnce(t *testing.T) {
	const items = 500
	order := func(price int) string {
		var list []string
		for i := range items {
			list = append(list, fmt.Sprintf(`{"email":"u%d@example.org","price":%d}`, i, price))
		}
		return `{"items":[` + strings.Join(list, ",") + "]}"
	}
	allocations := testing.AllocsPerRun(1, func() {
		assert.Equal(t, 1, compareJSON(t, order(1), order(2), compare.Options{Mask: []string{"items.email"}}).Changed)
	})
	assert.Less(t, allocations, float64(items*items))
}

func TestAMaskedValueOfTheSameRowIsFoundWithinAWord(t *testing.T) {
	const row = `{"id":1,"names":["Anna","Annabel","Annette"],"note":%q}`
	for note, isShown := range map[string]bool{"xANNAZx": false, "xannette": false, "xannex": true} {
		found := describe(compareJSON(t, fmt.Sprintf(row, "none"), fmt.Sprintf(row, note), compare.Options{Mask: []string{"names"}}))
		assert.Equal(t, isShown, strings.Contains(found[0], note), found)
	}
}
