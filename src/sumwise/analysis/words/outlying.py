"""The words for outliers, for how they are found, and for leaving them out."""

OUTLIERS = (
    r"(?:有没有|是否有|是否存在|存在|有无)?(?:明显|(?:特别|过)[高低大小]的(?:那些)?|特别)?(?:异常|离群"
    r"|极端(?=值)|反常|不正常"
    r"|[高低大小多长]?得?离谱)"
    r"(?:值|点|数据|波动|偏?[高低大小长])?"
    r"|\b(?:(?:with|having|that have|is|are|looks?) (?:an? )?)?(?:outliers?(?: in| among| of)?|anomal(?:ies|y)(?: in)?"
    r"|(?:anomalous|outlying|odd(?!-)|weird|strange|extreme(?: values?(?: in| of)?)?|suspicious|freak(?:ish)?|wild"
    r"|absurd|implausibl[ey]|ridiculous|crazy|bizarre"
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
    r"(?:去掉|去除|剔除掉?|剔掉|拿掉|排除掉?|删掉|不含|不算|除去|刨[去掉])(?=[它他她]们|这些|那些|这几|[之以]?后)"
    r"|\b(?:without|excluding|exclude|ignoring|(?:after )?(?:removing|dropping|excluding)|remove|drop|leaving out)"
    r"(?= (?:them|those|these|it|that)\b)|(?:(?<=them)|(?<=those)|(?<=these)) (?:are )?(?:removed|excluded|left out)"
)
PLAIN_ALL_BUT = (
    (
        r"\b(?:once|when|if|with|after) (?:them|they|those|these)(?: \w+)? (?:(?:are|were|have been) )?"
        r"(?:removed|excluded|dropped|(?:left|taken|stripped) out|set aside)"
        r"|\b(?:(?:if|when|once) (?:we|you|i) )?(?:leav|tak|strip)\w* (?:them|those|these) out"
        r"|\b(?:if|when|once) (?:we|you|i) (?:ignore|exclude|drop|remove|skip) (?:them|those|these)",
        "without them",
    ),
    (r"把(它们|这些\w{0,4}?)(?:去掉|去除|剔除掉?|排除掉?|拿掉)", r"去掉\1"),
    (r"(?<=后)再", ""),
    (r"(?<=[们些后])([之以]?后)[，,]", r"\1"),
)
AFTERWARDS = r"[之以]?后的?"
BESIDE_THEM = r"带上|附上|连同|\b(?:with|including|showing) (?:the|their|its|each)\b"
WITHIN = r"各.+[内中里]|^.{0,6}各|\b(?:within|in|for) each\b"
ONLY_HIGH = r"(?:异常|反常|特别|过)偏?[高大]|[高大]得离谱|\w+ly (?:high|large|big|long|heavy|expensive)\b(?! or)"
ONLY_LOW = r"(?:异常|反常|特别|过)偏?[低小]|[低小]得离谱|\w+ly (?:low|small|short|light|cheap)\b(?! or)"
WITH_AND_WITHOUT = (
    r",? ?\b(?:both )?with and (?=without)|\bbefore and (?=after (?:remov|dropp|exclud))|(?<=剔除|去掉|排除)前(?=后)"
)
