package load

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"google.golang.org/api/bigquery/v2"
)

// loadJob is the BigQuery job of a task.
type loadJob struct {
	task
	source   string // the partition's gs:// URL
	location string
	refusal  error // why BigQuery would not accept the job
}

// start submits the job. It is no error if the job exists, since another loader
// or a request whose reply was lost may have submitted it.
func (w *Warehouse) start(ctx context.Context, job *loadJob) error {
	request := &bigquery.Job{
		JobReference: &bigquery.JobReference{ProjectId: w.Project, JobId: job.ID, Location: job.location},
		Configuration: &bigquery.JobConfiguration{Load: &bigquery.JobConfigurationLoad{
			SourceUris:        []string{job.source},
			SourceFormat:      "PARQUET",
			DestinationTable:  w.reference(partitionID(job.Key)),
			CreateDisposition: "CREATE_NEVER",
			WriteDisposition:  "WRITE_TRUNCATE",
		}},
	}
	_, err := retry(ctx, w.retrier, w.action(job), func(ctx context.Context) (*bigquery.Job, error) {
		return w.service.Jobs.Insert(w.Project, request).Context(ctx).Do()
	})
	switch {
	case refusedWith(err, http.StatusConflict):
		return nil
	case refusedWith(err, http.StatusBadRequest), refusedWith(err, http.StatusNotFound):
		// Every loader would get the same refusal, so have wait end the task as
		// failed. Returning an error would leave it pending forever.
		job.refusal = err
		return nil
	}
	return advice{http.StatusForbidden: w.loadPermissions()}.explain(err)
}

// wait polls a started job until it has ended. A failed job is reported in the
// outcome; an error means that the outcome is unknown.
func (w *Warehouse) wait(ctx context.Context, job *loadJob) (outcome, error) {
	for backoff := w.retrier.backoff(); ; {
		found, err := retry(ctx, w.retrier, "read the job "+job.ID, func(ctx context.Context) (*bigquery.Job, error) {
			return w.service.Jobs.Get(w.Project, job.ID).Location(job.location).Context(ctx).Do()
		})
		switch {
		case job.refusal != nil && refusedWith(err, http.StatusNotFound):
			return outcome{job.task, true, fmt.Errorf("%w%s", job.refusal, w.jobAdvice(job, "", job.refusal.Error()))}, nil
		case refusedWith(err, http.StatusNotFound): // BigQuery has accepted it, so it will appear
			return outcome{}, &failure{message: err.Error(), temporary: true}
		case err != nil:
			return outcome{}, advice{
				http.StatusForbidden: "to wait for a job that another account started, this account needs roles/bigquery.resourceViewer on the project " + w.Project,
			}.explain(err)
		case found.Status != nil && found.Status.State == "DONE":
			return outcome{job.task, true, w.jobError(job, found.Status.ErrorResult)}, nil
		}
		if err := sleep(ctx, backoff.Pause()); err != nil {
			return outcome{}, err
		}
	}
}

func (w *Warehouse) action(job *loadJob) string {
	return fmt.Sprintf("load %s into %s.%s", job.source, w, partitionID(job.Key))
}

// jobError returns the error of a job that is done, which is nil if it succeeded.
func (w *Warehouse) jobError(job *loadJob, result *bigquery.ErrorProto) error {
	if result == nil {
		return nil
	}
	return &failure{
		message:   fmt.Sprintf("%s: %s (%s, job %s)%s", w.action(job), result.Message, result.Reason, job.ID, w.jobAdvice(job, result.Reason, result.Message)),
		temporary: slices.Contains(temporaryReasons, result.Reason),
	}
}

// jobAdvice returns advice to append to a failed job's message. A wrong
// location is detected from the message's text, because BigQuery has no reason
// code for it.
func (w *Warehouse) jobAdvice(job *loadJob, reason, message string) string {
	message = strings.ToLower(strings.ReplaceAll(message, job.source, ""))
	switch {
	case strings.Contains(message, "location"):
		return fmt.Sprintf("; the dataset is in %s, and the bucket must be in the same location: create one of them anew", job.location)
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
