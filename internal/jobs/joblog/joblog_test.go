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
	log.Warn("odd\x1b\u009b")
	log.Error("two\nlines")
	return out.String()
}

func TestText(t *testing.T) {
	assert.Equal(t, "done, rows=3 days=1\nwarning: odd\\x1b\\u009b\nerror: two\nlines\n", logThree(Text))
}

func TestJSONHasCloudRunsFields(t *testing.T) {
	var got []string
	for line := range strings.Lines(logThree(JSON)) {
		var entry struct {
			Severity, Message, Step string
			Time, Timestamp         time.Time
		}
		require.NoError(t, json.Unmarshal([]byte(line), &entry))
		assert.NotZero(t, entry.Time)
		assert.Equal(t, entry.Time, entry.Timestamp)
		assert.NotContains(t, line, "\u009b")
		got = append(got, entry.Severity+" "+entry.Step+" "+entry.Message)
	}
	assert.Equal(t, []string{"INFO fit done", "WARNING fit odd\x1b\u009b", "ERROR fit two\nlines"}, got)
}
