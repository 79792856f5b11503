-- A first try at rewrite.sql, with a mistake.
CREATE TABLE by_country AS
SELECT country, count(*) AS orders, sum(o.cents - coalesce(r.cents, 0)) AS net
FROM orders o
JOIN customers c ON c.id = o.customer
LEFT JOIN refunds r ON r.order_id = o.id
WHERE status = 'paid'
GROUP BY country;
