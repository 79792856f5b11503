package main

import (
	"go/parser"
	"go/token"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Building every mistake takes minutes. This finds an outdated patch at once.
func TestEveryMistakeStillApplies(t *testing.T) {
	all, err := All()
	require.NoError(t, err)
	assert.GreaterOrEqual(t, len(all), 30)
	for _, m := range all {
		patched, err := m.Apply(filepath.Join("..", "..", ".."))
		require.NoError(t, err)
		for file, text := range patched {
			original, err := os.ReadFile(file)
			require.NoError(t, err)
			assert.NotEqual(t, string(original), text, m.Name)
			_, err = parser.ParseFile(token.NewFileSet(), file, text, 0)
			assert.NoError(t, err, m.Name)
		}
	}
}

func TestAHunkMustMatchExactlyOnce(t *testing.T) {
	root := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(root, "a.go"), []byte("one\ntwo\ntwo\n"), 0o600))
	apply := func(patch string) (map[string]string, error) {
		m, err := parse("m", "What is wrong.\n--- a.go\n"+patch)
		require.NoError(t, err)
		return m.Apply(root)
	}

	patched, err := apply(" one\n-two\n+three\n")
	require.NoError(t, err)
	assert.Equal(t, map[string]string{filepath.Join(root, "a.go"): "one\nthree\ntwo\n"}, patched)

	_, err = apply("-two\n")
	require.ErrorContains(t, err, "2 times")
	_, err = apply("-four\n")
	require.ErrorContains(t, err, "no longer applies")
}
