"""The words with which a request defines a figure or names some of the rows."""

OPERATORS = {
    "/": r"除以|[÷/]|\b(?:divided by|over(?! \W?\d))\b",
    "*": r"乘[以上]?|[×*]|\b(?:times|multiplied by|x)\b",
    "-": r"减[去掉]?|扣[除掉去]|[−－–]|(?<= )-(?= )|(?<=[^ -~])-|\b(?:minus|less|net of)\b",
    "+": r"加上?(?![总权班工])|[+＋]|\bplus\b",
}
A_CONSTANT = r"[$£€¥]?(?P<value>\d+(?:\.\d+)?) ?(?:(?P<percent>[%％]|percent)|[元块倍])?"
A_UNIT_PRICE = (
    r"^每(?P<unit>\D{1,4}?)(?P<price>\d+(?:\.\d+)?)[元块]钱?$"
    r"|^[$£€¥]?(?P<price2>\d+(?:\.\d+)?) (?:per|an?) (?P<unit2>\w+)$"
)
_FORMULA = r"(?P<formula>(?:[^()（）]|[(（][^()（）]+[)）])+?)"
BRACKETED = r"[(（]([^()（）]+)[)）]"
_EQUALS = r"\s*(?:就?按照?|[=＝]|等于|就是|指的是|是指?|定义为|即|指|为|用)\s*"
_THAT_IS = r"(?:即|也?就是|等于|=|i\.e\.,?|that is,?|meaning|(?:defined|calculated|worked out) as)"
DEFINES = (
    rf"(?P<aside>[(（](?P<name>[\w ]+?) ?(?:[=＝]|\bis\b) ?{_FORMULA}[)）])",
    rf"(?P<name>[\w'’ -]+?) ?(?P<aside>[(（]{_THAT_IS}? ?{_FORMULA}[)）])(?! ?[×*÷/乘除])",
    rf"^{_THAT_IS} ?{_FORMULA}$",
    rf"^(?P<name>\w+?){_EQUALS}{_FORMULA}(?:来?计?算)?$",
    rf"^(?:[用把以]|按照?)?{_FORMULA}(?:来?(?<!合)计?算[出作]?|(?<=合计)算|得[到出]|作为|记[为作]|当作|算作|叫做?"
    rf"|称为|就?是|为)(?P<name>\w+)$",
    rf"^(?P<name>[\w'’ -]+?) (?:is defined as|defined as|is|are|=|as|means|equals|being|to be) {_FORMULA}$",
    rf"^(?:treat|take|use|count|call)(?:ing)? {_FORMULA} (?:as (?:the |our )?|the |our )(?P<name>[\w -]+)$",
)
AN_EQUATION = r"^[^(（]+[=＝]"
NAMES_ROWS = (
    r"^[把将]?(?P<rows>.+?)的?(?:就?算[作是]?|视为|记为|定义为|称为|叫做?|为)(?P<name>\w{2,4})$",
    r"^(?P<name>\w{2,4}?)(?:是指|指的是|就是|指)(?P<rows>.+)$",
    r"^(?:count|treat|call|define|class|consider) (?:any |all )?(?P<rows>.+) as (?:an? )?(?P<name>\w+(?: \w+)?)$",
    r"^(?P<rows>.+) counts? as (?:an? )?(?P<name>\w+(?: \w+)?)$",
    r"^(?:an? )?(?P<name>\w+(?: \w+)?) (?:is|are|means) (?:an?y? )?(?P<rows>.+)$",
)
A_RATE = r"\b\w+(?: in)? per \w+(?= ?$)"
AS_A_RATE = r"率|(?<=\w) rate\b"
DEFINING_VERB = r"^(?:defin|tak|treat|calculat|comput)(?:e|ing)?\b|^work out|^定义|^计?算出?"
OWNERS = r"\b(?:our|my|its|their)\b"
# What a pronoun in the next clause becomes, where the name itself is not used again.
THE_DEFINED = (
    (r"\b(?:its|their|the) correlation with\b", "the correlation between {} and"),
    (r"(?<=\w )(?:it|that|this|them(?= by| per| for))\b(?!['’]| year| month| quarter| week)|它", "{}"),
)
BY_A_GROUP = r"\b(?:by|for each|each|monthly|quarterly)\b|[各每按]"
FORMULA_FILLER = (
    r"\b(?:the(?: \w+['’]s)?|its|their|just|simply|here|actually|(?:the )?sum of|on all(?: \w+){1,2}$)\b|的差额?$"
    r"|之差$|全年"
)
PLAIN_ARITHMETIC = (
    (r"扣[除掉去]|减[去掉]", "减"),
    *[(r"\b(minus|less|plus) ([\w ]+?) and ", r"\1 \2 \1 "), (r"(减|加(?!工))(\w+?)[和与及、]", r"\1\2\1")] * 3,
    (r"(?<=\w) (percent(?:age)?|rate|pct) of ", r" \1 * "),
    (r"^(\w+?)[和与](\w+?)(?:之和|的和|相加|加起来)$", r"\1+\2"),
    (r"再(?=[减加乘除扣])", ""),
    (r"的(?=\d+(?:\.\d+)?[%％倍]$)|(?<=[%％]) of ", " * "),
)
OPENS_NO_NAME = r"^(?:的|各|每|总|平均|(?:the|an?|each|of|total|average|for|by|per|s)\b)"
# Other ways to define a figure, each with its plain form.
PLAIN_DEFINITIONS = (
    (r"(?<=\w), (less|minus) (?:what (?:we|they) )?(?=\w+(?: \w+)?(?:$|[.;]))", r" \1 "),
    (r"\b(less|minus|plus) ((?:\w+ ){0,2}\w+), (?=(?:\w+ ){1,3}and )", r"\1 \2 \1 "),
    (
        r"\badd (?:up )?([\w ]+?) (?:and|to) ([\w ]+?)(?: together)? (?:as|to get|to give|for) (?:the "
        r"|our )?(\w+(?: \w+)?)"
        r"(?: and(?= \w)|(?=[.,;]))",
        r"\3 = \1 + \2; ",
    ),
    (
        r"\badd ([\w ]+?) (?:and|to) ([\w ]+?)(?: together)?,? and (?=(?:total|sum|show) (?:it|that)\b)",
        r"subtotal = \1 + \2; ",
    ),
    (r"(?<=; )[.,;] ?", ""),
    (r"\b(?:take|subtract|deduct) ([\w ]+?) (?:off|from) ([\w ]+?)(?:,? and(?= \w)|[.,;])", r"remainder = \2 - \1; "),
    (r"(?<=remainder = )(.+; .*?)\b(?:left over|what(?:'s| is) left|that leaves?)", r"\1remainder"),
)
OF_ONE = r" (?:on|of|for|from) (?:an?|each|one) (?P<thing>\w+)$"
BY_THE_DEFINED = r"(?<=\bby )(?:it|that|this)(?=$|[,.;?]| (?:with|too|and|as well)\b)"
STATES_A_FORMULA = r"^(?:we|i|you|they)\b|^(?:cost|price|value|charge|bill|pay) each\b"
A_RATE_INSIDE = r"\b(?!out\b)(?:\w+ (?=spend|cost|sales))?\w+ per (?P<unit>\w+)(?: of \w+)?(?= (?:for|by|in|at)\b)"
ALL_OF_A_FIGURE = r"总|合计|累计|\b(?:total|all)\b"
ONLY_A_RATE = r"^(?:rate|ratio|率)$"
TOTALS_IT = r"^\s*(?:(?:and|then) )*(?:total|sum|average) (?:it|that)\b"
ENDS_IN_A_SIGN = rf"(?:{'|'.join(OPERATORS.values())}) ?$"
