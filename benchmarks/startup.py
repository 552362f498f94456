"""Times whole commands on a small file, beside a bare script that runs the same query in DuckDB.

    python benchmarks/startup.py [ROUNDS]

The commands take turns, and each figure is a median. Exits with 1 if a target is missed.
The question needs no model, and none can be reached, so all of its time is spent outside the model.
"""

import compileall
import os
import socket
import statistics
import subprocess
import sys
import sysconfig
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import sumwise

DATA = str(Path(__file__).parents[1] / "examples" / "sales_demo.csv")
SUMWISE = str(Path(sysconfig.get_path("scripts"), "sumwise"))
QUERY = "SELECT region, sum(sales) FROM {} GROUP BY region"
BARE_SCRIPT = f"import duckdb; print(duckdb.sql({QUERY.format(repr(DATA))!r}).fetchall())"
SQL = [SUMWISE, "sql", QUERY.format("sales_demo"), DATA]
ASK = [SUMWISE, "ask", "各地区的总利润分别是多少？", DATA]
# Each: the command, whether the file is new to Sumwise, the most seconds, and the most times the bare script.
COMMANDS = {
    "bare DuckDB script": ([sys.executable, "-c", BARE_SCRIPT], False, None, None),
    "sumwise --help": ([SUMWISE, "--help"], False, 0.3, None),
    "sumwise sql, new file": (SQL, True, None, 3),
    "sumwise sql": (SQL, False, None, 3),
    "sumwise ask, new file": (ASK, True, None, None),
    "sumwise ask": (ASK, False, 0.5, None),
}


def seconds_of(command, home, nowhere):
    environment = {name: value for name, value in os.environ.items() if not name.startswith(("SUMWISE_", "OLLAMA_"))}
    environment |= {"SUMWISE_HOME": home, "OLLAMA_BASE_URL": nowhere, "HF_ENDPOINT": nowhere, "HF_HUB_CACHE": home}
    started = time.perf_counter()
    subprocess.run(command, env=environment, capture_output=True, check=True)
    return time.perf_counter() - started


def measure(rounds):
    times = {name: [] for name in COMMANDS}
    with TemporaryDirectory() as usual_home, socket.socket() as unused_port:
        unused_port.bind(("127.0.0.1", 0))
        nowhere = f"http://127.0.0.1:{unused_port.getsockname()[1]}"
        seconds_of(ASK, usual_home, nowhere)
        for _ in range(rounds):
            for name, (command, is_new, *_) in COMMANDS.items():
                with TemporaryDirectory() as new_home:
                    times[name].append(seconds_of(command, new_home if is_new else usual_home, nowhere))
    return {name: statistics.median(taken) for name, taken in times.items()}


def main():
    compileall.compile_dir(Path(sumwise.__file__).parent, quiet=1)  # as installing does
    medians = measure(int(sys.argv[1]) if sys.argv[1:] else 9)
    missed = False
    for name, (*_, most_seconds, most_ratio) in COMMANDS.items():
        seconds, ratio = medians[name], medians[name] / medians["bare DuckDB script"]
        target = f"under {most_seconds} s" if most_seconds else f"at most {most_ratio}x" if most_ratio else ""
        is_over = seconds >= most_seconds if most_seconds else ratio > (most_ratio or ratio)
        missed |= is_over
        print(f"{name:<24}{seconds:6.3f} s {ratio:5.2f}x  {target}{'  MISSED' * is_over}")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
