package engine

import (
	"context"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/formats/json"
	"github.com/boatparity/boatparity/internal/engine/formats/parts"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file decides what is compared when both operands hold several tables.

// add adds a file, or a table in one, under its path within the operand.
func (o *operand) add(at, suffix string, file File) {
	folder := report.TableName(path.Dir(at))
	file.Name = path.Base(at) + suffix
	o.files[folder] = append(o.files[folder], file)
}

// addTables adds the tables of a database or workbook. For a folder, it adds what
// pairs with the other side's tables: orders pairs with orders.csv, and with a
// folder of parts named orders or orders.parquet. It leaves the rest in paths.
func (o *operand) addTables(other *operand) {
	const top = "."
	for _, name := range o.tables {
		at := o.Location
		at.Part = name
		o.files[top] = append(o.files[top], File{Name: name, Source: at.Source()})
	}
	added := map[string]bool{}
	o.paths = slices.DeleteFunc(o.paths, func(file string) bool {
		entry, _, isFolder := strings.Cut(file, "/")
		name := entry
		if !slices.Contains(other.tables, name) {
			name = formats.Stem(entry)
		}
		if !slices.Contains(other.tables, name) {
			return other.isCollection && parts.IsMarker(file)
		}
		if !added[entry] {
			source := formats.File(filepath.Join(o.File.Path, entry))
			if isFolder {
				source = formats.Folder(filepath.Join(o.File.Path, entry))
			}
			o.files[top], added[entry] = append(o.files[top], File{Name: name, Source: source}), true
		}
		return true
	})
}

// addFiles adds the files of folders. A database or workbook among them is compared
// by its tables, a table as a table, and any other file by its bytes.
func addFiles(ctx context.Context, sides pair[*operand]) {
	var listed pair[map[string][]string]
	unreadable := map[string]error{}
	for i, side := range sides {
		listed[i] = side.listCollections(ctx, unreadable)
	}
	for i, side := range sides {
		for _, name := range side.paths {
			at := formats.Location{File: blob.File(filepath.Join(side.File.Path, name))}
			_, isListed := listed[i][name]
			_, otherIsListed := listed[1-i][name]
			database, _ := formats.DatabaseOfLog(name)
			_, isLog := listed[i][database]
			switch err := unreadable[name]; {
			case err != nil && (isListed || otherIsListed || path.Ext(name) != ".db"): // many programs use .db
				side.add(name, "", File{Source: table.Unreadable(at.String(), err)})
			case len(listed[0][name])+len(listed[1][name]) > 0:
				for _, at.Part = range listed[i][name] {
					side.add(name, "#"+at.Part, File{Source: at.Source()})
				}
			case isLog && !isListed: // its rows are read with its database
			case isListed || err != nil || !formats.IsTable(name):
				side.add(name, "", File{Source: at.Source(), Opaque: &at.File})
			case formats.OfFile(name) == json.Format: // settings such as tsconfig.json are often not valid JSON
				side.add(name, "", File{Source: at.Source(), OpaqueIfUnreadable: &at.File})
			default:
				side.add(name, "", File{Source: at.Source()})
			}
		}
	}
}

// listCollections returns the tables of each database and workbook in a folder. It
// adds those that cannot be read to unreadable.
func (o *operand) listCollections(ctx context.Context, unreadable map[string]error) map[string][]string {
	listed := map[string][]string{}
	for _, name := range o.paths {
		at := formats.Location{File: blob.File(filepath.Join(o.File.Path, name))}
		if !at.MayHoldSeveral("") {
			continue
		}
		if tables, _, err := at.List(ctx, ""); err != nil {
			unreadable[name] = err
		} else {
			listed[name] = tables
		}
	}
	return listed
}

// noteLoneFolders returns notes that list the folders that hold no file and
// exist on only one side. They do not count as differences, because git and
// many archive formats drop empty folders.
func noteLoneFolders(sides pair[*operand], masked func(path string) string) (notes []string) {
	for i, side := range sides {
		holdsFiles := map[string]bool{}
		for _, name := range side.paths {
			for folder := path.Dir(name); !holdsFiles[folder]; folder = path.Dir(folder) {
				holdsFiles[folder] = true
			}
		}
		lone := slices.DeleteFunc(slices.Clone(side.folders), func(folder string) bool {
			_, shared := slices.BinarySearch(sides[1-i].folders, folder)
			return shared || holdsFiles[folder]
		})
		for j, folder := range lone {
			lone[j] = masked(folder)
		}
		if len(lone) > 0 {
			notes = append(notes, fmt.Sprintf("Folders without files that only the %s has (%d): %s.", roles[i], len(lone), strings.Join(firstSorted(lone, nil), ", ")))
		}
	}
	return notes
}
