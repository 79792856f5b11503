create table orders (id integer, region text, name text, price double precision, paid boolean, day date, seen timestamp);
insert into orders values
('1', 'north', 'Lee, Ann', '19.99', 'True', '2024-02-29', '2024-02-29 10:30:01'),
('2', 'north', null, '3.0', 'False', '1999-12-31', '2000-01-01 00:00:00'),
('3', 'south/east', '東京 007', null, 'True', '2024-01-01', '2024-01-01 23:59:59');
