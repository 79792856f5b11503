//go:build !linux

package openwatch

import "errors"

// Supported says whether this system can watch opens.
const Supported = false

// New returns [errors.ErrUnsupported].
func New() (*Watch, error) { return nil, errors.ErrUnsupported }

// NewForReads returns [errors.ErrUnsupported].
func NewForReads() (*Watch, error) { return nil, errors.ErrUnsupported }

// NewForFirstReads returns [errors.ErrUnsupported].
func NewForFirstReads() (*Watch, error) { return nil, errors.ErrUnsupported }

// AddAs returns [errors.ErrUnsupported].
func (w *Watch) AddAs(_, _ string) error { return errors.ErrUnsupported }

// Close does nothing.
func (w *Watch) Close() {}

func (w *Watch) read() []string { return nil }
