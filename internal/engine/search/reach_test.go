package search_test

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// shop returns customers, their orders, and the lines of those.
func shop() (all []table.Data) {
	for _, text := range []string{
		"customers customer,region ann,eu bob,us cy,eu",
		"orders order,customer,state 1,ann,paid 2,ann,paid 3,ann,paid 4,bob,void 5,cy,paid",
		"lines order,count,cents 1,2,900 2,1,1500 3,4,700 4,1,300 5,3,120 1,1,40",
	} {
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
	for _, order := range where(where(in["orders"], "customer", customer["customer"]), "state", "paid") {
		own := where(in["lines"], "order", order["order"])
		lines, orders = append(lines, own...), orders+min(1, len(own))
	}
	return lines, orders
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

func TestFuzzReachesValuesThatToolsMangle(t *testing.T) {
	data := table.Data{
		Name: "customers", Schema: &table.Schema{Columns: []table.Column{{Name: "code"}, {Name: "rate"}}},
		Rows: [][]table.Value{{table.Text("v7"), table.Text("1.5")}, {table.Text("v8"), table.Text("2.5")}},
	}
	for _, pattern := range []string{`^#`, `\S\t\S`, `^v1[78],`, `,\d{7}\.7$`} {
		t.Run(pattern, func(t *testing.T) {
			matches := regexp.MustCompile(pattern).MatchString
			picks := func(_ tables, r row, wrong bool) bool { return !wrong || !matches(r["code"]+","+r["rate"]) }
			job := newJob(t, picking(picks, true), ".csv", []table.Data{data})
			job.Reference = picking(picks, false)
			z := newFuzz(t, job, "")
			z.Cases = 200

			tally, _ := findingsOf(t, z)

			assert.Equal(t, report.Different, tally.Verdict)
		})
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
