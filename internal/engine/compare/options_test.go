package compare_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/formats"
	"github.com/boatparity/boatparity/internal/engine/report"
	tbl "github.com/boatparity/boatparity/internal/engine/table"
)

// limits takes names and limits by turns.
func limits(texts ...string) map[string]tbl.Limit {
	all := map[string]tbl.Limit{}
	for pair := range slices.Chunk(texts, 2) {
		var limit tbl.Limit
		if err := limit.UnmarshalText([]byte(pair[1])); err != nil {
			panic(err)
		}
		all[pair[0]] = limit
	}
	return all
}

func forgiven(table report.Table) string {
	var parts []string
	for _, f := range table.Forgiven {
		parts = append(parts, fmt.Sprintf("%s %s %d", f.Option, f.What, f.Count))
	}
	return strings.Join(parts, "; ")
}

// Every option is tried on every difference, with and without a key.
func TestEachOptionForgivesItsOneThingAndNothingElse(t *testing.T) {
	const reference = "id,name,x,y,note¶1,ann,1.5,100,¶2,bob,007,200,n¶"
	options := map[string]compare.Options{
		"none":                {},
		"ignore-row-order":    {IgnoreRowOrder: true},
		"ignore-column-order": {IgnoreColumnOrder: true},
		"ignore-columns":      {IgnoreColumns: []string{"na?e", "extra*"}},
		"rename":              {Rename: map[string]string{"y": "z"}},
		"values":              {Values: true},
		"null":                {Null: []string{"NA"}},
		"tolerance":           {Tolerances: limits("x", "0.1")},
		"relative-tolerance":  {RelativeTolerances: limits("y", "0.01")},
		"comment":             {Comment: "#"},
		"no-header":           {NoHeader: true},
		"separator":           {Separator: ','},
	}
	replace := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(reference) }
	for candidate, want := range map[string]string{
		"id,name,x,y,note¶2,bob,007,200,n¶1,ann,1.5,100,¶":             "ignore-row-order moved rows 1",
		"x,name,id,y,note¶1.5,ann,1,100,¶007,bob,2,200,n¶":             "ignore-column-order columns 2",
		"id,x,y,note¶1,1.5,100,¶2,007,200,n¶":                          "ignore-columns columns on one side 1",
		"id,extra/1,name,x,y,note¶1,a,ann,1.5,100,¶2,b,bob,007,200,n¶": "ignore-columns columns on one side 1",
		replace("ann", "Ann"):                                          "ignore-columns cells 1",
		replace(",y,", ",z,"):                                          "rename columns 1",
		replace("¶", "\r¶"):                                            "values line ends 1",
		replace(",n¶", ",n"):                                           "values final newlines 1",
		replace(",", ";"):                                              "values separators 1",
		replace("id", "\ufeffid"):                                      "values byte-order marks 1",
		replace("200", `"200"`):                                        "values cells quoted otherwise 1",
		replace("200", " 200 "):                                        "values cells with other spaces 1",
		replace("¶2", "¶¶2"):                                           "values blank lines 1",
		replace("1.5", "15e-1", "200", "200.0", "¶2", "¶2.0"):          "values values spelled otherwise 3",
		replace("100,", "100,NA"):                                      "null cells 1",
		replace("1.5", "1.6"):                                          "tolerance cells 1",
		replace("200", "198"):                                          "relative-tolerance cells 1",
		replace("id,", "# it's \"new¶id,", "¶2", "¶#¶2"):               "comment lines 2",

		// Nothing forgives these.
		replace("1.5", "1.6000000000000000001"): "",
		replace("200", "202.01"):                "",
		replace("007", "7"):                     "",
		replace(",n¶", ",NA¶"):                  "",
		replace("100,", "100,na"):               "",
		replace("100,", "100"):                  "",
		replace(",n¶", ",n,¶"):                  "",
		replace("note", "Note"):                 "",
		reference + "2,bob,007,200,n¶":          "",
		"Title¶" + reference:                    "",
	} {
		for name, options := range options {
			for _, options.Key = range [][]string{nil, {"id"}} {
				table, about := compareTexts(t, reference, candidate, options), fmt.Sprintf("%s, key %v: %q", name, options.Key, candidate)
				if strings.HasPrefix(want, name+" ") {
					assert.Equal(t, report.Equal, table.Verdict, about)
					assert.Equal(t, want, forgiven(table), about)
				} else {
					assert.Equal(t, report.Different, table.Verdict, about)
					assert.NotEmpty(t, describe(table), about)
				}
			}
		}
	}
}

func TestOptionsTogether(t *testing.T) {
	table := compareTexts(t, "id,old,x,when¶1,a,1.0,now¶2,b,,now¶", "x;new;id\r¶-999.0;b;2\r¶1.01; \"a\";1.0\r¶", compare.Options{
		Key: []string{"id"}, IgnoreRowOrder: true, IgnoreColumnOrder: true, IgnoreColumns: []string{"when"},
		Rename: map[string]string{"old": "new"}, Values: true, Null: []string{"-999"}, Tolerances: limits("*", "0.01"),
	})
	assert.Equal(t, report.Equal, table.Verdict, describe(table))
	assert.Equal(t, "--key id --ignore-row-order --ignore-column-order --ignore-columns when --rename old=new --values --null -999 --tolerance '*=0.01'",
		strings.Join(table.Options, " "))
}

func TestValuesAllowsSpacesAroundQuotes(t *testing.T) {
	const padded = `id, "a, b", c¶1, "Lee, Ann" , 2¶`
	options := compare.Options{Values: true}
	assert.Equal(t, report.Equal, compareTexts(t, padded, `id,"a, b",c¶1,"Lee, Ann",2¶`, options).Verdict)
	assert.Equal(t, []string{"changed line 2: a, b Lee, Ann -> Lee,Ann"}, describe(compareTexts(t, padded, strings.Replace(padded, ", Ann", ",Ann", 1), options)))
	assert.Equal(t, report.Equal, compareTexts(t, "a\tb¶\t \"x\"¶", "a\tb¶\tx¶", options).Verdict, "a tab that separates is no space")
}

func TestNumbersAreExactDecimals(t *testing.T) {
	for pair, want := range map[[2]string]report.Verdict{
		{"1", "+1.000"}:                          report.Equal,
		{"0", "-0.0e5"}:                          report.Equal,
		{".5", "5E-1"}:                           report.Equal,
		{"1e400", "10e399"}:                      report.Equal,
		{"0.1", "0.10000000000000001"}:           report.Different,
		{"9007199254740993", "9007199254740992"}: report.Different,
		{"1e400", "2e400"}:                       report.Different,
		{"01.5", "1.5"}:                          report.Different,
		{"nan", "NaN"}:                           report.Equal,
		{"0x10", "16"}:                           report.Different,
		{"0", ""}:                                report.Different,
	} {
		assert.Equal(t, want, compareTexts(t, "v¶"+pair[0]+"¶", "v¶"+pair[1]+"¶", compare.Options{Values: true}).Verdict, pair)
	}
}

func TestADecimalCommaIsNotTakenForASeparator(t *testing.T) {
	for _, test := range []struct {
		a, b    string
		options compare.Options
	}{
		{"amount¶-0,5¶", "amount¶0,5¶", compare.Options{Values: true}},
		{"amount¶-0,9¶", "amount¶0,9¶", compare.Options{Tolerances: limits("*", "1")}},
		{"-0,5;1,25¶", "0,5;1,25¶", compare.Options{Values: true, NoHeader: true}},
		{"1,5\t7,25¶", "1,9\t7,25¶", compare.Options{IgnoreColumns: []string{"2"}, NoHeader: true}},
	} {
		assert.Equal(t, report.Different, compareTexts(t, test.a, test.b, test.options).Verdict, test.a)
	}
	assert.Equal(t, report.Equal, compareTexts(t, "amount¶-0¶", "amount¶0¶", compare.Options{Values: true}).Verdict)
	assert.Equal(t, report.Equal, compareTexts(t, "1,2,a;b¶", "1.0,2,a;b¶", compare.Options{Values: true, NoHeader: true}).Verdict)
}

func TestIgnoredCellsOfSeveralLinesAreCountedApart(t *testing.T) {
	const merged = "id,x,note¶1,10,\"big¶2,20,n¶3,30,nail 5\"¶"
	table := compareTexts(t, merged, strings.Replace(merged, "20", "99", 1), compare.Options{IgnoreColumns: []string{"note"}})
	assert.Contains(t, forgiven(table), "a stray quote")
}

func TestANamedToleranceBeatsAPatternOfIgnoredColumns(t *testing.T) {
	options := compare.Options{IgnoreColumns: []string{"b*"}, RelativeTolerances: limits("b", "1")}
	assert.Equal(t, []string{"changed line 2: b 2 -> 9"}, describe(compareTexts(t, "a,b,bb¶1,2,3¶", "a,b,bb¶1,9,9¶", options)))

	options.IgnoreColumns = []string{"b"}
	table := compareTexts(t, "a,b¶1,2¶", "a,b¶1,9¶", options)
	assert.Equal(t, report.Equal, table.Verdict)
	assert.Equal(t, []string{`The tolerance of "b" was not used, because that column is ignored.`}, table.Notes)
}

func TestTheHeaderUnderATitleIsFoundByItsRenamedOrPaddedKey(t *testing.T) {
	renamed := compare.Options{Key: []string{"id"}, Rename: map[string]string{"id": "k"}}
	assert.Equal(t, "rename columns 1", forgiven(compareTexts(t, "Report¶id,v¶1,2¶", "Report¶k,v¶1,2¶", renamed)))
	padded := compare.Options{Key: []string{"v"}, Values: true}
	assert.Empty(t, compareTexts(t, "Report¶id, v¶1, 2¶", "Report¶id, v¶1, 2.0¶", padded).Unmatched)
}

func TestWithoutAHeaderTheFirstRowIsData(t *testing.T) {
	table := compareTexts(t, "a,1¶b,2¶", "a,9¶b,2¶", compare.Options{NoHeader: true, Key: []string{"1"}})
	assert.Equal(t, []string{"changed 1=a: 2 1 -> 9"}, describe(table))
	assert.Equal(t, 2, table.Rows)
}

func TestAGivenSeparatorBeatsTheHeaders(t *testing.T) {
	table := compareTexts(t, "a,b,c:v¶1,2,3:4¶", "a,b,c:v¶1,2,3:5¶", compare.Options{Separator: ':'})
	assert.Equal(t, []string{"changed line 2: v 4 -> 5"}, describe(table))
}

func TestTolerance(t *testing.T) {
	const a = "stadium,w_a,mse¶1,0.378316,0.5¶2,,0.5¶"
	for name, test := range map[string]struct {
		old, new string
		want     report.Verdict
	}{
		"exactly at the limit":         {"0.378316", "0.378416", report.Equal},
		"just past it":                 {"0.378316", "0.378417", report.Different},
		"the longer pattern counts":    {"0.378316", "0.38", report.Different},
		"the shorter has the rest":     {"0.5¶2", "1.5¶2", report.Equal},
		"never a key":                  {"2,,", "3,,", report.Different},
		"never empty against a number": {",,", ",0,", report.Different},
		"never empty against nan":      {",,", ",nan,", report.Different},
		"never nan against a number":   {"0.378316", "nan", report.Different},
		"never line ends":              {"0.5¶2", "0.6\r¶2", report.Different},
		"never quoting":                {"0.378316", `"0.378317"`, report.Different},
		"never a trailing separator":   {"0.5¶2", "0.6,¶2", report.Different},
		"never order":                  {"1,0.378316,0.5¶2,,0.5¶", "2,,0.5¶1,0.378317,0.5¶", report.Different},
		"never a row more":             {"2,,0.5¶", "2,,0.6¶2,,0.6¶", report.Different},
		"never a header":               {"mse", "r2", report.Different},
	} {
		table := compareTexts(t, a, strings.Replace(a, test.old, test.new, 1), compare.Options{Tolerances: limits("w_*", "1e-4", "*", "1")})
		assert.Equal(t, test.want, table.Verdict, name)
		if test.want == report.Equal {
			assert.Len(t, table.Tolerated, 1, name)
		}
	}
}

func TestWhichToleranceApplies(t *testing.T) {
	for name, test := range map[string]struct {
		options compare.Options
		want    report.Verdict
	}{
		"an exact name beats a longer pattern": {compare.Options{Tolerances: limits("price[$]*", "1", "price[$]", "0")}, report.Different},
		"and may be the looser":                {compare.Options{Tolerances: limits("price[$]*", "0", "price[$]", "1")}, report.Equal},
		"of equal patterns, the stricter":      {compare.Options{Tolerances: limits("p*", "1", "*]", "0")}, report.Different},
		"either kind suffices":                 {compare.Options{Tolerances: limits("*", "0"), RelativeTolerances: limits("*", "0.5")}, report.Equal},
		"relative to the reference":            {compare.Options{RelativeTolerances: limits("*", "0.4")}, report.Different},
	} {
		assert.Equal(t, test.want, compareTexts(t, "price[$]¶2¶", "price[$]¶3¶", test.options).Verdict, name)
	}
}

func TestRowsWithoutAKeyArePairedWithinTolerance(t *testing.T) {
	options := compare.Options{Tolerances: limits("*", "0.01")}
	assert.Equal(t, report.Equal, compareTexts(t, "v¶1.00¶1.01¶1.02¶", "v¶1.01¶1.02¶1.03¶", options).Verdict)
	assert.Equal(t, []string{"extra line 2"}, describe(compareTexts(t, "k,v¶a,1.00¶b,2.00¶", "k,v¶z,9¶a,1.01¶b,2.01¶", options)))

	options.IgnoreRowOrder = true
	assert.Equal(t, report.Equal, compareTexts(t, "v¶1.00¶1.01¶1.02¶", "v¶1.03¶1.01¶1.02¶", options).Verdict)
	// The first row agrees with both of the others, and the second with only one.
	assert.Equal(t, report.Equal, compareTexts(t, "x,y¶1.00,1.01¶1.01,1.00¶", "x,y¶1.00,1.00¶1.01,1.02¶", options).Verdict)
}

func TestNamesThatMatchNothingAreListed(t *testing.T) {
	table := compareTexts(t, "a,b¶1,2¶", "a,c¶1,2¶", compare.Options{
		Key: []string{"a", "k*"}, IgnoreColumns: []string{"c", "i*"}, Rename: map[string]string{"b": "r"},
		Tolerances: limits("t", "1", "*", "1"), RelativeTolerances: limits("?", "1", "??", "1"),
	})
	assert.Equal(t, []string{"??", "i*", "k*", "r", "t"}, table.Unmatched)
}

func TestIgnoringEveryColumnIsAnError(t *testing.T) {
	table := source("a.csv", "a,b¶1,2¶")
	_, err := compare.Tables(t.Context(), "", table, table, &compare.Options{IgnoreColumns: []string{"*"}})
	assert.EqualError(t, err, "a.csv: every column is ignored, so there is nothing to compare")
}

func TestBadSettings(t *testing.T) {
	for want, settings := range map[string]compare.Options{
		"relative tolerance of": {RelativeTolerances: limits("a", "2s")},
		"line break":            {Comment: "#\n"},
		"cannot be ignored":     {Key: []string{"a"}, IgnoreColumns: []string{"a"}},
		"both renamed":          {Rename: map[string]string{"a": "c", "b": "c"}},
		"must be a number":      {Tolerances: map[string]tbl.Limit{"a": {}}},
	} {
		require.ErrorContains(t, settings.Validate(), want)
	}
}

func TestATimeLimitOnJSONNumbersIsPointedOut(t *testing.T) {
	numbers := formats.Bytes("t.jsonl", []byte(`{"n":1}`))
	result, err := compare.Tables(t.Context(), "", numbers, numbers, &compare.Options{Tolerances: limits("n", "2s")})
	require.NoError(t, err)
	assert.Contains(t, strings.Join(result.Notes, ""), "applies only to times")
}
