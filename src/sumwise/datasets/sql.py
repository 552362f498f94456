"""Names and values written into DuckDB SQL.

Bound parameters are avoided on purpose: they make DuckDB's client import pandas, which a quick question cannot afford.
"""

import re

_WHOLE_TYPE = re.compile(r"U?(TINYINT|SMALLINT|INTEGER|BIGINT|HUGEINT)")


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(value: object) -> str:
    pieces = ["'" + piece.replace("'", "''") + "'" for piece in str(value).split("\0")]
    return " || chr(0) || ".join(pieces)


def is_whole_type(sql_type: str) -> bool:
    return _WHOLE_TYPE.fullmatch(sql_type) is not None
