package render_test

import (
	"bytes"
	"encoding/json"
	"fmt"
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
	groups[0].Add(report.Table{Name: "2026-04-01", Verdict: report.Unchecked})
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
			Name: "exec:new", Build: "new sha256:beef", Cost: report.Cost{Seconds: 75.5, Opens: 2004},
			Failure: &report.Failure{Message: "exit status 1", Stderr: "```\n\t" + markup},
			Rerun:   &report.Rerun{DisagreesWithItself: true, DependsOnWindow: true, WindowDay: &day, Error: "killed"},
		},
		Groups: groups,
		Edges: []report.Edge{
			{ID: "new-year", Description: "a new year", Days: 2, FirstDay: &day},
			{ID: "leap-day", Description: "a 29 February"},
		},
		Notes: []string{"A note."},
	}
	for _, group := range r.Groups {
		group.Tables[0].Day, group.Tables[1].Day = &day, new(day+1)
	}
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
	for _, format := range []render.Format{render.Text, render.JSON, render.Markdown, render.HTML} {
		text := write(t, format, differing(t))
		goldie.New(t).Assert(t, string(format), []byte(text))
		assert.NotContains(t, text, "\x1b", format)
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
