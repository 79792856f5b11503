package compare_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"runtime/debug"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

func TestATableMayReachEachLimit(t *testing.T) {
	const maxRowBytes = 16 << 20
	for _, c := range []struct{ text, refusal string }{
		{"a,b\n" + strings.Repeat(",", 1<<16-1) + "\n", ""},
		{"a,b\n" + strings.Repeat("x", maxRowBytes-1) + "\n", ""},
		{"a,b\n#" + strings.Repeat("x", maxRowBytes) + "\n1,2\n", "line 3: more than the limit of 16 MiB of blank lines and comments"},
		{"a,b\n\"" + strings.Repeat("x", 2*maxRowBytes), "line 2: the row is longer than the limit of 16 MiB"},
	} {
		table := formats.Bytes("a.csv", []byte(c.text))
		_, err := compare.Tables(t.Context(), "", table, table, &compare.Options{Comment: "#"})
		if c.refusal == "" {
			require.NoError(t, err)
		} else {
			require.ErrorContains(t, err, c.refusal)
		}
	}
}

func TestTenTitlesMayStandAboveTheHeader(t *testing.T) {
	for titles, want := range map[int]string{1: "changed stadium=a: v 1 -> 2", 10: "changed stadium=a: v 1 -> 2", 11: "changed line 13: (cell 2) 1 -> 2"} {
		above := strings.Repeat("Title¶", titles) + "stadium,v¶"
		assert.Equal(t, []string{want}, describe(compareTexts(t, above+"a,1¶", above+"a,2¶", compare.Options{})))
	}
	table := compareTexts(t, "sep=;¶¶k;v¶a;1¶", "k;v¶a;2¶", compare.Options{})
	assert.Equal(t, []int{4, 2}, []int{table.Detail[0].ReferenceLine, table.Detail[0].CandidateLine})
}

func TestATextIsCutAfter300Characters(t *testing.T) {
	most := strings.Repeat("長", 300)
	table := compareTexts(t, "v¶", "v¶"+most+"¶"+most+"ab¶", compare.Options{})
	assert.Equal(t, most, table.Detail[0].Text)
	assert.Equal(t, most+"… (2 more bytes)", table.Detail[1].Text)

	for before, want := range map[int]string{299: strings.Repeat("x", 299), 300: "(260 bytes before) …" + strings.Repeat("x", 40)} {
		row := "v¶" + strings.Repeat("x", before)
		assert.Equal(t, want+"a", compareTexts(t, row+"a¶", row+"b¶", compare.Options{}).Detail[0].Cells[0].Reference)
	}
}

func TestUpToFourStepsOfAFloatAreLastBits(t *testing.T) {
	x := 0.3
	for steps := 1; steps <= 5; steps++ {
		x = math.Nextafter(x, 1)
		table := compareTexts(t, "stadium,v¶a,1.5¶b,0.3¶", fmt.Sprintf("stadium,v¶a,9.5¶b,%v¶", x), compare.Options{})
		assert.Equal(t, steps <= 4, table.Detail[1].OnlyLastBits(), steps)
	}
}

func TestAFileThatChangesMeanwhileHasNoVerdict(t *testing.T) {
	rows := strings.Repeat("1,2\n3,4\n", 50)
	for name, changed := range map[string]string{
		"touched": "k,v\n" + rows, "grown": "k,v\n" + rows + "5,6\n", "cut": "k,v\n", "fewer rows": "k,v\n" + strings.ReplaceAll(rows, "2\n", "2,"),
		"more rows": "k,v\n" + strings.ReplaceAll(rows, ",", "\n"),
	} {
		// A comparison has several passes, and the change may come in any of them.
		for at := int64(1); at < 3*int64(len(rows)); at += 97 {
			path := filepath.Join(t.TempDir(), "a.csv")
			require.NoError(t, os.WriteFile(path, []byte("k,v\n"+rows), 0o600))
			isChanged := false
			options := compare.Options{Key: [][]string{nil, {"k"}}[at%2], Progress: func(done, _ int64) {
				if !isChanged && done >= at {
					isChanged = true
					assert.NoError(t, os.WriteFile(path, []byte(changed), 0o600))
					assert.NoError(t, os.Chtimes(path, time.Time{}, time.Unix(1, 0)))
				}
			}}
			options.SetSizes(200, 1<<20, 1<<20, math.MaxUint64)
			sources := [2]tbl.Source{formats.File(path), source("b.csv", "k,v¶0,0¶"+rows)}

			_, err := compare.Tables(t.Context(), "", sources[at/2%2], sources[1-at/2%2], &options)

			require.ErrorContains(t, err, "a.csv changed while it was read", "%s after %d bytes", name, at)
		}
	}
}

func TestACancelledComparisonHasNoVerdict(t *testing.T) {
	a, b := source("a.csv", "k,v¶"+strings.Repeat("1,2¶3,4¶", 50)), source("b.csv", "k,v¶"+strings.Repeat("3,4¶1,5¶", 50))
	for at := int64(1); at < 1000; at += 61 {
		ctx, cancel := context.WithCancel(t.Context())
		options := compare.Options{Key: [][]string{nil, {"k"}}[at%2], Progress: func(done, _ int64) {
			if done >= at {
				cancel()
			}
		}}
		options.SetSizes(20, 1<<20, 1<<20, math.MaxUint64)
		_, err := compare.Tables(ctx, "", a, b, &options)
		cancel()
		require.ErrorIs(t, err, context.Canceled, "after %d bytes", at)
	}
}

func gzipped(t *testing.T, text string, level int) []byte {
	t.Helper()
	var packed bytes.Buffer
	writer, err := gzip.NewWriterLevel(&packed, level)
	require.NoError(t, err)
	_, err = writer.Write([]byte(text))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return packed.Bytes()
}

func TestCompressedFilesAreComparedByWhatTheyHold(t *testing.T) {
	compareWith := func(name string, candidate []byte) (report.Table, error) {
		return compare.Bytes(t.Context(), "", new(blob.Bytes(name, gzipped(t, "abc", 0))), new(blob.Bytes(name, candidate)), nil)
	}
	table, err := compareWith("a.txt.gz", gzipped(t, "abc", 9))
	require.NoError(t, err)
	assert.Equal(t, report.Table{Verdict: report.Equal, AsBytes: true}, table)

	table, err = compareWith("a.txt.gz", gzipped(t, "xbc", 9))
	require.NoError(t, err)
	assert.Equal(t, []string{`bytes: byte 0: "abc" -> byte 0: "xbc"`}, describe(table))

	table, err = compareWith("a.txt", gzipped(t, "abc", 9))
	require.NoError(t, err)
	assert.Equal(t, report.Different, table.Verdict)

	_, err = compareWith("a.txt.gz", nil)
	require.ErrorContains(t, err, "cut short")
}

// A folder of thousands of files would otherwise run out of descriptors.
func TestEveryFileIsClosed(t *testing.T) {
	open := func() int {
		files, err := os.ReadDir("/proc/self/fd")
		if err != nil {
			t.Skip("this system does not list the open files")
		}
		return len(files)
	}
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // the collector closes files too
	dir := t.TempDir()
	sources := []tbl.Source{fixture("types.csv"), fixture("types.csv.gz"), fixture("types.parquet"), fixture("nested.parquet"), fixture("absent.csv")}
	for name, text := range map[string]string{
		"wide.csv": utf16("a,b\n1,2\n"), "cr.csv": "a,b\r1,2\r", "rows.jsonl": `{"a":1}`, "large.csv.gz": string(gzipped(t, "a\n"+strings.Repeat("1", 5<<20), 1)), "bad.csv.gz": "a",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600))
		sources = append(sources, formats.File(filepath.Join(dir, name)))
	}
	var options compare.Options
	before := open()
	for _, a := range sources {
		// Some of these are errors, which must close their files as well.
		for _, b := range sources[:3] {
			_, _ = compare.Tables(t.Context(), "", a, b, &options)
			_, _ = compare.Tables(t.Context(), "", b, a, &options)
			_, _ = compare.Bytes(t.Context(), "", new(blob.File(b.Name)), new(blob.File(a.Name)), &options)
		}
	}
	assert.Eventually(t, func() bool { return open() <= before }, 5*time.Second, time.Millisecond)
}

func TestAFileThatClaimsToBeEmptyIsStillRead(t *testing.T) {
	const name = "/proc/self/cmdline"
	text, err := os.ReadFile(name)
	if err != nil {
		t.Skip("this system has no such file")
	}
	table, err := compare.Bytes(t.Context(), "", new(blob.File(name)), new(blob.Bytes("b", text)), nil)
	require.NoError(t, err)
	assert.Equal(t, report.Table{Verdict: report.Equal, AsBytes: true}, table)
}

func TestAnEndlessLineIsRefusedByItsNumber(t *testing.T) {
	lines := io.MultiReader(strings.NewReader("a\n"), strings.NewReader("1\n2\n"), endless{})
	_, err := compare.Tables(t.Context(), "", source("a.csv", "a¶"), stream("b", lines), nil)
	assert.ErrorContains(t, err, "b: line 4: the row is longer")
}
