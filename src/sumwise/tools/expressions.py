"""Reads a condition or a formula into a syntax tree, and refuses all but columns, constants and operators."""

import ast
import re
import warnings
from dataclasses import dataclass

from sumwise.errors import InputError, LimitError

MOST_CHARACTERS = 20_000
MOST_DEPTH = 100

_TOKEN = re.compile(
    r"""(?P<text>'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")|`(?P<column>[^`]+)`"""
    r"""|[‘“](?P<curly>[^’”]*)[’”]|\b(?:AND|OR|NOT|IN|true|false)\b|&&?|\|\|?|<>|[<>=!]?=|[≥≤≠＞＜（），\n\r]"""
)
# As in pandas, & and | bind as loosely as `and` and `or`. The rest is what people used to Excel or SQL type.
_SPELLINGS = {
    "&": " and ", "&&": " and ", "|": " or ", "||": " or ", "AND": "and", "OR": "or", "NOT": "not", "IN": "in",
    "=": "==", "<>": "!=", "true": "True", "false": "False", "≥": ">=", "≤": "<=", "≠": "!=", "＞": ">", "＜": "<",
    "（": "(", "）": ")", "，": ",", "\n": " ", "\r": " ",
}  # fmt: skip
_ALLOWED = (
    ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.Invert, ast.USub, ast.UAdd, ast.Compare, ast.cmpop,
    ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.FloorDiv, ast.Mod, ast.Pow, ast.IfExp, ast.Name, ast.Load,
)  # fmt: skip


@dataclass(frozen=True)
class Expression:
    tree: ast.expr  # each `Name` holds a column's name as it was written

    @property
    def columns(self) -> list[str]:
        return list(dict.fromkeys(node.id for node in ast.walk(self.tree) if isinstance(node, ast.Name)))


def parse(text: str) -> Expression:
    if len(text) > MOST_CHARACTERS:
        raise LimitError("tools.expression_too_large", characters=MOST_CHARACTERS, depth=MOST_DEPTH)
    quoted: dict[str, str] = {}

    def as_python(token: re.Match[str]) -> str:
        if token["column"]:
            stand_in = f"__quoted_{len(quoted)}__"
            quoted[stand_in] = token["column"]
            return f" {stand_in} "
        return repr(token["curly"]) if token["curly"] is not None else _SPELLINGS.get(token[0], token[0])

    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(_TOKEN.sub(as_python, text).strip(), mode="eval").body
    except (SyntaxError, ValueError):
        raise InputError("tools.expression_syntax", text=text[:200]) from None
    except (RecursionError, MemoryError):
        raise LimitError("tools.expression_too_large", characters=MOST_CHARACTERS, depth=MOST_DEPTH) from None
    _check(tree, text[:200], 0)
    for node in ast.walk(tree):
        if isinstance(node, ast.Name):
            node.id = quoted.get(node.id, node.id)
    return Expression(tree)


def _check(node: ast.AST, text: str, depth: int) -> None:
    if depth > MOST_DEPTH:
        raise LimitError("tools.expression_too_large", characters=MOST_CHARACTERS, depth=MOST_DEPTH)
    children = list(ast.iter_child_nodes(node))
    if isinstance(node, ast.Compare):  # the only place for a list, and only of constants
        last = node.comparators[-1]
        if isinstance(last, ast.List | ast.Tuple | ast.Set) and all(map(_is_constant, last.elts)):
            children.remove(last)
    if not isinstance(node, _ALLOWED) and not _is_constant(node):
        raise InputError("tools.expression_refused", text=text)
    for child in children:
        _check(child, text, depth + 1)


def _is_constant(node: ast.AST) -> bool:
    if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
        return isinstance(node.operand, ast.Constant) and type(node.operand.value) in (int, float)
    return isinstance(node, ast.Constant) and isinstance(node.value, str | int | float | None)
