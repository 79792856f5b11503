// Package generate makes up small inputs that look like the real one.
//
// Each starts as a plausible draft: a few rows that share a few values, so that
// joins match and ranks tie. Some twists are then applied, each of which puts in an
// edge or a program's constant, or breaks one learned rule. Last, the draft is
// repaired to obey every other rule.
//
// The reference steers the search. A twist that it refuses is tried less, and a
// draft that makes it give something new is kept and varied further.
package generate

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"

	"github.com/boatparity/boatparity/internal/engine/search/input"
	"github.com/boatparity/boatparity/internal/engine/search/model"
)

// Options says what to make inputs from.
type Options struct {
	Real  input.Input
	Model *model.Model
	Seed  int64
	// Programs are the texts in which constants are looked for.
	Programs []string
	// StayInWindow keeps every window within the real one.
	StayInWindow bool
}

// Generator makes the inputs of one search.
type Generator struct {
	Options
	tables []*model.Table // each parent before its children
	// Unchanged are the real files that every input has as they are.
	Unchanged []*input.File
	// constants is filled in when a column first needs it.
	constants map[*model.Column]func() constants
	// named holds the columns that a program names, or all of a table if none is.
	named map[*model.Column]bool
	// amountColumns holds the named columns that a job may add up.
	amountColumns []*model.Column
	numbers       weighted[constant] // for no column in particular
	dates, clocks []constant

	twists []*twist
	// A draft also draws how much of the real rows it keeps, and how many twists it gets.
	realisms, boldnesses []*twist

	accepted, refused int
	kept              []*draft
	outputs           map[string]bool
	reached           map[*model.Column]model.Edges
}

// constants are those that a program may compare with one column.
type constants struct{ numbers, dates, texts weighted[constant] }

const (
	// opening is how many inputs obey every learned rule, and have only real values.
	opening = 3
	// maxKept and maxKeptRows bound the drafts that are varied further.
	maxKept, maxKeptRows = 100, 40
	// tries is how often a random choice is made again if it breaks a rule.
	tries = 20
)

// New returns a generator.
func New(options Options) (*Generator, error) {
	if len(options.Model.Tables) == 0 {
		err := errors.New("the input has no table that parity can edit: those are CSV, JSON Lines, Parquet and SQLite")
		if files := options.Real.Files; len(files) > 0 && files[0].WhyNotEditable() != nil {
			err = fmt.Errorf("%w. %s: %w", err, files[0].Name, files[0].WhyNotEditable())
		}
		return nil, err
	}
	g := &Generator{Options: options, constants: map[*model.Column]func() constants{}, named: map[*model.Column]bool{}, outputs: map[string]bool{}, reached: map[*model.Column]model.Edges{}}
	g.Unchanged = slices.DeleteFunc(slices.Clone(g.Real.Files), g.Model.Holds)
	g.tables = slices.SortedStableFunc(slices.Values(g.Model.Tables), func(a, b *model.Table) int { return depth(a, 0) - depth(b, 0) })
	words := scan(g.Programs)
	g.dates, g.clocks = words.dates, words.clocks
	for _, k := range words.numbers {
		g.numbers.add(k, k.weight)
	}
	for _, t := range g.tables {
		named := func(c *model.Column) bool { return words.words[strings.ToLower(c.Name)] }
		byName := slices.ContainsFunc(t.Columns, named)
		for _, c := range t.Columns {
			g.addConstants(c, words)
			g.named[c] = !byName || named(c)
			g.addColumnTwists(c)
		}
		g.addTableTwists(t)
	}
	for _, realism := range []float64{0.1, 0.4, 0.85} {
		g.realisms = append(g.realisms, &twist{weight: 1.2 - realism, apply: func(d *draft) { d.realism = realism }})
	}
	for _, count := range []int{0, 1, 2, 4, 6, 9, 12, 16} {
		g.boldnesses = append(g.boldnesses, &twist{weight: 1, apply: func(d *draft) { d.boldness = count * (1 + len(g.twists)/400) }})
	}
	return g, nil
}

func (g *Generator) addConstants(c *model.Column, words *dictionary) {
	g.constants[c] = sync.OnceValue(func() constants {
		if c.Kind == model.Text {
			return constants{texts: near(words.texts, c), numbers: near(words.numbers, c)}
		}
		return constants{numbers: near(words.numbers, c), dates: near(words.dates, c)}
	})
	for _, part := range c.Parts {
		g.addConstants(part, words)
	}
}

// depth counts the tables above one in the longest chain of references.
func depth(t *model.Table, below int) (most int) {
	const longest = 4 // declared references can be circular
	for _, c := range t.Columns {
		if c.Parent != nil && c.Parent.Table != t && below < longest {
			most = max(most, 1+depth(c.Parent.Table, below+1))
		}
	}
	return most
}

// Made is a made-up input.
type Made struct {
	input.Input
	draft *draft
	// unfit are earlier drafts of it that a rule or a format refused.
	unfit []*draft
}

// Make returns input number n, which depends only on the seed and on what
// [Generator.Learn] has been told. Several calls may run at once, but not with Learn.
func (g *Generator) Make(n int) (made Made, err error) {
	var seed [32]byte
	binary.LittleEndian.PutUint64(seed[:], uint64(g.Seed))
	binary.LittleEndian.PutUint64(seed[8:], uint64(n))
	r := rand.New(rand.NewChaCha8(seed))
	for try := range 3 * tries {
		d := g.newDraft(r, n, try)
		made.Input, made.draft = d.assemble(), d
		err = g.Model.Check(made.Input)
		if err == nil {
			_, err = made.FS()
		}
		if err == nil {
			return made, nil
		}
		made.unfit = append(made.unfit, d)
	}
	return made, err
}

func (g *Generator) newDraft(r *rand.Rand, n, try int) *draft {
	d := &draft{Generator: g, r: r, opening: n < opening && try < tries, rows: map[*model.Table][]model.Record{}, relaxed: map[rule]bool{}}
	style := func(choices []*twist) {
		chosen := weigh(choices, n).draw(r)
		chosen.apply(d)
		d.styles = append(d.styles, chosen)
	}
	switch {
	case d.opening:
		d.realism = 1 - 0.4*float64(n)
		d.sketch()
	case g.kept != nil && g.amountColumns != nil && g.numbers.items != nil && stage(n) >= oddity && r.IntN(8) == 0:
		d.copyFrom(model.Pick(r, g.kept[r.IntN(len(g.kept)):]...)) // a later one gave something rarer
		d.moveTotal(model.Pick(r, g.amountColumns...))
	case g.kept != nil && r.IntN(5) == 0:
		d.varyFrom(model.Pick(r, g.kept...))
		d.boldness = r.IntN(4)
	default:
		style(g.realisms)
		style(g.boldnesses)
		d.sketch()
	}
	d.addTwists(weigh(g.twists, n))
	d.repair()
	return d
}

// Learn tells the generator whether the reference accepted an input, and the
// features of what it then gave.
func (g *Generator) Learn(made Made, accepted bool, features []string) {
	for _, d := range made.unfit {
		d.blame()
	}
	d := made.draft
	if !accepted {
		g.refused++
		d.blame()
		return
	}
	g.accepted++
	for _, t := range slices.Concat(d.styles, d.twists) {
		t.accepted++
	}
	rows, known := 0, len(g.outputs)
	for t, records := range d.rows {
		rows += len(records)
		for _, c := range t.Columns {
			for _, r := range records[:min(len(records), maxKeptRows)] {
				g.reached[c] |= c.EdgesOf(r.Values[c.Index], g.reached[c])
			}
		}
	}
	for _, feature := range features {
		g.outputs[feature] = true
	}
	if len(g.outputs) > known && rows <= maxKeptRows {
		g.kept = append(g.kept[max(0, len(g.kept)-maxKept+1):], d)
	}
}

// Reached names the column's edges that were in an input that the reference
// accepted, and those that were not.
func (g *Generator) Reached(c *model.Column) (reached, missed []string) {
	for _, e := range c.Edges() {
		if g.reached[c].Has(e) {
			reached = append(reached, e.Name)
		} else {
			missed = append(missed, e.Name)
		}
	}
	return reached, missed
}
