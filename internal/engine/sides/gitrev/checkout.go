package gitrev

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
)

// Revision is a temporary copy of a commit.
type Revision struct {
	Commit string
	// Dir is the copy's counterpart of the folder that was given to [CheckOut].
	Dir string
	// workTree is the root of the user's checkout, and tree that of the copy.
	workTree, tree string
}

// CheckOut copies a revision of the repository that holds dir into the empty
// folder scratch. The copy is what a checkout of it here would be: it has the
// revision's own attributes and submodules, and the work tree's sparse patterns.
func CheckOut(ctx context.Context, dir, name, scratch string) (*Revision, error) {
	where, err := git{dir: dir}.run(ctx, "rev-parse", "--show-toplevel", "--absolute-git-dir", "--show-prefix")
	if err != nil {
		return nil, err
	}
	top, where, _ := strings.Cut(where, "\n")
	gitDir, prefix, _ := strings.Cut(where, "\n")
	commit, err := git{dir: dir}.run(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	if err != nil {
		return nil, errors.Join(ctx.Err(), errors.New("the repository has no such revision; a shallow clone may have to fetch it first"))
	}
	tree := filepath.Join(footprint.Real(scratch), "tree")
	if err := extract(ctx, repository{gitDir, top}, commit, tree, filepath.Join(scratch, "index")); err != nil {
		return nil, err
	}
	r := &Revision{Commit: commit, Dir: filepath.Join(tree, prefix), workTree: filepath.Clean(top), tree: tree}
	if _, err := os.Stat(r.Dir); err != nil {
		return nil, fmt.Errorf("that revision has no folder %s", prefix)
	}
	return r, nil
}

// repository is the user's repository, or one of its submodules.
type repository struct{ gitDir, workTree string }

// extract writes a commit's files to tree, with the temporary git index at index.
func extract(ctx context.Context, from repository, commit, tree, index string) error {
	if err := os.MkdirAll(tree, 0o777); err != nil {
		return err
	}
	// With tree as its work tree, git reads the commit's own .gitattributes. In a
	// partial clone, read-tree fetches the files that it needs in one batch.
	g := git{tree, []string{"GIT_DIR=" + from.gitDir, "GIT_WORK_TREE=" + tree, "GIT_INDEX_FILE=" + index}}
	if _, err := g.run(ctx, "read-tree", "--reset", "-u", commit); err != nil {
		return err
	}
	entries, err := g.list(ctx, "ls-files", "-z", "-t", "--stage")
	if err != nil {
		return err
	}
	for i, entry := range entries {
		// A submodule within the sparse patterns is "H 160000 COMMIT 0\tPATH".
		entry, isSubmodule := strings.CutPrefix(entry, "H 160000 ")
		if !isSubmodule {
			continue
		}
		commit, path, _ := strings.Cut(entry, " 0\t")
		submodule, err := from.submodule(ctx, g, path)
		if err == nil && submodule.gitDir != "" {
			err = extract(ctx, submodule, commit, filepath.Join(tree, path), fmt.Sprint(index, "-", i))
		}
		if err != nil {
			return fmt.Errorf("the submodule %s cannot be checked out at %s; fetch that commit in it first: %w", path, commit, err)
		}
	}
	return nil
}

// submodule finds the repository of the submodule that a revision has at path.
// Its gitDir is "" if the user has left it uninitialized, so that neither side
// has it.
func (r repository) submodule(ctx context.Context, revision git, path string) (found repository, err error) {
	found.workTree = filepath.Join(r.workTree, path)
	if _, err := os.Stat(filepath.Join(found.workTree, ".git")); err == nil {
		found.gitDir, err = git{dir: found.workTree}.run(ctx, "rev-parse", "--absolute-git-dir")
		return found, err
	}
	if entries, err := os.ReadDir(found.workTree); err == nil && len(entries) == 0 {
		return found, nil
	}
	// It has been moved or removed since. Git keeps its repository under its name.
	settings, _ := revision.list(ctx, "config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	for _, setting := range settings {
		if name, ok := strings.CutSuffix(strings.TrimPrefix(setting, "submodule."), ".path\n"+path); ok && filepath.IsLocal(name) {
			found.gitDir = filepath.Join(r.gitDir, "modules", name)
			return found, nil
		}
	}
	return found, errors.New(".gitmodules does not list it")
}

// Clone gives dir a .git with the commits, refs and index of a work tree. It shares
// the objects, and has no remote, so nothing that is done there changes the original.
func Clone(ctx context.Context, workTree, dir string) error {
	g, gitDir := git{dir: workTree}, filepath.Join(dir, ".git")
	index, err := g.run(ctx, "rev-parse", "--path-format=absolute", "--git-path", "index")
	if err != nil {
		return err
	}
	for _, args := range [][]string{
		{"clone", "--quiet", "--mirror", "--shared", "--template=", "--", workTree, gitDir},
		{"config", "--file", filepath.Join(gitDir, "config"), "--remove-section", "remote.origin"},
		{"config", "--file", filepath.Join(gitDir, "config"), "core.bare", "false"},
	} {
		if _, err := g.run(ctx, args...); err != nil {
			return errors.Join(err, os.RemoveAll(gitDir))
		}
	}
	text, err := os.ReadFile(index)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(gitDir, "index"), text, 0o666)
}
