package export

import (
	"cmp"
	"fmt"

	"github.com/boatparity/boatparity/boatrace"
)

// Key names one month of one table.
type Key struct {
	Table Table          `json:"table"`
	Month boatrace.Month `json:"month"`
}

// Path returns the slash-separated name of the partition's file in an export.
func (k Key) Path() string { return fmt.Sprintf("%s/month=%s/data.parquet", k.Table, k.Month) }

// Compare orders keys by table, then month.
func (k Key) Compare(other Key) int {
	return cmp.Or(cmp.Compare(k.Table, other.Table), cmp.Compare(k.Month, other.Month))
}

// Partition is one month of one table, encoded. Without rows it has no file,
// and saving it removes the file that the month had.
type Partition struct {
	Key
	Rows int
	data []byte
}

// Races turns the days of whole months into partitions of features and
// finishes. It keeps the rows of one month at a time.
type Races struct {
	Formulas boatrace.Formulas
	// Partitions holds the features and finishes of each completed month.
	Partitions []Partition

	features []boatrace.FeatureRow
	finishes []finishRow
}

// Add takes a day's rows. It must be given every day, in order.
func (r *Races) Add(day boatrace.Day, rows Day) error {
	r.features = append(r.features, rows.Features...)
	for _, p := range rows.Placings {
		r.finishes = append(r.finishes, finishRow{entry{p.Race, day, p.Boat}, p.Place})
	}
	if month := day.Month(); day == month.Last() {
		return r.closeMonth(month)
	}
	return nil
}

func (r *Races) closeMonth(month boatrace.Month) error {
	features, err := encode(Key{Features, month}, featureColumns(r.Formulas), r.features)
	if err != nil {
		return err
	}
	finishes, err := encode(Key{Finishes, month}, finishColumns(), r.finishes)
	if err != nil {
		return err
	}
	r.Partitions = append(r.Partitions, features, finishes)
	r.features, r.finishes = r.features[:0], r.finishes[:0]
	return nil
}
