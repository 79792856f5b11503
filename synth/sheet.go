package synth

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// sheet is a file as rows of cells, before it is encoded as CSV.
type sheet struct {
	name    string
	family  boatrace.Family // empty for a static table
	day     boatrace.Day
	columns []column // shared between sheets: replace it, never change it
	rows    [][]string

	absent, noBytes bool
	form            form
}

// raceFamilies says how each family that has a row for every race is made.
var raceFamilies = []struct {
	family  boatrace.Family
	columns []column
	row     func(*race, *dice) []string
}{
	{boatrace.RaceCards, cardColumns, (*race).cardRow},
	{boatrace.Titles, titleColumns, (*race).titleRow},
	{boatrace.RecentNational, recentColumns, (*race).nationalRow},
	{boatrace.RecentLocal, recentColumns, (*race).localRow},
	{boatrace.WeatherPreviews, weatherColumns, (*race).weatherRow},
	{boatrace.ExhibitionTimes, timeColumns, (*race).timeRow},
	{boatrace.StartCourses, startColumns, (*race).startRow},
	{boatrace.OriginalExhibition, exhibitionColumns, (*race).exhibitionRow},
	{boatrace.Results, resultColumns, (*race).resultRow},
}

func (r *Repository) dailySheets(day boatrace.Day) []*sheet {
	var sheets []*sheet
	add := func(family boatrace.Family, columns []column, rows [][]string) {
		if len(rows) > 0 {
			sheets = append(sheets, &sheet{name: family.Path(day), family: family, day: day, columns: columns, rows: rows})
		}
	}
	races := r.racesOn(day)
	for _, f := range raceFamilies {
		if r.isThin(day) && f.family != boatrace.RaceCards && f.family != boatrace.Titles {
			continue
		}
		rows := make([][]string, len(races))
		for i, c := range races {
			rows[i] = f.row(c, c.dice.about(string(f.family)))
		}
		add(f.family, f.columns, rows)
	}
	add(boatrace.MotorStats, motorColumns, r.motorRows(day))
	return sheets
}

// render applies the oddities to a sheet and returns its bytes.
func (r *Repository) render(s *sheet) (data []byte, present bool) {
	if !r.shape.unreadColumns {
		s.keepColumns(s.columnsOf(^unread))
	}
	for _, o := range catalogue {
		if o.edit != nil && r.oddities[o.name] {
			o.edit(editor{sheet: s, dice: r.dice.about(s.name).about(string(o.name)), repository: r})
		}
	}
	if s.absent || s.noBytes {
		return nil, !s.absent
	}
	return s.encode(), true
}

// editor is what an oddity works with: one sheet, and dice for that sheet.
type editor struct {
	*sheet
	*dice
	repository *Repository
}

// respell changes one in n of the cells that have one of the roles.
func (e editor) respell(roles role, n int, change func(cell string) string) {
	for _, i := range e.columnsOf(roles) {
		for _, row := range e.rows {
			if i < len(row) && e.oneIn(n) {
				row[i] = change(row[i])
			}
		}
	}
}

// replace gives one in n of the cells that have one of the roles a new text.
func (e editor) replace(roles role, n int, texts ...string) {
	e.respell(roles, n, func(string) string { return pick(e.dice, texts...) })
}

// insertRow puts a row at any place.
func (e editor) insertRow(row []string) { e.rows = slices.Insert(e.rows, e.below(len(e.rows)+1), row) }

func (s *sheet) isDaily() bool { return s.family != "" }

// columnsOf returns the indexes of the columns that have one of the roles.
func (s *sheet) columnsOf(roles role) []int {
	var indexes []int
	for i, c := range s.columns {
		if c.role&roles != 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// keepColumns leaves the given columns, in the given order.
func (s *sheet) keepColumns(indexes []int) {
	s.columns = arranged(s.columns, indexes)
	for i, row := range s.rows {
		s.rows[i] = arranged(row, indexes)
	}
}

func (s *sheet) insertColumn(at int, c column, cell func() string) {
	s.columns = slices.Insert(slices.Clone(s.columns), at, c)
	for i, row := range s.rows {
		s.rows[i] = slices.Insert(row, at, cell())
	}
}
