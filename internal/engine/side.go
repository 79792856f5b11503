package engine

import (
	"context"
	"io/fs"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Side is one version of a pipeline, seen as the tables that it gives.
type Side interface {
	// Describe says what the side is. It is cheap.
	Describe() Description
	// Run calls emit with the output of each of job.Partitions, in order, and
	// stops at emit's first error. An output's files need to exist only until
	// emit returns. An error or a panic is the side's failure.
	Run(ctx context.Context, job Job, emit func(Output) error) error
}

// Description says what a [Side] is.
type Description struct {
	Name string
	// Build identifies the code, so that a verdict can be tied to a deploy. A side
	// that builds when it first runs knows it only afterwards.
	Build string
	// Tables lists the tables that the side gives by default. OnRequest lists
	// further tables, which are compared only if the user names them.
	Tables, OnRequest []report.TableName
	Method            Method
	// Notes are sentences for the report, on what the side leaves unchecked.
	Notes []string
	// Files are the side's own files or folders, which no output may replace.
	Files []string

	// The next fields are for a side that runs commands.

	// JoinsDays means that the side can return all days of a daily table as one
	// partition.
	JoinsDays bool
	// Folder is where the commands run, if they may load more code from there, and
	// Loaded holds the files that they did load, once they have run a shard. [Merge]
	// refuses shards that ran different code.
	Folder string
	Loaded fingerprint.Files

	// The next fields are for a side of stored answers.

	// CutInOrder lists the tables whose rows without a day of the window were stored
	// with the day of the row before. The other side's must be cut the same way.
	CutInOrder []report.TableName
	// Windows lists, for each table that is not daily, the windows that it was
	// computed for. The side lacks that table for any other window.
	Windows map[report.TableName][]calendar.Window
}

// gives reports whether the side has the table by default for this window.
func (d Description) gives(table report.TableName, window *calendar.Window) bool {
	windows, limited := d.Windows[table]
	return slices.Contains(d.Tables, table) && (!limited || window != nil && slices.Contains(windows, *window))
}

// Method is how a side produces a day's tables. It decides how many days the
// diagnosis must rerun to repeat one day.
type Method int

// The methods.
const (
	ByWindow Method = iota // it computes the days of the window together
	ByDay                  // it computes each day independently
	ByLookUp               // it has them stored
)

// Input is the files that both sides read.
type Input struct {
	Files fs.FS
	// Dir is the folder that Files reads, or "" if they are not on disk.
	Dir string
	// Warn, if not nil, is told of problems that a side finds in the files.
	Warn func(error)
	// uncounted is set while a check counts the opens of Files.
	uncounted fs.FS
}

// Uncounted returns the same input, whose opens do not count towards the side's
// cost. It is for work that is not the job's, such as copying the files, and for
// work that several shards repeat, so that their counts add up to a single run's.
func (i Input) Uncounted() Input {
	if i.uncounted != nil {
		i.Files = i.uncounted
	}
	return i
}

// Job is what a side is asked for.
type Job struct {
	Input   Input
	Variant report.Variant
	// Window is nil for a pipeline without days.
	Window *calendar.Window
	// Days are the days of Window to compute, in order.
	Days   []calendar.Day
	Tables []Table
	// Sharded says that other runs check the window's other days. A [ByWindow]
	// side should still compute those days, as it would in a single run. See
	// also [Input.Uncounted].
	Sharded bool
	// Progress, if not nil, is for a side that computes every day before it
	// emits the first. The side calls it with the number of days computed.
	Progress func(days int)
	// masked says that the pipeline has masked columns, so that errors are redacted.
	masked bool
}

// Partition is the part of a table that is compared at one time: a day's
// rows, or all of them.
type Partition struct {
	Day   calendar.Day
	Whole bool
}

// String returns the day, or "all".
func (p Partition) String() string {
	if p.Whole {
		return "all"
	}
	return p.Day.String()
}

// Partitions returns one partition for each of Days if any table is daily,
// followed by the whole partition if any table is not.
func (j Job) Partitions() []Partition {
	var partitions []Partition
	if len(j.TablesIn(Partition{})) > 0 {
		for _, day := range j.Days {
			partitions = append(partitions, Partition{Day: day})
		}
	}
	if whole := (Partition{Whole: true}); len(j.TablesIn(whole)) > 0 {
		partitions = append(partitions, whole)
	}
	return partitions
}

// TablesIn returns the job's daily tables for a day's partition, and its other
// tables for the whole partition.
func (j Job) TablesIn(partition Partition) []Table {
	return slices.DeleteFunc(slices.Clone(j.Tables), func(t Table) bool { return t.Daily == partition.Whole })
}

// LookUp implements [Side.Run] for a side whose tables already exist. It calls
// table for each table of each partition; ok false means that the side lacks
// it.
func LookUp(ctx context.Context, job Job, emit func(Output) error, table func(Table, Partition) (files []File, ok bool, err error)) error {
	for _, partition := range job.Partitions() {
		if err := ctx.Err(); err != nil {
			return err
		}
		output := Output{Partition: partition, Tables: map[report.TableName][]File{}}
		for _, t := range job.TablesIn(partition) {
			files, ok, err := table(t, partition)
			if err != nil {
				return Inconclusive(err)
			}
			if ok {
				output.Tables[t.Name] = files
			}
		}
		if err := emit(output); err != nil {
			return err
		}
	}
	return nil
}
