package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/cli"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/project"
	"github.com/boatparity/boatparity/internal/engine/render"
)

// This file tells the user's files, which parity must not replace, from its own.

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

// refuseReplacing returns an error if path is a file of the project's input. Where
// the input is the whole project, an earlier output of parity does not count.
func refuseReplacing(path string, p *project.Project) error {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() || p.InputHoldsProject() && isOwnOutput(path) {
		return nil //nolint:nilerr // there is nothing to replace
	}
	if filetree.Within(path, p.InputDir) {
		return refuseInputs(path, path)
	}
	return refuseInputs(path, p.InputDir) // a link in the input may lead to it
}

// isOwnOutput reports whether path is a report, a list of differences or a case
// that parity wrote.
func isOwnOutput(path string) bool {
	if filepath.Ext(path) == casefile.Extension {
		c, err := casefile.Read(path)
		return err == nil && c.Own
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close() //nolint:errcheck // only read
	start, err := io.ReadAll(io.LimitReader(file, 256<<10))
	return err == nil && (render.IsReport(start) || bytes.HasPrefix(start, []byte(compare.DifferencesHeader)))
}

// isLeftByRun reports whether an untracked file is something that running shards
// leaves in a work tree, and so no part of the code that they must share. An empty
// file may be where the shell is sending this shard's report.
func isLeftByRun(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Size() == 0 || filepath.Ext(path) == ".log" || filepath.Ext(path) == ".pyc" || isOwnOutput(path)
}
