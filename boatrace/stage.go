package boatrace

import "fmt"

// Stage names one of the tables on which parity is judged.
type Stage string

// The stages, in the order in which each is computed from the one before.
const (
	StageSessions Stage = "sessions"
	StageHistory  Stage = "history"
	StageFeatures Stage = "features"
	// StageTraining is the features paired with the results: all that the
	// weights are fitted on. The Python program has no table for it.
	StageTraining Stage = "training"
)

// ParseStage returns the stage of that name.
func ParseStage(name string) (Stage, error) {
	switch stage := Stage(name); stage {
	case StageSessions, StageHistory, StageFeatures, StageTraining:
		return stage, nil
	}
	return "", fmt.Errorf("unknown stage %q: use sessions, history, features or training", name)
}

// Stages holds the rows of one day's stages, each in the order of its table.
// A stage that was not asked for is nil.
type Stages struct {
	Day      Day
	Sessions []Session
	History  []Run
	Features []FeatureRow
	Training []TrainingRow
}
