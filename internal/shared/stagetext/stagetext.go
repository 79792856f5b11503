// Package stagetext writes the stages as the CSV tables that a parity check
// compares. Two different floats never get the same text, so equal text means
// equal values.
package stagetext

import (
	"strconv"

	"github.com/boatparity/boatparity/boatrace"
)

// Header returns the first line of the table of one of [boatrace.RowStages].
func Header(formulas boatrace.Formulas, stage boatrace.Stage) string {
	if stage == boatrace.StageSessions {
		return "day,stadium,session_end\n"
	}
	if stage == boatrace.StageHistory {
		header := "day,stadium,motor,session_end,class,bucket,finish"
		if formulas.Weighted() {
			header += ",lane,race_date"
		}
		return header + "\n"
	}
	header := []byte("レースコード,レース日,レース場コード,レース回,枠番")
	for _, component := range formulas.Components() {
		header = append(append(header, ','), component.String()...)
	}
	if stage == boatrace.StageTraining {
		header = append(header, ",着順"...)
	}
	return string(header) + "\n"
}

// AppendRows appends one day's rows of a stage.
func AppendRows(dst []byte, formulas boatrace.Formulas, stage boatrace.Stage, day boatrace.Stages) []byte {
	w := writer{text: dst, day: day.Day, components: formulas.Components()}
	switch stage {
	case boatrace.StageSessions:
		for _, session := range day.Sessions {
			w.session(session)
		}
	case boatrace.StageHistory:
		dated := formulas.Weighted()
		for i := range day.History {
			w.run(&day.History[i], dated)
		}
	case boatrace.StageFeatures:
		for i := range day.Features {
			w.features(&day.Features[i])
			w.endRow()
		}
	case boatrace.StageTraining:
		for i := range day.Training {
			w.features(&day.Training[i].FeatureRow)
			w.integer(int64(day.Training[i].Place))
			w.endRow()
		}
	default: // Stack writes the others.
	}
	return w.text
}

// writer appends cells, each with a comma after it.
type writer struct {
	text       []byte
	day        boatrace.Day
	components []boatrace.Component
	dates      [boatrace.LookBackDays + 1]string // cache, by age in days: a day's history has 150,000 dates
}

func (w *writer) session(session boatrace.Session) {
	w.date(w.day)
	w.padded(uint64(session.Stadium), 2)
	w.date(session.End)
	w.endRow()
}

func (w *writer) run(run *boatrace.Run, dated bool) {
	w.date(w.day)
	w.padded(uint64(run.Stadium), 2)
	w.integer(int64(run.Motor))
	w.date(run.SessionEnd)
	w.cell(string(run.Class))
	w.cell(string(run.Bucket))
	w.cell(run.Finish.String())
	if dated {
		w.integer(int64(run.Lane))
		w.date(run.Date)
	}
	w.endRow()
}

func (w *writer) features(row *boatrace.FeatureRow) {
	w.padded(uint64(row.Race), 12)
	w.date(row.Day)
	w.padded(uint64(row.Race.Stadium()), 2)
	w.cell(row.Label)
	w.integer(int64(row.Boat))
	for _, component := range w.components {
		w.text = append(AppendFloat(w.text, row.Values[component]), ',')
	}
}

func (w *writer) date(day boatrace.Day) {
	age := int(w.day - day)
	if age < 0 || age >= len(w.dates) {
		w.cell(day.String())
		return
	}
	if w.dates[age] == "" {
		w.dates[age] = day.String() + ","
	}
	w.text = append(w.text, w.dates[age]...)
}

func (w *writer) padded(n uint64, width int) {
	var buffer [20]byte
	digits := strconv.AppendUint(buffer[:0], n, 10)
	for range width - len(digits) {
		w.text = append(w.text, '0')
	}
	w.text = append(append(w.text, digits...), ',')
}

func (w *writer) integer(n int64)  { w.text = append(strconv.AppendInt(w.text, n, 10), ',') }
func (w *writer) cell(text string) { w.text = append(AppendCell(w.text, text), ',') }
func (w *writer) endRow()          { w.text[len(w.text)-1] = '\n' }
