package tablediff

import (
	"fmt"
	"math/big"
	"slices"
	"strings"
)

// knownKeys are the keys of the product's files. The first that fits counts.
var knownKeys = [][]string{
	{"レースコード", "枠番"},                           // features, training
	{"レースコード", "状態"},                           // index
	{"レースコード"},                                 // daily inputs
	{"day", "stadium", "motor", "session_end"}, // history
	{"day", "stadium"},                         // sessions
	{"stadium"},                                // weights
}

type side int

const (
	reference side = iota
	candidate
)

// columnPair is a column that both tables have.
type columnPair struct {
	name      string
	index     [2]int // by side
	isKey     bool
	tolerance *big.Rat
}

func knownKey(columns []string) []string {
	for _, key := range knownKeys {
		if !slices.ContainsFunc(key, func(name string) bool { return !slices.Contains(columns, name) }) {
			return key
		}
	}
	return nil
}

func keyColumns(a, b, given []string) ([]string, error) {
	if given == nil {
		return knownKey(a), nil
	}
	for _, name := range given {
		if !slices.Contains(a, name) && !slices.Contains(b, name) && len(a)+len(b) > 0 {
			return nil, fmt.Errorf("no key column %q: the columns are %q", name, clip(strings.Join(a, ",")))
		}
	}
	return given, nil
}

// pairColumns pairs columns by name, repeated names in order, and then the
// cells that rows have beyond their headers.
func (c *comparison) pairColumns(key []string) {
	unpaired := map[string][]int{}
	for j, name := range c.b.columns {
		unpaired[name] = append(unpaired[name], j)
	}
	for i, name := range c.a.columns {
		if len(unpaired[name]) == 0 {
			continue
		}
		pair := columnPair{name: clip(name), index: [2]int{i, unpaired[name][0]}, isKey: slices.Contains(key, name)}
		if !pair.isKey {
			pair.tolerance = c.options.Tolerances.of(name)
		}
		unpaired[name] = unpaired[name][1:]
		c.columns = append(c.columns, pair)
	}
	for n := range max(c.a.overflow(), c.b.overflow()) {
		i, j := len(c.a.columns)+n, len(c.b.columns)+n
		c.columns = append(c.columns, columnPair{name: fmt.Sprintf("(cell %d)", i+1), index: [2]int{i, j}})
	}
}

// overflow returns how many more cells than the header the longest row has.
func (t *table) overflow() int {
	most := 0
	for _, row := range t.rows {
		most = max(most, len(row.cells)-len(t.columns))
	}
	return most
}
