"""Splits a request into the clauses that each ask for something, with the conditions and wishes that go with them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from sumwise.analysis import words
from sumwise.analysis.words import has, pattern, without
from sumwise.messages import language_of, text


@dataclass
class Clause:
    text: str
    conditions: list[str] = field(default_factory=list)  # from clauses before it, such as "keep orders over 5000"
    chart: str = ""  # the words that ask for a chart
    cleaning: list[str] = field(default_factory=list)  # from clauses before it, such as "drop duplicates"
    continues: bool = False  # it is about the rows of the clause before, though no word says so

    @property
    def question(self) -> str:
        return ("，" if language_of(self.text) == "zh" else ", ").join([*self.conditions, self.text])


def split_request(request: str) -> list[Clause]:
    """At least one clause, unless the request asks for nothing but a chart or for files to be opened."""
    clauses: list[Clause] = []
    conditions: list[str] = []
    cleaning: list[str] = []
    waiting = Clause("")  # what was said ahead of the clause that it belongs to
    pieces = list(_pieces(request))
    for place, (joint, piece) in enumerate(pieces):
        owner = clauses[-1] if clauses and not waiting.text else waiting
        is_drawn = has(words.DRAWING_VERB, piece)
        piece = _take_wishes(piece, owner, waiting)
        asks = is_drawn or _asks(piece)
        if not piece or has(words.WANTS_REPORT, piece):
            continue
        if cleans := pattern(f"{words.DEDUPLICATES}|{words.FILLS_BLANKS}").search(piece):
            step, piece = re.split("之?后|$", piece[cleans.end() :], maxsplit=1)
            cleaning.append(cleans.string[: cleans.end()] + step)
            if not piece:
                continue
        is_last = not any(_asks(later) for _, later in pieces[place + 1 :])
        if not is_last and has(words.OPENS_FILES, piece):
            continue
        if not is_last and not clauses and _only_narrows(piece):
            conditions.append(_as_condition(piece))
        elif clauses and has(words.ONLY_WHY, piece) and has(words.CHANGE, clauses[-1].text):
            clauses[-1].text += comma_for(piece) + piece
        elif not is_last and (has(words.GROUPS, piece) or (_only_narrows(piece) and has(words.POINTS_BACK, piece))):
            waiting.text += piece + comma_for(piece)
        elif clauses and not waiting.text and (has(words.REFINES, piece) or not (asks or _ends(joint))):
            clauses[-1].text += (comma_for(piece) if _ends(joint) else joint) + piece
        elif not is_last and (_only_narrows(piece) or not (asks or _ends(pieces[place + 1][0]))):
            waiting.text += piece + comma_for(piece)
        else:
            clauses.append(Clause(waiting.text + piece, list(conditions), waiting.chart, list(cleaning)))
            waiting = Clause("")
    if cleaning and (not clauses or clauses[-1].cleaning != cleaning):
        clauses.append(Clause(comma_for(request).join(cleaning), conditions, cleaning=cleaning))
    return clauses


def single_clause(question: str) -> Clause:
    """A question that is not to be split, with its wish for a chart set apart."""
    clauses = split_request(question)
    return clauses[0] if len(clauses) == 1 else Clause(question.strip(), chart=question)


def _take_wishes(piece: str, earlier: Clause, coming: Clause) -> str:
    """The piece without its wishes. They go to the clause before if the piece says nothing else."""
    marks = pattern(words.MARKS_EXTREMES).search(piece)
    rest = piece[: marks.start()] if marks else piece
    wishes = [wish[0] for wish in pattern(words.CHART_WISH).finditer(rest)]
    if wishes or marks or has(words.DRAWING_VERB, rest):
        about = without(rest, words.CHART_WISH, words.DRAWING_VERB)
        # 趋势图 is both a chart and what is asked for.
        trend = without(rest, words.TREND_CHART, words.CHART_WISH, words.DRAWING_VERB)
        rest = trend if without(about, words.FILLER, words.JOINER) else ""
        owner = coming if rest else earlier
        owner.chart = " ".join(filter(None, [owner.chart, *wishes]))
    return rest


def _pieces(request: str) -> Iterator[tuple[str, str]]:
    """The stretches between punctuation and joining words, each with what stood before it."""
    request = (
        pattern(words.LIST_NUMBER).sub("\n", request)
        if len(pattern(words.LIST_NUMBER).findall(request)) > 1
        else request
    )
    hidden = pattern(words.ENCLOSED).sub(lambda match: "_" * len(match[0]), request)
    start, joint = 0, "\n"
    for cut in pattern(rf"(?P<mark>{words.SENTENCE_END}|{words.COMMA})|\s*(?:{words.JOINER}|和|及)\s*").finditer(
        hidden
    ):
        before = pattern(words.LEAD_IN).sub("", request[start : cut.start()])
        if cut["mark"] or (before and _starts_anew(before, request[cut.end() :], cut[0].strip())):
            if before:
                yield joint, before.strip(" :：")
                joint = ""
            start, joint = cut.end(), joint + cut[0]
    if last := pattern(words.LEAD_IN).sub("", request[start:]).strip():
        yield joint, last


def _starts_anew(before: str, after: str, joiner: str) -> bool:
    after = re.split(f"{words.SENTENCE_END}|{words.COMMA}", pattern(words.LEAD_IN).sub("", after), maxsplit=1)[0]
    if has(words.ENDS_IN_SUPERLATIVE, before):
        return has(words.OPENS_REQUEST, after)
    if joiner in ("和", "及"):
        return has(r"[各每].+的.+", before) and has(r"^[各每].+的.+", after)
    return (
        has(words.OPENS_REQUEST, after)
        or pattern(words.MARKS_EXTREMES).match(after) is not None
        or pattern(words.CHART_WISH).match(after) is not None
        or has(words.RANKED_PHRASE, after)
        or (joiner.lower() != "and" and _asks(after))
        or (has(words.OPENS_FILES, before) and has(words.NARROWING_VERB, after))
        or (has(words.NARROWING_VERB, before) and _asks(after))
        or (has(words.OWN_BREAKDOWN, before) and has(words.OWN_BREAKDOWN, after.split(" and ")[0]))
        or (has(r"^(?:its|their)\b", after) and has(words.OWN_BREAKDOWN, after))
    )


def _asks(piece: str) -> bool:
    if has(words.MARKS_EXTREMES, piece):
        return False
    rest = without(piece, words.CHART_WISH)
    return has(words.ASKS, rest) or has(words.RANKED_PHRASE, rest) or (has(words.DRAWING_VERB, rest) and len(rest) > 5)


def _as_condition(piece: str) -> str:
    if verb := pattern(words.LEAVES_OUT).search(piece):
        return text("analysis.excluding", language_of(verb[0]), rows=without(piece, words.LEAVES_OUT))
    return pattern(words.NARROWING_VERB).sub("", piece)


def _only_narrows(piece: str) -> bool:
    return has(words.NARROWS, piece) and not has(f"{words.HIGHEST}|{words.LOWEST}|哪|多少|\\b(?:what|how)\\b", piece)


def _ends(joint: str) -> bool:
    return has(words.SENTENCE_END, joint)


def comma_for(piece: str) -> str:
    return "，" if language_of(piece) == "zh" else ", "
