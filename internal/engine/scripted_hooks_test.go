package engine_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// These tests are about what a pipeline or a side can add to a plain check.

func TestAPassSaysThatAnotherAnswerWasAccepted(t *testing.T) {
	tolerant := csvText(oneRow)
	tolerant.Accept = func(other []byte) []byte { return other }
	for answer, want := range map[string]string{oneRow: "both sides give the same bytes", otherRow: "as also right"} {
		s := newScript()
		s.old.gives("totals", everyDay, tolerant)
		s.new.gives("totals", everyDay, csvText(answer))
		assert.Contains(t, s.check(t).Summary, want)
	}
}

func TestEitherSideMayAcceptAnotherAnswer(t *testing.T) {
	tolerant := csvText(oneRow)
	tolerant.Accept = func(other []byte) []byte {
		if string(other) == otherRow {
			return other
		}
		return []byte(oneRow)
	}
	for _, swapped := range []bool{false, true} {
		verdict := func(own []engine.File, other ...engine.File) report.Verdict {
			s := newScript()
			s.old.gives("totals", everyDay, own...)
			s.new.gives("totals", everyDay, other...)
			if swapped {
				s.old, s.new = s.new, s.old
			}
			return s.check(t).Verdict
		}
		alone, more := []engine.File{tolerant}, csvFile("more.csv", oneRow)
		assert.Equal(t, report.Equal, verdict(alone, csvText(otherRow)))
		assert.Equal(t, textOf(t, tolerant), textOf(t, alone[0]), "the side's own list must not change")
		assert.Equal(t, report.Different, verdict(alone, csvText("id,n\n1,4\n")))
		assert.Equal(t, report.Different, verdict(alone))
		assert.Equal(t, report.Different, verdict([]engine.File{tolerant, more}, csvText(otherRow), more))
	}

	s := newScript()
	s.old.gives("totals", everyDay, tolerant)
	s.new.gives("totals", everyDay, engine.File{Source: formats.File(filepath.Join(t.TempDir(), "absent.csv"))})
	require.ErrorIs(t, s.refusal(t), fs.ErrNotExist)
}

func TestTheImpactIsSummedOverTheDaysThatDiffer(t *testing.T) {
	s := newScript()
	s.sales.Impact = func(reference, candidate []byte) *report.Impact {
		return &report.Impact{Counts: []report.ImpactCount{{What: string(reference) + string(candidate), Count: 1}}}
	}
	s.new.gives("sales", firstDay, csvText(otherRow))
	s.new.gives("sales", thirdDay, csvText(otherRow))
	s.new.gives("totals", everyDay, csvText(otherRow))
	assert.Empty(t, s.check(t).Impacts, "a quick check only compares")

	s.Quick = false
	want := []report.GroupImpact{{Group: "sales", Impact: report.Impact{Counts: []report.ImpactCount{{What: oneRow + otherRow, Count: 2}}}}}
	assert.Equal(t, want, s.check(t).Impacts)

	s.new.gives("sales", secondDay)
	assert.Equal(t, want, s.check(t).Impacts, "a file that is not there has no impact")
}

func TestASampleLeavesOutATableThatNeedsEveryDay(t *testing.T) {
	s := newScript()
	s.total.NeedsEveryDay, s.Sample = true, 2
	assert.Empty(t, s.check(t).NotChecked, "sides that work by window compute every day anyway")

	s.old.Method = engine.ByDay
	assert.Contains(t, s.check(t).Notes, "Not checked, since it needs every day of the window: totals.")

	s.Tables = []report.TableName{"sales"}
	assert.Contains(t, s.check(t).Notes, "Not checked, since other tables were chosen: totals.")

	s.Tables, s.Sample = nil, 3
	assert.Empty(t, s.check(t).NotChecked)
}

func TestAStoredTableServesOnlyItsOwnWindows(t *testing.T) {
	s := newScript()
	s.old.Windows = map[report.TableName][]calendar.Window{"totals": {*s.Window}}
	assert.Empty(t, s.check(t).NotChecked)

	s.Window.Last++
	assert.Equal(t, []report.TableName{"totals"}, s.check(t).NotChecked)

	s.Window, s.sales.Daily = nil, false
	assert.Equal(t, []report.TableName{"totals"}, s.check(t).NotChecked)
}

func TestAColumnNamedForEveryTableMustBeInOne(t *testing.T) {
	s := newScript()
	common := &compare.Options{IgnoreColumns: []string{"note"}}
	s.sales.Options, s.total.Options = s.sales.Options.With(common), s.total.Options.With(common)
	require.ErrorContains(t, s.refusal(t), `"note"`)

	s.bothGive("totals", everyDay, csvText("id,note\n1,x\n"))
	assert.Equal(t, report.Equal, s.check(t).Verdict)
}

func TestIgnoringTheOrderOfRowsForgivesThatOfDays(t *testing.T) {
	s := newScript()
	s.sales.Options.IgnoreRowOrder = true
	s.new.gives("sales", firstDay, inOrder(oneRow, "0123456789"))
	s.old.gives("sales", secondDay, cutText(headerOnly))
	s.new.gives("sales", secondDay, inOrder(headerOnly, "0123456789"))
	assert.Equal(t, "equal with options: needed --ignore-row-order (days among other days: 1)", s.check(t).Summary)
}

func TestAFolderWithoutFilesIsNamedAndIsNoDifference(t *testing.T) {
	reference, candidate := t.TempDir(), t.TempDir()
	for _, root := range []string{reference, candidate} {
		testkit.WriteFile(t, filepath.Join(root, "notes.txt"), "a")
		require.NoError(t, os.Mkdir(filepath.Join(root, "shared"), 0o750))
	}
	require.NoError(t, os.Mkdir(filepath.Join(candidate, "lone"), 0o750))
	check := func() *engine.Result {
		compare, err := engine.Diff{Reference: reference, Candidate: candidate, Options: &compare.Options{}}.Plan()
		require.NoError(t, err)
		result, err := compare(t.Context())
		require.NoError(t, err)
		return result
	}
	want := []string{"Folders without files that only the candidate has (1): lone."}
	assert.Equal(t, report.Equal, check().Verdict)
	assert.Equal(t, want, check().Notes)

	testkit.WriteFile(t, filepath.Join(reference, "deep", "er", "a.txt"), "a")
	assert.Equal(t, want, check().Notes)
}

func textOf(t *testing.T, file engine.File) string {
	t.Helper()
	text, err := engine.ReadText(t.Context(), file)
	require.NoError(t, err)
	return string(text)
}
