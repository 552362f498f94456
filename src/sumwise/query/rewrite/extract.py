"""Finds the query in a model's reply, among fences, prose and further statements."""

import re

QUOTED = r"""'(?:[^']|'')*'|"(?:[^"]|"")*"|--[^\n]*|/\*.*?\*/"""

_THINKING = re.compile(r"\A.*</think>", re.DOTALL)
_FENCED = re.compile(r"```(?:[\w-]*[ \t]*\r?\n|sql\b)?(.*?)(?:```|\Z)", re.DOTALL | re.IGNORECASE)
_OPENING = r"(?:\(\s*){0,9}(?:SELECT(?![a-zA-Z_])|WITH\s+(?:RECURSIVE\s+)?[^\s(]+\s*(?:\([^()]*\)\s*)?AS\s*[(MNmn])"
_STATEMENT = r"(?:FROM|INSERT|UPDATE|DELETE|DROP|CREATE|ALTER|COPY|ATTACH|PRAGMA|SET|EXPLAIN)\s"
# From the surest sign of a query's start to the least. Prose says "select" too, but seldom in capitals.
_STARTS = (
    re.compile(rf"\A\s*(?={_STATEMENT})"),
    re.compile(r"\A\s*(?=(?:from\s+\S+\s+(?:select|where)|(?:insert\s+into|create\s+table|delete\s+from))\s)"),
    re.compile(rf"^[ \t]*(?!select [^\n]*\w[.:]$)(?={_OPENING})", re.MULTILINE | re.IGNORECASE),
    re.compile(rf"(?<![a-zA-Z_])(?={_OPENING})"),
    re.compile(rf"(?<![a-zA-Z_])(?={_OPENING})", re.IGNORECASE),
)
_ENGLISH_PROSE = r"(?:(?:This|The|These|It|Here) [a-z]+ [a-z]|(?:Note|Explanation):)"
_CHINESE_PROSE = r"(?:这|该|上述|以上|说明|解释)[^\n'\"]*[。：]"
_END = re.compile(rf"{QUOTED}|(?P<end>[;；]|\n[ \t]*(?:{_ENGLISH_PROSE}|{_CHINESE_PROSE}))", re.DOTALL)


def extract_sql(reply: str) -> str:
    """The first query in the reply or, if it holds none, the reply itself."""
    reply = _THINKING.sub("", reply)
    for block in (*_FENCED.findall(reply), reply):
        for pattern in _STARTS:
            if start := pattern.search(block):
                return _statement(block[start.end() :], inline=block[: start.end()].endswith("`"))
    return reply.strip()


def _statement(text: str, *, inline: bool) -> str:
    text = text.partition("`" if inline else "```")[0]
    end = next((found.start() for found in _END.finditer(text) if found["end"]), len(text))
    return text[:end].strip()
