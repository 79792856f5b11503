package optimized

import (
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
)

func TestTheDefaultIsAWorkerForEachCore(t *testing.T) {
	const cores = 3
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	for asked, want := range map[int]int{-1: cores, 0: cores, 1: 1, 5: 5} {
		fc, err := NewFeatureContext(boatrace.Repository{}, boatrace.Current, boatrace.Window{First: 1, Last: 1}, WithWorkers(asked))
		require.NoError(t, err)
		assert.Equal(t, want, fc.workers, "WithWorkers(%d)", asked)
		assert.Equal(t, cores, runtime.GOMAXPROCS(0), "the program's own setting must stay")
	}
}
