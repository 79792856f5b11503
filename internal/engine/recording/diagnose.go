package recording

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine"
	"github.com/boatparity/boatparity/internal/engine/fingerprint"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// filesListed is how many changed inputs a report names.
const filesListed = 50

// Diagnose implements [engine.Recorded].
func (s *Side) Diagnose(c engine.Circumstances) (*report.Recording, string) {
	d := diagnosis{Circumstances: c, folder: s.folders[c.Job.Variant], inputs: s.pipeline.Inputs, changed: map[*take][]string{}}
	for i, group := range c.Groups {
		for _, entry := range group.Tables {
			if entry.Verdict == report.Different && (d.found == nil || d.found.SameInputs == "") {
				d.addDifference(c.Job.Tables[i].Name, group.Name, entry)
			}
		}
	}
	if !d.differs {
		d.addAgreement()
	}
	return d.found, d.build
}

type diagnosis struct {
	engine.Circumstances
	folder  *folder
	inputs  engine.Inputs
	changed map[*take][]string // cache: the inputs that changed since each take

	differs bool
	found   *report.Recording
	build   string
}

// addDifference lists the changed inputs of the first differing table, and notes
// whether a later table differs although its inputs did not change.
func (d *diagnosis) addDifference(table report.TableName, group string, entry report.Table) {
	partition, window := engine.Partition{Whole: true}, d.Job.Window
	if entry.Day != nil {
		partition, window = engine.Partition{Day: *entry.Day}, new(calendar.Only(*entry.Day))
	}
	slot := slotOf(table, partition, d.Job.Window)
	t, isFirst := d.folder.find(slot), !d.differs
	d.differs = true
	if t == nil || t.Inputs == nil || !isFirst && d.found == nil {
		return
	}
	changed := d.changedInputs(t, window, table)
	if isFirst {
		d.begin(t, changed)
		d.found.Altered, d.found.LineEnds = d.folder.altered(t, slot)
	}
	if len(changed) > 0 {
		return
	}
	if altered, _ := d.folder.altered(t, slot); altered == "" {
		d.found.SameInputs = path.Join(group, entry.Name)
	}
}

// addAgreement fills in the diagnosis when no table differs. It lists every
// changed input of the recorded days, even one that no checked table reads.
func (d *diagnosis) addAgreement() {
	var newest *take
	var changed []string
	altered := report.Recording{}
	for i := range d.folder.takes {
		t, used := &d.folder.takes[i], false
		for _, partition := range d.Job.Partitions() {
			for _, table := range d.Job.TablesIn(partition) {
				slot := slotOf(table.Name, partition, d.Job.Window)
				if _, holds := t.Tables[slot]; holds && t.Inputs != nil {
					used = true
					if altered.Altered == "" {
						altered.Altered, altered.LineEnds = d.folder.altered(t, slot)
					}
				}
			}
		}
		if !used {
			continue
		}
		window := d.Job.Window
		if window != nil && t.Window != nil {
			window = &calendar.Window{First: max(window.First, t.Window.First), Last: min(window.Last, t.Window.Last)}
		}
		changed = append(changed, d.changedInputs(t, window, "")...)
		if newest == nil {
			newest = t
		}
	}
	if newest != nil {
		d.begin(newest, slices.Compact(slices.Sorted(slices.Values(changed))))
		d.found.Altered, d.found.LineEnds = altered.Altered, altered.LineEnds
	}
}

func (d *diagnosis) begin(t *take, changed []string) {
	listed := min(len(changed), filesListed)
	d.build = "recorded from " + t.Side + ", " + t.Build
	d.found = &report.Recording{
		DataChanged: listed > 0, Files: changed[:listed], OmittedFiles: len(changed) - listed,
		OtherBuild: d.Other.Name != t.Side || d.Other.Build != t.Build,
	}
}

// changedInputs names the changed files that can affect a table in the window.
// An empty table name stands for any table.
func (d *diagnosis) changedInputs(t *take, window *calendar.Window, table report.TableName) []string {
	if _, known := d.changed[t]; !known {
		d.changed[t] = t.Inputs.Changed(d.Inputs)
	}
	if d.inputs.Affects == nil || window == nil {
		return d.changed[t]
	}
	return slices.DeleteFunc(slices.Clone(d.changed[t]), func(name string) bool {
		return !d.inputs.Affects(name, d.Job.Variant, *window, table)
	})
}

// altered returns the first of a slot's files whose bytes changed after it was
// recorded, and whether only its line ends changed.
func (f *folder) altered(t *take, s slot) (name string, lineEnds bool) {
	for _, file := range t.Tables[s] {
		name = filepath.Join(f.dir, s.path(file))
		now := fingerprint.Take(os.DirFS(f.dir), []string{s.path(file)})
		if slices.Contains(slices.Collect(maps.Values(now)), file.SHA256) {
			continue
		}
		text, err := os.ReadFile(name)
		if err != nil {
			continue // the check has reported that
		}
		unix := bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))
		if file.SHA256 != "" {
			return name, fmt.Sprintf("%x", sha256.Sum256(unix)) == file.SHA256
		}
		// An older manifest has no hashes. But parity wrote the manifest with LF,
		// so if it and this file now have CRLF, both were converted.
		if f.crlf && len(unix) < len(text) {
			return name, true
		}
	}
	return "", false
}
