package compare_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/compare"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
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

func TestAMaskedColumnThatOneSideLacksIsStillPrivate(t *testing.T) {
	object := source("a.jsonl", `{"id":1,"email":"SECRET@example.org","note":"none","n":1}`)
	renamed := asText("b.csv", "id,mail,note,n\n1,SECRET@example.org,none,1\n")
	changed := asText("b.csv", "id,mail,note,n\n1,SECRET,none,1\n")
	original := asText("a.csv", "id,email,note,n\n1,SECRET@example.org,none,1\n")
	moved := asText("b.csv", "id,note,n\n1,to SECRET@example.org,1\n")
	for _, pair := range [][2]tbl.Source{{object, renamed}, {renamed, object}, {object, changed}, {original, moved}, {moved, original}} {
		found := compareSources(t, pair[0], pair[1], compare.Options{Mask: []string{"email"}})
		assert.Equal(t, 1, found.Changed)
		assert.NotContains(t, fmt.Sprint(found), "SECRET")
	}
}
