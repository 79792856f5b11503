package optimized

import (
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/synth"
)

func (l *lazy[T]) isHeld() bool { return l.result.Load() != nil }

// Memory must not grow with the window.
func TestAWalkKeepsOnlyWhatALaterDayCouldNeed(t *testing.T) {
	source, err := synth.New(synth.Options{Days: 120})
	require.NoError(t, err)
	window := source.Days()
	window.First += boatrace.LookBackDays
	fc, err := NewFeatureContext(boatrace.Repository{Files: source.FS()}, boatrace.Current, window)
	require.NoError(t, err)
	require.NoError(t, Walk(t.Context(), fc, fc.TrainingRows, func(boatrace.Day, []boatrace.TrainingRow) error { return nil }))

	next := window.Last + 1
	for day := range source.Days().Days() {
		cache := fc.cache(day)
		assert.False(t, cache.periodStarts.isHeld() || cache.features.isHeld() || cache.placings.isHeld(), day)
		assert.Equal(t, day >= next-boatrace.SnapshotDays, cache.snapshot.isHeld(), day)
		assert.Equal(t, day >= next-boatrace.LookBackDays, cache.cards.isHeld(), day)
		if day < next-boatrace.LookBackDays {
			assert.False(t, cache.titles.isHeld(), day)
			for i := range cache.sessions {
				assert.False(t, cache.sessions[i].isHeld(), day)
			}
		}
	}
}

func TestAWalkEndsAtTheFirstError(t *testing.T) {
	fc, err := NewFeatureContext(boatrace.Repository{}, boatrace.Current, boatrace.Window{First: 1, Last: 9})
	require.NoError(t, err)
	err = Walk(t.Context(), fc,
		func(day boatrace.Day) (string, error) { return day.String(), nil },
		func(_ boatrace.Day, text string) error { return errors.New(text) })
	require.EqualError(t, err, "1970-01-02")
}
