"""Other forms of a question to try first: without its small talk, and with a definition in place of its term."""

from dataclasses import replace
from itertools import pairwise

from sumwise.query.catalog import Catalog
from sumwise.query.linking.tokens import Sense, Token
from sumwise.query.parsing.pass_marks import with_pass_mark
from sumwise.query.parsing.small_talk import without_small_talk, without_the_asker

_SHARE = Token(0, 0, "%", (Sense("share", argument="rate"),))
_IN_FORMULAS = ("aggregate", "filler", "of", "is")
_DESCRIBING = ("aggregate", "howmuch", "count", "verb", "share", "unit", "units", "metric", "absent")


def variants(tokens: list[Token], catalog: Catalog) -> list[list[Token]]:
    asked = _with_nouns(_with_sign_first(without_small_talk(without_the_asker(tokens))), catalog)
    asked = with_pass_mark(
        _with_each_person(_with_denial_first(_without_the_order(_without_either_way(asked)))), catalog
    )
    return [*_with_definition(asked), *_with_formula(asked, catalog), asked]


def _with_nouns(tokens: list[Token], catalog: Catalog) -> list[Token]:
    """ "Cafes that never bought meat" are customers of the kind Cafe."""
    for place, (token, following) in enumerate(pairwise(tokens)):
        kind = token.senses[0].ref if token.senses[0].kind == "value" else None
        plural = (
            token.text.isascii()
            and token.text.lower().endswith(("s", "men"))
            and token.text not in token.senses[0].data
            if kind
            else False
        )
        if kind is None or not plural or kind.table == catalog.main_table or catalog[kind].role != "category":
            continue
        about_them = following.has("that", "who") or any(
            s.argument == "never" for t in tokens[place : place + 4] for s in t.senses
        )
        about_them = about_them or (
            place > 1 and any(t.has("share") for t in tokens[max(place - 3, 0) : place]) and following.verbal
        )
        named = any(s.kind == "table" and s.argument == kind.table and s.cost < 0.5 for t in tokens for s in t.senses)
        if about_them and not named and catalog.joins.is_below(catalog.main_table, kind.table):
            noun = Token(token.end, token.end, "", (Sense("table", argument=kind.table),))
            return [*tokens[: place + 1], noun, *tokens[place + 1 :]]
    return tokens


def _with_denial_first(tokens: list[Token]) -> list[Token]:
    """在收款记录里找不到 and 一条收款记录都没有 are 没有收款记录."""
    for place, denial in enumerate(tokens):
        start = place
        while start and tokens[start - 1].senses[0].kind in ("among", "rows"):
            start -= 1
        if not start or not tokens[start - 1].has("table") or not any(s.argument == "never" for s in denial.senses):
            continue
        closes = place + 1 == len(tokens) or tokens[place + 1].has("of", "mark")
        opening = "".join(token.text for token in tokens[max(start - 3, 0) : start - 1])
        is_sought = denial.text.endswith("不到") and opening.endswith("在")
        if closes and (is_sought or (denial.text.startswith(("都", "也")) and opening[-2:-1] == "一")):
            kept = tokens[: start - (2 if is_sought else 3)]
            return [*kept, denial, tokens[start - 1], *tokens[place + 1 :]]
    return tokens


def _without_the_order(tokens: list[Token]) -> list[Token]:
    """A change is the later period less the earlier, so a closing 10月减9月 adds nothing."""
    kept = tokens[:-1] if tokens and tokens[-1].text == ")" else tokens
    if len(kept) < 7 or kept[-4].text not in (",", "(") or not kept[-2].has("minus"):
        return tokens
    starts = [sense.data.start for token in (kept[-3], kept[-1]) for sense in token.senses if sense.kind == "period"]
    is_repeated = sum(token.has("period") for token in kept[:-4]) == 2
    return kept[:-4] if is_repeated and len(starts) == 2 and all(starts) and starts[0] > starts[1] else tokens


def _without_either_way(tokens: list[Token]) -> list[Token]:
    """ "Paid or not" leaves out no row."""
    for place in range(1, len(tokens) - 2):
        said = [token.text.lower() for token in tokens[place - 1 : place + 4]]
        if said[0] in (",", "(", "whether") and said[2:4] == ["or", "not"] and said[4:] in ([], [","], [")"], ["?"]):
            return [*tokens[: place - 1], *tokens[place + 3 + (said[4:] == [")"]) :]]
    return tokens


def _with_each_person(tokens: list[Token]) -> list[Token]:
    """What is "totalled per person", or sorted, has a row for each."""
    has_rows = any(token.has("direction", "sort") or token.text.startswith("totall") for token in tokens)
    is_split = any(token.has("by") or any(s.argument == "avg" for s in token.senses) for token in tokens)
    for place, token in enumerate(tokens if has_rows and not is_split else ()):
        if token.text.lower() == "per person":
            each = replace(token, text="each", senses=(Sense("by", argument="each"),))
            person = replace(token, text="person", senses=(Sense("rows", argument="people"),))
            return [*tokens[:place], each, person, *tokens[place + 1 :]]
    return tokens


def _with_sign_first(tokens: list[Token]) -> list[Token]:
    """在平均以上 is 高于平均."""
    for place, (average, closing) in enumerate(pairwise(tokens)):
        if closing.text in ("以上", "以下") and any(sense.argument == "avg" for sense in average.senses):
            sign = replace(closing, senses=(Sense("compare", argument=">" if closing.text == "以上" else "<"),))
            return [*tokens[:place], sign, average, *tokens[place + 2 :]]
    return tokens


def _with_definition(tokens: list[Token]) -> list[list[Token]]:
    """A formula or a condition in brackets stands in for the rate before it."""
    texts = [token.text for token in tokens]
    if "(" not in texts[1:] or ")" not in texts[texts.index("(", 1) :]:
        return []
    start = texts.index("(", 1)
    end = texts.index(")", start)
    inside, term = tokens[start + 1 : end], start
    while term > 0 and tokens[term - 1].has("metric", "absent", "unknown", "share"):
        term -= 1
    term -= term > 0 and tokens[term].has("share") and not tokens[term].has("metric")
    if term == start:
        return []
    if any(t.has("divide", "part_of", "share", "minus", "times", "ratio") or t.text == "/" for t in inside):
        return [[*tokens[:term], *inside, *tokens[end + 1 :]]]
    name = "".join(texts[term:start]).lower()
    if tokens[term].has("metric") and any(t.has("among") or t.text == "per" for t in inside):
        # It spells out a standard metric, which the answer defines in its turn.
        return [[*tokens[:start], *tokens[end + 1 :]]]
    if name.endswith(("率", "rate")) and any(token.has("compare", "after", "value") for token in inside):
        condition = [token for token in inside if token.text.lower() not in name or token.has("value")]
        return [[*tokens[:term], *condition, _SHARE, *tokens[end + 1 :]]]
    return []


def _with_formula(tokens: list[Token], catalog: Catalog) -> list[list[Token]]:
    """A division that closes a question says how to work out the figure that the rest only describes."""

    def is_figure(token: Token) -> bool:
        return any(s.kind == "column" and s.ref and catalog[s.ref].numeric for s in token.senses)

    starts = [place for place, token in enumerate(tokens[:-1]) if token.text in (",", "(", ":", "?") and place]
    if not starts:
        return []
    asked, formula = tokens[: starts[-1]], [t for t in tokens[starts[-1] + 1 :] if t.text not in (")", "?", "。", "用")]
    signs = [
        place for place, token in enumerate(formula) if token.has("divide") or token.text in ("/", "除", "over", "比")
    ]
    if len(signs) != 1 or not (any(map(is_figure, formula[: signs[0]])) and any(map(is_figure, formula[signs[0] :]))):
        return []
    if any(token.has("number", "compare", "and") and token.text != "一" for token in asked) or not all(
        is_figure(token) or token.has(*_IN_FORMULAS) or token is formula[signs[0]] for token in formula
    ):
        return []
    described = {place for place, token in enumerate(asked) if is_figure(token) or token.senses[0].kind in _DESCRIBING}
    described |= {
        place - 1
        for place in described
        if place and asked[place - 1].has("by") and not asked[place].has("absent", "unknown")
    }
    if any(asked[place].senses[0].argument in ("entity", "category", "value") for place in described):
        return []
    kept = [token for place, token in enumerate(asked) if place not in described]
    return [[*kept, tokens[starts[-1]], *formula] if kept else formula] if described else []
