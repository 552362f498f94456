"""Times models on the calls that a question makes, each from a new process, as separate commands would make them.

    python benchmarks/models.py ollama/smollm2 embedded

Exits with 1 if a later query takes over 0.6 of the first one's time: the prompt's fixed part is then being read again.
"""

import sys
import time
import uuid
from concurrent.futures import ProcessPoolExecutor

from sumwise.models.base import Request
from sumwise.models.choose import choose_model
from sumwise.models.grammar import Choice
from sumwise.plan import Run
from sumwise.settings import Settings

MOST_RATIO = 0.6
TABLE = "CREATE TABLE loans (loan_id INT, branch TEXT, genre TEXT, days_late INT, fine DOUBLE, lent_on DATE);"


def writing(tag, question):
    rules = f"[{tag}] You write one DuckDB query that answers the question. Reply with SQL only.\n{TABLE}"
    turns = [
        ("system", rules),
        ("user", "How many loans has each branch made?"),
        ("assistant", "SELECT branch, COUNT(*) FROM loans GROUP BY branch;"),
        ("user", "What is the highest fine for poetry?"),
        ("assistant", "SELECT MAX(fine) FROM loans WHERE genre = 'poetry';"),
        ("user", question),
    ]
    return Request([{"role": role, "content": content} for role, content in turns], stop=(";",))


def choosing(tag, word):
    rules = f"Which column does the word mean? Reply with its number. [{tag}]\n1 branch\n2 genre\n3 days_late\n4 fine"
    return Request([{"role": "system", "content": rules}, {"role": "user", "content": word}], Choice(*"1234"))


def timed(name, request):
    started, run = time.perf_counter(), Run()
    reply = choose_model(Settings.load(model=name), run).complete(request, run)
    return time.perf_counter() - started, reply


def measure(name):
    tag = uuid.uuid4().hex[:3]  # keeps an earlier run's cache from helping
    calls = {
        "load": Request([{"role": "user", "content": "Say 1."}], Choice("1", "2")),
        "query, prompt unread": writing(tag, "What is the average fine for each genre?"),
        "choice, prompt unread": choosing(tag, "penalty"),
        "choice": choosing(tag, "category"),
        "query": writing(tag, "What is the average fine for each branch?"),
    }
    seconds = {}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for label, request in calls.items():
            seconds[label], reply = pool.submit(timed, name, request).result()
            print(f"{name}  {label:<22} {seconds[label]:5.2f} s  {reply}", flush=True)
    return seconds["query"] / seconds["query, prompt unread"]


def main(names):
    ratios = {name: measure(name) for name in names}
    for name, ratio in ratios.items():
        print(f"{name}: a later query takes {ratio:.2f} of the first one's time")
    return int(max(ratios.values()) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
