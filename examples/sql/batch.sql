-- The takings of each country, step by step.
CREATE TABLE paid AS
SELECT id, customer, cents, 0 AS refunded FROM orders;

DELETE FROM paid WHERE id IN (SELECT id FROM orders WHERE status != 'paid');

UPDATE paid SET refunded = (SELECT sum(cents) FROM refunds WHERE order_id = paid.id)
WHERE id IN (SELECT order_id FROM refunds);

CREATE TABLE by_customer AS
SELECT customer, count(*) AS orders, sum(cents) AS gross, sum(refunded) AS refunded
FROM paid GROUP BY customer;

CREATE TABLE by_country AS
SELECT country, sum(orders) AS orders, sum(gross) - sum(refunded) AS net
FROM by_customer JOIN customers ON id = customer GROUP BY country;
