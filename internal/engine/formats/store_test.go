package formats_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func TestAStoredTableIsReadAsTheOriginalIs(t *testing.T) {
	for name, text := range map[string]string{"a.csv": "a;b\r\n1;2", "a.tsv": "a,b,c\td\n1\t2\n", "a.txt": "a\tb\n1\t2\n", "a.jsonl": `{"a":"1","b":1}`} {
		original := formats.Bytes(name, []byte(text))
		want, err := table.Load(t.Context(), original, table.Hints{})
		require.NoError(t, err)
		var stored bytes.Buffer
		extension, err := formats.Store(t.Context(), &stored, original, table.Hints{})
		require.NoError(t, err)
		for _, file := range []string{"", name, name + ".gz"} {
			storedName := formats.StoredName("totals", file, extension)
			found, ok := formats.StoredFile("totals", storedName)
			assert.True(t, ok && found == file, storedName)
			got, err := table.Load(t.Context(), formats.Stored(blob.Bytes(storedName, stored.Bytes())), table.Hints{})
			require.NoError(t, err, storedName)
			assert.Equal(t, want.Rows, got.Rows, storedName)
			assert.Equal(t, want.Schema.Names(), got.Schema.Names(), storedName)
		}
	}
}

func TestSettingsThatAreNoFileShowNoPassword(t *testing.T) {
	_, err := formats.Parse("user=ann password=s3#cret dbname=shop#orders").Source().Open(t.Context(), table.Hints{})
	require.ErrorContains(t, err, "user=ann password=*** dbname=shop")
	assert.NotContains(t, err.Error(), "cret")
}
