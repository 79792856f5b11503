package tables

import (
	"bytes"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/coverage"
	"github.com/boatparity/boatparity/internal/repo/problems"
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

// ProtectPublished keeps an incomplete checkout from emptying published tables.
// It refuses the output if a table of the whole history has collapsed. The two
// tables that score predictions are only left out, with a warning, because
// nothing else depends on them. Narrowed dates explain any count but zero.
func (o *Output) ProtectPublished(repo boatrace.Repository, dates Dates) error {
	var safe []File
	for _, file := range o.Files {
		races, counted := file.Races, file.Path
		// A model's file has no count, and the course rates may have been made
		// elsewhere, so the pair table says how long the history was.
		if file.Path == dailyModelPath || file.Path == realtimeModelPath || file.Path == boatrace.CourseRatesPath {
			races, counted = o.Results, pairsPath
		}
		before, known := PublishedRaces(repo.Files, counted)
		_, err := fs.Stat(repo.Files, file.Path)
		lost := races == 0 && (before > 0 || !known) ||
			dates == Dates{} && (coverage.Collapsed(races, before) || dropsAMonth(repo.Files, file))
		switch {
		case err != nil || !lost:
			safe = append(safe, file)
		case file.Path == logLossPath || file.Path == calibrationPath:
			warn(repo, boatrace.Problem{
				Kind: problems.CollapsedData, File: file.Path,
				Message: "the checkout lacks predictions or results that this table scores, so it stays; --force replaces it",
			})
		default:
			return fmt.Errorf("refusing to replace %s: the history has collapsed to %s, from %d; complete the checkout, or use --force",
				file.Path, problems.Count(races, "race"), before)
		}
	}
	o.Files = safe
	return nil
}

// dropsAMonth reports whether the file is a log-loss table that lacks a month of
// the published one.
func dropsAMonth(files fs.FS, file File) bool {
	if file.Path != logLossPath {
		return false
	}
	published, err := csvform.ReadTable(files, file.Path, csvform.Schema{Keys: []string{monthColumn}})
	return err == nil && slices.ContainsFunc(published.Rows, func(row csvform.Row) bool {
		month := strings.TrimSpace(row.Cell(published.KeyColumn()))
		_, err := boatrace.ParseMonth(month)
		return err == nil && !bytes.Contains(file.Data, []byte("\n"+month+","))
	})
}
