"""One runner, and so one worker, over a few small tables."""

import pytest

from sumwise.analysis.runner import Runner
from sumwise.datasets.store import Store
from sumwise.plan import Run, Step
from sumwise.settings import Settings
from sumwise.tools.binding import foreseen_columns
from sumwise.tools.registry import registry

TABLES = {
    "orders": """id,customer,region,amount,quantity,unit price,order_date,paid
1,1,East,100,1,100,2024-01-05,true
2,2,West,200,4,50,2024-01-31,false
3,1,East,300,2,150,2024-02-10,true
4,3,,50,,25.5,2024-02-29,
5,,West,,0,10,2024-04-30,true
6,9,East,300,3,100,2025-01-31,false
""",
    "customers": "id,city,region\n1,Paris,North\n2,Lyon,South\n3,Nice,South\n,Nowhere,North\n",
    "codes": "code,label\n1,one\n2,two\nA7,other\n",
    "visits": """visit,started_at,end_time
1,2024-12-30 09:15:00,2024-12-31 21:15:00
2,2024-12-31 00:00:00,2025-01-02 00:00:00
3,2024-12-31 23:59:00,2025-01-01 11:59:00
4,,2025-02-01 08:00:00
""",
    "订单": """地区,金额(万元),数量,下单日期
华东,10,1,2024-01-31
华南,20,2,2024-01-31
华东,40,3,2024-02-29
华南,15,4,2024-02-29
华北,5,5,2024-02-29
""",
    "ledger": "ref,amount\nA1,10.5\nA2,20\nA3,30\nA4,5\nA4,5\nA6,1.001\n",
    "bank": "number,paid\nA1,10.5\nA2,25\nA4,10\nA5,7\nA6,1\n",
    "weights": "kind,kg,same\n"
    + "".join(f"cat,{kg},1\n" for kg in (3, 4, 4, 5, 5, 6, 30))
    + "".join(f"dog,{kg},1\n" for kg in (28, 29, 30, 31, 32))
    + "fox,7,2\n",
    "points": "x,square,falling,flat\n1,1,8,5\n2,4,6,5\n3,9,,5\n4,16,2,5\n",
}


@pytest.fixture(scope="package")
def shared_runner(tmp_path_factory):
    folder = tmp_path_factory.mktemp("tables")
    for name, content in TABLES.items():
        (folder / f"{name}.csv").write_text(content, encoding="utf-8")
    settings = Settings.load(tmp_path_factory.mktemp("home"))
    with Store(settings).open([folder], Run()) as dataset, Runner(dataset, settings, Run()) as runner:
        yield runner, dataset, registry(settings)


@pytest.fixture
def use(shared_runner):
    """Runs a tool. Whenever it succeeds, the columns that validation foresaw are held against the real ones."""
    runner, dataset, tools = shared_runner
    runner.results.clear()

    def run(tool, table=None, /, **args):
        known = {each.name: {column.name: column.kind for column in each.columns} for each in dataset.schema.tables}
        known |= {name: kinds_in(result) for name, result in runner.results.items()}
        result = runner.run_step(Step("tool", tool=tool, args=({"df_name": table} if table else {}) | args))
        if result.ok and tools[tool].forecast and (foreseen := foreseen_columns(tools[tool], result.step.args, known)):
            real = kinds_in(result)
            assert real.keys() <= foreseen.keys() if tool == "pandas_describe" else real.keys() == foreseen.keys()
            assert [name for name in real if (real[name] == "date") != (foreseen[name] == "date")] == []
        return result

    return run


def kinds_in(result):
    return dict(zip(result.table.columns, result.table.kinds, strict=True))
