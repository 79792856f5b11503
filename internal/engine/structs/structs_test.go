package structs_test

import (
	"database/sql"
	"encoding/json"
	"errors"
	"math"
	"math/big"
	"net/netip"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/structs"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// level has one text for all values that it does not know.
type level int

func (l level) MarshalText() ([]byte, error) {
	if l == 1 {
		return []byte("high"), nil
	}
	return []byte("unknown"), nil
}

func (l *level) UnmarshalText(text []byte) error {
	if string(text) == "high" {
		*l = 1
	}
	return nil
}

type (
	cat     struct{ Name string }
	dog     struct{ Name string }
	celsius float64
	day     time.Time
	base    struct {
		ID   int
		Note *string
	}
	// stamped has the MarshalText of its time.
	stamped struct {
		time.Time
		By string
	}
	shadowing struct {
		base
		ID int
	}
	node struct{ Next *node }
)

var noon = time.Date(2026, 5, 1, 12, 0, 0, 0, time.UTC)

func tableOf[T any](t *testing.T, values ...T) table.Data {
	t.Helper()
	rows := make([]struct{ cell T }, len(values))
	for i, value := range values {
		rows[i].cell = value
	}
	data, err := structs.Table(rows)
	require.NoError(t, err)
	return data
}

func verdict(t *testing.T, a, b table.Source) report.Verdict {
	t.Helper()
	result, err := compare.Tables(t.Context(), "", a, b, nil)
	require.NoError(t, err)
	return result.Verdict
}

// allDiffer checks that each value equals itself and no other, also through typed text.
func allDiffer[T any](t *testing.T, values ...T) {
	t.Helper()
	for i, a := range values {
		text, err := typedtext.Format.Write(t.Context(), []table.Data{tableOf(t, a)})
		require.NoError(t, err)
		for j, b := range values {
			want := map[bool]report.Verdict{true: report.Equal, false: report.Different}[i == j]
			assert.Equal(t, want, verdict(t, tableOf(t, a).Source("a"), tableOf(t, b).Source("b")), "%#v and %#v", a, b)
			assert.Equal(t, want, verdict(t, formats.Bytes("a.table", text), tableOf(t, b).Source("b")), "%s and %#v", text, b)
		}
	}
}

func TestDifferentValuesStayDifferent(t *testing.T) {
	huge := new(big.Int).Lsh(big.NewInt(1), 80)
	allDiffer(t, "", " ", "1", "1.0", "null", "\xff", "\xfe")
	allDiffer[uint64](t, 0, math.MaxInt64, math.MaxInt64+1, math.MaxUint64-1, math.MaxUint64)
	allDiffer(t, 0.1, float64(float32(0.1)), math.NaN(), math.Inf(1), math.Inf(-1))
	allDiffer(t, 1+2i, 2+1i)
	allDiffer(t, nil, new(0), new(1))
	allDiffer(t, nil, new([]int(nil)), &[]int{})
	allDiffer(t, nil, []byte{}, []byte{0})
	allDiffer(t, nil, [][]int{}, [][]int{nil}, [][]int{{}}, [][]int{{1}, {2}}, [][]int{{1, 2}})
	allDiffer(t, nil, map[string]*int{}, map[string]*int{"a": nil}, map[string]*int{"b": nil})
	allDiffer(t, map[any]int{1: 1}, map[any]int{"1": 1}, map[any]int{1: 1, "1": 2}, map[any]int{1: 2, "1": 1})
	allDiffer(t, time.Time{}, time.Unix(0, 0), noon, noon.Add(1), noon.AddDate(20000, 0, 0))
	allDiffer(t, day(noon), day(noon.Add(1)))
	allDiffer(t, 0, 1, -1, 5*time.Second, 5*time.Millisecond, math.MinInt64)
	allDiffer(t, sql.NullString{}, sql.NullString{Valid: true}, sql.NullString{String: "a", Valid: true})
	allDiffer(t, sql.Null[*int]{}, sql.Null[*int]{Valid: true})
	allDiffer(t, nil, new(big.Int), huge, new(big.Int).Add(huge, big.NewInt(1)))
	allDiffer(t, big.NewRat(1, 3), big.NewRat(333, 1000), big.NewRat(2, 3))
	allDiffer(t, big.NewFloat(0.1), new(big.Float).SetPrec(200).SetRat(big.NewRat(1, 10)), big.NewFloat(math.Inf(1)))
	allDiffer[json.Number](t, "", "1", "9007199254740992", "9007199254740993", "x")
	allDiffer[level](t, 0, 1, 2, 3)
	allDiffer(t, stamped{noon, ""}, stamped{noon, "Ann"}, stamped{noon.Add(1), "Ann"})
	allDiffer(t, shadowing{}, shadowing{ID: 1}, shadowing{base: base{ID: 1}})
	allDiffer(t, struct{ *node }{}, struct{ *node }{&node{}})
	allDiffer[any](t, nil, (*int)(nil), 1, "1", true, celsius(1), time.Duration(1), cat{"Tom"}, dog{"Tom"},
		[]cat{{"Tom"}}, []dog{{"Tom"}}, map[string]string{"Name": "Tom"}, errors.New("a"), errors.New("b"))
	type hidden struct {
		Secret string `json:"-"`
	}
	allDiffer(t, hidden{"a"}, hidden{"b"})
}

func TestEqualValues(t *testing.T) {
	same := func(a, b table.Data) {
		t.Helper()
		assert.Equal(t, report.Equal, verdict(t, a.Source("a"), b.Source("b")), "%s and %s", a.Rows, b.Rows)
	}
	now := time.Now()
	same(tableOf(t, now), tableOf(t, now.Round(0).In(time.FixedZone("", 3600))))
	same(tableOf(t, int8(3)), tableOf(t, big.NewRat(6, 2)))
	same(tableOf(t, sql.NullInt64{Int64: 3, Valid: true}, sql.NullInt64{Int64: 7}), tableOf(t, new(3.0), nil))
	same(tableOf(t, netip.MustParseAddr("192.0.2.1")), tableOf(t, "192.0.2.1"))
	same(tableOf[level](t, 1), tableOf(t, "high"))
	same(tableOf(t, cat{"Tom"}), tableOf(t, &dog{"Tom"}))
}

type everything struct {
	shadowing
	Renamed string `parity:"new name"`
	Skipped func() `parity:"-"`
	small   int8
	Big     uint64
	Ratio   float32
	At      time.Time
	Took    time.Duration
	Raw     []byte
	Maybe   sql.NullTime
	Exact   *big.Rat
	Level   level
	Pets    []cat
	Pair    [2]bool
	Counts  map[string]int
	Any     any
	Next    *node
}

func TestSchema(t *testing.T) {
	data, err := structs.Table([]*everything{})
	require.NoError(t, err)
	var columns []string
	for _, column := range data.Schema.Columns {
		columns = append(columns, column.Name+" "+column.Type)
	}
	assert.Equal(t, []string{
		"shadowing.base.ID int64", "Note text", "shadowing.ID int64", "new name text", "small int8", "Big uint64", "Ratio float32",
		"At timestamptz(ns)", "Took duration(ns)", "Raw bytes", "Maybe timestamptz(ns)", "Exact decimal", "Level text",
		"Pets list<struct<Name: text>>", "Pair list<boolean>", "Counts map<text, int64>", "Any any", "Next struct<Next: any>",
	}, columns)
	assert.Equal(t, []string{"Name"}, data.Schema.Columns[data.Schema.Index("Pets")].Parts)
}

func TestSliceUndoesTable(t *testing.T) {
	rows := []*everything{{Raw: []byte{}, Pets: []cat{}, Counts: map[string]int{}, Level: 7}, {
		shadowing{base{1, new("")}, 2}, "a", nil, -128, math.MaxUint64, 0.1, noon, -time.Nanosecond, []byte{0xff},
		sql.NullTime{Time: noon, Valid: true}, big.NewRat(1, 3), 1, []cat{{"Tom"}}, [2]bool{false, true},
		map[string]int{"b": 1, "a": 2}, map[string]any{"a": []any{1, 2.5, "x", nil}}, &node{&node{}},
	}}
	data, err := structs.Table(rows)
	require.NoError(t, err)
	back, err := structs.Slice[*everything](data, nil)
	require.NoError(t, err)
	assert.Equal(t, rows, back)
	assert.EqualValues(t, -128, back[1].small)

	// Any cell in any field is kept or refused, and never causes a panic.
	for _, cell := range data.Rows[1] {
		for i := range data.Schema.Columns {
			changed, _ := structs.Table(rows[:1])
			changed.Rows[0][i] = cell
			if back, err := structs.Slice[everything](changed, nil); err == nil {
				again, err := structs.Table(back)
				require.NoError(t, err)
				assert.Equal(t, report.Equal, verdict(t, changed.Source("a"), again.Source("b")))
			}
		}
	}
}

func TestSliceRefusesWhatDoesNotFit(t *testing.T) {
	_, err := structs.Slice[struct{ N int8 }](tableOf(t, 300), nil)
	require.EqualError(t, err, "field N at index 0: the type int8 cannot hold the number 300")
	_, err = structs.Slice[struct{ S string }](tableOf[*string](t, nil), nil)
	require.ErrorContains(t, err, "cannot hold the null")
	_, err = structs.Slice[struct{ F float32 }](tableOf(t, 0.1), nil)
	require.ErrorContains(t, err, "cannot hold the number 0.1")
}

func TestWhatIsNoTable(t *testing.T) {
	loop := &node{}
	loop.Next = loop
	type twice struct {
		A int `parity:"B"`
		B int
	}
	for message, value := range map[string]any{
		"<nil> is not a slice":         nil,
		"string is not a slice":        "orders.csv",
		"[]int is not a slice of":      []int{1},
		"[]time.Time is not a slice":   []time.Time{noon},
		"no field to compare":          []struct{}{{}},
		"index 1 is nil":               []*cat{{}, nil},
		`two fields named "B"`:         []twice{},
		"Next at index 0: it refers":   []*node{loop},
		"a func() cannot be compared":  []struct{ F func() }{{func() {}}},
		"chan int cannot be compared:": []struct{ C any }{{make(chan int)}},
	} {
		_, err := structs.Table(value)
		assert.ErrorContains(t, err, message)
	}
}
