package search_test

import (
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/search/model"
)

var wrongIfVoid = wrongIf(func(_ tables, visit row) bool { return visit["state"] == "void" })

func TestATypedInputShrinksToAReadablePlausibleRow(t *testing.T) {
	for _, extension := range []string{".parquet", ".sqlite", ".jsonl", ".jsonl.gz", ".jsonl.zst"} {
		t.Run(extension, func(t *testing.T) {
			job := newJob(t, wrongIfVoid, extension, club(259))

			result, err := search.Shrink(t.Context(), job)

			require.NoError(t, err)
			assert.Empty(t, result.Uncut)
			assert.Less(t, result.Bytes, 1000)
			in := requireSeparates(t, job, job.Out)
			require.Len(t, in["visits"], 1)
			visit := in["visits"][0]
			assert.Equal(t, row{"visit": "1173", "member": visit["member"], "on": "2026-03-20", "state": "void", "cents": "1"}, visit)
			assert.True(t, in["members"] == nil || memberOf(in, visit) != nil, "a reference is kept")
			text, err := os.ReadFile(job.Out)
			require.NoError(t, err)
			assert.Contains(t, string(text), `"void"`)
			assert.NotContains(t, string(text), "(quoted)")
		})
	}
}

func TestTheCaseDoesNotDependOnTheWorkers(t *testing.T) {
	wrong := wrongIf(func(in tables, visit row) bool { return visit["state"] == "void" && memberOf(in, visit)["land"] != "" })
	var cases []string
	for _, workers := range []int{1, 2, 7} {
		job := newJob(t, wrong, ".csv", club(259))
		job.Workers = workers

		result, err := search.Shrink(t.Context(), job)

		require.NoError(t, err)
		assert.LessOrEqual(t, result.Trials, 50)
		text, err := os.ReadFile(job.Out)
		require.NoError(t, err)
		cases = append(cases, string(text))
	}
	assert.Equal(t, []string{cases[0], cases[0], cases[0]}, cases)
}

func TestShrinkingKeepsTheRules(t *testing.T) {
	job := newJob(t, wrongIfVoid, ".csv", club(50))
	job.Rules = []model.Rules{
		rulesFor("members", model.Rules{NotNull: []string{"land"}}),
		rulesFor("visits", model.Rules{
			Key: []string{"visit"}, References: map[string]string{"member": "members.member"},
			NotNull: []string{"cents"}, Range: map[string][]model.Literal{"cents": {{Text: "100"}, {Text: "2000"}}},
		}),
	}

	_, err := search.Shrink(t.Context(), job)

	require.NoError(t, err)
	in := requireSeparates(t, job, job.Out)
	require.Len(t, in["visits"], 1)
	require.Len(t, in["members"], 1)
	assert.Equal(t, []string{"cents", "member", "state", "visit"}, in["visits"][0].columns())
	assert.Equal(t, "400", in["visits"][0]["cents"])
	assert.NotEmpty(t, memberOf(in, in["visits"][0])["land"])
}

func TestAFileThatCannotBeCutIsNamed(t *testing.T) {
	job := newJob(t, wrongIfVoid, ".csv", club(9))
	job.Check.Input.Files.(fstest.MapFS)["model.bin"] = &fstest.MapFile{Data: []byte("\x00\x01"), Mode: fs.ModePerm}
	job.Hints.Stays = func(name string) bool { return name == "model.bin" }

	result, err := search.Shrink(t.Context(), job)

	require.NoError(t, err)
	assert.Equal(t, []string{"model.bin cannot be cut, and is kept whole: it is neither text nor a format that parity can write"}, result.Uncut)
}
