package boatrace

// Values holds a boat's value for each [Component]. A value that is missing,
// or was not computed, is NaN.
type Values [numComponents]float64

// FeatureRow is one boat of one race: a row of the features stage.
type FeatureRow struct {
	Race   RaceCode
	Day    Day // the day of the file that lists the race
	Boat   Boat
	Label  string // レース回 without leading zeros, such as "1R"
	Values Values
}

// TrainingRow is a feature row paired with a place in which the boat finished.
type TrainingRow struct {
	FeatureRow
	Place Place
}
