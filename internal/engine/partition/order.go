package partition

import (
	"crypto/sha256"
	"fmt"
	"hash"
)

// interleaving records how a day's lines stood among other days'. It hashes each
// line's number and the value of [input.turns] when the line was read.
type interleaving struct {
	lines int
	// sum is nil as long as the days were in order.
	sum hash.Hash
}

// add notes the next line, unless o is nil.
func (o *interleaving) add(turns int) {
	if o == nil {
		return
	}
	o.lines++
	if turns > 0 {
		if o.sum == nil {
			o.sum = sha256.New()
		}
		fmt.Fprintln(o.sum, o.lines, turns)
	}
}

func (o *interleaving) clone() *interleaving {
	clone := *o
	if sum, ok := o.sum.(hash.Cloner); ok {
		clone.sum, _ = sum.Clone() // SHA-256 can always be cloned
	}
	return &clone
}

func (o *interleaving) String() string {
	if o == nil || o.sum == nil {
		return ""
	}
	return fmt.Sprintf("%x", o.sum.Sum(nil))
}
