package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/sides/process"
)

const gitPrefix = "git:"

// revision is a temporary copy of a commit.
type revision struct {
	commit string
	// workTree is the root of the user's checkout, tree is the root of the copy,
	// and dir is the project's folder in the copy.
	workTree, tree, dir string
}

// checkOut copies a revision of the project's git repository to a temporary
// folder. It uses a temporary git index, so the user's work tree, index and
// refs are not touched.
func (p *Project) checkOut(ctx context.Context, name string) (*revision, error) {
	scratch, err := p.tempDir("git")
	if err != nil {
		return nil, err
	}
	tree := filepath.Join(scratch, "tree")
	git := func(dir string, args ...string) (string, error) {
		var stderr bytes.Buffer
		cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false"}, args...)...)
		cmd.Dir, cmd.Stderr = dir, &stderr
		cmd.Env = append(os.Environ(), "GIT_INDEX_FILE="+filepath.Join(scratch, "index"))
		stdout, err := cmd.Output()
		if err != nil {
			return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
		}
		return strings.TrimSuffix(string(stdout), "\n"), nil
	}
	top, err := git(p.Dir, "rev-parse", "--show-toplevel")
	if err != nil {
		return nil, err
	}
	prefix, err := git(p.Dir, "rev-parse", "--show-prefix")
	if err != nil {
		return nil, err
	}
	commit, err := git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return nil, errors.Join(ctx.Err(), errors.New("the repository has no such revision; a shallow clone may have to fetch it first"))
	}
	if _, err := git(top, "read-tree", commit); err != nil {
		return nil, err
	}
	if _, err := git(top, "checkout-index", "--all", "--prefix="+filepath.ToSlash(tree)+"/"); err != nil {
		return nil, err
	}
	dir := filepath.Join(tree, prefix)
	if _, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("that revision has no folder %s", prefix)
	}
	return &revision{commit: commit, workTree: top, tree: tree, dir: dir}, nil
}

// refuseWorkTreeFiles returns an error if a command names a committed file in
// the user's checkout, through an absolute path or a link. The old revision
// would then run the current code, and wrongly be equal to the candidate.
func (r *revision) refuseWorkTreeFiles(c *commands) error {
	for _, words := range append([]template{c.build}, c.runs...) {
		if len(words) == 0 {
			continue
		}
		_, files, _ := process.Command{Words: words, Dir: r.dir}.Identify() // none if the program is a placeholder
		for _, file := range files {
			target, _ := filepath.EvalSymlinks(file)
			name, err := filepath.Rel(r.workTree, target)
			if err != nil || !filepath.IsLocal(name) {
				continue
			}
			if _, err := os.Lstat(filepath.Join(r.tree, name)); err == nil {
				return fmt.Errorf("it would run %s of your work tree, not of the revision: name that file by a relative path", name)
			}
		}
	}
	return nil
}

// hasOtherCommands reports whether the side's commands in the revision's
// parity.toml differ from those in the current one.
func (r *revision) hasOtherCommands(today *config, c *commands) bool {
	old, err := readConfig(filepath.Join(r.dir, filepath.Base(today.path)))
	if err != nil {
		return false // the revision has no readable parity.toml
	}
	was, existed := old.Sides[c.name]
	return existed && (was.Run != c.Run || was.Build != c.Build || !slices.Equal(was.Also, c.Also))
}
