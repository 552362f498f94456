"""A question that changes the one before it: adds, replaces or removes a filter, a grouping or a measure."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date, timedelta

from sumwise.language.periods import Grain, Period, label
from sumwise.query import intent as blocks
from sumwise.query.intent import (
    Aggregate,
    Bucket,
    Compare,
    Condition,
    During,
    Intent,
    Measure,
    find,
)
from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense
from sumwise.query.moving import each_part, plus_months
from sumwise.query.parsing.assembly import compared_values
from sumwise.query.parsing.draft import CannotComposeError, Draft, Filter
from sumwise.query.parsing.oddities import oddity
from sumwise.query.parsing.persons import opens
from sumwise.query.parsing.revisions import (
    after_removals,
    kept_filters,
    modified,
    reordered,
    revised_groups,
    revised_measures,
    revised_tests,
    widened,
    widened_things,
)
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim
from sumwise.query.parsing.times import during, periods_of

_MONTHS = {"year": 12, "quarter": 3, "month": 1, "年": 12, "季度": 3, "月": 1}
_STEP = re.compile(
    r"(?:for |in )?the (?P<grain>year|quarter|month) (?:before|(?P<on>after))(?: that)?"
    r"|再?(?:前|上|往前|(?P<later>后|下|往后))一个?(?P<unit>年|季度|月)的?"
    r"|去年同(?:月|期|季度)的?"
    r"|(?:the )?(?:same )?(?:month|period|quarter|time) (?:last year|the year before|a year (?:earlier|ago|before))"
)
_REFERS_BACK = (
    "those",
    "these",
    "them",
    "that one",
    "that lot",
    "the same",
    "其中",
    "里面",
    "里头",
    "当中",
    "这些",
    "同样",
    "那些",
    "它们",
    "他们",
    "their",
    "they",
)


def builds_on_earlier(draft: Draft) -> str:
    """ "fragment" changes the earlier question, "narrows" is a new one about its rows, and "" owes it nothing."""
    words = draft.words
    cued = bool(words.all("again", "breakdown") or words.tagged("not", "drop")) or words.items[0].kind == "and"
    named = [figure for figure in draft.figures if not figure.implied and not figure.used]
    named += [draft.rank.figure] if draft.rank and draft.rank.figure and not draft.rank.figure.implied else []
    asks = bool(
        words.all("which", "when", "howmuch", "list")
        or [i for i in words.all("who") if opens(draft, i)]
        or [i for i in words.all("count") if i.argument in ("", "weak")]
    )
    things = [item for item in draft.things() if not item.qualifies]
    if words.items[0].kind in ("in", "not"):
        # "In the mall stores" only narrows.
        things = [item for item in things if words.before(item, ()).kind != "value"]
    refers = any(item.text in _REFERS_BACK for item in words.items[:5] if item.kind != "among" or item.place < 2) or (
        (words.items[0].kind == "and" or any(i.kind == "is" for i in words.items[-3:]))
        and any(item.text in ("that", "it") for item in words.items[-2:])
    )
    refers = refers or any(i.text in ("that", "it") and words.before(i, ()).text == "of" for i in words.items[:4])
    regroups = words.items[0].kind == "by" and not words.items[0].argument and not named and not asks
    lone = len(things) == 1 and things[0].role == "category" and words.items[-1].text in ("看", "看看", "看下")
    regroups = regroups or (lone and not named and not asks) or bool(_step(draft))
    regroups = regroups or (words.items[-1].text.endswith("呢") and not asks and not things)
    adds = words.items[0].argument == "also" and words.items[0].text in ("add", "also", "include", "加上", "再加")
    adds = adds or any(item.text in word_list("alongside") for item in words.items)
    widens = any(item.kind != "table" for item in widened_things(draft)) and not named and not asks
    if (
        words.tagged("not", "drop")
        or words.tagged("again", "instead")
        or regroups
        or (words.items[0].argument == "only" and draft.filters and not (asks or draft.groups or things))
        or widens
        or (adds and not draft.groups)
    ):
        return "fragment"
    if all(item.asks or item.kind in (*SOFT, "which", "both", "list", "who", "apart") for item in words.items) and (
        words.all("which") or any(item.asks for item in words.items)
    ):
        return "narrows"  # 都是谁
    if named:
        elliptic = words.items[-1].text in ("呢", "?") and any(
            i.text in ("呢", "what about", "how about") for i in words.items
        )
        if cued and (elliptic or not (asks or draft.groups or draft.filters or things)):
            return "fragment"
        return "narrows" if refers else ""
    if things and (asks or draft.groups or not cued):
        return "narrows" if refers else ""
    return "fragment" if cued or not asks or not draft.filters else "narrows" if refers else ""


def doubt_lost_thread(draft: Draft, intent: Intent, earlier: Intent | None, follows: bool) -> None:
    """A question that is answered afresh, though it may have been meant to go on from another."""
    words = draft.words
    opening = words.items[0]
    unasked = opening.argument == "only" and not intent.measures and not words.all("which", "list", "who")
    goes_on = opening.kind == "breakdown" and bool(re.search(r"\b(it|that|this)\b", opening.text))
    if not follows and (goes_on or (opening.kind == "again" and (opening.argument == "instead" or unasked))):
        draft.doubts.append(oddity("no_thread", word=opening.token.text))
    bare = not (
        intent.filters
        or intent.groups
        or words.all("table", "all")
        or (words.all("overall") and not _names_a_figure(intent))
    )
    if earlier and earlier.filters and bare and intent.table == earlier.table and words.chinese:
        draft.doubts.append(oddity("afresh"))


def _names_a_figure(intent: Intent) -> bool:
    return any(each.operand for each in find(intent.measures, Aggregate))


def inherit_filters(draft: Draft, intent: Intent, earlier: Intent) -> Intent:
    if earlier.limit or earlier.tests:
        draft.doubt("refers_to_ranking")
    return replace(intent, filters=(*kept_filters(earlier.filters, intent.filters, False), *intent.filters))


def follow_up(draft: Draft, earlier: Intent, modifiers: tuple[Callable[[Draft], None], ...]) -> Intent:
    earlier = _next_period(draft, after_removals(draft, earlier))
    words = draft.words
    _in_earlier_year(draft, earlier)
    adds = bool(words.tagged("again", "also")) and not words.tagged("again", "instead")
    groups = revised_groups(draft, earlier, adds)
    measures = revised_measures(draft, earlier, adds)
    if words.all("apart", "versus") or words.tagged("by", "after"):
        groups += tuple(compared_values(draft, True, groups))
    if groups and not measures:
        raise CannotComposeError
    new = [found.condition for found in draft.filters]
    if adds:
        new = [widened(condition, earlier.filters) for condition in new]
    old_dates = [c.ref for c in find(earlier, During)] + [b.ref for b in find(earlier, Bucket)]
    if old_dates and not any(i.role == "date" for i in words.all("column")):
        new = [replace(c, ref=old_dates[0]) if isinstance(c, During) else c for c in new]
    if any(isinstance(c, During) for c in new) and any(find(earlier.measures, During)):
        raise CannotComposeError
    contrasts = bool(words.all("than", "versus")) and bool(words.all("period"))
    kept = earlier.filters if contrasts else kept_filters(earlier.filters, tuple(new), adds)
    draft.filters = [Filter(_stand_in(c), c) for c in kept] + [
        replace(f, condition=c) for f, c in zip(draft.filters, new, strict=True)
    ]
    if words.all("share", "change", "lag", "running", "than", "versus") and measures:
        rated = adds and words.tagged("share", "rate") and not draft.outputs()
        counted = (Aggregate("count", earlier.table),)
        measures = (
            (*measures, *modified(draft, counted, groups, modifiers))
            if rated
            else modified(draft, measures, groups, modifiers)
        )
        groups = tuple(d for group in draft.groups for d in group.dimensions)
    tests = revised_tests(draft, earlier, groups, measures)
    measures = _as_extreme(draft, earlier, measures)
    intent = replace(
        earlier,
        table=blocks.home_of(measures[0]) if measures else earlier.table,
        columns=() if measures else earlier.columns,
        groups=groups,
        measures=measures,
        filters=tuple(found.condition for found in draft.filters),
        tests=tests,
        words=(*earlier.words, *((i.ref, i.token.text) for i in words.all("column"))),
    )
    return reordered(draft, earlier, _with_new_limit(draft, intent))


def _as_extreme(draft: Draft, earlier: Intent, measures: tuple[Measure, ...]) -> tuple[Measure, ...]:
    """After an average, "and the max?" asks for another statistic, not for the highest average."""
    rank, last = draft.rank, measures[-1] if measures else None
    named = rank and rank.item.text in ("max", "min", "maximum", "minimum") and not rank.stated
    if not (rank and isinstance(last, Aggregate) and last.operand and (named or not earlier.groups)):
        return measures
    if rank.column or rank.stated or draft.things() or draft.groups or draft.words.all("which", "who", "rows"):
        return measures
    draft.rank, draft.doubts = None, []
    return (replace(last, function="max" if rank.descending else "min"),)


def _with_new_limit(draft: Draft, intent: Intent) -> Intent:
    """ "Make it 5" after a top three, or after a question with one bound."""
    numbers = list(draft.words.free("number"))
    tests: list[Compare | blocks.Test] = [*find(intent, Compare), *find(intent, blocks.Test)]
    bounds = [each for each in tests if isinstance(each.value, int | float)]
    if len(numbers) == len(bounds) == 1 and not intent.limit and bounds[0].upper is None and draft.words.all("again"):
        claim(*numbers)
        value = numbers[0].sense.data.value
        changed: Intent = each_part(
            intent, type(bounds[0]), lambda old: replace(old, value=value) if old == bounds[0] else old
        )
        return changed
    if not intent.limit or len(numbers) != 1 or not float(numbers[0].sense.data.value).is_integer():
        return intent
    claim(*numbers)
    return replace(intent, limit=max(int(numbers[0].sense.data.value), 1))


def _step(draft: Draft) -> re.Match[str] | None:
    said = (item.text for item in draft.words.items if item.kind not in ("again", "and", "mark"))
    return _STEP.fullmatch("".join(text + " " * text.isascii() for text in said).strip())


def _next_period(draft: Draft, earlier: Intent) -> Intent:
    """ "And the year after?" and 前一个月呢 count from the period of the question before."""
    words = draft.words
    step = _step(draft)
    periods = [c for c in earlier.filters if isinstance(c, During) and c.start and c.end and not c.negated]
    if not step or len(periods) != 1:
        return earlier
    months = _MONTHS[step["grain"] or step["unit"] or "year"] * (1 if step["on"] or step["later"] else -1)
    start, end = (plus_months(date.fromisoformat(day or ""), months) for day in (periods[0].start, periods[0].end))
    length = (end.year - start.year) * 12 + end.month - start.month
    grain: Grain = "year" if (length, start.month) == (12, 1) else "month" if length == start.day == 1 else "range"
    name = label(Period((0, 0), start, end, grain), draft.language)
    moved = During(periods[0].ref, start.isoformat(), end.isoformat(), name)
    claim(*words.items)
    draft.filters, draft.groups, draft.figures, draft.rank = [], [], [], None
    draft.assumptions, draft.doubts = [], []
    return replace(earlier, filters=tuple(moved if c is periods[0] else c for c in earlier.filters))


def _in_earlier_year(draft: Draft, earlier: Intent) -> None:
    """After March 2025, "and April?" is April 2025."""
    spans = [c for c in earlier.filters if isinstance(c, During) and c.start and c.end and not c.negated]
    years = {(date.fromisoformat(c.end or "") - timedelta(1)).year for c in spans}
    years |= {date.fromisoformat(c.start or "").year for c in spans}
    for found in periods_of(draft) if len(years) == 1 else ():
        period, old = found.item.sense.data, found.condition
        if period.assumed_year and period.start and period.end and isinstance(old, During):
            start, end = (plus_months(day, 12 * (min(years) - period.start.year)) for day in (period.start, period.end))
            draft.assumptions = [said for said in draft.assumptions if said.key != "query.took_period"]
            found.condition = during(draft, old.ref, found.item, replace(period, start=start, end=end, relative=False))


def _stand_in(condition: Condition) -> Item:
    """An item for a filter of the earlier question, which has no words in this one."""
    if not isinstance(condition, During) or not condition.start or not condition.end:
        return EDGE
    span = Period((0, 0), date.fromisoformat(condition.start), date.fromisoformat(condition.end), "range")
    return Item(-1, EDGE.token, Sense("period", data=span), None, used=True)
