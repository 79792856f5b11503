package causes_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// mess returns rows of a few awkward values, and a copy with small changes of every sort.
func mess[T any](r *rand.Rand, values []T) (a, b [][]T) {
	start, width := r.IntN(len(values)), 1+r.IntN(3)
	value := func() T { return values[(start+r.IntN(5))%len(values)] }
	for range r.IntN(6) {
		var row []T
		for range width {
			row = append(row, value())
		}
		a, row = append(a, row), slices.Clone(row)
		if r.IntN(3) == 0 {
			row[r.IntN(width)] = value()
		}
		b = append(b, slices.Repeat([][]T{row}, pick(r, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2))...)
	}
	if r.IntN(4) == 0 {
		slices.Reverse(b)
	}
	return a, b
}

func messyText(r *rand.Rand) (a, b table.Source) {
	x, y := mess(r, strings.Split(`|NA|0|-0|0.0|"0"|0.004|1e-999|1|1.0| 1|"1.004"|1.004|1,|01|1e999|nan|inf|true|t|True|a|A|"a¶b"|a |2026-01-01|2026-01-01 00:00|`+
		`2026-01-01T00:00:00Z|2026-01-01 09:00:00|2026-01-01 09:00:00.5|infinity|10:00:00|P1M|[1]|"[1, 2]"|"[2,1]"`, "|"))
	spell := func(rows [][]string) table.Source {
		csv := []string{pick(r, "x,y,z¶", "x,y,z¶", "x,y,z¶", "x,y,z¶", "x,y,z¶", `"x",y,z¶`, "x,y,w¶", "x,z,y\r¶")}
		for _, row := range rows {
			csv = append(csv, strings.Join(append(row, "", "")[:3], ","), pick(r, append(slices.Repeat([]string{"¶"}, 30), "\r¶", "¶¶")...))
		}
		return text(strings.Join(csv, ""))
	}
	return spell(x), spell(y)
}

func messyValues(r *rand.Rand) (a, b table.Source) {
	one, item := table.Int(1), func(v table.Value) table.Value { return table.Struct(table.Text("p"), v) }
	x, y := mess(r, []table.Value{
		table.Null(), table.Text(""), table.Text("1"), one, table.Float32(1.1), table.Float64(1.1), table.Decimal([]byte("1.1")), table.Float64(math.NaN()),
		table.Float64(math.MaxFloat64), table.Float64(-math.MaxFloat64), table.Float64(5e-324), table.Int(0), table.Int(math.MinInt64), table.Bool(true), table.Bytes([]byte{0xff}),
		table.Date(0), table.Timestamp(0, 0), table.Instant(0, 0), table.Timestamp(3600, 5), table.Instant(3600, 0), table.Date(table.Infinity), table.Duration(1, 0, 0),
		table.List(), table.List(one, table.Int(2)), table.List(table.Int(2), one), table.List(item(one)), table.List(item(table.Float64(1.001))), item(table.Null()), item(one), table.Map(one, one),
	})
	spell := func(rows [][]table.Value) table.Source {
		return table.Data{Schema: &table.Schema{Columns: []table.Column{{Name: "x"}, {Name: "y"}, {Name: "z"}}}, Rows: rows}.Source("typed")
	}
	return spell(x), spell(y)
}

func TestAwkwardTablesAreAccountedForAndFlagsHold(t *testing.T) {
	for seed := *firstSeed; seed < *firstSeed+50**seeds; seed++ {
		r := rand.New(rand.NewPCG(seed, 3))
		a, b := pick(r, messyText, messyValues)(r)
		doc := diff(t, a, b, compare.Options{})
		requireAccounted(t, doc)
		if doc.SuggestedFlags != nil {
			again := diff(t, a, b, withFlags(t, doc.SuggestedFlags))
			assert.Equal(t, report.Equal, again.Verdict, "seed %d: %q %q: %+v", seed, lines(doc), doc.SuggestedFlags, again.First)
		}
	}
}
