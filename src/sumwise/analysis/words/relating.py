"""The ways to ask whether two figures go together."""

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
    r"|scales?)(?: up| down)?(?: together| along)? (?:with"
    r"|as)|follows?|tracks?|predicts?|depends? on|tied to|means?|leads? to"
    r"|(?:go|move) together|longer|bigger|larger|higher|older|heavier|more|lower|less|fewer|shorter|tend to)\b"
)
ASKS_IF_TOGETHER = (
    r"越.+越|[多大高长少]的.*(?:是不是|是否|会不会).*更|随着?.+(?:增加|增长|上升|变化|下降)|^(?:do|does|is"
    r"|are)\b(?!.*\bthan\b).*\b(?:(?:go(?:es)?|moves?|rises?"
    r"|grows?|increases?|falls?|drops?|var(?:y|ies)|scales?)(?: up| down)? (?:along |together )?(?:with|as|together)"
    r"|follows?|tracks?|predicts?|depends? on|tied to|tends? to|(?:\w+er|more) .+ (?:\w+er|more|less))\b"
)
AGAINST_ALL = r"哪|什么|因素|指标|其[他它]|各|\b(?:what|which|factors?|other|all|everything)\b"
SPEARMAN = r"斯皮尔曼|\bspearman(?:'s)?(?: rank)?"
CORRELATION_FILLER = (
    rf"{SPEARMAN}|皮尔逊|因素|指标|是否|两者|\b(?:pearson|between|factors?|strong(?:ly)?|any|most|the two|too"
    r"|as well)\b"
)
PAIRS = r"[和与跟]|\b(?:with|against|versus|vs)\b"
EACH_APART = r"分别|分开|\b(?:separately|each)\b"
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
YES_OR_NO = r"^(?:do|does|did|is|are|will|whether|if)\b|是不是|是否|会不会|吗$"
EITHER_OR = r"还是|\bor\b"
