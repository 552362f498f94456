"""Questions that measure against an earlier result: "those above it", "how far ahead of the runner-up"."""

from dataclasses import replace

from sumwise.analysis import words
from sumwise.analysis.context import Work
from sumwise.analysis.inheritance import Inheritance
from sumwise.analysis.jobs import Job
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import has, pattern, without
from sumwise.plan import Step
from sumwise.query.compiling.scope import name
from sumwise.query.intent import Aggregate, Combined, Compare, During, Formula, Intent, Order, Ref, Test, find


def takes_a_yardstick(heir: Inheritance, earlier: Intent, work: Work) -> bool:
    """After an average, "above it" is a condition on the rows, or on the things that it was the average of."""
    match = pattern(words.BEYOND_IT).search(heir.about)
    if not match or earlier.groups or len(earlier.measures) != 1:
        return False
    figure, sign = earlier.measures[0], ">" if match["above"] or match["above2"] else "<"
    about = without(heir.about, words.BEYOND_IT)
    if (
        isinstance(figure, Aggregate)
        and figure.function in ("avg", "median")
        and isinstance(figure.operand, Ref | Formula)
    ):
        yardstick = replace(figure, where=(*figure.where, *earlier.filters))
        heir.about, heir.rows, heir.conditions = about, figure.table, list(earlier.filters)
        heir.stated.append(Compare(figure.operand, sign, yardstick))
        return True
    if not (isinstance(figure, Combined) and figure.op == "ratio" and isinstance(count := figure.right, Aggregate)):
        return False
    subject = read_subject(about, work.context)
    things = heir.catalog.label(count.table)
    if isinstance(count.operand, Ref):
        key = heir.catalog.joins.parent.get(count.operand, count.operand)
        things = heir.catalog.label(key.table) if key == heir.catalog.key(key.table) else (key,)
    if count.function not in ("count", "distinct") or subject.names_figure or subject.has("by"):
        return False
    tests = (Test(figure.left, sign, None),)
    heir.whole = replace(earlier, groups=things, measures=(figure.left,), tests=tests, order=Order(figure.left, True))
    return True


def against_a_target(about: str, earlier: Intent, work: Work) -> Intent | None:
    """After totals by group: "compare that with the budget", and then "which are over"."""
    if not (earlier.groups and earlier.measures) or earlier.limit or any(find(earlier.measures, During)):
        return None
    subject, last = read_subject(about, work.context), earlier.measures[-1]
    if isinstance(last, Combined) and last.op == "difference" and has(words.OVER_OR_UNDER, about):
        if subject.has("number", "most", "least", "value", "period") or not set(subject.groups) <= set(earlier.groups):
            return None
        is_over = has(words.OVER_IT, about)
        gap = last if is_over else Combined("difference", last.right, last.left)
        return replace(
            earlier, measures=(last.left, last.right, gap), tests=(Test(gap, ">", 0),), order=Order(gap, True)
        )
    match = pattern(words.COMPARES_WITH).match(about)
    other = read_subject(match["other"] or match["other2"], work.context) if match else None
    if not other or len(earlier.measures) > 1 or len(other.figures) != 1 or other.groups or other.intent.filters:
        return None
    target = other.measure
    return replace(earlier, measures=(last, target, Combined("difference", last, target))) if target != last else None


def with_the_runner_up(about: str, earlier: Intent) -> Intent | None:
    """The first two of the earlier ranking, between which the gap is then taken."""
    is_ranking = earlier.groups and earlier.measures and not earlier.within
    if not (is_ranking and has(words.RUNNER_UP, about)):
        return None
    key = next((each for each in earlier.measures if earlier.order and each == earlier.order.key), earlier.measures[0])
    order = Order(key, earlier.order.descending if earlier.order and earlier.order.key == key else True)
    if has(words.LEAD_OVER, about):
        return replace(earlier, measures=(key,), order=order, limit=2, offset=0)
    return replace(earlier, order=order, limit=1, offset=1)


def lead(job: Job) -> None:
    ranking = job.subject.intent
    table, headings = job.fetch(ranking)
    label, figure = (name(headings[node]) for node in (ranking.groups[0], ranking.measures[0]))
    order = f"ORDER BY {figure}{' DESC' * bool(ranking.order and ranking.order.descending)}"
    first, second, gap = (name(job.say(f"heading_{key}")) for key in ("leader", "runner_up", "lead"))
    job.work.run(
        Step(
            "sql",
            f"SELECT {label} AS {first}, LEAD({label}) OVER ({order}) AS {second}, "
            f"ABS({figure} - LEAD({figure}) OVER ({order})) AS {gap} FROM {table} {order} LIMIT 1",
        )
    )
    job.intent = None  # the result is no longer one row for each of the ranking's groups
