package project

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/sides/footprint"
	"github.com/boatparity/boatparity/internal/engine/sides/gitrev"
	"github.com/boatparity/boatparity/internal/engine/sides/workspace"
)

// inputName returns the path at which a copy of the input lies in its temporary
// folder. It is the input's path from its repository or project, so that the copy
// can have the same surroundings.
func (p *Project) inputName() string {
	top := filepath.Dir(p.InputDir)
	if filepath.IsLocal(p.config.Input) && len(p.Dir) < len(top) {
		top = p.Dir
	}
	if root := repositoryOf(p.InputDir); root != "" && len(root) < len(top) {
		top = root
	}
	if name, err := filepath.Rel(top, p.InputDir); err == nil && filepath.IsLocal(name) {
		return name
	}
	return filepath.Base(p.InputDir)
}

// repositoryOf returns the nearest folder at or above dir that has a .git, or "".
func repositoryOf(dir string) string {
	for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if _, err := os.Lstat(filepath.Join(dir, ".git")); err == nil {
			return dir
		}
	}
	return ""
}

// linkNeighbours puts links to the real input's neighbours around a copy, for a path
// such as {input}/../config. A link that cannot be made is left out, since few sides
// need any. The links stay for the copy's later runs.
func (p *Project) linkNeighbours(c *workspace.Copy) {
	input := footprint.Real(p.InputDir) + string(filepath.Separator)
	dir, private := p.InputDir, c.Dir
	for name := p.workspace.InputName; name != filepath.Dir(name); name = filepath.Dir(name) {
		dir, private = filepath.Dir(dir), filepath.Dir(private)
		entries, _ := os.ReadDir(dir)
		for _, entry := range entries {
			neighbour, link := filepath.Join(dir, entry.Name()), filepath.Join(private, entry.Name())
			isInput := strings.HasPrefix(footprint.Real(neighbour)+string(filepath.Separator), input)
			if entry.Name() != ".git" && !isInput && os.Symlink(neighbour, link) == nil {
				c.Links = append(c.Links, link)
			}
		}
	}
}

// cloneHistory gives a copy a private clone of the input's repository, if it is in
// one. The caller must call remove before it returns the copy.
func (p *Project) cloneHistory(ctx context.Context, c *workspace.Copy) (remove func() error) {
	root := repositoryOf(p.InputDir)
	up, err := filepath.Rel(p.InputDir, root)
	if root == "" || err != nil {
		return func() error { return nil }
	}
	dir := filepath.Join(c.Dir, up)
	_ = gitrev.Clone(ctx, root, dir) // few sides need it, and those will say what they lack
	return func() error { return os.RemoveAll(filepath.Join(dir, ".git")) }
}
