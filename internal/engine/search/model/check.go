package model

import (
	"fmt"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// These bound how much of each real table is checked against its rules, so that a search
// starts soon on any input. Past either, no further file is read.
const checkedBytes, checkedRows = 16 << 20, 200_000

// Check returns an error if an input breaks a declared rule.
func (m *Model) Check(in input.Input) error {
	return m.check(func(t *Table) ([]Record, bool) { return t.Records(in), true })
}

// checkReal checks the real rows, the newest files first.
func (m *Model) checkReal() error {
	return m.check(func(t *Table) (records []Record, whole bool) {
		var read input.Input
		var size int64
		rows := 0
		whole = true
		for _, f := range slices.Backward(t.Files) {
			if size >= checkedBytes || rows >= checkedRows {
				whole = false
				break
			}
			tables, allRows, _ := f.Sample(checkedBytes) // a file that cannot be read has no row to break a rule
			one := input.Input{Files: []*input.File{f.With(tables)}}
			read.Files, whole = append(read.Files, one.Files...), whole && allRows
			size, rows = size+one.Size(), rows+one.Rows()
		}
		slices.Reverse(read.Files)
		records = t.Records(read)
		if _, repeated := t.repeatedKey(records); repeated && t.Dated {
			t.KeyPerFile = true
		}
		return records, whole
	})
}

func (m *Model) check(read func(*Table) (records []Record, whole bool)) error {
	for _, t := range m.Tables {
		if t.declared == nil {
			continue
		}
		records, _ := read(t)
		if r, repeated := t.repeatedKey(records); repeated && t.declared.Key != nil {
			return t.broken("key", r, t.Key, "as an earlier row has")
		}
		for _, c := range t.Columns {
			if err := c.check(records); err != nil {
				return err
			}
			if c.Rule.Parent == nil {
				continue
			}
			parents, whole := read(c.Rule.Parent.Table)
			if orphans := c.orphans(records, c.Rule.Parent.ValuesIn(parents)); orphans != nil && whole {
				return t.broken("references", orphans[0], []*Column{c}, "which is not in "+c.Rule.Parent.String())
			}
		}
	}
	return nil
}

func (c *Column) check(records []Record) error {
	for i, r := range records {
		key := c.brokenRule(r.Values[c.Index])
		switch {
		case c.Rule.Sorted && i > 0 && records[i-1].File == r.File && c.Compare(records[i-1].Values[c.Index], r.Values[c.Index]) > 0:
			key = "sorted"
		case c.Rule.OnFileDay && c.IsOffItsDay(r):
			key = "day"
		}
		if key != "" {
			return c.Table.broken(key, r, []*Column{c}, "which the rule forbids")
		}
	}
	return nil
}

// broken returns the error for a row that breaks the rule under a key.
func (t *Table) broken(key string, r Record, columns []*Column, why string) error {
	var culprits, row []string
	for _, c := range columns {
		culprits = append(culprits, c.Name+" = "+c.quote(r.Values[c.Index]))
	}
	for _, v := range r.Values {
		row = append(row, v.String())
	}
	where := fmt.Sprintf("row %d of %s", r.Row+1, strings.TrimSuffix(r.File.Name+"#"+r.Table.Name, "#"))
	if !r.Table.IsTyped() {
		where = fmt.Sprintf("%s:%d", r.File.Name, r.Table.Line(r.Row))
	}
	if !t.model.Private {
		why += fmt.Sprintf("; the row is %.300s", strings.Join(row, ","))
	}
	return t.declared.Locate(key, fmt.Errorf("your data breaks this rule: %s has %s, %s", where, strings.Join(culprits, " and "), why))
}

// quote spells a value for a message.
func (c *Column) quote(v table.Value) string {
	switch text := v.String(); {
	case c.Table.model.Private && !v.IsEmpty():
		return "(masked)"
	case v.Kind() != table.KindText || numeral.MatchString(text):
		return fmt.Sprintf("%.60s", text)
	default:
		return fmt.Sprintf("%.60q", text)
	}
}

// repeatedKey returns the first record that has the key of an earlier one.
func (t *Table) repeatedKey(records []Record) (Record, bool) {
	seen := map[string]bool{}
	for _, r := range records {
		key := r.identity(t.Key)
		if t.KeyPerFile {
			key += r.File.Name
		}
		if seen[key] && t.Key != nil {
			return r, true
		}
		seen[key] = true
	}
	return Record{}, false
}

// identity returns a text that is the same for records with the same values in
// those columns.
func (r Record) identity(columns []*Column) string {
	var identity []byte
	for _, c := range columns {
		identity = r.Values[c.Index].Append(identity)
	}
	return string(identity)
}

// ValuesIn returns the spellings of the column's values in the records, if not empty.
func (c *Column) ValuesIn(records []Record) map[string]bool {
	values := map[string]bool{}
	for _, r := range records {
		if v := r.Values[c.Index]; !v.IsEmpty() {
			values[v.String()] = true
		}
	}
	return values
}

// orphans returns the records that have a value other than those.
func (c *Column) orphans(records []Record, values map[string]bool) (orphans []Record) {
	for _, r := range records {
		if v := r.Values[c.Index]; !v.IsEmpty() && !values[v.String()] {
			orphans = append(orphans, r)
		}
	}
	return orphans
}
