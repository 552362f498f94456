"""Times the reading of large files, each beside its baseline.

    python benchmarks/reading.py [--rows N] [--rounds N] [--only csv|workbook]

Every figure is the median time of a whole command in a new process. Exits with 1 if a target is missed.
The files are made in a temporary folder, and need about 3 GB of disk at the full size.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import sysconfig
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import NamedTuple

import duckdb
import psutil
import xlsxwriter

SUMWISE = str(Path(sysconfig.get_path("scripts"), "sumwise"))
SHEET_ROWS = 200_000
ORDERS = """
    SELECT 100000 + n AS 订单号, DATE '2024-01-01' + CAST(hash(n, 1) % 730 AS INTEGER) AS 日期,
        ['华东', '华南', '华北', '西南', '东北'][CAST(1 + hash(n, 2) % 5 AS INTEGER)] AS 地区,
        '城市' || hash(n, 3) % 300 AS 城市, 'C' || 10000 + hash(n, 4) % 80000 AS 客户,
        '商品' || hash(n, 5) % 2000 AS 商品, CAST(1 + hash(n, 6) % 20 AS INTEGER) AS 数量,
        (100 + hash(n, 7) % 90000) / 100 AS 单价, (hash(n, 8) % 30) / 100 AS 折扣,
        (100 + hash(n, 9) % 900000) / 100 AS 金额
    FROM range({rows}) AS numbers(n)
"""
DUCKDB_IMPORT = """import duckdb, sys
with duckdb.connect(sys.argv[2]) as connection:
    connection.execute(f"CREATE TABLE t AS FROM read_csv({sys.argv[1]!r})")
"""
PANDAS_IMPORT = "import pandas, sys; pandas.read_excel(sys.argv[1], engine='openpyxl')"


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: bytes


def timed(command, home):
    """Memory is the most that the process and its children held at one time."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SUMWISE_")}
    most, started = 0, time.perf_counter()
    with TemporaryFile() as output:
        process = psutil.Popen(
            list(map(str, command)),
            env=environment | {"SUMWISE_HOME": str(home)},
            stdout=output,
            stderr=subprocess.DEVNULL,
        )
        while process.poll() is None:
            with suppress(psutil.Error):
                most = max(most, sum(each.memory_info().rss for each in (process, *process.children())))
            time.sleep(0.02)
        seconds = time.perf_counter() - started
        if process.returncode:
            sys.exit(f"Failed: {command}")
        output.seek(0)
        return Timing(seconds, most / 2**20, output.read())


def inspected(path, home, rows, total):
    """A fast reading counts only if it is right."""
    timing = timed([SUMWISE, "inspect", path, "--json"], home)
    (table,) = json.loads(timing.output)["tables"]
    if (table["rows"], table["confidence"]) != (rows, "high") or abs(table["columns"][-1]["sum"] / total - 1) > 1e-9:
        sys.exit(f"{path.name} was misread.")
    return timing


def sums_of(rows):
    return duckdb.sql(f"SELECT sum(数量), round(fsum(金额), 2) FROM ({ORDERS.format(rows=rows)})").fetchall()[0]


def write_text_files(folder, rows):
    clean, dressed = folder / "orders.csv", folder / "report.csv"
    duckdb.sql(ORDERS.format(rows=rows)).write_csv(str(clean))
    units, total = sums_of(rows)
    with clean.open(encoding="utf-8") as source, dressed.open("w", encoding="gb18030") as target:
        target.write("销售明细表\n")
        while block := source.read(1 << 24):
            target.write(block)
        target.write(f"合计,,,,,,{units},,,{total:.2f}\n")
    return clean, dressed, total


def write_workbook(path, rows):
    orders = duckdb.sql(ORDERS.format(rows=rows))
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        sheet = book.add_worksheet()
        for line, row in enumerate([orders.columns, *orders.fetchall()]):
            sheet.write_row(line, 0, row)


def medians(rounds, one_round):
    results = []
    for _ in range(rounds):
        with TemporaryDirectory() as home:
            results.append(one_round(Path(home)))
    return [
        Timing(statistics.median(t.seconds for t in same), max(t.megabytes for t in same), b"")
        for same in zip(*results, strict=True)
    ]


def report(work, timing, baseline_name, baseline, most):
    ratio = timing.seconds / baseline.seconds
    print(
        f"{work:<28}{timing.seconds:6.2f} s {timing.megabytes:6.0f} MB   {baseline_name:<20}"
        f"{baseline.seconds:6.2f} s   {ratio:.3f}x, at most {most:.3g}x{'  MISSED' * (ratio > most)}",
        flush=True,
    )
    return ratio <= most


def text_targets(folder, rows, rounds):
    clean, dressed, total = write_text_files(folder, rows)

    def one_round(home):
        return (
            timed([sys.executable, "-c", DUCKDB_IMPORT, clean, home / "baseline.duckdb"], home),
            inspected(clean, home, rows, total),
            timed([SUMWISE, "sql", "SELECT 地区, sum(金额) FROM orders GROUP BY 1", clean], home),
            inspected(dressed, home, rows, total),
        )

    baseline, first, again, chinese = medians(rounds, one_round)
    if not (fits := first.megabytes < 2000):
        print("MISSED: the clean file took 2 GB of memory or more")
    return [
        fits,
        report(f"clean CSV, {rows:,} rows", first, "DuckDB read_csv", baseline, 2.5),
        report("GB18030, title and total", chinese, "the clean file", first, 2),
        report("a query, already read", again, "the first reading", first, 0.1),
    ]


def workbook_targets(folder, rows, rounds):
    path, total = folder / "orders.xlsx", sums_of(rows)[1]
    write_workbook(path, rows)
    baseline, ours = medians(
        rounds,
        lambda home: (timed([sys.executable, "-c", PANDAS_IMPORT, path], home), inspected(path, home, rows, total)),
    )
    return [report(f"workbook, {rows:,} rows", ours, "pandas and openpyxl", baseline, 1 / 3)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--rows", type=int, default=10_000_000)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--only", choices=("csv", "workbook"))
    arguments = parser.parse_args()
    met = []
    with TemporaryDirectory() as folder:
        if arguments.only != "workbook":
            met += text_targets(Path(folder), arguments.rows, arguments.rounds)
        if arguments.only != "csv":
            met += workbook_targets(Path(folder), min(arguments.rows, SHEET_ROWS), arguments.rounds)
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
