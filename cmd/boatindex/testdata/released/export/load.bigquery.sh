#!/bin/sh
# Written by boatindex. Loads this export into BigQuery, replacing whole months.
# Run it again at any time, also after a failure: it duplicates nothing.
set -eu

usage() {
  echo "usage: $0 gs://BUCKET[/PREFIX] [PROJECT:]DATASET" >&2
  exit 2
}
[ "$#" -eq 2 ] || usage
case $1 in gs://?*) ;; *) usage ;; esac
case $2 in '' | -*) usage ;; esac
bucket=${1%/}
dataset=$2
CDPATH='' cd -- "$(dirname -- "$0")"

# partition TABLE YYYY-MM names one month. Without the suffix after the dollar
# sign, bq would replace or delete the whole table.
partition() {
  printf '%s.%s$%s%s' "$dataset" "$1" "${2%-*}" "${2#*-}"
}

# replace TABLE YYYY-MM DATE_COLUMN
replace() {
  file=$1/month=$2/data.parquet
  gcloud storage cp "$file" "$bucket/$file"
  bq load --replace --source_format=PARQUET \
    --time_partitioning_type=MONTH "--time_partitioning_field=$3" \
    "$(partition "$1" "$2")" "$bucket/$file"
}

# empty TABLE YYYY-MM
empty() {
  bq rm --force --table "$(partition "$1" "$2")"
}

replace features 2026-05 race_date
replace finishes 2026-05 race_date
replace weights 2026-05 target_month
