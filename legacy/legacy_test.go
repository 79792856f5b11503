package legacy_test

import (
	"bytes"
	"fmt"
	"log"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/sebdah/goldie/v2"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/dev/testkit"
	"github.com/boatparity/boatparity/internal/engine/casefile"
	"github.com/boatparity/boatparity/internal/shared/stagetext"
	"github.com/boatparity/boatparity/legacy"
	"github.com/boatparity/boatparity/synth"
)

func ExampleFeatures() {
	source, err := synth.New(synth.Options{Days: 10})
	if err != nil {
		log.Fatal(err)
	}
	repo := boatrace.Repository{Files: source.FS()} // or os.DirFS(checkout)

	rows, err := legacy.Features(repo, boatrace.Current, boatrace.Date(2026, 5, 9))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rows[0].Day, rows[0].Label, "boat", rows[0].Boat)
	// Output: 2026-05-09 1R boat 1
}

func readCase(t *testing.T, name string) *casefile.Case {
	t.Helper()
	c, err := casefile.Read("../golden/cases/" + name + casefile.Extension)
	require.NoError(t, err)
	return c
}

func TestEachDayOpensWhatTheOriginalOpened(t *testing.T) {
	c := readCase(t, "plain")
	day := boatrace.Day(c.Window.Last)
	sessions, err := legacy.Sessions(boatrace.Repository{Files: c.FS()}, day)
	require.NoError(t, err)
	require.NotEmpty(t, sessions)

	files := testkit.CountOpens(c.FS())
	for calls := 1; calls <= 2; calls++ { // The second call is spared nothing.
		_, err := legacy.TrainingRows(boatrace.Repository{Files: files}, boatrace.Current, day)
		require.NoError(t, err)
		for _, family := range boatrace.Families() {
			want, ok := map[boatrace.Family]int{
				boatrace.RaceCards:  24*90 + len(sessions) + 1,
				boatrace.Titles:     len(sessions),
				boatrace.MotorStats: 15,
			}[family]
			if !ok {
				want = 1
			}
			assert.Equal(t, calls*want, files.Under(family.Dir()), family)
		}
		assert.Equal(t, calls*5, files.Under("data/estimate"))
	}
}

func TestTheSessionSearchOfATrainingWindow(t *testing.T) {
	files := testkit.CountOpens(new(casefile.Case).FS())
	for day := range boatrace.Date(2026, 5, 1).Month().TrainingWindow().Days() {
		_, err := legacy.Sessions(boatrace.Repository{Files: files}, day)
		require.NoError(t, err)
	}
	assert.Equal(t, 390_960, files.Under(boatrace.RaceCards.Dir()))
}

func TestEachFunctionGivesItsStage(t *testing.T) {
	c := readCase(t, "plain")
	repo := boatrace.Repository{Files: c.FS()}
	all, err := legacy.Stages(repo, boatrace.Classic, boatrace.Day(c.Window.Last), boatrace.StageHistory, boatrace.StageFeatures)
	require.NoError(t, err)
	history, err := legacy.MotorHistory(repo, boatrace.Classic, boatrace.Day(c.Window.Last))
	require.NoError(t, err)
	assert.NotEmpty(t, history)
	assert.Equal(t, all.History, history)
	assert.Nil(t, all.Sessions, "it was not asked for")

	_, err = legacy.Features(repo, "newest", boatrace.Day(c.Window.Last))
	assert.ErrorContains(t, err, "unknown formulas")
}

// explainRow explains a boat of the case's last day.
func explainRow(t *testing.T, c *casefile.Case, formulas boatrace.Formulas, index int) (boatrace.FeatureRow, string) {
	t.Helper()
	repo := boatrace.Repository{Files: c.FS()}
	rows, err := legacy.Features(repo, formulas, boatrace.Day(c.Window.Last))
	require.NoError(t, err)
	var text bytes.Buffer
	require.NoError(t, legacy.Explain(&text, repo, formulas, rows[index].Race, rows[index].Boat))
	return rows[index], text.String()
}

func TestExplain(t *testing.T) {
	for name, formulas := range map[string]boatrace.Formulas{"period-reset": boatrace.Current, "many-sessions": boatrace.Classic} {
		row, text := explainRow(t, readCase(t, name), formulas, 2)
		goldie.New(t).Assert(t, "explain-"+name, []byte(text))
		for _, component := range formulas.Components() {
			assert.Contains(t, text, fmt.Sprintf("\n%s = %s", component, stagetext.Float(row.Values[component])))
		}
	}
}

func TestExplainCitesLinesThatHoldTheCell(t *testing.T) {
	c := readCase(t, "shuffled-columns")
	_, text := explainRow(t, c, boatrace.Current, 0)
	citations := regexp.MustCompile(`(data/\S+):(\d+) (\S+) = "(.+)"`).FindAllStringSubmatch(text, -1)
	require.Greater(t, len(citations), 30)
	for _, citation := range citations {
		lines := strings.Split(string(c.Files[citation[1]].Data), "\n")
		line, err := strconv.Atoi(citation[2])
		require.NoError(t, err)
		cells := map[string]string{}
		for i, name := range strings.Split(lines[0], ",") {
			cells[name] = strings.Split(lines[line-1], ",")[i]
		}
		assert.Equal(t, cells[citation[3]], citation[4], citation[0])
	}
}

func TestExplainSaysWhatItCannotExplain(t *testing.T) {
	repo := boatrace.Repository{Files: readCase(t, "plain").FS()}
	var text bytes.Buffer
	require.ErrorContains(t, legacy.Explain(&text, repo, boatrace.Current, 202603199901, 1), "is not in data/programs/race_cards/2026/03/19.csv")
	require.ErrorContains(t, legacy.Explain(&text, repo, boatrace.Current, 202613190101, 1), "date")
	require.ErrorContains(t, legacy.Explain(&text, repo, boatrace.Current, 202603190101, 7), "no boat 7")
	require.ErrorContains(t, legacy.Explain(&text, repo, boatrace.Classic, 202603190101, 1, boatrace.Motor4), "no component motor4")
	assert.Empty(t, text.String())
}
