package compare_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
)

func TestSettingsForEveryTableAreAddedToATablesOwn(t *testing.T) {
	optionsOf := func(name, limit string, separator compare.Separator) *compare.Options {
		return &compare.Options{
			Key: []string{name}, IgnoreRowOrder: true, IgnoreColumnOrder: true, IgnoreColumns: []string{"i" + name},
			Rename: map[string]string{"r": name, name: "s" + name}, Values: true, Null: []string{name},
			Tolerances: limits("t", limit), RelativeTolerances: limits(name, limit), NoHeader: true, Separator: separator, Comment: name,
		}
	}
	own, common, none := optionsOf("a", "1", '\t'), optionsOf("b", "2", ':'), &compare.Options{}
	assert.Equal(t, own.Flags(), own.With(none).Flags())
	assert.Equal(t, own.Flags(), none.With(own).Flags())
	assert.Empty(t, none.With(none).Flags())

	common.Differences = compare.NewDifferences()
	both := own.With(common)
	assert.Equal(t, "--key b --ignore-row-order --ignore-column-order --ignore-columns ia,ib --rename a=sa --rename b=sb --rename r=b --values "+
		"--null a --null b --tolerance t=2 --relative-tolerance a=1 --relative-tolerance b=2 --no-header --separator : --comment b", strings.Join(both.Flags(), " "))
	assert.Equal(t, []string{"a"}, both.DefaultKey)
	assert.Same(t, common.Differences, both.Differences)
	assert.Nil(t, both.Quiet().Differences)
	assert.True(t, both.IsCommon("ib"))
	assert.False(t, both.IsCommon("ia"))
}

func TestASeparatorIsASCII(t *testing.T) {
	for separator, valid := range map[string]bool{`\t`: true, "\x7f": true, "\x80": false, "tab": true, "::": false, `"`: false} {
		err := new(compare.Separator).UnmarshalText([]byte(separator))
		assert.Equal(t, valid, err == nil, "%q", separator)
	}
}

// The bytes differ in each of these, so a pass must name what it needed.
func TestWhatHasNoCountOfItsOwnIsStillReported(t *testing.T) {
	values, comments := compare.Options{Values: true}, compare.Options{Comment: "#"}
	for _, c := range []struct {
		a, b    string
		options compare.Options
		want    string
	}{
		{"k,v¶1,2\r¶3,4¶", "k,v¶1,2¶3,4\r¶", values, "values line ends 1"},
		{"k,v\r¶1,2¶", "k,v¶1,2\r¶", values, "values line ends 1"},
		{"¶k,v¶1,2¶", "k,v¶1,2¶¶", values, "values line ends 1"},
		{"k,v¶1,2¶", `"k",v¶1,2¶`, values, "values headers written otherwise 1"},
		{"k:v¶1:2¶", "k;v¶1;2¶", compare.Options{Values: true, Separator: ':'}, "values separators 1"},
		{"k,v\tw¶1\t2¶", "k,v\tw¶1\t 2¶", compare.Options{Values: true, Separator: '\t'}, "values cells with other spaces 1"},
		{"T¶stadium,v¶1,2¶", "T\r¶stadium,v¶1,2¶", values, "values line ends 1"},
		{"#a¶k,v¶1,2¶", "k,v¶1,2¶#a¶", comments, "comment lines 2"},
		{"k,v¶#a¶1,2¶3,4¶", "k,v¶1,2¶#a¶3,4¶", comments, "comment lines 2"},
		{"k,v¶1,2¶#a", "k,v¶1,2¶#b", comments, "comment lines 2"},
		{"#a¶k,v¶1,¶", "#b¶k,v¶1,NA¶", compare.Options{Comment: "#", Null: []string{"NA"}}, "null cells 1; comment lines 2"},
		{"k,v¶¶1,2¶3,4¶", "k,v¶1,2¶¶3,4¶", compare.Options{IgnoreRowOrder: true}, "ignore-row-order moved blank lines 2"},
		{"k,v¶1,2¶", "v,k¶2,1¶", compare.Options{IgnoreColumns: []string{"v"}}, "ignore-columns moved columns 1"},
	} {
		for _, table := range []report.Table{compareTexts(t, c.a, c.b, c.options), compareTexts(t, c.b, c.a, c.options)} {
			assert.Equal(t, report.Equal, table.Verdict, c.b)
			assert.Equal(t, c.want, forgiven(table), c.b)
		}
	}
}

func TestAToleranceOnAKeyIsNoted(t *testing.T) {
	notes := func(options compare.Options) []string {
		return compareTexts(t, "stadium¶1¶", "stadium¶1¶", options).Notes
	}
	want := []string{`The tolerance of "stadium" was not used, because that column is in the key.`}
	assert.Equal(t, want, notes(compare.Options{Tolerances: limits("stadium", "1")}))
	assert.Equal(t, want, notes(compare.Options{RelativeTolerances: limits("stadium", "1")}))
	assert.Empty(t, notes(compare.Options{Tolerances: limits("*", "1")}))
}

func TestARenamedColumnGoesByEitherName(t *testing.T) {
	for _, names := range [][3]string{{"k", "t", "i"}, {"K", "T", "I"}, {"K", "T*", "I*"}} {
		table := compareTexts(t, "k,t,i¶a,1,x¶b,1,x¶", "K,T,I¶a,2,y¶b,3,y¶", compare.Options{
			Rename: map[string]string{"k": "K", "t": "T", "i": "I"}, Key: names[:1], Tolerances: limits(names[1], "1"), IgnoreColumns: names[2:],
		})
		assert.Equal(t, []string{"changed k=b: t 1 -> 3"}, describe(table), names)
	}
	table := compareTexts(t, "k,kk,v¶a,1,1¶", "k,kk,v¶b,2,1¶", compare.Options{Key: []string{"k"}, IgnoreColumns: []string{"k*"}})
	assert.Equal(t, []string{"missing k=a", "extra k=b"}, describe(table), "a key is not ignored by a pattern")
}
