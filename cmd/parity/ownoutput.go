package main

import (
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/casefile"
)

// ownOutput matches the start of a file that parity wrote.
var ownOutput = regexp.MustCompile(strings.Join([]string{
	`\A\{\s*"version": \d+,\s*"verdict": "`,
	`\A## \S+ (equal|different|could not check)\b`,
	`(?s)\A<!DOCTYPE html>.*<title>parity: `,
	`\A<\?xml .*\n<testsuites name="parity">`,
	`(?ms)^Compared\n.*^(equal[ :]|different:|could not check:)`,
	`\Afile,kind,key,column,reference,candidate\n`,
}, "|"))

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
	return err == nil && ownOutput.Match(start)
}

// isLeftByRun reports whether an untracked file is something that running shards
// leaves in a work tree, and so no part of the code that they must share. An empty
// file may be where the shell is sending this shard's report.
func isLeftByRun(path string) bool {
	info, err := os.Stat(path)
	return err != nil || info.Size() == 0 || filepath.Ext(path) == ".log" || filepath.Ext(path) == ".pyc" || isOwnOutput(path)
}
