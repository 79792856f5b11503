package harness

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"

	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/recording"
)

// Record stores a side's tables in dir, for [Dir] to read, with the
// fingerprints of their inputs. It replaces an earlier recording of the same
// formulas whole, and only once every table is there. Before it does, it calls
// approve, unless that is nil, and stops at its error.
func Record(ctx context.Context, side Side, dir string, options Options, approve func() error) error {
	description := side.Describe()
	jobs, err := options.jobs(description, Description{Name: "a recording", Stages: textStages()})
	if err != nil {
		return err
	}
	if err := requireRace(jobs[0]); err != nil {
		return err
	}
	release, err := recording.Claim(ctx, dir)
	if err != nil {
		return err
	}
	defer release()
	files := &watchedFiles{ctx: ctx, files: options.Repo.Files}
	manifest := recording.Manifest{
		Window: options.Window, Side: description.Name, Build: description.Build,
		Inputs: fingerprint.Take(files, options.Window),
	}

	done, total := 0, len(jobs)*len(jobs[0].Days)
	var writers []*recording.Writer
	for _, job := range jobs {
		writer, err := recording.NewWriter(dir, job.Formulas)
		if err != nil {
			return err
		}
		defer writer.Close()
		writers = append(writers, writer)
		hasRows := false
		err = runSide(ctx, side, job, func(output Output) error {
			done++
			options.progress(done, total)
			hasRows = hasRows || output.hasRows()
			return addTables(writer, job, output)
		})
		if err != nil {
			return err
		}
		if !hasRows {
			return fmt.Errorf("%s gave no row to record (%s formulas)", description.Name, job.Formulas)
		}
	}

	if !maps.Equal(manifest.Inputs, fingerprint.Take(files, options.Window)) {
		return errors.Join(ctx.Err(), errors.New("the inputs did not stay the same while they were recorded"))
	}
	if approve != nil {
		if err := approve(); err != nil {
			return err
		}
	}
	for _, writer := range writers {
		if err := writer.Commit(manifest); err != nil {
			return err
		}
	}
	return nil
}

func addTables(writer *recording.Writer, job Job, output Output) error {
	for _, stage := range job.Stages {
		if len(output.Tables[stage]) == 0 {
			return fmt.Errorf("the side has no %s table for %s", stage, output.Day)
		}
		if err := writer.Add(stage, output.Day, output.Tables[stage]); err != nil {
			return err
		}
	}
	return nil
}

func (o Output) hasRows() bool {
	for _, table := range o.Tables {
		if bytes.Contains(bytes.TrimSpace(table), []byte("\n")) {
			return true
		}
	}
	return false
}
