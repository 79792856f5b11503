package rawcsv_test

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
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

func TestAQuoteOpensOnlyAWholeCell(t *testing.T) {
	for text, want := range map[string][]string{
		"5\" a,1\n6\" b,2\n":    {"5\" a,1\n", "6\" b,2\n"},
		"\"a,1\nb,\"c\"\n":      {"\"a,1\n", "b,\"c\"\n"},
		"1,\"never closed\n2\n": {"1,\"never closed\n", "2\n"},
		"1;\"a\n\"\"b\"\r\n2":   {"1;\"a\n\"\"b\"\r\n", "2"},
	} {
		records := bufio.NewScanner(iotest.OneByteReader(strings.NewReader(text)))
		records.Split(rawcsv.ScanRecords)
		var got []string
		for records.Scan() {
			got = append(got, records.Text())
		}
		assert.Equal(t, want, got)
	}
	assert.Equal(t, []string{`5" a`, `"b"c`, "d,e"}, rawcsv.Values(`5" a,"b"c,"d,e"`, ','))
}

func TestSeparatorOf(t *testing.T) {
	for header, want := range map[string]byte{"a": ',', "a;b,c": ',', `"a,b,c";d`: ';', "a\tb": '\t', "a|b": '|'} {
		assert.Equal(t, want, rawcsv.SeparatorOf(header), header)
	}
}
