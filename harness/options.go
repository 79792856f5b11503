package harness

import (
	"errors"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/boatcheck"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Options says what to check or to record. Repo and Window are required.
type Options struct {
	Repo boatrace.Repository
	// Dir is the folder that Repo reads, or "" if it is in memory.
	Dir    string
	Window boatrace.Window
	// Formulas defaults to [boatrace.Current].
	Formulas []boatrace.Formulas
	// Stages defaults to all that the sides have in common.
	Stages []boatrace.Stage
	// Sample, if not 0, is how many days to take: both edges of the window,
	// and the rest spread between. The sides still get the whole window.
	Sample int
	// Quick makes [Check] only compare: it takes no fingerprints, runs nothing
	// again and surveys no edge conditions. It is for inputs that cannot change.
	Quick bool
	// Progress, if not nil, is told how many days are done, of how many over
	// all formula sets. It is never called twice at once.
	Progress func(done, total int)
}

func (o *Options) toEngine() (engine.Options, error) {
	if o.Repo.Files == nil {
		return engine.Options{}, errors.New("no repository is given")
	}
	formulas := o.Formulas
	if len(formulas) == 0 {
		formulas = []boatrace.Formulas{boatrace.Current}
	}
	return engine.Options{
		Pipeline: boatcheck.Pipeline(), Input: boatcheck.Input(o.Repo, o.Dir), Window: boatcheck.EngineWindow(o.Window),
		Variants: boatcheck.Convert[report.Variant](formulas), Tables: boatcheck.Convert[report.TableName](o.Stages),
		Sample: o.Sample, Quick: o.Quick, Progress: o.Progress,
	}, nil
}
