package main

import (
	"path/filepath"
	"testing"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
)

func TestWeightsOfASyntheticRepository(t *testing.T) {
	repo := synthesize(t, t.TempDir(), 100)
	for name, args := range map[string][]string{
		"weights-classic-v1_basic":     {"--formulas", "classic"},
		"weights-current-v3_tenkai":    {"--predictor", "v3_tenkai"},
		"weights-current-v7_aggregate": {"--predictor", "v7_aggregate"},
	} {
		out := filepath.Join(t.TempDir(), "weights.csv")
		r := succeed(t, append([]string{"weights", "--repo-root", repo, "--month", "2026-05", "--out", out}, args...)...)
		assert.Empty(t, r.stdout)
		goldie.New(t).Assert(t, name, []byte(textOf(t, out)))
	}
	assert.NoDirExists(t, filepath.Join(repo, "data", "estimate", "stadium", "weights"))
}
