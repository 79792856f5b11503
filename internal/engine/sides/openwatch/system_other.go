//go:build !linux

package openwatch

import "errors"

// New returns [errors.ErrUnsupported].
func New() (*Watch, error) { return nil, errors.ErrUnsupported }

// Add returns [errors.ErrUnsupported].
func (w *Watch) Add(string) error { return errors.ErrUnsupported }

// Close does nothing.
func (w *Watch) Close() {}

func (w *Watch) read() []string { return nil }
