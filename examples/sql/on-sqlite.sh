#!/bin/sh
# on-sqlite.sh SCRIPT INPUT OUTPUT runs a script on a copy of the input.
set -e
cp "$2/shop.sqlite" "$3"
sqlite3 -bail "$3/shop.sqlite" <"$1"
