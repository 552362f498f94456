"""A store in an empty home, and a folder to write files in."""

import pytest

from sumwise.datasets import building
from sumwise.datasets.store import Store
from sumwise.plan import Run
from sumwise.settings import Settings


@pytest.fixture
def store_with(isolated_home):
    """Each call gives a new store on the same home, as a restart would."""
    stores = []

    def make(**settings):
        stores.append(Store(Settings(isolated_home, settings)))
        return stores[-1]

    yield make
    for store in stores:
        store.close()


@pytest.fixture
def store(store_with):
    return store_with()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def opened(store, write):
    """Opens tables that are given as the text of CSV files."""
    return lambda **tables: store.open([write(f"{name}.csv", text) for name, text in tables.items()], Run())


@pytest.fixture
def rows():
    return lambda dataset, sql: dataset.query(sql, Run()).rows


@pytest.fixture
def reads(monkeypatch):
    """The name of each file that is really parsed."""
    names, read_file = [], building.read_file

    def counted(path, *rest):
        names.append(path.name)
        return read_file(path, *rest)

    monkeypatch.setattr(building, "read_file", counted)
    return names
