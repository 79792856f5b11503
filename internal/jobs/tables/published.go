package tables

import (
	"io/fs"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
)

// PublishedRaces returns how many races went into a table's file in a checkout.
// It returns false if the file is absent, damaged or has no such count. Of the
// two files of [Suji], only kimarite_table.csv has a count, because the other
// may list a race twice.
func PublishedRaces(files fs.FS, path string) (races int, known bool) {
	hasTotalRow := path == calibrationPath || path == logLossPath
	if !hasTotalRow && path != boatrace.CourseRatesPath && path != techniquesPath && path != pairsPath {
		return 0, false
	}
	file, err := csvform.ReadTable(files, path, csvform.Schema{Keys: []string{countColumn}})
	if err != nil {
		return 0, false
	}
	rows := file.Rows
	if hasTotalRow && len(rows) > 0 {
		rows = rows[len(rows)-1:]
	}
	counts, _ := file.Column(countColumn)
	for _, row := range rows {
		n, ok := file.Number(row.Cell(counts))
		if !ok {
			return 0, false
		}
		races += int(n)
	}
	return races, true
}
