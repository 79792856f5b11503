package fakecloud

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"google.golang.org/api/bigquery/v2"
)

// failJobHeader tells the fake to end a job with that reason.
const failJobHeader = "Fake-Fail-Job"

var (
	jobIDPattern = regexp.MustCompile(`^[\w-]+$`)
	// deletion is the only query that the fake knows. DuckDB evaluates its condition.
	deletion = regexp.MustCompile("^DELETE FROM `" + Project + `\.(\w+)\.(\w+)` + "`" + ` WHERE (.*?(\d{4})-(\d\d).*)$`)
)

// job is a load or a DELETE query. It is pending when inserted, running at the first look,
// and done at the second.
type job struct {
	bigquery.Job
	failWith string
	target   string // such as features$202603
}

func (b *bigQuery) insertJob(r *http.Request) (*bigquery.Job, *refusal) {
	j := &job{failWith: r.Header.Get(failJobHeader)}
	if err := json.NewDecoder(r.Body).Decode(&j.Job); err != nil {
		return nil, invalid("%v", err)
	}
	id, name := j.JobReference.JobId, ""
	if query := j.Configuration.Query; query == nil {
		name, j.target = j.Configuration.Load.DestinationTable.DatasetId, j.Configuration.Load.DestinationTable.TableId
	} else {
		match := deletion.FindStringSubmatch(query.Query)
		if match == nil || query.UseLegacySql == nil || *query.UseLegacySql { // Legacy SQL is the default, and has no DELETE.
			return nil, invalid("Syntax error in %q", query.Query)
		}
		name, j.target = match[1], match[2]+"$"+match[4]+match[5]
	}
	j.JobReference.Location = cmp.Or(j.JobReference.Location, "US")
	d := b.datasets[name]
	switch {
	case !jobIDPattern.MatchString(id):
		return nil, invalid("Invalid job ID %q", id)
	case b.jobs[id] != nil:
		return nil, duplicate(id)
	case d == nil || d.location != j.JobReference.Location:
		return nil, notFound("Dataset %s:%s was not found in location %s", Project, name, j.JobReference.Location)
	}
	j.Status = &bigquery.JobStatus{State: "PENDING"}
	b.jobs[id], d.jobs = j, append(d.jobs, j)
	return &j.Job, nil
}

func (b *bigQuery) getJob(r *http.Request) (*bigquery.Job, *refusal) {
	j := b.jobs[r.PathValue("job")]
	if j == nil || j.JobReference.Location != cmp.Or(r.FormValue("location"), "US") {
		return nil, notFound("Job %s:%s", Project, r.PathValue("job"))
	}
	if j.Status.State == "PENDING" {
		j.Status.State = "RUNNING"
	} else {
		b.finish(j)
	}
	return &j.Job, nil
}

func (b *bigQuery) finish(j *job) {
	if j.Status.State == "DONE" {
		return
	}
	// A job that succeeds may have errors too.
	j.Status = &bigquery.JobStatus{State: "DONE", Errors: []*bigquery.ErrorProto{{Reason: "invalid", Message: "Only a warning"}}}
	refused := &refusal{reason: j.failWith, message: "The test made this job fail"}
	switch {
	case j.failWith != "":
	case j.Configuration.Query != nil:
		refused = b.deleteRows(deletion.FindStringSubmatch(j.Configuration.Query.Query))
	default:
		refused = b.load(j.Configuration.Load)
	}
	if refused != nil {
		j.Status.ErrorResult = &bigquery.ErrorProto{Reason: refused.reason, Message: refused.message}
	}
}

func (b *bigQuery) deleteRows(match []string) *refusal {
	target, refused := b.find(match[1], match[2])
	if refused != nil {
		return refused
	}
	if _, err := b.db.run("DELETE FROM " + target.name + " WHERE " + match[3]); err != nil {
		return invalid("%v", err)
	}
	return nil
}

func (b *bigQuery) load(config *bigquery.JobConfigurationLoad) *refusal {
	if config.SourceFormat != "PARQUET" || config.CreateDisposition != "CREATE_NEVER" || len(config.SourceUris) != 1 || strings.Contains(config.SourceUris[0], "*") {
		return invalid("The fake loads one Parquet file, without a wildcard, with CREATE_NEVER")
	}
	target, refused := b.find(config.DestinationTable.DatasetId, config.DestinationTable.TableId)
	if refused != nil {
		return refused
	}
	if target.dataset.location != Location {
		return invalid("Cannot read and write in different locations: source: %s, destination: %s", Location, target.dataset.location)
	}
	bucket, name, _ := strings.Cut(strings.TrimPrefix(config.SourceUris[0], "gs://"), "/")
	data, err := b.storage.read(bucket, name)
	if err != nil {
		return notFound("URI %s", config.SourceUris[0])
	}
	if err := os.WriteFile(filepath.Join(b.db.dir, "source.parquet"), data, 0o666); err != nil {
		return invalid("%v", err)
	}

	// The insert fails on a column that the table lacks.
	strays, err := b.db.run(fmt.Sprintf(`CREATE OR REPLACE TEMP TABLE incoming AS FROM %s LIMIT 0;
		INSERT INTO incoming BY NAME FROM read_parquet('source.parquet');
		SELECT count(*) FROM incoming WHERE NOT (%s)`, target.name, target.rows))
	switch {
	case err != nil:
		return invalid("Error while reading data: %v", err)
	case strays[0][0] != "0":
		return invalid("Some rows belong to different partitions rather than the destination partition")
	}
	statements := "INSERT INTO " + target.name + " FROM incoming"
	if target.table.TimePartitioning.ExpirationMs > 0 {
		statements += " LIMIT 0" // A load drops the months that have expired.
	}
	if config.WriteDisposition == "WRITE_TRUNCATE" { // the default is to append
		statements = "DELETE FROM " + target.name + " WHERE " + target.rows + "; " + statements
	}
	if _, err := b.db.run(statements); err != nil {
		return invalid("%v", err)
	}
	return nil
}
