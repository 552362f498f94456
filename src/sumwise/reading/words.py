"""The words that reading knows: labels of totals, notes, missing values, units and months."""

import re


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split("|"))


# Missing in any column.
ERRORS = _words("#DIV/0!|#N/A|#NAME?|#NULL!|#NUM!|#REF!|#VALUE!|#SPILL!|#CALC!|#NV|#WERT!|#BEZUG!|\\N")
# Missing among numbers or dates only: in text, NA is Namibia.
MISSING = _words(
    "n/a|na|n.a.|n.a|n/d|n.d.|nan|nat|null|(null)|<null>|<na>|none|nil|missing|unknown|tbd|tba|tbc|pending|(blank)"
    "|not available|not applicable|no data|k.a.|k. a.|0000-00-00|0000-00-00 00:00:00"
    "|无|無|暂无|暂缺|缺|缺失|缺测|缺考|空|空白|(空白)|未知|不详|待定|待补|待确认|未填|未填写|未统计|不适用|无数据|暂无数据"
)
MISSING_SIGNS = _pattern(r"[$¥€£]? ?[-‐‑‒–—―−─_/\\.…?*:]+ ?€?|#{3,}")
BOOLEANS = {"true": True, "false": False}
ASKED_BOOLEANS = {
    **dict.fromkeys(_words("true|yes|y|t|1|是|有|对|真|√|✓"), True),
    **dict.fromkeys(_words("false|no|n|f|0|否|无|错|假|×|✗"), False),
}

CURRENCIES = {
    **{sign: sign for sign in ("¥", "$", "€", "£", "₹", "₩", "₽", "HK$", "NT$", "A$", "C$", "S$", "R$", "CHF")},
    **dict.fromkeys(("元", "RMB", "CNY", "人民币", "CN¥"), "¥"),
    **dict.fromkeys(("US$", "USD", "美元"), "$"),
    **dict.fromkeys(("EUR", "欧元"), "€"),
    **dict.fromkeys(("GBP", "英镑"), "£"),
    **dict.fromkeys(("HKD", "港元", "港币"), "HK$"),
    **dict.fromkeys(("JPY", "日元"), "JP¥"),
}
SCALES = {"万亿": 12, "千万": 7, "百万": 6, "亿": 8, "億": 8, "万": 4, "萬": 4, "千": 3}  # powers of ten
UNIT = (
    r"[万亿千百]*(?:元|美元|吨|人次|人|件|台|个|次|户|平方米|公里)|[万亿]|千克|公斤|克|米|天|小时|分钟|%|℃|°C|[¥$€£]"
    r"|kg|g|t|km|m|cm|mm|m2|m²|l|ml|h|min|s|kwh|mw|pcs|units|usd|eur|gbp|cny|rmb|thousands?|millions?|billions?"
)
UNIT_CELL = _pattern(rf"[(（\[].{{1,12}}[)）\]]|{UNIT}")
UNIT_IN_NAME = _pattern(rf"[(（\[/_]\s*(?:单位[:：])?({UNIT})\s*[)）\]]?$")
UNIT_IN_NOTE = _pattern(rf"(?<![制报填用])单位\s*[:：]\s*(?:人民币)?({UNIT})(?![\w、，,])")

_MONTH_NAMES = (
    "january|jan|januar|janvier|enero|一月",
    "february|feb|februar|février|febrero|二月",
    "march|mar|märz|mär|mrz|mars|marzo|三月",
    "april|apr|avril|abril|四月",
    "may|mai|mayo|五月",
    "june|jun|juni|juin|junio|六月",
    "july|jul|juli|juillet|julio|七月",
    "august|aug|août|agosto|八月",
    "september|sep|sept|septembre|septiembre|九月",
    "october|oct|oktober|okt|octobre|octubre|十月",
    "november|nov|novembre|noviembre|十一月",
    "december|dec|dezember|dez|décembre|diciembre|十二月",
)
MONTHS = {name: number for number, names in enumerate(_MONTH_NAMES, 1) for name in names.split("|")}
WEEKDAY = r"(?:星期|周)[一二三四五六日天]|\b(?:mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b\.?"
QUARTER = _pattern(r"q[1-4]|第?[一二三四1-4]季度?")

# What a column's name says about it.
DATE_NAME = _pattern(
    r"日期|时间|生日|年月日|日$|date|datum|fecha|(?<![a-z])(day|dt|dob)(?![a-z])|birth|created|updated"
)
DAY_NAME = _pattern(r"日期|(?<![a-z])(date|datum|fecha)(?![a-z])")
ID_NAME = _pattern(
    r"号|编码|代码|条码|证件|身份证|电话|手机|邮编|(?<![a-z])(id|no|nr|code|sku|ean|upc|isbn|tel|zip|ref)(?![a-z])"
    r"|(?-i:[a-z]I[dD]$)|phone|mobile|account|card|barcode|tracking|number$"
)
YEAR_OR_MONTH_NAME = _pattern(r"年|月|季度|周|班|组|year|month|quarter|week|jahr|group")
COUNT_NAME = _pattern(r"[量数率]|单价|人口")
MEASURE_NAME = _pattern(
    r"额|价|费|款|量|数$|收入|支出|成本|利润|工资|薪|产值|人口|amount|price|cost|revenue|sales|profit|total|value|salary"
    r"|qty|quantity|units|balance|fee|budget|population|gdp|bytes|betrag|umsatz|preis|menge"
)

# Labels are compared in lower case, without brackets, and without spaces between Chinese characters.
_SUM_ZH = r"合计|总计|小计|汇总|共计|累计|总和|合計|總計|小計"
_SUM_EN = r"(?:grand |sub[ -]?|overall |page )?totals?|sum|(?:gesamt|zwischen|end)?summe|(?:ins)?gesamt|totale|totaal"
SUM_LABEL = _pattern(
    rf"(?:本[页月年期日周季表]|全年|年度|总|分类|以上)?(?:{_SUM_ZH})(?:金额|数)?|总额|总数|总金额|σ|{_SUM_EN}"
    r"|sous-total|total g[ée]n[ée]ral|gesamtergebnis"
)
AVERAGE_LABEL = _pattern(
    r"总?平均[值数分]?|均值|[月日年人]平?均|(?:overall |grand )?(?:average|avg|mean)|durchschnitt|mittelwert"
    r"|moyenne|promedio"
)
STATISTIC_LABEL = _pattern(r"最[大小高低][值分]?|中位数|标准差|计数|max(?:imum)?|min(?:imum)?|median|count|std ?dev")
SUM_ENDING = _pattern(
    rf".+(?:{_SUM_ZH})|.+[ -](?:{_SUM_EN})|(?:{_SUM_ZH}|{_SUM_EN}) ?[-:\d].*|(?:sub-?total|total for) .+"
)
SUM_BEGINNING = _pattern(rf"(?:{_SUM_ZH}|共 ?\d).+|(?:{_SUM_EN}) .+")
AVERAGE_PART = _pattern(r".+(?:平均[值数分]?|均值| average| avg)|(?:平均|average |avg ).+")
# Among months, these are subtotals.
SEVERAL_MONTHS = _pattern(
    r"(?:\d{4}[年 ]?)?(?:q[1-4]|第?[一二三四1-4]季度|h[12]|[上下]半年|全年)(?: \d{4})?|ytd|full year"
)
MONTH_LABEL = _pattern(rf"(?:\d{{4}}年)?\d\d?月份?|(?:{'|'.join(MONTHS)})(?:[ -]\d+)?|\d{{4}}-\d\d")
OF_WHICH = _pattern(r"其中|of which\b|thereof\b|davon\b")
# What is worked out from a total, in the rows under it.
CLOSING_LABEL = _pattern(
    r"同比.*|环比.*|.*(?:占比|增长|增幅|率)|税[额金]?|增值税|折扣|优惠|运费|应[付收].*|实[付收].*|差[额异]"
    r"|[上去]年.*|上[月期].*|增减.*|(?:last|prior|previous) (?:year|month|period).*"
    r"|(?:growth|change|variance|difference|share|yoy|(?:sales )?tax|vat|gst|mwst|discount|shipping|amount due)\b.*"
)
TRAILER_NAME = _pattern(r"总|合计|total")
PARTIAL_SUM = _pattern(r"小\s*[计計]|本[页月日周季]|sub|page|zwischen|sous")
WHOLE_LABEL = _pattern(r"全[国省市县区年部校公司体]+|总体|整体|所有.*|all(?: .+)?|overall|world|ytd|full year")
# A cheap test that every label above passes.
LABEL_HINT = (
    r"[计計总總均共最σ]|中位|标准差|tota|sum|gesamt|average|avg|mean|durchschnitt|mittelwert|moyenne|promedio"
    r"|^m(ax|in|edian)|^count$|^std"
)

NOTE = _pattern(
    r"(?:[备附]?\s*注\s*[释意]?|说\s*明|提示|(?:数据|资料)?来源|单位|编制\w{0,2}|制\s*表\w{0,2}|填[表报]\w{0,2}"
    r"|审\s*[核批]人?|复核人?|批准人?"
    r"|经办人?|负责人|(?:导出|打印|统计|查询|生成)\w{0,2}|notes?|sources?|remarks?|n\.?b\.?|quelle|hinweis|stand)\s*\d?\s*[:：]"
    r"|(?:prepared|approved|reviewed|checked|signed|generated|exported|printed|downloaded|created|last updated)"
    r"(?: (?:by|on|at|from)\b|\s*:| \d)|report (?:generated|run)|end of (?:report|statement|file|data)|导出于|以下空白"
    r"|©|copyright |confidential\b|共\s*\d+\s*[条笔行页人家个项件名户]|\(?\d+ (?:rows?|records?)\b|[*※†]+\s*\w|# "
)
PAGE_MARK = _pattern(r"第\s*\d+\s*页.*|page \d+(?: ?(?:of|/) ?\d+)?|seite \d+.*|续表.*|.*[(（](?:续|continued)[)）]")
RULE = _pattern(r"[-=_*~—─+]{3,}(?:.*[-=_*~—─+]{3,})?")
# What only a line under the table begins or ends with.
FOOTNOTE = _pattern(
    r"(?:notes?|remarks?|footnotes?|备注|说明|注释?)$|[(（]?\d\d?[)）、] ?\D|[①-⑨¹²³]|.{8,}。$|(?:\S+ ){4,}\S+\.$"
)
SENTENCE = _pattern(r"(?:\S+ ){2,}(?!(?:inc|ltd|co|corp|jr|sr)\.)\w{3,}[.!]|.{4,}[。！；]")
TITLE = _pattern(r"表$|报告|明细|清单|台账|统计|汇总|report|summary|statement|table \d")
SIGNATURE = _words("制表|制表人|填表人|审核|审核人|复核|批准|审批|经办人|负责人|签字|prepared by|approved by|signature")
FORM_KEY = _pattern(
    r".{1,24}[:：]|\w{0,4}(?:日期|期间|单号|编号|账号|电话|地址)|(?:报销|申请|经办|填报|制表|联系|编制)人|部门|户名|币种|开户行|单位名称|客户名称"
    r"|(?:\w+ )?(?:date|no\.?|number|period|terms|currency|ref(?:erence)?)|account(?: name)?|(?:bill|ship) to"
    r"|prepared by|department|iban|sort code|author|(?:last )?updated|version"
)
COLUMN_NUMBER_LABELS = _words("甲|乙|丙|丁|栏次|栏号|列号")
SERIAL_NAME = _pattern(r"序号?|行次|no\.?|nr\.?|#|s/n|line")
UNNAMED_SHEET = _pattern(r"(?:sheet|工作表|tabelle|feuil|hoja|table)\s*\d*")
SUMMARY_SHEET = _pattern(r".*(?:汇总|总表|全年|全部|模板|summary|template).*|all")
NUMBERING = _pattern(r"^(?:[(（]?[一二三四五六七八九十\d]{1,2}[、.)）]|(?:表|table) ?\d+[.:：]?)\s*")
NAME_SUFFIXES = _pattern(
    r"(?:股份有限公司|有限责任公司|有限公司|公司|特别行政区|自治区|地区|[省市县区]|,? (?:inc|ltd|llc|co|corp|gmbh)\.?)$"
)

# Names of the columns that reading adds, for tables in English and in Chinese.
ADDED_NAMES = {
    "section": ("section", "分组"),
    "sheet": ("sheet", "工作表"),
    "value": ("value", "数值"),
    "year": ("year", "年份"),
    "quarter": ("quarter", "季度"),
    "month": ("month", "月份"),
    "date": ("date", "日期"),
}
