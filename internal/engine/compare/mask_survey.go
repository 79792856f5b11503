package compare

import (
	"hash/maphash"
	"slices"
	"strings"
	"unicode"

	"github.com/boatparity/boatparity/internal/base/decimal"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// survey is what two tables show of their masked values. A value in another column is
// hidden if it is one of them. That is not enough: a row that only one side has may have
// its masked value in the wrong column alone. So values are also judged by their shape.
//
// A nil survey doubts nothing. Tables that have no row to show get none.
type survey struct {
	// secrets holds a hash of each masked value of either side, in lower case. It is nil
	// if there are too many, and then every value of a masked shape counts as one.
	secrets map[uint64]struct{}
	// masked holds the shapes of all masked values, and maskedInCandidate those of that
	// side's. open holds the shapes that each side has in each column.
	masked, maskedInCandidate shapes
	open                      map[*column]*[2]shapes
	// hasExtra is true if the candidate may have rows that the reference lacks.
	hasExtra bool
}

// These bound the memory of [survey.secrets]: while a table is compared, and while it
// waits for the table's other days.
const maxSecrets, maxKeptSecrets = 1 << 20, 1 << 12

// shape says which sorts of character a text has, and whether it is long. So an e-mail
// address, a name, an id, an amount and a card number all have different ones.
type shape uint8

func shapeOf(text string) (s shape) {
	const long, lower, upper, digit, at, dot, space, other shape = 1, 2, 4, 8, 16, 32, 64, 128
	if len(text) > 8 {
		s = long
	}
	for _, r := range text {
		switch {
		case unicode.IsUpper(r):
			s |= upper
		case unicode.IsLetter(r):
			s |= lower
		case unicode.IsDigit(r):
			s |= digit
		case r == '@':
			s |= at
		case r == '.':
			s |= dot
		case r == ' ':
			s |= space
		default:
			s |= other
		}
	}
	return s
}

// shapes is a set of shapes. That of the empty text is never in it.
type shapes [4]uint64

func (s *shapes) add(text string) {
	if x := shapeOf(text); x != 0 {
		s[x/64] |= 1 << (x % 64)
	}
}

func (s *shapes) has(text string) bool {
	x := shapeOf(text)
	return s[x/64]>>(x%64)&1 == 1
}

func (s *shapes) meets(t *shapes) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

// takeSurvey reads both tables.
func (c *comparison) takeSurvey(found *findings) (*survey, error) {
	l := c.layout
	s := &survey{secrets: map[uint64]struct{}{}, open: map[*column]*[2]shapes{}, hasExtra: found.extra+len(l.rules) > 0}
	for i := range l.columns {
		s.open[&l.columns[i]] = new([2]shapes)
	}
	for _, of := range bothSides {
		cells := c.newCells(of)
		err := c.eachRow(of, func(r *table.Row) {
			cells.split(r)
			for _, secret := range cells.secrets() {
				s.addSecret(of, secret)
				if part := firstWords(secret); part != secret && len(part) >= distinctive {
					s.addSecret(of, part)
				}
			}
			if !isSampled(r.Index) { // a shape that the sample lacks only hides more
				return
			}
			for column, seen := range s.open {
				seen[of].add(textOf(cells.value(column)))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return s, nil
}

func textOf(v table.Value) string {
	if v.IsNull() {
		return ""
	}
	return v.String()
}

func hashOf(text string) uint64 { return maphash.String(seed, strings.ToLower(text)) }

func (s *survey) addSecret(of side, text string) {
	s.masked.add(text)
	if of == candidate {
		s.maskedInCandidate.add(text)
	}
	if s.secrets != nil {
		s.secrets[hashOf(text)] = struct{}{}
		s.keepAtMost(maxSecrets)
	}
}

func (s *survey) keepAtMost(secrets int) {
	if s != nil && len(s.secrets) > secrets {
		s.secrets = nil
	}
}

func (s *survey) isSecret(text string) bool {
	_, found := s.secrets[hashOf(text)]
	return found || s.secrets == nil && s.masked.has(text)
}

// isAlien reports whether a side's value has a masked shape, which the other side's column never has.
func (s *survey) isAlien(of side, column *column, text string) bool {
	return s.masked.has(text) && !s.open[column][1-of].has(text)
}

// isConfusable reports whether a swap of a column with a masked one could leave no trace.
func (s *survey) isConfusable(column *column) bool {
	return s.masked.meets(&s.open[column][reference]) || s.masked == shapes{}
}

// doubtsCell judges a cell of the row that was last split, which is shown as a part of that
// row, or in a key or a condition. secrets are the row's masked values.
func (s *survey) doubtsCell(row *cells, column *column, text string, secrets []string) bool {
	switch {
	case s == nil:
		return false
	case s.open[column] == nil: // beyond the header
		return true
	case !row.isLone: // a number is often that of a masked column by chance
		return s.finds(text) && (!isNumber(text) || s.isAlien(row.of, column, text))
	case s.finds(text), s.hasExtra && column.isKey && s.isSecret(text): // it may be an extra row with its cells swapped
		return true
	case row.of == reference && len(secrets) > 0 && !slices.ContainsFunc(secrets, s.isOddSecret):
		return s.isAlien(reference, column, text)
	}
	// Nothing vouches for this row, so the value must clearly belong to its column.
	return s.isConfusable(column) || !s.open[column][1-row.of].has(text)
}

func (s *survey) isOddSecret(text string) bool { return !s.maskedInCandidate.has(text) }

// doubtsChange judges the two values of a changed cell. If a masked value of its row
// changed too, the two rows may have nothing to do with each other.
func (s *survey) doubtsChange(column *column, texts [2]string, maskedChanged bool) bool {
	x, y := texts[reference], texts[candidate]
	switch {
	case s == nil:
		return false
	case s.open[column] == nil, maskedChanged && (s.isConfusable(column) || s.masked.has(x) || s.masked.has(y)):
		return true
	case isNumber(x) && isNumber(y): // [cells.echoes] hides those that it finds
		return false
	}
	return s.finds(x) || s.finds(y) || s.isAlien(reference, column, x) || s.isAlien(candidate, column, y)
}

func isNumber(text string) bool {
	var number decimal.Number
	return number.Parse([]byte(text))
}
