package load

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/bigquery/v2"

	"github.com/boatparity/boatparity/boatrace"
	"github.com/boatparity/boatparity/internal/jobs/export"
)

const partitionType = "MONTH"

// Warehouse works on the tables of a BigQuery dataset.
type Warehouse struct {
	Dataset
	service *bigquery.Service
	retrier retrier
}

// datasetState is what a plan needs to know about the dataset.
type datasetState struct {
	location string
	tables   map[export.Table]tableState
}

type tableState struct {
	created      int64 // in milliseconds since 1970
	isNew        bool  // it did not exist until now
	expires      bool  // BigQuery will delete the whole table
	expirationMs int64 // the age at which BigQuery deletes a month, or 0
}

// expiryOptions returns the table options that end its expirations, or "" if it
// has none. A new table gets them from the dataset's defaults.
func (s tableState) expiryOptions() string {
	var options []string
	if s.expirationMs > 0 {
		options = append(options, "partition_expiration_days = NULL")
	}
	if s.expires {
		options = append(options, "expiration_timestamp = NULL")
	}
	return strings.Join(options, ", ")
}

// prepare checks the tables' schemas, and creates the tables that are missing
// unless dryRun is set.
func (w *Warehouse) prepare(ctx context.Context, formulas boatrace.Formulas, dryRun bool) (datasetState, error) {
	dataset, err := retry(ctx, w.retrier, "read the dataset "+w.String(), func(ctx context.Context) (*bigquery.Dataset, error) {
		return w.service.Datasets.Get(w.Project, w.Name).Context(ctx).Do()
	})
	if err != nil {
		return datasetState{}, w.explain(err)
	}
	state := datasetState{location: dataset.Location, tables: make(map[export.Table]tableState)}
	for _, table := range export.Tables() {
		state.tables[table], err = w.prepareTable(ctx, w.definition(table, formulas), dryRun)
		if err != nil {
			return datasetState{}, w.explain(err)
		}
	}
	return state, nil
}

func (w *Warehouse) prepareTable(ctx context.Context, want *bigquery.Table, dryRun bool) (tableState, error) {
	id := want.TableReference.TableId
	name := w.String() + "." + id
	get := func(ctx context.Context) (*bigquery.Table, error) {
		return w.service.Tables.Get(w.Project, w.Name, id).Context(ctx).Do()
	}
	found, err := retry(ctx, w.retrier, "read the table "+name, get)
	isNew := refusedWith(err, http.StatusNotFound)
	if isNew && dryRun {
		return tableState{isNew: true}, nil
	}
	if isNew {
		found, err = retry(ctx, w.retrier, "create the table "+name, func(ctx context.Context) (*bigquery.Table, error) {
			return w.service.Tables.Insert(w.Project, w.Name, want).Context(ctx).Do()
		})
		if refusedWith(err, http.StatusConflict) { // created by another loader, or by our own retried request
			found, err = retry(ctx, w.retrier, "read the table "+name, get)
		}
	}
	if err != nil {
		return tableState{}, err
	}
	if describe(found) != describe(want) {
		return tableState{}, fmt.Errorf("%s has another schema: it is %s, and the export needs %s; load into another dataset, or drop the table with `bq rm --table %[1]s`",
			name, describe(found), describe(want))
	}
	return tableState{created: found.CreationTime, isNew: isNew, expires: found.ExpirationTime > 0, expirationMs: found.TimePartitioning.ExpirationMs}, nil
}

func (w *Warehouse) definition(table export.Table, formulas boatrace.Formulas) *bigquery.Table {
	schema := new(bigquery.TableSchema)
	for _, field := range table.Fields(formulas) {
		schema.Fields = append(schema.Fields, &bigquery.TableFieldSchema{Name: field.Name, Type: field.BigQueryType, Mode: "NULLABLE"})
	}
	return &bigquery.Table{
		TableReference:   w.reference(string(table)),
		Schema:           schema,
		TimePartitioning: &bigquery.TimePartitioning{Type: partitionType, Field: table.DateColumn()},
	}
}

func (w *Warehouse) reference(tableID string) *bigquery.TableReference {
	return &bigquery.TableReference{ProjectId: w.Project, DatasetId: w.Name, TableId: tableID}
}

// typeAliases turns the other names of BigQuery's types into ours.
var typeAliases = strings.NewReplacer("INT64", "INTEGER", "FLOAT64", "FLOAT", "BOOLEAN", "BOOLEAN", "BOOL", "BOOLEAN")

// describe spells out a table's columns and partitioning, for comparing and
// for messages. The columns are sorted, because a load matches them by name.
func describe(table *bigquery.Table) string {
	var columns []string
	if table.Schema != nil {
		for _, field := range table.Schema.Fields {
			columns = append(columns, field.Name+" "+typeAliases.Replace(field.Type))
		}
	}
	slices.Sort(columns)
	partitioning := "not partitioned by time"
	if p := table.TimePartitioning; p != nil {
		partitioning = fmt.Sprintf("partitioned by %s(%s)", p.Type, p.Field)
	}
	return fmt.Sprintf("(%s) %s", strings.Join(columns, ", "), partitioning)
}

// partitionID returns the ID of one month of a table, such as
// "features$202604". Without the suffix, a load would replace the whole
// table.
func partitionID(key export.Key) string {
	return string(key.Table) + "$" + key.Month.First().Time().Format("200601")
}

// sqlName returns a table's name for a statement. [ParseDataset] admits nothing
// that would need an escape.
func (w *Warehouse) sqlName(table export.Table) string {
	return fmt.Sprintf("`%s.%s.%s`", w.Project, w.Name, table)
}

func (w *Warehouse) explain(err error) error {
	return advice{
		http.StatusForbidden: "this account needs the permissions of roles/bigquery.dataEditor on the dataset " + w.String(),
		http.StatusNotFound:  fmt.Sprintf("check the dataset's name, or create it in the bucket's location with `bq mk --dataset --location=LOCATION %s`", w),
	}.explain(err)
}
