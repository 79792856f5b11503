package predictor_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/shared/predictor"
)

func load(t *testing.T, text string) (predictor.Set, error) {
	t.Helper()
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("p.json", []byte(text), 0o666))
	return predictor.Load("p.json")
}

func TestFileAddsAndOverrides(t *testing.T) {
	const list = `[{"id": "v11", "components": ["tenkai", "waku"], "active": true},
		{"id": "v10_kimarite", "active": false},
		{"id": "v1_basic", "components": ["racer"]},
		{"id": "draft", "components": ["motor"]}]`
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(list)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"plain":      list,
		"in a field": `{"predictors": ` + list + `}`,
		"Notepad":    "\ufeff" + strings.ReplaceAll(list, "\n", "\r\n"),
		"PowerShell": utf16,
	} {
		set, err := load(t, text)
		require.NoError(t, err, name)
		active, err := set.Active()
		require.NoError(t, err, name)
		assert.Len(t, set, 12, name)
		assert.Equal(t, predictor.Set{
			{ID: "v1_basic", Components: []boatrace.Component{boatrace.Racer}, Active: true},
			{ID: "v11", Components: []boatrace.Component{boatrace.Tenkai, boatrace.Waku}, Active: true},
		}, active, name)
		assert.Equal(t, []boatrace.Component{boatrace.Waku, boatrace.Racer, boatrace.Tenkai}, active.Components(), name)
	}
}

func TestASetAsJSONIsAPredictorsFile(t *testing.T) {
	want := append(predictor.Builtin(), predictor.Predictor{ID: "new", Components: []boatrace.Component{boatrace.Motor4}})
	text, err := json.Marshal(want)
	require.NoError(t, err)
	got, err := load(t, string(text))
	require.NoError(t, err)
	assert.Equal(t, want, got)
}

func TestBadFileNamesItsLine(t *testing.T) {
	const waku = `, "components": ["waku"]}]`
	for text, want := range map[string]string{
		"":                                 "p.json:1: not valid JSON",
		"[\n{\"id\": \"a\"},\n]":           "p.json:3: not valid JSON",
		"[]\n[]":                           "p.json:2: not valid JSON",
		"null":                             "p.json:1: expected a list",
		`{"id": "a"}`:                      `p.json:1: unknown field "id": the file is a list`,
		"[\n\"v1_basic\"]":                 "p.json:2: expected an object",
		"[{\"id\": \"a\",\n\"actve\": 1}]": `p.json:2: unknown field "actve"`,
		"[{\"id\": \"a\",\n\"id\": 1}]":    `p.json:2: field "id" is given twice`,
		`[{"id": 11}]`:                     `"id" must be a string`,
		`[{"id": "a", "active": "yes"}]`:   `"active" must be true or false`,
		`[{"id": "a", "active": null}]`:    `"active" must be true or false`,
		"[\n\n{\"active\": true}]":         `p.json:3: a predictor needs an "id"`,
		"[\n{\"id\": \"a\"}]":              `p.json:2: predictor a has no "components"`,
		`[{"id": "../a"` + waku:            "cannot name a folder",
		`[{"id": "a/b"` + waku:             "cannot name a folder",
		`[{"id": "-rf"` + waku:             "cannot name a folder",
		`[{"id": "Stadium"` + waku:         "the folder of the static tables",
		`[{"id": "V1_basic"` + waku:        "differ only in case",

		`[{"id": "v1_basic", "components": []}]`:              `has no "components"`,
		`[{"id": "a", "components": "waku"}]`:                 "expected a list of components",
		`[{"id": "a", "components": ["waku", "waku"]}]`:       "has the component waku twice",
		"[{\"components\": [\n\"waku\",\n\"moter\"]}]":        `p.json:3: unknown component "moter"`,
		"[{\"id\": \"v1_basic\"},\n{\"id\": \"v1_basic\"}]":   "p.json:2: predictor v1_basic is defined twice",
		`[{"id": "` + strings.Repeat("a", 65) + `"` + waku:    "cannot name a folder",
		`[{"id": "` + strings.Repeat("a", 1<<20) + `"` + waku: "over the limit",
	} {
		_, err := load(t, text)
		assert.ErrorContains(t, err, want, "%.60s", text)
	}
}

func TestCheckNamesWhatTheFormulasLack(t *testing.T) {
	all := predictor.Builtin()
	require.NoError(t, all.Check(boatrace.Current))
	p, err := all.Find("v7_aggregate")
	require.NoError(t, err)
	assert.EqualError(t, p.Check(boatrace.Classic), "predictor v7_aggregate needs course, motor4, which the classic formulas lack")
}

func TestNoActivePredictorIsAnError(t *testing.T) {
	set, err := load(t, `[{"id": "v1_basic", "active": false}, {"id": "v10_kimarite", "active": false}]`)
	require.NoError(t, err)
	_, err = set.Active()
	assert.EqualError(t, err, "no predictor is active")
}
