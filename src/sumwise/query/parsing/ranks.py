"""Superlatives, top N and sorting: what is ranked, by what, and whether it is a rank at all or just a maximum."""

from dataclasses import replace

from sumwise.query.intent import Aggregate, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.counted_behind import add_count
from sumwise.query.parsing.draft import Draft, Figure, Rank
from sumwise.query.parsing.functions import apply_function
from sumwise.query.parsing.implied import by_concept, main_figure
from sumwise.query.parsing.oddities import oddity
from sumwise.query.parsing.rank_keys import ASKERS, PASSED, find_key, neighbour
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim


def read_limits(draft: Draft) -> None:
    """The number in "top 5", "the 3 biggest", 最高的前五笔 and "second highest"."""
    words = draft.words
    superlatives = words.all("most", "least")
    for number in words.free("number"):
        value = number.sense.data
        before, after = words.before(number), words.after(number, SOFT | {"rows", "units"})
        compared = before.kind in ("compare", "to") or after.kind in ("after", "to", "unit", "percentile")
        if (
            compared
            or value.percent
            or value.currency
            or value.value != int(value.value)
            or not 0 < value.value <= 1000
        ):
            continue
        beside = next((item for item in (before, after) if item.is_superlative), None)
        opens = (before.asks or before.kind in ("which", "edge", "list", "who")) and (
            after.is_thing or after.kind in ("grain", "value", "who")
        )
        named = words.before(number, {"filler"}).text == "of" and words.after(number, ()).text.endswith("s")
        opens = opens or (named and after.is_thing and bool(superlatives) and superlatives[0].place > number.place)
        is_picked = words.before(number, ()).text == "the" and after.kind == "value"
        opens = opens or (is_picked and bool(superlatives) and superlatives[0].place > number.place)
        described = words.before(number, ()).text == "的" and words.after(number, ()).kind in (
            "classifier",
            "rows",
            "units",
            "who",
        )
        opens = opens or (described and bool(superlatives) and superlatives[0].place < number.place)
        owner = beside or (superlatives[0] if superlatives and opens else None)
        if before.kind == "which" and any(limit == value.value for limit, _ in draft.limits.values()):
            claim(number)
            continue
        if owner is None and value.ordinal and before.kind == "sort":
            owner = before
        if owner:
            claim(number)
            counts_back = value.ordinal
            draft.limits[owner] = (1, int(value.value) - 1) if counts_back else (int(value.value), 0)


def read_rank(draft: Draft) -> None:
    words = draft.words
    _read_spread(draft)
    superlatives = list(words.free("most", "least"))
    for item in superlatives:
        if _is_extreme_value(draft, item):
            _read_extreme_value(draft, item)
    superlatives = [item for item in words.free("most", "least") if not _only_compares(draft, item)]
    if superlatives:
        _read_superlative(draft, superlatives)
    _read_sorting(draft)


def _only_compares(draft: Draft, item: Item) -> bool:
    """ "How many more" and "lower in May than in June" rank nothing."""
    words = draft.words
    periods = len(words.all("period")) == 2 and bool(words.all("than"))
    by_how_much = (
        item.text in ("多", "少", "高", "低")
        and words.after(item, {"filler"}).text in ("多少", "几")
        and bool(words.all("than"))
        and not words.all("period", "which", "who")
    )
    return (
        by_how_much
        or words.before(item, ()).text == "how many"
        or (periods and item.text.endswith("er") and not draft.things())
    )


def _read_spread(draft: Draft) -> None:
    """ "The gap between the highest and the lowest price"."""
    words = draft.words
    ends, gaps = list(words.free("most", "least")), list(words.free("difference", "minus"))
    figures = draft.outputs()
    if gaps and sorted(end.kind for end in ends) == ["least", "most"] and len({f.operand for f in figures}) <= 1:
        figure = figures[0] if figures else by_concept(draft, ends[0].argument, ends[0])
        if figure and figure.is_bare and not any(i.kind == "column" for i in draft.things()):
            claim(*ends, *gaps, *words.tagged("compare", "between"), *words.free("than"))
            draft.figures = [f for f in draft.figures if f is figure or f not in figures]
            apply_function(draft, figure, gaps[0], "range")


def _has_contender(draft: Draft, item: Item) -> bool:
    """Whether the question names something to be picked out, rather than asking for the highest figure itself."""
    words = draft.words
    closes = words.chinese and any(words.after(i) is EDGE for i in words.all("which"))
    counters = [words.after(i, ()) for i in words.all("which") if i.text.startswith("哪")]
    if any(i.kind in ("classifier", "units", "rows") and i.text not in ("个", "种", "类", "些") for i in counters):
        claim(*(i for i in counters if i.kind == "units"))
        return True
    is_sought = closes and (
        draft.things() or (words.after(item, ()).text == "的" and words.items[-1].text in ("啥", "什么", "哪个"))
    )
    is_one = any(item.text == "which" and words.after(item, ()).text == "one" for item in words.all("which"))
    if is_sought or is_one or any(i.asks or i.text.startswith("哪") for i in draft.things()):
        return True
    if any(i.kind == "table" and words.before(i, ()).text == "哪个" for i in draft.things()):
        return True
    if draft.limits or list(words.free(*ASKERS)) or any(words.is_asked(i) for i in words.free("grain")):
        return True
    things = [i for i in (*draft.things(), *words.free("grain", "rows")) if not draft.figure_at(i.qualifies or EDGE)]
    if any(words.before(i, SOFT - {"is"} | {"value"}).kind == "which" for i in things):
        return True
    figure = draft.figure_at(words.after(item, {"aggregate"}))
    if figure and not words.chinese and (named := words.after(figure.last, ())) in things and not named.token.verbal:
        return True
    if words.chinese:
        return words.after(item, ()).text in ("的", "之", "那", "这") and any(i.place > item.place for i in things)
    listed_with = words.before(item).kind in ("and", "edge") and words.before(item, ()).kind != "has"
    return not listed_with and any(i.place < item.place for i in things)


def _extreme_of(draft: Draft, item: Item) -> tuple[Item, Figure | None]:
    """The word after a superlative, and the figure beside it. "Min, max and average cost" all share one."""
    words = draft.words
    following = next((i for i in words.onward(item, 1, PASSED | {"and"}) if not i.qualifies), EDGE)
    figure = draft.figure_at(following) or draft.figure_at(neighbour(draft, item, -1))
    shared = len(words.all("most", "least", "aggregate")) > 1 and len({f.operand for f in draft.outputs()}) == 1
    return following, figure or (draft.outputs()[0] if shared and not draft.things() else None)


def _is_extreme_value(draft: Draft, item: Item) -> bool:
    words = draft.words
    if item.text.endswith(("more", "er", "less")) and words.all("than"):
        return False
    if _only_compares(draft, item) or (len(item.text) == 1 and words.all("than") and words.all("period")):
        return False
    if item.argument in ("@top", "@often", "@sold") or _has_contender(draft, item):
        return False
    following, figure = _extreme_of(draft, item)
    if following.role in ("date", "year") and not following.used:
        return len(draft.things()) <= 1 + sum(i.kind == "table" for i in draft.things())
    contenders = [f for f in draft.filters if len(getattr(f.condition, "values", ())) > 1]
    if figure and item.argument[:1] not in ("", "@") and isinstance(figure.operand, Ref) and not words.chinese:
        contenders += [] if draft.catalog[figure.operand].means(item.argument) is not None else draft.filters or [None]  # type: ignore[list-item]
    return bool(figure and not figure.built and not contenders) and figure.function in ("", "min", "max", "avg")  # type: ignore[union-attr]


def _read_extreme_value(draft: Draft, item: Item) -> None:
    words = draft.words
    following, figure = _extreme_of(draft, item)
    if following.role in ("date", "year") and not following.used:
        claim(following)
        figure = draft.add(Figure(following, following, following.ref))
    assert figure
    if figure.function == "avg" and words.after(item).kind == "aggregate":
        return
    if figure.used:
        figure = draft.add(replace(figure, used=False))
    claim(item)
    apply_function(draft, figure, item, "max" if item.kind == "most" else "min")


def _read_superlative(draft: Draft, superlatives: list[Item]) -> None:
    words = draft.words
    # In "the top 5 lowest" and 最低的前三 the word with a direction of its own decides.
    item = next((i for i in superlatives if i.argument != "@top"), superlatives[0])
    same = [
        i
        for i in superlatives
        if i is item or i.argument == "@top" or (i.kind, abs(i.place - item.place)) == (item.kind, 1)
    ]
    limit = next((draft.limits[i] for i in same if i in draft.limits), None)
    rank = Rank(item, item.kind == "most", stated=limit is not None)
    rank.limit, rank.offset = limit or (1, 0)
    if not find_key(draft, rank):
        return
    claim(*same)
    if (
        item.argument == "@top"
        and limit is None
        and draft.words.after(item).is_thing
        and draft.words.after(item).text.split(" of ")[0].endswith("s")
    ):
        rank.limit = 10
    draft.rank = rank
    if rank.figure:
        rank.figure.used = True
        ranked = draft.catalog[rank.figure.operand] if isinstance(rank.figure.operand, Ref) else None
        names = {w.text for w in ranked.words} if ranked else set()
        if item.argument == "@best" and words.tagged("share", "rate") and not ranked:
            names = {
                w
                for i in words.all("column", "value")
                if i.kind == "value" or i.role == "flag"
                for w in (i.text, *i.text.split())
            }
            if not names & (word_list("bad_figures") | word_list("good_figures")):
                draft.doubts.append(oddity("best_end", word=item.token.text))
        is_place = names & word_list("low_is_best") and item.argument in ("@best", "@top")
        if is_place or (names & word_list("bad_figures") and item.argument == "@best"):
            rank.descending = not rank.descending


def _read_sorting(draft: Draft) -> None:
    words = draft.words
    markers = list(words.free("sort", "direction"))
    if not markers:
        return
    way = next((item for item in markers if item.kind == "direction"), None)
    bys = [item for item in words.free("by") if not item.argument]
    in_time = all(item.text in word_list("in_time_order") for item in markers)
    if in_time and not (draft.rank or bys) and draft.groups and all(group.grain for group in draft.groups):
        claim(*markers)
        return
    if draft.rank:
        claim(*markers, *bys)
        if draft.rank.item.argument == "@top" and way:
            draft.rank.descending = way.argument == "descending"
        return
    anchors = [(i, 1) for i in bys] + [(i, step) for i in markers for step in ((-1, 1) if words.chinese else (1, -1))]
    rank = Rank(markers[0], False, limit=None)
    for anchor, step in anchors:
        side = next((i for i in words.onward(anchor, step, PASSED | {"direction"}) if not i.qualifies), EDGE)
        if figure := draft.figure_at(side):
            rank.figure = figure
        elif side.kind == "table" and anchor.kind == "by" and len(draft.things()) > 1 and side.text.endswith("s"):
            claim(side)
            rank.figure = add_count(draft, side, side, side)
        elif side.kind == "column" and not (draft.outputs() and side.used):
            rank.column = side.ref
            if len(draft.things()) > 1 and anchor.kind == "by":
                claim(side)
        else:
            continue
        break
    else:
        if draft.outputs():
            rank.figure = draft.outputs()[-1]
        elif not (way and (columns := [i for i in draft.things() if i.kind == "column"])):
            rows = Figure(markers[0], markers[0], built=Aggregate("count", draft.finest_table()), implied=True)
            rank.figure = draft.add(rows) if words.tagged("share", "rate") else main_figure(draft, markers[0])
        else:
            rank.column = columns[0].ref
    if rank.figure or rank.column:
        claim(*markers, *bys)
        is_ranking = any(word in markers[0].text for word in ("rank", "排名", "排行")) or bool(draft.groups)
        rank.descending = way.argument == "descending" if way else bool(rank.figure) and (is_ranking or words.chinese)
        if markers[0] in draft.limits:
            rank.limit, rank.offset = draft.limits[markers[0]]
        if rank.figure:
            rank.figure.used = True
        draft.rank = rank
