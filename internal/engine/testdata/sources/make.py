"""Writes one table to every kind of file, in same/, and with one cell changed, in changed/.
Needs pandas, pyarrow, polars, openpyxl and the duckdb program."""
import datetime as dt
import pathlib
import shutil
import sqlite3
import subprocess

import pandas as pd
import polars as pl
import pyarrow.parquet as pq

COLUMNS = "id integer, region text, name text, price double precision, paid boolean, day date, seen timestamp"
NAMES = [column.split()[0] for column in COLUMNS.split(", ")]


def literal(value):
    return "null" if value is None else f"'{value}'"


for name, price in [("same", 19.99), ("changed", 19.98)]:
    rows = [
        (1, "north", "Lee, Ann", price, True, dt.date(2024, 2, 29), dt.datetime(2024, 2, 29, 10, 30, 1)),
        (2, "north", None, 3.0, False, dt.date(1999, 12, 31), dt.datetime(2000, 1, 1)),
        (3, "south/east", "東京 007", None, True, dt.date(2024, 1, 1), dt.datetime(2024, 1, 1, 23, 59, 59)),
    ]
    out = pathlib.Path(name)
    shutil.rmtree(out, ignore_errors=True)
    out.mkdir()
    values = ",\n".join("(" + ", ".join(map(literal, row)) + ")" for row in rows)
    script = f"create table orders ({COLUMNS});\ninsert into orders values\n{values};\n"
    (out / "orders.sql").write_text(script)  # for the tests to run on PostgreSQL and DuckDB
    subprocess.run(["duckdb", "-c", script + f"""
        copy orders to '{out}/duckdb.csv';
        copy orders to '{out}/duckdb.json' (array);
        copy orders to '{out}/duckdb-parts' (format csv, partition_by region);"""], check=True)

    frame = pl.DataFrame(rows, schema=NAMES, orient="row")
    frame.write_ndjson(out / "polars.jsonl")
    frame.write_parquet(out / "polars.parquet")
    pq.write_to_dataset(frame.to_arrow(), out / "pyarrow-parts", ["region", "paid"], basename_template="part-{i}.parquet")
    pd.DataFrame(rows, columns=NAMES).to_excel(out / "pandas.xlsx", sheet_name="orders", index=False, engine="openpyxl")
    with sqlite3.connect(out / "python.sqlite") as db:
        db.execute("pragma page_size = 512")
        db.execute(f"create table orders ({COLUMNS})")
        db.executemany("insert into orders values (?, ?, ?, ?, ?, ?, ?)", [row[:5] + (str(row[5]), str(row[6])) for row in rows])
