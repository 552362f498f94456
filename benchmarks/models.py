"""Times models on the calls that a question makes, each from a new process, as separate commands would make them.

    python benchmarks/models.py ollama/smollm2 embedded

Exits with 1 if a later query takes over 0.6 of the first one's time: the prompt's fixed part is then being read again.
"""

import sys
import time
import uuid
from concurrent.futures import ProcessPoolExecutor

from sumwise.models.base import OffGrammarError, Request
from sumwise.models.choose import choose_model
from sumwise.models.grammar import Choice
from sumwise.plan import Run
from sumwise.settings import Settings

MOST_RATIO = 0.6
RANKING = "SELECT genre, SUM(days_late) FROM loans GROUP BY genre ORDER BY SUM(days_late)"
TABLE = "CREATE TABLE loans (loan_id INT, branch TEXT, genre TEXT, days_late INT, fine DOUBLE, lent_on DATE);"


def writing(tag, question, grammar=None):
    rules = f"[{tag}] You write one DuckDB query that answers the question. Reply with SQL only.\n{TABLE}"
    turns = [
        ("system", rules),
        ("user", "How many loans has each branch made?"),
        ("assistant", "SELECT branch, COUNT(*) FROM loans GROUP BY branch;"),
        ("user", "What is the highest fine for poetry?"),
        ("assistant", "SELECT MAX(fine) FROM loans WHERE genre = 'poetry';"),
        ("user", question),
    ]
    return Request([{"role": role, "content": content} for role, content in turns], grammar, stop=(";",))


def timed(name, request):
    started, run = time.perf_counter(), Run()
    try:
        reply = choose_model(Settings.load(model=name), run).complete(request, run)
    except OffGrammarError as error:
        reply = f"not one of the choices: {error.text!r}"
    return time.perf_counter() - started, reply


def measure(name):
    tag = uuid.uuid4().hex[:3]  # keeps an earlier run's cache from helping
    other = Request([{"role": "system", "content": "Count."}, {"role": "user", "content": "Say 1."}], Choice("1", "2"))
    rankings = Choice(*(f"{RANKING} {direction} LIMIT 1" for direction in ("ASC", "DESC")))
    calls = {
        "load": other,
        "first query": writing(tag, "What is the average fine for each genre?"),
        "later query": writing(tag, "What is the total fine for each genre?"),
        "choice of two queries": writing(tag, "Which genre has the most days late in total?", rankings),
        "another prompt": other,
        "query after that": writing(tag, "What is the highest fine for each genre?"),
    }
    seconds = {}
    with ProcessPoolExecutor(1, max_tasks_per_child=1) as pool:
        for label, request in calls.items():
            seconds[label], reply = pool.submit(timed, name, request).result()
            print(f"{name}  {label:<22} {seconds[label]:5.2f} s  {reply}", flush=True)
    return seconds["later query"] / seconds["first query"]


def main(names):
    ratios = {name: measure(name) for name in names}
    for name, ratio in ratios.items():
        print(f"{name}: a later query takes {ratio:.2f} of the first one's time")
    return int(max(ratios.values()) > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
