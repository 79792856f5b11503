package synth

import (
	"slices"
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
)

func (c *race) previewRow(columns []column) []string {
	return append(c.row(columns), "", "backfill-from-daily")
}

// conditions returns the weather in the order of the sui files.
func (c *race) conditions() []string {
	d := c.dice.about("weather")
	speed, direction := d.below(8), ""
	if speed > 0 {
		direction = strconv.Itoa(d.between(1, 8))
	}
	water := d.around(180, 100)
	return []string{
		decimal(10*speed, 1), direction, decimal(10*c.wave, 1), pick(d, "1", "1", "1", "1", "2", "2", "2", "3", "3", "4"),
		decimal(d.around(water, 80), 1), decimal(water, 1),
	}
}

func (c *race) weatherRow(*dice) []string {
	return append(append(c.previewRow(weatherColumns), ""), c.conditions()...)
}

// lapTime returns a time near the given hundredths, less for a faster boat.
func (c *race) lapTime(d *dice, boat, usual int) string {
	return decimal(d.around(usual-c.boats[boat].power/12-c.tuning[boat]/4, 8), 2)
}

func (c *race) timeRow(d *dice) []string {
	row := append(c.previewRow(timeColumns), "")
	for b := range c.boats {
		row = append(row, decimal(d.around(525, 50), 1), pick(d, "0.0", "0.0", "0.5"), c.lapTime(d, b, 690), pick(d, "0.0", "-0.5"))
	}
	return row
}

func (c *race) startRow(d *dice) []string {
	row := c.previewRow(startColumns)
	for _, course := range c.courses {
		row = append(row, strconv.Itoa(course), decimal(d.around(9, 15), 2))
	}
	return row
}

func (c *race) exhibitionRow(d *dice) []string {
	row := append(c.previewRow(exhibitionColumns), "3", "一周", "まわり足", "直線")
	for b, e := range c.boats {
		row = append(row, e.name(), c.lapTime(d, b, 3750), c.lapTime(d, b, 590), c.lapTime(d, b, 700))
	}
	return row
}

func (c *race) resultRow(d *dice) []string {
	row := append(c.row(resultColumns), "", "", "", pick(d, "逃　げ", "逃　げ", "まくり", "差　し", "まくり差し"))
	for place := range boatrace.Finish(boatrace.NumBoats) {
		if b := slices.Index(c.finish[:], place+1); b >= 0 {
			row = append(row, strconv.Itoa(b+1), "選手　　"+c.boats[b].id, "")
		} else {
			row = append(row, "", "", "")
		}
	}
	for course := range boatrace.NumBoats {
		row = append(row, strconv.Itoa(slices.Index(c.courses[:], course+1)+1), startTiming(d), "")
	}
	return append(row, arranged(c.conditions(), []int{3, 1, 0, 2, 4, 5})...)
}
