package gitrev

import (
	"context"
	"os"
	"path/filepath"

	"github.com/boatparity/boatparity/internal/engine/fingerprint"
)

// State identifies the code of the work tree that holds dir: its commit and, if
// it is dirty, a hash of the files that are changed or untracked. Ignored files
// do not count, nor do untracked ones for which isOutput is true. State returns
// "" outside a repository.
func State(ctx context.Context, dir string, isOutput func(path string) bool) (string, error) {
	top, err := git{dir: dir}.run(ctx, "rev-parse", "--show-toplevel")
	if err != nil {
		return "", ctx.Err()
	}
	g := git{dir: top}
	commit, _ := g.run(ctx, "rev-parse", "--verify", "--quiet", "HEAD") // a new repository has none
	records, err := g.list(ctx, "status", "-z", "--porcelain", "--no-renames", "--untracked-files=all", "--ignore-submodules=none")
	if err != nil {
		return "", err
	}
	dirty := fingerprint.Files{}
	for _, record := range records { // "XY NAME"
		name := filepath.ToSlash(filepath.Clean(record[3:]))
		path := filepath.Join(top, name)
		if record[:2] == "??" && isOutput != nil && isOutput(path) {
			continue
		}
		if _, err := os.Stat(filepath.Join(path, ".git")); err != nil {
			dirty[name] = fingerprint.Of(path) // "" if it was deleted
		} else if dirty[name], err = State(ctx, path, isOutput); err != nil { // a submodule
			return "", err
		}
	}
	if len(dirty) == 0 {
		return "commit " + commit, nil
	}
	return "commit " + commit + " with changes " + dirty.Sum()[:12], nil
}
