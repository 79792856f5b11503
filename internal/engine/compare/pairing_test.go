package compare_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// These tests are about the choice of partners. A poor choice never makes tables
// equal, but it reports differences that are not there.

func textOf(header string, rows []string) string {
	return header + "¶" + strings.Join(rows, "¶") + "¶"
}

// Each candidate row is a reference row moved by at most the tolerance, among
// many others that are near. So a full pairing exists, and a greedy search misses it.
func TestShuffledRowsWithinToleranceAreEqual(t *testing.T) {
	for seed := range uint64(240) {
		random := rand.New(rand.NewPCG(seed, 4))
		options := compare.Options{IgnoreRowOrder: true}
		tolerant := []string{"x", "y", "?"}[seed%3]
		options.Tolerances = limits(tolerant, "2")
		if seed%2 == 0 {
			options.Tolerances, options.RelativeTolerances = nil, limits(tolerant, "0.02")
		}
		near := func(column string) (int, int) {
			x, sign := 100+random.IntN(12), 1-2*random.IntN(2)
			if tolerant != column && tolerant != "?" {
				return x % 2, x % 2
			}
			return sign * x, sign*x + random.IntN(5) - 2
		}
		var a, b []string
		for range 1 + random.IntN(60) {
			x, otherX := near("x")
			y, otherY := near("y")
			a, b = append(a, fmt.Sprint(x, ",", y)), append(b, fmt.Sprint(otherX, ",", otherY))
		}
		a, b = append(a, "none,"), append(b, "none,")
		random.Shuffle(len(b), func(i, j int) { b[i], b[j] = b[j], b[i] })

		table := compareTexts(t, textOf("x,y", a), textOf("x,y", b), options)
		require.Equal(t, report.Equal, table.Verdict, "seed %d: %v", seed, describe(table))

		table = compareTexts(t, textOf("x,y", a), textOf("x,y", append(b, "500,500")), options)
		require.Equal(t, counts{Extra: 1}, countsOf(table), "seed %d", seed)
	}
}

func TestALargeShuffledTableWithinToleranceIsEqual(t *testing.T) {
	var a, b []string
	for i := range 600 {
		a, b = append(a, fmt.Sprintf("g%d,%d", i/3, i)), append(b, fmt.Sprintf("g%d,%d", i/3, i+1))
	}
	slices.Reverse(b)
	options := compare.Options{IgnoreRowOrder: true, Tolerances: limits("v", "1")}
	options.SetSizes(512, 0, 1000, math.MaxUint64)
	assert.Equal(t, report.Equal, compareTexts(t, textOf("g,v", a), textOf("g,v", b), options).Verdict)
}

// Rows that repeat can be paired in many ways. Only an alignment finds the one in
// which none has moved. It is sure to only within one search, so few rows are lost.
func TestRowsThatRepeatAreAlignedPastMissingAndExtraOnes(t *testing.T) {
	for seed := range uint64(120) {
		random := rand.New(rand.NewPCG(seed, 5))
		var all, fewer []string
		for range 20 + random.IntN(400) {
			row := fmt.Sprint("r", random.IntN(40))
			all = append(all, row)
			if random.IntN(12) > 0 {
				fewer = append(fewer, row)
			}
		}
		var options compare.Options
		lost := len(all) - len(fewer)
		require.Equal(t, counts{Missing: lost}, countsOf(compareTexts(t, textOf("v", all), textOf("v", fewer), options)), "seed %d", seed)
		require.Equal(t, counts{Extra: lost}, countsOf(compareTexts(t, textOf("v", fewer), textOf("v", all), options)), "seed %d", seed)
	}
}

// Every row has changed in one cell and moved. Its other cells are shared with
// many rows, and only together do they tell its partner.
func TestChangedAndShuffledRowsFindTheMostSimilar(t *testing.T) {
	for name, c := range map[string]struct {
		rows, group int
		format      string
		options     compare.Options
	}{
		"in memory":         {64, 1 << 20, "%d,%d,%d,new", compare.Options{}},
		"one key":           {64, 1 << 20, "%d,%d,%d,new", compare.Options{Key: []string{"a"}}},
		"quoted":            {64, 1 << 20, `"%d","%d","%d",new`, compare.Options{}},
		"spelled otherwise": {64, 1 << 20, "%d.0,%d.0,%d.0,new", compare.Options{Values: true}},
		"too many at once":  {16, 100, "%d,%d,%d,new", compare.Options{}},
	} {
		var a, b []string
		for i := range c.rows {
			a, b = append(a, fmt.Sprintf("%d,%d,%d,old", i%4, i/4%4, i/16)), append(b, fmt.Sprintf(c.format, i%4, i/4%4, i/16))
		}
		rand.New(rand.NewPCG(1, 6)).Shuffle(len(b), func(i, j int) { b[i], b[j] = b[j], b[i] })
		c.options.SetSizes(512, 0, c.group, math.MaxUint64)

		table := compareTexts(t, textOf("a,b,c,d", a), textOf("a,b,c,d", b), c.options)

		assert.Equal(t, counts{Changed: c.rows}, countsOf(table), name)
		assert.Equal(t, report.Columns{{Name: "d", Cells: c.rows}}, table.Columns, name)
	}
}

// Goroutines each see some of the rows, and what they found is merged.
func TestTheResultDoesNotDependOnTheSizeOfThePieces(t *testing.T) {
	for seed := range uint64(150) {
		random := rand.New(rand.NewPCG(seed, 7))
		edits := []string{"%d,%d.5,1", "%d,%d.25,1", "%d,%d.1000000000000001,1", "%d,%d.1,x", "%d,%d.1,2", `%d,"%d.1",1`, "%d,%d.1,1,", "%d,%d.1,1\r"}
		edits = edits[random.IntN(len(edits)):]
		var a, b []string
		for i := range 60 {
			n, format := random.IntN(3), "%d,%d.1,1"
			a = append(a, fmt.Sprintf(format, i%55, n))
			if random.IntN(4) == 0 {
				format = edits[random.IntN(len(edits))]
			}
			b = append(b, fmt.Sprintf(format, i%55, n))
		}
		if seed%2 == 0 {
			b[0], b[1] = b[1], b[0]
		}
		options := compare.Options{Key: []string{"k"}, MaxDetail: 7, Tolerances: limits("y", "1")}
		whole := compareTexts(t, textOf("k,x,y", a), textOf("k,x,y", b), options)
		options.SetSizes(1+random.IntN(40), 0, 1<<20, math.MaxUint64)
		require.Equal(t, whole, compareTexts(t, textOf("k,x,y", a), textOf("k,x,y", b), options), "seed %d", seed)
	}
}

func TestTheLastRowsOfBothSidesArePartnersIfTheyAgree(t *testing.T) {
	table := compareTexts(t, "v¶p¶x¶", "v¶q¶x¶x¶", compare.Options{})
	assert.Equal(t, []string{"changed line 2: v p -> q", "extra line 3"}, describe(table))
}

// Where there are too many rows to try each against each, either half of the
// columns finds the partner.
func TestAnyOneColumnOfALargeShuffledTableMayChange(t *testing.T) {
	names := strings.Split("a,b,c,d,e,f", ",")
	for changed, name := range names {
		var a, b []string
		for i := range 20 {
			cells := slices.Repeat([]string{fmt.Sprint(i)}, len(names))
			a = append(a, strings.Join(cells, ","))
			cells[changed] = "new"
			b = append(b, strings.Join(cells, ","))
		}
		slices.Reverse(b)
		var options compare.Options
		options.SetSizes(512, 0, 100, math.MaxUint64)
		table := compareTexts(t, textOf("a,b,c,d,e,f", a), textOf("a,b,c,d,e,f", b), options)
		assert.Equal(t, report.Columns{{Name: name, Cells: 20}}, table.Columns)
	}
}
