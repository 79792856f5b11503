package joblog

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func logThree(format Format) string {
	var out strings.Builder
	log := New(&out, format).With("step", "fit")
	log.Info("done", "rows", 3, "days", 1)
	log.Warn("odd")
	log.Error("two\nlines")
	return out.String()
}

func TestText(t *testing.T) {
	assert.Equal(t, "done, rows=3 days=1\nwarning: odd\nerror: two\nlines\n", logThree(Text))
}

func TestJSONHasCloudRunsFields(t *testing.T) {
	var got []string
	for line := range strings.Lines(logThree(JSON)) {
		var entry struct {
			Severity, Message, Step string
			Timestamp               time.Time
		}
		require.NoError(t, json.Unmarshal([]byte(line), &entry))
		assert.NotZero(t, entry.Timestamp)
		got = append(got, entry.Severity+" "+entry.Step+" "+entry.Message)
	}
	assert.Equal(t, []string{"INFO fit done", "WARNING fit odd", "ERROR fit two\nlines"}, got)
}
