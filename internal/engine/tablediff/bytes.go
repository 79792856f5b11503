package tablediff

import (
	"context"
	"errors"
	"fmt"

	"github.com/boatparity/boatparity/internal/engine/report"
)

// CompareBytes compares two files that are not tables, either of which may be
// absent. Files named .gz or .zst are equal if they decompress to the same bytes.
func CompareBytes(ctx context.Context, name string, reference, candidate Source, options *Options) (report.Table, error) {
	return run(ctx, name, [2]Source{reference, candidate}, options, (*comparison).compareBytes)
}

func (c *comparison) compareBytes(sources [2]Source) (report.Table, error) {
	texts, err := c.openBoth(sources, loader.open)
	if err != nil {
		return report.Table{}, err
	}
	defer texts[reference].close()
	defer texts[candidate].close()
	offset, err := firstDifference(c.ctx, texts)
	if _, compression := extensions(sources[reference].Name); err == nil && offset >= 0 && compression != "" {
		packed := texts
		for _, of := range bothSides {
			l := loader{ctx: c.ctx, sizes: c.sizes, meter: &c.meter}
			if texts[of], err = l.decompress(packed[of]); err != nil {
				return report.Table{}, err
			}
			defer texts[of].close()
		}
		offset, err = firstDifference(c.ctx, texts)
	}
	result := report.Table{Verdict: report.Equal, AsBytes: true, Unmatched: c.options.names()}
	result.Empty = texts[reference].size+texts[candidate].size == 0
	if err == nil && offset >= 0 {
		result.Verdict, result.Form = report.Different, make([]report.Form, 1)
		result.Form[0], err = byteForm(texts[reference], texts[candidate], offset)
	}
	return result, err
}

// byteForm shows two texts from the offset at which they part.
func byteForm(a, b *text, offset int64) (report.Form, error) {
	excerpt := func(t *text) (string, error) {
		const enough = 160
		from, err := t.window(new([]byte), offset, enough)
		return fmt.Sprintf("byte %d: %.40q", offset, from), err
	}
	x, errA := excerpt(a)
	y, errB := excerpt(b)
	return report.Form{Kind: report.Bytes, Reference: x, Candidate: y}, errors.Join(errA, errB)
}
