"""A rate held against the same rate over everything: "products whose margin is below the overall margin"."""

from sumwise.query.intent import Aggregate, Combined
from sumwise.query.lexicon import word_list
from sumwise.query.parsing.draft import Draft, Threshold
from sumwise.query.parsing.sentence import SOFT, claim
from sumwise.query.parsing.trends import drop_comparative


def read_against_overall(draft: Draft) -> None:
    words = draft.words
    for sign in words.free("compare", "than"):
        whole = [item for item in words.onward(sign, 1, ()) if item.text in word_list("the_whole")][:1]
        if not whole or any(item.kind not in SOFT for item in words.between(sign, whole[0])):
            continue
        way = drop_comparative(draft) if sign.kind == "than" else None
        op = sign.argument if way is None else "<" if way.kind == "least" else ">"
        rates = [figure for figure in draft.outputs() if _is_a_rate(draft.measure(figure))]
        counted = [figure.counted for figure in draft.outputs() if figure.counted and figure not in rates]
        things = [
            i for i in draft.things() if not i.qualifies and not i.token.verbal and i.role not in ("date", "flag")
        ]
        thing = next(iter([*counted, *filter(words.is_asked, things), *things]), None)
        if not rates or thing is None or op not in ("<", ">", "<=", ">="):
            continue
        for figure in draft.outputs():
            figure.used = figure in rates or (figure.is_bare and figure.first.token.verbal)
        claim(sign, *words.free("share"))
        draft.tests.append((Threshold(sign, sign, rates[0], op, None, overall=True), draft.key_of(thing), thing))


def _is_a_rate(measure: object) -> bool:
    if isinstance(measure, Combined):
        return measure.op in ("ratio", "share")
    return isinstance(measure, Aggregate) and measure.function in ("avg", "median")
