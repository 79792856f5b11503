package golden

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/japanese"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/csvform"
)

// fault is an edit of one file, and the problem that it must raise.
type fault struct {
	file   string // "" for both a static table and a daily file
	change func(string) string
	kind   boatrace.ProblemKind
	line   int
	says   string
}

func replacedBy(text string) func(string) string { return func(string) string { return text } }

// asLine inserts text so that it begins on the given line.
func asLine(line int, text string) func(string) string {
	return func(file string) string {
		return strings.Join(slices.Insert(strings.SplitAfter(file, "\n"), line-1, text), "")
	}
}

func shiftJIS(text string) string {
	encoded, _ := japanese.ShiftJIS.NewEncoder().String(text)
	return encoded
}

func everyStadium(date string) string {
	text := []string{"レースコード\n"}
	for stadium := range boatrace.Stadiums() {
		text = append(text, date+stadium.String()+"01\n")
	}
	return strings.Join(text, "")
}

const statsFile = "data/programs/motor_stats/2026/04/11.csv"

func statsWith(start string) func(string) string {
	return replacedBy("場コード,モーター番号,モーター期起算日\n01,11," + start + "\n")
}

var refusals = map[string]fault{
	"Shift_JIS":                   {"", shiftJIS, boatrace.NotUTF8, 1, `save it as "CSV UTF-8"`},
	"one bad byte":                {"", prefixed("\uFEFF", asLine(3, "\xff\n")), boatrace.NotUTF8, 3, "not UTF-8"},
	"unclosed quote":              {"", asLine(2, "\"open\n"), boatrace.BadQuote, 2, "unclosed quote"},
	"quote in header":             {"", prefixed(`"`, asIs), boatrace.BadQuote, 1, "unclosed quote"},
	"stray quote":                 {"", asLine(3, "5\" disk\n"), boatrace.BadQuote, 3, "inside an unquoted cell"},
	"extra cells":                 {"", asLine(2, strings.Repeat("1,", 900)+"\n"), boatrace.ExtraCells, 2, "900 cells"},
	"LFS pointer":                 {"", replacedBy("version https://git-lfs.github.com/spec/v1\noid sha256:ab\nsize 9\n"), boatrace.NoKeyColumn, 1, "Git LFS"},
	"HTML page":                   {"", replacedBy("\n<!DOCTYPE html><p>Sorry, not found</p>"), boatrace.NoKeyColumn, 1, "HTML"},
	"plain error page":            {"", replacedBy("404: Not Found"), boatrace.NoKeyColumn, 1, "no key column"},
	"workbook":                    {"", replacedBy("PK\x03\x04\x14\x00\xff\xfe"), boatrace.NoKeyColumn, 1, "workbook"},
	"header lost":                 {"", func(text string) string { return strings.SplitN(text, "\n", 2)[1] }, boatrace.NoKeyColumn, 1, "no key column"},
	"only a row":                  {"", func(text string) string { return strings.Split(text, "\n")[1] }, boatrace.NoKeyColumn, 1, "no key column"},
	"header sorted":               {"", inRows(',', func(rows [][]string) [][]string { return append(rows[1:], rows[0]) }), boatrace.NoKeyColumn, 1, "above the header"},
	"mixed line ends":             {"", func(text string) string { return replacing("\n", "\r")(text) + "\n" }, boatrace.NoKeyColumn, 1, "CR alone"},
	"conflict in rows":            {"", asLine(3, "<<<<<<< HEAD\n=======\n>>>>>>> theirs\n"), boatrace.MergeConflict, 3, "merge-conflict"},
	"conflict at top":             {"", asLine(1, "<<<<<<< HEAD\n"), boatrace.MergeConflict, 1, "merge-conflict"},
	"long row":                    {"", asLine(2, strings.Repeat("x", csvform.MaxRowBytes+1)), boatrace.OverLimit, 2, "limit of 1 MiB"},
	"long quoted row":             {"", asLine(2, strings.Repeat("\"\n\",", csvform.MaxRowBytes/3)), boatrace.OverLimit, 2, "limit of 1 MiB"},
	"many quoted rows":            {cardsFile, asLine(2, strings.Repeat("202604110101,\""+strings.Repeat("x", 60)+"\n\"\n", csvform.MaxRows+1)), boatrace.OverLimit, 2*csvform.MaxRows + 2, "20000 rows"},
	"message with a comma":        {"", replacedBy("Rate limit exceeded, try again later\n"), boatrace.NoKeyColumn, 1, "no key column"},
	"row above padded header":     {suiFile, func(text string) string { return "202604110401,1\n" + text }, boatrace.NoKeyColumn, 1, "above the header"},
	"quote in header below title": {"", prefixed("Title\n\"", asIs), boatrace.BadQuote, 2, "unclosed quote"},
	"header too far down":         {"", prefixed(strings.Repeat("Title\n", 100), asIs), boatrace.NoKeyColumn, 1, "first 100 lines"},
	"bad row after every stadium": {"data/programs/race_cards/2026/02/01.csv", replacedBy(everyStadium("20260201") + "2.02602E+11\n"), boatrace.BadRaceCode, 26, "spreadsheet"},
	"many rows":                   {cardsFile, asLine(2, strings.Repeat("202604110101\n", csvform.MaxRows+1)), boatrace.OverLimit, csvform.MaxRows + 2, "20000 rows"},
	"many columns":                {"", prefixed(strings.Repeat("x,", csvform.MaxColumns), asIs), boatrace.OverLimit, 1, "columns"},
	"scientific code":             {cardsFile, setCell("レースコード", "2.02604E+11"), boatrace.BadRaceCode, 2, "spreadsheet"},
	"short code":                  {suiFile, setCell("レースコード", "20260411011"), boatrace.BadRaceCode, 2, "twelve digits"},
	"month-first date":            {statsFile, statsWith("5/1/2026"), boatrace.AmbiguousDate, 2, "YYYY-MM-DD"},
	"lacks a column":              {boatrace.WinRatePath, replacing("3コース勝率", "x"), boatrace.BadTable, 1, "3コース勝率"},
	"lacks a key":                 {boatrace.WinRatePath, replacing("季節", "x"), boatrace.NoKeyColumn, 1, "季節"},
	"optional lacks n":            {boatrace.CourseRatesPath, replacing(",n,", ",x,"), boatrace.BadTable, 1, "n: this needed column"},
	"text for a number":           {boatrace.WeatherPath, setCell("wave_cm_c2", "n.a."), boatrace.BadTable, 2, `wave_cm_c2: "n.a."`},
	"text for a code":             {boatrace.WinRatePath, setCell("場コード", "桐生"), boatrace.BadTable, 2, "text where a number belongs"},
	"no points":                   {boatrace.ScoresV4Path, setCell("2着pt", ""), boatrace.BadTable, 2, "2着pt"},
	"huge points":                 {boatrace.ScoresPath, setCell("2着pt", "1e15"), boatrace.OverLimit, 2, "limit"},
	"empty table":                 {boatrace.ScoresPath, replacedBy(""), boatrace.BadTable, 0, "empty"},
}

var warnings = map[string]fault{
	"absent column":  {suiFile, replacing("風向", "x"), boatrace.AbsentColumn, 1, "風向"},
	"short row":      {suiFile, asLine(2, "202604110101\n"), boatrace.ShortRow, 2, "1 of the header's 7"},
	"text in number": {suiFile, setCell("気温(℃)", "warm"), boatrace.NotANumber, 2, `気温(℃): "warm"`},
	"text in lane":   {cardsFile, setCell("艇6_節D1走1_進入", "?"), boatrace.NotANumber, 2, "艇6_節D1走1_進入"},
	"unknown class":  {cardsFile, setCell("艇2_級別", "C1"), boatrace.UnknownClass, 2, `艇2_級別: "C1"`},
	"unknown finish": {cardsFile, setCell("艇1_節D1走1_着順", "7"), boatrace.UnknownFinish, 2, `着順: "7"`},
	"misfiled race":  {cardsFile, setCell("レースコード", "202604122401"), boatrace.MisfiledRace, 2, "202604122401"},
	"no date":        {statsFile, statsWith("未定"), boatrace.NotADate, 2, "未定"},
	"unnamed cell": {suiFile, func(text string) string {
		return asLine(2, "202604110101,1,1,1,1,1,1,1\n")(replacing("\n", ",\n")(text))
	}, boatrace.UnnamedCell, 2, "shifted"},
	"score row never used": {boatrace.ScoresPath, asLine(2, "B2,SG_G1,6,5,4,3,2,1\n"), boatrace.UnusedRow, 2, "nothing looks up"},
	"score of no class":    {boatrace.ScoresPath, asLine(2, "Ｂ２,全,6,5,4,3,2,1\n"), boatrace.UnknownClass, 2, "Ｂ２"},
	"unknown key":          {boatrace.WeatherPath, setCell("stadium", "琵琶湖"), boatrace.UnusedRow, 2, "ignored"},
	"empty rate":           {boatrace.WinRatePath, setCell("1コース勝率", ""), boatrace.EmptyValue, 2, "1コース勝率"},
}

// eachFault runs check on what each path makes of each fault.
func eachFault(t *testing.T, faults map[string]fault, check func(*testing.T, fault, map[string]outcome)) {
	t.Helper()
	for name, f := range faults {
		files := []string{f.file}
		if f.file == "" {
			files = []string{boatrace.WinRatePath, cardsFile}
		}
		for _, file := range files {
			t.Run(name, func(t *testing.T) {
				t.Parallel()
				f := fault{file, f.change, f.kind, f.line, f.says}
				repo := newEditedRepo(t)
				if repo.Files[f.file] == nil {
					repo.Files[f.file] = new(fstest.MapFile)
				}
				check(t, f, repo.edit(f.file, f.change).onBothPaths())
			})
		}
	}
}

func (f fault) assertIs(t *testing.T, problem *boatrace.Problem) {
	t.Helper()
	assert.Equal(t, f.kind, problem.Kind)
	assert.Equal(t, f.file, problem.File)
	assert.Equal(t, f.line, problem.Line)
	assert.ErrorContains(t, problem, f.says)
}

func TestRefusalsNameFileLineAndCause(t *testing.T) {
	eachFault(t, refusals, func(t *testing.T, f fault, outcomes map[string]outcome) {
		t.Helper()
		for path, o := range outcomes {
			var problem *boatrace.Problem
			require.ErrorAs(t, o.err, &problem, path)
			f.assertIs(t, problem)
			assert.Contains(t, o.problems, *problem, "%s reports its errors too", path)
		}
	})
}

func TestWarningsNameFileLineAndCause(t *testing.T) {
	eachFault(t, warnings, func(t *testing.T, f fault, outcomes map[string]outcome) {
		t.Helper()
		assert.Equal(t, outcomes["legacy"].tables, outcomes["optimized"].tables)
		for path, o := range outcomes {
			require.NoError(t, o.err, path)
			added := slices.DeleteFunc(o.problems, func(p boatrace.Problem) bool { return slices.Contains(cleanOutcomes()[path].problems, p) })
			require.Len(t, added, 1, path)
			f.assertIs(t, &added[0])
		}
	})
}

func TestRepeatedRacesCannotMultiplyWithoutLimit(t *testing.T) {
	repeated := func(text string) string { return text + strings.Repeat(strings.SplitAfter(text, "\n")[1], 300) }
	for path, o := range newEditedRepo(t).edit(cardsFile, repeated).edit(boatrace.Results.Path(editedDay), repeated).onBothPaths() {
		require.ErrorContains(t, o.err, "limit of 500000 training rows", path)
	}
}

func TestFilesWithoutRowsAreAbsent(t *testing.T) {
	absent := newEditedRepo(t)
	delete(absent.Files, suiFile)
	want := absent.onBothPaths()
	for _, text := range []string{"", "\uFEFF", "\r\n,,\n", "sep=;\n", "レースコード", "code;風向\n"} {
		for path, o := range newEditedRepo(t).edit(suiFile, replacedBy(text)).onBothPaths() {
			assert.Equal(t, want[path].tables, o.tables, "%s on %q", path, text)
		}
	}
}

func TestOnlyNeededTablesMustBeThere(t *testing.T) {
	for name, needed := range map[string]bool{boatrace.WinRatePath: true, boatrace.ScoresV4Path: true, boatrace.CourseRatesPath: false} {
		repo := newEditedRepo(t)
		delete(repo.Files, name)
		for path, o := range repo.onBothPaths() {
			assert.Equal(t, needed, o.err != nil, "%s without %s: %v", path, name, o.err)
		}
	}
}

// brokenFS fails to open one file, or says that it is huge and fails to read it.
type brokenFS struct {
	fs.FS
	name string
	huge bool
}

func (b brokenFS) Open(name string) (fs.File, error) {
	file, err := b.FS.Open(name)
	switch {
	case name != b.name:
		return file, err
	case b.huge:
		return hugeFile{file}, err
	}
	return nil, fs.ErrPermission
}

type hugeFile struct{ fs.File }

func (hugeFile) Read([]byte) (int, error) { return 0, errors.New("the file must not be loaded") }

func (f hugeFile) Stat() (fs.FileInfo, error) {
	info, err := f.File.Stat()
	return hugeInfo{info}, err
}

type hugeInfo struct{ fs.FileInfo }

func (hugeInfo) Size() int64 { return csvform.MaxFileBytes + 1 }

func TestUnreadableAndHugeFilesAreNotAbsent(t *testing.T) {
	for _, name := range []string{boatrace.CourseRatesPath, suiFile} {
		for huge, kind := range map[bool]boatrace.ProblemKind{false: boatrace.Unreadable, true: boatrace.OverLimit} {
			for path, o := range computeOnBothPaths(brokenFS{newEditedRepo(t).FS(), name, huge}) {
				var problem *boatrace.Problem
				require.ErrorAs(t, o.err, &problem, path)
				fault{file: name, kind: kind, says: name}.assertIs(t, problem)
			}
		}
	}
}
