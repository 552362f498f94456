"""The words by which a request is split into clauses and each clause's purpose is told, in both languages."""

import re
from functools import cache

from sumwise.report.chart_words import NAMED_CHARTS, NO_CHART

# Between clauses
SENTENCE_END = (
    r"[。；;？?！!\n]+\s*|\.(?:\s+(?=(?-i:[A-Z])|(?:also|then|and|now|next|plus|which|what|who|how|show|list|give"
    r"|tell|for)\b)|\s*$)"
)
COMMA = r"\s*(?:，|,(?!\d{3}\b)|：(?!\d)|(?<!\d)：|:(?= )|(?<= )[-–—](?= (?:who|which|what|how)\b))\s*"
COLON = r"[:：]"
LIST_NUMBER = r"(?:^|(?<=[\s；;。，,：:]))(?:[(（]\d[)）]|\d[)）、]|\d\.(?!\d))\s*"
ENCLOSED = r"\"[^\"]*\"|“[^”]*”|「[^」]*」|(?<!\w)'[^']*'|\([^()]{2,}\)|（[^（）]{2,}）"
JOINER = (
    r"(?<![合归兼吞])并且?|而且|然后|接着|随后|(?<!剔除|去掉|排除|它们)之后|最后(?=再"
    r"|[找统计分画列看给告算说指求把按用帮])|首先|其次|同时"
    r"|另外|此外|顺便"
    r"|以及|还要|还有"
    r"|(?<!比)再(?![次上前])|\b(?:and|then|also|finally|next(?=,)|after that|afterwards|lastly|additionally|plus"
    r"|as well as"
    r"|(?:along|together) with|followed by|separately(?=,)|in addition(?=,))\b"
)
LIST_JOINER = r"(?<![求总])和|及|、|(?<= )[+&](?= )"
WANTS = r"我(?:想|需?要)|\bi(?:'d| would)? (?:like|want|need)\b"
LEADING_JOINER = rf"(?:(?:{JOINER})\s*)+"
# More than a bare "and", which may just join two figures.
LOOSE_JOINT = rf"[,，、;；:：+]|(?!and\b)(?:{JOINER})"
LEAD_IN = (
    rf"^(?:[\s,，]|{JOINER}|先|请你?|麻烦你?|帮我|帮忙|(?:我想要?(?:知道|了解一?下?)?|想知道)|(?:老板|领导|经理"
    r"|财务)(?:想知道|想看|要看|在?问|要)|我需?要|接下来"
    r"|如果有的?话?|有的话"
    r"|最后(?=[，,按把用算求对])"
    r"|第[一二三四](?:步|[，,：:])|(?:please|first(?:ly)?(?=,| find| show| list| get| work| calc| comp| identify| count"
    r"| give"
    r"| tell| total| rank| break| plot| filter| sum)|(?:next|second(?:ly)?|third(?:ly)?|last|now|separately)(?=,|$)"
    r"|if (?:so|any|there are(?: any)?)|(?:start|begin) (?:with|by)|can you|could you|i(?:'d| would)? (?:like|want"
    r"|need)(?: to (?:see|know))?)\b)+"
)

# What makes a clause a request of its own
_CHINESE_VERBS = (
    r"分析|统计|计算|算[出算一]?|求出?|找[出到找一]?|列[出一]|查[看询出一]?|看[看一]?|比较|对比|给出|给我|给(?=..)|显示"
    r"|展示|汇总|检[查测]|识别"
    "|合计一下|指出|告诉我|说[明说下]|说一下|数[一数]|解释|判断|预测|核对|对账|描述|画出?|绘制|生成|做|拟合"
)
_ENGLISH_VERBS = (
    r"show|find|list|compute|calculate|work out|compare|analy[sz]e|identify|give|get|tell|rank|break|plot|draw|chart"
    r"|graph|visuali[sz]e|check|flag|detect|spot|explain|describe|summari[sz]e|reconcile|pivot|forecast|predict|fit"
    r"|look|see|display|determine|name (?:the|those|these)|count (?=the|how|them|\w+s\b)|(?:sum|total|add up) (?=the)|make|create|build"
    r"|say|report (?=the)|test (?=whether|if)|use python|run a|drill|dig|zoom|highlight"
    r"|split|point out|call out|pick(?: out)?|pull|repeat|count(?= by| per)|add up"
)
_QUESTION_WORDS = r"what|which|whose|who|how|why|where|when|whether|(?:is|are|was|were) there|does|do|did"
OPENS_REQUEST = (
    rf"^(?:{_CHINESE_VERBS}|哪|谁|各|每|其中|按.+(?:{_CHINESE_VERBS})|(?:{_ENGLISH_VERBS}|{_QUESTION_WORDS})\b)"
)
ASKS = (
    rf"{_CHINESE_VERBS}|哪|谁|多少|什么|如何|怎[么样]|是否|有没有|吗|几[个笔条家]|^各.+|^每[个月年天周季].+"
    r"|^按.+(?:一下|细分|拆[分开])$|^占总.+"
    r"|\bthe (?:top|bottom|worst|\w+est|(?:most|least) \w+) ones?\b|最.+的|前\s*[\d一二两三四五十]+.*的"
    r"|^(?:the )?same (?:for|but|by|in)\b|^(?:the )?correlation\b|^(?:它|他|她|该|其(?![他它余])|[这那][些个几].{3,}"
    r"|(?:its|their|his|her)\b)"
    rf"|^(?:{_ENGLISH_VERBS}|is|are)\b|\b(?:{_QUESTION_WORDS})\b|\w.* (?:by|per|for each) \w"
)
# "Sales by region and the top three products": a noun phrase that is a request without a verb.
_COUNT = r"\d+|two|three|four|five|ten|[两二三四五六七八九十]"
RANKED_PHRASE = (
    rf"^the (?:top|bottom|best|worst|most|least|(?:{_COUNT}) (?:\w+est|most|least|worst))\b.* \w"
    r"|^the ones (?:where|with|that|whose)\b|^the \w+(?: \w+)? with the\b|^the (?!latest|rest|interest)\w+est \w"
)
OWN_BREAKDOWN = (
    r"\w (?:by|per|for each) \w|\b(?:monthly|quarterly|weekly|yearly|daily) \w|(?:^各|^每个?|[月季年]度).{3,}"
)
ENDS_IN_SUPERLATIVE = r"(?:\b(?:\w+est|top|bottom|worst|most|least|max\w*|min\w*)|最.)$"

GRAND_TOTAL = (
    r"\b(?:overall|grand total|in total|altogether|across all|left$|remaining)\b|^(?:全部|所有|整体|总体|全公司|全年"
    r"|剩[下余])"
)
ANOTHER_VIEW = r"以及|\b(?:plus|as well as|then|also|split|breakdown)\b"
_ENDS = r"peak|top|bottom|worst|most|least|\w+est"
_CHINESE_END = r"最(?:[高低多少大小好差长短快慢贵]|便宜)"
# Each has a first and a second half, which share what stands around them.
TWO_IN_ONE = (
    rf"\b(?P<first>{_ENDS}) and (?:the )?(?P<second>{_ENDS})\b",
    rf"\b(?P<first>top (?:{_COUNT})) and (?:the )?(?P<second>bottom (?:{_COUNT}))\b",
    rf"(?P<first>{_CHINESE_END})的?[和与及、](?P<second>{_CHINESE_END})",
    r"\b(?P<first>(?:by|per) \w+(?: \w+)?),? and (?:then |also |separately )?(?P<second>(?:by|per) \w+)",
    r"(?:分别|各自)(?P<lead>按照?)(?P<first>\w{1,6}?)[和与及、]按?(?P<second>\w{1,6}?)(?=统计|汇总|计算|分组|看|算|求"
    r"|列)",
    r"(?P<first>(?:各|每个?)\w{1,5}?)[和与及、](?P<second>(?:各|每个?)\w{1,5}?)(?=的)",
)
NOUN_AFTER_RANK = r"^ (?!\w+ (?:by|per|for|in each)\b)|^ \w+ by\b"

# Clauses that belong to another
PREAMBLE = (
    r"^(?:给我|告诉我|做|回答|看看?|有|要)?一?[下个份]?(?:[两三四几][个件项]|以下|下面|如下)?(?:数据?|数字|事情?|问题"
    r"|分析|内容|指标)$"
    rf"|\b(?:(?:{_COUNT}|a few|a couple of|some|several) (?:quick )?(?:things|questions|numbers|figures)"
    r"|the following)$"
)
SETS_THE_SCENE = (
    r"^(?:分析|看看|看|关注|聚焦)一?下?|^(?:let's )?(?:look(?:ing)? at|analy[sz]e|dig into|review|examine)\b|的情况$"
    r"| only$"
)
TOPIC = r"^(?:对于?|针对|在|就|(?:for|in|at|where(?= an? | the )|within|among|of|from|inside|take|taking|using)\b)"
RANKED_TOPIC = r"^(?!找|列|查|看|给|指|哪|算|统计)[^哪谁]*(?:最.|第一名?)的[^是哪]{1,8}$"
WITHIN_IT = r"(?:里|中|当中|之中|里面|下|上)$"
AMONG_THESE = r"的\w{1,4}(?:里|里面|当中|之中|中)$"
OPENS_A_BREAKDOWN = r"^(?:在?各|在?每|按|分)"
OPENS_WITH_A_RANKING = rf"^(?:for|in|within) the (?:{_ENDS})\b|^(?:for|in|within) (?:that|those)\b"
QUESTION_OR_VERB = (
    rf"^对[比账]|{_CHINESE_VERBS}|哪|谁|多少|什么|如何|怎|(?<!\w)(?:show|list|give|find|tell|plot|what|how"
    r"|which(?! ha))\b"
)
MORE_THAN_A_CONDITION = r"哪|多少|\b(?:what|how|for each|in each|for every)\b"
ONCE_DONE = r"[之以]?后$"
COMPARES_WITH = (
    r"^(?:(?:how (?:does|did|do) (?:it|that|this|they)|(?:show|see) how (?:it|that|this)) )?compares?"
    r"(?: (?:it|that|this|them))? (?:with|to|against) (?P<other>.+)$"
    r"|^[和与跟同](?P<other2>.+?)(?:做个?|进行)?(?:对比|比较|相比|比)(?:一下|如何|怎么样|呢)?$"
)
CHANGE_SINCE = r"^(?:相?[比较]|[和与跟同].+比)|^(?:by )?how much (?:did|has|is|was) (?:it|that|this)\b"
PERIOD_BEFORE = r"^相?[比较](?:再上|再前|前)一?个?(?:月|季度|周|期)"
REFINES = (
    r"^(?:按照?.*(?:排序|排列|排名|降序|升序|[从由].到.排?$)|(?:从|由).到.|[降升倒]序|排序|只?(?:取|保留|显示|列出|要"
    r"|看)?前\s*\S{1,3}$|保留.*小数"
    r"|(?:只看|只算|只要|仅|不含|不包括|不算|排除|剔除|去掉)|各?自?(?:的)?(?:占比|所占).{0,8}$|各占多少"
    r"|(?:sort(?:ed)?|order(?:ed)?|ranked)\b(?: \w+){0,2} (?:by|from|in|descending|ascending)|rank them|\w+est first"
    r"|(?:in )?(?:descending|ascending)|(?:show |keep )?(?:only )?(?:the )?top \w+$|only\b|excluding|except|including"
    r"|broken down|split by|grouped by|rounded|which (?:is|are) (?!the|\w+est|most|least))"
)
LEAVES_OUT = (
    r"^[把将](?=.+(?:剔掉|剔除|去掉|排除|除去|拿掉)掉?$)|(?:剔掉|剔除|去掉|排除|除去|拿掉)掉?$"
    r"|^除了|(?:除外|不算|[以之]外)$|^(?:不考虑|不包[括含]|不含|不算|不看|忽略|除去|去除|过滤掉|筛掉|排除掉?|剔除掉?"
    r"|去掉"
    r"|(?:(?:leav(?:e|ing)|filter(?:ing)?|tak(?:e|ing)) out|ignor(?:e|ing)|omit(?:ting)?|skip(?:ping)?"
    r"|disregard(?:ing)?|exclud(?:e|ing)|drop|remove|without|(?:do not|don't) (?:count|include))\b)\s*"
)
NARROWS = (
    rf"{LEAVES_OUT}|^(?:只?筛选?出?(?!掉)|过滤出?(?!掉)|[只仅]?保留(?!前|.*小数)|只留下?|留下|选出|挑出|[只仅单](?:看"
    r"|算|限|考虑|统计|分析)|限定|对于|针对"
    r"|在.+[中里内]$|把(?!.*(?:异常|离群)).+(?:[挑筛选]出来?|筛选出来?|留下来?)$"
    r"|(?:filter|(?:only |just )?keep|take|select|restrict|limit|for|in|among|during|within|consider(?:ing)?|only"
    r"|focus(?:ing)? on|narrow|cut (?:it|that) down|stick(?:ing)? to"
    r"|look(?:ing)? (?:only|just) at|looking at|just)\b)"
)
NARROWING_VERB = (
    r"^把(?=.+(?:[挑筛选]出来?|留下来?)$)|(?:筛?[挑筛选]出来?|留下来?)$"
    r"|^(?:只?筛选?出?(?!掉)|过滤出?(?!掉)|[只仅]?保留(?!前|.*小数)|只留下?|留下|选出|挑出|对于|针对|单看|[只仅](?:限"
    r"|考虑"
    r"|统计|分析)|限定"
    r"|(?:filter|(?:only |just )?keep|take|select|restrict|limit|consider(?:ing)?|focus(?:ing)?|look(?:ing)?|just"
    r"|narrow|stick(?:ing)?)\b"
    r"(?: (?:it|them|that(?= down| to)|only|just|at|to|for|on|down)\b)*)\s*"
)
GOES_ON_CHOOSING = r"^(?:are|is|were|was|have|has|had)\b(?! there)"
ONLY_THE_LAYOUT = (
    r"^(?:两|这两|各)?[份个张]?(?:名单|清单|结果|表)?(?:分开|分别|单独)(?:给|列|放|显示)(?:出来?|我)?$"
    r"|^(?:keep|show|list|give me) (?:them|the (?:two )?(?:lists|results)) (?:separate(?:ly)?|apart)$"
)
SHOWS = r"^(?:把|列|给|显示|带上|附上|写|要|(?:with|list|show|give|include|including|name)\b)|列出来$"
RESTATES = r"^(?:即|也就是|就是|按|(?:as|i\.?e\.?|that is|meaning|(?:calculated|computed|defined) as)\b)"
ONLY = r"^(?:[只仅][看算]|only\b)"
OF_THE_ASKER = r"^(?:i|we|my|our)\b|^(?:我|老板|领导)"
AS_A = r"^[用以按]|形式|呈现|\b(?:put|lay|it|this|that|as|please)\b"
OF_BOTH = r"[两二]者(?:之间)?的?|\bbetween the two\b"
GROUPS = r"^(?:按照?.+(?:分组|分类|分)$|group\b|(?:for|in) each \w+(?: \w+)?$)"
ONCE_OPENED = r"((?:合并|关联|连接|[带配接]上|读取|加载|导入|[合连]起来)[^，,。；]*?)[之以]?后(?=[^，,。；])"
MERGES = r"合并|关联|连接|\b(?:merge|join)\b"
OPENS_FILES = (
    r"^(?:(?:[把将].+|.*(?:表|文件))(?:合并|关联|连接|拼接|[合连拼并][在到]一起|合|连|拼|匹配|对应)(?:起来|一下|上)?[之以]?后?$"
    r"|(?:合并|关联|连接"
    r"|读取|加载|导入|打开)|[带配接]上\w{1,6}(?:信息|资料|表)$"
    r"|(?:根据|基于|使用).+(?:表|文件|csv|xlsx?)$"
    r"|(?:look up|attach|bring in|pull in) (?:each \w+['’]s \w+|the \w+ (?:details|info|data|table|file))$"
    r"|(?:merge|join|combine|load|read|open|import|(?:match|link|connect) .+ (?:to|with))\b)"
    r"|^[^哪多]*(?:按|通过|用|以)\w{1,8}(?:合并|关联|连接|[对连接拼合]起来)(?:起来|一下)?$|表\w{0,8}[对连接拼合]起来$"
)
# "Card payments joined to the shops": what stands before the verb may choose rows.
JOINS_TO = r"(?<=\w)(?:关联|连接|匹配)[上到]\w+$|(?<=\w) (?:joined|matched|linked) (?:to|with) .+$"
BEFORE_NEXT_STEP = (
    rf" (?:and )?then | and (?=(?:also )?(?:{_ENGLISH_VERBS}|{_QUESTION_WORDS})\b)|(?=然后|(?<![合归])并"
    r"|再(?![次上前]))"
)
# Words that widen a question to all the rows, which it is about anyway.
REGARDLESS = (
    r"[(（](?:包?含|包括|算上|连同|不扣除?)\w{1,8}[)）]|[(（]\w{1,8}(?:照算|也算|在内|都算)[上进]?[)）]"
    r"|(?<=[，。？；])\w{1,6}(?:也都?|都)算(?:在内|上|进去)。?$"
    r"|(?:不区?分|不管|不论|无论)\w{1,4}[，,]"
    r"|\bacross (?:both|all(?: the)?) years,?|\bregardless of \w+,?"
)
IN_BRACKETS = r" ?[(（]([^()（）]+)[)）]"
ON_THAT_MEASURE = (
    r" (?:on|by|using) (?:that|this|the same) (?:same )?(?:measure|metric|basis|figure|score|count)\b"
    r"|按(?:照)?(?:这个?|该|同一|同样的?)(?:指标|口径)[来算看]*"
)

DEDUPLICATES = (
    r"去重(?=之?后|$)|(?:删除|去除|去掉|剔除|删掉)重复的?(?:行|记录|数据|值|项)?"
    r"|\b(?:(?:drop|remov|delet)\w* (?:the |any |all )?(?:exact )?duplicate[sd]?(?: (?:rows|records|entries))?"
    r"|de-?dup\w*)"
)
FILLS_BLANKS = (
    r"(?:缺失|空)(?:值|白)?的?(?P<what>\w{0,12}?)(?:都|全部)?(?:填充|填补|填|补|替换|当作"
    r"|按)[为成上]?\s*(?P<value>.+?)(?:处理|计算)?(?:之?后)?$"
    r"|用\s*(?P<value2>.+?)\s*填[充补](?:缺失|空)(?:值|白)?的?"
    r"|\b(?:fill|replac|treat)\w*(?: in)?(?: the| all| any)? (?:missing|blanks?|empty|nulls?|nan?s?)(?: values| cells)?"
    r"(?P<what3>.*?) (?:with|as) (?P<value3>.+)$"
)
COMPUTED_FILLER = r"[平均众]值?数?$|中位|[前上后下]一|\b(?:mean|average|median|mode|previous|next|last)\b"
ZERO = r"^(?:零|zeroe?s?)$"

# Charts
_ANY_CHART = "|".join(NAMED_CHARTS.values())
_CHINESE_CHART = r"(?:折线|曲线|趋势|走势|柱状|柱形|条形|散点|直方|饼状?|环形|圆环|扇形)图|(?:折线|散点|柱状)"
CHART_WISH = (
    rf"{NO_CHART}|(?:[用以成]|画[出成在到]?|放[在到]|绘制[成在]?|生成|做成?|给[出我]?|输?出"
    rf"|[来弄配附加]上?)?(?:一?[个张幅])?的?(?:{_CHINESE_CHART}"
    r"|图表)[里中]?(?:来?(?:展示|显示|表示|呈现))?"
    r"|画[个张]?图|作图|绘图|可视化(?:一下)?"
    r"|(?:\b(?:plot|draw|show|display|make|create|visuali[sz]e|give me|put|present|add)\b(?: (?:it|them|this"
    r"|that|the results?))? )?"
    rf"(?:\b(?:as|in|on|with|using) )?(?:\b(?:an?|(?<=[oi]n )one|a single) )?(?:{_ANY_CHART}|\b(?:an? )(?:chart|graph"
    r"|plot)\b)(?: of (?:it"
    r"|them|that|this))?"
    r"|\b(?:plot|chart|graph|draw|visuali[sz]e) (?:it|them|the results?|th(?:is|at)(?=$| (?:as|in|on|with|and|by|too"
    r"|up|please)\b))\b"
)
BARE_CHART = r"^(?:as |with )?(?:a )?(pie|bar|line)s?(?: please)?$|\ba (pie)(?= of\b)"
CHART_OF = r"\b(?:chart|graph|plot|histogram)s? (?:of|for|showing) (?!it\b|them\b|that$|this$)"
LEFT_BY_A_WISH = r"画出来?$|[(（]\s*[)）]|^(?:of|for|showing)\b"
TREND_CHART = r"(?<=趋势|走势)图"
DRAWING_VERB = r"^(?:画出?|绘制|(?:plot|draw|chart|graph|trace|visuali[sz]e)\b)\s*"
MARKS_EXTREMES = (
    r"(?:在?图[上中])?(?:标注|标出|标记|标明|注明|高亮)出?.*(?:最|峰|谷|[高低]点).*"
    r"|(?:[把将]|^)[^，,各每]{0,4}(?:最[高低大小多少]|峰|谷|[高低]点)[^，,]{0,12}(?:标[注记明]?|注明|圈)(?:出来?|一下|上)$"
    r"|(?:\bwith |^)(?:the |its |their )?(?:\w+est|peaks?|max\w*|min\w*|highs?|lows?)\b[\w ]{0,32}"
    r" (?:marked|label+ed|annotated|highlighted|flagged|called out)\b.*"
    r"|\b(?:mark|label+|annotat|highlight)(?:e|ing)?\b.*\b(?:\w+est|peaks?|max\w*|min\w*|highs?|worst)\b.*"
)
MARKED_PERIODS = (
    r"^(?:在?图[上中])?(?:标注|标出|标记|标明|注明|高亮)出?(?P<zh>.*最[^点]+[月周天季]份?度?)$"
    r"|^(?:mark|label+|annotat|highlight)(?:e|ing)? (?P<en>the (?:\w+ and (?:the )?)?\w+ (?:month|week|day|quarter))s?"
    r"(?: and (?P<other>the \w+)(?: one| month| week| day| quarter)?)?$"
)
WANTS_REPORT = (
    r"^(?:生成|写|给出?|输出|出|做)?(?:一[份个段下])?(?:简[单短要]的?)?(?:分析)?(?:报告|结论|总结)(?:一下)?$"
    r"|^(?:write|give me|make|create|produce) an? (?:short |brief )?(?:report|summary)$|^summari[sz]e(?: (?:it"
    r"|the \w+ings))?$"
)

# Purposes
OUTLIERS = (
    r"(?:有没有|是否有|是否存在|存在|有无)?(?:明显|(?:特别|过)[高低大小]的|特别)?(?:异常|离群|极端(?=值)|反常|不正常"
    r"|[高低大小多长]?得?离谱)"
    r"(?:值|点|数据|波动|偏?[高低大小长])?"
    r"|\b(?:(?:with|having|that have|is|are|looks?) (?:an? )?)?(?:outliers?(?: in| among| of)?|anomal(?:ies|y)(?: in)?"
    r"|(?:anomalous|outlying|extreme values?(?: in| of)?|suspicious|freakish"
    r"|unusual|abnormal)(?:ly (?:high"
    r"|low|large|small|big|long|short|heavy|light|expensive|cheap))?"
    r"|stands? out|(?:way |far )?out of (?:line|the ordinary)|atypical|odd-looking|off the charts)\b"
)
BEYOND_THE_SPREAD = (
    r"(?:\d|two|three) (?:standard deviations|sigmas?) (?:from|above|of)\b|(?:超[过出]|偏离).{0,6}[倍个]标准差"
)
WHETHER_ANY = r"有没有|是否有|是否存在|有无"
OUTLIER_METHOD = (
    r"[(（]?(?:用|按照?|根据|超[过出](?:均值|平均值)?|偏离(?:均值|平均值)|\b(?:using|with|by|beyond|more than|over"
    r"|outside|under|per)\b)?"
    r"(?: the| an?)?\s*(?:(?P<times>\d+(?:\.\d+)?|two|three|[两三])\s*(?:[倍个x×*]|times(?: the)?)?[\s-]*)?"
    r"(?:标准差|四分位(?:距|数)?|箱[线型形]图|z[ -]?分数|σ|(?:standard deviations?|std devs?|sigmas?|z[ -]?scores?"
    r"|iqr|interquartile range"
    r"|tukey(?:'s)?)(?![a-z]))(?: ?(?:>|over|above|超过|大于|的)? ?(?P<limit>\d+(?:\.\d+)?)[倍x]?)?"
    r"(?:以[上外]|之外)?(?: ?的?(?:方?法则?|规则|原则|标准|口径)| method| rule| fences?| (?:from|above"
    r"|of) the mean)?(?:来?判断|来算)?[)）]?"
)
# "Unusually long" names its figure as "longest" does.
UNUSUALLY = {
    r"\w+ly (?:long|short)\b": "longest",
    r"\w+ly (?:heavy|light)\b": "heaviest",
    r"\w+ly (?:expensive|cheap)\b": "most expensive",
}
BY_QUARTILES = r"iqr|四分位|quartile|箱|tukey"
THE_OUTLIERS = (
    r"(?:这些|那些|上述|这几[个笔条]|这批)?(?:异常|离群)(?:值|点|数据|记录|单|的)?"
    r"|\b(?:(?:the|these|those) )?(?:outliers?|anomal(?:ies|ous)|unusual|abnormal|flagged)(?: ones)?\b"
)
ALL_BUT = (
    r"(?:去掉|去除|剔除掉?|排除掉?|删掉|不含|不算|除去|刨[去掉])(?=[它他她]们|这些|那些|这几|[之以]?后)"
    r"|\b(?:without|excluding|exclude|ignoring|(?:after )?(?:removing|dropping|excluding)|remove|drop|leaving out)"
    r"(?= (?:them|those|these|it|that)\b)|(?:(?<=them)|(?<=those)|(?<=these)) (?:are )?(?:removed|excluded|left out)"
)
PLAIN_ALL_BUT = (
    (
        r"\b(?:once|when|if|with|after) (?:them|they|those|these)(?: \w+)? (?:(?:are|were|have been) )?"
        r"(?:removed|excluded|dropped|(?:left|taken|stripped) out|set aside)"
        r"|\b(?:(?:if|when|once) (?:we|you|i) )?(?:leav|tak|strip)\w* (?:them|those|these) out",
        "without them",
    ),
    (r"把(它们|这些\w{0,4}?)(?:去掉|去除|剔除掉?|排除掉?|拿掉)", r"去掉\1"),
    (r"(?<=[们些后])([之以]?后)[，,]", r"\1"),
)
AFTERWARDS = r"[之以]?后的?"
BESIDE_THEM = r"带上|附上|连同|\b(?:with|including|showing) (?:the|their|its|each)\b"
WITHIN = r"各.+[内中里]|^.{0,6}各|\b(?:within|in|for) each\b"
ONLY_HIGH = r"(?:异常|反常|特别|过)偏?[高大]|[高大]得离谱|\w+ly (?:high|large|big|long|heavy|expensive)\b(?! or)"
ONLY_LOW = r"(?:异常|反常|特别|过)偏?[低小]|[低小]得离谱|\w+ly (?:low|small|short|light|cheap)\b(?! or)"
CORRELATION = (
    r"(?:之间)?(?:是否|有没有|有无|有什么|存在|有|的)*(?:相关(?:性|系数|关系|程度)?|关系|关联性|影响)(?:如何"
    r"|怎么样|有多大|大不大)?"
    r"|\b(?:correlat\w+(?: coefficient)?|(?:have|has) (?:any|some)thing to do|relationship|(?:link|connection"
    r"|association)(?= between)|relate[ds]?|associated|linked|affects?|impacts?|influences?)\b"
    r"(?: (?:between|with|to|of)\b)?"
)
RELATES = (
    r"(?<=\w) (?:against|versus|vs\.?|(?:correlated?|related?|associated|linked) (?:with|to)|affects?|impacts?"
    r"|influences?) (?!of|on)"
)
# "Do longer trips cost more?" asks how two figures go together, if it names two.
GO_TOGETHER = (
    r"[多大高长少]的(?=.*更)|更\w{1,2}[吗么]?$|越(?:便宜|年轻|\w)[，,]?(?:是不是|是否|就|也)*(?=.*越)"
    r"|就?也?越\w{1,2}[吗么]?$"
    r"|是不是|是否|会不会"
    r"|随着?|(?:而|一起)(?:增加|增长|上升|变化|下降)"
    r"|^(?:do|does|is|are)\b|\b(?:tends? to )?(?:(?:go(?:es)?|moves?|rises?|grows?|increases?|falls?|drops?|var(?:y"
    r"|ies)"
    r"|scales?)(?: up| down)?(?: together| along)? (?:with|as)|follows?|tracks?|depends? on|tied to|means?|leads? to"
    r"|(?:go|move) together|longer|bigger|larger|higher|older|heavier|more|lower|less|fewer|shorter|tend to)\b"
)
ASKS_IF_TOGETHER = (
    r"越.+越|[多大高长少]的.*(?:是不是|是否|会不会).*更|随着?.+(?:增加|增长|上升|变化|下降)|^(?:do|does|is"
    r"|are)\b(?!.*\bthan\b).*\b(?:(?:go(?:es)?|moves?|rises?"
    r"|grows?|increases?|falls?|drops?|var(?:y|ies)|scales?)(?: up| down)? (?:along |together )?(?:with|as|together)"
    r"|follows?|tracks?|depends? on|tied to|tends? to|(?:\w+er|more) .+ (?:\w+er|more|less))\b"
)
AGAINST_ALL = r"哪|什么|因素|指标|其[他它]|各|\b(?:what|which|factors?|other|all|everything)\b"
SPEARMAN = r"斯皮尔曼|\bspearman(?:'s)?(?: rank)?"
CORRELATION_FILLER = (
    rf"{SPEARMAN}|皮尔逊|因素|指标|是否|两者|\b(?:pearson|between|factors?|strong(?:ly)?|any|most|the two|too"
    r"|as well)\b"
)
PAIRS = r"[和与跟]|\b(?:with|against|versus|vs)\b"
AND_WITH = r"^(?:what about )?with (?P<en>.+)$|^那?[和与跟](?P<zh>.+?)的?呢$"
HOW_STRONG = (
    r"^(?:tell me |say )?how (?:strong|close)(?:ly)?\b[\w ]{0,16}$|^(?:看看?|说说)?(?:关系|相关性?)?有?多[强大]$"
    r"|^强不强$"
)
# A comparative names a figure as its superlative does.
COMPARATIVES = {
    r"\b(?:long|short)er\b|[越更得][久长短快慢]": "longest",
    r"\b(?:old|young)er\b|[越更](?:老|旧|年轻)": "oldest",
    r"\b(?:heavi|light)er\b|[越更][重轻]": "heaviest",
    r"\b(?:more expensive|cheaper|dearer|pricier|costs? (?:more|less))\b|[越更](?:贵|便宜)": "most expensive",
}
WITH_AND_WITHOUT = (
    r",? ?\b(?:both )?with and (?=without)|\bbefore and (?=after (?:remov|dropp|exclud))|(?<=剔除|去掉|排除)前(?=后)"
)
CAUSE = (
    r"为什么|为何|的?(?:主要)?原因(?:是什么)?|归因|(?:主要)?(?:是由?|由)?(?:导致|造成|带动|拉动|驱动|拖累|拖了?后腿"
    r"|引起"
    r"|带来|贡献|来自|来源于)(?:最[大多]|了|的)*|解释"
    r"|\b(?:why|explains?|explained|drove|driv\w+|caus\w+|account\w* for|contribut\w+(?: (?:the )?most)?(?: to)?|behind"
    r"|responsible(?: for)?|to blame|reasons? for)\b"
)
FALL = (
    r"下降|下滑|减少|降低|下?跌幅?|降幅|降(?=得|了)|掉得|(?<=[月度年周])[低少](?=[了，]|$|[这那]么)|变少"
    r"|\b(?:lost(?= the most)|shr[aiu]nk|drop\w*|fell|fall\w*|declin\w+|decreas\w+|dip\w*|(?:go"
    r"|went) down|lower)\b"
)
RISE = (
    r"增长|增[幅速]|上升|增加|上?涨幅?|提[高升]|(?<=[月度年周])[高多](?=[了，]|$|[这那]么)|变多|\b(?:gain(?:ed"
    r"|s)?(?= (?:the )?most)|improved(?= (?:the )?most)|ris\w+|rose|increas\w+|grow\w*|grew|jump\w*|spike\w*|(?:go"
    r"|went) up|higher)\b"
)
CHANGE = (
    rf"(?:增减|涨跌|变[化动]|增长|增加|减少)(?:金?额|量|幅度)|增减|涨跌|[少多](?=[卖收赚花]了)|差[额值]|变了|{FALL}"
    rf"|{RISE}|变化|变动|差异"
    r"|多\w?了?(?:还是|或者?)少(?:\w(?=了))?了?|相?差(?=了?多少)|\b(?:chang\w+|differ(?:ence|ed)?(?! from)|swing|movement|delta|moved?(?= (?:the )?most)"
    r"|(?:more|higher) or (?:fewer|less|lower))\b"
)
SIZE_OF_CHANGE = (
    r"\b(?:(?:the|its|their|that|this) )?(?:(?:dollar|pound|euro|cash|absolute|net|percentage|percent|relative) |% )?"
    rf"(?:go(?:ne)? up or down|up or down|{CHANGE})(?: (?:in|on|of)\b)?|(?:{CHANGE})[率了]?|[环同]比"
)
COMPARES = r"对比|比较|相比|\b(?:compar\w+|versus|vs|against)\b"
PART_OF_IT = (
    r"\b(?:part|share|contribution) (?:in|of|to) (?:it|that)\b|\bhow much of (?:that|this|it|the)(?: (?:amount|change|difference|gap|rise|fall|drop|increase|decrease))?"
    r" (?:came|comes|is|was) (?:from|down to|due to)"
)
BOTH_TOTALS = r"这?两个?(?:月|季度|年)各?自?的?(?:总?数字?|合计|总额)|\b(?:both|the two) (?:\w+ )?(?:totals|figures)\b"
BY_HOW_MUCH = r"^(?:by )?how much$|^(?:分别|各自?)?(?:是|为)?多少[元钱]?$"
BY_WHAT_RATE = r"^by what percent(?:age)?$"
EACH_BY_HOW_MUCH = r"^(?:分别|各自?)[多少增减涨降跌][加少长]?了?多少[元钱]?$"
THOSE_THAT_MOVED = (
    rf"(?:{RISE}|{FALL})了?的(?!金?额|幅|量|原因|部分|百分|比)|哪些.*(?:{RISE}|{FALL})|(?:\bwhich|\bwho"
    rf"|s that)\b.* (?:{RISE}|{FALL})"
)
CHANGE_FILLER = (
    rf"{BOTH_TOTALS}和?|了?(?:百分之(?:几|多少)|多少[元钱块]?)|百分比|分别|各自的?|[拆分](?=到)到|拆[一开分]?下?"
    r"|贡献了?|这个|它们?的?|^(?:对(?!比)|再)+"
    r"|\b(?:(?:by )?how (?:much|many)|(?:there|it) (?:were|was)|than|against|set|each one|side by side"
    r"|as a percent(?:age)?|(?:in )?(?:dollars|pounds|euros)|in (?:percent|money)|part (?:in|of)|the amount by which|first$|include|add|put|take"
    r"|split|its|their|did)\b|'s\b"
)
NAMES_OF_GRAINS = {
    "day": r"[天日]|day",
    "week": r"周|week",
    "month": r"月|month",
    "quarter": r"季|quarter",
    "year": r"年|year",
}
PREVIOUS_PERIOD = (
    r"\bfrom (?:one|each) (?:week|month|quarter|year) to the next\b|"
    r"(?:相?[比较]|[和与跟同])(?:上一?|前一)个?(?:月|季度?|周|年|天|日)(?:相?比较?)?"
    r"|\b(?:from|on|over|than(?: in)?|versus|vs\.?|against|compared (?:with|to)) (?:the )?(?:(?:previous|prior"
    r"|preceding) "
    r"(?:day|week|month|quarter|year)|(?:day|week|month|quarter|year|one) before)\b"
)
STEP_BY_STEP = r"环比|\b(?:month|quarter|week)[ -](?:on|over|to)[ -](?:month|quarter|week)\b"
YEAR_ON_YEAR = r"同比|同期|\byear[ -](?:on|over)[ -]year\b|\byoy\b"
OVER_TIME = r"[每各逐按]个?[月周天日]|趋势|走势|\b(?:(?:month|week|dai)ly|trend|(?:by|per|each) (?:month|week|day))\b"
BY_AMOUNT = r"增减|差额|[长加少化动]金?[额量]|多少[元钱块]|\b(?:difference|absolute|dollar|how (?:much|many))\b"
STATES_A_CHANGE = r"\b(?:lower|higher) in\b.* than\b"
NET_CHANGE = (
    r"^(?:the )?(?:net|overall|total) (?:change|difference|movement)\b|(?:净|总体?的?|整体的?|合计)(?:增减|变[化动])"
)
EITHER_WAY = (
    r"(?:变[化动]|波动|增减)(?:金?额|量|幅度)?的?(?:绝对值)?|\b(?:absolute )?(?:changed?|moved?|swing|movement)\b"
)
RATE_OF_CHANGE = r"(?<=增长|下降|变化)率|\b(?:percent(?:age)?|relative) (?=fall|drop|decline|rise|increase|growth)"
IN_MONEY = r"(?<=[加少长降滑动化])金?额(?=最)|\b(?:in )?(?:dollars|pounds|euros)\b|\bin money\b"
WHICH_CHANGED = r"哪|谁|\b(?:which|who)\b"
ONLY_WHY = (
    r"^(?:(?:分析|解释|说明|找出?|看看)?一?下?[这是]*(?:为什么|为何|(?:什么)?原因(?:是什么)?)呢?"
    r"|(?:(?:explain|tell me|find out) )?why(?: (?:is|was) (?:that|this))?|how come|what happened)$"
)
CAUSE_FILLER = r"主要|最[大多]|\b(?:main(?:ly)?|most(?:ly)?|biggest|the)\b"
RECONCILE = (
    r"对账|核对|比对|对不上|对一下|不一致|不匹配|\b(?:reconcil\w+|mismatch\w*|discrepanc\w+|(?:not|n't) match"
    r"|cross-check)"
)
DESCRIBE = (
    r"描述性?统计|统计(?:摘要|描述|特征|概况)|基本统计(?:量|信息)?|描述一?下?"
    r"|\b(?:describe|(?:summary|descriptive|basic) stat\w+(?: (?:of|for|on))?)\b"
)
DISTRIBUTION = (
    r"(?:是?怎[么样]|如何)?的?分布(?:情况)?(?:如何|怎么样)?|\b(?:distribution|spread)(?: of)?\b|\bdistributed\b"
)
PIVOT = (
    r"(?:做成?|生成)?(?:一?[个张])?的?(?:数据)?(?:透视表?(?:一下)?|交叉表|二维表|交叉[统汇][计总])|\b(?:(?:as |in "
    r"|make |create "
    r"|build )?(?:an? )?(?:pivot|cross[- ]?tab\w*|two-way(?= table)"
    r"|(?<=\w )(?:matrix|grid)(?=$|,))(?: table)?(?: of)?)\b"
)
QUALITY = r"数据质量|缺失(?:值|情况)|空值|\b(?:data quality|(?:missing|empty|blank|null) (?:values|data|cells))\b"
OVERVIEW = (
    r"(?:整体|总体|经营)?的?(?:表现|业绩|情况|概况|概览|总览|状况)(?:如何|怎么样)?|这[份个些张](?:数据|表格?|文件)"
    r"|\b(?:(?:overall )?perform(?:ance|ing|ed|s)?(?: of)?|(?:an )?overview(?: of)?|doing|insights?|(?:this|the"
    r"|my) (?:data|dataset|file|spreadsheet))\b"
)
ANALYSE = r"^(?:分析一?下?|(?:analy[sz]e|(?:an )?analysis of|explore|summari[sz]e)\b)|的?分析$"
DIGS_IN = (
    r"^(?:(?:name|(?:call|point|pick) out|flag up)(?= the\b| which\b)|(?:深入|进一步|具体|重点)地?|(?:drill|dig"
    r"|zoom)(?: down| in)? (?:into|on|to)\b)"
)
SEEKS = (
    r"[挑筛揪标]出来?|^(?:flag|detect|spot|check(?: for| whether| if)?|look for|highlight|test(?: whether| if)?|fit"
    r"|run)\b"
)
PYTHON = r"(?:用|使用|通过)?\s*(?:\b(?:use|using|with|in) )?(?:python|pandas)(?:\s*(?:脚本|代码|script|code|to\b))?"
DIFFERS = r"\b(?:significant(?:ly)? )?differ(?:s|ent|ences?)?\b(?: significantly)?(?: between\b)?"
WINDOW = (
    r"(?P<count>\d+|[二两三四五六七八九十]+|two|three|four|five|six|seven|ten|twelve)[- ]?"
    r"(?:(?P<day>days?|[天日])|(?P<week>weeks?|周)|(?P<month>months?|个?月)|(?P<quarter>quarters?|个?季度)"
    r"|(?P<year>years?|年))"
    r"(?=\s*的?(?:移动|滑动|滚动|moving|rolling))"
)
CAUSE_COMES_FIRST = r"[用以据].+(?:预测|解释|拟合)|对.+的?影响|\b(?:effect|impact) of\b"
# What the query's building blocks lack, with the English that tells a small model what is meant.
T_TEST = "t-test (p-value)"
STATISTICS = {
    "skewness": r"偏度|偏态|\bskew(?:ness|ed)?\b",
    "kurtosis": r"峰度|\bkurtosis\b",
    "linear regression (slope and intercept)": (
        r"(?:线性)?回归|拟合|斜率|\b(?:linear )?regress\w*|\bslope\b|\bline of best fit"
    ),
    "moving average": r"(?:移动|滑动|滚动)平均值?|\b(?:moving|rolling) (?:average|mean)",
    "coefficient of variation": r"变异系数|离散系数|\bcoefficient of variation\b",
    "geometric mean": r"几何平均[数值]?|\bgeometric (?:mean|average)",
    "interquartile range": r"四分位[距差]|\binterquartile range|\biqr\b",
    "Gini coefficient": r"基尼系数|\bgini(?: coefficient| index)?",
    T_TEST: r"t\s*检验|显著性?差异|差异是否显著|\bt-?test\b|\bsignificant(?:ly)? differ\w+",
    "test of normality (p-value)": r"正态|\bnormally distributed|\bnormality",
    "forecast": r"预测|\b(?:forecast|predict|extrapolate)\b",
    "clustering": r"聚类|\bcluster(?:ing)? (?:the|analysis)|\bk-?means",
}

# Earlier results
POINTS_BACK = (
    r"#\d|\b(?:that|this) (?:group|lot|set)\b(?! of)|[这那]一?(?:类|批|组|群|部分)(?=的)|(?P<determiner>(?<![应活])该|上述|当(?=[月年天季周])"
    r"|[这那](?:[几两三四五六七八九十\d]+)?[个些家位名款类批笔条种辆台门项间所本件只张次]?"
    r"|\b(?:each of )?(?:those|these)(?: (?:\d+|two|three|four|five|ten))?\b|\b(?:that|this)(?: same)?\b)"
    r"|(?P<possessive>其(?![中他它余实次])|\b(?:its|their|his|her)\b)|^其中|(?:它|(?<!其)[他她])(?:们(?:[两二三四五六七八九十\d]+[个家位台款辆条人]|[俩仨])?)?"
    r"|(?P<groups>\b(?:each|both|either|the two) groups?\b|这?两[组类])|(?P<each>各自|各(?=[有是占为多几]"
    r"|[花卖买赚收用付]了)"
    r"|\beach(?: one)?\b(?! of)|\bboth\b(?= down| by|$))"
    r"|\b(?:(?:each of )?them|they|it|s?he|him|(?<!is )(?<!are )(?<!was )(?<!were )there(?! (?:are|is"
    r"|were)$))\b(?! (?:is|are"
    r"|was|were) an?y?\b)"
)
GRAIN = r"个?(?:月份?|季度|年份?)(?![均度末初])| (?:day|week|month|quarter|year)s?\b"
OF = "的"
# Ways to say "the top one" that the parser is to read as that.
PLAIN_RANKS = (
    (r"\bthe (?:number[ -]one|#1|no\. ?1|(?:top|highest|first)[ -]ranked|winning)(?= \w)", "the top"),
    (r"\bthe (?:bottom|lowest|last)[ -]ranked\b", "the bottom"),
    (r"^who(?:['’]s| is| was) (?:the )?(best|worst)$", r"the \1 one"),
    (r"^(这些\w{0,4}?|它们)主要(?:来自|集中在|分布在|出在|是|在)于?(哪[个家位条类种]\w+)$", r"\1中\2最多"),
    (
        r"^what (did|does|do) (each|they|it|th(?:at|ose|ese) \w+)\b(?= (?:bring|earn|make|take|spend|sell|cost|pay))",
        r"how much \1 \2",
    ),
    (r"^(?:who|which) are they$", "which ones"),
    (r"\bthe single (?=\w+est|most)", "the "),
    (r"\bwhichever (\w+(?: \w+)?) (?:has|had)\b", r"the \1 with"),
    (r"\bwhichever (\w+(?: \w+)?) (?:is|was|(?:comes?|came) out) (?:the |on )?(top|best|worst|\w+est)\b", r"the \2 \1"),
    (r"\bwhichever (?!one)(\w+(?: \w+)??) (?=\w+(?: in| us)? (?:the )?(?:most|least|best|worst)\b)", r"the \1 that "),
    (r"\bwho (?:has|had|does|did|fares?|fared) (?:it )?(?:the )?(best|worst)$", r"the \1 one"),
    (r"(?<!倒数)(?:排名?第一名?|排在?第一位?|第一名)的?", "最高的"),
    (r"(?:排名最后|最后一名|倒数第一名?|垫底)的?", "最低的"),
    (
        r"(最[高低多少大小好差长短快慢贵])(?:的(?![款类])[那这]?一?|[那这]一?)[个家位款类条名门种块份项](?![月季店目])"
        r"|(最.)的?[那这]一?个?",
        r"\1\2的",
    ),
    (rf"\bwhichever(?: one)? (?:has|had|is|was) the ({_ENDS})(?=,|$)", r"the \1 one"),
)
_SUPERLATIVE = r"top|bottom|worst|leading|(?:most|least) \w+|(?!latest|rest)\w+est"
RANK_WITHOUT_NOUN = (
    rf"\bthe (?:(?:{_COUNT}) )?(?:{_SUPERLATIVE})(?:[- ](?:\w+ing|\w+ed|paid))?(?: (?:{_COUNT}))?"
    r"(?:(?P<one> ones?\b| of (?:them|those|these)\b)|(?=\s*$|,| by\b))"
    r"|\bthe(?P<bare> ones?)(?= (?:with|that)\b)"
    rf"|最[高低多少大小好差长短快慢贵]的(?:(?:{_COUNT})[个家位款类名])?(?=$|[，,各每按在的主里今去上]|[是有]多少|是谁"
    r"|平均|一共|总共)"
    rf"|前(?:{_COUNT})名(?=的?[各每按]|的[月季年]度)"
)
RANK_WITH_CLASSIFIER = r"(?<=最.的)[那这]一?[个家位款类条名台种](?![月季店目])"
RANK_WITHOUT_OF = r"(?<=\w)最[高低多少大小好差](?!的)"
TAKES_A_NOUN = r"[的个家位款类]$"
ARTICLE = r"\bthe\b"
BEFORE_A_RANKING = r"\b(?:for|in|within|of|from|at|into|on|inside|under|take|taking|break(?: down)?|split) $"
RANKS_BY_WHAT_FOLLOWS = r"^ (?:by|in terms of|with|that|which|who|having|where)\b"
AFTER_A_RANKING = r",|['’]s\b|(?<=s)['’](?= )| (?:show|list|give|find|tell|plot|what|how|break|rank)\b"
OPENING_VERBS = rf"(?:{_CHINESE_VERBS}|一?下|针?对于?|在|把|将|给|其中)+"
ONLY_NAMES_THEM = r"^(?:$|[及和与、]|(?:分别)?(?:是|有哪)|[，,](?:按.*排|从.到|[降升]序))"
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
# Words of a ranking that leave the earlier groups as they are.
COMPARATIVE = (
    r"更(?=[高低多少大小好差长短])|组合|[那哪]一?个?格子?|\b(?:combinations?|pairings?|combos?|cell|of the (?:two"
    r"|three|four|five))\b"
)
BARE_COUNT = r"^(?:一共|总共|共)?有?(?:几|多少)\w{1,2}$|^how many(?: \w+)?(?: in (?:all|total))?$"
ROW_COUNT = r"^(?:一共|总共|共)?有?(?:几|多少)[单笔条次]$"
COUNTS_NO_NOUN = r"(?:几|多少)[单笔条次个]$"
OF_EACH_ONE = r"^(?:分别|都)(?:是|属于|来自|在|有)|^每[人个位家](?:各|有)*(?:几|多少)\w$"
THEIR_OWN = r"\b(?:each one['’]s|their|its)\b|各自的?"
TWO_COUNTS = r"(?:多少|几)\w{1,4}[、，和]\w{0,3}(?:多少|几)\w{1,5}$"
BY_RATE = r"[率幅快速]|百分|\b(?:rate|percent\w*|fastest)\b|%"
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
WHICH_ONES = r"^(?:which(?: ones)?|(?:都|分别)?[是有]?哪(?:些|几[个家位]))$"
HOW_MANY = r"\bhow many\b(?= (?:never|have|had|has|did|are|were|do|don|didn|haven)\b)"
MAINLY = r"主要|\b(?:mainly|mostly)\b"
ALL_TIME = (
    r"历史|历年|有史以来|至今|(?:全部|所有)(?:时间|年份|数据|记录)|\b(?:ever|all[ -]time|all years|all the data"
    r"|to date)\b"
)
LISTS = r"列|找出|哪些|明细|\b(?:list|show|find|which|who)\b"
ALL_ROWS = r"\b(?:across|over|for|among|on) all(?: the)? \w+|(?:全部|所有|全体|整体|全量)(?=.)|\boverall\b"
OVER_ALL_ROWS = r"\b(?:across|over|for|among) all(?: the)? \w+$"
ASIDE = r"另外|此外|顺便|[.?!] *(?:and )?also\b|\b(?:separately|by the way|unrelated)\b"
# What a clause says only because it is one of several, and what is left without it.
IDLE = (
    (r"^(?:identify|say|determine|need|point out|call out|pick(?: out)?|highlight|flag|first|next|now)\b,?", ""),
    (r"\b(?:within|inside|under|take|taking) ?(?=,|$|show|list|give|rank|find|what|which|how)", ""),
    (r"在(\w+?)表?[里中上](?:找|查)不到", r"没有\1"),
    (
        r"^(?:review|assess|evaluate|re-?(?:compute|calculate|do)|spot|tabulate)\b|重新|\ban? (?:rundown|summary) of\b",
        "",
    ),
    (r"\bbreak (?!down)(.*?) ?down\b", r"\1"),
    (r"\b(?:splits?|breaks? down|(?:is|are) (?:split|spread|distributed))(?= (?:across|by|between))", ""),
    (r"主要(?:集中|分布)?[在是]?(哪[个家位条类种]\w+)$", r"\1最多"),
    (
        r"主要(?:集中|分布)?|怎么(?=分布)|^了解|^指出|(?<=[，,])取(?=前)|[分拆列]一下$|剩[下余]的?|\bleft$"
        r"|\bremaining\b",
        "",
    ),
)
ADDS_UP = r"\b(?:total|add|sum)\b|加一下|加总"
THAT_PERIOD = (
    r"\b(?:that|the) same (?:month|quarter|year)\b|\bthat (?:month|quarter|year)\b"
    r"|(?:[那该当]一?|这一|同一)个?(?:月|季度|年)份?(?![均度末初龄限])"
)
THE_REST = (
    r"(?:其余|其[他它]|剩[下余]|余下)的?|\b(?:(?:of|for|among|across) )?(?:the rest(?: of the)?|(?:all )?the others"
    r"|(?:all )?the (?:other|remaining)|everything else)\b"
)
WHOLE_AND_PARTS = r"\b(?:both )?(?:overall|in total),? and (?:then |also )?(?=for each|by|per)|(?:整体|总体|总的|全公司)(?:和|及|与|以及)(?=[各每])"
ONLY_THEIR_NAMES = (
    r"^(?:(?:just |with )?(?:the |their )?names?(?: only)?(?: please)?|(?:who|which|what) are they|which ones?"
    r"|(?:都|分别)?是(?:谁|哪[些几]\w?)|(?:都|只)?(?:给|要|写|列)出?(?:名[字称单]|姓名))$"
)
ASKS_WHICH = r"哪|谁|最|前[\d二三四五十]|\b(?:which|who|list|top|\w+est|most|least)\b"
ONLY_ITS_SIZE = r"^(?:分别|各自?)(?:是|为|有|\w了)?多少[元钱]?$|^(?:by )?how much (?:each|apiece|(?:did|does|is|was) each(?: one)?(?: \w+){0,2})$"
BY_A_FIGURE = r"^(?:按照?|以|用|(?:going |measured |ranked )?by\b|in terms of\b|using\b)"
YES_OR_NO = r"^(?:do|does|did|is|are|will)\b|是不是|是否|会不会|吗$"
EITHER_OR = r"还是|\bor\b"
COUNTS_THEM = r"\b(?:count|tally) *$"
BEYOND_IT = (
    r"(?:\b(?:that|who) )?(?:\b(?:are|is|were|was) )?\b(?:(?P<above>above|over|exceed(?:s|ed)?|(?:more|higher|greater) than)"
    r"|below|under|(?:less|lower) than) (?:it|th(?:at|is)(?: (?:average|mean|median|figure|number|level|value))?)(?= *(?:$|,| by| per| in))"
    r"|(?:(?P<above2>高于|超过|大于)|低于|小于|不到)(?:它|[这那该]个?(?:平均|中位)?(?:数字?|值|水平|线))的?"
)
OVER_IT = r"超[了支出过标]|\b(?:over|above|exceed\w*|overspent|beat)\b"
OVER_OR_UNDER = rf"{OVER_IT}|[没未](?:有)?(?:完成|达[到标])|不够|\b(?:under|below|short|missed)\b"
RUNNER_UP = r"第二名|亚军|\b(?:runner[ -]up|(?:in|came|comes|over|of) second(?: place)?|second place|next (?:best|one|highest))\b"
LEAD_OVER = r"[多高少低差]出?了?多少|差距|领先|\b(?:ahead|lead|gap|margin|beat|behind|how (?:much|far)|difference)\b"
SEVERAL = r"[几两三四五六七八九十]|\b(?:two|three|four|five|ten)\b"
A_PERCENTAGE = r"(\d+(?:\.\d+)?) ?(?:%|％|percent)"
ONE_THING = r"^(?:该|[这那][个家位名款]|that\b|its\b|它$)"
EACH = r"各|每|分别|\b(?:each|respective\w*)\b"
TOGETHER = (
    r"一共|总共|合计|加起来|合起来|[合加]在一起|\b(?:as a (?:group|whole)|combined|together|altogether|in total"
    r"|between them|across all)\b"
)
THEIR_AVERAGE = r"^这[几两三四五六七八九十\d]+[个位名家]\w{1,3}的平均"
BREAKS_DOWN = r"细分|拆分|拆开|\b(?:break|split|drill|dig)\b"
OF_THE_WHOLE = (
    r"(?:的|多大的?)?(?:占比|比例|比重|份额|百分之几|百分比)|占了?(?:全部|整体|所有)?"
    r"|%(?: of)?|\b(?:share|percent(?:age)?|proportion|fraction)(?: of)?\b|\b(?:makes? up|accounts? for|represents?)\b"
)
OPENS_WITH_A_SHARE = r"^(?:占|所占)"
AGAINST_THE_REST = r"其[他它余]|相比|对比|比较|\b(?:compar\w+|versus|vs|against|others?|the rest)\b"
SUMS_UP = r"^(?:按|汇总|合计|求和|分别)"
WITH_COLUMN = ("{question} of {figure}",)
WITH_FIGURE = ("{question} by {figure}", "{question} {figure}", "{figure} {question}")
AMONG = (
    r"^其中|在?(?:这些|它们|他们)(?:当中|之中|里面?|中)|\b(?:of|among) (?:those|these|them)\b(?= *(?:,|$|which"
    r"|what|how|has|had|have|is|was|are|were))"
)
UNWELCOME = (
    r"late|delay|overdue|return|refund|cancel|fail|defect|complain|no.?show|damag|churn|reject|lost|miss"
    r"|cost|wast|scrap|downtime|discount|不良|次品|废|停机|赔|成本"
    r"|返[修工]|退|迟|延误|超时|逾期|取消|投诉|故障|不合格|损|流失|爽约|缺"
)
HIGHEST = r"最[高多大好佳强]|\b(?:highest|largest|biggest|greatest|most|best|strongest|top|peak)\b"
LOWEST = r"最[低少小差弱]|\b(?:lowest|smallest|least|fewest|worst|weakest|bottom)\b"
MOST = r"^(?:most|fewest|least|最[多少])$"
AFTER_A_VERB = r"^得$"
WHOLE_HISTORY = r"全部|所有|历史|总体|整体|\b(?:overall|ever|all[ -]time|in total)\b"
FILLER = (
    rf"{_CHINESE_VERBS}|一下|哪[个些一]*|是|的|了|和|与|及|分别|结果|[吗呢]|什么|多少|谁|出来|[们个]"
    rf"|\b(?:{_ENGLISH_VERBS}|{_QUESTION_WORDS}|please|the|an?|is|are|was|were|has|had|have|of|me|us|out|and|ones?|any"
    r"|in|to)\b|[\W_]"
)

# A figure that the request defines
OPERATORS = {
    "/": r"除以|[÷/]|\b(?:divided by|over(?! \W?\d))\b",
    "*": r"乘[以上]?|[×*]|\b(?:times|multiplied by|x)\b",
    "-": r"减[去掉]?|扣[除掉去]|−|(?<= )-(?= )|(?<=[^ -~])-|\b(?:minus|less|net of)\b",
    "+": r"加上?(?![总权班])|\+|\bplus\b",
}
A_CONSTANT = r"[$£€¥]?(?P<value>\d+(?:\.\d+)?) ?(?:(?P<percent>[%％]|percent)|[元块倍])?"
A_UNIT_PRICE = (
    r"^每(?P<unit>\D{1,4}?)(?P<price>\d+(?:\.\d+)?)[元块]钱?$"
    r"|^[$£€¥]?(?P<price2>\d+(?:\.\d+)?) (?:per|an?) (?P<unit2>\w+)$"
)
_FORMULA = r"(?P<formula>[^()（）]+?)"
_EQUALS = r"\s*(?:就?按照?|[=＝]|等于|就是|指的是|是指?|定义为|即|指|为|用)\s*"
_THAT_IS = r"(?:即|也?就是|等于|=|i\.e\.,?|that is,?|meaning|(?:defined|calculated|worked out) as)"
DEFINES = (
    rf"(?P<aside>[(（](?P<name>[\w ]+?) ?(?:[=＝]|\bis\b) ?{_FORMULA}[)）])",
    rf"(?P<name>[\w'’ -]+?) ?(?P<aside>[(（]{_THAT_IS}? ?{_FORMULA}[)）])",
    rf"^{_THAT_IS} ?{_FORMULA}$",
    rf"^(?P<name>\w+?){_EQUALS}{_FORMULA}(?:来?计?算)?$",
    rf"^(?:[用把以]|按照?)?{_FORMULA}(?:来?(?<!合)计?算出?|(?<=合计)算|得[到出]|作为|记[为作]|当作|算作|叫做?|称为|就?是|为)(?P<name>\w+)$",
    rf"^(?P<name>[\w'’ -]+?) (?:is defined as|defined as|is|are|=|as|means|equals|being|to be) {_FORMULA}$",
    rf"^(?:treat|take|use|count|call)(?:ing)? {_FORMULA} (?:as (?:the |our )?|the |our )(?P<name>[\w -]+)$",
)
A_BRACKET = r"[(（]"
# A name for some of the rows
NAMES_ROWS = (
    r"^[把将]?(?P<rows>.+?)的?(?:就?算[作是]?|视为|记为|定义为|称为|叫做?|为)(?P<name>\w{2,4})$",
    r"^(?P<name>\w{2,4}?)(?:是指|指的是|就是|指)(?P<rows>.+)$",
    r"^(?:count|treat|call|define|class|consider) (?:any |all )?(?P<rows>.+) as (?:an? )?(?P<name>\w+(?: \w+)?)$",
    r"^(?P<rows>.+) counts? as (?:an? )?(?P<name>\w+(?: \w+)?)$",
    r"^(?:an? )?(?P<name>\w+(?: \w+)?) (?:is|are|means) (?:an?y? )?(?P<rows>.+)$",
)
A_RATE = r"\b\w+(?: in)? per \w+(?= ?$)"
AS_A_RATE = r"率|(?<=\w) rate\b"
DEFINING_VERB = r"^(?:defin|tak|treat|calculat|comput)(?:e|ing)?\b|^work out|^定义|^计?算出?"
OWNERS = r"\b(?:our|my|its|their)\b"
# What a pronoun in the next clause becomes, where the name itself is not used again.
THE_DEFINED = (
    (r"\b(?:its|their|the) correlation with\b", "the correlation between {} and"),
    (r"(?<=\w )(?:it|that|this)\b(?!['’])|它", "{}"),
)
BY_A_GROUP = r"\b(?:by|for each|each|monthly|quarterly)\b|[各每按]"
FORMULA_FILLER = r"\b(?:the|its|their|just|simply|here|(?:the )?sum of|on all(?: \w+){1,2}$)\b|的差额?$|之差$|全年"
PLAIN_ARITHMETIC = (
    (r"\b(minus|less|plus) ([\w ]+?) and ", r"\1 \2 \1 "),
    (r"([减加])(\w+?)[和与及、]", r"\1\2\1"),
    (r"^(\w+?)[和与](\w+?)(?:之和|的和|相加|加起来)$", r"\1+\2"),
    (r"再(?=[减加乘除扣])", ""),
    (r"的(?=\d+(?:\.\d+)?[%％倍]$)|(?<=[%％]) of ", " * "),
)
OPENS_NO_NAME = r"^(?:的|各|每|总|平均|(?:the|an?|each|of|total|average|for|by|per|s)\b)"

# A table asked for by its sides
_SIDE = r"(?P<thing>(?:(?![和与及以用按把做])\w){1,8}?)"
_NO_NAME = r"with|and|by|the|put|putting|of|for|has|have|having|show|showing|as|in|on|per|each|table|pivot|an?"
_ENGLISH_SIDE = rf"(?P<thing>(?:\b(?!(?:{_NO_NAME})\b)\w+ ?){{1,3}}?)"
_SIDE_ENDS = r"(?=$|[、和与)）]| and\b| with\b| columns?\b| values?\b|列|值)"


def _side(chinese: str, direction: str, english: str, edge: str) -> tuple[str, ...]:
    return (
        rf"(?:{chinese}(?:标签|维度)?|{direction})(?:是|为|用|放|按|看|[=＝])\s*{_SIDE}{_SIDE_ENDS}",
        rf"[和与及]?[以用按把]?{_SIDE}[(（]{chinese}[)）]",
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

# Two tables held against each other
MISMATCH = (
    r"对不上|不一致|不相?符|不匹配|不相等|有出入|有差异"
    r"|\b(?:(?:do|does|did)(?:n['’]t| not) (?:agree|match|tally)(?: with)?|mismatch\w*|discrepanc\w+|disagree\w*)"
    r"|\b(?:something|anything|an amount) other than\b|\bdiffers?(?: from\b|$)"
)
GAP = (
    r"各?自?(?:[少多][收付了发给开入]+|[少差]|超[出支]?了?)了?多少[元钱]?"
    r"|(?:[少多][收付发开]了?|短缺|超[支出])的?(?:金?额|数量?|部分)"
    r"|少[收付]了?|差额|缺口|\b(?:the )?(?:shortfalls?|underpayments?|overruns?|overspend|excess"
    r"|(?:amounts? )?(?:still )?(?:owe[ds]?|owing|outstanding)(?: us)?)\b"
    r"|\b(?:by )?how (?:much|far) (?:(?:is|are|was|were) (?:each|they|we)(?: one)? )?(?:short|under|over)\b"
    r"|^(?:and )?by how much(?: each)?$"
)
OWED = r"欠|\b(?:owe[ds]?|owing|outstanding)\b"
ONLY_PAIRS_TABLES = (
    r"^(?:请|帮我|先)*(?:[^，。哪多]*(?:对一?下账?|核对|比对|对账|对照|[连合拼]起来|[连合拼]在?一起)(?:一下)?"
    r"|[拿用把][^，。哪多]+对一下\w+|(?:对照|核对|比对|结合)[^，。哪多的]+)$"
    r"|^(?:reconcile|cross-check|(?:check|match|compare|tick|tie) .+ (?:against|with|to))\b"
    r"|^(?:using|across|from|with) (?:both|the two|all(?: the| three)?) (?:files|tables|sheets)$"
)
ENDS_IN_FILES = r"\b(?:files|tables|sheets)$"
ASKS_ITS_SIZE = r"多少|几|\bhow (?:much|many)\b|\bpercent"
PEAKS = r"最[高多大好忙旺]|峰|高点|\b(?:max\w*|highs?\b|highest|largest|biggest|best|busiest|peak|top|strongest)"
TROUGHS = r"最[低少小差淡]|谷|低点|\b(?:min\w*|lows?\b|bottom|lowest|smallest|worst|quietest|slowest|trough|weakest)"
MARKED_GRAIN = r"月份?|季度|周|\b(?:month|quarter|week|day)"
NAMES_THE_FOUND = r"^(?:name|identify|tell me|say) (?:the|that|which) (?P<thing>\w+(?: \w+)?)$"


@cache
def pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def has(source: str, clause: str) -> bool:
    return pattern(source).search(clause) is not None


def without(clause: str, *sources: str) -> str:
    for source in sources:
        clause = pattern(source).sub(" ", clause)
    return re.sub(r"(?<=[^\x00-\x7f]) (?=[^\x00-\x7f])", "", " ".join(clause.split())).strip(" ,，")
