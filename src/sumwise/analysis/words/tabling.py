"""The words with which a table is asked for by its rows, columns and cells."""

from sumwise.analysis.words.splitting import LEAD_IN

_SIDE = r"(?P<thing>(?:(?![和与及以用按把做])\w){1,8}?)"
_NO_NAME = r"with|and|by|the|put|putting|of|for|has|have|having|show|showing|as|in|on|per|each|table|pivot|an?"
_ENGLISH_SIDE = rf"(?P<thing>(?:\b(?!(?:{_NO_NAME})\b)\w+ ?){{1,3}}?)"
_SIDE_ENDS = r"(?=$|[、和与)）]| and\b| with\b| columns?\b| values?\b|列|值)"


def _side(chinese: str, direction: str, english: str, edge: str) -> tuple[str, ...]:
    return (
        rf"(?:{chinese}(?:标签|维度)?|{direction})(?:是|为|用|放|按|看|[=＝])\s*{_SIDE}{_SIDE_ENDS}",
        rf"[和与及]?[以用按把]?{_SIDE}[(（]{chinese}[)）]",
        rf"(?:每个?|各){_SIDE}各?占?一{chinese}",
        rf"{_ENGLISH_SIDE}\({english}s\)",
        rf"[以用按把]?{_SIDE}(?:(?:做|作为?|为|当作?|放在?|在){chinese}上?|(?:放在?|在|为|做)?{direction}[排放]?)",
        rf"{_ENGLISH_SIDE}(?:(?:as|in|on|for|down|across|along) (?:the )?{english}s\b|{edge})",
        rf"\b(?:(?:one|a) {english} (?:per|for each)|{english}s (?:are|is|=|by|for|of|being)|{english}s ?=) ?"
        rf"{_ENGLISH_SIDE}{_SIDE_ENDS}",
    )


AS_ROWS = _side("行", "(?:纵向|竖着|竖向|纵轴)", "row", r"(?:down|on) the (?:side|left)\b|down(?=$| and| by)")
AS_COLUMNS = _side("列", "(?:横向|横着|横轴)", "column", r"(?:across|along|on) (?:the )?top\b|across(?=$| and)")
AS_CELLS = (
    r"(?:^|(?<=[、 ]))(?:数?值|单元格|格子|中间|内容)[里中内]?(?:是|为|用|放|填|取|显示|[=＝])|(?:做|作为|为)数?值$"
    r"|\b(?:(?:as|in|for|filling) (?:the |each )?(?:values?|cells?|body)|(?:the |each )?(?:values?|cells?)"
    r" ?(?:are|is|=|show(?:ing|s)?|hold(?:ing|s)?|being))(?!\w)"
)
COUNTING = r"\bcounting(?: the)?\b"
CROSSED = r"(?:一?[张个份])?(?:按)?(?P<thing>(?:(?![张个份按做要])\w)+) ?(?:[×✕*]|(?<= )x(?= )) ?(?P<other>[^\W的]+)的?"
LAYOUT_FILLER = (
    rf"{LEAD_IN}|^[用把]|给我|(?:做|出|列|生成|来)?一?[张个份]表格?|一下|[、()（）]|(?<= )的"
    r"|\b(?:give me|make|build|create|show|put|with|and|(?:an? )?(?:table|grid|matrix)(?: of| showing)?)\b"
)
