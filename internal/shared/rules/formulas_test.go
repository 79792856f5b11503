package rules_test

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// This file pins the constants of package rules to docs/boats/formulas.md.

// withNearMisses adds other cases and widths of the words, and parts of them.
// A rule must accept these only if the page lists them too.
func withNearMisses(words []string) []string {
	all := slices.Clone(words)
	for _, word := range words {
		all = append(all, strings.ToLower(word), strings.ToUpper(word), string([]rune(word)[1:]), string([]rune(word)[:1]))
	}
	return all
}

// grades has every pair of the characters that a grade's tag is made of.
func grades() (all []string) {
	const characters = "SGPsgＳＧＰ123１２３ⅠⅡⅢI"
	for _, first := range characters {
		for _, second := range characters {
			all = append(all, string(first)+string(second))
		}
	}
	return all
}

func TestMissingCellsMatchThePage(t *testing.T) {
	listed := append(quoted(readPage(t).find("it is empty or one of …. A row")[0]), "")
	for _, cell := range withNearMisses(listed[:len(listed)-1]) {
		assert.Equal(t, slices.Contains(listed, cell), rules.IsMissing(cell), "%q", cell)
		assert.False(t, rules.IsMissing(cell+" "), "%q with padding", cell)
	}
}

func TestFullWidthDigitsAreDigits(t *testing.T) {
	for digit := -1; digit <= 10; digit++ {
		for _, zero := range "0０" {
			x, ok := rules.Number(string(zero + rune(digit)))
			if assert.Equal(t, 0 <= digit && digit <= 9, ok, "%c", zero+rune(digit)) && ok {
				assert.InDelta(t, digit, x, 0)
			}
		}
	}
}

func TestSessionBucketsMatchThePage(t *testing.T) {
	p := readPage(t)
	found := p.find("**bucket** is `…` when … contains one of …. Otherwise, and without such a row, it is `…`.")
	top, tags, other := found[0], quoted(found[2]), found[3]
	require.Subset(t, grades(), tags)
	for _, grade := range grades() {
		want := other
		if slices.Contains(tags, grade) {
			want = top
		}
		assert.EqualValues(t, want, rules.SessionBucket("第"+grade+"回"), grade)
	}
}

func TestClassBucketsMatchThePage(t *testing.T) {
	p := readPage(t)
	ofRun, ofKey := p.find("A run's bucket is `…` for classes …, and"), p.find("the run's bucket) for …, and (class, `…`) for any other")
	for _, class := range []string{"A1", "A2", "B1", "B2", "A3", "B3", "C1", ""} {
		wantRun, wantKey := "session", ofKey[1]
		isB, isA := slices.Contains(quoted(ofRun[1]), class), slices.Contains(quoted(ofKey[0]), class)
		if isB {
			wantRun = ofRun[0]
		}
		if isA {
			wantKey = "session"
		}
		assert.EqualValues(t, wantRun, rules.RunBucket(boatrace.Class(class), "session"), class)
		assert.EqualValues(t, wantKey, rules.ScoreKey(boatrace.Class(class), "session").Bucket, class)
		assert.Equal(t, isA || isB, rules.IsKnownClass(boatrace.Class(class)), class)
	}
}

func TestFinishTokensMatchThePage(t *testing.T) {
	p := readPage(t)
	found := p.find("is an integer #–# or one of …. `…` and `…` become `…` and `…`.")
	want := map[string]string{found[3]: found[5], found[4]: found[6]}
	for _, token := range quoted(found[2]) {
		want[token] = token
	}
	for place := p.parse(found[:2]); place[0] <= place[1]; place[0]++ {
		want[fmt.Sprint(place[0])] = fmt.Sprint(place[0])
	}
	for cell := range want {
		assert.Equal(t, want[cell], rules.Finish(" "+cell+" ").String(), cell)
	}
	for _, cell := range []string{"-1", "0", "7", "257", "f", "l", "S", "ｴ", "転覆"} {
		assert.Zero(t, rules.Finish(cell), cell)
	}
}

func TestScoresMatchThePage(t *testing.T) {
	p := readPage(t)
	penalised := quoted(p.find("score that row's points, … score the penalty")[0])
	penalty, sessions := p.numbers("The penalty is # unless")[0], p.numbers("Keep the first # (`classic`) or # (`current`)")
	v4 := p.numbers("a penalty of # and only each history's first # sessions")

	key := boatrace.ScoreKey{Class: "B1", Bucket: boatrace.BucketAll}
	tables := &boatrace.Tables{
		Scores:   map[boatrace.ScoreKey]boatrace.TableRow{key: {Numbers: []float64{11, 12, 13, 14, 15, 16}}},
		ScoresV4: map[boatrace.ScoreKey]boatrace.TableRow{key: {Numbers: []float64{21, 22, 23, 24, 25, 26}}},
	}
	scorings := slices.Concat(rules.Scorings(boatrace.Classic, tables), rules.Scorings(boatrace.Current, tables))
	require.Len(t, scorings, 3)
	for i, want := range []struct{ sessions, penalty, base float64 }{{sessions[0], penalty, 10}, {sessions[1], penalty, 10}, {v4[1], v4[0], 20}} {
		assert.InDelta(t, want.sessions, scorings[i].Sessions, 0)
		for finish := range boatrace.EngineStalled + 1 {
			wantScore := 0.0
			if place, err := strconv.Atoi(finish.String()); err == nil {
				wantScore = want.base + float64(place)
			} else if slices.Contains(penalised, finish.String()) {
				wantScore = want.penalty
			}
			score, scored := scorings[i].Score(key, finish)
			assert.InDelta(t, wantScore, score, 0, finish)
			assert.Equal(t, wantScore != 0, scored, finish)
			_, scored = scorings[i].Score(boatrace.ScoreKey{Class: "C1"}, finish)
			assert.False(t, scored, "%s without a row", finish)
		}
	}
}

func TestRacerPointsMatchThePage(t *testing.T) {
	p := readPage(t)
	rows := p.rows("Tags")
	require.Len(t, rows, rules.NumTiers)
	for _, grade := range grades() {
		tier := slices.IndexFunc(rows, func(row []string) bool { return slices.Contains(quoted(row[0]), grade) || row[0] == "anything else" })
		assert.EqualValues(t, tier, rules.TierOf("第"+grade+"回"), grade)
	}
	for tier, row := range rows {
		require.Subset(t, grades(), quoted(row[0]))
		for column, form := range map[int]string{1: "%c", 2: "[%c]"} {
			points := p.parse(strings.Fields(row[column]))
			require.Len(t, points, boatrace.NumBoats)
			for i, want := range points {
				for _, one := range "1１" {
					text := fmt.Sprintf(form, one+rune(i))
					assert.Equal(t, rules.Tally{Points: int(want), Races: 1}, rules.TallyFinishes(rules.Tier(tier), text), "%s in tier %d", text, tier)
				}
			}
		}
	}
	pointless := quoted(p.find("is a race with those points. … is a race with no points")[0])
	for _, token := range slices.Concat(pointless, strings.Fields("欠 不 転 落 沈 エ 0 7 ０ ７ E G K M Ｅ Ｇ Ｋ Ｍ")) {
		var want rules.Tally
		if slices.Contains(pointless, token) {
			want.Races = 1
		}
		assert.Equal(t, want, rules.TallyFinishes(0, token), token)
	}
}

func TestTheWeightedRatingMatchesThePage(t *testing.T) {
	p := readPage(t)
	p.pin("A group of # or more", rules.MinGroupSize)
	p.pin("(x - mean)) / n), #)", rules.MinDeviation)
	prior := p.numbers("motor = (n / (n + #)) · (B / A)")[0]
	assert.InDelta(t, 4.5/(4.5+prior)*(5.0/3), rules.WeightedRating(3, 5, 2), 1e-15)

	rate, halfLife := p.numbers("w = exp(# · days)")[0], p.numbers("a half-life of #")[0]
	for days := range boatrace.Day(boatrace.LookBackDays + 1) { // TestDecay checks the last bit.
		assert.InDelta(t, math.Exp(rate*float64(days)), rules.Decay(days), 1e-15)
	}
	assert.InDelta(t, 0.5, rules.Decay(boatrace.Day(halfLife)), 0)
}

func TestExhibitScoresMatchThePage(t *testing.T) {
	n := readPage(t).numbers("the score # + (#·(mean - x)) / sd, or # when sd is exactly 0")
	nan := math.NaN()
	for _, c := range []struct{ times, want rules.Series }{
		{rules.Series{3, 7, nan, nan, nan, nan}, rules.Series{n[0] + n[1], n[0] - n[1], nan, nan, nan, nan}},
		{rules.Series{nan, 7, nan, nan, nan, 7}, rules.Series{nan, n[2], nan, nan, nan, n[2]}},
		{rules.Series{7, nan, nan, nan, nan, nan}, rules.NoSeries()},
	} {
		assert.Equal(t, fmt.Sprint(c.want), fmt.Sprint(c.times.Scores()))
	}
}

func TestWindDirectionsMatchThePage(t *testing.T) {
	p := readPage(t)
	codes := p.numbers("bearing is #·(code - #) for an integer `風向` #–#, else #.")
	limits := p.numbers("tail wind for r < # or r ≥ # and a head wind for # ≤ r < #.")
	var facings []float64
	for _, table := range p.tables("Code") {
		facings = append(facings, p.parse(table[2][1:])...)
	}
	require.Len(t, facings, boatrace.NumStadiums)
	for stadium := range boatrace.Stadiums() {
		assert.InDelta(t, facings[stadium-1], rules.Facing[stadium-1], 0, stadium)
		for code := -1.0; code <= 10; code += 0.5 {
			bearing := codes[4]
			if whole := math.Trunc(code); codes[2] <= whole && whole <= codes[3] {
				bearing = codes[0] * (whole - codes[1])
			}
			want := rules.WeatherTerms{2, 5}
			switch r := math.Mod(bearing-facings[stadium-1]+360, 360); {
			case r < limits[0] || r >= limits[1]:
				want[2] = 3
			case limits[2] <= r && r < limits[3]:
				want[3] = 3
			}
			conditions := rules.Conditions{WindSpeed: 3, WindCode: code, WaveHeight: 2, AirTemperature: 20, WaterTemperature: 15}
			got, _ := conditions.Terms(stadium)
			assert.Equal(t, want, got, "code %v at stadium %s", code, stadium)
		}
	}
}

func TestSkyCodesMatchThePage(t *testing.T) {
	p := readPage(t)
	codes, fallback := p.numbers("is cloudy when #, and rainy when #, # or #."), p.numbers("wave height default to #.")[0]
	for code := -1.0; code <= 10; code += 0.5 {
		want := rules.WeatherTerms{fallback, 0, fallback}
		if i := slices.Index(codes, math.Trunc(code)); i >= 0 {
			want[4+min(i, 1)] = 1
		}
		conditions := rules.Conditions{SkyCode: code, WindSpeed: math.NaN(), WaveHeight: math.NaN()}
		got, _ := conditions.Terms(2)
		assert.Equal(t, want, got, "code %v", code)
	}
}

func TestRaceNumbersMatchThePage(t *testing.T) {
	n := readPage(t).numbers("last two digits if #–#, else `レース回` without its `R` if that is #–#.")
	for number := range 15 {
		_, inCode := rules.CourseRateKey(boatrace.NewRaceCode(0, 1, number), "")
		assert.Equal(t, int(n[0]) <= number && number <= int(n[1]), inCode, number)
		key, inLabel := rules.CourseRateKey(boatrace.NewRaceCode(0, 1, 0), fmt.Sprint(number, "R"))
		assert.Equal(t, int(n[2]) <= number && number <= int(n[3]), inLabel, number)
		assert.Equal(t, number, key.Number)
	}
}

func TestPooledRowsMatchThePage(t *testing.T) {
	above := readPage(t).numbers("the stadium's rows with n > #, in file order")[0]
	row := func(line int, n float64) boatrace.TableRow {
		return boatrace.TableRow{Line: line, Numbers: []float64{1, 2, 3, 4, 5, 6, n}}
	}
	rates := map[boatrace.RaceKey]boatrace.TableRow{
		{Stadium: 1, Number: 1}: row(4, above+0.5), {Stadium: 1, Number: 2}: row(3, above),
		{Stadium: 1, Number: 3}: row(2, above+7), {Stadium: 2, Number: 1}: row(5, above+7),
	}
	assert.Equal(t, []boatrace.TableRow{row(2, above+7), row(4, above+0.5)}, rules.PooledRows(rates, 1))
}
