"""Two small seeded businesses, one with English headers and one with Chinese, and the questions put to them."""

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
    for shop, tables in (("bikes", _bikes(random.Random(1))), ("flowers", _flowers(random.Random(2)))):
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
