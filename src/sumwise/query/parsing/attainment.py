"""What was done as a share of what was planned: "percent of target raised", 达到计划的百分之几."""

from sumwise.query.intent import Aggregate, Combined, Ref, home_of
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.ratios import with_own_conditions
from sumwise.query.parsing.sentence import Item
from sumwise.query.parsing.yardsticks import counterpart


def read_attainment(draft: Draft, marker: Item, figures: list[Figure]) -> bool:
    words = draft.words
    plans = [f for f in figures if isinstance(f.operand, Ref) and draft.catalog[f.operand].is_planned]
    if len(plans) != 1 or len(figures) > 2 or any(f.built or f.function not in ("", "sum") for f in figures):
        return False
    plan = plans[0]
    is_the_whole = words.after(plan.last, {"of"}) is marker if words.chinese else words.after(marker) is plan.first
    acts = words.all("verb") or any(item.token.verbal for item in words.items)
    if not is_the_whole or not (len(figures) == 2 or acts):
        return False
    done = next((figure for figure in figures if figure is not plan), None) or counterpart(draft, marker, plan)
    if done is None or done.operand is None or plan.operand is None or done.operand == plan.operand:
        return False
    top, bottom = (Aggregate("sum", home_of(side), side) for side in (done.operand, plan.operand))
    done.used = True
    plan.built, plan.operand = Combined("share", with_own_conditions(draft, top, bottom), bottom), None
    return True
