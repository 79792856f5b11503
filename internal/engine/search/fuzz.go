package search

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/bits"
	"strings"

	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/generate"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Fuzz is a search among made-up inputs.
type Fuzz struct {
	// Job has the real input, from which they are learned.
	Job Job
	Settings
	// Programs are the texts in which constants are looked for.
	Programs []string
	// StayInWindow keeps to the days of the job's window.
	StayInWindow bool
	// Probe, if not nil, is given a made-up input first, and can refuse the search.
	Probe func(engine.Options) error

	generator *generate.Generator
	// refusal is the reference's first failure.
	refusal error
}

// leastAccepted is the share of inputs that the reference must accept for a search
// to count.
const leastAccepted = 0.1

// Search tries made-up inputs, and calls found with each finding. An error with a
// tally of some inputs means that they were too few to count, or that ctx ended.
func (z *Fuzz) Search(ctx context.Context, found func(*Finding) error) (Tally, error) {
	given, err := z.Job.learn()
	if err != nil {
		return Tally{}, err
	}
	z.generator, err = generate.New(generate.Options{Real: given, Model: z.Job.model, Seed: z.Seed, Programs: z.Programs, StayInWindow: z.StayInWindow})
	if err != nil {
		return Tally{}, err
	}
	z.Job.madeUp, z.Job.needsReference, z.Job.keepsOutput = true, true, true
	first, err := z.make(0)
	if err == nil && z.Probe != nil {
		err = z.Probe(first.Jobs[0].Check)
	}
	if err != nil {
		return Tally{}, err
	}
	loop := Loop{Settings: z.Settings, Make: z.make, Steered: true, Judge: judgeMadeUp, Report: found, Answers: z.Job.Answers}
	tally, err := loop.Run(ctx)
	switch accepted := tally.Tried - tally.Of[Refused]; {
	case err != nil || tally.Findings > 0:
	case tally.Tried == 0:
		err = errors.New("no input was finished within the budget")
	case float64(accepted) < leastAccepted*float64(tally.Tried):
		err = fmt.Errorf("the reference refused %s of %s; rules in [inputs.NAME] can say what it accepts. The first time: %w",
			report.Grouped(tally.Of[Refused]), report.CountOf(tally.Tried, "input"), z.refusal)
	case tally.Of[Agreed] == 0:
		err = fmt.Errorf("the reference gave no row on any of %s", report.CountOf(tally.Tried, "input"))
	}
	return tally, err
}

func (z *Fuzz) make(n int) (Attempt, error) {
	made, err := z.generator.Make(n)
	if err != nil && n == 0 {
		return Attempt{}, fmt.Errorf("no input could be made up that obeys the rules and fits its format: %w", err)
	} else if err != nil {
		return Attempt{}, nil //nolint:nilerr // the next may do
	}
	job, err := z.Job.on(made.Input)
	job.Origin = fmt.Sprintf("fuzz's input %d of seed %d", n+1, z.Seed)
	return Attempt{Jobs: []Job{job}, Name: fmt.Sprintf("fuzz-%d-%d", z.Seed, n+1), Learn: func(class Class, t *Trial) {
		if class == Refused {
			z.refusal = cmp.Or(z.refusal, t.refusal())
		}
		z.generator.Learn(made, class != Refused, featuresOf(t.reference.outputs))
	}}, err
}

// refusal returns why the reference has no answer, or nil.
func (t *Trial) refusal() error {
	if t.Err == nil && t.ReferenceErr != nil {
		return t.ReferenceErr
	}
	return t.reference.unreadable
}

// judgeMadeUp excuses any failure of the reference.
func judgeMadeUp(t *Trial) Class {
	switch {
	case t.refusal() != nil:
		return Refused
	case t.Err != nil && !t.reference.hasRows: // an empty output has no header, and so lacks the key
		return NoRows
	}
	return judgeVariation(t)
}

// featuresOf describes outputs so coarsely that a new feature means a new branch of
// the program. A word counts as itself, and any other value by its shape.
func featuresOf(outputs []table.Data) (features []string) {
	const longestWord = 12
	for _, data := range outputs {
		name, _, _ := strings.Cut(data.Name, "/")
		features = append(features, fmt.Sprint(name, " has rows: ", bits.Len(uint(len(data.Rows)))))
		for _, row := range data.Rows {
			for i, v := range row {
				text := v.String()
				if len(text) > longestWord || strings.ContainsAny(text, "0123456789") && len(text) > 1 {
					text = fmt.Sprint(text[0] == '-', strings.Contains(text, "."), bits.Len(uint(len(text))))
				}
				features = append(features, name+" "+string(rune('0'+i))+" "+text)
			}
		}
	}
	return features
}
