-- division
SELECT id, quantity / 2, quantity // 2, quantity % 3, 1 / quantity, id // quantity, id % quantity, price / 3, weight % 2,
    weight // 2, price / weight, 7 / 2 FROM orders ORDER BY id;
-- rounding
SELECT id, round(weight), round(weight, 2), round(price, 1), round(price, -2), ceil(weight), floor(weight), trunc(weight),
    abs(weight), sign(weight), round(quantity / 3, 2), floor(quantity / 5) * 5 FROM orders ORDER BY id;
-- powers
SELECT id, sqrt(abs(weight)), pow(weight, 2), weight ** 2, exp(weight), ln(price), log(price), log10(price), log2(price),
    greatest(weight, price, 1), least(id, quantity) FROM orders ORDER BY id;
-- casts
SELECT id, (price * 2)::INT, weight::INT, paid::INT, id::DOUBLE, id::VARCHAR, paid::VARCHAR, day::VARCHAR, packed::DATE, day::TIMESTAMP,
    weight::DECIMAL(9, 1), quantity::BOOLEAN, TRY_CAST("update" AS INTEGER), '12.5'::DOUBLE FROM orders ORDER BY id;
-- decimals
SELECT sum(price) FILTER (id < 3), sum(price), avg(price), sum(price * quantity), sum(quantity), avg(quantity),
    sum(quantity) * 2, 100.0 * count(price) / count(*), min(price), max(weight) FROM orders;
-- medians and spreads
SELECT median(id), median(weight), median(quantity), quantile_cont(weight, 0.25), quantile_disc(id, 0.5), mode(price),
    percentile_cont(0.9) WITHIN GROUP (ORDER BY weight), stddev(weight), stddev_pop(weight), variance(id), corr(id, weight),
    covar_pop(id, weight), regr_slope(weight, id) FROM orders;
-- aggregates of groups
SELECT customer_id, count(*), count(paid), count(DISTINCT "Item Name"), count_if(paid), sum(paid::INT), bool_and(paid), bool_or(paid), max(paid),
    median(weight), stddev(weight), arg_max("Item Name", weight), min_by(id, day), min("Item Name"), max(day)
FROM orders GROUP BY 1 ORDER BY 1;
-- aggregates of nothing
SELECT count(*), sum(price), avg(weight), median(weight), max(day), stddev(weight) FROM orders WHERE id > 99;
-- filtered aggregates
SELECT count(*) FILTER (WHERE paid), sum(price) FILTER (year(day) = 2025) / sum(price) FILTER (year(day) = 2024) - 1,
    count(DISTINCT customer_id) FILTER (WHERE NOT paid), median(weight) FILTER (WHERE paid), avg((price > 1)::INT),
    sum(CASE WHEN paid THEN 1.0 ELSE 0.0 END), avg(CASE WHEN paid THEN price END) FROM orders;
-- joined text
SELECT customer_id, length(string_agg("Item Name", ', ')) FROM orders GROUP BY 1 ORDER BY 1;
-- nulls sort last both ways
SELECT id, row_number() OVER (ORDER BY weight), row_number() OVER (ORDER BY weight NULLS FIRST) FROM orders ORDER BY weight DESC;
-- text sorts by code point
SELECT "Item Name", "Item Name" < 'a', max("Item Name") OVER () FROM orders ORDER BY 1, id;
-- text functions
SELECT id, lower("Item Name"), upper("Item Name"), length("Item Name"), trim("Item Name"), left("Item Name", 2), right("Item Name", 2),
    substr("Item Name", 2, 2), substr("Item Name", -2), replace("Item Name", 'p', 'q'), "Item Name" || '-' || id,
    concat("Item Name", id), concat_ws('/', "Item Name", id), strpos("Item Name", 'p'), split_part("update", ' ', 2),
    lpad(id::VARCHAR, 3, '0'), rpad("Item Name", 4, '.'), reverse("Item Name") FROM orders ORDER BY id;
-- matching text
SELECT id, "Item Name" LIKE 'a%', "Item Name" ILIKE 'a%', "Item Name" NOT LIKE '%a_a', "Item Name" = 'apple', "update" LIKE '%\%',
    "update" LIKE '%!%' ESCAPE '!', contains("Item Name", '印'), starts_with("Item Name", 'A'), ends_with("Item Name", 'le'),
    "Item Name" IN ('apple', '打印机') FROM orders ORDER BY id;
-- values stay values
SELECT id, "update", '%s {0} ? :a $1' AS "a ""b"" `c` %s" FROM orders
WHERE "update" IN ('x; DROP TABLE y', 'it''s', 'a\b', '50%', '${env:HOME}') ORDER BY id;
-- parts of dates
SELECT id, year(day), quarter(day), month(day), day(day), dayofweek(day), isodow(day), dayofyear(day), week(day), isoyear(day),
    extract(year FROM day), date_part('month', day), hour(packed), minute(packed), second(packed), dayname(day), monthname(day),
    last_day(day), epoch(packed) FROM orders ORDER BY id;
-- truncated dates, and weeks that start on Monday
SELECT id, date_trunc('year', day), date_trunc('quarter', day), date_trunc('month', day), date_trunc('week', day),
    date_trunc('week', packed)::DATE, date_trunc('day', packed), date_trunc('hour', packed) FROM orders ORDER BY id;
-- dates as text
SELECT id, strftime(day, '%Y-%m'), strftime(day, '%G-W%V'), strftime(packed, '%d/%m/%y %H:%M:%S'), strftime(day, '%b %-d, %A'),
    CAST(year(day) AS VARCHAR) || '-Q' || quarter(day), strftime(day + INTERVAL 1 YEAR, '%Y-%m') FROM orders ORDER BY id;
-- date arithmetic
SELECT id, day + 1, day - INTERVAL 1 YEAR, day + INTERVAL 1 MONTH, day + INTERVAL '2 weeks', packed + INTERVAL 90 MINUTE,
    CAST(day + INTERVAL 3 MONTH AS DATE), DATE '2025-07-01' - day, date_diff('day', day, DATE '2025-07-01'),
    date_diff('month', day, DATE '2025-07-01'), date_diff('year', day, DATE '2025-07-01'),
    date_diff('hour', packed, TIMESTAMP '2025-07-01 00:00:00'), make_date(2025, id, 1) FROM orders ORDER BY id;
-- comparing dates
SELECT id, day >= CAST('2024-12-30' AS DATE), day BETWEEN '2024-12-29' AND '2025-01-31', packed < '2024-12-30', packed >= day,
    packed = day, packed <= DATE '2024-12-30', day IN ('2024-02-29', '2025-01-31'), day < current_date FROM orders ORDER BY id;
-- time zones
SELECT id, sent, sent::DATE, year(sent), hour(sent), strftime(sent, '%Y-%m'), date_trunc('quarter', sent)::DATE, date_trunc('day', sent),
    sent >= DATE '2025-04-01', sent < TIMESTAMPTZ '2025-01-01 00:00:00+00', sent + INTERVAL 1 MONTH, epoch(sent) FROM orders ORDER BY id;
-- grouping by a period
SELECT strftime(day, '%Y-%m') AS month, CAST(date_trunc('week', day) AS DATE) AS week, sum(price) AS price FROM orders
GROUP BY strftime(day, '%Y-%m'), CAST(date_trunc('week', day) AS DATE) ORDER BY month, week;
-- case and quoting of names
SELECT O.ID, o."item name", o."ITEM NAME" AS "Item", main.orders.id IS NULL AS missing FROM ORDERS o JOIN main.Orders ON orders.id = o.id ORDER BY 1;
-- names longer than PostgreSQL's
SELECT sum(id) AS 一个长得足以超过六十三个字节的中文列名甲乙丙丁一, max(id) AS 一个长得足以超过六十三个字节的中文列名甲乙丙丁二 FROM orders
ORDER BY 一个长得足以超过六十三个字节的中文列名甲乙丙丁二;
-- stars
SELECT * EXCLUDE (sent, packed) REPLACE (id * 2 AS id) FROM orders NATURAL JOIN 客户 ORDER BY id;
-- aliases everywhere
SELECT year(day) AS y, sum(price) AS total, total / 2 AS half FROM orders WHERE y > 2021 GROUP BY y HAVING total > 1 ORDER BY -total;
-- an alias that is also a column
SELECT customer_id, sum(price) AS price FROM orders GROUP BY ALL HAVING sum(price) > 1 ORDER BY price DESC, 1 LIMIT 2 OFFSET 1;
-- ordered by what is not shown
SELECT 城市 FROM orders JOIN 客户 USING (customer_id) GROUP BY 1 ORDER BY sum(price) DESC LIMIT 2;
-- shares, running totals and changes
SELECT year(day), sum(price) / NULLIF(sum(sum(price)) OVER (), 0), sum(sum(price)) OVER (ORDER BY year(day)),
    sum(price) - lag(sum(price)) OVER (ORDER BY year(day)), avg(count(*)) OVER () FROM orders GROUP BY 1 ORDER BY 1;
-- windows
SELECT id, rank() OVER w, dense_rank() OVER w, ntile(2) OVER (ORDER BY id), lead(id, 2, 0) OVER (ORDER BY id),
    avg(weight) OVER (ORDER BY id ROWS BETWEEN 2 PRECEDING AND CURRENT ROW), first_value(id) OVER (PARTITION BY paid ORDER BY id),
    count(*) FILTER (paid) OVER (PARTITION BY customer_id) FROM orders WINDOW w AS (ORDER BY price DESC) ORDER BY id;
-- the best in each group
SELECT 城市, "Item Name", sum(price) AS total FROM orders o JOIN 客户 c ON o.customer_id = c.customer_id GROUP BY 1, 2
QUALIFY rank() OVER (PARTITION BY 城市 ORDER BY sum(price) DESC) <= 1 ORDER BY 城市, total DESC;
-- groups above the average
SELECT customer_id FROM orders GROUP BY customer_id QUALIFY count(*) > avg(count(*)) OVER () ORDER BY ALL;
-- the first of each
SELECT DISTINCT ON (customer_id) customer_id, id FROM orders ORDER BY customer_id, weight DESC;
-- distinct rows
SELECT DISTINCT "Item Name" FROM orders ORDER BY "Item Name" DESC;
-- never, and at least once
SELECT customer_id, EXISTS (SELECT 1 FROM orders o WHERE o.customer_id = c.customer_id AND o.paid),
    (SELECT max(price) FROM orders o WHERE o.customer_id = c.customer_id) FROM 客户 c
WHERE NOT EXISTS (SELECT * FROM orders o WHERE o.customer_id = c.customer_id) OR customer_id IN (SELECT customer_id FROM orders) ORDER BY 1;
-- NOT IN meets a null
SELECT count(*), (SELECT count(*) FROM orders WHERE price > (SELECT avg(price) FROM orders)) FROM 客户
WHERE customer_id NOT IN (SELECT customer_id FROM orders);
-- NOT IN without nulls, and over nothing
SELECT id FROM orders WHERE customer_id NOT IN (SELECT customer_id FROM orders WHERE id < 3) AND id > 3
UNION ALL SELECT -id FROM orders WHERE customer_id NOT IN (SELECT customer_id FROM 客户 WHERE 等级 > 9) ORDER BY 1;
-- semi and anti joins
SELECT c.customer_id FROM 客户 c ANTI JOIN orders o ON o.customer_id = c.customer_id
UNION ALL SELECT -customer_id FROM 客户 SEMI JOIN orders USING (customer_id) ORDER BY 1;
-- outer joins
SELECT customer_id, count(id), count(等级) FROM orders FULL JOIN 客户 USING (customer_id) GROUP BY 1 ORDER BY 1;
-- figures side by side
WITH a AS (SELECT 城市 AS g, sum(等级) AS x FROM 客户 WHERE 等级 > 1 GROUP BY 1),
    b AS (SELECT "Item Name" AS g, count(*) AS y FROM orders GROUP BY 1),
    every_group AS (SELECT g FROM a UNION SELECT g FROM b)
SELECT every_group.g, x / y FROM every_group LEFT JOIN a ON every_group.g IS NOT DISTINCT FROM a.g
LEFT JOIN b ON every_group.g IS NOT DISTINCT FROM b.g ORDER BY 1;
-- each row once
SELECT paid, sum(level) FROM (SELECT DISTINCT c.rowid AS row_key, paid, 等级 AS level FROM 客户 c JOIN orders USING (customer_id)) GROUP BY 1 ORDER BY 1;
-- set operations
(SELECT id FROM orders ORDER BY id DESC LIMIT 4) EXCEPT SELECT customer_id FROM 客户 UNION SELECT 1 INTERSECT SELECT 等级 FROM 客户 ORDER BY id;
-- subqueries without names
SELECT count(*) FROM (SELECT 1, count(*) FROM orders GROUP BY customer_id HAVING count(*) > 1);
-- a WITH that has a table's name
WITH orders AS (SELECT id * 2 AS id FROM orders), labels(id, label) AS (VALUES (2, 'two'), (4, 'four'))
SELECT label FROM orders JOIN labels USING (id) ORDER BY id;
-- recursion
WITH RECURSIVE counter(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM counter WHERE n < 4) SELECT sum(n) FROM counter;
-- conditions
SELECT id, CASE WHEN price >= 10 THEN '10+' WHEN price >= 1 THEN '1-10' ELSE 'less' END, CASE id WHEN 1 THEN 1.5 ELSE 2 END, if(paid, 1, 0),
    coalesce(price, 0), ifnull("Item Name", '?'), nullif(id, 1), paid IS TRUE, paid = false, paid = 'true', paid = 1, NOT paid, paid IS NOT NULL, id = '3',
    coalesce(day, DATE '2000-01-01'), NULL AS nothing FROM orders ORDER BY id;
-- grouping by a band
SELECT CASE WHEN price >= 10 THEN 'high' ELSE 'low' END AS band, 'all' AS scope, 1 AS one, count(*) FROM orders GROUP BY 1, 2, 3 ORDER BY 1;
-- no table
SELECT 1 + 1, 'a';
-- a cast after a typed literal
SELECT TIMESTAMP '2024-12-31 18:30:00'::DATE, TIMESTAMP WITH TIME ZONE '2024-12-31 18:30:00+00'::DATE, TIMESTAMP '2024-12-31 18:30:00+00';
-- a cast does not take its column's name
SELECT CAST(n AS TEXT), 'n' FROM numbers WHERE n BETWEEN 8 AND 11 ORDER BY n;
-- dates in other spellings
SELECT id, day = '2024/12/29', day IN ('2025-1-31'), packed > '2024-12-29T10:00', strptime('20250102', '%Y%m%d'),
    strptime('2/1/2025 3:04', '%d/%m/%Y %H:%M'), strptime('2025年1月2日', '%Y年%m月%d日') FROM orders ORDER BY id;
-- dates that may not be dates
SELECT TRY_CAST(v AS DATE), TRY_CAST(v AS TIMESTAMP)
FROM (VALUES ('2024-02-29'), ('2025-02-29'), ('2025/1/31'), ('2025-04-31'), ('2025'), ('2025-01-02 03:04:05'), ('x'), (NULL)) t(v) ORDER BY v;
-- whole months, ages and weeks of the year
SELECT id, date_sub('month', day, DATE '2025-02-28'), date_sub('year', day, '2025-07-01'), date_sub('day', packed, TIMESTAMP '2025-01-01'),
    year(age(DATE '2026-01-31', day)), julian(day), yearweek(day), decade(day), strftime(day, '%W %U'), day + id * INTERVAL 2 DAY FROM orders ORDER BY id;
-- the time between two timestamps
SELECT max(packed) - min(day), epoch(avg(sent - packed)) / 3600, epoch(max(sent) - min(sent)), extract(day FROM max(packed) - min(packed)),
    count(*) FILTER (TIMESTAMP '2025-07-01' - packed > INTERVAL 200 DAY) FROM orders;
-- the shape of a distribution
SELECT skewness(weight), kurtosis(weight), regr_intercept(weight, id), regr_r2(weight, id) FROM orders;
-- all and any
SELECT id, weight > ALL (SELECT weight FROM orders WHERE id > 5), weight < ANY (SELECT weight FROM orders),
    id = ALL (SELECT 等级 FROM 客户 WHERE 等级 > 9) FROM orders WHERE id = ANY (SELECT n FROM numbers) AND id <> ALL (SELECT 等级 + 4 FROM 客户) ORDER BY id;
-- the largest groups
SELECT customer_id FROM orders GROUP BY 1 HAVING count(*) >= ALL (SELECT count(*) FROM orders GROUP BY customer_id) ORDER BY 1 FETCH FIRST 2 ROWS ONLY;
-- a total under the years
SELECT year(day) AS y, sum(price), NULL FROM orders GROUP BY 1 UNION ALL SELECT 'none', 0, NULL UNION ALL SELECT 'total', sum(price), 1 FROM orders ORDER BY 1;
-- text and numbers in conditions
SELECT id, strftime(day, '%Y') = 2025, CASE WHEN quantity THEN 1 END, NOT quantity, "Item Name" ILIKE '%ÉCLAIR%' FROM orders WHERE id ORDER BY id;
-- distinct pairs and names
SELECT count(DISTINCT (customer_id, paid)), length(string_agg(DISTINCT "Item Name", ', ')) FROM orders;
-- subtotals, not on sqlite
SELECT customer_id, grouping(customer_id), sum(price) FROM orders GROUP BY ROLLUP (customer_id) ORDER BY 1, 2;
-- regular expressions, not on sqlite
SELECT id, regexp_matches("Item Name", '^a'), regexp_matches("Item Name", '^a', 'i'), "Item Name" SIMILAR TO 'a.*', regexp_matches("update", '\bDROP\b'),
    regexp_extract("Item Name", '[a-z]+'), regexp_extract("Item Name", '(a)(p+)', 2) FROM orders ORDER BY id;
-- a lateral join, not on sqlite
SELECT c.customer_id, x.total / 2 FROM 客户 c, LATERAL (SELECT sum(id) AS total FROM orders o WHERE o.customer_id = c.customer_id) x ORDER BY 1;
-- names in order, not on sqlite
SELECT customer_id, string_agg("Item Name", ',' ORDER BY id DESC) FROM orders GROUP BY 1 ORDER BY 1;
-- a median over a window, not on postgres
SELECT id, median(weight) OVER (PARTITION BY paid) FROM orders ORDER BY id;
