package cli

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
)

func TestProgressLine(t *testing.T) {
	assert.Equal(t, "[....................] 0/4 days", progressLine(0, 4, time.Minute))
	assert.Equal(t, "[#####...............] 1/4 days, about 3m0s left", progressLine(1, 4, time.Minute))
	assert.Equal(t, "[####################] 4/4 days, finishing", progressLine(4, 4, time.Minute))
}

func TestALogGetsNoBar(t *testing.T) {
	var log strings.Builder
	bar := NewProgress(&log)
	bar.Update(1, 2)
	bar.Clear()
	assert.Empty(t, log.String())
}
