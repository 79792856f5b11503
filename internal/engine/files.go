package engine

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

// compareFiles compares one partition of a table. It pairs the sides' files by
// name, and returns an entry for each name. group names the table in the file of
// differences.
func compareFiles(ctx context.Context, group string, table Table, partition Partition, files pair[[]File]) ([]report.Table, error) {
	byName := map[string]*pair[File]{}
	for i := range files {
		for _, file := range files[i] {
			if byName[file.Name] == nil {
				byName[file.Name] = new(pair[File])
			}
			if !byName[file.Name][i].Source.Absent() {
				return nil, fmt.Errorf("the %s has two files named %q in %s", roles[i], file.Name, table.Name)
			}
			byName[file.Name][i] = file
		}
	}
	var entries []report.Table
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		a, b := byName[name][0], byName[name][1]
		label := path.Join(group, name)
		if !partition.Whole {
			label = path.Join(group, partition.String(), name)
		}
		entry, err := comparePair(ctx, label, table, a, b)
		if err != nil {
			return nil, err
		}
		locate(&entry, table, partition, name, absentRole(a.Source.Absent(), b.Source.Absent()))
		entries = append(entries, entry)
	}
	return entries, nil
}

func comparePair(ctx context.Context, label string, table Table, a, b File) (report.Table, error) {
	if a.Opaque || b.Opaque {
		return tablediff.CompareBytes(ctx, label, a.Source, b.Source, table.Options)
	}
	for _, files := range []pair[File]{{a, b}, {b, a}} {
		// One side wrote one file for all days, and the other wrote nothing for
		// this day. That is equal if the file has no rows for this day.
		if cut, other := files[0], files[1]; cut.Cut && !other.Cut && (other.Source.Absent() || IsEmpty(other)) {
			if hasRows, err := HasRows(ctx, table, []File{cut}); err != nil || !hasRows {
				return report.Table{Verdict: report.Equal}, err
			}
		}
	}
	entry, err := tablediff.Compare(ctx, label, a.Source, b.Source, table.Options)
	switch {
	case err != nil || entry.Verdict != report.Equal:
	case a.Order != b.Order && entry.Rows > 0 && table.Options.IgnoreRowOrder:
		entry.Forgive(report.Forgiven{Option: "ignore-row-order", What: "days among other days", Count: 1})
	case a.Order != b.Order && entry.Rows > 0:
		entry.Verdict = report.Different
		entry.Form = append(entry.Form, report.Form{Kind: report.DayOrder, Reference: describeOrder(a), Candidate: describeOrder(b)})
	case table.NeedsHeader && entry.Empty:
		entry.Verdict = report.Unchecked
	}
	return entry, err
}

func describeOrder(file File) string {
	if file.Order == "" {
		return "in order of days"
	}
	return fmt.Sprintf("out of the order of days (pattern %.8s)", file.Order)
}

// IsEmpty reports whether a file has no bytes, or none that can be read.
func IsEmpty(file File) bool {
	text, err := file.Source.Open()
	if err != nil {
		return true
	}
	defer text.Close() //nolint:errcheck // only read
	_, err = io.ReadFull(text, make([]byte, 1))
	return err != nil
}

// HasRows reports whether any of a table's files has a row below its header.
func HasRows(ctx context.Context, table Table, files []File) (bool, error) {
	for _, file := range files {
		entry, err := tablediff.Compare(ctx, "", file.Source, file.Source, table.Options.Quiet())
		if err != nil || entry.Rows > 0 {
			return err == nil, err
		}
	}
	return false, nil
}

// ReadText returns a file's table as text.
func ReadText(ctx context.Context, file File) ([]byte, error) {
	reader, err := file.Source.OpenText(ctx)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(reader)
	return text, errors.Join(err, reader.Close())
}

// locate sets a report entry's name, day, file and absent side.
func locate(entry *report.Table, table Table, partition Partition, file string, absent report.Role) {
	entry.Place = report.Place{File: file, Absent: absent}
	if partition.Whole {
		entry.Name = cmp.Or(file, string(table.Name))
	} else {
		entry.Name, entry.Day = path.Join(partition.String(), file), &partition.Day
	}
}

func absentRole(reference, candidate bool) report.Role {
	switch {
	case reference && candidate:
		return report.Both
	case reference:
		return report.Reference
	case candidate:
		return report.Candidate
	}
	return ""
}
