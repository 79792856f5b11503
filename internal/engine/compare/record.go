package compare

import (
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// show spells the two values of a change so that a reader can tell them apart.
func (l *layout) show(cell *change) (x, y string) {
	hidden := l.hides(cell)
	spell := func(of side, v, other table.Value) string {
		switch {
		case hidden && !v.IsEmpty():
			return label(v.String())
		case (l.isText[of] || l.columnAt(cell.column).untyped[of]) && cell.place == "":
		case v.Form() == table.FormText && (other.Form() != table.FormText || v.IsEmpty()):
			return strconv.Quote(v.String())
		case v.Form() == table.FormAbsent && other.IsNull():
			return "(absent)"
		case v.Form() == table.FormFloat32 && other.Form() != table.FormFloat32:
			return string(v.Digits(nil))
		}
		return v.String()
	}
	x, y = spell(reference, cell.x, cell.y), spell(candidate, cell.y, cell.x)
	if x == y { // such as the decimal 0.1 and the float 0.1
		return x + " (" + cell.x.Form().String() + ")", y + " (" + cell.y.Form().String() + ")"
	}
	return x, y
}

// recordChanged records the pair that was last compared.
func (c *comparer) recordChanged(a, b *table.Row) {
	c.changed++
	if c.output != nil {
		c.splitPair()
		c.output.setKey(&c.cells[reference], a)
		for i := range c.changes {
			cell := &c.changes[i]
			x, y := c.layout.show(cell)
			c.output.add(report.Changed, c.layout.nameAt(cell.column)+cell.place, []byte(x), []byte(y))
		}
	}
	list := &c.lastBitsRows
	for i := range c.changes {
		if !c.changes[i].lastBits {
			list = &c.realRows
		}
	}
	if len(*list) == c.maxDetail {
		return
	}
	c.splitPair()
	found := report.Row{Kind: report.Changed, Key: c.cells[reference].keyText(a), ReferenceLine: a.Line, CandidateLine: b.Line}
	for _, lastBits := range []bool{false, true} {
		for i := range c.changes {
			if cell := &c.changes[i]; cell.lastBits == lastBits {
				x, y := clipPair(c.layout.show(cell))
				name := clip(c.layout.nameAt(cell.column) + cell.place)
				found.Cells = append(found.Cells, report.Cell{Column: name, Reference: x, Candidate: y, LastBits: lastBits})
			}
		}
	}
	const maxPartsListed = 100 // a nested cell can have any number
	found.Cells = slices.Clone(found.Cells[:min(len(found.Cells), c.columns()+maxPartsListed)])
	*list = append(*list, listedRow{a.Index, found})
}

// recordRagged records the pair that was last split, which has no changed cell
// but differs because a row is shorter or longer than its header.
func (c *comparer) recordRagged(a, b *table.Row) {
	x, y := c.cells[reference].rowText(a), c.cells[candidate].rowText(b)
	if c.ragged.line == 0 {
		c.ragged = lineExample(a, b, string(x), string(y))
	}
	if c.output != nil {
		c.output.setKey(&c.cells[reference], a)
		c.output.add(report.Bytes, "", x, y)
	}
}

func (c *comparer) recordMoved(a, b *table.Row) {
	c.countMoved(c.layout, 1)
	if !c.layout.anyOrder && (len(c.movedRows) == 0 || c.output != nil) { // only one is listed
		c.recordRow(reference, [2]*table.Row{a, b}, report.Row{Kind: report.Reordered, ReferenceLine: a.Line, CandidateLine: b.Line})
	}
}

func (c *comparer) recordMissing(a *table.Row) {
	if c.acceptsLone(reference, a) {
		return
	}
	c.missing++
	c.recordRow(reference, [2]*table.Row{a, nil}, report.Row{Kind: report.Missing, ReferenceLine: a.Line})
}

func (c *comparer) recordExtra(b *table.Row) {
	if c.acceptsLone(candidate, b) {
		return
	}
	c.extra++
	c.recordRow(candidate, [2]*table.Row{nil, b}, report.Row{Kind: report.Extra, CandidateLine: b.Line})
}

// recordRow records a row that is reported whole, as side of has it.
func (c *comparer) recordRow(of side, rows [2]*table.Row, found report.Row) {
	list, most := &c.realRows, c.maxDetail
	if found.Kind == report.Reordered {
		list, most = &c.movedRows, 1
	} else if c.log != nil {
		c.log.lone[of].setShared(rows[of].Index)
	}
	listed := len(*list) < most
	if !listed && c.output == nil {
		return
	}
	c.cells[of].isLone = found.Kind != report.Reordered
	defer func() { c.cells[of].isLone = false }()
	var texts [2][]byte
	for i, row := range rows {
		if row != nil {
			texts[i] = c.cells[i].rowText(row)
		}
	}
	c.cells[of].split(rows[of])
	if c.output != nil {
		c.output.setKey(&c.cells[of], rows[of])
		c.output.add(found.Kind, "", texts[reference], texts[candidate])
	}
	if listed {
		found.Key, found.Text = c.cells[of].keyText(rows[of]), clip(string(texts[of]))
		*list = append(*list, listedRow{rows[of].Index, found})
	}
}
