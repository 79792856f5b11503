package rules_test

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

// This file pins what else both paths share to docs/boats/formulas.md: names,
// columns, spans of days and the spelling of numbers.

func TestStadiumsMatchThePage(t *testing.T) {
	var want, got []string
	for _, table := range readPage(t).tables("Code") {
		for i := 1; i < len(table[0]); i++ {
			want = append(want, table[0][i]+table[1][i])
		}
	}
	for stadium := range boatrace.Stadiums() {
		got = append(got, stadium.String()+stadium.Name())
	}
	assert.Equal(t, want, got)
}

func TestSpansOfDaysMatchThePage(t *testing.T) {
	p := readPage(t)
	p.pin("from T-# to T-1, both included", boatrace.LookBackDays)
	p.pin("Keep the newest #,", boatrace.MaxSessions)
	p.pin("from day T back to T-#.", boatrace.SnapshotDays)
	p.pin("The claiming boat's # slots", schema.NumSlots)

	back, month := p.numbers("from the first day of M-# to the last day of M-#."), boatrace.Date(2026, 5, 1).Month()
	want := boatrace.Window{First: (month - boatrace.Month(back[0])).First(), Last: (month - boatrace.Month(back[1])).Last()}
	assert.Equal(t, want, month.TrainingWindow())
}

func TestSeasonsMatchThePage(t *testing.T) {
	seasons := readPage(t).find("March–May is `…`, June–August `…`, September–November `…`, December–February `…`.")
	for i := range 12 {
		month := boatrace.Date(2025, time.March+time.Month(i), 1).Month()
		assert.EqualValues(t, seasons[i/3], month.First().Season(), month)
		assert.EqualValues(t, seasons[i/3], month.Last().Season(), month)
	}
}

func TestComponentsMatchThePage(t *testing.T) {
	for _, formulas := range []boatrace.Formulas{boatrace.Classic, boatrace.Current} {
		want := readPage(t).find("- `" + string(formulas) + "`: `…`")[0]
		assert.Equal(t, want, predictor.Names(formulas.Components()))
	}
}

func TestPredictorsMatchThePage(t *testing.T) {
	entry := regexp.MustCompile("`(\\w+)`(?: \\((.*?)\\))?")
	var ids []string
	for _, row := range readPage(t).rows("Predictor") {
		for _, match := range entry.FindAllStringSubmatch(row[0], -1) {
			id, notes := match[1], match[2]
			p, err := predictor.Builtin().Find(id)
			require.NoError(t, err)
			assert.Equal(t, row[1], predictor.Names(p.Components), id)
			assert.Equal(t, strings.Contains(notes, "active"), p.Active, id)
			assert.Equal(t, strings.Contains(notes, "default"), id == predictor.DefaultID, id)
			ids = append(ids, id)
		}
	}
	assert.ElementsMatch(t, ids, predictor.Builtin().IDs())
}

// expand replaces each placeholder of the page's column names, such as the b of
// 艇b_級別, with the numbers from 1 to the last that the cell gives for it.
func expand(cell string) []string {
	names := quoted(strings.NewReplacer("`current`", "", "`1着_艇番` … `6着_艇番`", "`b着_艇番`").Replace(cell))
	last := map[string]int{"b": boatrace.NumBoats}
	for _, match := range regexp.MustCompile(`\b([dk]) 1–(\d)`).FindAllStringSubmatch(cell, -1) {
		last[match[1]], _ = strconv.Atoi(match[2])
	}
	for letter, count := range last {
		var expanded []string
		for _, name := range names {
			for i := 1; i <= count; i++ {
				expanded = append(expanded, strings.Replace(name, letter, strconv.Itoa(i), 1))
			}
		}
		names = slices.Compact(expanded)
	}
	return names
}

func TestDailyColumnsMatchThePage(t *testing.T) {
	var families []boatrace.Family
	for _, row := range readPage(t).rows("Family") {
		classic, _, _ := strings.Cut(row[1], "`current` also")
		for _, name := range quoted(row[0]) {
			families = append(families, boatrace.Family(name))
			for formulas, cell := range map[boatrace.Formulas]string{boatrace.Classic: classic, boatrace.Current: row[1]} {
				columns := schema.For(boatrace.Family(name), formulas)
				got := slices.DeleteFunc(slices.Concat(columns.Keys, columns.Columns), func(c string) bool { return c == schema.RaceCode })
				assert.Equal(t, slices.Sorted(slices.Values(expand(cell))), slices.Sorted(slices.Values(got)), "%s, %s", name, formulas)
			}
		}
	}
	assert.ElementsMatch(t, families, boatrace.Families())
}

func TestStaticTablesMatchThePage(t *testing.T) {
	p := readPage(t)
	var paths []string
	rows := p.rows("Static table under `data/estimate/`")
	for _, row := range rows {
		paths = append(paths, "data/estimate/"+quoted(row[0])[0])
	}
	require.Equal(t, []string{boatrace.WinRatePath, boatrace.WeatherPath, boatrace.ScoresPath, boatrace.ScoresV4Path, boatrace.CourseRatesPath}, paths)
	ends := func(columns []string) []string { return []string{columns[0], columns[len(columns)-1]} }
	assert.Equal(t, quoted(rows[0][2]), ends(statics.RateColumns))
	assert.Equal(t, quoted(rows[2][2]), ends(statics.PointColumns))

	var want []string
	for _, term := range quoted(p.find("The terms, in order: …. The value")[0]) {
		for course := 1; course <= boatrace.NumBoats; course++ {
			want = append(want, fmt.Sprint(term, "_c", course))
		}
	}
	assert.Equal(t, want, statics.WeatherColumns)
}

func TestFloatSpellingMatchesThePage(t *testing.T) {
	p := readPage(t)
	limits := []float64{p.numbers("Below # in size it takes an exponent")[0], p.numbers("So does one from # up")[0]}
	assert.Contains(t, stagetext.Float(math.Nextafter(limits[0], 0)), "e")
	assert.NotContains(t, stagetext.Float(limits[0]), "e")
	assert.NotContains(t, stagetext.Float(math.Nextafter(limits[1], 0)), "e")
	assert.Contains(t, stagetext.Float(limits[1]), "e")
}
