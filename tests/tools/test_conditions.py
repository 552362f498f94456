import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sumwise.errors import InputError, LimitError
from sumwise.tools.evaluate import matching_rows
from sumwise.tools.expressions import parse


def kept(use, condition, table="orders"):
    result = use("pandas_filter", table, condition=condition)
    assert result.ok, result.error
    return [row[0] for row in result.table.rows]


@pytest.mark.parametrize(
    ("condition", "ids"),
    [
        ("amount > 100 and region == 'East'", [3, 6]),
        ("amount > 100 & region == 'East' | id == 4", [3, 4, 6]),
        ("amount > 100 AND region = 'East'", [3, 6]),
        ("（amount ≥ 300） and region == “East”", [3, 6]),
        ("region != 'East'", [2, 4, 5]),
        ("region not in ['East', 'West']", [4]),
        ("region == None", [4]),
        ("amount != amount", [5]),
        ("region == 'a = b AND `c` & d'", []),
        ("100 <= amount < 300", [1, 2]),
        ("`unit price` * quantity >= 300", [3, 6]),
        ("Unit_Price < 30", [4, 5]),
        ("paid", [1, 3, 5]),
        ("paid == false", [2, 6]),
        ("customer == '1'", [1, 3]),
        ("order_date >= '2024-02-01' and order_date < '2024/4/30'", [3, 4]),
        ("'2024年2月29日' == order_date", [4]),
        ("order_date in ('2024-01-05', '2025-01-31')", [1, 6]),
        ("order_month == '2024-01' or order_year > 2024", [1, 2, 6]),
    ],
)
def test_a_condition_keeps_these_rows(use, condition, ids):
    assert kept(use, condition) == ids


def test_chinese_names_and_values(use):
    assert kept(use, "`金额（万元）` > 10 and 地区 != '华东'", "订单") == ["华南", "华南"]


@pytest.mark.parametrize(
    ("condition", "named"),
    [
        ("amount", "not something that is true or false"),
        ("region == East", "no column East"),
        ("order_date > 2024-01-01", "cannot be read"),
        ("order_date > 2024", "dates and numbers"),
        ("order_date > '01/02/2024'", "year first"),
        ("order_date > '2024-02-30'", "not a date"),
        ("amount > 'much'", "numbers and text"),
        ("order_month == 1", "text such as '2024-01'"),
        ("amount > @limit", "cannot be read"),
    ],
)
def test_a_faulty_condition_is_explained(use, condition, named):
    assert named in use("pandas_filter", "orders", condition=condition).error


@pytest.mark.parametrize(
    ("condition", "visits", "doubted"),
    [
        ("started_at <= '2024-12-31'", [1, 2], True),
        ("'2024-12' == started_at", [], True),
        ("started_at < '2025-01-01'", [1, 2, 3], False),
        ("started_at >= '2024-12-31'", [2, 3], False),
        ("started_at <= '2024-12-31 00:00'", [1, 2], False),
    ],
)
def test_a_date_is_its_first_moment_and_says_so_where_it_matters(use, condition, visits, doubted):
    result = use("pandas_filter", "visits", condition=condition)
    assert [row[0] for row in result.table.rows] == visits
    assert any("< '2025-01-01'" in warning for warning in result.warnings) == doubted


@pytest.mark.parametrize(
    "condition",
    [
        "abs(amount) > 1",
        "region.str.startswith('E')",
        "order_date.dt.year == 2024",
        "region[0] == 'E'",
        "amount in [len('a')]",
        "[a for a in region]",
        "(lambda: 1)",
        "f'{region}' == 'a'",
        "region == b'a'",
        "amount << 2",
    ],
)
def test_only_columns_constants_and_operators_are_allowed(condition):
    with pytest.raises(InputError, match="no calls and no attributes"):
        parse(condition)


@pytest.mark.parametrize("condition", ["a" * 20_001, "not " * 2000 + "a", "a" + "+1" * 5000], ids=len)
def test_a_huge_condition_is_refused(condition):
    with pytest.raises(LimitError):
        parse(condition)


NUMBERS = st.sampled_from(["a", "b", "a + b", "a * 2 - b", "-a", "a % 2"])
SIGNS = st.sampled_from(["==", "!=", "<", "<=", ">", ">="])
TESTS = st.one_of(
    st.builds("{} {} {}".format, NUMBERS, SIGNS, NUMBERS | st.integers(-2, 4)),
    st.builds("t {} {!r}".format, SIGNS, st.sampled_from("xyz")),
    st.builds("d {} '2024-01-0{}'".format, st.sampled_from(["<", "<=", ">", ">="]), st.integers(1, 5)),
    st.builds("a {} {}".format, st.sampled_from(["in", "not in"]), st.lists(st.integers(-2, 4), min_size=1)),
)
CONDITIONS = st.recursive(
    TESTS,
    lambda inner: st.builds("{} {} ({})".format, inner, st.sampled_from(["and", "or", "&", "|", "and not"]), inner),
    max_leaves=4,
)
TABLE = pd.DataFrame(
    {
        "a": [1, 2, None, -1, 4],
        "b": [2, 2, 0, None, 1],
        "t": ["x", None, "y", "z", "x"],
        "d": pd.to_datetime(["2024-01-01", "2024-01-02", "2024-01-03", "2024-01-04", None]),
    }
)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(CONDITIONS)
def test_a_condition_means_what_it_does_in_pandas(condition):
    assert list(TABLE.index[matching_rows(condition, TABLE)]) == list(TABLE.query(condition).index)
