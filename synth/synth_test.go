package synth_test

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/csv"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/synth"
)

func newRepository(tb testing.TB, options synth.Options) *synth.Repository {
	tb.Helper()
	repository, err := synth.New(options)
	require.NoError(tb, err)
	return repository
}

func digest(files fstest.MapFS) string {
	hash := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(hash, "%s %d %s", name, len(files[name].Data), files[name].Data)
	}
	return fmt.Sprintf("%x", hash.Sum(nil))
}

// A failure is repeated from its seed, perhaps on another platform.
func TestASeedGivesTheSameBytesEverywhere(t *testing.T) {
	var digests bytes.Buffer
	for _, options := range []synth.Options{
		{Days: 20},
		{Days: 2, Scale: synth.Real},
		{Days: 20, Seed: -5, Oddities: synth.AllOddities()},
		{Days: 20, Seed: 1, Oddities: synth.OdditiesOf(1)},
	} {
		fmt.Fprintln(&digests, digest(newRepository(t, options).Files()))
	}
	goldie.New(t).Assert(t, "digests", digests.Bytes())
}

func TestTheDefaultIsWhatTheManualAssumes(t *testing.T) {
	repository := newRepository(t, synth.Options{Oddities: synth.OdditiesOf(0)})

	assert.Empty(t, synth.OdditiesOf(0))
	assert.Equal(t, "2025-08-03..2026-05-09", repository.Days().String())
	assert.Contains(t, repository.Files(), boatrace.RaceCards.Path(boatrace.Date(2026, 4, 20)))
}

func TestMoreDaysOnlyAddOlderFiles(t *testing.T) {
	options := synth.Options{Seed: 3, Days: 2, Oddities: synth.OdditiesOf(3)}
	short := newRepository(t, options).Files()
	options.Days = 30
	long := newRepository(t, options).Files()

	assert.Greater(t, len(long), len(short))
	maps.DeleteFunc(long, func(name string, _ *fstest.MapFile) bool { return short[name] == nil })
	assert.Equal(t, digest(short), digest(long))
}

func TestEveryOddityChangesSomethingAndIsDocumented(t *testing.T) {
	manual, err := os.ReadFile("../docs/boats/synth.md")
	require.NoError(t, err)
	options := synth.Options{Seed: 2, Days: 24}
	clean := digest(newRepository(t, options).Files())
	for _, oddity := range append(synth.AllOddities(), synth.AllBoundaries()...) {
		options.Oddities = []synth.Oddity{oddity}
		assert.NotEqual(t, clean, digest(newRepository(t, options).Files()), oddity)
		assert.True(t, bytes.Contains(manual, []byte("`"+oddity+"`")), "docs/boats/synth.md lacks %s", oddity)
	}
}

func TestRealScaleHasTheRealShape(t *testing.T) {
	const days = 10
	races := 0
	for name, file := range newRepository(t, synth.Options{Days: days, Scale: synth.Real}).Files() {
		rows, err := csv.NewReader(bytes.NewReader(file.Data)).ReadAll()
		require.NoError(t, err, name)
		if strings.HasPrefix(name, boatrace.RaceCards.Dir()) {
			assert.Len(t, rows[0], 580)
			races += len(rows) - 1
		}
	}
	assert.InDelta(t, 13, float64(races)/12/days, 1.5, "stadiums a day")
}

func TestRealScaleMatchesTheRealYear(t *testing.T) {
	dir := os.Getenv("BOATPARITY_REAL")
	if dir == "" {
		t.Skip("set BOATPARITY_REAL to the unpacked real year")
	}
	repository := newRepository(t, synth.Options{Days: 35, Scale: synth.Real})
	files := repository.Files()
	for _, family := range boatrace.Families() {
		var made, actual int
		for day := range repository.Days().Days() {
			want, err := fs.ReadFile(os.DirFS(dir), family.Path(day))
			require.NoError(t, err)
			got := files[family.Path(day)].Data
			require.Equal(t, firstLine(want), firstLine(got))
			made, actual = made+len(got), actual+len(want)
		}
		assert.InEpsilon(t, actual, made, 0.25, "bytes of %s", family)
	}
}

func firstLine(text []byte) string {
	line, _, _ := strings.Cut(string(text), "\n")
	return line
}

func TestWriteGivesTheSameFilesAsMemory(t *testing.T) {
	repository := newRepository(t, synth.Options{Seed: 4, Days: 6, Oddities: synth.AllOddities()})
	dir := filepath.Join(t.TempDir(), "new")

	require.NoError(t, repository.Write(t.Context(), dir))

	written, disk := fstest.MapFS{}, os.DirFS(dir)
	require.NoError(t, fs.WalkDir(disk, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			written[name] = &fstest.MapFile{}
			written[name].Data, err = fs.ReadFile(disk, name)
		}
		return err
	}))
	assert.Equal(t, digest(repository.Files()), digest(written))
	require.ErrorIs(t, repository.Write(t.Context(), dir), fs.ErrExist)
}

func TestAnInterruptedWriteLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	dir := t.TempDir()

	require.ErrorIs(t, newRepository(t, synth.Options{}).Write(ctx, dir), context.Canceled)

	left, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestNewRefuses(t *testing.T) {
	for want, options := range map[string]synth.Options{
		"cannot make -1 days":     {Days: -1},
		"cannot make 100000 days": {Days: 100000},
		`unknown scale "huge"`:    {Scale: "huge"},
		`unknown oddity "typo"`:   {Oddities: []synth.Oddity{"typo"}},
	} {
		_, err := synth.New(options)
		require.ErrorContains(t, err, want)
	}
}
