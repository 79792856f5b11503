package tables

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
)

// pairTable holds the share of each pair behind each class, as pair_table.csv
// gives it. A pair without a row has 0.
type pairTable [numClasses]byPair[float64]

// readPairTable reads pair_table.csv, which must have every class.
func readPairTable(repo boatrace.Repository) (*pairTable, error) {
	file, err := csvform.ReadTable(repo.Files, pairsPath,
		csvform.Schema{Keys: []string{classColumn, secondColumn, thirdColumn, shareColumn}})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, badPairTable(0, "", "this needed table is absent: build %s too", Pairs)
	}
	if err != nil {
		return nil, err
	}
	for _, warning := range file.Warnings {
		warn(repo, warning)
	}
	var (
		table pairTable
		found [numClasses]bool
	)
	for _, row := range file.Rows {
		cell := func(name string) string {
			i, _ := file.Column(name)
			return strings.TrimSpace(row.Cell(i))
		}
		c, known := classNamed(cell(classColumn))
		second, _ := file.Number(cell(secondColumn))
		third, _ := file.Number(cell(thirdColumn))
		p, possible := pairBehind(c.course(), second, third)
		if !known || !possible {
			warn(repo, boatrace.Problem{
				Kind: boatrace.UnusedRow, File: pairsPath, Line: row.Line,
				Message: "the row is ignored: its class is unknown, or its courses cannot follow that class",
			})
			continue
		}
		share, ok := file.Number(cell(shareColumn))
		if !ok || share < 0 {
			return nil, badPairTable(row.Line, shareColumn, "%.40q is not a probability", cell(shareColumn))
		}
		*table[c].at(p), found[c] = share, true
	}
	if i := slices.Index(found[:], false); i >= 0 {
		return nil, badPairTable(0, "", "the table lacks the class %s: build %s again", class(i), Pairs)
	}
	return &table, nil
}

// pairBehind returns the pair of the two courses, if it can follow the winner.
func pairBehind(winner boatrace.Course, second, third float64) (pair, bool) {
	for p := range pairsBehind(winner) {
		if float64(p.second) == second && float64(p.third) == third {
			return p, true
		}
	}
	return pair{}, false
}

func badPairTable(line int, name, format string, args ...any) error {
	return &boatrace.Problem{Kind: boatrace.BadTable, File: pairsPath, Line: line, Column: name, Message: fmt.Sprintf(format, args...)}
}
