package coverage

import (
	"path"

	"github.com/boatparity/boatparity/boatrace"
)

// Folders returns the folders that a cone-mode sparse checkout needs for the
// job. The first holds the stadiums' tables and all weights. The score tables
// need no entry, because cone mode also checks out the files in a listed
// folder's parent.
func (j Job) Folders() []string {
	folders := []string{path.Dir(boatrace.WinRatePath)}
	for _, n := range j.Needs() {
		for month := range n.Days.Months() {
			folders = append(folders, monthDir(n.Family, month))
		}
	}
	return folders
}

func monthDir(family boatrace.Family, month boatrace.Month) string {
	return path.Dir(family.Path(month.First()))
}
