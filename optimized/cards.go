package optimized

import (
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// cardFile is what is kept of a day's race cards: about a tenth of their size.
type cardFile struct {
	open    stadiumSet
	races   []race // only for a day in the window
	classes []boatrace.Class
	// claims holds each stadium's claims that have runs, in file order. Any day
	// can turn out to end a session, so they are kept for every day.
	claims [boatrace.NumStadiums][]claim
}

type race struct {
	code    boatrace.RaceCode
	label   string
	entries [boatrace.NumBoats]entry
}

type entry struct {
	motor     boatrace.Motor
	motorRate float64
	class     classID
	hasMotor  bool
}

// classID is an index into a cardFile's classes.
type classID uint32

// usualClasses are the first entries of every cardFile's classes.
var usualClasses = [...]boatrace.Class{"A1", "A2", "B1", "B2", ""}

// RaceCards returns the day's race cards in file order.
func (fc *FeatureContext) RaceCards(day boatrace.Day) ([]boatrace.RaceCard, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	file, err := fc.cards(day)
	if err != nil {
		return nil, err
	}
	cards := make([]boatrace.RaceCard, len(file.races))
	for i, race := range file.races {
		cards[i] = boatrace.RaceCard{Race: race.code, Label: race.label}
		for boat, e := range race.entries {
			cards[i].Entries[boat] = boatrace.Entry{Class: file.classes[e.class], Motor: e.motor, HasMotor: e.hasMotor}
		}
	}
	return cards, nil
}

func (fc *FeatureContext) cards(day boatrace.Day) (*cardFile, error) {
	return fc.cache(day).cards.get(func() (*cardFile, error) { return fc.loadCards(day) })
}

func (fc *FeatureContext) loadCards(day boatrace.Day) (*cardFile, error) {
	fc.cardDays.Add(1)
	p := fc.cardParsers.get()
	defer fc.cardParsers.put(p)
	p.reset()
	if _, err := fc.readFile(boatrace.RaceCards, day, p.parse); err != nil {
		return nil, err
	}
	file := &cardFile{open: p.open, classes: p.classes}
	if fc.window.Contains(day) {
		file.races = slices.Clone(p.races)
	}
	for i := range file.claims {
		file.claims[i] = slices.Clone(p.stadiums[i].claims)
	}
	fc.cache(day).open.Store(uint32(file.open | indexed))
	return file, nil
}

// cardParser parses a file into reused buffers, so that the cardFile can be
// allocated once, at its final size.
type cardParser struct {
	open     stadiumSet
	races    []race
	classes  []boatrace.Class
	classIDs map[boatrace.Class]classID
	stadiums [boatrace.NumStadiums]stadiumClaims
}

func (p *cardParser) reset() {
	p.open, p.races, p.classes, p.classIDs = 0, p.races[:0], usualClasses[:], nil
	for i := range p.stadiums {
		p.stadiums[i] = stadiumClaims{claims: p.stadiums[i].claims[:0]}
	}
}

func (p *cardParser) parse(r *reader) {
	for code, ok := r.nextRace(); ok; code, ok = r.nextRace() {
		p.races = append(p.races, race{code: code, label: label(r.cell(r.columns.label))})
		entries := &p.races[len(p.races)-1].entries
		var stadium *stadiumClaims
		if s := code.Stadium(); s.Known() {
			stadium = &p.stadiums[s-1]
			p.open |= setOf(s)
		}
		for boat := range entries {
			columns, e := &r.columns.boats[boat], &entries[boat]
			var canClaim bool
			e.motor, e.hasMotor = r.motor(columns.motor)
			e.class, canClaim = p.class(r, columns.class)
			e.motorRate = r.percent(columns.motorRate)

			// Every boat's slots are read, so that no bad cell goes unreported.
			c := claim{motor: e.motor, class: e.class}
			c.readSlots(r, columns)
			if stadium != nil && e.hasMotor && canClaim {
				stadium.claim(&c)
			}
		}
	}
}

func (p *cardParser) class(r *reader, c column) (id classID, canClaim bool) {
	if cell := r.cell(c); len(cell) == 2 && cell[0]-'A' <= 1 && cell[1]-'1' <= 1 {
		return classID((cell[0]-'A')*2 + cell[1] - '1'), true
	}
	class, canClaim := r.file.Class(r.slow(c))
	return p.intern(class), canClaim && c != r.columns.absent
}

func (p *cardParser) intern(class boatrace.Class) classID {
	if i := slices.Index(usualClasses[:], class); i >= 0 {
		return classID(i)
	}
	id, ok := p.classIDs[class]
	if !ok {
		if p.classIDs == nil {
			p.classIDs = map[boatrace.Class]classID{}
		}
		id = classID(len(p.classes))
		p.classIDs[class], p.classes = id, append(p.classes, class)
	}
	return id
}

var usualLabels = [...]string{"R", "1R", "2R", "3R", "4R", "5R", "6R", "7R", "8R", "9R", "10R", "11R", "12R"}

func label(cell []byte) string {
	if last := len(cell) - 1; last > 0 && cell[last] == 'R' {
		if n, ok := twoDigits(cell[:last]); ok && int(n) < len(usualLabels) {
			return usualLabels[n]
		}
	}
	return rules.Label(string(cell))
}
