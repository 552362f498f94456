"""Wishes for a chart, for marks on it, and for a report."""

from sumwise.report.chart_words import NAMED_CHARTS, NO_CHART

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
    r"|them|th(?:at|is)(?! (?!and|too|please|by|as|with|per|for|in|over)\w)"
    r"|th(?:e|ose) (?:amounts|figures|totals|numbers|results?)(?=$| and))\b)?"
    r"|\b(?:plot|chart|graph|draw|visuali[sz]e) (?:it|them|the results?|the (?:amounts|figures|totals|numbers)(?=$"
    r"| (?:as|on|in) )"
    r"|th(?:is|at)(?=$| (?:as|in|on|with|and|by|too"
    r"|up|please)\b))\b"
)
BARE_CHART = r"^(?:as |with )?(?:a )?(pie|bar|line)s?(?: please)?$|\ba (pie)(?= of\b)"
CHART_OF = r"\b(?:chart|graph|plot|histogram)s? (?:of|for|showing) (?!it\b|them\b|that$|this$)"
LEFT_BY_A_WISH = r"画出来?$|[(（]\s*[)）]"
AFTER_A_WISH = r"^(?:of|for|showing)\b"
TREND_CHART = r"(?<=趋势|走势)图"
DRAWING_VERB = r"^(?:画出?|绘制|(?:plot|draw|chart|graph|trace|visuali[sz]e)\b)\s*"
MARKS_EXTREMES = (
    r"(?:在?图[上中])?(?:标注|标出|标记|标明|注明|高亮)出?.*(?:最|峰|谷|[高低]点).*"
    r"|(?:[把将]|^)[^，,各每]{0,4}(?:最[高低大小多少]|峰|谷|[高低]点)[^，,]{0,12}(?:标[注记明]?|注明"
    r"|圈)(?:出来?|一下|上)$"
    r"|(?:\bwith |^)(?:the |its |their )?(?:\w+est|peaks?|max\w*|min\w*|highs?|lows?)\b[\w ]{0,32}"
    r" (?:marked|label+ed|annotated|highlighted|flagged|(?:called|pointed|picked) out)\b.*"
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
PEAKS = r"最[高多大好忙旺]|峰|高点|\b(?:max\w*|highs?\b|highest|largest|biggest|best|busiest|peak|top|strongest)"
TROUGHS = r"最[低少小差淡]|谷|低点|\b(?:min\w*|lows?\b|bottom|lowest|smallest|worst|quietest|slowest|trough|weakest)"
MARKED_GRAIN = r"月份?|季度|周|\b(?:month|quarter|week|day)"
