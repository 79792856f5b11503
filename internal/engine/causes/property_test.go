package causes_test

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

var firstSeed, seeds = flag.Uint64("seed", 1, "the first seed of the property tests"), flag.Uint64("seeds", 15, "how many seeds they try")

func diff(t *testing.T, a, b table.Source, options compare.Options) *report.Report {
	t.Helper()
	run, err := engine.Diff{Reference: "a", Candidate: "b", Given: [2]table.Source{a, b}, Options: &options}.Plan()
	require.NoError(t, err)
	result, err := run(t.Context())
	require.NoError(t, err)
	return result.Report
}

func source(rows []row, asCSV bool) table.Source {
	schema := &table.Schema{}
	for _, name := range columnNames {
		schema.Columns = append(schema.Columns, table.Column{Name: name})
	}
	if !asCSV {
		return table.Data{Schema: schema, Rows: rows}.Source("typed")
	}
	lines := [][]string{columnNames}
	for _, values := range rows {
		line := make([]string, len(values))
		for i, v := range values {
			if !v.IsNull() {
				line[i] = v.String()
			}
		}
		lines = append(lines, line)
	}
	var text bytes.Buffer
	_ = csv.NewWriter(&text).WriteAll(lines) // it is in memory
	return formats.Bytes("text.csv", text.Bytes())
}

// withFlags returns the options that some suggested flags stand for.
func withFlags(t *testing.T, flags []string) compare.Options {
	t.Helper()
	o := compare.Options{Tolerances: map[string]table.Limit{}, RelativeTolerances: map[string]table.Limit{}, Rename: map[string]string{}}
	for _, flag := range flags {
		name, argument, _ := strings.Cut(flag, " ")
		argument = strings.Trim(argument, "'")
		column, value, _ := strings.Cut(argument, "=")
		var limit table.Limit
		_ = limit.UnmarshalText([]byte(value)) // Validate refuses an empty limit
		map[string]func(){
			"--key":                 func() { o.Key = strings.Split(argument, ",") },
			"--ignore-row-order":    func() { o.IgnoreRowOrder = true },
			"--ignore-column-order": func() { o.IgnoreColumnOrder = true },
			"--ignore-columns":      func() { o.IgnoreColumns = strings.Split(argument, ",") },
			"--ignore-list-order":   func() { o.IgnoreListOrder = append(o.IgnoreListOrder, argument) },
			"--rename":              func() { o.Rename[column] = value },
			"--values":              func() { o.Values = true },
			"--null":                func() { o.Null = append(o.Null, argument) },
			"--time-zone":           func() { require.NoError(t, o.TimeZone.UnmarshalText([]byte(argument))) },
			"--tolerance":           func() { o.Tolerances[column] = limit },
			"--relative-tolerance":  func() { o.RelativeTolerances[column] = limit },
		}[name]()
	}
	require.NoError(t, o.Validate())
	return o
}

func line(c report.Cause) string {
	return strings.Join(slices.DeleteFunc([]string{c.Subject(), c.Phrase, c.Scope(), c.Share(), c.Option}, func(s string) bool { return s == "" }), " | ")
}

func lines(doc *report.Report) (all []string) {
	for _, cause := range doc.Causes {
		all = append(all, line(cause))
	}
	return all
}

// requireAccounted checks that the causes explain each differing cell and row once.
func requireAccounted(t *testing.T, doc *report.Report) {
	t.Helper()
	sum, left := doc.Sum(), map[string]int{}
	left["missing"], left["extra"] = sum.Missing, sum.Extra
	for _, column := range sum.Columns {
		left[column.Name] = column.Cells
	}
	for _, cause := range doc.Causes {
		column, _, _ := strings.Cut(cause.Column, ".")
		left[cmp.Or(column, strings.Replace(string(cause.Kind), "repeated", "extra", 1))] -= cause.Rows
	}
	for subject, n := range left {
		require.Zero(t, n, "%s in %q", subject, lines(doc))
	}
}

func randomMistakes(r *rand.Rand) (mistakes []*planted) {
	forgivable := r.IntN(5) == 0
	for range 1 + r.IntN(4) {
		m := randomMistake(r, forgivable)
		isRival := func(other *planted) bool {
			return other.column == m.column && (other.kind == m.kind || m.change == nil)
		}
		if !slices.ContainsFunc(mistakes, isRival) {
			mistakes = append(mistakes, &planted{mistake: m, applies: randomCondition(r, m.change != nil)})
		}
	}
	return mistakes
}

func TestPlantedCausesAreNamed(t *testing.T) {
	var named, all, offered int
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		r := rand.New(rand.NewPCG(seed, 0))
		rows, mistakes, format := randomRows(r), randomMistakes(r), r.IntN(5)
		changed := plant(rows, mistakes)
		r.Shuffle(len(changed), func(i, j int) { changed[i], changed[j] = changed[j], changed[i] })
		a, b := source(rows, format < 2), source(changed, format <= 2)
		doc := diff(t, a, b, compare.Options{})
		requireAccounted(t, doc)
		for _, m := range slices.DeleteFunc(mistakes, func(m *planted) bool { return m.rows == 0 }) {
			column := append(columnNames, "")[m.column]
			all++
			if slices.ContainsFunc(doc.Causes, func(c report.Cause) bool {
				hasRows := c.Where != "" && (c.WhereRows-c.Unaffected)*10 <= c.Rows*11 || c.EveryRow
				return c.Kind == m.kind && c.Column == column && c.Amount.Text == m.amount && c.Rows == m.rows && hasRows
			}) {
				named++
			} else {
				t.Logf("seed %d: missed %s %s %s in %d of %d rows: %q", seed, column, m.kind, m.amount, m.rows, len(rows), lines(doc))
			}
		}
		if doc.SuggestedFlags != nil {
			offered++
			assert.Equal(t, report.Equal, diff(t, a, b, withFlags(t, doc.SuggestedFlags)).Verdict, "seed %d: %s", seed, doc.SuggestedFlags)
		}
		t.Run(fmt.Sprint("accept ", seed), func(t *testing.T) { checkAccepting(t, doc, a, b) })
	}
	t.Logf("named %d of %d causes; offered flags %d times", named, all, offered)
	assert.GreaterOrEqual(t, 100*named, 95*all)
	assert.Positive(t, offered)
}

// checkAccepting pastes the conditions into accept rules. Each must accept the rows that it
// claimed, and all together nothing of a column that they do not name.
func checkAccepting(t *testing.T, doc *report.Report, a, b table.Source) {
	t.Helper()
	for _, cause := range doc.Causes {
		if cause.Where == "" {
			continue
		}
		again := diff(t, a, b, compare.Options{Accept: map[string]string{cause.Accept: ""}})
		accepted := again.Sum().Acceptances[0].Rows
		rivals := slices.DeleteFunc(slices.Clone(doc.Causes), func(c report.Cause) bool { return c.Column != cause.Column })
		if len(rivals) == 1 {
			assert.Equal(t, cause.Rows, accepted, cause.Accept)
		}
		assert.GreaterOrEqual(t, accepted, cause.Rows, cause.Accept)
		requireAccounted(t, again)
	}
}

func TestOneMoreChangedCellIsStillADifference(t *testing.T) {
	checked := 0
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		r := rand.New(rand.NewPCG(seed, 1))
		rows, m := randomRows(r)[:200], &planted{mistake: randomMistake(r, false), applies: randomCondition(r, false)}
		changed, asCSV := plant(rows, []*planted{m}), r.IntN(2) == 0
		doc := diff(t, source(rows, asCSV), source(changed, asCSV), compare.Options{})
		if len(doc.Causes) != 1 || doc.Causes[0].Where == "" || m.change == nil {
			continue
		}
		options := compare.Options{Accept: map[string]string{doc.Causes[0].Accept: ""}}
		require.Equal(t, report.Equal, diff(t, source(rows, asCSV), source(changed, asCSV), options).Verdict, "seed %d", seed)
		// The condition may cover rows on which the mistake would not show, so take one on which it would.
		i := slices.IndexFunc(rows, func(x row) bool { return !m.applies(x) && plantOne(rows, x, m) })
		if i >= 0 && doc.Causes[0].WhereRows == doc.Causes[0].Rows+doc.Causes[0].Unaffected {
			changed[i][m.column] = m.change(rows, i)
			again := diff(t, source(rows, asCSV), source(changed, asCSV), options)
			assert.Equal(t, 1, again.Sum().Changed, "seed %d: %s", seed, doc.Causes[0].Accept)
			checked++
		}
	}
	assert.Positive(t, checked)
}

// plantOne reports whether a mistake would change one of the rows.
func plantOne(rows []row, x row, m *planted) bool {
	i := slices.IndexFunc(rows, func(other row) bool { return other[id].Identical(x[id]) })
	return new(table.Rule).Compare(x[m.column], m.change(rows, i)) != table.Same
}

func TestScatteredDifferencesGetNoCondition(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+*seeds; seed++ {
		r := rand.New(rand.NewPCG(seed, 2))
		rows, m, share := randomRows(r), randomMistake(r, false), pick(r, 0.005, 0.02, 0.1, 0.5)
		if r.IntN(3) == 0 || m.kind == report.ExtraRows {
			column := pick(r, net, qty, rate)
			m = mistake{report.Other, column, "", func(rows []row, i int) table.Value {
				return table.Float64(rows[i][column].Float() + float64(1+r.IntN(50)))
			}}
		}
		changed, asCSV := plant(rows, []*planted{{mistake: m, applies: func(row) bool { return r.Float64() < share }}}), r.IntN(2) == 0
		r.Shuffle(len(changed), func(i, j int) { changed[i], changed[j] = changed[j], changed[i] })
		doc := diff(t, source(rows, asCSV), source(changed, asCSV), compare.Options{})
		requireAccounted(t, doc)
		for _, cause := range doc.Causes {
			assert.Empty(t, cause.Where, "seed %d: %s", seed, line(cause))
		}
	}
}
