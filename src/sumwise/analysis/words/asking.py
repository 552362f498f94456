"""What makes some words a request: its verbs, its question words, and the words that say nothing more."""

CHINESE_VERBS = (
    r"分析|统计|计算|算[出算一]?|求出?|找[出到找一]?|列[出一个份下]|查[看询出一]?|看[看一]?|比较|对比|给出|给我|给(?=..)|显示"
    r"|展示|汇总|检[查测]|识别"
    "|合计一下|指出|告诉我|说[明说下]|说一下|数[一数]|解释|判断|预测|核对|对账|描述|画出?|绘制|生成|做|拟合"
)
ENGLISH_VERBS = (
    r"show|find|list|compute|calculate|work out|compare|analy[sz]e|identify|give|get|tell|rank|break|plot|draw|chart"
    r"|graph|visuali[sz]e|check|flag|detect|spot|explain|describe|summari[sz]e|reconcile|pivot|forecast|predict|fit"
    r"|look|see|display|determine|name (?:the|those|these)|count (?=the|how|them|\w+s\b)"
    r"|(?:sum|total|add up) (?=the)|make|create|build"
    r"|say|report (?=the)|test (?=whether|if)|use python|run a|drill|dig|zoom|highlight"
    r"|split|point out|call out|pick(?: out)?|pull|repeat|count(?= by| per)|add up"
)
QUESTION_WORDS = r"what|which|whose|who|how|why|where|when|whether|(?:is|are|was|were) there|does|do|did"
OPENS_REQUEST = rf"^(?:{CHINESE_VERBS}|哪|谁|各|每|其中|按.+(?:{CHINESE_VERBS})|(?:{ENGLISH_VERBS}|{QUESTION_WORDS})\b)"
ASKS = (
    rf"{CHINESE_VERBS}|哪|谁|啥|多少|什么|如何|怎[么样]|是否|有没有|吗|呢$|^(?:month|quarter|week|year|dai)ly \w"
    rf"|几[个笔条家]|^各.+|^每[个月年天周季].+"
    r"|^按.+(?:一下|细分|拆[分开])$|^拆[到成分]|^占总.+"
    r"|\bthe (?:top|bottom|worst|\w+est|(?:most|least) \w+) ones?\b|最(?!近).+的|前\s*[\d一二两三四五十]+.*的"
    r"|^the \w+(?: \w+)? they \w|^the (?:total|sum|average) \w* ?(?:of|for) (?:those|these|them)\b"
    r"|^(?:the )?same (?:for|but|by|in)\b|^(?:the )?correlation\b|^(?:它|他|她|该|其(?![他它余])|[这那][些个几].{3,}"
    r"|(?:its|their|his|her)\b)"
    rf"|^(?:{ENGLISH_VERBS}|is|are)\b|\b(?:{QUESTION_WORDS})\b|\w.* (?:by|per|for each) \w"
)
# "Sales by region and the top three products": a noun phrase that is a request without a verb.
A_COUNT = r"\d+|two|three|four|five|ten|[两二三四五六七八九十]"
AN_END = r"peak|top|bottom|worst|most|least|\w+est"
A_CHINESE_END = r"最(?:[高低多少大小好差长短快慢贵旺淡忙闲]|便宜)"
QUESTION_OR_VERB = (
    rf"^对[比账]|{CHINESE_VERBS}|哪|谁|多少|什么|如何|怎|(?<!\w)(?:show|list|give|find|tell|plot|what|how"
    r"|which(?! ha))\b"
)
OPENING_VERBS = rf"(?:{CHINESE_VERBS}|一?下|针?对于?|在|把|将|给|其中)+"
BARE_COUNT = r"^(?:一共|总共|共)?有?(?:几|多少)\w{1,2}$|^how many(?: \w+)?(?: in (?:all|total))?$"
ROW_COUNT = r"(?:^(?:一共|总共|共)?有?|各\w{2,5}的)(?:几|多少)[单笔条次]$"
COUNTS_NO_NOUN = r"(?:几|多少)[单笔条次个]$"
WHICH_ONES = r"^(?:which(?: ones)?|(?:都|分别)?[是有]?哪(?:些|几[个家位]))$"
HOW_MANY = r"\bhow many\b(?= (?:never|have|had|has|did|are|were|do|don|didn|haven)\b)"
LISTS = r"列|找出|哪些|明细|\b(?:list|show|find|which|who)\b"
ASKS_WHICH = r"哪|谁|最(?!近)|前[\d二三四五十]|\b(?:which|who|list|top|\w+est|most|least)\b"
FILLER = (
    rf"{CHINESE_VERBS}|一下|哪[个些一]*|是|的|了|和|与|及|分别|结果|[吗呢]|什么|多少|谁|出来|[们个]"
    rf"|\b(?:{ENGLISH_VERBS}|{QUESTION_WORDS}|please|the|an?|is|are|was|were|has|had|have|of|me|us|out|and|ones?|any"
    r"|in|to)\b|[\W_]"
)
ASKS_ITS_SIZE = r"多少|几|\bhow (?:much|many)\b|\bpercent"
DID_HOW_MUCH = r"了多少$"
AN_AVERAGE = r"平均|\baverage\b"
