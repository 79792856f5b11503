// Package gitrev checks out a revision of the user's Git repository without
// touching their work tree, index or refs. It also notices when a command of
// that revision uses the work tree's code, and identifies the code of a work tree.
package gitrev

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Environ returns this program's environment without the variables that tie git
// to one repository. A hook inherits them, and git would then take any folder
// for the root of that repository.
func Environ() []string {
	return slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return slices.Contains([]string{"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_PREFIX", "GIT_COMMON_DIR"}, name)
	})
}

// git runs git in dir, with further environment variables.
type git struct {
	dir string
	env []string
}

// settings keep git from running the user's hooks and from writing beside their index.
var settings = []string{
	"--no-optional-locks", "-c", "core.hooksPath=" + os.DevNull, "-c", "core.fsmonitor=false",
	"-c", "core.splitIndex=false", "-c", "index.sparse=false", "-c", "submodule.recurse=false",
}

// run returns what a git command prints, without the last line end.
func (g git) run(ctx context.Context, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.CommandContext(ctx, "git", slices.Concat(settings, args)...)
	cmd.Dir, cmd.Stderr, cmd.Env = g.dir, &stderr, append(Environ(), g.env...)
	stdout, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s: %w: %s", args[0], err, strings.TrimSpace(stderr.String()))
	}
	return strings.TrimSuffix(string(stdout), "\n"), nil
}

// list returns the records of a git command that was given -z.
func (g git) list(ctx context.Context, args ...string) ([]string, error) {
	text, err := g.run(ctx, args...)
	return strings.FieldsFunc(text, func(r rune) bool { return r == 0 }), err
}
