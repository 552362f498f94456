"""Puts the many ways of saying one thing into the way that the rest of the planner reads."""

import math

from sumwise.analysis.context import Context
from sumwise.analysis.subjects import read_subject
from sumwise.analysis.words import pattern, without

_STARTS = r"(?:^|(?<=[，,。；;：:？?.!] )|(?<=[，。；：？])|(?<=\band )|(?<=\bthen )|(?<=\balso ))"
_ENDS = r"(?= ?(?:$|[，,。；;：:？?.!]))"
_END = r"\w+est|most|least|worst"
_GRAIN = r"day|week|month|quarter"
_A_FILE = r"(?: (?:file|table|sheet|list|register|ledger|records))"

# Each is a pattern and what takes its place, in the order in which they apply.
_PARAPHRASES = (
    # Verbs and manners
    (r"\b(they|we)['’]re\b", r"\1 are"),
    (r"(([两三四五六七八九十\d]+)[^，。；？]*是哪)\2(?=\w[，。？；?]|\w$)", r"\1几"),
    (r"\b(under|over)[- ](\d\d)['’]?s\b", r"people with age \1 \2"),
    (
        r"\b(?:tell me |show |list )?who \w+ed (on|at|in|for) (it|them),? and how many (\w+) (?:did )?each"
        r"(?: one)?(?: \w+){1,2}",
        r"show \3 for each person \1 \2",
    ),
    (rf"{_STARTS}(?:state|report|lay out|set out|write (?:out|down))(?= (?:the|each|\w+'s|\w+s)\b)", "show"),
    (r"\b(?:leaving|setting|putting) (?:those|these|them) (?:aside|out|to one side)\b", "without them"),
    (r"((?:剔除|去掉|排除|剔掉)[^，。；]{1,6})之后", r"\1后"),
    (r" ((?:for each|by|per) \w+(?: \w+)?),? and (?:overall|in total)(?=$|[.?])", r" overall and \1"),
    (
        rf"{_STARTS}take (?:our|my)(?= (?:top|two|three|four|five|ten|\d+) .* and (?:break|show|split|list|give))",
        "find the",
    ),
    (r"\b(which (\w+s) (have|had|are|were) [^,.?;]+,? and which) (?=\3\b)", r"\1 \2 "),
    (r"\bi(['’]d| would)? also (like|want|need)\b", r"also i\1 \2"),
    (rf"{_STARTS}(剔除|去掉|排除|剔掉)[之以]?后再?", r"\1它们后"),
    (r"\bwhat each (\w+) (?:added|gained) or (?:lost|took away)\b", r"the change for each \1"),
    (r"\b(?:best|worst) \((highest|lowest)\)", r"\1"),
    (r"写出|[点指]出(?!来)", "列出"),
    (r"把([^，。；]+?)[点指]出来", r"找出\1"),
    (
        r"\bwhat (they|it) (bought|spent|paid|sold)(?: from us| with us)?(?= in \w| altogether|$|[.?])",
        r"how much \1 \2",
    ),
    (r"\bwhat (we|they) (invoiced|billed|charged|earned)\b", r"how much \1 \2"),
    (r",? with (?:a|the) (?:count|number|tally) (?:of|for|in) each(?: one)?(?=$|[,.;?])", "; how many of each"),
    (r"\bper cent\b", "percent"),
    (r"\bdivide ((?:\w+ ){1,4}?)by\b", r"show \1divided by"),
    (r"\bcorrelate ((?:\w+ ){1,4}?)(?:with|against|and)\b", r"show the correlation between \1and"),
    (r"\b(?:at|for|by) each (\w+) level\b", r"for each \1"),
    (r"\bhow (?:is|are|was|were) ((?:\w+ ){1,4}?)(?:divided|shared)(?: up| out)? (?:between|among)\b", r"show \1by"),
    (rf"\b(?:across|over|for|in|through) (?:each of )?the (?:four|twelve|4|12) ({_GRAIN})s (?:of|in)\b", r"by \1 in"),
    (r"\b(?:point|call|single) out(?= the\b| which\b)", "show"),
    (r"(?:(?<=\ba pie)|(?<=^pie)|(?<=\ba donut)|(?<=\ba doughnut))\b(?![ -]chart)", " chart"),
    (r"\b(?:with )?(?:one|a|a separate) line (?:per|for each) (\w+)", r"by \1 as a line chart"),
    (
        r"\b(?:as (?:two|three|separate) lines|(?:two|three|separate) lines on (?:one|a|the same) chart)\b",
        "as a line chart",
    ),
    (r"一[个家种类](\w{1,3})一[条根]折?线", r"按\1画折线图"),
    (r"((?:每个?|各)\w{1,5}?)各?画?一[条根]线", r"\1画折线图"),
    (
        r"((?:每个?|各)\w{1,6}?)(?:各|分别)?(?:有|带来了?|\w了)(?:多少|几)([单笔次])[、，](?=(?:平均|总)\w{1,6}?多少)",
        r"\1的\2数和",
    ),
    (
        r"主要(?:是|来自|[集花出用]中?在|在)?(?:什么|哪[个种类家条门款位台项])(\w{2,5}?)上?(?=$|[，。？；])",
        r"哪个\1最多",
    ),
    (r"(找出|列出|看看?|算出|告诉我|说说)其中", r"其中\1"),
    (r"^(.+?),? (?:both|all) ((?:for|in) [\w ]{2,20}?)[.?]?$", r"\2, \1"),
    (r"(?:(?<=['’]s )|(?<=\bits )|(?<=\btheir ))(20\d\d) (hours|days|minutes|miles|kilos)\b", r"\2 in \1"),
    (r"(?:(?<=发往)|(?<=来自)|(?<=去)|(?<=在)|(?<=，)|(?<=？))那[里边儿](?=的|各|每)", "它"),
    (r"\bfor (?:each of the|just those|those) (?:two|three|four|five|ten)(?=$|[,.;?])", "for each of them"),
    (r" [-–—] (?=then\b)", ", "),
    (r"\bhow do(?:es)? (its|their) (\w+(?: \w+)?) (?:divide|split) between (\w+) and\b", r"show \1 \2, \3 vs"),
    (
        r"\bhow much (of [\w ]+?) (?:went on|was|came from) ([\w ]+?),? and how much (?:on|from) ",
        r"how much \1, \2 vs ",
    ),
    (r"(?<=[?.] )(?:and )?which(?= have (?:no|never)\b)", "list the ones that"),
    (r"(?<=\w)(?:,? and)? also(?= the (?:fraction|share|percentage)\b)", ";"),
    (r"\b(?:drop|remove|exclude|ignore) (?:them|those),? (?:and|then|and then) ([^.?;]+)", r"\1 without them"),
    (r"\b(?:across|over|for) the (?:whole|entire) (?:catalogue|catalog|range|list|business|company|file)\b", "overall"),
    (r"[(（](?:这个|这里|这项)?不限(?:时间|日期|年份)[)）]", "，全部时间"),
    (r"\b(which \w+(?: \w+)?) (?:came|comes) (?:last|bottom)\b", r"\1 was worst"),
    (r"(?<=各)影响(?=了多少)", "增减"),
    (r"\b(how much did [\w ]+?) differ from(?= (?:\w+ )?20\d\d| last)", r"\1 change compared with"),
    # Layouts, and wishes that every result meets
    (r"\b(?:as|in) an? (?:table|grid|matrix) of (\w+(?: \w+)?) (?:by|against) (?=\w)", r"as a pivot by \1 and "),
    (r", (?:along )?with (?:the|their) (?:amounts?|figures?|totals?|numbers|values|units)(?=$|[,.;?])", ""),
    (r"\bone list of (.+?),? and (?:another|one|a second)(?: list)? of\b", r"list \1; list"),
    # Rows that another table lacks
    (
        r"\b(?:whose \w+(?: \w+)?|that|which) (?:(?:is|are|does|do)(?:n't| not)(?: appear| exist| show up)? in"
        rf"|(?:is|are) (?:missing|absent) from) (?:the |our )?(\w+){_A_FILE}",
        r"with no \1",
    ),
    (
        r"(?:\w{2,4}[上里中]有[、，]?)?(?:但是?)?在?(\w{2,5}?)[里中]却?(?:一次[都也]?|从来?)?[没未]有?出现过?的",
        r"没有\1的",
    ),
    (r"哪些(\w+?)的\w+?在(\w+?)表?[里中](?:找|查)不到", r"哪些\1没有\2"),
    (r"有没有(?:哪[个些位])?(\w{2,4}?)(?=(?:从来|一直|还|一次[都也])?没)", r"哪些\1"),
    (r"出现在(\w{2,5}?)表[里中]的", r"有\1记录的"),
    # The ends of a ranking
    (rf"\bslowest(?= (?:{_GRAIN})s?(?:$|[,.;?]))", "worst"),
    (r"(?<=\d[家个位名])的(?:名称|名字|姓名)和\w{0,2}(?:金额|数量)", ""),
    (
        r"([各每].+[，。？；](?:并|再)?(?:告诉我|看看?|说说|找出|列出)?)哪一?[台门家款位条项种类间辆](?=最.的?(?:$|[，。？；?]))",
        r"\1哪个",
    ),
    (r"(最.的?)(?:各自?|分别)(?=[是在]哪)", r"\1"),
    (
        r"\bthe (?:number[ -]one|#1|winner|leader|front-?runner)(?=$|[,.?']| (?:sold|had|made|took|by|in)\b)",
        "the top one",
    ),
    (r"\b(?:the|our) (highest|lowest)-(?!\w+(?:ing|ed)\b|paid)(\w+) (\w+)", r"the \3 with the \1 \2"),
    (
        r"\bthe (\w+) (?:in (?:last|bottom) place|(?:that )?(?:comes|came|ranks|ranked) last|at the bottom)",
        r"the bottom \1",
    ),
    (r"\bthe (\w+) (?:in (?:first|top) place|(?:that )?(?:comes|came|ranks|ranked) first|at the top)", r"the top \1"),
    (r"\b(?:steepest|sharpest)(?= (?:\w+ )?(?:fall|drop|decline|rise|increase|growth|climb))", "biggest"),
    (rf"\bwhich of (?:those|these) ({_GRAIN})s\b", r"in that period which \1"),
    (rf"\b({_END}),? and which(?: one)?(?: was| is)? (?:the )?({_END}){_ENDS}", r"\1 and \2"),
    (r"\b(which \w+(?: \w+)?) (?:led|leads|came first|comes first|won)(?= in\b| that\b|\?|$)", r"\1 was best"),
    # Changes
    (
        r"\b(half of (\d{4}|\w+ year) (?:with|to|against|and|vs) the (?:first|second))(?: half)?(?! half| of)",
        r"\1 half of \2",
    ),
    (r"\badded to,? or (?:took|taken|subtracted) (?:off|from|away from)\b", "contributed to"),
    (
        r"(?:(?<=change)|(?<=difference)) between the two(?: (?:months|years|quarters|periods))?(?= (?:for|by|per"
        r"|in|at)\b)",
        "",
    ),
    (r"这?两个?(?:月|季度|年)(?:之间)?的(?=差额|差异|变化|增减)", "这个"),
    (r"\bexplain (?:\w+ ){1,3}by (?:giving|showing|listing)\b", "give"),
    (
        r"(?:(?<=most)|(?<=swing)|(?<=change))(?: in money)?,? "
        r"(?:(?:whether )?up or down|in either direction|either way|in absolute terms)",
        "",
    ),
    (r"(?<=变动|变化)(?:幅度)?[(（][^()（）]*绝对值[^()（）]*[)）]", ""),
    (r"(?:这个?|对)?(?:增量|增长|涨幅)[里中]?贡献最[大多](?=的[两二三四五\d])", "增加最多"),
    (r"(?:这个?|对)?(?:减量|下降|降幅)[里中]?(?:贡献|拖累)最[大多](?=的[两二三四五\d])", "减少最多"),
)


def paraphrased(request: str, context: Context) -> str:
    """Words that are a name or a value in the data stay as they are."""
    for source, plain in _PARAPHRASES:
        for match in reversed(list(pattern(source).finditer(request))):
            said = match.expand(plain)
            if match[0][:1].isupper():  # a capital is how the start of a sentence is told
                said = said[:1].upper() + said[1:]
            if _names(match[0], context, 0) <= _names(said, context, math.inf):
                request = request[: match.start()] + said + request[match.end() :]
    return request


def _names(said: str, context: Context, most_cost: float) -> set[object]:
    items = read_subject(without(said), context).items
    named = (item for item in items if item.kind in ("column", "value", "term") and item.sense.cost <= most_cost)
    return {item.sense.ref if item.kind == "column" else item.text for item in named}
