"""Questions are answered on a database as they are on files, however many tables it has."""

from datetime import date

import pytest
from support.scripted import ScriptedModel

from sumwise.models.base import estimate_tokens
from sumwise.plan import Run
from sumwise.query.pipeline import answer_question

TRADE = """
    CREATE TABLE customers AS SELECT range AS customer_id, 'Firm ' || range AS customer_name,
        ['Oslo', 'Bergen', 'Turku'][range % 3 + 1] AS city FROM range(14);
    CREATE TABLE orders AS SELECT range + 100 AS order_id, range * 7 % 12 AS customer_id,
        DATE '2024-01-03' + (range * 5)::INT AS order_date, ['Tea', 'Rice', 'Salt', 'Oil'][range % 4 + 1] AS product,
        (range * range % 97 + 0.25)::DECIMAL(9, 2) AS revenue FROM range(140)"""
QUESTIONS = {
    "Total revenue by city": "SELECT city, sum(revenue) FROM orders JOIN customers USING (customer_id) GROUP BY 1",
    "各产品的收入中位数": "SELECT product, median(revenue) FROM orders GROUP BY 1",
    "Average revenue of Tea in Q2 2025": """SELECT avg(revenue) FROM orders
        WHERE product = 'Tea' AND order_date BETWEEN '2025-04-01' AND '2025-06-30'""",
    "How many customers have never placed an order?": "SELECT 2",
}


def ask(question, dataset, model=None):
    model = model or ScriptedModel(small=True, constrains=True)
    return answer_question(question, dataset, model, Run(today=date(2026, 1, 15)))


@pytest.mark.parametrize("engine", ["duckdb", "sqlite", "postgres", "spark"])
def test_the_sql_that_sumwise_writes_runs_on_every_engine(engine, source_of, store):
    with store.open([source_of("files", TRADE)], Run()) as files, store.open([source_of(engine, TRADE)], Run()) as data:
        for question, sql in QUESTIONS.items():
            expected = [pytest.approx(row) for row in sorted(files.query(sql, Run()).rows)]
            assert sorted(ask(question, data).table.rows) == expected, question


def test_a_value_that_is_in_no_sample_is_looked_up(scratch, new_store):
    url, owner = scratch
    owner.execute("""CREATE TABLE sales AS SELECT 'Firm ' || md5(n::text) AS customer, 1 AS amount
        FROM generate_series(1, 5000) n UNION ALL SELECT 'Quillfeather', 42""")
    with new_store(database_sample_rows=100, database_profile_seconds=0).open([url], Run()) as dataset:
        assert "Quillfeather" not in dataset.schema.table("sales").column("customer").values
        assert ask("Total amount for Quillfeather", dataset).table.rows == [[42]]


AREAS = "retail wholesale online export fleet campus clinic hotel marine mining"
RECORDS = """invoices refunds shipments contracts tickets payments quotes visits audits claims
    bookings repairs permits samples leases rebates surveys transfers licences vouchers"""


@pytest.fixture
def wide_schema(scratch):
    """200 tables of 15 columns, most of whose names every table shares. A table's amount is its number."""
    url, owner = scratch
    tables = [f"{area}_{record}" for area in AREAS.split() for record in RECORDS.split()]
    spare = ", ".join(f"attribute_{letter} TEXT" for letter in "abcdefgh")
    for number, table in enumerate(tables):
        parent = tables[number - number % 20]
        owner.execute(f"""
            CREATE TABLE {table} (id INT PRIMARY KEY, invoice_id INT REFERENCES {parent}, status TEXT, region TEXT,
                amount NUMERIC(9, 2), quantity INT, created_at DATE, {spare});
            INSERT INTO {table} VALUES (1, 1, 'open', 'North', {number}, 1, '2025-01-02'),
                (2, 1, 'closed', 'South', {number}.5, 2, '2025-03-04'),
                (3, 2, 'closed', 'South', 1, 2, '2025-03-04')""")
    owner.execute("COMMENT ON TABLE marine_claims IS '海运索赔'")
    return url


def test_questions_find_their_table_among_two_hundred_and_fit_the_context(wide_schema, store):
    with store.open([wide_schema], Run()) as dataset:
        assert sum(len(table.columns) for table in dataset.schema.tables) == 3000
        for question, expected in {
            "Total amount of hotel bookings by region": [["North", 150], ["South", 151.5]],
            "What is the average amount of open fleet repairs?": [[91]],
            "海运索赔的总金额": [[339.5]],
        }.items():
            assert sorted(ask(question, dataset).table.rows) == expected, question
        model = ScriptedModel(["SELECT sum(amount) FROM campus_permits"] * 3, context_tokens=4096)
        ask("Total amount of campus permits", dataset, model)
    prompt = "\n".join(message["content"] for message in model.requests[0].messages)
    assert "CREATE TABLE campus_permits" in prompt
    assert estimate_tokens(prompt) + model.requests[0].max_tokens < model.context_tokens
