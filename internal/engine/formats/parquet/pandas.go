package parquet

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/table"
)

// pandasKey is the key of the metadata from which pandas restores a frame.
const pandasKey = "pandas"

type pandasMetadata struct {
	// Index has, for each level, a column's name or a [rangeIndex].
	Index   []json.RawMessage `json:"index_columns"`
	Columns []pandasColumn    `json:"columns"`
}

type pandasColumn struct {
	Name       any    `json:"name"`
	Field      string `json:"field_name"`
	PandasType string `json:"pandas_type"`
	NumpyType  string `json:"numpy_type"`
	Metadata   any    `json:"metadata"`
}

// rangeIndex is an index of evenly spaced integers, which pandas does not store.
type rangeIndex struct {
	Name              string
	Start, Stop, Step int64
}

// usualType matches the types that pandas gives a column without being told.
var usualType = regexp.MustCompile(`^(u?int\d+|float\d+|bool|object|str|(datetime|timedelta)64\[.*|)$`)

// applyPandas adds to the columns what pandas' metadata says of them. An index that
// has a name is data, so it becomes a column even if it is a range.
func applyPandas(encoded string, columns []*node, rows int64) []*node {
	var frame pandasMetadata
	if json.Unmarshal([]byte(encoded), &frame) != nil {
		return columns
	}
	byName := map[string]*node{}
	for _, n := range columns {
		byName[n.name] = n
	}
	for _, column := range frame.Columns {
		switch n := byName[column.Field]; {
		case n == nil:
		case n.scalar.name == "timetz(us)" && strings.HasPrefix(column.NumpyType, "timedelta64"): // from fastparquet
			n.traits[pandasType], n.traits[markedAsTime] = column.NumpyType, ""
			n.scalar, _ = named("duration(us)", n.traits)
		case !usualType.MatchString(column.NumpyType):
			n.traits[pandasType] = column.NumpyType
		}
	}
	for level, index := range frame.Index {
		var name string
		var counter rangeIndex
		if json.Unmarshal(index, &name) == nil && byName[name] != nil {
			byName[name].traits[pandasIndex] = strconv.Itoa(level)
		}
		// A range of another length is left from before rows were dropped, and pandas ignores it.
		if json.Unmarshal(index, &counter) == nil && counter.Name != "" && byName[counter.Name] == nil && counter.has(rows) {
			n := &node{name: counter.Name, path: counter.Name, counter: &counter, traits: traits{pandasIndex: "0"}}
			n.scalar, _ = named("int64", nil)
			return append(slices.Clip(columns), n)
		}
	}
	return columns
}

func (r *rangeIndex) has(count int64) bool {
	if r.Step < 0 {
		return max((r.Stop-r.Start+r.Step+1)/r.Step, 0) == count
	}
	return r.Step > 0 && max((r.Stop-r.Start+r.Step-1)/r.Step, 0) == count
}

// pandasFrame returns the value for [pandasKey], or "" if pandas needs none. It lists
// every column, because fastparquet fails on a date or timestamp that is left out.
func pandasFrame(columns []*node) string {
	frame, levels := pandasMetadata{Index: []json.RawMessage{}}, map[int]string{}
	needed := false
	for _, n := range columns {
		column := pandasColumn{Name: n.name, Field: n.name, PandasType: "object", NumpyType: cmp.Or(n.traits[pandasType], "object")}
		level, err := strconv.Atoi(n.traits[pandasIndex])
		if err == nil {
			levels[level] = n.name
		}
		if n.form.Kind() == table.KindTimestamp {
			column.NumpyType = cmp.Or(n.traits[pandasType], "datetime64["+arrowUnits[n.arrowUnit()]+"]")
			column.Metadata = map[string]string{"timezone": n.zoneName()}
		}
		frame.Columns = append(frame.Columns, column)
		needed = needed || err == nil || n.traits.has(pandasType)
	}
	if !needed {
		return ""
	}
	for _, level := range slices.Sorted(maps.Keys(levels)) {
		name, _ := json.Marshal(levels[level]) // a string cannot fail
		frame.Index = append(frame.Index, name)
	}
	text, _ := json.Marshal(frame) // nor can this
	return string(text)
}
