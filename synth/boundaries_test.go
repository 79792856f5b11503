package synth_test

import (
	"bytes"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/statics"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

// These tests check that the boundary oddities reach the sizes that they promise.

func lastDayOf(t *testing.T, options synth.Options) (*optimized.FeatureContext, boatrace.Day) {
	t.Helper()
	repository := newRepository(t, options)
	fc, err := optimized.NewFeatureContext(boatrace.Repository{Files: repository.FS()}, boatrace.Current, repository.Window())
	require.NoError(t, err)
	return fc, repository.Window().Last
}

func TestBoundariesAreNeverRefused(t *testing.T) {
	for seed := range int64(6) {
		problemsOf(t, synth.Options{Seed: seed, Days: 3, Oddities: append(synth.OdditiesOf(seed), synth.BoundariesOf(seed)...)})
	}
	problemsOf(t, synth.Options{Days: 1, Oddities: append(synth.AllOddities(), synth.LongFiles, synth.WideFiles, "many-classes")})
}

func TestAFullFieldHas288Races(t *testing.T) {
	fc, day := lastDayOf(t, synth.Options{Days: 1, Scale: synth.Real, Oddities: []synth.Oddity{synth.FullField}})
	cards, err := fc.RaceCards(day)
	require.NoError(t, err)
	assert.Len(t, cards, 24*12)
}

func TestACrowdedStadiumHasMoreEqualRunsThan16BitsCount(t *testing.T) {
	fc, day := lastDayOf(t, synth.Options{Days: 75, Oddities: []synth.Oddity{synth.CrowdedStadium, synth.ThinPast}})
	runs, err := fc.MotorHistory(day)
	require.NoError(t, err)
	equalRuns, classes := map[boatrace.Run]int{}, map[boatrace.Class]bool{}
	for _, run := range runs {
		equalRuns[boatrace.Run{Class: run.Class, Bucket: run.Bucket, Lane: run.Lane, Finish: run.Finish}]++
		classes[run.Class] = true
	}
	assert.Greater(t, slices.Max(slices.Collect(maps.Values(equalRuns))), 1<<16)
	assert.Greater(t, len(classes), 1<<8)
}

func TestFilesAreFilledToTheirLimits(t *testing.T) {
	options := synth.Options{Days: 1, Oddities: []synth.Oddity{synth.LongFiles, synth.WideFiles, "many-classes"}}
	fc, day := lastDayOf(t, options)

	rows, err := fc.Inspect(boatrace.Results, day)
	require.NoError(t, err)
	assert.Equal(t, csvform.MaxRows, rows)
	tables, err := fc.Tables()
	require.NoError(t, err)
	assert.Len(t, tables.Scores, statics.MaxScoreRows)
	header, _, _ := bytes.Cut(newRepository(t, options).Files()[boatrace.RaceCards.Path(day)].Data, []byte("\n"))
	assert.InDelta(t, csvform.MaxColumns, bytes.Count(header, []byte(","))+1, 3)
}
