"""A figure that a request defines, as in "margin is price less cost", is spelt out wherever the request names it."""

import re
from functools import partial

from sumwise.analysis import phrasings, words
from sumwise.analysis.context import Context
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import has, pattern, without
from sumwise.messages import language_of, text
from sumwise.query.intent import Combined, Compare, Formula, find


def with_definitions(request: str, context: Context) -> str:
    request = _with_named_rows(request, context)
    if not has(phrasings.ARITHMETIC, request):
        return request
    parts = pattern(f"({words.SENTENCE_END}|{words.COMMA}|{words.BEFORE_NEXT_STEP})").split(request)
    for place in range(0, len(parts), 2):
        piece = pattern(words.LEAD_IN).sub("", parts[place]).strip()
        for match in filter(None, (pattern(source).search(piece) for source in phrasings.DEFINES)):
            if not (formula := _formula(match["formula"], context)):
                continue
            before, after = "".join(parts[:place]), "".join(parts[place + 1 :])
            if (rate := pattern(phrasings.A_RATE).search(match["name"])) and match[0].endswith(")"):
                asked = piece[: match.start("name") + rate.start()] + formula + piece[match.end() :]
                rest = _spelt_out(rate[0], formula, after)
                return with_definitions(before + parts[place].replace(piece, asked) + rest, context)
            if name := _name(match["name"], f"{before}\n{after}", context):
                is_whole = match[0] == piece and not has(phrasings.BY_A_GROUP, match["name"])
                asked = piece[: match.end("name")] + piece[match.end() :]
                rest = before + "".join(parts[place + 2 :]) if is_whole else before + asked + after
                rest = _for_its_pronoun(rest, formula) if is_whole and not before else rest
                return with_definitions(_spelt_out(name, formula, rest).strip(" ,，"), context)
            if (
                match[0] == piece
                and has(phrasings.DEFINING_VERB, piece)
                and not has(phrasings.BY_A_GROUP, match["name"])
            ):
                for source, plain in phrasings.THE_DEFINED:
                    if used := pattern(source).search(rest := "".join(parts[place + 2 :])):
                        return before + rest[: used.start()] + plain.format(formula) + rest[used.end() :]
    return request


def _for_its_pronoun(rest: str, formula: str) -> str:
    """The "it" of "show it per crew", straight after a definition."""
    return pattern(phrasings.SHOWS_THE_DEFINED).sub(lambda verb: f"{verb[1]} {formula}", rest)


def _with_named_rows(request: str, context: Context) -> str:
    """After "treat orders over 500 as large", "large orders" are "orders over 500"."""
    first, *rest = pattern(f"{words.SENTENCE_END}|{words.COMMA}").split(request, maxsplit=1)
    for match in filter(None, (pattern(source).match(first) for source in phrasings.NAMES_ROWS)):
        if not rest or match["name"].lower() not in rest[0].lower():
            continue
        subject, language = read_subject(match["rows"], context), language_of(request)
        table = subject.intent.table
        rows = (
            match["rows"] if subject.tables else text("analysis.rows_where", language, rows=table, test=match["rows"])
        )
        chosen = read_subject(rows, context)
        if chosen.unexplained or not any(find(chosen.intent.filters, Compare)):
            continue
        nouns = "".join(rf"(?: ?{re.escape(item.token.text)}s?)?" for item in chosen.items if item.kind == "table")
        name = re.escape(match["name"]).join(["\\b", "s?\\b"] if language == "en" else ["", ""])
        share = text("analysis.share_of", language, rows=rows)
        mentions = pattern(f"{name}(?P<rate>{phrasings.AS_A_RATE})?{nouns}")
        return mentions.sub(partial(_rows_or_share, rows, share), rest[0])
    return request


def _rows_or_share(rows: str, share: str, mention: re.Match[str]) -> str:
    return share if mention["rate"] else rows


def _spelt_out(name: str, formula: str, request: str) -> str:
    return _mentions(name).sub(lambda _: formula, request)


def _mentions(name: str) -> re.Pattern[str]:
    source = rf"\b{re.escape(name)}s?\b" if name.isascii() else re.escape(name)
    return re.compile(source + phrasings.NAMES_ANOTHER, re.IGNORECASE)


def _formula(said: str, context: Context) -> str:
    """Its words, if they are arithmetic on the data's figures and nothing else."""
    said = without(said, phrasings.FORMULA_FILLER)
    for source, plain in phrasings.PLAIN_ARITHMETIC:
        said = pattern(source).sub(plain, said)
    subject = read_subject(said, context)
    computes = any(find(subject.intent, Formula)) or any(find(subject.intent, Combined))
    return said if computes and not (subject.unexplained or subject.intent.groups or subject.intent.filters) else ""


def _name(said: str, elsewhere: str, context: Context) -> str:
    """The longest end of the words before a formula that the request uses again, and that is no column's name."""
    starts = [word.start() for word in re.finditer(r"[a-zA-Z]+|[^\x00-\x7f](?=.)", said)]
    for name in (said[start:].strip() for start in starts):
        items = read_subject(name, context).items
        is_taken = any(item.is_thing and item.sense.cost <= 0 for item in items) or has(phrasings.OPENS_NO_NAME, name)
        if _mentions(name).search(elsewhere) and not is_taken:
            return "" if len(items) == 1 and items[0].is_number_column and items[0].ref.column == name else name
    return ""
