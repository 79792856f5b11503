package tablediff

import (
	"fmt"
	"math"
	"math/big"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/internal/engine/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/report"
)

// Tolerance lets the numbers of some columns differ by up to a limit.
type Tolerance struct {
	pattern string
	limit   *big.Rat
}

// ParseTolerance reads PATTERN=LIMIT, such as w_*=1e-4.
func ParseTolerance(text string) (Tolerance, error) {
	i := strings.LastIndex(text, "=")
	if i <= 0 {
		return Tolerance{}, fmt.Errorf("tolerance %q: write it as COLUMN=LIMIT, such as 'w_*=1e-4'", text)
	}
	t := Tolerance{pattern: text[:i], limit: decimal(text[i+1:])}
	if _, err := path.Match(t.pattern, ""); err != nil {
		return Tolerance{}, fmt.Errorf("tolerance %q: %w", text, err)
	}
	if t.limit == nil || t.limit.Sign() < 0 {
		return Tolerance{}, fmt.Errorf("tolerance %q: the limit must be a number that is not negative", text)
	}
	return t, nil
}

// Tolerances gives a column the limit of the longest pattern that matches its
// name, or of the last among equally long ones.
type Tolerances []Tolerance

func (ts Tolerances) of(column string) *big.Rat {
	var best Tolerance
	for _, t := range ts {
		if matches, _ := path.Match(t.pattern, column); matches && len(t.pattern) >= len(best.pattern) {
			best = t
		}
	}
	return best.limit
}

func (c *columnPair) tolerates(x, y string) bool {
	if c.tolerance == nil {
		return false
	}
	apart := gap(x, y)
	return apart != nil && apart.Cmp(c.tolerance) <= 0 && distance(x, y) != nil
}

// sameButForTolerance decides a pass within tolerance. It goes through the
// bytes in step, and owes nothing to the matching of rows.
func (c *comparison) sameButForTolerance() bool {
	as, bs := slices.Collect(rawcsv.Records(c.a.raw)), slices.Collect(rawcsv.Records(c.b.raw))
	return slices.EqualFunc(as, bs, func(a, b []byte) bool {
		textA, endA := rawcsv.CutLineEnd(string(a))
		textB, endB := rawcsv.CutLineEnd(string(b))
		xs, ys := rawcsv.Cells(textA, c.a.separator), rawcsv.Cells(textB, c.a.separator)
		if endA != endB || len(xs) != len(ys) {
			return false
		}
		for i, x := range xs {
			y := ys[i]
			if x != y && (i >= len(c.columns) || isQuoted(x) != isQuoted(y) || !c.columns[i].tolerates(rawcsv.Value(x), rawcsv.Value(y))) {
				return false
			}
		}
		return true
	})
}

func isQuoted(cell string) bool { return rawcsv.Value(cell) != cell }

// decimalSyntax leaves out nan, inf and hexadecimal, and exponents so large
// that exact arithmetic on them would be slow.
var decimalSyntax = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,3})?$`)

func decimal(text string) *big.Rat {
	if !decimalSyntax.MatchString(text) {
		return nil
	}
	number, _ := new(big.Rat).SetString(text)
	return number
}

// gap returns |x − y| exactly, so that 0.3784 and 0.3783 are within 1e-4,
// which as floats they are not. It is nil unless both are numbers.
func gap(x, y string) *big.Rat {
	a, b := decimal(x), decimal(y)
	if a == nil || b == nil {
		return nil
	}
	return a.Abs(a.Sub(a, b))
}

// distance is nil unless both cells are numbers that a float64 can hold.
func distance(x, y string) *report.Distance {
	apart := gap(x, y)
	if apart == nil {
		return nil
	}
	absolute, _ := apart.Float64()
	a, errA := strconv.ParseFloat(x, 64)
	b, errB := strconv.ParseFloat(y, 64)
	if errA != nil || errB != nil || math.IsInf(absolute, 0) {
		return nil
	}
	return &report.Distance{Absolute: absolute, ULPs: rank(max(a, b)) - rank(min(a, b))}
}

// rank numbers the floats in order, modulo 2⁶⁴. Both zeros are 0.
func rank(x float64) uint64 {
	if math.Signbit(x) {
		return -math.Float64bits(-x)
	}
	return math.Float64bits(x)
}
