package fingerprint_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
)

func TestOnlyWhatTheWindowCanDependOnCounts(t *testing.T) {
	day := boatrace.Date(2026, 3, 1)
	window := boatrace.Window{First: day, Last: day}
	without := fingerprint.Take(fstest.MapFS{}, window).Sum()
	for name, counts := range map[string]bool{
		boatrace.CourseRatesPath:           true,
		boatrace.Results.Path(day):         true,
		boatrace.RaceCards.Path(day - 90):  true,
		boatrace.RaceCards.Path(day - 91):  false,
		boatrace.RaceCards.Path(day + 1):   false,
		boatrace.MotorStats.Path(day - 14): true,
		boatrace.MotorStats.Path(day - 15): false,
	} {
		assert.Equal(t, counts, fingerprint.Take(fstest.MapFS{name: {}}, window).Sum() != without, name)
	}
}
