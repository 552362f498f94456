"""Times models on the calls that a question makes, each as a ratio to the first one named.

    python benchmarks/models.py ollama/smollm2 embedded/HuggingFaceTB/SmolLM2-1.7B-Instruct

Exits with 1 if a later model takes more than 1.5 times as long as the first to write a query.
"""

import sys
import time
import uuid

from sumwise.models.base import Request
from sumwise.models.choose import choose_model
from sumwise.models.grammar import Choice
from sumwise.plan import Run
from sumwise.settings import Settings

MOST_RATIO = 1.5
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


def measure(name):
    run, tag = Run(), uuid.uuid4().hex[:3]  # the tag keeps an earlier run's cache from helping
    model = choose_model(Settings.load(model=name), run)
    calls = {
        "load": Request([{"role": "user", "content": "Say 1."}], Choice("1", "2")),
        "query, prompt unread": writing(tag, "What is the average fine for each genre?"),
        "query": writing(tag, "Which three branches have the most days late in total?"),
        "choice, prompt unread": choosing(tag, "penalty"),
        "choice": choosing(tag, "category"),
        "query, after another prompt": writing(tag, "What is the average fine for each branch?"),
    }
    seconds = {}
    for label, request in calls.items():
        started = time.perf_counter()
        reply = model.complete(request, run)
        seconds[label] = time.perf_counter() - started
        print(f"{name}  {label:<28} {seconds[label]:5.2f} s  {reply}", flush=True)
    return seconds["query, prompt unread"] + seconds["query"]


def main(names):
    baseline, *others = map(measure, names)
    for name, seconds in zip(names[1:], others, strict=True):
        print(f"{name}: {seconds / baseline:.2f} times {names[0]}")
    return int(any(seconds > MOST_RATIO * baseline for seconds in others))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]) if sys.argv[1:] else __doc__)
