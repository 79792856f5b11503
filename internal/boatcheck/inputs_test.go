package boatcheck_test

import (
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
)

func TestOnlyWhatTheWindowCanDependOnIsFingerprinted(t *testing.T) {
	day := boatrace.Date(2026, 3, 1)
	options := engine.Options{Pipeline: boatcheck.Pipeline(), Window: boatcheck.EngineWindow(boatrace.Window{First: day, Last: day})}
	for name, counts := range map[string]bool{
		boatrace.CourseRatesPath:           true,
		boatrace.Results.Path(day):         true,
		boatrace.RaceCards.Path(day - 90):  true,
		boatrace.RaceCards.Path(day - 91):  false,
		boatrace.RaceCards.Path(day + 1):   false,
		boatrace.MotorStats.Path(day - 14): true,
		boatrace.MotorStats.Path(day - 15): false,
	} {
		options.Input.Files = fstest.MapFS{name: {}}
		hashes, err := options.Fingerprint(t.Context())
		require.NoError(t, err)
		assert.Equal(t, counts, len(hashes) == 1, name)
		assert.Equal(t, counts, options.Pipeline.Inputs.Affects(name, "current", *options.Window, ""), name)
	}
}
