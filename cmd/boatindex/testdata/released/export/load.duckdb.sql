-- Written by boatindex. Loads this export, replacing whole months, in one
-- transaction. From this folder: duckdb -bail DATABASE < load.duckdb.sql
--
-- A month is deleted only once its new rows are in "incoming", because without
-- -bail DuckDB goes on to the COMMIT after some errors.
BEGIN TRANSACTION;

CREATE TABLE IF NOT EXISTS features (
  race_code VARCHAR,
  race_date DATE,
  stadium INTEGER,
  race_no INTEGER,
  boat INTEGER,
  waku DOUBLE,
  course DOUBLE,
  racer DOUBLE,
  motor DOUBLE,
  motor4 DOUBLE,
  motor2rate DOUBLE,
  exhibit DOUBLE,
  weather DOUBLE,
  tenkai DOUBLE
);
CREATE OR REPLACE TEMP TABLE incoming AS SELECT * FROM features LIMIT 0;
INSERT INTO temp.incoming SELECT * FROM read_parquet([
  'features/month=2026-05/data.parquet'
], hive_partitioning = false);
DELETE FROM features
WHERE date_trunc('month', race_date) IN (SELECT date_trunc('month', race_date) FROM temp.incoming);
INSERT INTO features SELECT * FROM temp.incoming;
DROP TABLE temp.incoming;

CREATE TABLE IF NOT EXISTS finishes (
  race_code VARCHAR,
  race_date DATE,
  stadium INTEGER,
  race_no INTEGER,
  boat INTEGER,
  finish INTEGER
);
CREATE OR REPLACE TEMP TABLE incoming AS SELECT * FROM finishes LIMIT 0;
INSERT INTO temp.incoming SELECT * FROM read_parquet([
  'finishes/month=2026-05/data.parquet'
], hive_partitioning = false);
DELETE FROM finishes
WHERE date_trunc('month', race_date) IN (SELECT date_trunc('month', race_date) FROM temp.incoming);
INSERT INTO finishes SELECT * FROM temp.incoming;
DROP TABLE temp.incoming;

CREATE TABLE IF NOT EXISTS weights (
  target_month DATE,
  predictor VARCHAR,
  stadium INTEGER,
  component VARCHAR,
  weight DOUBLE,
  mu DOUBLE,
  sigma DOUBLE,
  n_samples INTEGER,
  mu_y DOUBLE,
  sigma_y DOUBLE,
  mse DOUBLE,
  r2 DOUBLE,
  fallback BOOLEAN
);
CREATE OR REPLACE TEMP TABLE incoming AS SELECT * FROM weights LIMIT 0;
INSERT INTO temp.incoming SELECT * FROM read_parquet([
  'weights/month=2026-05/data.parquet'
], hive_partitioning = false);
DELETE FROM weights
WHERE date_trunc('month', target_month) IN (SELECT date_trunc('month', target_month) FROM temp.incoming);
INSERT INTO weights SELECT * FROM temp.incoming;
DROP TABLE temp.incoming;

COMMIT;
