package formats

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/formats/parts"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Part returns a file in a folder as a part of a table. It is an error if the file
// is not named as a table, since it may then be anything.
func Part(path string, file blob.Source) parts.Part {
	return parts.Part{Path: path, Source: table.Source{Name: file.Name, Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		if !IsTable(path) && hints.As == "" {
			return nil, fmt.Errorf("%s is no table, so it cannot be a part: remove it, or give its format with --as", path)
		}
		return Location{File: file}.Source().Open(ctx, hints)
	}}}
}

// Folder returns the one table whose parts are the files in a folder, at any depth.
func Folder(folder string) table.Source {
	return table.Source{Name: folder, Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		var files []parts.Part
		err := fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				files = append(files, Part(path, blob.File(filepath.Join(folder, path))))
			}
			return err
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
		return parts.Join(folder, files).Open(ctx, hints)
	}}
}
