package synth

import (
	"slices"
	"strconv"
	"strings"

	"github.com/boatparity/boatparity/boatrace"
)

// role is what a column holds, which tells the oddities what they may do to it.
// Roles are bits, so that a set of them is a role too.
type role uint32

const (
	unread role = 1 << iota
	raceKey
	stadiumKey
	motorKey
	textKey
	integerKey
	raceLabel
	racerClass
	motorNumber
	percentage
	slotLane
	slotFinish
	meetingGrade
	recentFinishes
	periodStart
	measure
	weatherCode
	timing
	boatOrCourse
	rate
	coefficient
	points
	sampleSize

	keys     = raceKey | stadiumKey | motorKey | textKey | integerKey
	integers = motorKey | integerKey | motorNumber | slotLane | slotFinish | weatherCode | boatOrCourse | points
	numbers  = integers | percentage | measure | timing | rate | coefficient | sampleSize
)

type column struct {
	name string
	role role
}

// named returns a column for each of the space-separated names.
func named(r role, names string) []column {
	var columns []column
	for name := range strings.FieldsSeq(names) {
		columns = append(columns, column{name, r})
	}
	return columns
}

// repeated returns the columns n times, with the prefix before each name. The
// first # in the result is replaced by 1 to n.
func repeated(n int, prefix string, groups ...[]column) []column {
	var columns []column
	for i := 1; i <= n; i++ {
		for _, c := range slices.Concat(groups...) {
			columns = append(columns, column{strings.Replace(prefix+c.name, "#", strconv.Itoa(i), 1), c.role})
		}
	}
	return columns
}

func perBoat(groups ...[]column) []column { return repeated(boatrace.NumBoats, "艇#_", groups...) }

// The columns of the real files.
var (
	codeColumn     = named(raceKey, "レースコード")
	previewColumns = slices.Concat(codeColumn, named(unread, "レース日 レース場 レース回 締切時刻 取得日時"))

	cardColumns = slices.Concat(codeColumn, named(unread, "レース日 レース場コード"), named(raceLabel, "レース回"), perBoat(
		named(unread, "登録番号 選手名 期別 支部 出身地 年齢"), named(racerClass, "級別"),
		named(unread, "賞除 F本数 L本数 全国平均ST 全国勝率 全国2連対率 全国3連対率 当地勝率 当地2連対率 当地3連対率 モーターフラグ"),
		named(motorNumber, "モーター番号"), named(percentage, "モーター2連対率"),
		named(unread, "モーター3連対率 ボートフラグ ボート番号 ボート2連対率 ボート3連対率 早見"),
		repeated(slotDays, "節D#", repeated(slotsPerDay, "走#_",
			named(unread, "R番号"), named(slotLane, "進入 枠"), named(unread, "ST"), named(slotFinish, "着順")))))

	titleColumns = slices.Concat(codeColumn, named(unread, "レース日 レース場コード レース場 レース回 タイトル 日次"),
		named(meetingGrade, "グレード"), named(unread, "ナイター レース名 電話投票締切予定 中止状態"))

	motorColumns = slices.Concat(named(unread, "記録日"), named(periodStart, "モーター期起算日"),
		named(stadiumKey, "場コード"), named(motorKey, "モーター番号"),
		named(unread, "勝率 勝率順位 2連対率 2連対率順位 3連対率 3連対率順位"), repeated(3, "#着", named(unread, "回数 順位")),
		named(unread, "連対外回数 出走数 優勝回数 優勝順位 優出回数 優出順位 raw_col_21 raw_col_22 平均ラップ秒 平均ラップ順位 期内初使用日"),
		repeated(6, "整備種別#", named(unread, "回数")), named(unread, "直近メンテ日"))

	recentColumns = slices.Concat(codeColumn, named(unread, "レース日 レース場コード レース回"), perBoat(
		named(unread, "登録番号 選手名"), repeated(recentSessions, "前#節_",
			named(unread, "開始日 終了日 場コード 場名"), named(meetingGrade, "グレード"), named(recentFinishes, "着順列"))))

	weatherColumns = slices.Concat(previewColumns, named(unread, "気象観測時刻"), named(measure, "風速(m)"),
		named(weatherCode, "風向"), named(measure, "波の高さ(cm)"), named(weatherCode, "天候"), named(measure, "気温(℃) 水温(℃)"))

	timeColumns = slices.Concat(previewColumns, named(unread, "状態"),
		perBoat(named(unread, "体重(kg) 体重調整(kg)"), named(timing, "展示タイム"), named(unread, "チルト")))

	startColumns = slices.Concat(previewColumns, perBoat(named(boatOrCourse, "コース"), named(unread, "スタート展示")))

	exhibitionColumns = slices.Concat(previewColumns, named(unread, "計測数 計測項目1 計測項目2 計測項目3"),
		perBoat(named(unread, "選手名"), named(timing, "値1 値2 値3")))

	resultColumns = slices.Concat(previewColumns, named(unread, "結果記録時刻 決まり手"),
		repeated(boatrace.NumBoats, "#着_", named(boatOrCourse, "艇番"), named(unread, "選手名 レースタイム")),
		repeated(boatrace.NumBoats, "#コース_", named(unread, "艇番 スタートタイミング F")),
		named(unread, "天候 風向 風速(m) 波の高さ(cm) 気温(℃) 水温(℃)"))

	rateColumns = repeated(boatrace.NumBoats, "#", named(rate, "コース勝率"))

	winRateColumns    = slices.Concat(named(stadiumKey, "場コード"), named(textKey, "季節"), rateColumns)
	courseRateColumns = slices.Concat(named(stadiumKey, "場コード"), named(integerKey, "レース回"), named(sampleSize, "n"), rateColumns)
	scoreColumns      = slices.Concat(named(textKey, "級別 グレード分類"), repeated(boatrace.NumBoats, "#", named(points, "着pt")))
	paramColumns      = slices.Concat(named(textKey, "stadium"), perCourse(unread, "base"),
		perCourse(coefficient, "wave_cm temp_diff wind_tail_ms wind_head_ms is_cloudy is_rainy"))
)

func perCourse(r role, terms string) []column {
	var columns []column
	for term := range strings.FieldsSeq(terms) {
		columns = append(columns, repeated(boatrace.NumBoats, term, named(r, "_c#"))...)
	}
	return columns
}
