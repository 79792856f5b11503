package causes_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/causes"
	"github.com/boatparity/boatparity/internal/engine/report"
)

func TestShardsAddUpTheirCauses(t *testing.T) {
	shard := func(found ...report.Cause) *report.Report {
		doc := &report.Report{Verdict: report.Different, Groups: []report.Group{{Name: "t", Tally: report.Tally{Rows: 100}}}, Causes: found}
		for _, cause := range found {
			doc.SuggestedFlags = append(doc.SuggestedFlags, cause.Option)
		}
		return doc
	}
	rounded := func(rows int, option string) report.Cause {
		return report.Cause{Table: "t", Kind: report.Rounded, Column: "tax", Phrase: "is rounded", Rows: rows, Where: "a = 1", WhereRows: rows + 1, Option: option}
	}
	zoned := report.Cause{Table: "t", Kind: report.Shifted, Column: "at", Phrase: "is later", Rows: 100, EveryRow: true, Option: "--time-zone UTC"}

	doc := &report.Report{Verdict: report.Different}
	causes.Merge(doc, []*report.Report{shard(rounded(3, "--tolerance tax=0.02")), shard(zoned, rounded(4, "--tolerance tax=0.1"))})
	assert.Equal(t, []string{
		"at | is later | in every row of some days or files (100 rows) | --time-zone UTC",
		"tax | is rounded | where a = 1 | 7 of 9 such rows | --tolerance tax=0.1",
	}, lines(doc))
	assert.Equal(t, []string{"--tolerance tax=0.1", "--time-zone UTC"}, doc.SuggestedFlags)

	doc = &report.Report{Verdict: report.Different}
	causes.Merge(doc, []*report.Report{shard(zoned), shard()})
	assert.Empty(t, doc.SuggestedFlags, "a shard differs in a way that no flag forgives")

	x, y := report.Replacement{Old: "a", New: "x"}, report.Replacement{Old: "b", New: "y"}
	mapped := func(phrase string, replacements ...report.Replacement) report.Cause {
		return report.Cause{Table: "t", Kind: report.Mapped, Column: "c", Phrase: phrase, Replacements: replacements, Rows: 100, EveryRow: true}
	}
	doc = &report.Report{Verdict: report.Different}
	causes.Merge(doc, []*report.Report{shard(mapped("a → x, b → y", x, y)), shard(mapped("b → y, a → x", y, x))})
	assert.Equal(t, []string{"c | a → x, b → y | in every row"}, lines(doc))
}
