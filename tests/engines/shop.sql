-- The tables that every engine is given. The values sit on the edges where engines differ.
CREATE TABLE "Orders" (
    id INTEGER, customer_id BIGINT, "Item Name" VARCHAR, quantity INTEGER, price DECIMAL(10, 2), weight DOUBLE,
    paid BOOLEAN, day DATE, packed TIMESTAMP, sent TIMESTAMPTZ, "update" VARCHAR
);
INSERT INTO "Orders" VALUES
    (1, 1, 'apple', 7, 0.10, 2.5, true, '2024-12-29', '2024-12-29 23:59:59', '2024-12-31 18:30:00+00', 'x; DROP TABLE y'),
    (2, 1, 'Banana', 2, 0.20, -2.5, false, '2024-12-30', '2024-12-30 00:00:00', '2025-01-01 02:00:00+00', 'it''s'),
    (3, 2, 'Apple', -7, 19.99, 0.125, true, '2025-01-31', '2025-01-31 12:30:15', '2025-03-31 16:00:00+00', 'a\b'),
    (4, 2, '打印机', 0, 1234.50, 10, NULL, '2024-02-29', '2024-02-29 06:00:00', '2025-03-31 15:59:59+00', '50%'),
    (5, 3, NULL, NULL, NULL, NULL, false, NULL, NULL, NULL, NULL),
    (6, NULL, 'apple', 2000000000, 5.00, 3.5, true, '2025-06-15', '2025-06-15 18:45:00', '2025-06-15 10:00:00+00', '${env:HOME}'),
    (7, 3, ' éclair ', 3, 5.00, 7, true, '2021-01-03', '2021-01-03 01:02:03', '2021-01-03 20:00:00+00', '12');
CREATE TABLE 客户 (customer_id BIGINT, 城市 VARCHAR, 等级 INTEGER);
INSERT INTO 客户 VALUES (1, '上海', 1), (2, '北京', 2), (3, NULL, 2), (4, '上海', 3);
CREATE TABLE numbers AS SELECT range AS n, 'n' || range AS label, range % 3 AS third FROM range(3000);
