package export

import (
	"context"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/optimized"
)

// Collect returns every table's partitions for a window of whole months.
func Collect(ctx context.Context, repo boatrace.Repository, formulas boatrace.Formulas, months boatrace.Window) ([]Partition, error) {
	fc, err := optimized.NewFeatureContext(repo, formulas, months)
	if err != nil {
		return nil, err
	}
	races := Races{Formulas: formulas}
	err = optimized.Walk(ctx, fc, func(day boatrace.Day) (Day, error) { return ReadDay(fc, day) }, races.Add)
	if err != nil {
		return nil, err
	}
	partitions := races.Partitions
	for month := range months.Months() {
		partition, err := ReadWeights(repo, month, nil)
		if err != nil {
			return nil, err
		}
		partitions = append(partitions, partition)
	}
	return partitions, nil
}

// Day is what an export takes from one day's files.
type Day struct {
	Features []boatrace.FeatureRow
	Placings []boatrace.Placing
}

// ReadDay returns one day's features and placings.
func ReadDay(fc *optimized.FeatureContext, day boatrace.Day) (Day, error) {
	features, err := fc.Features(day)
	if err != nil {
		return Day{}, err
	}
	placings, err := fc.Placings(day)
	return Day{features, placings}, err
}
