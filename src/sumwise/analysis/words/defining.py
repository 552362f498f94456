"""The words with which a request defines a figure or names some of the rows."""

OPERATORS = {
    "/": r"除以|[÷/]|\b(?:divided by|over(?! \W?\d))\b",
    "*": r"乘[以上]?|[×*]|\b(?:times|multiplied by|x)\b",
    "-": r"减[去掉]?|扣[除掉去]|−|(?<= )-(?= )|(?<=[^ -~])-|\b(?:minus|less|net of)\b",
    "+": r"加上?(?![总权班])|\+|\bplus\b",
}
A_CONSTANT = r"[$£€¥]?(?P<value>\d+(?:\.\d+)?) ?(?:(?P<percent>[%％]|percent)|[元块倍])?"
A_UNIT_PRICE = (
    r"^每(?P<unit>\D{1,4}?)(?P<price>\d+(?:\.\d+)?)[元块]钱?$"
    r"|^[$£€¥]?(?P<price2>\d+(?:\.\d+)?) (?:per|an?) (?P<unit2>\w+)$"
)
_FORMULA = r"(?P<formula>[^()（）]+?)"
_EQUALS = r"\s*(?:就?按照?|[=＝]|等于|就是|指的是|是指?|定义为|即|指|为|用)\s*"
_THAT_IS = r"(?:即|也?就是|等于|=|i\.e\.,?|that is,?|meaning|(?:defined|calculated|worked out) as)"
DEFINES = (
    rf"(?P<aside>[(（](?P<name>[\w ]+?) ?(?:[=＝]|\bis\b) ?{_FORMULA}[)）])",
    rf"(?P<name>[\w'’ -]+?) ?(?P<aside>[(（]{_THAT_IS}? ?{_FORMULA}[)）])",
    rf"^{_THAT_IS} ?{_FORMULA}$",
    rf"^(?P<name>\w+?){_EQUALS}{_FORMULA}(?:来?计?算)?$",
    rf"^(?:[用把以]|按照?)?{_FORMULA}(?:来?(?<!合)计?算出?|(?<=合计)算|得[到出]|作为|记[为作]|当作|算作|叫做?"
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
    (r"(?<=\w )(?:it|that|this)\b(?!['’])|它", "{}"),
)
BY_A_GROUP = r"\b(?:by|for each|each|monthly|quarterly)\b|[各每按]"
FORMULA_FILLER = r"\b(?:the|its|their|just|simply|here|(?:the )?sum of|on all(?: \w+){1,2}$)\b|的差额?$|之差$|全年"
PLAIN_ARITHMETIC = (
    (r"\b(minus|less|plus) ([\w ]+?) and ", r"\1 \2 \1 "),
    (r"([减加])(\w+?)[和与及、]", r"\1\2\1"),
    (r"^(\w+?)[和与](\w+?)(?:之和|的和|相加|加起来)$", r"\1+\2"),
    (r"再(?=[减加乘除扣])", ""),
    (r"的(?=\d+(?:\.\d+)?[%％倍]$)|(?<=[%％]) of ", " * "),
)
OPENS_NO_NAME = r"^(?:的|各|每|总|平均|(?:the|an?|each|of|total|average|for|by|per|s)\b)"
