-- Pairs of lines: a query as a model might write it, then one with the intended result. "?" marks a guess.

-- Other dialects
SELECT `Product Line`, SUM(`sales`) FROM `orders` GROUP BY 1
SELECT "Product Line", SUM(sales) FROM orders GROUP BY 1

SELECT TOP 2 [Product Line], sales FROM [orders] ORDER BY sales DESC
SELECT "Product Line", sales FROM orders ORDER BY sales DESC LIMIT 2

SELECT GROUP_CONCAT("region" ORDER BY order_id SEPARATOR '/') FROM orders WHERE order_id IN (1, 3)
SELECT '华东/华北'

SELECT region，SUM（sales） FROM orders WHERE city = ‘北京’ GROUP BY region
SELECT '华北', 450

SELECT DATE_FORMAT(order_date, '%Y-%c'), TO_CHAR(order_date, 'YYYY-MM'), TO_CHAR(order_date, 'Q') FROM orders WHERE order_id = 5
SELECT '2025-7', '2025-07', '3'

SELECT DATEDIFF('2025-01-31', order_date), JULIANDAY('2025-01-31') - JULIANDAY(order_date) FROM orders WHERE order_id = 2
SELECT 16, 16

SELECT TIMESTAMPDIFF(MONTH, MIN(order_date), MAX(order_date)), DATEPART(year, MAX(order_date)) FROM orders
SELECT 6, 2025

SELECT order_id FROM orders WHERE order_date = DATE('2025-04-18', 'start of month', '-1 month')
SELECT 3

SELECT order_id FROM orders WHERE order_date > DATE_SUB('2025-07-10', INTERVAL 3 DAY)
SELECT 6

SELECT order_id FROM orders WHERE DATEADD(day, 2, order_date) = '2025-01-01'
SELECT 1

SELECT DATE('now') = CURDATE(), STRFTIME('%Y', 'now') = STRFTIME('%Y', GETDATE(), '+0 days')
SELECT true, true

SELECT TOTAL(sales), ISNULL(MAX(sales), 0) FROM orders WHERE sales < 0
SELECT 0, 0

SELECT COUNT(*) FROM customers WHERE country IN ("Germany", "France") AND customer_name LIKE "%Labs"
SELECT 1

SELECT COUNT(*) FROM orders WHERE STRFTIME("%Y", order_date) = "2025"
SELECT 5

-- Names
SELECT customer.country FROM customer WHERE customer_id = 'C4'
SELECT 'France'

SELECT SUM(销售额) FROM 订单
SELECT 895

?SELECT SUM(sales) FROM data
SELECT 895

SELECT COUNT(*) FROM "orders.csv"
SELECT 6

SELECT product_line, SUM(sale) FROM orders GROUP BY ProductLine
SELECT "Product Line", SUM(sales) FROM orders GROUP BY 1

?SELECT SUM(quantiti) FROM orders
SELECT 16

SELECT SUM(amount) FROM 预算 WHERE department = '销售部'
SELECT 10

?SELECT name FROM customers WHERE country = 'France'
SELECT 'Dune Works'

SELECT MAX(o.country) FROM orders o JOIN customers c ON o.customer_id = c.customer_id
SELECT 'Germany'

SELECT SUM(orders.sales) FROM orders AS o
SELECT 895

WITH lines AS (SELECT product_line, sales FROM orders) SELECT MIN(product_line) FROM lines
SELECT 'Accessories'

SELECT MAX(total_sale) FROM (SELECT region, SUM(sales) AS total_sales FROM orders GROUP BY 1)
SELECT 450

-- Joins
SELECT country, SUM(sales) FROM orders WHERE city = '北京' GROUP BY country
SELECT 'Germany', 450

SELECT SUM(o.sales) FROM orders o WHERE c.segment = 'Wholesale'
SELECT 475

SELECT SUM(sales) FROM orders WHERE customers.city = '柏林'
SELECT 545

?SELECT SUM(sales) FROM customers WHERE country = 'China'
SELECT 350

SELECT SUM(sales) FROM orders o JOIN customers c ON o.client = c.id WHERE c.country = 'China'
SELECT 350

SELECT customer_id, COUNT(*) FROM orders o JOIN customers c ON o.customer_id = c.customer_id GROUP BY customer_id
SELECT customer_id, COUNT(*) FROM orders GROUP BY 1

?SELECT COUNT(DISTINCT city) FROM orders o JOIN customers c ON o.customer_id = c.customer_id
SELECT 4

-- Values
SELECT SUM(sales) FROM orders WHERE "Product Line" = 'office supplies'
SELECT 175

SELECT SUM(sales) FROM orders WHERE city IN ('Beijing', '广州')
SELECT 470

SELECT COUNT(*) FROM customers WHERE country <> '德国'
SELECT 2

?SELECT country FROM customers WHERE customer_name = 'Acme'
SELECT 'China'

?SELECT SUM(sales) FROM orders WHERE "Product Line" = 'Computer'
SELECT 650

?SELECT SUM(sales) FROM orders WHERE region = '北京'
SELECT 450

SELECT COUNT(*) FROM customers WHERE customer_name NOT LIKE '%labs%'
SELECT 3

SELECT SUM(sales) FROM orders WHERE city LIKE '%Shanghai%'
SELECT 175

-- Grouping
SELECT region, SUM(sales) FROM orders
SELECT region, SUM(sales) FROM orders GROUP BY 1

SELECT YEAR(order_date) AS y, region, SUM(sales) FROM orders
SELECT YEAR(order_date), region, SUM(sales) FROM orders GROUP BY ALL

SELECT region FROM orders ORDER BY SUM(sales) DESC LIMIT 1
SELECT '华北'

SELECT c.country, SUM(o.sales) FROM orders o JOIN customers c ON o.customer_id = c.customer_id GROUP BY o.customer_id
SELECT country, SUM(sales) FROM orders JOIN customers USING (customer_id) GROUP BY customer_id, country

?SELECT region, city, SUM(sales) FROM orders GROUP BY region
SELECT region, city, SUM(sales) FROM orders GROUP BY ALL

?SELECT order_id, MAX(sales) FROM orders
SELECT 3, 400

SELECT region, SUM(sales) FROM orders GROUP BY region ORDER BY sales LIMIT 1
SELECT '华南', 20

SELECT region, SUM(sales) FROM orders WHERE SUM(sales) > 330 AND fiscal_year = 2025 GROUP BY region
SELECT '华北', 450

SELECT region, COUNT(*) AS n FROM orders WHERE n > 2 GROUP BY region
SELECT '华东', 3

SELECT order_id FROM orders WHERE sales > AVG(sales)
SELECT order_id FROM orders WHERE sales > (SELECT AVG(sales) FROM orders)

?SELECT order_id FROM orders WHERE sales = MAX(sales) AND region = '华东'
SELECT 2

SELECT order_id FROM orders WHERE RANK() OVER (PARTITION BY region ORDER BY sales DESC) = 1
VALUES (2), (3), (6)

-- Kinds
SELECT SUM(sales) FROM orders WHERE order_date = '2025-3'
SELECT 450

SELECT SUM(sales) FROM orders WHERE order_date BETWEEN '2025-01' AND '2025-03'
SELECT 700

SELECT SUM(sales) FROM orders WHERE order_date <= 2024
SELECT 100

SELECT SUBSTR(order_date, 1, 7) FROM orders WHERE order_date LIKE '2024%'
SELECT '2024-12'

SELECT COUNT(*) FROM orders WHERE STRFTIME('%m', order_date) BETWEEN 1 AND 3
SELECT 3

?SELECT SUM(size) FROM orders WHERE size > 9
SELECT 22

SELECT COUNT(*) FROM orders WHERE YEAR(fiscal_year) = 2024
SELECT 1

SELECT order_id FROM orders WHERE order_date BETWEEN 2025-03-01 AND '2025年3月10日' OR order_date = 20241230
VALUES (1), (3)

SELECT STRFTIME('%Y-Q%q', order_date) FROM orders WHERE STRFTIME('%m', order_date) = '1'
SELECT '2025-Q1'

SELECT person FROM staff WHERE on_leave = '否' AND 在职 = TRUE
SELECT 'Bo'

?SELECT person FROM staff WHERE bonus(%) > '15%'
SELECT 'Bo'

-- Quotes
SELECT Product Line, SUM('sales') FROM orders WHERE region = 华北 GROUP BY product line
VALUES ('Computers', 400), ('Accessories', 50)

SELECT 'region', COUNT(*) FROM orders WHERE 'city' = '北京' GROUP BY 'region'
SELECT '华北', 2

-- Aggregates of aggregates
SELECT MAX(SUM(sales)), AVG(COUNT(*)) FROM orders GROUP BY region
SELECT 450, 2

SELECT region FROM orders GROUP BY region HAVING SUM(sales) > AVG(SUM(sales))
VALUES ('华东'), ('华北')
