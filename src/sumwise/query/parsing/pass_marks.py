"""及格率 and "pass rate" on a column of marks, where no column says who passed."""

from sumwise.language.numbers import Number
from sumwise.query.catalog import Catalog
from sumwise.query.linking.tokens import Sense, Token

_USUAL_MARK, _FULL_MARKS = 60, 100
_OPS = {"及格": ">=", "及格率": ">=", "不及格": "<", "不及格率": "<", "pass rate": ">=", "fail rate": "<"}


def with_pass_mark(tokens: list[Token], catalog: Catalog) -> list[Token]:
    """The word becomes a comparison with 60, or with the mark that the question gives. The answer states it."""
    words = [token for token in tokens if token.text.lower() in _OPS and token.senses[0].kind == "absent"]
    marks = [f for f in catalog.fields.values() if f.role == "level" and f.means("score") is not None] if words else []
    if len(marks) != 1:
        return tokens
    given = [t for t in tokens[max(tokens.index(words[-1]) - 3, 0) : tokens.index(words[-1])] if t.has("number")]
    if given and len(words) > 1:
        start, end = tokens.index(given[-1]), tokens.index(words.pop())
        tokens = [*tokens[:start], *tokens[end + 1 :]]
    elif len(words) > 1 and (given := [t for t in tokens[: tokens.index(words[0])] if t.has("number")]):
        start, end = tokens.index(given[-1]), tokens.index(words.pop(0))
        tokens = [*tokens[:start], *tokens[end + 1 :]]
    elif given or not _USUAL_MARK < (marks[0].column.maximum or 0) <= _FULL_MARKS:
        return tokens
    mark = (
        next((s.data for s in given[-1].senses if s.kind == "number"), None) if given else Number((0, 0), _USUAL_MARK)
    )
    word, place = words[0], tokens.index(words[0])
    senses = [
        Sense("column", ref=marks[0].ref),
        Sense("compare", argument=_OPS[word.text.lower()]),
        Sense("number", data=mark),
    ]
    senses += [Sense("share", argument="rate")] * word.text.endswith(("率", "rate"))
    return [*tokens[:place], *(Token(word.start, word.end, "", (sense,)) for sense in senses), *tokens[place + 1 :]]
