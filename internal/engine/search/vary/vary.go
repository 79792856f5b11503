// Package vary makes seeded variations of the user's own input: other windows, and
// files that are absent, empty or slightly damaged. It makes up no value.
package vary

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/search/input"
)

// Generator makes the variation of each seed.
type Generator struct {
	kinds []kind
	given input.Input
	// allows reports whether an input obeys the declared rules.
	allows func(input.Input) bool
	// families holds the files that may be changed, grouped by [input.File.Kind].
	families [][]*input.File
}

// New returns a generator of all kinds but those in without.
func New(given input.Input, without []Kind, allows func(input.Input) bool) (*Generator, error) {
	g := &Generator{given: given, allows: allows}
	g.kinds = slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool {
		return slices.Contains(without, k.name) || k.window != nil && given.Window == nil
	})
	changeable := slices.DeleteFunc(slices.Clone(given.Files), func(f *input.File) bool { return f.Day == nil || !given.Window.Contains(*f.Day) })
	if len(changeable) == 0 {
		changeable = slices.DeleteFunc(slices.Clone(given.Files), func(f *input.File) bool { return f.Day != nil })
	}
	index := map[string]int{}
	for _, f := range changeable {
		if _, known := index[f.Kind()]; !known {
			index[f.Kind()], g.families = len(g.families), append(g.families, nil)
		}
		g.families[index[f.Kind()]] = append(g.families[index[f.Kind()]], f)
	}
	switch {
	case len(g.kinds) == 0:
		return nil, errors.New("every kind of variation is left out")
	case len(g.families) == 0:
		return nil, errors.New("the input has no file to vary")
	}
	return g, nil
}

// Kinds returns the kinds that the generator makes.
func (g *Generator) Kinds() []Kind { return namesOf(g.kinds) }

// Cycle is the number of consecutive seeds that try each kind twice on each family
// of files: within the window, and just before it.
func (g *Generator) Cycle() int { return 2 * len(g.kinds) * len(g.families) }

// Variation is an input with one thing changed.
type Variation struct {
	input.Input
	Kind Kind
	file string // that was changed, if one was
}

func (v Variation) String() string {
	text := strings.TrimSpace(string(v.Kind) + " " + v.file)
	if v.Window != nil {
		text += ", window " + v.Window.String()
	}
	return text
}

// Make returns a seed's variation. possible is false if no file has enough rows for
// its kind, or the rules forbid it. Consecutive seeds go through the kinds first and
// the families second.
func (g *Generator) Make(seed int64) (v Variation, possible bool) {
	const tries = 10
	n := uint64(seed - 1) // a negative seed wraps around
	random := rand.New(rand.NewPCG(n, 0))
	k, round := g.kinds[n%uint64(len(g.kinds))], n/uint64(len(g.kinds))
	v = Variation{Input: g.given, Kind: k.name}
	if k.window != nil {
		v.Window = new(k.window(random, *g.given.Window))
		return v, true
	}
	family, before := g.families[round%uint64(len(g.families))], round/uint64(len(g.families))%2 == 1
	order := random.Perm(len(family))
	for try := range max(tries, len(order)) {
		f := family[order[try%len(order)]]
		edited := k.edit(random, f)
		v.file, v.Input = f.Name, g.given.Edit(func(other *input.File) *input.File {
			if other == f {
				return edited
			}
			return other
		})
		if _, err := v.FS(); edited == f || err != nil || !g.allows(v.Input) {
			continue
		}
		if v.Window != nil {
			v.Window = new(reachAnother(g.near(random, f.Day, before), f, family))
		}
		return v, true
	}
	return v, false
}

// edit returns f itself if it cannot be varied in this way.
func (k kind) edit(random *rand.Rand, f *input.File) *input.File {
	if k.file != nil {
		return k.file(f)
	}
	tables := slices.DeleteFunc(slices.Clone(f.Tables()), func(t *input.Table) bool { return len(t.Rows) < k.minRows })
	if len(tables) == 0 {
		return f
	}
	chosen := tables[random.IntN(len(tables))]
	return f.Edit(func(t *input.Table) *input.Table {
		if t != chosen {
			return t
		}
		return t.WithRows(k.rows(random, t))
	})
}

// near returns a window of a few days around day. If before is set, the window
// starts just after day.
func (g *Generator) near(random *rand.Rand, day *calendar.Day, before bool) calendar.Window {
	if day == nil {
		day = new(g.given.Window.First + calendar.Day(random.IntN(g.given.Window.Len())))
	}
	first := *day - calendar.Day(random.IntN(3))
	if before {
		first = *day + 1
	}
	return calendar.Window{First: min(max(first, g.given.Window.First), g.given.Window.Last), Last: min(*day+3, g.given.Window.Last)}
}

// reachAnother widens the window to include an unchanged file of the same family,
// so that the sides have rows to compare.
func reachAnother(window calendar.Window, changed *input.File, family []*input.File) calendar.Window {
	others := slices.DeleteFunc(slices.Clone(family), func(f *input.File) bool { return f == changed || f.Day == nil })
	if len(others) == 0 {
		return window
	}
	distance := func(f *input.File) calendar.Day { return max(window.First-*f.Day, *f.Day-window.Last, 0) }
	nearest := *slices.MinFunc(others, func(a, b *input.File) int { return cmp.Compare(distance(a), distance(b)) }).Day
	return calendar.Window{First: min(window.First, nearest), Last: max(window.Last, nearest)}
}
