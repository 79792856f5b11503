"""Checks that pyarrow, pandas, polars and DuckDB read a written file as they read its original.

Usage: check_written.py ORIGINAL WRITTEN [ORIGINAL WRITTEN]...
"""

import subprocess
import sys

import pandas as pd
import polars as pl
import pyarrow.parquet as pq


def with_pyarrow(path):
    table = pq.read_table(path)
    return [(str(field.type).replace("item", "element"), field.nullable, str(table[field.name].combine_chunks()) if "dictionary" not in str(field.type) else table[field.name].to_pylist()) for field in table.schema]


def with_pandas(path):
    frame = pd.read_parquet(path)
    return [(name, repr(column.dtype), repr(column.array)) for name, column in frame.items()] + [(frame.index.names, list(frame.index))]


def with_polars(path):
    return [(column.name, column.dtype, str(column)) for column in pl.read_parquet(path)]


def with_duckdb(path):
    query = f"describe from '{path}'; from '{path}'"
    return subprocess.run(["duckdb", "-csv", "-c", query], check=True, capture_output=True).stdout.splitlines()


failed = False
for original, written in zip(sys.argv[1::2], sys.argv[2::2]):
    for read in [with_pyarrow, with_pandas, with_polars, with_duckdb]:
        try:
            want = read(original)
        except BaseException:  # not every program reads every other's types
            print(f"{original}: cannot be read {read.__name__}")
            continue
        got = read(written)
        if got != want:
            failed = True
            print(f"{original} {read.__name__}:", [(a, b) for a, b in zip(want, got) if a != b] or (want, got))
sys.exit(failed)
