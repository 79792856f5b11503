#!/bin/sh
# on-postgres.sh SCRIPT INPUT SCHEMA loads the input into a schema, and runs a script there.
set -e
{
	echo "SET search_path = $3;"
	cat tables.sql
	for table in customers orders refunds; do
		echo "COPY $table FROM STDIN (FORMAT csv);"
		sqlite3 -readonly -csv "$2/shop.sqlite" "SELECT * FROM $table"
		printf '\\.\n'
	done
	cat "$1"
} | psql --no-psqlrc --quiet --set ON_ERROR_STOP=1
