package legacy

import (
	"bytes"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/statics"
)

// Sessions returns each stadium's sessions as seen from the day, by stadium
// and then newest first.
func Sessions(repo boatrace.Repository, day boatrace.Day) ([]boatrace.Session, error) {
	stages, err := Stages(repo, boatrace.Classic, day, boatrace.StageSessions) // Any formulas have the same sessions.
	return stages.Sessions, err
}

// MotorHistory returns the runs of every motor as seen from the day, by
// stadium, motor, newest session and slot.
func MotorHistory(repo boatrace.Repository, formulas boatrace.Formulas, day boatrace.Day) ([]boatrace.Run, error) {
	stages, err := Stages(repo, formulas, day, boatrace.StageHistory)
	return stages.History, err
}

// Features returns a row for each boat of the day's race cards, in file order.
func Features(repo boatrace.Repository, formulas boatrace.Formulas, day boatrace.Day) ([]boatrace.FeatureRow, error) {
	stages, err := Stages(repo, formulas, day, boatrace.StageFeatures)
	return stages.Features, err
}

// TrainingRows returns the day's features paired with its results.
func TrainingRows(repo boatrace.Repository, formulas boatrace.Formulas, day boatrace.Day) ([]boatrace.TrainingRow, error) {
	stages, err := Stages(repo, formulas, day, boatrace.StageTraining)
	return stages.Training, err
}

// Stages returns the wanted ones of [boatrace.RowStages] for a day. Each is computed
// from the one before, so asking for all costs no more than asking for the last.
func Stages(repo boatrace.Repository, formulas boatrace.Formulas, day boatrace.Day, wanted ...boatrace.Stage) (boatrace.Stages, error) {
	work, err := compute(repo, formulas, day, wanted...)
	if err != nil {
		return boatrace.Stages{}, err
	}
	stages := boatrace.Stages{Day: day}
	for _, stage := range wanted {
		switch stage {
		case boatrace.StageSessions:
			stages.Sessions = work.sessionRows()
		case boatrace.StageHistory:
			stages.History = work.historyRows()
		case boatrace.StageFeatures:
			stages.Features = work.features
		case boatrace.StageTraining:
			stages.Training, err = work.trainingRows()
			if err != nil {
				return boatrace.Stages{}, err
			}
		default: // compute has refused it
		}
	}
	return stages, nil
}

// dayWork is all that is loaded for one day. It lives for one call.
type dayWork struct {
	repo     boatrace.Repository
	formulas boatrace.Formulas
	day      boatrace.Day
	columns  map[boatrace.Family]csvform.Schema // those that the formulas read
	text     bytes.Buffer                       // of the file that is open

	sessions     map[boatrace.Stadium][]session // all in the look-back, newest first
	periodStarts periodStarts
	histories    map[boatrace.Stadium][]*motorHistory
	tables       *boatrace.Tables
	races        dayRaces
	features     []boatrace.FeatureRow
	placings     []boatrace.Placing
}

// compute loads as much as the wanted stages need.
func compute(repo boatrace.Repository, formulas boatrace.Formulas, day boatrace.Day, wanted ...boatrace.Stage) (*dayWork, error) {
	if _, err := boatrace.ParseFormulas(string(formulas)); err != nil {
		return nil, err
	}
	for _, stage := range wanted {
		if err := stage.ValidateRows(); err != nil {
			return nil, err
		}
	}
	training := slices.Contains(wanted, boatrace.StageTraining)
	features := training || slices.Contains(wanted, boatrace.StageFeatures)
	history := features || slices.Contains(wanted, boatrace.StageHistory)

	w := &dayWork{repo: repo, formulas: formulas, day: day, columns: map[boatrace.Family]csvform.Schema{}}
	for _, family := range boatrace.Families() {
		w.columns[family] = schema.For(family, formulas)
	}
	for _, step := range []struct {
		needed bool
		load   func() error
	}{
		{features, w.loadTables},
		{true, w.findSessions},
		{history, w.loadPeriodStarts},
		{history, w.assembleHistories},
		{features, w.loadRaces},
		{features, w.computeFeatures},
		{training, w.loadPlacings},
	} {
		if !step.needed {
			continue
		}
		if err := step.load(); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func (w *dayWork) loadTables() (err error) {
	w.tables, err = statics.Load(w.repo, w.formulas, splitRows)
	return err
}
