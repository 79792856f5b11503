package compare_test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

type counts struct{ Changed, Missing, Extra, Reordered int }

func countsOf(table report.Table) counts {
	return counts{table.Changed, table.Missing, table.Extra, table.Reordered}
}

// naiveInOrder compares tables whose first column is a key that does not repeat.
func naiveInOrder(a, b [][]string) (c counts) {
	var places []int // of the rows that both have, in b
	var same []bool
	for _, row := range a {
		if j := slices.IndexFunc(b, func(other []string) bool { return other[0] == row[0] }); j >= 0 {
			places, same = append(places, j), append(same, slices.Equal(row, b[j]))
		}
	}
	c.Missing, c.Extra = len(a)-len(places), len(b)-len(places)
	longest := make([]int, len(places)+1) // of an increasing run of places that ends here
	for i := range places {
		longest[i] = 1
		for k := range i {
			if places[k] < places[i] {
				longest[i] = max(longest[i], longest[k]+1)
			}
		}
	}
	for i, wanted := len(places)-1, slices.Max(longest); i >= 0; i-- {
		stays := longest[i] == wanted
		if stays {
			wanted--
		}
		if !same[i] {
			c.Changed++
		} else if !stays {
			c.Reordered++
		}
	}
	return c
}

// naiveInAnyOrder cancels equal rows, and pairs the rest that share a key.
func naiveInAnyOrder(a, b [][]string) (c counts) {
	a, b = slices.Clone(a), slices.Clone(b)
	cancel := func(same func(x, y []string) bool) int {
		before := len(a)
		a = slices.DeleteFunc(a, func(row []string) bool {
			j := slices.IndexFunc(b, func(other []string) bool { return same(row, other) })
			if j >= 0 {
				b = slices.Delete(b, j, j+1)
			}
			return j >= 0
		})
		return before - len(a)
	}
	cancel(slices.Equal)
	c.Changed = cancel(func(x, y []string) bool { return x[0] == y[0] })
	c.Missing, c.Extra = len(a), len(b)
	return c
}

var awkwardCells = []string{"", "1", "2", "a", "a,b", "x\ny", "\n", `"`, `5" nail`, "\",\n\"", "長い", strings.Repeat("z", 90)}

// randomTables returns a table and an edited copy. With keys above 0, there are
// only so many keys.
func randomTables(random *rand.Rand, keys int) (a, b [][]string) {
	cell := func() string { return awkwardCells[random.IntN(len(awkwardCells))] }
	serial := 0
	newRow := func() []string {
		if serial++; keys > 0 {
			serial = random.IntN(keys)
		}
		return []string{strconv.Itoa(serial), cell(), cell()}
	}
	rate := func() float64 { return []float64{0, 0, 0.05, 0.5}[random.IntN(4)] }
	change, drop, add := rate(), rate(), rate()
	for range random.IntN(80) {
		row := newRow()
		a, row = append(a, row), slices.Clone(row)
		if random.Float64() < change {
			row[1+random.IntN(2)] = cell()
		}
		if random.Float64() >= drop {
			b = append(b, row)
		}
		if random.Float64() < add {
			b = append(b, newRow())
		}
	}
	for range int(4 * rate() * float64(len(b))) {
		i, j := random.IntN(len(b)), random.IntN(len(b))
		b[i], b[j] = b[j], b[i]
	}
	return a, b
}

func asCSV(t *testing.T, rows [][]string) []byte {
	t.Helper()
	var text bytes.Buffer
	require.NoError(t, csv.NewWriter(&text).WriteAll(append([][]string{{"k", "x", "y"}}, rows...)))
	return text.Bytes()
}

// randomSizes makes most comparisons read in many chunks, use several
// goroutines, spill, and have groups too large for memory.
func randomSizes(random *rand.Rand, options *compare.Options, hashMask uint64) {
	options.SetSizes(1+random.IntN(1<<random.IntN(12)), random.IntN(2)<<20, 1<<random.IntN(16), hashMask)
}

func TestEveryPathAgreesWithANaiveComparison(t *testing.T) {
	dir := t.TempDir()
	for seed := range uint64(1200) {
		random := rand.New(rand.NewPCG(seed, 0))
		keys := []int{0, 0, 3, 30}[seed%4]
		a, b := randomTables(random, keys)
		options := compare.Options{IgnoreRowOrder: random.IntN(2) == 0, MaxDetail: 5}
		if random.IntN(3) > 0 {
			options.Key = []string{"k"}
		}
		sources := []tbl.Source{formats.Bytes("a", asCSV(t, a)), formats.Bytes("b", asCSV(t, b))}
		if seed%8 == 0 {
			require.NoError(t, os.WriteFile(filepath.Join(dir, "a"), asCSV(t, a), 0o666))
			sources[0] = formats.File(filepath.Join(dir, "a"))
		}
		whole := compareSources(t, sources[0], sources[1], options)
		randomSizes(random, &options, math.MaxUint64)
		inPieces := compareSources(t, sources[0], sources[1], options)

		about, anyOrder := fmt.Sprint("seed ", seed), naiveInAnyOrder(a, b)
		equal := slices.EqualFunc(a, b, slices.Equal) || options.IgnoreRowOrder && anyOrder == counts{}
		for _, table := range []report.Table{whole, inPieces} {
			require.Equal(t, equal, table.Verdict == report.Equal, about)
			require.Equal(t, max(len(a), len(b)), table.Rows, about)
			require.Equal(t, len(a)-len(b), table.Missing-table.Extra, about)
			switch {
			case options.Key == nil && options.IgnoreRowOrder:
				require.Equal(t, anyOrder.Changed+anyOrder.Missing, table.Changed+table.Missing, about)
			case options.Key == nil:
			case options.IgnoreRowOrder:
				require.Equal(t, anyOrder, countsOf(table), about)
			case keys == 0:
				require.Equal(t, naiveInOrder(a, b), countsOf(table), about)
			default:
				require.Equal(t, anyOrder.Missing, table.Missing, about)
			}
		}
		if options.Key != nil && keys == 0 {
			require.Equal(t, whole, inPieces, about)
		}
	}
}

// Rows are compared in blocks, and the extra rows may begin a block of their own.
func TestBlankLinesAtTheEndAreKeptWhereverABlockEnds(t *testing.T) {
	for rows := range 70 {
		var text strings.Builder
		for i := range rows + 1 {
			fmt.Fprintf(&text, "%d,x¶", i)
		}
		options := compare.Options{Key: []string{"k"}}
		options.SetSizes(16, 0, 64, math.MaxUint64)
		table := compareTexts(t, "k,v¶"+text.String()+"¶¶", "k,v¶first,x¶"+text.String()+"last,x¶¶¶", options)
		require.Equal(t, []string{"extra k=first", "extra k=last"}, describe(table), rows)
	}
}

// Each row may pair with any that is at most 1 away in both columns. Trying every
// pairing says whether the tables are equal.
func TestSomePairingWithinToleranceIsFound(t *testing.T) {
	var canPair func(as, bs [][2]int) bool
	canPair = func(as, bs [][2]int) bool {
		for i, b := range bs {
			dx, dy := as[0][0]-b[0], as[0][1]-b[1]
			if dx*dx <= 1 && dy*dy <= 1 && canPair(as[1:], slices.Delete(slices.Clone(bs), i, i+1)) {
				return true
			}
		}
		return len(as) == 0
	}
	random := rand.New(rand.NewPCG(1, 4))
	for range 3000 {
		var rows [2][][2]int
		texts := [2]string{"x,y¶", "x,y¶"}
		for n := range 10 {
			row := [2]int{random.IntN(4), random.IntN(4)}
			rows[n%2], texts[n%2] = append(rows[n%2], row), texts[n%2]+fmt.Sprintf("%d,%d¶", row[0], row[1])
		}
		table := compareTexts(t, texts[0], texts[1], compare.Options{IgnoreRowOrder: true, Tolerances: limits("*", "1")})
		require.Equal(t, canPair(rows[0], rows[1]), table.Verdict == report.Equal, texts)
	}
}

func TestCollidingHashesNeverMakeADifferencePass(t *testing.T) {
	for seed := range uint64(300) {
		random := rand.New(rand.NewPCG(seed, 1))
		a, b := randomTables(random, 5)
		options := compare.Options{IgnoreRowOrder: true, Key: [][]string{nil, {"k"}}[seed%2]}
		randomSizes(random, &options, seed%3)
		table := compareSources(t, formats.Bytes("a", asCSV(t, a)), formats.Bytes("b", asCSV(t, b)), options)
		require.False(t, table.Verdict == report.Equal && naiveInAnyOrder(a, b) != counts{}, "seed %d", seed)
	}
}

// The counts of a table that is too large to pair in memory, and in which every
// row occurs five times.
func TestALargeTableWithoutAKey(t *testing.T) {
	var a, b [][]string
	for i := range 5000 {
		row := []string{strconv.Itoa(i % 1000), fmt.Sprint("name", i%1000), "0"}
		switch a = append(a, row); i % 701 {
		case 1:
			b = append(b, []string{row[0], row[1], "9"})
		case 200:
		case 400:
			b = append(b, row, []string{fmt.Sprint("new", i), "new", "new"})
		default:
			b = append(b, row)
		}
	}
	for _, anyOrder := range []bool{false, true} {
		options := compare.Options{IgnoreRowOrder: anyOrder}
		options.SetSizes(4096, 0, 20_000, math.MaxUint64)
		table := compareSources(t, formats.Bytes("a", asCSV(t, a)), formats.Bytes("b", asCSV(t, b)), options)
		assert.Equal(t, counts{Changed: 8, Missing: 7, Extra: 7}, countsOf(table), anyOrder)
	}
}

// None of these options forgives a change to the tables below.
func TestNoOneByteChangeIsEqual(t *testing.T) {
	options := map[string]compare.Options{
		"none":        {},
		"key":         {Key: []string{"stadium"}},
		"any order":   {IgnoreRowOrder: true, IgnoreColumnOrder: true},
		"null":        {Null: []string{"absent"}, Key: []string{"v"}},
		"no header":   {NoHeader: true},
		"a tolerance": {Tolerances: limits("t", "1")},
	}
	tables := []string{
		"stadium,v,t\na,\"x\ny\",1.5\r\n\nb,,2\n\r\nb,\"\"\"\"\n",
		"\ufeffTitle\n\nstadium;v;t\r\na;5\" nail;1.5\r\nb;\"open",
		"t\n1.5\n\n\"\"\n",
		"stadium,t\ra,1.5\r",
		utf16("v,t\na,1.5\n"),
	}
	random := rand.New(rand.NewPCG(1, 2))
	const likely = "\n\r\",; \x00\xd8"
	for _, name := range slices.Sorted(maps.Keys(options)) {
		for _, original := range tables {
			// With a tolerance, a forgiven cell takes the comparison of bytes away.
			base := original
			if name == "a tolerance" {
				base = strings.Replace(original, "1.5", "1.6", 1)
			}
			for i := range len(base) {
				edits := []string{base[:i] + base[i+1:]}
				for _, c := range []byte{likely[random.IntN(len(likely))], likely[random.IntN(len(likely))], byte('A' + random.IntN(26))} {
					edits = append(edits, base[:i]+string([]byte{c})+base[i+1:], base[:i]+string([]byte{c})+base[i:])
				}
				for n, edited := range edits {
					if edited == base || name == "a tolerance" && n == 0 && strings.ContainsAny(base[i:i+1], "1.56") {
						continue
					}
					pair := []tbl.Source{asText("a", original), asText("b", edited)}
					table := compareSources(t, pair[n%2], pair[1-n%2], options[name])
					require.Equal(t, report.Different, table.Verdict, "%s: %q against %q", name, original, edited)
				}
			}
		}
	}
}

// Short texts of awkward bytes reach the corners that no tidy table does.
func TestNoOneByteChangeOfAnyTextIsEqual(t *testing.T) {
	const alphabet = "a1,,;\"\"\n\n\r \xff\xfe\x00"
	random := rand.New(rand.NewPCG(1, 3))
	text := func(n int) string {
		picked := make([]byte, n)
		for i := range picked {
			picked[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(picked)
	}
	pairs := [][2]string{{"\"a\rb\"", "\"a\nb\""}}
	for range 4000 {
		before, after := text(random.IntN(6)), text(random.IntN(6))
		pairs = append(pairs, [2]string{before + text(1) + after, before + text(random.IntN(2)) + after})
	}
	for _, pair := range pairs {
		// The last three each forgive something, so that comparing the whole bytes cannot decide.
		for _, test := range []struct {
			above   [2]string
			options compare.Options
		}{
			{options: compare.Options{NoHeader: random.IntN(2) == 0}},
			{[2]string{"k,v\nx,NA\n", "k,v\nx,\n"}, compare.Options{Null: []string{"NA"}, Key: [][]string{nil, {"k"}}[random.IntN(2)]}},
			{[2]string{"k,v\nx,y\ny,x\n", "k,v\ny,x\nx,y\n"}, compare.Options{IgnoreRowOrder: true}},
			{[2]string{"#x\n", "#y\n"}, compare.Options{Comment: "#"}},
		} {
			a, b := test.above[0]+pair[0], test.above[1]+pair[1]
			require.Equal(t, pair[0] == pair[1], compareTexts(t, a, b, test.options).Verdict == report.Equal, "%q against %q", a, b)
		}
	}
}
