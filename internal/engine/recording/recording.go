// Package recording is the stored form of a side's answers:
//
//	<formulas>/<stage>/<day>.csv   a day's table, header included
//	<formulas>/recording.json      the [Manifest]
//
// A folder of tables without manifests is read alike.
package recording

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
)

const (
	version      = 1
	manifestName = "recording.json"
)

// Manifest says what one formula set's tables were made from.
type Manifest struct {
	Version int               `json:"version"`
	Window  boatrace.Window   `json:"window"`
	Side    string            `json:"side"`
	Build   string            `json:"build"`
	Inputs  fingerprint.Files `json:"inputs"`
}

// Recording is a folder of tables.
type Recording struct {
	dir string
	// Manifests has an entry for each formula set that has a manifest.
	Manifests map[boatrace.Formulas]*Manifest
}

// Open reads the manifests in dir.
func Open(dir string) (*Recording, error) {
	if _, err := os.ReadDir(dir); err != nil {
		return nil, err
	}
	r := &Recording{dir: dir, Manifests: map[boatrace.Formulas]*Manifest{}}
	for _, formulas := range boatrace.AllFormulas() {
		path := filepath.Join(dir, string(formulas), manifestName)
		text, err := os.ReadFile(path)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return nil, err
		}
		if r.Manifests[formulas], err = parseManifest(text); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return r, nil
}

// Table returns a day's table. One that is not there is [fs.ErrNotExist].
func (r *Recording) Table(formulas boatrace.Formulas, stage boatrace.Stage, day boatrace.Day) ([]byte, error) {
	return os.ReadFile(tablePath(filepath.Join(r.dir, string(formulas)), stage, day))
}

func tablePath(dir string, stage boatrace.Stage, day boatrace.Day) string {
	return filepath.Join(dir, string(stage), day.String()+".csv")
}

func parseManifest(text []byte) (*Manifest, error) {
	// The version is read alone, since a later one may change any other field.
	var head struct {
		Version int `json:"version"`
	}
	if err := json.Unmarshal(text, &head); err != nil {
		return nil, fmt.Errorf("not a recording's manifest: %w", err)
	}
	if head.Version > version {
		return nil, fmt.Errorf("the recording has format version %d, and this parity reads up to %d: use a newer parity", head.Version, version)
	}
	var manifest Manifest
	if err := json.Unmarshal(text, &manifest); err != nil {
		return nil, fmt.Errorf("not a recording's manifest: %w", err)
	}
	if manifest.Version < 1 || manifest.Inputs == nil {
		return nil, errors.New("not a recording's manifest: it lacks a version or inputs")
	}
	return &manifest, nil
}

// Changed names the inputs of a stage that are not now what they were, on the
// days of the window that were recorded. If there are none, it is not known.
func (m *Manifest) Changed(now fingerprint.Files, formulas boatrace.Formulas, window boatrace.Window, stage boatrace.Stage) (changed []string, known bool) {
	shared := boatrace.Window{First: max(window.First, m.Window.First), Last: min(window.Last, m.Window.Last)}
	if shared.Last < shared.First {
		return nil, false
	}
	for _, name := range fingerprint.Inputs(formulas, shared, stage) {
		if m.Inputs[name] != now[name] {
			changed = append(changed, name)
		}
	}
	return changed, true
}
