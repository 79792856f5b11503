package leftover

import (
	"bytes"
	"os"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/sides/openwatch"
)

// Read calls run, and returns those of the files whose earlier content it read: before it wrote
// them, or after it had only appended to them. Past the system's limit on watches, it sees what fits.
func Read(paths []string, run func()) (read []string) {
	if len(paths) == 0 {
		run()
		return nil
	}
	firstReads, _ := openwatch.NewForFirstReads()
	defer firstReads.Close()
	anyReads, _ := openwatch.NewForReads()
	defer anyReads.Close()
	ends := map[string]end{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			ends[path] = endAt(path, info.Size())
		}
		_, _ = firstReads.Add(path), anyReads.Add(path)
	}
	run()
	read = firstReads.Opened()
	for _, path := range anyReads.Opened() {
		info, err := os.Stat(path)
		if was := ends[path]; err == nil && info.Size() > was.size && bytes.Equal(endAt(path, was.size).text, was.text) {
			read = append(read, path)
		}
	}
	slices.Sort(read)
	return slices.Compact(read)
}

// end is the last bytes of a file, when it had a size.
type end struct {
	size int64
	text []byte
}

func endAt(path string, size int64) end {
	const most = 256
	text := make([]byte, min(size, most))
	if file, err := os.Open(path); err == nil {
		_, _ = file.ReadAt(text, size-int64(len(text))) // what it cannot read stays zero
		_ = file.Close()
	}
	return end{size, text}
}
