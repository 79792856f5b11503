package main

import (
	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/report"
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
