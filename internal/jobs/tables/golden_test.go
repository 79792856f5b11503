package tables

import (
	"flag"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// pythonCases guards against a checkout that silently loses cases.
const pythonCases = 7

// parseRun reads a line of runs.txt: a table's name and its options.
func parseRun(t *testing.T, line string) (chosen Set, o Options) {
	t.Helper()
	words := strings.Fields(line)
	for text := range strings.SplitSeq(words[0], ",") {
		name, err := ParseName(text)
		require.NoError(t, err)
		chosen = append(chosen, name)
	}
	flags := flag.NewFlagSet(words[0], flag.ContinueOnError)
	flags.BoolVar(&o.ByStadium, "by-stadium", false, "")
	flags.Func("k", "", func(text string) error {
		k, err := strconv.ParseFloat(text, 64)
		o.K = &k
		return err
	})
	for name, bound := range map[string]**boatrace.Day{"from-date": &o.Dates.From, "to-date": &o.Dates.To} {
		flags.Func(name, "", func(text string) error {
			*bound = new(boatrace.Day)
			return (*bound).UnmarshalText([]byte(text))
		})
	}
	require.NoError(t, flags.Parse(words[1:]))
	return chosen, o
}

// checkAnswers runs the lines of runs.txt, and compares what they write with want/.
func checkAnswers(t *testing.T, files fs.FS) {
	t.Helper()
	runs, err := fs.ReadFile(files, "runs.txt")
	require.NoError(t, err)
	written := new(Output)
	repo := boatrace.Repository{Files: written.Over(files)}
	var modelOptions Options
	for line := range strings.Lines(string(runs)) {
		chosen, options := parseRun(t, line)
		if chosen[0] == Kimarite {
			modelOptions = options
		}
		if out, err := Build(t.Context(), repo, chosen, options); err != nil {
			t.Logf("%s wrote nothing: %v", chosen, err) // right only if want/ has no file of it
		} else {
			written.Files = append(written.Files, out.Files...)
		}
	}

	want := map[string]string{}
	for _, path := range All().Paths() {
		if data, err := fs.ReadFile(files, "want"+strings.TrimPrefix(path, "data")); !os.IsNotExist(err) {
			require.NoError(t, err)
			want[path] = string(data)
		}
	}
	var paths []string
	for _, file := range written.Files {
		paths = append(paths, file.Path)
	}
	require.ElementsMatch(t, slices.Collect(maps.Keys(want)), paths)

	features := map[string][]feature{dailyModelPath: dailyFeatures(), realtimeModelPath: realtimeFeatures()}
	for _, file := range written.Files {
		if features[file.Path] == nil {
			assert.Equal(t, want[file.Path], string(file.Data), file.Path)
			continue
		}
		training := &models{Options: modelOptions}
		require.NoError(t, newHistory(repo, Set{Kimarite}).walk(t.Context(), training.add))
		assertModelsAgree(t, want[file.Path], string(file.Data), features[file.Path], training.samples)
	}
}

func TestGoldenCases(t *testing.T) {
	names := testkit.TableCases(t)
	require.Len(t, names, pythonCases)
	for _, name := range names {
		t.Run(name, func(t *testing.T) { checkAnswers(t, testkit.TableCase(t, name)) })
	}
}

// realYear returns the folder with the real year's data/, runs.txt and want/.
func realYear(tb testing.TB) fs.FS {
	tb.Helper()
	dir := os.Getenv("BOATPARITY_REAL")
	if dir == "" {
		tb.Skip("BOATPARITY_REAL does not name the real year's folder")
	}
	return os.DirFS(dir)
}

// throughApril hides the months after April 2026, where the real answers end.
type throughApril struct{ fs.FS }

func (f throughApril) Open(name string) (fs.File, error) {
	if _, month, found := strings.Cut(name, "/2026/"); found && month >= "05" {
		return nil, fs.ErrNotExist
	}
	return f.FS.Open(name)
}

func TestRealAnswers(t *testing.T) { checkAnswers(t, throughApril{realYear(t)}) }

// BenchmarkRealYear is for profiles of all six tables.
func BenchmarkRealYear(b *testing.B) {
	repo := boatrace.Repository{Files: realYear(b)}
	for b.Loop() {
		_, err := Build(b.Context(), repo, All(), Options{})
		require.NoError(b, err)
	}
}
