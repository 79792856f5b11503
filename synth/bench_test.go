package synth_test

import (
	"testing"

	"github.com/boatparity/boatparity/synth"
)

func BenchmarkTenRealDays(b *testing.B) {
	repository := newRepository(b, synth.Options{Days: 10, Scale: synth.Real})
	for b.Loop() {
		repository.Files()
	}
}

func BenchmarkSmallWithOddities(b *testing.B) {
	repository := newRepository(b, synth.Options{Seed: 1, Days: 95, Oddities: synth.OdditiesOf(1)})
	for b.Loop() {
		repository.Files()
	}
}
