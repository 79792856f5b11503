// Package recording stores a side's answers, and reads them back as a side.
// Each variant has a folder, which is named "tables" if there are no variants:
//
//	<variant>/recording.json         the manifest
//	<variant>/<table>/<day>.csv      a day's table, header included
//	<variant>/<table>/<A..B>.csv     a table that is not daily, for that window
//	<variant>/<table>/<day>/<file>   a table of several files
//
// A table with types is stored as typed text, with the extension .table.
// A folder of tables without a manifest can be read too.
package recording

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

const (
	// Version 2 adds tables with types, and headers. A recording that has neither
	// is written as version 1.
	version      = 2
	manifestName = "recording.json"
)

// manifest describes the latest run of "parity record", and the earlier runs whose
// tables are still stored.
type manifest struct {
	Version int `json:"version"`
	take
	Earlier []take `json:"earlier,omitempty"`
}

// take is one run of the record command.
type take struct {
	Window *calendar.Window  `json:"window,omitempty"`
	Side   string            `json:"side"`
	Build  string            `json:"build"`
	Inputs fingerprint.Files `json:"inputs"`
	// AnyOrder lists the tables that were cut into days with their order ignored.
	AnyOrder []report.TableName `json:"any_order,omitempty"`
	// Tables holds the files of each "<table>/<partition>" that was recorded.
	// Older manifests lack it.
	Tables map[slot][]storedFile `json:"tables"`
}

type storedFile struct {
	Name string `json:"name,omitempty"`
	// Extension is as [formats.Store] returned it, or "" for .csv.
	Extension string `json:"extension,omitempty"`
	SHA256    string `json:"sha256,omitempty"`
	Cut       bool   `json:"cut,omitempty"`
	Order     string `json:"order,omitempty"`
	Spacing   string `json:"spacing,omitempty"`
}

// slot is one partition of one table: "<table>/<day>" or "<table>/<A..B>".
type slot string

func slotOf(table report.TableName, partition engine.Partition, window *calendar.Window) slot {
	if partition.Whole && window != nil {
		return slot(path.Join(string(table), window.String()))
	}
	return slot(path.Join(string(table), partition.String()))
}

// split returns the slot's table, and its day or window if it has one.
func (s slot) split() (table report.TableName, days calendar.Window, hasDays bool) {
	name, partition, _ := strings.Cut(string(s), "/")
	days, err := calendar.ParseWindow(partition)
	return report.TableName(name), days, err == nil
}

// path returns a file's name in the variant's folder.
func (s slot) path(file storedFile) string {
	return formats.StoredName(string(s), file.Name, file.Extension)
}

// headersSlot holds a table's [engine.Output.Headers], as of a run on that window.
func headersSlot(table report.TableName, window *calendar.Window) slot {
	return slot(fmt.Sprint(table, headersMark, window))
}

const headersMark = "/headers-"

func folderOf(dir string, variant report.Variant) string {
	return filepath.Join(dir, cmp.Or(string(variant), "tables"))
}

// folder is the recording of one variant.
type folder struct {
	dir string
	// takes are newest first. A folder without a manifest gets a single take with
	// nil Inputs.
	takes []take
	// crlf says that the manifest's own line ends were rewritten.
	crlf bool
}

func readFolder(dir string, pipeline *engine.Pipeline) (*folder, error) {
	name := filepath.Join(dir, manifestName)
	m := &manifest{}
	text, err := os.ReadFile(name)
	if err == nil {
		m, err = parseManifest(text)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if m.Tables == nil {
		m.Tables = findTables(dir, pipeline, m.Window)
	}
	return &folder{dir: dir, takes: append([]take{m.take}, m.Earlier...), crlf: strings.Contains(string(text), "\r\n")}, nil
}

// findTables lists the daily tables on disk, for a folder whose manifest is
// absent or lists none. If window is not nil, it lists every day of the window
// for each table that has a folder, so that a missing file is noticed.
func findTables(dir string, pipeline *engine.Pipeline, window *calendar.Window) map[slot][]storedFile {
	found := map[slot][]storedFile{}
	for _, table := range pipeline.Tables {
		entries, err := os.ReadDir(filepath.Join(dir, string(table.Name)))
		if err != nil || !table.Daily {
			continue
		}
		var days []calendar.Day
		for _, entry := range entries {
			if day, err := calendar.ParseDay(strings.TrimSuffix(entry.Name(), ".csv")); err == nil {
				days = append(days, day)
			}
		}
		if window != nil {
			days = window.Days()
		}
		for _, day := range days {
			found[slotOf(table.Name, engine.Partition{Day: day}, nil)] = []storedFile{{}}
		}
	}
	return found
}

func parseManifest(text []byte) (*manifest, error) {
	// Decode the version first, because a newer format may change any other
	// field.
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, fmt.Errorf("not a recording's manifest: %w", err)
	}
	if head.Version > version {
		return nil, fmt.Errorf("the recording has format version %d, and this parity reads up to %d: use a newer parity", head.Version, version)
	}
	var m manifest
	if err := json.Unmarshal(text, &m); err != nil {
		return nil, fmt.Errorf("not a recording's manifest: %w", err)
	}
	if m.Version < 1 || m.Inputs == nil {
		return nil, errors.New("not a recording's manifest: it lacks a version or inputs")
	}
	for _, t := range append([]take{m.take}, m.Earlier...) {
		for s, files := range t.Tables {
			for _, file := range files {
				if !filepath.IsLocal(s.path(file)) {
					return nil, fmt.Errorf("it lists %q, which is outside the recording", s.path(file))
				}
			}
		}
	}
	return &m, nil
}

// find returns the take that holds a slot, or nil.
func (f *folder) find(s slot) *take {
	for i := range f.takes {
		if _, ok := f.takes[i].Tables[s]; ok {
			return &f.takes[i]
		}
	}
	return nil
}
