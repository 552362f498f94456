import sqlite3
from contextlib import closing

from playwright.sync_api import expect
from support.served import SALES

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "dropped.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""
PASTE = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
}"""


def test_a_file_is_dropped_and_cells_are_pasted(user):
    page = user.page
    expect(page.locator(".welcome")).to_be_visible()
    page.evaluate(DROP, "city,people\nRome,3\nRome,3\nOslo,\n")
    expect(page.locator(".figures dd")).to_have_text(["3", "2", "1", "1"])

    page.get_by_role("link", name="Add data").click()
    expect(page.locator(".welcome")).to_be_visible()
    page.evaluate(PASTE, "地区\t金额\t占比\r\n华东\t1.5万\t12.5%\r\n华南\t3万\t87.5%\r\n")
    user.press("Add")
    assert user.rows(page.locator(".overview")) == [["华东", "1.50万", "12.50%"], ["华南", "3.00万", "87.50%"]]


def test_several_files_are_linked(user):
    orders = "order_id,customer_id,revenue\n1,C1,5\n2,C2,7\n3,C1,9\n"
    user.pick("Choose files", {"orders.csv": orders, "customers.csv": "customer_id,city\nC1,Rome\nC2,Oslo\n"})
    user.open_tab("Data")
    expect(user.page.get_by_text("orders.customer_id refers to customers.customer_id")).to_be_visible()


def test_a_bad_file_is_explained(user):
    user.pick("Choose files", {"cut.xlsx": "PK\x03\x04 cut short"})
    expect(user.dialog.get_by_role("alert")).to_contain_text("cut.xlsx")
    user.pick("Choose files again", {"whole.csv": SALES})
    expect(user.page.locator(".glance h3")).to_have_text("whole")


def test_a_reading_is_corrected_and_next_months_file_added(user):
    main = user.page.locator("main .table").first
    user.open_data("day,revenue\n01/02/2026,5\n")
    user.open_tab("Data")
    for order, day in (("Month/day/year", "2026-01-02"), ("Day/month/year", "2026-02-01")):
        user.press("Correct the reading")
        user.page.get_by_label("Dates are written").select_option(label=order)
        user.press("Read again")
        expect(user.dialog).to_have_count(0)
        expect(main).to_contain_text(day)

    user.pick("Add next month's file", {"march.csv": "day,revenue\n" + "".join(f"2{n}/03/2026,7\n" for n in range(6))})
    user.press("Add")
    expect(user.page.locator(".figures dd").first).to_have_text("7")
    expect(user.page.locator("#announcer")).to_have_text("“sales” now has 7 rows; it had 1.")
    user.press("See more rows")
    assert len(user.rows(user.dialog)) == 7


def test_a_word_is_taught_used_and_forgotten(user):
    page, words = user.page, user.page.locator(".words strong")
    user.open_data()
    user.open_tab("Glossary")
    page.get_by_label("I mean the column").select_option(label="revenue")
    for count, word in enumerate(("loot", 'the "take"'), 1):
        page.get_by_label("When I say").fill(word)
        user.press("Add")
        expect(words).to_have_count(count)
    page.get_by_label("When I say").fill("whoppers")
    page.get_by_label("Which rows").select_option(label="Where it is at least")
    page.get_by_label("Value", exact=True).fill("90")
    user.press("Add")
    expect(words).to_have_count(3)
    user.press('Delete “the "take"”')
    expect(words).to_have_text(["loot", "whoppers"])

    user.open_tab("Ask")
    user.ask("total loot of whoppers")
    expect(user.answer.locator(".key-figures dd")).to_have_text("210")


def test_the_glossarys_text_is_checked_kept_and_used(user):
    page, editor = user.page, user.page.get_by_label("The whole glossary")
    user.open_data()
    user.open_tab("Glossary")
    page.get_by_text("Edit as text").click()
    editor.fill('[metrics]\ntithe = "SUM(revnue) / 10"\n')
    user.press("Save")
    expect(page.get_by_role("alert")).to_contain_text("revnue")
    assert user.refusals.pop() == 400
    user.open_tab("Data")
    expect(page.locator(".figures")).to_be_visible()
    user.open_tab("Glossary")
    editor.fill(editor.input_value().replace("revnue", "revenue"))
    user.press("Save")
    expect(page.locator(".words strong")).to_have_text(["tithe"])
    page.reload()
    user.open_tab("Ask")
    user.ask("tithe in East")
    expect(user.answer.locator(".key-figures dd")).to_have_text("20")


def test_a_database_is_described_refreshed_and_asked(user, tmp_path):
    with closing(sqlite3.connect(tmp_path / "shop.db")) as owner:
        owner.execute("CREATE TABLE sales AS SELECT 'East' AS region, 7 AS revenue, 'x9' AS card")
    dataset = user.served.analyst.datasets.add(tmp_path / "shop.db", visible=["!sales.card"])["id"]
    expect(user.page.locator("main > *")).to_be_visible()
    user.page.goto(f"{user.served.address}/#/{dataset}/data")
    expect(user.page.locator(".page-head").first).to_contain_text("A SQLite database")
    assert user.rows(user.page.locator("main table").first) == [["East", "7"]]
    user.press("Refresh")
    expect(user.page.locator("#announcer")).to_have_text("The figures are up to date.")
    user.open_tab("Ask")
    user.ask("total revenue")
    expect(user.answer.locator(".key-figures dd")).to_have_text("7")


def test_names_and_cells_stay_text(user):
    markup = "<img src=x onerror=alert(1)>"
    user.open_data(f"{markup}kind,revenue\n{markup},1\n</td><b>b,2\n{markup},4\n", f"{markup}.csv")
    user.page.locator(".suggestions button").first.click()
    user.wait_for_turn(1)
    assert user.rows() == [[markup, "5"], ["</td><b>b", "2"]]
    user.answer.locator(".mark-rect.role-mark path").first.hover()
    expect(user.answer.locator(".tip")).to_contain_text(markup)
    assert user.page.locator("main img, main b").count() == 0
    user.open_tab("Data")
    expect(user.page.locator("th").first).to_have_text(f"{markup}kind")


def test_data_and_conversations_outlast_a_restart_until_they_are_deleted(serve, visit):
    first = serve()
    client = first.client()
    client.ask(client.add(SALES, name="kept.csv"), keep=True)
    first.stop()

    user = visit(serve(first.home))
    page = user.page
    page.get_by_role("link", name="kept").click()
    page.get_by_role("link", name="total revenue by region").click()
    assert user.rows()[0] == ["East", "200"]
    for name in ("total revenue by region", "kept"):
        page.get_by_role("link", name=name).hover()
        user.press(f"Delete “{name}”")
        user.press("Delete", user.dialog)
        expect(page.get_by_role("link", name=name)).to_have_count(0)
    assert user.served.client().get("/api/datasets").json() == {"datasets": []}
