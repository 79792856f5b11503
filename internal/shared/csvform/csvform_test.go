package csvform

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"
)

// Package golden tests the forms that both paths read.
func TestReadTableRefuses(t *testing.T) {
	const cut = `a.csv:2: the text is not UTF-8: restore the file if it was cut short, and otherwise save it as "CSV UTF-8"`
	for text, want := range map[string]string{
		"id\n一般"[:7]:                            cut,
		"\uFEFFid\n一般"[:11]:                     cut,
		"id\n\x88\xea\x94\xca\n":                cut,
		"id\n一般"[:7] + "\n":                     cut,
		"\xff\xfei\x00d\x00\n\x001":             cut, // UTF-16, cut in a character
		"id" + strings.Repeat("\n1", MaxRows+1): "a.csv:20002: the file has more than the limit of 20000 rows",
	} {
		_, err := ReadTable(fstest.MapFS{"a.csv": {Data: []byte(text)}}, "a.csv", Schema{Keys: []string{"id"}})
		assert.ErrorContains(t, err, want)
	}
}

func TestOnlyStableCharactersSkipNormalising(t *testing.T) {
	for r := range rune(0x10000) {
		if !mayHaveOtherForm(r) {
			text := string(r)
			assert.True(t, norm.NFKC.IsNormalString(text) && norm.NFKC.PropertiesString(text).BoundaryBefore(), "%U", r)
		}
	}
}

func TestAnExactNameWinsAndThenTheFirstColumn(t *testing.T) {
	for header, want := range map[string]int{"id,rate,rate": 1, "id,RATE,rate": 2, "id,RATE, rate": 1} {
		form, err := Find("a.csv", []byte(header+"\n1,2,3\n"), Schema{Keys: []string{"id"}, Columns: []string{"rate"}})
		require.NoError(t, err)
		got, ok := form.Column("rate")
		assert.True(t, ok, header)
		assert.Equal(t, want, got, header)
	}
}
