package compare

import (
	"bytes"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"regexp"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// This file keeps the values of [Options.Mask] out of what a comparison writes. It
// never changes what is compared. Text that may hold such a value is hidden too.

// labelKey is new in each run and never shown, so that nobody can find a label's
// value by trying likely ones.
var labelKey = []byte(rand.Text())

// label returns what is shown in place of a value. An empty one stays empty.
func label(value string) string {
	if value == "" {
		return ""
	}
	hash := hmac.New(sha256.New, labelKey)
	hash.Write([]byte(value))
	const letters = "bcdfghjklmnpqrst" // without vowels and digits, so that it looks like no value
	text := hash.Sum(nil)[:8]
	for i, b := range text {
		text[i] = letters[int(b)%len(letters)]
	}
	return "masked-" + string(text)
}

// mask matches the names and patterns of [Options.Mask].
type mask struct {
	texts    []string
	patterns map[string]*regexp.Regexp
	// headless marks a side whose first row is probably data, taken for a header.
	headless [2]bool
	// strays and survey are what the rows have shown of masked values outside their columns.
	strays *strays
	survey *survey
}

// isOn reports whether anything is masked, in this table or in another.
func (m *mask) isOn() bool { return len(m.texts) > 0 }

// names reports whether a column, or a part of it such as ".price", is masked by name.
func (m *mask) names(h heading, part string) bool {
	return slices.ContainsFunc(m.texts, func(text string) bool {
		pattern := m.patterns[text]
		return h.name+part == text || h.alias+part == text ||
			pattern != nil && (pattern.MatchString(h.name+part) || pattern.MatchString(h.alias+part))
	})
}

// touches reports whether a column is masked, or may have a part that is.
func (m *mask) touches(h heading) bool {
	anyPart := h.Forms.Has(table.FormMap) || len(h.Parts) >= table.MaxParts
	return m.names(h, "") || slices.ContainsFunc(h.Parts, func(part string) bool { return m.names(h, "."+part) }) ||
		slices.ContainsFunc(m.texts, func(text string) bool {
			return strings.HasPrefix(text, h.name+".") || strings.HasPrefix(text, h.alias+".") || anyPart && m.patterns[text] != nil
		})
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// inside returns the start of a place in a nested cell up to the first masked
// part, and whether there is one. What follows may be a map's key, which is data.
func (m *mask) inside(h heading, place string) (start string, found bool) {
	for end := range len(place) + 1 {
		if (end == len(place) || place[end] == '.') && m.names(h, PartAt(place[:end])) {
			return place[:end], true
		}
	}
	return place, false
}

// covers reports whether a place in a column is masked.
func (m *mask) covers(h heading, place string) bool {
	_, found := m.inside(h, place)
	return found || place == ""
}

// text returns text from a file that belongs to no one column, or its label.
func (m *mask) text(text string) string {
	if !m.isOn() || strings.TrimSpace(text) == "" {
		return text
	}
	return label(text)
}

// MaskPath hides the values of masked columns in a path such as email=ann/part-0.csv.
func (o *Options) MaskPath(path string) string {
	if o == nil || len(o.Mask) == 0 || !strings.Contains(path, "=") {
		return path
	}
	var matcher nameMatcher
	matcher.learn([2][]heading{}, o)
	m := mask{texts: o.Mask, patterns: matcher.patterns}
	folders := strings.Split(path, "/")
	for i, folder := range folders {
		if name, value, found := strings.Cut(folder, "="); found && m.names(heading{name: name, alias: name}, "") {
			folders[i] = name + "=" + label(value)
		}
	}
	return strings.Join(folders, "/")
}

// hideForms hides the lines above a header, and a header that is probably data.
func (m *mask) hideForms(forms []report.Form) {
	for i := range forms {
		form := &forms[i]
		for of, text := range [2]*string{&form.Reference, &form.Candidate} {
			if form.Kind == report.Preamble || m.headless[of] && (form.Kind == report.Header || form.Kind == report.Quoting) {
				*text = m.text(*text)
			}
		}
	}
}

// findMasked lists the masked columns, also those that only one side has. If a side lacks
// one, each column that only it has is masked too, since that may be the same one renamed.
// If those are at least half of its columns, it is taken for headless.
func (l *layout) findMasked(headings [2][]heading) {
	l.mask.strays = &strays{columns: map[int]bool{}}
	var lacksMasked [2]bool
	for _, of := range bothSides {
		lacks := func(h heading) bool { return l.mask.touches(h) && !hasName(headings[of], h.alias) }
		lacksMasked[of] = slices.ContainsFunc(headings[1-of], lacks)
	}
	for _, of := range bothSides {
		strange := 0
		for i, h := range headings[of] {
			if hasName(headings[1-of], h.alias) {
				continue
			}
			if strange++; lacksMasked[of] {
				l.mask.texts = append(slices.Clip(l.mask.texts), h.name)
			}
			if l.mask.touches(h) {
				lone := &column{index: [2]int{-1, -1}, heading: h}
				lone.index[of], l.masked = i, append(l.masked, lone)
			}
		}
		if lacksMasked[of] && 2*strange >= l.width[of] {
			l.mask.headless[of] = true
			for i, name := range l.lone[of] {
				l.lone[of][i] = label(name)
			}
		}
	}
	l.addMasked(l.columns)
	l.addMasked(l.ignored)
}

// addMasked marks and lists those of some columns that the mask touches.
func (l *layout) addMasked(columns []column) {
	for i := range columns {
		if c := &columns[i]; c.masked || l.mask.touches(c.heading) {
			c.masked, l.masked = true, append(l.masked, c)
		}
	}
}

func hasName(headings []heading, name string) bool {
	return slices.ContainsFunc(headings, func(h heading) bool { return h.name == name })
}

// hides reports whether the values of a change must not be shown.
func (l *layout) hides(cell *change) bool {
	column := l.columnAt(cell.column)
	if cell.strayed || !column.masked {
		return cell.strayed || cell.echoes
	}
	return l.mask.covers(column.heading, cell.place) || cell.x.IsNested() || cell.y.IsNested()
}

// ragged reports whether, with a mask, the row that was last split has too few or
// too many cells. A masked value may then stand in any column.
func (c *cells) ragged() bool {
	return c.layout.mask.isOn() && c.layout.isText[c.of] && c.Len() != c.layout.width[c.of]
}

// misplaced reports whether a cell of the row that was last split may hold other
// columns' values: in a ragged row, or where a stray quote made one cell of rows.
func (c *cells) misplaced(cell []byte) bool {
	return c.ragged() || c.layout.mask.isOn() && c.layout.isText[c.of] && bytes.ContainsAny(cell, "\r\n")
}

// appendShown appends a cell of the row that was last split, or its label.
func (c *cells) appendShown(text []byte, column *column) []byte {
	value := c.value(column)
	if !value.IsNull() && c.isPrivate(column) {
		return append(text, label(value.String())...)
	}
	return value.AppendText(text)
}

// maskedRowText is rowText with labels. A column that only one side has gets them
// too, since it may be a masked one under another name, and so does an ignored one,
// since nothing was checked about it. So does all of a candidate's row but the key,
// since it may have put a masked value in another column.
func (c *cells) maskedRowText(r *table.Row) (text []byte) {
	c.split(r)
	l := c.layout
	open := make([]bool, max(c.Len(), l.width[c.of]))
	for i := range l.columns {
		if column := &l.columns[i]; column.index[c.of] >= 0 {
			open[column.index[c.of]] = (c.of == reference || column.isKey) && !c.isPrivate(column)
		}
	}
	for i := range c.Len() {
		if i > 0 {
			text = append(text, ',')
		}
		switch cell, value := c.At(i), c.codec.Value(c.At(i)); {
		case open[i] && l.isText[c.of]:
			text = append(text, cell...)
		case value.IsNull():
		case open[i]:
			text = rawcsv.AppendCell(text, value.AppendText(nil))
		case l.isText[c.of] && rawcsv.IsQuoted(cell): // the quotes may be the difference
			text = append(text, `"`+label(value.String())+`"`...)
		default:
			text = append(text, label(value.String())...)
		}
	}
	return text
}
