package main

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

// Every masked text has "zq" in it, and every masked number "7391", so that a part
// of one is found too. A factor or an offset between two of them is 8264.
var secretValue = regexp.MustCompile(`(?i)zq|7391|8264`)

const peopleHeader = "id,name,email,pay\n"

// people returns a table whose rows a function may change.
func people(change func(i int, cells []string) []string) string {
	var text strings.Builder
	for i := range 80 {
		cells := []string{fmt.Sprint(i), fmt.Sprint("n", i%3), fmt.Sprintf("zq%d@zq.example", i%13), fmt.Sprintf("7391%02d.25", i)}
		if change != nil {
			cells = change(i, cells)
		}
		if cells != nil {
			text.WriteString(strings.Join(cells, ",") + "\n")
		}
	}
	return peopleHeader + text.String()
}

// edited returns the people with a pattern replaced.
func edited(pattern, replacement string) string {
	return regexp.MustCompile("(?m)"+pattern).ReplaceAllString(people(nil), replacement)
}

// numbered returns rows that differ only in their id.
func numbered(from, to int, rest string) (rows string) {
	for id := from; id < to; id++ {
		rows += fmt.Sprint(id, rest)
	}
	return rows
}

type maskCase struct {
	// The files a and b, with that extension. a defaults to the people.
	a, b, extension string
	// flags come before --mask, whose value defaults to email,pay.
	flags, mask string
	rule        string // for --accept
}

func maskCases() map[string]maskCase {
	rows := strings.TrimPrefix(people(nil), peopleHeader)
	const nested = `{"id":1,"who":{"city":"Oslo","email":"zq1"},"tags":{"zqkey":1},"list":[{"pay":73911}]}` + "\n"
	const parts = "who.email,tags,list.pay"
	return map[string]maskCase{
		"changed":               {b: edited(`zq1@`, "zq99@")},
		"in the key":            {b: edited(`,n1,`, ",other,"), flags: "--key email"},
		"as the only key":       {a: "email,x\nzq1,1\nzq2,2\nzq3,3\n", b: "email,x\nzq3,3\nzq1,5\nzq2,2\n", mask: "email"},
		"as a condition":        {b: edited(`,n\d,zq([37]|11)@`, ",other,zq$1@")},
		"missing rows":          {b: edited(`^.*zq3@.*\n`, "")},
		"extra rows":            {b: people(nil) + "77,n1,zq77,739177\n"},
		"repeated rows":         {b: edited(`^(.*zq3@.*\n)`, "$1$1")},
		"reordered":             {b: edited(`^(1,.*\n)(2,.*\n)`, "$2$1")},
		"shifted":               {b: people(func(i int, c []string) []string { return append(c[:3], fmt.Sprintf("%d.25", 739100+i+8264)) })},
		"zeroed":                {b: edited(`7391\d+\.25`, "0")},
		"rounded":               {b: edited(`\.25`, "")},
		"within tolerance":      {a: "id,pay\n1,7391\n", b: "id,pay\n1,0\n", flags: "--tolerance pay=1e6", mask: "pay"},
		"respelled":             {b: edited(`zq`, "ZQ")},
		"truncated":             {b: edited(`@zq.example`, "")},
		"nulled":                {b: edited(`zq1\d@zq.example`, "")},
		"one value nulled":      {b: edited(`zq3@zq.example`, "")},
		"changed and copied":    {b: edited(`,n\d,zq3@zq.example,`, ",zqnew,zqnew,")},
		"copied in a lone row":  {a: people(nil) + "99,zq77,zq77,739177\n", b: people(nil)},
		"filled":                {a: edited(`zq1\d@zq.example`, ""), b: edited(`zq1\d@zq.example`, "zqnone")},
		"mapped":                {b: edited(`zq[12]@`, "zqx@")},
		"swapped":               {b: edited(`,(n\d),(zq[^,]*),`, ",$2,$1,")},
		"swapped, extra rows":   {b: edited(`,(n\d),(zq[^,]*),`, ",$2,$1,") + numbered(100, 130, ",zq77,n1,739177\n")},
		"an extra row swapped":  {b: people(nil) + "99,zq77,n1,739177\n"},
		"an extra key swapped":  {b: people(nil) + "zq77,n1,99,739177\n", flags: "--key id"},
		"an extra key moved":    {b: people(nil) + "739177.25,n1,zq77,\n", flags: "--key id"},
		"alike, in extra rows":  {a: "id,zip\n1,10001\n2,10002\n", b: "id,zip\n1,10001\n2,10002\n73915,3\n", flags: "--key id", mask: "zip"},
		"as an extra's where":   {b: people(nil) + numbered(100, 130, ",zq,n1,739177\n"), flags: "--key id"},
		"paired by mistake":     {a: "id,x,y\n1,ab,cd\n2,ef,gh\n", b: "id,x,y\n1,ab,cd\n2,zqa,ij\n", mask: "y"},
		"a missing row swapped": {a: people(nil) + "99,zq77@zq.example,n1,739177.25\n", b: people(nil)},
		"from another row":      {b: edited(`^5,n2,`, "5,zq1@zq.example,")},
		"in another row's text": {b: edited(`^5,n2,`, "5,Ann <zq1@zq.example>,")},
		"before a full stop":    {b: edited(`^5,n2,`, "5,ask zq1@zq.example.,")},
		"joined to another":     {b: edited(`^5,n2,`, "5,n2-739101.25,")},
		"of several words":      {a: "id,who,boss\n1,Ann Zq (jr.),\n2,Bob Li,\n", b: "id,who,boss\n1,Ann Zq (jr.),\n2,Bob Li,1: Ann Zq (jr.)\n", mask: "who"},
		"one number for all":    {a: "id,n,pay\n0,1,73911\n" + numbered(1, 9, ",2,5000\n"), b: "id,n,pay\n0,1,73911\n" + numbered(1, 9, ",73911,5000\n"), mask: "pay"},
		"as a column":           {a: "id,email\n1,zq1@x\n", b: "id,email,zq1@x\n1,zq1@x,1\n", mask: "email"},
		"as a member":           {a: `{"email":"zq1@x"}`, b: `{"email":"zq1@x","zq1@x":1}`, extension: ".jsonl", mask: "email"},
		"as an inner member":    {a: `{"email":"zq1@x.org","m":{}}`, b: `{"email":"zq1@x.org","m":{"zq1@x.org":{"n":1}}}`, extension: ".jsonl", mask: "email"},
		"swapped and moved":     {b: edited(`^(1,.*\n)2,(n\d),(zq[^,]*)(.*\n)`, "2,$3,$2$4$1")},
		"swapped with the key":  {b: edited(`^(\d+),(n\d),(zq[^,]*),`, "$3,$2,$1,"), flags: "--key id"},
		"a few with the key":    {b: edited(`^(\d*7),(n\d),(zq[^,]*),`, "$3,$2,$1,"), flags: "--key id"},
		"a few, and no key":     {b: edited(`^(\d*7),(n\d),(zq[^,]*),`, "$3,$2,$1,")},
		"a few, accepted":       {b: edited(`^(\d*7),(n\d),(zq[^,]*),`, "$3,$2,$1,"), flags: "--key id", rule: "missing rows up to 50 rows"},
		"a few in a":            {a: edited(`^(\d*7),(n\d),(zq[^,]*),`, "$3,$2,$1,"), b: people(nil), flags: "--key id"},
		"all in a":              {a: edited(`^(\d+),(n\d),(zq[^,]*),`, "$3,$2,$1,"), b: people(nil), flags: "--key id"},
		"swapped in a":          {a: edited(`,(n\d),(zq[^,]*),`, ",$2,$1,"), b: edited(`^.*zq3@.*\n`, "")},
		"swapped and ignored":   {a: edited(`,(n\d),(zq[^,]*),`, ",$2,$1,"), b: edited(`^.*zq3@.*\n`, ""), flags: "--ignore-columns name"},
		"a short value copied":  {a: "id,n,code\n1,5,zq\n2,6,zqa\n3,7,zqb\n", b: "id,n,code\n1,zq,zq\n2,zqa,zqa\n3,zqb,zqb\n", mask: "code"},
		"copied into another":   {b: edited(`,n\d,(zq[^,]*),`, ",$1,$1,")},
		"one fills another":     {a: edited(`,n\d,zq3@`, ",,zq3@"), b: edited(`,n\d,(zq3@[^,]*),`, ",$1,$1,"), flags: "--key id"},
		"a long row":            {b: edited(`^5,n2,`, "5,n,2,")},
		"a short row":           {b: edited(`^5,n2,`, "5,")},
		"a short extra row":     {b: people(nil) + "zq5,73915\n", flags: "--key id"},
		"a trailing comma":      {b: edited(`^(5,.*)$`, "$1,")},
		"a stray quote":         {b: edited(`^5,n2,(.*\n.*\n7,n1)`, `5,"n2,$1"`)},
		"quoted":                {b: edited(`(zq3@[^,]*)`, `"$1"`)},
		"a moved blank line":    {a: edited(`^(6,)`, "\n$1"), b: edited(`^(5,)`, "\n$1")},
		"a comment":             {a: edited(`^(6,)`, "\n$1"), b: edited(`^(5,)`, "#zq\n\n$1"), flags: "--comment #"},
		"a title":               {b: "list of zq1\n" + people(nil)},
		"no header":             {b: rows},
		"no header in a":        {a: rows, b: people(nil)},
		"--no-header":           {a: rows, b: strings.Replace(rows, "zq0", "zqx", 1), flags: "--no-header", mask: "3,4"},
		"another separator":     {b: strings.ReplaceAll(edited(`zq1@`, "zq99@"), ",", ";")},
		"the wrong separator":   {b: edited(`zq1@`, "zq99@"), flags: "--separator ;", mask: "*email*"},
		"renamed silently":      {b: edited(`email`, "mail") + "77,n1,zq77,739177\n"},
		"by its new name":       {b: edited(`email|zq1@`, "mail"), flags: "--rename email=mail", mask: "mail,p*"},
		"by its old name":       {b: edited(`email|zq1@`, "mail"), flags: "--rename email=mail"},
		"ignored":               {b: edited(`^.*zq3@.*\n`, ""), flags: "--ignore-columns email"},
		"in a rule":             {b: edited(`,n\d,zq3@`, ",other,zq3@"), rule: "name where email in ('zq3@zq.example', 'zq') up to 1 row"},
		"nested":                {a: nested, b: strings.NewReplacer("zq", "zqx", "Oslo", "Rome", "73911", "73912").Replace(nested), extension: ".jsonl", mask: parts},
		"nested, nulled":        {a: nested, b: `{"id":1,"who":null,"tags":{},"list":[]}`, extension: ".jsonl", mask: parts},
		"nested, swapped":       {a: nested, b: strings.NewReplacer("zq1", "Oslo", "Oslo", "zq1").Replace(nested), extension: ".jsonl", mask: parts},
		"nested, copied":        {a: nested, b: strings.Replace(nested, "Oslo", "73911", 1), extension: ".jsonl", mask: parts},
		"copied in upper case":  {b: edited(`,n\d,zq(\d+)@zq.example,`, ",ZQ$1@ZQ.EXAMPLE,zq$1@zq.example,")},
		"nested, extra":         {a: nested, b: nested + strings.Replace(nested, "1", "2", 1), extension: ".jsonl", mask: parts},
		"another type":          {a: `{"id":1,"pay":7391}`, b: `{"id":1,"pay":"7391"}`, extension: ".jsonl", mask: "pay"},
		"not JSON":              {a: nested, b: `{"id":1,"who":{"email":zq1}}`, extension: ".jsonl", mask: parts},
		"no table":              {a: "zq1", b: "7391", extension: ".bin"},
	}
}

func TestNoMaskedValueIsInAnyOutput(t *testing.T) {
	for name, c := range maskCases() {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for side, text := range map[string]string{"a": cmp.Or(c.a, people(nil)), "b": c.b} {
				require.NoError(t, os.Mkdir(filepath.Join(dir, side), 0o777))
				require.NoError(t, os.WriteFile(filepath.Join(dir, side, "t"+cmp.Or(c.extension, ".csv")), []byte(text), 0o666))
				if c.extension == ".bin" { // the mask must name a column of some table
					require.NoError(t, os.WriteFile(filepath.Join(dir, side, "u.csv"), []byte(people(nil)), 0o666))
				}
			}
			t.Chdir(dir)
			diff := func(flags ...string) (code int, output string) {
				var out bytes.Buffer
				if c.rule != "" {
					flags = append(flags, "--accept", c.rule)
				}
				code = run(t.Context(), slices.Concat(strings.Fields("diff a b --differences d.csv "+c.flags), flags), nil, &out, &out)
				differences, _ := os.ReadFile("d.csv") // there is none after exit 2
				return code, out.String() + string(differences)
			}
			var masked []int
			for _, format := range []string{"text", "json", "markdown", "html", "junit"} {
				code, output := diff("--format", format, "--mask", cmp.Or(c.mask, "email,pay"))
				assert.NotContains(t, output, "neither side has")
				assert.NotRegexp(t, secretValue, output, format)
				masked = append(masked, code)
			}
			code, output := diff("--format", "json")
			assert.Regexp(t, secretValue, output, "without the mask there is something to hide")
			assert.Equal(t, []int{code}, slices.Compact(masked), "a mask never changes the verdict")
		})
	}
}

func TestRowsWithoutAPartnerKeepTheirKeysUnderAMask(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.csv", []byte(people(nil)), 0o666))
	require.NoError(t, os.WriteFile("b.csv", []byte(edited(`^41,`, "141,")), 0o666))
	var out bytes.Buffer
	require.Equal(t, 1, run(t.Context(), strings.Fields("diff a.csv b.csv --key id --mask email,pay"), nil, &out, &out))
	assert.Contains(t, out.String(), "id=41")
	assert.Contains(t, out.String(), "id=141")
}

func TestADateIsShownThoughItsYearIsAMaskedNumber(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("a.csv", []byte("id,pin,day\n1,2026,2026-01-01\n2,5555,2026-01-02\n"), 0o666))
	require.NoError(t, os.WriteFile("b.csv", []byte("id,pin,day\n1,2026,2026-01-01\n2,5555,2026-01-03\n"), 0o666))
	var out bytes.Buffer
	require.Equal(t, 1, run(t.Context(), strings.Fields("diff a.csv b.csv --mask pin"), nil, &out, &out))
	assert.Contains(t, out.String(), "2026-01-03")
}

func TestAMaskLeavesOrdinaryCauses(t *testing.T) {
	t.Chdir(t.TempDir())
	// Some amounts equal a salary by chance.
	a, b := "id,email,salary,region,qty,amount\n", "id,email,salary,region,qty,amount\n"
	for i := range 420 {
		region := []string{"east", "west", "north"}[i%3]
		row := fmt.Sprintf("%d,zq%d@zq.example,%d,%s,%d,%d", i, i, 20000+50*i, region, i%7, 1+i*37%400)
		a += row + "\n"
		if i%7 > 0 {
			b += row + map[string]string{"east": "00"}[region] + "\n"
		}
	}
	require.NoError(t, os.WriteFile("a.csv", []byte(a), 0o666))
	require.NoError(t, os.WriteFile("b.csv", []byte(b), 0o666))
	var out bytes.Buffer
	require.Equal(t, 1, run(t.Context(), strings.Fields("diff a.csv b.csv --mask email,salary"), nil, &out, &out))
	assert.Regexp(t, `amount +is 100 times the reference +where region = 'east'`, out.String())
	assert.Regexp(t, `60 rows +are missing +where qty = 0`, out.String())
	assert.Contains(t, out.String(), "id=3 ")
}

func TestAMaskedValueInAFoldersNameIsHidden(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, side := range []string{"a", "b"} {
		testkit.WriteFile(t, side+"/year=2026/email=zq1/part.csv", "email,side\nzq1,"+side+"\n")
		testkit.WriteFile(t, side+"/year=2026/email=zq"+side+"/part.csv", "email,side\nzq2,x\n")
	}
	require.NoError(t, os.Mkdir("a/year=2026/email=zq5", 0o777))
	for _, format := range []string{"text", "json"} {
		var out bytes.Buffer
		require.Equal(t, 1, run(t.Context(), strings.Fields("diff a b --mask email --differences d.csv --format "+format), nil, &out, &out))
		differences, err := os.ReadFile("d.csv")
		require.NoError(t, err)
		assert.NotContains(t, out.String()+string(differences), "zq")
		assert.Contains(t, out.String(), "year=2026/email=masked-")
	}
}
