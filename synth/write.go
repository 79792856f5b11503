package synth

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"
)

// Write creates dir/data, holding only a few days in memory at a time. The
// folder appears whole or not at all. If it is there already, the error wraps
// [fs.ErrExist].
func (r *Repository) Write(ctx context.Context, dir string) (err error) {
	target := filepath.Join(dir, "data")
	if _, err := os.Lstat(target); err == nil {
		return fmt.Errorf("%s: %w: remove it, or choose another folder", target, fs.ErrExist)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, ".synth-")
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(staging)) }()
	if err := r.writeAll(ctx, staging); err != nil {
		return err
	}
	return os.Rename(filepath.Join(staging, "data"), target)
}

func (r *Repository) writeAll(ctx context.Context, dir string) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	group.Go(func() error { return r.writeSheets(dir, r.staticSheets()) })
	for day := range r.days.Days() {
		group.Go(func() error {
			if ctx.Err() != nil {
				return context.Cause(ctx)
			}
			return r.writeSheets(dir, r.dailySheets(day))
		})
	}
	return group.Wait()
}

func (r *Repository) writeSheets(dir string, sheets []*sheet) error {
	for _, s := range sheets {
		data, present := r.render(s)
		if !present {
			continue
		}
		path := filepath.Join(dir, filepath.FromSlash(s.name))
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			return err
		}
		if err := os.WriteFile(path, data, 0o666); err != nil {
			return err
		}
	}
	return nil
}
