package boatrace

import (
	"fmt"
	"iter"
)

// NumStadiums is the number of stadiums. Their codes run from 1.
const NumStadiums = 24

// Stadium is a stadium's two-digit code. A race code can hold any value from
// 0 to 99; only the known ones have a name and sessions.
type Stadium uint8

var stadiumNames = [NumStadiums]string{
	"桐生", "戸田", "江戸川", "平和島", "多摩川", "浜名湖", "蒲郡", "常滑", "津", "三国", "びわこ", "住之江",
	"尼崎", "鳴門", "丸亀", "児島", "宮島", "徳山", "下関", "若松", "芦屋", "福岡", "唐津", "大村",
}

// Stadiums yields the known stadiums in code order.
func Stadiums() iter.Seq[Stadium] { return between[Stadium](1, NumStadiums) }

// StadiumNamed returns the stadium with the given Japanese name.
func StadiumNamed(name string) (Stadium, bool) {
	for stadium := range Stadiums() {
		if stadium.Name() == name {
			return stadium, true
		}
	}
	return 0, false
}

// Known reports whether the code is one of 01–24.
func (s Stadium) Known() bool { return 1 <= s && s <= NumStadiums }

// Name returns the Japanese name, or "" for a stadium that is not known.
func (s Stadium) Name() string {
	if !s.Known() {
		return ""
	}
	return stadiumNames[s-1]
}

// String returns the code with two digits.
func (s Stadium) String() string { return fmt.Sprintf("%02d", uint8(s)) }
