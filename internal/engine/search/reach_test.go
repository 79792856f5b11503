package search_test

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/unicode/norm"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/search/model"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// shop returns customers, their orders, and the lines of those.
func shop() []table.Data {
	return textTables(
		"customers customer,region ann,eu bob,us cy,eu",
		"orders order,customer,state 1,ann,paid 2,ann,paid 3,ann,paid 4,bob,void 5,cy,paid",
		"lines order,count,cents 1,2,900 2,1,1500 3,4,700 4,1,300 5,3,120 1,1,40",
	)
}

// textTables reads tables that are each written as a name, a header and rows, with spaces between.
func textTables(texts ...string) (all []table.Data) {
	for _, text := range texts {
		lines := strings.Fields(text)
		data := table.Data{Name: lines[0], Schema: &table.Schema{}}
		for name := range strings.SplitSeq(lines[1], ",") {
			data.Schema.Columns = append(data.Schema.Columns, table.Column{Name: name, Type: "text"})
		}
		for _, line := range lines[2:] {
			var values []table.Value
			for cell := range strings.SplitSeq(line, ",") {
				values = append(values, table.Text(cell))
			}
			data.Rows = append(data.Rows, values)
		}
		all = append(all, data)
	}
	return all
}

func where(rows []row, column, value string) []row {
	return slices.DeleteFunc(slices.Clone(rows), func(r row) bool { return r[column] != value })
}

// paidLines returns the lines of a customer's paid orders, and how many orders have one.
func paidLines(in tables, customer row) (lines []row, orders int) {
	paid, filled := map[string]bool{}, map[string]bool{}
	for _, order := range where(where(in["orders"], "customer", customer["customer"]), "state", "paid") {
		paid[order["order"]] = true
	}
	for _, line := range in["lines"] {
		if paid[line["order"]] {
			lines, filled[line["order"]] = append(lines, line), true
		}
	}
	return lines, len(filled)
}

// needles are mistakes that need several rows to fit together. A job picks customers, and
// is told whether to make its mistake.
var needles = map[string]struct {
	program string
	picks   func(in tables, customer row, wrong bool) bool
}{
	"a sum over three tables": {"where state = 'paid' and region = 'eu' having count(distinct order) >= 3 and sum(count * cents) > 5000", func(in tables, c row, wrong bool) bool {
		lines, orders := paidLines(in, c)
		sum := 0
		for _, line := range lines {
			sum += cents(line) * cents(row{"cents": line["count"]})
		}
		return c["region"] == "eu" && orders >= 3 && (sum > 5000 || wrong && sum == 5000)
	}},
	"a mean over three tables": {"where state = 'paid' and region = 'eu' having count(distinct order) >= 4 and avg(cents) > 750", func(in tables, c row, wrong bool) bool {
		lines, orders := paidLines(in, c)
		above := 0
		for _, line := range lines {
			above += cents(line) - 750
		}
		return c["region"] == "eu" && orders >= 4 && (above > 0 || wrong && above == 0)
	}},
	"a join on ß in upper case": {"customer", func(in tables, c row, wrong bool) bool {
		upper := strings.ToUpper(strings.ReplaceAll(c["customer"], "ß", "ss"))
		return len(where(in["orders"], "customer", c["customer"])) > 0 || wrong && strings.Contains(c["customer"], "ß") && len(where(in["orders"], "customer", upper)) > 0
	}},
	"a group of 25": {"if len(by_customer) >= 25", func(in tables, c row, wrong bool) bool {
		orders := len(where(in["orders"], "customer", c["customer"]))
		return orders > 25 || wrong && orders == 25
	}},
}

func picking(picks func(tables, row, bool) bool, wrong bool) side {
	return func(_ context.Context, in tables) (lines []string, _ error) {
		for _, customer := range in["customers"] {
			if picks(in, customer, wrong) {
				lines = append(lines, "0,0")
			}
		}
		return lines, nil
	}
}

// requireReaches checks that one of the first inputs has what a test looks for.
func requireReaches(t *testing.T, cases int, program string, data []table.Data, has func(tables) bool, rules ...model.Rules) {
	t.Helper()
	job := newJob(t, func(_ context.Context, in tables) ([]string, error) { return []string{fmt.Sprint("0,", has(in))}, nil }, ".csv", data)
	job.Reference, job.Rules = side(func(context.Context, tables) ([]string, error) { return []string{"0,false"}, nil }), rules
	z := newFuzz(t, job, program)
	z.Cases, z.NoShrink = cases, true

	tally, _ := findingsOf(t, z)

	require.Equal(t, report.Different, tally.Verdict)
}

func TestFuzzReachesValuesThatToolsMangle(t *testing.T) {
	data := textTables("calls code,rate,at v7,1.5,2026-03-10T09:12:01Z v8,2.5,2026-03-11T10:40:17Z")
	for _, c := range []struct{ column, pattern, program string }{
		{"code", `^#`, ""}, {"code", `\S\t\S`, ""}, {"code", `^v1[78]$`, ""}, {"code", `\xa0`, ""},
		{"code", `^[v78]*(~[v78]*){2}$`, `code.split("~")`},
		{"code", `^B2Bx`, "code like 'B2B_%'"},
		{"rate", `^\d{7}\.7$`, ""},
		{"at", `:\d\d\.\d{3}Z$`, ""},
		{"at", `T16:47:00Z`, "time(at) between '08:15' and '16:47'"},
	} {
		t.Run(c.column+" "+c.pattern, func(t *testing.T) {
			matches := regexp.MustCompile(c.pattern).MatchString
			requireReaches(t, 300, c.program, data, func(in tables) bool {
				return slices.ContainsFunc(in["calls"], func(r row) bool { return matches(r[c.column]) })
			})
		})
	}
}

func TestPlausibleInputsKeepWholeSeconds(t *testing.T) {
	data := textTables("calls from,to,logged 2026-03-10T09:12:01Z,2026-03-10T09:14:01.250Z,2026-03-10T09:20:00Z 2026-03-11T10:40:17Z,2026-03-11T10:41:00.125Z,2026-03-11T11:00:00Z")
	job := newJob(t, func(_ context.Context, in tables) ([]string, error) {
		for _, call := range in["calls"] {
			assert.NotContains(t, call["from"]+call["logged"], ".")
		}
		return []string{"0,0"}, nil
	}, ".csv", data)
	job.Reference = job.Candidate
	z := newFuzz(t, job)
	z.Cases = 20 // oddities come after these

	findingsOf(t, z)
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

func TestFuzzTakesUnixTimeForATime(t *testing.T) {
	for zeros, unit := range map[string]time.Duration{"": time.Second, "000": time.Millisecond} {
		data := textTables("calls code,at a,1773133921" + zeros + " b,1773225617" + zeros)
		rules := rulesFor("calls", model.Rules{Range: map[string][]model.Literal{"at": {{Text: "1773133921" + zeros}, {Text: "inf"}}}})
		requireReaches(t, 200, "", data, func(in tables) bool {
			return slices.ContainsFunc(in["calls"], func(r row) bool {
				assert.True(t, r["at"] == "" || number(r["at"]) >= number("1773133921"+zeros), r)
				return time.Unix(0, number(r["at"])*int64(unit)).UTC().Format("01-02") == "02-29"
			})
		}, rules)
	}
}

func TestFuzzVariesDurations(t *testing.T) {
	data := table.Data{Name: "visits", Schema: &table.Schema{Columns: []table.Column{{Name: "took", Type: "duration(ns)"}}}}
	data.Rows = [][]table.Value{{table.Duration(0, 60, 0)}, {table.Duration(0, 300, 0)}}
	for took, need := range map[string]string{"PT1800S": "a `took` of PT1800S", "PT-60S": "a negative `took`"} {
		job := newJob(t, wrongIf(func(_ tables, v row) bool { return v["took"] == took }), ".table", []table.Data{data})

		_, findings := findingsOf(t, newFuzz(t, job, "took > 30*time.Minute"))

		require.Len(t, findings, 1)
		assert.Contains(t, findings[0].DescribeNeeds(), need)
	}
}

func TestFuzzRelatesValues(t *testing.T) {
	data := textTables("bills bill,total 1,4130 2,5270 3,6110", "payments bill,kind,cents,fee 1,card,913,7 1,bank,1207,31 2,card,705,18 3,card,311,9")
	pair := func(of string, related func(a, b row) bool) func(tables) bool {
		return func(in tables) bool {
			return slices.ContainsFunc(in[of], func(a row) bool {
				return slices.ContainsFunc(in["payments"], func(b row) bool { return a["bill"] == b["bill"] && related(a, b) })
			})
		}
	}
	for program, has := range map[string]func(tables) bool{
		"max(cents) - min(cents) > 7331": pair("payments", func(a, b row) bool { return cents(b) > 300 && cents(b) < 2000 && cents(a)-cents(b) == 7331 }),
		"cents >= 0.93 * total":          pair("bills", func(a, b row) bool { return cents(b) > 100 && number(b["cents"])*100 == 93*number(a["total"]) }),
		"fee / cents > 3.7 percent":      pair("payments", func(a, _ row) bool { return cents(a) > 0 && number(a["fee"])*1000 == 37*number(a["cents"]) }),
		"normalize(kind)":                pair("payments", func(a, b row) bool { return a["kind"] != b["kind"] && norm.NFC.String(a["kind"]) == b["kind"] }),
		"sum(cents) > 88001 where kind = 'gift'": func(in tables) bool {
			gifts := where(in["payments"], "kind", "gift")
			sum := 0
			for _, gift := range gifts {
				sum += cents(gift)
			}
			return 1 < len(gifts) && len(gifts) < len(in["payments"]) && sum == 88001
		},
	} {
		t.Run(program, func(t *testing.T) { requireReaches(t, 600, program, data, has) })
	}
}

func TestFuzzFitsSeveralRowsTogether(t *testing.T) {
	for name, needle := range needles {
		t.Run(name, func(t *testing.T) {
			job := newJob(t, picking(needle.picks, true), ".csv", shop())
			job.Reference = picking(needle.picks, false)
			z := newFuzz(t, job, needle.program)
			z.Cases = 1500

			tally, findings := findingsOf(t, z)

			require.Equal(t, report.Different, tally.Verdict)
			requireSeparates(t, job, findings[0].Out)
			assert.Equal(t, name == "a group of 25", strings.Contains(findings[0].DescribeNeeds(), "25 rows with the same `customer`"))
		})
	}
}
