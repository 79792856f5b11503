package project

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const gitPrefix = "git:"

// checkOut copies a revision of the repository that holds the project into a
// temporary folder, and returns the project's folder in there. It goes through
// an index of its own, so the user's work tree, index and refs are not touched.
func (p *Project) checkOut(ctx context.Context, revision string) (dir, commit string, err error) {
	scratch, err := p.tempDir("git")
	if err != nil {
		return "", "", err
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
		return "", "", err
	}
	prefix, err := git(p.Dir, "rev-parse", "--show-prefix")
	if err != nil {
		return "", "", err
	}
	if commit, err = git(top, "rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}"); err != nil {
		return "", "", errors.Join(ctx.Err(), errors.New("the repository has no such revision; a shallow clone may have to fetch it first"))
	}
	if _, err := git(top, "read-tree", commit); err != nil {
		return "", "", err
	}
	if _, err := git(top, "checkout-index", "--all", "--prefix="+filepath.ToSlash(tree)+"/"); err != nil {
		return "", "", err
	}
	dir = filepath.Join(tree, prefix)
	if _, err := os.Stat(dir); err != nil {
		return "", "", fmt.Errorf("that revision has no folder %s", prefix)
	}
	return dir, commit, nil
}
