package properties

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/base/memfs"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

var allStages = []boatrace.Stage{
	boatrace.StageSessions, boatrace.StageHistory, boatrace.StageFeatures, boatrace.StageTraining,
}

func (s scenario) make() (fstest.MapFS, boatrace.Window, error) {
	repository, err := synth.New(s.Options)
	if err != nil {
		return nil, boatrace.Window{}, err
	}
	return repository.Files(), repository.Window(), nil
}

func repoOf(files fstest.MapFS) boatrace.Repository {
	return boatrace.Repository{Files: memfs.Index(files)}
}

// tables holds the text of all stages, by day. It is a side of stored answers.
type tables map[calendar.Day]map[boatrace.Stage][]byte

func (t tables) add(formulas boatrace.Formulas, day boatrace.Stages) {
	texts := map[boatrace.Stage][]byte{}
	for _, stage := range allStages {
		texts[stage] = stagetext.AppendRows([]byte(stagetext.Header(formulas, stage)), formulas, stage, day)
	}
	t[calendar.Day(day.Day)] = texts
}

func (tables) Describe() engine.Description {
	return engine.Description{Tables: boatcheck.Convert[report.TableName](allStages), Method: engine.ByLookUp}
}

func (t tables) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	return engine.LookUp(ctx, job, emit, func(table engine.Table, partition engine.Partition) ([]engine.File, bool, error) {
		text, ok := t[partition.Day][boatrace.Stage(table.Name)]
		return engine.Text(table.Name, text), ok, nil
	})
}

// computation is one way to come by some days' tables.
type computation func() (tables, error)

// agree returns an error unless each of the others gives, for each of its days,
// what the first does.
func agree(first computation, others map[string]computation) error {
	want, err := first()
	if err != nil {
		return err
	}
	for name, other := range others {
		got, err := other()
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		if len(got) == 0 {
			return errors.New(name + " gave no day")
		}
		days, pipeline := slices.Sorted(maps.Keys(got)), boatcheck.Pipeline()
		pipeline.Variants, pipeline.Precheck = nil, nil // both are already computed
		result, err := engine.Check(context.Background(), want, got, engine.Options{
			Pipeline: pipeline, Window: &calendar.Window{First: days[0], Last: days[len(days)-1]}, Days: days, Quick: true,
		})
		if err != nil {
			return err
		}
		// A property may pick a day without races, on which both give headers only.
		if result.Verdict != report.Equal && !result.NothingToCompare {
			var text strings.Builder
			return errors.Join(render.Write(&text, render.Text, result.Report), fmt.Errorf("%s:\n%s", name, &text))
		}
	}
	return nil
}

func only(day boatrace.Day) boatrace.Window { return boatrace.Window{First: day, Last: day} }

func byLegacy(repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window) computation {
	return func() (tables, error) {
		result := tables{}
		for day := range window.Days() {
			stages, err := legacy.Stages(repo, formulas, day, allStages...)
			if err != nil {
				return nil, err
			}
			result.add(formulas, stages)
		}
		return result, nil
	}
}

// byWalk goes through the window as the production job does.
func byWalk(repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window, options ...optimized.Option) computation {
	return func() (tables, error) {
		fc, err := optimized.NewFeatureContext(repo, formulas, window, options...)
		if err != nil {
			return nil, err
		}
		result := tables{}
		return result, optimized.Walk(context.Background(), fc,
			func(day boatrace.Day) (boatrace.Stages, error) { return fc.Stages(day, allStages...) },
			func(_ boatrace.Day, stages boatrace.Stages) error {
				result.add(formulas, stages)
				return nil
			})
	}
}

// byCalls asks one context for the days in the given order.
func byCalls(repo boatrace.Repository, formulas boatrace.Formulas, window boatrace.Window, days ...boatrace.Day) computation {
	return func() (tables, error) {
		fc, err := optimized.NewFeatureContext(repo, formulas, window)
		if err != nil {
			return nil, err
		}
		result := tables{}
		for _, day := range days {
			stages, err := fc.Stages(day, allStages...)
			if err != nil {
				return nil, err
			}
			result.add(formulas, stages)
		}
		return result, nil
	}
}
