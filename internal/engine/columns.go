package engine

import (
	"fmt"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// namedColumns finds the columns that an option names and no file has. Such a
// name is probably mistyped, and ignoring it could let a difference pass.
type namedColumns []unmatchedColumns

type unmatchedColumns struct {
	options *compare.Options
	names   []string // the named columns that no file has had so far
}

func (n *namedColumns) add(options *compare.Options, entry report.Table) {
	if entry.Absent != "" || entry.Rows == 0 && entry.Unmatched == nil {
		return // its columns may not have been looked at
	}
	i := slices.IndexFunc(*n, func(u unmatchedColumns) bool { return u.options == options })
	if i < 0 {
		*n = append(*n, unmatchedColumns{options, slices.Clone(entry.Unmatched)})
		return
	}
	(*n)[i].names = slices.DeleteFunc((*n)[i].names, func(name string) bool { return !slices.Contains(entry.Unmatched, name) })
}

// requireMatched returns an error for a name that matched nothing. If the check is
// not complete, a column may be in a table that was never seen, so only a mask
// counts: a mistyped one would let the report show the values.
func (n *namedColumns) requireMatched(complete bool) error {
	for _, unmatched := range *n {
		for _, name := range unmatched.names {
			if !complete && !slices.Contains(unmatched.options.Mask, name) {
				continue
			}
			matched := func(other unmatchedColumns) bool { return !slices.Contains(other.names, name) }
			if !unmatched.options.IsCommon(name) || !slices.ContainsFunc(*n, matched) {
				return fmt.Errorf("an option names the column %q, which neither side has", name)
			}
		}
	}
	return nil
}
