package export

import (
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/base/atomicfile"
)

// Snapshot is a whole export in memory.
type Snapshot struct {
	Manifest Manifest
	Files    map[Key][]byte // the file of each of the manifest's partitions
	Warnings []string       // about files that the manifest does not list
}

// Read returns the export in dir, or an error for each file that does not match
// its manifest. It waits for a run that is writing there.
func Read(ctx context.Context, dir string) (Snapshot, error) {
	noExport := fmt.Errorf("%s has no %s: name the folder that boatindex export wrote", dir, ManifestName)
	unlock, err := atomicfile.Lock(ctx, dir)
	if err != nil {
		if ignoreAbsent(err) == nil {
			err = noExport
		}
		return Snapshot{}, err
	}
	defer unlock()

	found, err := readFolder(dir)
	if err != nil {
		return Snapshot{}, err
	}
	if found.manifest.Version == 0 {
		return Snapshot{}, noExport
	}
	snapshot := Snapshot{Manifest: found.manifest, Files: make(map[Key][]byte)}
	var faults []error
	for _, key := range found.keys() {
		_, listed := found.manifest.Find(key)
		switch fault := found.faultOf(key); {
		case !listed:
			snapshot.Warnings = append(snapshot.Warnings, fault)
		case fault != "":
			faults = append(faults, errors.New(fault))
		default:
			snapshot.Files[key] = found.files[key].data
		}
	}
	return snapshot, errors.Join(faults...)
}
