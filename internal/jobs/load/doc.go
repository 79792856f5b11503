// Package load copies an export to Cloud Storage ([Push]) and from there into
// month-partitioned BigQuery tables ([Loader]), on demand or for the bucket's
// events ([Handler]).
//
// The bucket holds, under one prefix:
//
//	TABLE/month=YYYY-MM/SHA256.parquet   partitions, which never change
//	manifest.json                        the partitions that are current
//	loaded/PROJECT.DATASET.json          the ledger: what the tables hold
//
// Any number of loaders may run at once, and any of them may die. They need no
// lock and no clock, because of three rules:
//
//  1. A loader writes its tasks, with their job IDs, to the ledger before it
//     starts them. Every write of the ledger is conditional on the generation
//     that was read, so of two plans only one is accepted.
//  2. Nobody plans while the ledger has pending tasks. A loader that finds some
//     runs them itself and records the outcomes. BigQuery runs a job ID only
//     once, so each job runs once however many loaders start it, and it has
//     ended before a newer job for its month is planned.
//  3. A loader reads the manifest after the ledger, so no plan is older than the
//     one before it. It stops only when the two agree.
//
// Emptying a month is a job too, a DELETE query, so a request that arrives after
// the month was loaded again is a duplicate and does nothing.
package load
