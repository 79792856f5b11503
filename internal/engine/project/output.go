package project

import (
	"errors"
	"io"
	"os"
	"path"
	"path/filepath"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/parts"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// tableOutput is a table that one run wrote: a file, or a table in parts.
type tableOutput struct {
	// name is that of the file, or of the folder or pattern of the parts.
	name string
	// day is the date in the name, if the table's path has one.
	day   calendar.Day
	files []blob.Source
	// inFolder and joined both make it a table in parts. With joined, the user's
	// pattern chose each file.
	inFolder, joined bool
	// rows is the copy of a table that was in a database or a workbook. table is its
	// name there, if the path names all of them.
	rows  table.Source
	table string
}

func (o tableOutput) source() table.Source {
	if !o.rows.Absent() {
		return o.rows
	}
	if !o.inFolder && !o.joined {
		return formats.Location{File: o.files[0]}.Source()
	}
	list := make([]parts.Part, len(o.files))
	for i, file := range o.files {
		list[i] = parts.Part{Path: file.Name, Source: formats.Location{File: file}.Source()}
		if o.inFolder {
			list[i] = formats.Part(file.Name, file)
		}
	}
	return parts.Join(o.name, list)
}

// keepIn copies the files into dir, and reads them there from now on. A copy is
// needed because a file may be a link to one that a later run overwrites.
func (o tableOutput) keepIn(dir string) error {
	if !o.rows.Absent() {
		return nil
	}
	for i := range o.files {
		if o.files[i].Path == "" { // it is in memory
			continue
		}
		from, err := os.Open(o.files[i].Path)
		if err != nil {
			return err
		}
		to, err := os.CreateTemp(dir, "table-")
		if err == nil {
			_, err = io.Copy(to, from)
			o.files[i].Path, err = to.Name(), errors.Join(err, to.Close())
		}
		if err := errors.Join(err, from.Close()); err != nil {
			return err
		}
	}
	return nil
}

// find returns what the table's path matches of a file: the file itself or, if the
// path has no wildcard, a folder that it is in.
func (t *tableSpec) find(file string) (match string, day calendar.Day, ok bool) {
	for match = file; t.path != nil && match != "." && (match == file || !t.path.wild && !t.inDatabase); match = path.Dir(match) {
		if day, fits := t.path.match(match); fits {
			return match, day, true
		}
	}
	return "", 0, false
}

func (t *tableSpec) covers(file string) bool {
	_, _, ok := t.find(file)
	if database, isLog := formats.DatabaseOfLog(file); t.inDatabase && isLog {
		return t.covers(database)
	}
	return ok
}

// outputsOf returns the table's outputs among the files of a run. A folder is one
// table in parts. With Join, so is all that the path matches, day by day.
func (t *tableSpec) outputsOf(o *outcome, names []string) (outputs []tableOutput) {
	if t.printed && o.printed != nil {
		return []tableOutput{{name: stdoutName, files: []blob.Source{*o.printed}}}
	}
	type group struct {
		name string
		day  calendar.Day
	}
	positions := map[group]int{}
	for _, name := range names {
		match, day, ok := t.find(name)
		if _, isLog := formats.DatabaseOfLog(name); !ok || t.inDatabase && isLog {
			continue
		}
		key := group{match, day}
		if t.Join && t.hasDailyFiles() {
			key.name = t.path.text
		} else if t.Join {
			key = group{name: t.path.text}
		}
		if _, known := positions[key]; !known {
			positions[key] = len(outputs)
			outputs = append(outputs, tableOutput{name: key.name, day: day, inFolder: match != name, joined: t.Join})
		}
		output := &outputs[positions[key]]
		output.files = append(output.files, blob.Source{Name: name, Path: filepath.Join(o.files(), name)})
	}
	return outputs
}
