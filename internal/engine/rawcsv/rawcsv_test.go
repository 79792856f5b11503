package rawcsv_test

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/rawcsv"
)

func FuzzLosesNothingAndAgreesWithEncodingCSV(f *testing.F) {
	for _, seed := range []string{"", "a,b\n1,2\n", "a\r\n\r\nb", "\"x\ny\",\"\"\"\"\n,\n", "\"open\n1,2\n", "a\"b,c\n"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, text []byte) {
		var joined strings.Builder
		var rows [][]string
		for record := range rawcsv.Records(text) {
			line, end := rawcsv.CutLineEnd(string(record))
			joined.WriteString(strings.Join(rawcsv.Cells(line, ','), ",") + end)
			if line != "" {
				rows = append(rows, rawcsv.Values(line, ','))
			}
		}
		require.Equal(t, string(text), joined.String())

		reader := csv.NewReader(bytes.NewReader(text))
		reader.FieldsPerRecord = -1
		// encoding/csv drops carriage returns that this package keeps.
		if want, err := reader.ReadAll(); err == nil && !slices.Contains(text, '\r') {
			assert.Equal(t, want, rows)
		}
	})
}
