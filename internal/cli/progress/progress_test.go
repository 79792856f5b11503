package progress

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestLine(t *testing.T) {
	assert.Equal(t, "[....................] 0/4 days", line(0, 4, time.Minute))
	assert.Equal(t, "[#####...............] 1/4 days, about 3m0s left", line(1, 4, time.Minute))
	assert.Equal(t, "[####################] 4/4 days, finishing", line(4, 4, time.Minute))
}

func TestALogGetsNoBar(t *testing.T) {
	var log strings.Builder
	bar := New(&log)
	bar.Update(1, 2)
	bar.Clear()
	assert.Empty(t, log.String())
}
