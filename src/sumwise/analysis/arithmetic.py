"""Reads arithmetic on the data's figures, such as "sales less units times unit cost", into a formula."""

from sumwise.analysis.context import Context
from sumwise.analysis.derived import spelt_out
from sumwise.analysis.subjects import Subject, read_subject
from sumwise.analysis.words import defining, has, pattern, without
from sumwise.messages import language_of, text
from sumwise.query.intent import Aggregate, Combined, Formula, Measure, Operand, Ref, find
from sumwise.query.lexicon import units
from sumwise.query.linking.names import plain

_MORE_THAN_A_FIGURE = ("value", "period", "number", "most", "least", "compare", "not", "change", "every")

Term = Operand | float


def formula_of(said: str, context: Context) -> Formula | None:
    """None unless the words are arithmetic and nothing else."""
    said = without(said, defining.FORMULA_FILLER)
    for source, form in defining.PLAIN_ARITHMETIC:
        said = pattern(source).sub(form, said)
    hidden = pattern(defining.BRACKETED).sub(lambda inside: "_" * len(inside[0]), said)
    found = sorted(
        (m.span(), sign) for sign, source in defining.OPERATORS.items() for m in pattern(source).finditer(hidden)
    )
    edges, signs = [0, *(edge for span, _ in found for edge in span), len(said)], [sign for _, sign in found]
    terms = [_term(said[start:end].strip(), context) for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if "*" in signs:
        terms = [_as_fraction(term, context) for term in terms] if 100.0 not in terms else terms
    if None in terms or not (signs or has(defining.A_UNIT_PRICE, said)):
        return None
    # Words put "a minus b over c" for the quotient of all that stands before it.
    divisions = (place for place, sign in enumerate(signs) if sign == "/" and not isinstance(terms[place + 1], float))
    cut = next(divisions, len(signs))
    whole = _sum(terms[: cut + 1], signs[:cut])
    if cut < len(signs):
        whole = _joined("/", whole, _sum(terms[cut + 1 :], signs[cut + 1 :]))
    return spelt_out(whole, context.definitions) if isinstance(whole, Formula) else None


def totals_of(formula: Formula, context: Context) -> Measure | None:
    """The quotient of the two sides' totals, if the formula is a quotient of figures."""
    if formula.op != "/" or isinstance(formula.right, float):
        return None
    left, right = (Aggregate("sum", table_of(side, context), side) for side in (formula.left, formula.right))
    return Combined("ratio", left, right)


def table_of(operand: Operand, context: Context) -> str:
    """The table whose rows reach all of its columns."""
    joins, tables = read_subject("", context).catalog.joins, [ref.table for ref in find(operand, Ref)]
    return next((table for table in tables if all(joins.reaches_up(table, other) for other in tables)), "")


def _as_fraction(term: Term | None, context: Context) -> Term | None:
    """A factor that is held in per cent."""
    field = read_subject("", context).catalog.fields.get(term) if isinstance(term, Ref) else None
    is_hundredths = field and field.is_percentage and (field.column.maximum or 0) > 1
    return Formula("/", field.ref, 100.0) if field and is_hundredths else term


def _sum(terms: list[Term | None], signs: list[str]) -> Term | None:
    products, between = terms[:1], []
    for sign, term in zip(signs, terms[1:], strict=True):
        if sign in "*/":
            products[-1] = _joined(sign, products[-1], term)
        else:
            products.append(term)
            between.append(sign)
    whole = products[0]
    for sign, product in zip(between, products[1:], strict=True):
        whole = _joined(sign, whole, product)
    return whole


def _joined(sign: str, left: Term | None, right: Term | None) -> Formula | None:
    if isinstance(left, float) and sign in "*+":
        left, right = right, left
    return None if left is None or right is None or isinstance(left, float) else Formula(sign, left, right)


def _term(said: str, context: Context) -> Term | None:
    if inside := pattern(defining.BRACKETED).fullmatch(said):
        return formula_of(inside[1], context)
    if number := pattern(defining.A_CONSTANT).fullmatch(said):
        return float(number["value"]) / (100 if number["percent"] else 1)
    subject = read_subject(said, context)
    if column := _spelt_out_in(said, subject):
        return column
    if unit_price := pattern(defining.A_UNIT_PRICE).search(said):
        priced = _measured_in(unit_price["unit"] or unit_price["unit2"], context)
        return priced and Formula("*", priced, float(unit_price["price"] or unit_price["price2"]))
    if subject.has("unit", "grain") and not subject.figures:
        return _measured_in(next(i.text for i in subject.items if i.kind in ("unit", "grain")), context)
    if subject.has(*_MORE_THAN_A_FIGURE) or any(item.is_thing and item.kind == "column" for item in subject.items):
        return None
    figures = subject.figures or _only_figure_meant(said, context)
    is_split = any(item.kind == "by" for item in subject.items) and subject.groups
    return figures[0] if len(figures) == 1 and not subject.unexplained and not is_split else None


def _spelt_out_in(said: str, subject: Subject) -> Ref | None:
    """Between two signs, a header is its column, though by itself "booked" is a verb."""
    bare = plain(without(said, defining.ALL_OF_A_FIGURE).rpartition("的")[2])
    named = [
        field.ref for field in subject.catalog.fields.values() if field.numeric and plain(field.ref.column) == bare
    ]
    return named[0] if len(named) == 1 else None


def _only_figure_meant(said: str, context: Context) -> list[Ref]:
    """By itself, "base" may be no name for the base pay, and "claims" a table's."""
    subject = read_subject(said, context)
    meant = [
        sense.ref
        for item in subject.items
        for sense in sorted(item.token.senses, key=lambda sense: sense.cost)
        if sense.kind == "column" and sense.ref and subject.catalog[sense.ref].numeric
    ]
    return meant[:1]


def _measured_in(unit: str, context: Context) -> Operand | None:
    """The one figure that can be told in this unit, as minutes can in hours."""
    named = read_subject(unit, context)
    wanted = units().get(unit) or units().get(unit.removesuffix("s"))
    alike = [
        (f.ref, f.unit) for f in named.catalog.fields.values() if wanted and f.unit and f.unit.concept == wanted.concept
    ]
    if wanted and len(alike) == 1:
        ref, held = alike[0]
        return ref if held.size == wanted.size else Formula("/", ref, wanted.size / held.size)
    counted = read_subject(text("analysis.how_many", language_of(unit), unit=unit), context)
    return next(
        iter(named.figures or [r for r in find(counted.intent.measures, Ref) if named.catalog[r].numeric]), None
    )
