package export

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
)

// Table is the name of a table, and of its folder in an export.
type Table string

// The tables.
const (
	Features Table = "features"
	Finishes Table = "finishes"
	Weights  Table = "weights"
)

// Tables returns every table.
func Tables() []Table { return []Table{Features, Finishes, Weights} }

// The columns that the tables are partitioned by. None is called "month", which
// would clash with the month=YYYY-MM in the folders' names.
const (
	raceDate    = "race_date"
	targetMonth = "target_month"
)

// DateColumn names the column that the table is partitioned by.
func (t Table) DateColumn() string {
	if t == Weights {
		return targetMonth
	}
	return raceDate
}

// Fields returns the table's columns in order.
func (t Table) Fields(formulas boatrace.Formulas) []Field {
	switch t {
	case Features:
		return fieldsOf(featureColumns(formulas))
	case Finishes:
		return fieldsOf(finishColumns())
	default:
		return fieldsOf(weightColumns())
	}
}

// entry is a boat in a race. day is the date of the file that lists the race,
// even if the race code has another date, because training pairs rows by the
// file's date.
type entry struct {
	race boatrace.RaceCode
	day  boatrace.Day
	boat boatrace.Boat
}

// entryColumns are the first columns of features and of finishes.
func entryColumns[Row any](of func(*Row) entry) []column[Row] {
	return []column[Row]{
		textColumn("race_code", func(r *Row) string { return of(r).race.String() }),
		dateColumn(raceDate, func(r *Row) boatrace.Day { return of(r).day }),
		intColumn("stadium", func(r *Row) int { return int(of(r).race.Stadium()) }),
		intColumn("race_no", func(r *Row) int { return of(r).race.Number() }),
		intColumn("boat", func(r *Row) int { return int(of(r).boat) }),
	}
}

func featureColumns(formulas boatrace.Formulas) []column[boatrace.FeatureRow] {
	columns := entryColumns(func(r *boatrace.FeatureRow) entry { return entry{r.Race, r.Day, r.Boat} })
	for _, component := range formulas.Components() {
		columns = append(columns,
			floatColumn(component.String(), func(r *boatrace.FeatureRow) float64 { return r.Values[component] }))
	}
	return columns
}

type finishRow struct {
	entry
	place boatrace.Place
}

func finishColumns() []column[finishRow] {
	return slices.Concat(
		entryColumns(func(r *finishRow) entry { return r.entry }),
		[]column[finishRow]{intColumn("finish", func(r *finishRow) int { return int(r.place) })},
	)
}
