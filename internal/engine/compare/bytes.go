package compare

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/base/blob"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Bytes is [Tables] for two files that are not tables. A nil one is absent. Files
// named .gz or .zst are equal if they decompress to the same bytes.
func Bytes(ctx context.Context, name string, reference, candidate *blob.Source, options *Options) (report.Table, error) {
	options = cmp.Or(options, new(Options))
	lines := options.Differences.begin(name)
	if reference == nil || candidate == nil {
		return lines.conclude(name, oneSided(reference == nil, options), nil)
	}
	result, err := compareBlobs(ctx, *reference, *candidate, blob.Source.OpenStored, options)
	if _, compression := blob.Extensions(reference.Name); err == nil && result.Form != nil && compression != "" {
		result, err = compareBlobs(ctx, *reference, *candidate, blob.Source.Open, options)
	}
	result.Unmatched = options.names()
	return lines.conclude(name, result, err)
}

type opener func(blob.Source, context.Context) (*blob.Blob, error)

func compareBlobs(ctx context.Context, reference, candidate blob.Source, open opener, options *Options) (result report.Table, err error) {
	a, err := open(reference, ctx)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, a.Close()) }()
	b, err := open(candidate, ctx)
	if err != nil {
		return result, err
	}
	defer func() { err = errors.Join(err, b.Close()) }()
	offset, err := blob.FirstDifference(ctx, a, b)
	result = report.Table{Verdict: report.Equal, AsBytes: true, Empty: a.Size+b.Size == 0}
	if err == nil && offset >= 0 {
		result.Verdict, result.Form = report.Different, make([]report.Form, 1)
		result.Form[0], err = byteForm(a, b, offset, options)
	}
	return result, err
}

// byteForm shows two files from the offset at which they part.
func byteForm(a, b *blob.Blob, offset int64, options *Options) (report.Form, error) {
	excerpt := func(file *blob.Blob) (string, error) {
		if len(options.Mask) > 0 {
			return fmt.Sprintf("byte %d: (masked)", offset), nil
		}
		const enough = 160
		from, err := file.Window(new([]byte), offset, enough)
		return fmt.Sprintf("byte %d: %.40q", offset, from), err
	}
	x, errA := excerpt(a)
	y, errB := excerpt(b)
	return report.Form{Kind: report.Bytes, Reference: x, Candidate: y}, errors.Join(errA, errB)
}
