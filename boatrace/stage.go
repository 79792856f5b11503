package boatrace

import (
	"fmt"
	"slices"
	"strings"
)

// Stage names one of the tables that a parity check compares.
type Stage string

// The stages, in the order in which they are computed.
const (
	StageSessions Stage = "sessions"
	StageHistory  Stage = "history"
	StageFeatures Stage = "features"
	// StageTraining is the features paired with the results: all that the
	// weights are fitted on. The Python program has no table for it.
	StageTraining Stage = "training"
	// StageWeights is each active predictor's weights, fitted on a whole window.
	StageWeights Stage = "weights"
	// StageIndex is each active predictor's index, in both modes.
	StageIndex Stage = "index"
)

// AllStages returns every stage, in the order in which they are computed.
func AllStages() []Stage { return append(RowStages(), StageWeights, StageIndex) }

// RowStages returns the stages that [Stages] holds. The others are files that
// are published for each predictor.
func RowStages() []Stage { return []Stage{StageSessions, StageHistory, StageFeatures, StageTraining} }

// ValidateRows returns an error unless s is one of [RowStages].
func (s Stage) ValidateRows() error {
	_, err := parseName("stage", string(s), RowStages())
	return err
}

// ParseStage returns the stage of that name.
func ParseStage(name string) (Stage, error) { return parseName("stage", name, AllStages()) }

// parseName returns the one of the known values that is spelled as name.
func parseName[T ~string](kind, name string, known []T) (T, error) {
	if slices.Contains(known, T(name)) {
		return T(name), nil
	}
	names := make([]string, len(known))
	for i, value := range known {
		names[i] = string(value)
	}
	last := len(names) - 1
	return "", fmt.Errorf("unknown %s %q: use %s or %s", kind, name, strings.Join(names[:last], ", "), names[last])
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
