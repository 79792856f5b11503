package engine_test

import (
	"fmt"
	"io/fs"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// shardsOf checks each of count shards of the script that arrange makes.
func shardsOf(t *testing.T, count int, arrange func(*script)) (parts []engine.Part) {
	t.Helper()
	for index := 1; index <= count; index++ {
		s := newScript()
		s.Shard = engine.Shard{Index: index, Count: count}
		arrange(s)
		parts = append(parts, engine.Part{Name: fmt.Sprint(index, ".json"), Report: s.check(t).Report})
	}
	return parts
}

func asItIs(*script) {}

func TestMergedShardsGiveTheReportOfOneRun(t *testing.T) {
	for name, arrange := range map[string]func(*script){
		"equal":               asItIs,
		"one day differs":     func(s *script) { s.new.gives("sales", secondDay, csvText(otherRow)) },
		"every day differs":   func(s *script) { s.new.gives("sales", everyDay, csvText(otherRow)) },
		"the totals differ":   func(s *script) { s.new.gives("totals", everyDay, csvText(otherRow)) },
		"a table is lacking":  func(s *script) { s.old.lacksSales(secondDay) },
		"the last day fails":  func(s *script) { s.new.fails(thirdDay, errPlanted) },
		"a table is left out": func(s *script) { s.new.Tables = s.new.Tables[:1] },
		"a row is needed":     func(s *script) { s.sales.NeedsRows = true; s.bothGive("sales", everyDay, csvText(headerOnly)) },
		"it may be absent":    func(s *script) { s.total.MayBeAbsent = true; s.bothGive("totals", everyDay) },
		"only one variant fails": func(s *script) {
			s.Pipeline.Variants = []report.Variant{"a", "b"}
			inVariant(s, "b", func(side *scripted) { side.fails(thirdDay, errPlanted) })
		},
		"times, opens and stray files": func(s *script) {
			s.Quick, s.new.Build = false, "v2"
			s.new.on(everyDay, func(job engine.Job, output *engine.Output) error {
				output.Usage.Wall, output.Unlisted = time.Second, []string{output.String()}
				_, err := fs.ReadFile(job.Input.Files, "in.csv")
				return err
			})
		},
	} {
		whole := newScript()
		arrange(whole)
		want := whole.check(t).Report
		for _, count := range []int{1, 2, 3} {
			parts := shardsOf(t, count, arrange)
			slices.Reverse(parts)

			merged, err := engine.Merge(t.Context(), parts)

			require.NoError(t, err)
			assert.Equal(t, want, merged, "%s, in %d", name, count)
		}
	}
}

func TestPartsThatDoNotMakeOneCheckAreRefused(t *testing.T) {
	for _, c := range []struct {
		spoil   func(*engine.Part)
		message string
	}{
		{func(p *engine.Part) { p.Version++ }, "2.json is not a report of version 1"},
		{func(p *engine.Part) { p.Shard = nil }, "2.json is not the report of a run with --shard"},
		{func(p *engine.Part) { p.Shard.Index = 0 }, "with --shard"},
		{func(p *engine.Part) { p.Shard.Index = 3 }, "with --shard"},
		{func(p *engine.Part) { p.Shard.Runs = nil }, "with --shard"},
		{func(p *engine.Part) { p.Shard.Index = 1 }, "part 1 is repeated: it is in 1.json and in 2.json"},
		{func(p *engine.Part) { p.Shard.Count++ }, "1.json and 2.json are parts of different checks: they differ in their number of shards"},
		{func(p *engine.Part) { p.Window.Last++ }, "their window"},
		{func(p *engine.Part) { p.Window = nil }, "their window"},
		{func(p *engine.Part) { p.Inputs = &report.Inputs{} }, "their inputs"},
		{func(p *engine.Part) { p.Shard.Sides += "x" }, "their sides"},
		{func(p *engine.Part) { p.Shard.Scope += "x" }, "their tables, options or days"},
		{func(p *engine.Part) { p.Shard.Runs = append(p.Shard.Runs, report.Run{}) }, "their tables"},
		{func(p *engine.Part) { p.Groups[1].Name = "x" }, "their tables"},
	} {
		parts := shardsOf(t, 2, asItIs)
		c.spoil(&parts[1])
		_, err := engine.Merge(t.Context(), parts)
		require.ErrorContains(t, err, c.message)
	}
	for i := range 3 {
		_, err := engine.Merge(t.Context(), slices.Delete(shardsOf(t, 3, asItIs), i, i+1))
		require.EqualError(t, err, fmt.Sprintf("part %d/3 is missing", i+1))
	}
	_, err := engine.Merge(t.Context(), nil)
	require.ErrorContains(t, err, "no report")

	for _, other := range []func(*script){func(s *script) { s.old.Name = "x" }, func(s *script) { s.new.Build = "x" }} {
		_, err = engine.Merge(t.Context(), []engine.Part{shardsOf(t, 2, asItIs)[0], shardsOf(t, 2, other)[1]})
		require.ErrorContains(t, err, "their sides")
	}
}

func TestAMergeKeepsTheFirstFailureUnlessALaterIsInconclusive(t *testing.T) {
	failure := func(message string, inconclusive bool, days ...calendar.Day) *report.Failure {
		return &report.Failure{Message: message, Inconclusive: inconclusive, Days: days}
	}
	for _, c := range []struct{ first, second, want *report.Failure }{
		{failure("a", false), nil, failure("a", false)},
		{failure("a", false, 1, 2), failure("b", false, 2, 3), failure("a", false, 1, 2, 3)},
		{failure("a", false), failure("b", true), failure("b", true)},
		{failure("a", true), failure("b", true), failure("a", true)},
		{failure("a", true), failure("b", false), failure("a", true)},
	} {
		parts := shardsOf(t, 2, asItIs)
		parts[0].Shard.Runs[0].Failures[0], parts[1].Shard.Runs[0].Failures[0] = c.first, c.second

		merged, err := engine.Merge(t.Context(), parts)

		require.NoError(t, err)
		assert.Equal(t, c.want, merged.Reference.Failure)
		assert.Equal(t, c.want.Inconclusive, merged.Verdict == report.Unchecked)
	}
}

func TestAMergeAddsUpEdgesAndKeepsTheLeadingDiagnosis(t *testing.T) {
	parts := shardsOf(t, 3, func(s *script) {
		s.new.gives("sales", secondDay, csvText(otherRow))
		s.new.gives("sales", thirdDay, csvText(otherRow))
	})
	for i, part := range parts {
		day := calendar.Day(i + 1)
		part.Edges = []report.Edge{{ID: "every day", Days: 2, FirstDay: &day}, {ID: "later", Days: i, FirstDay: &day}}
		part.Candidate.Rerun, part.Reference.Recording = &report.Rerun{Error: part.Name}, &report.Recording{Altered: part.Name}
	}
	parts[0].Edges[1].FirstDay, parts[2].Reference.Recording.SameInputs = nil, "sales"
	parts[0].Shard.ChangedInputs, parts[0].Notes = []string{"in.csv"}, []string{"Run it again: as the shard put it."}

	merged, err := engine.Merge(t.Context(), parts)

	require.NoError(t, err)
	assert.Equal(t, []report.Edge{{ID: "every day", Days: 6, FirstDay: new(firstDay)}, {ID: "later", Days: 3, FirstDay: new(secondDay)}}, merged.Edges)
	assert.Equal(t, "2.json", merged.Candidate.Rerun.Error)
	assert.Equal(t, &report.Recording{Altered: "2.json", SameInputs: "sales"}, merged.Reference.Recording)
	assert.Equal(t, []string{"Run it again: the inputs changed while they were checked: in.csv."}, merged.Notes)
}
