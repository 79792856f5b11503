package formattest_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/formattest"
)

func TestEveryFormat(t *testing.T) {
	for _, format := range formats.All {
		t.Run(format.Name, func(t *testing.T) {
			t.Parallel()
			if format.Schemes != nil || format.Name == "duckdb" {
				return // it needs another program, so its own tests read tables through that
			}
			named, err := formats.Named(format.Name)
			require.NoError(t, err)
			require.Same(t, format, named, "another format has its name")
			require.NotEmpty(t, format.Extensions)
			if format.Write != nil {
				formattest.TestWriting(t, format)
			}
			paths, err := filepath.Glob("../" + format.Name + "/testdata/*")
			require.NoError(t, err)
			tables := 0
			for _, path := range paths {
				if formats.OfFile(path) == format {
					content, err := os.ReadFile(path)
					require.NoError(t, err)
					tables += formattest.TestFile(t, filepath.Base(path), content)
				}
			}
			require.True(t, format.Write != nil || tables > 0, "put a sample file in formats/%s/testdata", format.Name)
		})
	}
}
