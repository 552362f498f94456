"""Turns DuckDB's SQL into sqlglot's trees: whole statements, and templates of expressions."""

from sqlglot import Dialect, exp
from sqlglot.tokens import Token, TokenType

_DUCKDB = Dialect.get_or_raise("duckdb")


def parse_statements(sql: str) -> list[exp.Expr | None]:
    return _DUCKDB.parser().parse(_with_typed_literals_bracketed(_DUCKDB.tokenize(sql)), sql)


def _with_typed_literals_bracketed(tokens: list[Token]) -> list[Token]:
    """In `TIMESTAMP '…'::DATE`, sqlglot would apply the two types in the wrong order."""
    bracketed: list[Token] = []
    for token in tokens:
        if token.token_type == TokenType.DCOLON and len(bracketed) > 1 and bracketed[-1].token_type == TokenType.STRING:
            has_zone_words = [each.text.upper() for each in bracketed[-3:-1]] == ["TIME", "ZONE"]
            start = max(len(bracketed) - (5 if has_zone_words else 2), 0)
            if bracketed[start].token_type in _DUCKDB.parser_class.TYPE_TOKENS:
                bracketed.insert(start, Token(TokenType.L_PAREN, "("))
                bracketed.append(Token(TokenType.R_PAREN, ")"))
        bracketed.append(token)
    return bracketed


def filled(template: str, *arguments: exp.Expr) -> exp.Expr:
    """The expression in `template`, with copies of the arguments in place of $1, $2 and so on."""

    def fill(node: exp.Expr) -> exp.Expr:
        if not isinstance(node, exp.Placeholder):
            return node
        argument = arguments[int(node.name) - 1].copy()
        needs_brackets = isinstance(argument, exp.Binary | exp.Not) and not _is_call(node.parent)
        return exp.paren(argument, copy=False) if needs_brackets else argument

    return exp.maybe_parse(template, dialect="duckdb").transform(fill)


def _is_call(node: exp.Expr | None) -> bool:
    return isinstance(node, exp.Func) and not isinstance(node, exp.Binary)
