"""Superlatives, top N and sorting: what is ranked, by what, and whether it is a rank at all or just a maximum."""

from dataclasses import replace

from sumwise.query.intent import Aggregate, Ref
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.counts import add_count
from sumwise.query.parsing.draft import Draft, Figure, Rank
from sumwise.query.parsing.functions import apply_function
from sumwise.query.parsing.persons import people
from sumwise.query.parsing.plausibility import oddity
from sumwise.query.parsing.sentence import EDGE, SOFT, Item, claim

_SERVED = ("longest ", "司龄", "工龄", "资历")
_ASKERS = ("who", "when", "where")
_PASSED = SOFT | {"number", "aggregate", "value", "term", "period", "every", "sort", "most", "least", "not"}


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
    return words.before(item, ()).text == "how many" or (periods and item.text.endswith("er") and not draft.things())


def _read_spread(draft: Draft) -> None:
    """ "The gap between the highest and the lowest price"."""
    words = draft.words
    ends, gaps = list(words.free("most", "least")), list(words.free("difference", "minus"))
    figures = draft.outputs()
    if gaps and sorted(end.kind for end in ends) == ["least", "most"] and len({f.operand for f in figures}) <= 1:
        figure = figures[0] if figures else draft.by_concept(ends[0].argument, ends[0])
        if figure and figure.is_bare and not any(i.kind == "column" for i in draft.things()):
            claim(*ends, *gaps, *words.tagged("compare", "between"), *words.free("than"))
            draft.figures = [f for f in draft.figures if f is figure or f not in figures]
            apply_function(draft, figure, gaps[0], "range")


def _neighbour(draft: Draft, item: Item, step: int) -> Item:
    for other in draft.words.onward(item, step, _PASSED):
        if not (other.qualifies and step > 0 and draft.figure_at(other.qualifies)) or draft.figure_at(other):
            return other
    return EDGE


def _has_contender(draft: Draft, item: Item) -> bool:
    """Whether the question names something to be picked out, rather than asking for the highest figure itself."""
    words = draft.words
    closes = words.chinese and any(words.after(i) is EDGE for i in words.all("which")) and draft.things()
    if closes or any(i.asks for i in draft.things()):
        return True
    if draft.limits or list(words.free(*_ASKERS)) or any(words.is_asked(i) for i in words.free("grain")):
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
    following = next((i for i in words.onward(item, 1, _PASSED | {"and"}) if not i.qualifies), EDGE)
    figure = draft.figure_at(following) or draft.figure_at(_neighbour(draft, item, -1))
    shared = len(words.all("most", "least", "aggregate")) > 1 and len({f.operand for f in draft.outputs()}) == 1
    return following, figure or (draft.outputs()[0] if shared and not draft.things() else None)


def _is_extreme_value(draft: Draft, item: Item) -> bool:
    words = draft.words
    if item.text.endswith(("more", "er", "less")) and words.all("than"):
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
    if not _find_key(draft, rank):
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


def _find_key(draft: Draft, rank: Rank) -> bool:
    words, item = draft.words, rank.item
    implies = item.argument
    sides = [_neighbour(draft, item, step) for step in ((-1, 1) if words.chinese else (1, -1))]
    markers = [marker for marker in words.free("by") if not marker.argument]
    for marker in markers:
        if figure := draft.figure_at(_neighbour(draft, marker, 1)):
            claim(marker)
            rank.figure = figure
            return True
    served = draft.catalog.nearest("tenure", draft.finest_table()) if item.text.startswith(_SERVED) else []
    if served:
        rank.figure, rank.descending = draft.add(Figure(item, item, served[0][1].ref, implied=True)), True
        return True
    if implies == "@date":
        return _rank_by_time(draft, rank)
    if implies == "@often":
        about = next((i.table for i in draft.things() if i.kind == "table" and len(draft.things()) == 1), "")
        table = (
            draft.event_table(about) if about or item.text not in ("most common", "最常见") else draft.finest_table()
        )
        draft.figures = [f for f in draft.figures if f.used or not (f.first.token.verbal and f.is_bare)]
        rank.figure = next(iter(draft.outputs()), None) or draft.add(
            Figure(item, item, built=Aggregate("count", table))
        )
        return True
    figure = draft.figure_at(sides[0]) or (
        draft.figure_at(sides[1]) if words.chinese or not sides[0].is_thing else None
    )
    verb_figure = draft.figure_at(words.before(item, {"filler"}))
    if figure is None and implies == "@count" and not words.chinese and words.after(item, ()).kind == "in":
        # "Cost the most in repairs" ranks by the cost.
        figure = verb_figure if verb_figure and verb_figure.is_bare else None
    if implies and not implies.startswith("@") and figure is None:
        # "The longest job in words" names what it is ranked by.
        stated = [f for f in draft.outputs() if f.is_bare and words.before(f.first, ()).text in ("in", "on")]
        if stated and stated[0].first.place > item.place:
            rank.figure = stated[0]
            return True
    if implies == "duration" and words.all("change") and draft.outputs():
        rank.figure = figure or draft.outputs()[0]  # the fastest growth takes no time
        return True
    if implies and not implies.startswith("@") and (figure is None or not words.chinese):
        if implied := draft.by_concept(implies, item):
            same = [f for f in draft.outputs() if f.operand == implied.operand and f is not implied and f.function]
            rank.figure = same[0] if same else implied
            implied.used = True
            return True
        if figure is None and (
            implies == "age" or (implies == "duration" and any(i.text == "been" for i in words.items))
        ):
            rank.descending = not rank.descending
            return _rank_by_time(draft, rank)
    if figure is None and words.after(item, ()).argument in ("avg", "median") and not words.chinese:
        # "The highest average order" is about its value.
        figure = next((f for f in draft.outputs() if f.implied and f.function), None)
        claim(*[sides[0]] * bool(figure and sides[0].kind == "table"))
    sides = sides[::-1] if words.chinese and sides[0] is EDGE and implies == "@count" and not draft.outputs() else sides
    paid = words.before(item, {"filler", "of"})
    owes = (
        any(other.text in word_list("owing") for other in words.items)
        and not sides[0].is_thing
        and sides[0].kind != "rows"
    )
    costs = any(other.text in ("cost", "costs") for other in words.items[max(item.place - 3, 0) : item.place])
    deed = words.before(item, {"of"} if words.chinese else ())
    deed = words.before(deed, ()) if deed.text in ("the", "得") else deed
    handed = deed.text in ("took", "made") or (
        deed.argument == "verb" and deed.text[:1] in word_list("handing_money") - {"借"}
    )
    costs = costs or (
        handed and not sides[0].is_thing and sides[0].kind != "rows" and not words.all("rows", "count", "units")
    )
    if figure is None and not draft.outputs() and (owes or costs or (paid.kind, paid.argument) == ("verb", "money")):
        figure = draft.main_figure(item)
    if figure is None and implies in ("@count", "") and (figure := _count_beside(draft, item, sides[0])):
        pass
    elif figure is None and sides[0].role in ("date", "year", "identifier") and implies != "@top":
        rank.column = sides[0].ref
        return True
    if figure is None and implies == "@size" and sides[0].kind == "table" and not words.all("by", "verb"):
        areas = [f for f in draft.catalog.by_table[sides[0].table] if f.numeric and f.means("area") is not None]
        by_area = bool(areas) and draft.choices.pick("size", [(0, True), (0.9 if words.chinese else 0.3, False)])
        figure = draft.add(Figure(item, item, areas[0].ref, implied=True)) if by_area else None
    if figure is None and implies == "@money":
        figure = draft.main_figure(item)
    if figure is None and draft.outputs():
        figure = min(draft.outputs(), key=lambda f: (bool(f.implied), abs(f.first.place - item.place)))
    verb = words.before(words.before(item, ()), ()) if words.before(item, ()).text in ("得", "的") else EDGE
    if figure is None and implies == "@count" and (made := _made_by(draft, verb)):
        figure = draft.add(Figure(item, item, made, implied=True))
    if figure is None and implies == "@count" and not words.all("verb", "change", "share", "howmuch"):
        figure = draft.add(Figure(item, item, built=Aggregate("count", draft.event_table()), implied=True))
    if figure is None and (implies.startswith("@") or not implies) and not words.all("share"):
        sold = implies == "@sold" or (
            implies == "@count" and bool(words.tagged("verb", "sold") + words.tagged("verb", "bought"))
        )
        figure = draft.main_figure(item, "quantity" if sold else "money")
    if figure is None and words.all("share"):
        figure = draft.add(Figure(item, item, built=Aggregate("count", draft.finest_table()), implied=True))
    rank.figure = figure
    return figure is not None


def _made_by(draft: Draft, verb: Item) -> Ref | None:
    """Who 做得最多 made the most pieces, where the data has an output."""
    found = draft.catalog.nearest("output", draft.finest_table(), ("quantity",))
    return found[0][1].ref if found and verb.text in word_list("making") else None


def _count_beside(draft: Draft, item: Item, side: Item) -> Figure | None:
    """ "The most orders", 客户最多."""
    words = draft.words
    if side.kind == "rows" and not side.used:
        claim(side)
        if side.argument == "people" and (persons := people(draft, side)) and persons[0].kind == "table":
            return add_count(draft, side, side, persons[0])
        about = next((i.table for i in draft.things() if i.kind == "table"), "")
        return draft.add(Figure(side, side, built=Aggregate("count", draft.event_table(about))))
    rivals = [i for i in (*draft.things(), *words.free("grain", *_ASKERS)) if i is not side]
    rivals += [f.item for f in draft.filters if len(getattr(f.condition, "values", ())) > 1]
    asked = words.is_asked(side) or side.role in ("date", "year")
    if not side.is_thing or side.used or asked or not rivals or (not item.argument and side.kind != "table"):
        return None
    while (
        not words.chinese
        and not side.token.verbal
        and words.after(side, ()).is_thing
        and not words.after(side, ()).token.verbal
    ):
        side = words.after(side, ())
    claim(side)
    figure = add_count(draft, side, side, side)
    finer = [i.table for i in rivals if i.is_thing and i.table != side.table]
    if finer and draft.catalog.joins.reaches_up(finer[0], side.table):
        figure.built = draft.count_of(side, finer[0])
    return figure


def _rank_by_time(draft: Draft, rank: Rank) -> bool:
    words = draft.words
    named = [i for i in words.all("column") if i.role in ("date", "year")]
    tables = [i.table for i in words.all("table") if draft.catalog.dates(i.table)] or [draft.finest_table()]
    tables.sort(key=lambda table: table != _neighbour(draft, rank.item, 1).table)
    if rank.item.text == "longest" or rank.item.text.startswith(_SERVED):
        # Those who have served longest joined first.
        tables = [i.table for i in people(draft, rank.item) if draft.catalog.dates(i.table)] or tables
    dates = [i.ref for i in named] or [f.ref for f in draft.catalog.dates(tables[0])]
    if dates:
        options = [(0.3 * place, ref) for place, ref in enumerate(dates)]
        rank.column = draft.choices.pick(f"date:{rank.item.place}", options)
        claim(*(i for i in named if i.token.verbal or (words.chinese and abs(i.place - rank.item.place) == 1)))
        return True
    if draft.catalog.tables[tables[0]].keeps_file_order:
        draft.assume("took_file_order")
        return True
    return False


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
        side = next((i for i in words.onward(anchor, step, _PASSED | {"direction"}) if not i.qualifies), EDGE)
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
            rank.figure = draft.main_figure(markers[0])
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
