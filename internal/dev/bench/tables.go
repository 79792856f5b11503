package main

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
)

// changedColumn is a float of up to 17 digits, the slowest kind to compare.
const changedColumn = "motor"

// features is a dump of the features stage.
type features struct {
	header []byte
	rows   [][]byte
	// changed holds each row with another number in changedColumn.
	changed [][]byte
}

func parseFeatures(dump []byte) (*features, error) {
	lines := bytes.Split(bytes.TrimSpace(dump), []byte("\n"))
	column := slices.IndexFunc(bytes.Split(lines[0], []byte(",")), func(name []byte) bool { return string(name) == changedColumn })
	if column < 0 || len(lines) == 1 {
		return nil, errors.New("the window has no features")
	}
	f := &features{header: lines[0], rows: lines[1:]}
	for _, row := range f.rows {
		cells := bytes.Split(row, []byte(","))
		value, _ := strconv.ParseFloat(string(cells[column]), 64) // an empty cell counts as 0
		cells[column] = strconv.AppendFloat(nil, value+0.001, 'f', -1, 64)
		f.changed = append(f.changed, bytes.Join(cells, []byte(",")))
	}
	return f, nil
}

// edit says how a table differs from the reference.
type edit struct {
	// changeEvery changes one row in so many; 0 changes none.
	changeEvery int
	shuffle     bool
	// replace gives the row after each changed one a key that the reference lacks.
	replace bool
}

// counts returns how a table of so many rows differs from the reference.
func (e edit) counts(rows int) counts {
	c := counts{Changed: (rows + e.changeEvery - 1) / e.changeEvery}
	if e.replace {
		c.Missing = (rows + e.changeEvery - 2) / e.changeEvery
		c.Extra = c.Missing
	}
	return c
}

// write writes a table of the features, repeated, with the row number as its key.
func (f *features) write(path string, rows int, e edit) error {
	order := make([]int32, rows)
	for i := range order {
		order[i] = int32(i)
	}
	if e.shuffle {
		rand.New(rand.NewPCG(1, 1)).Shuffle(rows, func(i, j int) { order[i], order[j] = order[j], order[i] })
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 1<<20)
	fmt.Fprintf(out, "id,%s\n", f.header)
	for _, id := range order {
		source := f.rows
		if e.changeEvery > 0 && int(id)%e.changeEvery == 0 {
			source = f.changed
		}
		key := int64(id)
		if e.replace && int(id)%e.changeEvery == 1 {
			key += int64(rows)
		}
		line := append(strconv.AppendInt(out.AvailableBuffer(), key, 10), ',')
		_, _ = out.Write(append(append(line, source[int(id)%len(source)]...), '\n')) // Flush returns the error
	}
	// Sync, so that writing back to the disk does not slow the first program.
	return errors.Join(out.Flush(), file.Sync(), file.Close())
}
