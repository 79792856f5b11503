package smoke

import (
	"context"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
)

// referenceEvery is how often the real reference runs in a long window, in
// days. Running it on every day would take a minute.
const referenceEvery = 100

// dayByDay is the reference for a long window. It computes each day in a window
// of its own, so that nothing is left over from other days. For most days it
// uses the fast side, whose short windows the other cases check.
type dayByDay struct {
	reference, fast engine.Side
}

func (s dayByDay) Describe() engine.Description {
	description := s.reference.Describe()
	description.Name += " or " + s.fast.Describe().Name + ", a day at a time"
	description.Method = engine.ByDay
	return description
}

func (s dayByDay) Run(ctx context.Context, job engine.Job, emit func(engine.Output) error) error {
	last := job.Window.Last
	for _, day := range job.Days {
		side := s.fast
		if (last-day)%referenceEvery == 0 {
			side = s.reference
		}
		job.Window, job.Days = &calendar.Window{First: day, Last: day}, []calendar.Day{day}
		if err := side.Run(ctx, job, emit); err != nil {
			return err
		}
	}
	return nil
}
