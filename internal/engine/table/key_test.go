package table_test

import (
	"bytes"
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	. "github.com/boatparity/boatparity/internal/engine/table" //nolint:revive // the lists below are mostly constructors
)

// awkwardCells returns values that are nearly equal, in each format that can hold them.
func awkwardCells() (cells []cell) {
	for _, text := range []string{
		"", " ", "a", " a", "0", "1", "1.0", "0.1", "t", "false", "NaN", "infinity", "NA", `\x61`,
		"2024-01-01", "2024-01-01 12:00:00", "2024-01-01T12:00:00Z", "01:00:00", "PT1H",
		"[]", "[1]", "[0.1]", `[""]`, `["1"]`, `["a"]`, `["\\x61"]`, "[null]", `{"a":1}`, `{"a":""}`, `{"a":null}`,
	} {
		cells = append(cells, csv(text), typed(Text(text)), sqlite(Text(text)))
		if _, err := ParseJSON([]byte(text)); err == nil {
			cells = append(cells, json(text))
		}
	}
	for _, v := range []Value{
		Null(), Int(0), Int(1), Float64(0.1), Float32(0.1), dec("0.10"), Float64(math.NaN()), Bytes([]byte("a")), Bytes([]byte("1")), Bytes([]byte{}),
	} {
		cells = append(cells, typed(v), sqlite(v), typed(List(v)), typed(Struct(Text("a"), v)), typed(Map(Text("a"), v)))
	}
	for _, v := range []Value{
		Bool(true), Bool(false), Date(noon / 86400), Date(Infinity), Timestamp(noon, 0), Instant(noon, 0), Time(time.Hour), Duration(0, 3600, 0),
	} {
		cells = append(cells, typed(v), sheet(v))
	}
	return append(cells, typed(List(Bytes([]byte("a")), Date(noon/86400))), json(`["a","2024-01-01"]`))
}

// Rows in another order find each other by their keys, so values that agree need
// the same key. An option must also never turn an agreement into a difference.
func TestValuesThatAgreeHaveOneKey(t *testing.T) {
	rules := []Rule{{}, {Values: true}, {Nulls: []string{"", "NA", "0"}}, {Zone: time.UTC}, {Values: true, Nulls: []string{""}, Zone: time.UTC}}
	cells := awkwardCells()
	for i, a := range cells {
		for _, b := range cells[:i] {
			plain := bind(t, Rule{}, a, b).Compare(a.Value, b.Value).Agrees()
			for n, options := range rules {
				rule := bind(t, options, a, b)
				agrees := rule.Compare(a.Value, b.Value).Agrees()
				sameKey := bytes.Equal(rule.AppendKey(nil, a.Value), rule.AppendKey(nil, b.Value))
				require.False(t, plain && !agrees || agrees && !sameKey, "rule %d: %s against %s", n, a, b)
			}
		}
	}
}
