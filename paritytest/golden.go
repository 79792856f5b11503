package paritytest

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/typedtext"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Golden is [Equal] with the file testdata/NAME.golden as want. The name may hold
// slashes, as that of a subtest does.
//
// To write the file, run the test with GOLDIE_UPDATE=1 in the environment, as for
// goldie's files. That has no effect if CI is set, so that a build cannot approve
// its own output.
//
// The file is text with a line for each row, and keeps every value's type. A
// [File] of CSV is stored as it is. No option changes what is stored.
func Golden(tb testing.TB, name string, got any, options ...Option) bool {
	tb.Helper()
	s, err := newSettings(options)
	if err == nil {
		err = s.requireGolden(name, got)
	}
	if err != nil {
		tb.Errorf("%v", err)
	}
	return err == nil
}

func (s *settings) requireGolden(name string, got any) error {
	if !filepath.IsLocal(name) {
		return fmt.Errorf("the name %q must be a path inside testdata", name)
	}
	path := filepath.Join("testdata", name+".golden")
	source, err := oneTable(got)
	if err != nil {
		return couldNotCheck(err)
	}
	var stored bytes.Buffer
	extension, err := formats.Store(context.Background(), &stored, source, s.Hints())
	if err != nil {
		return couldNotCheck(err)
	}
	asked, _ := strconv.ParseBool(os.Getenv("GOLDIE_UPDATE"))
	if asked && os.Getenv("CI") == "" {
		// Only a file that passes is written, so an empty table replaces no good one.
		if err := s.requireEqual(goldenTable(path, stored.Bytes(), extension), source); err != nil {
			return fmt.Errorf("%s was not written: %w", path, err)
		}
		return atomicfile.Write(path, stored.Bytes())
	}
	advice := "run the test with GOLDIE_UPDATE=1"
	if os.Getenv("CI") != "" {
		advice += " where CI is not set"
	}
	golden, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s does not exist: to write it, %s", path, advice)
	}
	if err == nil {
		err = s.requireEqual(goldenTable(path, golden, extension), source)
	}
	if err != nil {
		return fmt.Errorf("%w\nIf got is right, %s to write %s again", err, advice, path)
	}
	return nil
}

// oneTable returns got as one table, which a folder is too.
func oneTable(got any) (table.Source, error) {
	path, source, err := operand("got", got)
	if err != nil || !source.Absent() {
		return source, err
	}
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		return formats.Folder(path), nil
	}
	return formats.Parse(path).Source(), nil
}

// goldenTable returns the table in a golden file, whose name gives no format. One
// that is not typed text is TSV if got has that extension, and otherwise CSV.
func goldenTable(path string, content []byte, extensionOfGot string) table.Source {
	format := "csv"
	switch {
	case typedtext.Begins(content):
		format = typedtext.Format.Name
	case extensionOfGot == ".tsv":
		format = "tsv"
	}
	return formats.Location{File: blob.Bytes(path, content)}.SourceAs(format)
}
