"""Random tables, laid out on a sheet in the many manners that offices have."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, timedelta

WORDS = {
    "zh": {
        "serial": "序号",
        "group": "地区|大区|部门|类别",
        "name": "客户名称|门店|商品|供应商",
        "kind": "渠道|状态|城市",
        "code": "客户编号|邮编|股票代码",
        "id": "订单号|身份证号|流水号",
        "day": "日期|下单日期|交货时间",
        "amount": "销售额|金额(元)|利润|成本|回款",
        "count": "数量|人数|库存|件数",
        "rate": "毛利率|完成率|同比",
        "remark": "备注|说明",
        "groups": "华东|华南|华北|西南|东北|西北|华中|海外",
        "names": "青禾商贸|合计科技|南岸食品; 二店|平均律琴行|万达五金|汇总物流|总计算机厂|小计量仪器|云杉|张三|李四|无印家居",
        "kinds": "线上|门店|批发|上海|北京",
        "remarks": "加急|已退货|见附件，待核|电话：未接|两行\n文字",
        "upper": "本期|上期|线上|线下|2023年|2024年|计划|实际",
        "top": "经营情况|全年数据|境内|境外",
        "total": "合计|总计|合  计|总 计|汇总|合计：|共计|全年合计",
        "subtotal": "小计|小  计|{}小计|{} 汇总|{}合计",
        "average": "平均|平均值|均值",
        "title": "2024年销售明细表|云杉公司经营情况统计|附件2|门店月报（三月）|表1 各地区汇总",
        "lead": "单位：元|编制单位：云杉公司\t单位：万元|统计期间：2024-01-01 至 2024-12-31|制表日期：\t2024-04-01|（内部资料）",
        "note": "注：不含退货。|数据来源：财务部|制表：甲\t审核：乙|制表人：\t甲\t审核人：\t乙|说明：\n1. 金额含税；\n2. 数量为件。"
        "|以上数据未经审计，仅供参考。|财务部\n2024年4月1日",
        "missing": "|-|—|无|N/A|/|--|#N/A",
    },
    "en": {
        "serial": "No.|#",
        "group": "Region|Team|Division",
        "name": "Customer|Product name|Supplier",
        "kind": "Channel|Status|Country",
        "code": "Zip|Branch code|SKU",
        "id": "Order ID|Tracking number",
        "day": "Date|Ordered on|Due date",
        "amount": "Sales|Amount ($)|Profit|Cost|Total",
        "count": "Units|Headcount|Stock|Qty",
        "rate": "Margin|Growth|Share",
        "remark": "Notes|Comment",
        "groups": "North|South|East|West|Central|Overseas|Islands|Coast",
        "names": 'Total Energies|Sum Holdings|The "Best", Ltd|Average Joe Gym|Hull & Sons|Zürich Café|Acme|Maxim|Nile; Co',
        "kinds": "NA|EU|Web|Shop|None",
        "remarks": "urgent|returned, late|see: mail|two\nlines",
        "upper": "Actual|Budget|Online|In store|2023|2024|H1|H2",
        "top": "Results|Full year|Home|Abroad",
        "total": "Total|TOTAL|Grand Total|Total:|Totals|Sum",
        "subtotal": "Subtotal|Sub-total|{} Total|Total {}|{} subtotal",
        "average": "Average|Mean|Avg.",
        "title": "Sales report 2024|Acme Ltd|Table 3. Sales, by region|Monthly figures",
        "lead": "Generated on 2024-04-01|Period:\tMarch 2024|All amounts in USD|Prepared by: Ann\tPage 1|(unaudited)",
        "note": "Source: our books|Note: net of returns.|* provisional|Prepared by:\tAnn\tApproved by:\tBo"
        "|Notes\n1) Prices are net.\n2) Units are boxes.|Figures may not add up because of rounding.",
        "missing": "|-|N/A|n/a|NULL|#DIV/0!",
    },
}
_WIDE = str.maketrans("0123456789.", "０１２３４５６７８９．")
_COMMAS = str.maketrans(",.", ".,")
_AMOUNTS = [
    "{:.2f}".format,
    "{:,.2f}".format,
    "¥{:,.2f}".format,
    lambda n: f"(${-n:,.2f})" if n < 0 else f"${n:,.2f}",
    lambda n: f"{n:,.2f} €".translate(_COMMAS),
    lambda n: f"{n:,.2f}".translate(_COMMAS),
]
_CHINESE_AMOUNTS = [
    lambda n: f"{n:.2f}".translate(_WIDE),
    lambda n: f"{n / 10_000:.6f}万" if n > 10_000 else f"{n:.2f}",
    "{:.2f}元".format,
]
_DAYS = [str, "{0.year}/{0.month}/{0.day}".format, "{:%d/%m/%Y}".format, "{:%m/%d/%Y}".format, "{:%d.%m.%Y}".format]
_DAYS_BY_LANGUAGE = {"zh": ["{0.year}年{0.month}月{0.day}日".format, "{:%Y%m%d}".format], "en": ["{:%d-%b-%y}".format]}
_SUMMED = ("amount", "count")


@dataclass
class Sheet:
    """Cells by row and column; each merge as its first and last row and column."""

    cells: dict = field(default_factory=dict)
    merges: list = field(default_factory=list)

    @property
    def height(self):
        return max((row for row, _ in self.cells), default=-1) + 1

    @property
    def width(self):
        return max((column for _, column in self.cells), default=-1) + 1

    def rows(self):
        width = self.width
        return [[self.cells.get((row, column), "") for column in range(width)] for row in range(self.height)]

    def merge(self, top, left, bottom, right):
        if (top, left) != (bottom, right):
            self.merges.append((top, left, bottom, right))

    def place(self, other, down, across):
        self.cells |= {(row + down, column + across): cell for (row, column), cell in other.cells.items()}
        self.merges += [(a + down, b + across, c + down, d + across) for a, b, c, d in other.merges]


@dataclass
class Column:
    role: str
    path: list  # its headings, from the top level down
    values: list
    written: Callable = lambda value: value


class RandomTable:
    """`typed` says that the format has cells for numbers and dates, and can merge cells."""

    def __init__(self, chance, language, typed, titled=False):
        self.chance, self.language, self.typed = chance, language, typed
        self.sizes = [chance.randint(1, 5) for _ in range(chance.randint(2, 5))]
        self.sizes[0] += 2
        self.count = sum(self.sizes)
        self.columns = self._columns()
        self.roles = [column.role for column in self.columns]
        self.sheet, self.line = Sheet(), 0
        self._write_preamble(titled)
        self._write_header()
        self._write_body()
        if self._maybe(0.5):
            self.line += self._maybe(0.5)
            self._write_note(self._word("note"))

    @property
    def names(self):
        return ["_".join(column.path) for column in self.columns]

    @property
    def records(self):
        rows = zip(*(column.values for column in self.columns), strict=True)
        return [[str(value) if isinstance(value, date) else value for value in row] for row in rows]

    def _maybe(self, share):
        return self.chance.random() < share

    def _words(self, key):
        return WORDS[self.language][key].split("|")

    def _word(self, key):
        return self.chance.choice(self._words(key))

    def _columns(self):
        chance = self.chance
        labels = ["name", *(role for role in ("kind", "code", "id", "day") if self._maybe(0.35))]
        chance.shuffle(labels)
        figures = chance.sample(["amount", "amount", "amount", "count", "count", "rate"], chance.randint(1, 4))
        roles = ["serial"] * self._maybe(0.2) + ["group"] * self._maybe(0.45) + labels + figures
        roles += ["remark"] * self._maybe(0.25)
        unused = {role: chance.sample(self._words(role), len(self._words(role))) for role in dict.fromkeys(roles)}
        columns = [Column(role, [unused[role].pop()], *self._values(role)) for role in roles]
        levels = chance.choice([1, 1, 2, 3]) if len(figures) > 1 else 1
        grouped = [column for column in columns if column.role in figures]
        uppers, top = chance.sample(self._words("upper"), 2), self._word("top")
        for place, column in enumerate(grouped if levels > 1 else ()):
            column.path.insert(0, uppers[place // 2 if len(grouped) == 4 else 0])
            column.path[:0] = [top] if levels == 3 else []
        return columns

    def _values(self, role):
        chance, records = self.chance, range(self.count)
        if role == "serial":
            return ([record + 1 for record in records],)
        if role == "group":
            groups = chance.sample(self._words("groups"), len(self.sizes))
            return ([group for group, size in zip(groups, self.sizes, strict=True) for _ in range(size)],)
        if role in ("name", "kind"):
            return [self._word(f"{role}s") for _ in records], lambda text: text + chance.choice(["", "", " "])
        if role == "remark":
            return ([self._word("remarks") if record == 1 or self._maybe(0.3) else None for record in records],)
        if role == "code":
            return ([f"{chance.randrange(10 ** chance.choice([4, 6] if n else [4])):06}" for n in records],)
        if role == "id":
            return ([str(chance.randrange(10**17, 10**18)) for _ in records],)
        if role == "day":
            days = [date(2023, 1, 1) + timedelta(chance.randrange(700)) for _ in records]
            days[-1] = days[-1].replace(day=25)  # some date has to show which part is the day
            return days, self._manner(_DAYS + _DAYS_BY_LANGUAGE[self.language])
        if role == "rate":
            values, manners = [chance.randrange(-99, 999) / 1000 for _ in records], ["{:.1%}".format]
        elif role == "count":
            values, manners = [chance.randrange(1, 900) for _ in records], [str]
        else:
            values = [chance.randrange(-50_000, 5_000_000) / 100 for _ in records]
            manners = _AMOUNTS + _CHINESE_AMOUNTS * (self.language == "zh")
        for record in chance.sample(records, chance.choice([0, 0, 1, 2])):
            values[record] = None
        return values, self._manner(manners)

    def _manner(self, manners):
        written = self.chance.choice(manners)
        typed_share = self.chance.choice([1, 1, 0.7, 0]) if self.typed else 0
        return lambda value: value if self._maybe(typed_share) else written(value)

    def _write_note(self, text):
        for line in text.split("\n"):
            parts = line.split("\t")
            if len(parts) > len(self.columns):
                parts = [" ".join(parts)]
            for place, part in zip(sorted(self.chance.sample(range(len(self.columns)), len(parts))), parts, strict=True):
                self.sheet.cells[self.line, place if len(parts) == 2 and parts[0][-1] not in ":：" else parts.index(part)] = part
            if len(parts) == 1 and self._maybe(0.5):
                self.sheet.merge(self.line, 0, self.line, len(self.columns) - 1)
            self.line += 1

    def _write_preamble(self, titled):
        if titled or self._maybe(0.6):
            self._write_note(self._word("title"))
            if self._maybe(0.5):
                self._write_note(self._word("lead"))
            self.line += self._maybe(0.3)

    def _write_header(self):
        paths = [column.path for column in self.columns]
        depth = max(map(len, paths))
        for place, path in enumerate(paths):
            for level, heading in enumerate(path):
                if place and paths[place - 1][: level + 1] == path[: level + 1]:
                    continue
                across = sum(other[: level + 1] == path[: level + 1] for other in paths) - 1
                bottom = depth - 1 if level == len(path) - 1 else level
                cell = int(heading) if self.typed and heading.isdecimal() else self.chance.choice(["", "", " "]) + heading
                self.sheet.cells[self.line + level, place] = cell
                self.sheet.merge(self.line + level, place, self.line + bottom, place + across)
        self.line += depth

    def _write_body(self):
        group = self.roles.index("group") if "group" in self.roles else None
        merged, spaced = group is not None and self._maybe(0.7), self._maybe(0.15)
        subtotal = self._word("subtotal") if group is not None and self._maybe(0.6) else ""
        within = "{}" not in subtotal and self._maybe(0.7)
        every_group = self._maybe(0.7)
        total = self.chance.choice(["", "", "below", "below", "below", "below", "above"])
        if total == "above":
            self._write_total(self._word("total"), 0, range(self.count))
        start = 0
        for size in self.sizes:
            records, top = range(start, start + size), self.line
            for record in records:
                self._write_record(record, skip=group if merged and record > start else None)
            bottom = self.line - 1
            if subtotal and (size > 1 or every_group):
                label = self.columns[group].values[start]
                self._write_total(subtotal.format(label), group + within, records)
                bottom += within
                if within and not merged:
                    self.sheet.cells[bottom, group] = label
            if merged:
                self.sheet.merge(top, group, bottom, group)
            self.line += spaced
            start += size
        if total == "below":
            place = self.chance.choice([0, 0, 0, self.roles.index("name")])
            self._write_total(self._word("total"), place, range(self.count))
            if self._maybe(0.25):
                self._write_total(self._word("average"), place, range(self.count), mean=True)

    def _write_record(self, record, skip):
        for place, column in enumerate(self.columns):
            value = column.values[record]
            if value is not None and place != skip:
                self.sheet.cells[self.line, place] = column.written(value)
            elif column.role in (*_SUMMED, "rate"):
                self.sheet.cells[self.line, place] = self._word("missing")
        self.line += 1

    def _write_total(self, label, place, records, mean=False):
        first_figure = min(n for n, role in enumerate(self.roles) if role in (*_SUMMED, "rate"))
        filler = self.chance.choice(["", "", "", "—", "merged"])
        self.sheet.cells[self.line, place] = label
        if filler == "merged":
            self.sheet.merge(self.line, place, self.line, first_figure - 1)
        elif filler:
            self.sheet.cells |= {(self.line, other): filler for other in range(place + 1, first_figure)}
        for other, column in enumerate(self.columns[first_figure:], first_figure):
            values = [value for record in records if (value := column.values[record]) is not None]
            if values and column.role in _SUMMED:
                figure = sum(values) / len(values) if mean else sum(values)
                self.sheet.cells[self.line, other] = column.written(round(figure, 2))
            elif values and column.role == "rate":
                self.sheet.cells[self.line, other] = column.written(round(sum(values) / len(values), 3))
        self.line += 1


def random_sheet(chance, typed):
    """A sheet, and the tables on it: one, or two that stand under or beside one another."""
    language = chance.choice(list(WORDS))
    arrangement = chance.choice(["one", "one", "one", "stacked", "beside"])
    tables = [RandomTable(chance, language, typed, arrangement != "one") for _ in range(1 + (arrangement != "one"))]
    sheet, (down, across) = Sheet(), chance.choice([(0, 0), (0, 0), (2, 1)])
    for table in tables:
        sheet.place(table.sheet, down, across)
        if arrangement == "stacked":
            down += table.sheet.height + chance.randint(1, 3)
        else:
            across += len(table.columns) + chance.randint(1, 2)
    return sheet, tables
