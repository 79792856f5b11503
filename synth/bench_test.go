package synth_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/synth"
)

func BenchmarkTenRealDays(b *testing.B) {
	repository, err := synth.New(synth.Options{Days: 10, Scale: synth.Real})
	require.NoError(b, err)
	for b.Loop() {
		repository.Files()
	}
}

func BenchmarkSmallWithOddities(b *testing.B) {
	repository, err := synth.New(synth.Options{Seed: 1, Days: 95, Oddities: synth.OdditiesOf(1)})
	require.NoError(b, err)
	for b.Loop() {
		repository.Files()
	}
}
