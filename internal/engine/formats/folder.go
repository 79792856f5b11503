package formats

import (
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/internal/engine/formats/parts"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// Folder returns the one table whose parts are the files in a folder, at any depth.
func Folder(folder string) table.Source {
	return table.Source{Name: folder, Open: func(ctx context.Context, hints table.Hints) (table.Table, error) {
		var files []parts.Part
		err := fs.WalkDir(os.DirFS(folder), ".", func(path string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || entry.IsDir() || parts.IsMarker(path):
				return err
			case !IsTable(path) && hints.As == "":
				return fmt.Errorf("%s is no table, so it cannot be a part: remove it, or give its format with --as", path)
			}
			files = append(files, parts.Part{Path: path, Source: File(filepath.Join(folder, path))})
			return nil
		})
		if err != nil {
			return nil, fmt.Errorf("%s: %w", folder, err)
		}
		return parts.Join(folder, files).Open(ctx, hints)
	}}
}
