package engine_test

import (
	"bytes"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

func TestNoOneByteChangeInAFolderIsEqual(t *testing.T) {
	files := map[string]string{
		"items.csv":          "Title\n\nid,v\r\n1,\"a\nb\"\n\n2,5\" nail",
		"header.csv":         "id,v\n",
		"empty.csv":          "",
		"deep/er/totals.TSV": "shop\ttotal\nnorth\t10\n",
		"deep/notes.txt":     "All in.\n",
		".hidden/.file":      "\x00\xff",
		"nothing":            "",
	}
	if runtime.GOOS == "linux" { // other systems refuse a name that is not UTF-8
		files["\x8c\xcb\x93\x63.csv"] = "v\n1\n"
	}
	folders := [2]string{t.TempDir(), t.TempDir()}
	write := func(folder, name string, data []byte) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(folder, name)), 0o777))
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), data, 0o666))
	}
	verdict := func() report.Verdict {
		run, err := engine.Diff{Reference: folders[0], Candidate: folders[1], Options: new(compare.Options)}.Plan()
		require.NoError(t, err)
		result, err := run(t.Context())
		require.NoError(t, err)
		return result.Verdict
	}
	for name, text := range files {
		write(folders[0], name, []byte(text))
		write(folders[1], name, []byte(text))
	}

	random := rand.New(rand.NewPCG(1, 1))
	const likely = "\n\r\",\t x\x00"
	for _, name := range slices.Sorted(maps.Keys(files)) {
		require.Equal(t, report.Equal, verdict())
		original := []byte(files[name])
		for i := range len(original) + 1 {
			before, after, added := original[:i], original[min(i+1, len(original)):], []byte{likely[random.IntN(len(likely))]}
			for _, edited := range [][]byte{slices.Concat(before, after), slices.Concat(before, added, after), slices.Concat(before, added, original[i:])} {
				if !bytes.Equal(edited, original) {
					folder := folders[random.IntN(2)]
					write(folder, name, edited)
					require.Equal(t, report.Different, verdict(), "%s as %q", name, edited)
					write(folder, name, original)
				}
			}
		}
	}
}
