"""Computes a checked expression over a table. Nothing is handed to `eval`, pandas' own included."""

import ast
import operator
import re
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np
import pandas as pd

from sumwise.errors import InputError
from sumwise.tools.columns import find_column, kind_name
from sumwise.tools.expressions import parse
from sumwise.tools.outcomes import remarks
from sumwise.tools.series import Series, kind_of, kinds_of

_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq, ast.Is: operator.eq, ast.In: operator.eq,
    ast.Lt: operator.lt, ast.LtE: operator.le, ast.Gt: operator.gt, ast.GtE: operator.ge,
}  # fmt: skip
_OPPOSITES: dict[type, type] = {ast.NotEq: ast.Eq, ast.IsNot: ast.Is, ast.NotIn: ast.In}
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv, ast.Mod: operator.mod, ast.Pow: operator.pow,
}  # fmt: skip
_YEAR_FIRST = re.compile(r"\d{4}(?:[-/.]\d\d?(?:[-/.]\d\d?(?:[ T]\d\d?:\d\d(?::\d\d(?:\.\d+)?)?)?)?)?")
_UNIT_OF_PARTS = "YMD"
_SECONDS_IN_A_DAY = 86_400
_EXACT_IN_A_FLOAT = 2**53


def matching_rows(condition: str, table: pd.DataFrame) -> Series:
    return _Evaluator(table).truth(parse(condition).tree)


def computed_column(formula: str, table: pd.DataFrame) -> Series:
    return _Evaluator(table).column(parse(formula).tree)


def as_date(text: str) -> pd.Timestamp:
    """Only year-first text is taken, because 01/02/2024 means two different days."""
    plain = re.sub("[年月]", "-", text.strip()).replace("日", "").rstrip("-")
    moment = pd.to_datetime(plain, errors="coerce", yearfirst=True) if _YEAR_FIRST.fullmatch(plain) else None
    if moment is None or pd.isna(moment):
        raise InputError("tools.not_a_date", text=text[:80])
    return moment


class _Evaluator:
    def __init__(self, table: pd.DataFrame) -> None:
        self._table, self._kinds = table, kinds_of(table)

    def truth(self, node: ast.expr) -> Series:
        values = self.column(node)
        if kind_of(values) != "boolean":
            raise InputError("tools.not_a_test", text=ast.unparse(node)[:200])
        return values.fillna(False).astype(bool)

    def column(self, node: ast.expr) -> Series:
        return self._spread(self._value(node))

    def _spread(self, value: Any) -> Series:
        if isinstance(value, pd.Series):
            return value
        return pd.Series(np.nan if value is None else value, index=self._table.index)

    def _value(self, node: ast.expr) -> Any:
        """A column, or a constant."""
        match node:
            case ast.Name(id=name):
                return self._table[find_column(name, "", self._kinds).column]
            case ast.Constant(value=int(number)) if abs(number) >= 2**63:
                return str(number)
            case ast.Constant(value=value):
                return value
            case ast.BoolOp(op=connective, values=parts):
                return reduce(
                    operator.and_ if isinstance(connective, ast.And) else operator.or_, map(self.truth, parts)
                )
            case ast.UnaryOp(op=ast.Not() | ast.Invert(), operand=operand):
                return ~self.truth(operand)
            case ast.UnaryOp(op=sign, operand=operand):
                return self._calculated(
                    ast.BinOp(ast.Constant(-1 if isinstance(sign, ast.USub) else 1), ast.Mult(), operand)
                )
            case ast.IfExp(test=test, body=body, orelse=otherwise):
                chosen, other = self.column(body).astype(object), self.column(otherwise).astype(object)
                return chosen.where(self.truth(test), other).infer_objects()
            case ast.Compare(left=first, ops=tests, comparators=rest):
                pairs = zip([first, *rest], tests, rest, strict=False)
                return reduce(operator.and_, (self._compared(left, type(test), right) for left, test, right in pairs))
        assert isinstance(node, ast.BinOp)
        return self._calculated(node)

    def _compared(self, left_node: ast.expr, test: type, right_node: ast.expr) -> Series:
        if test in _OPPOSITES:  # as in pandas, a blank differs from everything
            return ~self._compared(left_node, _OPPOSITES[test], right_node)
        compare, written = _COMPARISONS[test], f"{ast.unparse(left_node)} … {ast.unparse(right_node)}"[:200]
        left = self._value(left_node)
        if isinstance(right_node, ast.List | ast.Tuple | ast.Set):
            if compare is not operator.eq:
                raise InputError("tools.not_a_test", text=written)
            left, items = self._spread(left), [ast.literal_eval(item) for item in right_node.elts]
            found: Series = left.isin([_fitted(item, left, written) for item in items if item is not None])
            return (found | (left.isna() & (None in items))).astype(bool)
        right = self._value(right_node)
        if left is None or right is None:
            return self._spread(right if left is None else left).isna() & (compare is operator.eq)
        if test is ast.In and isinstance(right, pd.Series):
            return self._spread(left).isin(right.dropna()).astype(bool)
        if not isinstance(right, pd.Series):
            left = self._spread(left)
        if left is not right and any(isinstance(side, pd.Series) and side.isna().all() for side in (left, right)):
            return self._spread(False)
        if isinstance(right, str) and compare in (operator.eq, operator.le, operator.gt):
            _doubt_first_moment(left, right)
        elif isinstance(left, str) and compare in (operator.eq, operator.ge, operator.lt):
            _doubt_first_moment(right, left)
        right = _fitted(right, left, written) if isinstance(left, pd.Series) else right
        outcome: Series = compare(_fitted(left, right, written) if isinstance(right, pd.Series) else left, right)
        return outcome.fillna(False).astype(bool)

    def _calculated(self, node: ast.BinOp) -> Series:
        left, right, sign = self.column(node.left), self.column(node.right), type(node.op)
        kinds = (kind_of(left), kind_of(right))
        if kinds == ("text", "text") and sign is ast.Add:
            return left.astype("str") + right.astype("str")
        if set(kinds) in ({"date"}, {"date", "text"}) and sign is ast.Sub:
            first, second = (side if kind_of(side) == "date" else _dates(side) for side in (left, right))
            days: Series = (first - second).dt.total_seconds() / _SECONDS_IN_A_DAY
            return days
        if kinds == ("date", "number") and sign in (ast.Add, ast.Sub):
            try:
                moved: Series = _ARITHMETIC[sign](left, pd.to_timedelta(right.astype(float), unit="D"))
            except (OverflowError, ValueError):
                raise InputError("tools.not_a_date", text=ast.unparse(node)[:200]) from None
            return moved
        if not set(kinds) <= {"number", "boolean"}:
            raise _mismatch(ast.unparse(node)[:200], *kinds)
        # Floats, because whole numbers overflow silently. Dividing by zero gives a blank, not infinity.
        with np.errstate(all="ignore"):
            values: Series = _ARITHMETIC[sign](left.astype(float), right.astype(float))
        values = values.where(np.isfinite(values))
        whole = sign not in (ast.Div, ast.Pow) and not any(map(pd.api.types.is_float_dtype, (left, right)))
        return values.astype("Int64") if whole and not (values.abs() >= _EXACT_IN_A_FLOAT).any() else values


def _fitted(value: Any, column: Series, written: str) -> Any:
    """`value` as something that `column` can be compared with."""
    wanted = kind_of(column)
    if isinstance(value, str) and wanted == "date":
        return as_date(value)
    if isinstance(value, str) and wanted == "number" and pd.notna(number := pd.to_numeric(value, errors="coerce")):
        return number
    kind = kind_of(value if isinstance(value, pd.Series) else pd.Series([value]))
    if (wanted, kind) == ("text", "number") and not isinstance(value, pd.Series) and column.notna().any():
        raise InputError("tools.compared_with_text", text=written, example=repr(column.dropna().iloc[0])[:80])
    if kind != wanted and {kind, wanted} != {"number", "boolean"}:
        raise _mismatch(written, wanted, kind)
    return value


def _doubt_first_moment(dates: Series, text: str) -> None:
    """As in pandas, '2024-01' is the month's first moment. Whoever wrote `<= '2024-01'` may have meant all of it."""
    parts = len(re.findall(r"\d+", text))
    if kind_of(dates) != "date" or parts > len(_UNIT_OF_PARTS):
        return
    start = as_date(text)
    following = (start.to_period(_UNIT_OF_PARTS[parts - 1]) + 1).start_time
    if count := int(dates.between(start, following, inclusive="neither").sum()):
        remarks().warn("first_moment", text=text, moment=str(start), count=count, next=str(following.date()))


def _dates(texts: Series) -> Series:
    dates: Series = pd.to_datetime(texts.map({text: as_date(text) for text in texts.dropna().unique()}))
    return dates


def _mismatch(written: str, first: str, second: str) -> InputError:
    return InputError("tools.kinds_differ", text=written, first=kind_name(first), second=kind_name(second))
