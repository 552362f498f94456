"""The words for the ends of a ranking, and for a ranking that lacks its noun."""

from sumwise.analysis.words.asking import A_COUNT, AN_END

OF = "的"
# Ways to say "the top one" that the parser is to read as that.
PLAIN_RANKS = (
    (r"\bthe (?:number[ -]one|#1|no\. ?1|(?:top|highest|first)[ -]ranked|winning)(?= \w)", "the top"),
    (r"\bthe (?:bottom|lowest|last)[ -]ranked\b", "the bottom"),
    (
        r"^what (did|does|do) (each|they|it|th(?:at|ose|ese) \w+)\b(?= (?:bring|earn|make|take|spend|sell|cost|pay))",
        r"how much \1 \2",
    ),
    (r"^(?:who|which) are they$", "which ones"),
    (rf"\b(?:whichever(?: one)?|whoever) (?:has|had|is|was) the ({AN_END})(?=,|$)", r"the \1 one"),
    (r"\bthe single (?=\w+est|most)", "the "),
    (r"\bwhichever (\w+(?: \w+)?) (?:has|had)\b", r"the \1 with"),
    (r"\bwhichever (\w+(?: \w+)?) (?:is|was|(?:comes?|came) out) (?:the |on )?(top|best|worst|\w+est)\b", r"the \2 \1"),
    (r"\bwhichever (?!one)(\w+(?: \w+)??) (?=\w+(?: in| us)? (?:the )?(?:most|least|best|worst)\b)", r"the \1 that "),
    (r"\bwho(?:['’]s| is| was| has| had| does| did| fare[sd]) (?:it )?(?:the )?(best|worst)$", r"the \1 one"),
    (r"(?<!倒数)(?:排名?第一名?|排在?第一位?|第一名)的?", "最高的"),
    (r"(?:排名最后|最后一名|倒数第一名?|垫底)的?", "最低的"),
    (
        r"(最[高低多少大小好差长短快慢贵])(?:的(?![款类])[那这]?一?|[那这]一?)[个家位款类条名门种块份项](?![月季店目])"
        r"|(最.)的?[那这]一?个?",
        r"\1\2的",
    ),
)
_SUPERLATIVE = r"top|bottom|worst|leading|(?:most|least) \w+|(?!latest|rest)\w+est"
RANK_WITHOUT_NOUN = (
    rf"\bthe (?:(?:{A_COUNT}) )?(?:{_SUPERLATIVE})(?:[- ](?:\w+ing|\w+ed|paid))?(?: (?:{A_COUNT}))?"
    r"(?:(?P<one> ones?\b| of (?:them|those|these)\b)|(?=\s*$|,| by\b))"
    rf"|\bthe (?:top|bottom|best|worst) (?:{A_COUNT})\b(?= (?:make|account|bring|contribut|represent|have|had"
    rf"|come)|['’])"
    r"|\bthe(?P<bare> ones?)(?= (?:with|that)\b)"
    rf"|最[高低多少大小好差长短快慢贵]的(?:(?:{A_COUNT})[个家位款类名])?(?=$|[，,各每按在的主里今去上]|[是有]多少|是谁"
    r"|平均|一共|总共)"
    rf"|前(?:{A_COUNT})名(?=的?[各每按]|的[月季年]度|里|当?中|一?共|合|加|占|分别|都)"
)
RANK_WITH_CLASSIFIER = r"(?<=最.的)[那这]一?[个家位款类条名台种](?![月季店目])"
THIS_OR_THAT = r"是(\w{1,6}?)的?还是(\w{1,6}?)的?$"
RANK_WITHOUT_OF = r"(?<=\w)最[高低多少大小好差](?!的)"
TAKES_A_NOUN = r"[的个家位款类]$"
ARTICLE = r"\bthe\b"
BEFORE_A_RANKING = (
    r"(?<!brought )(?<!bring )(?<!brings )(?<!pulled )(?<!pulls )(?<!took )(?<!put )"
    r"\b(?:for|in|within|of|from|at|into|on|inside|under|take|taking|break(?: down)?|split|do|does|did) $"
)
RANKS_BY_WHAT_FOLLOWS = r"^ (?:by|in terms of|with|that|which|who|having|where)\b"
AFTER_A_RANKING = r",|['’]s\b|(?<=s)['’](?= )| (?:show|list|give|find|tell|plot|what|how|break|rank)\b"
ONLY_NAMES_THEM = (
    r"^(?:$|[及和与、]|(?:分别)?(?:是(?!(?:哪[个些种]|什么)\w{2})|有哪(?!些\w{2}))|[，,](?:按.*排|从.到|[降升]序))"
)
# Words of a ranking that leave the earlier groups as they are.
COMPARATIVE = (
    r"更(?=[高低多少大小好差长短])|组合|[那哪]一?个?格子?|\b(?:combinations?|pairings?|combos?|cell|of the (?:two"
    r"|three|four|five))\b"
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
BUSIEST = r"\b(?:busiest|quietest)(?= (?:day|week|month|quarter)s?\W*$)"
