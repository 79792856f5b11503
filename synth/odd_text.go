package synth

import "strings"

// This file holds the oddities of cells that are read as text or tokens.

var missingSpellings = []string{
	"", "NA", "N/A", "n/a", "#N/A", "#NA", "<NA>", "NULL", "null", "None", "NaN", "nan", "-NaN", "-nan",
}

// finishTokens writes every kind of finish, valid or not. It also fills empty
// slots, which gives runs on days that the session does not have.
func (e editor) finishTokens() {
	e.replace(slotFinish, 6, "1", "2", "3", "4", "5", "6", "F", "L", "Ｆ", "Ｌ", "失", "妨", "欠", "不", "転", "落", "沈", "エ",
		" F", "転　", "１", "６", "0", "7", "-1", "12", "16", "f", "S", "ｴ", "転覆", "FF", " ")
}

// fewRuns blanks most finishes, so that baseline groups are near their minimum size.
func (e editor) fewRuns() {
	e.respell(slotFinish, 1, func(cell string) string {
		if e.oneIn(20) {
			return cell
		}
		return ""
	})
}

func (e editor) oddLanes() { e.replace(slotLane, 3, "", "", "0", "7", "-1", "11", "257", "2", "6") }

func (e editor) oddClasses() {
	e.replace(racerClass, 5, "", "NA", " ", "　", " A1", "A2　", "B1 ", " B2 ", "a1", "Ａ１", "C1", "C1", "A12",
		" NA", "A,1", `B"1`, "A\n2")
	if e.columnsOf(points) != nil {
		e.respell(textKey, 4, func(cell string) string { return " " + cell + "　" })
		e.insertRow([]string{"C1", "全", "90", "70", "55", "30", "10", "-5"})
	}
}

func (e editor) oddLabels() {
	e.replace(raceLabel, 2, "1R", "002R", "10R", "12R", "13R", "3", "0R", "00", "R", "", "NA", "４R", " 5R", "1R,再")
}

// sharedMotors shows a motor on several boats, whose runs differ.
func (e editor) sharedMotors() {
	e.respell(motorNumber, 4, func(string) string { return e.repository.motorNumber(e.below(4)) })
}

func (e editor) oddGrades() {
	e.replace(meetingGrade, 2, "SG", "ＳＧ", "PG", "ＰＧ", "PG1", "G1", "Ｇ１", "GⅠ", "ＧⅠ", "G2", "Ｇ２", "GⅡ", "ＧⅡ",
		"G3", "ＧⅢ", "g1", "Ｇ1", "IP", "一般", "", "NULL", " G1 ", "周年G1競走", "G2・SG")
}

func (e editor) recentBrackets() {
	pieces := []string{
		"1", "2", "6", "１", "３", "４", "５", "0", "７", "F", "L", "Ｆ", "Ｌ", "失", "妨", "転", "欠", "　",
		"[", "[", "]", "［", "［", "］", "］", "[１]", "［２］", "[F3]", "(4)",
	}
	e.respell(recentFinishes, 3, func(string) string {
		var text strings.Builder
		for range e.between(1, 7) {
			text.WriteString(pick(e.dice, pieces...))
		}
		return text.String()
	})
	// Read as text, NULL would be two late starts.
	e.replace(recentFinishes, 12, "NULL", " NULL")
}

// oddCodes puts codes out of range, and lists a boat in two places of a result.
func (e editor) oddCodes() {
	e.replace(weatherCode, 2, "", "0", "1", "2", "3", "4", "5", "6", "8", "9", "-1", "10", "258")
	e.replace(boatOrCourse, 5, "", "0", "7", "-1", "12", "257", "1", "2", "6")
}

// invalidPeriods spoils some rows of a snapshot, or all, so that an older one counts.
func (e editor) invalidPeriods() {
	e.replace(periodStart, pick(e.dice, 1, 4, 4), "", "NULL", "不明")
	e.replace(motorKey, 8, "", "予備")
}

func (e editor) missingCells() {
	if e.isDaily() {
		e.replace(^keys, 14, missingSpellings...)
	}
}

// quotedText adds a column that is not read, but must be split correctly.
func (e editor) quotedText() {
	at, name := e.below(len(e.columns)+1), "備考"+pick(e.dice, "", ",メモ", "\nメモ")
	e.insertColumn(at, column{name, unread}, func() string {
		return pick(e.dice, "", "安定板", "強風,安定板", "1;2\t3", `"`, `言う "はい",と`, "一行目\n二行目", "a\r\nb",
			"\n202601010101,1R\n", strings.Repeat(`x,"`, e.below(50)))
	})
}
