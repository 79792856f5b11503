CREATE TABLE customers (id integer PRIMARY KEY, country text NOT NULL);
CREATE TABLE orders (id integer PRIMARY KEY, customer integer NOT NULL, status text NOT NULL, cents integer NOT NULL);
CREATE TABLE refunds (order_id integer NOT NULL, cents integer NOT NULL);
