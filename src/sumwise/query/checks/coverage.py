"""What became of the words that nothing in the data was linked to."""

from dataclasses import dataclass, field

from sqlglot import exp

from sumwise.language.stems import stem
from sumwise.query.checks.facts import Facts
from sumwise.query.fields import words_of
from sumwise.query.intent import Ref, find
from sumwise.query.linking.values import folded
from sumwise.query.parsing.sentence import Item
from sumwise.query.understanding import Understanding

_QUOTES = "\"'“”‘’「」"
_SHORTEST_WORD = 4


@dataclass
class Coverage:
    unexplained: list[str] = field(default_factory=list)
    translated: list[str] = field(default_factory=list)  # words of the question
    translations: list[str] = field(default_factory=list)  # the query's names and values that may stand for them


def coverage(asked: Understanding, facts: Facts) -> Coverage:
    """A large model translates what the vocabulary cannot.

    So a word is let pass if the query has a name or a value in the other language that nothing else in the question
    accounts for. Each of those excuses one word, and never a word for something that the data is known to lack.
    """
    found = Coverage()
    strange, values = _strange_names(asked, facts), _unlinked_values(asked, facts)
    unlinked = _unlinked_names(asked, facts)
    for word, kind in _loose_words(asked).items():
        if _is_written(word, facts):
            continue
        # A word that the vocabulary knows would have been linked to any name that it knows as the same.
        spare = {"quote": values, "absent": strange + values, "unknown": strange + unlinked + values}[kind]
        foreign = [each for each in spare if each.isascii() != word.isascii() and each not in found.translations]
        if foreign and word not in asked.best.missing:
            found.translated.append(word)
            found.translations.append(foreign[0])
        else:
            found.unexplained.append(word)
    return found


def _is_written(word: str, facts: Facts) -> bool:
    forms = [folded(word)] + [root for root in [stem(folded(word))] if word.isascii() and len(root) >= _SHORTEST_WORD]
    return any(
        form.replace(" ", "") in each.replace(" ", "") for form in forms for each in facts.texts | facts.column_names
    )


def _loose_words(asked: Understanding) -> dict[str, str]:
    """Each with its kind. An unknown Chinese word comes in pieces, and one in its middle may mean something alone."""
    items = asked.best.words.items
    runs: list[list[Item]] = []
    for item in asked.best.left_over:
        if item.kind in ("unknown", "absent", "quote") and not item.token.verbal:
            since = items[runs[-1][-1].place + 1 : item.place + 1] if runs else []
            pieces = all(len(each.text) == 1 and each.text.isalpha() and not each.text.isascii() for each in since)
            if item.kind == "unknown" and pieces and 0 < len(since) <= 2:
                runs[-1] += since
            else:
                runs.append([item])
    return {"".join(item.token.text for item in run).strip(_QUOTES): run[-1].kind for run in runs}


def _strange_names(asked: Understanding, facts: Facts) -> list[str]:
    """The words of the query's names that the vocabulary does not know."""
    names = sorted({*facts.aliases.values(), *(ref.column for ref in facts.refs(facts.tree))})
    words = [word for name in names for word in words_of(name) if len(word.text.encode()) >= _SHORTEST_WORD]
    return list({w.stem: w.text for w in words if not w.concepts and w.stem not in folded(asked.question)}.values())


def _unlinked_names(asked: Understanding, facts: Facts) -> list[str]:
    """What the query shows, and the tables it reads, that the question was not seen to name. A figure is never one."""
    senses = [sense for item in asked.best.words.items for sense in item.token.senses]
    linked = {sense.ref for sense in senses if sense.ref} | set(find(asked.best.intent, Ref))
    tables = {sense.ref.table if sense.ref else sense.argument for sense in senses}
    shown = {ref for each in facts.tree.selects for ref in facts.refs(each)} - linked
    columns = [ref.column for ref in shown if not asked.catalog[ref].numeric]
    return sorted(columns) + sorted(set(facts.aliases.values()) - tables)


def _unlinked_values(asked: Understanding, facts: Facts) -> list[str]:
    senses = [sense for item in asked.best.words.items for sense in item.token.senses if sense.kind == "value"]
    linked = {folded(str(value)) for sense in senses for value in sense.data}
    literals = [
        literal.name.strip("%")
        for condition in facts.conditions()
        if not facts.is_about_time(condition)
        for literal in condition.find_all(exp.Literal)
    ]
    words = [each for each in dict.fromkeys(literals) if any(map(str.isalpha, each))]
    return [each for each in words if folded(each) not in linked and folded(each) not in folded(asked.question)]
