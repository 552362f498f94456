"""Small seeded businesses, with English or Chinese headers, and the questions put to them."""

import csv
import random
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path

TODAY = "2026-02-10"
CASES = Path(__file__).parents[1] / "query" / "cases.txt"


@dataclass(frozen=True)
class Case:
    shop: str
    turns: tuple[str, ...]
    expected: str  # a query, or "cannot answer", or "unsure"

    def __str__(self):
        return " > ".join(self.turns)


def cases():
    found, shop = [], ""
    for line in CASES.read_text(encoding="utf-8").replace("\n    ", "\t").splitlines():
        if line.startswith("["):
            shop = line.strip("[]")
        elif line and not line.startswith("#"):
            question, *expected = line.split("\t")
            found.append(Case(shop, tuple(question.split(" > ")), " ".join(expected)))
    return found


def write_shops(folder):
    for seed, make in enumerate(
        (
            _bikes,
            _flowers,
            _walls,
            _mill,
            _school,
            _books,
            _freight,
            _glazes,
            _canteens,
            _bathhouse,
            _joinery,
            _foundry,
        ),
        1,
    ):
        shop = make.__name__.lstrip("_")
        tables = make(random.Random(seed))
        (folder / shop).mkdir()
        for name, rows in tables.items():
            with (folder / shop / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows(rows)
    return folder


def _day(rng):
    return date(2024, 1, 1) + timedelta(rng.randrange(770))


def _bikes(rng):
    names = [f"{a} {b}" for a in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo") for b in ("Oak", "Elm", "Fir", "Yew", "Ash")]
    customers = [["customer_id", "customer_name", "city", "tier", "age", "credit_limit"]]
    for number, name in enumerate(names):
        city, tier = rng.choice(["Leeds", "York", "Bath"]), rng.choice(["Gold", "Silver", "Trial"])
        customers.append([f"C{number:02}", name, city, tier, 19 + 2 * number, rng.randrange(500, 9000)])
    repairs = [["repair_id", "customer_id", "repair_date", "bike_type", "status", "mechanic", "quantity"]]
    repairs[0] += ["revenue", "cost", "discount", "wait_minutes", "warranty"]
    for number in range(400):
        row = [f"R{number:03}", f"C{int(26 * rng.random() ** 2):02}", _day(rng)]
        row += [rng.choice(["Road", "Mountain", "Cargo"]), rng.choice(["Completed", "Completed", "Cancelled", "Open"])]
        row += [rng.choice(["Hana", "Ivo", "Jun", "Kit"]), rng.randint(1, 6), round(rng.uniform(20, 900), 2)]
        row += [
            round(rng.uniform(10, 300), 2),
            rng.choice([0, 0, 5, 10]),
            rng.randint(5, 300),
            rng.choice(["Yes", "No"]),
        ]
        repairs.append(row)
    return {"customers": customers, "repairs": repairs}


def _flowers(rng):
    customers = [["客户编号", "客户姓名", "城市", "客户类型", "年龄"]]
    for number, name in enumerate(a + b for a in "赵钱孙周吴郑" for b in ("晓岚", "思远", "雨桐", "明轩", "若溪")):
        city, kind = rng.choice(["杭州", "苏州", "成都"]), rng.choice(["企业", "散客", "试用"])
        customers.append([f"K{number:02}", name, city, kind, 19 + 2 * number])
    orders = [["订单编号", "客户编号", "下单日期", "商品名称", "商品类别", "渠道", "订单状态", "发货城市", "收货城市"]]
    orders[0] += ["数量", "销售额", "利润", "延期天数", "是否加急"]
    goods = [("玫瑰", "鲜花"), ("百合", "鲜花"), ("绿萝", "绿植"), ("文竹", "绿植"), ("花瓶", "器具")]
    for number in range(400):
        row = [f"D{number:03}", f"K{int(26 * rng.random() ** 2):02}", _day(rng), *rng.choice(goods)]
        row += [rng.choice(["门店", "小程序", "电话"]), rng.choice(["已完成", "已完成", "已取消", "丢失"])]
        row += [*rng.sample(["昆明", "广州", "青岛"], 2), rng.randint(1, 30), round(rng.uniform(30, 2000), 2)]
        row += [round(rng.uniform(-80, 400), 2), rng.choice([0, 0, 0, 1, 2, 5]), rng.choice("是否")]
        orders.append(row)
    return {"客户": customers, "订单": orders}


def _walls(rng):
    """A climbing centre's export: two kinds of events, clipped headers, codes and times of day."""
    members = [["member_id", "member_nm", "club", "tier"]]
    for number, name in enumerate(
        f"{a} {b}"
        for a in ["Al", "Bea", "Col", "Dot", "Eve", "Fay", "Gil", "Hal"]
        for b in ["Moor", "Vale", "Tor", "Fen", "Lea", "Rigg"]
    ):
        members.append([f"M{number:02}", name, rng.choice(["Quay", "Mill", "Barn"]), rng.choice(["Student", "Family"])])
    visits = [["visit_id", "member_id", "visit_ts", "activity", "coach", "minutes"]]
    for number in range(300):
        moment = f"{_day(rng)} {rng.randint(7, 22):02}:{rng.randrange(60):02}:00"
        row = [
            f"V{number:03}",
            f"M{int(40 * rng.random() ** 2):02}",
            moment,
            rng.choice(["Bouldering", "Rope", "Yoga"]),
        ]
        visits.append([*row, rng.choice(["Una", "Vic", "Wes"]), rng.randint(20, 200)])
    payments = [["payment_id", "member_id", "pmt_date", "pmt_stat", "amt_gbp"]]
    for number in range(200):
        row = [f"P{number:03}", f"M{rng.randrange(8, 44):02}", _day(rng), rng.choice(["PAID", "PAID", "PEND"])]
        payments.append([*row, round(rng.uniform(5, 120), 2)])
    return {"members": members, "visits": visits, "payments": payments}


def _mill(rng):
    """A flour mill's export: coded values, a plan beside each figure, and lines that belong to a delivery."""
    buyers = [["客户编号", "客户名称", "片区"]]
    buyers += [
        [f"K{n:02}", f"{name}面馆", rng.choice(["城东", "城西"])]
        for n, name in enumerate("福禄寿喜财春夏秋冬梅兰竹菊松柏")
    ]
    deliveries = [
        ["送货单号", "客户编号", "送货日期", "结算方式", "计划袋数", "实际袋数", "货款", "装卸费", "耗油(升)"]
    ]
    returns = [["退货单号", "送货单号", "退货日期", "退款金额"]]
    for number in range(240):
        planned, day = rng.randint(20, 90), _day(rng)
        row = [
            f"S{number:03}",
            f"K{int(13 * rng.random() ** 2):02}",
            day,
            rng.choice(["01-现金", "02-月结", "03-微信"]),
        ]
        row += [planned, planned + rng.randint(-15, 8), round(rng.uniform(900, 9000), 2), rng.randint(20, 90)]
        deliveries.append([*row, round(rng.uniform(3, 30), 1)])
        for _ in range(rng.choice([0, 0, 0, 1, 2])):
            returns.append([f"T{len(returns):03}", row[0], day + timedelta(rng.randint(1, 40)), rng.randint(50, 800)])
    complaints = [["送货单号", "投诉原因"]] + [[row[0], rng.choice(["破袋", "受潮"])] for row in deliveries[1::7]]
    return {"客户": buyers, "送货单": deliveries, "退货记录": returns, "投诉": complaints}


def _school(rng):
    """Marks out of a hundred, whose pass line the data does not state."""
    marks = [["学号", "班级", "科目", "成绩"]]
    marks += [
        [f"X{n:02}", f"{'甲乙丙'[n % 3]}班", each, rng.randint(35, 100)] for n in range(45) for each in ("会计", "英语")
    ]
    return {"成绩": marks}


def _books(rng):
    """A cash book, whose one amount column holds both directions."""
    rows = [["日期", "收支类型", "类别", "金额"]]
    for _ in range(150):
        way, kind = rng.choice([("收入", "学费"), ("收入", "补贴"), ("支出", "房租"), ("支出", "水电")])
        rows.append([_day(rng), way, kind, round(rng.uniform(50, 3000), 2)])
    return {"流水": rows}


def _freight(rng):
    """Headers that end in their unit."""
    rows = [["load_id", "load_date", "haulier", "weight_kg", "charge"]]
    for number in range(120):
        row = [f"L{number:03}", _day(rng), rng.choice(["Arden", "Brook", "Cairn"]), rng.randint(200, 9000)]
        rows.append([*row, rng.randint(40, 900)])
    return {"loads": rows}


def _glazes(rng):
    """A potters' supplier: prices by the kilo, a stock and a flag for payment."""
    glazes = [["glaze_id", "glaze_name", "finish", "cost_per_kg", "list_price", "in_stock", "expiry_date"]]
    for number, name in enumerate(["Tenmoku", "Celadon", "Shino", "Oribe", "Nuka", "Chun", "Kaki", "Rutile"]):
        row = [f"G{number}", name, ("Matte", "Gloss")[number % 2], 4 + number, 12 + 3 * number, 7 * (number % 4)]
        glazes.append([*row, f"{2025 + number % 3}-06-{10 + number}"])
    orders = [["order_no", "order_date", "glaze_id", "studio", "kg", "price_per_kg", "paid"]]
    for number in range(160):
        row = [f"O{number:03}", _day(rng), f"G{rng.randrange(6)}", rng.choice(["Ashby", "Birch", "Croft"])]
        orders.append([*row, rng.randint(1, 40), round(rng.uniform(11, 30), 2), rng.choice(["Yes", "Yes", "No"])])
    return {"glazes": glazes, "orders": orders}


def _canteens(rng):
    """Monthly reports whose months are text, beside repairs that have real dates."""
    sites = [["食堂编号", "食堂名称", "校区"]]
    names = ["梧桐", "银杏", "香樟", "玉兰", "海棠"]
    sites += [[f"S{n}", f"{name}食堂", "南北"[n % 2] + "校区"] for n, name in enumerate(names)]
    reports = [["月份", "食堂编号", "营业额", "就餐人次"]]
    for month in (f"{year}-{month:02}" for year in (2024, 2025) for month in range(1, 13)):
        reports += [[month, f"S{n}", rng.randint(40_000, 90_000), rng.randint(3000, 8000)] for n in range(5)]
    repairs = [["维修单号", "维修日期", "食堂编号", "维修费"]]
    repairs += [[f"W{n:02}", _day(rng), f"S{rng.randrange(3)}", rng.randint(80, 900)] for n in range(40)]
    return {"食堂": sites, "月报": reports, "维修记录": repairs}


def _bathhouse(rng):
    """Bills whose lines have no date of their own, and members whose card is also a way of paying."""
    members = [["会员号", "姓名", "卡内余额"], *([f"H{n:02}", f"林{'一二三四五六'[n]}", 150 * n] for n in range(6))]
    bills, lines = [["账单号", "营业日期", "会员号", "人数", "付款方式", "状态"]], [["账单号", "项目", "数量", "金额"]]
    for number in range(60):
        row = [f"Z{number:03}", _day(rng), f"H{rng.randrange(6):02}", rng.randint(1, 5)]
        bills.append([*row, rng.choice(["会员卡", "现金"]), rng.choice(["服务中", "已结束"])])
        for _ in range(rng.randint(1, 4)):
            lines.append([row[0], rng.choice(["搓背", "汗蒸", "修脚"]), rng.randint(1, 3), rng.randint(30, 200)])
    return {"会员": members, "账单": bills, "消费明细": lines}


def _joinery(rng):
    """Orders with a deadline and a stage, for sites that each have a budget."""
    sites = [
        ["site_id", "site", "budget"],
        *(
            [f"S{n}", name, 9000 + 2500 * n]
            for n, name in enumerate(("Ashgrove", "Birch Hall", "Corn Mill", "Dunside"))
        ),
    ]
    fitters = [["fitter_id", "fitter"], ["F1", "Ida Marsh"], ["F2", "Ben Okoro"], ["F3", "Lea Voss"]]
    orders = [["order_no", "order_date", "site_id", "fitter_id", "due_date", "fitted_date", "status", "amount"]]
    for number in range(90):
        day, status = _day(rng), rng.choice(["Completed", "Completed", "Open"])
        fitted = day + timedelta(rng.choice([0, 9, 14, 20])) if status == "Completed" else ""
        row = [f"J{number:03}", day, f"S{rng.randrange(4)}", rng.choice(["F1", "F2", "F3", ""])]
        orders.append([*row, day + timedelta(14), fitted, status, rng.randint(2000, 90000) / 100])
    return {"sites": sites, "fitters": fitters, "orders": orders}


def _foundry(rng):
    """Work orders with three kinds of cost, and more inspections than orders."""
    staff = [
        ["工号", "姓名", "入职日期"],
        *([f"G{n}", f"周{'春夏秋冬山水'[n]}生", date(2016 + n, 5, 9)] for n in range(6)),
    ]
    orders = [
        ["工单号", "开工日期", "工号", "炉号", "材质", "状态", "计划数量", "实际数量", "材料费", "人工费", "电费"]
    ]
    checks = [["检验单号", "工单号", "检验日期", "缺陷数"]]
    for number in range(50):
        day, planned = _day(rng), rng.randint(50, 90)
        row = [
            f"W{number:03}",
            day,
            f"G{rng.randrange(6)}",
            rng.choice(["一号炉", "二号炉"]),
            rng.choice(["球铁", "灰铁"]),
        ]
        row += [rng.choice(["浇注中", "已完工", "待审批"]), planned, planned - rng.randint(0, 9)]
        orders.append([*row, *(rng.randint(100, 900) for _ in range(3))])
        checks += [[f"C{number}{n}", row[0], day + timedelta(3), rng.randint(0, 4)] for n in range(rng.randint(1, 3))]
    return {"员工": staff, "工单": orders, "检验记录": checks}
