package engine

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// compareFiles compares one partition of a table. It pairs the sides' files by
// name, and returns an entry for each name. group names the table in the file of
// differences. A file that cannot be read gets an entry with the error, so that
// it does not hide the others. newObserver may be nil.
func compareFiles(ctx context.Context, group string, t Table, partition Partition, files pair[[]File], newObserver observerFactory) ([]report.Table, error) {
	byName := map[string]*pair[File]{}
	for i := range files {
		for _, file := range files[i] {
			if byName[file.Name] == nil {
				byName[file.Name] = new(pair[File])
			}
			if !byName[file.Name][i].Source.Absent() {
				return nil, fmt.Errorf("the %s has two files named %q in %s", roles[i], file.Name, t.Name)
			}
			byName[file.Name][i] = file
		}
	}
	var entries []report.Table
	options := *t.Options
	options.IsPart = !partition.Whole || len(byName) > 1 && !t.Unrelated
	t.Options = &options
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		a, b := byName[name][0], byName[name][1]
		name := options.MaskPath(name)
		label := path.Join(group, name)
		if !partition.Whole {
			label = path.Join(group, partition.String(), name)
		}
		options.SameSpacing = a.Spacing != "" && a.Spacing == b.Spacing
		if newObserver != nil {
			options.Observer = newObserver(ctx, name, pair[File]{a, b}, &options)
		}
		entry, err := comparePair(ctx, label, t, a, b)
		if ctx.Err() != nil {
			return nil, context.Cause(ctx)
		}
		if err != nil {
			entry = report.Table{Verdict: report.Unchecked, Error: t.redactIfMasked(err).Error()}
		}
		locate(&entry, t, partition, name, absentRole(a.Source.Absent(), b.Source.Absent()))
		entries = append(entries, entry)
	}
	return entries, nil
}

// withHeaders adds to files the header of each file that only the other side has
// for this day.
func withHeaders(files, others []File, headers map[string]File) []File {
	if len(headers) == 0 {
		return files
	}
	has := map[string]bool{}
	for _, file := range files {
		has[file.Name] = true
	}
	for _, other := range others {
		if header, written := headers[other.Name]; written && !has[other.Name] {
			files = append(slices.Clip(files), header)
		}
	}
	return files
}

// comparePair compares two files of the same name, one of which may be absent.
func comparePair(ctx context.Context, label string, t Table, a, b File) (report.Table, error) {
	if a.Opaque != nil || b.Opaque != nil {
		return compare.Bytes(ctx, label, a.Opaque, b.Opaque, t.Options)
	}
	for _, files := range []pair[File]{{a, b}, {b, a}} {
		// One side wrote one file for all days, and the other wrote nothing for
		// this day. That is equal if the file has no rows for this day.
		if cut, other := files[0], files[1]; cut.Cut && !other.Cut && (other.Source.Absent() || IsEmpty(ctx, t, other)) {
			if hasRows, err := HasRows(ctx, t, []File{cut}); err != nil || !hasRows {
				return report.Table{Verdict: report.Equal}, err
			}
		}
	}
	entry, err := compare.Tables(ctx, label, a.Source, b.Source, t.Options)
	if err != nil && turnsOutOpaque(ctx, t, a) && turnsOutOpaque(ctx, t, b) {
		return compare.Bytes(ctx, label, a.OpaqueIfUnreadable, b.OpaqueIfUnreadable, t.Options)
	}
	interleaved := !sameOrder(a, b) && entry.Rows > 0 && !entry.Unordered
	switch {
	case err != nil || entry.Verdict != report.Equal:
	case interleaved && t.Options.IgnoreRowOrder:
		entry.Forgive(report.Forgiven{Option: "ignore-row-order", What: "days among other days", Count: 1})
	case interleaved:
		entry.Verdict = report.Different
		entry.Form = append(entry.Form, report.Form{Kind: report.DayOrder, Reference: describeOrder(a), Candidate: describeOrder(b)})
	case t.NeedsHeader && entry.Empty:
		entry.Verdict = report.Unchecked
	}
	return entry, err
}

// turnsOutOpaque reports whether a file need not be a table, and cannot be read as one.
func turnsOutOpaque(ctx context.Context, t Table, file File) bool {
	if file.OpaqueIfUnreadable == nil {
		return false
	}
	_, err := HasRows(ctx, t, []File{file})
	return err != nil
}

// sameOrder reports whether two days' rows stood in the same way among other days'.
func sameOrder(a, b File) bool {
	return a.Order == b.Order || a.Order != "" && b.Order != "" && (a.Order == b.OrderWithGaps || b.Order == a.OrderWithGaps)
}

func describeOrder(file File) string {
	if file.Order == "" {
		return "in order of days"
	}
	return fmt.Sprintf("out of the order of days (pattern %.8s)", file.Order)
}

// IsEmpty reports whether a file has neither a header nor a row.
func IsEmpty(ctx context.Context, t Table, file File) bool {
	opened, err := file.Source.Open(ctx, t.Options.Hints())
	if err != nil {
		return false // comparing it will report that
	}
	defer opened.Close() //nolint:errcheck // only read
	return opened.Size() == 0 && len(opened.Schema().Columns) == 0
}

// HasRows reports whether any of a table's files has a row below its header.
func HasRows(ctx context.Context, t Table, files []File) (found bool, _ error) {
	for _, file := range files {
		opened, err := file.Source.Open(ctx, t.Options.Hints())
		if err != nil {
			return false, err
		}
		err = table.Each(ctx, opened, func(*table.Row, []table.Value) error {
			found = true
			return table.ErrStop
		})
		if err := errors.Join(err, opened.Close()); err != nil || found {
			return err == nil, err
		}
	}
	return false, nil
}

// ReadText returns the bytes of a file that is CSV.
func ReadText(ctx context.Context, file File) ([]byte, error) {
	var text bytes.Buffer
	_, err := formats.Store(ctx, &text, file.Source, table.Hints{})
	return text.Bytes(), err
}

// locate sets a report entry's name, day, file and absent side.
func locate(entry *report.Table, t Table, partition Partition, file string, absent report.Role) {
	entry.Place = report.Place{File: file, Absent: absent}
	if partition.Whole {
		entry.Name = cmp.Or(file, string(t.Name))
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
