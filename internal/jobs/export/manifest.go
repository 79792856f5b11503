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
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/boatparity/boatparity/boatrace"
)

// ManifestName is the name of the manifest's file in an export.
const ManifestName = "manifest.json"

const manifestVersion = 1

// ErrNewerFormat is the error for a manifest that a later release wrote.
var ErrNewerFormat = errors.New("use a newer release")

// Manifest says what an export holds. Its lists are sorted by table and month.
type Manifest struct {
	Version    int               `json:"version"`
	Formulas   boatrace.Formulas `json:"formulas"`
	Partitions []Record          `json:"partitions"`
	// Removed lists the months that once had rows. They stay listed for good, so
	// that a warehouse that missed some loads still empties them.
	Removed []Key `json:"removed"`
}

// Record describes a partition's file.
type Record struct {
	Key
	File   string `json:"path"` // for other readers; this package derives it from Key
	Rows   int    `json:"rows"`
	SHA256 string `json:"sha256"`
}

func digest(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// readManifest returns the manifest in dir, or an empty one if there is none.
func readManifest(dir string) (Manifest, error) {
	path := filepath.Join(dir, ManifestName)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Manifest{}, nil
	}
	if err != nil {
		return Manifest{}, err
	}
	m, err := ParseManifest(data)
	if errors.Is(err, ErrNewerFormat) {
		return Manifest{}, fmt.Errorf("%s: %w, or another folder", path, err)
	}
	if err != nil {
		return Manifest{}, fmt.Errorf("%s is not the manifest of an export: %w; use another folder, or delete the file and export every month again",
			path, err)
	}
	return m, nil
}

// ParseManifest reads and validates a manifest's file.
func ParseManifest(data []byte) (Manifest, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return Manifest{}, err
	}
	var head struct{ Version int }
	if err := json.Unmarshal(data, &head); err != nil {
		return Manifest{}, withLine(data, err)
	}
	if head.Version > manifestVersion {
		return Manifest{}, fmt.Errorf("it has format version %d, and this program knows only %d: %w", head.Version, manifestVersion, ErrNewerFormat)
	}
	var m Manifest
	if err := json.Unmarshal(data, &m); err != nil {
		return Manifest{}, err
	}
	return m, m.validate()
}

func withLine(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d: %w", 1+bytes.Count(data[:syntax.Offset], []byte("\n")), err)
	}
	return err
}

// validate checks the manifest. It refuses unknown table names in particular,
// because they would end up in paths and scripts.
func (m Manifest) validate() error {
	if m.Version < 1 {
		return errors.New("it has no version")
	}
	if _, err := boatrace.ParseFormulas(string(m.Formulas)); err != nil {
		return err
	}
	keys := m.Keys()
	for i, key := range keys {
		switch {
		case !slices.Contains(Tables(), key.Table):
			return fmt.Errorf("unknown table %q", key.Table)
		case key.Month == 0:
			return fmt.Errorf("an entry of %s has no month", key.Table)
		case i > 0 && keys[i-1] == key:
			return fmt.Errorf("%s is listed twice", key.Path())
		}
	}
	return nil
}

// Find returns the record of a month that is present.
func (m Manifest) Find(key Key) (Record, bool) {
	i := slices.IndexFunc(m.Partitions, func(r Record) bool { return r.Key == key })
	if i < 0 {
		return Record{}, false
	}
	return m.Partitions[i], true
}

// Keys returns the months that are present or removed, in order.
func (m Manifest) Keys() []Key {
	keys := slices.Clone(m.Removed)
	for _, r := range m.Partitions {
		keys = append(keys, r.Key)
	}
	slices.SortFunc(keys, Key.Compare)
	return keys
}

// Merge returns update, plus the months of m that update does not name. Call
// [Manifest.CheckFormulas] first.
func (m Manifest) Merge(update Manifest) Manifest {
	next := m.without(update.Keys())
	next.Version, next.Formulas = manifestVersion, update.Formulas
	next.Partitions = append(next.Partitions, update.Partitions...)
	next.Removed = append(next.Removed, update.Removed...)
	slices.SortFunc(next.Partitions, func(a, b Record) int { return a.Compare(b.Key) })
	slices.SortFunc(next.Removed, Key.Compare)
	return next
}

// CheckFormulas returns an error if a merge would put features of two formula
// sets in one table. The caller puts the name of m's folder in front of the
// message.
func (m Manifest) CheckFormulas(update Manifest) error {
	var months []string
	for _, r := range m.without(update.Keys()).Partitions {
		if r.Table == Features {
			months = append(months, r.Month.String())
		}
	}
	if m.Formulas == update.Formulas || len(months) == 0 {
		return nil
	}
	return fmt.Errorf("holds %s features of %s, and a table has one schema: cover those months too in one run with --formulas %s",
		m.Formulas, strings.Join(months, ", "), update.Formulas)
}

// without returns a copy that lacks the keys, which must be sorted. Its lists
// are not nil, so that JSON gives [] for them.
func (m Manifest) without(keys []Key) Manifest {
	isDropped := func(key Key) bool {
		_, found := slices.BinarySearchFunc(keys, key, Key.Compare)
		return found
	}
	m.Partitions = slices.DeleteFunc(append([]Record{}, m.Partitions...), func(r Record) bool { return isDropped(r.Key) })
	m.Removed = slices.DeleteFunc(append([]Key{}, m.Removed...), isDropped)
	return m
}

// manifestOf returns a manifest of only the changes.
func manifestOf(formulas boatrace.Formulas, changes []Change) Manifest {
	m := Manifest{Version: manifestVersion, Formulas: formulas}
	for _, c := range changes {
		if c.Status == Removed {
			m.Removed = append(m.Removed, c.Key)
		} else {
			m.Partitions = append(m.Partitions, Record{c.Key, c.Path(), c.Rows, digest(c.data)})
		}
	}
	return m
}

// Encode returns the manifest's file.
func (m Manifest) Encode() ([]byte, error) {
	data, err := json.MarshalIndent(m, "", "  ")
	return append(data, '\n'), err
}
