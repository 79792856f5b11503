package render

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/report"
)

func TestValuesThatLookAlikeAreToldApart(t *testing.T) {
	for pair, want := range map[[2]string][2]string{
		{"戸田", "尼崎"}:                 {"戸田", "尼崎"},
		{`"5"`, "5"}:                 {`"5"`, "5"},
		{`"a "`, "a "}:               {`"\"a \""`, `"a "`},
		{"-1", "1"}:                  {"-1", "1"},
		{"", " "}:                    {"(empty)", `" "`},
		{"\u304cま", "\u304b\u3099ま"}: {`"\u304cま"`, `"\u304b\u3099ま"`},
		{"Ann Lee", "Ann  Lee"}:      {`"Ann Lee"`, `"Ann \x20Lee"`},
		{"Ann Lee", "Ann\u00a0Lee"}:  {`"Ann\x20Lee"`, `"Ann\u00a0Lee"`},
		{"1R", "１R"}:                 {`"1R"`, `"\uff11R"`},
		{"cat", "c\u0430t"}:          {`"cat"`, `"c\u0430t"`},
		{"a-b", "a\u2013b"}:          {`"a-b"`, `"a\u2013b"`},
		{"辻", "辻\U000e0100"}:         {`"辻"`, `"辻\U000e0100"`},
		{"a", "e\u0301  x"}:          {"a", `"e\u0301\x20\x20x"`},
		{"a", "\xff"}:                {"a", `"\xff"`},
	} {
		x, y := values(pair[0], pair[1])
		assert.Equal(t, want, [2]string{x, y})
	}
}

func TestKeysThatLookAlikeAreSpelledApart(t *testing.T) {
	detail := []report.Row{
		{Kind: report.Missing, Key: "id=Ann Lee"}, {Kind: report.Extra, Key: "id=Ann\u00a0Lee"}, {Kind: report.Extra, Key: "id=Bob"},
	}
	for i, want := range []string{`"id=Ann\x20Lee"`, `"id=Ann\u00a0Lee"`, "id=Bob"} {
		assert.Equal(t, want, shownKey(detail[i], detail))
	}
}
