"""An Analyst with a scripted small model, over tables whose figures can be checked by eye."""

from pathlib import Path

import pytest

from sumwise import Analyst

TODAY = "2026-04-15"
TABLES = {
    "rentals": """rental_id,rented_on,branch,bike,hours,revenue
R01,2026-01-05,Harbour,City,2,20
R02,2026-01-12,Harbour,Cargo,4,60
R03,2026-01-20,Hill,City,1,10
R04,2026-01-25,Park,Tandem,3,40
R05,2026-02-03,Harbour,City,3,30
R06,2026-02-14,Hill,Cargo,5,70
R07,2026-02-26,Park,City,2,25
R08,2026-03-02,Harbour,Cargo,6,90
R09,2026-03-15,Hill,City,1,15
R10,2026-03-27,Park,Tandem,2,35
""",
    "租赁": """单号,日期,门店,车型,时长,收入
R01,2026-01-05,港口,城市车,2,20
R02,2026-01-12,港口,货运车,4,60
R03,2026-01-20,山顶,城市车,1,10
R04,2026-01-25,公园,双人车,3,40
R05,2026-02-03,港口,城市车,3,30
R06,2026-02-14,山顶,货运车,5,70
R07,2026-02-26,公园,城市车,2,25
R08,2026-03-02,港口,货运车,6,90
R09,2026-03-15,山顶,城市车,1,15
R10,2026-03-27,公园,双人车,2,35
""",
    "tips": "waiter,shift,tip\nAda,day,10\nAda,day,10\nAda,night,\nBo,day,30\nBo,night,20\n",
    "ledger": "reference,amount\nA1,10\nA2,20\nA3,30\nA5,1\n",
    "bank": "reference,amount\nA1,10\nA2,25\nA4,7\nA5,1\n",
}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    for name, content in TABLES.items():
        (tmp_path / f"{name}.csv").write_text(content, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def examples():
    return Path(__file__).parents[2] / "examples"


@pytest.fixture(autouse=True)
def no_images(request, monkeypatch):
    """Drawing takes longer than all else, so only a test that asks for `images` gets real ones."""
    if "images" not in request.fixturenames:
        monkeypatch.setattr("sumwise.report.images.render_chart", lambda chart, format="png": format.encode())


@pytest.fixture
def images():
    pass


@pytest.fixture
def events():
    return []


@pytest.fixture
def analyst(chosen_model, folder, events):
    with Analyst(on_event=events.append) as opened:
        yield opened


@pytest.fixture
def analyze(analyst):
    """By default over the rentals, in the language of the request."""

    def run(request, *sources, **options):
        sources = sources or ["rentals.csv" if request.isascii() else "租赁.csv"]
        return analyst.analyze(request, *sources, **{"today": TODAY} | options)

    return run
