package main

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

// Build runs a go command such as "build ./cmd/parity" with the mistake planted
// in the module at root, and writes the program to out. It uses -overlay, so the
// files on disk never change.
func (m Mistake) Build(ctx context.Context, root, out string, args ...string) (err error) {
	out, err = filepath.Abs(out)
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "overlay-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	overlay, err := m.writeOverlay(root, scratch)
	if err != nil {
		return err
	}
	// Debug information only costs time here.
	cmd := exec.CommandContext(ctx, "go", slices.Insert(slices.Clone(args), 1, "-overlay", overlay, "-ldflags=-s -w", "-gcflags=./...=-dwarf=false", "-o", out)...)
	cmd.Dir = root
	// GOGC lets the compiler trade memory for time. Without cgo, the runtime
	// detects a deadlock and ends the program.
	cmd.Env = append(os.Environ(), "GOGC=800", "CGO_ENABLED=0")
	if output, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("build %s: %w\n%s", m.Name, err, output)
	}
	return nil
}

// writeOverlay writes the patched files to dir, and returns the name of the JSON
// file that lists them for the go command.
func (m Mistake) writeOverlay(root, dir string) (string, error) {
	patched, err := m.Apply(root)
	if err != nil {
		return "", err
	}
	overlay := struct{ Replace map[string]string }{map[string]string{}}
	for file, text := range patched {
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
