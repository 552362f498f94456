"""Words that give a reason for asking, or spell out what a result would be anyway."""

_OCCASIONS = (
    r"report|pack|meeting|review|deck|call|newsletter|presentation|audit|accountant|board|return|appraisals?"
    r"|budget round|year[- ]end|month[- ]end|slides?|agm|bank manager"
)
_ASKERS = r"我们?|咱们?|老板|领导|经理|财务|前台|店长|会计|总部|公司|厂里|店里"
_SOON = r"下周|下个?月|明天|后天|月底|年底|年终|马上|最近|今天|这周|快"
# Each matches a whole clause.
PURPOSE = (
    rf"^(?:(?:it['’]s|this is) )?for (?:the|our|my|an?|\w+['’]s|next \w+['’]s|this \w+['’]s)(?: [\w'’]+){{0,2}}"
    rf" (?:{_OCCASIONS})$"
    r"|^(?:i['’]m|i am|we are|we['’]re)(?: \w+ly)? (?!looking|wondering|needing|wanting|only|counting|ignoring"
    r"|excluding)"
    r"(?:\w+ing|about to|due|worried|keen|off to)\b.*"
    r"|^(?:the |my |our )?\w+(?: \w+)? (?:wants?|needs?|is asking for|are asking for|has asked for) an? \w+(?: \w+)?$"
    r"|^(?:i|we) (?:want|need|plan|have|intend|would like|['’]d like) to (?!see|know|find|check|get|compare|look"
    r"|work|un)\w+.*"
    r"|^i(?:['’]d like| want) to (?:see|know) how \w+ we are$"
    r"|^(?:some|a few|a couple)(?: of the)? \w+(?: \w+)? (?:looks?|seems?) (?:like|wrong|off|mistyped)\b.*"
    rf"|^(?:{_ASKERS})?(?:{_SOON})?(?:{_ASKERS})?(?:想要?|要|准备|打算|得|该|计划|为了|正在|在做)"
    r"(?!看|知道|了解|查|统计|算|找|分析|对比|比较|列|的|一?[张个份]|求|问|画).{2,14}$"
    rf"|^(?:{_ASKERS})?(?:{_SOON})?.{{0,8}}(?:要用|[会报]用)(?:到|的)?(?:[两三几][个项组]\w{{1,2}})?$"
    r"|^(?:我?想知道|怀疑|看看)?是不是.*(?:有问题|不对劲?)$"
)
# The reason may run straight into the request.
BEFORE_THE_WISH = r"^(?P<reason>for [^,.:]{4,40}?),? (?=(?:i|we)(?:['’]d| would)? (?:need|want|like)\b)"
SO = r"^so\b,? ?"
SHAPES_A_QUESTION = (
    r"[各每哪谁]|多少|最(?!近)|按|占比|前[\d二三四五十]|\b(?:which|who|what|how m\w+|by|per|each|top|average|total)\b"
)
NUMBERED_BY_WORDS = r"(?:(?<=[：:，,；;])|^)[一二三四]是"

INCLUDES = (
    r"^(?:同样|也|都|仍然?)?(?:包?含|包括|算上|连同)(?P<zh>.+?)(?:在内)?$|^(?P<zh2>.+?)的?(?:也都?|都|照)算(?:在内|上|进去)?$"
    r"|^(?:incl(?:uding|\.)?|include|counting) (?P<en>.+?)(?: too| as well)?$|^(?P<en2>.+) (?:included|count too"
    r"|count as well)$"
)
IGNORES = (
    r"^(?:先|暂时?)?(?:不管|不扣[除掉]?|不减|不考虑|不含|不算|不计|忽略)(?P<zh>.+)$"
    r"|^(?:ignor(?:e|ing)|before|excl(?:uding|\.)?|not counting|never mind|don't deduct) (?P<en>.+)$"
    r"|^leav(?:e|ing) (?:out )?(?P<en2>.+?)(?: out)?$"
)
DEDUCTS_NOTHING = r"不管|不扣|不减|\b(?:before|deduct|never mind)\b"
ANY_OF_THEM = (
    r"^(?:不限|不区?分|不论|无论|不管)\w{1,6}$|^(?:regardless of|irrespective of|whatever|any|all)(?: the| their"
    r"| its)? \w+$|^\w+ or not$"
    r"|^\w{1,3}(?:没|不)\w{1,3}都算$"
)
THOSE_WITH_NONE = (
    r"^includ(?:e|ing) (?:those|any|the ones) (?:who|that) (?:have )?never(?: \w+){1,3}$|"
    r"^[没未无]\w{1,6}的(?:按|当|记|算)[作成为]?[0零]算?$|"
    r"^(?:从?没有?|无|未)\w{1,6}的\w{0,3}(?:不算|不用列|不用管|不计|不看|除外|不列|不参与\w*)$"
    r"|^(?:ignore|skip|leave out|ignoring|excluding) (?:the )?\w+ (?:with no|without any|that never) \w+(?: at all)?$"
)
ONLY_THE_FORM = (
    r"^(?:要|看|按|用)?(?:金额|数量|绝对值|差额)(?:就行|即可)?[，, ]?(?:不要|不是|不用)(?:百分比|比例)$"
    r"|^(?:不要|不是|不用)(?:百分比|比例)$|^从\w{1,3}月开始[比算](?:就行|即可)?$|^(?:麻烦|请)?(?:整理|汇总|处理)一下$"
    r"|^(?:in \w+,? )?not (?:as a |in )?(?:percent(?:age)?s?|%)$"
)
FIRST_OF_A_SERIES = (
    r"空着|留空|为空|不用[算比]|开始[比算]$|[跟和与].+比$|\b(?:blank|empty|against|versus|vs|onwards?)\b|^from \w+ on$"
)
BY_A_DATE = r"^(?:按照?|以)\w{1,6}(?:日期|时间)来?(?:计?算|统计|计|为准)$"
# A clause or a bracket that asks for no change beside the first period of a series.
OPENS_BLANK = (
    r"[，,]? ?[(（]?(?:(?:\d{4}年)?\d{1,2}月份?|第一个月|首月)(?:的环比|环比)?(?:没有?上[期月]数?据?，?就?)?(?:空着"
    r"|留空|为空"
    r"|不用[算比])(?:就行|即可)?[)）]?"
    r"|,? ?\(?(?:leav(?:e|ing) (?:the first(?: month| one)?|[a-z]{3,9})(?:['’]s)?(?: change)? (?:blank|empty)"
    r"|(?:the first month|jan\w*)(?:['’]s)? (?:can |will )?(?:be |stay |is |left )?(?:blank|empty)"
    r"|starting the comparison (?:from|in|with) [a-z]+|starting (?:with|from) [a-z]+ (?:vs|versus|against"
    r"|on) [a-z]+)\)?"
    r"|[，,(（]从\d{1,2}月份?(?:开始[比算]|[比算]起)(?:就行|即可)?[)）]?"
    r"|,? \(?from (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)\w* on(?:wards?)?\)?(?=$|[,.;?])"
)
LIFTS_CONDITIONS = r"^(?:这个?|这里|这项)不限\w{1,4}$"
SETS_APART = r"[.?!;] *(?:separately|unrelated|by the way)\b"
EACH_MONTHS_CHANGE = r"比上个?月|\b(?:rose|fell|changed?)\b.* each month\b"
