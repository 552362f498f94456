-- Groups of three lines: a rule, its input, and the SQL that this rule alone makes of it.

translate_functions
SELECT DATE_FORMAT(order_date, '%Y-%c') FROM orders
SELECT STRFTIME(order_date, '%Y-%-m') FROM orders

translate_quarter_codes
SELECT STRFTIME(order_date, '%Y-Q%q') FROM orders
SELECT (STRFTIME(order_date, '%Y-Q') || CAST(QUARTER(order_date) AS TEXT)) FROM orders

resolve_tables
SELECT customer.country FROM customer
SELECT customer.country FROM "customers" AS "customer"

unquote_strings
SELECT "city" FROM customers WHERE country IN ("Spain", France)
SELECT "city" FROM customers WHERE country IN ('Spain', 'France')

names_in_single_quotes
SELECT 'sales' AS label, SUM('sales') FROM orders
SELECT 'sales' AS label, SUM("sales") FROM orders

mend_join_keys
SELECT 1 FROM orders AS o JOIN customers AS c ON o.client = c.id
SELECT 1 FROM orders AS o JOIN customers AS c ON "o"."customer_id" = "c"."customer_id"

resolve_columns
SELECT product_line FROM orders
SELECT "Product Line" FROM orders

resolve_columns
SELECT country FROM orders
SELECT "customers"."country" FROM orders LEFT JOIN "customers" ON "orders"."customer_id" = "customers"."customer_id"

qualify_ambiguous
SELECT customer_id FROM orders AS o JOIN customers AS c ON o.customer_id = c.customer_id
SELECT "o".customer_id FROM orders AS o JOIN customers AS c ON o.customer_id = c.customer_id

mend_bare_dates
SELECT 1 FROM orders WHERE order_date > 2025-3-1
SELECT 1 FROM orders WHERE order_date > '2025-03-01'

mend_date_comparisons
SELECT 1 FROM orders WHERE order_date = '2025-3'
SELECT 1 FROM orders WHERE STRFTIME(order_date, '%Y-%m') = '2025-03'

pad_date_parts
SELECT 1 FROM orders WHERE STRFTIME(order_date, '%m') IN ('9', '10')
SELECT 1 FROM orders WHERE STRFTIME(order_date, '%m') IN ('09', '10')

mend_truth_values
SELECT 1 FROM staff WHERE on_leave = '是' AND 在职 = 0
SELECT 1 FROM staff WHERE on_leave = TRUE AND 在职 = '否'

mend_written_numbers
SELECT 1 FROM orders WHERE sales BETWEEN '$1,000' AND '1.5万'
SELECT 1 FROM orders WHERE sales BETWEEN 1000 AND 15000

mend_number_comparisons
SELECT 1 FROM orders WHERE size > 9
SELECT 1 FROM orders WHERE TRY_CAST(size AS DOUBLE) > 9

mend_arguments
SELECT LEFT(order_date, 7), YEAR(fiscal_year) FROM orders
SELECT LEFT(CAST(order_date AS TEXT), 7), fiscal_year FROM orders

resolve_values
SELECT 1 FROM orders WHERE city = 'Beijing'
SELECT 1 FROM orders WHERE city = '北京'

resolve_patterns
SELECT 1 FROM customers WHERE customer_name LIKE '%labs%'
SELECT 1 FROM customers WHERE customer_name ILIKE '%labs%'

move_aggregate_filters
SELECT region FROM orders WHERE SUM(sales) > 100 AND quantity > 1 GROUP BY region
SELECT region FROM orders WHERE quantity > 1 GROUP BY region HAVING SUM(sales) > 100

unnest_aggregates
SELECT MAX(SUM(sales)) FROM orders GROUP BY region
SELECT DISTINCT MAX(SUM(sales)) OVER () FROM orders GROUP BY region

complete_group_by
SELECT region, SUM(sales) FROM orders
SELECT region, SUM(sales) FROM orders GROUP BY region
