"""A ranking inside a question, as in "the monthly sales of the best region", becomes a question of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from sumwise.analysis.clauses import Clause
from sumwise.analysis.context import Context
from sumwise.analysis.ellipsis import with_figure
from sumwise.analysis.found import identity_of
from sumwise.analysis.references import Noun, find_reference, leading_noun
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.tasks import Task, kind_of
from sumwise.analysis.words import asking, changing, comparing, has, ordering, pattern, pointing, splitting, without
from sumwise.messages import language_of, text
from sumwise.query.intent import Bucket, Ref, find
from sumwise.query.parsing.sentence import Item
from sumwise.query.wording import Wording

_BEFORE_A_NOUN = ("of", "classifier", "number", "filler", "again", "units", "rows")


@dataclass(frozen=True)
class _Phrase:
    """Words that rank things, and their place in a clause."""

    start: int
    end: int
    noun: Noun
    ranking: Subject


def with_rankings(clause: Clause, earlier: list[Clause], context: Context) -> list[Clause]:
    if has(comparing.BEST_AND_WORST, clause.text) and has(comparing.LEAD_OVER, clause.text):
        return [clause]
    # A ranking that becomes a question of its own takes the earlier figure unasked.
    said = _with_its_noun(pattern(f"(?:{pointing.ON_THAT_MEASURE})(?=,)").sub("", clause.text), earlier, context)
    for phrase in _chinese_phrases(said, context) if language_of(said) == "zh" else _english_phrases(said, context):
        before, ranking, after = said[: phrase.start], said[phrase.start : phrase.end], said[phrase.end :]
        rest = _subject(f"{before} {after}", context)
        follows = [each for each in (_subject(c.text, context) for c in earlier) if _is_about(each, phrase.noun)]
        is_shaped = rest.has("by", "every", "breakdown", "most", "least") or kind_of(before + after, "") != "query"
        is_shaped = is_shaped or _asks_of_them(rest, before + after, phrase)
        if not (is_shaped or (follows and (rest.names_figure or rest.groups or rest.tables))):
            continue
        if not follows and rest.names_figure and not has(changing.CHANGE, ranking):
            ranking = with_figure(ranking, rest.measure, context)
        several = (phrase.ranking.intent.limit or 1) > 1
        pointer = text("analysis.those" if several else "analysis.that", language_of(said), thing=phrase.noun.text)
        asked = replace(clause, text=before + pointer + after)
        if follows and _repeats(phrase.ranking, follows[-1], ranking):
            return [asked]
        return [replace(clause, text=ranking, chart=""), asked]
    return [replace(clause, text=said)]


def _asks_of_them(rest: Subject, said: str, phrase: _Phrase) -> bool:
    """Whether the other words want a share, a count or another column of the things, and not just the things."""
    other = [item for item in rest.items if item.kind == "column" and item.is_thing and not phrase.noun.names(item.ref)]
    if (
        not said.isascii()
        and has(f"^{splitting.COMMA}", said)
        and has(asking.ASKS, said)
        and (rest.names_figure or any(other))
    ):
        return True  # a ranking that is set off by a comma is the topic of what follows
    if has(pointing.OF_THE_WHOLE, said) and (phrase.ranking.intent.limit or 1) > 1:
        return True
    return (rest.has("among") and rest.has("count")) or (rest.has("which") and any(other) and not said.isascii())


def _subject(clause: str, context: Context) -> Subject:
    about = Task(clause).about
    reference = find_reference(about, context)
    return read_subject(reference.replaced_by() if reference else about, context)


def _is_about(subject: Subject, noun: Noun) -> bool:
    return any(map(noun.names, subject.groups))


def _repeats(ranking: Subject, earlier: Subject, said: str) -> bool:
    """Whether a question before has already found the same things."""
    order = earlier.intent.order
    if not order or earlier.intent.limit != ranking.intent.limit or earlier.intent.within:
        return False
    is_same_way = order.descending != has(ordering.LOWEST, said)
    return (
        is_same_way
        and not has(changing.CHANGE, said)
        and not ranking.intent.filters
        and (not ranking.names_figure or ranking.intent.order == order)
    )


def _with_its_noun(clause: str, earlier: list[Clause], context: Context) -> str:
    """After "sales by region", "the best one" is "the best region"."""
    clause = _for_its_classifier(_for_its_column(clause, context), earlier, context)
    for source, plain in ordering.PLAIN_RANKS:
        clause = pattern(source).sub(plain, clause)
    if (tight := pattern(ordering.RANK_WITHOUT_OF).search(clause)) and leading_noun(clause[tight.end() :], context):
        clause = clause[: tight.end()] + ordering.OF + clause[tight.end() :]
    match = pattern(ordering.RANK_WITHOUT_NOUN).search(clause)
    if not match or leading_noun(clause[match.end() :], context):
        return clause
    stretch = re.split(splitting.COMMA, clause[: match.start()])[-1] if match.lastgroup else clause[: match.start()]
    ahead = _subject(stretch, context)
    is_owned = has(ordering.BEFORE_A_RANKING, stretch)
    named = [item for item in ahead.items if item.is_thing or item.kind == "grain"]
    for subject in (_subject(each.text, context) for each in reversed(earlier)):
        # The "late" of "the highest late rate" is part of a figure, and nothing to rank.
        in_figure = set(find(subject.intent.measures, Ref))
        if not is_owned and any(item.sense.ref not in in_figure for item in named):
            return clause
        groups, table = subject.intent.groups, subject.intent.table
        if groups or (table in subject.tables and table != subject.catalog.main_table):
            noun = (
                Wording(subject.intent, subject.catalog, context.run.language, True).name(groups[0])
                if groups
                else table
            )
            if match["one"] == " one" and noun.endswith("s"):  # "the top series" could be several
                noun = f"1 {noun}"
            end = match.start(match.lastgroup) if match.lastgroup else match.end()
            joint = " " if match[0].isascii() else "" if has(ordering.TAKES_A_NOUN, match[0]) else ordering.OF
            return f"{clause[:end].rstrip()}{joint}{noun}{clause[match.end() :]}"
    return clause


def _for_its_classifier(clause: str, earlier: list[Clause], context: Context) -> str:
    """The 那家 of 跌得最多的那家 stands for what the question before was split by."""
    match = pattern(ordering.RANK_WITH_CLASSIFIER).search(clause)
    if not match or not earlier or leading_noun(clause[match.end() :], context):
        return clause
    subject = _subject(earlier[-1].text, context)
    named = [item for item in subject.items if item.is_thing and any(map(Noun(item).names, subject.groups))]
    named = named or [
        item for item in subject.items if item.kind == "table" and item.table != subject.catalog.main_table
    ]
    is_plain = len({item.text for item in named}) == 1 and not any(find(subject.groups, Bucket))
    return clause[: match.start()] + named[0].token.text + clause[match.end() :] if is_plain else clause


def _for_its_column(clause: str, context: Context) -> str:
    """ "Are they leased or owned" asks for a column, and chooses no rows."""
    match = pattern(ordering.THIS_OR_THAT).search(clause)
    sides = [read_subject(side, context).items for side in match.groups()] if match else []
    refs = {side[0].sense.ref if len(side) == 1 and side[0].kind == "value" else None for side in sides}
    if not match or len(refs) != 1 or not (ref := refs.pop()):
        return clause
    return clause[: match.start()] + text("analysis.is_which", language_of(clause), column=ref.column)


def _english_phrases(clause: str, context: Context) -> Iterator[_Phrase]:
    """Each begins at its "the", and is as long as it can be while it only ranks."""
    for article in pattern(ordering.ARTICLE).finditer(clause):
        start = article.start()
        stretch = re.split(ordering.AFTER_A_RANKING, clause[start:], maxsplit=1)[0]
        is_owner = has(pointing.POSSESSIVE_MARK, clause[start + len(stretch) :])
        if not (is_owner or has(ordering.BEFORE_A_RANKING, clause[:start])):
            continue
        placed = _placed(stretch, context)
        noun, noun_end = next(((item, end) for item, _, end in placed if _is_noun(item)), (None, 0))
        if noun is None:
            continue
        # In "the sales of the best region", the first "the" opens no ranking.
        if len(pattern(ordering.ARTICLE).findall(stretch[:noun_end])) > 1:
            continue
        if has(ordering.RANKS_BY_WHAT_FOLLOWS, stretch[noun_end:]):
            ends = [end for item, _, end in reversed(placed) if end >= noun_end and _may_end(item)]
        else:
            ends = [noun_end]
        for end in ends:
            if ranking := _as_ranking(stretch[:end], Noun(noun), context):
                yield _Phrase(start, start + end, Noun(noun), ranking)
                break


def _chinese_phrases(clause: str, context: Context) -> Iterator[_Phrase]:
    """Each ends at its noun, and reaches as far back as it can while it only ranks."""
    placed = _placed(clause, context)
    for place, (item, position, _) in enumerate(placed):
        following = (each for each in placed[place + 1 :] if each[0].kind not in _BEFORE_A_NOUN)
        noun, _, end = next(following, (item, 0, 0))
        if not item.is_superlative or not _is_noun(noun) or has(ordering.ONLY_NAMES_THEM, clause[end:]):
            continue
        opening = max((cut.end() for cut in pattern(splitting.COMMA).finditer(clause, 0, position)), default=0)
        opening += len(verbs[0]) if (verbs := pattern(asking.OPENING_VERBS).match(clause[opening:position])) else 0
        if has(pointing.EACH, clause[opening:position]):
            continue
        for start in (opening, *(start for _, start, _ in placed[: place + 1] if start > opening)):
            if _subject(clause[opening:start], context).names_figure or has(changing.CHANGE, clause[opening:start]):
                break  # it is what the things are ranked by
            if ranking := _as_ranking(clause[start:end], Noun(noun), context):
                yield _Phrase(start, end, Noun(noun), ranking)
                break


def _as_ranking(said: str, noun: Noun, context: Context) -> Subject | None:
    subject = _subject(without(said, changing.RISE, changing.FALL, changing.EITHER_WAY), context)
    intent = subject.intent
    things = intent.groups or [item.ref for item in subject.items if item.is_thing and item.kind == "column"]
    identities = {identity_of(thing, subject.catalog) for thing in things}
    # A word that the data lacks may describe the figure, but only between the superlative and its noun.
    is_clear = not subject.unexplained or (len(subject.unexplained) == 1 and said.endswith(noun.text))
    is_clear = is_clear and all(
        i.kind in ("unknown", "absent") for i in subject.items if i.token.text in subject.unexplained
    )
    is_plain = subject.ranks and not intent.within and is_clear
    is_of_rows = not intent.measures and noun.item.kind == "table" and noun.item.table == intent.table
    return subject if is_plain and (is_of_rows or (len(identities) == 1 and any(map(noun.names, things)))) else None


def _is_noun(item: Item) -> bool:
    return item.is_thing or item.kind == "grain"


def _may_end(item: Item) -> bool:
    return item.kind not in ("filler", "by", "in", "of", "is", "and", "has", "list", "which")


def _placed(clause: str, context: Context) -> list[tuple[Item, int, int]]:
    """A token's own span is in the question as the linker tidied it."""
    placed, position = [], 0
    for item in read_subject(clause, context).items:
        if (start := clause.find(item.token.text, position)) >= 0:
            position = start + len(item.token.text)
            placed.append((item, start, position))
    return placed
