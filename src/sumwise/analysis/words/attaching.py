"""Clauses that only belong to another: scenes, conditions, files to open, and wishes that any result meets."""

from sumwise.analysis.words.asking import A_COUNT, AN_END

PREAMBLE = (
    r"^(?:给我|告诉我|做|回答|看看?|有|要)?一?[下个份]?(?:[两三四几][个件项]|以下|下面|如下)?(?:数据?|数字|事情?|问题"
    r"|分析|内容|指标)$"
    rf"|\b(?:(?:{A_COUNT}|a few|a couple of|some|several) (?:quick )?(?:things|questions|numbers|figures)"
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
OPENS_WITH_A_RANKING = rf"^(?:for|in|within) the (?:{AN_END})\b|^(?:for|in|within) (?:that|those)\b"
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
    r"|(?:totall?ed|summed) (?:by|per|for each)\b|broken down|split by|grouped by|rounded|which (?:is|are) (?!the"
    r"|\w+est|most|least))"
)
LEAVES_OUT = (
    r"^[把将](?=.+(?:剔掉|剔除|去掉|排除|除去|拿掉)掉?$)|(?:剔掉|剔除|去掉|排除|除去|拿掉)掉?$"
    r"|^除了|(?:除外|不算|[以之]外)$|^(?:不考虑|不包[括含]|不含|不算|不看|忽略|除去|去除|过滤掉|筛掉|排除掉?|剔除掉?"
    r"|去掉"
    r"|(?:(?:leav(?:e|ing)|filter(?:ing)?|tak(?:e|ing)) out|ignor(?:e|ing)|omit(?:ting)?|skip(?:ping)?"
    r"|disregard(?:ing)?|exclud(?:e|ing)|drop|remove|without|(?:do not|don't) (?:count|include))\b)\s*"
)
NARROWS = (
    rf"{LEAVES_OUT}|^取(?![前消车货件得餐]).+的\w{{0,3}}$|^(?:只?筛选?出?(?!掉)|过滤出?(?!掉)|[只仅]?保留(?!前|.*小数)|只留下?|留下|选出|挑出|[只仅单](?:看"
    r"|算|限|考虑|统计|分析)|只要(?!前|.*小数)|限定|对于|针对"
    r"|在.+[中里内]$|把(?!.*(?:异常|离群)).+(?:[挑筛选]出来?|筛选出来?|留下来?)$"
    r"|(?:filter|(?:only |just )?keep|take|select|restrict|limit|for|in|among|during|within|consider(?:ing)?|only"
    r"|counting only"
    r"|focus(?:ing)? on|narrow|cut (?:it|that) down|stick(?:ing)? to"
    r"|look(?:ing)? (?:only|just) at|looking at|just)\b)"
)
NARROWING_VERB = (
    r"^取出?(?![前消车货件得餐])(?=.+的\w{0,3}$)|^把(?=.+(?:[挑筛选]出来?|留下来?)$)|(?:筛?[挑筛选]出来?|留下来?)$"
    r"|^(?:只?筛选?出?(?!掉)|过滤出?(?!掉)|[只仅]?保留(?!前|.*小数)|只留下?|留下|选出|挑出|对于|针对|单看|[只仅](?:限"
    r"|考虑"
    r"|统计|分析)|只要(?!前)|限定"
    r"|(?:filter|(?:only |just )?keep|take|select|restrict|limit|consider(?:ing)?|focus(?:ing)?|look(?:ing)?|just"
    r"|narrow|stick(?:ing)?|counting(?= only))\b"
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
    r"^(?:(?:[把将].+|.*(?:表|文件))(?:合并|关联|连接|拼接|[合连拼并][在到]一起|合|连|拼|并|匹配|对应)(?:起来"
    r"|一下|上)?[之以]?后?$"
    r"|(?:合并|关联|连接"
    r"|读取|加载|导入|打开)|[带配接]上\w{1,6}(?:信息|资料|表)$"
    r"|(?:根据|基于|使用).+(?:表|文件|csv|xlsx?)$"
    r"|(?:look up|attach|bring in|pull in) (?:each \w+['’]s \w+|the \w+ (?:details|info|data|table|file))$"
    r"|(?:merge|join|combine|load|read|open(?= the | both | up | \S+\.\w)|import|(?:match|link|connect) .+ (?:to"
    r"|with))\b)"
    r"|^把?\w{2,6}?(?:[并连接合][到上进]|关联上?)\w{2,4}?(?:表|档案|信息|资料|明细|记录|单)[里中上]?$"
    r"|^[^哪多]*(?:按|通过|用|以)\w{1,8}(?:合并|关联|连接|[对连接拼合]起来)(?:起来|一下)?$|表\w{0,8}[对连接拼合]起来$"
)
# "Card payments joined to the shops": what stands before the verb may choose rows.
JOINS_TO = r"(?<=\w)(?:关联|连接|匹配)[上到]\w+$|(?<=\w) (?:joined|matched|linked) (?:to|with) .+$"
# Words that widen a question to all the rows, which it is about anyway.
REGARDLESS = (
    r"[(（](?:包?含|包括|算上|连同|不扣除?)\w{1,8}[)）]|[(（]\w{1,8}(?:照算|也算|在内|都算)[上进]?[)）]"
    r"|(?<=[，。？；])\w{1,6}(?:也都?|都)算(?:在内|上|进去)。?$"
    r"|(?:不区?分|不管|不论|无论)\w{1,4}[，,]"
    r"|\bacross (?:both|all(?: the)?) years,?|\bregardless of \w+,?"
)
# What a clause says only because it is one of several, and what is left without it.
IDLE = (
    (r"^(?:only |just )?keep (?:only )?", ""),
    (r"^(?:identify|say|determine|need|point out|call out|pick(?: out)?|highlight|flag|first|next|now)\b,?", ""),
    (r"\b(?:within|inside|under|take|taking) ?(?=,|$|show|list|give|rank|find|what|which|how)", ""),
    (r"在(\w+?)表?[里中上](?:找|查)不到", r"没有\1"),
    (
        r"^(?:review|assess|evaluate|re-?(?:compute|calculate|do)|spot|tabulate)\b|重新|\ban? (?:rundown|summary) of\b",
        "",
    ),
    (r"\bbreak (?!down)(.*?) ?down\b", r"\1"),
    (r"\b(?:splits?|breaks? down|(?:is|are) (?:split|spread|distributed))(?= (?:across|by|between))", ""),
    (
        r"主要(?:集中|分布)?|怎么(?=分布)|^了解|^指出|(?<=[，,])取(?=前)|[分拆列]一下$|剩[下余]的?|\bleft$"
        r"|\bremaining\b",
        "",
    ),
)
ONLY_THEIR_NAMES = (
    r"^(?:(?:just |with )?(?:the |their )?names?(?: only)?(?: please)?|(?:who|which|what) are they|which ones?"
    r"|(?:都|分别)?是(?:谁|哪[些几]\w?)|(?:都|只)?(?:给|要|写|列)出?(?:名[字称单]|姓名))$"
)
ONLY_ITS_SIZE = (
    r"^(?:分别|各自?)(?:是|为|有|\w了)?多少[元钱]?$|^(?:by )?how much (?:each|apiece|(?:did|does|is"
    r"|was) each(?: one)?(?: \w+){0,2})$"
)
BY_A_FIGURE = r"^(?:按照?|以|用|(?:going |measured |ranked )?by\b|in terms of\b|using\b)"
NAMES_THE_FOUND = r"^(?:name|identify|tell me|say) (?:the|that|which) (?P<thing>\w+(?: \w+)?)$"
HOW_MANY_EACH = r"^(?:各自?|分别)有?(?P<count>(?:几|多少)[个单笔条次趟人家位套张])$"
WHICH_OF_THEM = r"都?(?:是|在|来自|属于|涉及|有|\w了)?哪些(?=\w{2,6}$)"
WHICH_IS_RANKED = r"哪些.*最"
KEEPS_THOSE = r"^(?:only |just )?keep (?:only )?(?:those|the ones) (?:over|above|under|below|more than|less than) \W?\d"
ONLY_ROWS = r"^(?:on|with) | only$|以[上下]的\w{1,3}$"
FOR_EACH = r"^for each \w+(?: \w+)?$"
GOING_BY = r"^going by \w+ date$|^按照?\w{1,6}(?:日期|时间)来?计?算$"
SOME_ORDERS = r"^(?![列找看查给哪异没从未])\w{1,4}的(?:单子|订单)$"
