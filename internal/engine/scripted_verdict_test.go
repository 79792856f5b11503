package engine_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

var errPlanted = errors.New("planted")

const sameBytes = "equal: both sides give the same bytes"

func inOrder(text, order string) engine.File {
	file := csvText(text)
	file.Order = order
	return file
}

func opaque(text string) engine.File {
	file := csvFile("a.bin", text)
	file.Opaque = new(blob.Bytes("a.bin", []byte(text)))
	return file
}

// Each rule of the package comment, with the sentence that gives its reason.
var verdictCases = map[string]struct {
	arrange func(*script)
	summary string
}{
	"the same": {func(*script) {}, sameBytes},
	"a day differs": {func(s *script) { s.new.gives("sales", secondDay, csvText(otherRow)) },
		"different: table sales diverges first, on 1970-01-03"},
	"a whole table differs": {func(s *script) { s.new.gives("totals", everyDay, csvText(otherRow)) },
		"different: table totals diverges first"},
	"one of several files differs": {func(s *script) {
		s.old.gives("totals", everyDay, csvFile("a.csv", oneRow), csvFile("b.csv", oneRow))
		s.new.gives("totals", everyDay, csvFile("b.csv", otherRow), csvFile("a.csv", oneRow))
	}, "different: table totals diverges first, in b.csv"},
	"the candidate wrote no file": {func(s *script) { s.new.gives("sales", firstDay) },
		"different: table sales diverges first, on 1970-01-02: the candidate did not write it"},
	"the reference wrote no file": {func(s *script) { s.old.gives("sales", firstDay) },
		"different: table sales diverges first, on 1970-01-02: the reference did not write it"},
	"bytes that are no table": {func(s *script) { s.bothGive("totals", everyDay, opaque("\xff\"")) }, sameBytes},
	"other bytes": {func(s *script) {
		s.old.gives("totals", everyDay, opaque("a"))
		s.new.gives("totals", everyDay, opaque("b"))
	}, "different: table totals diverges first, in a.bin"},

	"days in another order": {func(s *script) { s.new.gives("sales", thirdDay, inOrder(oneRow, "abc")) },
		"different: table sales diverges first, on 1970-01-04"},
	"the order of a day without rows": {func(s *script) {
		s.old.gives("sales", thirdDay, csvText(headerOnly))
		s.new.gives("sales", thirdDay, inOrder(headerOnly, "abc"))
	}, sameBytes},
	"no rows of a day against no file": {func(s *script) {
		s.old.gives("sales", secondDay, cutText(headerOnly))
		s.new.gives("sales", secondDay)
	}, sameBytes},
	"an empty file against no rows of a day": {func(s *script) {
		s.old.gives("sales", secondDay, csvText(""))
		s.new.gives("sales", secondDay, cutText(headerOnly))
	}, sameBytes},
	"a row of a day against no file": {func(s *script) {
		s.old.gives("sales", secondDay, cutText(oneRow))
		s.new.gives("sales", secondDay)
	}, "different: table sales diverges first, on 1970-01-03: the candidate did not write it"},
	"no rows of a day against a row": {func(s *script) { s.old.gives("sales", secondDay, cutText(headerOnly)) },
		"different: table sales diverges first, on 1970-01-03"},
	"no rows of a day against one byte": {func(s *script) {
		s.old.gives("sales", secondDay, cutText(headerOnly))
		s.new.gives("sales", secondDay, csvText("x"))
	}, "different: table sales diverges first, on 1970-01-03"},
	"a header against no file": {func(s *script) {
		s.old.gives("sales", secondDay, csvText(headerOnly))
		s.new.gives("sales", secondDay)
	}, "different: table sales diverges first, on 1970-01-03: the candidate did not write it"},
	"a file that is written on all days but the last": {func(s *script) {
		s.old.gives("sales", everyDay, cutText(headerOnly))
		s.new.gives("sales", everyDay, csvText(headerOnly))
		s.new.gives("sales", thirdDay)
	}, sameBytes},
	"a file that is written on the middle day alone": {func(s *script) {
		s.old.gives("sales", everyDay, cutText(headerOnly))
		s.new.gives("sales", everyDay)
		s.new.gives("sales", secondDay, csvText(headerOnly))
	}, sameBytes},
	"a file that is never written": {func(s *script) {
		s.old.gives("sales", everyDay, cutText(headerOnly))
		s.new.gives("sales", everyDay)
	}, "different: the candidate never wrote sales"},

	"the candidate fails": {func(s *script) { s.new.fails(secondDay, errPlanted) }, "different: only the candidate failed: planted"},
	"the reference fails": {func(s *script) { s.old.fails(secondDay, errPlanted) }, "different: only the reference failed: planted"},
	"both fail": {func(s *script) { s.old.fails(thirdDay, errPlanted); s.new.fails(firstDay, errors.New("other")) },
		"could not check: both sides failed: planted"},
	"a difference before both fail": {func(s *script) {
		s.new.gives("sales", firstDay, csvText(otherRow))
		s.old.fails(secondDay, errPlanted)
		s.new.fails(secondDay, errPlanted)
	}, "different: table sales diverges first, on 1970-01-02"},
	"an inconclusive failure": {func(s *script) { s.new.fails(firstDay, engine.Inconclusive(errPlanted)) }, "could not check: new: planted"},
	"stored answers fail": {func(s *script) { s.old.Method = engine.ByLookUp; s.old.fails(firstDay, errPlanted) },
		"could not check: old: planted"},
	"a command that does not start": {func(s *script) { s.new.fails(firstDay, &process.Error{Err: errPlanted, NotStarted: true}) },
		"could not check: new: planted"},
	"a panic": {func(s *script) { s.new.on(firstDay, func(engine.Job, *engine.Output) error { panic("planted") }) },
		"different: only the candidate failed: panic: planted"},
	"a goroutine that exits": {func(s *script) {
		s.new.on(firstDay, func(engine.Job, *engine.Output) error { runtime.Goexit(); return nil })
	}, "different: only the candidate failed: it never returned"},
	"a day out of turn": {func(s *script) {
		s.new.on(firstDay, func(_ engine.Job, output *engine.Output) error { output.Day = thirdDay; return nil })
	}, "different: only the candidate failed: it gave the tables of 1970-01-04 out of turn"},

	"the reference lacks a table": {func(s *script) { s.old.lacksSales(secondDay) },
		"could not check: old lacks 1 of 4 tables, first sales/1970-01-03.csv"},
	"the candidate lacks tables": {func(s *script) { s.new.lacksSales(everyDay) },
		"could not check: new lacks 3 of 4 tables, first sales/1970-01-02.csv"},
	"both lack a table": {func(s *script) { s.old.lacksSales(thirdDay); s.new.lacksSales(thirdDay) },
		"could not check: old lacks 1 of 4 tables, first sales/1970-01-04.csv"},
	"empty where a header is needed": {func(s *script) { s.sales.NeedsHeader = true; s.bothGive("sales", firstDay, csvText("")) },
		"could not check: a table of sales is empty on both sides"},
	"only a header where it is needed": {func(s *script) { s.sales.NeedsHeader = true; s.bothGive("sales", firstDay, csvText(headerOnly)) }, sameBytes},
	"empty where no header is needed":  {func(s *script) { s.bothGive("sales", firstDay, csvText("")) }, sameBytes},
	"a table that neither wrote":       {func(s *script) { s.bothGive("totals", everyDay) }, "could not check: neither side wrote totals"},
	"a table that may be absent":       {func(s *script) { s.total.MayBeAbsent = true; s.bothGive("totals", everyDay) }, sameBytes},
	"no row where one is needed": {func(s *script) { s.total.NeedsRows = true; s.bothGive("totals", everyDay, csvText(headerOnly)) },
		"could not check: neither side has a row of totals"},
	"one row in all": {func(s *script) { s.total.NeedsRows = true; s.bothGive("sales", everyDay, csvText(headerOnly)) }, sameBytes},
	"no row at all": {func(s *script) {
		s.bothGive("sales", everyDay, csvText(headerOnly))
		s.bothGive("totals", everyDay, csvText(headerOnly))
	}, "could not check: neither side has a row"},
	"a failed precheck": {func(s *script) { s.Pipeline.Precheck = func(engine.Job) error { return errPlanted } }, "could not check: planted"},
	"a changed input":   {changeInput, "could not check: the inputs changed while they were checked: in.csv"},
}

func changeInput(s *script) {
	s.Quick = false
	files := s.Input.Files.(fstest.MapFS)
	s.new.on(thirdDay, func(engine.Job, *engine.Output) error { files["in.csv"].Data = []byte(otherRow); return nil })
}

func verdictOf(summary string) report.Verdict {
	word, _, _ := strings.Cut(summary, ":")
	return map[string]report.Verdict{"equal": report.Equal, "different": report.Different, "could not check": report.Unchecked}[word]
}

func TestEachRuleOfTheVerdict(t *testing.T) {
	for name, c := range verdictCases {
		for _, takeTurns := range []bool{false, true} {
			s := newScript()
			s.Pipeline.TakeTurns = takeTurns
			c.arrange(s)

			result := s.check(t)

			assert.Equal(t, c.summary, result.Summary, name)
			assert.Equal(t, verdictOf(c.summary), result.Verdict, name)
			assert.Equal(t, strings.Contains(c.summary, "neither side") || name == "a failed precheck", result.NothingToCompare, name)
		}
	}
}

// inVariant limits what arrange does to the candidate to one variant.
func inVariant(s *script, variant report.Variant, arrange func(*scripted)) {
	var only scripted
	arrange(&only)
	s.new.on(everyDay, func(job engine.Job, output *engine.Output) error {
		if job.Variant != variant {
			return nil
		}
		return only.edit(job, output)
	})
}

func TestTheWorstVariantDecides(t *testing.T) {
	differs := func(table report.TableName) func(*scripted) {
		return func(s *scripted) { s.gives(table, everyDay, csvText(otherRow)) }
	}
	same := func(s *scripted) { s.gives("sales", firstDay, csvText(oneRow)) }
	lacks := func(s *scripted) { s.lacksSales(firstDay) }
	fails := func(s *scripted) { s.fails(firstDay, errPlanted) }
	for _, c := range []struct {
		a, b    func(*scripted)
		summary string
		failed  bool
	}{
		{same, same, sameBytes, false},
		{same, lacks, "could not check: new lacks 1 of 4 tables, first b/sales/1970-01-02.csv", false},
		{lacks, same, "could not check: new lacks 1 of 4 tables, first a/sales/1970-01-02.csv", false},
		{lacks, lacks, "could not check: new lacks 1 of 4 tables, first a/sales/1970-01-02.csv", false},
		{lacks, fails, "different: only the candidate failed: planted", true},
		{differs("totals"), same, "different: table totals diverges first (a mode)", false},
		{differs("totals"), differs("totals"), "different: table totals diverges first (a mode)", false},
		{differs("totals"), differs("sales"), "different: table sales diverges first, on 1970-01-02 (b mode)", false},
		{fails, differs("totals"), "different: table totals diverges first (b mode)", true},
		{differs("totals"), fails, "different: table totals diverges first (a mode)", true},
	} {
		s := newScript()
		s.Pipeline.Variants = []report.Variant{"a", "b"}
		inVariant(s, "a", c.a)
		inVariant(s, "b", c.b)

		result := s.check(t)

		assert.Equal(t, c.summary, result.Summary)
		assert.Equal(t, verdictOf(c.summary), result.Verdict, c.summary)
		assert.Equal(t, s.Pipeline.Variants, result.Variants)
		assert.Equal(t, c.failed, errors.Is(result.CandidateErr, errPlanted), c.summary)
		assert.Equal(t, c.failed, result.Candidate.Failure != nil, c.summary)
		assert.NoError(t, result.ReferenceErr)
	}
}

func TestAChangedInputDoesNotHideADifference(t *testing.T) {
	s := newScript()
	changeInput(s)
	s.new.gives("sales", firstDay, csvText(otherRow))

	result := s.check(t)

	assert.Equal(t, report.Different, result.Verdict)
	assert.Contains(t, result.Notes, "Run it again: the inputs changed while they were checked: in.csv.")
}

func TestAFailureKeepsItsDetails(t *testing.T) {
	s := newScript()
	crash := &process.Error{Err: errPlanted, Command: "job --day 2", Stderr: "oh no"}
	s.old.fails(secondDay, &engine.DaysError{Err: crash, Days: []calendar.Day{secondDay, thirdDay}})
	s.new.on(firstDay, func(engine.Job, *engine.Output) error { panic("planted\n\nits own stack") })

	result := s.check(t)

	want := &report.Failure{Message: crash.Error(), Command: "job --day 2", Stderr: "oh no", Days: []calendar.Day{secondDay, thirdDay}}
	assert.Equal(t, want, result.Reference.Failure)
	assert.Equal(t, &report.Failure{Message: "panic: planted", Stderr: "its own stack"}, result.Candidate.Failure)
	require.ErrorIs(t, result.ReferenceErr, errPlanted)

	s = newScript()
	s.new.on(firstDay, func(engine.Job, *engine.Output) error { panic("planted") })
	assert.Contains(t, s.check(t).Candidate.Failure.Stderr, "TestAFailureKeepsItsDetails")
	assert.NoError(t, engine.Inconclusive(nil))
}

func TestAColumnThatAnOptionNamesMustExistSomewhere(t *testing.T) {
	const wider = "id,n,note\n1,2,x\n"
	s := newScript()
	s.sales.Options.IgnoreColumns = []string{"note"}
	require.ErrorContains(t, s.refusal(t), `"note"`)

	s.bothGive("totals", everyDay, csvText(wider))
	require.ErrorContains(t, s.refusal(t), `"note"`, "another table's column does not count")

	for _, day := range []calendar.Day{firstDay, thirdDay} {
		s = newScript()
		s.sales.Options.IgnoreColumns = []string{"note"}
		s.bothGive("sales", secondDay, csvText(""))
		s.bothGive("sales", day, csvText(wider))
		assert.Equal(t, report.Equal, s.check(t).Verdict)
	}

	s = newScript()
	s.sales.Options.IgnoreColumns = []string{"note"}
	s.bothGive("sales", secondDay, csvText(""))
	require.ErrorContains(t, s.refusal(t), `"note"`, "an empty file has no column")
	s.new.fails(thirdDay, errPlanted)
	assert.Equal(t, report.Different, s.check(t).Verdict, "the days after a failure might have had it")
}

func TestTwoFilesOfOneNameAreRefused(t *testing.T) {
	s := newScript()
	s.new.gives("sales", secondDay, csvFile("a.csv", oneRow), csvFile("a.csv", otherRow))
	require.EqualError(t, s.refusal(t), `the candidate has two files named "a.csv" in sales`)
}
