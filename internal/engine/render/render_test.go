package render_test

import (
	"bytes"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// markup is text that some format would act on.
const markup = "<script>document.title='ran'</script>|*b* _i_ `c` [l](x) \x1b[2J\u202e"

var allFormats = []render.Format{render.Text, render.JSON, render.Markdown, render.HTML, render.JUnit}

func compareTexts(t *testing.T, name, a, b string) report.Table {
	t.Helper()
	table, err := compare.Tables(t.Context(), name, formats.Bytes("a", []byte(a)), formats.Bytes("b", []byte(b)),
		&compare.Options{MaxDetail: 14, DefaultKey: []string{"レースコード", "枠番"}})
	require.NoError(t, err)
	return table
}

// differing returns a report that has every field, and so pins the JSON.
func differing(t *testing.T) *report.Report {
	t.Helper()
	day, err := calendar.ParseDay("2026-03-31")
	require.NoError(t, err)
	const sessions = "day,stadium,session_end\n2026-03-31,01,2026-03-30\n"
	const header = "レースコード,枠番,レース回,motor\n"
	a := header + "1,1,優勝戦,0.0\n1,2,1R,\n1,3,1R,0.1\n1,4,1R,1\n1,5,1R,1\n1,6,1R,1\n"
	var b strings.Builder
	b.WriteString(header + "1,1," + markup + ",-0.0\n1,2,1R ,nan\n1,6,1R,1\n1,3,1R,0.10000000000000002\n1,5,1R,1\n")
	for race := range 11 {
		fmt.Fprintf(&b, "%d,1,2R,2\n", race+2)
	}
	groups := []report.Group{
		{Name: "current/sessions", Variant: "current", TableName: "sessions"},
		{Name: "current/features", Variant: "current", TableName: "features"},
	}
	groups[0].Add(compareTexts(t, "2026-03-31", sessions, sessions))
	groups[0].Add(report.Table{Name: "2026-04-01", Verdict: report.Unchecked, Error: "b.csv: line 3: " + markup})
	groups[1].Add(compareTexts(t, "2026-03-31", a, b.String()))
	groups[1].Add(compareTexts(t, "2026-04-01", a, strings.ReplaceAll(a, "\n", "\r\n")))
	r := &report.Report{
		Version: report.Version, Verdict: report.Different, Summary: "different: stage features diverges first",
		Window: &calendar.Window{First: day, Last: day + 1}, Variants: []report.Variant{"current"},
		Terms:  report.Terms{Table: "stage", Variant: "formulas"},
		Inputs: &report.Inputs{SHA256: "f00d", Files: 1234}, Compared: report.Compared{Days: 2},
		Reference: report.Side{
			Name: "dir:old", Cost: report.Cost{Seconds: 0.25},
			Recording: &report.Recording{DataChanged: true, Files: []string{"data/a.csv"}, OmittedFiles: 2},
		},
		Candidate: report.Side{
			Name: "exec:new", Build: "new sha256:beef", Cost: report.Cost{Seconds: 75.5, CPUSeconds: 80, PeakBytes: 3 << 20, Opens: 2004},
			Failure: &report.Failure{Message: "exit status 1", Stderr: "```\n\t" + markup},
			Rerun:   &report.Rerun{DisagreesWithItself: true, DependsOnWindow: true, WindowDay: &day, Error: "killed"},
		},
		Groups: groups,
		Edges: []report.Edge{
			{ID: "new-year", Description: "a new year", Days: 2, FirstDay: &day},
			{ID: "leap-day", Description: "a 29 February"},
		},
		Notes: []string{"A note."},
		Causes: []report.Cause{
			{
				Table: "current/features", Kind: report.ExtraRows, Phrase: "are extra", Rows: 11, Where: "motor = 2", WhereRows: 11,
				Accept: "extra rows where motor = 2", Example: report.Example{Part: "2026-03-31", Key: "race=2", Candidate: "2,1,2R,2"},
			},
			{
				Table: "current/features", Kind: report.Filled, Column: "motor", Phrase: "is " + markup, Rows: 1, Where: "x = '" + markup + "'", WhereRows: 2,
				Option: "--null nan", Accept: "motor where x = '" + markup + "'", Example: report.Example{Part: "2026-03-31", Key: "race=1", Candidate: "nan"},
			},
		},
		SuggestedFlags: []string{"--values", "--null nan"},
		ShrinkCommand:  "parity shrink --out case.txtar",
	}
	for _, group := range r.Groups {
		group.Tables[0].Day, group.Tables[1].Day = &day, new(day+1)
	}
	groups[1].Acceptances = report.Acceptances{{Rule: "a", Reason: markup, Rows: 3}, {Rule: "b"}, {Rule: "c up to 1 row", Rows: 2, OverLimit: true}}
	groups[1].Tables[0].InferredKey = []string{"レースコード", "枠番"}
	r.Total()
	return r
}

func write(t *testing.T, format render.Format, r *report.Report) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, render.Write(&out, format, r))
	return out.String()
}

func TestFormats(t *testing.T) {
	for _, format := range allFormats {
		text := write(t, format, differing(t))
		goldie.New(t).Assert(t, string(format), []byte(text))
		assert.NotContains(t, text, "\x1b", format)
	}
}

func TestARuleOverItsLimitInAllDaysIsNamed(t *testing.T) {
	r := differing(t)
	r.Groups[1].Tables[0].Form = []report.Form{{Kind: report.OverLimit, Reference: "c up to 1 row"}}
	assert.Regexp(t, `c up to 1 row +covers more rows in all than its limit`, write(t, render.Text, r))
}

func TestAReportIsRecognisedInEveryFormat(t *testing.T) {
	equal := &report.Report{Version: report.Version, Verdict: report.Equal}
	equal.Summary, _ = equal.Agreement()
	unchecked := &report.Report{Version: report.Version, Verdict: report.Unchecked, Summary: "could not check: neither side has a row"}
	for _, format := range allFormats {
		for _, r := range []*report.Report{equal, differing(t), unchecked} {
			assert.True(t, render.IsReport([]byte(write(t, format, r))), "%s as %s", r.Verdict, format)
		}
	}
	for _, other := range []string{"", "id,equal\n1,2\n", `{"version": 1}`, "## Notes\n", "<!DOCTYPE html><title>Sales</title>"} {
		assert.False(t, render.IsReport([]byte(other)), other)
	}
}

func TestJSONHoldsTheWholeReport(t *testing.T) {
	var decoded report.Report
	require.NoError(t, json.Unmarshal([]byte(write(t, render.JSON, differing(t))), &decoded))
	assert.Empty(t, cmp.Diff(differing(t), &decoded))
}

func TestACellCannotEndAMarkdownCell(t *testing.T) {
	width := 0
	for line := range strings.Lines(write(t, render.Markdown, differing(t))) {
		if !strings.HasPrefix(line, "|") {
			width = 0
			continue
		}
		bars := strings.Count(strings.NewReplacer(`\\`, "", `\|`, "").Replace(line), "|")
		if width == 0 {
			width = bars
		}
		assert.Equal(t, width, bars, line)
		assert.NotContains(t, line, "<")
	}
}

func TestTheSummaryComparesWhatIsKnownOfBothSides(t *testing.T) {
	old := report.Cost{Seconds: 6, PeakBytes: 40 << 20}
	for cost, want := range map[report.Cost]string{
		{Seconds: 2, PeakBytes: 10 << 20}: "Speed\n  The candidate is 3.0 times as fast (2s against 6s), with 0.25 times the memory (10.0 MiB against 40.0 MiB).\n  A peak below 25 MiB is only an upper bound.\n\nCompared",
		{Seconds: 9}:                      "Speed\n  The candidate is 1.5 times as slow (9s against 6s).\n\nCompared",
		{}:                                "Compared",
	} {
		r := &report.Report{Verdict: report.Equal, Reference: report.Side{Cost: old}, Candidate: report.Side{Cost: cost}}
		assert.Regexp(t, "^"+regexp.QuoteMeta(want), write(t, render.Text, r))
	}
}

func TestTheShortForm(t *testing.T) {
	var out bytes.Buffer
	require.NoError(t, render.WriteShort(&out, differing(t)))
	goldie.New(t).Assert(t, "short", out.Bytes())
}

func TestJUnitFailsWheneverTheVerdictDoes(t *testing.T) {
	for verdict, want := range map[report.Verdict][2]int{report.Equal: {0, 0}, report.Different: {1, 0}, report.Unchecked: {0, 1}} {
		r := &report.Report{Verdict: verdict, Summary: markup + "\x00\xff\uffff]]>", Groups: []report.Group{{Name: "a"}}}
		r.Groups[0].Add(report.Table{Name: "a", Verdict: report.Equal})
		var parsed struct {
			Failures []string `xml:"testsuite>testcase>failure"`
			Errors   []string `xml:"testsuite>testcase>error"`
		}
		require.NoError(t, xml.Unmarshal([]byte(write(t, render.JUnit, r)), &parsed))
		assert.Equal(t, want, [2]int{len(parsed.Failures), len(parsed.Errors)}, verdict)
	}
}
