package legacy_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/legacy"
)

// BenchmarkRealDay is the reference's share of one day of the deploy gate.
func BenchmarkRealDay(b *testing.B) {
	dir := os.Getenv("BOATPARITY_REAL")
	if dir == "" {
		b.Skip("set BOATPARITY_REAL to the real year")
	}
	repo := boatrace.Repository{Files: os.DirFS(dir)}
	for b.Loop() {
		_, err := legacy.Stages(repo, boatrace.Current, boatrace.Date(2026, 3, 10), boatrace.RowStages()...)
		require.NoError(b, err)
	}
}
