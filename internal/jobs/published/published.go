// Package published computes the "weights" and "index" stages. It runs the jobs
// that publish those files, and stacks all predictors' files into one table for
// each stage. It writes nothing.
package published

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/index"
	"github.com/boatparity/boatparity/internal/jobs/weights"
	"github.com/boatparity/boatparity/internal/shared/predictor"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/internal/shared/weightsfile"
)

// Weights returns the weights stage: each predictor fitted on the window. A
// predictor for which the job would write no file has no rows.
func Weights(
	ctx context.Context, repo boatrace.Repository, formulas boatrace.Formulas, predictors predictor.Set, window boatrace.Window,
) ([]byte, error) {
	table, _, err := weights.Collect(ctx, repo, formulas, window, predictors.Components())
	if err != nil {
		return nil, err
	}
	var files []stagetext.Published
	for _, p := range predictors {
		file, err := table.Fit(ctx, p.Components, window)
		if _, unfit := errors.AsType[weights.UnfitError](err); unfit {
			file = &weightsfile.File{Components: p.Components}
		} else if err != nil {
			return nil, err
		}
		records, err := split(file.Bytes())
		if err != nil {
			return nil, fmt.Errorf("the weights of %s: %w", p.ID, err)
		}
		files = append(files, stagetext.Published{Predictor: p.ID, Records: records})
	}
	return stagetext.Stack(files), nil
}

// Index returns one day of the index stage: each predictor's file in the daily
// mode, and then each one's in the realtime mode.
func Index(repo boatrace.Repository, formulas boatrace.Formulas, predictors predictor.Set, day boatrace.Day) ([]byte, error) {
	job := index.Job{Repo: repo, Formulas: formulas, Day: day, Predictors: predictors}
	var files []stagetext.Published
	for _, mode := range []index.Mode{index.Daily, index.Realtime} {
		texts, err := job.Preview(mode)
		if err != nil {
			return nil, err
		}
		for i, p := range predictors {
			records, err := split(texts[i])
			if err != nil {
				return nil, fmt.Errorf("the index of %s for %s: %w", p.ID, day, err)
			}
			files = append(files, stagetext.Published{Predictor: p.ID, Records: records})
		}
	}
	return stagetext.Stack(files), nil
}

// split returns a file's records. It fails unless writing them gives the same
// bytes, so that stacking cannot hide a change of quoting or line ends.
func split(text []byte) ([][]string, error) {
	records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
	if err != nil {
		return nil, err
	}
	var again []byte
	for _, record := range records {
		again = stagetext.AppendRecord(again, record)
	}
	if len(records) == 0 || !bytes.Equal(again, text) {
		return nil, errors.New("the file is not CSV with a header, LF line ends and minimal quoting")
	}
	return records, nil
}
