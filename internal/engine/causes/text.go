package causes

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/boatparity/boatparity/internal/engine/condition"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

var (
	leadingZeros  = regexp.MustCompile(`^(-?)0+(\d)`)
	trailingZeros = regexp.MustCompile(`^(-?\d+)(?:\.0*|(\.\d*[1-9])0+)$`)
)

func withoutLeadingZeros(text string) string {
	if !strings.HasPrefix(text, "0") && !strings.HasPrefix(text, "-0") {
		return text
	}
	return leadingZeros.ReplaceAllString(text, "$1$2")
}

func withoutTrailingZeros(text string) string {
	if !strings.HasSuffix(text, "0") {
		return text
	}
	return trailingZeros.ReplaceAllString(text, "$1$2")
}

func withoutSpaces(text string) string { return strings.Join(strings.Fields(text), "") }

// spelling is a way to write a text anew.
type spelling struct {
	phrase string
	apply  func(string) string
}

// edits turn the old text into the new one, so it is known on which texts they show.
var edits = []spelling{
	{"is in upper case", strings.ToUpper},
	{"is in lower case", strings.ToLower},
	{"has lost the spaces around it", strings.TrimSpace},
	{"has lost its leading zeros", withoutLeadingZeros},
	{"has lost the zeros at the end of its fraction", withoutTrailingZeros},
	{"is in the Unicode form NFC", norm.NFC.String},
	{"is in the Unicode form NFD", norm.NFD.String},
	{"is in the Unicode form NFKC", norm.NFKC.String},
}

// blurs make the old text and the new one the same.
var blurs = []spelling{
	{"is the same but for case", strings.ToLower},
	{"is the same but for spaces", withoutSpaces},
	{"is the same but for leading zeros", withoutLeadingZeros},
	{"is the same but for case, spaces or Unicode form", func(text string) string { return strings.ToLower(withoutSpaces(norm.NFKC.String(text))) }},
}

func respelled(*cell) (patterns []pattern) {
	add := func(phrase string, fits, shows func(*cell) bool) {
		patterns = append(patterns, pattern{kind: report.Respelled, phrase: phrase, fits: fits, shows: shows})
	}
	// A text may have become a number, as "007" does in a careless reader.
	isText := func(c *cell) bool {
		return c.old.Kind() == table.KindText && !c.new.IsEmpty() && !prints(c.new, c.old.Data())
	}
	add("is null in place of empty, or the reverse", func(c *cell) bool { return c.old.IsEmpty() && c.new.IsEmpty() }, func(c *cell) bool { return c.old.IsEmpty() })
	for _, edit := range edits {
		add(edit.phrase, func(c *cell) bool { return isText(c) && prints(c.new, edit.apply(string(c.old.Data()))) },
			func(c *cell) bool {
				return c.old.Kind() == table.KindText && !prints(c.old, edit.apply(string(c.old.Data())))
			})
	}
	for _, blur := range blurs {
		add(blur.phrase, func(c *cell) bool { return isText(c) && blur.apply(c.old.String()) == blur.apply(c.new.String()) }, nil)
	}
	add("is the same number, written otherwise", isSameNumber, nil)
	add("is the same but for having a time zone or not", func(c *cell) bool {
		gap, ok := c.gap()
		return ok && gap == 0 && c.x.Kind() == c.y.Kind() && c.x.Form() != c.y.Form()
	}, nil)
	add("is the same date or time, written otherwise", isSameTime, nil)
	add("is the same value, written otherwise", func(c *cell) bool {
		rule := table.Rule{Values: true}
		return rule.Compare(c.old, c.new).Agrees()
	}, nil)
	return patterns
}

// prints reports whether a value is printed as a text. It copies no text to find out.
func prints[T string | []byte](v table.Value, text T) bool {
	if v.Form() == table.FormText {
		return string(v.Data()) == string(text)
	}
	return v.String() == string(text)
}

var groupedNumber = regexp.MustCompile(`^-?\d{1,3}([,. '\x{a0}\x{202f}]\d{3})*([,.]\d+)?$`)

// isSameNumber also reads separators between thousands, and a decimal comma.
func isSameNumber(c *cell) bool {
	same := func(x, y table.Value) bool {
		return x.Kind() == table.KindNumber && new(table.Rule).Compare(x, y) == table.Same
	}
	if c.isNumbers() {
		return c.a == c.b && (c.isShortText() || same(c.x, c.y))
	}
	readings := func(v table.Value) []table.Value {
		all := []table.Value{table.Guess(v, 1<<table.KindNumber)}
		if text := v.String(); all[0].Kind() == table.KindText && (groupedNumber.MatchString(text) || strings.Count(text, ",") == 1) {
			text = strings.ReplaceAll(withoutSpaces(text), "'", "")
			for _, reading := range []string{strings.ReplaceAll(text, ",", ""), strings.NewReplacer(".", "", ",", ".").Replace(text)} {
				all = append(all, table.Guess(table.Text(reading), 1<<table.KindNumber))
			}
		}
		return all
	}
	return anyPair(readings(c.old), readings(c.new), same)
}

func anyPair(xs, ys []table.Value, test func(x, y table.Value) bool) bool {
	return slices.ContainsFunc(xs, func(x table.Value) bool {
		return slices.ContainsFunc(ys, func(y table.Value) bool { return test(x, y) })
	})
}

// dateLayouts are the usual ways to write a date, other than ISO 8601's, without commas.
var dateLayouts = []string{"2006/1/2", "1/2/2006", "2/1/2006", "2.1.2006", "2-1-2006", "1-2-2006", "2006.1.2", "20060102", "2 Jan 2006", "2-Jan-2006", "2-Jan-06", "1/2/06", "2/1/06", "Jan 2 2006", "January 2 2006", "2 January 2006", "2006年1月2日"}

func isSameTime(c *cell) bool {
	readings := func(v, spelled table.Value) (all []table.Value) {
		spelled = table.Guess(spelled, table.TemporalKinds)
		if isTime(spelled) || !isTime(c.x) && !isTime(c.y) {
			return []table.Value{spelled}
		}
		text, clock := strings.ReplaceAll(v.String(), ",", ""), ""
		if count, err := strconv.ParseInt(text, 10, 64); err == nil && count != 0 { // since 1970, in seconds or a fraction of one
			for unit := int64(1); unit <= 1e9; unit *= 1000 {
				all = append(all, table.Instant(count/unit, count%unit*(1e9/unit)))
			}
		}
		if i := strings.LastIndexByte(text, ' '); i >= 0 && strings.Contains(text[i:], ":") {
			text, clock = text[:i], text[i:]
		}
		for _, layout := range dateLayouts {
			if startsWithLetter := text >= "A"; startsWithLetter != (layout >= "A") { // a parse that fails is slow
				continue
			}
			if date, err := time.Parse(layout, text); err == nil {
				all = append(all, table.Guess(table.Text(date.Format(time.DateOnly)+clock), table.TemporalKinds))
			}
		}
		return all
	}
	return anyPair(readings(c.old, c.x), readings(c.new, c.y), func(x, y table.Value) bool {
		order, ok := condition.OrderTimes(x, y)
		return ok && order == 0
	})
}

func truncated(seed *cell) (patterns []pattern) {
	if len(seed.cutOff()) == 0 {
		return nil
	}
	for _, measure := range []struct {
		unit   string
		length func([]byte) int
		// short is by how much a text may fall short, to end with a whole character.
		short int
	}{{"character", utf8.RuneCount, 0}, {"byte", func(text []byte) int { return len(text) }, utf8.UTFMax - 1}} {
		length := measure.length(seed.new.Data())
		p := pattern{
			kind: report.Truncated, phrase: "is cut to " + report.CountOf(length, measure.unit), amount: amountOf(float64(length)),
			fits: func(c *cell) bool {
				_, next := utf8.DecodeRune(c.cutOff()) // 0 if nothing was cut off
				lacking := length - measure.length(c.new.Data())
				return 0 <= lacking && lacking <= min(measure.short, next-1)
			},
			shows: func(c *cell) bool { return c.old.Kind() == table.KindText && measure.length(c.old.Data()) > length },
		}
		if seed.isNumbers() {
			p.support, p.byChance = 3, true
		}
		patterns = append(patterns, p)
	}
	return patterns
}
