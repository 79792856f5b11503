// Package overlay builds and checks this module with some source files
// replaced. It uses "go build -overlay", so the files on disk never change and
// production code needs no switch for a deliberate mistake.
package overlay

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
)

// ErrCompile says that the go command ran and rejected the code.
var ErrCompile = errors.New("the code does not compile")

// Module is a Go module with some of its files replaced.
type Module struct {
	// Root is the absolute path of the module's folder.
	Root string
	// Replaced holds the new text of each file, by its absolute path.
	Replaced map[string]string
}

// Build runs a go command such as "build ./cmd/parity", and writes the program
// to the absolute path out.
func (m Module) Build(ctx context.Context, out string, args ...string) (err error) {
	scratch, err := os.MkdirTemp("", "overlay-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	overlay, err := m.writeOverlay(scratch)
	if err != nil {
		return err
	}
	// Debug information only costs time here.
	cmd := exec.CommandContext(ctx, "go", slices.Insert(slices.Clone(args), 1, "-overlay", overlay, "-ldflags=-s -w", "-gcflags=./...=-dwarf=false", "-o", out)...)
	cmd.Dir = m.Root
	// GOGC lets the compiler trade memory for time. Without cgo, the runtime
	// detects a deadlock and ends the program.
	cmd.Env = append(os.Environ(), "GOGC=800", "CGO_ENABLED=0")
	output, err := cmd.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.Exited() {
		return fmt.Errorf("%w:\n%s", ErrCompile, output)
	}
	return err
}

// writeOverlay writes the replaced files to dir, and returns the name of the
// JSON file that lists them for the go command.
func (m Module) writeOverlay(dir string) (string, error) {
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for file, text := range m.Replaced {
		replacement := filepath.Join(dir, strconv.Itoa(len(overlay.Replace))+filepath.Ext(file))
		if err := os.WriteFile(replacement, []byte(text), 0o600); err != nil {
			return "", err
		}
		overlay.Replace[file] = replacement
	}
	text, err := json.Marshal(overlay)
	if err != nil {
		return "", err
	}
	name := filepath.Join(dir, "overlay.json")
	return name, os.WriteFile(name, text, 0o600)
}
