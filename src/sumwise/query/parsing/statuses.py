"""Chinese verbs that speak of a status without its name: 还在生产 is 生产中, 等着取 is 待取货 and 退了 is 已退票."""

from collections.abc import Iterator

from sumwise.query.catalog import Catalog
from sumwise.query.intent import Ref
from sumwise.query.linking.tokens import Sense, Token

_MOST_STATUSES = 12
_WORDS_AHEAD = 4


def said_states(tokens: list[Token], place: int, catalog: Catalog) -> list[Sense]:
    token = tokens[place]
    if token.text.isascii():
        return []
    if token.text in ("等", "等着", "等待"):
        ahead = set("".join(other.text for other in tokens[place + 1 : place + 1 + _WORDS_AHEAD]))
        found = [(ref, value) for ref, value in _statuses(catalog) if value[:1] == "待" and ahead & set(value[1:])]
    elif place and tokens[place - 1].text.endswith("在"):
        names = (f"{token.text}中", "在" + token.text.removesuffix("的").replace("卖", "售"))
        found = [(ref, value) for ref, value in _statuses(catalog) if value in names]
    elif token.text[1:] == "了" and token.senses[0].kind in ("absent", "unknown"):
        return _done(token.text[0], catalog)
    else:
        return []
    return [Sense("value", -0.5, ref, data=(value,)) for ref, value in found]


def _done(verb: str, catalog: Catalog) -> list[Sense]:
    flags = [f for f in catalog.fields.values() if f.role == "flag" and f.ref.column.startswith(f"是否{verb}")]
    values = [(ref, value) for ref, value in _statuses(catalog) if value.startswith(f"已{verb}")]
    return [Sense("column", 0.25, flag.ref) for flag in flags] + [
        Sense("value", -0.4, ref, data=(value,)) for ref, value in values
    ]


def _statuses(catalog: Catalog) -> Iterator[tuple[Ref, str]]:
    for field in catalog.fields.values():
        if field.role == "category" and field.column.distinct <= _MOST_STATUSES:
            yield from ((field.ref, value) for value in field.column.values)
