import pytest

from sumwise.query.rewrite import extract_sql

QUERY = "SELECT a\nFROM t WHERE b = ';'"


@pytest.mark.parametrize(
    "reply",
    [
        "{}",
        "{};\nDROP TABLE t;",
        "```sql\n{}\n```",
        "```sql {}```",
        "```\n{}",
        "{}\n```\nThat is all.",
        "To select the rows, run:\n\n```SQL\n{};\n```\nIt's quick.",
        "```text\nThe plan\n```\n```sql\n{}\n```",
        "<think>SELECT nothing</think>{}",
        "We select with care: `{}` does it.",
        "Select the rows first.\n{}",
        "{}\n\nThis query finds the rows.",
        "查询如下：{}\n这条语句会返回结果。",
    ],
)
def test_the_query_is_found(reply):
    assert extract_sql(reply.format(QUERY)) == QUERY


@pytest.mark.parametrize(
    "text",
    [
        "with x as (\nselect 1) select * from x",
        "(SELECT 1) UNION (SELECT 2)",
        "FROM t\nSELECT a",
        "select a,\n\n说明 from t",
        "INSERT INTO t\nSELECT 1",
        "delete from t where a in (select 1)",
        "The data has no such column.",
    ],
)
def test_other_text_is_kept_whole(text):
    assert extract_sql(text) == text
