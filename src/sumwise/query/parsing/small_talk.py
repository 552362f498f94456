"""Drops the parts of a question that only say who asks, or why."""

import re

from sumwise.query.lexicon import word_list
from sumwise.query.linking.tokens import Sense, Token

_EVERYONE = Token(0, 0, "", (Sense("filler", argument="everyone"),))
_ASKING = ("which", "who", "count", "howmuch", "list", "not", "number", "most", "least", "by")
_INTENDS = re.compile(r"we're|we'dlike|i'm(?!after|look|interested|only|not)|我?(想(?!看|知道|查|问|了解)|准备|打算)")
_PLANS = re.compile(
    r"i'll|i'vegot|i'm(?!after|look|interested|only|not)|they'regetting|goinginto|headinginto|onmyway|我(先|好|去|亲自|得去|准备|打算)"
)


def without_the_asker(tokens: list[Token]) -> list[Token]:
    """ "Finance needs" and 财务要 only say who asks."""
    start = int(tokens[0].text.lower() in ("the", "our", "my")) if tokens else 0
    asker, verb, *rest = [*tokens[start:], _EVERYONE, _EVERYONE]
    is_idle = asker.senses[0].kind in ("absent", "unknown") and not asker.verbal
    return rest[:-2] if is_idle and verb.text.lower() in word_list("wanting") and len(rest) > 3 else tokens


def without_small_talk(tokens: list[Token]) -> list[Token]:
    """Drops "the boss wants to know," and 开会要用, which name nothing in the data."""
    clauses: list[list[Token]] = [[]]
    for token in tokens:
        clauses[-1].append(token)
        if token.text in (",", ":", ";", "。", "!", ".", "?"):
            clauses.append([])
    asks = any(token.has("which", "who", "count", "howmuch", "list") for token in tokens) or len(clauses) > 2
    idle = [c for c in clauses if _is_small_talk(c) or (asks and c and _is_background(c, c is clauses[0], tokens))]
    kept = [token for clause in clauses if clause not in idle for token in clause]
    for clause in clauses[1:]:
        # "Include those with no orders" asks for what an earlier "no" or "fewer than" does unasked.
        earlier = [token for token in tokens if clause and token.end <= clause[0].start]
        bounded = any(s.argument in ("never", "<", "<=") for token in earlier for s in token.senses)
        widens = any(token.text.lower() in word_list("counting_too") for token in clause)
        widens = widens or "也算" in "".join(token.text for token in clause)
        averaged = any(token.has("average_per") or token.text.lower() == "per" for token in earlier)
        if (bounded or averaged) and widens and any(s.argument == "never" for token in clause for s in token.senses):
            kept = [token for token in kept if token not in clause] + [_EVERYONE] * (not bounded)
    return kept if any(token.has("table", "column", "value", "metric") for token in kept) else tokens


def _is_small_talk(clause: list[Token]) -> bool:
    said = "".join(token.text.lower() for token in clause)
    marks = word_list("small_talk")
    chats = any(token.text.lower() in marks for token in clause) or any(m in said for m in marks if not m.isascii())
    # "I'm taking them to lunch" tells of plans, where "I want the retired ones" would still ask.
    plans = bool(_PLANS.match(said)) and not any(
        token.has("again") and token.text in ("only", "just", "只") for token in clause
    )
    data = (s for token in clause for s in token.senses if s.kind in ("table", "column", "value", "metric", "term"))
    return (
        (chats or plans)
        and not any(token.has(*_ASKING, "period") for token in clause)
        and not any(s.cost < (0.4, 0.15)[plans] for s in data)
    )


def _is_background(clause: list[Token], opens: bool, tokens: list[Token]) -> bool:
    """A sentence of its own, or someone's plan, with words that the data lacks and nothing that could pick rows."""
    said = "".join(token.text.lower() for token in clause)
    before = [token for token in tokens if token.end <= clause[0].start][-1:]
    is_whole = clause[-1].text in ".!。" if opens else any(token.text == "?" for token in before) and len(clause) > 4
    is_told = (is_whole and len(clause) < len(tokens)) or (opens and clause[-1].text == "," and _INTENDS.match(said))
    is_loose = any(token.senses[0].kind in ("absent", "unknown") for token in clause)
    picks = any(
        token.has("not", "compare", "number", "period", "term", "which", "who", "count", "howmuch", "by")
        for token in clause
    )
    picks = picks or any(s.argument == "only" or (s.kind == "value" and s.cost < 0.6) for t in clause for s in t.senses)
    return bool(is_told) and is_loose and not picks
