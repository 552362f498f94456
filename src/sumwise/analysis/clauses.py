"""Splits a request into the clauses that each ask for something, with the conditions and wishes that go with them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from sumwise.analysis.words import (
    asking,
    attaching,
    changing,
    drawing,
    has,
    ordering,
    outlying,
    pattern,
    pointing,
    purposes,
    remarking,
    splitting,
    without,
)
from sumwise.messages import language_of, text

_PIECES_LOOKED_BACK = 3
_OPENING = "\n"  # the joint before the first piece

Apart = Callable[[str, str, str], bool]  # whether the phrases before and after a joint are questions of their own


@dataclass
class Clause:
    text: str
    conditions: list[str] = field(default_factory=list)  # from clauses before it, such as "keep orders over 5000"
    chart: str = ""  # the words that ask for a chart
    cleaning: list[str] = field(default_factory=list)  # from clauses before it, such as "drop duplicates"
    continues: bool = False  # it is about the rows of the clause before, though no word says so
    is_heading: bool = False  # it opens the request and ends in a colon
    marked: list[str] = field(default_factory=list)  # "the busiest month", which its chart is to mark
    is_aside: bool = False  # a word such as "separately" sets it off from what came before
    runs_on: bool = False  # only a comma or a 和 stands between it and the clause before
    is_wanted: bool = False  # it followed an "I need"
    is_drawn: bool = False  # its verb was "plot" or the like

    @property
    def question(self) -> str:
        return ("，" if language_of(self.text) == "zh" else ", ").join([*self.conditions, self.text])


def split_request(request: str, apart: Apart = lambda *_: False) -> list[Clause]:
    """At least one clause, unless the request asks for nothing but a chart or for files to be opened."""
    clauses: list[Clause] = []
    conditions: list[str] = []
    cleaning: list[str] = []
    waiting = Clause("")  # what was said ahead of the clause that it belongs to
    pieces = list(_pieces(request, apart))
    parted = _parted(pieces, apart)
    questions = [_asks(piece) or is_parted for (_, piece), is_parted in zip(pieces, parted, strict=True)]
    for place, (joint, piece) in enumerate(pieces):
        owner = clauses[-1] if clauses and not waiting.text else waiting
        waiting.is_aside |= has(splitting.ASIDE, joint)
        waiting.runs_on = (
            waiting.runs_on
            if waiting.text
            else not (without(joint, splitting.COMMA, splitting.LIST_JOINER) or _ends(joint))
        )
        is_drawn = has(drawing.DRAWING_VERB, piece) or has(drawing.CHART_OF, piece)
        if clauses and not waiting.text:
            clauses[-1].marked += _marked_periods(piece)
        piece = _take_wishes(piece, owner, waiting)
        asks = is_drawn or has(splitting.WANTS, joint) or _asks(piece) or parted[place] or _is_charted(pieces, place)
        if not piece or has(drawing.WANTS_REPORT, piece):
            continue
        if clauses and has(attaching.ONLY_THEIR_NAMES, piece) and has(asking.ASKS_WHICH, clauses[-1].text):
            continue
        if clauses and has(remarking.LIFTS_CONDITIONS, piece):
            clauses[-1].conditions, clauses[-1].is_aside = [], True
            continue
        if clauses and has(remarking.SETS_APART, joint):
            conditions = []
        if cleans := pattern(f"{purposes.DEDUPLICATES}|{purposes.FILLS_BLANKS}").search(piece):
            step, piece = re.split("之?后|$", piece[cleans.end() :], maxsplit=1)
            cleaning.append(cleans.string[: cleans.end()] + step)
            if not piece:
                continue
        is_last = not any(questions[place + 1 :])
        if not is_last and has(attaching.OPENS_FILES, piece):
            continue
        if not is_last and not clauses and has(attaching.JOINS_TO, piece) and not _asks(piece):
            conditions.append(without(piece, attaching.JOINS_TO))
        elif not is_last and not clauses and (_only_narrows(piece) or _sets_the_rows(piece)):
            conditions.append(_as_condition(piece))
        elif not is_last and _opens_a_step(piece, joint, pieces[place + 1][0]):
            waiting.text += _as_condition(piece) + comma_for(piece)
        elif not (is_last or clauses or waiting.text) and has(splitting.COLON, pieces[place + 1][0]):
            clauses.append(Clause(piece, list(conditions), waiting.chart, list(cleaning), is_heading=True))
            waiting = Clause("")
        elif clauses and has(changing.ONLY_WHY, piece) and has(changing.CHANGE, clauses[-1].text):
            clauses[-1].text += comma_for(piece) + piece
        elif not is_last and _leads_on(piece, joint, *pieces[place + 1]):
            waiting.text += piece + comma_for(piece)
        elif (
            clauses
            and not (waiting.text or clauses[-1].is_heading)
            and (_refines(piece, joint) or not (asks or _ends(joint)))
        ):
            clauses[-1].text += (comma_for(piece) if _ends(joint) else joint) + piece
            clauses[-1].chart, waiting.chart = f"{clauses[-1].chart} {waiting.chart}".strip(), ""
        elif not is_last and (_only_narrows(piece) or not (asks or _ends(pieces[place + 1][0]))):
            waiting.text += piece + comma_for(piece)
        else:
            is_exempt = (waiting.is_aside or _ends(joint)) and bool(clauses) and has(pointing.ALL_ROWS, piece)
            clauses.append(Clause(waiting.text + piece, [] if is_exempt else [*conditions], waiting.chart, [*cleaning]))
            clauses[-1].is_aside = waiting.is_aside
            clauses[-1].runs_on = waiting.runs_on
            clauses[-1].is_wanted, clauses[-1].is_drawn = has(splitting.WANTS, joint), is_drawn
            waiting = Clause("")
    if len(clauses) == 2 and clauses[0].is_heading and not _asks(clauses[1].text):
        clauses = [replace(clauses[0], text=clauses[0].text + comma_for(request) + clauses[1].text)]
    if cleaning and (not clauses or clauses[-1].cleaning != cleaning):
        clauses.append(Clause(comma_for(request).join(cleaning), conditions, cleaning=cleaning))
    return clauses


def single_clause(question: str) -> Clause:
    """A question that is not to be split, with its wish for a chart set apart."""
    clauses = split_request(question)
    return clauses[0] if len(clauses) == 1 else Clause(question.strip(), chart=question)


def _marked_periods(piece: str) -> list[str]:
    """Those of a wish such as "with the best and worst months called out"."""
    marks = pattern(drawing.MARKS_EXTREMES).search(piece)
    if not marks or not (grain := pattern(drawing.MARKED_GRAIN).search(marks[0])):
        return []
    ends = {"analysis.highest_period": drawing.PEAKS, "analysis.lowest_period": drawing.TROUGHS}
    return [text(key, language_of(piece), grain=grain[0]) for key, source in ends.items() if has(source, marks[0])]


def _parted(pieces: list[tuple[str, str]], apart: Apart) -> list[bool]:
    """Whether each piece is a question though it has no verb, as it cannot be one with a piece near it."""
    parted = [False] * len(pieces)
    for place, (joint, piece) in enumerate(pieces):
        for before in reversed(range(max(place - _PIECES_LOOKED_BACK, 0), place)):
            if apart(pieces[before][1], joint, piece):
                parted[before] = parted[place] = True
                break
            if parted[before] and not has(pointing.THE_SAME, pieces[before][1]):
                break
    return parted


def _is_charted(pieces: list[tuple[str, str]], place: int) -> bool:
    """Whatever a chart is wished of is a question, also where the wish stands by itself after it."""
    piece, following = (each[1] if each else "" for each in (*pieces[place : place + 2], None)[:2])
    is_wish = has(drawing.CHART_WISH, following) and not without(following, drawing.CHART_WISH, asking.FILLER)
    return (is_wish or has(drawing.CHART_WISH, piece)) and not has(f"{attaching.REFINES}|{attaching.NARROWS}", piece)


def _leads_on(piece: str, joint: str, next_joint: str, following: str) -> bool:
    """Whether a piece only says what the next one is about, as "and for the best shop" does."""
    if has(splitting.WANTS, joint):
        return False
    if has(attaching.GROUPS, piece):
        return _ends(joint) or not _ends(next_joint)  # at the end of a sentence it belongs to that one
    if _ends(next_joint):
        return False
    if has(outlying.OUTLIERS, following) and not without(piece, outlying.OUTLIER_METHOD, asking.FILLER):
        return True
    if has(outlying.ALL_BUT, piece) and not has(f"{asking.QUESTION_OR_VERB}|(?<![这那])几|平均", piece):
        return True
    if joint != _OPENING and has(attaching.AMONG_THESE, piece) and not has(asking.QUESTION_OR_VERB, piece):
        return True
    if has(attaching.TOPIC, piece) and not has(asking.QUESTION_OR_VERB, piece):
        is_new = _ends(joint) or has(splitting.JOINER, joint)
        return is_new or has(f"{pointing.POINTS_BACK}|{ordering.HIGHEST}|{ordering.LOWEST}", piece)
    if has(splitting.JOINER, next_joint):  # "the best shop, then by month", with no comma before its "then"
        return (
            has(attaching.RANKED_TOPIC, piece)
            and not has(splitting.COMMA, next_joint)
            and not has(splitting.JOINER, joint)
        )
    return has(attaching.RANKED_TOPIC, piece) and (
        has(attaching.OPENS_A_BREAKDOWN, following) or has(attaching.WITHIN_IT, piece)
    )


def _opens_a_step(piece: str, joint: str, next_joint: str) -> bool:
    """After a full stop or a "then", a clause that only chooses rows does so for what follows it."""
    is_new = _ends(joint) or has(splitting.JOINER, joint)
    chooses = has(f"{attaching.LEAVES_OUT}|{attaching.NARROWING_VERB}|{attaching.ONLY}", piece) and _only_narrows(piece)
    return is_new and chooses and not _ends(next_joint) and not has(f"{pointing.POINTS_BACK}|{outlying.ALL_BUT}", piece)


def _refines(piece: str, joint: str) -> bool:
    if has(outlying.ALL_BUT, piece) and has(f"{asking.QUESTION_OR_VERB}|(?<![这那])几|平均|合计", piece):
        return False
    if has(remarking.BY_A_DATE, piece):
        return True
    return has(attaching.REFINES, piece) and not (has(splitting.JOINER, joint) and has(splitting.OWN_BREAKDOWN, piece))


def _take_wishes(piece: str, earlier: Clause, coming: Clause) -> str:
    """The piece without its wishes. They go to the clause before if the piece says nothing else."""
    piece = pattern(drawing.BARE_CHART).sub(r"a \1\2 chart", piece)
    marks = pattern(drawing.MARKS_EXTREMES).search(piece)
    rest = piece[: marks.start()] if marks else piece
    wishes = [wish[0] for wish in pattern(drawing.CHART_WISH).finditer(rest)]
    if wishes or marks or has(drawing.DRAWING_VERB, rest):
        about = without(rest, drawing.CHART_WISH, drawing.DRAWING_VERB)
        # 趋势图 is both a chart and what is asked for.
        trend = without(rest, drawing.TREND_CHART, drawing.CHART_WISH, drawing.DRAWING_VERB)
        opens = bool(wishes) and not without(rest[: rest.find(wishes[0])], drawing.DRAWING_VERB, asking.FILLER)
        trend = without(trend, *[drawing.AFTER_A_WISH] * opens)
        rest = without(trend, drawing.LEFT_BY_A_WISH) if without(about, asking.FILLER, splitting.JOINER) else ""
        owner = coming if rest else earlier
        owner.chart = " ".join(filter(None, [owner.chart, *wishes]))
    return rest


def _pieces(request: str, apart: Apart) -> Iterator[tuple[str, str]]:
    """The stretches between punctuation and joining words, each with what stood before it."""
    request = (
        pattern(splitting.LIST_NUMBER).sub("\n", request)
        if len(pattern(splitting.LIST_NUMBER).findall(request)) > 1
        else request
    )
    request = pattern(attaching.ONCE_OPENED).sub(r"\1，", request)
    hidden = pattern(splitting.ENCLOSED).sub(lambda match: "_" * len(match[0]), request)
    start, joint = 0, _OPENING
    joints = (
        rf"(?P<mark>{splitting.SENTENCE_END}|{splitting.COMMA})|\s*(?:{splitting.JOINER}|{splitting.LIST_JOINER})\s*"
    )
    for cut in pattern(joints).finditer(hidden):
        before = pattern(splitting.LEAD_IN).sub("", request[start : cut.start()])
        if cut["mark"] or (before and _starts_anew(before, cut[0], request[cut.end() :], apart)):
            if before:
                yield joint + _wanted(request[start : cut.start()]), before.strip(" :：")
                joint = ""
            start, joint = cut.end(), joint + cut[0]
            joint += lead[0] if (lead := pattern(splitting.LEADING_JOINER).match(request, start)) else ""
    if last := pattern(splitting.LEAD_IN).sub("", request[start:]).strip():
        yield joint + _wanted(request[start:]), last


def _wanted(stretch: str) -> str:
    """The "I need" that makes a request of a bare noun phrase."""
    lead = pattern(splitting.LEAD_IN).match(stretch)
    return wanted[0] if lead and (wanted := pattern(splitting.WANTS).search(lead[0])) else ""


def _starts_anew(before: str, joint: str, after: str, apart: Apart) -> bool:
    joiner = joint.strip()
    after = re.split(
        f"{splitting.SENTENCE_END}|{splitting.COMMA}", pattern(splitting.LEAD_IN).sub("", after), maxsplit=1
    )[0]
    if not has(drawing.MARKS_EXTREMES, before) and pattern(drawing.MARKS_EXTREMES).match(before + joint + after):
        return False
    if has(f"{drawing.MARKED_PERIODS}|{splitting.TWO_COUNTS}", before + joint + after):
        return False
    if has(drawing.MARKS_EXTREMES, before + joint + after) and has(splitting.ENDS_IN_SUPERLATIVE, before):
        return False
    if has(changing.NET_CHANGE, after) and has(changing.CHANGE, before):
        return True
    if has(attaching.NARROWING_VERB, before) and has(attaching.GOES_ON_CHOOSING, after):
        return False
    if has(drawing.CHART_WISH, before) and has(drawing.CHART_WISH, after) and has(splitting.JOINER, joint):
        return True
    if has(splitting.ENDS_IN_SUPERLATIVE, before):
        return has(asking.OPENS_REQUEST, after)
    if apart(before, joint, re.split(rf"{splitting.JOINER}|、", after, maxsplit=1)[0]):
        return True
    if has(splitting.LIST_JOINER, joiner) and not has(splitting.JOINER, joiner):
        return False
    return (
        has(asking.OPENS_REQUEST, after)
        or pattern(drawing.MARKS_EXTREMES).match(after) is not None
        or pattern(drawing.CHART_WISH).match(after) is not None
        or has(splitting.RANKED_PHRASE, after)
        or (joiner.lower() != "and" and _asks(after))
        or (has(attaching.OPENS_FILES, before) and has(attaching.NARROWING_VERB, after))
        or (has(attaching.NARROWING_VERB, before) and _asks(after))
        or (has(splitting.OWN_BREAKDOWN, before) and has(splitting.OWN_BREAKDOWN, after.split(" and ")[0]))
        or (_asks(before) and has(attaching.OPENS_WITH_A_RANKING, after))
        or (has(r"^(?:its|their)\b", after) and has(splitting.OWN_BREAKDOWN, after))
    )


def _asks(piece: str) -> bool:
    if has(drawing.MARKS_EXTREMES, piece):
        return False
    rest = without(piece, drawing.CHART_WISH)
    if has(f"{changing.NET_CHANGE}|{outlying.OUTLIERS}|{purposes.DISTRIBUTION}|{purposes.PIVOT}", rest) and not has(
        attaching.NARROWS, rest
    ):
        return True
    return (
        has(asking.ASKS, rest)
        or has(splitting.RANKED_PHRASE, rest)
        or (has(drawing.DRAWING_VERB, rest) and len(rest) > 5)
    )


def _as_condition(piece: str) -> str:
    piece = without(piece, attaching.ONCE_DONE)
    if verb := pattern(attaching.LEAVES_OUT).search(piece):
        return text("analysis.excluding", language_of(verb[0]), rows=without(piece, attaching.LEAVES_OUT))
    return pattern(attaching.NARROWING_VERB).sub("", piece)


def _only_narrows(piece: str) -> bool:
    if has(f"{outlying.OUTLIERS}|{outlying.BEYOND_THE_SPREAD}", piece):
        return False
    if has(attaching.KEEPS_THOSE, piece):
        return False
    return has(attaching.NARROWS, piece) and not has(
        f"{ordering.HIGHEST}|{ordering.LOWEST}|{attaching.MORE_THAN_A_CONDITION}", piece
    )


def _sets_the_rows(piece: str) -> bool:
    """As 给食堂送的单里 does, though it opens like a request."""
    asks_more = f"{ordering.HIGHEST}|{ordering.LOWEST}|{attaching.MORE_THAN_A_CONDITION}|前\\d|{pointing.EACH}"
    is_named = (has(attaching.AMONG_THESE, piece) and piece.startswith("给")) or has(attaching.SOME_ORDERS, piece)
    return is_named and not has(asks_more, piece)


def _ends(joint: str) -> bool:
    return has(splitting.SENTENCE_END, joint)


def comma_for(piece: str) -> str:
    return "，" if language_of(piece) == "zh" else ", "
