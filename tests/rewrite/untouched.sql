-- Right queries, one on each line, that resemble what the rules mend.
select sum(SALES) from ORDERS where region = '华东' -- `not a name`, date_format(a, b)
SELECT 'TOP 3，（`x`） datediff(a, b)' AS text
SELECT SUM(金额（元）) FROM 预算
SELECT COUNT(*) FROM orders WHERE city = '深圳' OR customer_id = 'C9' OR city = '华东区'
SELECT COUNT(*) FROM customers WHERE country = 'Spain' OR customer_name LIKE 'Z%'
SELECT COUNT(*) FROM orders, customers
SELECT customer_id, country FROM orders JOIN customers USING (customer_id)
SELECT o.city FROM orders o JOIN customers c ON o.customer_id = c.customer_id ORDER BY city
SELECT city FROM customers SEMI JOIN orders ON orders.customer_id = customers.customer_id
SELECT region, SUM(sales) AS sale FROM orders GROUP BY ALL HAVING sale > 1 ORDER BY sale
SELECT region, SUM(sales) AS sales FROM orders GROUP BY 1 HAVING sales > 30 ORDER BY sales
SELECT region, city, SUM(sales) FROM orders GROUP BY ROLLUP (region, city)
SELECT region, SUM(sales) / SUM(SUM(sales)) OVER () FROM orders GROUP BY region
SELECT region, SUM(sales) FILTER (sales > 50) OVER (PARTITION BY region), LAG(sales) OVER w FROM orders WINDOW w AS (ORDER BY order_id)
SELECT region, COUNT(*) FILTER (WHERE sales > 50), MEAN(sales), LIST(city ORDER BY sales) FROM orders GROUP BY region
SELECT region, PERCENTILE_CONT(0.5) WITHIN GROUP (ORDER BY sales), FIRST(city), MODE(city) FROM orders GROUP BY region
SELECT YEAR(order_date) + 1, COUNT(*) FROM orders o GROUP BY year(o.order_date)
SELECT STRFTIME(order_date, '%Y') AS y, y || '年', COUNT(*) FROM orders GROUP BY y
SELECT sales * 2 AS double_sales, double_sales + 1 FROM orders WHERE double_sales > 100
SELECT order_id FROM orders o WHERE sales > (SELECT AVG(sales) FROM orders WHERE region = o.region)
SELECT customer_name, (SELECT SUM(sales) FROM orders WHERE customer_id = c.customer_id AND country <> '') FROM customers c
SELECT customer_name FROM customers c WHERE EXISTS (SELECT MAX(sales) FROM orders HAVING MAX(sales) > 1)
WITH orders AS (SELECT sales AS sale FROM orders) SELECT sale FROM orders
WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n
SELECT sale FROM (SELECT sales FROM orders) t(sale)
SELECT "sum(sales)" FROM (SELECT SUM(sales) FROM orders)
SELECT region AS area FROM orders UNION SELECT country FROM customers ORDER BY area
SELECT LIST_TRANSFORM([1, 2], lambda sale: sale + quantity), GREATEST(sales, 60), rowid FROM orders
SELECT * EXCLUDE (sales) FROM orders
SELECT DATE_SUB('day', order_date, DATE '2026-01-01'), DATE(order_date), DATEDIFF('day', order_date, order_date) FROM orders
SELECT COUNT(*) FROM orders WHERE order_date >= '2025-01-01' AND fiscal_year = '2025'
FROM orders SELECT DISTINCT region
SELECT 'sales' AS label, SUM(sales) FROM orders WHERE 'city' = 'city' OR 'sales' = region GROUP BY 'sales'
SELECT "Product Line", 'product line' FROM orders WHERE STRFTIME(order_date, '%-m') = '3' AND sales > '50'
SELECT COUNT(*) FROM staff WHERE on_leave = 'yes' OR 在职 = '是' OR on_leave = 0
SELECT region, AVG(SUM(sales)) OVER (), MAX((SELECT SUM(sales) FROM orders)) FROM orders GROUP BY region
SELECT COUNT(*) FROM orders WHERE sales > 2025 - 10 - 1 OR order_date < CURRENT_DATE - 1
