// Package racedays finds the days that have a race. It reads the race cards
// without using legacy or optimized, because a check is testing those.
package racedays

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
)

// HasRace reports whether the day's race cards list a race. It returns true for
// an unreadable file, so that the caller goes on to read it and reports the
// error.
func HasRace(files fs.FS, day boatrace.Day) bool {
	cards, err := csvform.ReadTable(files, boatrace.RaceCards.Path(day), csvform.Schema{Keys: []string{schema.RaceCode}})
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	return slices.ContainsFunc(cards.Rows, func(row csvform.Row) bool {
		column, _ := cards.Column(schema.RaceCode)
		return !rules.IsMissing(row.Cell(column))
	})
}

// Codes returns the races that have a row in one daily file. An absent file has none.
func Codes(files fs.FS, family boatrace.Family, day boatrace.Day) ([]boatrace.RaceCode, error) {
	table, err := csvform.ReadTable(files, family.Path(day), csvform.Schema{Keys: []string{schema.RaceCode}})
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	var codes []boatrace.RaceCode
	column, _ := table.Column(schema.RaceCode)
	for _, row := range table.Rows {
		if code, err := boatrace.ParseRaceCode(row.Cell(column)); err == nil {
			codes = append(codes, code)
		}
	}
	return codes, nil
}

// DayOf is the reverse of [boatrace.Family.Path]. It returns false if name is not
// a daily file of the family.
func DayOf(family boatrace.Family, name string) (boatrace.Day, bool) {
	date, inFamily := strings.CutPrefix(name, family.Dir()+"/")
	date, isCSV := strings.CutSuffix(date, ".csv")
	if !inFamily || !isCSV {
		return 0, false
	}
	day, err := boatrace.ParseDay(strings.ReplaceAll(date, "/", "-"))
	return day, err == nil
}

// Newest returns the last day that has a race.
func Newest(files fs.FS) (boatrace.Day, error) {
	dir := boatrace.RaceCards.Dir() + "/"
	names, err := fs.Glob(files, dir+"*/*/*.csv")
	if err != nil {
		return 0, err
	}
	for _, name := range slices.Backward(names) {
		if day, ok := DayOf(boatrace.RaceCards, name); ok && HasRace(files, day) {
			return day, nil
		}
	}
	return 0, errors.New("there is no race under " + dir)
}
