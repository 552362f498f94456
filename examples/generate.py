"""Writes the example data of an imaginary office supplier, the same on every run: `python examples/generate.py`."""

import csv
import random
from datetime import date, datetime, timedelta
from pathlib import Path

import xlsxwriter

FOLDER = Path(__file__).parent
FIRST_DAY, LAST_DAY = date(2025, 7, 1), date(2026, 12, 24)
# Each name is (English, Chinese). A product also has its list price and its margin at that price.
COMPUTERS, OFFICE, FURNITURE = ("Computers", "电脑"), ("Office equipment", "办公设备"), ("Furniture", "家具")
PRODUCTS = [
    (("Laptop", "笔记本"), COMPUTERS, 4200, 0.17),
    (("Desktop", "台式机"), COMPUTERS, 3400, 0.15),
    (("Monitor", "显示器"), COMPUTERS, 1300, 0.22),
    (("Printer", "打印机"), OFFICE, 1600, 0.20),
    (("Projector", "投影仪"), OFFICE, 2900, 0.24),
    (("Shredder", "碎纸机"), OFFICE, 900, 0.03),
    (("Desk", "办公桌"), FURNITURE, 1400, 0.28),
    (("Chair", "办公椅"), FURNITURE, 800, 0.31),
]
REGIONS = [("East", "华东"), ("South", "华南"), ("North", "华北"), ("West", "西南")]
CITIES = {"上海": "华东", "杭州": "华东", "广州": "华南", "深圳": "华南", "北京": "华北", "成都": "西南"}
CHANNELS = [("Online", "线上"), ("Store", "门店"), ("Reseller", "经销商")]
HEADERS = [
    ("order_id", "订单号"),
    ("order_date", "下单日期"),
    ("region", "地区"),
    ("channel", "渠道"),
    ("product_line", "产品线"),
    ("product", "商品"),
    ("quantity", "数量"),
    ("discount", "折扣"),
    ("sales", "销售额"),
    ("profit", "利润"),
]
BULK_ORDERS = {131: 60, 402: 45, 655: 80, 871: 50}  # order number: quantity


def write_csv(name: str, rows: list[list[object]]) -> None:
    with (FOLDER / name).open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)


def write_orders(chance: random.Random) -> None:
    rows: list[list[object]] = [list(HEADERS)]
    for offset in range((LAST_DAY - FIRST_DAY).days + 1):
        day = FIRST_DAY + timedelta(offset)
        for _ in range(chance.randint(1, 3) + (day.month == 11)):
            product, line, price, margin = chance.choice(PRODUCTS)
            quantity = BULK_ORDERS.get(len(rows)) or chance.randint(2, 9 if price < 2000 else 3)
            discount = chance.choice([0, 0, 0.05, 0.05, 0.1, 0.15])
            sales, profit = (round(price * quantity * (share - discount), 2) for share in (1, margin))
            region, channel = chance.choices(REGIONS, [4, 3, 2, 1])[0], chance.choices(CHANNELS, [5, 3, 2])[0]
            rows.append([f"SO{len(rows):05}", day, region, channel, line, product, quantity, discount, sales, profit])
    for language, name in enumerate(["orders.csv", "orders_zh.csv"]):
        write_csv(name, [[cell[language] if isinstance(cell, tuple) else cell for cell in row] for row in rows])


def write_sales_and_customers(chance: random.Random) -> None:
    cities = {1001 + index: chance.choice(list(CITIES)) for index in range(30)}
    with xlsxwriter.Workbook(FOLDER / "customers.xlsx") as book:
        book.set_properties({"created": datetime(2026, 1, 1)})
        sheet = book.add_worksheet("customers")
        sheet.write_row(0, 0, ["id", "city", "industry", "tier"])
        for line, (customer, city) in enumerate(cities.items(), 1):
            industry = chance.choice(["制造", "零售", "教育", "金融"])
            sheet.write_row(line, 0, [customer, city, industry, chance.choice(["金牌", "银牌", "普通"])])
    rows: list[list[object]] = [["order_id", "customer_id", "product_name", "amount", "region"]]
    for number in range(1, 201):
        customer, (product, _, price, _) = chance.choice(list(cities)), chance.choice(PRODUCTS)
        rows.append([f"S{number:04}", customer, product[1], price * chance.randint(1, 6), CITIES[cities[customer]]])
    write_csv("sales.csv", rows)


if __name__ == "__main__":
    write_orders(random.Random(1))
    write_sales_and_customers(random.Random(2))
