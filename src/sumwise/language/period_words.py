"""The words that periods are written with, and the neighbours that show a look-alike to be something else."""

from sumwise.language.scanner import Words

# Units of time, as a number of months; days and weeks as minus their number of days.
DAY, WEEK, MONTH, QUARTER, HALF, YEAR = -1, -7, 1, 3, 6, 12
UNITS = Words(
    {
        "day|days|d|天|日": DAY,
        "week|weeks|wk|wks|w|周|星期|个星期|礼拜|个礼拜": WEEK,
        "fortnight": 2 * WEEK,
        "month|months|mo|mos|mth|mths|mnth|mnths|m|月|个月|月份|月度": MONTH,
        "quarter|quarters|qtr|qtrs|季|季度|个季度": QUARTER,
        "half year|half-year|半年|个半年": HALF,
        "year|years|yr|yrs|y|年|年度": YEAR,
    }
)
# Only against a figure is a letter a unit: "last 3m", but not "top 3 m" or "this y".
UNIT_LETTERS = ("w", "m", "y")
COUPLE = Words("couple of|couple")
AND_A_HALF = Words("半|and a half")
HALF_MONTH = Words("半个月|半月")
WHOLE = Words("full|whole|complete|calendar")

MONTH_NAMES = Words(
    {
        "january|jan|janurary|januray|janaury": 1,
        "february|feb|febuary|feburary|febrary": 2,
        "march|mar": 3,
        "april|apr|apirl": 4,
        "may": 5,
        "june|jun": 6,
        "july|jul": 7,
        "august|aug|agust|augest": 8,
        "september|sept|sep|septmber|setember|septemeber": 9,
        "october|oct|octobor|ocotber": 10,
        "november|nov|novmber|novemeber": 11,
        "december|dec|decmber|decemeber": 12,
    }
)
WEEKDAYS = Words(
    {"monday|一": 0, "tuesday|二": 1, "wednesday|三": 2, "thursday|四": 3, "friday|五": 4, "saturday|六": 5}
    | {"sunday|日|天": 6}
)
NOT_WEEKDAYS = Words(
    "一共|一周|一线|一级|二线|二级|二手|三线|三级|四川|五金|日均|日活|日本|日销|日用|日报|日平均|天津|天猫|天气"
)
WEEKEND = Words("末")
ENGLISH_WEEKEND = Words("weekend")
WEEK_NAME = Words("周|星期|礼拜")

YEAR_MARK = Words("年|年度|年份")
YEAR_BEFORE = Words("the year|year|calendar year|cy")
FISCAL = Words("fy|fiscal year|fiscal|financial year|财年|财政年度|会计年度")
WHOLE_YEAR = Words("全年|整年|一整年")
APOSTROPHE = Words("'|’")
MONTH_MARK = Words("月|月份")
FIRST_MONTH = Words("元月|元月份")
# 7、8两个月 names its months and then counts them.
MONTHS_COUNTED = Words("两个月|这两个月|两月|俩月|三个月|这三个月")
DAY_MARK = Words("日|号")
QUARTER_MARK = Words("季度|季|个季度|财季|quarter|qtr|q")
QUARTER_BEFORE = Words("q|quarter|qtr")
HALF_MARK = Words("half|h")
HALF_BEFORE = Words("h")
HALVES = Words({"上半年": 1, "下半年": 2})
WEEK_MARK = Words("周")
WEEK_BEFORE = Words("week|wk|w")
DECADE_MARK = Words("s|'s|年代")
DECADES = Words({"fifties": 50, "sixties": 60, "seventies": 70, "eighties": 80, "nineties": 90})
LAST_CENTURY = Words("上世纪|上个世纪|20世纪|二十世纪")
CENTURY_MARK = Words("century|世纪")
THE = Words("the")
OF = Words("of|of the|in|,|-|/")
OF_THE_YEAR = Words("of the year|of year")
LINK = Words("的|-|/")
DOT = Words(".")
DASH = Words("-")
ON = Words("on")
FIRST = Words("first|前|头")
FINAL = Words("last|final|最后|后")
# Parts of a month, as first day * 100 + last day.
MONTH_PARTS = Words(
    {
        "上旬": 110,
        "中旬": 1120,
        "下旬": 2131,
        "上半月|前半个月|first half|1st half": 115,
        "下半月|后半个月|second half|2nd half": 1631,
        "第一周|第1周|首周|1st week": 107,
        "第一天|第1天|首日|1st day": 101,
    }
)
OF_MONTH = Words("of|in")
# A week by one of its days, and which day that is.
WEEK_AROUND = Words("week of|wk of")
WEEK_STARTING = Words("week starting|week beginning|week commencing|w/c")
WEEK_ENDING = Words("week ending|week ended|w/e")
# Days with a fixed date, as month * 100 + day.
NAMED_DAYS = Words(
    {
        "元旦|new year's day|new years day": 101,
        "情人节|valentine's day|valentines day": 214,
        "妇女节": 308,
        "劳动节": 501,
        "儿童节": 601,
        "618": 618,
        "halloween|万圣节": 1031,
        "双11|双十一|singles day|singles' day|double 11": 1111,
        "双12|双十二|double 12": 1212,
        "平安夜|christmas eve": 1224,
        "圣诞节|christmas day": 1225,
        "new year's eve|new years eve": 1231,
    }
)
NATIONAL_WEEK = Words("国庆|国庆节|国庆假期|十一黄金周")
AFTER_THANKSGIVING = Words({"thanksgiving|感恩节": 0, "black friday|黑五|黑色星期五": 1, "cyber monday": 4})

RELATIVE_DAYS = Words(
    {
        "today|todays|今天|今日|本日|今儿": 0,
        "yesterday|yesterdays|yday|昨天|昨日|昨儿|昨儿个": -1,
        "day before yesterday|the day before yesterday|前天": -2,
        "大前天": -3,
        "tomorrow|明天|明日": 1,
        "后天": 2,
    }
)
RELATIVE_YEARS = Words(
    {
        "今年|本年|本年度|今年度|this year|current year|the current year|this yr|this years": 0,
        "去年|上年|上一年|上年度|上一年度|上个年度|last year|last yr|previous year|prior year|last calendar year": -1,
        "last years|lastyear": -1,
        "前年|year before last|the year before last": -2,
        "大前年": -3,
        "明年|下一年|next year": 1,
    }
)
STEPS = Words(
    {
        "this|current|本|这|这个|这一|当前": 0,
        "last|previous|prior|prev|上|上个|上一|上一个": -1,
        "上上|上上个": -2,
        "next|下|下个|下一|下一个": 1,
        "下下|下下个": 2,
    }
)
RUN_TOGETHER = Words({"lastmonth": MONTH, "lastweek": WEEK})
BEFORE_LAST = Words("before last")
# "in the last week" reaches back from now, where "last week" ended on Sunday.
REACHING_BACK = Words("in the|within the|over the|during the")
# The l of "l30d".
BACK_LETTER = Words("l|t")
WITHIN_AFTER = Words("内|以内|之内")
NOT_WITHIN = ("内科", "内部", "内容", "内销", "内衣", "内存", "内蒙")
WITHIN_BEFORE = Words("within|in")
FALLING_DUE = Words("due|expire|expires|expiring|到期|过期|将到期|即将到期|要到期|就要到期|会到期|即将过期|要过期")
BACK = Words("last|past|previous|prior|trailing|rolling|recent|most recent|最近|近|过去|过去的|最近的|这|前")
# "last month" is a calendar month; "the past month" reaches back from now.
BACK_WITHOUT_COUNT = ("past", "trailing", "rolling", "最近", "近", "过去", "过去的", "最近的", "这")
AHEAD = Words("next|coming|upcoming|未来|今后|接下来|接下来的")
AGO = Words("ago|back")
OLD = Words("old")
CHINESE_AGO = Words("前")
LONGER_AGO = Words("more than|over|at least|longer than|older than")
LESS_LONG_AGO = Words("less than|under|at most|no more than")
LONGER_AGO_AFTER = Words("以前|之前")
# 3月以前 is before March, and 3季度以前 before the third quarter.
ALSO_MARKS = ("月", "月份", "月度", "季", "季度", "日", "年度")
SAME_DAY = Words("今天|今日|的今天")
SAME_MONTH = Words("这个月|本月|的这个月")
YEAR_TO_DATE = Words("ytd|year to date|year-to-date")
MONTH_TO_DATE = Words("mtd|month to date|month-to-date")
LAST = Words("last|prior|previous")
CLOSING = Words(
    {
        "年底前|年底之前|年底以前|by year end|by year-end|by the end of the year|by end of year": YEAR,
        "月底前|月底之前|月底以前|by month end|by month-end|by the end of the month|by end of month": MONTH,
    }
)
TRAILING_YEAR = Words("ttm|ltm|l12m")
TO_DATE = Words(
    {
        "ytd|fytd|year to date|year-to-date|本财年至今": YEAR,
        "qtd|quarter to date|quarter-to-date|季初至今|since the start of the quarter": QUARTER,
        "mtd|month to date|month-to-date|月初至今|月初到现在|月初以来|since the start of the month": MONTH,
        "wtd|week to date|week-to-date": WEEK,
    }
)
CALENDAR_TO_DATE = Words(
    "年初至今|年初到现在|年初到今天|年初以来|从年初到现在|开年以来|开年至今|since the start of the year|"
    "since the beginning of the year"
)
YEAR_EARLIER = Words(
    {
        "去年同期|上年同期|same period last year|same time last year|this time last year": YEAR,
        "same quarter last year": QUARTER,
        "去年同月|same month last year": MONTH,
    }
)

RANGE_JOINERS = Words("到|至|-|--|~|–|—|to|through|thru|until|till|til|up to")
LIST_JOINERS = Words(
    "和|与|及|跟|以及|或|或者|还是|、|,|, and|比|对比|相比|较|相对|and|or|&|/|vs|vs.|versus|to|than|over|against|"
    "compared to|compared with"
)
AND = Words("and|&|和|与")
BETWEEN_AFTER = Words("之间|期间|间")
OPENERS = Words("from|between|从|自|自从")
BETWEEN, FROM = "between", "from"
SINCE, AFTER, BEFORE, UNTIL, TO_NOW = range(5)
BOUND_BEFORE = Words(
    {
        "since|starting|starting from|on or after|in or after|no earlier than|自从|不早于": SINCE,
        "after|later than|newer than|post|晚于": AFTER,
        "before|prior to|earlier than|older than|pre|早于": BEFORE,
        "until|till|through|thru|up to|up until|as of|as at|on or before|in or before|no later than|"
        "截至|截止|截止到|截至到|截止至|直到|不晚于": UNTIL,
    }
)
BOUND_AFTER = Words(
    {
        "以来|起|开始|及以后|及之后|或以后|onwards|onward|or later|and later|or after|and after": SINCE,
        "or newer|and newer": SINCE,
        "之后|以后|后|往后": AFTER,
        "之前|以前|前": BEFORE,
        "为止|及以前|及之前|或以前|or earlier|and earlier|or before|and before": UNTIL,
        "截至目前|截止目前|截至今天|截止到现在|截至现在|截止到目前": TO_NOW,
        "至今|到现在|到今|到目前|到目前为止|到现在为止|迄今|to date|to now|until now|till now|so far|ytd": TO_NOW,
    }
)
# These stop at the end of their period, where 至今 runs on to today.
WITHIN_PERIOD = ("so far", "ytd")
# "2025年开始的项目" started in that year; only "从2025年开始" is open-ended.
NEEDS_OPENER = "开始"
# Only at the end of a clause is the "on" of "from March on" no preposition.
ONWARDS = Words("on")
AFTER_ONWARDS = Words(",|?|.|by|per|only|and")
NOT_BOUNDS = Words(
    "前端|前台|前厅|前锋|前几|前往|前列|前后|后端|后台|后勤|后卫|后厨|后续|起诉|起保|起息|起运|起飞|起点|起始|起租|起薪|起火"
)
START, END = 0, 1
EDGE_BEFORE = Words({"the start of|start of|the beginning of|beginning of": START, "the end of|end of": END})
EDGE_AFTER = Words({"初|年初|月初": START, "底|末|年底|年末|月底|月末": END})
BY = Words("by|到")

# A period neither starts nor ends in the middle of one of these words.
NOT_ACROSS_START = Words(
    "线上|线下|以上|以下|网上|马上|晚上|早上|加上|一下|旗下|名下|成本|基本|日本|版本|样本|资本|文本|当前|目前|之前|"
    "以前|提前|"
    "税前|售前|税后|售后|同一|每一|哪一|统一|唯一|附近|接近|将近|超过|经过|算下|看下|查下|计下|析下"
)
NOT_ACROSS_END = Words(
    "周期|周转|周岁|周年|周边|年龄|年级|年限|月饼|月龄|季节|季军|季后|天津|天猫|日本|日均|号线|号店|号楼|日头"
)
RANKING = Words("最高|最低|最多|最少|最好|最差|最大|最小|排名|排行")
RANKED_BEFORE = Words("最高的|最低的|最多的|最少的|最好的|最差的|最大的|最小的|排名|排|哪")

# A number beside these is an amount, a duration or an identifier.
AMOUNT_BEFORE = Words(
    "over|under|above|below|than|least|most|exceed|exceeds|exceeding|exceeded|top|bottom|first|equals|equal to|"
    "costs|costing|worth|priced|id|no|no.|number|code|sku|room|flight|order|invoice|ticket|zip|#|$|¥|€|£|>|<|>=|<=|"
    "超过|超|大于|小于|高于|低于|多于|少于|至少|最少|不到|不足|达到|满|前|第|编号|单号|工号|学号|尾号|型号|代码|"
    "编码|工龄|年限|房龄|司龄"
)
# These end in "than", and still stand before a year.
DATED_THAN = Words("later than|earlier than|newer than|older than")
AMOUNT_AFTER = Words(
    "元|块|万|千|亿|个|件|台|笔|次|人|名|位|家|条|张|吨|斤|公斤|公里|米|平|分|号|小时|美元|以上|以下|以内|多|%|+|k|w|"
    "dollars|usd|rmb|yuan|euros|units|pcs|pieces|points|miles|km|kg|lbs|hours|minutes|times|sqft|"
    "or more|or less|or fewer|or above|or below|or higher|or lower|and above|and up|and below"
)
NOT_AMOUNT_AFTER = Words("多少|平均|平台|分别|分布|分析|分月|分季度|分渠道|分地区|分类|人均|人数|个人|家电|名单")
DURATION_AFTER = Words("以上|以下|以内|多|经验|工龄|工作经验|期|制")
# "growth in 2025 over 2024", "more in 2025 than 2024"
COMPARING = ("over", "than")
TIME_BEFORE = Words(
    "in|since|before|after|during|until|till|through|year|years|prior to|born|founded|built|released|season|of|在|"
    "自|截至"
)
MONTH_BEFORE = Words(
    "in|for|of|during|since|from|until|till|through|before|after|between|last|this|next|to|and|or|vs|versus|than|"
    "about|only|just|-|,"
)
NOT_MONTH_BEFORE = {"may": Words("who|that|which|i|we|you|they|it"), "march": Words("who|i|we|they|will|a|long")}
NOT_MONTH_AFTER = {
    "may": Words("i|we|you|be|have|not|need|also|want|get|still|never"),
    "march": Words("on|forward|madness|past|towards"),
}
MAY_AFTER = Words(
    "'s|’s|sales|revenue|orders|invoices|total|totals|profit|spend|expenses|numbers|figures|bookings|only|vs|"
    "to|and|through|by|-|?|,|."
)
