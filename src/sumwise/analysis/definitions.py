"""Finds the names that a request defines, as in "margin is price less cost", and takes the definitions out of it."""

import re

from sumwise.analysis.arithmetic import formula_of, table_of, totals_of
from sumwise.analysis.context import Context
from sumwise.analysis.derived import Definition, spelt_out
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import asking, defining, has, pattern, splitting, without
from sumwise.messages import language_of, text
from sumwise.query.compiling.scope import Scope
from sumwise.query.intent import Compare, Formula, Ref, find
from sumwise.query.parsing.sentence import Item

_NO_PART_OF_A_NAME = ("value", "period", "number", "by", "every", "most", "least", "aggregate", "which", "mark", "of")
_MOST_ITEMS_IN_A_NAME = 4


def with_definitions(request: str, context: Context) -> tuple[str, Context]:
    """The request without its definitions, and the context in which their names are known."""
    plain = request
    for source, form in defining.PLAIN_DEFINITIONS:
        plain = pattern(source).sub(form, plain)
    parts = pattern(f"({splitting.SENTENCE_END}|{splitting.COMMA}|{splitting.BEFORE_NEXT_STEP})").split(plain)
    for place in range(0, len(parts), 2):
        before, after = "".join(parts[:place]), "".join(parts[place + 2 :])
        piece, joint = pattern(splitting.LEAD_IN).sub("", parts[place]).strip(), "".join(parts[place + 1 : place + 2])
        if found := _figure_defined(before, parts[place].removesuffix(piece), piece, joint, after, context):
            return with_definitions(found[0].strip(" ,，"), context.defining([*context.definitions, found[1]]))
        if found := _figure_without_a_name(piece, after, context):
            return with_definitions(before + found[0], context.defining([*context.definitions, found[1]]))
        if found := _rows_named(piece, before + after, context):
            return with_definitions(found[0], context.defining([*context.definitions, found[1]]))
    return request, context


def _figure_defined(
    before: str, lead: str, piece: str, joint: str, after: str, context: Context
) -> tuple[str, Definition] | None:
    for match in filter(None, (pattern(source).search(piece) for source in defining.DEFINES)):
        is_a_factor = "aside" in match.groupdict() and has(defining.ENDS_IN_A_SIGN, piece[: match.start("aside")])
        if is_a_factor or not (formula := formula_of(match["formula"], context)):
            continue
        # "…, that is, a over b" defines the last words of the clause before.
        said = match.groupdict().get("name") or pattern(f"(?:{splitting.COMMA})$").sub("", before)
        if of_one := pattern(defining.OF_ONE).search(said if "aside" not in match.groupdict() else ""):
            said, formula = said[: of_one.start()], _for_all_of_them(formula, of_one["thing"], context)
        name = _name(
            said,
            f"{before}\n{after}" if "name" in match.groupdict() else after,
            has(defining.AN_EQUATION, piece),
            context,
        )
        if (
            whole := pattern(rf"(?:\b[a-z]+ |[^\x00-\x7f]{{2}}){re.escape(name)}").search(said)
            if has(defining.ONLY_A_RATE, name)
            else None
        ):
            after = pattern(rf"(?:{re.escape(whole[0].removesuffix(name))})?{re.escape(name)}").sub(whole[0], after)
            name = whole[0]
        if not name or not (definition := _definition(name, formula, context)):
            continue
        if "name" not in match.groupdict():
            rest = said + joint + after
        elif "aside" in match.groupdict():
            start, end = match.span("aside")
            asked = _named_once(piece[:start].rstrip(), name, formula, context) + piece[end:]
            # "Work out the profit on each job, and total it" asks for the totals alone.
            is_a_step = has(defining.TOTALS_IT, after) and has(defining.DEFINING_VERB, piece)
            rest = before + (_with_its_name(after, name) if is_a_step else lead + asked + joint + after)
        elif has(defining.BY_A_GROUP, said.removesuffix(name)):
            rest = before + said + joint + after
        else:
            rest = before + _with_its_name(after, name)
            # A name that is not used again is asked for, so that the questions after it take it as their figure.
            rest = rest if name.lower() in rest.lower() else before + name + joint + after
        return (rest, definition) if without(rest, asking.FILLER) else None
    return None


def _figure_without_a_name(piece: str, after: str, context: Context) -> tuple[str, Definition] | None:
    """After "we owe them sales times their rate", "that" is the product."""
    name = text("analysis.worked_out", language_of(piece))
    if not has(defining.STATES_A_FORMULA, piece) or (rest := _with_its_name(after, name)) == after:
        return None
    for word in re.finditer(r"\S+", piece):
        if formula := formula_of(piece[word.start() :], context):
            return (rest, definition) if (definition := _definition(name, formula, context)) else None
    return None


def _for_all_of_them(formula: Formula, thing: str, context: Context) -> Formula:
    """The profit on a keg is earned on each of a row's kegs."""
    subject = read_subject(thing, context)
    offered = (sense.ref for item in subject.items for sense in item.token.senses if sense.literal and sense.ref)
    named = (ref for ref in offered if subject.catalog[ref].role == "quantity")
    counts = next(named, None) if all(subject.catalog[ref].role == "level" for ref in find(formula, Ref)) else None
    return Formula("*", counts, formula) if counts else formula


def _named_once(said: str, name: str, formula: Formula, context: Context) -> str:
    """The "stock" of "stock value" is part of the name, though by itself it is a column."""
    ahead = said.removesuffix(name).rstrip()
    last = read_subject(ahead, context).items[-1:] if ahead != said else []
    is_part = last and last[0].sense.ref in set(find(formula, Ref)) and ahead.endswith(last[0].token.text)
    return ahead.removesuffix(last[0].token.text) + name if is_part else said


def _with_its_name(after: str, name: str) -> str:
    """The "it" of "show it per crew", straight after a definition."""
    after = pattern(defining.BY_THE_DEFINED).sub(lambda _: name, after)
    first = pattern(f"{splitting.SENTENCE_END}|{splitting.COMMA}").split(after, maxsplit=1)[0]
    if name.lower() in first.lower():
        return after
    for source, plain in defining.THE_DEFINED:
        if used := pattern(source).search(first):
            return after[: used.start()] + plain.format(name) + after[used.end() :]
    return after


def _definition(name: str, formula: Formula, context: Context) -> Definition | None:
    totals = totals_of(formula, context)
    table = table_of(formula, context)
    catalog = read_subject("", context).catalog
    is_taken = any(ref.column.casefold() == name.casefold() for ref in catalog.fields)
    return Definition(Ref(table, name), formula, totals) if table and not is_taken else None


def _name(said: str, elsewhere: str, is_equated: bool, context: Context) -> str:
    """The longest end of the words before a formula that the request uses again, or else their last noun."""
    said = without(said, defining.DEFINING_VERB)
    rate = pattern(defining.A_RATE).search(said)
    if rate and not read_subject(rate[0].split()[-1], context).groups:
        return rate[0]
    starts = [word.start() for word in re.finditer(r"[a-zA-Z]+|[^\x00-\x7f](?=.)", said)]
    for name in (said[start:].strip() for start in starts):
        items = read_subject(name, context).items
        is_taken = any(item.is_thing and item.sense.cost <= 0 for item in items) or has(defining.OPENS_NO_NAME, name)
        is_taken = is_taken and not (name == said and is_equated)
        source = rf"\b{re.escape(name)}s?\b" if name.isascii() else re.escape(name)
        if has(source, elsewhere) and not is_taken and without(name, asking.FILLER):
            return name
    items = read_subject(said, context).items
    figures = [place for place, item in enumerate(items) if _may_name_a_figure(item)]
    if (per := pattern(defining.A_RATE_INSIDE).search(said)) and not read_subject(per["unit"], context).groups:
        return per[0]
    last: list[str] = []
    for item in reversed(items[: figures[-1] + 1 if figures else None][-_MOST_ITEMS_IN_A_NAME:]):
        is_exact_thing = item.is_thing and item.sense.cost <= 0
        if item.kind in _NO_PART_OF_A_NAME or is_exact_thing or not without(item.text, asking.FILLER, defining.OWNERS):
            if last:
                break
            continue
        last.append(item.token.text)
    start = said.rfind(last[-1]) if last else -1
    name = said[start : said.rfind(last[0]) + len(last[0])] if start >= 0 else ""
    return name if not read_subject(name, context).groups else ""


def _may_name_a_figure(item: Item) -> bool:
    is_a_noun = item.is_number_column or item.kind in ("metric", "absent", "unknown", "share")
    return is_a_noun and not item.token.verbal


def _rows_named(piece: str, rest: str, context: Context) -> tuple[str, Definition] | None:
    """After "treat orders over 500 as large", "large" is a condition."""
    for match in filter(None, (pattern(source).match(piece) for source in defining.NAMES_ROWS)):
        name = match["name"]
        if name.lower() not in rest.lower() or has(asking.ASKS, name):
            continue
        if any(item.sense.ref and item.sense.cost <= 0 for item in read_subject(name, context).items):
            continue
        subject = read_subject(match["rows"], context)
        said = text("analysis.rows_where", language_of(piece), rows=subject.intent.table, test=match["rows"])
        chosen = subject if subject.tables else read_subject(said, context)
        filters, table = chosen.intent.filters, chosen.intent.table
        if chosen.unexplained or not any(find(filters, Compare)):
            continue
        filters = spelt_out(filters, context.definitions)
        test = " AND ".join(Scope(chosen.catalog, table, ()).conditions(filters))
        share = text("analysis.share_of", language_of(piece), rows=without(f"{name} {table}"))
        rest = pattern(f"{re.escape(name)}(?:{defining.AS_A_RATE})").sub(share.replace("\\", r"\\"), rest)
        if table not in read_subject(without(rest, re.escape(name)), context).tables:
            rest = rest.replace(name, without(f"{name} {table}"))
        return rest, Definition(Ref(table, name), test=test, condition=filters[0] if len(filters) == 1 else None)
    return None
