package verify

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/filetree"
	"github.com/boatparity/boatparity/internal/engine/casefile"
)

// Find returns the files among the paths, and the case files in and below the
// folders among them, also behind links. A path without any case is an error.
func Find(paths []string) ([]string, error) {
	var cases []string
	for _, path := range paths {
		found, err := casesAt(path)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 {
			return nil, fmt.Errorf("there is no case in %s: no file there ends in %s", path, casefile.Extension)
		}
		cases = append(cases, slices.DeleteFunc(found, func(name string) bool { return slices.Contains(cases, name) })...)
	}
	return cases, nil
}

func casesAt(path string) ([]string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{filepath.Clean(path)}, nil
	}
	var cases []string
	err = filetree.Walk(os.DirFS(path), func(name string, info fs.FileInfo) error {
		if !info.IsDir() && strings.EqualFold(filepath.Ext(name), casefile.Extension) {
			cases = append(cases, filepath.Join(path, filepath.FromSlash(name)))
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return cases, nil
}
