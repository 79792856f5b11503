package optimized

import (
	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/rules"
)

// titleFile is all that is kept of a day's title.
type titleFile struct {
	listed, topGrade stadiumSet
}

func (t *titleFile) bucket(stadium boatrace.Stadium) boatrace.Bucket {
	if t.topGrade.has(stadium) {
		return boatrace.BucketTop
	}
	return boatrace.BucketOther
}

// Titles returns the known stadiums that have a row in the day's title.
func (fc *FeatureContext) Titles(day boatrace.Day) ([]boatrace.Title, error) {
	if err := fc.checkDay(day); err != nil {
		return nil, err
	}
	file, err := fc.titles(day)
	if err != nil {
		return nil, err
	}
	var titles []boatrace.Title
	for stadium := range boatrace.Stadiums() {
		if file.listed.has(stadium) {
			titles = append(titles, boatrace.Title{Stadium: stadium, Bucket: file.bucket(stadium)})
		}
	}
	return titles, nil
}

func (fc *FeatureContext) titles(day boatrace.Day) (*titleFile, error) {
	return fc.cache(day).titles.get(func() (*titleFile, error) {
		fc.titleDays.Add(1)
		file := new(titleFile)
		_, err := fc.readFile(boatrace.Titles, day, file.parse)
		return file, err
	})
}

func (t *titleFile) parse(r *reader) {
	for race, ok := r.nextRace(); ok; race, ok = r.nextRace() {
		stadium := race.Stadium()
		if !stadium.Known() || t.listed.has(stadium) {
			continue
		}
		t.listed |= setOf(stadium)
		if rules.SessionBucket(string(r.cell(r.columns.grade))) == boatrace.BucketTop {
			t.topGrade |= setOf(stadium)
		}
	}
}
