// Package problems gathers what is wrong with the inputs of a run, and tells
// the user of it briefly: by kind, with a count and the first places.
package problems

import (
	"cmp"
	"fmt"
	"io"
	"maps"
	"slices"
	"sync"

	"github.com/boatparity/boatparity/boatrace"
)

// Collector keeps each distinct problem once, however often its file is read.
// The zero value is ready, and is safe for concurrent use.
type Collector struct {
	// Allowed is the warnings that StrictError ignores. Set it before use.
	Allowed Allowances

	mu       sync.Mutex
	seen     map[boatrace.Problem]struct{}
	warnings int // those that are not allowed
}

// Report records a problem. It can be used as [boatrace.Repository].Report.
func (c *Collector) Report(p boatrace.Problem) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if _, known := c.seen[p]; known {
		return
	}
	if c.seen == nil {
		c.seen = make(map[boatrace.Problem]struct{})
	}
	c.seen[p] = struct{}{}
	if !p.Kind.IsError() && !c.Allowed.Cover(p) {
		c.warnings += 1 + p.More
	}
}

// All returns the errors and warnings by file and line, so that their order
// does not depend on which file was read first.
func (c *Collector) All() []boatrace.Problem {
	c.mu.Lock()
	defer c.mu.Unlock()
	return slices.SortedFunc(maps.Keys(c.seen), func(a, b boatrace.Problem) int {
		return cmp.Or(
			cmp.Compare(a.File, b.File),
			cmp.Compare(a.Line, b.Line),
			cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Kind, b.Kind),
			cmp.Compare(a.Message, b.Message),
			cmp.Compare(a.More, b.More),
		)
	})
}

// Warnings returns the warnings by kind. Errors are left out, because the call
// that found one also returns it.
func (c *Collector) Warnings() []Group {
	return slices.DeleteFunc(ByKind(c.All(), c.Allowed), func(g Group) bool { return g.Kind.IsError() })
}

// PrintWarnings writes the warnings by kind. Every line begins "warning:".
func (c *Collector) PrintWarnings(w io.Writer) {
	for _, group := range c.Warnings() {
		for _, line := range group.Lines() {
			fmt.Fprintln(w, "warning:", line)
		}
	}
}

// StrictError returns the error for --strict if any warning so far is not
// allowed, and otherwise nil.
func (c *Collector) StrictError() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.warnings == 0 {
		return nil
	}
	return fmt.Errorf("stopped by --strict: %s", Count(c.warnings, "warning"))
}
