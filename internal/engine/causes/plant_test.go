package causes_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// The columns of a random table.
const (
	id = iota
	region
	status
	qty
	net
	gross
	tax
	rate
	at
	day
	name
	note
	columnCount
)

var columnNames = []string{"id", "region", "status", "qty", "net", "gross", "tax", "rate", "at", "day", "name", "the note"}

type row = []table.Value

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func randomRows(r *rand.Rand) []row {
	orNull := func(v table.Value) table.Value { return pick(r, v, v, v, v, v, table.Null()) }
	word := func() string {
		return pick(r, "Ada", "Björn", "O'Neil", "太郎", "Mary Ann") + fmt.Sprint(r.IntN(100000))
	}
	rows, textIDs := make([]row, 200+r.IntN(pick(r, 500, 500, 1500, 6000))), r.IntN(2) == 0
	for i := range rows {
		rows[i] = row{
			table.Int(int64(1000 + 3*i + r.IntN(3))), table.Text(pick(r, "east", "west", "north", "south", "it's")),
			table.Text(pick(r, "open", "open", "paid", "void", "late")), table.Int(int64(r.IntN(12))),
			table.Float64(float64(pick(r, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1)*(r.IntN(100000)-5000)) / 100), orNull(table.Float64(float64(r.IntN(1000000)) / 100)),
			table.Float64(float64(r.IntN(1000000)) / 10000), table.Float64(r.Float64() * 50),
			table.Timestamp(1767225600+r.Int64N(90*86400), r.Int64N(1000)*1e6), table.Date(20454 + r.Int64N(60)),
			table.Text(word()), orNull(table.Text(pick(r, "a, b", "gift", "Rush", word()))),
		}
		if textIDs {
			rows[i][id] = table.Text(fmt.Sprintf("%x-%d", r.Uint32(), i))
		}
	}
	return rows
}

// randomCondition holds for some rows, or for all.
func randomCondition(r *rand.Rand, mayBeAll bool) func(row) bool {
	one := func() func(row) bool {
		a, b, n := pick(r, "east", "west", "it's"), pick(r, "north", "south"), int64(2+r.IntN(8))
		return pick(r,
			func(x row) bool { return x[region].String() == a },
			func(x row) bool { return x[region].String() == a || x[region].String() == b },
			func(x row) bool { return x[status].String() == "open" },
			func(x row) bool { return x[qty].Int() == n-2 },
			func(x row) bool { return x[qty].Int() > n },
			func(x row) bool { return x[net].Float() >= 87.31*float64(n) },
			func(x row) bool { return x[day].Int() < 20454+5*n },
			func(x row) bool { return x[note].IsNull() },
		)
	}
	first, second := one(), one()
	return pick(r, func(x row) bool { return mayBeAll || first(x) }, first, first, func(x row) bool { return first(x) && second(x) })
}

// mistake is a cause to plant. change gives the new value of row i, and is nil for whole rows.
type mistake struct {
	kind   report.CauseKind
	column int
	amount string
	change func(rows []row, i int) table.Value
}

func randomMistake(r *rand.Rand, forgivable bool) mistake {
	onValue := func(kind report.CauseKind, column int, amount any, change func(table.Value) table.Value) mistake {
		return mistake{kind, column, fmt.Sprint(amount), func(rows []row, i int) table.Value {
			if rows[i][column].IsNull() != (kind == report.Filled) {
				return rows[i][column]
			}
			return change(rows[i][column])
		}}
	}
	onNumber := func(kind report.CauseKind, column int, amount any, change func(float64) float64) mistake {
		return onValue(kind, column, amount, func(v table.Value) table.Value { return table.Float64(change(v.Float()) + 0) })
	}
	onText := func(kind report.CauseKind, column int, amount any, change func(string) string) mistake {
		return onValue(kind, column, amount, func(v table.Value) table.Value { return table.Text(change(v.String())) })
	}
	factor, offset, places := pick(r, 100, 0.01, -1, 1.1, 2, 1.0825, 1000), pick(r, 1, -1, 0.5, 273.15, -10), r.IntN(3)
	seconds, length, round := pick[int64](r, 9*3600, -5*3600, 19800, 86400, 1), 4+r.IntN(3), pick(r, math.Round, math.RoundToEven, math.Floor, math.Ceil, math.Trunc)
	money, neighbour := pick(r, net, gross), pick(r, -1, 1)
	mistakes := []mistake{
		onNumber(report.Rounded, pick(r, tax, rate), places, func(x float64) float64 { return round(x*math.Pow10(places)) / math.Pow10(places) }),
		onNumber(report.Rounded, rate, "", func(x float64) float64 { return float64(float32(x)) }),
		onValue(report.Rounded, at, 0, func(v table.Value) table.Value { s, _ := v.Seconds(); return table.Timestamp(s, 0) }),
		onValue(report.Filled, note, "n/a", func(table.Value) table.Value { return table.Text("n/a") }),
		onText(report.Respelled, name, "", func(s string) string { return s + " " }),
		// No flag forgives the rest.
		onNumber(report.Scaled, pick(r, net, gross, tax, rate), factor, func(x float64) float64 { return x * factor }),
		onNumber(report.Scaled, money, factor, func(x float64) float64 { return math.Round(x*factor*100) / 100 }),
		onNumber(report.Shifted, pick(r, net, rate, qty), offset, func(x float64) float64 { return x + offset }),
		onValue(report.Shifted, at, seconds, func(v table.Value) table.Value { s, n := v.Seconds(); return table.Timestamp(s+seconds, n) }),
		onValue(report.Shifted, day, 86400*neighbour, func(v table.Value) table.Value { return table.Date(v.Int() + int64(neighbour)) }),
		onText(report.Respelled, pick(r, name, region, note), "", strings.ToUpper),
		onText(report.Truncated, name, length, func(s string) string { return string([]rune(s)[:min(length, len([]rune(s)))]) }),
		onValue(report.Nulled, pick(r, gross, name, at, status), "", func(table.Value) table.Value { return table.Null() }),
		onValue(report.Filled, gross, 0, func(table.Value) table.Value { return table.Float64(0) }),
		onText(report.Mapped, status, "", strings.NewReplacer("open", "new", "void", "paid").Replace),
		{report.Copied, net, "gross", func(rows []row, i int) table.Value { return rows[i][gross] }},
		{report.Lagged, tax, fmt.Sprint(neighbour), func(rows []row, i int) table.Value { return rows[min(max(i+neighbour, 0), len(rows)-1)][tax] }},
		{kind: report.MissingRows, column: columnCount}, {kind: report.RepeatedRows, column: columnCount}, {kind: report.ExtraRows, column: columnCount},
	}
	if forgivable {
		mistakes = mistakes[:5]
	}
	return pick(r, mistakes...)
}

// planted is a mistake, and the rows that it is in.
type planted struct {
	mistake
	applies func(row) bool
	rows    int
}

// plant returns the rows with the mistakes. A cell gets only the first that changes it.
func plant(rows []row, mistakes []*planted) (changed []row) {
	for i, old := range rows {
		next, copies := slices.Clone(old), 1
		var hits []*planted
		for _, m := range mistakes {
			switch {
			case !m.applies(old):
			case m.kind == report.MissingRows:
				copies, m.rows = 0, m.rows+1
			case m.kind == report.RepeatedRows:
				copies, hits = 2, append(hits, m)
			case m.kind == report.ExtraRows:
				extra := slices.Clone(rows[i*7%len(rows)])
				extra[id], extra[region], extra[name], extra[rate] = table.Int(int64(-i)), table.Text("test"), table.Text(fmt.Sprint("x", i)), table.Float64(float64(i)+0.5)
				extra[at], extra[tax], extra[net] = table.Timestamp(int64(i), 0), table.Null(), table.Null()
				changed, m.rows = append(changed, extra), m.rows+1
			case next[m.column].Identical(old[m.column]):
				if v := m.change(rows, i); new(table.Rule).Compare(old[m.column], v) != table.Same {
					next[m.column], hits = v, append(hits, m)
				}
			}
		}
		for _, m := range hits {
			m.rows += min(copies, 1)
		}
		changed = append(changed, slices.Repeat([]row{next}, copies)...)
	}
	return changed
}
