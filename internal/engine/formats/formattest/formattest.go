// Package formattest checks that a format keeps the promises of [table.Table] and
// [driver.Format], as testing/fstest checks a file system. It also makes random
// tables for other tests.
//
// Its own test runs over [formats.All], so a format is tested by being registered.
// A format that cannot write needs a sample file in its folder testdata.
package formattest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/driver"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// TestTable checks a table that can be opened: its readers, its schema, and that
// it opens a second time with the same rows.
func TestTable(t *testing.T, source table.Source) {
	data, err := table.Load(t.Context(), source, table.Hints{})
	require.NoError(t, err)
	opened, err := source.Open(t.Context(), table.Hints{})
	require.NoError(t, err)
	defer func() { require.NoError(t, opened.Close()) }()

	for _, row := range data.Rows {
		for i, column := range opened.Schema().Columns {
			require.Zero(t, formsIn(row[i])&^column.Forms, "the Forms of %s lack one of %s", column.Name, row[i])
		}
	}
	// The readers take turns, to show that they share no state.
	readers := []*checkedReader{{least: 1, most: 1}, {least: 1, most: 3}, {least: 4, most: 4}, {least: 5, most: 1 << 20}}
	for _, r := range readers {
		r.Reader = opened.NewReader(t.Context())
		defer r.Close()
	}
	for more := true; more; {
		more = false
		for _, r := range readers {
			more = r.next(t, opened.Codec(), data.Rows) || more
		}
	}
}

func formsIn(v table.Value) (forms table.Forms) {
	if v.IsNested() {
		for element := range v.Elements() { // of a struct or map, the keys and the values
			forms |= formsIn(element)
		}
	}
	if v.IsNull() || v.Form() == table.FormText { // the rules do not ask about these
		return 0
	}
	return forms | 1<<v.Form()
}

type checkedReader struct {
	table.Reader
	least, most, rows int
	batch             table.Batch
}

// next checks the next batch against all the rows, and reports whether there was one.
func (r *checkedReader) next(t *testing.T, codec table.Codec, want [][]table.Value) bool {
	t.Helper()
	require.NoError(t, r.Read(&r.batch, r.least, r.most))
	left := len(want) - r.rows
	require.LessOrEqual(t, len(r.batch.Rows), min(r.most, left), "too many rows")
	require.GreaterOrEqual(t, len(r.batch.Rows), min(r.least, left), "too few rows")
	var cells table.Cells
	for _, row := range r.batch.Rows {
		require.Equal(t, r.rows, int(row.Index))
		codec.Split(&row, &cells)
		for i, value := range want[r.rows] {
			require.True(t, value.Identical(codec.Value(cells.At(i))), "two readers disagree on row %d, cell %d", r.rows+1, i+1)
		}
		r.rows++
	}
	return len(r.batch.Rows) > 0
}

// TestFile checks each table of a file that can be read, and returns how many there
// are. It also reads copies that are cut short or damaged, which must not panic. A
// binary format must notice that rows were cut off.
func TestFile(t *testing.T, name string, content []byte) (tables int) {
	const damages = 12
	parts, several, _ := formats.Location{File: blob.Bytes(name, content)}.List(t.Context(), "")
	if !several {
		parts = []string{""}
	}
	random := rand.New(rand.NewPCG(1, 1))
	for _, part := range parts {
		source := func(content []byte) table.Source {
			return formats.Location{File: blob.Bytes(name, content), Part: part}.Source()
		}
		whole, err := table.Load(t.Context(), source(content), table.Hints{})
		if err != nil { // a sample of bad input
			continue
		}
		tables++
		TestTable(t, source(content))
		for i := 0; i < damages && len(content) > 1; i++ {
			at := 1 + random.IntN(len(content)-1)
			cut, err := table.Load(t.Context(), source(content[:at]), table.Hints{})
			if err == nil && formats.OfFile(name).Recognizes != nil {
				require.Len(t, cut.Rows, len(whole.Rows), "%s, cut to %d bytes", name, at)
			}
			damaged := slices.Clone(content)
			damaged[at] ^= 1 << random.IntN(8)
			_, _ = table.Load(t.Context(), source(damaged), table.Hints{})
		}
	}
	return tables
}

// TestWriting checks a format that can write, on random tables: a file equals the
// table that it was written from, also when it is written again, and any one changed
// cell is found.
func TestWriting(t *testing.T, format *driver.Format) {
	const tables, damagedTables = 60, 3
	types := TypesHeldBy(t, format)
	for seed := range uint64(tables) {
		data, changed := RandomTable(rand.New(rand.NewPCG(seed, 0)), types)
		expect := func(want report.Verdict, a, b table.Source) {
			result, err := compare.Tables(t.Context(), "", a, b, nil)
			require.NoError(t, err, "seed %d", seed)
			require.Equal(t, want, result.Verdict, "seed %d: %s against %s\n%q\n%q\n%+v", seed, a.Name, b.Name, data.Rows, changed.Rows, result)
		}
		file, changedFile := Written(t, format, "file", data), Written(t, format, "changed", changed)
		expect(report.Equal, data.Source("table"), file)
		expect(report.Different, data.Source("table"), changedFile)
		expect(report.Different, changedFile, file)

		read, err := table.Load(t.Context(), file, table.Hints{})
		require.NoError(t, err)
		read.Name = data.Name
		content, err := format.Write(t.Context(), []table.Data{read})
		require.NoError(t, err)
		name := "again" + format.Extensions[0]
		again, err := table.Load(t.Context(), formats.Bytes(name, content), table.Hints{})
		require.NoError(t, err)
		require.Equal(t, read.Schema, again.Schema, "seed %d", seed)
		require.Equal(t, encoded(read), encoded(again), "seed %d", seed)
		if seed < damagedTables {
			require.Equal(t, 1, TestFile(t, name, content))
		}
	}
}

func encoded(data table.Data) (rows []string) {
	for _, row := range data.Rows {
		rows = append(rows, fmt.Sprintf("%q %x", row, table.AppendRow(nil, row)))
	}
	return rows
}

// Written returns a table as a file in memory. name has no extension.
func Written(t *testing.T, format *driver.Format, name string, data table.Data) table.Source {
	t.Helper()
	content, err := format.Write(t.Context(), []table.Data{data})
	require.NoError(t, err, "%q", data.Rows)
	return formats.Bytes(name+format.Extensions[0], content)
}

// TypesHeldBy returns those of [Types] that a format can write. It leaves out a type
// that the format refuses, or turns into another, as SQLite turns a decimal into a
// float. It looks only at forms, so it excuses no wrong value.
func TypesHeldBy(t *testing.T, format *driver.Format) (held []Type) {
	t.Helper()
	const rows = 40
	for i, candidate := range Types {
		data := tableOf(rand.New(rand.NewPCG(1, 1)), []Type{candidate}, rows)
		content, err := format.Write(t.Context(), []table.Data{data})
		holds := err == nil
		if holds {
			read, err := table.Load(t.Context(), formats.Bytes("file"+format.Extensions[0], content), table.Hints{})
			require.NoError(t, err, candidate.Name)
			require.Len(t, read.Rows, rows, candidate.Name)
			for row := range rows {
				a, b := data.Rows[row][0], read.Rows[row][0]
				holds = holds && (a.Form() == b.Form() || a.IsFloat() && b.IsFloat() || b.Form() == table.FormNumeral ||
					read.Schema.Columns[0].Lacks.Has(a.Kind()))
			}
		}
		require.True(t, holds || i > 0, "the format must hold text: %v", err)
		if holds {
			held = append(held, candidate)
		} else {
			t.Logf("%s does not hold every %s", format.Name, candidate.Name)
		}
	}
	return held
}
