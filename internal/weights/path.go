package weights

import (
	"errors"
	"io/fs"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// Root is the folder in a checkout that has a folder of weights for each
// predictor.
const Root = "data/estimate/stadium/weights"

// Dir returns the folder of a predictor's weights in a checkout.
func Dir(predictorID string) string { return Root + "/" + predictorID }

// Path returns the name of a predictor's weights for the month in a checkout.
func Path(predictorID string, month boatrace.Month) string {
	return Dir(predictorID) + "/" + month.String() + ".csv"
}

// Months returns the months for which a predictor has weights, oldest first.
func Months(files fs.FS, predictorID string) ([]boatrace.Month, error) {
	entries, err := fs.ReadDir(files, Dir(predictorID))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var months []boatrace.Month
	for _, entry := range entries {
		name, isCSV := strings.CutSuffix(entry.Name(), ".csv")
		if month, err := boatrace.ParseMonth(name); isCSV && err == nil {
			months = append(months, month)
		}
	}
	return months, nil
}
