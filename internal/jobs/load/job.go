package load

import (
	"context"
	"fmt"
	"net/http"
	"strings"

	"google.golang.org/api/bigquery/v2"
)

// job is the BigQuery job of a task.
type job struct {
	task
	source   string // the partition's gs:// URL, unless the month is to be emptied
	location string
	refusal  error // why BigQuery would not accept the job
}

func (w *Warehouse) configuration(j *job) *bigquery.JobConfiguration {
	if j.Content == empty {
		// tables.delete would empty the month too, but it has no ID, so a late
		// request could not be told from a new one.
		return &bigquery.JobConfiguration{Query: &bigquery.JobConfigurationQuery{
			Query: fmt.Sprintf("DELETE FROM %s WHERE %s BETWEEN DATE '%s' AND DATE '%s'",
				w.sqlName(j.Table), j.Table.DateColumn(), j.Month.First(), j.Month.Last()),
			UseLegacySql: new(false),
		}}
	}
	return &bigquery.JobConfiguration{Load: &bigquery.JobConfigurationLoad{
		SourceUris:        []string{j.source},
		SourceFormat:      "PARQUET",
		DestinationTable:  w.reference(partitionID(j.Key)),
		CreateDisposition: "CREATE_NEVER",
		WriteDisposition:  "WRITE_TRUNCATE",
	}}
}

// start submits the job. It is no error if the job exists, since another loader
// or a request whose reply was lost may have submitted it.
func (w *Warehouse) start(ctx context.Context, j *job) error {
	request := &bigquery.Job{
		JobReference:  &bigquery.JobReference{ProjectId: w.Project, JobId: j.ID, Location: j.location},
		Configuration: w.configuration(j),
	}
	_, err := retry(ctx, w.retrier, w.action(j), func(ctx context.Context) (*bigquery.Job, error) {
		return w.service.Jobs.Insert(w.Project, request).Context(ctx).Do()
	})
	switch {
	case refusedWith(err, http.StatusConflict):
		return nil
	case refusedWith(err, http.StatusBadRequest), refusedWith(err, http.StatusNotFound):
		// Every loader would get the same refusal, so have wait end the task as
		// failed. Returning an error would leave it pending forever.
		j.refusal = err
		return nil
	}
	return advice{http.StatusForbidden: w.loadPermissions()}.explain(err)
}

// wait polls a started job until it has ended. A failed job is reported in the
// outcome; an error means that the outcome is unknown.
func (w *Warehouse) wait(ctx context.Context, j *job) (outcome, error) {
	for backoff := w.retrier.backoff(); ; {
		found, err := retry(ctx, w.retrier, "read the job "+j.ID, func(ctx context.Context) (*bigquery.Job, error) {
			return w.service.Jobs.Get(w.Project, j.ID).Location(j.location).Context(ctx).Do()
		})
		switch {
		case j.refusal != nil && refusedWith(err, http.StatusNotFound):
			return outcome{j.task, fmt.Errorf("%w%s", j.refusal, w.jobAdvice(j, "", j.refusal.Error()))}, nil
		case refusedWith(err, http.StatusNotFound): // BigQuery has accepted it, so it will appear
			return outcome{}, &failure{message: err.Error(), lasts: seconds}
		case err != nil:
			return outcome{}, advice{
				http.StatusForbidden: "to wait for a job that another account started, this account needs roles/bigquery.resourceViewer on the project " + w.Project,
			}.explain(err)
		case found.Status != nil && found.Status.State == "DONE":
			return outcome{j.task, w.jobError(j, found.Status.ErrorResult)}, nil
		}
		if err := sleep(ctx, backoff.Pause()); err != nil {
			return outcome{}, err
		}
	}
}

func (w *Warehouse) action(j *job) string {
	if j.Content == empty {
		return fmt.Sprintf("empty %s.%s", w, partitionID(j.Key))
	}
	return fmt.Sprintf("load %s into %s.%s", j.source, w, partitionID(j.Key))
}

// jobError returns the error of a job that is done, which is nil if it succeeded.
func (w *Warehouse) jobError(j *job, result *bigquery.ErrorProto) error {
	if result == nil {
		return nil
	}
	return &failure{
		message: fmt.Sprintf("%s: %s (%s, job %s)%s", w.action(j), result.Message, result.Reason, j.ID, w.jobAdvice(j, result.Reason, result.Message)),
		lasts:   reasons[result.Reason],
	}
}

// jobAdvice returns advice to append to a failed job's message. A wrong
// location is detected from the message's text, because BigQuery has no reason
// code for it.
func (w *Warehouse) jobAdvice(j *job, reason, message string) string {
	message = strings.ToLower(strings.ReplaceAll(message, j.source, ""))
	switch {
	case strings.Contains(message, "location"):
		return fmt.Sprintf("; the dataset is in %s, and the bucket must be in the same location: create one of them anew", j.location)
	case reason == "accessDenied":
		return "; " + w.loadPermissions()
	case reason == "quotaExceeded":
		return "; " + quotaAdvice
	case strings.Contains(message, "not found: uri"):
		return "; push the export again"
	}
	return ""
}

func (w *Warehouse) loadPermissions() string {
	return fmt.Sprintf("this account needs the permissions of roles/bigquery.jobUser on the project %s, roles/bigquery.dataEditor on the dataset "+
		"and roles/storage.objectUser on the bucket", w.Project)
}
