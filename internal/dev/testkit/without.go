package testkit

import (
	"maps"
	"path"
	"testing/fstest"
)

// Without removes the files that match a pattern under "data/", and returns files.
func Without(files fstest.MapFS, patterns ...string) fstest.MapFS {
	for _, pattern := range patterns {
		maps.DeleteFunc(files, func(name string, _ *fstest.MapFile) bool {
			matched, _ := path.Match("data/"+pattern, name)
			return matched
		})
	}
	return files
}
