package causes_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/boatparity/boatparity/internal/engine/compare"
	"github.com/boatparity/boatparity/internal/engine/report"
	"github.com/boatparity/boatparity/internal/engine/table"
)

// shuffledPair returns two tables from each side's rows for the numbers up to count.
// An empty row is left out, and the candidate's are shuffled.
func shuffledPair(header string, count int, rowsOf func(i int) (a, b string)) (a, b table.Source) {
	var as, bs []string
	for i := range count {
		x, y := rowsOf(i)
		as, bs = append(as, strings.Fields(x)...), append(bs, strings.Fields(y)...)
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(bs), func(i, j int) { bs[i], bs[j] = bs[j], bs[i] })
	return text(header + "¶" + strings.Join(as, "¶") + "¶"), text(header + "¶" + strings.Join(bs, "¶") + "¶")
}

func TestCausesAreNamedWhereNoKeyIsSafe(t *testing.T) {
	for want, c := range map[string]struct {
		header string
		rows   func(i int) (a, b string)
	}{
		// The key itself changed in some rows.
		"town | is in upper case | where day < 20 | 60 of 60 such rows": {"town,day,rain,wind,sun", func(i int) (a, b string) {
			a = fmt.Sprintf("t%d,%d,%d.5,%d.5,%d.5", i%3, i/3, i*7%23, i*11%29, i%5)
			if i < 60 {
				return a, strings.ToUpper(a)
			}
			return a, a
		}},
		// It takes four columns to tell the rows apart, and some are alike even then.
		"job | is in upper case | in every row": {"job,a,b,c,d", func(i int) (a, b string) {
			rest := fmt.Sprintf(",%d,%d,%d,%d", i%4, i/4%4, i/16%4, i/64%7)
			return fmt.Sprint("job", i, rest), fmt.Sprint("JOB", i, rest)
		}},
		// Each key finds a partner, but it is another row.
		"day | is 1 more than the reference | in every row": {"shop,day,a,b,c,d", func(i int) (a, b string) {
			n := i * 347 % 600
			rest := fmt.Sprintf(",%d,%d,%d,%d", n%4, n/4%5, n/20%5, n/100)
			return fmt.Sprint(i%3, ",", i/3, rest), fmt.Sprint(i%3, ",", i/3+1, rest)
		}},
		// The rows of another day have most of their cells in common with the missing ones.
		"100 rows | are missing | where day = 0 | 100 of 100 such rows\n100 rows | are extra | where day = 6 | 100 of 100 such rows": {
			"day,shop,name,town,owner,total", func(i int) (a, b string) {
				row := func(day int) string { return fmt.Sprintf("%d,%d,n%[2]d,t%[2]d,o%[2]d,%d", day, i%100, 7*i+day) }
				if i < 100 {
					return row(0), row(6)
				}
				return row(i / 100), row(i / 100)
			},
		},
		// The extra rows are copies with a new id, a few of them of missing rows. That makes
		// the name no better key, and those few no changed rows.
		"30 rows | are extra | where id > 800 | 30 of 30 such rows\n20 rows | are missing | where id < 20 | 20 of 20 such rows": {
			"id,name,total,n", func(i int) (a, b string) {
				row := func(id int) string { return fmt.Sprintf("%d,n%d,%d,%d ", id, i, i%50, i%9) }
				if i >= 20 {
					b = row(i)
				}
				if 15 <= i && i < 45 {
					b += row(900 + i)
				}
				return row(i), b
			},
		},
		// The key is only nearly unique, and the rows that were copied have changed too.
		"n | is -1 times the reference | in every row\n100 rows | are repeated | where kind = 'k0' | from 100 such rows": {
			"name,kind,n", func(i int) (a, b string) {
				row := fmt.Sprintf("n%d,k%d,%%s%d", i%597, i%6, i%11+1)
				return fmt.Sprintf(row, ""), strings.Repeat(fmt.Sprintf(row, "-")+" ", 2-min(i%6, 1))
			},
		},
		// The key is a time, and an hour later it is that of another row.
		"at | is 1 hour later | in every row": {"at,rain,wind", func(i int) (a, b string) {
			n := i % 400 * 347 % 400
			row := func(hour int) string {
				return fmt.Sprintf("%s,%d.5,%d.5", time.Date(2026, 1, 1, hour, 0, 0, 0, time.UTC).Format(time.RFC3339), n%20, n/20)
			}
			if i >= 500 {
				return "", ""
			}
			return row(i), row(i + 1)
		}},
		// Two measurements are the key.
		"wind | is 2 times the reference | in every row\nsun | is null or empty | in every row": {"lat,lon,wind,sun", func(i int) (a, b string) {
			at := fmt.Sprintf("%d.5,%d.5,", i%25, i/25)
			return fmt.Sprint(at, i%7+1, ",", i%3), fmt.Sprint(at, 2*(i%7+1), ",")
		}},
		// The candidate has lost a filter, so the reference's key is not enough.
		"600 rows | are extra | where bird = 'wren' | 600 of 600 such rows": {"bird,town,seen,heard", func(i int) (a, b string) {
			a = fmt.Sprintf("robin,t%d,%d,%d", i, i%7, i%5)
			return a, fmt.Sprintf("%s wren,t%d,%d,%d", a, i, 9+i%7, 9+i%5)
		}},
		// The extra rows have escaped a change, which is no condition for them.
		"n | is 1000 times the reference | where kind = 'k0' | 266 of 266 such rows\n67 rows | are extra": {"id,kind,n", func(i int) (a, b string) {
			row := fmt.Sprintf("r%d,k%d,%d", i*347%600, i%2, 1+i%2*9+i%5)
			switch {
			case i%9 == 0:
				return "", row
			case i%2 == 0:
				return row, row + "000"
			}
			return row, row
		}},
		// Every row is doubled, and then the rows are numbered anew.
		"600 rows | are repeated\nid | is 2 times the reference | in 599 rows | all on which that shows": {"id,name,a,b,c", func(i int) (a, b string) {
			row := func(id int) string { return fmt.Sprintf("%d,n%d,%d,%d,%d ", id, i, i%7, i%11, i%13) }
			return row(i), row(2*i) + row(2*i)
		}},
		"cost | is 1 more than the reference | in every row": {"id,cost", func(i int) (a, b string) {
			cost := max(i-580, 0)
			return fmt.Sprint(i, ",", cost), fmt.Sprint(i, ",", cost+1)
		}},
	} {
		a, b := shuffledPair(c.header, 600, c.rows)
		doc := diff(t, a, b, compare.Options{})
		requireAccounted(t, doc)
		assert.Equal(t, want, strings.Join(lines(doc), "\n"))

		options := compare.Options{IgnoreRowOrder: true, Accept: map[string]string{}}
		for _, cause := range doc.Causes {
			options.Accept[cause.Accept] = ""
		}
		assert.Equal(t, report.Equal, diff(t, a, b, options).Verdict, options.Accept)
	}
}

func TestARuleMayBeAboutAnInferredKey(t *testing.T) {
	for _, rows := range []int{9, 600} {
		a, b := shuffledPair("code,kind,n", rows, func(i int) (a, b string) {
			rest := fmt.Sprintf(",k%d,%d", i%3, i%4)
			if i%3 == 0 {
				return fmt.Sprint("c", i, rest), fmt.Sprint("x", i, rest)
			}
			return fmt.Sprint("c", i, rest), fmt.Sprint("c", i, rest)
		})
		for rule, want := range map[string]report.Verdict{
			"code": report.Equal, "code where kind = 'k0'": report.Equal, "code up to 34%": report.Equal,
			"code where kind = 'k1'": report.Different, "code up to 2 rows": report.Different, "n": report.Different,
		} {
			options := compare.Options{IgnoreRowOrder: true, Accept: map[string]string{rule: ""}}
			assert.Equal(t, want, diff(t, a, b, options).Verdict, "%s, in %d rows", rule, rows)
		}
	}
}

func TestRowsWithANewKeyMayBeAcceptedAsMissingAndExtra(t *testing.T) {
	a, b := shuffledPair("id,w,x,y,z", 600, func(i int) (a, b string) {
		row := func(id int) string { return fmt.Sprintf("%d,%d.5,%d.5,%d.5,%d.5", id, i%3, i%4, i%7, i%11) }
		if i < 3 {
			return row(i), row(1000 + i)
		}
		return row(i), row(i)
	})
	options := compare.Options{IgnoreRowOrder: true}
	assert.Equal(t, 3, diff(t, a, b, options).Sum().Changed)
	options.Accept = map[string]string{"missing rows where id < 3": "", "extra rows where id >= 1000": ""}
	assert.Equal(t, report.Equal, diff(t, a, b, options).Verdict)
}
