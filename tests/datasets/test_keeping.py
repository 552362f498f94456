"""The cache and the stored datasets: what is read again, what survives, and what a failure leaves behind."""

import errno
import json
import os
import subprocess
import sys

import pandas
import pytest

from sumwise.datasets import disk
from sumwise.errors import InputError, LimitError, NotFoundError, StorageError
from sumwise.plan import Run
from sumwise.reading.options import ReadOptions

MARCH = "shop,day,sales\nNorth,2025-03-04,10\nSouth,2025-03-09,25\n"
APRIL = "shop,day,sales\nNorth,2025-04-02,7.5\n"
TOTAL = "SELECT sum(sales) FROM sales"
PRELUDE = """
import os, pathlib, sys
from sumwise.datasets.store import Store
from sumwise.plan import Run
from sumwise.settings import Settings
store = Store(Settings(pathlib.Path(os.environ["SUMWISE_HOME"]), {}))
"""


def started(script, *arguments):
    command = [sys.executable, "-c", PRELUDE + script, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def test_an_unchanged_file_is_read_once(store_with, write, reads):
    path = write("sales.csv", MARCH)
    first = store_with().open([path], Run())
    os.utime(path, (1, 1))
    assert store_with().open([path], Run()).schema == first.schema
    store_with().add([path], Run())
    assert (reads, path.read_text()) == (["sales.csv"], MARCH)


def test_a_change_is_noticed_even_with_the_same_size_and_date(store, write, rows):
    path = write("sales.csv", MARCH)
    before, status = store.open([path], Run()), path.stat()
    write("sales.csv", MARCH.replace("25\n", "26\n"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    assert (rows(before, TOTAL), rows(store.open([path], Run()), TOTAL)) == ([[35]], [[36]])


def test_other_options_give_another_reading(store, write):
    path = write("sales.csv", MARCH)
    choices = (ReadOptions(), ReadOptions(column_types={"sales": "text"}))
    assert [store.open([path], Run(), each).schema.tables[0].columns[2].kind for each in choices] == ["number", "text"]


def test_opening_a_file_again_imports_no_reader(store, write):
    path = write("sales.csv", MARCH)
    store.open([path], Run())
    script = f"store.open(sys.argv[1:], Run()).query({TOTAL!r}, Run()); print(*sys.modules)"
    modules = set(started(script, path).communicate()[0].split())
    assert {name for name in modules if name.startswith("sumwise.reading.")} == {"sumwise.reading.options"}
    assert not modules & {"pandas", "pyarrow", "numpy", "charset_normalizer", "filelock", "sumwise.datasets.building"}


def test_the_cache_is_bounded_and_can_be_cleared(store_with, write, rows):
    store = store_with(cache_mb=0)
    kept = store.add([write("sales.csv", MARCH)], Run())
    for name in "abc":
        store.open([write(f"{name}.csv", APRIL)], Run()).close()
    assert store.cache_usage().entries == 1
    assert store.clear_cache() > 0
    assert store.cache_usage().bytes == 0
    assert rows(store.get(kept.id), TOTAL) == [[35]]


def test_a_damaged_cache_entry_is_read_again(store_with, write, rows, isolated_home):
    path, store = write("sales.csv", MARCH), store_with()
    store.open([path], Run()).close()
    store.close()
    next(isolated_home.glob("cache/*/data.duckdb")).write_bytes(b"cut")
    assert rows(store_with().open([path], Run()), TOTAL) == [[35]]


def test_a_stored_dataset_outlives_its_file_and_the_process(store_with, write, rows, isolated_home):
    path = write("sales.csv", MARCH)
    id = store_with().add([path], Run(), name="Shops").id
    path.unlink()
    store = store_with()
    store.rename(id, "门店")
    assert [(info.id, info.name, info.tables) for info in store.list()] == [(id, "门店", ("sales",))]
    assert rows(store.open([id], Run()), f"SELECT sum(sales) FROM {id}") == [[35]]
    store.remove(id)
    assert not [*isolated_home.glob("datasets/*"), *isolated_home.glob("cache/*")]
    with pytest.raises(NotFoundError):
        store.get(id)


def test_a_changed_original_is_pointed_out_until_it_is_taken_in(store, write, rows):
    id = store.add([write("sales.csv", MARCH)], Run()).id
    write("sales.csv", APRIL)
    assert [warning.key for warning in store.get(id).warnings] == ["datasets.original_changed"]
    fresh = store.refresh(id, Run())
    assert (rows(fresh, TOTAL), fresh.warnings) == ([[7.5]], ())


@pytest.mark.parametrize(("content", "cause"), [(json.dumps({"version": 99}), "newer"), ("{", "damaged")])
def test_an_unreadable_record_is_listed_and_can_be_removed(store, write, isolated_home, content, cause):
    id = store.add([write("sales.csv", MARCH)], Run()).id
    (isolated_home / "datasets" / id / "dataset.json").write_text(content)
    assert cause in store.list()[0].problem.render()
    with pytest.raises(StorageError, match=cause):
        store.get(id)
    store.remove(id)
    assert store.list() == []


@pytest.mark.parametrize("writes", range(0, 16, 2))
def test_a_full_disk_leaves_the_old_state_or_the_new(store, store_with, write, rows, monkeypatch, writes):
    id, left = store.add([write("sales.csv", MARCH)], Run()).id, iter(range(writes))

    def flush(path):
        if path.is_file() and next(left, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(disk, "flush", flush)
        try:
            store.extend(id, [write("april.csv", APRIL)], Run())
            expected = 42.5
        except StorageError as error:
            assert "No space left" in str(error)
            expected = 35
    assert rows(store_with().get(id), TOTAL) == [[expected]]


@pytest.mark.parametrize("place", ["building._related", "stored.StoredDataset.commit"])
def test_a_kill_leaves_the_earlier_state(store, write, rows, isolated_home, place):
    id, april = store.add([write("sales.csv", MARCH)], Run()).id, write("april.csv", APRIL)
    script = f"from sumwise.datasets import building, stored\n{place} = lambda *_: os._exit(9)\n"
    process = started(script + "store.extend(sys.argv[1], sys.argv[2:], Run())", id, april)
    process.communicate()
    assert (process.returncode, rows(store.get(id), TOTAL)) == (9, [[35]])
    assert rows(store.extend(id, [april], Run()), TOTAL) == [[42.5]]
    assert not list(isolated_home.rglob("*.partial"))


def test_processes_that_extend_one_dataset_lose_nothing(store, write, rows):
    dataset = store.add([write("sales.csv", MARCH)], Run())
    files = [write(f"sales {n}.csv", APRIL.replace("7.5", str(100 * n))) for n in (1, 2, 3)]
    processes = [started("store.extend(sys.argv[1], sys.argv[2:], Run())", dataset.id, file) for file in files]
    assert [(process.communicate()[0], process.returncode) for process in processes] == [("", 0)] * 3
    assert (rows(dataset, TOTAL), rows(store.get(dataset.id), TOTAL)) == ([[35]], [[635]])


def test_data_frames(store, rows):
    frame = pandas.DataFrame({"shop": ["x", "y"], "sales": [1.5, None]}).set_index("shop")
    assert rows(store.open([{"sales": frame}], Run()), "SELECT * FROM sales") == [["x", 1.5], ["y", None]]


def test_bad_sources_are_named(store_with, write, tmp_path):
    store = store_with(max_dataset_files=1)
    for sources, error, cause in [
        ([], InputError, "at least one"),
        ([tmp_path], InputError, "holds no"),
        ([tmp_path / "absent.csv"], NotFoundError, "absent.csv"),
        (["dataset_000000000000"], NotFoundError, "no dataset"),
        ([42], InputError, "not a int"),
        ([write("in/a.csv", MARCH), write("in/b.csv", APRIL)], LimitError, "at most 1 "),
    ]:
        with pytest.raises(error, match=cause):
            store.open(sources, Run())
