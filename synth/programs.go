package synth

import (
	"fmt"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"github.com/boatparity/boatparity/boatrace"
)

var (
	prefectures = []string{"群馬", "埼玉", "東京", "静岡", "愛知", "三重", "福井", "滋賀", "大阪", "兵庫", "岡山", "福岡"}
	wideDigits  = []string{"１", "２", "３", "４", "５", "６"}
)

func (c *race) label() string { return fmt.Sprintf("%02dR", c.number) }

// row begins a row of a file with the given columns.
func (c *race) row(columns []column) []string {
	return append(make([]string, 0, len(columns)), c.code, c.day.String(), c.stadium.String(), c.label())
}

func (c *race) cardRow(*dice) []string {
	row := c.row(cardColumns)
	for _, e := range c.boats {
		row = e.appendCard(row)
	}
	return row
}

func (e *entrant) appendCard(row []string) []string {
	d := e.dice.about("card")
	row = append(row, e.id, e.name(), "", pick(d, prefectures...), pick(d, prefectures...), strconv.Itoa(d.between(19, 62)),
		e.class(), "", pick(d, "0", "0", "0", "1"), "0", decimal(d.around(17, 5), 2))
	for range 2 { // national, then local
		row = append(row, decimal(d.around(350+4*e.skill, 60), 2),
			decimal(d.around(150+4*e.skill, 90), 1), decimal(d.around(300+4*e.skill, 90), 1))
	}
	row = append(row, "", e.motor, decimal(d.around(230+2*e.power, 80), 1), decimal(d.around(400+2*e.power, 80), 1),
		"", strconv.Itoa(d.between(11, 79)), decimal(d.around(330, 150), 1), decimal(d.around(500, 150), 1), pick(d, "", "5", "9", "11"))
	for _, slots := range &e.runs {
		for _, slot := range slots {
			if slot == (run{}) {
				row = append(row, "", "", "", "", "")
				continue
			}
			row = append(row, strconv.Itoa(slot.race), strconv.Itoa(slot.course), strconv.Itoa(slot.boat),
				startTiming(d), slot.finish.String())
		}
	}
	return row
}

func startTiming(d *dice) string { return decimal(d.around(16, 15), 2) }

func (c *race) titleRow(d *dice) []string {
	nth := width.Widen.String(strconv.Itoa(int(c.day-c.session.First) + 1))
	return []string{
		c.code, c.day.String(), c.stadium.String(), c.stadium.Name(), strconv.Itoa(c.number) + "R",
		c.stadium.Name() + "開設７０周年記念　市長杯競走", nth + "日目", c.grade.title, "D",
		pick(d, "予選", "予選", "一般", "予選特賞", "準優勝戦"), "確定", "",
	}
}

func (c *race) nationalRow(*dice) []string { return c.recentRow("national", 5, 5, 5, 5, 5, 4) }

func (c *race) localRow(*dice) []string {
	return c.recentRow("local", 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 2, 3, 4)
}

// recentRow gives each racer one of counts as its number of past sessions.
func (c *race) recentRow(topic string, counts ...int) []string {
	row := c.row(recentColumns)
	for _, e := range c.boats {
		d := e.dice.about(topic)
		count := pick(d, counts...)
		row = append(row, e.id, e.name())
		last := c.session.First
		for k := range recentSessions {
			if k >= count {
				row = append(row, "", "", "", "", "", "")
				continue
			}
			days := d.between(4, 6)
			last -= boatrace.Day(d.between(9, 20))
			stadium := boatrace.Stadium(d.between(1, boatrace.NumStadiums))
			row = append(row, (last - boatrace.Day(days-1)).String(), last.String(), stadium.String(), stadium.Name(),
				pick(d, grades...).recent, e.pastFinishes(d, days))
		}
	}
	return row
}

// pastFinishes spells a past session, in which a better racer did better.
func (e *entrant) pastFinishes(d *dice, days int) string {
	var text strings.Builder
	text.Grow(64)
	for range days*slotsPerDay - 1 {
		switch {
		case d.oneIn(6):
			text.WriteString("　")
		case d.oneIn(80):
			text.WriteString(pick(d, "F", "転", "妨", "欠", "落"))
		default:
			place := min(max(d.around(450-3*e.skill, 350)/100, 0), boatrace.NumBoats-1)
			text.WriteString(wideDigits[place])
		}
	}
	if d.below(400) < e.skill {
		text.WriteString("[" + pick(d, wideDigits...) + "]")
	}
	return text.String()
}
