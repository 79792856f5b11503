-- Fills a SQLite database with 20,000 orders. One in ten has a refund, and a few have two.
.read tables.sql
INSERT INTO customers SELECT value, substr('DEFRJPUSBR', 1 + value % 5 * 2, 2) FROM generate_series(1, 500);
INSERT INTO orders
SELECT value, 1 + value * 37 % 499, iif(value % 7, 'paid', 'cancelled'), 500 + value * 7919 % 95 * 100 FROM generate_series(1, 20000);
INSERT INTO refunds SELECT id, cents / 5 FROM orders WHERE id % 10 = 3;
INSERT INTO refunds SELECT id, 100 FROM orders WHERE id % 4000 = 1233;
