package search_test

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
	"github.com/boatparity/boatparity/internal/engine/table"
)

func newFuzz(t *testing.T, job search.Job, programs ...string) *search.Fuzz {
	t.Helper()
	return &search.Fuzz{Job: job, Programs: programs, Settings: search.Settings{Seed: 1, Cases: 400, OutDir: t.TempDir()}}
}

func findingsOf(t *testing.T, z *search.Fuzz) (search.Tally, []*search.Finding) {
	t.Helper()
	var findings []*search.Finding
	tally, err := z.Search(t.Context(), func(f *search.Finding) error {
		findings = append(findings, f)
		return nil
	})
	require.NoError(t, err)
	return tally, findings
}

func cents(visit row) int {
	n, _ := strconv.Atoi(visit["cents"])
	return n
}

func TestAFindingIsSmallAndSaysWhatItNeeds(t *testing.T) {
	for _, c := range []struct {
		need, rule string
		visits     int
		wrong      func(in tables, visit row) bool
	}{
		{"an empty `land`; your 40 rows have none", `not_null = ["land"]`, 1,
			func(in tables, v row) bool { return memberOf(in, v) != nil && memberOf(in, v)["land"] == "" }},
		{"a `member` that is not in members.member", `references = { member = "members.member" }`, 1,
			func(in tables, v row) bool { return v["member"] != "" && memberOf(in, v) == nil }},
		{"a `state` of \"refunded\"", `values = { state = ["paid", "void"] }`, 1, func(_ tables, v row) bool { return v["state"] == "refunded" }},
		{"a negative `cents`", `range = { cents = [0, inf] }`, 1, func(_ tables, v row) bool { return cents(v) < 0 }},
		{"a `cents` of 25000", `range = { cents = [-inf, 998] }`, 1, func(_ tables, v row) bool { return cents(v) == 25000 }},
		{"an `on` on a leap day", "", 1, func(_ tables, v row) bool { return v["on"] == "2028-02-29" }}, // no rule may forbid later days
		{"an `on` ", `range = { on = ["2026-03-08", inf] }`, 1, func(_ tables, v row) bool { return strings.HasPrefix(v["on"], "2025") }},
		{"two rows with the same `visit`", `key = ["visit"]`, 2, func(in tables, v row) bool {
			return v["visit"] != "" && len(slices.DeleteFunc(slices.Clone(in["visits"]), func(other row) bool { return other["visit"] != v["visit"] })) > 1
		}},
	} {
		for _, extension := range []string{".csv", ".parquet"} {
			t.Run(c.need+extension, func(t *testing.T) {
				job := newJob(t, wrongIf(c.wrong), extension, club(60))

				tally, findings := findingsOf(t, newFuzz(t, job, "if state in ('paid', 'refunded') and cents >= 25_000 and on < '2028-03-01':"))

				require.Equal(t, report.Different, tally.Verdict)
				require.NoError(t, findings[0].WhyNoCase)
				assert.Len(t, requireSeparates(t, job, findings[0].Out)["visits"], c.visits)
				assert.Contains(t, findings[0].DescribeNeeds(), "It needs "+c.need)
				rules := model.RulesAgainst(findings[0].Needs)
				assert.Contains(t, rules, c.rule)
				assert.Equal(t, c.rule == "", rules == "", rules)
			})
		}
	}
}

func TestNoRuleIsOfferedThatTheRealRowsBreak(t *testing.T) {
	data := textTables("members member,land m1,DE m2,FR m3,DE", "visits visit,member,cents 1,m1,10 2,m2,NA 3,,30 4,m3,40 5,m1,70")
	for rule, wrong := range map[string]func(tables, row) bool{
		"range":      func(_ tables, v row) bool { return cents(v) < 0 },
		"references": func(in tables, v row) bool { return v["member"] != "" && memberOf(in, v) == nil },
	} {
		_, findings := findingsOf(t, newFuzz(t, newJob(t, wrongIf(wrong), ".csv", data)))

		require.NotEmpty(t, findings[0].Needs)
		assert.NotContains(t, model.RulesAgainst(findings[0].Needs), rule)
	}
}

func TestAFindingNamesADayWithoutRows(t *testing.T) {
	const layout = "d" + time.DateOnly
	job := newJob(t, func(_ context.Context, in tables) ([]string, error) {
		days := slices.Sorted(maps.Keys(in))
		for i := 1; i < len(days); i++ {
			if day, _ := time.Parse(layout, days[i]); day.AddDate(0, 0, -1).Format(layout) != days[i-1] {
				return []string{"0,1"}, nil
			}
		}
		return []string{"0,0"}, nil
	}, ".csv", textTables("d2026-03-01 shop,cents a,10", "d2026-03-02 shop,cents a,10", "d2026-03-03 shop,cents a,10"))
	job.Reference = side(func(context.Context, tables) ([]string, error) { return []string{"0,0"}, nil })
	job.Check.Window = &calendar.Window{First: calendar.Date(2026, 3, 1), Last: calendar.Date(2026, 3, 3)}
	job.Check.Pipeline.Inputs.Rename = func(_ string, day calendar.Day) string { return day.Time().Format(layout + ".csv") }
	job.Check.Pipeline.Inputs.DayOf = func(name string) (calendar.Day, bool) {
		day, err := time.Parse(layout+".csv", name)
		return calendar.DayOf(day), err == nil
	}

	_, findings := findingsOf(t, newFuzz(t, job))

	assert.Equal(t, "It needs a day without a row of d; your files leave out no day.\n", findings[0].DescribeNeeds())
}

func TestAnInputWhoseOutputsCannotBeComparedIsShown(t *testing.T) {
	job := newJob(t, right, ".csv", club(60))
	job.Candidate = malformed{job.Candidate}
	var text strings.Builder

	doc, err := newFuzz(t, job).Run(t.Context(), &text)

	require.ErrorContains(t, err, "input 1 of seed 1")
	assert.Equal(t, report.Unchecked, doc.Verdict)
	assert.Regexp(t, `(?s)^Input\n  members.csv\n.*parity fuzz --seed 1 --cases 1\n`, text.String())
}

// malformed is a side whose output cannot be read.
type malformed struct{ engine.Side }

func (malformed) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	return engine.LookUp(ctx, job, emit, func(engine.Table, engine.Partition) ([]engine.File, bool, error) {
		return []engine.File{{Source: formats.Bytes("out.jsonl", []byte("{oops\n"))}}, true, nil
	})
}

func TestAColumnThatIsAlwaysEmptyGetsValuesThatTheReferenceAccepts(t *testing.T) {
	data := club(60)
	data[1].Schema.Columns = append(data[1].Schema.Columns, table.Column{Name: "left"})
	for i := range data[1].Rows {
		data[1].Rows[i] = append(data[1].Rows[i], table.Null())
	}
	job := newJob(t, wrongIf(func(_ tables, v row) bool { return v["left"] != "" && v["left"] == v["on"] }), ".csv", data)
	job.Reference = side(func(ctx context.Context, in tables) ([]string, error) {
		for _, v := range in["visits"] {
			if _, err := time.Parse(time.DateOnly, v["left"]); err != nil && v["left"] != "" {
				return nil, err
			}
		}
		return right(ctx, in)
	})

	tally, _ := findingsOf(t, newFuzz(t, job))

	assert.Equal(t, report.Different, tally.Verdict)
}

func TestTheInputsObeyTheRulesAndDoNotDependOnTheWorkers(t *testing.T) {
	inputsWith := func(seed int64, workers int) (inputs []string) {
		var mu sync.Mutex
		job := newJob(t, right, ".csv", club(60))
		job.Rules = []model.Rules{rulesFor("visits", model.Rules{
			Key: []string{"visit"}, References: map[string]string{"member": "members.member"}, NotNull: []string{"state", "cents"},
			Values: map[string][]model.Literal{"state": {{Text: "paid"}, {Text: "void"}, {Text: "open"}}},
			Range:  map[string][]model.Literal{"cents": {{Text: "100"}, {Text: "2_000"}}}, Sorted: "visit",
		})}
		job.Reference = side(func(ctx context.Context, in tables) ([]string, error) {
			mu.Lock()
			defer mu.Unlock()
			inputs = append(inputs, fmt.Sprint(in))
			seen := map[string]bool{"": true}
			for _, v := range in["visits"] {
				assert.True(t, !seen[v["visit"]] && memberOf(in, v) != nil && 100 <= cents(v) && cents(v) <= 2000, v)
				assert.Contains(t, []string{"paid", "void", "open"}, v["state"])
				if seen[v["visit"]] = true; v["on"] == "" {
					return nil, errors.New("no date")
				}
			}
			return right(ctx, in)
		})
		z := newFuzz(t, job)
		z.Seed, z.Workers, z.Cases = seed, workers, 150
		tally, findings := findingsOf(t, z)
		assert.Empty(t, findings)
		assert.Equal(t, 150, tally.Tried)
		assert.True(t, 0 < tally.Of[search.Refused] && tally.Of[search.Refused] < 10, "what the reference refuses is tried less")
		return slices.Sorted(slices.Values(inputs))
	}
	alone := inputsWith(1, 1)

	assert.Equal(t, alone, inputsWith(1, 5))
	assert.False(t, slices.ContainsFunc(inputsWith(2, 1), func(in string) bool { return strings.Contains(in, "visits") && slices.Contains(alone, in) }))
}

func TestKeepGoingWritesACaseForEachDifference(t *testing.T) {
	job := newJob(t, perVisit(func(_ tables, v row) string {
		switch {
		case cents(v) < 0 || v["on"] == "": // two mistakes with one symptom
			return "1,0"
		case v["state"] == "":
			return "0,1"
		}
		return "0,0"
	}), ".csv", club(60))
	z := newFuzz(t, job)
	z.KeepGoing, z.Cases = true, 200

	tally, findings := findingsOf(t, z)

	assert.Equal(t, 200, tally.Tried)
	var needs []string
	for _, f := range findings {
		requireSeparates(t, job, f.Out)
		needs = append(needs, f.Needs[0].Column.Name)
	}
	assert.ElementsMatch(t, []string{"cents", "on", "state"}, needs)
}

func TestKeepGoingTakesAMistakeWithAFurtherNeedForTheSame(t *testing.T) {
	job := newJob(t, perVisit(func(_ tables, v row) string {
		switch {
		case cents(v) < 0 && v["state"] == "":
			return "0,1"
		case cents(v) < 0:
			return "1,0"
		}
		return "0,0"
	}), ".csv", club(60))
	z := newFuzz(t, job)
	z.KeepGoing = true

	_, findings := findingsOf(t, z)

	assert.Len(t, findings, 1)
}

func TestAFailureOfTheMachineIsNoFinding(t *testing.T) {
	var runs atomic.Int64
	job := newJob(t, func(ctx context.Context, in tables) ([]string, error) {
		if runs.Add(1)%7 == 0 {
			return nil, process.ErrTimeout
		}
		return right(ctx, in)
	}, ".csv", club(60))
	z := newFuzz(t, job)
	z.Cases = 30

	tally, _ := findingsOf(t, z)

	assert.Equal(t, report.Equal, tally.Verdict)
	assert.Equal(t, 30, tally.Tried)
}

func TestTheBudgetDoesNotCutATrialShort(t *testing.T) {
	var runs atomic.Int64
	const budget = 100 * time.Millisecond
	job := newJob(t, func(ctx context.Context, in tables) ([]string, error) {
		switch runs.Add(1) {
		case 1:
			return right(ctx, in)
		case 2:
			time.Sleep(2 * budget)
		}
		return nil, errors.New("it hung")
	}, ".csv", club(60))

	synctest.Test(t, func(t *testing.T) {
		z := newFuzz(t, job)
		z.Budget, z.NoShrink = budget, true

		tally, _ := findingsOf(t, z)

		assert.Equal(t, report.Different, tally.Verdict)
	})
}

func TestAFindingIsTheDifferenceThatComesBack(t *testing.T) {
	var disturbed atomic.Bool
	wrong := wrongIf(func(_ tables, v row) bool { return cents(v) < 0 })
	job := newJob(t, func(ctx context.Context, in tables) ([]string, error) {
		if slices.ContainsFunc(in["visits"], func(v row) bool { return cents(v) < 0 }) && !disturbed.Swap(true) {
			return nil, errors.New("another run took the scratch file")
		}
		return wrong(ctx, in)
	}, ".csv", club(60))

	tally, findings := findingsOf(t, newFuzz(t, job))

	assert.Equal(t, report.Different, tally.Verdict)
	require.NoError(t, findings[0].WhyNoCase)
}

func TestADifferenceThatCameOnceIsNoPass(t *testing.T) {
	var runs atomic.Int64
	job := newJob(t, func(ctx context.Context, in tables) ([]string, error) {
		if runs.Add(1) == 7 {
			return []string{"9,9"}, nil
		}
		return right(ctx, in)
	}, ".csv", club(60))

	tally, findings := findingsOf(t, newFuzz(t, job))

	assert.Equal(t, report.Unchecked, tally.Verdict)
	require.ErrorContains(t, findings[0].WhyNoCase, "disagrees with itself")
	assert.Nil(t, findings[0].Shrunk)
}

func TestAnInterruptKeepsTheFinding(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	isCredit, wrongRuns := func(v row) bool { return cents(v) < 0 }, 0
	job := newJob(t, func(ctx context.Context, in tables) ([]string, error) {
		if slices.ContainsFunc(in["visits"], isCredit) {
			wrongRuns++
		}
		if wrongRuns == 3 { // it has been found, and run again
			cancel()
		}
		return wrongIf(func(_ tables, v row) bool { return isCredit(v) })(ctx, in)
	}, ".csv", club(60))
	z := newFuzz(t, job)
	var text strings.Builder

	doc, err := z.Run(ctx, &text)

	require.NoError(t, err)
	assert.Equal(t, report.Different, doc.Verdict)
	assert.Regexp(t, `parity verify \S+\.txtar\n\ndifferent: .*; the search was stopped\n$`, text.String())
}

func TestSmokeVariesTypedInputsWithinTheRules(t *testing.T) {
	job := newJob(t, wrongIf(func(_ tables, v row) bool { return v["on"] == "" }), ".parquet", club(9))
	var text strings.Builder

	verdict, err := search.Smoke{Job: job, Settings: search.Settings{Seed: 1, Cases: 300, OutDir: t.TempDir(), KeepGoing: true}}.Run(t.Context(), &text)

	require.NoError(t, err)
	assert.Equal(t, report.Different, verdict)
	assert.Regexp(t, `(?s)failed: cell-emptied visits.parquet.*Shrunk to a case.*\ndifferent: 1 distinct difference; `, text.String())

	job = newJob(t, job.Candidate.(side), ".csv", club(9))
	job.Rules = []model.Rules{rulesFor("visits", model.Rules{NotNull: []string{"on"}})}
	verdict, err = search.Smoke{Job: job, Settings: search.Settings{Seed: 1, Cases: 300}}.Run(t.Context(), &text)
	require.NoError(t, err)
	assert.Equal(t, report.Equal, verdict)
}

func TestTwoSeedsShareNoVariation(t *testing.T) {
	const cycle = 22
	seen := map[int64]bool{}
	for seed := range int64(5) {
		for n := range 100 {
			own := search.Settings{Seed: seed + 2}.SeedOf(n, cycle)
			assert.False(t, seen[own])
			assert.Equal(t, (seed+2+int64(n))%cycle, own%cycle, "the kinds still come in turn")
			seen[own] = true
		}
	}
}
