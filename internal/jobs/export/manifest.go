package export

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/boatrace"
)

const (
	manifestName    = "manifest.json"
	manifestVersion = 1
)

// manifest says what an export holds. Its lists are sorted by table and month.
type manifest struct {
	Version    int               `json:"version"`
	Formulas   boatrace.Formulas `json:"formulas"`
	Partitions []record          `json:"partitions"`
	// Removed lists the months that had rows once. They stay listed, since a
	// warehouse may have missed any number of loads.
	Removed []Key `json:"removed"`
}

// record describes a partition's file.
type record struct {
	Key
	File   string `json:"path"` // for other readers; this package goes by the key
	Rows   int    `json:"rows"`
	SHA256 string `json:"sha256"`
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// readManifest returns the manifest in dir, or an empty one if there is none.
func readManifest(dir string) (manifest, error) {
	path := filepath.Join(dir, manifestName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return manifest{}, nil
	}
	if err != nil {
		return manifest{}, err
	}
	m, err := parseManifest(data)
	if m.Version > manifestVersion {
		return manifest{}, fmt.Errorf("%s has format version %d, and this boatindex knows only %d: use a newer boatindex, or another folder",
			path, m.Version, manifestVersion)
	}
	if err != nil {
		return manifest{}, fmt.Errorf("%s is not the manifest of an export: %w; use another folder, or delete the file and export every month again",
			path, err)
	}
	return m, nil
}

// parseManifest returns the version even if the rest does not fit this one.
func parseManifest(data []byte) (manifest, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return manifest{}, err
	}
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return manifest{}, withLine(data, err)
	}
	m := manifest{Version: head.Version}
	if err := json.Unmarshal(data, &m); err != nil {
		return m, err
	}
	return m, m.validate()
}

func withLine(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	return err
}

// validate refuses unknown names, which would go into paths and scripts.
func (m manifest) validate() error {
	if m.Version < 1 {
		return errors.New("it has no version")
	}
	if _, err := boatrace.ParseFormulas(string(m.Formulas)); err != nil {
		return err
	}
	keys := slices.Clone(m.Removed)
	for _, r := range m.Partitions {
		keys = append(keys, r.Key)
	}
	for i, key := range keys {
		switch {
		case !slices.Contains(tables, key.Table):
			return fmt.Errorf("unknown table %q", key.Table)
		case key.Month == 0:
			return fmt.Errorf("an entry of %s has no month", key.Table)
		case slices.Contains(keys[:i], key):
			return fmt.Errorf("%s is listed twice", key.Path())
		}
	}
	return nil
}

func (m manifest) find(key Key) (record, bool) {
	i := slices.IndexFunc(m.Partitions, func(r record) bool { return r.Key == key })
	if i < 0 {
		return record{}, false
	}
	return m.Partitions[i], true
}

// after returns the manifest once the changes are made.
func (m manifest) after(formulas boatrace.Formulas, changes []Change) manifest {
	next := manifest{Version: manifestVersion, Formulas: formulas, Partitions: []record{}, Removed: []Key{}}
	next.Partitions = append(next.Partitions, m.Partitions...)
	next.Removed = append(next.Removed, m.Removed...)
	for _, c := range changes {
		next.Partitions = slices.DeleteFunc(next.Partitions, func(r record) bool { return r.Key == c.Key })
		next.Removed = slices.DeleteFunc(next.Removed, func(key Key) bool { return key == c.Key })
		if c.Status == Removed {
			next.Removed = append(next.Removed, c.Key)
		} else {
			next.Partitions = append(next.Partitions, record{c.Key, c.Path(), c.Rows, digest(c.data)})
		}
	}
	slices.SortFunc(next.Partitions, func(a, b record) int { return a.compare(b.Key) })
	slices.SortFunc(next.Removed, Key.compare)
	return next
}

func (m manifest) encode() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}
