"""What became of the words that nothing in the data was linked to."""

from dataclasses import dataclass, field

from sqlglot import exp

from sumwise.language.stems import stem
from sumwise.query.catalog import words_of
from sumwise.query.checks.facts import Facts
from sumwise.query.linking.values import folded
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

    So a word is let pass if the query has a name or value in the other language which is just as unknown, and which
    nothing else in the question accounts for. Each of those excuses one word, and never one that the data lacks.
    """
    found, written = Coverage(), facts.texts | facts.column_names
    spare = _spare_words(asked, facts)
    for word in _loose_words(asked):
        plain = folded(word)
        if any(
            plain in each or (plain.isascii() and len(stem(plain)) >= _SHORTEST_WORD and stem(plain) in each)
            for each in written
        ):
            continue
        foreign = [each for each in spare if each.isascii() != word.isascii()]
        if word not in asked.best.missing and len(found.translated) < len(foreign):
            found.translated.append(word)
            found.translations = foreign
        else:
            found.unexplained.append(word)
    return found


def _loose_words(asked: Understanding) -> list[str]:
    """Chinese has no spaces, so an unknown word may have come in pieces."""
    spans: list[tuple[int, str]] = []
    for item in asked.best.left_over:
        token = item.token
        if item.kind in ("unknown", "absent", "quote") and not token.verbal:
            joins = spans and spans[-1][0] == token.start and item.kind != "quote" and len(token.text) == 1
            spans.append((token.end, (spans.pop()[1] if joins else "") + token.text.strip(_QUOTES)))
    return list(dict.fromkeys(word for _, word in spans))


def _spare_words(asked: Understanding, facts: Facts) -> list[str]:
    question = folded(asked.question)
    names = sorted({*facts.aliases.values(), *(ref.column for ref in facts.refs(facts.tree))})
    unknown = {
        word.stem: word.text
        for name in names
        for word in words_of(name)
        if not word.concepts and len(word.text.encode()) >= _SHORTEST_WORD and word.stem not in question
    }
    linked = {
        folded(str(v)) for i in asked.best.words.items for s in i.token.senses if s.kind == "value" for v in s.data
    }
    values = [
        literal.name.strip("%")
        for condition in facts.conditions()
        if not facts.is_about_time(condition)
        for literal in condition.find_all(exp.Literal)
        if any(map(str.isalpha, literal.name)) and folded(literal.name.strip("%")) not in linked
    ]
    return list(dict.fromkeys([*unknown.values(), *(value for value in values if folded(value) not in question)]))
