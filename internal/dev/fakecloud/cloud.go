// Package fakecloud gives tests a Cloud Storage and a BigQuery on 127.0.0.1,
// and a way to make any request to them fail.
//
// Storage is the emulator fake-gcs-server. BigQuery is a fake of the calls that
// boatload makes: it enforces their documented rules, and keeps the tables in
// DuckDB. A test is skipped if either program is not on PATH.
package fakecloud

import (
	"fmt"
	"net/http"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"
	"google.golang.org/api/storage/v1"

	"github.com/boatparity/boatparity/internal/dev/testkit"
)

const (
	// Project is the only project.
	Project = "test-project"
	// Location is that of every bucket. It is a single region, where BigQuery
	// finds a job only if the request names it.
	Location = "asia-northeast1"
)

// Cloud is both services. They stop when the test ends.
type Cloud struct {
	storage  *emulator
	bigQuery *bigQuery
	sites    atomic.Int64
}

// Start starts both services.
func Start(t *testing.T) *Cloud {
	t.Helper()
	testkit.NeedPrograms(t, "fake-gcs-server", "duckdb")
	storage := startEmulator(t)
	return &Cloud{storage: storage, bigQuery: newBigQuery(storage, startDuckDB(t))}
}

// Site is a bucket and a dataset of one name, for one test.
type Site struct {
	Name    string
	cloud   *Cloud
	dataset *dataset
}

// NewSite creates an empty bucket and an empty dataset.
func (c *Cloud) NewSite(t *testing.T) *Site {
	t.Helper()
	name := fmt.Sprint("site", c.sites.Add(1))
	_, err := c.storage.service.Buckets.Insert(Project, &storage.Bucket{Name: name}).Do()
	require.NoError(t, err)
	return &Site{name, c, c.bigQuery.createDataset(t, name)}
}

// Query returns the rows of a DuckDB query on the dataset, with NULL as an
// empty cell.
func (s *Site) Query(t *testing.T, query string) [][]string {
	t.Helper()
	defer s.cloud.bigQuery.lock()()
	rows, err := s.cloud.bigQuery.db.run(fmt.Sprintf("SET schema = %s; %s", s.Name, query))
	require.NoError(t, err)
	return rows
}

// Jobs returns the destination of each job so far, such as features$202603.
func (s *Site) Jobs() (destinations []string) {
	defer s.cloud.bigQuery.lock()()
	for _, j := range s.dataset.jobs {
		destinations = append(destinations, j.target)
	}
	return destinations
}

// FinishJobs runs the jobs that nobody has waited for, newest first. Until then
// they stay pending, so they end as late and as out of order as they can.
func (s *Site) FinishJobs() {
	defer s.cloud.bigQuery.lock()()
	for _, j := range slices.Backward(s.dataset.jobs) {
		s.cloud.bigQuery.finish(j)
	}
}

// SetExpiry gives each table a partition expiration, which every month is taken
// to have passed, and a time at which it expires whole. Zero removes either.
func (s *Site) SetExpiry(t *testing.T, partitionMs, tableTime int64) {
	t.Helper()
	defer s.cloud.bigQuery.lock()()
	for name, table := range s.dataset.tables {
		table.TimePartitioning.ExpirationMs, table.ExpirationTime = partitionMs, tableTime
		_, err := s.cloud.bigQuery.db.run(fmt.Sprintf("DELETE FROM %s.%s WHERE %d > 0", s.Name, name, partitionMs))
		require.NoError(t, err)
	}
}

// MoveDataset puts the dataset in another location.
func (s *Site) MoveDataset(location string) {
	defer s.cloud.bigQuery.lock()()
	s.dataset.location = location
}

func (c *Cloud) handlerOf(r *http.Request) http.Handler {
	if IsBigQuery(r) {
		return c.bigQuery.mux
	}
	return c.storage.proxy
}
