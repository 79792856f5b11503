package engine

import (
	"bytes"
	"context"
	"slices"

	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// This file holds the two hooks by which a pipeline looks at both sides' texts:
// [File.Accept] before they are compared, and [Table.Impact] afterwards.

// applyAccept calls each side's [File.Accept], if it has one, with the other
// side's text, and replaces the side's file with the result. The reference goes
// first. changed is true if a side took over something of the other's.
func applyAccept(ctx context.Context, files pair[[]File]) (_ pair[[]File], changed bool, _ error) {
	for i := range files {
		if len(files[i]) != 1 || len(files[1-i]) != 1 || files[i][0].Accept == nil {
			continue
		}
		other, err := ReadText(ctx, files[1-i][0])
		if err != nil {
			return files, false, err
		}
		own, err := ReadText(ctx, files[i][0])
		if err != nil {
			return files, false, err
		}
		files[i] = slices.Clone(files[i])
		file := &files[i][0]
		accepted := file.Accept(other)
		file.Source, changed = formats.Bytes(file.Source.Name, accepted), changed || !bytes.Equal(accepted, own)
	}
	return files, changed, nil
}

// impactOf calls the table's Impact with both sides' texts. It returns nil if
// there is no Impact, if it could show masked values, or if a side does not have exactly one file.
func impactOf(ctx context.Context, table Table, files pair[[]File]) (_ *report.Impact, err error) {
	if table.Impact == nil || table.masks() || len(files[0]) != 1 || len(files[1]) != 1 {
		return nil, nil
	}
	var texts pair[[]byte]
	for i := range files {
		texts[i], err = ReadText(ctx, files[i][0])
		if err != nil {
			return nil, err
		}
	}
	return table.Impact(texts[0], texts[1]).Plus(nil), nil
}
