// Package filediff compares two CSV files, or two folders of them.
package filediff

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/tablediff"
)

// Compare compares two files, or the CSV files under two folders by name. A
// file that only one folder has is a difference.
func Compare(ctx context.Context, reference, candidate string, options tablediff.Options) (*report.Report, error) {
	d := diff{options: options, Report: &report.Report{
		Version:   report.Version,
		Reference: report.Side{Name: reference},
		Candidate: report.Side{Name: candidate},
	}}
	a, errA := os.Stat(reference)
	b, errB := os.Stat(candidate)
	var err error
	switch {
	case errA != nil:
		err = errA
	case errB != nil:
		err = errB
	case a.IsDir() != b.IsDir():
		err = fmt.Errorf("of %s and %s, one is a folder and one is not: give two files or two folders", reference, candidate)
	case a.IsDir():
		err = d.compareFolders(ctx, reference, candidate)
	default:
		err = d.compareFiles(filepath.Base(candidate), filepath.Base(candidate), reference, candidate)
	}
	if err != nil {
		return nil, err
	}
	d.conclude()
	return d.Report, nil
}

type diff struct {
	*report.Report
	options tablediff.Options
}

func (d *diff) compareFolders(ctx context.Context, reference, candidate string) error {
	var a, b listing
	if err := a.walk(reference, "."); err != nil {
		return err
	}
	if err := b.walk(candidate, "."); err != nil {
		return err
	}
	if others := a.others + b.others; others > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("Files that are not named *.csv were left out: %d.", others))
	}
	folders := map[string][]string{}
	for _, name := range slices.Concat(a.names, b.names) {
		folders[path.Dir(name)] = append(folders[path.Dir(name)], name)
	}
	slices.Sort(a.names)
	slices.Sort(b.names)
	for _, folder := range slices.SortedFunc(maps.Keys(folders), earlierStageFirst) {
		for _, name := range slices.Compact(slices.Sorted(slices.Values(folders[folder]))) {
			if err := ctx.Err(); err != nil {
				return err
			}
			_, inA := slices.BinarySearch(a.names, name)
			_, inB := slices.BinarySearch(b.names, name)
			if !inA || !inB {
				d.add(folder, unmatched(path.Base(name), inA))
			} else if err := d.compareFiles(folder, path.Base(name), filepath.Join(reference, name), filepath.Join(candidate, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

func unmatched(name string, inReference bool) report.Table {
	form := report.Form{Kind: report.File, Reference: "absent", Candidate: "extra"}
	if inReference {
		form.Reference, form.Candidate = "present", "missing"
	}
	return report.Table{Name: name, Verdict: report.Different, Form: []report.Form{form}}
}

func (d *diff) compareFiles(group, name, reference, candidate string) error {
	a, err := read(reference)
	if err != nil {
		return err
	}
	b, err := read(candidate)
	if err != nil {
		return err
	}
	table, err := tablediff.Compare(name, a, b, d.options)
	if err != nil {
		return fmt.Errorf("%s: %w", reference, err)
	}
	d.Compared.Files++
	d.add(group, table)
	return nil
}

func (d *diff) add(group string, table report.Table) {
	if len(d.Groups) == 0 || d.Groups[len(d.Groups)-1].Name != group {
		d.Groups = append(d.Groups, report.Group{Name: group})
	}
	d.Groups[len(d.Groups)-1].Add(table)
}

func (d *diff) conclude() {
	d.Total()
	var deviation *report.Column
	for _, group := range d.Groups {
		for _, column := range group.Tolerated {
			if deviation == nil || column.Largest.Absolute > deviation.Largest.Absolute {
				deviation = &column
			}
		}
	}
	switch {
	case d.First != nil:
		d.Verdict, d.Summary = report.Different, "different: first in "+d.firstName()
	case d.Compared.Rows == 0:
		d.Verdict, d.Summary = report.Unchecked, "could not check: neither input has a row"
	case deviation != nil:
		d.Verdict, d.WithinTolerance = report.Equal, true
		d.Summary = fmt.Sprintf("equal within tolerance: the largest deviation is %g, in %s", deviation.Largest.Absolute, deviation.Name)
	default:
		d.Verdict, d.Summary = report.Equal, "equal: both sides have the same bytes"
	}
}

func (d *diff) firstName() string {
	if d.First.Group == d.First.Table {
		return d.First.Table
	}
	return path.Join(d.First.Group, d.First.Table)
}
