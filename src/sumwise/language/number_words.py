"""The words that numbers are written with, and those that only look like numbers."""

from sumwise.language.scanner import Words

CHINESE_DIGITS = {"〇": 0, "两": 2, "俩": 2, "仨": 3} | {
    char: value for value, char in enumerate("零一二三四五六七八九")
}
CHINESE_SCALES = {"十": 10, "百": 100, "千": 1000, "万": 10**4, "亿": 10**8}
CHINESE_POINT = "点"
MINUTES = "分钟"
COUNTED_NUMERALS = Words("俩|仨")  # each holds its own measure word
# 5千克 is five kilograms.
SCALED_UNITS = Words("千克|千米|千瓦|千卡|千焦|千帕|千伏|百分|千分")

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_SMALL_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth fourteenth "
    "fifteenth sixteenth seventeenth eighteenth nineteenth twentieth"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
ENGLISH_CARDINALS = Words(
    {word: value for value, word in enumerate(_SMALL.split())}
    | {word: 10 * value for value, word in enumerate(_TENS.split(), 2)}
    | {"fourty": 40, "ninty": 90}
)
ENGLISH_ORDINALS = Words(
    {word: value for value, word in enumerate(_SMALL_ORDINALS.split(), 1)}
    | {"thirtieth": 30, "fortieth": 40, "fiftieth": 50, "ninetieth": 90, "hundredth": 100}
)
ENGLISH_SCALES = Words({"dozen": 12, "hundred": 100, "thousand": 1000, "million": 10**6, "billion": 10**9})
ARTICLE = Words("a|an")
AND = Words("and")
HYPHEN = Words("-")
HALF = Words("half|一半|半数")
AND_A_HALF = Words("and a half|个半")
CHINESE_HALF = Words("半")
HALVED_UNITS = Words("小时|个小时|个钟头|分钟|公斤|斤|吨|公里")
# "more than an hour" counts one of these; "an hour" alone may mean "per hour".
COUNTED_UNITS = Words(
    "second|minute|hour|day|week|month|year|mile|km|kilometre|kilometer|kilo|kg|ton|tonne|litre|liter"
)
COMPARING_BEFORE = Words("than|over|under|least|most|within|up to|above|below|exceeding|exceeds|exceeded")
GRAND = Words("grand")
SLASH = Words("/")
OF = Words("of")
CLASSIFIER = "个"
# 1块5 is one and a half yuan.
SPOKEN_YUAN = "块"
AFTER_PRICE = ("以上", "以下", "以内", "到", "至", "或")
JIAO = Words("毛|角")
DISCOUNT = "折"
# 几十万 is no exact number.
VAGUE = Words("几")
TIMES = Words({"once": 1, "twice": 2, "thrice": 3})
FRACTIONS = Words({"third|thirds": 3, "quarter of|quarters of": 4, "fifth|fifths": 5, "tenth|tenths": 10})

SCALES = Words(
    {
        "dozen": 12,
        "hundred": 100,
        "k|thousand|grand": 1000,
        "w": 10**4,
        "lakh|lakhs": 10**5,
        "crore|crores": 10**7,
        "m|mn|mil|mio|mln|million|millions": 10**6,
        "b|bn|bln|billion|billions": 10**9,
        "trillion": 10**12,
    }
)
# After a space these letters are more often metres or a grade.
ATTACHED_SCALES = ("m", "b")
MILLIONS_OF_MONEY = Words("mm")
ORDINAL_PREFIX = Words("第")
ORDINAL_SUFFIX = Words("st|nd|rd|th")
PERCENT = Words(
    {"%|percent|per cent|pct|pp|percentage points|个百分点": 100, "‰": 1000, "bps|basis points|个基点": 10**4}
)
POINTS = Words("个点")
NOT_POINTS = Words("个点击|个点赞|个点位|个点评")
PARTS_OF = Words({"百分之": 100, "千分之": 1000, "万分之": 10**4})
FRACTION_BAR = Words("分之")
TENTHS = Words("成")
NOT_TENTHS = Words("成本|成交|成功|成员|成绩|成人|成年|成品|成都|成单|成立|成果")
MINUS_SIGNS = ("-", "−")
MINUS = Words("负|零下|minus|negative")
CURRENCY_BEFORE = Words("$|us$|hk$|¥|€|£|₹|usd|rmb|cny|eur|gbp|aud|cad|sgd|hkd|inr|jpy|chf|a$|c$|s$|人民币")
CURRENCY_AFTER = Words(
    "元|块|块钱|美元|美金|欧元|英镑|日元|港币|港元|人民币|$|€|£|dollar|dollars|bucks|usd|rmb|cny|yuan|eur|euro|"
    "euros|gbp|yen|quid|rupees|aud|cad|sgd|hkd|inr|jpy|chf"
)
RANGE_JOINERS = Words("-|~|–|—|到|至|to|and")

# English words that people type against a number without making it a code.
ATTACHED_BEFORE = Words("top|bottom|last|first|past|over|under|above|below|best|worst|age|aged")
ATTACHED_AFTER = Words(
    "x|kg|kgs|g|mg|t|lb|lbs|oz|km|cm|mm|mi|ft|ml|l|kw|kwh|mw|mwh|sqm|sqft|mph|gb|mb|tb|h|hr|hrs|hour|hours|min|mins|"
    "minutes|sec|secs|ms|d|day|days|wk|wks|weeks|mo|months|y|yr|yrs|yo|years|pcs|units|times|star|stars|pts|points|"
    "hp|v|ha|ton|tons|tonnes|miles|acres|litres|liters|mpg|kph|kmh|ppm|rpm|mhz|ghz|mah|cc|kcal|m2|m3|night|nights|"
    "beds|seats|pax|ppl|people|orders|items|mths"
)

# A lone Chinese numeral is part of a name (四川, 张三, 零售) unless one of these stands beside it.
MEASURE_WORDS = Words(
    "个|笔|次|单|件|台|家|名|位|人|条|张|种|类|款|项|份|本|辆|间|套|只|头|门|节|场|部|篇|首|座|所|箱|瓶|杯|包|批|"
    "趟|回|遍|道|档|栋|堂|幢|轮|届|味|剂|盆|束|卷|袋|桶|罐|盒|双|根|支|集|期|筐|样|口|栏|"
    "天|日|周|月|年|岁|晚|小时|分|秒|季度|倍|元|块|成|折|星|层|楼|吨|斤|公斤|公里|千克|千米|米|亩|度|球|票|户|例|"
    "床|艘|架|通|省|市|地|店|科|页|句|顿|餐|"
    "以上|以下|以内|到|至|或"
)
COUNTING_BEFORE = Words(
    "前|后|第|倒数|top|超过|超|大于|小于|等于|高于|低于|多于|少于|至少|最少|至多|最多|不到|不足|达到|满|为|是|到|"
    "至|负|零下"
)
BARE_SCALE_BEFORE = Words("过|上|破|超|满")
NOT_NUMBERS = Words(
    "一共|一下|一般|一起|一直|一样|一些|一定|一致|一律|一览|一切|一旦|一向|一并|一同|一体|一线|二线|三线|一级|二级|"
    "三级|"
    "一次性|一部分|一点|一一|万一|十分|零售|零件|零食|零部件|零钱|二手|二维|三方|三星|三亚|三明|三文鱼|三门峡|四川|"
    "四季|五金|"
    "五一|六安|九江|十堰|百货|百度|百分比|百分位|百分点|百分率|百分数|两者|一年级|二年级|三年级|四年级|五年级|"
    "六年级|七年级|八年级|九年级|一等|二等|三等|三甲|"
    "first name|first names|second hand|second-hand|third party|third-party|first class|one-time|one-off|one-way|"
    "half-year|half year"
)
NOT_BEFORE_ONE = Words("唯|统|同|每|哪|这|那|单|逐|专|任|某|上|下|最后|which|each|the|that|this|no|any|every")
NOT_BEFORE_NUMERAL = Words("周|星期|礼拜|双")
NOT_BEFORE_WORD = {"second": Words("per|a|one"), "once": Words("at")}
