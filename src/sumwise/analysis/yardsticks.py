"""Questions that measure against an earlier result: "those above it", "how far ahead of the runner-up"."""

from dataclasses import replace

from sumwise.analysis.context import Work
from sumwise.analysis.inheritance import Inheritance
from sumwise.analysis.jobs import Job
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import attaching, comparing, has, ordering, pattern, without
from sumwise.plan import Step
from sumwise.query.compiling.scope import name
from sumwise.query.intent import Aggregate, Combined, Compare, During, Formula, Intent, Order, Ref, Test, find


def takes_a_yardstick(heir: Inheritance, earlier: Intent, work: Work) -> bool:
    """After an average, "above it" is a condition on the rows, or on the things that it was the average of."""
    match = pattern(comparing.BEYOND_IT).search(heir.about)
    if not match or earlier.groups or len(earlier.measures) != 1:
        return False
    figure, sign = earlier.measures[0], ">" if match["above"] or match["above2"] else "<"
    about = without(heir.about, comparing.BEYOND_IT)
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
    if not earlier.measures or earlier.limit or any(find(earlier.measures, During)):
        return None
    subject, last = read_subject(about, work.context), earlier.measures[-1]
    if isinstance(last, Combined) and last.op in ("gap", "difference") and has(comparing.WIDEST_GAP, about):
        groups, gap = tuple(subject.groups) or earlier.groups, Combined("gap", last.left, last.right)
        order, limit = Order(gap, not has(ordering.LOWEST, about)), subject.intent.limit or 1
        return (
            replace(earlier, groups=groups, measures=(last.left, last.right, gap), order=order, limit=limit)
            if groups
            else None
        )
    if not earlier.groups:
        return None
    if isinstance(last, Combined) and last.op == "difference" and has(comparing.OVER_OR_UNDER, about):
        if subject.has("number", "most", "least", "value", "period") or not set(subject.groups) <= set(earlier.groups):
            return None
        is_over = has(comparing.OVER_IT, about)
        gap = last if is_over else Combined("difference", last.right, last.left)
        return replace(
            earlier, measures=(last.left, last.right, gap), tests=(Test(gap, ">", 0),), order=Order(gap, True)
        )
    if len(earlier.measures) == 2 and has(comparing.WIDEST_GAP, about) and not subject.figures:
        gap = Combined("gap", earlier.measures[0], last)
        order = Order(gap, not has(ordering.LOWEST, about))
        return replace(earlier, measures=(*earlier.measures, gap), order=order, limit=subject.intent.limit or 1)
    if has(comparing.AS_A_PART_OF, about) and len(earlier.measures) == 1 and len(subject.figures) == 1:
        whole = Aggregate("sum", subject.figures[0].table, subject.figures[0])
        is_other = subject.figures[0] not in find(last, Ref) and not subject.has("value", "period", "most", "least")
        return replace(earlier, measures=(last, whole, Combined("share", last, whole))) if is_other else None
    match = pattern(attaching.COMPARES_WITH).match(about)
    other = read_subject(match["other"] or match["other2"], work.context) if match else None
    if not other or len(earlier.measures) > 1 or len(other.figures) != 1 or other.groups or other.intent.filters:
        return None
    target = other.measure
    return replace(earlier, measures=(last, target, Combined("difference", last, target))) if target != last else None


def takes_two_places(heir: Inheritance, earlier: Intent) -> bool:
    """The runner-up of the earlier ranking, or its first place's lead over the second or the last."""
    about = heir.about
    is_bare = earlier.limit == 1 and has(comparing.BY_WHAT_MARGIN, about) and not any(find(earlier.measures, During))
    is_range = has(comparing.BEST_AND_WORST, about) and has(comparing.LEAD_OVER, about)
    if (
        not (earlier.groups and earlier.measures)
        or earlier.within
        or not (is_bare or is_range or has(comparing.RUNNER_UP, about))
    ):
        return False
    key = next((each for each in earlier.measures if earlier.order and each == earlier.order.key), earlier.measures[0])
    order = Order(key, earlier.order.descending if earlier.order and earlier.order.key == key else True)
    heir.asks_the_lead = is_bare or has(comparing.LEAD_OVER, about)
    if heir.asks_the_lead:
        heir.whole = replace(earlier, measures=(key,), order=order, limit=None if is_range else 2, offset=0)
    else:
        heir.whole = replace(earlier, order=order, limit=1, offset=1)
    return True


def lead(job: Job) -> None:
    ranking = job.subject.intent
    table, headings = job.fetch(ranking)
    label, figure = (name(headings[node]) for node in (ranking.groups[0], ranking.measures[0]))
    down, up = f"ORDER BY {figure} DESC NULLS LAST", f"ORDER BY {figure} NULLS LAST"
    best, worst = (down, up) if ranking.order and ranking.order.descending else (up, down)
    other = "runner_up" if ranking.limit else "last"
    first, second, gap = (name(job.say(f"heading_{key}")) for key in ("leader", other, "lead"))
    shown = f"{label} AS {first}, (SELECT {label} FROM {table} {worst} LIMIT 1) AS {second}"
    width = f"(SELECT MAX({figure}) - MIN({figure}) FROM {table}) AS {gap}"
    job.work.run(Step("sql", f"SELECT {shown}, {width} FROM {table} {best} LIMIT 1"))
    job.intent = None  # the result is no longer one row for each of the ranking's groups


def sets_against_the_rest(heir: Inheritance) -> None:
    """ "Compared with everyone else" wants each figure for the chosen rows and for all the others."""
    if has(comparing.WITH_THE_REST, heir.about):
        heir.about, heir.against_the_rest = without(heir.about, comparing.WITH_THE_REST), True
