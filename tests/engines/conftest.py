"""One small shop, held by every kind of source."""

import itertools
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

import duckdb
import pytest
from support import database_servers
from support.database_copies import copy_to_parquet, copy_to_postgres, copy_to_sqlite

from sumwise.datasets.store import Store
from sumwise.plan import Run
from sumwise.settings import Settings

ZONE = "Asia/Shanghai"
SHOP = (Path(__file__).parent / "shop.sql").read_text(encoding="utf-8")

_numbers = itertools.count()


@pytest.fixture(autouse=True)
def database_environment(isolated_home, monkeypatch):
    monkeypatch.setenv("SUMWISE_TIME_ZONE", ZONE)
    monkeypatch.setenv("PGPASSWORD", database_servers.PASSWORD)
    monkeypatch.setenv("PGPASSFILE", str(isolated_home / "no-passfile"))
    monkeypatch.setenv("SPARK_CONNECT_AUTHENTICATE_TOKEN", database_servers.PASSWORD)


def _started(server):
    try:
        with server as running:
            yield running
    except database_servers.NotInstalledError as absence:
        pytest.skip(str(absence))


@pytest.fixture(scope="session")
def postgres():
    yield from _started(database_servers.postgres_server())


@pytest.fixture(scope="session")
def spark():
    yield from _started(database_servers.spark_server())


@pytest.fixture(scope="session")
def reference():
    """The shop in a bare DuckDB, whose results every engine must give."""
    with duckdb.connect() as connection:
        connection.execute(f"SET TimeZone = '{ZONE}'; SET error_on_division_by_zero = false; {SHOP}")
        yield connection


@pytest.fixture(scope="session")
def shop_sources():
    return {}


@pytest.fixture
def source_of(request, tmp_path_factory):
    """A function from an engine's name, and a script in DuckDB's SQL, to a SOURCE with the script's tables."""

    def load(engine, script, database=None):
        folder = tmp_path_factory.mktemp(engine)
        with duckdb.connect(folder / "shop.db" if engine == "duckdb" else ":memory:") as tables:
            tables.execute(f"SET TimeZone = '{ZONE}'; {script}")
            if engine == "files":
                copy_to_parquet(tables, folder)
                return str(folder)
            if engine == "spark":
                return request.getfixturevalue("spark").url(copy_to_parquet(tables, folder))
            if engine == "postgres":
                server = request.getfixturevalue("postgres")
                database = server.new_database(database or f"scratch{next(_numbers)}")
                with server.connect(database) as connection:
                    # As on most servers, text is sorted by a language's rules and not by code point.
                    copy_to_postgres(tables, connection, 'TEXT COLLATE "en-x-icu"')
                return server.url(database)
            if engine == "sqlite":
                copy_to_sqlite(tables, folder / "shop.db")
        return str(folder / "shop.db")

    return load


@pytest.fixture
def shop_source(shop_sources, source_of):
    """A function from an engine's name to the SOURCE of the shop, which is loaded once and must not be changed."""

    def source(engine):
        if engine not in shop_sources:
            shop_sources[engine] = source_of(engine, SHOP, "shop")
        return shop_sources[engine]

    return source


@pytest.fixture(scope="session")
def open_once(tmp_path_factory):
    with ExitStack() as stack:

        @cache
        def opened(source):
            store = stack.enter_context(closing(Store(Settings.load(tmp_path_factory.mktemp("shop-home")))))
            return stack.enter_context(store.open([source], Run()))

        yield opened


@pytest.fixture
def shop_on(shop_source, open_once):
    """A function from an engine's name to the shop as an open dataset, which the tests share."""
    return lambda engine: open_once(shop_source(engine))


@pytest.fixture
def new_store():
    """A function from settings to a store in this test's home."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(closing(Store(Settings.load(**settings))))


@pytest.fixture
def store(new_store):
    return new_store()


@pytest.fixture
def scratch(postgres):
    """An empty PostgreSQL database: its URL, and its owner's connection."""
    name = postgres.new_database(f"scratch{next(_numbers)}")
    with postgres.connect(name) as connection:
        yield postgres.url(name), connection
