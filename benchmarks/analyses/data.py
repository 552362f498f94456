"""Writes the imaginary tables that the requests are about, the same on every run."""

import csv
import random
from datetime import date, timedelta

TODAY = date(2026, 10, 12)


def day(chance, first=date(2025, 1, 1)):
    return first + timedelta(chance.randrange((TODAY - first).days))


def freight(chance):
    names = ["Arrow", "Beacon", "Condor", "Drift", "Ember", "Fjord"]
    carriers = [[n, name, ["Road", "Rail", "Air"][n % 3]] for n, name in enumerate(names, 1)]
    rows = []
    for n in range(1, 1501):
        weight, carrier = round(chance.uniform(20, 900), 1), chance.randint(1, 6)
        cost = round(weight * (1 + carrier / 5) + chance.uniform(0, 300), 2) * (12 if n % 311 == 0 else 1)
        place = chance.choice(["Leeds", "Lyon", "Porto", "Graz", "Malmo"])
        status = chance.choices(["Delivered", "Delayed", "Lost"], [16, 3, 1])[0]
        rows.append([f"F{n:05}", day(chance), carrier, place, status, weight, round(cost, 2), chance.randint(1, 9)])
    header = "shipment_id ship_date carrier_id destination status weight_kg cost transit_days"
    return {"shipments": (header, rows), "carriers": ("carrier_id carrier mode", carriers)}


def staff(chance):
    rows = []
    for n in range(1, 241):
        level, years = chance.choice(["Junior", "Senior", "Lead"]), chance.randint(0, 20)
        salary = 38000 + 1500 * years + chance.randrange(0, 25000, 50) + 200000 * (n % 101 == 0)
        department = chance.choice(["Finance", "Legal", "Design", "Engineering", "Marketing"])
        office, bonus = chance.choice(["Dublin", "Austin", "Osaka"]), chance.choice(["", *range(500, 9000, 250)])
        rows.append([f"E{n:03}", department, level, office, day(chance, date(2019, 1, 1)), years, salary, bonus])
    return {"employees": ("employee_id department level office hire_date experience salary bonus", rows)}


def clinic(chance):
    names = ["王芳", "李强", "张敏", "刘洋", "陈静", "杨帆", "赵磊", "黄蕾"]
    doctors = [[f"Y{n}", name, ["内科", "外科", "儿科", "眼科"][n % 4]] for n, name in enumerate(names, 1)]
    rows = []
    for n in range(1, 2001):
        age = chance.randint(1, 88)
        fee = round(chance.uniform(40, 400) + 3 * age + 6000 * (n % 457 == 0), 1)
        payment, doctor = chance.choice(["医保", "自费", "商业保险"]), chance.choice(doctors)[0]
        rows.append([f"M{n:05}", day(chance), doctor, age, payment, fee, chance.randint(2, 70)])
    header = "就诊号 就诊日期 医生编号 年龄 支付方式 费用 等待时长"
    return {"门诊": (header, rows), "医生": ("医生编号 医生姓名 科室", doctors)}


def cafes(chance):
    dishes = {"拿铁": "咖啡", "美式": "咖啡", "乌龙": "茶饮", "奶茶": "茶饮", "可颂": "烘焙", "贝果": "烘焙"}
    rows = []
    for n in range(1, 3001):
        dish, cups = chance.choice(list(dishes)), chance.randint(1, 12)
        takings = round(cups * chance.uniform(14, 32), 1)
        shop = chance.choices(["湖滨店", "车站店", "大学店", "机场店"], [4, 3, 3, 2])[0]
        rows.append([f"L{n:05}", day(chance), shop, dishes[dish], dish, cups, takings, round(cups * 9.5, 1)])
    return {"流水": ("流水号 日期 门店 品类 商品 销量 营业额 成本", rows + rows[100:130])}


def books(chance):
    ledger = [[f"V{n:04}", day(chance), round(chance.uniform(50, 5000), 2)] for n in range(1, 121)]
    bank = [[ref, on, round(amount + 18 * (n % 37 == 5), 2)] for n, (ref, on, amount) in enumerate(ledger) if n % 41]
    header = "reference date amount"
    return {"ledger": (header, ledger), "bank": (header, [*bank, ["V9001", TODAY, 75.5]])}


def write_all(folder):
    """A folder of CSV files for each data set."""
    for make in (freight, staff, clinic, cafes, books):
        (folder / make.__name__).mkdir(parents=True, exist_ok=True)
        for name, (header, rows) in make(random.Random(make.__name__)).items():
            with (folder / make.__name__ / f"{name}.csv").open("w", encoding="utf-8", newline="") as file:
                csv.writer(file).writerows([header.split(), *rows])
