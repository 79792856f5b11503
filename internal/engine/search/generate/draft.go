package generate

import (
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// draft is an input in the making.
type draft struct {
	*Generator
	r       *rand.Rand
	opening bool
	// realism is the share of columns that keep the values of a real row. It keeps
	// what ties one column to another, which the model does not know.
	realism float64

	window *calendar.Window
	files  map[*model.Table][]*input.File // without rows
	rows   map[*model.Table][]model.Record
	// moments and amounts are the positions drawn so far. Later ones are drawn from
	// them, so that columns of different tables meet.
	moments, amounts []float64

	// boldness is how many twists it gets, and styles are what chose that and realism.
	boldness       int
	styles, twists []*twist
	relaxed        map[rule]bool
}

// chance returns true with probability p.
func (d *draft) chance(p float64) bool { return d.r.Float64() < p }

// longestHistory is the most days before its window for which a draft has files.
const longestHistory = 35

// sketch fills the draft with plausible rows.
func (d *draft) sketch() {
	d.placeWindow()
	d.files = map[*model.Table][]*input.File{}
	size, history := model.Pick(d.r, 2, 4, 4, 6, 6, 8, 12, 12, 24), model.Pick[calendar.Day](d.r, 0, 1, 2, 3, 7)
	if named := d.numbers.draw(d.r).position; named <= longestHistory && d.chance(0.3) { // as of a rolling month
		history = calendar.Day(named) + 1
	}
	for _, t := range d.tables {
		d.files[t] = d.filesOf(t, history)
		count := size/2 + d.r.IntN(size/2+2)
		switch {
		case t.Dated:
			count = max(count, len(d.files[t])*model.Pick(d.r, 1, 1, 2, 3))
		case t.IsOneObject(), len(t.Real) == 1 && d.chance(0.5): // it may hold settings
			count = 1
		case t.Whole && len(t.Real) <= maxKeptRows && len(t.Files) == 1 && d.chance(d.realism/3): // the job may need each row
			count = 0
			for _, r := range t.Real {
				d.rows[t] = append(d.rows[t], model.Record{Values: slices.Clone(r.Values), File: d.files[t][0]})
			}
		case t.IsParent():
			count = min(count, model.Pick(d.r, 1, 2, 3, 3, 4, 6))
		}
		d.addRows(t, count)
	}
}

// placeWindow picks a few days: mostly real ones, and else around a month's end or
// a date that a program names.
func (d *draft) placeWindow() {
	known := d.Real.Window
	if known == nil {
		return
	}
	days := calendar.Day(model.Pick(d.r, 1, 2, 2, 3, 3, 4, 5, 8))
	first := known.First + calendar.Day(d.r.IntN(max(1, known.Len()-int(days)+1)))
	if !d.opening && d.chance(0.4) {
		year, month, _ := first.Time().Date()
		first = model.Pick(d.r, calendar.Date(year, month, 1), calendar.Date(year, month, 28)+calendar.Day(d.r.IntN(5)),
			calendar.Date(year+1, time.January, 1), calendar.Date(year-year%4+4, time.March, 1))
		if d.dates != nil && d.chance(0.3) {
			first = calendar.DayOf(model.Time(model.Pick(d.r, d.dates...).position))
		}
		first -= calendar.Day(d.r.IntN(int(days)))
	}
	d.window = &calendar.Window{First: first, Last: first + days - 1}
	if d.opening || d.StayInWindow {
		first = max(known.First, min(first, known.Last-days+1))
		d.window = &calendar.Window{First: first, Last: min(known.Last, first+days-1)}
	}
	for _, day := range d.window.Days() {
		d.moments = append(d.moments, float64(day.Time().Unix()))
	}
}

// filesOf returns the table's files, without rows. A dated table has one for each
// day of the window, and for some days before it. If the real files begin before the
// real window, the job probably needs as many.
func (d *draft) filesOf(t *model.Table, history calendar.Day) (files []*input.File) {
	if !t.Dated || d.window == nil {
		for _, f := range t.Files {
			files = append(files, t.EmptyFile(f, nil))
		}
		return files
	}
	if first := t.Files[0].Day; first != nil && (d.opening || d.chance(0.5)) {
		history = max(history, min(d.Real.Window.First-*first, longestHistory))
	}
	for day := d.window.First - history; day <= d.window.Last; day++ {
		files = append(files, t.EmptyFile(t.Template, &day))
	}
	return files
}

// addRows adds copies of real rows, and then gives some columns a few values to share.
func (d *draft) addRows(t *model.Table, count int) {
	rows := make([]model.Record, count)
	for i := range rows {
		rows[i] = model.Record{File: model.Pick(d.r, d.files[t]...), Values: make([]table.Value, len(t.Columns))}
		if len(t.Real) > 0 {
			copy(rows[i].Values, model.Pick(d.r, t.Real...).Values)
		}
	}
	for _, c := range t.Columns {
		if len(t.Real) > 0 && c.Parent == nil && d.chance(d.realism) {
			continue
		}
		next := d.series(c, count)
		for _, r := range rows {
			r.Values[c.Index] = next()
		}
	}
	d.rows[t] = append(d.rows[t], rows...)
}

// series returns a source of values for the rows of one column: steps from one to
// the next, or draws from a few.
func (d *draft) series(c *model.Column, rows int) func() table.Value {
	if !d.opening && c.Kind == model.Moment && d.chance(0.35) {
		x, _ := c.Position(d.plausible(c))
		stride := d.stride(c)
		return func() table.Value {
			x += stride * model.Pick(d.r, 0, 0.5, 0.6, 1, 1, 1, 1.5, 2)
			return d.orPlausible(c, c.Spell(d.snap(c, x)))
		}
	}
	pool := make([]table.Value, model.Pick(d.r, 1, 2, 2, 3, 3, 4, rows+1, 3*rows+1))
	for i := range pool {
		pool[i] = d.plausible(c)
	}
	return func() table.Value { return model.Pick(d.r, pool...) }
}

func (d *draft) copyFrom(kept *draft) {
	d.realism, d.window, d.files, d.relaxed = kept.realism, kept.window, maps.Clone(kept.files), maps.Clone(kept.relaxed)
	d.moments, d.amounts = slices.Clone(kept.moments), slices.Clone(kept.amounts)
	for t, records := range kept.rows {
		for _, r := range records {
			d.rows[t] = append(d.rows[t], r.Copy())
		}
	}
}

// varyFrom makes the draft a copy of one that was kept, with a few small changes.
func (d *draft) varyFrom(kept *draft) {
	d.copyFrom(kept)
	for range 1 + d.r.IntN(4) {
		t := model.Pick(d.r, d.tables...)
		rows, c := d.rows[t], model.Pick(d.r, t.Columns...)
		if len(rows) == 0 || t.IsOneObject() {
			continue
		}
		i := d.r.IntN(len(rows))
		switch d.r.IntN(5) {
		case 0:
			d.rows[t] = slices.Delete(rows, i, i+min(1, len(rows)-1))
		case 1:
			rows[i].Values[c.Index] = model.Pick(d.r, rows...).Values[c.Index]
		case 2:
			rows[i].Values[c.Index] = d.plausible(c)
		default: // the same row again, but for one cell
			again := rows[i].Copy()
			again.Values[c.Index] = d.plausible(c)
			d.rows[t] = append(rows, again)
		}
	}
}

// assemble puts the rows into their files.
func (d *draft) assemble() input.Input {
	files := map[string]*input.File{}
	for _, f := range d.Unchanged {
		files[f.Name] = f
	}
	for _, t := range d.tables {
		rows := map[*input.File][]model.Record{}
		for _, r := range d.rows[t] {
			rows[r.File] = append(rows[r.File], r)
		}
		for _, f := range d.files[t] {
			if files[f.Name] == nil { // or else it holds several tables, and has some already
				files[f.Name] = f
			}
			files[f.Name] = t.WithRecords(files[f.Name], rows[f])
		}
	}
	in := input.Input{Window: d.window}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		in.Files = append(in.Files, files[name])
	}
	return in
}
