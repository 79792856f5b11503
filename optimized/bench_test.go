package optimized_test

import (
	"os"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/checkout"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

// BenchmarkTrainingRows is the monthly job without its fit, for profiling. It
// reads the real year if BOATPARITY_REAL names it.
func BenchmarkTrainingRows(b *testing.B) {
	dir := os.Getenv("BOATPARITY_REAL")
	if dir == "" {
		dir = b.TempDir()
		source, err := synth.New(synth.Options{Scale: synth.Real})
		require.NoError(b, err)
		require.NoError(b, source.Write(b.Context(), dir))
	}
	files, err := checkout.Open(dir)
	require.NoError(b, err)
	components := optimized.WithComponents(boatrace.Classic.Components()...)
	scratch := sync.Pool{New: func() any { return new([]boatrace.TrainingRow) }}
	b.ReportAllocs()
	for b.Loop() {
		fc, err := optimized.NewFeatureContext(boatrace.Repository{Files: files}, boatrace.Current, trainingWindow, components)
		require.NoError(b, err)
		require.NoError(b, optimized.Walk(b.Context(), fc, func(day boatrace.Day) (n int, err error) {
			rows := scratch.Get().(*[]boatrace.TrainingRow)
			defer scratch.Put(rows)
			*rows, err = fc.AppendTrainingRows((*rows)[:0], day)
			return len(*rows), err
		}, func(boatrace.Day, int) error { return nil }))
	}
}
