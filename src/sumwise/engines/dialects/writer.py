"""Writes one function or operator, whose arguments are already translated, in an engine's own words."""

import re
from datetime import datetime

from sqlglot import ErrorLevel, exp

from sumwise.engines.dialects.calls import Call, call_of, unit_name
from sumwise.engines.dialects.dialect import Dialect
from sumwise.engines.dialects.families import MODIFIERS, MOMENTS, SECONDS_IN, family_of
from sumwise.errors import LimitError

_MOST_CHARACTERS = 2_000_000  # a template may repeat an argument, so nesting can multiply a query's length
_ATOMS = (exp.Column, exp.Literal, exp.Var, exp.Paren, exp.Subquery, exp.Null, exp.Boolean, exp.Case, exp.Tuple)
_COMPARING = ("min", "max", "greatest", "least", "any_value", "quantile_disc")
_OF_SPANS = {"count", "sum", "avg", "min", "max", "median", "quantile_cont", "coalesce", "greatest", "least", "lag"}
_WRITTEN_MOMENT = re.compile(r"\s*(\d{4})[-/](\d\d?)[-/](\d\d?)(?:[ T](\d\d?)(:[\d:.]+)\s*(Z|[+-][\d:]+)?)?\s*")
_OF_BOOLEANS = {"min": "bool_and", "any_value": "bool_and", "max": "bool_or"}
_INTERVALS = {
    "year": ("add_months", 12),
    "quarter": ("add_months", 3),
    "month": ("add_months", 1),
    "week": ("add_days", 7),
    "day": ("add_days", 1),
    "hour": ("add_seconds", 3600),
    "minute": ("add_seconds", 60),
    "second": ("add_seconds", 1),
}
_FORMAT_NUMBERS = {  # a code of strftime: its part, and its width
    "Y": ("year", 0),
    "y": ("year", 2),
    "m": ("month", 2),
    "d": ("day", 2),
    "H": ("hour", 2),
    "M": ("minute", 2),
    "S": ("second", 2),
    "j": ("dayofyear", 3),
    "G": ("isoyear", 0),
    "V": ("week", 2),
    "W": ("week_from_monday", 2),
    "U": ("week_from_sunday", 2),
    "u": ("isodow", 0),
    "w": ("dayofweek", 0),
    "-m": ("month", 0),
    "-d": ("day", 0),
    "-H": ("hour", 0),
}
_FORMAT_NAMES = {"B": "monthname", "b": "monthname", "A": "dayname", "a": "dayname"}


class Writer:
    def __init__(self, dialect: Dialect, now: datetime) -> None:
        self._dialect = dialect
        self._now = now

    def write(self, node: exp.Expr) -> str | None:
        """None for a node that sqlglot writes with the right meaning."""
        match node:
            case exp.Like() | exp.ILike() | exp.Escape():
                return self._like(node)
            case exp.Div():
                return self.use("divide", self.atom(node.left), self.atom(node.right))
            case exp.IntDiv() | exp.Mod():
                key = ("whole_" if family_of(node) == "integer" else "") + ("mod" if node.key == "mod" else "divide")
                return self.use(key, self.atom(node.left), self.atom(node.right))
            case exp.NullSafeEQ():
                return self._null_safe_join(node)
            case exp.DPipe():
                return f"({self._text(node.left)} || {self._text(node.right)})"
            case exp.Add() | exp.Sub() | exp.DateAdd():
                return self._date_arithmetic(node)
            case exp.Cast():
                return self._cast(node)
        if isinstance(node, MODIFIERS):
            return self._modified(node)
        call = call_of(node)
        return self._call(call) if call else None

    def sql(self, node: exp.Expr) -> str:
        return node.sql(self._dialect.name, identify=True, comments=False, unsupported_level=ErrorLevel.RAISE)

    def atom(self, node: exp.Expr) -> str:
        return self.sql(node) if isinstance(node, _ATOMS) else f"({self.sql(node)})"

    def use(self, name: str, *arguments: str, distinct: str = "", order: str = "", over: str = "") -> str:
        templates = self._dialect.templates
        template = templates.get(f"{name}/{len(arguments)}") or templates.get(name)
        if template is None:
            raise self._dialect.lacks(name)
        if "{all}" not in template and len(set(re.findall(r"\{\d\}", template))) != len(arguments):
            raise self._dialect.lacks(f"{name}({', '.join('…' * len(arguments))})")
        if (distinct and "{distinct}" not in template) or (order and "{order}" not in template):
            raise self._dialect.lacks(f"{name}({distinct}…{' ORDER BY …' if order else ''})")
        if over and (distinct or ("WITHIN GROUP" in template and self._dialect.name == "postgres")):
            raise self._dialect.lacks(f"{name}({distinct}…) OVER (…)")
        template += "" if "{over}" in template else "{over}"
        written = template.format(*arguments, all=", ".join(arguments), distinct=distinct, order=order, over=over)
        if len(written) > _MOST_CHARACTERS:
            raise LimitError("engines.too_deep")
        return written

    def moment(self, node: exp.Expr, family: str | None) -> str:
        """A quoted date in any of the spellings that DuckDB reads, as one that every engine does."""
        found = _WRITTEN_MOMENT.fullmatch(node.name) if node.is_string else None
        if not found:
            return self.atom(node)
        year, month, day, hour, rest, zone = found.groups()
        clock = f" {hour:0>2}{rest}{zone if zone and family == 'instant' else ''}" if hour else ""
        return f"'{year}-{month:0>2}-{day:0>2}{clock}'"

    def seconds(self, interval: exp.Interval) -> str:
        parts = self._interval_parts(interval)
        if any(unit not in SECONDS_IN for _, unit in parts):
            raise self._dialect.lacks(f"timestamp - timestamp < INTERVAL … {parts[0][1].upper()}")
        return "(" + " + ".join(f"({count}) * {SECONDS_IN[unit]}" for count, unit in parts) + ")"

    def _modified(self, node: exp.Expr) -> str:
        over, condition = "", ""
        while isinstance(node, MODIFIERS):
            if isinstance(node, exp.Window):
                if node.find(exp.Interval) and self._dialect.name == "sqlite":
                    raise self._dialect.lacks("RANGE … INTERVAL")
                frame = {key: node.args.get(key) for key in ("partition_by", "order", "spec")}
                over = self.sql(exp.Window(this=exp.var("_"), over="OVER", **frame)).removeprefix("_")
            elif isinstance(node, exp.Filter):
                condition = self.sql(node.expression.this)
            elif isinstance(node, exp.IgnoreNulls) and not isinstance(node.this, exp.AnyValue):
                raise self._dialect.lacks("IGNORE NULLS")
            elif isinstance(node, exp.WithinGroup) and (
                not isinstance(node.this, exp.PercentileCont | exp.PercentileDisc | exp.Mode)
                or node.expression.expressions[0].args.get("desc")
            ):
                raise self._dialect.lacks("WITHIN GROUP")
            node = node.this
        call = call_of(node)
        if call is None:
            raise self._dialect.lacks(node.key)
        return self._call(call, condition, over)

    def _call(self, call: Call, condition: str = "", over: str = "") -> str:
        name, nodes = call.name, list(call.arguments)
        if name in ("current_date", "current_timestamp"):
            today = name == "current_date"
            return self.use("cast(date)" if today else "cast(instant)", f"'{self._now.date() if today else self._now}'")
        if name == "strftime":
            return self._strftime(*sorted(nodes, key=lambda node: family_of(node) not in MOMENTS))
        if name == "strptime":
            return self._strptime(*nodes)
        if "span" in map(family_of, nodes) and name not in _OF_SPANS:
            return self._part_of_span(name, self.atom(nodes[0]))
        if name in ("avg", "median", "quantile_cont") and family_of(nodes[0]) in MOMENTS:
            raise self._dialect.lacks(f"{name}({family_of(nodes[0])})")
        if name == "concat":
            return "(" + " || ".join(f"COALESCE({self._text(node)}, '')" for node in nodes) + ")"
        if name == "epoch" and family_of(nodes[0]) == "instant" and "instant_epoch" in self._dialect.templates:
            name = "instant_epoch"
        if name in _OF_BOOLEANS and family_of(nodes[0]) == "boolean":
            name = _OF_BOOLEANS[name]
        distinct, order = "", ""
        if nodes and isinstance(nodes[0], exp.Order):
            order = " ORDER BY " + ", ".join(map(self.sql, nodes[0].expressions))
            nodes[0] = nodes[0].this
        if nodes and isinstance(nodes[0], exp.Distinct):
            distinct = "DISTINCT "
            nodes[:1] = nodes[0].expressions
        arguments = [self._argument(name, node) for node in nodes]
        if name == "string_agg" and len(arguments) == 1:
            arguments.append("','")
        if order and f"ordered_{name}" in self._dialect.templates:
            name = f"ordered_{name}"
        elif distinct and f"distinct_{name}" in self._dialect.templates:
            name, distinct = f"distinct_{name}", ""
        if condition:  # every aggregate here passes over a null in its first argument
            arguments[:1] = [f"CASE WHEN {condition} THEN {arguments[0] if arguments else 1} END"]
        return self.use(name, *arguments, distinct=distinct, order=order, over=over)

    def _argument(self, function: str, node: exp.Expr) -> str:
        if function == "count" and isinstance(node, exp.Tuple):
            return "(" + self.use("row_key", *map(self.atom, node.expressions)) + ")"
        if function in ("concat_ws", "string_agg"):
            return self._text(node)
        if function in ("sum", "avg") and family_of(node) == "boolean":
            return self.use("boolean_number", self.atom(node))
        if function in _COMPARING and family_of(node) == "text" and not node.is_string:
            return self.use("in_byte_order", self.atom(node))
        if function.startswith(("date_diff", "date_trunc")) and node.is_string:
            return self.use("cast(timestamp)", self.moment(node, "timestamp"))
        return self.atom(node)

    def _part_of_span(self, part: str, seconds: str) -> str:
        if part == "epoch":
            return seconds
        if part != "day":
            raise self._dialect.lacks(f"{part}(timestamp - timestamp)")
        return self.use("cast(integer)", self.use("trunc", self.use("divide", seconds, str(SECONDS_IN["day"]))))

    def _span(self, end: exp.Expr, start: exp.Expr) -> str:
        if family_of(end) == family_of(start) == "instant":
            seconds = [self._call(Call("epoch", [node])) for node in (end, start)]
        else:
            seconds = [self.use("epoch", self.use("cast(timestamp)", self.atom(node))) for node in (end, start)]
        return f"({seconds[0]} - {seconds[1]})"

    def _text(self, node: exp.Expr) -> str:
        family = family_of(node)
        if family == "text":
            return self.atom(node)
        if family == "span":
            raise self._dialect.lacks("CAST(timestamp - timestamp AS TEXT)")
        keys = {"boolean": "boolean_text", "timestamp": "timestamp_text", "instant": "timestamp_text"}
        return self.use(keys.get(family or "", "cast(text)"), self.atom(node))

    def _cast(self, node: exp.Cast) -> str:
        source, target, value = family_of(node.this), family_of(node), self.atom(node.this)
        if target == "text":
            return self._text(node.this)
        if target in ("integer", "real"):
            if source == "boolean":
                value = self.use("boolean_number", value)
            elif source == "text":
                value = self.use("try_cast" if isinstance(node, exp.TryCast) else "text_number", value)
            if node.to.is_type("decimal"):
                return self.use("round", value, node.to.expressions[1].name if len(node.to.expressions) > 1 else "0")
            return self.use(
                "real_integer" if target == "integer" and source in ("real", "text") else f"cast({target})", value
            )
        if source == target is not None:
            return value
        if source == "text" and target in ("date", "timestamp") and isinstance(node, exp.TryCast):
            return self.use(f"cast({target})", self.use("try_timestamp", value))
        if source == "text" and target in MOMENTS:
            value = self.moment(node.this, target)
        if target is None or (source == "text" and (target == "boolean" or isinstance(node, exp.TryCast))):
            raise self._dialect.lacks(f"{node.sql_name()}(… AS {node.to.sql('duckdb')})")
        return self.use(f"cast({target})", value)

    def _null_safe_join(self, node: exp.NullSafeEQ) -> str | None:
        family = family_of(node.left)
        is_plain = family == family_of(node.right) and family in ("text", "integer", *MOMENTS)
        if not (is_plain and node.find_ancestor(exp.Join) and "null_safe_join" in self._dialect.templates):
            return None
        return self.use("null_safe_join", *(self.use(f"cast({family})", self.atom(n)) for n in (node.left, node.right)))

    def _like(self, node: exp.Expr) -> str:
        like = node.this if isinstance(node, exp.Escape) else node
        arguments = [self.atom(like.this), self.atom(like.expression)]
        written = self.use(like.key, *arguments, *([self.atom(node.expression)] if like is not node else []))
        return f"(NOT {written})" if like.args.get("negate") else written

    def _date_arithmetic(self, node: exp.Expr) -> str | None:
        moment, amount = node.this, node.expression
        if isinstance(moment.unnest(), exp.Interval) or family_of(moment) == "integer":
            moment, amount = amount, moment
        sign = "-" if isinstance(node, exp.Sub) else ""
        if isinstance(interval := amount.unnest(), exp.Interval):
            if family_of(moment) == "span":
                raise self._dialect.lacks("timestamp - timestamp + INTERVAL")
            written = (
                self.atom(moment) if family_of(moment) in MOMENTS else self.use("cast(timestamp)", self.atom(moment))
            )
            for count, unit in self._interval_parts(interval):
                step, size = _INTERVALS[unit]
                written = self.use(step, written, f"({sign}({count}) * {size})")
            return written
        families = (family_of(moment), family_of(amount))
        if families == ("date", "date"):
            return self.use("date_diff(day)", self.atom(amount), self.atom(moment))
        if families == ("date", "integer"):
            return self.use("cast(date)", self.use("add_days", self.atom(moment), f"({sign}({self.atom(amount)}))"))
        if family_of(node) == "span" and all(family in MOMENTS for family in families):
            return self._span(moment, amount)
        if any(family in MOMENTS for family in families) or isinstance(node, exp.DateAdd):
            raise self._dialect.lacks(f"{families[0]} {sign or '+'} {families[1]}")
        return None

    def _interval_parts(self, interval: exp.Interval) -> list[tuple[str, str]]:
        unit = interval.args.get("unit")
        if unit and not interval.this.is_string:
            parts = [(self.atom(interval.this), unit_name(unit))]
        else:
            words = f"{interval.name} {unit.name if unit else ''}".split()
            parts = [(count, unit_name(exp.var(name))) for count, name in zip(words[::2], words[1::2], strict=False)]
            if len(words) % 2 or not all(re.fullmatch(r"-?[0-9]+", count) for count, _ in parts):
                parts = []
        if not parts or any(name not in _INTERVALS for _, name in parts):
            raise self._dialect.lacks(f"INTERVAL '{interval.name}' {unit.name if unit else ''}")
        return parts

    def _strftime(self, moment: exp.Expr, layout: exp.Expr) -> str:
        if not layout.is_string:
            raise self._dialect.lacks("strftime(…, column)")
        value, pieces = self.atom(moment), []
        for code, plain in re.findall(r"%(-?[^%])|(%%|[^%]+)", layout.name):
            if plain:
                pieces.append(self.sql(exp.Literal.string(plain.replace("%%", "%"))))
            elif code in _FORMAT_NAMES:
                name = self.use(_FORMAT_NAMES[code], value)
                pieces.append(name if code.isupper() else f"SUBSTR({name}, 1, 3)")
            elif code in _FORMAT_NUMBERS:
                part, width = _FORMAT_NUMBERS[code]
                number = self.use(part, value)
                padded = f"SUBSTR({self.use('cast(text)', f'({number} % {10**width} + {10**width})')}, 2)"
                pieces.append(padded if width else self.use("cast(text)", number))
            else:
                raise self._dialect.lacks(f"strftime(…, '%{code}')")
        return "(" + " || ".join(pieces or ["''"]) + ")"

    def _strptime(self, text: exp.Expr, layout: exp.Expr) -> str:
        """Only numeric fields, with marks between them that mean nothing else in any engine's layouts."""
        if not (layout.is_string and re.fullmatch(r"(%[YmdHMS]|[-/.:, 年月日])+", layout.name)):
            raise self._dialect.lacks(f"strptime(…, {layout.sql('duckdb')})")
        own = re.sub("%(.)", lambda code: self._dialect.date_codes.get(code[1], code[0]), layout.name)
        if self._dialect.name == "spark":  # whose doubled letters insist on two digits
            own = re.sub(r"(?<![A-Za-z])([MdH])\1(?![A-Za-z])", r"\1", own)
        return self.use("strptime", self.atom(text), f"'{own}'")
