-- Writes the other files in this folder: duckdb < make.sql
SET TimeZone = 'Asia/Tokyo';
CREATE TABLE types AS SELECT
  id::INTEGER AS id, name, flag::BOOLEAN AS flag, big::UBIGINT AS big, single::FLOAT AS single, dbl::DOUBLE AS dbl,
  price::DECIMAL(9, 2) AS price, wide::DECIMAL(38, 10) AS wide, day::DATE AS day, clock::TIME AS clock,
  moment::TIMESTAMP AS moment, instant::TIMESTAMPTZ AS instant, tag::UUID AS tag
FROM (VALUES
  (1, e'戸田, "a"\nb', 'true', '18446744073709551615', '0.1', '0.1', '-0.05', '-12345678901234567890.5', '2026-02-28', '03:04:05.5',
   '1969-12-31 23:59:59.25', '2026-01-02 09:00:00+09', '00112233-4455-6677-8899-aabbccddeeff'),
  (2, '007', 'false', '0', 'nan', '1e300', '12.30', '1', '0001-01-01', '00:00:00', '2026-01-02 03:04:05', '2026-01-02 00:00:00.5+00', NULL),
  (3, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL)
) AS t(id, name, flag, big, single, dbl, price, wide, day, clock, moment, instant, tag);
COPY types TO 'types.parquet';
COPY types TO 'types-zstd.parquet' (COMPRESSION zstd, PARQUET_VERSION v2);
COPY types TO 'types.csv';
COPY types TO 'types.csv.gz';
COPY types TO 'types.tsv.zst' (DELIMITER '\t');
COPY (SELECT * REPLACE (single::DOUBLE AS single) FROM types) TO 'widened.parquet';
COPY (SELECT * REPLACE (single::VARCHAR::DOUBLE AS single) FROM types) TO 'respelled.parquet';
COPY (SELECT 1 AS id, [1, 2] AS list) TO 'nested.parquet';
COPY (SELECT 9007199254740993 AS big, 16777217 AS small, 1234567.89 AS price, 0.1 AS kept) TO 'exact.parquet';
COPY (SELECT big::DOUBLE AS big, small::FLOAT AS small, price::FLOAT AS price, kept::DOUBLE AS kept FROM 'exact.parquet') TO 'rounded.parquet';
COPY (SELECT {'a': [1, NULL], 'b': 'x'} AS struct, 1 AS id, INTERVAL 1 DAY AS span, [3] AS list) TO 'opaque.parquet';
COPY (SELECT 1234567890123456800 AS near, 1152921504606846976 AS same, ' 1'::BLOB AS spaces, '1'::BLOB AS digits) TO 'large.parquet';
COPY (SELECT near::DOUBLE AS near, same::DOUBLE AS same, '1 '::BLOB AS spaces, '1.0'::BLOB AS digits FROM 'large.parquet') TO 'large-cast.parquet';
