package export

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
)

// partitionFile is a file that is already in the folder.
type partitionFile struct {
	data        []byte
	sha256      string
	rows        int
	isParquet   bool
	ours        bool // its footer names this package as the writer
	falseBounds bool
}

func inspect(data []byte) partitionFile {
	found := partitionFile{data: data, sha256: digest(data)}
	file, err := parquet.OpenFile(bytes.NewReader(data), int64(len(data)), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true))
	if err != nil {
		return found
	}
	found.isParquet, found.rows = true, int(file.NumRows())
	found.ours = strings.HasPrefix(file.Metadata().CreatedBy, writerName+" ")
	for _, group := range file.Metadata().RowGroups {
		found.falseBounds = found.falseBounds || found.ours && slices.ContainsFunc(group.Columns, lacksBounds)
	}
	return found
}

// refuseForeignFiles returns an error if saving the changes would replace or
// delete a file that this package did not write. A file that the manifest lists
// and that is no longer Parquet counts as a damaged one of ours.
func (f folder) refuseForeignFiles(changes []Change) error {
	for _, c := range changes {
		found, onDisk := f.files[c.Key]
		_, listed := f.manifest.Find(c.Key)
		if damaged := listed && !found.isParquet; onDisk && !found.ours && !damaged {
			return f.foreign(c.Path())
		}
	}
	for _, name := range scripts {
		text, err := os.ReadFile(f.path(name))
		if ignoreAbsent(err) != nil {
			return err
		}
		if len(text) > 0 && !bytes.Contains(text, []byte(scriptMark)) {
			return f.foreign(name)
		}
	}
	return nil
}

func (f folder) foreign(name string) error {
	return fmt.Errorf("%s was not written by boatindex, and the export would replace it: move it away, or use another folder", f.path(name))
}
