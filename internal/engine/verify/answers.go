package verify

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"math"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/spill"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/partition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// An answer is named <variant>/<table>.csv, or <variant>/<table>/<file> in a
// table of several files. One with types ends in .table. A pipeline without variants leaves that part out.

// Key identifies a table under one variant.
type Key struct {
	Variant report.Variant
	Table   report.TableName
}

func (k Key) String() string { return path.Join(string(k.Variant), string(k.Table)) }

// fileOf reports whether an answer's name belongs to this table, and returns
// the file's name within the table, which is "" in a table of one file.
func (k Key) fileOf(answer string) (file string, ok bool) {
	return formats.StoredFile(k.String(), answer)
}

// keysOf returns the tables that a case covers, in the pipeline's order.
func keysOf(pipeline *engine.Pipeline, c *casefile.Case) ([]Key, error) {
	var all []Key
	for _, variant := range pipeline.AllVariants() {
		for _, table := range pipeline.Tables {
			all = append(all, Key{variant, table.Name})
		}
	}
	covered := map[Key]bool{}
	names := make([]string, 0, len(c.Answers)+len(c.Tables))
	for _, answer := range c.Answers {
		names = append(names, answer.Name)
	}
	for _, table := range c.Tables {
		names = append(names, table+".csv")
	}
	for _, name := range names {
		i := slices.IndexFunc(all, func(key Key) bool { _, ok := key.fileOf(name); return ok })
		if i < 0 {
			return nil, fmt.Errorf("want/%s is an answer for no %s of this pipeline, which has %v", name, pipeline.Terms.Table, all)
		}
		covered[all[i]] = true
	}
	return slices.DeleteFunc(all, func(key Key) bool { return !covered[key] }), nil
}

// inputOf returns a case's input as the pipeline reads it.
func inputOf(pipeline *engine.Pipeline, c *casefile.Case) engine.Input {
	if pipeline.Inputs.CasePrefix == "" || len(c.Files) == 0 { // an empty case has no prefix folder
		return engine.Input{Files: c.FS()}
	}
	files, _ := fs.Sub(c.FS(), path.Clean(pipeline.Inputs.CasePrefix)) // only an invalid name fails
	return engine.Input{Files: files}
}

// asCase returns a copy of the pipeline for checking cases. It has no Precheck,
// and every table is compared whole and may be empty or absent.
func asCase(pipeline *engine.Pipeline) *engine.Pipeline {
	whole := *pipeline
	whole.Precheck, whole.Tables = nil, slices.Clone(pipeline.Tables)
	for i := range whole.Tables {
		table := &whole.Tables[i]
		table.Daily, table.NeedsRows, table.MayBeAbsent = false, false, true
	}
	return &whole
}

// caseSide is a case's answers as a side.
type caseSide struct {
	*casefile.Case
	tables []report.TableName
}

func (s caseSide) Describe() engine.Description {
	return engine.Description{Name: "the case", Tables: s.tables, Method: engine.ByLookUp}
}

func (s caseSide) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	return engine.LookUp(ctx, job, emit, func(table engine.Table, _ engine.Partition) ([]engine.File, bool, error) {
		return filesOf(s.Answers, Key{job.Variant, table.Name}), true, nil
	})
}

func filesOf(answers []casefile.Answer, key Key) (files []engine.File) {
	for _, answer := range answers {
		if name, ok := key.fileOf(answer.Name); ok {
			files = append(files, engine.File{Name: name, Source: formats.Stored(blob.Bytes("want/"+answer.Name, answer.Table))})
		}
	}
	return files
}

// joined wraps a side, and joins the days of each daily table into one text, as
// a case stores them.
type joined struct {
	engine.Side
	pipeline *engine.Pipeline
}

func (s joined) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	if s.Describe().JoinsDays {
		return s.Side.Run(ctx, job, emit)
	}
	job.Tables = slices.Clone(job.Tables)
	for i, table := range job.Tables {
		job.Tables[i], _ = s.pipeline.Table(table.Name)
	}
	store := &spill.Store{Limit: math.MaxInt} // a case is small
	joiners, given := map[report.TableName]map[string]*partition.Joiner{}, map[report.TableName]int{}
	var usage process.Usage
	failure := engine.Run(ctx, s.Side, job, func(output engine.Output) error {
		usage.Add(output.Usage)
		for _, table := range job.TablesIn(output.Partition) {
			files, ok := output.Tables[table.Name]
			if !ok {
				continue
			}
			given[table.Name]++
			if joiners[table.Name] == nil {
				joiners[table.Name] = map[string]*partition.Joiner{}
			}
			if err := appendFiles(ctx, store, joiners[table.Name], table, files); err != nil {
				return engine.Inconclusive(err)
			}
		}
		return nil
	})
	whole := engine.Output{Partition: engine.Partition{Whole: true}, Tables: map[report.TableName][]engine.File{}, Usage: usage}
	for _, table := range job.Tables {
		if table.Daily && given[table.Name] == len(job.Days) || !table.Daily && given[table.Name] == 1 {
			whole.Tables[table.Name] = nil
			for _, name := range slices.Sorted(maps.Keys(joiners[table.Name])) {
				file := engine.File{Name: name, Source: joiners[table.Name][name].Source(string(table.Name))}
				whole.Tables[table.Name] = append(whole.Tables[table.Name], file)
			}
		}
	}
	return cmp.Or(emit(whole), failure)
}

// appendFiles adds each file to the joiner of its name.
func appendFiles(ctx context.Context, store *spill.Store, joiners map[string]*partition.Joiner, table engine.Table, files []engine.File) error {
	for _, file := range files {
		if joiners[file.Name] == nil {
			joiners[file.Name] = partition.NewJoiner(store)
		}
		if err := joiners[file.Name].Append(ctx, file.Source, table.Options.Hints()); err != nil {
			return err
		}
	}
	return nil
}

// Answers runs a side on a case's input, and returns its answers for some
// tables of one variant.
func Answers(
	ctx context.Context, pipeline *engine.Pipeline, side engine.Side, c *casefile.Case, variant report.Variant, tables []report.TableName,
) (answers []casefile.Answer, err error) {
	options := engine.Options{Pipeline: asCase(pipeline), Input: inputOf(pipeline, c), Window: c.Window, Variants: []report.Variant{variant}, Tables: tables}
	jobs, err := options.Jobs(side.Describe())
	if err != nil {
		return nil, err
	}
	var lacking error // returned only if the side has no error, which would say more
	err = engine.Run(ctx, joined{side, pipeline}, jobs[0], func(output engine.Output) error {
		for _, table := range jobs[0].Tables {
			files, ok := output.Tables[table.Name]
			if !ok {
				lacking = fmt.Errorf("it gives no %s", table.Name)
			}
			for _, file := range files {
				var text bytes.Buffer
				extension, err := formats.Store(ctx, &text, file.Source, table.Options.Hints())
				if err != nil {
					return err
				}
				name := formats.StoredName(Key{variant, table.Name}.String(), file.Name, extension)
				answers = append(answers, casefile.Answer{Name: name, Table: text.Bytes()})
			}
		}
		return nil
	})
	return answers, cmp.Or(err, lacking)
}
