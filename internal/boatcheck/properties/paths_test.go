package properties

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/memfs"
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

// tables holds the lines of all stages, by day. As text, they show every bit.
type tables map[boatrace.Day][]string

func (t tables) add(formulas boatrace.Formulas, day boatrace.Stages) {
	var text []byte
	for _, stage := range allStages {
		text = stagetext.AppendRows(append(text, stage+"\n"...), formulas, stage, day)
	}
	t[day.Day] = strings.Split(string(text), "\n")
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
		for day := range got {
			if strings.Join(want[day], "\n") != strings.Join(got[day], "\n") {
				return fmt.Errorf("%s differs on %s (-want +got):\n%.2000s", name, day, cmp.Diff(want[day], got[day]))
			}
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
