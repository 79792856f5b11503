package properties

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/base/rawcsv"
	"github.com/boatparity/boatparity/optimized"
	"github.com/boatparity/boatparity/synth"
)

func (s scenario) random() *rand.Rand { return rand.New(rand.NewPCG(s.Choice, 0)) }

func (s scenario) dayIn(window boatrace.Window) boatrace.Day {
	return window.First + boatrace.Day(s.random().IntN(window.Len()))
}

// without returns the scenario with these oddities switched off.
func (s scenario) without(oddities ...synth.Oddity) scenario {
	return s.with(slices.DeleteFunc(slices.Clone(s.Oddities), func(o synth.Oddity) bool { return slices.Contains(oddities, o) })...)
}

func TestPropertyPathsAgree(t *testing.T) {
	holds(t, 2, scenarios(), func(s scenario, formulas boatrace.Formulas) error {
		files, window, err := s.make()
		if err != nil {
			return err
		}
		repo := repoOf(files)
		return agree(byLegacy(repo, formulas, window), map[string]computation{"optimized": byWalk(repo, formulas, window)})
	})
}

// The look-back always moves through a session here, which is when a cache of
// run dates by session end shows.
func TestPropertyADayDependsOnNoWindowOrderOrWorkerCount(t *testing.T) {
	holds(t, 2, scenarios("look-back-edge"), func(s scenario, formulas boatrace.Formulas) error {
		files, window, err := s.make()
		if err != nil {
			return err
		}
		repo, random := repoOf(files), s.random()
		wide := boatrace.Window{First: window.First - boatrace.Day(random.IntN(12)), Last: window.Last + boatrace.Day(random.IntN(3))}
		shuffled := slices.Collect(wide.Days())
		random.Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
		others := map[string]computation{
			"many workers":        byWalk(repo, formulas, wide, optimized.WithWorkers(2+random.IntN(7))),
			"calls in any order":  byCalls(repo, formulas, wide, append(shuffled, shuffled[0])...),
			"the narrower window": byWalk(repo, formulas, window),
		}
		for day := range window.Days() {
			others[fmt.Sprint(day, " alone")] = byCalls(repo, formulas, only(day), day)
		}
		return agree(byWalk(repo, formulas, wide, optimized.WithWorkers(1)), others)
	})
}

func TestPropertyLaterFilesDoNotMatter(t *testing.T) {
	holds(t, 1, scenarios(), func(s scenario, formulas boatrace.Formulas) error {
		files, window, err := s.make()
		if err != nil {
			return err
		}
		day, earlier := s.dayIn(window)-1, maps.Clone(files)
		for later := day + 1; later <= window.Last; later++ {
			for _, family := range boatrace.Families() {
				delete(earlier, family.Path(later))
			}
		}
		onwards := boatrace.Window{First: day, Last: window.Last}
		return agree(byWalk(repoOf(files), formulas, onwards), map[string]computation{
			"optimized without them": byCalls(repoOf(earlier), formulas, onwards, day),
			"legacy without them":    byLegacy(repoOf(earlier), formulas, only(day)),
		})
	})
}

func TestPropertyAbsentEmptyAndHeaderOnlyAreTheSame(t *testing.T) {
	holds(t, 1, scenarios(), func(s scenario, formulas boatrace.Formulas) error {
		files, window, err := s.without(synth.SavedForms()...).make()
		if err != nil {
			return err
		}
		absent, empty, headerOnly := maps.Clone(files), maps.Clone(files), maps.Clone(files)
		random := s.random()
		for _, family := range boatrace.Families() {
			for day := range family.Reach(window).Days() {
				if name := family.Path(day); files[name] != nil && random.IntN(4) == 0 {
					delete(absent, name)
					empty[name] = &fstest.MapFile{}
					headerOnly[name] = &fstest.MapFile{Data: firstRecord(files[name].Data)}
				}
			}
		}
		day := only(s.dayIn(window))
		return agree(byWalk(repoOf(absent), formulas, window), map[string]computation{
			"optimized, empty":       byWalk(repoOf(empty), formulas, window),
			"optimized, header only": byWalk(repoOf(headerOnly), formulas, window),
			"legacy, empty":          byLegacy(repoOf(empty), formulas, day),
			"legacy, header only":    byLegacy(repoOf(headerOnly), formulas, day),
		})
	})
}

func firstRecord(text []byte) []byte {
	for record := range rawcsv.Records(text) {
		return record
	}
	return nil
}

// With all forms on, each file has its own mix of about half of them.
func TestPropertyASavedFormIsTheCleanFile(t *testing.T) {
	sameAsClean := func(s scenario, formulas boatrace.Formulas) error {
		clean, window, err := s.without(synth.SavedForms()...).make()
		if err != nil {
			return err
		}
		saved, _, err := s.make()
		if err != nil {
			return err
		}
		return agree(byWalk(repoOf(clean), formulas, window), map[string]computation{
			"optimized": byWalk(repoOf(saved), formulas, window),
			"legacy":    byLegacy(repoOf(saved), formulas, only(s.dayIn(window))),
		})
	}
	claim := func(s scenario, formulas boatrace.Formulas) error {
		// An exact name wins, so respelling one of two columns of the same name
		// changes which is read. Each of the two oddities is tried without the other.
		const respelled, repeated = "header-spellings", "repeated-columns"
		if slices.Contains(s.Oddities, respelled) && slices.Contains(s.Oddities, repeated) {
			return errors.Join(sameAsClean(s.without(respelled), formulas), sameAsClean(s.without(repeated), formulas))
		}
		return sameAsClean(s, formulas)
	}
	t.Run("the seed's forms", func(t *testing.T) { holds(t, 1, scenarios(), claim) })
	t.Run("all forms", func(t *testing.T) { holds(t, 1, scenarios(synth.SavedForms()...), claim) })
}
