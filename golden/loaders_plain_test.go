package golden

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io/fs"
	"iter"
	"maps"
	"slices"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/repo/problems"
	"github.com/boatparity/boatparity/internal/shared/csvform"
	"github.com/boatparity/boatparity/internal/shared/input"
	"github.com/boatparity/boatparity/internal/shared/rules"
	"github.com/boatparity/boatparity/internal/shared/schema"
	"github.com/boatparity/boatparity/internal/shared/statics"
	"github.com/boatparity/boatparity/legacy"
)

// loadPlainly gives the reference for the loaders' tables. Package legacy exports
// no loader of a single file, so this file reads those in the plainest way.
func loadPlainly(files fs.FS, day boatrace.Day) (map[string]loaded, error) {
	var found problems.Collector
	repo := boatrace.Repository{Files: files, Report: found.Report}
	stages, err := legacy.Stages(repo, boatrace.Current, day, boatrace.StageFeatures, boatrace.StageTraining)
	if err != nil {
		return nil, err
	}
	tables, err := statics.Load(boatrace.Repository{Files: files}, boatrace.Current, plainSplit)
	if err != nil {
		return nil, err
	}
	for _, row := range stages.Features { // Package legacy does not give these warnings.
		for _, warning := range statics.AbsentRows(tables, boatrace.Current.Components(), row.Race.Stadium(), day.Season()) {
			found.Report(warning)
		}
	}
	_, refused := legacy.Sessions(damagedCards(day), day+1)
	return map[string]loaded{
		"race cards":    spell(plainRaceCards(files, day)),
		"titles":        spell(plainTitles(files, day)),
		"period starts": spell(plainPeriodStarts(files, day)),
		"placings":      spell(plainPlacings(files, day)),
		"static tables": spellOne(tables, nil),
		"row counts": countRows(func(family boatrace.Family) (int, error) {
			rows, err := plainRows(files, family, day)
			return len(rows), err
		}),
		"warnings":              warningsOf(&found, day),
		"table warnings":        tableWarningsOf(&found),
		"refusal":               spellOne(refused, nil),
		"features of one day":   spell(stages.Features, nil),
		"features by component": spell(stages.Features, nil),
		"days loaded":           spellOne(boatrace.LookBackDays+1, nil),
	}, nil
}

// plainSplit yields the rows of a static table, which is known to be valid CSV.
func plainSplit(file *input.File) iter.Seq2[int, []string] {
	return func(yield func(int, []string) bool) {
		reader := csv.NewReader(bytes.NewReader(file.Body))
		reader.Comma, reader.FieldsPerRecord = rune(file.Form.Separator), -1
		for cells, err := reader.Read(); err == nil; cells, err = reader.Read() {
			line, _ := reader.FieldPos(0)
			line += file.Form.BodyLine - 1
			if file.Keep(line, cells) && !yield(line, cells) {
				return
			}
		}
	}
}

// plainRow is a row of a daily file.
type plainRow struct {
	table *csvform.Table
	csvform.Row
}

// plainRows returns the rows of a daily file. An absent file has none.
func plainRows(files fs.FS, family boatrace.Family, day boatrace.Day) ([]plainRow, error) {
	table, err := csvform.ReadTable(files, family.Path(day), schema.For(family, boatrace.Current))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	rows := make([]plainRow, len(table.Rows))
	for i, row := range table.Rows {
		rows[i] = plainRow{table, row}
	}
	return rows, nil
}

func (r plainRow) text(column string) string {
	if i, ok := r.table.Column(column); ok {
		return r.Cell(i)
	}
	return ""
}

func (r plainRow) integer(column string) (int64, bool) {
	return rules.Integer(r.table.WithPoint(r.text(column)))
}

// eachRace calls visit for each row of a daily file that has a race code.
func eachRace(files fs.FS, family boatrace.Family, day boatrace.Day, visit func(boatrace.RaceCode, plainRow)) error {
	rows, err := plainRows(files, family, day)
	for _, row := range rows {
		if race, err := boatrace.ParseRaceCode(row.text(schema.RaceCode)); err == nil {
			visit(race, row)
		}
	}
	return err
}

func plainRaceCards(files fs.FS, day boatrace.Day) (cards []boatrace.RaceCard, err error) {
	err = eachRace(files, boatrace.RaceCards, day, func(race boatrace.RaceCode, row plainRow) {
		card := boatrace.RaceCard{Race: race, Label: rules.Label(row.text(schema.RaceLabel))}
		for i := range card.Entries {
			class, _ := rules.Class(row.text(schema.Boats[i].Class))
			motor, hasMotor := row.integer(schema.Boats[i].Motor)
			card.Entries[i] = boatrace.Entry{Class: class, Motor: boatrace.Motor(motor), HasMotor: hasMotor}
		}
		cards = append(cards, card)
	})
	return cards, err
}

func plainTitles(files fs.FS, day boatrace.Day) (titles []boatrace.Title, err error) {
	err = eachRace(files, boatrace.Titles, day, func(race boatrace.RaceCode, row plainRow) {
		isListed := slices.ContainsFunc(titles, func(t boatrace.Title) bool { return t.Stadium == race.Stadium() })
		if race.Stadium().Known() && !isListed {
			titles = append(titles, boatrace.Title{Stadium: race.Stadium(), Bucket: rules.SessionBucket(row.text(schema.Grade))})
		}
	})
	slices.SortFunc(titles, func(a, b boatrace.Title) int { return cmp.Compare(a.Stadium, b.Stadium) })
	return titles, err
}

func plainPlacings(files fs.FS, day boatrace.Day) (placings []boatrace.Placing, err error) {
	err = eachRace(files, boatrace.Results, day, func(race boatrace.RaceCode, row plainRow) {
		for i, column := range schema.Places {
			if boat, _ := row.integer(column); rules.OneToSix(boat) != 0 {
				placings = append(placings, boatrace.Placing{Race: race, Boat: boatrace.Boat(boat), Place: boatrace.Place(i + 1)})
			}
		}
	})
	return placings, err
}

// plainPeriodStarts follows docs/boats/formulas.md §3.1.
func plainPeriodStarts(files fs.FS, day boatrace.Day) (starts []boatrace.PeriodStart, err error) {
	newest := map[int64]map[int64]boatrace.Day{} // by stadium and motor
	for snapshotDay := day - boatrace.SnapshotDays; snapshotDay <= day; snapshotDay++ {
		rows, err := plainRows(files, boatrace.MotorStats, snapshotDay)
		if err != nil {
			return nil, err
		}
		snapshot := map[int64]map[int64]boatrace.Day{}
		for _, row := range slices.Backward(rows) { // so that a motor's first row wins
			stadium, _ := row.integer(schema.StadiumCode)
			motor, hasMotor := row.integer(schema.MotorNumber)
			if start, err := rules.Date(row.text(schema.PeriodStart)); err == nil && hasMotor {
				if snapshot[stadium] == nil {
					snapshot[stadium] = map[int64]boatrace.Day{}
				}
				snapshot[stadium][motor] = start
			}
		}
		maps.Copy(newest, snapshot)
	}
	for stadium := range boatrace.Stadiums() {
		motors := newest[int64(stadium)]
		for _, motor := range slices.Sorted(maps.Keys(motors)) {
			starts = append(starts, boatrace.PeriodStart{Stadium: stadium, Motor: boatrace.Motor(motor), Start: motors[motor]})
		}
	}
	return starts, nil
}
