package main

import (
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/render"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

// exitBy gives the exit code of a verdict that has already been printed.
func exitBy(verdict report.Verdict, err error) error {
	switch {
	case err != nil || verdict == report.Equal:
		return err
	case verdict == report.Different:
		return cli.Exit(cli.ExitFound, nil)
	}
	return cli.Exit(cli.ExitCouldNotCheck, nil)
}

// refuseInputs returns an error if writing out would replace one of the inputs,
// or a file in one that is a folder.
func refuseInputs(out string, inputs ...string) error {
	for _, input := range inputs {
		if filetree.Holds(input, out) {
			return cli.Usagef("%s is an input of this run, so it is not replaced: write to another file", out)
		}
	}
	return nil
}

// withCommandOutput adds to the error of a command that failed how to repeat
// it, and what it wrote to stderr.
func withCommandOutput(err error) error {
	crash, ok := errors.AsType[*process.Error](err)
	if !ok {
		return err
	}
	if crash.Command != "" {
		err = fmt.Errorf("%w\n  To repeat it: %s", err, crash.Command)
	}
	if crash.Stderr != "" {
		err = fmt.Errorf("%w\n%s", err, render.Quoted(crash.Stderr))
	}
	return err
}
