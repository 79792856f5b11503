package variation

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"slices"

	"github.com/boatparity/boatparity/internal/base/calendar"
	"github.com/boatparity/boatparity/internal/engine/shrink"
)

// generator makes the variation of each seed.
type generator struct {
	kinds  []kind
	files  []*shrink.File
	window *calendar.Window
	// families holds the files that may be changed, grouped by
	// [shrink.File.Kind].
	families [][]*shrink.File
}

func (t Test) newGenerator() (*generator, error) {
	files, err := shrink.ListFiles(t.Check.Pipeline, t.Check.Input.Files)
	if err != nil {
		return nil, err
	}
	g := &generator{files: files, window: t.Check.Window}
	g.kinds = slices.DeleteFunc(slices.Clone(kinds), func(k kind) bool {
		return slices.Contains(t.Without, k.name) || k.window != nil && g.window == nil
	})
	changeable := slices.DeleteFunc(slices.Clone(files), func(f *shrink.File) bool { return f.Day == nil || !g.window.Contains(*f.Day) })
	if len(changeable) == 0 {
		changeable = slices.DeleteFunc(slices.Clone(files), func(f *shrink.File) bool { return f.Day != nil })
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

// variation returns a seed's variation. possible is false if no file has enough
// rows for that kind. Consecutive seeds cycle through the kinds first and the
// families second. Every other full cycle starts the window just after the
// changed file's day.
func (g *generator) variation(seed int64) (v variation, possible bool) {
	n := uint64(seed - 1) // a negative seed wraps around
	random := rand.New(rand.NewPCG(n, 0))
	k, round := g.kinds[n%uint64(len(g.kinds))], n/uint64(len(g.kinds))
	v = variation{kind: k.name, files: g.files, window: g.window}
	if k.window != nil {
		v.window = new(k.window(random, *g.window))
		return v, true
	}
	family, before := g.families[round%uint64(len(g.families))], round/uint64(len(g.families))%2 == 1
	for _, i := range random.Perm(len(family)) {
		f := family[i]
		if k.minRows > 0 && len(f.Rows()) < k.minRows {
			continue
		}
		v.file, v.files = f.Name, slices.DeleteFunc(slices.Clone(g.files), func(other *shrink.File) bool { return other == f })
		if edited := k.edit(random, f); edited != nil {
			v.files = append(v.files, edited)
		}
		if g.window != nil {
			v.window = new(reachAnother(g.near(random, f.Day, before), f, family))
		}
		return v, true
	}
	return v, false
}

// near returns a window of a few days around day. If before is set, the window
// starts just after day.
func (g *generator) near(random *rand.Rand, day *calendar.Day, before bool) calendar.Window {
	if day == nil {
		day = new(g.window.First + calendar.Day(random.IntN(g.window.Len())))
	}
	first := *day - calendar.Day(random.IntN(3))
	if before {
		first = *day + 1
	}
	return calendar.Window{First: min(max(first, g.window.First), g.window.Last), Last: min(*day+3, g.window.Last)}
}

// reachAnother widens the window to include an unchanged file of the same family,
// so that the sides have rows to compare.
func reachAnother(window calendar.Window, changed *shrink.File, family []*shrink.File) calendar.Window {
	others := slices.DeleteFunc(slices.Clone(family), func(f *shrink.File) bool { return f == changed || f.Day == nil })
	if len(others) == 0 {
		return window
	}
	distance := func(f *shrink.File) calendar.Day { return max(window.First-*f.Day, *f.Day-window.Last, 0) }
	nearest := *slices.MinFunc(others, func(a, b *shrink.File) int { return cmp.Compare(distance(a), distance(b)) }).Day
	return calendar.Window{First: min(window.First, nearest), Last: max(window.Last, nearest)}
}
