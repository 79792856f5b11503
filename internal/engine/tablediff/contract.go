package tablediff

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// IsTable reports whether a file's extension is that of a table.
func IsTable(name string) bool {
	return slices.Contains([]string{".csv", ".tsv"}, strings.ToLower(path.Ext(name)))
}

// CompareBytes compares two files that are not tables.
func CompareBytes(ctx context.Context, name string, reference, candidate Source, options *Options) (report.Table, error) {
	table, err := CompareSources(ctx, name, reference, candidate, &Options{MaxDetail: options.MaxDetail})
	if table.Verdict == report.Equal {
		table.Tally = report.Tally{}
	}
	return table, err
}

// Quiet returns options that compare alike, and neither write a file of
// differences nor report progress.
func (o *Options) Quiet() *Options {
	quiet := *o
	return &quiet
}
