#!/bin/sh
grep -v "${DROP:-void}" "$1/orders.csv"
