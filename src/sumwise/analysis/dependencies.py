"""Decides which earlier question each one builds on, whether or not a word says so."""

from sumwise.analysis.context import Context
from sumwise.analysis.found import things_of
from sumwise.analysis.references import find_reference
from sumwise.analysis.reranking import ranks_its_groups
from sumwise.analysis.subjects import Subject, plainly, read_subject
from sumwise.analysis.tasks import Task
from sumwise.analysis.words import (
    asking,
    attaching,
    changing,
    comparing,
    has,
    ordering,
    pointing,
    purposes,
    without,
)
from sumwise.errors import InputError
from sumwise.query.intent import Aggregate, Compare, During, Formula, Has, Ref, find


def sources_of(task: Task, earlier: list[Task], continues: bool, context: Context) -> list[int]:
    """The numbers of the questions that it builds on. With `continues`, it is known to build on one."""
    if found := _pointed_at(task, earlier, context) or _ranked(task, earlier, context):
        return found
    if not earlier:
        return []
    last = earlier[-1]
    if continues or _goes_on(task, last, context):
        # A count finds nothing of its own, so what follows it is about the rows that it counted.
        return last.depends_on * has(asking.BARE_COUNT, last.own_words) or [len(earlier)]
    if _shares_its_subject(task, last, context):
        return [*last.depends_on]
    source = _listed_again(earlier, context)
    return [source] if source and _goes_on(task, earlier[source - 1], context) else []


def _pointed_at(task: Task, earlier: list[Task], context: Context) -> list[int]:
    reference = find_reference(task.about, context) if earlier else None
    if reference is None:
        return []
    if reference.number is not None:
        if not 1 <= reference.number <= len(earlier):
            raise InputError("analysis.bad_reference", word=reference.pointer)
        return [reference.number]
    for number in range(len(earlier), 0, -1) if reference.noun else ():
        subject = read_subject(plain_words(earlier[number - 1], context), context)
        if subject.intent.limit == 1 and number > 1 and has(pointing.SEVERAL, reference.pointer):
            continue  # "those three months" are not the one that was just found
        is_its_row = earlier[number - 1].kind == "outliers" and reference.names(Ref(subject.intent.table, ""))
        if is_its_row or any(map(reference.names, things_of(subject.intent, subject.catalog))):
            return [number]
    # In "the best region, its trend and its products", the second "its" is still the region.
    before = earlier[-1]
    singles_out = before.kind in ("outliers", "cause") or read_subject(before.about, context).has("most", "least")
    listed = read_subject(plain_words(before, context), context).intent
    singles_out = singles_out or bool(listed.filters and not listed.measures and has(asking.LISTS, before.own_words))
    singles_out = singles_out or (listed.distinct and has(pointing.EACH, task.own_words))
    is_its_heir = before.depends_on and (
        find_reference(before.about, context)
        or has(asking.BARE_COUNT, before.own_words)
        or read_subject(before.about, context).only_counts
        or (has(pointing.A_PERSON, reference.pointer) and not listed.measures)
    )
    return before.depends_on if is_its_heir and not singles_out else [len(earlier)]


def _ranked(task: Task, earlier: list[Task], context: Context) -> list[int]:
    """The question whose result this one asks for the top or the bottom of."""
    if task.kind != "query" or has(pointing.WHOLE_HISTORY, task.question):
        return []
    subject = read_subject(without(plain_words(task, context), ordering.COMPARATIVE), context)
    for number, before in reversed(list(enumerate(earlier, 1))):
        other = read_subject(plain_words(before, context), context)
        if (
            before.kind in ("query", "distribution", "pivot")
            and (
                not other.intent.limit
                or (
                    other.intent.limit == 1
                    and not subject.names_figure
                    and ((subject.intent.limit or 1) > 1 or not subject.groups)
                )
            )
            and ranks_its_groups(subject, other)
        ):
            return [number]
    return []


def _goes_on(task: Task, before: Task, context: Context) -> bool:
    """Whether a question leaves so much unsaid that it can only be about the rows of the one before."""
    subject = read_subject(plain_words(task, context), context)
    if task.kind == "cause":
        return not subject.has("period")
    if has(f"{pointing.ON_THAT_MEASURE}|{comparing.RUNNER_UP}", task.own_words):
        return True
    is_bare_bound = subject.has("compare") and subject.has("number") and not subject.has("column", "table", "value")
    if (has(comparing.THE_AVERAGE, task.own_words) and not subject.figures) or is_bare_bound:
        return True
    if has(pointing.ONLY_THE_REST, task.own_words):
        return True
    if has(f"{asking.BARE_COUNT}|{pointing.OF_EACH_ONE}|{asking.WHICH_ONES}", task.own_words) and not (
        subject.intent.filters or task.is_aside
    ):
        return True
    is_whole = task.kind != "query" or (subject.names_figure and (subject.groups or subject.ranks))
    if has(pointing.THE_SAME, task.own_words) and not is_whole:
        return before.kind == "query"
    if (
        before.kind == "outliers"
        and not task.is_aside
        and (subject.groups or subject.has("by"))
        and not subject.intent.filters
    ):
        return not subject.names_figure or subject.only_counts or _counts_rows(subject) or not subject.figures
    if _only_asks_which(subject, task) and _chooses_rows(before, context):
        return True
    is_led_to = task.runs_on or bool(before.depends_on and subject.groups and not task.is_aside)
    if is_led_to and not subject.ranks and has(attaching.RANKED_TOPIC, before.own_words):
        return True
    if has(pointing.THAT_FIGURE, task.own_words):
        return True
    if subject.only_counts and not subject.groups and not subject.has("rows", "overall") and not task.is_aside:
        return True
    only_conditions = not (subject.names_figure or subject.groups or subject.tables or subject.has("rows"))
    if only_conditions and subject.has("period", "value") and not has(asking.LISTS, task.own_words):
        return True
    other = read_subject(plain_words(before, context), context)
    is_counted = other.intent.filters and _counts_rows(other) and not subject.has("value", "period", "compare")
    if (
        is_counted
        and has(asking.COUNTS_NO_NOUN, task.own_words)
        and not (task.is_aside or {*find(other.intent.filters, Ref)} & {*subject.groups})
    ):
        return True
    is_narrowed = any(not any(find(c, During)) for c in other.intent.filters) and not (
        task.is_aside or subject.intent.filters
    )
    if is_narrowed and (has(comparing.OWED, task.own_words) or (is_counted and has(pointing.EACH_HAS, task.own_words))):
        return True
    if (subject.intent.filters and not has(changing.PREVIOUS_PERIOD, task.own_words)) or has(
        pointing.ALL_TIME, task.question
    ):
        return False
    earlier, is_bare = other.intent, not (subject.names_figure or subject.tables)
    is_unmatched = not earlier.measures and any(each.negated for each in find(earlier.filters, Has))
    stands_apart = task.is_aside or has(pointing.ALL_ROWS, task.own_words)
    if is_unmatched and subject.intent.measures and subject.intent.table == earlier.table and not stands_apart:
        return True  # nobody lists the rows that another table lacks, and then totals all rows without saying so
    compared = [set(find(test, Ref)) for test in find(earlier.filters, Compare)]
    if any(set(find(formula, Ref)) in compared for formula in find(subject.intent, Formula)):
        return True  # the gap between two figures, of the rows that were chosen by it
    if subject.has("most", "least") and has(changing.CHANGE, task.own_words):
        return not earlier.limit
    if set(find(earlier.filters, Ref)) & {*subject.groups}:
        return False
    is_of_chosen = any(not any(find(condition, During)) for condition in earlier.filters) and _counts_rows(other)
    is_another_figure = subject.intent.measures and not (subject.groups or subject.ranks or _counts_rows(subject))
    if (
        is_of_chosen
        and is_another_figure
        and not (earlier.groups or stands_apart or has(pointing.WHOLE_HISTORY, task.own_words))
    ):
        return True  # having counted some rows, "and the average price?" is theirs
    if earlier.limit and has(changing.PREVIOUS_PERIOD, task.own_words) and not (subject.figures or subject.tables):
        return True
    if earlier.limit:
        is_bare = (is_bare or (subject.only_counts and earlier.limit == 1)) and not earlier.within
        return is_bare and bool(subject.groups) and not subject.has("most", "least") and other.groups != subject.groups
    if has(pointing.WHOLE_HISTORY, task.own_words) and not (is_bare and subject.has("overall") and not earlier.tests):
        return False
    if is_bare:
        return bool(earlier.filters or before.depends_on or any(find(earlier.measures, During)))
    # Chinese leaves out the "them" of "list the returns, and total them by shop".
    sums_up = has(pointing.SUMS_UP, task.own_words) or (_counts_rows(subject) and subject.intent.table == earlier.table)
    sums_up = sums_up and not earlier.measures and not task.is_aside
    return bool(earlier.filters) and sums_up


def _shares_its_subject(task: Task, before: Task, context: Context) -> bool:
    """In 它卖了多少件，收入多少 the second question is about "it" too."""
    if not (task.runs_on and before.depends_on and task.kind == "query") or task.is_aside:
        return False
    subject = read_subject(plain_words(task, context), context)
    is_whole = subject.ranks or subject.has("value", "period") or has(pointing.ALL_ROWS, task.own_words)
    return not is_whole and not read_subject(plain_words(before, context), context).ranks


def _listed_again(tasks: list[Task], context: Context) -> int | None:
    """The question whose rows the last one only counts or shows more of, as "give me their names" does."""
    last = tasks[-1]
    intent = read_subject(plain_words(last, context), context).intent
    is_plain = last.kind == "query" and not (intent.groups or intent.filters or intent.limit)
    is_plain = is_plain and all(isinstance(each, Aggregate) and each.function == "count" for each in intent.measures)
    return last.depends_on[0] if is_plain and last.depends_on else None


def _only_asks_which(subject: Subject, task: Task) -> bool:
    """Nobody wants every customer listed in the middle of a request."""
    intent = subject.intent
    lists_all = bool(intent.columns) and not (intent.filters or intent.measures or intent.limit or intent.order)
    return lists_all and subject.has("which", "who") and not task.is_aside and not subject.has("all")


def _chooses_rows(task: Task, context: Context) -> bool:
    intent = read_subject(plain_words(task, context), context).intent
    return task.kind == "outliers" or bool(intent.filters or intent.limit or intent.tests or task.depends_on)


def _counts_rows(subject: Subject) -> bool:
    return subject.intent.measures[:1] == (Aggregate("count", subject.intent.table),) and not subject.intent.limit


def plain_words(task: Task, context: Context) -> str:
    about = plainly(task.about, context)
    reference = find_reference(about, context) if task.depends_on else None
    return without(reference.replaced_by() if reference else about, purposes.OVERVIEW, purposes.ANALYSE)
