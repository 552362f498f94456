import pytest

from sumwise.engines.guard import MAX_CHARACTERS, guard
from sumwise.errors import LimitError, QueryError
from sumwise.schema import Column, Schema, TableSchema


def table(name, *columns):
    return TableSchema(name, 0, tuple(Column(column, "text", "VARCHAR") for column in columns))


SCHEMA = Schema((table("sales", "region", "amount", "update", "Drop Date"), table("客户", "城市")))


def refusal(sql, dialect="duckdb"):
    with pytest.raises((QueryError, LimitError)) as refused:
        guard(sql, SCHEMA, dialect)
    assert refused.value.render("zh") != refused.value.render("en")
    return refused.value


@pytest.mark.parametrize(
    "sql",
    [
        "select * from sales;",
        "FROM Sales",
        'SELECT "update", sales.update, "drop date" FROM main.sales',
        "SELECT region FROM sales WHERE region = 'x''; DROP TABLE sales; --'",
        "-- DELETE FROM sales;\nSELECT 1 /* ; */; -- done",
        "WITH a AS (SELECT 城市 FROM 客户), b AS (FROM a) SELECT * FROM b",
        "WITH RECURSIVE r(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM r WHERE n < 3) SELECT n FROM r",
        "(SELECT region FROM sales) UNION (SELECT 城市 FROM 客户) ORDER BY 1",
        "SELECT sum(amount) AS total, total / 2 FROM sales GROUP BY ALL QUALIFY rank() OVER (ORDER BY total) = 1",
        "SELECT * FROM range(3), generate_series(1, 2), unnest([1, 2])",
        "SELECT n FROM sales, LATERAL unnest(string_split(region, ',')) AS t(n)",
        "SELECT * FROM (PIVOT sales ON region USING sum(amount))",
        "SELECT list_transform([1], x -> x + 1), histogram(region), region.upper() FROM sales GROUP BY ALL",
        "SELECT 1 FROM sales WHERE " + " OR ".join(f"amount = {n}" for n in range(500)),
    ],
    ids=lambda sql: sql[:50],
)
def test_a_reading_query_passes(sql):
    assert guard(sql, SCHEMA).sql("duckdb")


REFUSED = {
    "empty": ["", " ; ", "-- nothing"],
    "several_statements": ["SELECT 1; SELECT 2", "SELECT 1; DROP TABLE sales"],
    "not_a_query": [
        "DROP TABLE sales",
        "DELETE FROM sales",
        "UPDATE sales SET amount = 0",
        "INSERT INTO sales SELECT * FROM sales",
        "CREATE TABLE other AS SELECT 1",
        "SELECT * INTO other FROM sales",
        "WITH gone AS (DELETE FROM sales RETURNING *) SELECT * FROM gone",
        "WITH a AS (SELECT 1) DELETE FROM sales",
        "SELECT * FROM sales FOR UPDATE",
        "COPY sales TO 'out.csv'",
        "ATTACH 'other.db'",
        "INSTALL httpfs",
        "SET memory_limit = '1TB'",
        "PRAGMA database_list",
        "CALL duckdb_settings()",
        "EXPLAIN ANALYZE SELECT 1",
        "SELECT * FROM (DESCRIBE sales)",
        "SELECT * FROM (SUMMARIZE sales)",
    ],
    "function_refused": [
        "SELECT * FROM read_csv('other.csv')",
        "SELECT * FROM sales, LATERAL read_text('other.txt')",
        "SELECT (SELECT count(*) FROM glob('*'))",
        "SELECT * FROM query('SELECT 1')",
        "SELECT * FROM query_table('other')",
        "SELECT * FROM histogram('other', 'x')",
        "SELECT * FROM main.histogram('other', 'x')",
        "SELECT * FROM sales, LATERAL main.histogram('other', 'x')",
        "SELECT * FROM duckdb_settings()",
        "SELECT current_setting('temp_directory')",
        "SELECT region.getenv() FROM sales",
        "SELECT current_database()",
        "SELECT version()",
    ],
    "unknown_table": [
        "SELECT * FROM other",
        "SELECT * FROM 'other.csv'",
        "SELECT * FROM information_schema.tables",
        "SELECT * FROM sqlite_master",
        "SELECT * FROM db1.main.sales",
        "SELECT * FROM (PIVOT other ON x)",
        "SELECT (WITH other AS (SELECT 1) FROM other), (SELECT 1 FROM other)",
        "WITH other AS (SELECT * FROM other) SELECT * FROM other",
        "WITH a AS (SELECT * FROM other), other AS (SELECT 1) SELECT * FROM a",
        "WITH RECURSIVE other AS (FROM other UNION ALL FROM other) SELECT * FROM other",
    ],
    "unknown_column": ["SELECT sum(profit) AS profit FROM sales", "SELECT c.region FROM sales, 客户 c"],
    "column_without_table": ["SELECT region"],
    "parameter": ["SELECT * FROM sales WHERE amount > ?", "SELECT $name"],
    "syntax": ["SELECT * FROM sales WHERE"],
    "unreadable": ["SELECT 'open"],
    "not_text": ["SELECT '\0'", "SELECT '\udc80'"],
    "too_long": ["SELECT 1" + " " * MAX_CHARACTERS],
    "too_deep": ["SELECT " + "(" * 5000 + "1" + ")" * 5000, "SELECT 1" + " - 1" * 500],
}


@pytest.mark.parametrize(
    ("reason", "sql"), [(key, sql) for key, queries in REFUSED.items() for sql in queries], ids=lambda t: ascii(t[:40])
)
def test_anything_else_is_refused_with_its_reason(reason, sql):
    assert refusal(sql).message.key == f"engines.{reason}"


def test_an_unknown_name_is_answered_with_the_real_ones():
    assert str(refusal("SELECT profit FROM sales")).endswith("The columns are: region, amount, update, Drop Date.")
    assert str(refusal("SELECT * FROM sale")).endswith("Its tables are: sales, 客户.")


@pytest.mark.parametrize(
    ("dialect", "call"),
    [
        ("postgres", "pg_sleep(1)"),
        ("postgres", "pg_read_file('other.txt')"),
        ("postgres", "set_config('transaction_read_only', 'off', true)"),
        ("postgres", "query_to_xml('SELECT 1', true, true, '')"),
        ("postgres", "row_to_json(sales)"),
        ("sqlite", "load_extension('other')"),
        ("sqlite", "regexp_matches(region, 'a')"),
        ("spark", "java_method('java.lang.Math', 'random')"),
        ("spark", "input_file_name()"),
        ("spark", "identifier('other')"),
    ],
)
def test_each_engine_has_its_own_allow_list(dialect, call):
    assert call.partition("(")[0] in str(refusal(f"SELECT {call} FROM sales", dialect))
