package weightsfile

import (
	"errors"
	"fmt"
	"io/fs"
	"strings"
	"unicode"
	"unicode/utf8"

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

// Predictors returns the names of the folders of weights, whether or not this
// binary knows those predictors. A name with control characters or invalid
// UTF-8 gives a [*boatrace.Problem], because it would end up in logs, terminals
// and the warehouse.
func Predictors(files fs.FS) ([]string, error) {
	entries, err := fs.ReadDir(files, Root)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, &boatrace.Problem{Kind: boatrace.Unreadable, File: Root, Message: err.Error()}
	}
	var ids []string
	for _, entry := range entries {
		switch id := entry.Name(); {
		case entry.Type().IsRegular():
		case !utf8.ValidString(id) || strings.ContainsFunc(id, unicode.IsControl):
			return nil, &boatrace.Problem{
				Kind: boatrace.Unreadable, File: Root, Message: fmt.Sprintf("the name of the folder %q is not plain text: rename it", id),
			}
		default:
			ids = append(ids, id)
		}
	}
	return ids, nil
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
