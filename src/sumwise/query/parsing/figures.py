"""The numbers that a question names: columns, metrics, durations and arithmetic on them."""

from dataclasses import replace

from sumwise.query.intent import Aggregate, Combined, Formula, Measure, Ref, find, home_of
from sumwise.query.lexicon import units, word_list
from sumwise.query.parsing.draft import Draft, Figure
from sumwise.query.parsing.implied import by_concept, main_figure
from sumwise.query.parsing.metrics import metric_measure, revenue_operand
from sumwise.query.parsing.sentence import SOFT, Item, claim
from sumwise.query.parsing.worth import read_worth

_SIGNS = {"minus": "-", "plus": "+"}


def read_columns(draft: Draft) -> None:
    words = draft.words
    for item in words.free("column", "metric", "money", "absent", "implies"):
        if item.kind == "metric":
            built = metric_measure(item.sense.data, draft.catalog, draft.finest_table(), draft.language)
            if built:
                claim(item)
                draft.add(Figure(item, item, built=built))
                _claim_own_words(draft, item, built)
        elif item.kind != "implies" and _is_only_a_total(draft, item):
            claim(item)
            (draft.figure_at(words.before(item, ())) or Figure(item, item)).last = item
        elif item.text == "amount" and words.after(item, ()).is_number_column and words.after(item, ()).token.verbal:
            claim(item)
        elif item.role == "quantity" and item.sense.cost > 0.2 and words.after(item, ()).text == "金额":
            # 送货金额 is money, though 送货 alone would be the 送货数量.
            claim(item)
        elif item.is_number_column and _is_counted_in_words(draft, item):
            claim(item)
            draft.add(Figure(item, item, built=Aggregate("count", item.table)))
        elif item.is_number_column:
            claim(item)
            twin = draft.figure_at(words.before(item, SOFT | {"aggregate"} if words.chinese else SOFT))
            vague = (
                item.text in word_list("incomings")
                and item.sense.cost >= 0.4
                and words.before(item, ()).role in ("money", "number")
            )
            if twin and (twin.operand == item.ref or vague):
                twin.last = item
                item.sense = replace(item.sense, cost=min(item.sense.cost, 0.4))  # the word before it bears it out
            else:
                # Called revenue, a price is summed.
                takings = (
                    item.role == "level"
                    and item.text in word_list("incomings")
                    and not words.all("aggregate", "most", "least", "compare")
                )
                draft.add(Figure(item, item, item.ref, "sum" * takings))
        elif item.kind == "implies" and words.chinese and words.before(item).is_number_column:
            claim(item)
        elif item.kind == "implies":
            for _, field in draft.catalog.nearest(item.argument, draft.finest_table())[:1]:
                claim(item)
                draft.add(Figure(item, item, field.ref))
        elif (
            item.kind == "absent"
            and item.text in word_list("units_sold")
            and revenue_operand(draft.catalog, draft.finest_table())
        ):
            # With no column of quantities, each row is one sale.
            claim(item)
            draft.assume("took_rows", word=item.token.text)
            draft.add(Figure(item, item, built=Aggregate("count", draft.catalog.main_table)))
        elif item.kind == "absent" and {c.id for c in item.sense.data} & {"amount", *word_list("revenue_like")}:
            operand = revenue_operand(draft.catalog, draft.finest_table())
            if words.before(item, ()).role == "money" and (named := draft.figure_at(words.before(item, ()))):
                claim(item)
                named.last = item
            elif isinstance(operand, Formula) or (operand and any(c.id == "revenue" for c in item.sense.data)):
                claim(item)
                draft.add(Figure(item, item, operand, is_money=True))
                if isinstance(operand, Ref):
                    draft.assume("took_column", word=item.token.text, column=operand.column)
    for item in words.free("money"):
        claim(item)
        if not draft.figures and words.before(item).kind != "number" and (figure := main_figure(draft, item)):
            figure.implied = False
    _read_arithmetic(draft)
    _charge_each_holder(draft)
    _read_together(draft)
    read_worth(draft)
    _read_durations(draft)
    _read_units(draft)


def _claim_own_words(draft: Draft, item: Item, metric: Measure) -> None:
    """The "rent" of "rent collection rate" and the 客户 of 客户的复购率 are part of the metric."""
    before = draft.words.before(item, {"of"})
    if before.kind != "column" or any(group.item is before for group in draft.groups) or draft.words.is_asked(before):
        return
    if before.ref in find(metric, Ref) and draft.words.before(before).kind != "and":
        claim(before)
        draft.figures = [figure for figure in draft.figures if figure.first is not before]


def _is_only_a_total(draft: Draft, item: Item) -> bool:
    """In 废品总数 the second word is no figure of its own."""
    before = draft.words.before(item, ())
    if (
        before.kind == "metric" or (before.role in ("money", "number") and item.sense.cost > 0)
    ) and item.text in word_list("vague_amounts"):
        return draft.figure_at(before) is not None
    return (
        before.is_number_column
        and item.is_number_column
        and not item.sense.literal
        and item.token.has("count", "aggregate")
    )


def _is_counted_in_words(draft: Draft, item: Item) -> bool:
    """Money is never "fewest"."""
    return item.role == "money" and draft.words.before(item, ()).text in ("fewest", "fewer")


def _read_units(draft: Draft) -> None:
    """ "Total kilos" names its figure by the unit; in "gold medals" the second word only says what is counted."""
    words = draft.words
    for item in words.free("unit", "absent", "unknown"):
        before = words.before(item, ())
        if item.kind != "unit":
            counted = before.is_number_column and before.role != "money" and before.sense.literal and not words.chinese
            if counted and item.text.endswith("s") and item.argument in ("", "entity", "other", "quantity"):
                claim(item)
                (draft.figure_at(before) or Figure(item, item)).last = item
        elif before.kind != "number" and (
            figure := by_concept(draft, item.argument, item, units()[item.text].size if item.text in units() else None)
        ):
            claim(item)
            figure.implied = False
            if any(other.operand == figure.operand and other is not figure for other in draft.figures):
                draft.figures.remove(figure)


def _read_arithmetic(draft: Draft) -> None:
    words = draft.words
    for item in [*words.free("times"), *words.free("minus", "plus")]:
        left, right = draft.figure_at(words.before(item)), draft.figure_at(words.after(item, SOFT | {"aggregate"}))
        if left and right and left.operand and right.operand and left.operand != right.operand:
            claim(item, *(i for i in words.between(item, right.first) if i.kind == "aggregate"))
            if (
                item.kind != "times"
                and left.table != right.table
                and _is_summed(draft, left)
                and _is_summed(draft, right)
            ):
                # Row by row, the figure of the parent table would be taken off once for each of its rows.
                totals = [Aggregate("sum", side.table, side.operand) for side in (left, right)]
                left.built, left.operand, left.last = (
                    Combined("remainder" if item.kind == "minus" else "total", totals[0], totals[1]),
                    None,
                    right.last,
                )
                draft.figures.remove(right)
                continue
            operands = sorted((left.operand, right.operand), key=lambda o: -draft.catalog.tables[_table(o)].rows)
            left.operand = (
                Formula("*", *operands)
                if item.kind == "times"
                else Formula(_SIGNS[item.kind], left.operand, right.operand)
            )
            left.last = right.last
            draft.figures.remove(right)


def _is_summed(draft: Draft, figure: Figure) -> bool:
    return isinstance(figure.operand, Ref) and draft.catalog[figure.operand].additive


def _read_together(draft: Draft) -> None:
    """ "Adults and children combined" is one figure; so is what is left once a cost is taken off."""
    figures = [f for f in draft.figures if isinstance(f.operand, Ref)]
    roles = {draft.catalog[f.operand].role for f in figures if isinstance(f.operand, Ref)}
    if figures and not {"money", "quantity"} <= roles and _read_sum_of_columns(draft, figures):
        return
    if roles == {"money"} and len(figures) <= 2:
        _read_deduction(draft, figures)


def _read_deduction(draft: Draft, figures: list[Figure]) -> None:
    """ "Sales after refunds", 扣掉佣金后的房费, and "net of discounts", which is taken off the revenue."""
    words = draft.words
    part = next((f for f in figures if words.before(f.first).text in word_list("deducting")), None)
    if part is None or part.operand is None:
        return
    whole = next((figure for figure in figures if figure is not part), None)
    operand = whole.operand if whole else revenue_operand(draft.catalog, part.table)
    if operand is None or operand == part.operand:
        return
    if whole and draft.catalog[_ref(whole)].total <= draft.catalog[_ref(part)].total:
        return
    claim(words.before(part.first), *(item for item in [words.after(part.last, ())] if item.text in ("后", "之后")))
    left = whole or part
    if home_of(operand) == part.table:
        left.operand = Formula("-", operand, part.operand)
    else:
        totals = [Aggregate("sum", home_of(side), side) for side in (operand, part.operand)]
        left.built, left.operand = Combined("remainder", totals[0], totals[1]), None
    if whole:
        whole.last = max(whole.last, part.last, key=lambda item: item.place)
        draft.figures.remove(part)


def _ref(figure: Figure) -> Ref:
    return next(find(figure.operand, Ref))


def _table(operand: Ref | Formula) -> str:
    return operand.table if isinstance(operand, Ref) else _table(operand.left)


def _read_durations(draft: Draft) -> None:
    """Days from one date to another: "days between order and delivery", 平均住院天数."""
    words = draft.words
    for item in words.free("grain", "howlong", "absent"):
        lasts = item.kind == "absent" and any("duration" in (c.id, *c.broader) for c in item.sense.data)
        asked = item.kind == "grain" and item.argument == "day" and words.before(item).kind not in ("which", "number")
        if not (lasts or asked or item.kind == "howlong"):
            continue
        named = [i for i in words.free("column") if i.role == "date"]
        ends_named = [
            i
            for i in words.free("table")
            if draft.catalog.dates(i.table) and "to" in (words.after(i).kind, words.before(i).kind)
        ]
        if asked and not named and len({i.table for i in ends_named}) == 2 == len(ends_named):
            # "Days from invoice to payment" names each date by its table.
            claim(item, *ends_named, *words.free("to"))
            start, end = (draft.catalog.dates(i.table)[0].ref for i in ends_named)
            draft.add(Figure(item, item, Formula("days", start, end)))
            continue
        dates = [
            f.ref for f in draft.catalog.dates(named[0].table if named else draft.finest_table()) if f.role == "date"
        ]
        ends = [i.ref for i in named] if len(named) == 2 else dates
        if len(set(ends)) == 2 and (named or words.all("aggregate", "most", "least", "compare")):
            start, end = sorted(
                ends, key=lambda ref: [str(draft.catalog[ref].column.minimum), str(draft.catalog[ref].column.maximum)]
            )
            if len(named) == 2 and any(other.kind == "to" for other in words.between(*named)):
                start, end = ends
            claim(item, *named, *words.tagged("compare", "between"), *words.free("to"), *words.tagged("count", "after"))
            claim(*(i for i in words.onward(item, -1) if i.kind == "count" and words.after(i) is item))
            draft.add(Figure(item, item, Formula("days", start, end)))
        elif item.kind == "howlong":
            if draft.figures:
                claim(item)
            elif figure := by_concept(draft, "duration", item):
                claim(item)
                figure.implied = False


def _read_sum_of_columns(draft: Draft, figures: list[Figure]) -> bool:
    words, run = draft.words, figures[-1:]
    for figure in figures[-2::-1]:
        is_joined = all(item.kind in ("and", "filler") for item in words.between(figure.last, run[0].first))
        if not is_joined or figure.table != run[0].table:
            break
        run.insert(0, figure)
    number = words.after(run[-1].last, SOFT - {"overall"})
    is_numbered = number.kind == "number" and number.sense.data.value == len(run)  # as in 三项合计
    closing = words.after(number) if is_numbered else number
    if len(run) < 2 or not (closing.text in word_list("together") or (is_numbered and closing.argument == "sum")):
        return False
    claim(*[number] * is_numbered)
    for figure in run[1:]:
        assert run[0].operand and figure.operand
        run[0].operand, run[0].last = Formula("+", run[0].operand, figure.operand), figure.last
        draft.figures.remove(figure)
    return True


def _charge_each_holder(draft: Draft) -> None:
    """A plan's fee across its subscribers is paid once by each of them."""
    catalog = draft.catalog
    for figure in draft.figures if draft.words.tagged("aggregate", "sum") else ():
        fee = catalog[figure.operand] if isinstance(figure.operand, Ref) else None
        if not fee or catalog.dates(figure.table) or all(fee.means(c) is None for c in ("fee", "price")):
            continue
        holders = [i for i in draft.things() if i.kind == "table" and catalog.joins.is_below(i.table, figure.table)]
        if holders and catalog.joins.reaches_up(holders[0].table, figure.table):
            claim(holders[0])
            figure.built = Aggregate("sum", holders[0].table, figure.operand)
