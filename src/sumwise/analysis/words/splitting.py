"""The marks and words at which a request falls into clauses."""

from sumwise.analysis.words.asking import A_CHINESE_END, A_COUNT, AN_END, ENGLISH_VERBS, QUESTION_WORDS

SENTENCE_END = (
    r"[。；;？?！!\n]+\s*|\.(?:\s+(?=(?-i:[A-Z])|(?:also|then|and|now|next|plus|which|what|who|how|show|list|give"
    r"|tell|for)\b)|\s*$)|(?<=[a-z]{4})(?<!incl)(?<!excl)(?<!prox)(?<!dept)\.\s+(?=[a-z])"
)
COMMA = (
    r"\s*(?:，|,(?!\d{3}\b)|：(?!\d)|(?<!\d)：|:(?= )|(?<= )[-–—](?= (?:who|which|what|how|list|show|give|tell"
    r"|total|average|number|pie"
    r"|any\w*|is|are)\b))\s*"
)
COLON = r"[:：]"
LIST_NUMBER = r"(?:^|(?<=[\s；;。，,：:]))(?:[(（]\d[)）]|\d[)）、]|\d\.(?!\d))\s*"
ENCLOSED = r"\"[^\"]*\"|“[^”]*”|「[^」]*」|(?<!\w)'[^']*'|\([^()]{2,}\)|（[^（）]{2,}）"
JOINER = (
    r"(?<![合归兼吞])并且?|而且|然后|接着|随后|(?<!剔除|去掉|排除|它们)之后|最后(?=再"
    r"|[找统计分画列看给告算说指求把按用帮])|首先|其次|同时"
    r"|另外|此外|顺便"
    r"|以及|还要|还有(?!多少|几)"
    r"|(?<!比)(?<!单独)(?<![掉除们单些]后)(?<![掉除们单些][以之]后)再(?![次上前])|\b(?:and(?! (?:up|over|above"
    r"|below|under)(?:$|[,.;?]| and\b))|then|also|finally"
    r"|next(?=,)|after that|afterwards|lastly"
    r"|additionally|plus"
    r"|as well as"
    r"|(?:along|together) with|followed by|separately(?=,)|in addition(?=,))\b"
)
LIST_JOINER = r"(?<![求总])和|及|、|(?<= )[+&](?= )"
WANTS = r"我(?:想|需?要)|\bi(?:'d| would)? (?:like|want|need)\b"
LEADING_JOINER = rf"(?:(?:{JOINER})\s*)+"
# More than a bare "and", which may just join two figures.
LOOSE_JOINT = rf"[,，、;；:：+]|(?!and\b)(?:{JOINER})"
LEAD_IN = (
    rf"^(?:[\s,，]|{JOINER}|先|请你?|麻烦你?|帮我|帮忙|(?:我想要?(?:知道|了解一?下?)?|想知道)|(?:老板|领导|经理|[园校店院厂]长"
    r"|财务)(?:想知道|想看|要看|在?问|要)|我需?要|接下来"
    r"|如果有的?话?|有的话"
    r"|最后(?=[，,按把用算求对])"
    r"|第[一二三四](?:步|[，,：:])|(?:please|first(?:ly)?(?=,| find| show| list| get| work| calc| comp| identify| count"
    r"| give"
    r"| tell| total| rank| break| plot| filter| sum)|(?:next|second(?:ly)?|third(?:ly)?|last|now|separately)(?=,|$)"
    r"|if (?:so|any|there are(?: any)?)|(?:start|begin) (?:with|by)|(?:can|could|may) (?:you|(?:i|we) (?:have|get"
    r"|see))|i(?:'d| would)? (?:like|want"
    r"|need)(?: to (?:see|know))?)\b)+"
)
RANKED_PHRASE = (
    rf"^the (?:top|bottom|best|worst|most|least|(?:{A_COUNT}) (?:\w+est|most|least|worst))\b.* \w"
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
# Each has a first and a second half, which share what stands around them.
TWO_IN_ONE = (
    rf"\b(?P<first>{AN_END}) and (?:the )?(?P<second>{AN_END})\b",
    rf"\b(?P<first>top (?:{A_COUNT})) and (?:the )?(?P<second>bottom (?:{A_COUNT}))\b",
    rf"(?P<first>{A_CHINESE_END})的?[和与及、](?P<second>{A_CHINESE_END})",
    r"\b(?P<first>(?:by|per) \w+(?: \w+)?),? and (?:then |also |separately )?(?P<second>(?:by|per) \w+)",
    r"(?:分别|各自)(?P<lead>按照?)(?P<first>\w{1,6}?)[和与及、]按?(?P<second>\w{1,6}?)(?=统计|汇总|计算|分组|看|算|求"
    r"|列)",
    r"(?P<lead>按照?)(?P<first>\w{1,6}?)[和与及、]按?(?P<second>\w{1,6}?)(?=分别|各自)",
    r"(?P<first>(?:各|每个?)\w{1,5}?)[和与及、](?P<second>(?:各|每个?)\w{1,5}?)(?=的)",
)
NOUN_AFTER_RANK = r"^ (?!\w+ (?:by|per|for|in each)\b)|^ \w+ by\b"
BEFORE_NEXT_STEP = (
    rf" (?:and )?then | and (?=(?:also )?(?:{ENGLISH_VERBS}|{QUESTION_WORDS})\b)|(?=然后|(?<![合归])并"
    r"|(?<!后)再(?![次上前]))"
)
IN_BRACKETS = r" ?[(（]([^()（）]+)[)）]"
TWO_COUNTS = r"(?:多少|几)\w{1,4}[、，和]\w{0,3}(?:多少|几)\w{1,5}$"
ASIDE = r"另外|此外|顺便|[.?!] *(?:and )?also\b|\b(?:separately|by the way|unrelated)\b"
WHOLE_AND_PARTS = (
    r"\b(?:both )?(?:overall|in total),? and (?:then |also )?(?=for each|by|per)"
    r"|(?:整体|总体|总的|全公司)(?:和|及|与|以及)(?=[各每])"
)
ANOTHER_LIST = r"以及|有[啥谁]|哪些|\b(?:separately|the ones)\b"
