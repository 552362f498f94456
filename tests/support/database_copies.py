"""Copies the tables of a DuckDB connection to each other kind of database, with the types that its users choose."""

import sqlite3
import tempfile
from contextlib import closing
from decimal import Decimal
from pathlib import Path

_POSTGRES_TYPES = {"DOUBLE": "DOUBLE PRECISION", "VARCHAR": "TEXT"}


def _tables(source):
    for (name,) in source.execute("SHOW TABLES").fetchall():
        yield name, [(f'"{row[0]}"', row[1]) for row in source.execute(f'DESCRIBE "{name}"').fetchall()]


def copy_to_postgres(source, connection, text_type="TEXT"):
    types = _POSTGRES_TYPES | {"VARCHAR": text_type}
    for name, columns in _tables(source):
        connection.execute(f'CREATE TABLE "{name}" ({", ".join(f"{c} {types.get(t, t)}" for c, t in columns)})')
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "rows.csv")
            source.execute(f"COPY \"{name}\" TO '{path}' (HEADER false)")
            with path.open("rb") as rows, connection.cursor().copy(f'COPY "{name}" FROM STDIN (FORMAT csv)') as copy:
                while block := rows.read(1 << 20):
                    copy.write(block)
    connection.execute("ANALYZE")


def copy_to_sqlite(source, path):
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, columns in _tables(source):
            connection.execute(f'CREATE TABLE "{name}" ({", ".join(f"{c} {t}" for c, t in columns)})')
            rows = [list(map(_sqlite_value, row)) for row in source.execute(f'FROM "{name}"').fetchall()]
            connection.executemany(f'INSERT INTO "{name}" VALUES ({", ".join("?" * len(columns))})', rows)


def _sqlite_value(value):
    if isinstance(value, Decimal):
        return float(value)
    return value if value is None or isinstance(value, int | float | str) else str(value)


def copy_to_parquet(source, folder):
    """Returns the options that name the files in a Spark address."""
    for name, _ in _tables(source):
        source.execute(f"COPY \"{name}\" TO '{folder / name}.parquet'")
    return "".join(f";parquet={folder / name}.parquet" for name, _ in _tables(source))
