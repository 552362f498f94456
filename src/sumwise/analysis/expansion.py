"""Rewrites clauses that only the data can tell apart, so that each is one question that says what it is about."""

from dataclasses import dataclass, replace

from sumwise.analysis import words
from sumwise.analysis.clauses import Clause, comma_for
from sumwise.analysis.context import Context
from sumwise.analysis.references import Noun, leading_noun
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import has, pattern, without
from sumwise.messages import language_of, text
from sumwise.query.wording import Wording

_MODIFIER_KINDS = ("change", "lag", "share", "running")


@dataclass(frozen=True)
class _Ranked:
    """A clause, cut around words such as "the best one"."""

    before: str
    words: str
    noun: Noun | None
    by: str  # " by profit"
    after: str
    several: bool


def expanded(clauses: list[Clause], context: Context) -> list[Clause]:
    done: list[Clause] = []
    for clause in (part for whole in clauses for part in _breakdowns(whole, context)):
        if done and (_only_modifies(clause, done[-1], context) or _asks_its_cause(clause, done[-1], context)):
            before = done.pop()
            joined = before.text + comma_for(clause.text) + without(clause.text, words.OF_BOTH)
            done.append(replace(before, text=joined, chart=f"{before.chart} {clause.chart}".strip()))
        else:
            done += _with_ranking(clause, done, context)
    return done


def _subject(clause: str, context: Context) -> Subject:
    return read_subject(Task(clause).about, context)


def _breakdowns(clause: Clause, context: Context) -> list[Clause]:
    """各地区销售额和各渠道利润 is two questions, but 各地区和各渠道的利润 is one."""
    for joint in pattern(words.BETWEEN_BREAKDOWNS).finditer(clause.text):
        first, rest = clause.text[: joint.start()], clause.text[joint.end() :]
        if all((half := _subject(part, context)).names_figure and half.groups for part in (first, rest)):
            return [replace(clause, text=first), *_breakdowns(replace(clause, text=rest), context)]
    return [clause]


def _asks_its_cause(clause: Clause, before: Clause, context: Context) -> bool:
    """As "which shops were responsible" does, after "sales fell in June"."""
    if not has(words.CHANGE, before.text) or has(words.CHANGE, clause.text) or not has(words.CAUSE, clause.text):
        return False
    return not _subject(without(clause.text, words.CAUSE), context).figures


def _only_modifies(clause: Clause, before: Clause, context: Context) -> bool:
    """As "work out the growth" does: it names no figure, group or condition of its own."""
    if {kind_of(clause.text, ""), kind_of(before.text, "")} != {"query"} or has(words.POINTS_BACK, clause.text):
        return False
    subject = _subject(clause.text, context)
    names_more = subject.figures or subject.has("column", "table", "value", "period", "metric", "term", "most", "least")
    return not names_more and (subject.has(*_MODIFIER_KINDS) or has(words.OF_BOTH, clause.text))


def _with_ranking(clause: Clause, earlier: list[Clause], context: Context) -> list[Clause]:
    """After "sales by region", "the trend of the best one" is "the best region" and "the trend of that region"."""
    ranked = _ranked_pointer(clause.text, context) if earlier else None
    thing = ranked and _contenders(ranked, earlier, context)
    if not ranked or not thing:
        return [clause]
    ranking = replace(clause, text=without(f"{ranked.words} {thing}{ranked.by}"), continues=True)
    if not without(f"{ranked.before} {ranked.after}", words.FILLER):
        return [ranking]
    pointer = text("analysis.those" if ranked.several else "analysis.that", language_of(clause.text), thing=thing)
    return [replace(ranking, chart=""), replace(clause, text=ranked.before + pointer + ranked.after)]


def _ranked_pointer(clause: str, context: Context) -> _Ranked | None:
    """None for a superlative that says for itself what it ranks, by what or among which rows."""
    match = pattern(words.RANKED_POINTER).search(clause)
    if match is None:
        return None
    before, after, said = clause[: match.start()], clause[match.end() :], without(match[0], words.THAT_ONE)
    noun, stand_in = leading_noun(after, context), pattern(words.STANDS_FOR_A_NOUN).match(clause, match.end())
    if not noun and not stand_in:
        return None
    after = after.lstrip()[len(noun.text) :] if noun else clause[stand_in.end() :] if stand_in else after
    ahead, by = _subject(before, context), pattern(words.RANKED_BY).match(after)
    figure = by[0] if by and _subject(by[0], context).names_figure else ""
    is_chinese = not match[0].isascii()
    if any(item.is_thing for item in ahead.items) and (is_chinese or not (noun or (stand_in and "one" in stand_in[0]))):
        return None
    if is_chinese and (ahead.names_figure or ahead.intent.filters):
        if noun:
            return None
        before, said = "", before + said
    if not is_chinese and noun and (figure or not has(words.AFTER_A_POINTER, after)):
        return None
    return _Ranked(before, said, noun, figure, after[len(figure) :], bool(match["count"] or match["count2"]))


def _contenders(ranked: _Ranked, earlier: list[Clause], context: Context) -> str:
    """What the question before gave a figure for each of."""
    subject = _subject(earlier[-1].text, context)
    groups = [group for group in subject.intent.groups if not ranked.noun or ranked.noun.names(group)]
    if not groups or subject.intent.limit:
        return ""
    wording = Wording(subject.intent, subject.catalog, context.run.language, exact=True)
    return ranked.noun.text if ranked.noun else wording.name(groups[0])
