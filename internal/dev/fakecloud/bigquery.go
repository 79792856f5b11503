package fakecloud

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/api/bigquery/v2"
)

const bigQueryPath = "/bigquery/v2/"

var duckDBTypes = map[string]string{"STRING": "VARCHAR", "DATE": "DATE", "INTEGER": "BIGINT", "FLOAT": "DOUBLE", "BOOLEAN": "BOOLEAN"}

// bigQuery is the fake. Each dataset is a schema in DuckDB.
type bigQuery struct {
	mux     *http.ServeMux
	storage *emulator

	mu       sync.Mutex // held for the whole of a request, which makes a load atomic
	db       *duckDB
	datasets map[string]*dataset
	jobs     map[string]*job
	clock    int64 // counts the tables that were created
}

type dataset struct {
	name, location string
	tables         map[string]*bigquery.Table
	jobs           []*job
}

// refusal is an error reply.
type refusal struct {
	status          int
	reason, message string
}

func notFound(format string, args ...any) *refusal {
	return &refusal{http.StatusNotFound, "notFound", "Not found: " + fmt.Sprintf(format, args...)}
}

func invalid(format string, args ...any) *refusal {
	return &refusal{http.StatusBadRequest, "invalid", fmt.Sprintf(format, args...)}
}

func duplicate(name string) *refusal {
	return &refusal{http.StatusConflict, "duplicate", "Already Exists: " + name}
}

func (r *refusal) write(w http.ResponseWriter) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(r.status)
	message, _ := json.Marshal(r.message)
	fmt.Fprintf(w, `{"error": {"code": %d, "message": %s, "errors": [{"reason": %q}]}}`, r.status, message, r.reason)
}

func newBigQuery(storage *emulator, db *duckDB) *bigQuery {
	b := &bigQuery{mux: http.NewServeMux(), storage: storage, db: db, datasets: map[string]*dataset{}, jobs: map[string]*job{}}
	route(b, "GET", "datasets/{dataset}", b.getDataset)
	route(b, "POST", "datasets/{dataset}/tables", b.insertTable)
	route(b, "GET", "datasets/{dataset}/tables/{table}", b.getTable)
	route(b, "DELETE", "datasets/{dataset}/tables/{table}", b.deleteTable)
	route(b, "POST", "jobs", b.insertJob)
	route(b, "GET", "jobs/{job}", b.getJob)
	return b
}

// route serves one call. A nil reply is sent as 204.
func route[Reply any](b *bigQuery, method, path string, call func(*http.Request) (*Reply, *refusal)) {
	b.mux.HandleFunc(method+" "+bigQueryPath+"projects/"+Project+"/"+path, func(w http.ResponseWriter, r *http.Request) {
		defer b.lock()()
		switch reply, refused := call(r); {
		case refused != nil:
			refused.write(w)
		case reply == nil:
			w.WriteHeader(http.StatusNoContent)
		default:
			_ = json.NewEncoder(w).Encode(reply)
		}
	})
}

func (b *bigQuery) lock() (unlock func()) {
	b.mu.Lock()
	return b.mu.Unlock
}

func (b *bigQuery) createDataset(t *testing.T, name string) *dataset {
	t.Helper()
	defer b.lock()()
	_, err := b.db.run("CREATE SCHEMA " + name)
	require.NoError(t, err)
	b.datasets[name] = &dataset{name: name, location: Location, tables: map[string]*bigquery.Table{}}
	return b.datasets[name]
}

func (b *bigQuery) getDataset(r *http.Request) (*bigquery.Dataset, *refusal) {
	d := b.datasets[r.PathValue("dataset")]
	if d == nil {
		return nil, notFound("Dataset %s:%s", Project, r.PathValue("dataset"))
	}
	return &bigquery.Dataset{Location: d.location}, nil
}

func (b *bigQuery) insertTable(r *http.Request) (*bigquery.Table, *refusal) {
	if _, refused := b.getDataset(r); refused != nil {
		return nil, refused
	}
	table := new(bigquery.Table)
	if err := json.NewDecoder(r.Body).Decode(table); err != nil {
		return nil, invalid("%v", err)
	}
	d, id := b.datasets[r.PathValue("dataset")], table.TableReference.TableId
	if d.tables[id] != nil {
		return nil, duplicate(id)
	}
	var columns []string
	partitioned := table.TimePartitioning == nil
	for _, field := range table.Schema.Fields {
		columns = append(columns, field.Name+" "+duckDBTypes[field.Type])
		partitioned = partitioned || field.Name == table.TimePartitioning.Field && field.Type == "DATE"
	}
	if !partitioned {
		return nil, invalid("The field specified for time partitioning must be a DATE")
	}
	if _, err := b.db.run(fmt.Sprintf("CREATE TABLE %s.%s (%s)", d.name, id, strings.Join(columns, ", "))); err != nil {
		return nil, invalid("%v", err)
	}
	b.clock++
	table.CreationTime, d.tables[id] = b.clock, table
	return table, nil
}

// selection is a table, or one month of it.
type selection struct {
	dataset *dataset
	table   *bigquery.Table
	name    string // of the table in DuckDB
	rows    string // the SQL condition for its rows
}

// find reads TABLE or TABLE$YYYYMM.
func (b *bigQuery) find(datasetName, tableID string) (selection, *refusal) {
	id, month, hasMonth := strings.Cut(tableID, "$")
	d := b.datasets[datasetName]
	if d == nil || d.tables[id] == nil {
		return selection{}, notFound("Table %s:%s.%s", Project, datasetName, id)
	}
	s := selection{d, d.tables[id], d.name + "." + id, "true"}
	if hasMonth {
		if p := s.table.TimePartitioning; p == nil || p.Type != "MONTH" || len(month) != len("YYYYMM") {
			return selection{}, invalid("Invalid partition %q of the table %s", month, id)
		}
		s.rows = fmt.Sprintf("strftime(%s, '%%Y%%m') IS NOT DISTINCT FROM '%s'", s.table.TimePartitioning.Field, month)
	}
	return s, nil
}

func (b *bigQuery) getTable(r *http.Request) (*bigquery.Table, *refusal) {
	s, refused := b.find(r.PathValue("dataset"), r.PathValue("table"))
	if refused != nil {
		return nil, refused
	}
	table := *s.table
	if r.FormValue("view") == "STORAGE_STATS" { // the real one always counts, but it takes time
		count, err := b.db.run("SELECT count(*) FROM " + s.name)
		if err != nil {
			return nil, invalid("%v", err)
		}
		table.NumRows, _ = strconv.ParseUint(count[0][0], 10, 64)
	}
	return &table, nil
}

func (b *bigQuery) deleteTable(r *http.Request) (*struct{}, *refusal) {
	id := r.PathValue("table")
	s, refused := b.find(r.PathValue("dataset"), id)
	if refused != nil {
		return nil, refused
	}
	if strings.Contains(id, "$") {
		return nil, invalid("The fake deletes only whole tables")
	}
	delete(s.dataset.tables, id)
	if _, err := b.db.run("DROP TABLE " + s.name); err != nil {
		return nil, invalid("%v", err)
	}
	return nil, nil
}
