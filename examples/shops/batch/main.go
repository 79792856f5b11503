// Batch is a rewrite of daily.py that does a whole window in one run, and reads
// each file once. -mistake plants a mistake for parity to find.
//
//	batch [-mistake NAME] DATA FIRST LAST OUT
package main

import (
	"encoding/csv"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"
)

var mistake = flag.String("mistake", "", "plant a mistake: cache, zero-bytes, repeated-row or map-order")

func main() {
	log.SetFlags(0)
	if flag.Parse(); flag.NArg() != 4 {
		log.Fatal("usage: batch [-mistake NAME] DATA FIRST LAST OUT")
	}
	first, errFirst := time.Parse(time.DateOnly, flag.Arg(1))
	last, errLast := time.Parse(time.DateOnly, flag.Arg(2))
	if err := errors.Join(errFirst, errLast); err != nil {
		log.Fatal(err)
	}
	if err := run(flag.Arg(0), first, last, flag.Arg(3)); err != nil {
		log.Fatal(err)
	}
}

func run(data string, first, last time.Time, out string) error {
	terms, err := readTerms(data)
	if err != nil {
		return err
	}
	totals := [][]string{{"date", "shop", "cents", "week_mean", "percent", "commission"}}
	var week []map[string]int // each shop's takings on the last seven days, newest first
	for day := first.AddDate(0, 0, -6); !day.After(last); day = day.AddDate(0, 0, 1) {
		takings, err := readTakings(data, day)
		if err != nil {
			return err
		}
		week = slices.Insert(week[:min(len(week), 6)], 0, takings)
		if day.Before(first) {
			continue
		}
		date := day.Format(time.DateOnly)
		alerts := [][]string{{"shop", "cents", "week_mean"}}
		percents := terms.inForce(date)
		for _, shop := range inOrder(percents) {
			cents, sum := takings[shop], 0
			for _, earlier := range week {
				sum += earlier[shop]
			}
			mean := fmt.Sprintf("%.2f", float64(sum)/7)
			totals = append(totals, []string{date, shop, strconv.Itoa(cents), mean, strconv.Itoa(percents[shop]), strconv.Itoa(cents * percents[shop] / 100)})
			if 14*cents < sum { // under half of the mean
				alerts = append(alerts, []string{shop, strconv.Itoa(cents), mean})
			}
		}
		if err := writeRows(filepath.Join(out, "alerts", date+".csv"), alerts); err != nil {
			return err
		}
	}
	if *mistake == "repeated-row" { // the last row is flushed twice
		totals = append(totals, totals[len(totals)-1])
	}
	return writeRows(filepath.Join(out, "totals.csv"), totals)
}

func inOrder(percents map[string]int) []string {
	if *mistake == "map-order" {
		return slices.Collect(maps.Keys(percents))
	}
	return slices.Sorted(maps.Keys(percents))
}

type term struct {
	shop, since string
	percent     int
}

type termList struct {
	terms []term
	cache map[string]map[string]int
}

// inForce returns each shop's commission on a date.
func (l *termList) inForce(date string) map[string]int {
	key := date
	if *mistake == "cache" {
		// Terms are agreed by the month, or so the author thought. The answer
		// now depends on which day of a month is asked for first.
		key = date[:len("2025-01")]
	}
	if l.cache[key] == nil {
		l.cache[key] = map[string]int{}
		for _, t := range l.terms {
			if t.since <= date {
				l.cache[key][t.shop] = t.percent
			}
		}
	}
	return l.cache[key]
}

func readTerms(data string) (*termList, error) {
	rows, err := readRows(filepath.Join(data, "terms.csv"), "shop", "since", "percent")
	if err != nil {
		return nil, err
	}
	list := &termList{cache: map[string]map[string]int{}}
	for _, row := range rows {
		percent, err := strconv.Atoi(row[2])
		if err != nil {
			return nil, err
		}
		list.terms = append(list.terms, term{row[0], row[1], percent})
	}
	return list, nil
}

func readTakings(data string, day time.Time) (map[string]int, error) {
	rows, err := readRows(filepath.Join(data, day.Format("orders/2006/01/02.csv")), "shop", "cents")
	if err != nil {
		return nil, err
	}
	takings := map[string]int{}
	for _, row := range rows {
		cents, err := strconv.Atoi(row[1])
		if err != nil {
			return nil, err
		}
		takings[row[0]] += cents
	}
	return takings, nil
}

// readRows returns the named columns of a file. An absent file has no rows.
func readRows(path string, columns ...string) ([][]string, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	records, err := csv.NewReader(file).ReadAll()
	if err := errors.Join(err, file.Close()); err != nil || len(records) == 0 && *mistake != "zero-bytes" {
		return nil, err
	}
	header, rows := records[0], make([][]string, len(records)-1)
	for i, record := range records[1:] {
		for _, name := range columns {
			column := slices.Index(header, name)
			if column < 0 {
				return nil, fmt.Errorf("%s has no column %s", path, name)
			}
			rows[i] = append(rows[i], record[column])
		}
	}
	return rows, nil
}

func writeRows(path string, rows [][]string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(csv.NewWriter(file).WriteAll(rows), file.Close())
}
