"""Writes the files in this folder. It needs pyarrow, pandas, fastparquet, polars and the duckdb program."""

import datetime as dt
import json
import os
import subprocess
import uuid
from decimal import Decimal

import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq

os.chdir(os.path.dirname(os.path.abspath(__file__)))
os.makedirs("rows", exist_ok=True)


def duckdb(query, path, options=""):
    subprocess.run(["duckdb", "-c", f"copy ({query}) to '{path}' (format parquet {options})"], check=True)


# rows/ has one table in every codec and encoding. rows.jsonl is the same, from Python's json.
def row(i):
    def unless(n, value):
        return None if i % n == 0 else value

    return {
        "id": i,
        "small": unless(7, i * i % 23 - 11),
        "big": unless(11, (i**3 * 0x9E3779B97F4A7C15) % 2**64 - 2**63),
        "ratio": unless(5, i / 8),
        "flag": unless(13, i % 3 == 0),
        "word": unless(9, ["ant", "", "a word of more than sixteen bytes"][i % 3]),
        "name": f"customer-{i:04}",
        "late": None if i < 70 else i,
        "items": unless(6, [unless(4 + j, {"n": j, "tags": unless(5, ["x"] * (i * j % 3))}) for j in range(i % 4)]),
    }


rows = [row(i) for i in range(100)]
with open("rows.jsonl", "w") as out:
    out.writelines(json.dumps(r, separators=(",", ":")) + "\n" for r in rows)
table = pa.Table.from_pylist(rows)
table = table.set_column(1, "small", table["small"].cast(pa.int32()))
small = dict(store_schema=False, write_statistics=False)
paged = dict(small, data_page_size=1, write_batch_size=27, row_group_size=60)
for codec in ["none", "snappy", "gzip", "brotli", "zstd", "lz4"]:
    pq.write_table(table, f"rows/pyarrow-{codec}.parquet", compression=codec, **small)
pq.write_table(table, "rows/pyarrow-pages.parquet", compression="none", dictionary_pagesize_limit=200, **paged)
pq.write_table(table, "rows/pyarrow-plain-v2.parquet", use_dictionary=False, data_page_version="2.0", **paged)
pq.write_table(table, "rows/pyarrow-checksums.parquet", compression="none", write_page_checksum=True, write_page_index=True)
pq.write_table(
    table, "rows/pyarrow-delta.parquet", use_dictionary=False, compression="none", **small,
    column_encoding={"id": "BYTE_STREAM_SPLIT", "small": "DELTA_BINARY_PACKED", "big": "DELTA_BINARY_PACKED", "flag": "RLE",
                     "ratio": "BYTE_STREAM_SPLIT", "word": "DELTA_LENGTH_BYTE_ARRAY", "name": "DELTA_BYTE_ARRAY"},
)
for codec in ["zstd", "lz4"]:
    pl.from_arrow(table).write_parquet(f"rows/polars-{codec}.parquet", compression=codec, row_group_size=60)
for codec in ["snappy", "lz4", "brotli"]:
    duckdb("from 'rows/pyarrow-none.parquet'", f"rows/duckdb-{codec}.parquet", f", compression {codec}")
duckdb("from 'rows/pyarrow-none.parquet'", "rows/duckdb-v2.parquet", ", parquet_version v2, dictionary_size_limit 1")

# Each other file has some types of one writer: two values, and then a null.
noon = dt.datetime(2024, 1, 2, 12, 0, 0, 5000)
before = dt.datetime(1969, 12, 31, 23, 59, 59, 999000)
clock = [dt.time(0, 0), dt.time(23, 59, 59, 5000)]
arrow = {
    "null": (pa.null(), [None, None]),
    "boolean": (pa.bool_(), [True, False]),
    **{f"int{n}": (getattr(pa, f"int{n}")(), [-(2 ** (n - 1)), 2 ** (n - 1) - 1]) for n in (8, 16, 32, 64)},
    **{f"uint{n}": (getattr(pa, f"uint{n}")(), [1, 2**n - 1]) for n in (8, 16, 32, 64)},
    "float16": (pa.float16(), [1.5, -(2.0**-24)]),
    "float32": (pa.float32(), [0.1, float("-inf")]),
    "float64": (pa.float64(), [0.1, float("nan")]),
    "decimal9": (pa.decimal128(9, 2), [Decimal("-0.05"), Decimal("1234567.89")]),
    "decimal38": (pa.decimal128(38, 10), [Decimal("-1.5"), Decimal("9" * 28 + "." + "9" * 10)]),
    "decimal76": (pa.decimal256(76, 0), [Decimal(2**63), Decimal(-(10**75))]),
    "text": (pa.string(), ["", " é"]),
    "large": (pa.large_string(), ["a", "b"]),
    "view": (pa.string_view(), ["a", "b"]),
    "bytes": (pa.binary(), [b"", b"\x00\xff"]),
    "fixed": (pa.binary(2), [b"ab", b"cd"]),
    "uuid": (pa.uuid(), [uuid.UUID(int=1).bytes, uuid.UUID(int=2**128 - 2).bytes]),
    "json": (pa.json_(), ['{"a": [1.0, null]}', '"x"']),
    "date": (pa.date32(), [dt.date(1969, 12, 31), dt.date(9999, 12, 31)]),
    "time_ms": (pa.time32("ms"), clock),
    "time_us": (pa.time64("us"), clock),
    "time_ns": (pa.time64("ns"), clock),
    **{f"timestamp_{u}": (pa.timestamp(u), [noon, before]) for u in ("ms", "us", "ns")},
    "tokyo": (pa.timestamp("us", "Asia/Tokyo"), [0, 1]),
    **{f"duration_{u}": (pa.duration(u), [5, -1]) for u in ("s", "ms", "us", "ns")},
    "dictionary": (pa.dictionary(pa.int32(), pa.string()), ["b", "a"]),
    "list": (pa.list_(pa.list_(pa.duration("ms"))), [[[1, None], [], None], []]),
    "pair": (pa.list_(pa.int8(), 2), [[1, 2], [3, 4]]),
    "struct": (pa.struct([("a: b", pa.duration("s")), pa.field("size", pa.struct([("width", pa.int8())]), False)]),
               [{"a: b": 1, "size": {"width": 2}}, {"size": {}}]),
    "map": (pa.map_(pa.int32(), pa.duration("us")), [[(1, 2), (3, None)], []]),
}
pq.write_table(pa.table({name: pa.array(values + [None], kind) for name, (kind, values) in arrow.items()}),
               "pyarrow.parquet", write_statistics=False)

options = pa.table({
    "int96": pa.array([noon, before, None], pa.timestamp("us", "UTC")),
    "timetz": pa.array(clock + [None], pa.time64("us")),
    "decimal9": pa.array([Decimal("-0.05"), Decimal("1.10"), None], pa.decimal128(9, 2)),
    "decimal18": pa.array([Decimal("-0.05"), Decimal("1.10"), None], pa.decimal128(18, 2)),
    "fixed": pa.array([b"ab", b"ac", None], pa.binary(2)),
    "items": pa.array([[1], [], None], pa.list_(pa.int8())),
}).append_column(pa.field("required", pa.int8(), False), pa.array([1, 2, 3], pa.int8()))
pq.write_table(options, "pyarrow-options.parquet", use_deprecated_int96_timestamps=True, write_time_adjusted_to_utc=True,
               store_decimal_as_integer=True, use_compliant_nested_type=False, use_dictionary=False,
               column_encoding={"fixed": "DELTA_BYTE_ARRAY"}, **small)
pq.write_table(table.slice(0, 0).select(["id", "word"]), "no-rows.parquet", **small)

frame = pd.DataFrame({
    "count": pd.array([1, 2, None], "Int64"),
    "size": pd.Categorical(["large", "small", None], ["small", "medium", "large"], ordered=True),
    "colour": pd.Categorical(["red", "blue", None]),
    "until": pd.array([pd.Timestamp.max, pd.Timestamp.min, None], "datetime64[ns]"),
    "wait": pd.to_timedelta([1.5, -60, None], "s").as_unit("ns"),
    "month": pd.PeriodIndex(["1970-02", "2024-01", None], freq="M"),
}, index=pd.Index(["x", "y", "z"], name="code"))
frame.to_parquet("pandas.parquet")
pd.DataFrame({"n": [1.5, 2.5, None]}, index=pd.RangeIndex(10, 4, -2, name="id")).to_parquet("pandas-range.parquet")
pd.DataFrame({"n": [1.5, 2.5, None]}, index=[7, 3, 4]).to_parquet("pandas-unnamed.parquet")
pd.DataFrame({"n": [1.5, 2.5, None]}).to_parquet("pandas-plain.parquet")

# Each column of periods is followed by the text that pandas prints for it.
periods = {}
for freq in "Y Y-JUN Q Q-MAR M 2M W W-WED B D h min s ms us ns".split():
    periods[freq] = pd.PeriodIndex(["2024-05-15 10:11:12.123456789", "1969-02-11 01:02:03.4", "1970-01-01"], freq=freq)
    periods[freq + " printed"] = periods[freq].astype(str)
pd.DataFrame(periods).to_parquet("pandas-periods.parquet", write_statistics=False)


def tensor(shape, **options):
    return pa.ExtensionArray.from_storage(pa.fixed_shape_tensor(pa.int8(), shape, **options), pa.array([range(6)], pa.list_(pa.int8(), 6)))


pq.write_table(pa.table({
    "bool8": pa.ExtensionArray.from_storage(pa.bool8(), pa.array([2], pa.int8())),
    **{side: pa.array(pd.interval_range(0, 1, closed=side).array) for side in ("left", "right")},
    "wide": tensor([2, 3]), "tall": tensor([3, 2]), "unturned": tensor([2, 3], permutation=[0, 1]), "turned": tensor([2, 3], permutation=[1, 0]),
}), "extensions.parquet", write_statistics=False)

pl.DataFrame([pl.Series(name, values + [None], kind) for name, (kind, values) in {
    "null": (pl.Null, [None, None]),
    "int128": (pl.Int128, [-1, 2**100]),
    "uint128": (pl.UInt128, [1, 2**128 - 1]),
    "decimal": (pl.Decimal(10, 2), [Decimal("-0.05"), Decimal("1.10")]),
    "text": (pl.String, ["", "a"]),
    "enum": (pl.Enum(["low", "high"]), ["high", "low"]),
    "category": (pl.Categorical, ["b", "a"]),
    "time": (pl.Time, clock),
    "tokyo": (pl.Datetime("ms", "Asia/Tokyo"), [0, 1]),
    "duration": (pl.Duration("ms"), [5, -1]),
    "array": (pl.Array(pl.Int8, 2), [[1, 2], [3, None]]),
    "list": (pl.List(pl.Struct({"wait": pl.Duration("us")})), [[{"wait": dt.timedelta(microseconds=1)}], []]),
}.items()]).write_parquet("polars.parquet", statistics=False)

duck = {
    "ubigint": ("1::ubigint", "18446744073709551615::ubigint"),
    "decimal4": ("-0.5::decimal(4,1)", "999.9::decimal(4,1)"),
    "decimal18": ("-0.005::decimal(18,3)", "1::decimal(18,3)"),
    "decimal38": ("-0.5::decimal(38,1)", "'12345678901234567890123.4'::decimal(38,1)"),
    "uuid": ("'00000000-0000-0000-0000-000000000001'::uuid", "'ffffffff-ffff-ffff-ffff-fffffffffffe'::uuid"),
    "json": ("""'{"a": 1}'::json""", "'[]'::json"),
    "enum": ("'a'::enum('a', 'b')", "'b'::enum('a', 'b')"),
    "blob": ("'\\xFF'::blob", "''::blob"),
    "date": ("'infinity'::date", "'-infinity'::date"),
    "timestamp": ("'infinity'::timestamp", "'-infinity'::timestamp"),
    "timestamp_ns": ("'infinity'::timestamp_ns", "'2024-01-02 03:04:05.000000006'::timestamp_ns"),
    "timestamptz": ("'infinity'::timestamptz", "'2024-01-02 12:00:00+09'::timestamptz"),
    "time": ("'24:00:00'::time", "'01:02:03.5'::time"),
    "timetz": ("'12:00:00+00'::timetz", "'01:02:03.5+00'::timetz"),
    "interval": ("interval '14 months 2 days 3.5 seconds'", "interval '0 seconds'"),
    "map": ("map {'a': [1], 'b': null}", "map {}"),
    "struct": ("{'at': '2024-01-02'::date, 'note': '1'::json}", "{'at': null, 'note': null}"),
}
values = ", ".join("(" + ", ".join(pair[i] if i < 2 else "null" for pair in duck.values()) + ")" for i in range(3))
duckdb(f"from (values {values}) t({', '.join(json.dumps(name) for name in duck)})", "duckdb.parquet")

waits = pd.to_timedelta(["1 day 01:00:00", "3 days 01:00:00", "-2s", None]).as_unit("ns")
pd.DataFrame({"wait": waits}).to_parquet("fastparquet.parquet", engine="fastparquet")
