package paritytest_test

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/boatparity/boatparity/paritytest"
)

// These tables differ, so the test fails and prints the report. Differences also
// lists each difference as CSV.
func ExampleEqual() {
	type Order struct {
		ID       int
		Customer string
		Total    float64
	}
	want := []Order{{1, "Ann", 19.9}, {2, "Bo", 5}, {3, "Cy", 12}}
	got := []Order{{1, "Ann", 19.9}, {2, "Bo", 5.5}}

	var differences strings.Builder
	paritytest.Equal(t, want, got, paritytest.Key("ID"), paritytest.Differences(&differences))
	fmt.Print(&differences)
	// Output:
	// file,kind,key,column,reference,candidate
	// got,changed,ID=2,Total,5,5.5
	// got,missing,ID=3,,"3,Cy,12",
}

// A rewrite that works in parallel gives its rows in another order, and adds its
// floats in another order too.
func ExampleEqual_rewrite() {
	type Total struct {
		ID    string
		Total float64
	}
	a, b, c := 0.1, 0.2, 0.3
	want := []Total{{"north", a + b + c}, {"south", 7}}
	got := []Total{{"south", 7}, {"north", c + b + a}}

	fmt.Println(paritytest.Equal(t, want, got, paritytest.Key("ID"), paritytest.IgnoreRowOrder(), paritytest.Tolerance("Total", 1e-9)))
	// Output: true
}

// The old job's CSV file against the new job's structs. CSV has no types, so a cell
// equals the value that it spells: 19.90 is 19.9.
func ExampleFile() {
	type Order struct {
		ID       int       `parity:"id"`
		Customer string    `parity:"customer"`
		Total    float64   `parity:"total"`
		Placed   time.Time `parity:"placed"`
	}
	got := []Order{
		{1, "Ann", 19.9, time.Date(2026, 5, 1, 9, 30, 0, 0, time.UTC)},
		{2, "Bo", 5, time.Date(2026, 5, 1, 10, 0, 0, 0, time.UTC)},
	}

	fmt.Println(paritytest.Equal(t, paritytest.File("testdata/orders.csv"), got, paritytest.TimeZone(time.UTC)))
	// Output: true
}

// A tolerance can be for times, and for a part of a nested column.
func ExampleTolerance() {
	type Item struct{ Price float64 }
	type Order struct {
		Placed time.Time
		Items  []Item
	}
	now := time.Now()
	want := []Order{{now, []Item{{1.25}, {3}}}}
	got := []Order{{now.Add(time.Second), []Item{{1.251}, {3}}}}

	fmt.Println(paritytest.Equal(t, want, got, paritytest.Tolerance("Placed", 2*time.Second), paritytest.Tolerance("Items.Price", 0.005)))
	// Output: true
}

// GOLDIE_UPDATE=1 go test wrote this to testdata/totals.golden:
//
//	table 1
//	Shop text
//	Total float64
//	Tags list<text>
//	rows:
//	"north", 12.5, ["new"]
//	"south", 7.0, null
//	end
func ExampleGolden() {
	type Total struct {
		Shop  string
		Total float64
		Tags  []string
	}
	got := []Total{{"north", 12.5, []string{"new"}}, {"south", 7, nil}}

	fmt.Println(paritytest.Golden(t, "totals", got))
	// Output: true
}

// Each case that "parity shrink" or "parity fuzz" wrote stays a test. To run one,
// name it: go test -run TestCases/refund.
func ExampleCases() {
	var t *testing.T // the argument of func TestCases

	paritytest.Cases(t, "parity.toml", "testdata")
}

// t stands for a test's *testing.T. It prints a failure to standard error.
var t printingT

type printingT struct{ testing.TB }

func (printingT) Helper()                           {}
func (printingT) Errorf(format string, args ...any) { fmt.Fprintf(os.Stderr, format+"\n", args...) }
