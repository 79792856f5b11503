package engine

import (
	"io/fs"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Pipeline describes the job that both sides implement.
type Pipeline struct {
	Terms report.Terms
	// Variants lists the job's configurations. It is nil if there is only one.
	Variants []report.Variant
	// Tables are in the order in which they are computed. A report shows the
	// earliest differing table first, because it may be the cause of the later
	// differences.
	Tables []Table
	Inputs Inputs
	// Precheck, if not nil, returns an error if a job is not worth running. The
	// verdict is then "unchecked".
	Precheck func(Job) error
	// TakeTurns runs the candidate only after the reference has computed its
	// answers. It is for external commands, which could interfere with each other
	// if they ran at once.
	TakeTurns bool
	// NeedsEveryTable makes it an error if a side lacks a table, unless the user
	// chose the tables.
	NeedsEveryTable bool
	// ID identifies the other settings that affect the verdict, such as the
	// tables' options. Shards can be merged only if their IDs are equal.
	ID string
}

// Table is one kind of output of a pipeline.
type Table struct {
	Name report.TableName
	// Daily tables are compared day by day, and the others whole.
	Daily bool
	// Options says how to compare. A column named there must exist in at least one
	// table that uses these Options.
	Options *compare.Options
	// NeedsHeader requires a header in each partition, and NeedsRows a row in at
	// least one. A table that falls short is "unchecked", not "equal".
	NeedsHeader, NeedsRows bool
	// MayBeAbsent lets the table pass though neither side ever wrote it.
	MayBeAbsent bool
	// Unrelated says that each of its files is a table of its own, as in a folder.
	Unrelated bool
	// CutInOrder is set in a job if a side lists the table in [Description.CutInOrder].
	CutInOrder bool
	// RecordOnRequest leaves the table out of a recording unless it is named.
	RecordOnRequest bool
	// NeedsEveryDay marks a table that is computed from all days of the window. With a
	// sample and a ByDay side, it is skipped unless the user names it.
	NeedsEveryDay bool
	// Impact, if not nil, is given both sides' texts of a differing partition,
	// and describes the difference in terms that the table's users care about.
	Impact func(reference, candidate []byte) *report.Impact
}

// Inputs says which files a pipeline reads. The zero value is no files.
type Inputs struct {
	// List names the files that the window can depend on, which need not exist.
	// Without a window, it names all input files.
	List func(files fs.FS, window *calendar.Window) ([]string, error)
	// Affects reports whether a file can change a table within the window. Nil
	// means that every file can.
	Affects func(name string, variant report.Variant, window calendar.Window, table report.TableName) bool
	// DayOf returns the day that a file belongs to. A static file has none.
	DayOf func(name string) (calendar.Day, bool)
	// Rename returns the name that a dated file would have on another day.
	Rename func(name string, day calendar.Day) string
	// CasePrefix is put before a file's name to give its name in a case, where
	// all of them are under "data/".
	CasePrefix string
}

// Table returns the table of that name.
func (p *Pipeline) Table(name report.TableName) (Table, bool) {
	i := p.position(name)
	if i < 0 {
		return Table{}, false
	}
	return p.Tables[i], true
}

// WhyNotRun returns the text of Precheck's error, or "" if the job may run.
func (p *Pipeline) WhyNotRun(job Job) string {
	if p.Precheck != nil {
		if err := p.Precheck(job); err != nil {
			return err.Error()
		}
	}
	return ""
}

// TableNames returns the names of all tables, in order.
func (p *Pipeline) TableNames() []report.TableName { return namesOf(p.Tables) }

// AllVariants returns Variants, or the one empty variant if there is none.
func (p *Pipeline) AllVariants() []report.Variant {
	if p.Variants == nil {
		return []report.Variant{""}
	}
	return p.Variants
}

func (p *Pipeline) position(name report.TableName) int {
	return slices.IndexFunc(p.Tables, func(t Table) bool { return t.Name == name })
}

func namesOf(tables []Table) []report.TableName {
	names := make([]report.TableName, len(tables))
	for i, table := range tables {
		names[i] = table.Name
	}
	return names
}
