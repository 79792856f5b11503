package recording

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Prefix begins the name of a side that is a recording.
const Prefix = "dir:"

// Side is a recording as a side.
type Side struct {
	pipeline    *engine.Pipeline
	folders     map[report.Variant]*folder
	description engine.Description
}

// Open reads the manifests in dir.
func Open(dir string, pipeline *engine.Pipeline) (*Side, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, fmt.Errorf("%s%s: %w", Prefix, dir, err)
	}
	s := &Side{pipeline: pipeline, folders: map[report.Variant]*folder{}}
	s.description = engine.Description{
		Name: Prefix + dir, Files: []string{dir}, OnRequest: pipeline.TableNames(), Method: engine.ByLookUp,
		Windows: map[report.TableName][]calendar.Window{},
	}
	recorded := map[report.TableName]bool{}
	for _, variant := range pipeline.AllVariants() {
		f, err := readFolder(folderOf(dir, variant), pipeline)
		if err != nil {
			return nil, err
		}
		s.folders[variant] = f
		for _, slot := range f.slots() {
			name, days, hasDays := slot.split()
			recorded[name] = true
			if !slices.Contains(f.find(slot).AnyOrder, name) && !slices.Contains(s.description.CutInOrder, name) {
				s.description.CutInOrder = append(s.description.CutInOrder, name)
			}
			if table, _ := pipeline.Table(name); !table.Daily && hasDays {
				s.description.Windows[name] = append(s.description.Windows[name], days)
			}
		}
	}
	s.description.Tables = pipeline.TableNames()
	if len(recorded) > 0 { // an empty recording keeps all, so the check reports them missing
		s.description.Tables = slices.DeleteFunc(s.description.Tables, func(name report.TableName) bool { return !recorded[name] })
	}
	return s, nil
}

func (f *folder) slots() (slots []slot) {
	for _, t := range f.takes {
		slots = slices.AppendSeq(slots, maps.Keys(t.Tables))
	}
	return slots
}

// Describe implements [engine.Side].
func (s *Side) Describe() engine.Description { return s.description }

// Variants returns the variants that were recorded.
func (s *Side) Variants() []report.Variant {
	return slices.DeleteFunc(slices.Clone(s.pipeline.AllVariants()), func(v report.Variant) bool { return s.folders[v].slots() == nil })
}

// Days returns the days that were recorded under a variant, in order.
func (s *Side) Days(variant report.Variant) []calendar.Day {
	days := map[calendar.Day]bool{}
	for _, slot := range s.folders[variant].slots() {
		if _, window, hasDays := slot.split(); hasDays {
			for _, day := range window.Days() {
				days[day] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(days))
}

// Run implements [engine.Side].
func (s *Side) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	f := s.folders[job.Variant]
	known := map[slot]map[string]engine.File{}
	withHeaders := func(output engine.Output) error {
		output.Headers = map[report.TableName]map[string]engine.File{}
		for name := range output.Tables {
			t := f.find(slotOf(name, output.Partition, job.Window))
			if t == nil || t.Window == nil {
				continue
			}
			slot := headersSlot(name, t.Window)
			if known[slot] == nil {
				known[slot] = map[string]engine.File{}
				for _, stored := range t.Tables[slot] {
					known[slot][stored.Name] = f.file(slot, stored)
				}
			}
			output.Headers[name] = known[slot]
		}
		return emit(output)
	}
	return engine.LookUp(ctx, job, withHeaders, func(table engine.Table, partition engine.Partition) (files []engine.File, ok bool, err error) {
		slot, stored := slotOf(table.Name, partition, job.Window), []storedFile{{}}
		if t := f.find(slot); t != nil {
			stored = t.Tables[slot]
		}
		for _, file := range stored {
			name := filepath.Join(f.dir, slot.path(file))
			switch info, err := os.Stat(name); {
			case errors.Is(err, fs.ErrNotExist):
				return nil, false, nil
			case err != nil:
				return nil, false, err
			case !info.Mode().IsRegular():
				return nil, false, fmt.Errorf("%s is not a file", name)
			}
			files = append(files, f.file(slot, file))
		}
		return files, true, nil
	})
}

func (f *folder) file(s slot, stored storedFile) engine.File {
	source := formats.Stored(blob.File(filepath.Join(f.dir, s.path(stored))))
	return engine.File{Name: stored.Name, Source: source, Cut: stored.Cut, Order: stored.Order, Spacing: stored.Spacing}
}
