"""The words with which a question points at an earlier one, or at all the rows again."""

ON_THAT_MEASURE = (
    r" (?:on|by|using) (?:that|this|the same) (?:same )?(?:measure|metric|basis|figure|score|count)\b"
    r"|按(?:照)?(?:这个?|该|同一|同样的?)(?:指标|口径)[来算看]*|(?:用|按)?同样的?(?:算法|口径|方法)[下算]?"
)
POINTS_BACK = (
    r"#\d|\b(?:that|this) (?:group|lot|set)\b(?! of)|[这那]一?(?:类|批|组|群|部分)(?=的)"
    r"|(?P<determiner>(?<![应活])该|上述|当(?=[月年天季周])"
    r"|[这那](?:[几两三四五六七八九十\d]+)?[个些家位名款类批笔条种辆台门项间所本件只张次]?"
    r"|\b(?:each of )?(?:those|these)(?: (?:\d+|two|three|four|five|ten))?\b|\b(?:that|this)(?: same)?\b)"
    r"|(?P<possessive>其(?![中他它余实次])|\b(?:its|their|his|her)\b)|^其中"
    r"|(?:它|(?<!其)[他她])(?:们(?:[两二三四五六七八九十\d]+[个家位台款辆条人]|[俩仨])?)?"
    r"|(?P<groups>\b(?:each|both|either|the two) groups?\b|这?两[组类])"
    r"|(?P<each>各自|^各(?=.*(?:几|多少))|各(?=[有是占为多几]"
    r"|[花卖买赚收用付]了)"
    r"|\beach(?: one)?\b(?! of)|\bboth\b(?= down| by|$))"
    r"|\b(?:(?:each of )?them|they|it|s?he|him|(?<!is )(?<!are )(?<!was )(?<!were )there(?! (?:are|is"
    r"|were)$))\b(?! (?:is|are"
    r"|was|were) an?y?\b)"
)
GRAIN = r"个?(?:月份?|季度|年份?)(?![均度末初])| (?:day|week|month|quarter|year)s?\b"
PRESENT_PERIOD = r"^(?:这一?个?(?:月|年|季|周|星期)|this (?:year|quarter|month|week|data|file|table))|^这[份张]"
THAT_FIGURE = r"\bth(?:at|is) (?:count|number|total|figure|list|sum|amount)\b|这个(?:总?数字?|名单)"
ONLY_THE_FIGURE = (
    r"^(?:give|show|report|tell)(?: me)? (?:the|that) (?:figure|number|value|coefficient)(?: for all \w+| overall)?\b,?"
)
ALONE = r"\b(?:alone|only|just|separately|ones|again|then)\b|单独|[只单]看|一[遍次]"
STANDS_ALONE = (
    r"^(?:该|[这那](?:[家位款类名种台辆门]|[些几两三四五六七八九十]|\d)|上述|(?:each of )?(?:those|these)\b|(?:that"
    r"|this)(?: one\b| down\b"
    r"| by\b|\W*$))"
)
POSSESSIVE_MARK = r"^(?:'s|’s|'|的|里面?的?|当?中的?)"
THE_SAME = (
    r"\b(?:(?:do|show|give me|run) )?(?:the )?same(?: (?:thing|analysis|breakdown|figures?|again))?(?= (?:for|but"
    r"|with|by|in)\b)"
    r"|\brepeat(?: (?:it|that|this|the \w+))?(?= (?:for|with|by|in)\b)|^(?:what|how) about\b"
    r"|也?(?:同样|照样|这样)地?(?:统计|分析|算|看|做|来)一?[下遍次]?|也(?:统计|算|看|做|来)一[下遍次份]"
    r"|做?同样的(?:统计|分析)"
    r"|(?<!多少)(?<!如何)呢$"
)
OF_EACH_ONE = r"^(?:分别|都)(?:是|属于|来自|在|有)|^每[人个位家](?:各|有)*(?:几|多少)\w$"
THEIR_OWN = r"\b(?:each one['’]s|their|its)\b|各自的?"
EACH_OF_THEM = r"^(?:each|各|their\b|[它他]们)|\beach of\b"
APIECE = r"各自的?|\bbetween them\b|\beach(?: one)?$"
MOST_OF_THEM = r"\b(?:most|fewest) of (?:them|those|these)\b"
IN_THAT_SCOPE = (
    r"(?:\b(?:for|in|over|during|across) )?\b(?:(?:the|that) same|that|this|the whole) (?:period|time(?: ?frame)?"
    r"|range|window)\b"
    r"|\b(?:for|in|over|across) the (?:whole |full |entire |same )?(?:year|quarter)(?= *(?:,|$))"
    r"|在?(?:(?<![年月度])同期|同一?时[期段间]|这段时间|[该此这]期间)[内里]?的?"
)
TWO_GROUPS = r"groups?$|两[组类]$"
MAINLY = r"主要|\b(?:mainly|mostly)\b"
ALL_TIME = (
    r"历史|历年|有史以来|至今|(?:全部|所有)(?:时间|年份|数据|记录)|\b(?:ever|all[ -]time|all years|all the data"
    r"|to date)\b"
)
ALL_ROWS = (
    r"\b(?:across|over|for|among|on|of) all(?! (?:of )?th[eo]se)(?: the)? \w+|(?:台账|档案)里(?=[每各])|(?:全部"
    r"|所有|全体|整体|全量)(?=.)|\boverall\b"
)
OVER_ALL_ROWS = r"\b(?:across|over|for|among) all(?: the)? \w+$"
ADDS_UP = r"\b(?:total|add|sum)\b|加一下|加总"
THAT_PERIOD = (
    r"\b(?:that|the) same (?:month|quarter|year)\b|\bthat (?:month|quarter|year)\b"
    r"|(?:[那该当]一?|这一|同一)个?(?:月|季度|年)份?(?![均度末初龄限])"
)
THE_REST = (
    r"(?:其余|其[他它]|剩[下余]|余下)的?(?:正常的?)?|\b(?:(?:of|for|among|across) )?(?:the rest(?: of the)?"
    r"|(?:all )?the others"
    r"|(?:all )?the (?:other|remaining)|everything else)\b"
)
ONLY_THE_REST = (
    r"^那?(?:其余|其[他它]|剩下)的?\w{0,3}呢$|^(?:(?:what|how) about |for )?(?:the rest|the others"
    r"|everyone else|the other \w+)$"
)
COUNTS_THEM = r"\b(?:count|tally) *$"
IN_ALL = r"一共|总共|共计|总计|\b(?:in all|in total|altogether)\b"
EACH_ONE_OF_THEM = (
    r"各自|分别|每[个家位名台款]?(?=在|的|卖)|[们些几两三四五十\d][个家位名台款]?\w{0,3}?[各每][在自的]"
    r"|\beach(?: of| one|['’]s|$| (?:did|had|has|sold|by|in|on))|\b(?:their|respective\w*)\b"
)
IN_EACH = r"\b(?:in|for|at|within|of) $"
SEVERAL = r"[几两三四五六七八九十]|\b(?:two|three|four|five|ten)\b"
ONE_THING = r"^(?:该|[这那][个家位名款]|that\b|its\b|它$)"
EACH = r"各|每|分别|\b(?:each|respective\w*)\b"
TOGETHER = (
    r"一共|总共|合计|加起来|合起来|[合加]在一起|\b(?:as a (?:group|whole)|combined|together|altogether|in total"
    r"|between them|across all)\b"
)
THEIR_AVERAGE = r"^(?:[他她它]们|这些\w{1,3}?)的?平均|^这[几两三四五六七八九十\d]+[个位名家]\w{1,3}的平均"
BREAKS_DOWN = r"细分|拆分|拆开|\b(?:break|split|drill|dig)\b"
OF_THE_WHOLE = (
    r"(?:的|多大的?)?(?:占比|比例|比重|份额|百分之几|百分比)|占了?(?:全部|整体|所有)?"
    r"|%(?: of)?|\b(?:share|percent(?:age)?|proportion|fraction)(?: of)?\b|\b(?:makes? up|accounts? for|represents?)\b"
)
OPENS_WITH_A_SHARE = r"^(?:占|所占)(?!比?最)"
SUMS_UP = r"^(?:按|汇总|合计|求和|分别)"
WITH_COLUMN = ("{question} of {figure}",)
WITH_FIGURE = ("{question} by {figure}", "{question} {figure}", "{figure} {question}")
AMONG = (
    r"^其中|在?(?:这些|它们|他们)(?:当中|之中|里面?|中)|\b(?:of|among) (?:those|these|them)\b(?= *(?:,|$|which"
    r"|what|how|has|had|have|is|was|are|were))"
)
WHOLE_HISTORY = r"全部|所有|历史|总体|整体|\b(?:overall|ever|all[ -]time|in total)\b"
HOW_MANY_OF_THEM = r"^how many of (?:them|those|these)\b|^其中有?(?:几|多少)"
WHAT_SHARE = r"占比?(?:是|有|了)?多[少大]$"
A_PERSON = r"^(?:[他她]|his|her|him|s?he)$"
THAT_STRETCH = (
    r"[这那](?:半年|一整?年(?=[里内合总])|[两三四五六七八九十几\d]+个(?:月|季度))(?:[里内中]|以来)?"
    r"(?!的?(?:差|变化|增减|之间|相比|对比|比))"
    r"|(?<![\d近去前后头这那一二十])(?:[两三四五六]个月|半年)(?=合计|加起来|总共|一共|累计)|(?<![年\d])全年(?=\w{0,8}最)"
    r"|\b(?:over|across|in|for|during) (?:those|these|the same|the)(?: (?:\d+|two|three|four|five|six|twelve))?"
    r" (?:months|quarters)\b(?! (?:of|from|to|with|that|in)\b)|\b(?:for|in|over) the (?:month|half)(?=$|[,.;?])"
)
RANKS_PERIODS = (
    r"最.的\w{0,2}[两二三四五几\d]个(?:月|季度)|哪[些几两三]个?(?:月|季度)|\bwhich (?:\w+ )?(?:months|quarters)\b"
    r"|\b(?:top|bottom|\w+est|worst)(?: \w+)? (?:months|quarters)\b|\b(?:months|quarters) (?:with|that|where|when)\b"
)
THE_ONES_WITHOUT = r"^(?:separately,? )?(?:list |name )?the ones(?= (?:with no|without|that (?:have )?(?:never|no))\b)"
ITS = r"\b(?:its|their)\b"
EACH_HAS = r"^按.+各[有是]多少"
ON_THEM = r"^the total .* (?:on|of|for|across) (?:them|those|these)$"
OPENS_WITH_A_YEAR = r"^ 20\d\d \w"
