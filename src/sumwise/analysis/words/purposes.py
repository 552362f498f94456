"""The words that name a kind of work: cleaning, reconciling, describing, a pivot or a statistic."""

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
