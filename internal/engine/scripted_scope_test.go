package engine_test

import (
	"context"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// These tests are about what a verdict covers, and how the report says so.

func comparedNames(result *engine.Result) (names []string) {
	for _, group := range result.Groups {
		for _, table := range group.Tables {
			names = append(names, strings.TrimPrefix(table.Name, "1970-01-"))
		}
	}
	return names
}

func TestSamplesAndShardsChooseTheDays(t *testing.T) {
	for want, arrange := range map[string]func(*script){
		"02 03 04 05 06 07 08 totals": func(s *script) { s.Sample = 9 },
		"08 totals":                   func(s *script) { s.Sample = 1 },
		"02 04 06 08 totals":          func(s *script) { s.Sample = 4 },
		"03 05 totals":                func(s *script) { s.Days = []calendar.Day{2, 4} },
		"02 03":                       func(s *script) { s.Shard = engine.Shard{Index: 1, Count: 3} },
		"04 05":                       func(s *script) { s.Shard = engine.Shard{Index: 2, Count: 3} },
		"06 07 08 totals":             func(s *script) { s.Shard = engine.Shard{Index: 3, Count: 3} },
		"02 03 04":                    func(s *script) { s.Shard = engine.Shard{Index: 1, Count: 2} },
		"05 08 totals":                func(s *script) { s.Sample, s.Shard = 3, engine.Shard{Index: 2, Count: 2} },
	} {
		s := newScript()
		s.Window.Last = 7
		arrange(s)

		result := s.check(t)

		assert.Equal(t, want, strings.Join(comparedNames(result), " "))
		assert.Equal(t, s.Shard.Count > 1, result.Jobs[0].Sharded, want)
		assert.Equal(t, s.Shard.Count > 0, result.Shard != nil, want)
		isSample := s.Days != nil || 0 < s.Sample && s.Sample < 7
		assert.Equal(t, isSample, strings.Contains(fmt.Sprint(result.Notes), "Only a sample"), want)
	}
}

func TestAShardRecordsWhatItsVerdictRestsOn(t *testing.T) {
	s := newScript()
	s.Shard, s.sales.NeedsRows, s.total.MayBeAbsent = engine.Shard{Index: 1, Count: 1}, true, true

	result := s.check(t)

	assert.False(t, result.Jobs[0].Sharded)
	assert.Equal(t, report.Facts{
		Runs: []report.Run{{}}, NeedRows: []report.TableName{"sales"}, MayBeAbsent: []report.TableName{"totals"},
	}, result.Shard.Facts)
	s.Sample = 2
	assert.NotEqual(t, result.Shard.Scope, s.check(t).Shard.Scope)
}

func TestAShardIsReadAsKOverN(t *testing.T) {
	for _, want := range []engine.Shard{{Index: 1, Count: 1}, {Index: 2, Count: 3}, {Index: 1, Count: calendar.MaxWindowDays}} {
		got, err := engine.ParseShard(fmt.Sprint(want.Index, "/", want.Count))
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	for _, text := range []string{"", "1", "0/2", "3/2", "x/2", "1/x", fmt.Sprint("1/", calendar.MaxWindowDays+1)} {
		_, err := engine.ParseShard(text)
		require.Error(t, err, text)
	}
}

func TestOptionsThatMakeNoSenseAreRefused(t *testing.T) {
	for _, c := range []struct {
		arrange func(*script)
		message string
	}{
		{func(s *script) { s.Sample = -1 }, "a sample of -1 days"},
		{func(s *script) { s.Window, s.Sample = nil, 1 }, "has no days"},
		{func(s *script) { s.Window, s.Shard = nil, engine.Shard{Index: 1, Count: 2} }, "has no days"},
		{func(s *script) { s.Window.First = thirdDay + 1 }, "reversed"},
		{func(s *script) { s.Variants = []report.Variant{"x"} }, `unknown mode "x"`},
		{func(s *script) { s.Tables = []report.TableName{"x"} }, `unknown table "x"`},
		{func(s *script) { s.Tables, s.new.Tables = s.Pipeline.TableNames()[:1], nil }, `new has no table "sales"`},
		{func(s *script) { s.old.Tables, s.new.Tables = s.old.Tables[:1], s.new.Tables[1:] }, "no table in common"},
		{func(s *script) {
			s.Quick, s.Pipeline.Inputs.List = false, func(fs.FS, *calendar.Window) ([]string, error) { return nil, errPlanted }
		}, "cannot list the input: planted"},
	} {
		s := newScript()
		c.arrange(s)
		require.ErrorContains(t, s.refusal(t), c.message)
	}

	s := newScript()
	s.Window, s.sales.Daily, s.Shard = nil, false, engine.Shard{Index: 1, Count: 1}
	assert.Equal(t, []string{"sales", "totals"}, comparedNames(s.check(t)), "a pipeline without days is one shard")
}

func TestTheReportNamesWhatWasNotChecked(t *testing.T) {
	s := newScript()
	assert.Empty(t, s.check(t).Notes)

	s.new.Tables, s.new.OnRequest = s.new.Tables[:1], s.new.Tables[1:]
	result := s.check(t)
	assert.Equal(t, []report.TableName{"totals"}, result.NotChecked)
	assert.Equal(t, []string{"Not checked, since a side does not give them by default: totals."}, result.Notes)

	s.Tables = s.new.OnRequest
	result = s.check(t)
	assert.Equal(t, []string{"totals"}, comparedNames(result))
	assert.Equal(t, []string{"Not checked, since other tables were chosen: sales."}, result.Notes)

	s = newScript()
	s.new.Name = s.old.Name
	assert.Contains(t, fmt.Sprint(s.check(t).Notes), "Both sides are the same")
	s.new.Build = "newer"
	assert.Empty(t, s.check(t).Notes)
}

func TestTheReportCountsWhatWasCompared(t *testing.T) {
	s := newScript()
	s.Quick = false
	s.old.lacksSales(firstDay)
	s.old.gives("totals", everyDay, csvFile("a.csv", oneRow), csvFile("b.csv", oneRow))
	s.new.gives("totals", everyDay, csvFile("a.csv", oneRow), csvFile("b.csv", oneRow))
	s.new.on(everyDay, func(job engine.Job, output *engine.Output) error {
		output.Usage.Wall, output.Unlisted = time.Second, strings.Fields("k j i h g f e d c b "+output.String())
		_, err := fs.ReadFile(job.Input.Files, "in.csv")
		return err
	})

	result := s.check(t)

	assert.Equal(t, report.Compared{Days: 2, Files: 2, Rows: 4, Cells: 8}, result.Compared)
	assert.Equal(t, 1, result.Inputs.Files)
	assert.Equal(t, report.Side{Name: "old"}, result.Reference)
	assert.Equal(t, report.Side{
		Name: "new", Cost: report.Cost{Seconds: 4, Opens: 4}, Unlisted: strings.Fields("1970-01-02 1970-01-03 1970-01-04 all b c d e f g"),
	}, result.Candidate)
	assert.Equal(t, report.Version, result.Version)
}

func TestTheFirstDifferenceIsLocated(t *testing.T) {
	s := newScript()
	s.old.gives("sales", secondDay, csvFile("a.csv", oneRow))
	s.new.gives("sales", secondDay, csvFile("a.csv", otherRow))
	s.new.gives("totals", everyDay, csvText(headerOnly))

	first := s.check(t).First

	day := secondDay
	first.Key = ""
	assert.Equal(t, &report.Difference{
		Group: "sales", Table: "1970-01-03/a.csv", TableName: "sales", Kind: report.Changed, Column: "n", Reference: "2", Candidate: "3",
		Place: report.Place{Day: &day, File: "a.csv"},
	}, first)

	s = newScript()
	s.new.gives("sales", firstDay, inOrder(oneRow, "0123456789"))
	first = s.check(t).First
	assert.Equal(t, report.DayOrder, first.Kind)
	assert.Equal(t, "in order of days / out of the order of days (pattern 01234567)", first.Reference+" / "+first.Candidate)
}

func TestStoppingEarlyIsNoFailureOfASide(t *testing.T) {
	s := newScript()
	s.StopEarly, s.Pipeline.Variants = true, []report.Variant{"a", "b"}
	s.sales.Options.IgnoreColumns = []string{"only-in-a-later-day"}
	s.new.gives("sales", secondDay, csvText(otherRow))
	var reachedTheEnd atomic.Bool
	s.old.on(thirdDay, func(engine.Job, *engine.Output) error { reachedTheEnd.Store(true); return nil })

	result := s.check(t)

	assert.Equal(t, []string{"02", "03"}, comparedNames(result))
	assert.Len(t, result.Jobs, 1)
	assert.False(t, reachedTheEnd.Load())
	assert.Nil(t, result.Reference.Failure)
	assert.Nil(t, result.Candidate.Failure)
}

func TestSidesThatTakeTurnsNeverRunAtOnce(t *testing.T) {
	s := newScript()
	s.Pipeline.TakeTurns = true
	var referenceHasAnswered atomic.Bool
	s.old.on(firstDay, func(engine.Job, *engine.Output) error {
		time.Sleep(10 * time.Millisecond) // time for a candidate that was started too early
		referenceHasAnswered.Store(true)
		return nil
	})
	s.new.on(firstDay, func(engine.Job, *engine.Output) error {
		assert.True(t, referenceHasAnswered.Load())
		return nil
	})
	assert.Equal(t, report.Equal, s.check(t).Verdict)
}

func TestProgressRisesToTheDaysOfAllVariants(t *testing.T) {
	s := newScript()
	s.Pipeline.Variants = []report.Variant{"a", "b"}
	var seen []int
	s.Progress = func(done, total int) {
		assert.Equal(t, 6, total)
		if len(seen) == 0 || seen[len(seen)-1] != done {
			seen = append(seen, done)
		}
	}
	s.check(t)
	assert.Equal(t, []int{0, 1, 2, 3, 4, 5, 6}, seen)
}

// runFunc is a side that is only its Run.
type runFunc func(emit func(engine.Output) error) error

func (runFunc) Describe() engine.Description { return engine.Description{} }
func (f runFunc) Run(_ context.Context, _ engine.Job, emit func(engine.Output) error) error {
	return f(emit)
}

func TestASideMustGiveExactlyItsPartitions(t *testing.T) {
	job := engine.Job{Days: []calendar.Day{firstDay, secondDay}, Tables: []engine.Table{{Name: "sales", Daily: true}}}
	for want, days := range map[string][]calendar.Day{
		"it ended without the tables of 1970-01-03":    {firstDay},
		"it gave the tables of 1970-01-03 out of turn": {secondDay, firstDay, secondDay},
		"it gave the tables of 1970-01-04 out of turn": {firstDay, secondDay, thirdDay},
	} {
		careless := runFunc(func(emit func(engine.Output) error) error {
			for _, day := range days {
				_ = emit(engine.Output{Partition: engine.Partition{Day: day}})
			}
			return nil
		})
		require.EqualError(t, engine.Run(t.Context(), careless, job, func(engine.Output) error { return nil }), want)
	}
}

func TestLookUpLeavesOutWhatIsLackingAndBlamesNoSide(t *testing.T) {
	job := engine.Job{Days: []calendar.Day{firstDay, secondDay, thirdDay}, Tables: []engine.Table{{Name: "sales", Daily: true}}}
	stored := func(_ engine.Table, partition engine.Partition) ([]engine.File, bool, error) {
		if partition.Day == thirdDay {
			return nil, false, errPlanted
		}
		return nil, partition.Day == firstDay, nil
	}
	var tables []int
	count := func(output engine.Output) error { tables = append(tables, len(output.Tables)); return nil }

	err := engine.LookUp(t.Context(), job, count, stored)

	assert.Equal(t, []int{1, 0}, tables)
	require.ErrorIs(t, err, errPlanted)
	assert.True(t, engine.IsInconclusive(err))
	assert.Equal(t, context.Canceled, engine.LookUp(t.Context(), job, func(engine.Output) error { return context.Canceled }, stored))
}

func TestACancelledCheckStopsItsSides(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := newScript()
	var opened error
	s.new.on(secondDay, func(job engine.Job, _ *engine.Output) error {
		cancel()
		_, opened = fs.ReadFile(job.Input.Files, "in.csv")
		return nil
	})

	_, err := engine.Check(ctx, s.old, s.new, s.Options)

	require.ErrorIs(t, err, context.Canceled)
	require.ErrorIs(t, opened, context.Canceled)
}

func TestTheFileHelpers(t *testing.T) {
	absent := engine.File{Source: formats.File(filepath.Join(t.TempDir(), "absent.csv"))}
	table := engine.Table{Options: &compare.Options{}}
	assert.True(t, engine.IsEmpty(t.Context(), table, csvText("")))
	assert.False(t, engine.IsEmpty(t.Context(), table, csvText("x")))

	hasRows, err := engine.HasRows(t.Context(), table, []engine.File{csvText(headerOnly), csvText(oneRow)})
	require.NoError(t, err)
	assert.True(t, hasRows)
	hasRows, err = engine.HasRows(t.Context(), table, []engine.File{absent})
	require.ErrorIs(t, err, fs.ErrNotExist)
	assert.False(t, hasRows)

	text, err := engine.ReadText(t.Context(), csvText(oneRow))
	require.NoError(t, err)
	assert.Equal(t, oneRow, string(text))
	_, err = engine.ReadText(t.Context(), absent)
	require.ErrorIs(t, err, fs.ErrNotExist)

	s := newScript()
	s.bothGive("sales", firstDay, absent)
	result := s.check(t)
	assert.Equal(t, report.Unchecked, result.Verdict, "a table that cannot be read has no verdict")
	assert.Contains(t, result.Summary, "absent.csv")

	s.new.gives("totals", everyDay, csvText(oneRow+"more\n"))
	result = s.check(t)
	assert.Equal(t, report.Different, result.Verdict, "and does not hide the others")
	assert.Contains(t, strings.Join(result.Notes, " "), "absent.csv")
}

func TestDiffComparesFilesOrFolders(t *testing.T) {
	root := t.TempDir()
	at := func(name string) string { return filepath.Join(root, name) }
	for name, text := range map[string]string{
		"old/a/x.csv": oneRow, "old/b/x.csv": oneRow, "old/c/x.csv": oneRow, "old/c/y.txt": "a",
		"new/a/x.csv": oneRow, "new/b/x.csv": otherRow, "new/d/x.csv": oneRow, "new/c/y.txt": "a",
	} {
		testkit.WriteFile(t, at(name), text)
	}
	run := func(reference, candidate string, order ...report.TableName) (*engine.Result, error) {
		diff := engine.Diff{Reference: reference, Candidate: candidate, Stdin: strings.NewReader(oneRow), Options: &compare.Options{}, FolderOrder: order}
		compare, err := diff.Plan()
		if err != nil {
			return nil, err
		}
		return compare(t.Context())
	}

	result, err := run(at("old"), at("new"), "d", "b")
	require.NoError(t, err)
	var groups []string
	for _, group := range result.Groups {
		groups = append(groups, fmt.Sprint(group.Name, " ", group.Verdict, " ", len(group.Tables)))
	}
	assert.Equal(t, []string{"d different 1", "b different 1", "a equal 1", "c different 2"}, groups)
	assert.Equal(t, "different: first in d/x.csv", result.Summary)

	for candidate, want := range map[string]string{"new/a/x.csv": "equal: both sides have the same bytes", "new/b/x.csv": "different: first in x.csv"} {
		result, err = run("-", at(candidate))
		require.NoError(t, err)
		assert.Equal(t, want, result.Summary)
	}
	empty := t.TempDir()
	for message, paths := range map[string][2]string{
		"only one side can be standard input": {"-", "-"},
		"c/y.txt is no table":                 {at("old"), at("new/a/x.csv")},
		"holds a file":                        {empty, empty},
		"nowhere":                             {at("old"), at("nowhere")},
	} {
		_, err = run(paths[0], paths[1])
		require.ErrorContains(t, err, message)
	}
}
